"""Rolling round after round until something is true."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar, overload

import attrs

from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic
from tabledice._dice.tray import Tray
from tabledice._limits import Budget, Limits
from tabledice._odds.chains import absorbed
from tabledice._odds.distribution import Distribution
from tabledice._values.conditions import NotAValue, predicate
from tabledice._values.plain import require_function, require_hashable, shown
from tabledice.errors import InvalidType, LimitExceeded

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Loop(Mechanic[T_co]):
    """What `repeat` gives: a mechanic whose value is the final state."""

    __slots__ = ("_rounds", "_start", "_step", "_until")

    def __init__(self, start: T_co, step: Callable[[Any], Mechanic[Any]], until: object) -> None:
        if isinstance(start, NotAValue):
            raise InvalidType(
                f"A loop starts from a value, and {shown(start)} has not been rolled. "
                "Write start.then(lambda state: repeat(state, ...))."
            )
        require_hashable(start)
        require_function(step, "The step of repeat()")
        self._start = start
        self._step = step
        self._until = predicate(until)
        self._rounds: Fraction | None = None

    def expected_rounds(self, *, limits: Limits | None = None) -> Fraction:
        """How many times the step is rolled, on average."""
        if self._rounds is None:
            self.odds(limits=limits)
        assert self._rounds is not None
        return self._rounds

    def _next(self, state: Any) -> Mechanic[Any]:
        step = self._step(state)
        require_mechanic(step, "What the step of repeat() returns")
        return step

    def _roll(self, tray: Tray) -> T_co:
        state = self._start
        try:
            while not self._until(state):
                tray.wave += 1
                tray.spend(300)
                step = self._next(state)
                state = tray.rolled(tray.place(), step, step._roll(tray))
        except LimitExceeded:
            # If it ran so long because it is stuck, that is the more useful thing to say.
            work = min(tray.limits.work, Limits.CHAT.work) // 3 + 1
            with contextlib.suppress(LimitExceeded):
                self._absorbed(state, Budget(attrs.evolve(tray.limits, work=work)))
            raise
        return state

    def _absorbed(self, start: Any, budget: Budget) -> tuple[Distribution[T_co], Fraction]:
        return absorbed(start, lambda state: self._next(state)._odds(budget), self._until, budget)

    def _count(self, budget: Budget) -> Distribution[T_co]:
        outer = budget.advice
        budget.advice = (
            "repeat() visits every state that it can reach: cap any number in the state that can "
            "grow without end, estimate the odds with sample()"
        )
        odds, self._rounds = self._absorbed(self._start, budget)
        budget.advice = outer
        return odds

    def _described(self) -> str:
        return f"repeat({shown(self._start)}, {shown(self._step)}, until={shown(self._until)})"


@overload
def repeat(
    start: T, step: Callable[[T], Mechanic[T]], *, until: Callable[[T], object]
) -> Loop[T]: ...
@overload
def repeat(start: T, step: Callable[[T], Mechanic[T]], *, until: T) -> Loop[T]: ...
def repeat(start: T, step: Callable[[T], Mechanic[T]], *, until: object) -> Loop[T]:
    """Roll `step(state)` for the next state until the condition holds, which it may at the start.

    The odds are exact even where states recur.
    """
    return Loop(start, step, until)
