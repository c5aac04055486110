"""Records of counts, and the dice that show them."""

import copy
import dataclasses
import itertools
import json
import operator
import pickle
import warnings
from collections import Counter
from fractions import Fraction
from typing import ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice.errors import InvalidType, InvalidValue, TableDiceWarning
from tests.engine.brute import counted_odds, rolled_odds


class Net(td.Symbols):
    success: int = 0
    advantage: int = 0
    triumph: int = 0


class Damage(td.Symbols):
    KINDS: ClassVar[int] = 3

    fire: int = 0
    cold: int = 0
    acid: int = 0


BOOST = td.Die([Net(), Net(success=1), Net(success=1, advantage=2), Net(advantage=-1)])

counts = st.integers(-2, 2) | st.sampled_from([0, 0, 1, 500, -(10**20)])
vectors = st.lists(st.tuples(counts, counts, counts), min_size=1, max_size=4)


def added(dice, signs):
    """The odds of a signed sum of dice of plain tuples, throw by throw."""
    throws = list(itertools.product(*dice))
    sums = Counter(
        tuple(sum(map(operator.mul, signs, column)) for column in zip(*throw, strict=True))
        for throw in throws
    )
    return {Net(*vector): Fraction(n, len(throws)) for vector, n in sums.items()}


def die_of(faces):
    return td.Die([Net(*face) for face in faces])


def test_records_add_subtract_and_multiply():
    a, b = Net(success=2, triumph=1), Net(1, 3)
    assert dataclasses.astuple(a + b) == (3, 3, 1)
    assert dataclasses.astuple(a - b) == (1, -3, 1)
    assert a * 3 == 3 * a == sum([a, a, a]) == Net(6, 0, 3)
    assert -a == Net(-2, 0, -1)
    assert len({a, Net(2, 0, 1), Damage(2, 0, 1), (2, 0, 1)}) == 3


def test_a_record_is_frozen_and_works_as_a_dataclass():
    record = Net(success=1)
    with pytest.raises(AttributeError):
        record.success = 2
    assert dataclasses.replace(record, triumph=4) == Net(1, 0, 4)
    assert pickle.loads(pickle.dumps(record)) == copy.deepcopy(record) == record
    match record:
        case Net(success, advantage):
            assert (success, advantage) == (1, 0)


def test_a_subclass_adds_symbols():
    class Force(Net):
        light: "int" = 0

    assert dataclasses.asdict(Force(success=1, light=2) * 2) == {
        "success": 2,
        "advantage": 0,
        "triumph": 0,
        "light": 4,
    }


@pytest.mark.parametrize(
    ("slip", "error", "words"),
    [
        (lambda: Net(sucess=1), TypeError, "Did you mean 'success'"),
        (lambda: Net().sucess, AttributeError, "sucess"),
        (lambda: Net(1, success=1), TypeError, "twice"),
        (lambda: Net(1, 2, 3, 4), TypeError, "has only success"),
        (lambda: Net(advantage=0.5), TypeError, "Net.advantage must be a whole number"),
        (td.Symbols, TypeError, "in a subclass"),
        (lambda: Net() + Damage(), TypeError, "unsupported"),
        (lambda: Net() + 1, TypeError, "unsupported"),
        (lambda: Net() * 0.5, TypeError, "unsupported"),
        (lambda: type("Both", (Net, Damage), {}), TypeError, "only one base"),
        (lambda: (BOOST + td.Die([Damage()])).odds(), InvalidType, "Cannot work out"),
        (lambda: (BOOST + td.d6).roll(), InvalidType, "Cannot work out"),
    ],
)
def test_slips(slip, error, words):
    with pytest.raises(error, match=words):
        slip()


@pytest.mark.parametrize(("hint", "default"), [(int, 1), (str, 0), (float, 0)])
def test_a_symbol_is_a_count_from_zero(hint, default):
    with pytest.raises(InvalidValue, match="Write `hits: int = 0`"):
        type("Bad", (td.Symbols,), {"__annotations__": {"hits": hint}, "hits": default})


@given(st.lists(st.tuples(vectors, st.sampled_from([1, -1])), min_size=1, max_size=3), vectors)
def test_adding_and_subtracting_dice(terms, first):
    mechanic = die_of(first)
    for faces, sign in terms:
        mechanic = mechanic + die_of(faces) if sign > 0 else mechanic - die_of(faces)
    expected = added([first, *(faces for faces, _ in terms)], [1, *(sign for _, sign in terms)])
    assert counted_odds(mechanic) == rolled_odds(mechanic) == expected


@pytest.mark.parametrize(
    "mechanic", [-BOOST, BOOST * 2, td.d(3) * BOOST, Net(1) - BOOST, sum([BOOST] * 3)], ids=repr
)
def test_the_central_law(mechanic):
    assert counted_odds(mechanic) == rolled_odds(mechanic)


@pytest.mark.parametrize(
    "answer",
    [
        Net(1, 2),
        {"success": 1, "advantage": 2, "triumph": 0},
        {"advantage": 2, "success": 1},
        "Net(success=1,advantage=2)",
    ],
)
def test_a_face_is_answered_at_the_table(answer):
    assert BOOST.roll(faces=[answer]).value == Net(1, 2)


def test_a_misspelt_answer_is_not_the_blank_face():
    with pytest.raises(InvalidValue, match="shows one of"):
        BOOST.roll(faces=[{"sucess": 1}])


def test_printing_and_json():
    roll = (BOOST + BOOST).roll(faces=[{}, {"success": 1}])
    assert "Net(success=1)" in str(roll)
    assert json.loads(roll.to_json())["value"] == {"success": 1, "advantage": 0, "triumph": 0}
    assert td.Roll.from_json(roll.to_json(), Net).value == Net(1)
    assert (BOOST + BOOST).odds().rows[0] == {
        "success": 0,
        "advantage": -2,
        "triumph": 0,
        "chance": 1 / 16,
    }


def test_adding_tuples_of_numbers_joins_them_and_warns():
    pairs = td.Die([(1, 0), (0, 1)])
    for other in (pairs, (1, 0)):
        with pytest.warns(TableDiceWarning, match="Symbols") as caught:
            joined = pairs + other
        assert caught[0].filename == __file__
        assert joined.odds().max() == (1, 0, 1, 0)


@pytest.mark.parametrize(
    "die",
    [
        td.Die([(1,), (2,)]),
        td.Die([(1, 2), (1, 2, 3)]),
        td.Die([("a", 1), ("b", 2)]),
        td.Die(["a", "b"]),
        td.pool(2, td.d4).faces(),
    ],
    ids=repr,
)
def test_honest_joining_gives_no_warning(die):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len((die + die).odds()) == len(die.odds()) ** 2
