"""Single dice, and the mechanics that are no more than a choice."""

from __future__ import annotations

import copy
import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._dice.tray import Tray, label_text
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution, weighted
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import (
    in_full,
    native,
    plain,
    require_hashable,
    shown,
    whole,
)
from tabledice._values.ranking import NATURAL, Ranking, declared
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Die(Mechanic[T_co]):
    """A die with the faces given. Repeat a face to weight it; symbols rank in the order written."""

    __slots__ = ("_faces", "_label", "_numbered", "_order", "_sides")

    # What each number stands for, if the die is thrown to choose among things.
    _items: Sequence[object] = ()

    def __init__(self, faces: Iterable[T_co]) -> None:
        self._label: str | None = None
        self._faces: Sequence[Any]
        if isinstance(faces, range) and faces:
            self._faces = faces
            # len() overflows on a large range.
            self._sides = (faces[-1] - faces.start) // faces.step + 1
            self._numbered = faces.start == faces.step == 1
            self._order = NATURAL
            return
        self._faces = _listed(faces, "Die()")
        if not self._faces:
            raise InvalidValue("A die needs at least one face, as in Die([1, 2, 2, 3]).")
        if any(isinstance(face, NotAValue) for face in self._faces):
            raise InvalidType(
                "A face cannot be a mechanic. To choose among mechanics and roll the one chosen, "
                "write pick([...]).then(lambda chosen: chosen)."
            )
        self._sides = len(self._faces)
        self._numbered = False
        self._order = declared(self._faces)

    @property
    def sides(self) -> int:
        """How many faces it has, repeats included."""
        return self._sides

    @property
    def faces(self) -> Sequence[T_co]:
        """Its faces, in the order declared."""
        return self._faces

    def label(self, text: str) -> Die[T_co]:
        """Name this die, in the record and in requests for table dice."""
        labelled = copy.copy(self)
        labelled._label = f"{label_text(text)}: {self._label}" if self._label else label_text(text)
        return labelled

    @property
    def _numbered_to(self) -> int:  # type: ignore[override]
        return self._sides if self._numbered else 0

    @property
    def _ranking(self) -> Ranking:
        return self._order

    @property
    def _known_faces(self) -> Sequence[Any]:
        return (self._faces[-1],) if isinstance(self._faces, range) else self._faces

    def _roll(self, tray: Tray) -> T_co:
        face: T_co = tray.throw(self, 1)[0]
        return face

    def _count(self, budget: Budget) -> Distribution[T_co]:
        if isinstance(self._faces, range):
            budget.admit(self._sides)
        budget.spend(3 * self._sides)
        weights: dict[Any, int] = dict.fromkeys(self._faces, 1)
        if len(weights) < self._sides:
            weights = dict(Counter(self._faces))
        return weighted(weights, self._sides)

    def _position(self, answer: Any) -> int | None:
        """The side that shows what someone says they threw, in its own form or its JSON form."""
        if isinstance(self._faces, range):
            if isinstance(answer, str) and answer.lstrip("-").isdecimal() and len(answer) < 4000:
                answer = int(answer) if plain(int(answer)) == answer else answer
            if isinstance(answer, bool) or not hasattr(answer, "__index__"):
                return None
            face = operator.index(answer)
            return self._faces.index(face) + 1 if face in self._faces else None
        if isinstance(answer, NotAValue):
            return None
        for form in (_own_form, _json_form):
            for position, face in enumerate(self._faces, 1):
                slip = isinstance(answer, bool) and not isinstance(face, bool)
                if not slip and form(face) == form(answer):
                    return position
        return None

    def _shows(self) -> str:
        if self._numbered:
            return f"a d{shown(self._sides)} shows a whole number from 1 to {shown(self._sides)}"
        faces = self._faces if isinstance(self._faces, range) else list(dict.fromkeys(self._faces))
        return f"the die shows one of {shown(faces)}"

    def _described(self) -> str:
        faces = self._faces if isinstance(self._faces, range) else list(self._faces)
        text = f"d{shown(self._sides)}" if self._numbered else f"Die({shown(faces)})"
        return f"{text}.label({self._label!r})" if self._label else text


class _Choice(Die[int]):
    __slots__ = ("_items",)

    def __init__(self, items: Sequence[object]) -> None:
        super().__init__(range(1, len(items) + 1))
        self._items = items


