"""The one reader: data to typed records, with nothing coerced.

It takes JSON or TOML data, and also records made in Python, which it checks in the same way.
"""

from __future__ import annotations

import enum
import math
import re
import typing
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from tabledice._records.faults import BadField, described, wrong
from tabledice._records.shapes import (
    Between,
    Items,
    OneLine,
    alternatives,
    choices,
    class_of,
    is_record,
    items_of,
    pair_hints,
    parts_of,
    record_fields,
    unwrap,
)
from tabledice._records.text import visible
from tabledice._values.piles import Pile
from tabledice._values.plain import SAFE_INTEGER, text_number
from tabledice.errors import InvalidType, did_you_mean

Hook = Callable[[Any], Any]

_NOT_IN_A_LINE = re.compile("[\n\r\u2028\u2029\ud800-\udfff]")


class Reader:
    """Reads numbers written in up to `digits` digits, and infinite ones only if `infinite`."""

    def __init__(self, *, digits: int, infinite: bool) -> None:
        self._digits = digits
        self._infinities = ("inf", "-inf") if infinite else ()
        self._hook = lru_cache(maxsize=1024)(self._new_hook)
        self._builder = lru_cache(maxsize=1024)(self._new_builder)
        self._scalars: dict[Any, Hook] = {
            bool: partial(_exactly, bool, "true or false"),
            str: partial(_exactly, str, "text"),
            type(None): partial(_exactly, type(None), "null"),
            int: self._int,
            float: self._float,
            Fraction: self._fraction,
        }

    def read(self, hint: Any, data: object, place: str | int | None = None) -> Any:
        """`data` as the type `hint`. Raises `BadField`."""
        try:
            return self._hook(hint)(data)
        except BadField as fault:
            raise (fault if place is None else fault.within(place)) from None

    def read_one_of(self, records: Sequence[type], data: object) -> Any:
        """`data` as whichever of `records` its "type" names."""
        if type(data) in records:
            return self.read(type(data), data)
        by_name = {record.__name__: record for record in records}
        if not isinstance(data, Mapping):
            raise wrong(f"one of {', '.join(by_name)}, as a table with a 'type'", data)
        if "type" not in data:
            raise BadField(f"this is missing. Give one of {', '.join(by_name)}.", "type")
        record = _choose(by_name, data["type"], "type")
        return self.read(record, {key: value for key, value in data.items() if key != "type"})

    def _new_hook(self, hint: Any) -> Hook:
        bare, marks = unwrap(hint)
        origin = class_of(bare)
        if marks:
            return partial(_marked, self._hook(bare), marks)
        if bare in self._scalars:
            return self._scalars[bare]
        if bare in (object, Any) or isinstance(bare, typing.TypeVar):
            return lambda data: data
        if (members := alternatives(bare)) != (bare,):
            return self._union_hook(members)
        if (values := choices(bare)) and not isinstance(values[0], enum.Flag):
            return partial(_choose, {getattr(item, "value", item): item for item in values})
        if is_record(origin):
            return partial(self._record, bare, origin)
        if (items := items_of(bare)) and items.collection in (tuple, frozenset):
            return partial(self._items, items, pair_hints(bare) is not None)
        if isinstance(origin, type) and issubclass(origin, Pile):
            return partial(self._items, Items(origin, parts_of(bare) or (Any,), False), False)
        for base, hook in (*self._scalars.items(), (enum.Flag, self._int)):
            if isinstance(bare, type) and issubclass(bare, base):
                return lambda data: data if type(data) is bare else _made(bare, hook(data))
        raise InvalidType(
            f"A record cannot hold {hint!r}. Use numbers, text, booleans, None, enums, "
            "Literal, tuple[X, ...], frozenset[X], Deck[X], frozen records and unions of those."
        )

    def _union_hook(self, members: tuple[Any, ...]) -> Hook:
        records = [member for member in members if is_record(member)]
        hooks = [self._hook(member) for member in members if member not in (*records, type(None))]
        if records:
            hooks.insert(0, partial(self._which, records) if records[1:] else self._hook(*records))

        def read_union(data: object) -> Any:
            if data is None and type(None) in members:
                return None
            faults = []
            for hook in hooks:
                try:
                    return hook(data)
                except BadField as fault:
                    faults.append(fault)
            if all(fault.expected for fault in faults):
                raise wrong(" or ".join(fault.expected for fault in faults), data)
            # The member that got furthest into the data is the one that was meant.
            raise max(faults, key=lambda fault: len(fault.path))

        return read_union

    def _which(self, records: Sequence[type], data: object) -> Any:
        """A table needs no "type" if it is, field for field, just one of the records."""
        fits = []
        for record in records if isinstance(data, dict) else ():
            if record_fields(record).keys() == typing.cast(dict[str, Any], data).keys():
                with suppress(BadField):
                    fits.append(self.read(record, data))
        return fits[0] if len(fits) == 1 else self.read_one_of(records, data)

    def _items(self, items: Items, is_table: bool, data: Any) -> Any:
        if is_table and isinstance(data, Mapping):
            return tuple(self.read(items.hints[0], pair, str(pair[0])) for pair in data.items())
        if not issubclass(type(data), (list, tuple, items.collection)):
            raise wrong("a list", data)
        hints = items.for_length(len(data))
        if len(data) != len(hints):
            raise BadField(f"expected a list of {len(hints)}, not of {len(data)}.")
        return _made(items.collection, list(map(self.read, hints, data, range(len(data)))))

    def _record(self, hint: Any, record: Any, data: object) -> Any:
        fields = record_fields(hint)
        if isinstance(data, record):
            if hasattr(record, "presets"):  # Settings check themselves when they are made.
                return data
            given = {name: getattr(data, name) for name in fields}
            if all(self.read(fields[name], value, name) is value for name, value in given.items()):
                return data
            return self._builder(hint)(given)
        if not isinstance(data, Mapping):
            raise wrong(f"a table of {', '.join(fields) or 'nothing'}", data)
        table = dict(data)
        if "preset" in table and hasattr(record, "presets") and record.presets():
            preset = _choose(record.presets(), table.pop("preset"), "preset")
            table = {name: getattr(preset, name) for name in fields} | table
        return self._builder(hint)(table)

    def _new_builder(self, hint: Any) -> Hook:
        from tabledice._records.building import builder

        hooks = {name: partial(self.read, field) for name, field in record_fields(hint).items()}
        return builder(hint, hooks)

    def _int(self, data: object) -> int:
        if type(data) is int:
            if abs(data) > SAFE_INTEGER and abs(data) >= 10**self._digits:
                raise wrong(f"a number of at most {self._digits:,} digits", data)
            return data
        # Integers that JavaScript would round are written as text, and no others.
        number = text_number(data, self._digits)
        if isinstance(number, int) and abs(number) > SAFE_INTEGER:
            return number
        raise wrong("a whole number", data)

    def _float(self, data: Any) -> Any:
        if type(data) is int or (type(data) is float and math.isfinite(data)):
            return data
        if isinstance(data, str) and data in self._infinities:
            return float(data)
        raise wrong("a number", data)

    def _fraction(self, data: Any) -> Fraction:
        number = data if type(data) in (int, Fraction) else text_number(data, self._digits)
        if number is None:
            raise wrong('a whole number or a fraction such as "1/3"', data)
        return Fraction(number)


