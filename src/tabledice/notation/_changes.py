"""Changes to a pool that only notation asks for. The dice of such a pool are all of one kind,
except where they are only kept or dropped."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.changes import (
    Change,
    ExplodeDice,
    RerollDice,
    Showing,
    WholePool,
    _halves,
    _possible,
    open_hand,
)
from tabledice._dice.members import Member, mark, thrown_again
from tabledice._dice.pools import Pool, pool
from tabledice._dice.tray import Tray
from tabledice._limits import Budget
from tabledice._odds.combine import mapped, mixture, reduced
from tabledice._odds.distribution import Distribution, certain, weighted
from tabledice._odds.hands import Bundle, Fates, Hand, Kind, hand_of, split
from tabledice._odds.sums import exploded, summed
from tabledice._values.conditions import Predicate
from tabledice.notation._selectors import picked
from tabledice.notation._tree import Selector


def _fresh(die: Mechanic[Any], budget: Budget) -> Kind:
    return Kind(die, die._odds(budget))


class Reroll(RerollDice):
    def check_early(self, pool: Pool[Any]) -> None:
        """The parser has seen that it stops, without listing the faces."""


class Explode(ExplodeDice):
    def check_early(self, pool: Pool[Any]) -> None:
        """The parser has seen that it stops. Its depth can wait until it is needed."""


class ExplodeOnce(Explode):
    """Each die may add one more, which does not explode. Its odds are whole, not cut short."""

    def __init__(self, test: Predicate) -> None:
        super().__init__(test, 1)
        self.test = test

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        passing, failing = _halves(kind, self.test, budget)
        return _possible(
            [
                (failing.odds._total, ((failing, 1),)),
                (passing.odds._total, ((passing, 1), (_fresh(kind.origin, budget), 1))),
            ]
        )


class Compound(Explode):
    """The extra dice add to the die that exploded, so the pool keeps its size."""

    def __init__(self, test: Predicate) -> None:
        super().__init__(test, None)

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        latest, level = dict(enumerate(members)), 0
        while latest:
            test, depth = self.rule.settle(members[0][1], tray)
            exploding = {n: die for n, die in latest.items() if level < depth and test(die[0])}
            if not exploding:
                break
            mark("exploded", exploding.values(), tray)
            latest = dict(zip(exploding, thrown_again(exploding.values(), tray), strict=True))
            level += 1
            for place, extra in latest.items():
                value, die, start, stop = members[place]
                members[place] = (value + extra[0], die, start, stop)
        return members

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        test, depth = self.rule.settle(kind.origin, budget)
        passing, failing = _halves(kind, test, budget)
        if not passing.odds._total:
            return [(1, ((kind, 1),))]
        budget.cut_at(depth)
        extra = exploded(kind.origin._odds(budget), test, depth - 1, budget)
        grown = summed([(passing.odds, 1), (extra, 1)], budget)
        parts = [(failing.odds._total, failing.odds), (passing.odds._total, grown)]
        odds = mixture([part for part in parts if part[0]], budget)
        return [(1, ((Kind(kind.origin, reduced(odds)), 1),))]


class Capped(Change):
    """Explosions or rerolls, no more than `cap` in the whole pool, taken in the order thrown."""

    def __init__(self, test: Predicate, cap: int, *, rerolls: bool, repeats: bool) -> None:
        self.test = test
        self.cap = cap
        self.rerolls = rerolls
        self.repeats = repeats

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        left, latest = self.cap, range(len(members))
        gone: set[int] = set()
        while waiting := [n for n in latest if self.test(members[n][0])][:left]:
            old = [members[n] for n in waiting]
            mark("rerolled" if self.rerolls else "exploded", old, tray)
            members += thrown_again(old, tray)
            gone.update(waiting if self.rerolls else ())
            left = left - len(old) if self.repeats else 0
            latest = range(len(members) - len(old), len(members))
        return [member for n, member in enumerate(members) if n not in gone]

    def hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        def sorted_out(kind: Kind) -> Fates:
            halves = _halves(kind, self.test, budget)
            return _possible([(half.odds._total, ((half, 1),)) for half in halves])

        fresh = _fresh(pool._origins[0], budget)
        again, last = _halves(fresh, self.test, budget)
        hand = split(open_hand(pool, budget), sorted_out, budget)
        outcomes = mixture(
            (
                (weight, self._after(bundle, fresh, again, last, budget))
                for weight, bundle in hand.fates()
            ),
            budget,
        )
        return hand_of([(weight, bundle) for bundle, weight in outcomes._weights.items()], budget)

    def _after(
        self, bundle: Bundle, fresh: Kind, again: Kind, last: Kind, budget: Budget
    ) -> Distribution[Bundle]:
        """What these dice become, when each kind either passes the test or fails it."""
        budget.spend(50 + sum(len(kind.odds) for kind, _ in bundle) + 2 * len(fresh.odds))
        standing: list[tuple[Kind, int]] = []
        started = 0
        for kind, n in bundle:
            chosen = min(n, self.cap - started) if self.test(next(iter(kind.odds._weights))) else 0
            started += chosen
            standing.append((kind, n - chosen if self.rerolls else n))
        if not self.repeats or not started:
            return certain((*standing, (fresh, started)))
        fates: Counter[Bundle] = Counter()
        for ways, passes, stops in self._runs(started, again.odds._total, last.odds._total, budget):
            budget.spend(40 + 3 * len(fresh.odds))
            # A rerolled die that passes again is left standing only if the cap cuts it short.
            fates[
                (*standing, (again, started - stops if self.rerolls else passes), (last, stops))
            ] += ways
        return weighted(dict(fates))

    def _runs(
        self, started: int, passing: int, failing: int, budget: Budget
    ) -> Iterator[tuple[int, int, int]]:
        """The weight of each number of new dice that pass and that fail. The throwing stops when
        as many have failed as were started, or at the cap."""
        cap, sides = self.cap, passing + failing
        budget.keep(cap, 20 * cap * sides.bit_length())
        for passes in range(cap - started + 1):
            ways = math.comb(passes + started - 1, passes) * passing**passes * failing**started
            if ways:
                yield ways * sides ** (cap - passes - started), passes, started
        for stops in range(started):
            if ways := math.comb(cap, stops) * passing ** (cap - stops) * failing**stops:
                yield ways, cap - stops, stops


class _Picking(WholePool):
    """A change to the dice that selectors pick, where some pick by rank."""

    def __init__(self, selectors: Sequence[Selector]) -> None:
        self.selectors = selectors

    def pick(self, values: Sequence[Any], budget: Budget) -> list[int]:
        budget.spend((60 + 6 * len(values)) * (1 + len(self.selectors)))
        return picked(self.selectors, values)


def _one_by_one(dice: Showing, budget: Budget) -> list[Any]:
    budget.spend(sum(count for _, _, count in dice))
    return [face for face, _, count in dice for _ in range(count)]


def _known(faces: Sequence[Any], die: Mechanic[Any]) -> Bundle:
    return tuple((Kind(die, certain(face)), n) for face, n in sorted(Counter(faces).items()))


class KeepPicked(_Picking):
    def __init__(self, selectors: Sequence[Selector], *, keep: bool) -> None:
        super().__init__(selectors)
        self.keep = keep

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        places = set(self.pick([member[0] for member in members], tray))
        mark("dropped", [m for n, m in enumerate(members) if (n in places) != self.keep], tray)
        return [m for n, m in enumerate(members) if (n in places) == self.keep]

    def fates(self, dice: Showing, budget: Budget) -> Distribution[Bundle]:
        faces = _one_by_one(dice, budget)
        places = set(self.pick(faces, budget))
        kept = [face for n, face in enumerate(faces) if (n in places) == self.keep]
        return certain(_known(kept, dice[0][1]) if dice else ())


class RerollPicked(_Picking):
    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        places = self.pick([member[0] for member in members], tray)
        old = [members[place] for place in places]
        mark("rerolled", old, tray)
        for place, member in zip(places, thrown_again(old, tray), strict=True):
            members[place] = member
        return members

    def fates(self, dice: Showing, budget: Budget) -> Distribution[Bundle]:
        if not dice:
            return certain(())
        faces, die = _one_by_one(dice, budget), dice[0][1]
        places = set(self.pick(faces, budget))
        kept = [face for n, face in enumerate(faces) if n not in places]
        return certain((*_known(kept, die), (_fresh(die, budget), len(places))))


class ExplodePicked(_Picking):
    """An extra die explodes in turn if it takes another's rank, which cannot go on for ever."""

    def _newly_picked(self, values: Sequence[Any], old: int, budget: Budget) -> list[int]:
        return [place for place in self.pick(values, budget) if place >= old]

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        old = 0
        while places := self._newly_picked([member[0] for member in members], old, tray):
            exploding, old = [members[place] for place in places], len(members)
            mark("exploded", exploding, tray)
            members += thrown_again(exploding, tray)
        return members

    def fates(self, dice: Showing, budget: Budget) -> Distribution[Bundle]:
        if not dice:
            return certain(())
        faces, die = tuple(_one_by_one(dice, budget)), dice[0][1]
        throws: dict[int, Mechanic[tuple[Any, ...]]] = {}

        def after_a_throw(faces: tuple[Any, ...], owed: int) -> Distribution[Any]:
            def joined(extra: tuple[Any, ...]) -> tuple[tuple[Any, ...], int]:
                every = faces + extra
                return tuple(sorted(every)), len(self._newly_picked(every, len(faces), budget))

            if not owed:
                return certain((faces, 0))
            if owed not in throws:
                throws[owed] = pool(owed, die).faces()
            return mapped(throws[owed]._odds(budget), joined, budget)

        states: Distribution[Any] = certain((faces, len(self.pick(faces, budget))))
        while any(owed for _, owed in states._weights):
            budget.spend(30 * len(states))
            weights = states._weights.items()
            states = mixture(((w, after_a_throw(*state)) for state, w in weights), budget)
        budget.spend(sum(60 * len(faces) for faces, _ in states._weights))
        return mapped(states, lambda state: _known(state[0], die), budget)
