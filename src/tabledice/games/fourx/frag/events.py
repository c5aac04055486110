"""What can happen in a fight, each told in a sentence."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.fourx.frag.state import Orders
from tabledice.play import Event, Masked, Secret

__all__ = ["Damaged", "Removed", "SplitSealed", "SplitsRevealed", "StoodOff", "Unharmed"]


@attrs.frozen
class SplitSealed(Event):
    """A fighter gave its orders, which are masked for the others."""

    fighter: str
    orders: Annotated[Orders | Masked, Secret("fighter")]

    def __str__(self) -> str:
        orders = "" if isinstance(self.orders, Masked) else f": {self.orders}"
        return f"{self.fighter} seals a split{orders}."


@attrs.frozen
class SplitsRevealed(Event):
    """The last orders came in, and every fighter's were shown."""

    round: int
    orders: tuple[tuple[str, Orders], ...]

    def __str__(self) -> str:
        shown = "; ".join(f"{name} has {orders}" for name, orders in self.orders)
        return f"Round {self.round}: {shown}."


@attrs.frozen
class Unharmed(Event):
    """No attack got through to a fighter."""

    fighter: str

    def __str__(self) -> str:
        return f"No attack gets through to {self.fighter}."

    def gist(self) -> None:
        return None


@attrs.frozen
class Damaged(Event):
    """A fighter took damage, and has so much `health` left."""

    fighter: str
    damage: int
    health: int

    def __str__(self) -> str:
        return f"{self.fighter} takes {self.damage} damage, and has {self.health} Health left."

    def gist(self) -> str:
        return f"{self.fighter} is hurt"


@attrs.frozen
class Removed(Event):
    """A fighter took enough damage to leave play."""

    fighter: str
    damage: int

    def __str__(self) -> str:
        return f"{self.fighter} takes {self.damage} damage, and is removed from play."

    def gist(self) -> str:
        return f"{self.fighter} is removed"


@attrs.frozen
class StoodOff(Event):
    """In this round, nobody could be hurt."""

    def __str__(self) -> str:
        return "Nobody can be hurt."


ALL = tuple(globals()[name] for name in __all__)
