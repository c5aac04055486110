"""Explores any procedure, by running it from the top once for each path through its rolls."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from opcode import opmap
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._graph.graph import After, Asked, Choice, Graph
from tabledice._procedures.roller import PAUSED, Call, Halt, Roller, check_request
from tabledice._rolls.choices import by_policy, left_open, options_of
from tabledice._rolls.tray import SecretLabel
from tabledice._values.plain import shown
from tabledice.errors import ImpureProcedure

T = TypeVar("T")

# What was asked at each step, a mechanic or a `Choice`, and the value that it was given.
Path = tuple[tuple[Any, Any], ...]

# The work in making a mechanic that is thrown away, as a procedure does along a known path.
_REBUILDING = 30
_USUAL_WAYS = 6
_ADDRESS = re.compile(r"0x[0-9a-fA-F]*")
_RETURN, _CACHE = opmap["RETURN_VALUE"], opmap["CACHE"]


class Replays:
    """What has been learned from replaying one function's code."""

    def __init__(self, patience: float, give_up: Callable[[Call[Any], After], None]) -> None:
        # About how many microseconds of replaying may still be taken on before `give_up` is asked.
        self.patience = patience
        self.give_up = give_up
        self.runs = self.due = 0
        self.witnesses: list[Witness] = []
        self._checks = 0

    def check(self, least: int) -> None:
        """Run the witnesses again, so that at least so many runs have been repeated in all."""
        witnesses, self.witnesses = self.witnesses, []
        reruns = max(len(witnesses), least - self._checks) if witnesses else 0
        self._checks += reruns
        for rerun in range(reruns):
            witnesses[-1 - rerun % len(witnesses)].check(self)


class Replaying(Roller):
    """Answers from a path, and pauses the procedure at the first request beyond it.

    `before` is the path up to an earlier request, and `last` is that request.
    """

    __slots__ = (
        "stop",
        *("_after", "_before", "_call", "_depth", "_is_last", "_last", "_rebuilt", "_replays"),
        *("_throw", "asked", "path"),
    )

    def __init__(
        self, replays: Replays, call: Call[Any], after: After, before: Path = (), last: Any = None
    ) -> None:
        self._replays, self._call, self._after = replays, call, after
        self._before = self.path = before
        self._last = last
        self._depth = self._rebuilt = 0
        self.asked: Any = None

    def follow(self, value: Any) -> int:
        """The state that is reached when the last request gives this value."""
        replays, after, call = self._replays, self._after, self._call
        if self._last is not None:
            if replays.patience < 0:
                replays.give_up(call, after)
            self.path = (*self._before, (self._last, value))
            self._depth = self._rebuilt = 0
        result = call._run(self)
        path = self.path
        if self._depth != len(path):
            raise impure(call)
        after.graph.budget.work -= 15 + 4 * len(path) + _REBUILDING * self._rebuilt
        replays.runs += 1
        if replays.runs > replays.due:
            # Ever wider steps spread the checks over all the paths, however many there are.
            replays.due += 1 + replays.runs // 3
            replays.witnesses.append(Witness(call, after, path, result, self.asked))
        return self._paused() if result is PAUSED else after[result]

    def _paused(self) -> int:
        after, call, path, asked = self._after, self._call, self.path, self.asked
        graph, is_choice = after.graph, type(asked) is Choice
        if not is_choice and self._is_last:
            return graph.enter(asked, after)
        fork = asked if is_choice else self._throw
        follow = Replaying(self._replays, call, after, path, asked).follow
        rebuilt = self._rebuilt + (not is_choice and not asked._is_plain)
        ways = len(fork.outcomes) if fork else _USUAL_WAYS
        self._replays.patience -= 5 + ways * (3 + len(path) + 4 * rebuilt)
        facts = _facts(call, path) if graph.situations is not None else {}
        if fork is None:
            return graph.enter(asked, after.within(follow, facts))
        state = graph.add(fork, follow)
        if is_choice and graph.situations is not None:
            graph.situations[state] = Asked(after, call._function, self.stop, facts)
        return state

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        if self._depth < len(self.path) and not self._failure:
            earlier, value = self.path[self._depth]
            if earlier is mechanic or self._matches(earlier, mechanic):
                self._depth += 1
                return value  # type: ignore[no-any-return]
        try:
            self._at_the_end()
            check_request(mechanic, label)
            self._ask(mechanic, label, _is_returned(sys._getframe(1)))
        except Exception as error:
            raise self._fail(error) from None
        self._failure = PAUSED
        raise Halt

    def choose(self, options: Iterable[T], label: str | None = None, *, by: object = None) -> T:
        try:
            if self._failure:
                self._at_the_end()
            listed = options_of(options, label, by)
            if len(listed) == 1:
                return listed[0]  # type: ignore[no-any-return]
            choice = Choice(listed, label, by)
            if self._depth < len(self.path) and self._matches(self.path[self._depth][0], choice):
                self._depth += 1
                return self.path[self._depth - 1][1]  # type: ignore[no-any-return]
            self._at_the_end()
            policy = self._after.scope.policy
            if function := policy and policy.function_for(by):
                rolled = [value for _, value in self.path]
                option: T = by_policy(function, self._call._decision(listed, label, by, rolled))
                self.path += ((choice, option),)
                self._depth += 1
                self._rebuilt += 3
                return option
            if not self._after.graph.has_choices:
                raise left_open(label)
        except Exception as error:
            raise self._fail(error) from None
        self.asked, self._failure = choice, PAUSED
        self.stop = sys._getframe(1).f_lasti
        raise Halt

    def _matches(self, earlier: object, request: object) -> bool:
        self._rebuilt += 1
        return type(earlier) is type(request)

    def _at_the_end(self) -> None:
        if self._failure is PAUSED:
            raise Halt
        self._check()
        if self._depth < len(self.path):
            raise impure(self._call)
        budget = self._after.graph.budget
        if self._depth >= budget.limits.dice:
            raise budget.exceeded("dice", "One path rolls too many times")

    def _ask(self, mechanic: Mechanic[Any], label: str | None, is_last: bool) -> None:
        # Counted before the procedure is left, while all that the mechanic captured is as it was.
        after, graph = self._after, self._after.graph
        if type(label) is SecretLabel:
            graph.budget.meet_secret()
        self.asked, self._is_last = mechanic, is_last
        self._throw = graph.throw_of(mechanic, after.scope, is_last=is_last)


