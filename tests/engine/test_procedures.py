import contextlib
import inspect
import itertools
import pickle
import random
from fractions import Fraction

import attrs
import pytest

import tabledice as td
from tabledice import at_least, d6, pool
from tabledice.errors import ImpureProcedure, InvalidType, InvalidValue
from tabledice.readings import any_die, count
from tests.engine.brute import counted_odds, rolled_odds


@attrs.frozen
class Heist:
    success: bool
    loot: int
    alarms: int


@td.mechanic
def heist(roll: td.Roller, dice: int) -> Heist:
    """Get past the guard."""
    guard = roll(d6, "guard")
    return Heist(*roll(pool(dice, d6).read(any_die(at_least(guard)), count(6), count(1)), "crew"))


def undecorated(roll):
    return roll(d6)


def test_a_procedure_obeys_the_central_law():
    assert counted_odds(heist(3)) == rolled_odds(heist(3))
    assert heist(dice=3).odds().chance(lambda h: h.success) == Fraction(119, 144)


def test_the_chance_of_a_record_needs_a_field():
    with pytest.raises(InvalidType, match="success, loot, alarms"):
        heist(3).odds().chance()
    assert heist(1).odds().map(lambda h: h if h.loot else None).chance() == Fraction(1, 6)


def test_it_keeps_its_signature_without_roll():
    assert list(inspect.signature(heist).parameters) == ["dice"]
    assert (heist.__name__, heist.__doc__) == ("heist", "Get past the guard.")
    assert repr(heist(dice=2)) == "heist(dice=2)"
    with pytest.raises(InvalidType, match=r"heist\(\): missing .* 'dice'"):
        heist()


@pytest.mark.parametrize("mechanic", [heist(2), td.mechanic(undecorated)()], ids=repr)
def test_it_pickles(mechanic):
    assert pickle.loads(pickle.dumps(mechanic)).odds() == mechanic.odds()


def test_it_branches_on_values_not_faces():
    runs = []

    @td.mechanic
    def volley(roll):
        runs.append(roll(pool(30, d6).read(count(6))))
        return runs[-1]

    assert len(volley().odds()) == 31
    assert len(runs) < 2 * 31


def test_equal_arguments_of_different_types_are_not_confused():
    @td.mechanic
    def spell(roll, value):
        return repr(value)

    assert [spell(value).odds().min() for value in (1, True, 1.0)] == ["1", "True", "1.0"]


def test_table_dice_are_asked_for_in_turn():
    asked = []
    for faces in ([], [4], [4, 6]):
        with pytest.raises(td.DiceNeeded) as needed:
            heist(3).label("vault").roll(faces=faces)
        asked.append((needed.value.sides, needed.value.count, needed.value.label))
    assert asked == [(6, 1, "vault: guard"), (6, 3, "vault: crew"), (6, 2, "vault: crew")]
    assert heist(3).roll(faces=[4, 6, 1, 1]).value == Heist(True, 1, 2)


@pytest.mark.parametrize("caught", [Exception, BaseException])
@pytest.mark.parametrize("afterwards", [lambda roll: 0, lambda roll: roll(d6), lambda roll: 1 / 0])
def test_its_own_except_swallows_nothing(caught, afterwards):
    @td.mechanic
    def careless(roll, mechanic):
        with contextlib.suppress(caught):
            return roll(mechanic)
        return afterwards(roll)

    with pytest.raises(td.DiceNeeded):
        careless(d6).roll(faces=[])
    with pytest.raises(td.LimitExceeded):
        careless(pool(10**6, d6).sum()).roll()
    with pytest.raises(td.LimitExceeded):
        careless(pool(10**6, d6).sum()).odds()


def test_its_own_errors_pass_through():
    @td.mechanic
    def faulty(roll):
        return {}[roll(d6)]

    with pytest.raises(KeyError):
        faulty().odds()


@pytest.mark.parametrize(
    "body",
    [
        lambda roll, n: roll(d6) + random.randint(0, 10**6),
        lambda roll, n: roll(d6) + td.d(10**6).roll().value,
        lambda roll, n: n,
        lambda roll, n: roll(td.d(n + 2)),
        lambda roll, n: roll(d6 if n == 0 else d6 + 0),
        lambda roll, n: roll(d6) if n == 0 else 1,
        lambda roll, n: roll(d6) if n < 6 else 1,
        lambda roll, n: [roll(td.coin) for _ in range(1 + (n > 1))][0],  # noqa: RUF015
    ],
)
def test_impurity_is_detected(body):
    runs = itertools.count()
    with pytest.raises(ImpureProcedure, match="same rolls"):
        td.mechanic(lambda roll: body(roll, next(runs)))().odds()


def test_fresh_lambdas_are_not_impurity():
    @td.mechanic
    def doubled(roll):
        return roll(d6.map(lambda face: 2 * face))

    assert doubled().odds().mean() == 7


def test_too_many_paths_says_what_to_use():
    @td.mechanic
    def one_by_one(roll):
        return tuple(roll(d6) for _ in range(12))

    with pytest.raises(td.LimitExceeded, match=r"one_by_one\(\).*pool\(\).*repeat\(\)"):
        one_by_one().odds(limits=td.Limits.CHAT)


def test_rolling_for_ever_stops():
    @td.mechanic
    def endless(roll, mechanic):
        while True:
            roll(mechanic)

    @td.mechanic
    def bottomless(roll):
        return roll(bottomless())

    for mechanic in (endless(d6), endless(td.constant(1)), bottomless()):
        for use in (mechanic.roll, mechanic.odds):
            with pytest.raises(td.LimitExceeded):
                use(limits=td.Limits.CHAT)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        (lambda roll: d6, "return roll"),
        (lambda roll: [roll(d6)], "tuple"),
        (lambda roll: roll(6), "constant"),
        (lambda roll: roll("2d6"), "parse"),
        (lambda roll: roll(heist), "Call it"),
        (lambda roll: roll(pool(2, d6)), r"\.sum\(\)"),
        (lambda roll: roll(d6, 5), "label"),
    ],
)
def test_slips(body, advice):
    for use in (td.Mechanic.roll, td.Mechanic.odds):
        with pytest.raises(InvalidType, match=advice):
            use(td.mechanic(body)())


def test_functions_that_cannot_be_procedures():
    with pytest.raises(InvalidType, match="first parameter"):
        td.mechanic(lambda: 1)
    with pytest.raises(InvalidType, match="yield"):
        td.mechanic(lambda roll: (yield))


def test_roll_cannot_outlive_its_procedure():
    escaped = td.mechanic(lambda roll: roll)().roll().value
    with pytest.raises(InvalidValue, match="has returned"):
        escaped(d6)
