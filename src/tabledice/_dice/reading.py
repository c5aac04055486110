"""Reading, and the readings that a pool has as methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, Generic, TypeVar

from tabledice._limits import Budget
from tabledice._odds.folds import Fold, Tally, multisets
from tabledice._odds.hands import Window
from tabledice._values.conditions import Predicate
from tabledice._values.plain import exact, shown
from tabledice._values.ranking import NATURAL, Ranking

Face_contra = TypeVar("Face_contra", contravariant=True)
Value_co = TypeVar("Value_co", covariant=True)

# Given a pool's faces, which of them are shown as counted.
Highlight = Callable[[Sequence[Any], Ranking], Predicate]


class Reading(Generic[Face_contra, Value_co]):
    """A way to read a pool. `tabledice.readings` makes them."""

    __slots__ = ("_call", "_fold", "_highlight", "_test", "_window")

    def __init__(
        self,
        name: str,
        fold: Fold,
        *arguments: object,
        test: Predicate | None = None,
        highlight: Highlight | None = None,
        window: Window | None = None,
    ) -> None:
        self._call = (name, arguments)
        self._fold = fold
        # The condition that it puts to each die, if that is how it works.
        self._test = test
        self._highlight = highlight
        # The only dice that it looks at, if not all.
        self._window = window

    def __repr__(self) -> str:
        name, arguments = self._call
        return f"{name}({', '.join(map(shown, arguments))})"


def read(fold: Fold, faces: Sequence[Any], ranking: Ranking) -> Any:
    """The value of a fold for dice that have been thrown."""
    if isinstance(fold, Tally):
        return fold.finish(sum(map(fold.score, faces)))
    state = fold.start
    for face, dice in groupby(ranking.sorted(faces)):
        state = fold.step(state, face, len(list(dice)))
    return fold.finish(state)


def _addend(face: Any) -> Any:
    return face if type(face) is int else 0 + exact(face, "A sum")


class _Faces(Fold):
    start = ()
    gives_faces = True
    work = 4

    def __init__(self, ranking: Ranking = NATURAL) -> None:
        self.ranking = ranking

    def ranked(self, ranking: Ranking) -> Fold:
        return _Faces(ranking)

    def step(self, state: Any, face: Any, count: int) -> Any:
        return state + (face,) * count

    def finish(self, state: Any) -> Any:
        falling = state and self.ranking.key(state[0]) > self.ranking.key(state[-1])
        return state[::-1] if falling else state

    def foresee(self, dice: int, faces: int, budget: Budget) -> None:
        budget.keep(multisets(dice, faces), 64 * dice)


TOTAL: Reading[Any, Any] = Reading("total", Tally(_addend))
FACES: Reading[Any, Any] = Reading("faces", _Faces())
