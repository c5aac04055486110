"""Dice in the shape that Foundry's Dice So Nice module animates."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from tabledice import Roll, RolledDie
from tabledice._values.plain import shown
from tabledice.errors import InvalidType
from tabledice.play import Entry

_MODELS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 100)
_FUDGE = {-1: "-", 0: " ", 1: "+"}


def as_dice_so_nice(subject: Roll[Any] | Entry) -> dict[str, Any]:
    """The dice of a roll or a log entry, as data for `game.dice3d.show`.

    Rerolls and explosions fall in later throws, and a d100 is two dice. Dice that the module has
    no model for, such as a d9 or one with symbols, are left out.
    """
    if not isinstance(subject, Roll | Entry):
        raise InvalidType(f"Give a Roll or a log Entry, not {shown(subject)}.")
    expression = subject.expression or "" if isinstance(subject, Roll) else ""
    throws: dict[int, list[dict[str, Any]]] = {}
    for (_, sides), run in groupby(subject.dice, lambda die: (die.label, die.sides)):
        dice = list(run)
        if kind := _kind(sides, [die.face for die in dice], expression):
            for die in dice:
                throws.setdefault(die.throw, []).extend(_models(die, kind))
    return {"throws": [{"dice": throws[number]} for number in sorted(throws)]}


def _kind(sides: int, faces: list[Any], expression: str) -> str | None:
    """A die's record holds only its size and face, so its kind is told from its fellows."""
    if sides == 2 and all(isinstance(face, bool) for face in faces):
        return "dc"
    if not all(type(face) is int for face in faces):
        return None
    if sides == 3 and set(faces) <= set(_FUDGE) and (min(faces) < 1 or "dF" in expression):
        return "df"
    is_numbered = min(faces) >= 1 and max(faces) <= sides
    return f"d{sides}" if is_numbered and sides in _MODELS else None


def _models(die: RolledDie, kind: str) -> Iterator[dict[str, Any]]:
    face = int(die.face)
    if kind == "d100":
        tens, units = divmod(face % 100, 10)
        yield _model("d100", tens, f"{tens}0") | {"d100Result": face}
        yield _model("d10", units, str(units)) | {"d100Result": face}
    elif kind == "dc":
        yield _model(kind, face, "Heads" if face else "Tails")
    else:
        yield _model(kind, face, _FUDGE[face] if kind == "df" else face)


def _model(kind: str, result: int, label: int | str) -> dict[str, Any]:
    return {"result": result, "resultLabel": label, "type": kind, "vectors": [], "options": {}}
