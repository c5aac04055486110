"""Weights made from others, whatever their outcomes are.

Weights map each outcome to a whole number above 0. Its chance is that number over their total.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, compress, product, repeat
from operator import mul
from typing import Any, Generic, TypeVar

T = TypeVar("T")


def gathered(outcomes: Iterable[T], weights: Iterable[int]) -> dict[T, int]:
    """Each outcome once, with the sum of the weights that stand beside it."""
    sums: dict[T, int] = {}
    for outcome, weight in zip(outcomes, weights, strict=True):
        if outcome in sums:
            sums[outcome] += weight
        else:
            sums[outcome] = weight
    return sums


def divided(weights: Mapping[T, int], divisor: int) -> dict[T, int]:
    return {outcome: weight // divisor for outcome, weight in weights.items()}


def shifted(weights: Mapping[int, int], factor: int, offset: int) -> dict[int, int]:
    """Each number times a factor that is not 0, plus an offset."""
    return {value * factor + offset: weight for value, weight in weights.items()}


def add_to(sums: dict[T, int], weights: Mapping[T, int], factor: int = 1) -> None:
    get = sums.get
    for outcome, weight in weights.items():
        sums[outcome] = get(outcome, 0) + weight * factor


def split(
    weights: Mapping[T, int], test: Callable[[T], object]
) -> tuple[dict[T, int], dict[T, int]]:
    """The outcomes that pass, and those that fail."""
    passing: dict[T, int] = {}
    failing: dict[T, int] = {}
    for outcome, weight in weights.items():
        (passing if test(outcome) else failing)[outcome] = weight
    return passing, failing


def clamped(weights: Mapping[Any, int], low: Any, high: Any) -> dict[Any, int]:
    """Numbers held within bounds: each tail is added up in one go."""
    values = sorted(weights)
    rising = list(map(weights.__getitem__, values))
    start = 0 if low is None else bisect_left(values, low)
    stop = len(values) if high is None else bisect_right(values, high)
    inside = dict(zip(values[start:stop], rising[start:stop], strict=True))
    for bound, tail in ((low, rising[:start]), (high, rising[stop:])):
        if tail:
            inside[bound] = inside.get(bound, 0) + sum(tail)
    return inside


def add_pairs(
    sums: dict[T, int],
    left: Iterable[tuple[Any, int]],
    right: Mapping[Any, int],
    join: Callable[[Any, Any], T],
) -> None:
    """Add the weights of `join(a, b)` for independent a and b."""
    get, others = sums.get, right.items()
    for first, weight in left:
        for second, other_weight in others:
            outcome = join(first, second)
            sums[outcome] = get(outcome, 0) + weight * other_weight


def exploded(weights: Mapping[int, int], total: int, face: int, depth: int) -> dict[int, int]:
    """A roll plus up to `depth` more, where one face earns another roll."""
    sums: dict[int, int] = {}
    get, again = sums.get, weights[face]
    stops = [item for item in weights.items() if item[0] != face]
    reach = total**depth
    for rolls in range(depth + 1):
        so_far = rolls * face
        for value, weight in stops if rolls < depth else weights.items():
            sums[so_far + value] = get(so_far + value, 0) + reach * weight
        reach = reach // total * again
    return sums


def side_by_side(parts: Sequence[Mapping[Any, int]]) -> dict[tuple[Any, ...], int]:
    """The weights of a tuple of independent values."""
    weights: Iterable[int] = parts[0].values() if parts else [1]
    for part in parts[1:]:
        others = part.values()
        weights = [weight * other for weight in weights for other in others]
    return dict(zip(product(*parts), weights, strict=True))


def weight_passing(weights: Mapping[T, int], test: Callable[[T, Any], object], other: Any) -> int:
    """The weight of the outcomes for which `test(outcome, other)` holds."""
    return sum(compress(weights.values(), map(test, weights, repeat(other))))


def weight_equal(left: Mapping[T, int], right: Mapping[T, int]) -> int:
    """The weight of the pairs that are equal."""
    return sum(map(mul, left.values(), map(right.get, left, repeat(0))))


def weight_ahead(left: Mapping[Any, int], right: Mapping[Any, int], *, ties: bool) -> int:
    """The weight of the pairs whose left number is the higher, from running totals."""
    values = sorted(right)
    under = [0, *accumulate(map(right.__getitem__, values))]
    locate = bisect_right if ties else bisect_left
    return sum([weight * under[locate(values, value)] for value, weight in left.items()])


def last_roll(passing: Mapping[T, int], failing: Mapping[T, int], rolls: int) -> dict[T, int]:
    """What stands when a die is thrown until it fails a test, at most so many times."""
    again, stays = sum(passing.values()), sum(failing.values())
    # A passing face stands only if every roll before it passed too.
    stuck = again ** (rolls - 1)
    freed = ((again + stays) ** rolls - stuck * again) // stays
    weights = {face: weight * stuck for face, weight in passing.items()}
    return weights | {face: weight * freed for face, weight in failing.items()}


class Mixture(Generic[T]):
    """One of several sets of weights, chosen by share. They are added one at a time, and brought
    to the common denominator of their totals."""

    __slots__ = ("denominator", "shares", "weights")

    def __init__(self) -> None:
        self.weights: dict[T, int] = {}
        self.denominator = 1
        self.shares = 0

    def add(self, share: int, weights: Mapping[T, int], total: int) -> None:
        if self.denominator % total:
            scale = total // math.gcd(self.denominator, total)
            self.weights = {outcome: weight * scale for outcome, weight in self.weights.items()}
            self.denominator *= scale
        add_to(self.weights, weights, share * (self.denominator // total))
        self.shares += share
