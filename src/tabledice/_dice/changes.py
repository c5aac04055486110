"""What can happen to a pool between throwing and reading it.

Each change says what it does to thrown dice, and what it does to the odds.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any

from tabledice._dice.base import Mechanic
from tabledice._dice.members import FaceScore, Member, Score, mark, rising, standing, thrown_again
from tabledice._dice.tray import Tray
from tabledice._dice.triggers import SUSPICIOUS_RUN, Explosion, Reroll
from tabledice._limits import Budget
from tabledice._odds.combine import mapped, mixture, partition, rerolled
from tabledice._odds.distribution import Distribution, certain, weighted
from tabledice._odds.folding import folded
from tabledice._odds.folds import Fold, multisets
from tabledice._odds.hands import Bundle, Fates, Hand, Kind, Window, hand_of, hand_total, split
from tabledice._odds.kept_sums import kept_sum, kept_total
from tabledice._odds.sums import Numbers, explosion_work, summed
from tabledice._values.conditions import Predicate, check_against
from tabledice._values.plain import shown

if TYPE_CHECKING:
    from tabledice._dice.pools import Pool

# Dice whose faces are known: (face, the die that shows it, how many), lowest first.
Showing = tuple[tuple[Any, Mechanic[Any], int], ...]


class Change:
    """`pool` is always the pool before this change."""

    def check_early(self, pool: Pool[Any]) -> None:
        """Refuse now what can be seen not to work."""

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        raise NotImplementedError

    def values(self, pool: Pool[Any], tray: Tray) -> Sequence[Any] | None:
        """Throw the pool and give the values left, if there is a quicker way than by `roll`."""
        return None

    def hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        raise NotImplementedError

    def tally(self, pool: Pool[Any], score: Score, budget: Budget) -> Numbers:
        hand = self.hand(pool, budget)
        if not hand.windows:
            return hand_total(hand, [score(kind) for kind in hand.kinds], budget)
        faces = pool._ranking.sorted(hand.faces())
        budget.spend(len(faces) * len(hand.kinds) * 30)
        if isinstance(score, FaceScore):
            return kept_sum(hand, faces, {face: score.points(face) for face in faces}, budget)
        scores = {
            (face, kind.origin): score(Kind(kind.origin, certain(face)))
            for kind in hand.kinds
            for face in kind.odds._weights
        }
        points = {face: next(iter(odds._weights)) for (face, _), odds in scores.items()}
        if all(
            len(odds) == 1 and points[face] in odds._weights for (face, _), odds in scores.items()
        ):
            return kept_sum(hand, faces, points, budget)
        # What a kept die adds is random, as when it explodes later, or depends on its kind.
        return kept_total(*_tagged(hand, pool, budget), scores, budget)


class Cut(Change):
    def __init__(self, window: Window) -> None:
        self.window = window

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        order = rising(members, pool)
        low, high = self.window.narrowed(0, len(order))
        for index in order[:low] if low else order[high:]:
            tray.marks.append(("dropped", members[index][2], members[index][3]))
        return [members[index] for index in sorted(order[low:high])]

    def values(self, pool: Pool[Any], tray: Tray) -> Sequence[Any] | None:
        if not pool._is_one_numbered_throw:
            return None
        faces = pool._values(tray)
        count = len(faces)
        tray.spend(10 + 4 * count)
        order = sorted(range(count - 1, -1, -1), key=faces.__getitem__)
        low, high = self.window.narrowed(0, count)
        start = tray.thrown - count
        for index in order[:low] if low else order[high:]:
            tray.marks.append(("dropped", start + index, start + index + 1))
        return sorted(faces)[low:high]

    def hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        hand = pool._hand(budget)
        pool._ranking.require_order(hand.faces())
        return Hand(hand.kinds, hand.sizes, (*hand.windows, self.window))

    def __repr__(self) -> str:
        keep, highest, size = self.window
        return f"{'keep' if keep else 'drop'}_{'highest' if highest else 'lowest'}({size})"


class EachDie(Change):
    """A change that treats every die on its own."""

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        """What one die of this kind may become."""
        raise NotImplementedError

    def hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        return split(open_hand(pool, budget), lambda kind: self.fates(kind, budget), budget)

    def tally(self, pool: Pool[Any], score: Score, budget: Budget) -> Numbers:
        def changed_score(kind: Kind) -> Numbers:
            known: dict[int, Numbers] = {}
            fates = self.fates(kind, budget)
            for _, bundle in fates:
                known.update({id(new): score(new) for new, _ in bundle if id(new) not in known})
            return mixture(
                (
                    (weight, summed([(known[id(new)], n) for new, n in bundle], budget))
                    for weight, bundle in fates
                ),
                budget,
            )

        return pool._tally(changed_score, budget)


class Discard(EachDie):
    def __init__(self, test: Predicate) -> None:
        self.test = test

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        kept: list[Member] = []
        dropped: list[Member] = []
        for member in members:
            (dropped if self.test(member[0]) else kept).append(member)
        mark("dropped", dropped, tray)
        return kept

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        gone, stays = _halves(kind, self.test, budget)
        return _possible([(_weight(gone), ()), (_weight(stays), ((stays, 1),))])

    def __repr__(self) -> str:
        return f"discard({shown(self.test)})"


class MapFaces(EachDie):
    """Gives every die another number, as a floor or a ceiling on each die does."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        return [(self.function(value), die, start, stop) for value, die, start, stop in members]

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        return [(1, ((Kind(kind.origin, mapped(kind.odds, self.function, budget)), 1),))]

    def __repr__(self) -> str:
        return f"each({shown(self.function)})"


