"""What can happen in a fight, each told in a sentence."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.fourx.frag.state import Orders
from tabledice.play import Event, Masked, Secret, event

__all__ = [
    "Damaged",
    "Removed",
    "Retreated",
    "SplitSealed",
    "SplitsRevealed",
    "StoodOff",
    "Unharmed",
]


@event("{fighter} seals a split[: {orders}].")
class SplitSealed(Event):
    fighter: str
    orders: Annotated[Orders | Masked, Secret("fighter")]


@attrs.frozen
class SplitsRevealed(Event):
    """The last orders came in, and every fighter's were shown."""

    round: int
    orders: tuple[tuple[str, Orders], ...]

    def __str__(self) -> str:
        shown = "; ".join(f"{name} has {orders}" for name, orders in self.orders)
        return f"Round {self.round}: {shown}."


@event("No attack gets through to {fighter}.", gist=None)
class Unharmed(Event):
    fighter: str


@event("{fighter} takes {damage} damage, and has {health} Health left.", gist="{fighter} is hurt")
class Damaged(Event):
    fighter: str
    damage: int
    health: int


@event("{fighter} takes {damage} damage, and is removed from play.", gist="{fighter} is removed")
class Removed(Event):
    fighter: str
    damage: int


@event("{fighter} gets away.", gist="{fighter} gets away")
class Retreated(Event):
    fighter: str


@event("Nobody can be hurt.")
class StoodOff(Event):
    """In this round, nobody could be hurt."""


ALL = tuple(globals()[name] for name in __all__)
