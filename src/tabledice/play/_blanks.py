"""Fields of an action that the player fills in, and how they are typed as one line of text."""

from __future__ import annotations

import enum
import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import attrs

from tabledice._records.faults import BadField, offer
from tabledice._records.shapes import (
    Name,
    alternatives,
    choices,
    is_record,
    item_hint,
    pair_hints,
    record_fields,
    unwrap,
)
from tabledice._records.text import parse_json
from tabledice._values.plain import fields, plain
from tabledice.play._settings import folded

_YES_OR_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@attrs.frozen
class Ask:
    """Marks a blank, a field of an action that the player fills in: `Annotated[Text, Ask("Why?")]`.

    `legal_actions` lists the action with a suggestion in that field, legal as it stands, and
    `apply` judges whatever the player puts in its place.

    It also words a field of a setup. There `help` explains it, `item` is what one of a list is
    called, and a `secret` is for its own player's eyes only. `secret_if` is the path of a
    yes-or-no field that makes it one, such as "house_rules.secret_ambitions".
    """

    prompt: str
    help: str = attrs.field(default="", kw_only=True)
    item: str = attrs.field(default="", kw_only=True)
    secret: bool = attrs.field(default=False, kw_only=True)
    secret_if: str = attrs.field(default="", kw_only=True)


@attrs.frozen
class Blank:
    """One input box of an action's form.

    `kind` is "text", "number", "choice" (one of `choices`), "list" (`a, b`), "pairs"
    (`a=1, b=2`) or "json". `text` is the suggestion, written as it would be typed.
    """

    name: str
    prompt: str
    kind: str
    text: str
    choices: tuple[str, ...] = ()


def blanks_of(action: Any) -> tuple[Blank, ...]:
    return tuple(
        Blank(name, prompt, _kind(hint), _typed(hint, value), _spellings(hint))
        for name, prompt, hint, value in _boxes(action)
    )


def filled_fields(
    action: Any, answers: Mapping[str, str], names: Collection[str] = ()
) -> dict[str, Any]:
    """The action's fields with the answers in place, still to be checked by the reader.

    A `Name` that is one of `names` in another letter case is spelled as it is there.
    """
    boxes = {name: (hint, value) for name, _, hint, value in _boxes(action)}
    data: dict[str, Any] = dict(fields(action) or {})
    for name, text in answers.items():
        if name not in boxes:
            raise BadField(f"there is no such blank.{offer(name, boxes)}", str(name))
        if not isinstance(text, str):
            raise BadField("give the answer as text, as it was typed.", name)
        hint, suggested = boxes[name]
        if text == _typed(hint, suggested):
            continue
        *outer, last = name.split(".")
        table = data
        for key in outer:
            table[key] = dict(fields(table[key]) or table[key])
            table = table[key]
        try:
            table[last] = _parsed(hint, text.strip(), names)
        except BadField as fault:
            raise fault.within(name) from None
    return data


def _boxes(action: Any) -> Iterator[tuple[str, str, Any, object]]:
    for name, hint in record_fields(type(action)).items():
        for mark in unwrap(hint)[1]:
            if isinstance(mark, Ask):
                yield from _flattened(name, mark.prompt, hint, getattr(action, name))


def _flattened(
    name: str, prompt: str, hint: Any, value: object
) -> Iterator[tuple[str, str, Any, object]]:
    """One box for a plain field, and one for each field of a record."""
    record = unwrap(hint)[0]
    if not is_record(record):
        yield name, prompt, hint, value
        return
    for key, hint in record_fields(record).items():
        words = f"{prompt} ({key.replace('_', ' ')})"
        yield from _flattened(f"{name}.{key}", words, hint, getattr(value, key))


def _core(hint: Any) -> Any:
    """The type without its marks and without `| None`."""
    bare = unwrap(hint)[0]
    members = [member for member in alternatives(bare) if member is not type(None)]
    return unwrap(members[0])[0] if len(members) == 1 else bare


def _spellings(hint: Any) -> tuple[str, ...]:
    core = _core(hint)
    return ("yes", "no") if core is bool else tuple(_word(value) for value in choices(core))


def _kind(hint: Any) -> str:
    core = _core(hint)
    if _spellings(core):
        return "choice"
    if core is str:
        return "text"
    if core in (int, float):
        return "number"
    if pair := pair_hints(core):
        return "pairs" if all(map(_is_word, pair)) else "json"
    return "list" if (item := item_hint(core)) and _is_word(item) else "json"


def _is_word(hint: Any) -> bool:
    return _kind(hint) in ("choice", "text", "number")


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value.value if isinstance(value, enum.Enum) else value)


def _typed(hint: Any, value: Any) -> str:
    kind = _kind(hint)
    if value is None:
        return ""
    if kind in ("list", "pairs"):
        rows = [list(map(_word, item if kind == "pairs" else [item])) for item in value]
        # A comma before the = of a pair is part of its name, and needs no JSON.
        if not any("," in row[-1] or re.search(r"[=\[]", "".join(row)) for row in rows):
            return ", ".join("=".join(row) for row in rows)
    elif kind != "json":
        return _word(value)
    return json.dumps(plain(value), ensure_ascii=False)


def _parsed(hint: Any, text: str, names: Collection[str]) -> object:
    """Typed text as data. What cannot be read stays text, for the reader to refuse by name."""
    kind, core = _kind(hint), _core(hint)
    # An emptied list has no items. None there may well mean "the usual ones".
    if not text and kind not in ("list", "pairs") and type(None) in alternatives(unwrap(hint)[0]):
        return None
    if kind == "json" or (kind in ("list", "pairs") and text.startswith("[")):
        return parse_json(text)
    if kind == "number" and re.fullmatch(r"[-+]?\d{1,100}(\.\d{1,100})?", text):
        return float(text) if "." in text else int(text)
    if kind == "choice":
        by_word = _YES_OR_NO if core is bool else {folded(_word(c)): c for c in choices(core)}
        return by_word.get(folded(text), text)
    if kind == "list":
        return [_parsed(item_hint(core), item, names) for item in _items(text, names)]
    if pair := pair_hints(core):
        return [
            [_parsed(pair[0], key, names), _parsed(pair[1], value, names)]
            for key, value in _pairs(text)
        ]
    return _as_known(text, names) if _is_name(hint) else text


def _is_name(hint: Any) -> bool:
    bare, marks = unwrap(hint)
    marks += tuple(mark for member in alternatives(bare) for mark in unwrap(member)[1])
    return unwrap(Name)[1][0] in marks


def _as_known(text: str, names: Collection[str]) -> str:
    matches = {name for name in names if folded(name) == folded(text)}
    return matches.pop() if len(matches) == 1 else text


def _items(text: str, names: Collection[str]) -> Iterator[str]:
    """What stands between commas, except that one of `names` may hold commas of its own."""
    known = set(map(folded, names))
    most = max((name.count(",") + 1 for name in known), default=1)
    parts = text.split(",")
    while parts:
        size = next((n for n in range(1, most + 1) if folded(",".join(parts[:n])) in known), 1)
        if item := ",".join(parts[:size]).strip():
            yield item
        del parts[:size]


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    """A name runs up to its =, and a value up to the next comma."""
    while text := text.lstrip(", "):
        key, equals, rest = text.partition("=")
        if not equals:
            raise BadField(f"write each as name=value, with commas between, not {text[:40]!r}.")
        value, _, text = rest.partition(",")
        yield key.strip(), value.strip()
