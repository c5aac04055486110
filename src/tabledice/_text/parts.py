"""The parts of an outcome that can be tabulated, measured or drawn: its fields, and theirs."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from tabledice._text.words import value_text
from tabledice._values.plain import fields, is_number

WHOLE = "value"
_LONGEST_TUPLE = 12
DEEPEST = 4


class Missing(Enum):
    """What stands for a field in an outcome that has no such field."""

    FIELD = "(absent)"


def is_quantity(value: object) -> bool:
    """Whether `value` is a number or a truth value, and so has a mean and an order."""
    return is_number(value) and not isinstance(value, Enum)


def parts(value: object) -> dict[str, object]:
    """A record's fields, or a short tuple's items as `item1`, `item2` and so on."""
    if is_number(value) or isinstance(value, Enum):
        return {}
    if type(value) is tuple and len(value) <= _LONGEST_TUPLE:
        return {f"item{place}": item for place, item in enumerate(value, 1)}
    return fields(value) or {}


def names_among(values: Iterable[object]) -> list[str]:
    """The names of all the values' parts, in the order met."""
    return list(dict.fromkeys(name for value in values for name in parts(value)))


class RecordName(str):
    """The name of a record's class, standing for every record of that class."""

    __slots__ = ()


def kind_of(value: object) -> object:
    return RecordName(type(value).__name__) if parts(value) else value


def part_of(name: str, value: object) -> object:
    part = parts(value).get(name, Missing.FIELD)
    try:
        hash(part)
    except TypeError:  # a record may leave a list out of its own hash
        return value_text(part)
    return part