def _facts(call: Call[Any], path: Path) -> dict[str, Any]:
    return call._arguments() | ({"rolled": tuple([value for _, value in path])} if path else {})


def _is_returned(frame: FrameType) -> bool:
    """Whether the frame is a procedure's own, and is about to return what it is now calling."""
    caller = frame.f_back
    if caller is None or caller.f_code is not Call._run.__code__:
        return False
    code, place = frame.f_code.co_code, frame.f_lasti + 2
    while code[place] == _CACHE:
        place += 2
    return code[place] == _RETURN


class _Checking(Replaying):
    """Follows a path that was run before, and compares each request with what it was then."""

    __slots__ = ()

    def _matches(self, earlier: object, request: object) -> bool:
        return _alike(earlier, request, self._after.graph)

    def _ask(self, mechanic: Mechanic[Any], label: str | None, is_last: bool) -> None:
        self.asked = mechanic


class Witness(NamedTuple):
    """A run that is to be repeated, with what it returned or what it asked for next."""

    call: Call[Any]
    after: After
    path: Path
    result: Any
    asked: Any

    def check(self, replays: Replays) -> None:
        roller = _Checking(replays, self.call, self.after, self.path)
        again = self.call._run(roller)
        if roller._depth != len(self.path) or (again is PAUSED) != (self.result is PAUSED):
            raise impure(self.call)
        if again is PAUSED and not _alike(self.asked, roller.asked, self.after.graph):
            raise impure(self.call)
        if again != self.result:
            raise ImpureProcedure(
                f"{impure(self.call)} It gave {shown(self.result)} and then {shown(again)}. If "
                "those are meant to be equal, return a record that compares by value "
                "(@attrs.frozen), with no NaN in it."
            )


def _alike(one: Any, other: Any, graph: Graph) -> bool:
    if type(one) is not type(other):
        return False
    if type(one) is Choice:
        one, other = (one.outcomes, one.label, one.by), (other.outcomes, other.label, other.by)
    keys = graph.shared.keys
    return one is other or keys.of(one) == keys.of(other) or _words(one) == _words(other)


def _words(request: object) -> str:
    return _ADDRESS.sub("", repr(request))


def impure(call: Call[Any]) -> ImpureProcedure:
    return ImpureProcedure(
        f"{shown(call._function)}() did two different things when given the same rolls, so it has "
        "no odds. Take all chance from its `roll` argument, not from `random` or mechanic.roll(), "
        "and do not change anything outside it, its arguments included."
    )
