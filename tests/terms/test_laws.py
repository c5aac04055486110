"""For any roll, every term follows from its parts, and every die stands in exactly one term."""

import operator
import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tabledice as td
from tabledice import readings
from tabledice.errors import InvalidValue
from tabledice.notation import DIALECTS
from tabledice.vtt import as_html, as_markdown, as_text
from tests.engine import compositions
from tests.notation.expressions import accepted, texts
from tests.terms.recomputing import Reader, walk

MORE = settings(max_examples=3 * settings().max_examples)


def reading(text, values):
    """The reading that a term names, made of a pool of constants."""
    if text == "faces()":
        return Counter(values)
    made = eval(f"[{text}]", vars(td) | vars(readings) | vars(compositions) | {"neg": operator.neg})
    return td.pool([td.constant(value) for value in values]).read(*made).roll().value


def folded_either_way(*pools):
    faces = sorted({face for pool in pools for face in pool})
    for order in (faces, faces[::-1]):
        state = (None, 0)
        for face in order:
            state = compositions.weighed(state, face, [pool.count(face) for pool in pools])
        yield state


PYTHON = Reader(
    rules={
        "reading": reading,
        "fold_together": folded_either_way,
        "rounds": lambda *rounds: len(rounds),
        "gamble": operator.mul,
        "halved": compositions.halved,
        "second_chance": lambda *rolled: sum(rolled),
    }
)


@td.mechanic
def gamble(roll):
    return roll.choose([1, 2], "stake") * roll(td.d6 - 3)


BAG = td.Deck({1: 3, 2: 2, 5: 1})
OTHERS = [
    BAG.draw(3).keep_highest(2).sum() + td.d4,
    BAG.draw_until(5).read(readings.count(1), readings.largest_set()),
    td.playing_cards().draw(2).map(lambda card: min(card.rank, 10)).sum(),
    td.pool(4, td.d4).cancel(td.pool(2, td.d4)).sum(),
    td.together(td.pick("abc"), td.shuffled("abc"), td.coin),
    td.repeat(0, lambda total: total + td.d6, until=td.at_least(9)),
    td.repeat(0, lambda total: total + td.d6, until=td.at_least(9)).rounds(),
    (td.d6 + td.d6).given(td.at_least(7)),
    td.solve(gamble() + 1),
]


def check_that_it_is_kept_and_shown(roll):
    assert pickle.loads(pickle.dumps(roll)).terms == roll.terms
    again = td.Roll.from_json(roll.to_json())
    assert [(t.kind, t.text, t.label) for t in walk(again.terms)] == [
        (t.kind, t.text, t.label) for t in walk(roll.terms)
    ]
    if type(roll.value) is int:
        assert as_text(roll).count(f"= {roll.value}")
        assert f"= **{roll.value}**" in as_markdown(roll)
        assert f"= <strong>{roll.value}</strong>" in as_html(roll)


@pytest.mark.parametrize("dialect", DIALECTS)
@MORE
@given(data=st.data(), seed=st.integers(0, 1000))
def test_notation(dialect, data, seed):
    mechanic = accepted(data.draw(texts(dialect, depth=2, most_dice=3)), dialect)
    try:
        roll = mechanic.roll(seed=seed)
    except (InvalidValue, td.LimitExceeded):
        assume(False)
    Reader(dialect).check(roll)
    check_that_it_is_kept_and_shown(roll)
    assert td.Roll.from_json(roll.to_json()).terms == roll.terms


@pytest.mark.parametrize(
    "mechanics",
    [
        compositions.numbers,
        compositions.read_pools(),
        compositions.read_pools(of=compositions.hands),
        st.sampled_from(OTHERS),
    ],
)
@given(data=st.data(), seed=st.integers(0, 1000))
def test_python(mechanics, data, seed):
    mechanic = data.draw(mechanics)
    # The record does not say which die an extra one was added to.
    assume("compound=True" not in repr(mechanic))
    roll = mechanic.roll(seed=seed)
    # A one-sided die is never thrown, so it cannot show what it counted as.
    assume("extra=" not in repr(mechanic) or all(term.text != "1d1" for term in walk(roll.terms)))
    PYTHON.check(roll)
    check_that_it_is_kept_and_shown(roll)


def test_a_wrong_value_is_noticed_in_any_term():
    roll = td.parse("floor((4d6kh3 - 1d4) / 2) + (3d6>=4) + {1d6+1, 1d8}kh1").roll(seed=1)
    for term in walk(roll.terms):
        if term.kind != "operator":
            with pytest.raises(AssertionError):
                Reader().check_term(attrs.evolve(term, value=term.value + 1))
