"""Distributions made from others, whatever their outcomes are."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, product, starmap
from operator import mul
from typing import Any, TypeVar

from tabledice._limits import Budget, product_work
from tabledice._odds.distribution import Distribution, weighted
from tabledice._values.conditions import Predicate

T = TypeVar("T")


def reduced(odds: Distribution[T]) -> Distribution[T]:
    """The same odds in lowest terms."""
    common = math.gcd(*odds._weights.values())
    if common == 1:
        return odds
    weights = {outcome: weight // common for outcome, weight in odds._weights.items()}
    return weighted(weights, odds._total // common)


def mapped(
    odds: Distribution[Any], function: Callable[[Any], T], budget: Budget
) -> Distribution[T]:
    budget.spend(len(odds._weights) * (10 + odds._total.bit_length() // 200))
    return odds.map(function)


def clamped(odds: Distribution[Any], low: Any, high: Any, budget: Budget) -> Distribution[Any]:
    """Numbers held within bounds: each tail is added up in one go."""
    budget.spend(len(odds._weights) * (3 + odds._total.bit_length() // 200))
    values = sorted(odds._weights)
    weights = list(map(odds._weights.__getitem__, values))
    start = 0 if low is None else bisect_left(values, low)
    stop = len(values) if high is None else bisect_right(values, high)
    inside = dict(zip(values[start:stop], weights[start:stop], strict=True))
    for bound, tail in ((low, weights[:start]), (high, weights[stop:])):
        if tail:
            inside[bound] = inside.get(bound, 0) + sum(tail)
    return weighted(inside, odds._total)


def partition(
    odds: Distribution[T], test: Predicate, budget: Budget
) -> tuple[dict[T, int], dict[T, int]]:
    """The weights of the outcomes that pass, and of those that fail."""
    budget.spend(len(odds) * 6)
    passing: dict[T, int] = {}
    failing: dict[T, int] = {}
    for outcome, weight in odds._weights.items():
        (passing if test(outcome) else failing)[outcome] = weight
    return passing, failing


def mixture(parts: Iterable[tuple[int, Distribution[T]]], budget: Budget) -> Distribution[T]:
    """One of several distributions, chosen by weight."""
    weights: dict[T, int] = {}
    denominator, shares = 1, 0
    for share, odds in parts:
        if denominator % odds._total:
            scale = odds._total // math.gcd(denominator, odds._total)
            budget.spend(len(weights) * product_work(denominator.bit_length(), scale.bit_length()))
            weights = {outcome: weight * scale for outcome, weight in weights.items()}
            denominator *= scale
        factor = share * (denominator // odds._total)
        each = 3 + product_work(factor.bit_length(), odds._total.bit_length())
        budget.spend(10 + len(odds) * each)
        for outcome, weight in odds._weights.items():
            weights[outcome] = weights.get(outcome, 0) + weight * factor
        budget.admit(len(weights))
        shares += share
    return weighted(weights, denominator * shares)


def pairwise(
    left: Distribution[Any], right: Distribution[Any], join: Callable[[Any, Any], T], budget: Budget
) -> Distribution[T]:
    """The odds of `join(a, b)` for independent a and b."""
    bits, other_bits = left._total.bit_length(), right._total.bit_length()
    budget.spend(len(left) * len(right) * (4 + product_work(bits, other_bits)))
    weights: dict[T, int] = {}
    others = right._weights.items()
    for first, weight in left._weights.items():
        for second, other_weight in others:
            outcome = join(first, second)
            weights[outcome] = weights.get(outcome, 0) + weight * other_weight
        budget.admit(len(weights))
        budget.foresee(len(weights) * (bits + other_bits) // 32)
    return weighted(weights, left._total * right._total)


def tupled(parts: Sequence[Distribution[Any]], budget: Budget) -> Distribution[tuple[Any, ...]]:
    """The odds of independent values side by side."""
    size, total, weights = 1, 1, [1]
    for part in parts:
        size *= len(part._weights)
        budget.admit(size)
    for part in parts:
        each = product_work(total.bit_length(), part._total.bit_length())
        total *= part._total
        budget.keep(len(weights) * len(part._weights), total.bit_length() + 32 * each)
        weights = list(starmap(mul, product(weights, part._weights.values())))
    budget.spend(size * 2 * len(parts))
    values = product(*[part._weights for part in parts])
    return weighted(dict(zip(values, weights, strict=True)), total)


def compared(
    left: Distribution[Any],
    right: Distribution[Any],
    compare: Callable[[Any, Any], bool],
    budget: Budget,
) -> Distribution[bool]:
    """An order comparison of two numbers, from running totals rather than from every pair."""
    each = 6 + 2 * product_work(left._total.bit_length(), right._total.bit_length())
    budget.spend(len(left) * each + len(right) * 3)
    values = sorted(right._weights)
    under = [0, *accumulate(right._weights[value] for value in values)]
    upward, on_ties = compare(1, 0), compare(0, 0)
    locate = bisect_right if upward == on_ties else bisect_left
    total = left._total * right._total
    ahead = sum(weight * under[locate(values, value)] for value, weight in left._weights.items())
    true = ahead if upward else total - ahead
    weights = {False: total - true, True: true}
    return weighted({outcome: weight for outcome, weight in weights.items() if weight}, total)


def rerolled(
    first: Distribution[T],
    fresh: Distribution[T],
    test: Predicate,
    times: int | None,
    budget: Budget,
) -> Distribution[T]:
    """`first`, replaced by `fresh` while the test passes, at most `times` times.

    With no cap, the last roll is simply `fresh` given that it fails the test.
    """
    again, stays = partition(first, test, budget)
    if not again or times == 0:
        return first
    passing, failing = partition(fresh, test, budget)
    if times is None:
        last = weighted(failing)
    elif not passing or not failing:
        last = fresh
    else:
        bits = times * fresh._total.bit_length()
        budget.keep(len(fresh), bits)
        budget.spend(3 * product_work(bits, bits))
        # A passing face stands only if every reroll before it passed too.
        stuck = sum(passing.values()) ** (times - 1)
        freed = (fresh._total**times - stuck * sum(passing.values())) // sum(failing.values())
        last = weighted(
            {
                face: weight * (stuck if face in passing else freed)
                for face, weight in fresh._weights.items()
            }
        )
    parts = [(sum(again.values()), last)]
    if stays:
        parts.insert(0, (sum(stays.values()), weighted(stays)))
    return reduced(mixture(parts, budget))
