"""What the algorithms need to know of a reading: a fold over (face, count)."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from tabledice._limits import Budget
from tabledice._values.ranking import Ranking

# For a state and the lowest and highest count, the next state after each of those counts.
Rows = Callable[[Any, int, int], Sequence[Any]]


class Fold:
    start: Any = None
    # Whether the faces may come highest first.
    reversible = True
    # Whether they may come in any order at all.
    commutes = False
    # Whether its value is made of faces, which then keep their declared order.
    gives_faces = False
    # The work in one step.
    work = 1

    def step(self, state: Any, face: Any, count: int) -> Any:
        raise NotImplementedError

    def skip(self, state: Any, face: Any) -> Any:
        """No die shows this face. A fold may forget here what can no longer matter."""
        return state

    def finish(self, state: Any) -> Any:
        return state

    def finished(self, states: Iterable[Any]) -> Iterable[Any]:
        """`finish` for many states at once."""
        return states if type(self).finish is Fold.finish else map(self.finish, states)

    def likeness(self, face: Any) -> Hashable:
        """Equal for faces that may be read as one, wherever they stand in the order."""
        same: Hashable = face
        return same

    def ranked(self, ranking: Ranking) -> Fold:
        """This fold, for dice whose symbols have this order."""
        return self

    def foresee(self, dice: int, faces: int, budget: Budget) -> None:
        """Refuse early if reading so many like dice is known to cost too much."""

    def rows(self, face: Any) -> Rows:
        step, skip = self.step, self.skip

        def row(state: Any, low: int, high: int) -> Sequence[Any]:
            states = [] if low else [skip(state, face)]
            return states + [step(state, face, count) for count in range(low or 1, high + 1)]

        return row


class Tally(Fold):
    """Adds up a score for each die, so the algorithms for sums apply."""

    start = 0
    commutes = True

    def __init__(self, score: Callable[[Any], Any]) -> None:
        self.score = score

    def step(self, state: Any, face: Any, count: int) -> Any:
        return state + self.score(face) * count

    def likeness(self, face: Any) -> Hashable:
        score: Hashable = self.score(face)
        return score

    def rows(self, face: Any) -> Rows:
        score = self.score(face)
        return lambda state, low, high: [state + score * n for n in range(low, high + 1)]


class Joint(Fold):
    """Several folds over the same dice."""

    def __init__(self, folds: Sequence[Fold]) -> None:
        self.folds = folds
        self.start = tuple(fold.start for fold in folds)
        self.reversible = all(fold.reversible for fold in folds)
        self.commutes = all(fold.commutes for fold in folds)
        self.work = max(fold.work for fold in folds) + len(folds) // 2

    def finished(self, states: Iterable[Any]) -> Iterable[Any]:
        columns = zip(self.folds, zip(*states, strict=True), strict=True)
        return zip(*[fold.finished(column) for fold, column in columns], strict=True)

    def likeness(self, face: Any) -> Hashable:
        return tuple([fold.likeness(face) for fold in self.folds])

    def foresee(self, dice: int, faces: int, budget: Budget) -> None:
        for fold in self.folds:
            fold.foresee(dice, faces, budget)

    def rows(self, face: Any) -> Rows:
        parts = [remembered(fold.rows(face)) for fold in self.folds]

        def row(state: Any, low: int, high: int) -> Sequence[Any]:
            columns = [part(own, low, high) for part, own in zip(parts, state, strict=True)]
            return list(zip(*columns, strict=True))

        return row


def remembered(rows: Rows) -> Rows:
    """The same rows, each stepped through once however often its state comes back."""
    known: dict[Any, Sequence[Any]] = {}

    def row(state: Any, low: int, high: int) -> Sequence[Any]:
        if low:
            return rows(state, low, high)
        states = known.get(state, ())
        if len(states) <= high:
            states = known[state] = [*states, *rows(state, len(states), high)]
        return states[: high + 1]

    return row


def multisets(dice: int, faces: int) -> int:
    """How many distinct throws there are, or some number too large for any limit."""
    return math.comb(dice + faces - 1, min(dice, faces - 1, 64)) if faces else 1
