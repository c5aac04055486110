"""Decides whether a sample is drawn from the odds, or rolled one value at a time."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs

from tabledice._dice.rollable import Rollable
from tabledice._limits import Budget, Limits
from tabledice._odds.sampling import BUCKETS, drawn
from tabledice._rolls.sources import SeededDice, SystemDice
from tabledice._rolls.tray import Tray
from tabledice.errors import LimitExceeded

T = TypeVar("T")

# The least that rolling once costs, in round figures.
_ROLL_WORK = 100


def drawn_if_quicker(
    mechanic: Rollable[T], n: int, dice: SeededDice | SystemDice, limits: Limits
) -> list[T] | None:
    """`n` values from the odds, or None where counting them would cost more than rolling."""
    if n * 3 > limits.work:
        budget = Budget(limits)
        budget.advice = "Take fewer samples"
        budget.spend(n * 3)
    rolling = n and n * _work_to_roll(mechanic, limits)
    if rolling <= BUCKETS // 8:
        return None
    budget = Budget(attrs.evolve(limits, work=min(limits.work, rolling)))
    try:
        return drawn(mechanic._odds(budget), dice._short_words(n), dice._below)
    except (LimitExceeded, RecursionError):
        return None


def _work_to_roll(mechanic: Rollable[Any], limits: Limits) -> int:
    """From a trial with dice of its own, so that the choice of method biases no sample."""
    tray = Tray(SeededDice("trial"), limits)
    try:
        mechanic._roll(tray)
    except (LimitExceeded, RecursionError):
        return limits.work
    return _ROLL_WORK + 10 * tray.thrown + limits.work - tray.work
