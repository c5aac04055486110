"""The French deck of 52 cards."""

from __future__ import annotations

from typing import NamedTuple

from tabledice._pools.decks import Deck, one_of_each
from tabledice._values.plain import whole

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_NAMES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}


class Card(NamedTuple):
    """A playing card. Ranks run from 2 to 14, the ace. Cards sort by rank, then by suit."""

    rank: int
    suit: str

    @property
    def _is_named(self) -> bool:
        """It is written by its name, where other records are written by their fields."""
        return True

    def __str__(self) -> str:
        if self.suit == "joker":
            return "joker"
        return f"{_NAMES.get(self.rank, self.rank)} of {self.suit}"

    def _short_names(self) -> list[str]:
        """`AS`, `10h` or `14 spades`, as a player at the table might type it."""
        name = _NAMES.get(self.rank, "ten" if self.rank == 10 else "")
        ranks = [str(self.rank), name, name[0]] if name else [str(self.rank)]
        return [f"{rank}{suit}" for rank in ranks for suit in (self.suit, self.suit[:1])]


_STANDARD = one_of_each(
    [Card(rank, suit) for rank in range(2, 15) for suit in _SUITS], "playing_cards()"
)


def playing_cards(jokers: int = 0) -> Deck[Card]:
    """The usual 52 cards, and so many jokers, each `Card(0, "joker")`."""
    jokers = whole(jokers, "The number of jokers")
    return _STANDARD + {Card(0, "joker"): jokers} if jokers else _STANDARD
