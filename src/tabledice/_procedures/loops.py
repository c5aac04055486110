"""Rolling round after round until something is true."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar, overload

import attrs

from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic, too_deep
from tabledice._graph.forward import RARE, Chain, chain_of
from tabledice._graph.graph import After, ChoiceOpen, DiceFork, Graph, explored
from tabledice._graph.scope import Scope
from tabledice._limits import Budget, Limits, chosen
from tabledice._odds.distribution import Distribution
from tabledice._procedures.procedures import Procedure
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue, Predicate, predicate
from tabledice._values.plain import require_function, require_hashable, shown, whole
from tabledice.errors import InvalidType, LimitExceeded

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# `until=None` means the state None, so another value must stand for leaving it out.
_NOT_GIVEN: Any = ...
_ADVICE = (
    "repeat() visits every state that it can reach: cap any number in the state that can grow "
    "without end, count in floats with exact=False, estimate the odds with sample()"
)
_DEEPEST_COPIED = 8
# Given the number of rounds rolled and the final state, the state of the graph that follows.
Leave = Callable[[int, Any], int]


class Loop(Mechanic[T_co]):
    """What `repeat` gives: a mechanic whose value is the final state."""

    __slots__ = ("_start", "_step", "_times", "_until")

    _passes_choices = True

    def __init__(
        self,
        start: T_co,
        step: Callable[[Any], Mechanic[Any]],
        until: object,
        times: int | None = None,
    ) -> None:
        if isinstance(start, NotAValue):
            raise InvalidType(
                f"A loop starts from a value, and {shown(start)} has not been rolled. "
                "Write start.then(lambda state: repeat(state, ...))."
            )
        require_hashable(start)
        require_function(step, "The step of repeat()")
        if until is _NOT_GIVEN and times is None:
            raise InvalidType("repeat() must be told when to stop. Give until=, times= or both.")
        self._start = start
        self._step = step
        self._until: Predicate = _never if until is _NOT_GIVEN else predicate(until)
        self._times = None if times is None else whole(times, "times")

    def __setstate__(self, state: tuple[Any, dict[str, Any]]) -> None:
        self._start, self._step, self._until = (state[1][n] for n in ("_start", "_step", "_until"))
        self._times = state[1].get("_times")

    def rounds(self) -> Mechanic[int]:
        """How many times the step is rolled.

        Where that has no bound, it is cut at the first round that under one roll in a billion
        reaches, when counted as when rolled.
        """
        return Rounds(self)

    def expected_rounds(self, *, limits: Limits | None = None) -> Fraction:
        """How many times the step is rolled, on average. Nothing is cut."""
        try:
            return self._chain_of_rounds(Budget(chosen(limits))).mean_gain()
        except RecursionError:
            raise too_deep() from None

    def _next(self, state: Any) -> Mechanic[Any]:
        step = self._step(state)
        require_mechanic(step, "What the step of repeat() returns")
        return step

    def _roll(self, tray: Tray) -> T_co:
        state: T_co = self._rolled(tray, _never)[1]
        return state

    def _rolled(self, tray: Tray, is_cut: Callable[[int], bool]) -> tuple[int, Any]:
        state, rounds = self._start, 0
        try:
            while not (rounds == self._times or self._until(state) or is_cut(rounds)):
                tray.wave += 1
                tray.spend(300)
                step, counted = self._next(state), tray.thrown - tray.spared
                state = tray.rolled(tray.place(), step, step._roll(tray))
                tray.end_round(counted)
                rounds += 1
        except LimitExceeded:
            # If it ran so long because it is stuck, that is the more useful thing to say.
            if self._times is None:
                with contextlib.suppress(LimitExceeded, ChoiceOpen):
                    Loop(state, self._step, self._until)._count(_aside(tray, 3))
            raise
        return rounds, state

    def _count(self, budget: Budget) -> Distribution[T_co]:
        outer, budget.advice = budget.advice, _ADVICE
        graph = explored(budget, lambda graph: self._enter(graph, graph.ending()))
        graph.rankings()
        odds = chain_of(graph).ends()
        budget.advice = outer
        return odds

    def _chain_of_rounds(self, budget: Budget) -> Chain:
        budget.advice = _ADVICE
        graph = explored(budget, lambda graph: self._enter_gaining(graph, graph.ending()))
        graph.rankings()
        return chain_of(graph)

    def _enter(self, graph: Graph, after: After) -> int:
        return _Explorer(self, after, lambda _, state: after[state]).begin()

    def _enter_gaining(self, graph: Graph, after: After) -> int:
        """Each round gains 1, and the value at the end is 0."""
        return _Explorer(self, after, lambda _, state: after[0], gains=True).begin()

    def _described(self) -> str:
        until = [] if self._until is _never else [f"until={shown(self._until)}"]
        times = [] if self._times is None else [f"times={self._times}"]
        return f"repeat({', '.join([shown(self._start), shown(self._step), *until, *times])})"


class _Explorer:
    """Adds a loop's states to a graph. Where rounds are numbered, each has states of its own."""

    def __init__(
        self,
        loop: Loop[Any],
        after: After,
        leave: Leave,
        *,
        gains: bool = False,
        counts: bool = False,
    ) -> None:
        self._loop, self._after, self._leave, self._gains = loop, after, leave, gains
        self._graph = after.graph
        self._is_numbered = counts or loop._times is not None
        self._rounds: list[After] = []
        self._steps: dict[Any, DiceFork | Graph | Mechanic[Any]] = {}

    def begin(self) -> int:
        self._graph.has_loop = True
        return self._round(0)[self._loop._start]

    def _round(self, done: int) -> After:
        """What follows from each state, once so many rounds are done."""
        if done == len(self._rounds):
            follow = partial(self._numbered, done) if self._is_numbered else self._any_round
            self._rounds.append(self._after.within(follow, {"round": done} if done else None))
            self._graph.loops.append(self._rounds[done])
        return self._rounds[done]

    def _any_round(self, state: Any) -> int:
        loop, graph, after = self._loop, self._graph, self._rounds[0]
        if loop._until(state):
            return self._leave(0, state)
        step = loop._next(state)
        # Steps that are procedures often meet again part of the way through.
        begins = step._enter(graph, after) if type(step) is Procedure else graph.enter(step, after)
        return graph.gaining(1, begins) if self._gains else begins

    def _numbered(self, done: int, state: Any) -> int:
        loop, graph = self._loop, self._graph
        if done == loop._times or (state not in self._steps and loop._until(state)):
            return self._leave(done, state)
        after = self._round(done + 1)
        if state not in self._steps:
            self._steps[state] = self._for_every_round(loop._next(state), after.scope)
        step = self._steps[state]
        if isinstance(step, DiceFork):
            begins = graph.add(step, after.__getitem__)
        else:
            begins = (
                graph.copy_of(step, after) if isinstance(step, Graph) else step._enter(graph, after)
            )
        return graph.gaining(1, begins) if self._gains else begins

    def _for_every_round(
        self, step: Mechanic[Any], scope: Scope
    ) -> DiceFork | Graph | Mechanic[Any]:
        """A step is explored once, unless the situation of each choice in it is wanted."""
        graph = self._graph
        if throw := graph.throw_of(step, scope):
            return throw
        if graph.situations is not None or len(graph.shared.graphs) > _DEEPEST_COPIED:
            return step
        return explored(
            graph.budget, lambda part: step._enter(part, part.ending(scope)), has_choices=True
        )


