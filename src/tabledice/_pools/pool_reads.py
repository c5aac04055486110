"""The mechanics that give a pool a value."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._limits import Budget
from tabledice._math.folds import Fold, Joint, Keyed, Tally
from tabledice._math.makeups import Batch, Merged
from tabledice._odds.distribution import Distribution
from tabledice._odds.folding import best_face, finished, fold_odds
from tabledice._odds.keyed import keyed_odds
from tabledice._odds.opposed import sorted_pairs
from tabledice._odds.tallies import FaceScore, joint_counts
from tabledice._pools.changes import Cut
from tabledice._pools.members import mark
from tabledice._pools.poolable import Poolable, walked_together
from tabledice._pools.reading import PoolFold, Reading, UsersFold
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import check_against
from tabledice._values.keys import Keys
from tabledice._values.plain import shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice._values.symbols import Symbols
from tabledice.errors import InvalidType, InvalidValue

# What a tied pair adds to (wins, losses).
_TIES = {"ignore": (0, 0), "win": (1, 0), "lose": (0, 1)}


class Read(Mechanic[Any]):
    __slots__ = ("_fitted", "_pool", "_readings")

    def __init__(self, pool: Poolable, readings: Sequence[Reading[Any, Any]]) -> None:
        if not readings:
            raise InvalidType("read() needs a reading, such as count(6) from tabledice.readings.")
        for reading in readings:
            if not isinstance(reading, Reading):
                raise InvalidType(
                    f"read() takes readings, such as total() or count(at_least(4)) from "
                    f"tabledice.readings, not {shown(reading)}."
                )
            if reading._fits_numbers and pool._is_one_numbered_throw:
                continue
            if reading._test is not None and not reading._keys:
                check_against(reading._test, pool._known_faces)
        self._pool = pool
        self._readings = readings
        self._fitted: list[Fold] | None = None
        self._shortcut = 0

    def _key_in(self, keys: Keys) -> Hashable:
        readings = [reading._shared_as or keys.of(reading) for reading in self._readings]
        return Read, keys.of(self._pool), *readings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._pool, self._readings)

    def _outline(self) -> object:
        size = getattr(self._pool, "_size", None)
        return type(self), size if type(size) is int else None

    @property
    def _folds(self) -> list[Fold]:
        """Made when first needed, since a procedure builds far more readings than it uses."""
        if self._fitted is None:
            self._fitted = [reading._for_pool(self._pool) for reading in self._readings]
        return self._fitted

    @property
    def _ranking(self) -> Ranking:
        ranking = self._pool._ranking
        if ranking.places:
            for reading in self._readings:
                if isinstance(reading._fold, PoolFold) and reading._fold.gives_faces:
                    return ranking
        return NATURAL

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        first, *others = self._readings
        if others or not first._window or first._keys:
            return None
        faces = self._pool._known_faces
        return faces and [*faces, *first._call[1]]

    def _roll(self, tray: Tray) -> Any:
        members = self._pool._members(tray)
        tray.spend(20 + 5 * len(members) * len(self._readings))
        faces = [member[0] for member in members]
        ranking = self._pool._ranking
        values = [fold.of(faces, ranking.sorted) for fold in self._folds]
        for reading in self._readings:
            test = reading._test
            seen = list(map(reading._key, faces)) if reading._keys else faces
            if reading._window and str in map(type, seen):
                ranking.require_order(seen)
            if reading._highlight is not None and faces:
                test = reading._highlight(seen, ranking)
            if test is not None:
                mark("counted", compress(members, map(test, seen)), tray)
        return values[0] if len(values) == 1 else tuple(values)

    def _count(self, budget: Budget) -> Distribution[Any]:
        pool, folds = self._pool, self._folds
        fold = folds[0] if len(folds) == 1 else _joint(folds, pool._ranking)
        if isinstance(fold, Tally):
            sums = pool._tally(FaceScore(fold.score, budget), budget)
            return finished(sums, fold, budget)
        ranking = pool._ranking
        makeup = pool._makeup(budget)
        if {makeup.descending, fold.descending} == {True, False}:
            makeup = pool._batch(budget)
        faces = makeup.faces()
        for reading in self._readings:
            if reading._window and (reading._keys or str in map(type, faces)):
                ranking.require_order(map(reading._key, faces) if reading._keys else faces)
        plain = makeup if isinstance(makeup, Batch) and not makeup.windows else None
        if any(isinstance(each, Keyed) for each in folds):
            if plain and faces and (odds := keyed_odds(plain, fold, ranking.sorted, budget)):
                return odds
        elif len(folds) == 1 and (window := self._readings[0]._window):
            if plain:
                order = ranking.sorted(faces)[:: 1 if window.highest else -1]
                return best_face(plain, order, lambda: fold.of((), list), budget)
            if makeup.descending in (None, window.highest):
                makeup = Cut(window).of(makeup, pool, budget)
        elif plain and isinstance(fold, Joint) and (odds := joint_counts(plain, fold, budget)):
            return odds
        return fold_odds(makeup, fold, ranking.sorted(faces), budget)

    def _described(self) -> str:
        readings = ", ".join(map(repr, self._readings))
        method = {"faces()": "faces()", "total()": "sum()"}.get(readings, f"read({readings})")
        return f"{self._pool!r}.{method}"


def _joint(folds: list[Fold], ranking: Ranking) -> Joint:
    """Faces can come in only one order, so a fold that wants the other waits for them all."""
    if {True, False} <= {fold.descending for fold in folds}:
        folds = [Keyed(f, lambda face: face, ranking.sorted) if f.descending else f for f in folds]
    return Joint(folds)


class Sum(Read):
    """The commonest roll of all, which marks no dice and so needs only their values."""

    __slots__ = ()

    @property
    def _ranking(self) -> Ranking:
        return NATURAL

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        faces = self._pool._known_faces
        if self._pool._ranking.places or (faces and isinstance(faces[0], Symbols)):
            return None
        return faces and (0,)

    def _roll(self, tray: Tray) -> Any:
        faces = self._pool._values(tray)
        try:
            if type(total := sum(faces)) is int and (
                total or (faces and not self._pool._ranking.places)
            ):
                return total
        except TypeError:
            pass
        return self._folds[0].of(faces, NATURAL.sorted)


class Versus(Mechanic[tuple[int, int]]):
    __slots__ = ("_order", "_ours", "_theirs", "_ties")

    def __init__(self, ours: Poolable, theirs: Poolable, ties: str) -> None:
        if not isinstance(ties, str) or ties not in _TIES:
            raise InvalidValue(f'ties is "ignore", "win" or "lose", not {shown(ties)}.')
        self._ours, self._theirs, self._ties = ours, theirs, ties
        self._order = ours._ranking.merged(theirs._ranking)

    def _key_in(self, keys: Keys) -> Hashable:
        return Versus, keys.of(self._ours), keys.of(self._theirs), self._ties

    def _roll(self, tray: Tray) -> tuple[int, int]:
        key = self._order.key
        ours, theirs = (
            sorted(pool._shown_apart(tray), key=lambda member: key(member[0]), reverse=True)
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
        ours, theirs = walked_together([self._ours, self._theirs], self._order, budget, True)
        faces = self._order.sorted(dict.fromkeys([*ours.faces(), *theirs.faces()]))
        self._order.require_order(faces)
        return sorted_pairs(ours, theirs, faces, _TIES[self._ties], budget)

    def _described(self) -> str:
        return f"{self._ours!r}.versus({self._theirs!r}, ties={self._ties!r})"


class FoldTogether(Mechanic[Any]):
    __slots__ = ("_fold", "_order", "_pools")
    _derived = ("_order",)

    def __init__(self, pools: Sequence[Poolable], fold: UsersFold) -> None:
        self._pools, self._fold = pools, fold
        self._order = NATURAL
        for pool in pools:
            own = pool._ranking
            self._order = own if self._order is NATURAL else self._order.merged(own)

    def _roll(self, tray: Tray) -> Any:
        each = [Counter([member[0] for member in pool._shown_apart(tray)]) for pool in self._pools]
        counts = {face: tuple([own[face] for own in each]) for faces in each for face in faces}
        tray.spend(20 + len(counts) * (15 + 5 * len(each)))
        return self._fold.of_counts(counts, self._order.sorted)

    def _count(self, budget: Budget) -> Distribution[Any]:
        parts = walked_together(self._pools, self._order, budget, self._fold.descending)
        makeup = Merged(parts, _if_any)
        return fold_odds(makeup, self._fold, self._order.sorted(makeup.faces()), budget)

    def _described(self) -> str:
        fold, pools = self._fold, ", ".join(map(repr, self._pools))
        descending = ", descending=True" if fold.descending else ""
        return f"fold_together([{pools}], {shown(fold.start)}, {shown(fold.step)}{descending})"


def _if_any(counts: tuple[int, ...]) -> tuple[int, ...]:
    return counts if any(counts) else ()
