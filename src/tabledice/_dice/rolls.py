"""The record of a roll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar, overload

import attrs

from tabledice._dice.tray import Mark, Throw
from tabledice._values.plain import is_number, plain, shown

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# The expression that was rolled, and its comment.
Caption = tuple[str | None, str | None]
FATES = ("counted", "exploded", "dropped", "rerolled")
JSON_VERSION = 1


@attrs.frozen(kw_only=True)
class RolledDie:
    """One die as it fell, and what became of it.

    `throw` counts from 1, and goes up when dice had to wait for earlier ones, as rerolls do.
    `counted` marks a die that a reading picked out, such as a success or one of a matching set.
    """

    sides: int
    face: Any
    label: str | None = None
    throw: int = 1
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    counted: bool = False

    @property
    def kept(self) -> bool:
        """Whether the die still stands, neither dropped nor rerolled."""
        return not (self.dropped or self.rerolled)


class Roll(Generic[T_co]):
    """A mechanic's value, and every die behind it."""

    __slots__ = ("_caption", "_dice", "_marks", "_throws", "_value")

    def __init__(
        self, value: T_co, throws: Sequence[Throw], marks: Sequence[Mark], caption: Caption
    ) -> None:
        self._value = value
        self._throws = throws
        self._marks = marks
        self._caption = caption
        self._dice: tuple[RolledDie, ...] | None = None

    @property
    def value(self) -> T_co:
        """What the mechanic gave."""
        return self._value

    @property
    def faces(self) -> tuple[Any, ...]:
        """Every face in the order thrown. `mechanic.roll(faces=roll.faces)` replays the roll."""
        return tuple([face for throw in self._throws for face in throw[1]])

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        """Every die in the order thrown."""
        if self._dice is None:
            numbers: dict[int, int] = {}
            dice: list[dict[str, Any]] = []
            for sides, faces, label, wave in self._throws:
                throw = numbers.setdefault(wave, len(numbers) + 1)
                dice += [{"sides": sides, "face": f, "label": label, "throw": throw} for f in faces]
            for fate, start, stop in self._marks:
                for die in dice[start:stop]:
                    # A die that was already set aside has no part in what happens later.
                    if fate == "rerolled" or not (die.get("rerolled") or die.get("dropped")):
                        die[fate] = True
            self._dice = tuple([RolledDie(**die) for die in dice])
        return self._dice

    @property
    def expression(self) -> str | None:
        """For parsed notation, the expression as it was understood."""
        return self._caption[0]

    @property
    def comment(self) -> str | None:
        """For parsed notation, the words that came after the expression."""
        return self._caption[1]

    def to_json(self) -> str:
        """The roll as JSON text, which `Roll.from_json` reads back."""
        import json

        return json.dumps(self._plain())

    @overload
    @staticmethod
    def from_json(text: str | bytes, value_type: type[T]) -> Roll[T]: ...
    @overload
    @staticmethod
    def from_json(text: str | bytes, value_type: object = ...) -> Roll[Any]: ...
    @staticmethod
    def from_json(text: str | bytes, value_type: object = Any) -> Roll[Any]:
        """Read `to_json()` back. Give the value's type if it is, or holds, a record or an enum."""
        from tabledice._dice.codec import read_roll

        return read_roll(text, value_type)

    def _plain(self) -> dict[str, Any]:
        value = plain(self._value)
        return {
            "version": JSON_VERSION,
            "value": value,
            "value_is_number": is_number(self._value) and not isinstance(value, bool),
            "expression": self.expression,
            "comment": self.comment,
            "dice": [{**plain(die), "kept": die.kept} for die in self.dice],
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Roll):
            return NotImplemented
        return (self._value, self._caption) == (other._value, other._caption) and (
            self.dice == other.dice or _same_in_json(self.dice, other.dice)
        )

    def __hash__(self) -> int:
        return hash((self._value, self._caption))

    def __str__(self) -> str:
        from tabledice._dice.show import roll_text

        return roll_text(self)

    def __repr__(self) -> str:
        return f"Roll(value={shown(self._value)}, faces={shown(self.faces)})"


def _same_in_json(dice: object, others: object) -> bool:
    """A face that was an enum or a Fraction comes back from JSON in its plain form."""
    try:
        return bool(plain(dice) == plain(others))
    except TypeError:
        return False
