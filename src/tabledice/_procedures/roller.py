"""The `roll` that a procedure is given, and how a procedure is run with one."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic
from tabledice._rolls.choices import Decision, by_policy, options_of
from tabledice._rolls.tray import Tray, label_text
from tabledice._values.conditions import NotAValue
from tabledice._values.keys import Keys
from tabledice._values.plain import NUMBER_TYPES, require_hashable, shown
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")


class Roller:
    """The `roll` that a procedure is given: `roll(mechanic, label)` is the mechanic's value."""

    __slots__ = ("_failure",)

    _has_state = True
    # Set once a roll has failed, so that the procedure cannot carry on as if it had not.
    _failure: Exception | None

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        raise NotImplementedError

    def choose(self, options: Iterable[T], label: str | None = None, *, by: object = None) -> T:
        """One of the options, chosen by the player `by`, who knows all that has been rolled.

        `roll(choices=...)` answers it, `played` makes it by a rule, and `solve` makes it best.
        """
        raise NotImplementedError

    def _check(self) -> None:
        if self._failure is _FINISHED:
            raise InvalidValue(
                "This `roll` belongs to a procedure that has returned. Roll inside it."
            )
        if self._failure is not None:
            raise self._failure

    def _fail(self, error: Exception) -> BaseException:
        self._failure = self._failure or error
        return error if self._failure is _FINISHED else Halt()


class Halt(BaseException):
    """Carries a failed roll out through the procedure, past its `except Exception`."""


_FINISHED = InvalidValue()
# As a roller's failure, this stops the procedure with no error, and is then its result.
PAUSED = InvalidValue()


class Call(Mechanic[T]):
    """A function that takes `roll`, with its other arguments."""

    __slots__ = ("_args", "_function", "_kwargs")

    _shortcut = None

    def __init__(
        self, function: Callable[..., T], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        self._function = function
        self._args = args
        self._kwargs = kwargs

    def _key_in(self, keys: Keys) -> Hashable:
        named = keys.of(tuple(self._kwargs.items())) if self._kwargs else None
        return keys.of(self._function), keys.of(self._args), named

    def _run(self, roller: Roller) -> Any:
        roller._failure = None
        try:
            value = self._function(roller, *self._args, **self._kwargs)
        except (Halt, Exception):
            if roller._failure is None:
                raise
        finally:
            failure, roller._failure = roller._failure, _FINISHED
        if failure is PAUSED:
            return PAUSED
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
        value: T = self._run(_Rolling(tray, self))
        return value

    def _arguments(self) -> dict[str, Any]:
        """By name, with the defaults filled in."""
        function = self._function
        code = getattr(function, "__code__", None)
        is_plain: object = not (self._kwargs or hasattr(function, "__wrapped__"))
        is_plain = is_plain and code and not (code.co_kwonlyargcount or code.co_flags & _TAKES_ANY)
        if code and is_plain and code.co_argcount == len(self._args) + 1:
            return dict(zip(code.co_varnames[1:], self._args, strict=False))
        place = int(hasattr(function, "_method"))
        signature = inspect.signature(function)
        bound = signature.bind(*self._args[:place], None, *self._args[place:], **self._kwargs)
        bound.apply_defaults()
        del bound.arguments[list(signature.parameters)[place]]
        return bound.arguments

    def _decision(
        self, options: tuple[Any, ...], label: str | None, by: object, rolled: Iterable[Any]
    ) -> Decision[Any]:
        return Decision(
            options=options, label=label, by=by, arguments=self._arguments(), rolled=tuple(rolled)
        )

    def _described(self) -> str:
        named = [f"{name}={shown(value)}" for name, value in self._kwargs.items()]
        return f"{shown(self._function)}({', '.join([*map(shown, self._args), *named])})"


_TAKES_ANY = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS


def check_request(mechanic: object, label: object) -> None:
    require_mechanic(mechanic, "What a procedure rolls")
    if label is not None:
        label_text(label)


class _Rolling(Roller):
    __slots__ = ("_call", "_rolled", "_tray")

    def __init__(self, tray: Tray, call: Call[Any]) -> None:
        self._tray = tray
        self._call = call
        self._rolled: list[Any] = []

    def __call__(self, mechanic: Mechanic[T], label: str | None = None) -> T:
        tray = self._tray
        outer = tray.label
        try:
            if self._failure:
                self._check()
            if label is not None or not isinstance(mechanic, Mechanic):
                check_request(mechanic, label)
            tray.spend(60)
            tray.wave += 1
            if label:
                tray.label = tray.within(label)
            notes = tray.parts
            start, noted = tray.thrown, len(notes)
            value = mechanic._roll(tray)
            notes.append((mechanic, value, label, start, noted, tray.thrown, len(notes)))
        except Exception as error:
            raise self._fail(error) from None
        finally:
            tray.label = outer
        self._rolled.append(value)
        return value

    def choose(self, options: Iterable[T], label: str | None = None, *, by: object = None) -> T:
        tray = self._tray
        try:
            self._check()
            listed = options_of(options, label, by)
            tray.spend(100 + 2 * len(listed))
            option: T = listed[0]
            if len(listed) > 1:
                decision = self._call._decision(listed, label, by, self._rolled)
                if tray.policy and (function := tray.policy.function_for(by)):
                    option = by_policy(function, decision)
                else:
                    option = tray.chooser.choose(decision, len(tray.choices))
                tray.chose(decision, option)
                self._rolled.append(option)
        except Exception as error:
            raise self._fail(error) from None
        return option
