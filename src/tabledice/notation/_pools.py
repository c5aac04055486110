"""Modifiers, as changes to a pool and a reading of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs

from tabledice._dice.base import Mechanic
from tabledice._dice.operators import Clamp
from tabledice._dice.triggers import Explosion, Reroll
from tabledice._math.folds import Tally
from tabledice._math.makeups import Window
from tabledice._pools.capped import Capped, RerollSome, any_face
from tabledice._pools.changes import Adjust, Change, Cut, Discard
from tabledice._pools.picks import ExplodePicked, KeepPicked, Picks, RerollPicked
from tabledice._pools.pools import Pool, pool
from tabledice._pools.reading import Reading
from tabledice._pools.repeats import RerollRepeats
from tabledice._pools.rethrows import Compound, ExplodeDice, RerollDice, RerollForBetter
from tabledice._values.conditions import Predicate
from tabledice.notation._dialects import Dialect, Order
from tabledice.notation._selectors import AnyOf, Scoring, condition, meets, selector_of
from tabledice.notation._tree import (
    CLAMPS,
    COUNTS,
    DEDUCTIONS,
    EXPLOSIONS,
    MARKS,
    REROLLS,
    SELECTIONS,
    UNIQUES,
    Action,
    Modifier,
    Selector,
    Test,
    runs_of,
)
from tabledice.readings import count, fold, matching_sets

_READ_LAST = COUNTS | DEDUCTIONS | {Action.FAILURES, Action.MARGIN}
_NEED_A_FACE = (
    EXPLOSIONS
    | REROLLS
    | {Action.REROLL_BETTER, Action.SUCCESSES, Action.COUNT_FAILURES, Action.FAILURES}
)


@attrs.frozen
class Unread:
    """A pool with its changes made, and the modifiers that say how to read it."""

    dice: Pool[Any]
    reading: tuple[Modifier, ...] = ()
    scored: bool = False  # Whether some dice add a number other than their face.

    def read(self) -> Mechanic[Any]:
        margins = [m.selector for m in self.reading if m.action is Action.MARGIN and m.selector]
        total = self._total([m for m in self.reading if m.action is not Action.MARGIN])
        for margin in margins:
            under = margin.test in (Test.BELOW, Test.AT_MOST)
            total = margin.number - total if under else total - margin.number
        return total

    def _total(self, scores: Sequence[Modifier]) -> Mechanic[Any]:
        if not scores and not self.scored:
            return self.dice.sum()
        counts = [modifier for modifier in scores if modifier.action in COUNTS]
        if not counts:
            return self.dice._changed(Adjust(Scoring(tuple(scores)))).sum()
        if counts[0].action is Action.MATCHES:
            return self.dice.read(_matches(counts[0]))
        test = _test(_selectors(counts), self.scored)
        if len(scores) == 1:
            return self.dice.read(count(test))
        return self.dice.read(Reading("scores", Tally(Scoring(tuple(scores))), test=test))


def thrown(
    how_many: int | Mechanic[int],
    die: Mechanic[int],
    faces: range,
    modifiers: Sequence[Modifier],
    dialect: Dialect,
) -> Unread:
    modifiers = [
        attrs.evolve(m, selector=selector_of(m, faces)) if m.action in _NEED_A_FACE else m
        for m in modifiers
    ]
    if dialect.order is not Order.TWO_PHASES:
        return changed(pool(how_many, die), modifiers, dialect)
    rerolls = [m for m in modifiers if m.action in REROLLS]
    explosions = [m for m in modifiers if m.action in EXPLOSIONS]
    later = [m for m in modifiers if m.action not in REROLLS | EXPLOSIONS]
    if rerolls and explosions:
        # Extra dice are rerolled too, so the reroll belongs to the die.
        rerolled = die.reroll(condition(_selectors(rerolls)), _times(rerolls[0]))
        return changed(pool(how_many, rerolled), [*explosions, *later], dialect)
    return changed(pool(how_many, die), [*rerolls, *explosions, *later], dialect)


def changed(dice: Pool[Any], modifiers: Sequence[Modifier], dialect: Dialect) -> Unread:
    apart = dialect.order is Order.SCORES_APART
    merging = dialect.order in (Order.NEIGHBOURS_MERGE, Order.TWO_PHASES)
    reading: list[Modifier] = []
    scored = False
    for run in runs_of([m for m in modifiers if m.action not in MARKS], merging=merging):
        action = run[0].action
        if action in _READ_LAST or (apart and action in CLAMPS):
            reading += run
            continue
        clamps = tuple(modifier for modifier in reading if modifier.action in CLAMPS)
        if clamps and action not in SELECTIONS:
            # The dice that this throws are not clamped, so the others must remember that they are.
            dice, scored = dice._changed(Adjust(Scoring(clamps).apart, is_shown=False)), True
            reading = [modifier for modifier in reading if modifier.action not in CLAMPS]
        dice = dice._changed(_change(run, scored))
    return Unread(dice, tuple(reading), scored)


def _change(run: Sequence[Modifier], scored: bool) -> Change:
    action, number = run[0].action, run[0].number
    if action in CLAMPS:
        return Adjust(Clamp(number, None) if action is Action.AT_LEAST else Clamp(None, number))
    if action in UNIQUES:
        return RerollRepeats(1 if action is Action.UNIQUE_ONCE else run[0].times)
    selectors = _selectors(run)
    if action in SELECTIONS:
        return _selection(selectors, keep=action is Action.KEEP)
    ranked = any(selector.by_rank and selector.number for selector in selectors)
    if action is Action.ADD_ONE:
        # Whatever the dice show, one of them is the highest.
        return Capped(any_face if ranked else condition(selectors), 1, 1, rerolls=False)
    if ranked:
        picks = _picks(selectors)
        if action not in REROLLS:
            return ExplodePicked(picks)
        if len(selectors) > 1:
            return RerollPicked(picks)
        return RerollSome(Reroll(any_face, 1), selectors[0].number, highest=bool(picks.highest))
    test = _test(selectors, scored)
    if number is not None:
        throws = None if action in (Action.EXPLODE, Action.REROLL) else 1
        return Capped(test, number, throws, rerolls=action in REROLLS)
    # The parser has seen that these stop, without listing the faces as a pool's methods would.
    if action is Action.REROLL_BETTER:
        return RerollForBetter(Reroll(test, 1))
    if action in REROLLS:
        return RerollDice(Reroll(test, _times(run[0])))
    rule = Explosion(test, _times(run[0]))
    if action is Action.COMPOUND:
        return Compound(rule, is_whole=rule.depth is not None)
    extra = _one_less if action is Action.PENETRATE else None
    return ExplodeDice(rule, extra, is_whole=rule.depth is not None)


def _picks(selectors: Sequence[Selector]) -> Picks:
    highest, lowest = (
        max([selector.number for selector in selectors if selector.test is end], default=0)
        for end in (Test.HIGHEST, Test.LOWEST)
    )
    return Picks(highest, lowest, AnyOf(selectors))


def _selection(selectors: Sequence[Selector], *, keep: bool) -> Change:
    if not any(selector.by_rank for selector in selectors):
        return Discard(AnyOf(selectors, wanted=not keep))
    tests = {selector.test for selector in selectors}
    if len(tests) > 1:
        return KeepPicked(_picks(selectors), keep=keep)
    size = max(selector.number for selector in selectors)
    return Cut(Window(keep, Test.HIGHEST in tests, size))


def _selectors(modifiers: Sequence[Modifier]) -> tuple[Selector, ...]:
    return tuple(modifier.selector for modifier in modifiers if modifier.selector)


def _test(selectors: tuple[Selector, ...], scored: bool) -> Predicate:
    return AnyOf(selectors) if scored else condition(selectors)


def _times(modifier: Modifier) -> int | None:
    return 1 if modifier.action in (Action.REROLL_ONCE, Action.EXPLODE_ONCE) else modifier.times


def _one_less(face: int) -> int:
    return face - 1


def _matches(modifier: Modifier) -> Reading[Any, int]:
    size, selector = modifier.number or 2, modifier.selector
    if size == 2 and selector is None:
        return matching_sets()

    def step(found: int, face: int, dice: int) -> int:
        return found + (dice >= size and (selector is None or meets(selector, face)))

    return fold(0, step)
