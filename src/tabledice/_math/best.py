"""The best of some dice, and the sum of the best k of n like dice.

Fix the face t of the worst die kept, and the number a < k of dice better than t. Those are
independent, so with H the polynomial of the better faces, less t, this case adds ways(a) * H**a
to the sum, shifted by k * t. The three methods here are three ways to add up those terms.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, repeat
from operator import add, mul, sub
from typing import TypeVar

from tabledice._math.polynomials import Factor, slot_width, unpack

T = TypeVar("T")

# A face's points above the worst face's, its weight, and its ways(a).
Case = tuple[int, int, list[int]]
# From the cases, k, the best face's points and the most bits in a weight, to each sum's weight.
Method = Callable[[Iterator[Case], int, int, int], list[int]]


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


def by_running_totals(cases: Iterator[Case], k: int, top: int, bits: int) -> list[int]:
    """For a fair die with no gaps. With L better faces, H is x * (1 - x**L) / (1 - x).

    The numerator's powers have few terms, and dividing by 1 - x is a running total, which one pass
    does for every face at once.
    """
    sums = [0] * (k * top + k)
    (_, _, best), *others = cases
    signed = [(-1) ** j * math.comb(k - 1, j) for j in range(k)]
    for a in range(k - 1, -1, -1):
        for level, _, ways in others:
            at, step, way = k * level + a, top - level, ways[k - 1 - a]
            for coefficient in signed:
                sums[at] += way * coefficient
                at += step
        if a:
            sums, signed = list(accumulate(sums)), list(accumulate(signed[:-1]))
    sums[k * top] += best[-1]
    return sums[: k * top + 1]


def by_packed_powers(cases: Iterator[Case], k: int, top: int, bits: int) -> list[int]:
    """Keeps each power of H packed in one integer. Passing a face of weight w turns H into H + w,
    whose powers follow from H's as the rows of Pascal's triangle do."""
    width = slot_width(bits)
    powers = [1] + [0] * (k - 1)
    sums, above = 0, top
    for level, weight, ways in cases:
        shift, above = 8 * width * (above - level), level
        case = ways[-1]
        for a in range(1, k):
            powers[a] <<= a * shift
            case += powers[a] * ways[-1 - a]
        sums = (sums << k * shift) + case
        for row in range(k - 1 if level else 0):
            for a in range(k - 1, row, -1):
                powers[a] += powers[a - 1] * weight
    return unpack(sums, width)


def by_horner(cases: Iterator[Case], k: int, top: int, bits: int) -> list[int]:
    """Horner's rule in H, on lists. It pays where many dice are kept and H has few steps."""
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


def best_one(parts: Sequence[tuple[Mapping[T, int], int]], order: Sequence[T]) -> dict[T, int]:
    """The best face among so many dice of each kind, where `order` lists the worst face first.

    No die beats a face if each one fails to, so the running totals of the weights multiply.
    """
    at_most = [1] * len(order)
    for weights, n in parts:
        running = accumulate(map(weights.get, order, repeat(0)))
        at_most = list(map(mul, at_most, running if n == 1 else map(pow, running, repeat(n))))
    exactly = list(map(sub, at_most, [0, *at_most]))
    return dict(compress(zip(order, exactly, strict=True), exactly))
