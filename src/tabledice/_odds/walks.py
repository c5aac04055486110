"""Sets up the walk through a pool, and pays for its moves."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.makeups import Batch, Makeup, Merged, Narrowed
from tabledice._math.walks import (
    OVER,
    BatchWalk,
    Groups,
    LateWalk,
    Left,
    MergedWalk,
    Move,
    NarrowedWalk,
    Walk,
)


class _Paid(Walk):
    """Pays for a walk's moves before they are listed, and keeps those of the current face."""

    def __init__(self, walk: Walk, each: int, budget: Budget) -> None:
        self.walk, self.each, self.budget = walk, each, budget
        self.start, self.total, self.first = walk.start, walk.total, walk.first
        self._face = 0
        self._known: dict[Left, list[Move]] = {None: OVER}

    def moves(self, face: int, left: Left) -> list[Move]:
        if face != self._face:
            self._face, self._known = face, {None: OVER}
        moves = self._known.get(left)
        if moves is None:
            self.budget.spend((4 + self.walk.breadth(face, left)) * self.each)
            moves = self._known[left] = self.walk.moves(face, left)
        return moves

    def rest(self, face: int, left: Left) -> int:
        return self.walk.rest(face, left)


def walk_of(makeup: Makeup, groups: Groups, descending: bool, budget: Budget) -> Walk:
    walk: Walk
    if isinstance(makeup, Batch):
        return _batch_walk(makeup, groups, descending, budget)
    if isinstance(makeup, Narrowed):
        walk = NarrowedWalk(walk_of(makeup.inner, groups, descending, budget), makeup.window)
    else:
        assert isinstance(makeup, Merged)
        parts = [walk_of(part, groups, descending, budget) for part in makeup.parts]
        parts = [p if len(p.start) == 1 else _Paid(LateWalk(p), 8, budget) for p in parts]
        walk = MergedWalk(parts, makeup.combine)
    return _Paid(walk, 7 + multiplying(walk.total.bit_length()), budget)


def _batch_walk(batch: Batch, groups: Groups, descending: bool, budget: Budget) -> Walk:
    sources, work = len(batch.sources), multiplying(batch.bits())
    budget.spend(100 + (1 + sources) * sum(map(len, groups)) * (3 + sources // 8))
    budget.spend((len(batch.sizes) + 2) * (20 + 3 * sources + 3 * work))
    walk = BatchWalk(batch, groups, descending)
    reach = max([left[1].bit_length() for left in walk.start if left], default=0)
    each = 8 + sources + 2 * work
    if reach > 20 and not any(source.uses for source in batch.sources):
        # At each face but the first and the last, any number of dice may be left, and may show.
        faces = min(
            sum([any(face in source.weights for face in group) for group in groups])
            for source in batch.sources
        )
        budget.foresee(max(faces - 2, 0) * reach * reach * each // 2)
    return _Paid(walk, each, budget)


def multiplying(bits: int) -> int:
    """The work in one product along a walk whose total has so many bits."""
    return product_work(bits // 3, bits // 3)


def grouped(makeup: Makeup, faces: Sequence[Any], likeness: Callable[[Any], Hashable]) -> list[Any]:
    """Faces that a reading cannot tell apart, as one face. A window still needs their order."""
    if not makeup.adds_up:
        return [[face] for face in faces]
    if makeup.is_cut:
        return [list(group) for _, group in groupby(faces, likeness)]
    groups: dict[Hashable, list[Any]] = {}
    for face in faces:
        groups.setdefault(likeness(face), []).append(face)
    return list(groups.values())
