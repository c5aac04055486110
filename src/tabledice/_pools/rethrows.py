"""Changes that throw more dice, where each die of the pool meets its fate on its own."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.triggers import SUSPICIOUS_RUN, Explosion, Reroll
from tabledice._limits import Budget
from tabledice._math.makeups import Batch, Bundle, Fates
from tabledice._math.pool_sources import PoolSource
from tabledice._odds.batches import branched, dice_of, halves, odds_of, relabelled
from tabledice._odds.combine import mapped, mixture, pairwise, reduced, rerolled
from tabledice._odds.sums import Numbers, exploded, explosion_work, summed
from tabledice._odds.tallies import Score
from tabledice._pools.changes import Change
from tabledice._pools.members import Member, counted_as, mark, replace, thrown_again
from tabledice._pools.poolable import Poolable, uncut
from tabledice._rolls.tray import AddedTo, Tray
from tabledice._values.keys import Keys
from tabledice._values.plain import exact, shown
from tabledice._values.ranking import Ranking


def fresh(die: Mechanic[Any], budget: Budget) -> PoolSource:
    return dice_of(die, die._odds(budget))


class EachDie(Change):
    __slots__ = ()

    def fates(self, source: PoolSource, budget: Budget) -> Fates:
        """What one of these dice may become."""
        raise NotImplementedError

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        return branched(uncut(pool, budget), lambda source: self.fates(source, budget), budget)

    def tally(self, pool: Poolable, score: Score, budget: Budget) -> Numbers:
        def changed_score(source: PoolSource) -> Numbers:
            known = cache(score)
            totals = (
                (weight, summed([(known(new), n) for new, n in bundle if n], budget))
                for weight, bundle in self.fates(source, budget)
            )
            return mixture(totals, budget)

        return pool._tally(changed_score, budget)


class EachDieStays(EachDie):
    """A change that leaves the pool as many dice as it had."""

    __slots__ = ()

    def after(self, source: PoolSource, budget: Budget) -> PoolSource:
        raise NotImplementedError

    def batch(self, pool: Poolable, budget: Budget) -> Batch:
        batch = uncut(pool, budget)
        return Batch([self.after(source, budget) for source in batch.sources], batch.sizes)

    def tally(self, pool: Poolable, score: Score, budget: Budget) -> Numbers:
        return pool._tally(lambda source: score(self.after(source, budget)), budget)


class RerollDice(EachDieStays):
    __slots__ = ("rule",)

    def __init__(self, rule: Reroll) -> None:
        self.rule = rule

    def _key_in(self, keys: Keys) -> Hashable:
        return RerollDice, keys.of(self.rule.test), self.rule.times

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        rule, rerolls = self.rule, 0
        places: Sequence[int] = range(len(members))
        while rerolls != rule.times and (places := [n for n in places if rule.test(members[n][0])]):
            replace(members, places, tray)
            rerolls += 1
            if rerolls == SUSPICIOUS_RUN:
                rule.check_if_cheap(members[places[0]][1], tray)
        return members

    def after(self, source: PoolSource, budget: Budget) -> PoolSource:
        rule, die = self.rule, source.origin
        rule.check(die, budget)
        odds = rerolled(odds_of(source), die._odds(budget), rule.test, rule.times, budget)
        return dice_of(die, odds)

    def __repr__(self) -> str:
        return repr(self.rule)


class RerollForBetter(EachDieStays):
    """A die that meets the condition is thrown once more, and the higher face stands."""

    __slots__ = ("rule",)

    def __init__(self, rule: Reroll) -> None:
        self.rule = rule

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        places = [place for place, member in enumerate(members) if self.rule.test(member[0])]
        again = thrown_again([members[place] for place in places], tray) if places else []
        for place, new in zip(places, again, strict=True):
            if _is_higher(new[0], members[place][0], new[1]._ranking):
                mark("rerolled", [members[place]], tray)
                members[place] = new
            else:
                mark("rerolled", [new], tray)
        return members

    def after(self, source: PoolSource, budget: Budget) -> PoolSource:
        die = source.origin
        again, stays = halves(source, self.rule.test, budget)
        if not again.total:
            return source
        ranking, new = die._ranking, die._odds(budget)
        budget.spend(10 * len(again.weights) * len(new))
        better = pairwise(
            odds_of(again),
            new,
            lambda old, new: new if _is_higher(new, old, ranking) else old,
            budget,
        )
        parts = [(again.total, better), (stays.total, odds_of(stays))]
        return dice_of(die, reduced(mixture([part for part in parts if part[0]], budget)))

    def __repr__(self) -> str:
        return with_options(self.rule, keep_higher=True)


def _is_higher(face: Any, other: Any, ranking: Ranking) -> bool:
    ranking.require_order((face, other))
    return ranking.key(face) > ranking.key(other)


def with_options(rule: object, **options: object) -> str:
    """A rule as it is written, with more keyword arguments."""
    name, _, given = repr(rule).partition("(")
    more = [f"{option}={shown(value)}" for option, value in options.items() if value is not None]
    return f"{name}({', '.join(filter(None, [given[:-1], *more]))})"


class ExplodeDice(EachDie):
    """`extra` changes each extra die after it has been tested, as penetrating dice need.

    `is_whole` says that the depth is part of the rule, so that the odds are not cut short by it.
    """

    __slots__ = ("extra", "is_whole", "rule")

    def __init__(
        self, rule: Explosion, extra: Callable[[Any], Any] | None = None, *, is_whole: bool = False
    ) -> None:
        self.rule, self.extra, self.is_whole = rule, extra, is_whole

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        latest, level = members, 0
        while places := _exploding(self.rule, latest, level, tray):
            latest, level = thrown_again([latest[place] for place in places], tray), level + 1
            members += latest if self.extra is None else counted_as(latest, self.extra, tray)
        return members

    def fates(self, source: PoolSource, budget: Budget) -> Fates:
        """A die that explodes brings some more that do, and then one that does not, if the depth
        leaves room for it."""
        test, depth = self.rule.settle(source.origin, budget)
        first, alone = halves(source, test, budget)
        if first.total and not self.is_whole:
            budget.cut_at(depth)
        if not depth or not first.total:
            return [(1, ((source, 1),))]
        die = fresh(source.origin, budget)
        again, last = halves(die, test, budget)
        if self.extra is not None:
            again, last = (
                relabelled(again, self.extra, budget),
                relabelled(last, self.extra, budget),
            )
        budget.foresee(explosion_work(odds_of(again), odds_of(die), depth))
        budget.keep(depth, depth * die.total.bit_length())
        reach = first.total * die.total**depth
        fates: list[tuple[int, Bundle]] = [(alone.total * die.total**depth, ((alone, 1),))]
        for more in range(depth):
            reach //= die.total
            fates.append((reach * last.total, ((first, 1), (again, more), (last, 1))))
            reach *= again.total
        fates.append((reach, ((first, 1), (again, depth))))
        return [fate for fate in fates if fate[0]]

    def __repr__(self) -> str:
        return with_options(self.rule, extra=self.extra)


def _exploding(rule: Explosion, latest: Sequence[Member], level: int, tray: Tray) -> list[int]:
    """The places of those dice that explode, which are marked as such."""
    places, settled = [], None
    for place, (value, die, start, stop) in enumerate(latest):
        if die is not settled:
            (test, depth), settled = rule.settle(die, tray), die
        if level < depth and test(value):
            places.append(place)
            tray.marks.append(("exploded", start, stop))
    return places


def _addend(face: Any) -> Any:
    return face if type(face) is int else 0 + exact(face, "An explosion")


class Compound(EachDieStays):
    """The extra dice add to the die that exploded."""

    __slots__ = ("is_whole", "rule")

    def __init__(self, rule: Explosion, *, is_whole: bool = False) -> None:
        self.rule, self.is_whole = rule, is_whole

    def roll(self, members: list[Member], pool: Poolable, tray: Tray) -> list[Member]:
        latest, level = members, 0
        owners: Sequence[int] = range(len(members))
        while places := _exploding(self.rule, latest, level, tray):
            latest, level = thrown_again([latest[place] for place in places], tray), level + 1
            owners = [owners[place] for place in places]
            for owner, extra in zip(owners, latest, strict=True):
                value, die, start, stop = members[owner]
                members[owner] = (_addend(value) + _addend(extra[0]), die, start, stop)
                if start < stop:
                    mark(AddedTo(start), [extra], tray)
        return members

    def after(self, source: PoolSource, budget: Budget) -> PoolSource:
        die = source.origin
        test, depth = self.rule.settle(die, budget)
        passing, failing = halves(source, test, budget)
        if passing.total and not self.is_whole:
            budget.cut_at(depth)
        if not passing.total or not depth:
            return source
        faces = die._odds(budget)
        again = {_addend(face) for face in faces if test(face)}
        extra = exploded(mapped(faces, _addend, budget), again.__contains__, depth - 1, budget)
        grown = summed([(mapped(odds_of(passing), _addend, budget), 1), (extra, 1)], budget)
        parts = [(failing.total, odds_of(failing)), (passing.total, grown)]
        return dice_of(die, reduced(mixture([part for part in parts if part[0]], budget)))

    def __repr__(self) -> str:
        return with_options(self.rule, compound=True)
