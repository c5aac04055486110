"""Mechanics written as ordinary functions."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic
from tabledice._dice.tray import Tray, label_text
from tabledice._limits import Budget, product_work
from tabledice._odds.distribution import Distribution, weighted
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import NUMBER_TYPES, require_hashable, shown
from tabledice._values.ranking import Ranking, note_order
from tabledice.errors import ImpureProcedure, InvalidType, InvalidValue

T = TypeVar("T")

# How many paths are run a second time to see that they give the same again. With this many, a
# hidden coin flip goes unnoticed about once in a million counts.
_RERUNS = 20
# The work in making a mechanic that is thrown away, as a procedure does along a known path.
_REBUILDING = 60


class Roller:
    """The `roll` that a procedure is given: `roll(mechanic, label)` is the mechanic's value."""

    __slots__ = ("_failure",)

    # Set once a roll has failed, so that the procedure cannot carry on as if it had not.
    _failure: Exception | None

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        raise NotImplementedError

    def _fail(self, error: Exception) -> BaseException:
        self._failure = self._failure or error
        return error if self._failure is _FINISHED else _Halt()


class _Halt(BaseException):
    """Carries a failed roll out through the procedure, past its `except Exception`."""


_FINISHED = InvalidValue()


def _check_call(roller: Roller, mechanic: object, label: object) -> None:
    if roller._failure is _FINISHED:
        raise InvalidValue("This `roll` belongs to a procedure that has returned. Roll inside it.")
    if roller._failure is not None:
        raise roller._failure
    require_mechanic(mechanic, "What a procedure rolls")
    if label is not None:
        label_text(label)


class _Rolling(Roller):
    __slots__ = ("_tray",)

    def __init__(self, tray: Tray) -> None:
        self._failure = None
        self._tray = tray

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        tray = self._tray
        outer = tray.label
        try:
            _check_call(self, mechanic, label)
            tray.spend(60)
            tray.wave += 1
            if label:
                tray.label = tray.within(label)
            return tray.rolled(tray.place(), mechanic, mechanic._roll(tray), label)
        except Exception as error:
            raise self._fail(error) from None
        finally:
            tray.label = outer


class _Call:
    """One `roll` on the current path: its outcomes, the one being followed, and the path's odds."""

    __slots__ = ("before", "index", "mechanic", "outcomes", "total", "value", "weight")

    def __init__(
        self, mechanic: Mechanic[Any], odds: Distribution[Any], last: _Call | None
    ) -> None:
        self.mechanic = mechanic
        self.outcomes = iter(odds._weights.items())
        self.before: int = last.weight if last else 1
        self.total: int = odds._total * last.total if last else odds._total
        self.advance()

    def advance(self) -> bool:
        for self.value, weight in self.outcomes:  # noqa: B020
            self.weight: int = self.before * weight
            return True
        return False


class _Exploring(Roller):
    """Answers each call from the current path, and extends the path where it ends."""

    __slots__ = ("_budget", "_depth", "_name", "_path", "_rankings", "_rebuilt")

    def __init__(self, name: str, budget: Budget) -> None:
        self._name = name
        self._budget = budget
        self._path: list[_Call] = []
        self._depth = self._rebuilt = 0
        self._rankings: list[Ranking] = []

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        depth, path = self._depth, self._path
        self._depth = depth + 1
        if depth < len(path) and type(mechanic) is type(path[depth].mechanic) and not self._failure:
            call = path[depth]
            if mechanic is not call.mechanic:
                self._rebuilt += 1
            value: T = call.value
            return value
        try:
            _check_call(self, mechanic, label)
            if depth < len(path):
                raise _impure(self._name)
            if depth >= self._budget.limits.dice:
                raise self._budget.exceeded("dice", "One path rolls too many times")
            odds = mechanic._odds(self._budget)
            note_order(self._rankings, odds._ranking)
            path.append(_Call(mechanic, odds, path[-1] if path else None))
        except Exception as error:
            raise self._fail(error) from None
        value = path[depth].value
        return value


class _Repeating(Roller):
    """Follows a path that was run before, and checks each call against what it was then."""

    __slots__ = ("_calls", "_name")

    def __init__(self, name: str, calls: list[tuple[Mechanic[Any], Any]]) -> None:
        self._name = name
        self._calls = calls[::-1]

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        if self._calls:
            earlier, value = self._calls.pop()
            if earlier is mechanic or _description(earlier) == _description(mechanic):
                return value  # type: ignore[no-any-return]
        raise self._fail(_impure(self._name))


def _description(mechanic: object) -> str:
    return re.sub(r"0x[0-9a-fA-F]*", "", repr(mechanic))


def _reruns(name: str, budget: Budget) -> int:
    """A procedure that is counted over and over, as the step of a loop is, is checked ever less."""
    if budget.counted is None:
        budget.counted = {}
    times = budget.counted[name] = budget.counted.get(name, 0) + 1
    return _RERUNS if times == 1 else _RERUNS // 5 if times.bit_count() == 1 else 0


