"""What can happen to a pool between throwing and reading it, with no die thrown again.

Each change says what it does to thrown dice, and what it does to the odds.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise, product
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._limits import Budget
from tabledice._math.makeups import (
    Batch,
    Bundle,
    Makeup,
    Merged,
    Narrowed,
    Places,
    Window,
    lowest_first,
)
from tabledice._math.pool_sources import PoolSource
from tabledice._odds.batches import batch_of, halved, only, relabelled
from tabledice._odds.drawn import distinct_faces
from tabledice._odds.sums import Numbers
from tabledice._odds.tallies import FaceScore, Score, sifted
from tabledice._odds.throws import face_of, throws_of_one_die
from tabledice._pools.members import MappedDie, Member, counted_as, keep_only, mark
from tabledice._pools.poolable import Poolable, every_throw, rising, uncut, walked_together
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import Predicate
from tabledice._values.keys import Keys
from tabledice._values.plain import shown


class Change:
    """`pool` is always the pool before this change. A method that gives None has no shortcut."""

    __slots__ = ()

    def origins(self, pool: Poolable) -> tuple[Mechanic[Any], ...]:
        return pool._origins

    def thrown(self, pool: Poolable) -> Iterable[Mechanic[Any]]:
        return pool._thrown()

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        raise NotImplementedError

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        raise NotImplementedError

    def values(self, pool: Poolable, tray: Tray) -> Sequence[Any] | None:
        """Throw the pool, and give the values left."""
        return None

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        return self.batch(pool, budget)

    def tally(self, pool: Poolable, score: Score, budget: Budget) -> Numbers | None:
        return None


class Cut(Change):
    __slots__ = ("window",)

    def __init__(self, window: Window | Places) -> None:
        self.window = window

    def _key_in(self, keys: Keys) -> Hashable:
        return Cut, self.window

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        pool._ranking.require_order([member[0] for member in members])
        return keep_only(members, self.window.of(rising(members, pool)), tray)

    def values(self, pool: Poolable, tray: Tray) -> Sequence[Any] | None:
        if not pool._is_one_numbered_throw:
            return None
        faces = pool._values(tray)
        count = len(faces)
        tray.spend(10 + 4 * count)
        order = lowest_first(count, faces.__getitem__)
        start = tray.thrown - count
        for index in self.window.others(order):
            tray.marks.append(("dropped", start + index, start + index + 1))
        return self.window.of(sorted(faces))

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        batch = pool._batch(budget)
        pool._ranking.require_order(batch.faces())
        return batch.cut(self.window)

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        return self.of(pool._makeup(budget), pool, budget)

    def of(self, makeup: Makeup, pool: Poolable, budget: Budget) -> Makeup:
        pool._ranking.require_order(makeup.faces())
        if isinstance(makeup, Batch):
            return makeup.cut(self.window)
        if isinstance(self.window, Window) and makeup.descending in (None, self.window.highest):
            return Narrowed(makeup, self.window)
        return self.batch(pool, budget)

    def __repr__(self) -> str:
        if isinstance(self.window, Places):
            return f"keep_places({', '.join(map(shown, self.window.indexes))})"
        keep, highest, size = self.window
        return f"{'keep' if keep else 'drop'}_{'highest' if highest else 'lowest'}({size})"


class Discard(Change):
    __slots__ = ("test",)

    def __init__(self, test: Predicate) -> None:
        self.test = test

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        return keep_only(members, [n for n, m in enumerate(members) if not self.test(m[0])], tray)

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        halves = halved(uncut(pool, budget), self.test, budget)
        return only(halves, range(1, len(halves.sources), 2))

    def tally(self, pool: Poolable, score: Score, budget: Budget) -> Numbers:
        return pool._tally(sifted(score, self.test, budget), budget)

    def __repr__(self) -> str:
        return f"discard({shown(self.test)})"


class Adjust(Change):
    """Gives each die another value. A die that is thrown later shows its own face."""

    __slots__ = ("function", "is_shown")

    def __init__(self, function: Callable[[Any], Any], *, is_shown: bool = True) -> None:
        self.function = function
        self.is_shown = is_shown

    def origin(self, die: Mechanic[Any]) -> Mechanic[Any]:
        return die

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        if self.is_shown:
            members = counted_as(members, self.function, tray)
        else:
            members = [(self.function(value), *others) for value, *others in members]  # type: ignore[misc]
        return [(value, self.origin(die), start, stop) for value, die, start, stop in members]

    def _source(self, source: PoolSource, budget: Budget) -> PoolSource:
        changed = relabelled(source, self.function, budget)
        changed.origin = self.origin(source.origin)
        return changed

    def _of(self, batch: Batch, budget: Budget) -> Batch:
        sources = [self._source(source, budget) for source in batch.sources]
        return Batch(sources, batch.sizes, batch.windows)

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        return self._of(uncut(pool, budget), budget)

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        batch = pool._batch(budget)
        if batch.windows:
            # A window keeps the same dice afterwards, if the new values keep their order.
            ranking = pool._ranking
            keys = [ranking.key(self.function(face)) for face in ranking.sorted(batch.faces())]
            budget.spend(30 * len(keys))
            if any(low > high for low, high in pairwise(keys)):
                batch = uncut(pool, budget)
        return self._of(batch, budget)

    def tally(self, pool: Poolable, score: Score, budget: Budget) -> Numbers:
        if isinstance(score, FaceScore):
            return pool._tally(score.after(self.function), budget)
        return pool._tally(lambda source: score(self._source(source, budget)), budget)

    def __repr__(self) -> str:
        return f"each({shown(self.function)})"


class Map(Adjust):
    """Gives each die another value, and so too any die that is thrown in its place later."""

    __slots__ = ("dice",)
    _derived = ("dice",)

    def __init__(self, function: Callable[[Any], Any], pool: Poolable) -> None:
        super().__init__(function)
        self.dice: dict[Mechanic[Any], Mechanic[Any]] = {
            die: MappedDie(die, function) for die in pool._origins
        }

    def origin(self, die: Mechanic[Any]) -> Mechanic[Any]:
        # Where only faces matter, dice that are alike may have been counted as one.
        return self.dice.get(die, die)

    def origins(self, pool: Poolable) -> tuple[Mechanic[Any], ...]:
        return tuple(self.dice.values())

    def __repr__(self) -> str:
        return f"map({self.function!r})"


class _ByFace(Change):
    """Keeps some number of the dice that show each face: those that stand highest."""

    __slots__ = ()

    @staticmethod
    def left(counts: tuple[int, ...]) -> int:
        """How many stay, given how many show the face in this pool and in any other."""
        raise NotImplementedError

    def _kept(
        self, members: list[Member], others: Mapping[Hashable, int], pool: Poolable, tray: Tray
    ) -> list[Member]:
        tray.spend(15 * len(members))
        by_face: dict[Hashable, list[int]] = {}
        for place in reversed(rising(members, pool)):
            by_face.setdefault(members[place][0], []).append(place)
        kept = [
            place
            for face, places in by_face.items()
            for place in places[: self.left((len(places), others.get(face, 0)))]
        ]
        return keep_only(members, kept, tray)

    def _other_throws(self, budget: Budget) -> list[tuple[int, Mapping[Hashable, int]]]:
        return [(1, {})]

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        if len(pool._origins) == 1:
            makeup, (die,) = self.makeup(pool, budget), pool._origins
            return batch_of(throws_of_one_die(makeup, die, pool._ranking.sorted, budget), budget)
        ours, theirs = every_throw(pool, budget), self._other_throws(budget)
        budget.spend(len(theirs) * sum([40 + 15 * len(dice) for _, dice in ours]))
        fates: Counter[Bundle] = Counter()
        for (weight, dice), (other_weight, others) in product(ours, theirs):
            fates[self._kept_bundle(dice, others)] += weight * other_weight
        return batch_of([(weight, dice) for dice, weight in fates.items()], budget)

    def _kept_bundle(self, dice: Bundle, others: Mapping[Hashable, int]) -> Bundle:
        room = {face: self.left((n, others.get(face, 0))) for face, n in _by_face(dice).items()}
        kept = []
        for source, n in reversed(dice):
            if stay := min(n, room[face := face_of(source)]):
                room[face] -= stay
                kept.append((source, stay))
        return tuple(kept)


def _by_face(dice: Bundle) -> dict[Hashable, int]:
    counts: dict[Hashable, int] = {}
    for source, n in dice:
        face = face_of(source)
        counts[face] = counts.get(face, 0) + n
    return counts


class Distinct(_ByFace):
    __slots__ = ()

    @staticmethod
    def left(counts: tuple[int, ...]) -> int:
        return 1 if counts[0] else 0

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        return self._kept(members, {}, pool, tray)

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        makeup = pool._makeup(budget)
        return distinct_faces(makeup, budget) or Merged([makeup], self.left)

    def __repr__(self) -> str:
        return "distinct()"


class Cancel(_ByFace):
    __slots__ = ("other",)

    def __init__(self, other: Poolable) -> None:
        self.other = other

    @staticmethod
    def left(counts: tuple[int, ...]) -> int:
        return counts[0] - counts[1] if counts[0] > counts[1] else 0

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        others = self.other._shown_apart(tray, "cancelling")
        mark("dropped", others, tray)
        return self._kept(members, Counter([member[0] for member in others]), pool, tray)

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        ours, theirs = walked_together([pool, self.other], pool._ranking, budget)
        faces = ours.faces()
        if not theirs.faces().keys() <= faces.keys():
            # No reading should meet a face that only the other pool can show.
            theirs = Discard(lambda face: face not in faces).batch(self.other, budget)
        return Merged([ours, theirs], self.left)

    def _other_throws(self, budget: Budget) -> list[tuple[int, Mapping[Hashable, int]]]:
        return [(weight, _by_face(dice)) for weight, dice in every_throw(self.other, budget)]

    def __repr__(self) -> str:
        return f"cancel({self.other!r})"
