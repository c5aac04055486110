"""What the engine asks of a pool. `Pool` adds the methods that people call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._limits import Budget
from tabledice._math.makeups import Batch, Fates, Makeup, lowest_first
from tabledice._odds.batches import batch_of
from tabledice._odds.sums import Numbers
from tabledice._odds.tallies import FaceScore, Score, face_total, random_total
from tabledice._odds.throws import Standing, throws_of
from tabledice._pools.members import Member
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import NUMBER_TYPES
from tabledice._values.ranking import Ranking


class Poolable(NotAValue):
    __slots__ = ()

    # Whether its values are the last faces in the record, as they fell.
    @property
    def _is_one_numbered_throw(self) -> bool:
        return False

    @property
    def _has_cards(self) -> bool:
        return False

    # What each kind of pool defines. Rolling and counting must agree.

    @property
    def _origins(self) -> tuple[Mechanic[Any], ...]:
        """The distinct mechanics that its dice would be thrown again as, in the order written."""
        raise NotImplementedError

    @property
    def _ranking(self) -> Ranking:
        raise NotImplementedError

    def _thrown(self) -> Iterable[Mechanic[Any]]:
        """The mechanics that give the dice in the record, whatever those then count as."""
        return self._origins

    def _shown_apart(self, tray: Tray, label: str | None = None) -> list[Member]:
        """Its members, noted as a term of their own beside those of another pool."""
        began, members = tray.place(), self._members(tray)
        tray.rolled(began, self, tuple([member[0] for member in members]), label)
        return members

    def _members(self, tray: Tray) -> list[Member]:
        raise NotImplementedError

    def _batch(self, budget: Budget) -> Batch:
        """Its dice for counting, each of which knows what it would be thrown again as."""
        raise NotImplementedError

    # What a pool may do more quickly.

    def _values(self, tray: Tray) -> Sequence[Any]:
        return [member[0] for member in self._members(tray)]

    def _makeup(self, budget: Budget) -> Makeup:
        """Its dice for counting, where only their faces matter."""
        return self._batch(budget)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        """The odds of the dice's total score."""
        if isinstance(score, FaceScore):
            return face_total(self._makeup(budget), score, self._ranking.sorted, budget)
        return random_total(self._batch(budget), score, standing(self), budget)

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        known = [origin._known_faces for origin in self._origins]
        return None if None in known else [face for faces in known for face in faces or ()]


def standing(pool: Poolable) -> Standing:
    """A sort key for a face and its die. Of equal faces, the die written first is the higher."""
    places = {die: place for place, die in enumerate(pool._origins)}
    key = pool._ranking.key
    return lambda face, die: (key(face), -places[die])


def rising(members: Sequence[Member], pool: Poolable) -> list[int]:
    """The members' indexes, lowest first."""
    return lowest_first(len(members), height(members, pool))


def height(members: Sequence[Member], pool: Poolable) -> Callable[[int], Any]:
    """A sort key for the members' indexes."""
    keys = [member[0] for member in members]
    if len(pool._origins) > 1 or not NUMBER_TYPES.issuperset(map(type, keys)):
        key = standing(pool)
        keys = [key(member[0], member[1]) for member in members]
    return keys.__getitem__


def every_throw(pool: Poolable, budget: Budget) -> Fates:
    """Each distinct throw of the pool, lowest dice first."""
    return throws_of(pool._batch(budget), standing(pool), budget)


def uncut(pool: Poolable, budget: Budget) -> Batch:
    """A pool's batch without windows. The dice that a window kept are no longer independent, so
    each distinct throw of them becomes a case of its own."""
    batch = pool._batch(budget)
    return batch_of(throws_of(batch, standing(pool), budget), budget) if batch.windows else batch


def walked_together(
    pools: Iterable[Poolable], ranking: Ranking, budget: Budget, descending: bool | None = None
) -> list[Makeup]:
    """The pools' makeups, fit to be walked in one direction through one order of faces."""
    makeups = []
    for pool in pools:
        makeup, own = pool._makeup(budget), pool._ranking
        if own is not ranking and makeup.is_cut:
            faces = makeup.faces()
            if own.sorted(faces) != ranking.sorted(faces):
                makeup = uncut(pool, budget)
        if descending is None:
            descending = makeup.descending
        elif makeup.descending not in (None, descending):
            makeup = pool._batch(budget)
        makeups.append(makeup)
    return makeups
