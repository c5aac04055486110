"""What kind of thing a value is, and its plain JSON form."""

from __future__ import annotations

import dataclasses
import functools
import math
import numbers
import operator
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from typing import Any, TypeGuard, TypeVar

import attrs

from tabledice._values.piles import Pile
from tabledice._values.symbols import Symbols, named_counts
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")

Exact = int | Fraction

WHOLE_TYPES = frozenset({int, bool})
EXACT_TYPES = WHOLE_TYPES | {Fraction}
NUMBER_TYPES = EXACT_TYPES | {float}

# JavaScript rounds whole numbers past this one.
SAFE_INTEGER = 2**53 - 1
_MOST_ITEMS = 1_000_000

_NUMBER_TEXT = re.compile(r"(0|-?[1-9][0-9]*)(?:/([1-9][0-9]*))?")


def is_number(value: object) -> TypeGuard[Exact | float]:
    kind = type(value)
    return kind in NUMBER_TYPES or (kind is not str and isinstance(value, numbers.Real))


def exact(value: object, purpose: str) -> Exact:
    """A number without rounding error. A float is read as it prints, so 0.1 is 1/10."""
    if isinstance(value, int | Fraction):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal) and math.isfinite(value):
        return Fraction(str(value))
    raise InvalidType(
        f"{purpose} needs numbers, but got {shown(value)}. "
        "Turn each outcome into a number with map(), or count symbols with readings.count()."
    )


def native(value: Any) -> Any:
    """A NumPy scalar as Python's own, which cannot overflow. Anything else is left alone."""
    is_numpy = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value.item() if is_numpy else value


def in_full(items: Iterable[T], purpose: str) -> list[T]:
    """The items in a list, unless they would fill the memory, as an endless iterator does."""
    if isinstance(items, list | tuple):
        return list(items)
    listed = list(islice(items, _MOST_ITEMS + 1))
    if len(listed) > _MOST_ITEMS:
        raise InvalidValue(
            f"{purpose} was given more than {_MOST_ITEMS:,} items by {shown(items)}. Give a list "
            "of just those needed. A die with very many numbers is d(n) or Die(range(...))."
        )
    return listed


def integer(value: Any, name: str) -> int:
    """`value` as an int, or an error about `name`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InvalidType(f"{name} must be a whole number, not {shown(value)}.")
    return operator.index(value)


def whole(value: Any, name: str, least: int = 0) -> int:
    """`value` as an int no smaller than `least`, or an error about `name`."""
    number = value if type(value) is int else integer(value, name)
    if number < least:
        raise InvalidValue(f"{name} must be {least} or more, not {shown(number)}.")
    return number


def require_hashable(value: object) -> None:
    try:
        hash(value)
    except TypeError:
        raise InvalidType(
            f"An outcome must be hashable, and {shown(value)} is not. Use a tuple for a list, "
            "a frozenset for a set, and a frozen record (@attrs.frozen) for a dict or an object."
        ) from None


def require_function(function: object, purpose: str) -> None:
    if not callable(function):
        raise InvalidType(f"{purpose} takes a function, not {shown(function)}.")


def number_text(number: Exact) -> str:
    """str(), which by itself refuses an integer of more than 4,300 digits."""
    if number.denominator != 1:
        return f"{number_text(number.numerator)}/{number_text(number.denominator)}"
    integer = number.numerator
    return str(integer) if integer.bit_length() < 2000 else format(Decimal(integer), "f")


def text_number(text: object, digits: int) -> Exact | None:
    """The number that `number_text` wrote, if it has no part of more than so many digits."""
    parts = _NUMBER_TEXT.fullmatch(text) if isinstance(text, str) else None
    if parts is None or max(map(len, parts.groups(""))) > digits:
        return None
    numerator = int(Decimal(parts[1]))
    return Fraction(numerator, int(Decimal(parts[2]))) if parts[2] else numerator


def shown(value: object) -> str:
    """A short repr, for messages."""
    if type(value) is int:
        text = number_text(value)
    elif isinstance(value, functools.partial):
        text = f"partial({', '.join(map(shown, (value.func, *value.args)))})"
    elif callable(value) and hasattr(value, "__name__"):
        text = value.__name__
    else:
        text = repr(value)
    return text if len(text) <= 200 else f"{text[:197]}..."


def fields(value: object) -> dict[str, object] | None:
    """The fields of Symbols, an attrs class, a dataclass or a named tuple. Otherwise None."""
    if isinstance(value, Symbols):
        return named_counts(value)
    kind = type(value)
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
    elif dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        names = list(value._fields)
    else:
        return None
    return {name: getattr(value, name) for name in names}


def plain(value: object) -> Any:
    """`value` as data for json.dumps. Fractions and very large integers become strings."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, numbers.Integral):
        integer = int(value)
        return integer if abs(integer) <= SAFE_INTEGER else number_text(integer)
    if isinstance(value, Fraction):
        return number_text(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if (named := fields(value)) is not None:
        return {name: plain(item) for name, item in named.items()}
    if isinstance(value, tuple | list) or (isinstance(value, Pile) and value._size <= _MOST_ITEMS):
        return [plain(item) for item in value]
    if isinstance(value, frozenset | set):
        return sorted((plain(item) for item in value), key=_json_order)
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if (own := native(value)) is not value:
        return plain(own)
    raise InvalidType(
        f"{shown(value)} has no JSON form. Use numbers, text, enums, tuples and frozen records."
    )


def _json_order(item: object) -> tuple[bool, Any]:
    return (False, item) if is_number(item) else (True, repr(item))