def _unequal(name: str, first: object, second: object) -> ImpureProcedure:
    return ImpureProcedure(
        f"{_impure(name)} It gave {shown(first)} and then {shown(second)}. If those are meant to "
        "be equal, return a record that compares by value (@attrs.frozen), with no NaN in it."
    )


def _impure(name: str) -> ImpureProcedure:
    return ImpureProcedure(
        f"{name}() did two different things when given the same rolls, so it has no odds. Take "
        "all chance from its `roll` argument, not from `random` or mechanic.roll(), and do not "
        "change anything outside it, its arguments included."
    )


class Procedure(Mechanic[T]):
    __slots__ = ("_args", "_function", "_kwargs")

    def __init__(
        self, function: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._function = function
        self._args = args
        self._kwargs = kwargs

    def _run(self, roller: Roller) -> T:
        roller._failure = None
        try:
            value = self._function(roller, *self._args, **self._kwargs)
        except (_Halt, Exception):
            if roller._failure is None:
                raise
        finally:
            failure, roller._failure = roller._failure, _FINISHED
        if failure is not None:
            raise failure
        if type(value) not in NUMBER_TYPES:
            if isinstance(value, NotAValue):
                raise InvalidType(
                    f"{shown(self._function)}() returned {shown(value)} without rolling it. "
                    "Write `return roll(...)`."
                )
            require_hashable(value)
        return value

    def _roll(self, tray: Tray) -> T:
        return self._run(_Rolling(tray))

    def _count(self, budget: Budget) -> Distribution[T]:
        outer = budget.advice
        budget.advice = (
            f"{shown(self._function)}() is run once for each path through its rolls: roll many "
            "dice as one pool(), write loops with repeat(), estimate the odds with sample()"
        )
        odds = self._explore(budget)
        budget.advice = outer
        return odds

    def _explore(self, budget: Budget) -> Distribution[T]:
        """Run every path, depth first, branching on the values that the calls give."""
        roller = _Exploring(shown(self._function), budget)
        path = roller._path
        reruns = _reruns(roller._name, budget)
        paths = due = 0
        witnesses: list[tuple[list[tuple[Mechanic[Any], Any]], T]] = []
        by_total: dict[int, dict[T, int]] = {}
        while True:
            roller._depth = roller._rebuilt = 0
            value = self._run(roller)
            if roller._depth != len(path):
                raise _impure(roller._name)
            if reruns and paths == due:
                # Ever wider steps spread the witnesses over all the paths, however many there are.
                due += 1 + paths // 4
                witnesses.append(([(call.mechanic, call.value) for call in path], value))
            paths += 1
            total, weight = (path[-1].total, path[-1].weight) if path else (1, 1)
            weights = by_total.setdefault(total, {})
            weights[value] = weights.get(value, 0) + weight
            budget.spend(
                120 + 12 * len(path) + _REBUILDING * roller._rebuilt + total.bit_length() // 32
            )
            budget.admit(len(weights))
            while path and not path[-1].advance():
                path.pop()
            if not path:
                break

        for rerun in range(max(reruns, len(witnesses))):
            calls, value = witnesses[rerun % len(witnesses)]
            repeating = _Repeating(roller._name, calls)
            again = self._run(repeating)
            if repeating._calls:
                raise _impure(roller._name)
            if again != value:
                raise _unequal(roller._name, value, again)
        return _merged(by_total, budget)._ordered_like(roller._rankings)

    def __reduce__(self) -> tuple[Any, ...]:
        # The decorator usually takes over the function's name, which is what pickle goes by.
        found: Any = sys.modules.get(self._function.__module__)
        for part in getattr(self._function, "__qualname__", "").split("."):
            found = getattr(found, part, None)
        if getattr(found, "_procedure", None) is self._function:
            return _behind, (found, self._args, self._kwargs)
        return Procedure, (self._function, self._args, self._kwargs)

    def _described(self) -> str:
        named = [f"{name}={shown(value)}" for name, value in self._kwargs.items()]
        return f"{shown(self._function)}({', '.join([*map(shown, self._args), *named])})"


def _behind(decorated: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Procedure[Any]:
    return Procedure(decorated._procedure, args, kwargs)


def _merged(by_total: dict[int, dict[T, int]], budget: Budget) -> Distribution[T]:
    bits = max(by_total).bit_length()
    budget.spend(sum(map(len, by_total.values())) * product_work(bits, bits))
    common = math.lcm(*by_total)
    merged: dict[T, int] = {}
    for total, weights in by_total.items():
        scale = common // total
        for value, weight in weights.items():
            merged[value] = merged.get(value, 0) + weight * scale
    return weighted(merged, common)
