"""Sums of vectors of whole numbers, worked as sums of single numbers.

Each place of a vector becomes one digit of a number. Every digit has a base wide enough for the
whole sum, so nothing carries, and adding the numbers adds the vectors.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import mul

Vector = tuple[int, ...]


class Digits:
    """A numbering of the vectors that a sum can reach. It has so many copies of each set of
    vectors, subtracted if the number is negative."""

    __slots__ = ("bases", "lows", "units")

    def __init__(self, parts: Sequence[tuple[Collection[Vector], int]], length: int) -> None:
        self.lows, self.bases, self.units = [0] * length, [1] * length, [1] * length
        for vectors, n in parts:
            for place, column in enumerate(zip(*vectors, strict=True)):
                low, high = min(column), max(column)
                self.lows[place] += n * (low if n > 0 else high)
                self.bases[place] += abs(n) * (high - low)
        # Rare symbols take the highest digits, so that dice without them give close numbers.
        widest_first = sorted(range(length), key=self.bases.__getitem__, reverse=True)
        for lower, place in pairwise(widest_first):
            self.units[place] = self.units[lower] * self.bases[lower]

    def numbers(self, vectors: Iterable[Vector]) -> list[int]:
        return [sum(map(mul, vector, self.units)) for vector in vectors]

    def vectors(self, numbers: Collection[int]) -> Iterator[Vector]:
        """The vectors of the whole sum's numbers."""
        (least,) = self.numbers([tuple(self.lows)])
        columns = [
            [(number - least) // unit % base + low for number in numbers]
            for low, base, unit in zip(self.lows, self.bases, self.units, strict=True)
        ]
        return zip(*columns, strict=True)
