"""The sum of the best k of n like dice.

Fix the face t of the worst die kept, and the number a < k of dice better than t. Those are
independent, so with H the polynomial of the better faces, less t, this case adds ways(a) * H**a
to the sum, shifted by k * t. Horner's rule adds up all the values of a.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from operator import add

from tabledice._math.polynomials import Factor, unpack

# A face's points above the worst face's, its weight, and its ways(a).
Case = tuple[int, int, list[int]]


def cases_of(n: int, k: int, levels: list[int], weights: list[int]) -> Iterator[Case]:
    """For each face t, ways(a) for a from k - 1 down to 0: of the other n - a dice none beats t,
    and at most n - k are worse than t. That is a binomial tail, which grows a die at a time."""
    spare, worse = n - k, sum(weights)
    choices = [(others, math.comb(n, others)) for others in range(spare + 1, n + 1)]
    for level, weight in zip(levels, weights, strict=True):
        worse -= weight
        tail, overflow = (weight + worse) ** spare, worse ** (spare + 1)
        ways = []
        for others, choice in choices:
            tail = tail * (weight + worse) - overflow
            overflow = overflow * weight * others // (others - spare)
            ways.append(choice * tail)
        yield level, weight, ways


def packed_horner(cases: Iterator[Case], k: int, width: int) -> list[int]:
    sums = seen = 0
    for level, weight, ways in cases:
        shift = 8 * width * level
        better, case = seen >> shift, 0
        for way in ways:
            case = case * better + way
        sums += case << k * shift
        seen += weight << shift
    return unpack(sums, width)


def listed_horner(cases: Iterator[Case], k: int, top: int) -> list[int]:
    sums, seen = [0] * (k * top + 1), [0] * (top + 1)
    for level, weight, ways in cases:
        case = ways[-1:]
        if k > 1 and level < top:
            better = Factor(seen[level:])
            case = ways[:1]
            for way in ways[1:]:
                case = better.times(case)
                case[0] = way
        span = slice(k * level, k * level + len(case))
        sums[span] = map(add, sums[span], case)
        seen[level] = weight
    return sums
