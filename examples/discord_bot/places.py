"""A setup, walked beside its game's form data. Nothing here knows of Discord."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from .club import Json, Refused

_NESTED = ("group", "row", "list")
_NOTHING = "none"


@dataclass
class Place:
    """One field of a setup: `holder[key]`. `path` leads to it by numbers, such as `0.2`."""

    field: Json
    holder: Any
    key: str | int
    parent: "Place | None" = None
    path: str = ""

    @property
    def value(self) -> Any:
        return self.holder[self.key]

    def put(self, value: object) -> None:
        self.holder[self.key] = deepcopy(value)

    def parts(self) -> list["Place"]:
        if self.value is None or self.is_typed:
            return []
        fields = self.field["fields"] or [self.field["item"]] * len(self.value)
        by_name = self.field["kind"] == "group"
        return [
            Place(field, self.value, field["name"] if by_name else n, self, f"{self.path}.{n}")
            for n, field in enumerate(fields)
        ]

    def walk(self) -> Iterator["Place"]:
        yield self
        for part in self.parts():
            yield from part.walk()

    def at(self, path: str) -> "Place":
        if found := next((place for place in self.walk() if place.path == path), None):
            return found
        raise Refused("That part of the setup has been removed.")

    @property
    def is_typed(self) -> bool:
        """Whether one box of a form can hold it. A list of plain values has one on each line."""
        return (self.field["item"] or self.field)["kind"] not in _NESTED

    @property
    def title(self) -> str:
        """The name that a player would know it by."""
        if self.parent is None or self.parent.field["kind"] != "list":
            return str(self.field["prompt"])
        names = [
            p.value for p in self.parts() if p.field["kind"] == "text" and not p.field["secret"]
        ]
        return next(filter(None, names), f"{self.field['prompt']} {int(self.key) + 1}")

    @property
    def spelling(self) -> str:
        """As the server's errors write it, such as `voices[0].easy`."""
        if self.parent is None:
            return ""
        step = f"[{self.key}]" if isinstance(self.key, int) else f".{self.key}"
        return (self.parent.spelling + step).lstrip(".")

    @property
    def sheet_of(self) -> str | None:
        """The player whose sheet this is, if it is a group with one player's name in it."""
        names = [part.value for part in self.parts() if part.field["seat"]]
        return names[0] if self.parent and len(names) == 1 else None

    @property
    def owner(self) -> str | None:
        """The player on whose sheet this stands."""
        return self.sheet_of or (self.parent.owner if self.parent else None)

    def names(self) -> list[str]:
        """Every name in it that may be a player's."""
        names = []
        for place in self.walk():
            if place.field["seat"]:
                names.append(place.value)
            elif place.is_typed and place.field["item"] and place.field["item"]["seat"]:
                names += place.value or ()
        return names

    def forget_secrets(self) -> None:
        for place in self.walk():
            if place.field["secret"]:
                place.put(empty(place.field))

    @property
    def choices(self) -> list[str]:
        return list(_choices(self.field))

    @property
    def text(self) -> str:
        """The value, as it would be typed."""
        if self.field["item"]:
            return "\n".join(_written(self.field["item"], item) for item in self.value or ())
        return _written(self.field, self.value)

    def type_in(self, text: str) -> None:
        if text == self.text:
            return
        if not self.field["item"] or (self.field["nullable"] and not text.strip()):
            self.put(_read(self.field, text))
        else:
            self.put([_read(self.field["item"], line) for line in text.split("\n") if line.strip()])

    def summary(self) -> str:
        """The value in one line."""
        if self.is_typed:
            return self.text.replace("\n", ", ") or _NOTHING
        if self.field["kind"] == "list":
            return ", ".join(part.title for part in self.parts()) or _NOTHING
        if self.value == self.field["default"]:
            return "as usual" if self.value else _NOTHING
        return ", ".join(f"{part.title} {part.summary()}" for part in self.parts())


def root(form: Json, setup: Json) -> Place:
    return Place(form, [setup], 0)


def empty(field: Json) -> Any:
    """What a field holds before anyone fills it in."""
    if not field["required"] or field["nullable"]:
        return deepcopy(field["default"])
    return filled(field)


def filled(field: Json) -> Any:
    match field["kind"]:
        case "group":
            return {part["name"]: empty(part) for part in field["fields"]}
        case "row":
            return [empty(part) for part in field["fields"]]
        case "list":
            return []
        case "integer" | "number":
            return field["low"] or 0
    return next(iter(_choices(field).values()), "")


def _choices(field: Json) -> dict[str, object]:
    if field["kind"] == "boolean":
        return {"yes": True, "no": False}
    return {str(choice): choice for choice in field["choices"]}


def _written(field: Json, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) and field["kind"] == "boolean":
        return "yes" if value else "no"
    return json.dumps(value, ensure_ascii=False) if field["kind"] == "json" else str(value)


def _read(field: Json, text: str) -> object:
    """Typed text as data. What cannot be read is kept as text, for the game to refuse by name."""
    # The game tidies a name so too, and a seat is found by its name.
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if not text and field["nullable"]:
        return None
    if choices := _choices(field):
        return {word.casefold(): value for word, value in choices.items()}.get(
            text.casefold(), text
        )
    if field["kind"] != "text":
        with suppress(ValueError):
            return json.loads(text, parse_constant=str)
    return text
