"""Readings of a pool without windows that have a formula, and so need no walk."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, repeat
from operator import add, mul, sub
from typing import Any

from tabledice._math.makeups import Batch, Sizes
from tabledice._math.pool_sources import PoolSource


def extremes(batch: Batch, worst_first: Sequence[Any]) -> list[int]:
    """The weights of having no dice, and then of each face being the best.

    The best die is no better than a face when every die is no better than it.
    """
    so_far = [
        list(accumulate(map(source.weights.get, worst_first, repeat(0)), initial=0))
        for source in batch.sources
    ]
    at_most = [0] * (len(worst_first) + 1)
    for size, weight in (batch.padded()[0] if len(batch.sizes) > 1 else batch.sizes).items():
        ways: Any = repeat(weight)
        for source, weights, n in zip(batch.sources, so_far, size, strict=True):
            ways = map(mul, ways, map(type(source).fill, weights, repeat(n)))
        at_most = list(map(add, at_most, ways))
    return list(map(sub, at_most, [0, *at_most]))


def multinomial(source: PoolSource, points: Mapping[int, int], n: int) -> dict[int, int]:
    """The weights of the sum of `n` dice, from every way to share them among the `points`."""
    *others, (last, last_weight) = points.items()
    fill = type(source).fill
    if not others:
        return {last * n: ways} if (ways := fill(last_weight, n)) else {}
    begun = {n: [(0, 1)]}
    for point, weight in others[:-1]:
        following: dict[int, list[tuple[int, int]]] = {}
        for left, cases in begun.items():
            for shown, more in enumerate(source.ways(weight, left, left)):
                gain = point * shown
                grown = [(score + gain, ways * more) for score, ways in cases]
                following.setdefault(left - shown, []).extend(grown)
        begun = following
    sums: dict[int, int] = {}
    point, weight = others[-1]
    fills = list(map(fill, repeat(last_weight), range(n + 1)))
    for left, cases in begun.items():
        # The last two kinds of face share all the dice that are left.
        splits = map(mul, source.ways(weight, left, left), fills[left::-1])
        for shown, more in enumerate(splits):
            gain = last * left + (point - last) * shown
            for score, ways in cases if more else ():
                sums[score + gain] = sums.get(score + gain, 0) + ways * more
    return sums


def packed_mixture(
    points: Sequence[Mapping[int, int]], sizes: Sizes, lowest: int, slot: int
) -> int:
    """The weights of the sum of a random number of dice with each set of points, packed in slots
    of so many bits from the `lowest` sum up."""
    lows = list(map(min, points))
    dice = [
        sum([weight << (point - low) * slot for point, weight in weights.items()])
        for weights, low in zip(points, lows, strict=True)
    ]
    power = cache(pow)
    sums = 0
    for size, ways in sizes.items():
        for die, n in zip(dice, size, strict=True):
            if n and die > 1:
                ways *= power(die, n)
        sums += ways << (sum(map(mul, size, lows)) - lowest) * slot
    return sums


def multisets(dice: int, faces: int) -> int:
    """How many distinct throws there are, or some number too large for any limit."""
    return math.comb(dice + faces - 1, min(dice, faces - 1, 64)) if faces else 1
