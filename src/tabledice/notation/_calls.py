"""Reading a call of a function: the dialect's own, or the host's."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

import attrs

from tabledice.errors import InvalidValue, LimitExceeded, did_you_mean
from tabledice.notation._arithmetic import Function, tidy
from tabledice.notation._dialects import Dialect
from tabledice.notation._functions import HostFunction
from tabledice.notation._source import Source
from tabledice.notation._tree import Call, Exact, Node
from tabledice.notation._variables import Variables

FUNCTION = re.compile(r"([a-z][a-z0-9_]*) *\(")
_NO_ARGUMENTS = re.compile(r"\( *\)")
_MOST_LISTED = 30


@attrs.frozen
class Scope:
    """What the names in a text stand for, and which of the host's functions it has called."""

    variables: Variables
    functions: Mapping[str, HostFunction]
    called: set[str] = attrs.Factory(set)


def read_call(
    source: Source, dialect: Dialect, scope: Scope, read_arguments: Callable[[], tuple[Node, ...]]
) -> Call:
    start, found = source.ahead, source.peek(FUNCTION)
    assert found
    name, hosted = found[1], scope.functions.get(found[1])
    if not hosted and name not in dialect.functions:
        names = [*dialect.functions, *(function.name for function in scope.functions.values())]
        raise source.error(
            f"The {dialect.name} dialect has no function {source.quote(*found.span(1))}. "
            f"It has {', '.join(names[:_MOST_LISTED]) or 'none'}.{did_you_mean(name, names)}"
        )
    source.place = found.end(1)
    arguments = () if hosted and source.match(_NO_ARGUMENTS) else read_arguments()
    values = [argument.value for argument in arguments if argument.value is not None]
    fixed = values if len(values) == len(arguments) else None
    try:
        if hosted is None:
            value = _value(name, dialect.functions[name], len(arguments), fixed)
            return Call(name, arguments, start=start, value=value)
        scope.called.add(name)
        hosted.check_arguments(len(arguments))
        result = None if fixed is None else hosted(*fixed)
    except (InvalidValue, LimitExceeded) as error:
        raise source.error(str(error), start) from error.__cause__
    value = result if isinstance(result, int | Fraction) else None
    return Call(hosted.name, arguments, hosted.mechanic, start=start, value=value)


def _value(name: str, function: Function, count: int, fixed: list[Exact] | None) -> Exact | None:
    """What one of a dialect's functions comes to, if its arguments are all fixed."""
    if function.arguments not in (None, count):
        wanted = "one number" if function.arguments == 1 else "two numbers"
        raise InvalidValue(f"{name}() takes {wanted}, not {count}.")
    if function.arguments is None and count == 1:
        raise InvalidValue(
            f"{name}() compares two totals or more. For the best or worst of some dice, "
            "write 2d20kh1 or 2d20kl1."
        )
    return None if fixed is None else tidy(function.apply(*fixed))
