"""One roll in progress."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tabledice._dice.sources import DiceSource
from tabledice._limits import Budget, Limits
from tabledice._values.plain import shown
from tabledice.errors import InvalidType

if TYPE_CHECKING:
    from tabledice._dice.dice import Die

# Like dice thrown together: their sides, faces, label and wave.
Throw = tuple[int, Sequence[Any], str | None, int]
# What became of the dice from one number in the record up to another.
Mark = tuple[str, int, int]


class SecretLabel(str):
    """The label of dice that nobody may see. Its type marks it, so no text can pass for one."""

    __slots__ = ()


class Tray(Budget):
    """Draws dice from a source, within the limits, and notes what becomes of them."""

    advice = "Roll fewer dice"
    label: str | None = None
    # Goes up whenever the next dice depend on what the last ones showed.
    wave = 0

    def __init__(self, source: DiceSource, limits: Limits) -> None:
        self.source = source
        self.limits = limits
        self.work = limits.work
        self.thrown = 0
        self.throws: list[Throw] = []
        self.marks: list[Mark] = []

    def throw(self, die: Die[Any], count: int) -> list[Any]:
        """The faces of so many dice. The list is the record's own, so leave it unchanged."""
        if die._sides == 1 or not count:
            self.expect(count)
            self.spend(10 + 10 * count)
            return [die._faces[0]] * count
        self.thrown += count
        if self.thrown > self.limits.dice:
            self.expect(self.thrown)
        label = self.label if die._label is None else self.within(die._label)
        faces: list[Any] = self.source._positions(die, count, label)
        if not die._numbered:
            faces = [die._faces[position - 1] for position in faces]
        self.throws.append((die._sides, faces, label, self.wave))
        return faces

    def expect(self, dice: int) -> None:
        if dice > self.limits.dice:
            raise self.exceeded("dice", "This roll has too many dice")

    def within(self, label: str) -> str:
        """`label` after those around it. The whole is secret if any part is."""
        if not self.label:
            return label
        joined = f"{self.label}: {label}"
        return SecretLabel(joined) if SecretLabel in (type(self.label), type(label)) else joined


def label_text(text: object) -> str:
    if not isinstance(text, str):
        raise InvalidType(f"A label is text, not {shown(text)}.")
    return text
