"""Distributions made from others, whatever their outcomes are."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from tabledice._limits import Budget, product_work
from tabledice._math import weights as formulas
from tabledice._odds.distribution import Distribution, certain, total_of, weighted, weights_of
from tabledice._values.conditions import Predicate

T = TypeVar("T")

# Pairs are tried about this many at a time, so that a table too large is refused as it grows.
_PAIRS_AT_ONCE = 20_000


def bits_of(odds: Distribution[Any]) -> int:
    """The most bits that any of its weights has."""
    return total_of(odds).bit_length()


def reduced(odds: Distribution[T]) -> Distribution[T]:
    """The same odds in lowest terms."""
    weights = weights_of(odds)
    common = math.gcd(*weights.values())
    if common == 1:
        return odds
    return weighted(formulas.divided(weights, common), total_of(odds) // common)


def mapped(
    odds: Distribution[Any], function: Callable[[Any], T], budget: Budget
) -> Distribution[T]:
    budget.spend(25 + len(weights_of(odds)) * (3 + total_of(odds).bit_length() // 1000))
    return odds.map(function)


def clamped(odds: Distribution[Any], low: Any, high: Any, budget: Budget) -> Distribution[Any]:
    budget.spend(40 + len(odds) * (1 + bits_of(odds) // 1000))
    return weighted(formulas.clamped(weights_of(odds), low, high), total_of(odds))


def partition(
    odds: Distribution[T], test: Predicate, budget: Budget
) -> tuple[dict[T, int], dict[T, int]]:
    """The weights of the outcomes that pass, and of those that fail."""
    budget.spend(15 + len(odds) * 3)
    return formulas.split(weights_of(odds), test)


def mixture(parts: Iterable[tuple[int, Distribution[T]]], budget: Budget) -> Distribution[T]:
    """One of several distributions, chosen by weight."""
    mix: formulas.Mixture[T] = formulas.Mixture()
    for share, odds in parts:
        weights, total = weights_of(odds), total_of(odds)
        bits, so_far = total.bit_length(), mix.denominator.bit_length()
        if mix.denominator % total:
            scale = total // math.gcd(mix.denominator, total)
            budget.spend(len(mix.weights) * product_work(so_far, scale.bit_length()))
            so_far += scale.bit_length()
        each = 1 + product_work(share.bit_length() + so_far - bits, bits)
        budget.spend(25 + len(weights) * each)
        mix.add(share, weights, total)
        budget.admit(len(mix.weights))
    return weighted(mix.weights, mix.denominator * mix.shares)


def pairwise(
    left: Distribution[Any], right: Distribution[Any], join: Callable[[Any, Any], T], budget: Budget
) -> Distribution[T]:
    """The odds of `join(a, b)` for independent a and b."""
    bits, other_bits = bits_of(left), bits_of(right)
    budget.spend(30 + len(left) * len(right) * (1 + product_work(bits, other_bits)))
    weights: dict[T, int] = {}
    rows, at_once = iter(weights_of(left).items()), 1 + _PAIRS_AT_ONCE // len(right)
    for _ in range(0, len(left), at_once):
        formulas.add_pairs(weights, islice(rows, at_once), weights_of(right), join)
        budget.admit(len(weights))
        budget.foresee(len(weights) * (bits + other_bits) // 32)
    budget.spend(3 * len(weights))
    return weighted(weights, total_of(left) * total_of(right))


def tupled(parts: Sequence[Distribution[Any]], budget: Budget) -> Distribution[tuple[Any, ...]]:
    """The odds of independent values side by side."""
    tables = list(map(weights_of, parts))
    size = 1
    for table in tables:
        size *= len(table)
        budget.admit(size)
    totals = list(map(total_of, parts))
    bits = sum(map(int.bit_length, totals))
    each = len(parts) + max(product_work(bits // 2, bits // 2), bits // 32)
    budget.spend(20 * len(parts) + size * (1 + each))
    return weighted(formulas.side_by_side(tables), math.prod(totals))


def compared(
    left: Distribution[Any],
    right: Distribution[Any],
    compare: Callable[[Any, Any], bool],
    budget: Budget,
) -> Distribution[bool]:
    """An order comparison of two numbers."""
    ours, theirs, total = weights_of(left), weights_of(right), total_of(left) * total_of(right)
    if len(theirs) == 1:
        budget.spend(15 + len(ours) * (1 + total.bit_length() // 3000))
        ((number, weight),) = theirs.items()
        true = formulas.weight_passing(ours, compare, number) * weight
    else:
        each = 3 + product_work(bits_of(left), bits_of(right)) // 2
        budget.spend(40 + len(ours) * each + len(theirs))
        upward = compare(1, 0)
        ahead = formulas.weight_ahead(ours, theirs, ties=upward == compare(0, 0))
        true = ahead if upward else total - ahead
    return _truth(true, total)


def matched(
    left: Distribution[Any], right: Distribution[Any], budget: Budget
) -> Distribution[bool]:
    """Whether two independent values are equal."""
    budget.spend(20 + len(left) * (1 + product_work(bits_of(left), bits_of(right))))
    equal = formulas.weight_equal(weights_of(left), weights_of(right))
    return _truth(equal, total_of(left) * total_of(right))


def _truth(true: int, total: int) -> Distribution[bool]:
    if 0 < true < total:
        return weighted({False: total - true, True: true}, total)
    return certain(bool(true))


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
        bits = times * bits_of(fresh)
        budget.keep(len(fresh), bits)
        budget.spend(product_work(bits // 2, bits // 2))
        last = weighted(formulas.last_roll(passing, failing, times))
    parts = [(sum(again.values()), last)]
    if stays:
        parts.insert(0, (sum(stays.values()), weighted(stays)))
    return reduced(mixture(parts, budget))
