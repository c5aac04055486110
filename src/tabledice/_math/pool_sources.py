"""What a pool's faces come from. Dice and decks differ only in the two formulas here."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self


class PoolSource:
    """Faces with their weights. `origin` is what one of them would be thrown again as.

    Each of a pool's dice or cards is told apart, so n of them fall in `fill(total, n)` ways.
    """

    __slots__ = ("origin", "total", "weights")

    # The ways that so many dice all show faces of this combined weight.
    fill: ClassVar[Callable[[int, int], int]]
    # How much of a face's weight is used up each time that it shows.
    uses: ClassVar[int]

    def __init__(self, origin: Any, weights: Mapping[Any, int], total: int | None = None) -> None:
        self.origin = origin
        self.weights = weights
        self.total = sum(weights.values()) if total is None else total

    def showing(self, weights: Mapping[Any, int]) -> Self:
        return type(self)(self.origin, weights)

    def ways(self, weight: int, left: int, most: int) -> list[int]:
        """The ways that 0, 1, ... `most` of those left show a face of this weight. The list ends
        sooner if no more can."""
        ways, uses = [last := 1], self.uses
        for shown in range(min(most, weight) if uses else most):
            ways.append(last := last * (weight - shown * uses) * (left - shown) // (shown + 1))
        return ways

    def padding(self, n: int, most: int) -> int:
        """What brings the ways of `n` dice to the same total as those of `most`."""
        return type(self).fill(self.total - n * self.uses, most - n)


class Binomial(PoolSource):
    """Dice: each shows a face whatever the others show."""

    __slots__ = ()

    fill = pow
    uses = 0


class Hypergeometric(PoolSource):
    """Cards: a face's weight is how many of it the deck holds, and none is drawn twice."""

    __slots__ = ()

    fill = math.perm
    uses = 1
