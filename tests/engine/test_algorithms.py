"""Each fast algorithm against a plain enumeration that shares no code with the library."""

import itertools
import math
import operator
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice import readings
from tabledice._limits import Budget
from tabledice._math import best, polynomials
from tabledice._math.recurrences import Recurrence
from tabledice._odds import products
from tabledice._odds.best import extreme
from tests.engine.brute import counted_odds, rolled_odds

faces = st.lists(st.integers(-3, 6), min_size=1, max_size=5)
spread_faces = st.lists(st.integers(-3, 3) | st.integers(-500, 500), min_size=1, max_size=4)
mixed_dice = st.lists(st.tuples(st.integers(0, 3), faces), min_size=1, max_size=2)
coefficients = st.lists(st.integers(0, 3) | st.integers(0, 2**70), max_size=30).map(
    lambda middle: [2, *middle, 1]
)


def enumerated(dice, rule):
    throws = Counter(rule(sorted(throw)) for throw in itertools.product(*dice))
    return {value: Fraction(ways, throws.total()) for value, ways in throws.items()}


def each(groups):
    return [die for n, die in groups for _ in range(n)]


def pool_of(groups):
    pools = [td.pool(n, td.Die(die)) for n, die in groups]
    return sum(pools[1:], pools[0])


def schoolbook(left, right):
    product = [0] * (len(left) + len(right) - 1)
    for (i, a), (j, b) in itertools.product(enumerate(left), enumerate(right)):
        product[i + j] += a * b
    return product


def straight(throw):
    runs = [next(n for n in itertools.count() if face + n not in throw) for face in throw]
    return max(runs, default=0)


CUTS = {
    "keep_highest": lambda throw, k: throw[::-1][:k][::-1],
    "keep_lowest": lambda throw, k: throw[:k],
    "drop_highest": lambda throw, k: throw[::-1][k:][::-1],
    "drop_lowest": lambda throw, k: throw[k:],
}
READINGS = [
    (readings.total(), sum),
    (readings.highest(default=-9), lambda throw: max(throw, default=-9)),
    (readings.lowest(default=None), lambda throw: min(throw, default=None)),
    (readings.count(td.at_least(2)), lambda throw: sum(face >= 2 for face in throw)),
    (readings.count(td.one_of(0, 3)), lambda throw: throw.count(0) + throw.count(3)),
    (readings.any_die(td.below(1)), lambda throw: any(face < 1 for face in throw)),
    (readings.all_dice(td.above(0)), lambda throw: all(face > 0 for face in throw)),
    (readings.matching_sets(), lambda throw: sum(n > 1 for n in Counter(throw).values())),
    (readings.largest_set(), lambda throw: max(Counter(throw).values(), default=0)),
    (readings.longest_straight(), straight),
    (readings.largest_set().by(abs), lambda t: max(Counter(map(abs, t)).values(), default=0)),
    (readings.highest(default=0).by(operator.neg), lambda throw: -min(throw, default=0)),
    (readings.longest_straight().by(abs), lambda throw: straight(list(map(abs, throw)))),
    (readings.count(1).by(abs).by(lambda n: n - 2), lambda t: t.count(1) + t.count(3)),
    (readings.total().by(abs), lambda throw: sum(map(abs, throw))),
    (
        readings.fold((), lambda seen, face, count: (*seen, (face, count)), descending=True),
        lambda throw: tuple(Counter(throw).items())[::-1],
    ),
    (
        readings.fold((), lambda seen, face, count: (*seen, (face, count))),
        lambda throw: tuple(Counter(throw).items()),
    ),
]
cuts = st.lists(st.tuples(st.sampled_from(list(CUTS)), st.integers(0, 7)), max_size=2)


def cut(pool, steps):
    for name, k in steps:
        pool = getattr(pool, name)(k)
    return pool


def kept(throw, steps):
    for name, k in steps:
        throw = CUTS[name](throw, k)
    return throw


