"""The dice of a pool while it is being rolled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die
from tabledice._dice.tray import Tray
from tabledice._limits import Budget
from tabledice._odds.combine import mapped
from tabledice._odds.hands import Kind
from tabledice._odds.sums import Numbers
from tabledice._values.plain import NUMBER_TYPES

if TYPE_CHECKING:
    from tabledice._dice.pools import Pool

# A value, the mechanic that gave it, and where its dice start and stop in the record.
Member = tuple[Any, Mechanic[Any], int, int]
# The odds of what one die of a kind adds to a tally.
Score = Callable[[Kind], Numbers]


class FaceScore:
    """A score that the face alone decides."""

    def __init__(self, points: Callable[[Any], Any], budget: Budget) -> None:
        self.points = points
        self.budget = budget

    def __call__(self, kind: Kind) -> Numbers:
        return mapped(kind.odds, self.points, self.budget)


def add_members(members: list[Member], die: Mechanic[Any], count: int, tray: Tray) -> list[Member]:
    if isinstance(die, Die) and die._sides > 1:
        start = tray.thrown
        for face in tray.throw(die, count):
            members.append((face, die, start, start := start + 1))
        return members
    tray.expect(count)
    tray.spend(10 * count)
    for _ in range(count):
        start = tray.thrown
        members.append((die._roll(tray), die, start, tray.thrown))
    return members


def thrown_again(members: Iterable[Member], tray: Tray) -> list[Member]:
    """A fresh die for each of these, in one throw."""
    tray.wave += 1
    tray.spend(50)
    fresh: list[Member] = []
    for _, run in groupby(members, lambda member: id(member[1])):
        alike = list(run)
        add_members(fresh, alike[0][1], len(alike), tray)
    return fresh


def mark(fate: str, members: Iterable[Member], tray: Tray) -> None:
    for member in members:
        tray.marks.append((fate, member[2], member[3]))


def standing(pool: Pool[Any]) -> Callable[[Any, Mechanic[Any]], Any]:
    """A sort key for a face and its die. Of equal faces, the die written first is the higher."""
    places = {die: place for place, die in enumerate(pool._origins)}
    key = pool._ranking.key
    return lambda face, die: (key(face), -places[die])


def rising(members: Sequence[Member], pool: Pool[Any]) -> list[int]:
    """The members' indexes, lowest first. Of equal dice, the one thrown first is the higher."""
    keys = [member[0] for member in members]
    if len(pool._origins) > 1 or not NUMBER_TYPES.issuperset(map(type, keys)):
        pool._ranking.require_order(keys)
        key = standing(pool)
        keys = [key(member[0], member[1]) for member in members]
    return sorted(range(len(keys) - 1, -1, -1), key=keys.__getitem__)
