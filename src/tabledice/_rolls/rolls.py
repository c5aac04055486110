"""The record of a roll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, Protocol, TypeVar, overload

import attrs

from tabledice._limits import DEFAULT_LIMITS
from tabledice._rolls.choices import same_choices
from tabledice._rolls.record import Record
from tabledice._rolls.rolled import RolledDie, rolled_dice
from tabledice._rolls.sources import SYSTEM
from tabledice._rolls.terms import Term, subtotals, terms_of
from tabledice._rolls.tray import Tray, Visibility
from tabledice._values.plain import plain, shown

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

# The expression that was rolled, and its comment.
Caption = tuple[str | None, str | None]


class _Captioned(Protocol):
    @property
    def _caption(self) -> Caption: ...


class _OnlyCaption:
    """Stands for the mechanic of a roll that was read back."""

    def __init__(self, caption: Caption) -> None:
        self._caption = caption


class Roll(Generic[T_co]):
    """A mechanic's value, and every die behind it."""

    __slots__ = ("_dice", "_mechanic", "_terms", "_tray", "_value")

    def __init__(self, value: T_co, tray: Tray, mechanic: _Captioned) -> None:
        self._value = value
        self._tray = tray
        self._mechanic = mechanic
        self._dice: tuple[RolledDie, ...] | None = None
        self._terms: tuple[Term, ...] | None = None

    @property
    def value(self) -> T_co:
        """What the mechanic gave."""
        return self._value

    @property
    def faces(self) -> tuple[Any, ...]:
        """Every face in the order thrown. `mechanic.roll(faces=roll.faces)` replays the roll."""
        if self._dice is not None:
            return tuple([die.face for die in self._dice])
        return tuple([face for throw in self._tray.throws for face in throw[1]])

    @property
    def choices(self) -> tuple[Any, ...]:
        """Every option that was chosen, in order. To replay them, give `choices=` with `faces=`."""
        return tuple(self._tray.choices)

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        """Every die in the order thrown."""
        if self._dice is None:
            self._dice = rolled_dice(self._tray.throws, self._tray.marks)
        return self._dice

    @property
    def terms(self) -> tuple[Term, ...]:
        """The roll as it was written, with its values filled in: `1d20`, `-`, `1d4`, `+`, `5`."""
        if self._terms is None:
            self._terms = terms_of(self._mechanic, self._value, self._tray, self.dice)
        return self._terms

    @property
    def subtotals(self) -> dict[str, Any]:
        """If the roll is a sum, what each label adds to it: `{"slashing": 7, "fire": 2}`."""
        return subtotals(self.terms)

    @property
    def expression(self) -> str | None:
        """For parsed notation, the expression as it was understood."""
        return self._mechanic._caption[0]

    @property
    def comment(self) -> str | None:
        """For parsed notation, the words that came after the expression."""
        return self._mechanic._caption[1]

    @property
    def visibility(self) -> Visibility:
        """Who may see the roll, as a prefix such as `/gmroll` asked. The host must honour it.

        "public" is everyone, "gm" the roller and the GM, "self" the roller, and "blind" the GM.
        """
        return self._tray.visibility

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
        from tabledice._rolls.codec import read_roll

        return _restored(read_roll(text, value_type))

    def _forms(self) -> dict[object, Any] | None:
        """Its mechanic's messages with the numbers left blank, if all its rolls look alike."""
        return getattr(self._mechanic, "_forms", None)

    def _term_starts(self) -> Sequence[int]:
        """Where in `dice` each term's dice begin, in a roll that has forms."""
        starts = {0, *[part[3] for part in self._tray.parts]}
        return sorted(starts - {len(self.dice)})

    def _plain(self) -> dict[str, Any]:
        from tabledice._rolls.codec import roll_json

        return roll_json(self)

    def __reduce__(self) -> tuple[Any, ...]:
        # Without its mechanic, which may hold functions that cannot be pickled.
        from tabledice._rolls.codec import picklable

        return _restored, (picklable(self),)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Roll):
            return NotImplemented
        ours, theirs = self._mechanic._caption, other._mechanic._caption
        return (
            (self._value, ours) == (other._value, theirs)
            and (self.dice == other.dice or _same_in_json(self.dice, other.dice))
            and same_choices(self.choices, other.choices)
        )

    def __hash__(self) -> int:
        return hash((self._value, self._mechanic._caption))

    def __str__(self) -> str:
        from tabledice._rolls.working import roll_text

        return roll_text(self)

    def __repr__(self) -> str:
        choices = f", choices={shown(self.choices)}" if self.choices else ""
        return f"Roll(value={shown(self._value)}, faces={shown(self.faces)}{choices})"


def _restored(record: Record) -> Roll[Any]:
    tray = Tray(SYSTEM, DEFAULT_LIMITS)
    tray.visibility, tray.choices = record.visibility, record.choices
    roll = Roll(record.value, tray, _OnlyCaption((record.expression, record.comment)))
    roll._dice, roll._terms = record.dice, record.terms
    return roll


def _same_in_json(*rolls: tuple[RolledDie, ...]) -> bool:
    """A face that was an enum or a Fraction comes back from JSON in its plain form."""
    try:
        ours, theirs = ([attrs.evolve(die, face=plain(die.face)) for die in dice] for dice in rolls)
    except TypeError:
        return False
    return ours == theirs
