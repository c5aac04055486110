"""Which faces notation marks as criticals and fumbles."""

from __future__ import annotations

from tabledice._dice.dice import Die
from tabledice._values.conditions import Predicate
from tabledice.notation._selectors import condition
from tabledice.notation._tree import MARKS, REROLLS, SELECTIONS, Action, Dice

_LEAVE_A_NATURAL_ROLL = SELECTIONS | REROLLS | MARKS | {Action.REROLL_BETTER}


def marked(die: Die[int], dice: Dice) -> Die[int]:
    """`die` with the faces that `dice` names, or else the 20 and the 1 of a single d20."""
    success, failure = _named(dice, Action.MARK_CRITICAL), _named(dice, Action.MARK_FUMBLE)
    if _is_one_d20(dice):
        return die.criticals(success or 20, failure or 1)
    return die.criticals(success, failure) if success or failure else die


def _named(dice: Dice, action: Action) -> Predicate | None:
    selectors = [m.selector for m in dice.modifiers if m.action is action and m.selector]
    return condition(selectors) if selectors else None


def _is_one_d20(dice: Dice) -> bool:
    if dice.sides != 20 or any(m.action not in _LEAVE_A_NATURAL_ROLL for m in dice.modifiers):
        return False
    left = dice.count if isinstance(dice.count, int) else 0
    for modifier in dice.modifiers:
        if (selector := modifier.selector) and selector.by_rank and modifier.action in SELECTIONS:
            left = selector.number if modifier.action is Action.KEEP else left - selector.number
    return left == 1
