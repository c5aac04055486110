"""The one order of outcomes: numbers by value, then symbols as they were declared."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, TypeVar

from tabledice._values.piles import Pile
from tabledice._values.plain import NUMBER_TYPES, fields, is_number, shown
from tabledice._values.symbols import Symbols, counts_of
from tabledice.errors import InvalidValue

T = TypeVar("T")


class Ranking:
    """Orders any outcomes the same way in a roll and in a count, on every platform."""

    __slots__ = ("places",)

    def __init__(self, symbols: Iterable[Any] = ()) -> None:
        self.places = {symbol: place for place, symbol in enumerate(dict.fromkeys(symbols))}

    def key(self, value: Any) -> tuple[Any, ...]:
        if is_number(value):
            return (1, value)
        if self.places:
            # A record may leave an unhashable field out of its hash.
            try:
                if value in self.places:
                    return (2, self.places[value])
            except TypeError:
                pass
        if value is None:
            return (0,)
        kind = type(value)
        if isinstance(value, Symbols) and kind.__lt__ is object.__lt__:  # type: ignore[operator]
            return (7, kind.__name__, [(1, count) for count in counts_of(value)])
        if isinstance(value, Enum):
            members = list(kind.__members__.values())
            place = members.index(value) if value in members else len(members)
            return (3, kind.__name__, place, self.key(value.value))
        if isinstance(value, tuple):
            return (4, [self.key(item) for item in value])
        if isinstance(value, frozenset):
            return (5, sorted(self.key(item) for item in value))
        if isinstance(value, Pile):
            return (6, "Deck", [(*self.key(card), -n) for card, n in value._tally().items()])
        if _orders_itself(value):
            return (6, kind.__name__, value)
        if (named := fields(value)) is not None:
            return (7, kind.__name__, [self.key(item) for item in named.values()])
        return (8, kind.__name__, repr(value))

    def sorted(self, values: Iterable[T]) -> list[T]:
        ordered: list[Any] = list(values)
        kinds = set(map(type, ordered))
        if kinds <= NUMBER_TYPES or (not self.places and _sorts_plainly(ordered, kinds)):
            ordered.sort()
        else:
            ordered.sort(key=self.key)
        return ordered

    def require_order(self, values: Iterable[Any]) -> None:
        """Refuse to rank text by the alphabet, which would put "miss" above "hit"."""
        for value in values:
            if type(value) is str and value not in self.places:
                raise InvalidValue(
                    f"{shown(value)} has no place among the faces {shown(list(self.places))}. "
                    "Use one of them, or make the values members of an Enum."
                    if self.places
                    else f"Nothing here says whether {shown(value)} is high or low. Text has an "
                    "order only on a Die that lists it, and loses it in a procedure, a loop or a "
                    "die chosen by then(). Use an Enum, whose members rank in the order written."
                )

    def merged(self, other: Ranking) -> Ranking:
        """An order that agrees with both where they can agree, and otherwise with this one."""
        if not other.places or other is self:
            return self
        symbols: list[Any] = list(self.places)
        waiting: list[Any] = []
        for symbol in other.places:
            if symbol not in self.places:
                waiting.append(symbol)
            elif waiting:
                place = symbols.index(symbol)
                symbols[place:place] = waiting
                waiting = []
        return Ranking(symbols + waiting)


NATURAL = Ranking()


def note_order(rankings: list[Ranking], ranking: Ranking) -> None:
    """Keep the first few declared orders that a count meets, as candidates for its outcomes'."""
    if ranking.places and len(rankings) < 8 and ranking not in rankings:
        rankings.append(ranking)


def declared(faces: Sequence[Any]) -> Ranking:
    kinds = set(map(type, faces))
    if kinds <= NUMBER_TYPES:
        return NATURAL
    if kinds == {str}:
        return Ranking(faces)
    symbols = [face for face in faces if isinstance(face, Symbols) or not is_number(face)]
    return Ranking(symbols) if symbols else NATURAL


def _sorts_plainly(values: list[Any], kinds: set[type]) -> bool:
    """Whether they are all text, or like tuples with only ints or only text in each place."""
    kind = next(iter(kinds))
    if len(kinds) > 1 or issubclass(kind, Enum):
        return False
    if kind.__lt__ is not tuple.__lt__ or len(set(map(len, values))) > 1:  # type: ignore[operator]
        return kind is str
    return all(set(map(type, column)) in ({int}, {str}) for column in zip(*values, strict=True))


def _orders_itself(value: Any) -> bool:
    """Whether the class has a `<` of its own. A generated one fails on a field that is None."""
    code = getattr(type(value).__lt__, "__code__", None)
    if fields(value) is not None:
        return code is not None and not code.co_filename.startswith("<")
    try:
        value < value  # noqa: B015 - only to learn whether it can
    except TypeError:
        return False
    return True
