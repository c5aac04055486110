"""The cards behind a deck, and how they are drawn in a roll."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from tabledice._dice.dice import Die
from tabledice._odds.distribution import Distribution
from tabledice._rolls.tray import Tray
from tabledice._text.words import value_text
from tabledice._values.conditions import NotAValue
from tabledice._values.notes import NO_NOTES
from tabledice._values.plain import in_full, native, require_hashable, shown, whole
from tabledice._values.ranking import NATURAL
from tabledice._values.repeated import Repeated
from tabledice.errors import InvalidType, InvalidValue

_PLAIN = frozenset({int, str})
_PRIME = 2**41 - 21


class CardList:
    """The distinct cards of a deck, in order. Decks dealt from it share it, and hold only counts.

    A deck's hash is the sum of its cards' `salts`, so taking a card out is one subtraction.
    """

    __slots__ = ("cards", "hands", "name", "salts")
    _derived = ("hands", "salts")

    def __init__(self, cards: Iterable[Any], name: str = "") -> None:
        # How the deck with one of each is written, if it has a name.
        self.name = name
        self.cards = cards = tuple(NATURAL.sorted(cards))
        self.hands = hands = tuple(zip(cards))
        # Squared, because the hashes of small numbers are evenly spaced and their sums would clash.
        self.salts = [code * code % _PRIME for code in map(hash, hands)]


def tallied(cards: object, purpose: str) -> dict[Any, int]:
    """How many there are of each card, from a list with repeats or a mapping to counts."""
    if isinstance(cards, Mapping):
        counts = {
            card: count if type(count) is int and count >= 0 else _count_of(card, count)
            for card, count in cards.items()
        }
        if _PLAIN.issuperset(map(type, counts)):
            return counts
        return dict(zip(checked(counts, purpose), counts.values(), strict=True))
    if isinstance(cards, Distribution):
        raise InvalidType(f"{purpose} takes cards, not odds. To roll by these odds use Die(odds).")
    if (
        isinstance(cards, str | bytes)
        or hasattr(cards, "_fields")
        or not hasattr(cards, "__iter__")
    ):
        raise InvalidType(
            f"{purpose} takes a list of cards or a mapping from card to count, not "
            f"{shown(cards)}. Put one card in a list: [{shown(cards)}]."
        )
    return Counter(checked(in_full(cards, purpose), purpose))


def _count_of(card: object, count: object) -> int:
    return whole(count, f"The count of {shown(card)}")


def checked(cards: Iterable[Any], purpose: str) -> list[Any]:
    """The cards, once each is known to be a value that no card of another type equals."""
    values = list(cards)
    if _PLAIN.issuperset(map(type, values)):
        return values
    first: dict[Any, Any] = {}
    for place, card in enumerate(values):
        if isinstance(card, NotAValue):
            raise InvalidType(
                f"A card cannot be {shown(card)}, which has not been rolled. Name the card, and "
                "roll for it once it is drawn, in a @mechanic procedure."
            )
        require_hashable(card)
        values[place] = card = native(card)
        twin = first.setdefault(card, card)
        if type(twin) is not type(card):
            raise InvalidValue(
                f"{shown(twin)} and {shown(card)} are equal in Python, so the odds could not tell "
                f"them apart. Give {purpose} only one of the two forms."
            )
    return values


class CardsLeft(Die[Any]):
    """The next card, as a die with a side for each card that it may be."""

    __slots__ = ()

    _faces: Repeated[Any]
    _kind = "card"

    def __init__(self, cards: Sequence[Any], counts: Sequence[int]) -> None:
        self._faces = Repeated(cards, counts)
        self._sides = self._faces.size
        self._label, self._notes, self._numbered, self._order = None, NO_NOTES, False, NATURAL

    def _position(self, answer: Any) -> int | None:
        position = super()._position(answer)
        if position is None and isinstance(answer, str):
            words = "".join(answer.casefold().split())
            for card, end in zip(self._faces.items, self._faces.ends, strict=True):
                if words in _spellings(card):
                    return end
        return position

    def _shows(self) -> str:
        return f"the cards left are {value_text(self._faces.items, most_items=20)}"


def _spellings(card: Any) -> list[str]:
    """A record may be answered as it prints, and a playing card in its own short forms too."""
    if not isinstance(card, tuple):
        return []
    short = card._short_names() if hasattr(card, "_short_names") else []
    return ["".join(name.casefold().split()) for name in (str(card), repr(card), *short)]


def draws(cards: Sequence[Any], counts: list[int], tray: Tray) -> Iterator[int]:
    """Draw for as long as asked. Gives each card's place in `cards`, and takes it off `counts`."""
    places = {id(card): place for place, card in enumerate(cards)}
    while any(counts):
        tray.spend(40 + len(cards) // 2)
        (card,) = tray.throw(CardsLeft(cards, counts), 1)
        counts[places[id(card)]] -= 1
        yield places[id(card)]