class _FromItems(Mechanic[T_co]):
    __slots__ = ("_items",)

    def __init__(self, items: tuple[Any, ...]) -> None:
        self._items = items

    @property
    def _ranking(self) -> Ranking:
        return declared(self._items)


class Pick(_FromItems[T_co]):
    __slots__ = ()

    @property
    def _known_faces(self) -> Sequence[Any]:
        return self._items

    def _roll(self, tray: Tray) -> T_co:
        item: T_co = self._items[_Choice(self._items)._roll(tray) - 1]
        return item

    def _count(self, budget: Budget) -> Distribution[T_co]:
        budget.spend(3 * len(self._items))
        return weighted(dict(Counter(self._items)))

    def _described(self) -> str:
        return f"pick({shown(list(self._items))})"


class Shuffled(_FromItems[tuple[T, ...]]):
    __slots__ = ()

    def _roll(self, tray: Tray) -> tuple[T, ...]:
        left = list(self._items)
        return tuple([left.pop(_Choice(left)._roll(tray) - 1) for _ in self._items])

    def _count(self, budget: Budget) -> Distribution[tuple[T, ...]]:
        # Equal items make equal orders, so only the places of each distinct item are chosen.
        counts = Counter(self._items)
        size, orders = 0, 1
        for count in counts.values():
            size += count
            orders *= math.comb(size, count)
            budget.admit(orders)
        budget.keep(orders, 200 * size)
        hands: list[tuple[T, ...]] = [()]
        size = 0
        for item, count in counts.items():
            size += count
            places = list(itertools.combinations(range(size), count))
            hands = [_inserted(hand, item, chosen) for hand in hands for chosen in places]
        return weighted(dict.fromkeys(hands, 1))

    def _described(self) -> str:
        return f"shuffled({shown(list(self._items))})"


def d(sides: int) -> Die[int]:
    """A die numbered from 1 to `sides`."""
    if isinstance(sides, NotAValue):
        raise InvalidType(f"d() takes a number. For rolled sides write {shown(sides)}.then(d).")
    return Die(range(1, whole(sides, "The number of sides of a die", 1) + 1))


def pick(items: Iterable[T]) -> Mechanic[T]:
    """One of the items, each as likely. At the table it is answered by position, from 1."""
    listed = _listed(items, "pick()")
    if not listed:
        raise InvalidValue("pick() needs at least one item to pick from.")
    return Pick(listed)


def shuffled(items: Iterable[T]) -> Mechanic[tuple[T, ...]]:
    """The items in a random order. Each is answered by its position among those left, from 1."""
    return Shuffled(_listed(items, "shuffled()"))


def _listed(items: Iterable[T], purpose: str) -> tuple[T, ...]:
    is_view = isinstance(items, type({}.keys()) | type({}.items()))
    if isinstance(items, Set) and not is_view:
        raise InvalidType(f"{purpose} needs an order, which a set lacks. Give sorted(items).")
    if isinstance(items, Mapping):
        raise InvalidType(
            f"{purpose} takes a list, not a mapping. Repeat an item to weight it: [1, 2, 2, 2]."
        )
    if not isinstance(items, Iterable):
        raise InvalidType(f"{purpose} takes a list, not {shown(items)}. A numbered die is d(n).")
    listed = tuple(map(native, in_full(items, purpose)))
    first: dict[T, T] = {}
    for item in listed:
        require_hashable(item)
        twin = first.setdefault(item, item)
        if type(twin) is not type(item):
            raise InvalidValue(
                f"{shown(twin)} and {shown(item)} are equal in Python, so the odds could not tell "
                f"them apart. Give {purpose} only one of the two forms."
            )
    return listed


def _own_form(value: object) -> object:
    return value


def _json_form(value: object) -> object:
    try:
        return plain(value)
    except InvalidType:
        return value


def _inserted(hand: tuple[T, ...], item: T, places: tuple[int, ...]) -> tuple[T, ...]:
    grown = list(hand)
    for place in places:
        grown.insert(place, item)
    return tuple(grown)


d4, d6, d8, d10, d12, d20, d100 = d(4), d(6), d(8), d(10), d(12), d(20), d(100)
coin = Die([False, True])
fudge = Die([-1, 0, 1])
