"""What a tray and a source of dice need to know of a die."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Literal, Protocol

from tabledice._values.conditions import Predicate

DieKind = Literal["numbered", "fate", "coin", "percentile", "symbol", "card", "pick"]

_MOST_SIDES = 100
_TENS = (set(range(0, 100, 10)), set(range(10, 101, 10)))
_TENS_AND_UNITS = r"\s*([0-9]{1,2})\s*\+\s*([0-9])\s*"


class Criticals:
    """The faces to mark in the record. They change no value."""

    __slots__ = ("failure", "success")

    def __init__(self, success: Predicate | None, failure: Predicate | None) -> None:
        self.success, self.failure = success, failure

    def of(self, face: object) -> Literal["success", "failure"] | None:
        if self.success and self.success(face):
            return "success"
        return "failure" if self.failure and self.failure(face) else None


class Throwable(Protocol):
    _sides: int
    _numbered: bool
    _label: str | None
    _items: Sequence[object]

    @property
    def _faces(self) -> Sequence[Any]: ...

    @property
    def _kind(self) -> DieKind | None: ...

    @property
    def _criticals(self) -> Criticals | None: ...

    def _position(self, answer: Any) -> int | None: ...

    def _shows(self) -> str: ...


def kind_of(die: Throwable) -> DieKind:
    """What sort of die it is, judged by all of its faces."""
    sides = die._sides
    if die._kind is not None:
        return die._kind
    if die._numbered:
        return "percentile" if sides == 100 else "numbered"
    if sides > _MOST_SIDES or not all(isinstance(face, int) for face in die._faces):
        return "symbol"
    faces = set(die._faces)
    if sides == 2 and faces == {0, 1}:
        return "coin"
    if any(type(face) is not int for face in faces):
        return "symbol"
    if faces == set(range(1, sides + 1)):
        return "percentile" if sides == 100 else "numbered"
    if sides == 10 and faces in _TENS:
        return "percentile"
    return "fate" if faces == {-1, 0, 1} and sides in (3, 6) else "symbol"


def as_marked(die: Throwable, answer: object) -> int | None:
    """The face that is meant by what real ten-sided dice show, if the answer is of that kind.

    A d10 shows 0 for 10. A d100 is a die of tens and a die of units, and two zeros are 100.
    """
    if die._sides == 10 and kind_of(die) == "numbered":
        return 10 if type(answer) is int and answer == 0 else None
    if die._sides != 100 or kind_of(die) != "percentile":
        return None
    if isinstance(answer, str) and (typed := re.fullmatch(_TENS_AND_UNITS, answer)):
        answer = [int(number) for number in typed.groups()]
    if not isinstance(answer, tuple | list) or list(map(type, answer)) != [int, int]:
        return None
    tens, units = answer
    return (tens + units or 100) if tens in _TENS[0] and 0 <= units <= 9 else None


def how_to_answer(die: Throwable) -> str:
    if die._sides == 100 and kind_of(die) == "percentile":
        return f"{die._shows()}, or its tens and units, such as 60+3, where 0+0 is 100"
    return die._shows()
