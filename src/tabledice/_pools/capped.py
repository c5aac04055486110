"""Rerolls and explosions of only so many of a pool's dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tabledice._dice.triggers import SUSPICIOUS_RUN, Reroll
from tabledice._limits import Budget
from tabledice._math.makeups import Batch, Bundle
from tabledice._math.quotas import capped_run, capped_throws
from tabledice._odds.batches import batch_of, first_replaced, halved, halves
from tabledice._odds.combine import mixture
from tabledice._odds.distribution import Distribution, certain, weighted, weights_of
from tabledice._pools.changes import Change
from tabledice._pools.members import Member, mark, replace, thrown_again
from tabledice._pools.poolable import Poolable, height, standing, uncut
from tabledice._pools.rethrows import RerollDice, fresh, with_options
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import Predicate
from tabledice._values.plain import shown


def any_face(_: object) -> bool:
    return True


class RerollSome(Change):
    """Each time, at most `up_to` of the dice that meet the condition: the lowest or highest."""

    __slots__ = ("highest", "rule", "up_to")

    def __init__(self, rule: Reroll, up_to: int, *, highest: bool = False) -> None:
        self.rule, self.up_to, self.highest = rule, up_to, highest

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        rule, rerolls = self.rule, 0
        while rerolls != rule.times and (places := self._chosen(members, pool, tray)):
            replace(members, places, tray)
            rerolls += 1
            if rerolls % SUSPICIOUS_RUN == 0:
                rule.check_if_cheap(members[places[0]][1], tray)
        return members

    def _chosen(self, members: list[Member], pool: Poolable, tray: Tray) -> list[int]:
        tray.spend(10 + 6 * len(members))
        places = [place for place, member in enumerate(members) if self.rule.test(member[0])]
        _require_order({members[place][0] for place in places}, pool)
        places.sort(key=height(members, pool), reverse=self.highest)
        return sorted(places[: self.up_to])

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        rule = self.rule
        if rule.times is None and self.up_to:
            # With no end to the rerolls, every die has its turn.
            return RerollDice(rule).batch(pool, budget)
        batch, key = uncut(pool, budget), standing(pool)
        for _ in range(rule.times or 0 if self.up_to else 0):
            sources = batch.sources
            budget.spend(20 + sum([10 * len(source.weights) for source in sources]))
            order = [(f, n) for n, s in enumerate(sources) for f in s.weights if rule.test(f)]
            if not order:
                break
            _require_order({face for face, _ in order}, pool)
            order.sort(key=lambda pair: key(pair[0], sources[pair[1]].origin), reverse=self.highest)
            dice = {source.origin: fresh(source.origin, budget) for source in sources}
            batch = first_replaced(
                batch, order, self.up_to, [dice[s.origin] for s in sources], budget
            )
        return batch

    def __repr__(self) -> str:
        if self.rule.test is any_face:
            return f"reroll_{'highest' if self.highest else 'lowest'}({self.up_to})"
        return with_options(self.rule, up_to=self.up_to)


def _require_order(faces: set[Any], pool: Poolable) -> None:
    if len(faces) > 1:
        pool._ranking.require_order(pool._ranking.sorted(faces))


class Capped(Change):
    """Explosions or rerolls of like dice, at most `cap` in the whole pool, in the order thrown.
    New dice take part in turn, for at most `throws` throws."""

    __slots__ = ("cap", "rerolls", "test", "throws")

    def __init__(self, test: Predicate, cap: int, throws: int | None, *, rerolls: bool) -> None:
        self.test, self.cap, self.throws, self.rerolls = test, cap, throws, rerolls

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        left, throws, latest = self.cap, 0, range(len(members))
        gone: set[int] = set()
        while throws != self.throws and (
            waiting := [n for n in latest if self.test(members[n][0])][:left]
        ):
            old = [members[n] for n in waiting]
            mark("rerolled" if self.rerolls else "exploded", old, tray)
            members += thrown_again(old, tray)
            gone.update(waiting if self.rerolls else ())
            left, throws = left - len(old), throws + 1
            latest = range(len(members) - len(old), len(members))
        return [member for n, member in enumerate(members) if n not in gone]

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        batch = halved(uncut(pool, budget), self.test, budget)
        if self.throws == 0 or not any(map(any, batch.sizes)):
            return uncut(pool, budget)
        budget.spend(len(batch.sizes) * (40 + 10 * len(batch.sources)))
        by_started: dict[int, Counter[Bundle]] = {}
        for size, weight in batch.sizes.items():
            stay, started = list(size), 0
            for place in range(0, len(size), 2):
                chosen = min(size[place], self.cap - started)
                started += chosen
                stay[place] -= chosen * self.rerolls
            bundle = tuple([part for part in zip(batch.sources, stay, strict=True) if part[1]])
            by_started.setdefault(started, Counter())[bundle] += weight

        def fates(started: int, bundles: Counter[Bundle]) -> Distribution[Bundle]:
            added = weights_of(self._added(started, sources, budget))
            budget.keep(len(bundles) * len(added), 640)
            return weighted({a + b: v * w for a, v in bundles.items() for b, w in added.items()})

        die = fresh(pool._origins[0], budget)
        sources = (die, *halves(die, self.test, budget))
        odds = mixture(((b.total(), fates(n, b)) for n, b in by_started.items()), budget)
        return batch_of([(weight, bundle) for bundle, weight in weights_of(odds).items()], budget)

    def _added(self, started: int, sources: Sequence[Any], budget: Budget) -> Distribution[Bundle]:
        """The new dice that stand in the end, when so many were thrown first."""
        die, again, last = sources
        if self.throws == 1 or not started:
            return certain(((die, started),))
        cap = self.cap
        if self.throws is None:
            budget.keep(cap, 20 * cap * die.total.bit_length())
            runs = capped_run(started, cap, again.total, last.total)
        else:
            cap = min(cap, started * self.throws)
            budget.spend(min(self.throws, cap) * cap * started**2 * (4 + cap // 20) // 16)
            runs = capped_throws(started, cap, self.throws, again.total, last.total)
        fates: Counter[Bundle] = Counter()
        for (passes, fails), ways in runs.items():
            # A rerolled die that passes again is left standing only if the rerolls run out.
            fates[(again, started - fails if self.rerolls else passes), (last, fails)] += ways
        return weighted(dict(fates))

    def __repr__(self) -> str:
        name, option, usual = ("reroll", "times", 1) if self.rerolls else ("explode", "depth", None)
        throws = "" if self.throws == usual else f", {option}={self.throws}"
        return f"{name}({shown(self.test)}{throws}, in_all={self.cap})"
