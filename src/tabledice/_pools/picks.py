"""Changes to the dice that are picked both by rank and by face, in a pool of like dice.

Such a change must see every die, so its odds go through each distinct throw in turn.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from tabledice._limits import Budget
from tabledice._math.folds import Listing
from tabledice._math.makeups import Batch, Bundle
from tabledice._math.pool_sources import Binomial, PoolSource
from tabledice._odds.batches import batch_of
from tabledice._odds.combine import mapped, mixture
from tabledice._odds.distribution import Distribution, certain, weights_of
from tabledice._odds.folding import fold_odds
from tabledice._odds.throws import face_of
from tabledice._pools.changes import Change
from tabledice._pools.members import Member, keep_only, mark, replace, thrown_again
from tabledice._pools.poolable import Poolable, every_throw
from tabledice._pools.rethrows import fresh
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import Predicate
from tabledice._values.ranking import NATURAL

# From some faces to the dice that show them.
Bundler = Callable[[Sequence[Any]], Bundle]


class Picks(NamedTuple):
    """So many of the highest dice, so many of the lowest, and any that pass the test."""

    highest: int
    lowest: int
    test: Predicate

    def places(self, values: Sequence[Any], budget: Budget) -> list[int]:
        """Of equal dice, a rank takes the first."""
        budget.spend(100 + 15 * len(values))
        places = range(len(values))
        picked = {place for place in places if self.test(values[place])}
        picked.update(sorted(places, key=values.__getitem__)[: self.lowest])
        picked.update(sorted(places, key=values.__getitem__, reverse=True)[: self.highest])
        return sorted(picked)


class _Picking(Change):
    __slots__ = ("picks",)

    def __init__(self, picks: Picks) -> None:
        self.picks = picks

    def fates(
        self, faces: list[Any], die: PoolSource, bundled: Bundler, budget: Budget
    ) -> Distribution[Bundle]:
        raise NotImplementedError

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        throws = every_throw(pool, budget)
        budget.spend(sum([100 + sum([40 + n for _, n in dice]) for _, dice in throws]))
        die = fresh(pool._origins[0], budget)
        showing = cache(lambda face: Binomial(die.origin, {face: 1}, 1))

        def bundled(faces: Sequence[Any]) -> Bundle:
            return tuple([(showing(face), n) for face, n in sorted(Counter(faces).items())])

        def fates(dice: Bundle) -> Distribution[Bundle]:
            faces = [face_of(source) for source, n in dice for _ in range(n)]
            return self.fates(faces, die, bundled, budget)

        odds = mixture(((weight, fates(dice)) for weight, dice in throws), budget)
        return batch_of([(weight, bundle) for bundle, weight in weights_of(odds).items()], budget)


class KeepPicked(_Picking):
    __slots__ = ("keep",)

    def __init__(self, picks: Picks, *, keep: bool) -> None:
        super().__init__(picks)
        self.keep = keep

    def _kept(self, values: Sequence[Any], budget: Budget) -> list[int]:
        picked = set(self.picks.places(values, budget))
        return [place for place in range(len(values)) if (place in picked) == self.keep]

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        return keep_only(members, self._kept([member[0] for member in members], tray), tray)

    def fates(
        self, faces: list[Any], die: PoolSource, bundled: Bundler, budget: Budget
    ) -> Distribution[Bundle]:
        return certain(bundled([faces[place] for place in self._kept(faces, budget)]))


class RerollPicked(_Picking):
    __slots__ = ()

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        replace(members, self.picks.places([member[0] for member in members], tray), tray)
        return members

    def fates(
        self, faces: list[Any], die: PoolSource, bundled: Bundler, budget: Budget
    ) -> Distribution[Bundle]:
        places = set(self.picks.places(faces, budget))
        kept = [face for place, face in enumerate(faces) if place not in places]
        return certain((*bundled(kept), (die, len(places))))


class ExplodePicked(_Picking):
    """An extra die explodes in turn if it takes another's rank, which cannot go on for ever."""

    __slots__ = ()

    def _newly_picked(self, values: Sequence[Any], old: int, budget: Budget) -> list[int]:
        return [place for place in self.picks.places(values, budget) if place >= old]

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        old = 0
        while places := self._newly_picked([member[0] for member in members], old, tray):
            exploding, old = [members[place] for place in places], len(members)
            mark("exploded", exploding, tray)
            members += thrown_again(exploding, tray)
        return members

    def fates(
        self, faces: list[Any], die: PoolSource, bundled: Bundler, budget: Budget
    ) -> Distribution[Bundle]:
        @cache
        def throws(n: int) -> Distribution[Any]:
            listing = Listing(NATURAL.key)
            return fold_odds(Batch([die], {(n,): 1}), listing, sorted(die.weights), budget)

        def after_a_throw(faces: tuple[Any, ...], owed: int) -> Distribution[Any]:
            def joined(extra: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
                every = faces + extra
                return tuple(sorted(every)), len(self._newly_picked(every, len(faces), budget))

            return mapped(throws(owed), joined, budget) if owed else certain((faces, 0))

        states: Distribution[Any] = certain((tuple(faces), len(self.picks.places(faces, budget))))
        while any(owed for _, owed in weights_of(states)):
            budget.spend(30 * len(states))
            weights = weights_of(states).items()
            states = mixture(((w, after_a_throw(*state)) for state, w in weights), budget)
        budget.spend(sum([60 * len(faces) for faces, _ in weights_of(states)]))
        return mapped(states, lambda state: bundled(state[0]), budget)