@given(coefficients, coefficients)
def test_polynomial_products(left, right):
    assert products.multiply(left, right, Budget(td.Limits())) == schoolbook(left, right)
    assert polynomials.Factor(right).times(left) == schoolbook(left, right)


@given(coefficients | st.integers(2, 9).map(lambda sides: [1] * sides), st.integers(1, 7))
def test_polynomial_powers(base, n):
    expected = [1]
    for _ in range(n):
        expected = schoolbook(expected, base)
    assert products.power(base, n, Budget(td.Limits())) == expected
    assert Recurrence({tuple(base): n}).coefficients() == expected


@given(st.lists(st.tuples(st.integers(0, 3), faces | spread_faces), min_size=1, max_size=2))
def test_sums_of_mixed_weighted_and_negative_dice(groups):
    expected = enumerated(each(groups), sum)
    assert counted_odds(pool_of(groups).sum()) == expected
    assert counted_odds(sum(map(td.Die, each(groups)), td.constant(0))) == expected


@given(st.lists(st.tuples(st.integers(2, 30), faces, st.booleans()), min_size=2, max_size=3))
def test_long_sums_and_differences_of_pools(terms):
    expected, mechanic = Counter({0: 1}), td.constant(0)
    for n, die, subtract in terms:
        total = td.pool(n, td.Die(die)).sum()
        mechanic = mechanic - total if subtract else mechanic + total
        for _ in range(n):
            before, expected = expected, Counter()
            for (value, ways), face in itertools.product(before.items(), die):
                expected[value - face if subtract else value + face] += ways
    assert mechanic.odds() == td.Distribution(expected)


@given(st.dictionaries(coefficients.map(tuple), st.integers(1, 3), min_size=2, max_size=3))
def test_products_of_powers(powers):
    expected = [1]
    for base, n in powers.items():
        for _ in range(n):
            expected = schoolbook(expected, base)
    assert Recurrence(powers).coefficients() == expected


@given(st.lists(st.fractions(-2, 2, max_denominator=4), min_size=1, max_size=3), st.integers(0, 4))
def test_sums_of_fractions(die, n):
    assert counted_odds(td.pool(n, td.Die(die)).sum()) == enumerated([die] * n, sum)


@pytest.mark.parametrize("name", CUTS)
@given(faces | spread_faces, st.integers(0, 5), st.integers(0, 6))
def test_kept_sums_of_like_dice(name, die, n, k):
    expected = enumerated([die] * n, lambda throw: sum(CUTS[name](throw, k)))
    assert counted_odds(cut(td.pool(n, td.Die(die)), [(name, k)]).sum()) == expected


@given(faces | st.integers(2, 5).map(range), st.integers(2, 5), st.data())
def test_every_method_for_the_best_few(die, n, data):
    k, low = data.draw(st.integers(1, n - 1)), min(die)
    expected = enumerated([die] * n, lambda throw: sum(throw[-k:]) - k * low)
    levels, weights = zip(*sorted(Counter(face - low for face in die).items())[::-1], strict=True)
    methods = [best.by_horner, best.by_packed_powers]
    if isinstance(die, range):
        methods.append(best.by_running_totals)
    for method in methods:
        sums = method(best.cases_of(n, k, levels, weights), k, levels[0], 70)
        assert {at: Fraction(w, len(die) ** n) for at, w in enumerate(sums) if w} == expected


@given(mixed_dice.filter(each))
def test_the_best_one_of_mixed_dice(groups):
    parts = [(td.Die(die).odds(), n) for n, die in groups]
    order = sorted({face for _, die in groups for face in die})
    odds = extreme(parts, order, Budget(td.Limits()))
    assert dict(odds.items()) == enumerated(each(groups), max)


@given(faces, st.none() | st.integers(-4, 2), st.none() | st.integers(2, 7))
def test_clamps(die, low, high):
    floor, ceiling = -99 if low is None else low, 99 if high is None else high
    expected = enumerated([die], lambda throw: min(max(throw[0], floor), ceiling))
    assert counted_odds(td.Die(die).clamp(low, high)) == expected