class RerollDice(EachDie):
    def __init__(self, condition: object, times: int | None) -> None:
        self.rule = Reroll(condition, times)

    def check_early(self, pool: Pool[Any]) -> None:
        check_against(self.rule.test, pool._known_faces)
        for die in pool._origins:
            self.rule.check_if_quick(die)

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        rule, rerolls = self.rule, 0
        places: Sequence[int] = range(len(members))
        while rerolls != rule.times and (places := [n for n in places if rule.test(members[n][0])]):
            old = [members[place] for place in places]
            mark("rerolled", old, tray)
            for place, member in zip(places, thrown_again(old, tray), strict=True):
                members[place] = member
            rerolls += 1
            if rerolls == SUSPICIOUS_RUN:
                rule.check_if_cheap(old[0][1], tray)
        return members

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        rule = self.rule
        rule.check(kind.origin, budget)
        odds = rerolled(kind.odds, kind.origin._odds(budget), rule.test, rule.times, budget)
        return [(1, ((Kind(kind.origin, odds), 1),))]

    def __repr__(self) -> str:
        return repr(self.rule)


class ExplodeDice(EachDie):
    """`adjust` changes each extra die after it has been tested, as penetrating dice need."""

    def __init__(
        self, condition: object, depth: int | None, adjust: Callable[[Any], Any] | None = None
    ) -> None:
        self.rule = Explosion(condition, depth)
        self.adjust = adjust

    def check_early(self, pool: Pool[Any]) -> None:
        check_against(self.rule.test, pool._known_faces)
        for die in pool._origins:
            self.rule.check_if_quick(die)

    def roll(self, members: list[Member], pool: Pool[Any], tray: Tray) -> list[Member]:
        latest, level = members, 0
        while True:
            exploding = []
            for member in latest:
                test, depth = self.rule.settle(member[1], tray)
                if level < depth and test(member[0]):
                    exploding.append(member)
            if not exploding:
                return members
            mark("exploded", exploding, tray)
            latest, level = thrown_again(exploding, tray), level + 1
            if self.adjust is None:
                members += latest
            else:
                members += MapFaces(self.adjust).roll(latest, pool, tray)

    def fates(self, kind: Kind, budget: Budget) -> Fates:
        """A die that explodes brings some more that do, and then one that does not, if the depth
        leaves room for it."""
        test, depth = self.rule.settle(kind.origin, budget)
        first, alone = _halves(kind, test, budget)
        if _weight(first):
            budget.cut_at(depth)
        if not depth or not _weight(first):
            return [(1, ((kind, 1),))]
        fresh = kind.origin._odds(budget)
        again, last = _halves(Kind(kind.origin, fresh), test, budget)
        if self.adjust is not None:
            again, last = (
                Kind(k.origin, mapped(k.odds, self.adjust, budget)) for k in (again, last)
            )
        budget.foresee(explosion_work(again.odds, fresh, depth))
        budget.keep(depth, depth * fresh._total.bit_length())
        reach = _weight(first) * fresh._total**depth
        fates: list[tuple[int, Bundle]] = [(_weight(alone) * fresh._total**depth, ((alone, 1),))]
        for extra in range(depth):
            reach //= fresh._total
            fates.append((reach * _weight(last), ((first, 1), (again, extra), (last, 1))))
            reach *= _weight(again)
        fates.append((reach, ((first, 1), (again, depth))))
        return _possible(fates)

    def __repr__(self) -> str:
        return repr(self.rule)


