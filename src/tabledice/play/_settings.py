"""Setups and house rules, which check themselves when they are made."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Self

from tabledice._records.faults import BadField, described
from tabledice._records.reading import read
from tabledice._records.shapes import record_fields
from tabledice._records.text import visible
from tabledice._values.plain import integer
from tabledice.errors import InvalidValue


class Settings:
    """The base of a frozen attrs record that people fill in: a setup, a sheet, house rules.

    Each field is checked against its annotation when the record is made, in Python or from a
    file. Lists become tuples; nothing else is converted. A wrong field raises `BadSetup`.
    """

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        for name, hint in record_fields(type(self)).items():
            object.__setattr__(self, name, read(hint, getattr(self, name), name))
        self.check()

    def check(self) -> None:
        """Override this to check, with `expect`, what annotations cannot say."""

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        """Ready-made settings, which a file starts from with `preset = "name"`."""
        return {}


def expect(condition: object, field: str, problem: str) -> None:
    """Unless `condition` holds, raise `BadSetup` saying that `field` has this `problem`."""
    if not condition:
        raise BadField(problem, field)


def expect_distinct(field: str, names: Iterable[str]) -> None:
    """Raise `BadSetup` if two names differ only in case, spacing, encoding or hidden marks."""
    seen = set()
    for name in names:
        expect(folded(name) not in seen, field, f"the name {name!r} is already taken.")
        seen.add(folded(name))


def whole_number(value: object, name: str, low: int | None = 0, high: int | None = None) -> int:
    """Check the argument `name` of a mechanic: `value` as an int from `low` to `high`.

    None is no bound. Raises `InvalidType`, for a bool too, or `InvalidValue`.
    """
    number = integer(value, name)
    if low is not None and number < low:
        raise InvalidValue(f"{name} must be at least {low:,}, not {described(number)}.")
    if high is not None and number > high:
        raise InvalidValue(f"{name} must be at most {high:,}, not {described(number)}.")
    return number


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", visible(name)).casefold().split())
