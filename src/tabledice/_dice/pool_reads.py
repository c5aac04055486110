"""The mechanics that give a pool a value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tabledice._dice.base import Mechanic
from tabledice._dice.changes import open_hand
from tabledice._dice.members import FaceScore, mark
from tabledice._dice.reading import Reading, read
from tabledice._dice.tray import Tray
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._odds.folding import finished, folded
from tabledice._odds.folds import Joint, Tally
from tabledice._odds.hands import Hand
from tabledice._odds.opposed import sorted_pairs
from tabledice._values.conditions import check_against
from tabledice._values.plain import shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType, InvalidValue

if TYPE_CHECKING:
    from tabledice._dice.pools import Pool

# What a tied pair adds to (wins, losses).
_TIES = {"ignore": (0, 0), "win": (1, 0), "lose": (0, 1)}


class Read(Mechanic[Any]):
    __slots__ = ("_folds", "_pool", "_readings")

    def __init__(self, pool: Pool[Any], readings: Sequence[Reading[Any, Any]]) -> None:
        if not readings:
            raise InvalidType("read() needs a reading, such as count(6) from tabledice.readings.")
        for reading in readings:
            if not isinstance(reading, Reading):
                raise InvalidType(
                    f"read() takes readings, such as total() or count(at_least(4)) from "
                    f"tabledice.readings, not {shown(reading)}."
                )
            if reading._test is not None:
                check_against(reading._test, pool._known_faces)
        self._pool = pool
        self._readings = readings
        self._folds = [reading._fold.ranked(pool._ranking) for reading in readings]

    @property
    def _ranking(self) -> Ranking:
        ranking = self._pool._ranking
        return ranking if ranking.places and any(f.gives_faces for f in self._folds) else NATURAL

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        first, *others = self._readings
        if others or not first._window:
            return None
        faces = self._pool._known_faces
        return faces and [*faces, *first._fold.defaults]  # type: ignore[attr-defined]

    def _roll(self, tray: Tray) -> Any:
        members = self._pool._members(tray)
        tray.spend(20 + 5 * len(members) * len(self._folds))
        faces = [member[0] for member in members]
        ranking = self._pool._ranking
        values = [read(fold, faces, ranking) for fold in self._folds]
        for reading in self._readings:
            test = reading._test
            if reading._window and str in map(type, faces):
                ranking.require_order(faces)
            if reading._highlight is not None and faces:
                test = reading._highlight(faces, ranking)
            if test is not None:
                mark("counted", [member for member in members if test(member[0])], tray)
        return values[0] if len(values) == 1 else tuple(values)

    def _count(self, budget: Budget) -> Distribution[Any]:
        fold = self._folds[0] if len(self._folds) == 1 else Joint(self._folds)
        if isinstance(fold, Tally):
            return finished(self._pool._tally(FaceScore(fold.score, budget), budget), fold, budget)
        hand = self._pool._hand(budget)
        if any(reading._window for reading in self._readings):
            self._pool._ranking.require_order(hand.faces())
        if len(self._readings) == 1 and (window := self._readings[0]._window):
            hand = Hand(hand.kinds, hand.sizes, (*hand.windows, window))
        return folded(hand, fold, self._pool._ranking.sorted(hand.faces()), budget)

    def _described(self) -> str:
        readings = ", ".join(map(repr, self._readings))
        method = {"faces()": "faces()", "total()": "sum()"}.get(readings, f"read({readings})")
        return f"{self._pool!r}.{method}"


class Sum(Read):
    """The commonest roll of all, which marks no dice and so needs only their values."""

    __slots__ = ()

    @property
    def _known_faces(self) -> Sequence[Any]:
        return (0,)

    def _roll(self, tray: Tray) -> Any:
        faces = self._pool._values(tray)
        try:
            if type(total := sum(faces)) is int:
                return total
        except TypeError:
            pass
        return read(self._folds[0], faces, NATURAL)


class Versus(Mechanic[tuple[int, int]]):
    __slots__ = ("_order", "_ours", "_theirs", "_ties")

    def __init__(self, ours: Pool[Any], theirs: Pool[Any], ties: str) -> None:
        if not isinstance(ties, str) or ties not in _TIES:
            raise InvalidValue(f'ties is "ignore", "win" or "lose", not {shown(ties)}.')
        self._ours, self._theirs, self._ties = ours, theirs, ties
        self._order = ours._ranking.merged(theirs._ranking)

    def _roll(self, tray: Tray) -> tuple[int, int]:
        key = self._order.key
        ours, theirs = (
            sorted(pool._members(tray), key=lambda member: key(member[0]), reverse=True)
            for pool in (self._ours, self._theirs)
        )
        tray.spend(20 * (len(ours) + len(theirs)))
        self._order.require_order(member[0] for member in ours + theirs)
        wins = losses = 0
        for our, their in zip(ours, theirs, strict=False):
            high, low = key(our[0]), key(their[0])
            won, lost = _TIES[self._ties] if high == low else (high > low, high < low)
            wins, losses = wins + won, losses + lost
            mark("counted", [our] * won + [their] * lost, tray)
        mark("dropped", ours[len(theirs) :] + theirs[len(ours) :], tray)
        return wins, losses

    def _count(self, budget: Budget) -> Distribution[tuple[int, int]]:
        ours, theirs = self._hand(self._ours, budget), self._hand(self._theirs, budget)
        faces = self._order.sorted(dict.fromkeys([*ours.faces(), *theirs.faces()]))
        self._order.require_order(faces)
        return sorted_pairs(ours, theirs, faces, _TIES[self._ties], budget)

    def _hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        """A pool keeps dice by its own order, so settle that first if the shared one differs."""
        same = list(pool._ranking.places) == list(self._order.places)
        return pool._hand(budget) if same else open_hand(pool, budget)

    def _described(self) -> str:
        return f"{self._ours!r}.versus({self._theirs!r}, ties={self._ties!r})"
