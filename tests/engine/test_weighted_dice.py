"""Dice and picks made from a mapping or from odds."""

import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice.errors import InvalidType, InvalidValue
from tabledice.readings import highest
from tests.engine.brute import counted_odds, rolled_odds

tables = st.dictionaries(
    st.integers(-3, 3) | st.sampled_from(["miss", "hit"]), st.integers(0, 4), min_size=1, max_size=4
).filter(lambda table: any(table.values()))


@pytest.mark.parametrize("make", [td.Die, td.pick])
@given(tables)
def test_a_mapping_acts_as_the_list_with_repeats(make, table):
    faces = [face for face, weight in table.items() for _ in range(weight)]
    ours, listed = (td.pool(2, make(given)).faces() for given in (table, faces))
    assert counted_odds(ours) == rolled_odds(ours) == rolled_odds(listed)
    for seed in range(3):
        roll = listed.roll(seed=seed)
        assert ours.roll(seed=seed) == ours.roll(faces=roll.faces) == roll
    assert pickle.loads(pickle.dumps(ours)).odds() == listed.odds()


@given(tables)
def test_the_faces_are_those_of_the_list(table):
    faces = tuple(face for face, weight in table.items() for _ in range(weight))
    die = td.Die(table)
    assert die.faces == faces == tuple(die.faces) == td.Die(die.faces).faces
    assert (die.sides, die.faces[-1], die.faces[1::2]) == (len(faces), faces[-1], faces[1::2])
    for face in table:
        assert die.faces.count(face) == faces.count(face)
        assert face not in faces or die.faces.index(face) == faces.index(face)


@pytest.mark.parametrize("make", [td.Die, td.pick])
def test_odds_keep_their_weights(make):
    two = (td.d6 + td.d6).odds()
    assert counted_odds(make(two)) == rolled_odds(make(two)) == dict(two.items())
    assert make(two).odds()[7] == Fraction(1, 6)
    assert "cut at depth" in str(make(td.d6.explode().odds()).odds())


def test_equal_odds_make_the_same_die():
    assert td.Die(td.Distribution({2: 10, 1: 30})).faces == (1, 1, 1, 2)


@pytest.mark.parametrize("make", [td.Die, td.pick])
def test_huge_weights_are_never_listed(make):
    die = make({"miss": 3 * 10**40, "hit": 10**40, "never": 0})
    assert counted_odds(td.pool(2, die).read(highest())) == {
        "miss": Fraction(9, 16),
        "hit": Fraction(7, 16),
    }
    rolls = [die.roll(seed=seed) for seed in range(20)]
    assert {roll.value for roll in rolls} == {"miss", "hit"}
    assert [die.roll(faces=roll.faces) for roll in rolls] == rolls
    assert "never" not in repr(die)
    with pytest.raises(td.DiceNeeded, match="'miss'"):
        die.roll(faces=[])


@pytest.mark.parametrize(
    ("table", "error", "words"),
    [
        ({}, InvalidValue, "at least one face"),
        ({1: 0}, InvalidValue, "weight above 0"),
        ({"hit": -1}, InvalidValue, "weight of 'hit' must be 0 or more"),
        ({"hit": 0.5}, InvalidType, "weight of 'hit' must be a whole number"),
        ({1: "hit"}, InvalidType, "weight of 1 must be a whole number"),
        ({td.d6: 1}, InvalidType, "cannot be a mechanic"),
    ],
)
def test_slips(table, error, words):
    with pytest.raises(error, match=words):
        td.Die(table)
