"""Rerolls of the dice that repeat an earlier die's face."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.triggers import SUSPICIOUS_RUN
from tabledice._limits import Budget
from tabledice._math.makeups import Batch, Makeup
from tabledice._math.pool_sources import Binomial, Hypergeometric
from tabledice._odds.batches import batch_of, odds_of
from tabledice._odds.combine import mapped, mixture, rerolled
from tabledice._odds.distribution import Distribution, certain, weights_of
from tabledice._pools.changes import Change
from tabledice._pools.members import Member, replace
from tabledice._pools.poolable import Poolable
from tabledice._rolls.tray import Tray
from tabledice._values.plain import shown
from tabledice.errors import InvalidValue, NeverEnds


class RerollRepeats(Change):
    """In the order thrown, each die is rerolled while an earlier one stands on the same face."""

    __slots__ = ("times",)

    def __init__(self, times: int | None) -> None:
        self.times = times

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        seen: set[Any] = set()
        for place in range(len(members)):
            rerolls = 0
            while rerolls != self.times and members[place][0] in seen:
                replace(members, [place], tray)
                rerolls += 1
                die = members[place][1]
                if rerolls == SUSPICIOUS_RUN and 0 < die._sides <= tray.limits.dice:
                    self._require_a_free_face(die, seen, tray)
            seen.add(members[place][0])
        return members

    def _require_a_free_face(
        self, die: Mechanic[Any], seen: Collection[Any], budget: Budget
    ) -> None:
        if self.times is None and all(face in seen for face in weights_of(die._odds(budget))):
            raise NeverEnds(
                f"The dice cannot all differ, since {shown(die)} has too few faces. "
                "Roll fewer dice, or cap the rerolls."
            )

    def makeup(self, pool: Poolable, budget: Budget) -> Makeup:
        batch = pool._batch(budget)
        if self.times is None and len(batch.sources) == 1 and not batch.windows:
            (source,) = batch.sources
            faces = source.weights
            is_fair = len(set(faces.values())) == 1 and odds_of(source) == source.origin._odds(
                budget
            )
            if is_fair and batch.most() <= len(faces):
                # Fair dice that all differ are a hand from a deck with one of each face.
                return Batch([Hypergeometric(None, dict.fromkeys(faces, 1))], batch.sizes)
        return self.batch(pool, budget)

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        batch = pool._batch(budget)
        if not batch.sources:
            return batch
        if len(batch.sources) > 1 or batch.windows:
            raise InvalidValue(
                "Which die repeats which depends on the order thrown, so these odds can be counted "
                "only where repeats are rerolled before any die is kept or exploded."
            )
        first, die = odds_of(batch.sources[0]), batch.sources[0].origin
        faces = [*weights_of(first), *weights_of(die._odds(budget))]
        dice = {face: Binomial(die, {face: 1}, 1) for face in faces}
        places = {face: place for place, face in enumerate(dice)}

        def one_more(seen: tuple[Any, ...]) -> Distribution[tuple[Any, ...]]:
            budget.spend(100 + len(dice) * (10 + 2 * len(seen)))
            self._require_a_free_face(die, seen, budget)
            odds = rerolled(first, die._odds(budget), seen.__contains__, self.times, budget)
            return mapped(odds, lambda f: tuple(sorted((*seen, f), key=places.__getitem__)), budget)

        throws: list[Distribution[tuple[Any, ...]]] = [certain(())]
        for _ in range(batch.most()):
            so_far = weights_of(throws[-1]).items()
            throws.append(mixture(((w, one_more(seen)) for seen, w in so_far), budget))
        odds = mixture(((weight, throws[n]) for (n,), weight in batch.sizes.items()), budget)
        budget.spend(len(odds) * (20 + 5 * batch.most()))
        fates = [
            (weight, tuple([(dice[face], n) for face, n in Counter(throw).items()]))
            for throw, weight in weights_of(odds).items()
        ]
        return batch_of(fates, budget)

    def __repr__(self) -> str:
        return f"reroll_repeats({'' if self.times is None else self.times})"
