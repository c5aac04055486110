"""Reading, and the folds behind those that a pool has as methods."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import repeat
from typing import Any, Generic, TypeVar

from tabledice._dice.base import Mechanic
from tabledice._limits import Limits
from tabledice._math.folds import Count, Fold, Keyed, Listing, Sorter, Tally
from tabledice._math.makeups import Window
from tabledice._pools.members import Checked
from tabledice._pools.poolable import Poolable
from tabledice._rolls.sources import SeededDice
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue, OneOf, Predicate
from tabledice._values.plain import NUMBER_TYPES, exact, require_function, require_hashable, shown
from tabledice._values.ranking import Ranking
from tabledice._values.symbols import Symbols, unlike_records
from tabledice.errors import InvalidType

T = TypeVar("T")
Face_contra = TypeVar("Face_contra", contravariant=True)
Value_co = TypeVar("Value_co", covariant=True)

# Given a pool's faces, which of them are shown as counted.
Highlight = Callable[[Sequence[Any], Ranking], Predicate]


class PoolFold(Fold):
    """A fold that must know something of the pool that it reads, such as its order."""

    # Whether its value is made of faces, which then keep their declared order.
    gives_faces = False

    def for_pool(self, pool: Poolable, key: Callable[[Any], Any] | None) -> Fold:
        raise NotImplementedError


class Reading(Generic[Face_contra, Value_co]):
    """A way to read a pool. `tabledice.readings` makes them."""

    __slots__ = (
        "_call",
        "_fits_numbers",
        "_fold",
        "_highlight",
        "_keys",
        "_shared_as",
        "_test",
        "_window",
    )
    _derived = ("_call", "_fits_numbers", "_highlight", "_shared_as", "_test", "_window")

    def __init__(
        self,
        name: str,
        fold: Fold,
        *arguments: object,
        test: Predicate | None = None,
        highlight: Highlight | None = None,
        window: Window | None = None,
    ) -> None:
        self._call = (name, arguments)
        self._fold = fold
        # What is applied to each face before it is read, in turn.
        self._keys: tuple[Checked, ...] = ()
        # The condition that it puts to each die, if that is how it works.
        self._test = test
        self._highlight = highlight
        # The only dice that it looks at, if not all.
        self._window = window
        # Plain values that say all there is to it, if there are any, as for count(6).
        self._shared_as: tuple[str | int, ...] | None = None
        # Whether its test is known to suit any numbered die.
        self._fits_numbers = False

    def _shared(self, *values: str | int) -> Reading[Any, Any]:
        self._shared_as = (self._call[0], *values)
        self._fits_numbers = bool(values) and type(values[-1]) is int
        return self

    def by(self, key: Callable[[T], Face_contra]) -> Reading[T, Value_co]:
        """The same reading of `key(face)`, as in `largest_set().by(lambda card: card.suit)`."""
        require_function(key, "by()")
        keyed: Reading[Any, Value_co] = copy.copy(self)
        keyed._keys = (Checked(key, "by()"), *self._keys)
        keyed._shared_as = None
        return keyed

    def _key(self, face: Any) -> Any:
        for key in self._keys:
            face = key(face)
        return face

    def _keys_among(self, faces: Iterable[Any]) -> Iterator[Any]:
        for face in faces:
            # The key need not suit a face that is never read.
            with suppress(Exception):
                yield self._key(face)

    def _for_pool(self, pool: Poolable) -> Fold:
        fold, key = self._fold, self._key if self._keys else None
        if isinstance(fold, PoolFold):
            fold = fold.for_pool(pool, key)
        if key is None:
            return fold
        if isinstance(self._test, OneOf) and pool._has_cards:
            self._test._warn_of_slips(self._keys_among(pool._known_faces or ()))
        if not isinstance(fold, Tally):
            return Keyed(fold, key, pool._ranking.sorted)
        keyed = copy.copy(fold)
        if isinstance(keyed, Count):
            keyed.test = lambda face, test=keyed.test: test(key(face))  # type: ignore[misc]
        else:
            keyed.score = lambda face, score=keyed.score: score(key(face))  # type: ignore[misc]
        return keyed

    def __repr__(self) -> str:
        name, arguments = self._call
        if isinstance(self._fold, UsersFold) and self._fold.descending:
            return f"{name}({', '.join(map(shown, arguments))}, descending=True){self._bys()}"
        return f"{name}({', '.join(map(shown, arguments))}){self._bys()}"

    def _bys(self) -> str:
        return "".join([f".by({key!r})" for key in reversed(self._keys)])


_PLAIN_STATES = frozenset({*NUMBER_TYPES, tuple, str, frozenset, type(None)})


class UsersFold(Fold):
    work = 3
    has_rows = True

    def __init__(
        self, start: Any, step: Callable[[Any, Any, Any], Any], descending: bool, purpose: str
    ) -> None:
        require_hashable(start)
        require_function(step, purpose)
        if type(descending) is not bool:
            raise InvalidType(f"descending is True or False, not {shown(descending)}.")
        self.start, self.step, self.descending, self.purpose = start, step, descending, purpose

    def stepped(self, states: Collection[Any], face: Any, count: Any) -> Iterable[Any]:
        return self._checked(tuple(map(self.step, states, repeat(face), repeat(count))))

    def row(self, state: Any, face: Any, most: int) -> Iterable[Any]:
        counts = range(1, most + 1)
        return self._checked((state, *map(self.step, repeat(state), repeat(face), counts)))

    def _checked(self, following: tuple[Any, ...]) -> tuple[Any, ...]:
        if _PLAIN_STATES.issuperset(map(type, following)):
            try:
                hash(following)
            except TypeError:
                pass
            else:
                return following
        for state in following:
            if isinstance(state, NotAValue):
                raise InvalidType(
                    f"{self.purpose} cannot roll. Read the pool first, and then use then()."
                )
            require_hashable(state)
        return following


def _addend(face: Any) -> Any:
    if type(face) is int or isinstance(face, Symbols):
        return face
    return 0 + exact(face, "A sum")


class _Sum(PoolFold):
    def for_pool(self, pool: Poolable, key: Callable[[Any], Any] | None) -> Fold:
        return _Total(pool, key)


class _Total(Tally):
    """Sums start at 0. Where the faces are `Symbols`, a 0 is in the end the empty record."""

    def __init__(self, pool: Poolable, key: Callable[[Any], Any] | None) -> None:
        super().__init__(_addend)
        self._pool, self._key = pool, key

    @cached_property
    def _zero(self) -> Any:
        for die in self._pool._origins:
            # The die may never be rolled, so what goes wrong in a trial is no fault of the roll's.
            with suppress(Exception):
                for face in map(self._key or _itself, _examples(die)):
                    if isinstance(face, Symbols):
                        return face * 0
        return 0

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        added = super().stepped(states, face, count)
        try:
            return list(added)
        except TypeError:
            raise unlike_records([*states, self.score(face)]) from None

    def of(self, faces: Sequence[Any], sorter: Sorter) -> Any:
        scores = list(map(self.score, faces))
        try:
            total = sum(scores)
        except TypeError:
            raise unlike_records(scores) from None
        return total if type(total) is not int or total else self._zero

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        if 0 not in states or any(type(state) in NUMBER_TYPES for state in states if state):
            return states
        zero = next((state * 0 for state in states if state), None) or self._zero
        return [state or zero for state in states] if zero else states


def _itself(face: Any) -> Any:
    return face


def _examples(die: Mechanic[Any]) -> Sequence[Any]:
    """Some of what it can show: if none is known, then from a trial with dice of its own."""
    return die._known_faces or [die._roll(Tray(SeededDice("trial"), Limits(work=20_000)))]


class _Faces(PoolFold):
    gives_faces = True

    def for_pool(self, pool: Poolable, key: Callable[[Any], Any] | None) -> Fold:
        return Listing(pool._ranking.key)


TOTAL: Reading[Any, Any] = Reading("total", _Sum())._shared()
FACES: Reading[Any, Any] = Reading("faces", _Faces())._shared()
