"""A shortcut for the rolls that fill a chat: numbered dice, perhaps the best few, and a bonus.

It draws the faces and adds them up. Whatever else is asked of the roll comes from feeding those
faces to its mechanic, so the shortcut holds no rule but the sum.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

import attrs

from tabledice._dice.dice import Die
from tabledice._dice.rolled import RolledDie, alike_dice, with_fate
from tabledice._dice.rolls import Roll
from tabledice._dice.show import MOST_DICE, Pen
from tabledice._dice.sources import SYSTEM, TableDice
from tabledice._dice.tray import Tray, Visibility
from tabledice._limits import DEFAULT_LIMITS, Limits

T = TypeVar("T")

MOST_PLAIN_DICE = MOST_DICE
MOST_PLAIN_TERMS = 20
# No plain sum takes more work than this to roll the long way.
_MOST_WORK = 10_000


class _ByFace(dict[int, T]):
    def __init__(self, make: Callable[[int], T]) -> None:
        self._make = make

    def __missing__(self, face: int) -> T:
        return self.setdefault(face, self._make(face))


@attrs.frozen(slots=False, eq=False)
class Addend:
    """Like dice, added or taken away. `kept` and `dropped` are places in rising order."""

    die: Die[int]
    count: int
    sign: int
    kept: slice | None = None
    dropped: slice | None = None

    @cached_property
    def dice(self) -> tuple[Mapping[int, RolledDie], Mapping[int, RolledDie]]:
        """The die that shows each face, when it is kept and when it is dropped."""
        kept = alike_dice(self.die._sides, self.die._label, 1, self.die._criticals)
        return kept, _ByFace(lambda face: with_fate(kept[face], "dropped"))

    def texts(self, pen: Pen) -> tuple[Mapping[int, str], Mapping[int, str]]:
        def written(dice: Mapping[int, RolledDie]) -> Mapping[int, str]:
            return _ByFace(lambda face: pen.dice([dice[face]], inline=True))

        return written(self.dice[0]), written(self.dice[1])

    def each(self, faces: list[int], tables: tuple[Mapping[int, T], Mapping[int, T]]) -> list[T]:
        kept, dropped = tables
        items = [kept[faces[0]]] if self.count == 1 else list(map(kept.__getitem__, faces))
        if self.dropped:
            # Of equal dice, the one thrown first is the higher.
            for place in sorted(range(self.count - 1, -1, -1), key=faces.__getitem__)[self.dropped]:
                items[place] = dropped[faces[place]]
        return items


class PlainSum:
    """`bonuses` has every label in the order written, with the constants that it adds."""

    def __init__(self, addends: list[Addend], bonus: int, bonuses: dict[str, int]) -> None:
        self.addends = addends
        self.bonus = bonus
        self.bonuses = bonuses
        self.dice = sum(addend.count for addend in addends)
        self.throws = [(a.die._sides, a.count, a.sign, a.kept) for a in addends]

    def fits(self, limits: object) -> bool:
        return type(limits) is Limits and limits.dice >= self.dice and limits.work >= _MOST_WORK


class PlainRoll(Roll[int]):
    """Rolls the system's dice as it is made. Its mechanic has `_plain_sum` and `_visibility`."""

    __slots__ = ("_replayed", "_thrown")

    _mechanic: Any
    _replayed: Tray
    _thrown: list[list[int]]

    def __init__(self, mechanic: Any, plain: PlainSum) -> None:
        self._mechanic = mechanic
        self._dice = self._terms = None
        self._thrown = []
        total = plain.bonus
        for sides, count, sign, kept in plain.throws:
            faces = _draw(sides, count)
            self._thrown.append(faces)
            total += sign * sum(sorted(faces)[kept] if kept else faces)
        self._value = total

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple([face for faces in self._thrown for face in faces])

    @property
    def dice(self) -> tuple[RolledDie, ...]:
        if self._dice is None:
            addends, thrown = self._mechanic._plain_sum.addends, self._thrown
            dice = addends[0].each(thrown[0], addends[0].dice)
            if len(addends) > 1:
                for place in range(1, len(addends)):
                    dice += addends[place].each(thrown[place], addends[place].dice)
            self._dice = tuple(dice)
        return self._dice

    @property
    def subtotals(self) -> dict[str, Any]:
        plain: PlainSum = self._mechanic._plain_sum
        totals = plain.bonuses.copy()
        for addend, faces in zip(plain.addends, self._thrown, strict=True):
            if label := addend.die._label:
                kept = sorted(faces)[addend.kept] if addend.kept else faces
                totals[label] += addend.sign * sum(kept)
        return totals

    @property
    def visibility(self) -> Visibility:
        return self._mechanic._visibility  # type: ignore[no-any-return]

    @property
    def _tray(self) -> Tray:  # type: ignore[override]
        if not hasattr(self, "_replayed"):
            tray = Tray(TableDice(self.faces), DEFAULT_LIMITS)
            self._mechanic._roll(tray)
            self._replayed = tray
        return self._replayed


_draw = SYSTEM._draw
