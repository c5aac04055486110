"""The cards behind a deck, and how they are drawn in a roll."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, compress, repeat
from typing import Any

from tabledice._dice.dice import Die
from tabledice._dice.tray import Tray
from tabledice._odds.distribution import Distribution
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import in_full, native, require_hashable, shown, whole
from tabledice._values.ranking import NATURAL
from tabledice.errors import InvalidType, InvalidValue

_PLAIN = frozenset({int, str})
_PRIME = 2**41 - 21


class CardList:
    """The distinct cards of a deck, in order. Decks dealt from it share it, and hold only counts.

    A deck's hash is the sum of its cards' `salts`, so taking a card out is one subtraction.
    """

    __slots__ = ("cards", "hands", "salts")
    _derived = ("hands", "salts")

    def __init__(self, cards: Iterable[Any]) -> None:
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


class _Spread(Sequence[Any]):
    """Every card, repeats included, without a list of them all."""

    __slots__ = ("cards", "counts", "ends")

    def __init__(self, cards: Sequence[Any], counts: Sequence[int]) -> None:
        self.cards, self.counts = cards, counts
        self.ends = list(accumulate(counts))

    def __len__(self) -> int:
        return self.ends[-1]

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(repeat, self.cards, self.counts))

    def __getitem__(self, index: Any) -> Any:
        places = range(self.ends[-1])[index]
        if isinstance(places, int):
            return self.cards[bisect_right(self.ends, places)]
        return tuple([self[place] for place in places])

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return repr(tuple(self))


class CardsLeft(Die[Any]):
    """The next card, as a die with a side for each card that it may be."""

    __slots__ = ()

    _faces: _Spread
    _kind = "card"

    def __init__(self, cards: Sequence[Any], counts: Sequence[int]) -> None:
        self._faces = _Spread(cards, counts)
        self._sides = self._faces.ends[-1]
        self._label, self._numbered, self._order = None, False, NATURAL

    def _distinct(self) -> list[Any]:
        return list(compress(self._faces.cards, self._faces.counts))

    def _position(self, answer: Any) -> int | None:
        cards = self._distinct()
        position = Die(cards)._position(answer)
        if position is None and isinstance(answer, str):
            # A record is also answered as it prints, such as "ace of spades".
            names = [str(card) if isinstance(card, tuple) else None for card in cards]
            position = names.index(answer) + 1 if answer in names else None
        return position and list(compress(self._faces.ends, self._faces.counts))[position - 1]

    def _shows(self) -> str:
        return f"the cards left are {shown(self._distinct())}"


def draws(cards: Sequence[Any], counts: list[int], tray: Tray) -> Iterator[int]:
    """Draw for as long as asked. Gives each card's place in `cards`, and takes it off `counts`."""
    places = {id(card): place for place, card in enumerate(cards)}
    while any(counts):
        tray.spend(40 + len(cards) // 2)
        (card,) = tray.throw(CardsLeft(cards, tuple(counts)), 1)
        counts[places[id(card)]] -= 1
        yield places[id(card)]
