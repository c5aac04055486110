"""A host's own functions, such as a game system adds to its table's notation."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

import attrs

from tabledice._dice.base import Mechanic, constant
from tabledice._values.plain import shown
from tabledice.errors import InvalidType, InvalidValue, TableDiceError
from tabledice.notation._arithmetic import MOST_DIGITS
from tabledice.notation._tree import Exact
from tabledice.notation._variables import exact_number

Functions: TypeAlias = Mapping[str, Callable[..., object]]

_NAME = re.compile(r"(?![dwt](?:[0-9]|$))[a-z][a-z0-9_]*", re.I | re.A)


@attrs.frozen
class HostFunction:
    name: str
    function: Callable[..., object]

    def check_arguments(self, count: int) -> None:
        try:
            signature = inspect.signature(self.function)
        except ValueError:  # Some built-in functions have none.
            return
        try:
            signature.bind(*range(count))
        except TypeError:
            names = ", ".join(signature.parameters)
            raise InvalidValue(f"{self.name}({names}) cannot take {count} numbers.") from None

    def __call__(self, *numbers: Exact) -> Exact | Mechanic[Exact]:
        try:
            result = self.function(*numbers)
        except TableDiceError:
            raise
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            # A stranger reads this, so it leaves out the host's own message.
            call = f"{self.name}({', '.join(map(str, numbers[:5]))})"
            raise InvalidValue(f"{call} has no value ({type(error).__name__}).") from error
        return result.map(self._number) if isinstance(result, Mechanic) else self._number(result)

    def mechanic(self, numbers: tuple[Exact, ...]) -> Mechanic[Exact]:
        result = self(*numbers)
        return result if isinstance(result, Mechanic) else constant(result)

    def _number(self, result: object) -> Exact:
        number = exact_number(int(result) if isinstance(result, bool) else result)
        if number is None:
            raise InvalidValue(
                f"{self.name}() must give a number of at most {MOST_DIGITS} digits, or a mechanic "
                f"of such numbers, but this {type(result).__name__} is neither."
            )
        return number


def host_functions(given: object) -> dict[str, HostFunction]:
    """The functions by their names in lower case, as notation is read."""
    if not isinstance(given, Mapping) or not all(map(callable, given.values())):
        raise InvalidType(
            f'functions maps names to functions, such as {{"half": half}}, not {shown(given)}.'
        )
    functions: dict[str, HostFunction] = {}
    for name, function in given.items():
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise InvalidValue(
                f"Notation cannot call a function named {shown(name)}. A name is a letter, then "
                "letters, digits or _, and does not begin as dice do (d6)."
            )
        if twin := functions.get(name.lower()):
            raise InvalidValue(f"Notation ignores case, so rename {twin.name!r} or {name!r}.")
        functions[name.lower()] = HostFunction(name, function)
    return functions
