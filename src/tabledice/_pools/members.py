"""The dice of a pool while it is being rolled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die
from tabledice._limits import Budget
from tabledice._odds.combine import mapped
from tabledice._odds.distribution import Distribution
from tabledice._rolls.tray import AddedTo, CountsAs, Tray
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import NUMBER_TYPES, require_hashable, shown
from tabledice._values.ranking import Ranking
from tabledice.errors import InvalidType

# A value, the mechanic that gave it, and where its dice start and stop in the record.
Member = tuple[Any, Mechanic[Any], int, int]


class Checked:
    """A user's function of a face, whose result must be able to stand as a face itself."""

    __slots__ = ("function", "purpose")

    def __init__(self, function: Callable[[Any], Any], purpose: str) -> None:
        self.function, self.purpose = function, purpose

    def __call__(self, face: Any) -> Any:
        value = self.function(face)
        if type(value) not in NUMBER_TYPES and type(value) is not str:
            if isinstance(value, NotAValue):
                raise InvalidType(
                    f"{self.purpose} was given a function that returns {shown(value)}, which has "
                    "not been rolled. To roll again for each die, write pool(n, die.then(...))."
                )
            require_hashable(value)
        return value

    def __repr__(self) -> str:
        return shown(self.function)


class MappedDie(Mechanic[Any]):
    """What a die of a mapped pool is thrown again as."""

    __slots__ = ("_die", "_function")

    def __init__(self, die: Mechanic[Any], function: Callable[[Any], Any]) -> None:
        self._die, self._function = die, function

    @property
    def _ranking(self) -> Ranking:
        return self._die._ranking

    def _roll(self, tray: Tray) -> Any:
        return self._function(self._die._roll(tray))

    def _count(self, budget: Budget) -> Distribution[Any]:
        return mapped(self._die._odds(budget), self._function, budget)

    def _described(self) -> str:
        return f"{self._die!r}.map({self._function!r})"


def add_members(members: list[Member], die: Mechanic[Any], count: int, tray: Tray) -> list[Member]:
    if isinstance(die, Die) and die._sides > 1:
        start = tray.thrown
        for face in tray.throw(die, count):
            members.append((face, die, start, start := start + 1))
    elif isinstance(die, MappedDie):
        thrown = counted_as(add_members([], die._die, count, tray), die._function, tray)
        members += [(value, die, start, stop) for value, _, start, stop in thrown]
    else:
        tray.expect(count)
        tray.spend(10 * count)
        for _ in range(count):
            start = tray.thrown
            members.append((tray.without_choices(die), die, start, tray.thrown))
    return members


def thrown_again(members: Sequence[Member], tray: Tray) -> list[Member]:
    """A fresh die for each of these, in one throw."""
    tray.wave += 1
    tray.spend(50)
    if len(members) == 1:
        return add_members([], members[0][1], 1, tray)
    fresh: list[Member] = []
    for _, run in groupby(members, lambda member: id(member[1])):
        alike = list(run)
        add_members(fresh, alike[0][1], len(alike), tray)
    return fresh


def replace(members: list[Member], places: Sequence[int], tray: Tray) -> None:
    """Reroll the dice in these places."""
    old = [members[place] for place in places]
    mark("rerolled", old, tray)
    for place, member in zip(places, thrown_again(old, tray), strict=True):
        members[place] = member


def keep_only(members: Sequence[Member], places: Iterable[int], tray: Tray) -> list[Member]:
    """The dice in these places, in the order thrown. The others are marked as dropped."""
    chosen, kept = set(places), []
    for place, member in enumerate(members):
        if place in chosen:
            kept.append(member)
        else:
            tray.marks.append(("dropped", member[2], member[3]))
    return kept


def counted_as(
    members: Iterable[Member], function: Callable[[Any], Any], tray: Tray
) -> list[Member]:
    """The same dice with `function(value)` for each value, as the record will show."""
    changed = []
    for value, die, start, stop in members:
        changed.append((after := function(value), die, start, stop))
        if after is not value:
            tray.marks.append((CountsAs(value, after), start, stop))
    return changed


def mark(fate: str | AddedTo, members: Iterable[Member], tray: Tray) -> None:
    for member in members:
        tray.marks.append((fate, member[2], member[3]))
