"""What the combinators, conditions and distributions mean."""

import dataclasses
import enum
import functools
import pickle
import subprocess
import sys
from fractions import Fraction

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice import above, at_least, at_most, below, d4, d6, d20, pool, readings


def test_every_mention_is_a_fresh_roll():
    assert list((d6 + d6).odds()) == list(range(2, 13))
    assert list((2 * d6).odds()) == [2, 4, 6, 8, 10, 12]
    assert (d20 + 5 >= 15).odds().chance() == Fraction(11, 20)


@pytest.mark.parametrize(
    ("mechanic", "value"),
    [
        (d6 / 2, Fraction(5, 2)),
        (d6 / 5, Fraction(1)),
        (d6 / 0.5, Fraction(10)),
        (10 / d6, Fraction(2)),
        (d6 // -2, -3),
        (12 // d6, 2),
        (d6 / 2 // 1, 2),
        (7 - d6, 2),
        (-d6, -5),
        (d6 * 1.5, 7.5),
        (d6.clamp(1, 4), 4),
        (d6.clamp(6), 6),
        (d6.clamp(high=5), 5),
        (d6.equals(5), True),
        (d6.equals(td.constant(4)), False),
        ((d6 > 4) + 0, 1),
        (d6.map(str) + "!", "5!"),
        (td.together(d6, td.constant("x")), (5, "x")),
        (pool(1, d6 * 0.1).sum(), Fraction(1, 2)),
    ],
    ids=repr,
)
def test_values_and_their_types(mechanic, value):
    rolled = mechanic.roll(faces=[5]).value
    counted = next(outcome for outcome in mechanic.odds() if outcome == value)
    assert (rolled, type(rolled), type(counted)) == (value, type(value), type(value))


def test_symbols_compare_in_the_order_declared():
    die = td.Die(["miss", "hit", "crit"])
    assert (die >= "hit").odds().chance() == Fraction(2, 3)
    assert (pool(2, die).read(readings.highest()) > "hit").odds().chance() == Fraction(5, 9)
    assert list(die.odds()) == ["miss", "hit", "crit"]
    assert die.odds().given(td.one_of("hit", "crit")).max() == "crit"


def test_joined_pools_respect_both_declared_orders():
    both = pool(1, td.Die(["low", "high"])) + pool(2, td.Die(["low", "mid", "high", "top"]))
    assert both.faces().roll(faces=["high", "top", "mid"]).value == ("mid", "high", "top")


def test_a_die_among_dice_can_be_picked():
    assert td.pick([d4, d6]).then(lambda die: die).odds().mean() == 3


def test_named_dice():
    named = [td.d4, td.d6, td.d8, td.d10, td.d12, td.d20, td.d100]
    assert [die.sides for die in named] == [4, 6, 8, 10, 12, 20, 100]
    assert (list(td.coin.faces), list(td.fudge.faces)) == ([False, True], [-1, 0, 1])
    assert td.Die(range(0, 100, 10)).roll(faces=[90]).value == 90


@pytest.mark.parametrize(
    ("mechanic", "depth", "top"),
    [
        (d6.explode(), 12, 6),
        (td.d10.explode(), 10, 10),
        (d6.explode(at_least(5)), 19, 6),
        (td.d(2).explode(), 30, 2),
        (td.Die([1, 1, 3]).explode(), 19, 3),
        (pool(1, d6).explode().sum(), 12, 6),
        (td.d(1).explode(depth=3), 3, 1),
    ],
    ids=repr,
)
def test_explosions_stop_at_the_same_depth_rolled_and_counted(mechanic, depth, top):
    faces = [top] * (depth + 1) if top > 1 else []
    assert mechanic.roll(faces=faces).value == mechanic.odds().max() == top * (depth + 1)
    assert (mechanic + 1).odds().map(str)._notes.depths == (depth,)


def test_a_cut_is_noted_only_where_it_is_used():
    plain = d4 + 0
    assert (d6.explode() + plain).odds().given(above(3))._notes.depths == (12,)
    assert plain.odds()._notes.depths == d6.explode(7).odds()._notes.depths == ()


@given(st.integers(1, 8), st.fractions(-2, 10, max_denominator=2))
def test_thresholds(sides, n):
    faces = range(1, sides + 1)
    for test, passing in [
        (at_least(n), [face for face in faces if face >= n]),
        (at_most(n), [face for face in faces if face <= n]),
        (above(n), [face for face in faces if face > n]),
        (below(n), [face for face in faces if face < n]),
        (td.one_of(n, 2), [face for face in faces if face in (n, 2)]),
    ]:
        assert list(filter(test, faces)) == passing
        assert test._among(sides) == len(passing)


def test_easing():
    eased = [make(4).eased(2) for make in (at_least, above, at_most, below)]
    assert eased == [at_least(2), above(2), at_most(6), below(6)]
    assert (
        len({at_least(4).eased(-1), at_least(5), above(5), td.one_of(1, 2), td.one_of(2, 1)}) == 3
    )
    assert at_least(4) != 4


def test_a_distribution():
    odds = td.Die([1, 1, 2, 6]).odds()
    assert odds.items() == [(1, Fraction(1, 2)), (2, Fraction(1, 4)), (6, Fraction(1, 4))]
    assert (odds[3], odds["x"], 2 in odds, 3 in odds, len(odds)) == (0, 0, True, False, 3)
    assert (odds.mean(), odds.variance()) == (Fraction(5, 2), Fraction(17, 4))
    assert [odds.quantile(q) for q in (0, 0.5, 0.51, 0.75, 0.76, 1)] == [1, 1, 2, 2, 6, 6]
    assert odds.given(above(1)) == td.Distribution({2: 7, 6: 7, 9: 0}) != odds
    assert odds != td.Distribution({1: 1, 2: 1, 6: 1})
    assert odds != {1: 2, 2: 1, 6: 1}
    assert repr(odds) == "Distribution({1: 2, 2: 1, 6: 1})"
    assert repr(d20.odds()) == "<Distribution of 20 outcomes>"


def test_chance_of_truth_and_of_none():
    odds = td.Die([None, 0, 1, 2]).odds()
    assert (odds.chance(), odds.chance(None)) == (Fraction(1, 2), Fraction(1, 4))


def test_statistics_of_floats_and_giants():
    assert td.Die([0.1, 0.2]).odds().mean() == Fraction(3, 20)
    assert td.Die([0, 2 * 10**200]).odds().stdev() == 1e200
    assert td.Die([0, 10**400]).odds().stdev() == float("inf")


class Size(enum.Enum):
    SMALL = "s"
    LARGE = "l"


@attrs.frozen
class Find:
    size: Size | None


@dataclasses.dataclass(frozen=True)
class Backwards:
    n: int

    def __lt__(self, other):
        return self.n > other.n


@pytest.mark.parametrize(
    "order",
    [
        [None, -1, Fraction(1, 2), 2.5, Size.SMALL, Size.LARGE, (1, None), (1, 2), "a", "b"],
        [Find(None), Find(Size.SMALL), Find(Size.LARGE)],
        [Backwards(2), Backwards(1)],
        [frozenset({1, 5}), frozenset({2})],
        [1j, 2j],
    ],
)
def test_any_outcomes_have_an_order(order):
    assert list(td.Distribution(dict.fromkeys(reversed(order), 1))) == order


def test_long_chains_do_not_recurse():
    chain = td.constant(0)
    for _ in range(1500):
        chain = (chain + 2 - 1).map(abs).then(td.constant) * 1
    assert chain.roll().value == chain.odds().max() == 1500
    assert pickle.loads(pickle.dumps(chain)).roll().value == 1500
    assert sum([d6] * 1200).odds().mean() == 4200


def test_a_pickle_leaves_the_odds_behind():
    mechanic = pool(200, d6).sum()
    size = len(pickle.dumps(mechanic))
    mechanic.odds()
    assert len(pickle.dumps(mechanic)) == size


@pytest.mark.parametrize(
    "text",
    [
        "d20 + 5 >= 15",
        "(d6 + 1) * 2 - (d4 - 1)",
        "(d6 > 3) + 1",
        "(d6 + 1).reroll(at_most(2), times=None).label('x')",
        "(d6 - 1).equals(d4).map(int).then(constant).clamp(0, None)",
        "(pool(2, d6) + pool(d4, d6)).explode(6, depth=2).keep_highest(3).sum()",
        "pool(2, Die(['a', 'b'])).discard(one_of('a', 'b')).faces()",
        "together(pick([1, 2]), shuffled([1, 2]), constant('x'), d6.equals(6))",
    ],
)
def test_a_mechanic_prints_as_it_was_written(text):
    assert repr(eval(text, dict(vars(td)))) == text


def test_a_partial_prints_without_an_address():
    assert repr(d6.map(functools.partial(max, 2))) == "d6.map(partial(max, 2))"


def test_importing_loads_only_what_dice_and_odds_need():
    code = "import sys, tabledice; print(*sys.modules); tabledice.parse, tabledice.readings"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    late = ("tabledice._records", "tqdm", "tabledice.notation", "tabledice.play", "tabledice.cli")
    assert [name for name in loaded if name.startswith(late)] == []
    assert not hasattr(td, "nonsense")
