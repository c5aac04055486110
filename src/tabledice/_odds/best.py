"""The odds of the best of some dice, and of the sum of the best few."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TypeVar

from tabledice._limits import Budget, product_work
from tabledice._math import best as formulas
from tabledice._math.lines import Line
from tabledice._math.polynomials import slot_width
from tabledice._odds.combine import bits_of
from tabledice._odds.distribution import Distribution, certain, from_line, weighted, weights_of
from tabledice._odds.products import power_bits
from tabledice._odds.sums import Numbers, summed

T = TypeVar("T")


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
    if k == n:
        return summed([(weighted(dict(zip(points, weights, strict=True))), n)], budget)
    if (common := math.gcd(*weights)) > 1:
        weights = [weight // common for weight in weights]
    levels = [abs(point - points[-1]) for point in points]
    top, faces, total = levels[0], len(levels), sum(weights)
    bits = power_bits(total, n)
    if k == 1:
        return extreme(
            [(weighted(dict(zip(points, weights, strict=True))), n)], points[::-1], budget
        )
    budget.admit(k * top + 1)
    choice_bits = min(n, k * n.bit_length())
    each = 3 + bits // 250 + product_work(bits, choice_bits)
    for_cases = 60 + faces * (10 + product_work(bits // 2, bits // 2) + k * each)

    terms, digits, weight_digits = k * k // 2, bits // 30 + 1, total.bit_length() // 30 + 1
    packed = k * top * digits // 3
    by_powers = faces * (
        terms * (2 + packed * (2 + weight_digits) // 100) + k * packed * (digits + 4) // 130
    )
    by_horner = (
        faces * k * 30 + terms * _passes(levels, weights) * (25 + digits * weight_digits) // 60
    )
    by_totals = (
        terms * top * (digits // 100 + product_work(bits, k // 2))
        + k * k * top * (20 + digits) // 80
    )
    work = min(by_powers, by_horner, by_totals if total == faces == top + 1 else by_powers)
    budget.spend(for_cases + work + k * top * (3 + bits // 32))
    cases = formulas.cases_of(n, k, levels, weights)
    if work == by_powers:
        sums = formulas.by_packed_powers(cases, k, top, slot_width(bits))
    elif work == by_horner:
        sums = formulas.by_horner(cases, k, top)
    else:
        sums = formulas.by_running_totals(cases, k, top)
    return from_line(Line(k * points[-1], 1 if points[0] >= points[-1] else -1, sums, total**n))


def _passes(levels: list[int], weights: list[int]) -> int:
    """For each face, the length of the better faces' polynomial times the passes that it takes."""
    passes, steps = 0, 2
    for at in range(1, len(levels)):
        passes += (levels[0] - levels[at] + 1) * min(at, steps + 1)
        steps += 2 if levels[at - 1] - levels[at] > 1 else weights[at] != weights[at - 1]
    return passes
