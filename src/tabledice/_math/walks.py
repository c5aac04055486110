"""Walks through a pool one face at a time: how many dice show the first, then the second, ...

All that the future depends on is how many dice of each source are left and which of them will be
kept, so the number of states is polynomial where the number of rolls is exponential.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import product
from operator import call, sub
from typing import Any

from tabledice._math.makeups import Batch, Window

# What is left to throw, in a form of each walk's own. None once nothing more can be kept.
Left = Any
# How many kept dice show the face, in how many ways, and what is left after it.
Move = tuple[Any, int, Left]
Groups = Sequence[Sequence[Any]]

OVER: list[Move] = [(0, 1, None)]


class Walk:
    """Faces are known by their place in the walk. A weight leaves out the dice still to come,
    which are multiplied in when nothing is left."""

    start: dict[Left, int]
    total: int
    # Nothing happens before this face.
    first: int

    def moves(self, face: int, left: Left) -> list[Move]:
        raise NotImplementedError

    def breadth(self, face: int, left: Left) -> int:
        """About how many cases `moves` goes through."""
        raise NotImplementedError

    def rest(self, face: int, left: Left) -> int:
        """The ways that what is left can fall, from this face on."""
        raise NotImplementedError


class BatchWalk(Walk):
    """Faces in one group are not told apart. What is left is the number of dice of each source,
    and a mask with a bit set for each of the dice to come that will be kept."""

    def __init__(self, batch: Batch, groups: Groups, descending: bool) -> None:
        self.sources = batch.sources
        self._fills = [type(source).fill for source in batch.sources]
        self._plan(columns_of(batch, groups), len(groups))
        sizes, self.total = batch.padded()
        self.start = {}
        for size, weight in sizes.items():
            dice = sum(size)
            left = None
            if places := batch.kept(dice):
                left = (self._merged(size, -1), _mask(places, dice, descending))
            else:
                weight *= self._falls(0, size)
            self.start[left] = self.start.get(left, 0) + weight

    def _plan(self, columns: list[list[int]], faces: int) -> None:
        """Find where dice merge. Once the faces above 6 are walked, a d8 left over is a d6."""
        self._merges: dict[int, list[tuple[int, int]]] = {}
        last = [faces] * len(columns)
        dice = [n for n, source in enumerate(self.sources) if not source.uses]
        for place, die in enumerate(dice[1:], 1):
            last[die], into = min(
                [(_last_difference(columns[die], columns[other]), other) for other in dice[:place]]
            )
            self._merges.setdefault(last[die], []).insert(0, (die, into))
        self._showing: list[list[tuple[int, int]]] = []
        self._weights_from = [[source.total for source in self.sources]]
        for face in range(faces):
            weights = [column[face] for column in columns]
            self._showing.append([(n, w) for n, w in enumerate(weights) if w and face <= last[n]])
            self._weights_from.append(list(map(sub, self._weights_from[-1], weights)))
        self.first = next((face for face in range(faces) if self._showing[face]), 0)

    def _merged(self, counts: tuple[int, ...], face: int) -> tuple[int, ...]:
        if face not in self._merges:
            return counts
        merged = list(counts)
        for die, into in self._merges[face]:
            merged[into] += merged[die]
            merged[die] = 0
        return tuple(merged)

    def _falls(self, face: int, counts: tuple[int, ...]) -> int:
        return math.prod(map(call, self._fills, self._weights_from[face], counts))

    def rest(self, face: int, left: Left) -> int:
        return 1 if left is None else self._falls(face, left[0])

    def breadth(self, face: int, left: Left) -> int:
        (counts, mask), after, cases = left, self._weights_from[face + 1], 1
        need, active = mask.bit_length(), 0
        for n, weight in self._showing[face]:
            if after[n] and counts[n]:
                active += 1
                cases *= 1 + min(counts[n], need - 1, weight if self.sources[n].uses else need)
        return cases if active < 2 else min(cases, math.comb(need - 1 + active, active)) * 2

    def moves(self, face: int, left: Left) -> list[Move]:
        counts, mask = left
        need, after = mask.bit_length(), self._weights_from[face + 1]
        # The cases that leave a kept die still to come: dice shown, ways, and dice left.
        begun = [(0, 1, counts)]
        for n, weight in self._showing[face]:
            if not (dice := counts[n]):
                continue
            source = self.sources[n]
            if after[n]:
                options = list(enumerate(source.ways(weight, dice, min(dice, need - 1))))
                if source.uses and dice > after[n]:
                    del options[: dice - after[n]]
            else:
                options = [(dice, self._fills[n](weight, dice))]
            begun = [
                (shown + more, ways * more_ways, (*rest[:n], dice - more, *rest[n + 1 :]))
                for shown, ways, rest in begun
                for more, more_ways in options
                if shown + more < need
            ]
        if face in self._merges or len(self._showing[face]) > 1:
            begun = self._gathered(begun, face)

        if need == sum(counts):
            here = map(sub, self._weights_from[face], after)
            ended = math.prod(map(call, self._fills, here, counts))
        else:
            # Counting what goes on spares listing the many ways to overshoot.
            ended = self._falls(face, counts)
            for _, ways, rest in begun:
                ended -= ways * math.prod(map(call, self._fills, after, rest))
        kept = mask.bit_count()
        moves: list[Move] = [
            (kept - (later := mask >> shown).bit_count(), ways, (rest, later))
            for shown, ways, rest in begun
        ]
        if ended:
            moves.append((kept, ended, None))
        return moves

    def _gathered(
        self, begun: list[tuple[int, int, tuple[int, ...]]], face: int
    ) -> list[tuple[int, int, tuple[int, ...]]]:
        gathered: dict[tuple[int, tuple[int, ...]], int] = {}
        for shown, ways, rest in begun:
            key = (shown, self._merged(rest, face))
            gathered[key] = gathered.get(key, 0) + ways
        return [(shown, ways, rest) for (shown, rest), ways in gathered.items()]


def columns_of(batch: Batch, groups: Groups) -> list[list[int]]:
    """For each source, the weight of each group of faces."""
    if len(groups) == sum(map(len, groups)):
        gets = [source.weights.get for source in batch.sources]
        return [[get(face, 0) for (face,) in groups] for get in gets]
    return [
        [sum([source.weights.get(face, 0) for face in group]) for group in groups]
        for source in batch.sources
    ]


def _mask(places: Sequence[int], dice: int, descending: bool) -> int:
    if isinstance(places, range):
        return (1 << len(places)) - 1 << (dice - places.stop if descending else places.start)
    return sum([1 << (dice - 1 - place if descending else place) for place in places])


def _last_difference(column: list[int], other: list[int]) -> int:
    for face in range(len(column) - 1, -1, -1):
        if column[face] != other[face]:
            return face
    return -1


def _gathered(moves: Sequence[Move]) -> list[Move]:
    gathered: dict[tuple[Any, Left], int] = {}
    for count, ways, left in moves:
        gathered[count, left] = gathered.get((count, left), 0) + ways
    return [(count, ways, left) for (count, left), ways in gathered.items()]


class LateWalk(Walk):
    """Leaves a pool's size unsettled until its first face. Beside other pools, that keeps the
    sizes of all of them from multiplying."""

    _WAITING = "waiting"

    def __init__(self, inner: Walk) -> None:
        self.inner = inner
        self.start, self.total, self.first = {self._WAITING: 1}, inner.total, inner.first

    def rest(self, face: int, left: Left) -> int:
        return self.total if left is self._WAITING else self.inner.rest(face, left)

    def breadth(self, face: int, left: Left) -> int:
        return len(self.inner.start) if left is self._WAITING and face == self.first else 1

    def moves(self, face: int, left: Left) -> list[Move]:
        if left is not self._WAITING:
            return self.inner.moves(face, left)
        if face < self.first:
            return [(0, 1, left)]
        return _gathered(
            [
                (count, weight * ways, after)
                for start, weight in self.inner.start.items()
                for count, ways, after in self.inner.moves(face, start)
            ]
        )


class MergedWalk(Walk):
    """Several walks side by side, each of which has one start."""

    def __init__(
        self, parts: Sequence[Walk], combine: Callable[[tuple[int, ...]], Hashable]
    ) -> None:
        self.parts, self.combine = parts, combine
        self._over = (None,) * len(parts)
        lefts = tuple(left for part in parts for left in part.start)
        weight = math.prod(weight for part in parts for weight in part.start.values())
        self.start = {None if lefts == self._over else lefts: weight}
        self.total = math.prod(part.total for part in parts)
        self.first = min((part.first for part in parts), default=0)

    def rest(self, face: int, left: Left) -> int:
        pairs = zip(self.parts, left or self._over, strict=True)
        return math.prod([part.rest(face, own) for part, own in pairs])

    def _each(self, face: int, left: Left) -> list[list[Move]]:
        return [part.moves(face, own) for part, own in zip(self.parts, left, strict=True)]

    def breadth(self, face: int, left: Left) -> int:
        return 3 * math.prod(map(len, self._each(face, left))) // 2 + len(left)

    def moves(self, face: int, left: Left) -> list[Move]:
        # Three products in step: of the parts' counts, of their ways, and of what they leave.
        columns = [tuple(zip(*moves, strict=True)) for moves in self._each(face, left)]
        counts, ways, lefts = (product(*column) for column in zip(*columns, strict=True))
        afters = [None if after == self._over else after for after in lefts]
        return list(zip(map(self.combine, counts), map(math.prod, ways), afters, strict=True))


class NarrowedWalk(Walk):
    """Keeps or drops the first dice met. What is left includes how many more that is."""

    def __init__(self, inner: Walk, window: Window) -> None:
        self.inner, self.keep = inner, window.keep
        self.total, self.first = inner.total, inner.first
        self.start = {}
        for own, weight in inner.start.items():
            _, ways, left = self._move(0, weight, own, window.size, 0)
            self.start[left] = self.start.get(left, 0) + ways

    def _move(self, count: int, ways: int, own: Left, owed: int, face: int) -> Move:
        taken = min(count, owed)
        if self.keep and taken == owed:
            return taken, ways * self.inner.rest(face, own), None
        left = None if own is None else (own, owed - taken)
        return taken if self.keep else count - taken, ways, left

    def rest(self, face: int, left: Left) -> int:
        return 1 if left is None else self.inner.rest(face, left[0])

    def breadth(self, face: int, left: Left) -> int:
        return 3 * len(self.inner.moves(face, left[0]))

    def moves(self, face: int, left: Left) -> list[Move]:
        own, owed = left
        return _gathered(
            [self._move(*move, owed, face + 1) for move in self.inner.moves(face, own)]
        )