@given(mixed_dice, cuts)
def test_kept_sums_of_mixed_dice(groups, steps):
    expected = enumerated(each(groups), lambda throw: sum(kept(throw, steps)))
    assert counted_odds(cut(pool_of(groups), steps).sum()) == expected


@pytest.mark.parametrize(("reading", "rule"), READINGS, ids=lambda part: repr(part)[:12])
@given(mixed_dice, cuts)
def test_each_reading(reading, rule, groups, steps):
    expected = enumerated(each(groups), lambda throw: rule(kept(throw, steps)))
    assert counted_odds(cut(pool_of(groups), steps).read(reading)) == expected


@given(st.lists(st.sampled_from(READINGS), min_size=2, max_size=4), mixed_dice, cuts)
def test_several_readings_of_the_same_dice(chosen, groups, steps):
    expected = enumerated(
        each(groups), lambda throw: tuple(rule(kept(throw, steps)) for _, rule in chosen)
    )
    mechanic = cut(pool_of(groups), steps).read(*(reading for reading, _ in chosen))
    assert counted_odds(mechanic) == expected


@given(
    st.lists(st.sampled_from(READINGS), min_size=2, max_size=2),
    st.lists(st.integers(0, 4), min_size=1, max_size=3),
    st.lists(st.integers(1, 3), max_size=2),
    cuts,
)
def test_rolled_pool_sizes(chosen, sizes, repeated, steps):
    die = [0, 1, 2, 3, 5, *repeated]
    pool = cut(td.pool(td.Die(sizes), td.Die(die)), steps)
    both, total = Counter(), Counter()
    for n in sizes:
        for throw, chance in enumerated([die] * n, lambda t: tuple(kept(t, steps))).items():
            both[tuple(rule(list(throw)) for _, rule in chosen)] += chance / len(sizes)
            total[sum(throw)] += chance / len(sizes)
    assert counted_odds(pool.read(*(reading for reading, _ in chosen))) == both
    assert counted_odds(pool.sum()) == total


@given(
    faces,
    st.integers(0, 3),
    faces,
    st.integers(0, 3),
    cuts,
    st.sampled_from(["ignore", "win", "lose"]),
)
def test_sorted_pairs(die, n, other_die, other_n, steps, ties):
    expected = Counter()
    for ours, chance in enumerated([die] * n, lambda t: tuple(kept(t, steps))).items():
        for theirs, other_chance in enumerated([other_die] * other_n, tuple).items():
            pairs = list(zip(ours[::-1], theirs[::-1], strict=False))
            wins = sum(a > b or (a == b and ties == "win") for a, b in pairs)
            losses = sum(a < b or (a == b and ties == "lose") for a, b in pairs)
            expected[wins, losses] += chance * other_chance
    ours = cut(td.pool(n, td.Die(die)), steps)
    assert counted_odds(ours.versus(td.pool(other_n, td.Die(other_die)), ties)) == expected


def test_risk_three_against_two():
    odds = td.pool(3, td.d6).versus(td.pool(2, td.d6), ties="lose").odds()
    assert dict(odds.items()) == {
        (2, 0): Fraction(2890, 7776),
        (1, 1): Fraction(2611, 7776),
        (0, 2): Fraction(2275, 7776),
    }


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
@given(faces, faces)
def test_comparisons(compare, left, right):
    pairs = list(itertools.product(left, right))
    expected = Fraction(sum(compare(a, b) for a, b in pairs), len(pairs))
    assert compare(td.Die(left), td.Die(right)).odds().chance() == expected


@given(faces, st.integers(-3, 6))
def test_rerolling_until_it_stops_is_conditioning(die, least):
    die = [*die, 6]
    allowed = [face for face in die if face >= least]
    assert counted_odds(td.Die(die).reroll(td.below(least), None)) == enumerated([allowed], sum)
    rerolled = td.pool(2, td.Die(die)).reroll(td.below(least), None)
    assert counted_odds(rerolled.faces()) == enumerated([allowed] * 2, tuple)


