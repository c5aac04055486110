"""The @mechanic decorator."""

from __future__ import annotations

import functools
import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, overload

from tabledice._dice.base import Mechanic
from tabledice._procedures.procedures import Procedure
from tabledice._procedures.roller import Roller
from tabledice._values.plain import require_function, shown
from tabledice.errors import InvalidType

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")

_CHANGEABLE = frozenset({list, dict, set, Counter})


@overload
def mechanic(function: Callable[Concatenate[Roller, P], T]) -> Callable[P, Mechanic[T]]: ...
@overload
def mechanic(
    function: Callable[Concatenate[S, Roller, P], T],
) -> Callable[Concatenate[S, P], Mechanic[T]]: ...
def mechanic(function: Callable[..., T]) -> Callable[..., Mechanic[T]]:
    """Turn `function(roll, *args)` into `function(*args)`, which gives a mechanic.

    A method takes `roll` after `self` or `cls`. The function must be pure: to count its odds, it
    is run many times, and often stopped part of the way through. Lists, dicts and sets among the
    arguments are copied, so that changing them later does not change the mechanic.
    """
    signature, is_method = _without_roll(function)
    body = _roll_first(function) if is_method else function
    fitting: set[object] = set()

    @functools.wraps(function)
    def make(*args: Any, **kwargs: Any) -> Mechanic[T]:
        shape = (len(args), *kwargs) if kwargs else len(args)
        if shape not in fitting:
            try:
                signature.bind(*args, **kwargs)
            except TypeError as error:
                raise InvalidType(f"{shown(function)}(): {error}.") from None
            if len(fitting) < 64:
                fitting.add(shape)
        for arg in (*args, *kwargs.values()) if kwargs else args:
            if type(arg) in _CHANGEABLE:
                *copies, named = _copied([*args, kwargs], {})
                return Procedure(body, tuple(copies), named)
        return Procedure(body, args, kwargs)

    result = signature.return_annotation
    if result is signature.empty:
        result = Any
    result = f"Mechanic[{result}]" if isinstance(result, str) else Mechanic[result]  # type: ignore[valid-type]
    vars(make).update(__signature__=signature.replace(return_annotation=result), _procedure=body)
    return make


def _without_roll(function: Callable[..., Any]) -> tuple[inspect.Signature, bool]:
    """The signature that callers see, and whether it is a method's."""
    require_function(function, "@mechanic")
    try:
        signature = inspect.signature(function)
    except ValueError:
        signature = inspect.Signature()
    parameters = list(signature.parameters.values())
    is_method = bool(parameters) and parameters[0].name in ("self", "cls")
    place = int(is_method)
    if len(parameters) <= place or parameters[place].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        after = f" after `{parameters[0].name}`" if is_method else ""
        raise InvalidType(f"{shown(function)}() must take `roll` as its first parameter{after}.")
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise InvalidType(f"{shown(function)}() must return its value, with no yield or async.")
    del parameters[place]
    return signature.replace(parameters=parameters), is_method


def _roll_first(method: Callable[..., T]) -> Callable[..., T]:
    @functools.wraps(method)
    def body(roll: Roller, /, self: object, *args: Any, **kwargs: Any) -> T:
        return method(self, roll, *args, **kwargs)

    vars(body)["_method"] = method
    return body


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """Copies the containers alone: deepcopy would also copy objects that compare by identity."""
    if type(value) not in _CHANGEABLE:
        return value
    if id(value) not in copies:
        copy = copies[id(value)] = value.copy()
        if not isinstance(value, set):
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                copy[key] = _copied(item, copies)
    return copies[id(value)]
