"""Deck: cards, tokens or tiles that are drawn without replacement."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress, islice, repeat
from operator import mul
from typing import Any, Generic, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._limits import Budget
from tabledice._math.hands import count_hands, hands_of
from tabledice._math.makeups import Batch, sizes_until
from tabledice._math.pool_sources import Hypergeometric
from tabledice._math.weights import gathered
from tabledice._odds.batches import NO_DICE, halves, only
from tabledice._odds.distribution import Distribution, weighted
from tabledice._pools.cards import CardList, checked, draws, tallied
from tabledice._pools.members import Member
from tabledice._pools.pools import Pool
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import Condition, NotAValue, Predicate, check_against, predicate
from tabledice._values.keys import Keys
from tabledice._values.piles import Pile
from tabledice._values.plain import require_function, require_hashable, shown, whole
from tabledice._values.ranking import NATURAL
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_new = object.__new__


class Deck(Pile, Generic[T_co]):
    """Cards, tokens or tiles, from a list with repeats or a mapping from card to count.

    A deck has no order and never changes, so it can be the state of a loop or a game.
    """

    __slots__ = ("_counts", "_hash", "_list", "_size")

    _list: CardList
    # How many there are of each card in the list, which may be none.
    _counts: tuple[int, ...]

    def __init__(self, cards: Mapping[T_co, int] | Iterable[T_co]) -> None:
        self._fill_from(_tally_of(cards, "Deck()"))

    def _fill_from(self, counts: Mapping[Any, int]) -> None:
        card_list = CardList(counts)
        self._fill(card_list, tuple(map(counts.__getitem__, card_list.cards)))

    def _fill(self, card_list: CardList, counts: tuple[int, ...]) -> None:
        self._list, self._counts = card_list, counts
        self._size = sum(counts)
        self._hash: int = sum(map(mul, counts, card_list.salts))

    def _with(self, counts: Iterable[int]) -> Deck[T_co]:
        deck: Deck[T_co] = _new(Deck)
        deck._fill(self._list, tuple(counts))
        return deck

    def _tally(self) -> dict[Any, int]:
        return dict(compress(zip(self._list.cards, self._counts, strict=True), self._counts))

    @property
    def cards(self) -> tuple[T_co, ...]:
        """Every card, repeats included, in sorted order."""
        return tuple(self)

    def count(self, card: object) -> int:
        """How many of this card there are."""
        if callable(card) or isinstance(card, NotAValue):
            raise InvalidType(
                f"count() takes a card, not {shown(card)}. For a condition write "
                "deck.map(condition).count(True)."
            )
        require_hashable(card)
        cards = self._list.cards
        return self._counts[cards.index(card)] if card in cards else 0

    def map(self, function: Callable[[T_co], T]) -> Deck[T]:
        """The deck with `function(card)` in place of each card."""
        require_function(function, "map()")
        cards = checked(map(function, compress(self._list.cards, self._counts)), "map()")
        return _of_counts(gathered(cards, filter(None, self._counts)))

    def draw(self, n: int) -> Pool[T_co]:
        """A pool of `n` cards. Each mention draws from the whole deck again."""
        return _Drawn(self, self._within(n, "draw"))

    def draw_until(self, condition: Condition[T_co], times: int = 1) -> Pool[T_co]:
        """A pool of the cards drawn until `times` of them have met the condition, the last one
        included, or until the deck is empty."""
        test = predicate(condition)
        check_against(test, self._list.cards)
        return _DrawnUntil(self, test, whole(times, "times"))

    def deal(self, n: int) -> Mechanic[tuple[tuple[T_co, ...], Deck[T_co]]]:
        """A hand of `n` cards, as a sorted tuple, and the deck that is left."""
        return _Dealt(
            self, n if type(n) is int and 0 <= n <= self._size else self._within(n, "deal")
        )

    def _within(self, n: object, verb: str) -> int:
        if isinstance(n, NotAValue):
            raise InvalidType(f"Roll the number of cards first: {shown(n)}.then(lambda n: ...).")
        size = whole(n, "The number of cards")
        if size > self._size:
            raise InvalidValue(
                f"Cannot {verb} {shown(size)} from a deck of {shown(self._size)}. "
                f"To take what is left, write deck.{verb}(min(n, len(deck)))."
            )
        return size

    def __add__(self, cards: Mapping[T, int] | Iterable[T]) -> Deck[T_co | T]:
        ours, theirs = self._tally(), _tally_of(cards, "+ on a deck")
        every = checked([*ours, *theirs], "a deck")
        return _of_counts(gathered(every, [*ours.values(), *theirs.values()]))

    def __sub__(self, cards: Iterable[object]) -> Deck[T_co]:
        counts = dict(zip(self._list.cards, self._counts, strict=True))
        for card, count in _tally_of(cards, "- on a deck").items():
            if count > counts.get(card, 0):
                raise InvalidValue(
                    f"Cannot take {shown(count)} of {shown(card)} from a deck that has "
                    f"{shown(counts.get(card, 0))}. Check with deck.count(card) first."
                )
            if count:
                counts[card] -= count
        return self._with(counts.values())

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T_co]:
        return chain.from_iterable(map(repeat, self._list.cards, self._counts))

    def __contains__(self, card: object) -> bool:
        return self.count(card) > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        if self._list is other._list:
            return self._counts == other._counts
        return self._hash == other._hash and self._tally() == other._tally()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # The hashes of text differ between processes, so a copy works its own out.
        return _rebuilt, (self._list.cards, self._list.name, self._counts)

    def _key_in(self, keys: Keys) -> Hashable:
        return Deck, keys.of(self._list), self._counts

    def __repr__(self) -> str:
        if name := self._list.name:
            gone = [card for card, n in zip(self._list.cards, self._counts, strict=True) if not n]
            return f"({name} - {gone!r})" if gone else name
        return f"Deck({self._tally()!r})"


def _of_counts(counts: Mapping[Any, int]) -> Deck[Any]:
    deck: Deck[Any] = _new(Deck)
    deck._fill_from(counts)
    return deck


def _rebuilt(cards: tuple[Any, ...], name: str, counts: tuple[int, ...]) -> Deck[Any]:
    deck: Deck[Any] = _new(Deck)
    deck._fill(CardList(cards, name), counts)
    return deck


def one_of_each(cards: Sequence[T], name: str) -> Deck[T]:
    """A deck that prints as `name`."""
    return _rebuilt(tuple(cards), name, (1,) * len(cards))


def _tally_of(cards: object, purpose: str) -> dict[Any, int]:
    return cards._tally() if isinstance(cards, Deck) else tallied(cards, purpose)


class _Dealt(Mechanic[Any]):
    __slots__ = ("_deck", "_size")

    def __init__(self, deck: Deck[Any], size: int) -> None:
        self._deck = deck
        self._size = size

    def _key_in(self, keys: Keys) -> Hashable:
        return _Dealt, self._deck._key_in(keys), self._size

    def _roll(self, tray: Tray) -> Any:
        tray.expect(self._size)
        cards, counts = self._deck._list.cards, list(self._deck._counts)
        places = sorted(islice(draws(cards, counts, tray), self._size))
        return tuple([cards[place] for place in places]), self._deck._with(counts)

    def _count(self, budget: Budget) -> Distribution[Any]:
        deck, size = self._deck, self._size
        if size == 1:
            budget.spend(len(deck._counts) * (7 + len(deck._counts) // 16))
            return weighted(_one_card_deals(deck), deck._size)
        cards = deck._list.cards
        budget.spend(len(cards) * size * (2 + size // 100))
        budget.keep(count_hands(deck._counts, size), 32 * (35 + 2 * len(cards) + size))
        deals = {}
        for places, ways in hands_of(deck._counts, size):
            counts = list(deck._counts)
            for place in places:
                counts[place] -= 1
            deals[tuple([cards[place] for place in places]), deck._with(counts)] = ways
        return weighted(deals, math.comb(deck._size, size))

    def _described(self) -> str:
        return f"{shown(self._deck)}.deal({self._size})"


def _one_card_deals(deck: Deck[Any]) -> dict[Any, int]:
    """Loops deal one card at a time from thousands of decks, so this builds each rest in place."""
    card_list, size, code = deck._list, deck._size - 1, deck._hash
    hands, salts = card_list.hands, card_list.salts
    counts = list(deck._counts)
    deals = {}
    for place, count in enumerate(deck._counts):
        if count:
            rest = _new(Deck)
            counts[place] = count - 1
            rest._list = card_list
            rest._counts = tuple(counts)
            rest._size = size
            rest._hash = code - salts[place]
            counts[place] = count
            deals[hands[place], rest] = count
    return deals


class _TopCard(Mechanic[Any]):
    """Stands in a pool's records where a die would. Only a trial ever rolls it."""

    __slots__ = ("_deck",)

    def __init__(self, deck: Deck[Any]) -> None:
        self._deck = deck

    @property
    def _known_faces(self) -> Sequence[Any]:
        return self._deck._list.cards

    def _roll(self, tray: Tray) -> Any:
        return self._deck._list.cards[0]


