"""The caller's variables. Each holds a number, or text that is read as notation."""

from __future__ import annotations

import numbers
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias

from tabledice.errors import LimitExceeded, did_you_mean
from tabledice.notation._arithmetic import MOST_DIGITS, tidy
from tabledice.notation._dialects import Dialect
from tabledice.notation._source import LONGEST, Source, quoted
from tabledice.notation._tree import Exact


class Lack(Enum):
    """Why a name has no value."""

    MISSING = auto()
    UNUSABLE = auto()


Value: TypeAlias = Exact | str | Lack
# Every name that a text asked for, the missing ones included: together they decide its meaning.
Values: TypeAlias = tuple[tuple[str, Value], ...]

_DIGITS = f"[0-9]{{1,{MOST_DIGITS}}}"
_NUMERAL = re.compile(rf"[+-]?(?:{_DIGITS}/0*[1-9][0-9]*|(?:{_DIGITS})?\.{_DIGITS}|{_DIGITS})")
_SEPARATOR = re.compile(r"[.|]")
_MENU = re.compile(r"\|(?![^{}]*\})")
_MOST_SUGGESTED = 500  # A character sheet can be huge, and searching it for a near name is slow.


class Mention(NamedTuple):
    """A variable where it is written. A query's default stands in for a missing value."""

    name: str
    value: Value
    start: int
    end: int

    @property
    def number(self) -> Exact | None:
        return None if isinstance(self.value, Lack) else exact_number(self.value)

    @property
    def signed(self) -> bool:
        """Whether it is a number that would be written with a sign."""
        number = self.number
        plus = isinstance(self.value, str) and self.value.lstrip().startswith(("+", "-"))
        return number is not None and (number < 0 or plus)


class Variables:
    """The caller's variables, and a note of those that the text asked for."""

    def __init__(self, given: Mapping[str, object]) -> None:
        self.given = given
        self.asked: dict[str, Value] = {}

    def value(self, name: str) -> Value:
        if name not in self.asked:
            self.asked[name] = _value(self.given, name)
        return self.asked[name]

    def peek(self, source: Source, dialect: Dialect) -> Mention | None:
        """The variable that comes next, if one does."""
        found = source.peek(dialect.variable) if dialect.variable else None
        if found is None:
            return None
        parts = found.groupdict()
        name = source.as_typed(*found.span("braced" if parts.get("braced") else "name")).strip()
        value = self.value(name)
        if value is Lack.MISSING and parts.get("default") and not _MENU.search(parts["default"]):
            value = source.as_typed(*found.span("default"))
        return Mention(name, value, *found.span())

    def read(self, source: Source, dialect: Dialect) -> Exact | None:
        """The number in the variable that comes next, if one does."""
        mention = self.peek(source, dialect)
        if mention is None:
            return None
        if (number := mention.number) is None:
            raise source.error(self._fault(mention, source), mention.start)
        source.place = mention.end
        return number

    def _fault(self, mention: Mention, source: Source) -> str:
        name = mention.name
        if mention.value is not Lack.MISSING:
            return (
                f"The variable {quoted(name)} must be a number of at most {MOST_DIGITS} digits, "
                'or dice notation as text, such as "2d6+1". For nothing, give 0.'
            )
        if source.sees("?") and source.text.count("|", mention.start, mention.end) > 1:
            return f"A query with a menu has no default: give a value for {quoted(name)}."
        message = f"No value was given for the variable {quoted(name)}."
        before, hyphen, _ = name.partition("-")
        if hyphen and _value(self.given, before) is not Lack.MISSING:
            return f"{message} A hyphen is part of a name here: to subtract, put a space before it."
        return message + did_you_mean(name, islice(_paths(self.given), _MOST_SUGGESTED))


def values_of(names: Iterable[str], given: Mapping[str, object]) -> Values:
    return tuple([(name, _value(given, name)) for name in names])


def _value(given: Mapping[str, object], name: str) -> Value:
    found: object = given
    for part in (name,) if name in given else _SEPARATOR.split(name):
        if not isinstance(found, Mapping) or part not in found:
            return Lack.MISSING
        found = found[part]
    if isinstance(found, str):
        # One character past the limit is enough to have it refused.
        return found[: LONGEST + 1]
    number = exact_number(found)
    return Lack.UNUSABLE if number is None else number


def exact_number(value: object) -> Exact | None:
    """The number that `value` is or spells, if it is one within the digit limit."""
    if type(value) is int and value.bit_length() < 64:
        return value
    if isinstance(value, float):
        value = Decimal(str(value))  # 0.1 means a tenth, not the double nearest to it.
    if isinstance(value, Decimal):
        if not value.is_finite() or abs(value.adjusted()) > MOST_DIGITS:
            return None
        value = Fraction(value)
    elif isinstance(value, str) and len(value) <= 3 * MOST_DIGITS:
        text = Source(value).text.strip()
        value = Fraction(text) if _NUMERAL.fullmatch(text) else None
    if isinstance(value, bool) or not isinstance(value, numbers.Rational):
        return None
    try:
        return tidy(Fraction(int(value.numerator), int(value.denominator)))
    except LimitExceeded:
        return None


def _paths(given: Mapping[str, object], depth: int = 6) -> Iterator[str]:
    for key, value in given.items():
        yield str(key)
        if depth and isinstance(value, Mapping):
            yield from (f"{key}.{path}" for path in _paths(value, depth - 1))
