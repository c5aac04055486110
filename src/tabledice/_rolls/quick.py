"""A shortcut for a mechanic that is rolled often, if it is arithmetic on handfuls of like dice.

It draws the same dice as the long way, but takes no notes. Whatever else is asked of the roll comes
from feeding those dice to the mechanic. `shortcuts.py` says which mechanics have one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, NamedTuple, TypeVar

from tabledice._limits import DEFAULT_LIMITS, Limits
from tabledice._rolls.handfuls import Draw, Fall, Handful
from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.rolls import Roll
from tabledice._rolls.sources import TableDice
from tabledice._rolls.tray import Tray, Visibility

T = TypeVar("T")

# Gives a value, and adds the falls of each handful that it threw to the list.
Step = Callable[[Draw, list[list[Fall]]], Any]

# Finding a shortcut costs about as much as this many rolls save.
ROLLS_BEFORE_A_SHORTCUT = 16
# The most dice, before any is thrown again, and the most parts.
MOST_DICE = _MOST_PARTS = 60


class NoShortcut(Exception):
    pass


class Setting(NamedTuple):
    """Where a part of a mechanic stands."""

    shortcut: Shortcut
    labels: tuple[str, ...] = ()
    # 1 if it is added to the whole, -1 if it is taken away, and otherwise 0.
    sign: int = 1
    # Whether it came from notation, whose functions are all our own.
    is_parsed: bool = False

    def step(self, mechanic: object) -> Step:
        self.shortcut.parts += 1
        if self.shortcut.parts > _MOST_PARTS:
            raise NoShortcut
        return step_of(mechanic, self)

    def throwing(self, handful: Handful, dice: int, label: str | None) -> Step:
        """Note that the handful is thrown next. `label` is its die's own."""
        shortcut, labels = self.shortcut, [*self.labels, *filter(None, [label])]
        shortcut.handfuls.append(handful)
        shortcut.dice += dice
        if shortcut.dice > MOST_DICE:
            raise NoShortcut
        if self.sign and len(labels) <= 1 and shortcut.addends is not None:
            shortcut.addends.append((self.sign, labels[0] if labels else None))
        else:
            shortcut.addends = None
        return handful.roll


@singledispatch
def step_of(mechanic: Any, setting: Setting) -> Step:
    raise NoShortcut


class Shortcut:
    def __init__(self, mechanic: object) -> None:
        self.mechanic = mechanic
        self.handfuls: list[Handful] = []
        self.dice = self.parts = 0
        self.visibility: Visibility = "public"
        # Each handful's sign and label, if the roll is no more than their sum and some bonuses.
        self.addends: list[tuple[int, str | None]] | None = []
        # What the bonuses add to each label, once a roll has shown it.
        self.bonuses: dict[str, Any] | None = None
        # Its chat messages with the numbers left blank, unless their shape may change.
        self.forms: dict[object, Any] | None = {}
        self.step = Setting(self).step(mechanic)


def shortcut_for(mechanic: object) -> Shortcut | None:
    try:
        return Shortcut(mechanic)
    except NoShortcut:
        return None


def are_ample(limits: object) -> bool:
    """Whether a shortcut, which counts nothing, stays within them."""
    chat = Limits.CHAT
    return type(limits) is Limits and limits.dice >= chat.dice and limits.work >= chat.work


class QuickRoll(Roll[T]):
    __slots__ = ("_replayed", "_shortcut", "_starts", "_thrown")

    _mechanic: Any
    _replayed: Tray
    _shortcut: Shortcut
    _starts: list[int]
    _thrown: list[list[Fall]]

    def __init__(self, mechanic: Any, shortcut: Shortcut, draw: Draw) -> None:
        self._mechanic, self._shortcut = mechanic, shortcut
        self._dice = self._terms = None
        self._thrown = []
        self._value = shortcut.step(draw, self._thrown)

    @property
    def faces(self) -> tuple[Any, ...]:
        return tuple([die.face for die in self.dice])

    @property
    def choices(self) -> tuple[Any, ...]:
        return ()

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        if self._dice is None:
            dice: list[RolledDie] = []
            starts, last, place = [], None, 0
            for handful in self._shortcut.handfuls:
                if handful is not last:
                    starts.append(len(dice))
                handful.add_dice(self._thrown[place], dice)
                last, place = handful, place + 1
            self._starts, self._dice = starts, tuple(dice)
        return self._dice

    @property
    def subtotals(self) -> dict[str, Any]:
        shortcut = self._shortcut
        if shortcut.addends is None:
            return super().subtotals
        if shortcut.bonuses is None:
            shortcut.bonuses = self._with_dice(super().subtotals, shortcut.addends, -1)
        return self._with_dice(shortcut.bonuses.copy(), shortcut.addends, 1)

    def _with_dice(
        self, totals: dict[str, Any], addends: list[tuple[int, str | None]], times: int
    ) -> dict[str, Any]:
        for place, (sign, label) in enumerate(addends):
            if label is not None and label in totals:
                handful = self._shortcut.handfuls[place]
                totals[label] += times * sign * handful.total(self._thrown[place])
        return totals

    @property
    def visibility(self) -> Visibility:
        return self._shortcut.visibility

    def _forms(self) -> dict[object, Any] | None:
        return self._shortcut.forms

    def _term_starts(self) -> Sequence[int]:
        return self._starts if self.dice else ()

    @property
    def _tray(self) -> Tray:  # type: ignore[override]
        if not hasattr(self, "_replayed"):
            tray = Tray(TableDice(self.faces), DEFAULT_LIMITS)
            self._mechanic._roll(tray)
            self._replayed = tray
        return self._replayed