class Rounds(Mechanic[int]):
    __slots__ = ("_cut", "_loop")

    _derived = ("_cut",)
    _passes_choices = True
    _counts_rounds = True

    def __init__(self, loop: Loop[Any]) -> None:
        self._loop = loop
        # The cut that was last found, with the policy and the limits that it was found under.
        self._cut: tuple[object, int | None] | None = None

    def _roll(self, tray: Tray) -> int:
        find = tray.chooser.cut_of(self) or partial(self._found_cut, tray)
        seen, one_in = len(tray.throws), 1
        cut: list[int | None] = []

        def is_cut(rounds: int) -> bool:
            nonlocal seen, one_in
            if not cut:
                # Finding the cut takes a count, and only a rare enough roll can have reached it.
                one_in *= math.prod(
                    [die._sides ** len(faces) for die, faces, *_ in tray.throws[seen:]]
                )
                seen = len(tray.throws)
                if one_in <= RARE:
                    return False
                cut.append(find())
            return rounds == cut[0]

        return self._loop._rolled(tray, is_cut)[0]

    def _found_cut(self, tray: Tray) -> int | None:
        """None if the rounds have a bound, depend on an open choice, or are too much to count."""
        asked = (tray.policy, tray.limits)
        if self._cut is None or self._cut[0] != asked:
            self._cut = asked, None
            with contextlib.suppress(LimitExceeded, ChoiceOpen):
                chain = self._loop._chain_of_rounds(_aside(tray, 1))
                self._cut = asked, chain.totals(cuts=True)[1]
        return self._cut[1]

    def _count(self, budget: Budget) -> Distribution[int]:
        outer = budget.advice
        odds, _ = self._loop._chain_of_rounds(budget).totals(cuts=True)
        budget.advice = outer
        return odds

    def _enter(self, graph: Graph, after: After) -> int:
        if after.is_sum:
            return self._loop._enter_gaining(graph, after)
        return _Explorer(self._loop, after, lambda done, _: after[done], counts=True).begin()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rounds, (self._loop,)

    def _described(self) -> str:
        return f"{self._loop!r}.rounds()"


def _never(_: object) -> bool:
    return False


def _aside(tray: Tray, share: int) -> Budget:
    """A small budget for a count that a roll would like, but can do without."""
    work = min(tray.limits.work, Limits.CHAT.work) // share + 1
    budget = Budget(attrs.evolve(tray.limits, work=work))
    budget.scope = Scope(Scope(), tray.policy) if tray.policy else None
    return budget


@overload
def repeat(
    start: T,
    step: Callable[[T], Mechanic[T]],
    *,
    until: Callable[[T], object],
    times: int | None = None,
) -> Loop[T]: ...
@overload
def repeat(
    start: T, step: Callable[[T], Mechanic[T]], *, until: T, times: int | None = None
) -> Loop[T]: ...
@overload
def repeat(start: T, step: Callable[[T], Mechanic[T]], *, times: int) -> Loop[T]: ...
def repeat(
    start: T,
    step: Callable[[T], Mechanic[T]],
    *,
    until: object = _NOT_GIVEN,
    times: int | None = None,
) -> Loop[T]:
    """Roll `step(state)` for the next state, until the condition holds, which it may at the start,
    or for so many `times`. Give either or both.

    The odds are exact even where states recur.
    """
    return Loop(start, step, until, times)
