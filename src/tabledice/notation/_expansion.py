"""Writing out the variables that hold notation. Those that hold numbers are left for the parser."""

from __future__ import annotations

import re
from typing import NoReturn

from tabledice.notation._dialects import Dialect
from tabledice.notation._prefixes import PREFIX
from tabledice.notation._source import DEEPEST, LONGEST, Filled, Source, quoted, shortened
from tabledice.notation._variables import Lack, Mention, Variables

_LABEL = r"(?<!\[)(?:\[\[)*\[[^\[\]]*\]"
# A label is passed over, a comment ends the search, and the rest may begin a variable.
_LANDMARK = re.compile(rf"{_LABEL}|[#@?]")
_WORDS = re.compile(r"(?P<brackets>(?<!\[)(?:\[\[)*)\[[^\[\]]*\]|[@?]\{[^{}@]*\}")
_NUMBERS_TOUCH = re.compile("[0-9]{2}")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_ENDS_A_TERM = re.compile(r"(?:[0-9)\]}%]|@[\w.]+) *$")


def expanded(source: Source, dialect: Dialect, variables: Variables) -> Source | None:
    """`source` with its variables' notation in their place, or None if none holds any."""
    text, filled = _Expansion(source, dialect, variables).written_out(source, ())
    return source.filled_in(text, filled) if filled else None


class _Expansion:
    """Writes out each variable once, however often it is used, so a doubling chain is cheap to
    refuse."""

    def __init__(self, whole: Source, dialect: Dialect, variables: Variables) -> None:
        self.whole = whole
        self.dialect = dialect
        self.variables = variables
        self.done: dict[Mention, str] = {}
        self.characters_read = 0
        self.place = 0  # Where the outermost variable stands, for errors to point at.

    def refuse(self, message: str) -> NoReturn:
        raise self.whole.error(message, self.place)

    def check_length(self, length: int) -> None:
        if length > LONGEST:
            self.refuse(
                f"With its variables written out, dice notation may be at most {LONGEST:,} "
                "characters long (the length limit)."
            )

    def written_out(self, source: Source, within: tuple[str, ...]) -> tuple[str, list[Filled]]:
        """The text of `source`, which is the value of the last variable `within`, if any."""
        text, copied, place = "", 0, 0
        filled: list[Filled] = []
        while (landmark := _LANDMARK.search(source.text, place)) and landmark[0] != "#":
            source.place, place = landmark.span()
            mention = self.variables.peek(source, self.dialect)
            if mention is None:
                continue
            place = mention.end
            if not within:
                self.place = mention.start
            text += source.as_typed(copied, mention.start)
            new = self.replacement(mention, source, within)
            if new is None:
                text += source.as_typed(mention.start, place)
                # What is written out next must not become part of this name.
                runs_on = source.text[place : place + 1] == "@" or (
                    within and not source.text[place:]
                )
                new = " " if runs_on and source.text[place - 1] != "}" else ""
                span = (place, place)
            else:
                span = (mention.start, place)
                if self.dialect.brackets_variables:
                    adds = new.startswith(("+", "-")) and _ENDS_A_TERM.search(text[-100:])
                    new = f"+({new})" if adds else f"({new})"
                elif _NUMBERS_TOUCH.fullmatch(text[-1:] + new[0]):
                    self.refuse(
                        f"{quoted(mention.name)} would run into the number before it. "
                        "Put an operator between them."
                    )
            if new:
                was = range(*map(source.position, span))
                filled.append(Filled(mention.name, range(len(text), len(text + new)), was))
            text, copied = text + new, place
            self.check_length(len(text))
        text += source.as_typed(copied)
        self.check_length(len(text))
        return text, filled

    def replacement(self, mention: Mention, source: Source, within: tuple[str, ...]) -> str | None:
        """What stands in the place of `mention`, or None if it stays."""
        owner = within[-1].rpartition("|")[0] if within and source.sees("@{") else ""
        owned = f"{owner}|{mention.name}"
        if owner and (value := self.variables.value(owned)) is not Lack.MISSING:
            # Inside @{Bob|attack}, @{str} is Bob's.
            return self.notation(Mention(owned, value, 0, 0), within) or f"@{{{owned}}}"
        return self.notation(Mention(mention.name, mention.value, 0, 0), within)

    def notation(self, mention: Mention, within: tuple[str, ...]) -> str | None:
        """The variable's notation, written out, or None if it holds none."""
        name, value = mention.name, mention.value
        if mention in self.done:
            return self.done[mention]
        if not isinstance(value, str) or mention.number is not None:
            return None
        if name in within:
            loop = " > ".join(map(shortened, [*within[within.index(name) :][:5], name]))
            self.refuse(f"The variable {quoted(name)} refers to itself: {loop}.")
        if len(within) >= DEEPEST:
            self.refuse(f"Variables may nest at most {DEEPEST} deep (the nesting limit).")
        self.characters_read += len(value)
        self.check_length(self.characters_read)
        source = Source(value.strip())
        if not source.text.strip():
            return None
        if fault := _not_notation(source.text):
            self.refuse(
                f"The variable {quoted(name)} must be a number or dice notation, "
                f"but {quoted(value)} {fault}."
            )
        self.done[mention] = self.written_out(source, (*within, name))[0]
        return self.done[mention]


def _not_notation(text: str) -> str | None:
    """What would let a variable's text change how the text around it is read."""
    text = _WORDS.sub(lambda found: f"{found['brackets'] or ''} ", text)
    if "#" in text:
        return "has a comment"
    if PREFIX.search(text):
        return "has a chat command"
    awaited: list[str] = []
    for character in text:
        if character in _CLOSING:
            awaited.append(_CLOSING[character])
        elif character in ")]}" and (not awaited or awaited.pop() != character):
            return "closes a bracket that it did not open"
    return "leaves a bracket open" if awaited else None