@given(st.lists(st.integers(0, 2), max_size=5))
def test_shuffles(items):
    orders = Counter(itertools.permutations(items))
    expected = {order: Fraction(n, math.factorial(len(items))) for order, n in orders.items()}
    assert counted_odds(td.shuffled(items)) == expected


def test_symbols_rank_in_the_order_declared():
    order = ["nine", "ten", "jack", "queen", "king"]
    hand = td.pool(3, td.Die(order))
    places = [range(5)] * 3
    assert counted_odds(hand.read(readings.longest_straight())) == enumerated(places, straight)
    assert counted_odds(hand.read(readings.highest())) == enumerated(places, lambda t: order[t[-1]])
    assert counted_odds(hand.drop_lowest(1).faces()) == enumerated(
        places, lambda t: (order[t[1]], order[t[2]])
    )


@pytest.mark.parametrize(
    "pool",
    [
        (td.pool(2, td.d(3)) + td.pool(1, td.d(2))).keep_highest(2).explode(2, depth=2),
        (td.pool(1, td.d(2)) + td.pool(2, td.d(3))).keep_lowest(1).reroll(td.at_most(2)),
        td.pool(3, td.d(3)).explode(td.at_least(2), depth=2).keep_highest(2),
        td.pool(3, td.d(3)).keep_highest(2).discard(2).keep_lowest(1),
        td.pool(2, td.d(3)).reroll(1).explode(depth=2).discard(3),
        td.pool(3, td.d(3)).keep_lowest(2) + td.pool(2, td.fudge).keep_highest(1),
    ],
    ids=repr,
)
def test_changes_in_awkward_orders(pool):
    for mechanic in (pool.sum(), pool.faces(), pool.read(readings.count(2), readings.total())):
        assert counted_odds(mechanic) == rolled_odds(mechanic)


@pytest.mark.parametrize("n", [3, 4, 5, 6])
def test_every_window_of_like_dice(n):
    die = [1, 2, 4]
    for low, high in itertools.combinations(range(n + 1), 2):
        window = td.pool(n, td.Die(die)).drop_lowest(low).drop_highest(n - high)
        expected = enumerated([die] * n, lambda throw, a=low, b=high: sum(throw[a:b]))
        assert counted_odds(window.sum()) == expected


@given(st.integers(-50, 50), st.integers(1, 9), st.integers(2, 5), st.integers(2, 4))
def test_evenly_spaced_faces_leave_no_empty_slots(low, stride, sides, n):
    die = td.Die(range(low, low + stride * sides, stride))
    n *= 40
    line = td.pool(n, die).sum().odds()._line
    assert (line.low, line.stride, len(line.weights)) == (n * low, stride, n * (sides - 1) + 1)


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(2, 6)), min_size=1, max_size=3))
def test_a_sum_is_refused_only_past_the_outcome_limit(groups):
    outcomes = 1 + sum(n * (sides - 1) for n, sides in groups)
    groups = [(n, range(1, sides + 1)) for n, sides in groups]
    assert len(pool_of(groups).sum().odds(limits=td.Limits(outcomes=outcomes))) == outcomes
    with pytest.raises(td.LimitExceeded):
        pool_of(groups).sum().odds(limits=td.Limits(outcomes=outcomes - 1))


@given(mixed_dice, st.integers(1, 4))
def test_a_kept_sum_is_admitted_when_its_whole_range_is(groups, k):
    dice = each(groups) + [[1, 2, 3]] * k
    shown = [face for die in dice for face in die]
    limits = td.Limits(outcomes=k * (max(shown) - min(shown)) + 1)
    mechanic = pool_of([*groups, (k, [1, 2, 3])]).keep_highest(k).sum()
    assert mechanic.odds(limits=limits).max() == sum(sorted(map(max, dice))[-k:])
