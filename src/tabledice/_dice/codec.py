"""Reads back the JSON of a roll."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Any

import attrs

from tabledice._dice.rolls import FATES, JSON_VERSION, Roll, RolledDie
from tabledice._dice.tray import Mark, Throw
from tabledice._records.faults import BadField, described, reported_as
from tabledice._records.reading import Reader
from tabledice._records.text import decoded, parse_json
from tabledice._values.plain import SAFE_INTEGER, shown
from tabledice.errors import BadSave

_read = Reader(digits=100_000, infinite=True).read


@attrs.frozen(kw_only=True)
class _SavedRoll:
    value: Any
    dice: tuple[RolledDie, ...]
    value_is_number: bool = False
    expression: str | None = None
    comment: str | None = None


def read_roll(text: str | bytes, value_type: Any) -> Roll[Any]:
    with reported_as(BadSave, "This is not the JSON of a roll"):
        data = _frozen(parse_json(decoded(text) if isinstance(text, bytes) else _read(str, text)))
    if not isinstance(data, dict):
        raise BadSave(f"A roll is a JSON object with a value and dice, not {described(data)}.")
    with reported_as(BadSave, "The roll is damaged"):
        version = _read(int, data.get("version", JSON_VERSION), "version")
    if version != JSON_VERSION:
        raise BadSave(
            f"The roll's version is {shown(version)}, and this release reads "
            f"{JSON_VERSION}. Upgrade tabledice to open it."
        )
    with reported_as(BadSave, "The roll is damaged"):
        saved: _SavedRoll = _read(_SavedRoll, _known(data), "roll")
    if value_type is Any and saved.value_is_number:
        value_type = int | float | Fraction
    with reported_as(BadSave, f"The roll's value is not a {shown(value_type)}"):
        value = _read(value_type, saved.value, "value")
    if isinstance(value, dict):
        raise BadSave("The roll's value is a record. Give its class: Roll.from_json(text, Heist).")

    throws: list[Throw] = []
    marks: list[Mark] = []
    for number, die in enumerate(saved.dice):
        face = die.face
        if die.sides > SAFE_INTEGER:
            with suppress(BadField):
                face = _read(int, face)
        throws.append((die.sides, [face], die.label, die.throw))
        marks += [(fate, number, number + 1) for fate in FATES if getattr(die, fate)]
    return Roll(value, throws, marks, (saved.expression, saved.comment))


def _frozen(data: Any) -> Any:
    """With tuples for lists, as outcomes have them even where no annotation says so."""
    if isinstance(data, list):
        return tuple(map(_frozen, data))
    return {key: _frozen(item) for key, item in data.items()} if isinstance(data, dict) else data


def _known(data: dict[str, Any]) -> dict[str, Any]:
    """Without the keys that are derived, or that a host added."""
    known = {key: data[key] for key in attrs.fields_dict(_SavedRoll) if key in data}
    if isinstance(known.get("dice"), tuple):
        names = attrs.fields_dict(RolledDie)
        known["dice"] = [
            {key: die[key] for key in names if key in die} if isinstance(die, dict) else die
            for die in known["dice"]
        ]
    return known
