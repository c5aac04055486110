"""A pool as the algorithms see it: a random number of independent dice of each kind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import add
from typing import Any, NamedTuple

from tabledice._limits import Budget
from tabledice._odds.combine import mapped, mixture, pairwise, reduced
from tabledice._odds.distribution import Distribution, certain, weighted
from tabledice._odds.sums import Numbers, summed


class Kind(NamedTuple):
    """Dice that show `odds` now, and that would be thrown again as `origin`."""

    origin: Any
    odds: Distribution[Any]


# So many dice of each kind.
Bundle = tuple[tuple[Kind, int], ...]
# What may become of some dice, each with its weight.
Fates = Sequence[tuple[int, Bundle]]


class Window(NamedTuple):
    """Keep, or drop, the highest or lowest `size` dice."""

    keep: bool
    highest: bool
    size: int

    def narrowed(self, low: int, high: int) -> tuple[int, int]:
        """What is left of the dice from `low` up to `high`, in rising order."""
        size = min(self.size, high - low)
        edge = high - size if self.highest else low + size
        return (edge, high) if self.keep == self.highest else (low, edge)


class Hand(NamedTuple):
    """`sizes` gives the number of dice of each kind, before the `windows` cut them down.

    Rerolls, explosions and discards all keep this form. An exploding d6, for one, becomes a
    random number of dice that show 6 and of dice that show 1 to 5.
    """

    kinds: Sequence[Kind]
    sizes: Distribution[tuple[int, ...]]
    windows: tuple[Window, ...] = ()

    def kept(self, dice: int) -> tuple[int, int]:
        low, high = 0, dice
        for window in self.windows:
            low, high = window.narrowed(low, high)
        return low, high

    def most(self) -> int:
        return max(map(sum, self.sizes._weights))

    def faces(self) -> Iterable[Any]:
        faces: dict[Any, int] = {}
        for kind in self.kinds:
            faces |= kind.odds._weights
        return faces

    def prefers_descending(self) -> bool:
        """Whether the windows close sooner when dealt from the highest face down."""
        most = self.most()
        low, high = self.kept(most)
        return most - low <= high

    def fates(self) -> Fates:
        """The dice of a hand without windows."""
        return [
            (weight, tuple((kind, n) for kind, n in zip(self.kinds, sizes, strict=True) if n))
            for sizes, weight in self.sizes._weights.items()
        ]


class _Kinds:
    """Numbers the distinct kinds as they are met."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.all: list[Kind] = []
        self._numbers: dict[tuple[int, Distribution[Any]], int] = {}

    def counts(self, bundle: Bundle) -> dict[int, int]:
        counts: dict[int, int] = {}
        for kind, n in bundle:
            self.budget.spend(15 + len(kind.odds))
            if n:
                number = self._numbers.setdefault((id(kind.origin), kind.odds), len(self.all))
                if number == len(self.all):
                    self.all.append(Kind(kind.origin, reduced(kind.odds)))
                counts[number] = counts.get(number, 0) + n
        return counts


def hand_of(fates: Fates, budget: Budget) -> Hand:
    kinds = _Kinds(budget)
    counted = [(weight, kinds.counts(bundle)) for weight, bundle in fates]
    budget.keep(len(counted), 64 * len(kinds.all))
    sizes: dict[tuple[int, ...], int] = {}
    for weight, counts in counted:
        key = tuple(counts.get(number, 0) for number in range(len(kinds.all)))
        sizes[key] = sizes.get(key, 0) + weight
    return Hand(kinds.all, weighted(sizes))


def joined(hands: Iterable[Hand], budget: Budget) -> Hand:
    """All the dice of hands without windows."""
    kinds: list[Kind] = []
    sizes: Distribution[tuple[int, ...]] = certain(())
    for hand in hands:
        kinds += hand.kinds
        budget.spend(len(sizes) * len(hand.sizes) * len(kinds))
        sizes = pairwise(sizes, hand.sizes, add, budget)
    return Hand(kinds, sizes)


def split(hand: Hand, fates_of: Callable[[Kind], Fates], budget: Budget) -> Hand:
    """A hand without windows, after every die has met its own fate.

    The new sizes are a sum of independent vectors. Written as digits of one integer, they are
    added by the algorithms for sums.
    """
    kinds = _Kinds(budget)
    outcomes = [[(w, kinds.counts(bundle)) for w, bundle in fates_of(kind)] for kind in hand.kinds]
    most = [0] * len(kinds.all)
    for fates, column in zip(outcomes, zip(*hand.sizes._weights, strict=True), strict=True):
        for number in {number for _, counts in fates for number in counts}:
            most[number] += max(column) * max(counts.get(number, 0) for _, counts in fates)
    places = [1]
    for count in most:
        places.append(places[-1] * (count + 1))

    def encoded(fates: list[tuple[int, dict[int, int]]]) -> Numbers:
        codes: dict[int, int] = {}
        for weight, counts in fates:
            code = sum(places[number] * n for number, n in counts.items())
            codes[code] = codes.get(code, 0) + weight
        return weighted(codes)

    def decoded(code: int) -> tuple[int, ...]:
        return tuple(
            code // place % (count + 1) for place, count in zip(places, most, strict=False)
        )

    codes = hand_total(hand, [encoded(fates) for fates in outcomes], budget)
    budget.spend(len(codes) * len(most) * 3)
    return Hand(kinds.all, mapped(codes, decoded, budget))


def hand_total(hand: Hand, scores: Sequence[Numbers], budget: Budget) -> Numbers:
    """The sum over a hand without windows, when each die of a kind scores by these odds."""

    @cache
    def copies(kind: int, n: int) -> Numbers:
        return summed([(scores[kind], n)], budget)

    return mixture(
        (
            (weight, summed([(copies(kind, n), 1) for kind, n in enumerate(sizes) if n], budget))
            for sizes, weight in hand.sizes._weights.items()
        ),
        budget,
    )