class _Cards(Pool[Any]):
    __slots__ = ("_deck", "_origins")
    _derived = ("_origins",)

    _origins: tuple[Mechanic[Any], ...]
    _ranking = NATURAL
    _has_cards = True

    def __init__(self, deck: Deck[Any]) -> None:
        self._deck = deck
        self._origins = (_TopCard(deck),)

    @property
    def _known_faces(self) -> Sequence[Any]:
        return self._deck._list.cards

    def _one_by_one(self, tray: Tray) -> Iterator[Member]:
        cards = self._deck._list.cards
        for place in draws(cards, list(self._deck._counts), tray):
            yield cards[place], self._origins[0], tray.thrown - 1, tray.thrown

    def _source(self, budget: Budget) -> Hypergeometric:
        budget.spend(20 + 2 * len(self._deck._counts))
        return Hypergeometric(self._origins[0], self._deck._tally(), self._deck._size)


class _Drawn(_Cards):
    __slots__ = ("_size",)

    def __init__(self, deck: Deck[Any], size: int) -> None:
        super().__init__(deck)
        self._size = size

    def _key_in(self, keys: Keys) -> Hashable:
        return _Drawn, self._deck._key_in(keys), self._size

    def _members(self, tray: Tray) -> list[Member]:
        tray.expect(self._size)
        return list(islice(self._one_by_one(tray), self._size))

    def _batch(self, budget: Budget) -> Batch:
        return Batch([self._source(budget)], {(self._size,): 1}) if self._size else NO_DICE

    def _described(self) -> str:
        return f"{shown(self._deck)}.draw({self._size})"


class _DrawnUntil(_Cards):
    __slots__ = ("_test", "_times")

    def __init__(self, deck: Deck[Any], test: Predicate, times: int) -> None:
        super().__init__(deck)
        self._test, self._times = test, times

    def _members(self, tray: Tray) -> list[Member]:
        members: list[Member] = []
        cards, wanted = self._one_by_one(tray), self._times
        while wanted and (member := next(cards, None)):
            members.append(member)
            wanted -= bool(self._test(member[0]))
        return members

    def _batch(self, budget: Budget) -> Batch:
        passing, failing = halves(self._source(budget), self._test, budget)
        if self._times <= passing.total:
            bits = min(passing.total, failing.total) * self._deck._size.bit_length()
            budget.keep(failing.total + 1, 200 + bits * (2 + self._times // 15))
        sizes = sizes_until(self._times, passing.total, failing.total)
        return only(Batch([passing, failing], sizes), (0, 1))

    def _described(self) -> str:
        times = "" if self._times == 1 else f", times={self._times}"
        return f"{shown(self._deck)}.draw_until({shown(self._test)}{times})"
