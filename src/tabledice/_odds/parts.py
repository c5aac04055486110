"""The parts of an outcome that can be tabulated, measured or drawn: its fields, and theirs."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import partial
from typing import Any

from tabledice._odds.distribution import Distribution
from tabledice._text.words import value_text
from tabledice._values.plain import fields, is_number
from tabledice.errors import InvalidValue, did_you_mean

WHOLE = "value"
_LONGEST_TUPLE = 12
DEEPEST = 4


class Missing(Enum):
    """What stands for a field in an outcome that has no such field."""

    FIELD = "(absent)"


def is_quantity(value: object) -> bool:
    """Whether `value` is a number or a truth value, and so has a mean and an order."""
    return is_number(value) and not isinstance(value, Enum)


def is_truth(odds: Distribution[Any]) -> bool:
    """Whether the only numbers among the outcomes are True and False."""
    return all(isinstance(value, bool) for value in odds._weights if is_quantity(value))


def parts(value: object) -> dict[str, object]:
    """A record's fields, or a short tuple's items as `item1`, `item2` and so on."""
    if is_number(value) or isinstance(value, Enum):
        return {}
    if type(value) is tuple and len(value) <= _LONGEST_TUPLE:
        return {f"item{place}": item for place, item in enumerate(value, 1)}
    return fields(value) or {}


def part_names(odds: Distribution[Any]) -> list[str]:
    if not any(map(parts, odds._weights)):
        return []
    return list(dict.fromkeys(name for value in odds for name in parts(value)))


def part_odds(odds: Distribution[Any], name: str) -> Distribution[Any]:
    return odds.map(partial(_part, name))


def kind_odds(odds: Distribution[Any]) -> Distribution[Any]:
    return odds.map(_kind)


def field_odds(odds: Distribution[Any], path: str) -> Distribution[Any]:
    """The odds of the field at a path such as `colony.trade`. `value` is the whole outcome."""
    for name in path.split("."):
        names = part_names(odds)
        if name == WHOLE and name not in names:
            continue
        if name not in names and not set(odds._weights) <= {None, Missing.FIELD}:
            known = f" The fields are: {', '.join(names)}." if names else " It is not a record."
            raise InvalidValue(
                f"The outcome has no field {name[:100]!r}.{did_you_mean(name, names) or known}"
            )
        odds = part_odds(odds, name)
    return odds


def leaves(odds: Distribution[Any], path: str = "") -> Iterator[tuple[str, Distribution[Any]]]:
    """The odds of the outcome and then of each field, by path, with records replaced by `Kind`s."""
    names = part_names(odds) if path.count(".") < DEEPEST else []
    yield path, kind_odds(odds) if names else odds
    for name in names:
        yield from leaves(part_odds(odds, name), f"{path}.{name}" if path else name)


class Kind(str):
    """The name of a record's class, standing for every record of that class."""

    __slots__ = ()


def _kind(value: object) -> object:
    return Kind(type(value).__name__) if parts(value) else value


def _part(name: str, value: object) -> object:
    part = parts(value).get(name, Missing.FIELD)
    try:
        hash(part)
    except TypeError:  # a record may leave a list out of its own hash
        return value_text(part)
    return part
