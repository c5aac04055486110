"""Dice that someone other than the acting player throws."""

from __future__ import annotations

from typing import TypeVar

from tabledice import Mechanic
from tabledice._dice.modifiers import Wrapper
from tabledice._rolls.tray import Tray
from tabledice._values.plain import shown
from tabledice.errors import DiceNeeded, InvalidType

T = TypeVar("T")


def thrown_by(player: str, dice: Mechanic[T]) -> Mechanic[T]:
    """`dice`, for which a `Session` with table dice asks `player`, whoever acted.

    If that is not the name of a player, it asks the one who acted.
    """
    if not (isinstance(player, str) and isinstance(dice, Mechanic)):
        raise InvalidType(
            f"thrown_by() takes a player and a mechanic, not {shown(player)} and {shown(dice)}."
        )
    return _Thrown(player, dice)


def thrower(needed: DiceNeeded) -> str | None:
    """The player whom the roll named for these dice, if it named one."""
    player: str | None = vars(needed).get("_thrower")
    return player


class _Thrown(Wrapper[T], Mechanic[T]):
    __slots__ = ("_player",)

    def __init__(self, player: str, dice: Mechanic[T]) -> None:
        self._inner = dice
        self._player = player

    def _roll(self, tray: Tray) -> T:
        try:
            return self._inner._roll(tray)
        except DiceNeeded as needed:
            vars(needed).setdefault("_thrower", self._player)
            raise

    def _described(self) -> str:
        return f"thrown_by({self._player!r}, {self._inner!r})"
