"""Laws that hold for generated notation, in every dialect."""

import contextlib
import heapq
import itertools
import pickle
import random
from collections import Counter
from fractions import Fraction
from unittest import mock

import d20
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tabledice as td
from tabledice.errors import InvalidValue
from tabledice.notation import DIALECTS

from .expressions import accepted, texts

SMALL = td.Limits(work=400_000)
each_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def countable(mechanic):
    try:
        return mechanic.odds(limits=SMALL)
    except (InvalidValue, td.LimitExceeded):
        assume(False)


def thrown_out(mechanic, most_throws):
    """The chance of each value over the likeliest throws, and the chance of all the others."""
    chances, waiting = Counter(), [(1, ())]
    for _ in range(most_throws):
        if not waiting:
            break
        ways, faces = heapq.heappop(waiting)
        try:
            value = mechanic.roll(faces=faces).value
        except td.DiceNeeded as needed:
            for face in needed.faces:
                heapq.heappush(waiting, (ways * needed.sides, (*faces, face)))
        else:
            chances[type(value), value] += Fraction(1, ways)
    return chances, 1 - sum(chances.values())


def assert_rolling_equals_odds(mechanic, odds, most_throws=600):
    chances, unseen = thrown_out(mechanic, most_throws)
    counted = {(type(value), value): chance for value, chance in odds.items()}
    for outcome in {*chances, *counted}:
        assert chances[outcome] <= counted.get(outcome, 0) <= chances[outcome] + unseen
        assert outcome[0] is not Fraction or outcome[1].denominator > 1
    if unseen > Fraction(1, 10):
        assert_samples_follow_odds(mechanic, counted)


def assert_samples_follow_odds(mechanic, counted, rolls=300):
    """For a mechanic with too many throws to go through. By the Dvoretzky-Kiefer-Wolfowitz bound,
    right odds are this far from the sample less than once in a million times."""
    dice = td.SeededDice(1)
    seen = Counter(mechanic.roll(dice).value for _ in range(rolls))
    assert all((type(value), value) in counted for value in seen)
    gaps = [
        counted[key] - Fraction(seen[key[1]], rolls)
        for key in sorted(counted, key=lambda key: key[1])
    ]
    assert max(map(abs, itertools.accumulate(gaps))) < 0.16


def test_wrong_odds_are_noticed_even_where_no_throw_is_seen_to_its_end():
    mechanic = td.parse("9d6")
    assert thrown_out(mechanic, 600)[1] == 1
    with pytest.raises(AssertionError):
        assert_rolling_equals_odds(mechanic, td.parse("10d6").odds())


@each_dialect
@given(data=st.data())
def test_rolling_every_throw_gives_the_odds(dialect, data):
    mechanic = accepted(data.draw(texts(dialect)), dialect)
    assert_rolling_equals_odds(mechanic, countable(mechanic))


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        ("default", "2d3kh1!!"),
        ("default", "2d3!!kl1"),
        ("default", "2d3min3!!"),
        ("default", "2d3!!4"),
        ("default", "2d4!pkh2"),
        ("default", "{2d3+1d4}kh2"),
        ("default", "1d3/1d40+1d2"),
        ("default", "1d3/2-1d2/3"),
        ("default", "2d3ro<(1d3)cs<>(1d2)"),
        ("roll20", "2d4r1!kh2"),
        ("roll20", "{2d4+1}>4f<2"),
        ("foundry", "3d3x2>1"),
        ("foundry", "3d3xo2>1kh2"),
        ("foundry", "3d3r2<3"),
        ("foundry", "3d3rr2<3"),
        ("foundry", "2d3rr4<3kl1"),
        ("foundry", "2d3rr3<4"),
        ("foundry", "2d3x3>3"),
        ("foundry", "2d3xo3r1=1"),
        ("foundry", "3d3min2kh2xo3max2r1"),
        ("avrae", "3d3kh1kl1"),
        ("avrae", "3d3p2ph1"),
        ("avrae", "3d3ro3rol1"),
        ("avrae", "2d3eh1"),
        ("avrae", "2d3k3eh1el1"),
        ("avrae", "2d3k3rol1"),
        ("avrae", "2d3k3rah1"),
        ("avrae", "2d3k3kl1k2ph1pl1"),
    ],
)
def test_rolling_gives_the_odds_where_modifiers_meet(dialect, text):
    mechanic = td.parse(text, dialect=dialect)
    assert_rolling_equals_odds(mechanic, mechanic.odds(), 1500)


@each_dialect
@given(data=st.data())
def test_the_canonical_form_reads_back_the_same(dialect, data):
    mechanic = accepted(data.draw(texts(dialect, depth=2)), dialect)
    again = td.parse(str(mechanic), dialect=dialect)
    assert str(again) == str(mechanic)
    with contextlib.suppress(InvalidValue, td.LimitExceeded):
        roll = mechanic.roll(seed=1)
        assert again.roll(seed=1) == roll == pickle.loads(pickle.dumps(mechanic)).roll(seed=1)
        assert again.odds(limits=td.Limits(work=50_000)) == mechanic.odds()


@given(text=texts("avrae", depth=2, most_dice=5), seed=st.integers(0, 1000))
def test_avrae_gives_the_totals_of_the_d20_package(text, seed):
    mechanic = accepted(text, "avrae")
    for attempt in range(5):
        faces, dice = [], random.Random(seed + attempt)

        def randrange(*bounds, faces=faces, dice=dice):
            number = dice.randrange(*bounds)
            faces.append(number if len(bounds) > 1 else number + 1)
            return number

        with mock.patch("d20.expression.random", mock.Mock(randrange=randrange)):
            try:
                total = d20.roll(text).total
            except d20.RollValueError:
                with pytest.raises(ZeroDivisionError):
                    mechanic.roll(faces=faces)
                continue
        assert mechanic.roll(faces=faces).value == total


PIECES = [
    *"0123456789dddkhlxrfo!<>=+-*/%(){}[],.#@?| ×−²к\n\x1b",
    *[
        "1d6",
        "2d20",
        "kh",
        "min",
        "cs",
        "floor(",
        "[[",
        "]]",
        "&gt;",
        "/r ",
        "!rr 2 ",
        " adv",
        "@a",
    ],
]


@each_dialect
@given(lines=st.lists(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), min_size=5))
def test_any_text_gives_a_mechanic_or_one_of_our_errors(dialect, lines):
    for text in lines:
        try:
            mechanic = td.parse(text, dialect=dialect, variables={"a": 2})
        except td.NotationError as error:
            fault = error
        else:
            assert str(td.parse(str(mechanic), dialect=dialect)) == str(mechanic)
            with contextlib.suppress(td.TableDiceError):
                mechanic.roll(limits=SMALL)
                mechanic.odds(limits=SMALL)
            continue
        assert fault.text == text
        assert 0 <= fault.position <= len(text)
        assert "\x1b" not in str(fault)
