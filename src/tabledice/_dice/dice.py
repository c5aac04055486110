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
from tabledice._limits import Budget
from tabledice._odds.combine import reduced
from tabledice._odds.distribution import Distribution, notes_of, weighted, weights_of
from tabledice._rolls.throwable import Criticals, DieKind
from tabledice._rolls.tray import SecretLabel, Tray, label_text
from tabledice._values.conditions import Condition, NotAValue, check_against, predicate
from tabledice._values.notes import NO_NOTES, Notes
from tabledice._values.plain import (
    in_full,
    native,
    plain,
    require_hashable,
    shown,
    whole,
)
from tabledice._values.ranking import NATURAL, Ranking, declared
from tabledice._values.repeated import Repeated, repeats, without_runs
from tabledice._values.symbols import Symbols, named_counts
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_PLAIN = frozenset({int, str})


class Die(Mechanic[T_co]):
    """A die with the faces given. Symbols rank in the order written.

    To weight a face, repeat it, or give a mapping from face to weight, or give some odds.
    """

    __slots__ = ("_faces", "_label", "_notes", "_numbered", "_order", "_sides")
    _derived = ("_numbered", "_order", "_sides")
    _is_plain = True

    _faces: Sequence[Any]
    _label: str | None
    _notes: Notes
    # What each number stands for, if the die is thrown to choose among things.
    _items: Sequence[object] = ()
    # Set where its faces do not tell what sort of die it is.
    _kind: DieKind | None = None
    _criticals: Criticals | None = None

    def __init__(self, faces: Iterable[T_co]) -> None:
        self._label, self._notes = None, NO_NOTES
        if type(faces) is range and faces:
            self._faces, self._order = faces, NATURAL
            # len() overflows on a large range.
            self._sides = (faces[-1] - faces.start) // faces.step + 1
            self._numbered = faces.start == faces.step == 1
            return
        self._faces = _weighted_items(faces, "Die()")
        distinct = without_runs(self._faces)
        if not distinct:
            raise InvalidValue(
                "A die needs at least one face, as in Die([1, 2, 2, 3]), with a weight above 0."
            )
        self._sides, self._numbered, self._order = _size(self._faces), False, declared(distinct)
        if any(map(isinstance, self._order.places, itertools.repeat(NotAValue))):
            raise InvalidType(
                "A face cannot be a mechanic. To choose among mechanics and roll the one chosen, "
                "write pick([...]).then(lambda chosen: chosen)."
            )
        if isinstance(faces, Distribution):
            self._notes = notes_of(faces)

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

    def criticals(
        self, success: Condition[T_co] = None, failure: Condition[T_co] = None
    ) -> Die[T_co]:
        """The same die, with these faces marked in the record, as in `d20.criticals(20, 1)`."""
        tests = [None if faces is None else predicate(faces) for faces in (success, failure)]
        for test in tests:
            check_against(test, self._known_faces)
        return _WithCriticals(self, Criticals(*tests))

    @property
    def _numbered_to(self) -> int:  # type: ignore[override]
        return self._sides if self._numbered else 0

    @property
    def _ranking(self) -> Ranking:
        return self._order

    @property
    def _known_faces(self) -> Sequence[Any]:
        return (self._faces[-1],) if type(self._faces) is range else without_runs(self._faces)

    def _roll(self, tray: Tray) -> T_co:
        face: T_co = tray.throw(self, 1)[0]
        return face

    def _count(self, budget: Budget) -> Distribution[Any]:
        if type(self._label) is SecretLabel:
            budget.meet_secret()
        if type(self._faces) is range:
            budget.admit(self._sides)
            budget.spend(self._sides)
            return weighted(dict.fromkeys(self._faces, 1), self._sides)
        budget.note(self._notes)
        budget.spend(3 * len(without_runs(self._faces)))
        return weighted(repeats(self._faces), self._sides)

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
            for face in without_runs(self._faces):
                slip = isinstance(answer, bool) and not isinstance(face, bool)
                if not slip and (form(face) == form(answer) or _is_short_for(answer, face)):
                    return self._faces.index(face) + 1
        return None

    def _shows(self) -> str:
        if self._numbered:
            return f"a d{shown(self._sides)} shows a whole number from 1 to {shown(self._sides)}"
        faces = self._faces if isinstance(self._faces, range) else list(repeats(self._faces))
        return f"the die shows one of {shown(faces)}"

    def _described(self) -> str:
        text = f"d{shown(self._sides)}" if self._numbered else f"Die({_as_written(self._faces)})"
        return f"{text}.label({self._label!r})" if self._label else text


class _WithCriticals(Die[T_co]):
    __slots__ = ("_criticals",)

    _criticals: Criticals

    def __init__(self, die: Die[T_co], criticals: Criticals) -> None:
        for name in Die.__slots__:
            setattr(self, name, getattr(die, name))
        self._criticals = criticals

    def _described(self) -> str:
        tests = self._criticals.success, self._criticals.failure
        return f"{super()._described()}.criticals({', '.join(map(shown, tests))})"


