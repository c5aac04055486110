"""Long products, with the `fast` extra and without it."""

import itertools
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice._graph import forward
from tabledice._limits import Budget
from tabledice._math import long_products
from tabledice._math.recurrences import Recurrence
from tabledice._odds import products
from tabledice._odds.distribution import weights_of

coefficients = st.lists(st.integers(0, 3) | st.integers(0, 10**30), max_size=5)
factors = st.lists(
    st.tuples(coefficients.map(lambda low: [*low, 7]), st.integers(1, 3)), min_size=1, max_size=2
)


def schoolbook(factors):
    product = [1]
    for factor in (factor for factor, n in factors for _ in range(n)):
        longer = [0] * (len(product) + len(factor) - 1)
        for i, a in enumerate(product):
            for j, b in enumerate(factor):
                longer[i + j] += a * b
        product = longer
    return product


@pytest.mark.parametrize("method", ["by_integers", "by_decimals", "by_gmp"])
@given(factors)
def test_every_method(method, factors):
    if method == "by_gmp":
        pytest.importorskip("gmpy2")
    bits = math.prod(sum(factor) ** n for factor, n in factors).bit_length()
    product = getattr(long_products, method)(factors, bits)
    assert product == schoolbook(factors)
    assert set(map(type, product)) == {int}


@given(st.lists(st.tuples(st.integers(2, 9), st.integers(0, 5), st.integers(1, 4)), max_size=3))
def test_the_recurrence_for_fair_and_exploding_dice(dice):
    powers = {}
    for sides, depth, n in dice:
        runs = [[sides**later] * (sides - 1) + [0] for later in range(depth, 0, -1)]
        powers[(*itertools.chain(*runs), *[1] * sides)] = n
    assert Recurrence(powers).coefficients() == schoolbook(powers.items())


def test_large_fair_and_exploding_dice_take_few_steps():
    assert Recurrence({(1,) * 100: 30, (1,) * 99: 30}).steps <= 8
    assert td.pool(100, td.d100.explode()).sum().odds(limits=td.Limits(work=10**7)).min() == 100


def test_coefficients_too_long_for_int_to_print():
    factors = [([10**3000 + 1, 0, 3], 2)]
    assert long_products.by_decimals(factors, 20_000) == schoolbook(factors)


@given(st.integers(1, 10**30), st.integers(1, 60))
def test_a_power_fits_its_slot(total, n):
    assert 0 <= products.power_bits(total, n) - (total**n).bit_length() <= 2 + n // 8 + 1


def test_a_large_sum_costs_the_same_with_gmpy2_and_without(monkeypatch):
    base = [(n * n) ** 40 + 1 for n in range(400)]
    expected = schoolbook([(base, 2)])
    monkeypatch.setattr(products, "WORTH_GMP", 0)
    spent = set()
    for library in (long_products.gmp(), None):
        monkeypatch.setattr(long_products, "gmp", lambda library=library: library)
        budget = Budget(td.Limits())
        assert products.power(base, 2, budget) == expected
        spent.add(budget.work)
    assert len(spent) == 1


def test_a_long_loop_is_the_same_with_gmpy2_and_without(monkeypatch):
    gmpy2 = pytest.importorskip("gmpy2")
    monkeypatch.setattr(forward, "WORTH_GMP", 0)
    monkeypatch.setattr(forward, "_LONG", 20)
    loop = td.repeat(30, lambda left: left - td.d(left + 1) + 1, until=td.at_most(3))
    answers = []
    for library in (gmpy2, None):
        monkeypatch.setattr(forward, "gmp", lambda library=library: library)
        budget = Budget(td.Limits())
        odds = loop._odds(budget)
        assert set(map(type, weights_of(odds).values())) == {int}
        answers.append((odds, budget.work, loop.expected_rounds()))
    assert answers[0] == answers[1]
    assert answers[0][0] == (td.d4 - 1).odds()


def test_small_work_never_imports_gmpy2(monkeypatch):
    monkeypatch.setattr(long_products, "gmp", lambda: pytest.fail("gmpy2 was asked for"))
    assert td.pool(100, td.Die([1, 2, 2, 5])).sum().odds().mean() == 250


@pytest.mark.parametrize("faces", [(3, 5), (0, 1, 1), (-2, -2, 4)])
@pytest.mark.parametrize("sign", [1, -1])
def test_two_sums_of_the_same_die(faces, sign):
    ours, theirs = (td.pool(n, td.Die(faces)).sum() for n in (3, 2))
    throws = itertools.product(faces, repeat=5)
    expected = Counter(7 - sum(throw[:3]) + sign * sum(throw[3:]) for throw in throws)
    total = 7 - ours + theirs if sign > 0 else 7 - ours - theirs
    assert total.odds() == td.Distribution(expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_die_with_wide_gaps_is_added_to_a_long_sum(sign):
    gappy = td.Die([0, 1, 1, 500])
    ours = td.d(300) + td.d(200)
    expected = Counter(a + b for a in range(1, 301) for b in range(1, 201))
    for _ in range(3):
        ours = ours + gappy if sign > 0 else ours - gappy
        before, expected = expected, Counter()
        for face, (total, ways) in itertools.product(gappy.faces, before.items()):
            expected[total + sign * face] += ways
    assert ours.odds() == td.Distribution(expected)
