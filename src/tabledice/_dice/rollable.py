"""What the engine asks of a mechanic. `Mechanic` adds the methods that people call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from tabledice._dice.rolls import Caption
from tabledice._dice.tray import Tray
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._values.conditions import NotAValue
from tabledice._values.notes import NO_NOTES
from tabledice._values.plain import shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType

T_co = TypeVar("T_co", covariant=True)


class Rollable(NotAValue, Generic[T_co]):
    __slots__ = ("_counted",)

    _counted: Distribution[T_co]

    def __getstate__(self) -> tuple[Any, dict[str, Any]]:
        state: Any = super().__getstate__()
        return state[0], {name: value for name, value in state[1].items() if name != "_counted"}

    # What each kind of mechanic defines. Rolling and counting must agree.

    _caption: Caption = (None, None)
    # If it is one die numbered from 1, its highest number. Otherwise 0.
    _numbered_to = 0
    # How many sides it has, if it is one die. Otherwise 0.
    _sides = 0

    @property
    def _ranking(self) -> Ranking:
        """The order of the symbols that this can show."""
        return NATURAL

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        """Examples of every type of value, where they are known without counting."""
        return None

    def _roll(self, tray: Tray) -> T_co:
        raise NotImplementedError

    def _count(self, budget: Budget) -> Distribution[T_co]:
        raise NotImplementedError

    def _known_odds(self, budget: Budget) -> Distribution[T_co] | None:
        return getattr(self, "_counted", None) if budget.memo is None else budget.memo.get(self)

    def _odds(self, budget: Budget) -> Distribution[T_co]:
        odds = self._known_odds(budget)
        if odds is None:
            outer, budget.notes = budget.notes, NO_NOTES
            budget.spend(60)
            odds, ranking = self._count(budget), self._ranking
            odds = odds._noted(budget.notes, odds._ranking if ranking is NATURAL else ranking)
            budget.admit(len(odds))
            budget.notes = outer
            if budget.memo is None:
                self._counted = odds
            else:
                budget.memo[self] = odds
        if odds._notes is not NO_NOTES:
            budget.note(odds._notes)
        return odds


def require_mechanic(value: Any, purpose: str, fix: str = "Wrap a value in constant().") -> None:
    if isinstance(value, Rollable):
        return
    if isinstance(value, NotAValue):
        fix = "Read a pool first, as with .sum() or .read(...)."
    elif callable(value):
        fix = "Call it with its arguments to get the mechanic."
    elif isinstance(value, str):
        fix = f"For dice notation use tabledice.parse(). {fix}"
    raise InvalidType(f"{purpose} must be a mechanic, such as d6, not {shown(value)}. {fix}")
