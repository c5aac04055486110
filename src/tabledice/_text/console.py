"""What the place that text is printed to can show."""

from __future__ import annotations

import os
import sys
import unicodedata

import attrs

NARROWEST = 20


@attrs.frozen
class Console:
    """A width in columns and an encoding."""

    width: int = 80
    encoding: str = "utf-8"

    @classmethod
    def current(cls) -> Console:
        """Standard output as it is now. A pipe or a file is 80 wide unless COLUMNS is set."""
        try:
            width = int(os.environ.get("COLUMNS") or os.get_terminal_size(sys.stdout.fileno())[0])
        except (AttributeError, OSError, ValueError):
            width = 0
        return cls(max(width or 80, NARROWEST), getattr(sys.stdout, "encoding", None) or "utf-8")

    def printable(self, text: str) -> str:
        """`text`, with escapes in place of the characters that the encoding lacks."""
        return text.encode(self.encoding, "backslashreplace").decode(self.encoding)

    def wrap(
        self, text: str, *, indent: str = "", hang: str = "  ", prose: bool = False
    ) -> list[str]:
        """Printable lines that fit, broken after commas if possible, or as prose at any space."""
        *clauses, last = self.printable(text).split(", ")
        room = 0 if prose else self.width - len(hang)
        lines: list[str] = []
        for clause in [*(f"{clause}," for clause in clauses), last]:
            for piece in [clause] if columns(clause) <= room else clause.split(" "):
                if lines and columns(f"{lines[-1]} {piece}") <= self.width:
                    lines[-1] += f" {piece}"
                else:
                    lead = hang if lines else indent
                    first, *rest = chopped(piece, self.width - max(len(lead), len(hang)))
                    lines += [lead + first, *(hang + part for part in rest)]
        return lines


def columns(text: str) -> int:
    """How many columns of a terminal `text` takes: Chinese is wide, and accents take none."""
    return len(text) if text.isascii() else sum(map(_columns_of, text))


def _columns_of(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def chopped(text: str, width: int) -> list[str]:
    """`text` in pieces of at most `width` columns."""
    pieces, start, used = [], 0, 0
    for index, character in enumerate(text):
        needed = columns(character)
        if used and used + needed > width:
            pieces.append(text[start:index])
            start, used = index, 0
        used += needed
    return [*pieces, text[start:]]


def padded(text: str, width: int, *, right: bool = False) -> str:
    """`text` filled with spaces to `width` columns, against the left edge or the right."""
    spaces = " " * (width - columns(text))
    return spaces + text if right else text + spaces
