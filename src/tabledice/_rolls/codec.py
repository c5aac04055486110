"""A roll as JSON or a pickle, and back."""

from __future__ import annotations

import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any

import attrs

from tabledice._records.faults import BadField, described, reported_as
from tabledice._records.reading import Reader
from tabledice._records.text import parse_json
from tabledice._rolls.record import Record
from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.terms import DEEPEST, LEVELS, Term, TermKind, new_term, subtotals
from tabledice._rolls.tray import Visibility
from tabledice._text.words import plain_or_text, value_text
from tabledice._values.plain import SAFE_INTEGER, is_number, plain, shown, text_number
from tabledice.errors import BadSave

JSON_VERSION = 1

_DIGITS = 100_000
_NUMBER = int | float | Fraction
_read = Reader(digits=_DIGITS, infinite=True).read


@attrs.frozen(kw_only=True)
class _SavedRoll:
    value: Any
    dice: tuple[Any, ...]
    value_is_number: bool = False
    expression: str | None = None
    comment: str | None = None
    visibility: Visibility = "public"
    choices: tuple[Any, ...] = ()
    terms: tuple[Any, ...] = ()


@attrs.frozen(kw_only=True)
class _SavedTerm:
    kind: TermKind
    value: Any
    value_is_number: bool = False
    text: str = ""
    label: str | None = None
    terms: tuple[Any, ...] = ()
    dice: tuple[Any, ...] = ()


def roll_json(roll: Record) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "value": plain(roll.value),
        "value_is_number": _is_number(roll.value),
        "expression": roll.expression,
        "comment": roll.comment,
        "visibility": roll.visibility,
        "dice": [die_json(die) for die in roll.dice],
        "choices": list(map(plain_or_text, roll.choices)),
        "terms": [_term_json(term) for term in roll.terms],
        "subtotals": plain(subtotals(roll.terms)),
    }


def die_json(die: RolledDie) -> dict[str, Any]:
    return {
        "sides": plain(die.sides),
        "face": plain(die.face),
        "label": die.label,
        "throw": die.throw,
        "dropped": die.dropped,
        "rerolled": die.rerolled,
        "exploded": die.exploded,
        "counted": die.counted,
        "kept": die.kept,
        "kind": die.kind,
        "critical": die.critical,
        "counts_as": plain_or_text(die.counts_as),
    }


def _term_json(term: Term) -> dict[str, Any]:
    return {
        "kind": term.kind,
        "value": plain_or_text(term.value),
        "value_is_number": _is_number(term.value),
        "text": term.text,
        "label": term.label,
        "terms": [_term_json(part) for part in term.terms],
        "dice": [die_json(die) for die in term.dice],
    }


def _is_number(value: object) -> bool:
    return is_number(value) and not isinstance(plain_or_text(value), bool)


def picklable(roll: Record) -> Record:
    return _SavedRoll(
        value=roll.value,
        dice=roll.dice,
        expression=roll.expression,
        comment=roll.comment,
        visibility=roll.visibility,
        choices=tuple(map(_picklable, roll.choices)),
        terms=tuple(map(_picklable_term, roll.terms)),
    )


def _picklable_term(term: Term) -> Term:
    parts = tuple(map(_picklable_term, term.terms))
    return attrs.evolve(term, value=_picklable(term.value), terms=parts)


def _picklable(value: object) -> object:
    try:
        pickle.dumps(value)
    except Exception:  # Pickle has no one error for what it cannot take.
        return value_text(value)
    return value


def read_roll(text: str | bytes, value_type: Any) -> Record:
    with reported_as(BadSave, "This is not the JSON of a roll"):
        data = _frozen(parse_json(text if isinstance(text, bytes) else _read(str, text)))
    if not isinstance(data, dict):
        raise BadSave(f"A roll is a JSON object with a value and dice, not {described(data)}.")
    with reported_as(BadSave, "The roll is damaged"):
        version = _read(int, data.get("version", JSON_VERSION), "version")
    if version != JSON_VERSION:
        raise BadSave(
            f"The roll's version is {shown(version)}, and this release reads "
            f"{JSON_VERSION}. Upgrade tabledice to open it."
        )
    with reported_as(BadSave, "The roll is damaged"), _within("roll"):
        saved: _SavedRoll = _read(_SavedRoll, _known(_SavedRoll, data))
        dice, terms = _read_dice(saved.dice), _read_terms(saved.terms, 0, is_group=True)
    if value_type is Any and saved.value_is_number:
        value_type = _NUMBER
    with reported_as(BadSave, f"The roll's value is not a {shown(value_type)}"):
        value = _read(value_type, saved.value, "value")
    if isinstance(value, dict):
        raise BadSave("The roll's value is a record. Give its class: Roll.from_json(text, Heist).")
    if len(terms) == 1:
        terms = (attrs.evolve(terms[0], value=value),)
    return attrs.evolve(saved, value=value, dice=dice, terms=terms)


def _read_dice(listed: tuple[Any, ...]) -> tuple[RolledDie, ...]:
    known = [_known(RolledDie, die) for die in listed]
    for die in known:
        if isinstance(die, dict):
            _read_long_numbers(die)
    dice: tuple[RolledDie, ...] = _read(tuple[RolledDie, ...], known, "dice")
    return dice


def _read_long_numbers(die: dict[str, Any]) -> None:
    """Numbers that JavaScript would round, and fractions, are written as text."""
    with suppress(BadField, KeyError):
        if _read(int, die["sides"]) > SAFE_INTEGER:
            die["face"] = _read(int, die["face"])
    if type(die.get("face")) is int and (number := text_number(die.get("counts_as"), _DIGITS)):
        die["counts_as"] = number


def _read_terms(listed: tuple[Any, ...], depth: int, *, is_group: bool) -> tuple[Term, ...]:
    if listed and depth > DEEPEST + 1:
        raise BadField("these are nested too deeply.", "terms")
    terms = []
    for number, data in enumerate(listed):
        with _within("terms"), _within(number):
            saved: _SavedTerm = _read(_SavedTerm, _known(_SavedTerm, data))
            value = _read(_NUMBER, saved.value, "value") if saved.value_is_number else saved.value
            parts = _read_terms(saved.terms, depth + 1, is_group=saved.kind == "group")
            dice = _read_dice(saved.dice)
        terms.append(new_term(saved.kind, value, saved.text, parts, dice, saved.label))
    if is_group and not _is_formula(terms) and (depth or len(terms) > 1):
        raise BadField("expected an operator between each term and the next.", "terms")
    return tuple(terms)


def _is_formula(terms: list[Term]) -> bool:
    shape = "".join(["o" if t.kind == "operator" and t.text in LEVELS else "t" for t in terms])
    return re.fullmatch("ot|t(ot)+", shape) is not None and shape.count("o") == sum(
        term.kind == "operator" for term in terms
    )


@contextmanager
def _within(place: str | int) -> Iterator[None]:
    try:
        yield
    except BadField as fault:
        raise fault.within(place) from None


def _frozen(data: Any) -> Any:
    """With tuples for lists, as outcomes have them even where no annotation says so."""
    if isinstance(data, list):
        return tuple(map(_frozen, data))
    return {key: _frozen(item) for key, item in data.items()} if isinstance(data, dict) else data


def _known(record: type, data: object) -> object:
    """Without the keys that are derived, or that a host added."""
    if not isinstance(data, dict):
        return data
    return {key: data[key] for key in attrs.fields_dict(record) if key in data}
