"""Dice in the shape that Foundry's Dice So Nice module animates."""

from __future__ import annotations

from typing import Any

from tabledice import Roll, RolledDie
from tabledice._values.plain import shown
from tabledice.errors import InvalidType
from tabledice.play import Entry

_MODELS = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30)
_FATE_FACES = {-1: "-", 0: " ", 1: "+"}


def as_dice_so_nice(subject: Roll[Any] | Entry) -> dict[str, Any]:
    """The dice of a roll or a log entry, as data for `game.dice3d.show`.

    Rerolls and explosions fall in later throws, a d100 is two dice, and dice that were dropped or
    rerolled are marked as discarded. Whatever the module has no model for is left out: a d9, a die
    with faces of its own, cards, picks and shuffles.
    """
    if not isinstance(subject, Roll | Entry):
        raise InvalidType(f"Give a Roll or a log Entry, not {shown(subject)}.")
    throws: dict[int, list[dict[str, Any]]] = {}
    for die in subject.dice:
        # Versions of the module look for the same facts under different keys, so both are sent.
        fate = {} if die.kept else {"discarded": True, "fvttResult": {"discarded": True}}
        for model in _models(die):
            throws.setdefault(die.throw, []).append(model | fate)
    return {"throws": [{"dice": throws[number]} for number in sorted(throws)]}


def _models(die: RolledDie) -> list[dict[str, Any]]:
    face = die.face
    if not isinstance(face, int):
        return []
    if die.kind == "percentile":
        tens, units = divmod(face % 100, 10)
        if die.sides == 10:
            return [_model("d100", tens, f"{tens}0")]
        whole = {"d100Result": face, "compositeResult": face, "compositeType": "d100"}
        return [_model("d100", tens, f"{tens}0") | whole, _model("d10", units, str(units)) | whole]
    if die.kind == "coin":
        return [_model("dc", int(face), "Heads" if face else "Tails")]
    if die.kind == "fate" and face in _FATE_FACES:
        return [_model("df", face, _FATE_FACES[face])]
    if die.kind == "numbered" and die.sides in _MODELS:
        return [_model(f"d{die.sides}", face, face)]
    return []


def _model(kind: str, result: int, label: int | str) -> dict[str, Any]:
    return {"result": result, "resultLabel": label, "type": kind, "vectors": [], "options": {}}