class WholePool(Change):
    """A change that must see every die. Its odds go through each distinct throw in turn."""

    def fates(self, dice: Showing, budget: Budget) -> Distribution[Bundle]:
        raise NotImplementedError

    def hand(self, pool: Pool[Any], budget: Budget) -> Hand:
        throws = _throws(pool._hand(budget), pool, budget)._weights.items()
        budget.spend(sum(100 + 40 * len(dice) for dice, _ in throws))
        fates = mixture(((weight, self.fates(dice, budget)) for dice, weight in throws), budget)
        return hand_of([(weight, bundle) for bundle, weight in fates._weights.items()], budget)


def open_hand(pool: Pool[Any], budget: Budget) -> Hand:
    """A pool's hand without windows. The dice that a window kept are no longer independent, so
    each distinct throw of them becomes a case of its own."""
    hand = pool._hand(budget)
    if not hand.windows:
        return hand
    throws = _throws(hand, pool, budget)._weights.items()
    budget.foresee(sum(30 * len(dice) for dice, _ in throws))
    return hand_of([(weight, bundled(dice)) for dice, weight in throws], budget)


def bundled(dice: Showing) -> Bundle:
    return tuple((Kind(die, certain(face)), count) for face, die, count in dice)


class _Showing(Fold):
    start = ()
    work = 6

    def step(self, state: Any, face: Any, count: int) -> Any:
        return (*state, (*face, count))

    def likeness(self, face: Any) -> Hashable:
        return (face[0], id(face[1]))

    def foresee(self, dice: int, faces: int, budget: Budget) -> None:
        budget.keep(multisets(dice, faces), 1000 * min(dice, faces))


def _throws(hand: Hand, pool: Pool[Any], budget: Budget) -> Distribution[Showing]:
    tagged, order = _tagged(hand, pool, budget)
    throws = folded(tagged, _Showing(), order, budget)
    return mapped(throws, lambda dice: dice[::-1], budget) if hand.prefers_descending() else throws


def _tagged(hand: Hand, pool: Pool[Any], budget: Budget) -> tuple[Hand, list[Any]]:
    """The hand with (face, die) in place of each face, and those in rising order."""

    def tag(kind: Kind) -> Kind:
        return Kind(kind.origin, mapped(kind.odds, lambda face: (face, kind.origin), budget))

    tagged = Hand(list(map(tag, hand.kinds)), hand.sizes, hand.windows)
    key = standing(pool)
    return tagged, sorted(tagged.faces(), key=lambda pair: key(*pair))


def _halves(kind: Kind, test: Predicate, budget: Budget) -> tuple[Kind, Kind]:
    """Dice of this kind that pass, and those that fail. Either may have no faces."""
    passing, failing = partition(kind.odds, test, budget)
    return Kind(kind.origin, weighted(passing)), Kind(kind.origin, weighted(failing))


def _weight(kind: Kind) -> int:
    return kind.odds._total


def _possible(fates: Fates) -> Fates:
    return [
        (weight, tuple(part for part in bundle if part[1])) for weight, bundle in fates if weight
    ]
