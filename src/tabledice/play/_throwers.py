"""Dice that someone other than the acting player throws."""

from __future__ import annotations

from typing import TypeVar

from tabledice import Mechanic, Roller, mechanic
from tabledice._values.plain import shown
from tabledice.errors import DiceNeeded, InvalidType

T = TypeVar("T")


def thrown_by(player: str, dice: Mechanic[T]) -> Mechanic[T]:
    """`dice`, for which a `Session` with table dice asks `player`, whoever acted."""
    if not (isinstance(player, str) and isinstance(dice, Mechanic)):
        raise InvalidType(
            f"thrown_by() takes a player and a mechanic, not {shown(player)} and {shown(dice)}."
        )
    return _thrown(player, dice)


def thrower(needed: DiceNeeded) -> str | None:
    """The player whom the roll named for these dice, if it named one."""
    player: str | None = vars(needed).get("_thrower")
    return player


@mechanic
def _thrown(roll: Roller, player: str, dice: Mechanic[T]) -> T:
    try:
        return roll(dice)
    except DiceNeeded as needed:
        vars(needed).setdefault("_thrower", player)
        raise
