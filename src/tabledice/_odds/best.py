"""The odds of the best of some dice, and of the sum of the best few."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeVar

from tabledice._limits import Budget, product_work
from tabledice._math import best as formulas
from tabledice._math.lines import Line
from tabledice._odds.combine import bits_of
from tabledice._odds.distribution import Distribution, certain, from_line, weighted, weights_of
from tabledice._odds.products import power_bits
from tabledice._odds.sums import Numbers, summed

T = TypeVar("T")

# A sum of up to this many bits in all takes less time to count than to choose a method for.
_TINY = 2000


def extreme(
    parts: Sequence[tuple[Distribution[T], int]], order: Sequence[T], budget: Budget
) -> Distribution[T]:
    """The best face among so many dice of each kind, and at least one in all. `order` has every
    face, worst first."""
    bits = sum([n * bits_of(odds) for odds, n in parts])
    each = 2 * len(parts) + product_work(bits // 2, bits // 2)
    budget.admit(len(order))
    budget.spend(40 + len(order) * (2 + max(each, bits // 32)))
    return weighted(formulas.best_one([(weights_of(odds), n) for odds, n in parts], order))


def best_sum(n: int, k: int, points: list[int], weights: list[int], budget: Budget) -> Numbers:
    """The sum of the best `k` of `n` like dice. Faces come best first, their points in order."""
    if k == 0:
        return certain(0)
    if k in (1, n):
        die = weighted(dict(zip(points, weights, strict=True)))
        return summed([(die, n)], budget) if k == n else extreme([(die, n)], points[::-1], budget)
    if (common := math.gcd(*weights)) > 1:
        weights = [weight // common for weight in weights]
    levels = [abs(point - points[-1]) for point in points]
    top, total = levels[0], sum(weights)
    budget.admit(k * top + 1)
    bits = n * (total - 1).bit_length() + 1
    method: formulas.Method
    if k * top * bits <= _TINY:
        method, work = formulas.by_packed_powers, 60 + len(levels) * k * (k + 6)
    else:
        bits = power_bits(total, n)
        method, work = _cheapest(n, k, levels, weights, bits)
    budget.spend(work)
    sums = method(formulas.cases_of(n, k, levels, weights), k, top, bits)
    return from_line(Line(k * points[-1], 1 if points[0] >= points[-1] else -1, sums, total**n))


def _cheapest(
    n: int, k: int, levels: list[int], weights: list[int], bits: int
) -> tuple[formulas.Method, int]:
    """The method for the best few that costs least, and the work of the whole count by it."""
    top, faces, total = levels[0], len(levels), sum(weights)
    terms, digits, weight_digits = k * k // 2, bits // 30 + 1, total.bit_length() // 30 + 1
    packed = k * top * digits // 3
    pascal = terms * (2 + packed * (2 + weight_digits) // 100)
    passes = terms * _passes(levels, weights) * (25 + digits * weight_digits) // 60
    costs: dict[formulas.Method, int] = {
        formulas.by_packed_powers: faces * (pascal + k * packed * (digits + 4) // 130),
        formulas.by_horner: faces * k * 30 + passes,
    }
    if total == faces == top + 1:
        term = digits // 100 + product_work(bits, k // 2)
        costs[formulas.by_running_totals] = terms * top * (40 * term + 20 + digits) // 40
    method = min(costs, key=costs.__getitem__)
    way = 3 + bits // 250 + product_work(bits, min(n, k * n.bit_length()))
    cases = faces * (10 + product_work(bits // 3, bits // 3) + k * way)
    return method, 100 + cases + costs[method] + k * top * (3 + bits // 32)


def _passes(levels: list[int], weights: list[int]) -> int:
    """For each face, the length of the better faces' polynomial times the passes that it takes."""
    passes, steps = 0, 2
    for at in range(1, len(levels)):
        passes += (levels[0] - levels[at] + 1) * min(at, steps + 1)
        steps += 2 if levels[at - 1] - levels[at] > 1 else weights[at] != weights[at - 1]
    return passes
