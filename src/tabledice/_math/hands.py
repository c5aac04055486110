"""The hands that can be dealt from a deck with so many of each card."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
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


def hand_sums(points: Mapping[int, int], fewest: int, most: int, slot: int) -> dict[int, int]:
    """For each size of hand, the ways to make each sum, packed in slots of so many bits.

    `points` says how many cards score each number, none of which is below 0.
    """
    by_size, later = {0: 1}, sum(points.values())
    for point, count in points.items():
        later -= count
        ways, shift = [comb(count, n) for n in range(min(count, most) + 1)], point * slot
        before, by_size = by_size, {}
        for size, sums in before.items():
            for taken in range(max(fewest - later - size, 0), min(count, most - size) + 1):
                grown = sums * ways[taken] << taken * shift
                by_size[size + taken] = by_size.get(size + taken, 0) + grown
    return by_size


def distinct_sizes(dice: int, faces: int) -> list[int]:
    """The ways that so many fair dice show exactly 0, 1, 2 ... different faces.

    The ways to show all of k given faces are the k-th difference of 0**dice, 1**dice, ...
    """
    powers, sizes = [n**dice for n in range(min(dice, faces) + 1)], []
    for size in range(len(powers)):
        sizes.append(comb(faces, size) * powers[0])
        powers = list(map(sub, powers[1:], powers))
    return sizes
