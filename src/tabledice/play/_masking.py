"""Secrets that are declared on their fields, and the views that follow from them."""

from __future__ import annotations

import copy
import enum
import functools
import numbers
import sys
import typing
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar

import attrs

from tabledice._records.shapes import (
    NeverRead,
    alternatives,
    class_of,
    is_record,
    item_hint,
    parts_of,
    record_fields,
    unwrap,
)
from tabledice.errors import InvalidType
from tabledice.play._secrets import HIDDEN, masked_places

T = TypeVar("T")
Records = tuple[object, ...]

_PLAIN = (str, numbers.Number, enum.Enum, type(None), NeverRead)


@attrs.frozen
class Secret:
    """Marks a field of a state or an event as secret: `Annotated[int | Masked, Secret("name")]`.

    `owner` names the attribute that says which player, or players, may see it; with None, nobody
    may. Everyone sees it while the attribute `until` is true. Each attribute is looked for on the
    field's own record, then on the records around it. On the items of a tuple, `owner` lists the
    owners in the same order. A field that holds None shows as None.

    With `referee`, the game's referee sees it too. With `part`, the field holds a record, and only
    that field of it is secret.
    """

    owner: str | None
    until: str | None = attrs.field(default=None, kw_only=True)
    referee: bool = attrs.field(default=False, kw_only=True)
    part: str | None = attrs.field(default=None, kw_only=True)


def masked(value: T, player: str | None, referee: str | None) -> T:
    """`value` with `HIDDEN` in each `Secret` field that `player` may not see."""
    view: T = _Viewer(player, player is not None and player == referee).view(value, ())
    return view


def declared_places(value: object) -> set[tuple[object, ...]]:
    """The path to each `Secret` field that holds something, whether or not it has been revealed."""
    return masked_places(_Viewer(None, False, sees_revealed=False).view(value, ()))


class _Field(NamedTuple):
    """A field that is secret as a `whole`, or in `each` item, or that may hold secrets `inside`."""

    name: str
    whole: Secret | None
    each: Secret | None
    inside: bool


class _Viewer(NamedTuple):
    player: str | None
    is_referee: bool
    sees_revealed: bool = True

    def view(self, value: Any, around: Records) -> Any:
        if type(value) in (tuple, frozenset, list, set):
            return type(value)([self.view(item, around) for item in value])
        if isinstance(value, dict):  # No save holds a list or a dict, but neither may leak.
            return {key: self.view(item, around) for key, item in value.items()}
        around = (value, *around)
        changes = {}
        for name, whole, each, inside in _secret_fields(value.__class__):
            seen = held = getattr(value, name)
            if inside:
                seen = self.view(seen, around)
            if each and isinstance(seen, tuple | list):
                seen = tuple(self.cover(item, each, around, n) for n, item in enumerate(seen))
            if whole:
                seen = self.cover(seen, whole, around)
            if seen is not held:
                changes[name] = seen
        return _with(value, changes) if changes else value

    def cover(self, value: Any, secret: Secret, around: Records, seat: int | None = None) -> Any:
        if value is None or value is HIDDEN or (secret.referee and self.is_referee):
            return value
        if secret.part:
            around = (value, *around)
        if secret.until and self.sees_revealed and _look_up(secret.until, around):
            return value
        owners = _look_up(secret.owner, around) if secret.owner else None
        if owners is not None and seat is not None and not isinstance(owners, str):
            owners = owners[seat]
        if self.player in ((owners,) if isinstance(owners, str) else owners or ()):
            return value
        return _with(value, {secret.part: HIDDEN}) if secret.part else HIDDEN


def _look_up(name: str, around: Records) -> Any:
    for record in around:
        if (value := getattr(record, name, attrs.NOTHING)) is not attrs.NOTHING:
            if callable(value):
                raise InvalidType(f"A Secret names the method {name!r}. Make that a property.")
            return value
    names = " or ".join(type(record).__name__ for record in around)
    raise InvalidType(f"A Secret names {name!r}, which is not an attribute of {names}.")


def _with(record: Any, changes: dict[str, Any]) -> Any:
    """A changed copy, made without the record's own checks, which would refuse `HIDDEN`."""
    if isinstance(record, tuple):
        return typing.cast(Any, record)._replace(**changes)
    if names := _slots(record.__class__):  # Every turn of a bot needs a view, and `copy` is slow.
        twin = object.__new__(record.__class__)
        for name in names:
            object.__setattr__(twin, name, getattr(record, name))
    else:
        twin = copy.copy(record)
    for name, value in changes.items():
        object.__setattr__(twin, name, value)
    return twin


@functools.lru_cache(maxsize=1024)
def _slots(record: type) -> tuple[str, ...]:
    """The fields of an attrs class that holds nothing else."""
    names = tuple(field.name for field in attrs.fields(record)) if attrs.has(record) else ()
    return names if {*vars(record).get("__slots__", ())} - {"__weakref__"} == {*names} else ()


@functools.lru_cache(maxsize=1024)
def _secret_fields(record: type) -> tuple[_Field, ...]:
    found = []
    for name, hint in _hints(record).items():
        whole, arms = _marked(hint)
        items = list(filter(None, map(item_hint, arms)))
        each = _marked(items[0])[0] if items else None
        marks = [part for part in _within(hint, None) if isinstance(part, Secret)]
        if len(marks) > bool(whole) + bool(each):
            raise InvalidType(
                f"Put the Secret of {record.__name__}.{name} on the whole field, "
                "or on the items of a tuple[X, ...], once."
            )
        inside = any(map(_may_hold_secrets, _within(hint, None)))
        if whole or each or inside:
            found.append(_Field(name, whole, each, inside))
    return tuple(found)


def _hints(record: type) -> dict[str, Any]:
    try:
        return record_fields(record) if is_record(record) else {}
    except InvalidType:
        # Unreadable annotations matter only to saves, unless they may be declaring a secret.
        if hasattr(sys.modules.get(record.__module__), "Secret"):
            raise
        return {}


def _marked(hint: Any) -> tuple[Secret | None, list[Any]]:
    """The `Secret` on an annotation or on a member of its union, and those members."""
    bare, marks = unwrap(hint)
    arms = [unwrap(arm) for arm in alternatives(bare)]
    marks += tuple(mark for _, inner in arms for mark in inner)
    return next((m for m in marks if isinstance(m, Secret)), None), [arm for arm, _ in arms]


def _may_hold_secrets(part: object) -> bool:
    """A type that says little, such as `object`, may hold any record, so it is searched."""
    return any(
        isinstance(inner, Secret | typing.TypeVar)
        or (isinstance(inner, type) and not is_record(inner) and not issubclass(inner, _PLAIN))
        for inner in (() if isinstance(part, Secret) else _within(part, set()))
    )


def _within(hint: Any, opened: set[type] | None) -> Iterator[object]:
    """The types and marks in an annotation. Given a set of records `opened`, also their fields'."""
    bare, marks = unwrap(hint)
    yield from (mark for mark in marks if isinstance(mark, Secret))
    for part in parts_of(bare):
        yield from _within(part, opened)
    if (record := class_of(bare)) is bare or is_record(record):
        yield record
        if opened is not None and is_record(record) and record not in opened:
            opened.add(record)
            for field in _hints(record).values():
                yield from _within(field, opened)