def _made(kind: Any, value: object) -> Any:
    try:
        return kind(value)
    except (ValueError, TypeError) as error:
        raise BadField(str(error)) from error


def _exactly(kind: type, expected: str, data: object) -> object:
    if type(data) is not kind:
        raise wrong(expected, data)
    return data


def _marked(hook: Hook, marks: tuple[object, ...], data: object) -> Any:
    value = hook(data)
    for mark in marks if value is not None else ():
        if isinstance(mark, OneLine):
            _check_line(value, mark.longest)
        elif isinstance(mark, Between) and isinstance(value, tuple | frozenset):
            if not mark._admits(len(value)):
                raise BadField(f"expected {mark} of these, not {len(value)}.")
        elif isinstance(mark, Between) and not mark._admits(value):
            raise wrong(str(mark), value)
    return value


def _check_line(text: str, longest: int) -> None:
    if not visible(text).strip():
        raise BadField("this cannot be blank.")
    if len(text) > longest:
        raise BadField(f"expected at most {longest} characters, not {len(text)}.")
    if _NOT_IN_A_LINE.search(text):
        raise wrong("one line of text", text)


def _choose(spelled: Mapping[Any, Any], data: object, path: str = "") -> Any:
    for spelling, value in spelled.items():
        if data is value or (type(data) is type(spelling) and data == spelling):
            return value
    listed = ", ".join(map(repr, spelled))
    nearest = did_you_mean(data, map(str, spelled)) if isinstance(data, str) else ""
    raise BadField(f"expected one of {listed}, not {described(data)}.{nearest}", path)


# Rules print their numbers, and Python prints no integer of more than 4,300 digits.
_FOR_GAMES = Reader(digits=4000, infinite=False)
read, read_one_of = _FOR_GAMES.read, _FOR_GAMES.read_one_of
