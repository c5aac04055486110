"""What a type annotation says about the data that may fill it.

Everything that reads annotations asks here: files, forms, typed answers and command lines.
"""

from __future__ import annotations

import dataclasses
import enum
import functools
import sys
import types
import typing
from collections.abc import Callable, Collection, Iterable, Sequence, Set
from typing import Annotated, Any, Literal, NamedTuple

import attrs

from tabledice.errors import InvalidType

# The class that is made for each way of naming a collection.
_COLLECTIONS: dict[object, type] = {
    tuple: tuple,
    Sequence: tuple,
    Collection: tuple,
    Iterable: tuple,
    frozenset: frozenset,
    Set: frozenset,
    list: list,
    set: set,
}


class NeverRead:
    """The base of a type that an annotation's union may name, but that no data stands for."""

    __slots__ = ()


@attrs.frozen
class Between:
    """Bounds on a number, or on the length of a tuple: `Annotated[int, Between(1, 6)]`."""

    low: float
    high: float | None = None

    def _admits(self, size: Any) -> bool:
        return bool(self.low <= size and (self.high is None or size <= self.high))

    def __str__(self) -> str:
        if self.high is None:
            return f"at least {self.low}"
        return f"exactly {self.low}" if self.low == self.high else f"{self.low} to {self.high}"


@attrs.frozen
class OneLine:
    """One line of text that is not blank."""

    longest: int


Name = Annotated[str, OneLine(80)]
"""The name of a player or a thing: one line, not blank, of at most 80 characters."""

Text = Annotated[str, OneLine(500)]
"""Free text: one line, not blank, of at most 500 characters."""


def unwrap(hint: Any) -> tuple[Any, tuple[object, ...]]:
    """An annotation without its `Annotated` marks, and those marks."""
    marks: tuple[object, ...] = ()
    while True:
        if typing.get_origin(hint) is Annotated:
            hint, marks = hint.__origin__, marks + hint.__metadata__
        elif isinstance(hint, typing.NewType):
            hint = hint.__supertype__
        elif type(hint).__name__ == "TypeAliasType":
            hint = hint.__value__
        else:
            return hint, marks


def class_of(hint: Any) -> Any:
    """An annotation without its brackets: `tuple` for `tuple[int, ...]`."""
    return typing.get_origin(hint) or hint


def parts_of(hint: Any) -> tuple[Any, ...]:
    """The types in an annotation's brackets. A `Literal` has values there, and so no types."""
    return () if typing.get_origin(hint) is Literal else typing.get_args(hint)


class Items(NamedTuple):
    """What a collection holds: a type for each place if its length is `fixed`, or one for all."""

    collection: type
    hints: tuple[Any, ...]
    fixed: bool

    def for_length(self, length: int) -> tuple[Any, ...]:
        return self.hints if self.fixed else self.hints * length


def items_of(hint: Any) -> Items | None:
    """What `hint` holds, or None if it is not a collection."""
    origin, parts = class_of(hint), parts_of(hint)
    if origin not in _COLLECTIONS:
        return None
    fixed = origin is tuple and bool(parts) and parts[-1] is not ...
    return Items(_COLLECTIONS[origin], parts if fixed else parts[:1] or (Any,), fixed)


def item_hint(hint: Any) -> Any:
    """X, if this is `tuple[X, ...]`. Otherwise None."""
    parts = parts_of(hint) if class_of(hint) is tuple else ()
    return parts[0] if parts[1:] == (...,) else None


def alternatives(hint: Any) -> tuple[Any, ...]:
    """The members of a union, or the one type. Those that are never read are left out."""
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        return tuple(arm for arm in typing.get_args(hint) if arm not in NeverRead.__subclasses__())
    return (hint,)


def choices(hint: Any) -> tuple[Any, ...]:
    """Every value of an enum or a `Literal`; nothing for other types."""
    if typing.get_origin(hint) is Literal:
        return typing.get_args(hint)
    return tuple(hint) if isinstance(hint, enum.EnumMeta) else ()


def is_record(hint: Any) -> bool:
    """Whether this is an attrs class, a dataclass or a named tuple."""
    marks = ("__attrs_attrs__", "__dataclass_fields__", "_field_defaults")
    return isinstance(hint, type) and any(hasattr(hint, mark) for mark in marks)


def pair_hints(hint: Any) -> tuple[Any, Any] | None:
    """The two types of `tuple[tuple[K, V], ...]`, which is how frozen state holds a table."""
    match typing.get_args(hint):
        case (item, types.EllipsisType()) if typing.get_origin(item) is tuple:
            pair = typing.get_args(item)
            if len(pair) == 2 and pair[1] is not ...:
                return pair[0], pair[1]
    return None


def resolved(function: Callable[..., Any], annotation: object) -> Any:
    """One of a function's annotations as a type, even if written as text. Any if it is unknown.

    They are resolved one at a time, so that a name imported only for type checkers spoils no other.
    """
    while isinstance(function, functools.partial):
        function = function.func
    module = sys.modules.get(getattr(function, "__module__", ""))
    namespace = {**vars(sys.modules["tabledice"]), **(vars(module) if module else {})}
    holder = types.SimpleNamespace(__annotations__={"it": annotation})
    try:
        return typing.get_type_hints(holder, namespace)["it"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return Any


def record_fields(record: Any) -> dict[str, Any]:
    """The annotation of each field that a record is built from."""
    return _record_fields(record)


@functools.lru_cache(maxsize=1024)
def _record_fields(record: Any) -> dict[str, Any]:
    if generic := typing.get_origin(record):
        given = dict(zip(generic.__parameters__, typing.get_args(record), strict=True))
        return {name: _filled(hint, given) for name, hint in _record_fields(generic).items()}
    try:
        hints = typing.get_type_hints(record, include_extras=True)
    except NameError as error:
        raise InvalidType(
            f"The annotations of {record.__name__} cannot be read: {error}. Define or import "
            "the types that it names at the top level of its module."
        ) from error
    if issubclass(record, tuple):
        return {name: hints.get(name, Any) for name in getattr(record, "_fields", ())}
    declared = attrs.fields(record) if attrs.has(record) else dataclasses.fields(record)
    return {field.name: hints.get(field.name, Any) for field in declared if field.init}


def _filled(hint: Any, given: dict[Any, Any]) -> Any:
    """`hint` with the types `given` in place of its type variables."""
    if typing.get_origin(hint) and (variables := getattr(hint, "__parameters__", ())):
        return hint[tuple(given[variable] for variable in variables)]
    return given.get(hint, hint)


@functools.lru_cache(maxsize=1024)
def tagged_types(hint: Any) -> frozenset[type]:
    """The records in `hint` that share a union, so that their data must say which one it is."""
    bare = unwrap(hint)[0]
    members = [unwrap(member)[0] for member in alternatives(bare)]
    records = [member for member in members if is_record(member)]
    inner = (tagged_types(part) for part in typing.get_args(bare))
    return frozenset(records if len(records) > 1 else ()).union(*inner)
