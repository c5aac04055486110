"""Like dice that each meet their fate alone, rolled from a table of what one of them does.

The table is filled in by rolling one die the long way, so it holds no rule of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

import attrs

from tabledice._limits import DEFAULT_LIMITS
from tabledice._math.makeups import Places, Window, lowest_first
from tabledice._rolls.rolled import RolledDie, rolled_dice, with_fate
from tabledice._rolls.sources import DiceSource
from tabledice._rolls.tray import Tray

# So many numbers from 1 to `sides`: `draw(sides, count)`.
Draw = Callable[[int, int], list[int]]

# The most entries in one table. What is met later is rare, and is worked out each time.
MOST_FALLS = 500
_value_of: Callable[[Fall], int] = attrgetter("value")


class Fall:
    """What one die came to, its first throw, and the rest of its throws if it had more."""

    def __init__(self, value: int, dice: Sequence[RolledDie]) -> None:
        self.value, self.dice, self.die = value, dice, dice[0]
        self.rest = Fall(0, dice[1:]) if len(dice) > 1 else None
        self._delayed: dict[int, Fall] = {}

    @cached_property
    def dropped(self) -> Fall:
        return Fall(0, [with_fate(die, "dropped") if die.kept else die for die in self.dice])

    def after(self, throws: int) -> Fall:
        if throws not in self._delayed:
            dice = [attrs.evolve(die, throw=die.throw + throws) for die in self.dice]
            self._delayed[throws] = Fall(self.value, dice)
        return self._delayed[throws]


class _ThrownAgain(Exception):
    pass


class _Script(DiceSource):
    def __init__(self, positions: Sequence[int]) -> None:
        self._left = list(positions)

    def throw(self, sides: int, count: int) -> list[int]:
        if len(self._left) < count:
            raise _ThrownAgain
        return [self._left.pop(0) for _ in range(count)]


class _Table(dict[int, Any]):
    """By the next side thrown: a `Fall`, or another table if the die is thrown again."""

    __slots__ = ("_before", "_entries", "_labels", "_roll")

    def __init__(
        self,
        roll: Callable[[Tray], int],
        labels: Sequence[str],
        before: tuple[int, ...],
        entries: list[int],
    ) -> None:
        self._roll, self._labels, self._before, self._entries = roll, labels, before, entries

    def __missing__(self, position: int) -> Any:
        positions = (*self._before, position)
        tray = Tray(_Script(positions), DEFAULT_LIMITS)
        for label in self._labels:
            tray.label = tray.within(label)
        entry: Fall | _Table
        try:
            entry = Fall(self._roll(tray), rolled_dice(tray.throws, tray.marks))
        except _ThrownAgain:
            entry = _Table(self._roll, self._labels, positions, self._entries)
        if not self._before or self._entries[0] < MOST_FALLS:
            self._entries[0] += 1
            self[position] = entry
        return entry


class Handful:
    """`count` dice, added up. `roll_one` rolls one of them, and `window` keeps some."""

    __slots__ = ("_count", "_sides", "_table", "_window")

    def __init__(
        self,
        roll_one: Callable[[Tray], int],
        sides: int,
        count: int,
        labels: Sequence[str],
        window: Window | Places | None,
    ) -> None:
        self._table = _Table(roll_one, labels, (), [0])
        self._sides, self._count, self._window = sides, count, window

    @property
    def roll(self) -> Callable[[Draw, list[list[Fall]]], int]:
        return self._roll_many if self._count > 1 or self._window else self._roll_one

    def _roll_one(self, draw: Draw, thrown: list[list[Fall]]) -> int:
        fall = self._table[draw(self._sides, 1)[0]]
        while type(fall) is not Fall:
            fall = fall[draw(self._sides, 1)[0]]
        thrown.append([fall])
        return fall.value

    def _roll_many(self, draw: Draw, thrown: list[list[Fall]]) -> int:
        table, total = self._table, 0
        falls: list[Any] = []
        waiting: list[int] | None = None
        for position in draw(self._sides, self._count):
            fall = table[position]
            if type(fall) is Fall:
                total += fall.value
            elif waiting:
                waiting.append(len(falls))
            else:
                waiting = [len(falls)]
            falls.append(fall)
        # The queue grows as it is read, so that the dice are thrown again in waves.
        for place in waiting or ():
            fall = falls[place] = falls[place][draw(self._sides, 1)[0]]
            if type(fall) is Fall:
                total += fall.value
            else:
                waiting.append(place)  # type: ignore[union-attr]
        thrown.append(falls)
        return self.total(falls) if self._window else total

    def total(self, falls: list[Fall]) -> int:
        values = map(_value_of, falls)
        return sum(self._window.of(sorted(values)) if self._window else values)

    def add_dice(self, falls: list[Fall], dice: list[RolledDie]) -> None:
        """Put them after the dice so far, in the order thrown."""
        queue = _after(dice, falls)
        if self._window:
            _drop_outside(self._window, queue, list(map(_value_of, falls)))
        for fall in queue:
            dice.append(fall.die)
            if fall.rest:
                queue.append(fall.rest)


class ExplodedHandful(Handful):
    """Each extra die is a die of its own, which the window keeps or drops apart from the rest."""

    __slots__ = ()

    _window: Window | Places

    def total(self, falls: list[Fall]) -> int:
        return sum(self._window.of(sorted([die.face for fall in falls for die in fall.dice])))

    def add_dice(self, falls: list[Fall], dice: list[RolledDie]) -> None:
        queue = _after(dice, falls)
        for fall in queue:
            if fall.rest:
                queue.append(fall.rest)
        _drop_outside(self._window, queue, [fall.die.face for fall in queue])
        dice += [fall.die for fall in queue]


def _drop_outside(window: Window | Places, falls: list[Fall], values: list[int]) -> None:
    for place in window.others(lowest_first(len(values), values.__getitem__)):
        falls[place] = falls[place].dropped


def _after(dice: list[RolledDie], falls: list[Fall]) -> list[Fall]:
    """A copy of the falls, with their throws numbered on from those of these dice."""
    if dice and (earlier := dice[-1].throw - 1):
        return [fall.after(earlier) for fall in falls]
    return falls.copy()
