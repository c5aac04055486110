"""Every error that tabledice raises."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Sequence

__all__ = [
    "BadSave",
    "BadSetup",
    "ChoiceNeeded",
    "DiceNeeded",
    "DivisionByZero",
    "Hidden",
    "IllegalAction",
    "ImpureProcedure",
    "InvalidType",
    "InvalidValue",
    "LawBroken",
    "LimitExceeded",
    "MissingExtra",
    "NeverEnds",
    "NotationError",
    "StaleAction",
    "TableDiceError",
    "TableDiceWarning",
]


class TableDiceError(Exception):
    """The base of every tabledice error."""


class TableDiceWarning(UserWarning):
    """Something works as written, but probably not as it was meant."""


class InvalidValue(TableDiceError, ValueError):
    """An argument of the right type has a value that cannot work."""


class InvalidType(TableDiceError, TypeError):
    """An argument, or what a callback returned, is of the wrong type."""


class DivisionByZero(InvalidValue, ZeroDivisionError):
    """A mechanic divided by zero."""


class NeverEnds(InvalidValue):
    """An explosion, reroll or loop can never stop."""


class ImpureProcedure(InvalidValue):
    """A procedure did two different things when given the same rolls."""


class NotationError(InvalidValue):
    """Dice notation could not be read. `position` is the index in `text` of the fault."""

    def __init__(self, message: str, text: str = "", position: int = 0) -> None:
        super().__init__(message)
        self.text = text
        self.position = position


class IllegalAction(InvalidValue):
    """The rules forbid this action now."""


class StaleAction(IllegalAction):
    """The game has moved on since the revision that the action was chosen at."""


class BadSetup(InvalidValue):
    """A game's setup is wrong. The message names the field."""


class BadSave(InvalidValue):
    """Saved JSON is damaged, foreign or from a newer release. The message names the field."""


class StoreFailure(TableDiceError):
    """The file of stored games is full, damaged or out of reach. Nothing was changed."""


class Hidden(TableDiceError):
    """A rule needed something that this player may not see."""


class LawBroken(TableDiceError, AssertionError):
    """A mechanic or a game failed a check. The message gives the law and the case."""


class MissingExtra(TableDiceError, ImportError):
    """A feature needs an optional dependency. The message says what to install."""


class LimitExceeded(TableDiceError):
    """The work is larger than the limits allow. `limit` names the one that was passed."""

    def __init__(self, message: str, limit: str = "work") -> None:
        super().__init__(message)
        self.limit = limit


class DiceNeeded(TableDiceError):
    """The table must throw `count` more dice with `sides` sides, for the purpose in `label`.

    `faces` holds what each side shows. For `pick` and `shuffled`, `items` holds what each number
    stands for. Add the answers to the list and call again.
    """

    def __init__(
        self,
        sides: int,
        count: int,
        label: str | None = None,
        faces: Sequence[object] = (),
        items: Sequence[object] = (),
    ) -> None:
        super().__init__(sides, count, label, faces, items)
        self.items = items
        self.sides = sides
        self.count = count
        self.label = label
        self.faces: Sequence[object] = faces or range(1, sides + 1)

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}"
        if not isinstance(self.faces, range):
            # A weighted die lists its distinct faces, and may have too many sides to go through.
            distinct = dict.fromkeys(getattr(self.faces, "items", self.faces))
            dice += f" (faces {', '.join(map(repr, distinct))})"
        elif self.items:
            key = [f"{n} is {item!r}" for n, item in enumerate(self.items[:20], 1)]
            dice += f" ({', '.join(key)}{', ...' if self.items[20:21] else ''})"
        purpose = f" for {self.label!r}" if self.label else ""
        return f"More dice are needed: throw {dice}{purpose} and add the result to the faces."


class ChoiceNeeded(TableDiceError):
    """The player `by` must choose one of `options`, for the purpose in `label`.

    Add the answer to the choices and call again.
    """

    def __init__(
        self, options: Sequence[object], label: str | None = None, by: object = None
    ) -> None:
        super().__init__(options, label, by)
        self.options = options
        self.label = label
        self.by = by

    def __str__(self) -> str:
        listed = ", ".join(map(repr, self.options[:20])) + (", ..." if self.options[20:] else "")
        purpose = f" for {self.label!r}" if self.label else ""
        who = "" if self.by is None else f" from {self.by!r}"
        return f"A choice is needed{who}{purpose}: add one of {listed} to the choices."


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence offering the nearest of `known`, with a leading space, or "" if none is near."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in known}
    nearest = get_close_matches(word[:100].casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def missing_extra(need: str, extra: str, package: str | None = None) -> MissingExtra:
    """The error that says how to install an extra, or the one package that would do instead."""
    hint = f"{need}. In tabledice's source folder, run: pip install '.[{extra}]'"
    return MissingExtra(f"{hint} (or anywhere: pip install {package})." if package else hint)


def warn(message: str) -> None:
    """Give a `TableDiceWarning` that points at the line which called into tabledice."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "tabledice":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TableDiceWarning, stacklevel=level)
