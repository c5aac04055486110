"""Deals a hand one face at a time: how many dice show the first face, then the second, and so on.

All that the future depends on is how many dice of each kind are left and where the window
stands, so the number of states is polynomial where the number of rolls is exponential.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._odds.hands import Hand

# The dice left of each kind, how many to pass over, and how many to keep after those.
# None once nothing more can be kept.
Deal = tuple[tuple[int, ...], int, int] | None
# How many kept dice show the face, in how many ways, and the deal after it.
Move = tuple[int, int, Deal]


class Dealer:
    """Deals `groups` of faces in the order given. Faces in one group are not told apart.

    A deal's weight leaves out the dice not yet dealt. They are multiplied in when it ends.
    """

    def __init__(
        self, hand: Hand, groups: Sequence[Sequence[Any]], descending: bool, budget: Budget
    ) -> None:
        self.budget = budget
        budget.spend(len(hand.kinds) * sum(map(len, groups)) * (3 + len(hand.kinds) // 8))
        columns = [
            [sum([kind.odds._weights.get(face, 0) for face in group]) for group in groups]
            for kind in hand.kinds
        ]
        totals = [kind.odds._total for kind in hand.kinds]
        most = [max(column) for column in zip(*hand.sizes._weights, strict=True)]
        self.bits = hand.sizes._total.bit_length() + sum(
            n * (total - 1).bit_length() for n, total in zip(most, totals, strict=True)
        )
        self.product_work = product_work(self.bits // 3, self.bits // 3)
        budget.spend((len(hand.sizes) + 2) * (10 + len(totals) + 3 * self.product_work))
        self.total = hand.sizes._total * math.prod(map(pow, totals, most))
        self._plan(columns, totals, len(groups))
        self._ways: dict[tuple[int, int], list[int]] = {}

        self.start: dict[Deal, int] = {}
        reach = 0
        for sizes, weight in hand.sizes._weights.items():
            dice = sum(sizes)
            low, high = hand.kept(dice)
            deal: Deal = None
            if low < high:
                deal = (self._merged(sizes, -1), dice - high if descending else low, high - low)
                reach = max(reach, deal[1] + deal[2])
                unused = [top - n for top, n in zip(most, sizes, strict=True)]
            else:
                unused = most
            self.start[deal] = self.start.get(deal, 0) + weight * math.prod(
                map(pow, totals, unused)
            )
        shortest = min((len(column) - column.count(0) for column in columns), default=0)
        budget.foresee(max(shortest - 2, 0) * reach * reach * (4 + self.product_work) // 2)

    def _plan(self, columns: list[list[int]], totals: list[int], faces: int) -> None:
        """Find where kinds merge. Once the faces above 6 are dealt, a d8 left over is a d6."""
        self._merges: dict[int, list[tuple[int, int]]] = {}
        last = [faces] * len(columns)
        for kind, column in enumerate(columns):
            choices = [
                (_last_difference(column, other), n) for n, other in enumerate(columns[:kind])
            ]
            if choices:
                last[kind], into = min(choices)
                self._merges.setdefault(last[kind], []).insert(0, (kind, into))
        self._showing: list[list[tuple[int, int]]] = []
        self._rest = [totals]
        for face in range(faces):
            weights = [column[face] for column in columns]
            self._showing.append([(n, w) for n, w in enumerate(weights) if w and face <= last[n]])
            self._rest.append([rest - w for rest, w in zip(self._rest[-1], weights, strict=True)])

    def _merged(self, left: tuple[int, ...], face: int) -> tuple[int, ...]:
        if face not in self._merges:
            return left
        counts = list(left)
        for kind, into in self._merges[face]:
            counts[into] += counts[kind]
            counts[kind] = 0
        return tuple(counts)

    def _ways_to_show(self, dice: int, weight: int, most: int) -> list[int]:
        """The ways that 0, 1, ... `most` of so many dice show a face of this weight."""
        ways = self._ways.setdefault((dice, weight), [1])
        for shown in range(len(ways), most + 1):
            self.budget.spend(2 + ways[-1].bit_length() // 32)
            ways.append(ways[-1] * weight * (dice - shown + 1) // shown)
        return ways

    def moves(self, face: int, deal: Deal) -> list[Move]:
        """What can happen at this face, fewest kept dice first."""
        if deal is None:
            return [(0, 1, None)]
        left, skip, take = deal
        need = skip + take
        before, after = self._rest[face], self._rest[face + 1]

        unfinished = [(0, 1, left)]
        for kind, weight in self._showing[face]:
            dice = left[kind]
            if not dice:
                continue
            most = min(dice, need - 1)
            self.budget.spend(len(unfinished) * (1 + most * bool(after[kind])) * (8 + len(left)))
            if after[kind]:
                ways_to = self._ways_to_show(dice, weight, most)
                options = list(zip(range(most + 1), ways_to, strict=False))
            else:
                options = [(dice, weight**dice)]
            unfinished = [
                (shown + n, ways * more, (*counts[:kind], dice - n, *counts[kind + 1 :]))
                for shown, ways, counts in unfinished
                for n, more in options
                if shown + n < need
            ]

        self.budget.spend(20 + (1 + len(unfinished)) * self.product_work)
        if need == sum(left):
            finished = math.prod(map(pow, map(int.__sub__, before, after), left))
        else:
            # Counting what stays unfinished spares listing the many ways to overshoot.
            finished = math.prod(map(pow, before, left)) - sum(
                [ways * math.prod(map(pow, after, counts)) for _, ways, counts in unfinished]
            )
        if len(left) > 1:
            unfinished = self._gathered(unfinished, face)
        moves: list[Move] = [
            (0, ways, (counts, skip - shown, take))
            if shown <= skip
            else (shown - skip, ways, (counts, 0, need - shown))
            for shown, ways, counts in unfinished
        ]
        if finished:
            moves.append((take, finished, None))
        return moves

    def _gathered(
        self, unfinished: list[tuple[int, int, tuple[int, ...]]], face: int
    ) -> list[tuple[int, int, tuple[int, ...]]]:
        gathered: dict[tuple[int, tuple[int, ...]], int] = {}
        for shown, ways, counts in unfinished:
            key = (shown, self._merged(counts, face))
            gathered[key] = gathered.get(key, 0) + ways
        return [(shown, ways, counts) for (shown, counts), ways in sorted(gathered.items())]


def _last_difference(column: list[int], other: list[int]) -> int:
    return next((n for n in reversed(range(len(column))) if column[n] != other[n]), -1)
