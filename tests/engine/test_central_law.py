"""Rolling through every possible sequence of faces gives exactly the odds."""

import pickle

from hypothesis import given, reject, settings
from hypothesis import strategies as st

import tabledice as td
from tests.engine import compositions
from tests.engine.brute import TooManyRolls, counted_odds, rolled_odds

MORE = settings(max_examples=2 * settings().max_examples)


def check(mechanic):
    try:
        expected = rolled_odds(mechanic, most=1000)
    except TooManyRolls:
        reject()
    assert counted_odds(mechanic) == expected


@MORE
@given(compositions.numbers)
def test_combinators(mechanic):
    check(mechanic)


@MORE
@given(compositions.pools())
def test_sums_of_changed_pools(pool):
    check(pool.sum())


@MORE
@given(compositions.read_pools())
def test_readings_of_changed_pools(mechanic):
    check(mechanic)


@MORE
@given(compositions.read_pools(compositions.symbol_dice, compositions.symbol_conditions))
def test_pools_of_symbols(mechanic):
    check(mechanic)


@MORE
@given(compositions.hands())
def test_sums_of_cards(pool):
    check(pool.sum())


@MORE
@given(compositions.read_pools(of=compositions.hands))
def test_readings_of_cards(mechanic):
    check(mechanic)


@given(compositions.mechanics)
def test_anything(mechanic):
    check(mechanic)


@given(compositions.mechanics)
def test_chances_are_positive_and_sum_to_one(mechanic):
    chances = [chance for _, chance in mechanic.odds().items()]
    assert min(chances) > 0
    assert sum(chances) == 1


@given(compositions.mechanics, st.integers())
def test_a_seed_repeats_and_a_roll_replays_from_its_faces(mechanic, seed):
    roll = mechanic.roll(seed=seed)
    assert mechanic.roll(td.SeededDice(seed)) == roll
    assert mechanic.roll(faces=roll.faces) == roll
    assert mechanic.roll(faces=[die.face for die in roll.dice]) == roll


@given(compositions.mechanics, st.integers())
def test_a_pickled_mechanic_rolls_and_counts_the_same(mechanic, seed):
    copy = pickle.loads(pickle.dumps(mechanic))
    assert repr(copy) == repr(mechanic)
    assert copy.roll(seed=seed) == mechanic.roll(seed=seed)
    assert copy.odds() == mechanic.odds()
