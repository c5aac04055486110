"""The odds of the sum of the best few of some like dice."""

from __future__ import annotations

from tabledice._limits import Budget, product_work
from tabledice._math.best import cases_of, listed_horner, packed_horner
from tabledice._math.lines import Line
from tabledice._math.polynomials import slot_width
from tabledice._odds.distribution import certain, from_line, weighted
from tabledice._odds.sums import Numbers, summed

# Up to this size, one integer is quicker than a list of them.
_PACKED_BITS = 6000


def best_sum(n: int, k: int, points: list[int], weights: list[int], budget: Budget) -> Numbers:
    """The sum of the best `k` of `n` like dice. Faces come best first, their points in order."""
    if k == 0:
        return certain(0)
    sign = 1 if points[0] >= points[-1] else -1
    levels = [abs(point - points[-1]) for point in points]
    total = sum(weights)
    if k == n:
        die = dict(zip(points, weights, strict=True))
        return summed([(weighted(die), n)], budget)
    bits = n * (total - 1).bit_length()
    budget.admit(k * levels[0] + 1)
    powers = 3 * product_work(bits, bits // 2) + k * 8 * product_work(bits, k * n.bit_length())
    pass_work = k * k * (1 + bits // 1500) // 3
    # Multiplying by the better faces takes a pass for each of them, or three if they are fair.
    passes = sum([(levels[0] - level + 1) * min(at, 3) for at, level in enumerate(levels)])
    budget.foresee(len(levels) * powers + pass_work * passes // 2 + k * levels[0] * bits // 32)

    budget.keep(k * levels[0] + 1, bits)
    budget.spend(len(levels) * (20 + powers))
    cases = cases_of(n, k, levels, weights)
    if k * levels[0] * bits <= _PACKED_BITS:
        sums = packed_horner(cases, k, slot_width(bits + 1))
    else:
        budget.spend(len(levels) * k * 20 + pass_work * _passes(levels, weights) // 2)
        sums = listed_horner(cases, k, levels[0])
    return from_line(Line(k * points[-1], sign, sums, total**n))


def _passes(levels: list[int], weights: list[int]) -> int:
    """For each face, the length of the better faces' polynomial times the passes that it takes."""
    passes, steps = 0, 2
    for at in range(1, len(levels)):
        passes += (levels[0] - levels[at] + 1) * min(at, steps + 1)
        steps += 2 if levels[at - 1] - levels[at] > 1 else weights[at] != weights[at - 1]
    return passes
