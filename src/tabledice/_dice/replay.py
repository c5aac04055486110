"""Explores any procedure, by running it from the top once for each path through its rolls."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from functools import partial
from opcode import opmap
from types import FrameType
from typing import Any, NamedTuple, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._dice.choices import by_policy, left_open, options_of
from tabledice._dice.roller import PAUSED, Call, Halt, Roller, check_request
from tabledice._dice.tray import SecretLabel
from tabledice._graph.graph import After, Asked, Choice, Graph, Throw
from tabledice._values.plain import shown
from tabledice.errors import ImpureProcedure

T = TypeVar("T")

# What was asked at each step, a mechanic or a `Choice`, and the value that it was given.
Path = tuple[tuple[Any, Any], ...]

# The work in making a mechanic that is thrown away, as a procedure does along a known path.
_REBUILDING = 40
_ADDRESS = re.compile(r"0x[0-9a-fA-F]*")
_RETURN, _CACHE = opmap["RETURN_VALUE"], opmap["CACHE"]


class Replaying(Roller):
    """Answers from a path, and pauses the procedure at the first request beyond it."""

    __slots__ = ("_after", "_call", "_depth", "asked", "is_last", "path", "rebuilt", "throw")

    def __init__(self, call: Call[Any], after: After, path: Path) -> None:
        self._call, self._after, self.path = call, after, path
        self._depth = self.rebuilt = 0
        self.asked: Any = None
        self.throw: Throw | None = None
        self.is_last = False

    def run(self) -> Any:
        result = self._call._run(self)
        if self._depth != len(self.path):
            raise impure(self._call)
        return result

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
                self.rebuilt += 3
                return option
            if not self._after.graph.has_choices:
                raise left_open(label)
        except Exception as error:
            raise self._fail(error) from None
        self.asked, self._failure = choice, PAUSED
        raise Halt

    def _matches(self, earlier: object, request: object) -> bool:
        self.rebuilt += 1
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
        self.asked, self.is_last = mechanic, is_last
        self.throw = graph.throw_of(mechanic, after.scope, is_last=is_last)


def replayed(
    call: Call[Any], after: After, path: Path, go_on: Any
) -> tuple[int, Replaying, object]:
    """The state that a path leads to, and the run that found it with its result.

    `go_on(call, after, path)` is to give the state for a longer path.
    """
    graph, roller = after.graph, Replaying(call, after, path)
    result = roller.run()
    path, asked = roller.path, roller.asked
    graph.budget.spend(60 + 8 * len(path) + _REBUILDING * roller.rebuilt)
    if result is not PAUSED:
        return after[result], roller, result
    if roller.is_last:
        return graph.enter(asked, after), roller, result
    follow = partial(_further, go_on, call, after, path, asked)
    if roller.throw:
        return graph.add(roller.throw, follow), roller, result
    facts = _facts(call, path) if graph.situations is not None else {}
    if type(asked) is not Choice:
        return graph.enter(asked, after.within(follow, facts)), roller, result
    state = graph.add(asked, follow)
    if graph.situations is not None:
        graph.situations[state] = Asked(after, call._function, None, facts)
    return state, roller, result


def _further(go_on: Any, call: Call[Any], after: After, path: Path, asked: Any, value: Any) -> int:
    return go_on(call, after, (*path, (asked, value)))  # type: ignore[no-any-return]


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

    def check(self) -> None:
        roller = _Checking(self.call, self.after, self.path)
        again = roller.run()
        if len(roller.path) > len(self.path) or (again is PAUSED) != (self.result is PAUSED):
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
