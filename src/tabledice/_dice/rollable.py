"""What the engine asks of a mechanic. `Mechanic` adds the methods that people call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from tabledice._graph.graph import After, ChoiceOpen, Graph
from tabledice._graph.scope import scope_of
from tabledice._limits import Budget, Limits
from tabledice._odds.distribution import Distribution
from tabledice._rolls.choices import misplaced
from tabledice._rolls.quick import Shortcut
from tabledice._rolls.rolls import Caption
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue
from tabledice._values.notes import NO_NOTES
from tabledice._values.plain import shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType, LimitExceeded

T_co = TypeVar("T_co", covariant=True)


class Rollable(NotAValue, Generic[T_co]):
    __slots__ = ("_counted", "_shortcut")

    # The last answer of `odds()`, and the limits that it was counted under.
    _counted: tuple[Distribution[T_co], Limits]
    # Its shortcut, None if it has none, or until that is known, how often it has been rolled.
    _shortcut: Shortcut | int | None
    # The attributes that follow from the others, and so have no part in a mechanic's key.
    _derived: tuple[str, ...] = __slots__

    def __getstate__(self) -> tuple[Any, dict[str, Any]]:
        state: Any = super().__getstate__()
        return state[0], {name: v for name, v in state[1].items() if name not in Rollable._derived}

    # What each kind of mechanic defines. Rolling and counting must agree.

    _caption: Caption = (None, None)
    # If it is one die numbered from 1, its highest number. Otherwise 0.
    _numbered_to = 0
    # How many sides it has, if it is one die. Otherwise 0.
    _sides = 0
    # Whether it is counted in less time than it would take to look for an equal mechanic.
    _is_plain = False
    # Whether a choice may stand inside it.
    _passes_choices = False
    # Whether it is a loop's rounds, or a sum with some in it.
    _counts_rounds = False

    @property
    def _ranking(self) -> Ranking:
        """The order of the symbols that this can show."""
        return NATURAL

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        """Examples of every type of value, where they are known without counting."""
        return None

    def _outline(self) -> object:
        """Something quick to find that equal mechanics share."""
        return type(self)

    def _roll(self, tray: Tray) -> T_co:
        raise NotImplementedError

    def _count(self, budget: Budget) -> Distribution[T_co]:
        raise NotImplementedError

    def _enter(self, graph: Graph, after: After) -> int:
        """If it passes choices: add its own states to a graph, and give the first."""
        raise NotImplementedError

    def _is_best_entered(self, graph: Graph, is_last: bool) -> bool:
        """Whether there is no use in trying to count it whole."""
        return False

    def _known_odds(self, budget: Budget) -> Distribution[T_co] | None:
        return (budget.scope or scope_of(budget)).known.get(self)

    def _odds(self, budget: Budget) -> Distribution[T_co]:
        scope = budget.scope or scope_of(budget)
        odds: Distribution[T_co] | None = scope.known.get(self)
        if odds is None:
            key = None if self._is_plain else scope.key(self, budget)
            odds = scope.known.get(key)
            if odds is None:
                outer, budget.notes = budget.notes, NO_NOTES
                budget.spend(60)
                if self._passes_choices:
                    odds = self._count(budget)
                else:
                    budget.scope = scope.base
                    try:
                        odds = self._count(budget)
                    except ChoiceOpen:
                        raise misplaced() from None
                    budget.scope = scope
                ranking = self._ranking
                odds = odds._noted(budget.notes, odds._ranking if ranking is NATURAL else ranking)
                budget.admit(len(odds))
                budget.notes = outer
            scope.remember(self, key, odds)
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


def too_deep() -> LimitExceeded:
    return LimitExceeded(
        "Mechanics are nested deeper than Python's recursion limit. "
        "If one calls itself, write the loop with repeat().",
        "depth",
    )