class _Choice(Die[int]):
    __slots__ = ("_items",)

    _kind = "pick"

    def __init__(self, items: Sequence[object]) -> None:
        super().__init__(range(1, _size(items) + 1))
        self._items = items


class _FromItems(Mechanic[T_co]):
    __slots__ = ("_items", "_notes")

    def __init__(self, items: Sequence[Any], notes: Notes = NO_NOTES) -> None:
        self._items, self._notes = items, notes

    @property
    def _ranking(self) -> Ranking:
        return declared(without_runs(self._items))


class Pick(_FromItems[T_co]):
    __slots__ = ()

    @property
    def _known_faces(self) -> Sequence[Any]:
        return without_runs(self._items)

    def _roll(self, tray: Tray) -> T_co:
        item: T_co = self._items[_Choice(self._items)._roll(tray) - 1]
        return item

    def _count(self, budget: Budget) -> Distribution[T_co]:
        budget.note(self._notes)
        budget.spend(3 * len(without_runs(self._items)))
        return weighted(repeats(self._items))

    def _described(self) -> str:
        return f"pick({_as_written(self._items)})"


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
        return f"shuffled({_as_written(self._items)})"


def d(sides: int) -> Die[int]:
    """A die numbered from 1 to `sides`."""
    if type(sides) is not int or sides < 1:
        if isinstance(sides, NotAValue):
            raise InvalidType(f"d() takes a number. For rolled sides write {shown(sides)}.then(d).")
        sides = whole(sides, "The number of sides of a die", 1)
    return Die(range(1, sides + 1))


def pick(items: Iterable[T]) -> Mechanic[T]:
    """One of the items, each as likely. At the table it is answered by position, from 1.

    A mapping from item to weight, or some odds, stands for the list with so many repeats.
    """
    choices = _weighted_items(items, "pick()")
    if not choices:
        raise InvalidValue("pick() needs at least one item to pick from.")
    return Pick(choices, notes_of(items) if isinstance(items, Distribution) else NO_NOTES)


def shuffled(items: Iterable[T]) -> Mechanic[tuple[T, ...]]:
    """The items in a random order. Each is answered by its position among those left, from 1."""
    return Shuffled(_in_order(items, "shuffled()"))


def _weighted_items(items: Iterable[T], purpose: str) -> Sequence[T]:
    """A list as it is, or a mapping or some odds as the list with repeats."""
    if type(items) is list or type(items) is tuple:
        return _checked(tuple(items), purpose)
    if isinstance(items, Distribution):
        # In lowest terms, so that a seed's dice do not depend on how the odds were counted.
        weights = weights_of(reduced(items))
        items = {outcome: weights[outcome] for outcome in items}
    if type(items) is dict or isinstance(items, Mapping):
        counts = [
            n if type(n) is int and n >= 0 else whole(n, f"The weight of {shown(item)}")
            for item, n in items.items()
        ]
        return Repeated(_checked(tuple(items), purpose), counts)
    return items if isinstance(items, Repeated) else _in_order(items, purpose)


def _in_order(items: Iterable[T], purpose: str) -> tuple[T, ...]:
    is_view = isinstance(items, type({}.keys()) | type({}.items()))
    if isinstance(items, Set) and not is_view:
        raise InvalidType(f"{purpose} needs an order, which a set lacks. Give sorted(items).")
    if isinstance(items, Mapping):
        raise InvalidType(
            f"{purpose} takes a list, not a mapping. Repeat an item to weight it: [1, 2, 2, 2]."
        )
    if not isinstance(items, Iterable):
        raise InvalidType(f"{purpose} takes a list, not {shown(items)}. A numbered die is d(n).")
    return _checked(tuple(in_full(items, purpose)), purpose)


def _checked(items: tuple[T, ...], purpose: str) -> tuple[T, ...]:
    """The items, once each is known to be hashable and to equal none of another type."""
    kinds = set(map(type, items))
    if kinds <= _PLAIN or (len(kinds) == 1 and isinstance(items[0], Symbols)):
        return items
    items = tuple(map(native, items))
    first: dict[T, T] = {}
    for item in items:
        require_hashable(item)
        twin = first.setdefault(item, item)
        if type(twin) is not type(item):
            raise InvalidValue(
                f"{shown(twin)} and {shown(item)} are equal in Python, so the odds could not tell "
                f"them apart. Give {purpose} only one of the two forms."
            )
    return items


def _size(items: Sequence[object]) -> int:
    return items.size if type(items) is Repeated else len(items)


def _as_written(items: Sequence[object]) -> str:
    if isinstance(items, Repeated):
        return shown(repeats(items))
    return shown(items if isinstance(items, range) else list(items))


def _is_short_for(answer: object, face: object) -> bool:
    """Whether the answer is a face of Symbols as it prints, or its JSON form less some zeros."""
    if not isinstance(face, Symbols):
        return False
    if isinstance(answer, str):
        return answer.replace(" ", "") == repr(face).replace(" ", "")
    counts = named_counts(face)
    return isinstance(answer, Mapping) and {**dict.fromkeys(counts, 0), **answer} == counts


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
