"""The distinct hands that can be dealt from a deck with so many of each card."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from operator import sub


def count_hands(counts: Sequence[int], size: int) -> int:
    """How many there are: a coefficient of the product of 1 + x + ... + x**count."""
    size = min(size, sum(counts) - size)
    hands = [1] + [0] * size
    for count in counts:
        sums = list(accumulate(hands))
        hands = sums[: count + 1] + list(map(sub, sums[count + 1 :], sums))
    return hands[size]


def hands_of(counts: Sequence[int], size: int) -> list[tuple[tuple[int, ...], int]]:
    """Each hand, as its cards' places in `counts`, with the number of ways to deal it."""
    begun: dict[int, list[tuple[tuple[int, ...], int]]] = {size: [((), 1)]}
    later = sum(counts)
    for place, count in enumerate(counts):
        later -= count
        # Fewest first, so that the hands which grow here are not grown again.
        for needed in sorted(begun):
            hands = begun[needed]
            for taken in range(max(needed - later, 1), min(count, needed) + 1):
                cards, more = (place,) * taken, comb(count, taken)
                grown = [(hand + cards, ways * more) for hand, ways in hands]
                begun.setdefault(needed - taken, []).extend(grown)
            if needed > later:
                del begun[needed]
    return begun[0]
