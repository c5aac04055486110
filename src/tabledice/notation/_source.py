"""The text being read: as it was typed, in plain spelling, and the place reached in it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from tabledice._text.words import safe_text
from tabledice.errors import NotationError

LONGEST = 10_000
DEEPEST = 50

_PLAIN = {
    **dict.fromkeys("−–—‐‑‒﹣", "-"),
    **dict.fromkeys("×✕∗⋅·", "*"),
    **dict.fromkeys("÷∕", "/"),
    # Zero-width spaces, direction marks and the byte-order mark arrive with pasted text.
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " "),
    "⩾": "≥",
    "⩽": "≤",
}
_ENTITIES = {
    **dict.fromkeys(("gt", "#62", "#x3e"), ">"),
    **dict.fromkeys(("lt", "#60", "#x3c"), "<"),
    **dict.fromkeys(("nbsp", "#160"), " "),
    "ge": "≥",
    "le": "≤",
}
_CHARACTER = re.compile(rf"&(?:amp;)?({'|'.join(_ENTITIES)});|.", re.S | re.I | re.A)
_FULL_WIDTH = range(0xFF01, 0xFF5F)
_SPACES = re.compile(" *")
_SHOWN = 36  # Characters echoed on each side of a fault.
_LONGEST_OFFER = 200


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if ord(character) in _FULL_WIDTH:
        character = chr(ord(character) - _FULL_WIDTH.start + ord("!"))
    return _PLAIN.get(character) or character.lower()[0]


def _columns(text: str) -> int:
    """How many terminal columns `text` fills."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def shortened(text: str) -> str:
    """The start of someone's text, made safe to print."""
    return safe_text(text[:_SHOWN]) + ("..." if len(text) > _SHOWN else "")


def _tail(text: str) -> str:
    return ("..." if len(text) > _SHOWN else "") + safe_text(text[-_SHOWN:])


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"


def pointing(message: str, typed: str, position: int) -> NotationError:
    """An error that shows `typed` with a caret under `position`."""
    before = _tail(typed[:position])
    picture = f"  {before}{shortened(typed[position:])}\n  {' ' * _columns(before)}^"
    return NotationError(f"{message}\n{picture}", typed, position)


class Filled(NamedTuple):
    """Where a variable's notation stands once it is written out, and where the variable stood."""

    name: str
    now: range
    was: range


class Source:
    """A cursor over `text`, which is `typed` in lower case with plain digits, signs and spaces.

    Places are indices into `text`. Whatever is shown to a person is taken from `typed`.
    What matches `ignored` reads as spaces.
    """

    def __init__(self, typed: str, ignored: re.Pattern[str] | None = None) -> None:
        self.typed = typed
        self._origins: Sequence[int]
        if typed.isascii() and typed.isprintable() and "&" not in typed:
            self.text, self._origins = typed.lower(), range(len(typed) + 1)
        else:
            found = list(_CHARACTER.finditer(typed))
            self.text = "".join([_ENTITIES[f[1].lower()] if f[1] else _plain(f[0]) for f in found])
            self._origins = [*(character.start() for character in found), len(typed)]
        if ignored:
            self.text = ignored.sub(lambda found: " " * len(found[0]), self.text)
        self._ignored = ignored
        self._original = typed
        self._filled: Sequence[Filled] = ()
        self.offers: list[str] = []  # The rewritings that messages may have offered.
        self.place = 0

    @property
    def ahead(self) -> int:
        """The place of the next character that is not a space."""
        if self.text[self.place : self.place + 1] != " ":
            return self.place
        spaces = _SPACES.match(self.text, self.place)
        return spaces.end() if spaces else self.place

    @property
    def at_end(self) -> bool:
        return self.ahead == len(self.text)

    @property
    def spaced(self) -> bool:
        """Whether a space comes next."""
        return self.text.startswith(" ", self.place)

    def sees(self, *options: str) -> bool:
        return self.text.startswith(options, self.ahead)

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.ahead)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past `pattern` if it comes next."""
        found = self.peek(pattern)
        if found:
            self.place = found.end()
        return found

    def take(self, literal: str) -> bool:
        """Move past `literal` if it comes next."""
        if not self.sees(literal):
            return False
        self.place = self.ahead + len(literal)
        return True

    def position(self, place: int) -> int:
        """The index in `typed` of a place."""
        return self._origins[place]

    def filled_in(self, typed: str, filled: Sequence[Filled]) -> Source:
        """A source for this text with variables written out. Its errors point into this text."""
        source = Source(typed, self._ignored)
        source._original, source._filled, source.offers = self._original, filled, self.offers
        return source

    def variable_at(self, place: int) -> str | None:
        """The name of the variable whose notation stands at `place`, if one's does."""
        return next((part.name for part in self._filled if self._origins[place] in part.now), None)

    def with_rest_as_written(self) -> Source:
        """This source with no variable written out past the cursor, where a comment may begin."""
        cut = self._origins[self.ahead]
        filled = [part for part in self._filled if part.now.start < cut]
        if len(filled) == len(self._filled):
            return self
        typed = self.typed[:cut] + self._original[self._original_position(cut) :]
        source = self.filled_in(typed, filled)
        source.place = self.place
        return source

    def _original_position(self, position: int) -> int:
        for part in reversed(self._filled):
            if position in part.now:
                return part.was.start
            if position >= part.now.stop:
                return part.was.stop + position - part.now.stop
        return position

    def as_typed(self, start: int, end: int | None = None) -> str:
        return self.typed[self._origins[start] : self._origins[-1 if end is None else end]]

    def quote(self, start: int, end: int | None = None) -> str:
        """What was typed from `start` up to `end`, or up to the cursor, for a message."""
        return quoted(self.as_typed(start, self.place if end is None else end).strip())

    def rewritten(self, start: int, end: int, replacement: str) -> str:
        """The whole text with one stretch replaced, to offer in a message."""
        before, after = self.as_typed(0, start).lstrip(), self.as_typed(end).rstrip()
        if len(whole := before + replacement + after) <= _LONGEST_OFFER:
            self.offers.append(safe_text(" ".join(whole.split())))
            return self.offers[-1]
        return f"{_tail(before)}{shortened(replacement)}{shortened(after)}"

    def error(self, message: str, place: int | None = None) -> NotationError:
        """An error that points at `place`, or else at what comes next."""
        place = self.ahead if place is None else place
        if name := self.variable_at(place):
            message += f" This comes from the variable {quoted(name)}."
        shown = pointing(message, self.typed, self._origins[place])
        return NotationError(str(shown), self._original, self._original_position(shown.position))

    def expected(self, what: str) -> NotationError:
        """An error that says what should have come next, and what did."""
        found = (
            "the text ends" if self.at_end else f"found {self.quote(self.ahead, self.ahead + 1)}"
        )
        return self.error(f"Expected {what}, but {found}.")
