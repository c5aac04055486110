"""Ways to read a pool: `pool(5, d6).read(count(at_least(4)), matching_sets())`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from tabledice._math.folds import Count, Fold, Found, Sorter
from tabledice._math.makeups import Window
from tabledice._pools.poolable import Poolable
from tabledice._pools.reading import TOTAL, PoolFold, Reading, UsersFold
from tabledice._values.conditions import Predicate, Threshold, predicate
from tabledice._values.plain import is_number, require_hashable, shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType, InvalidValue, warn

__all__ = [
    "all_dice",
    "any_die",
    "count",
    "fold",
    "highest",
    "largest_set",
    "longest_straight",
    "lowest",
    "matching_sets",
    "total",
]

T = TypeVar("T")
U = TypeVar("U")
Face = TypeVar("Face")
Extreme = TypeVar("Extreme", bound=Callable[..., object])

# Not Hashable, which a function also is: type checkers could not then choose an overload.
_Face = float | Fraction | str | Enum | tuple[object, ...] | None

_NO_DEFAULT: Any = object()


if TYPE_CHECKING:

    class _OneFace(Reading[T, T]):
        """Its value has the type of whatever it reads, which a key changes."""

        def by(self, key: Callable[[Face], U]) -> Reading[Face, U]: ...


def total() -> Reading[int, int]:
    """The sum of the dice, 0 if there are none."""
    return TOTAL


def _warns_of_a_count(reading: Extreme) -> Extreme:
    """`highest(3)` reads as "the best three". Only a wrapper can tell it from `default=3`."""

    @wraps(reading)
    def checked(*given: object, **named: object) -> object:
        if given and type(n := given[0]) is int and n >= 2:
            name = reading.__name__
            warn(
                f"{name}({n}) is the one {name} face, and {n} only if there are no dice. For the "
                f"{name} {n} dice write pool.keep_{name}({n}). If you did mean the default, write "
                f"{name}(default={n})."
            )
        return reading(*given, **named)

    return cast(Extreme, checked)


@overload
def highest() -> _OneFace[T]: ...
@overload
def highest(default: None) -> Reading[T, T | None]: ...
@overload
def highest(default: T) -> Reading[T, T]: ...
@_warns_of_a_count
def highest(default: Any = _NO_DEFAULT) -> Reading[Any, Any]:
    """The highest face, or `default` if there are no dice."""
    return _extreme(True, default)


@overload
def lowest() -> _OneFace[T]: ...
@overload
def lowest(default: None) -> Reading[T, T | None]: ...
@overload
def lowest(default: T) -> Reading[T, T]: ...
@_warns_of_a_count
def lowest(default: Any = _NO_DEFAULT) -> Reading[Any, Any]:
    """The lowest face, or `default` if there are no dice."""
    return _extreme(False, default)


@overload
def count(condition: Callable[[T], object]) -> Reading[T, int]: ...
@overload
def count(condition: _Face) -> Reading[object, int]: ...
def count(condition: object) -> Reading[Any, int]:
    """How many dice meet the condition."""
    return _testing("count", condition)


@overload
def any_die(condition: Callable[[T], object]) -> Reading[T, bool]: ...
@overload
def any_die(condition: _Face) -> Reading[object, bool]: ...
def any_die(condition: object) -> Reading[Any, bool]:
    """Whether some die meets the condition. False if there are no dice."""
    return _testing("any_die", condition)


@overload
def all_dice(condition: Callable[[T], object]) -> Reading[T, bool]: ...
@overload
def all_dice(condition: _Face) -> Reading[object, bool]: ...
def all_dice(condition: object) -> Reading[Any, bool]:
    """Whether every die meets the condition. True if there are no dice."""
    return _testing("all_dice", condition)


def _testing(name: str, condition: object) -> Reading[Any, Any]:
    """Procedures name the same few readings on every path, so the plain ones are made once."""
    if type(condition) is int or type(condition) is str:
        return _of_face(name, condition)
    if type(condition) is Threshold and type(condition._number) is int:
        return _of_threshold(name, condition._name, condition._number)
    return _of_test(name, predicate(condition))


def _of_test(name: str, test: Predicate) -> Reading[Any, Any]:
    fold = Count(test) if name == "count" else Found(test, wanted=name == "any_die")
    return Reading(name, fold, test, test=test)


@lru_cache(maxsize=256)
def _of_face(name: str, face: int | str) -> Reading[Any, Any]:
    return _of_test(name, predicate(face))._shared(face)


@lru_cache(maxsize=256)
def _of_threshold(name: str, comparison: str, number: int) -> Reading[Any, Any]:
    return _of_test(name, Threshold(comparison, number))._shared(comparison, number)


def matching_sets() -> Reading[object, int]:
    """How many faces show twice or more."""
    return Reading("matching_sets", _MatchingSets(), highlight=_matched)._shared()


def largest_set() -> Reading[object, int]:
    """The most dice that show one face, 0 if there are no dice."""
    return Reading("largest_set", _LargestSet(), highlight=_most_matched)._shared()


def longest_straight() -> Reading[object, int]:
    """The longest run of consecutive faces. Symbols run in the order declared."""
    return Reading("longest_straight", _Straight(NATURAL))._shared()


def fold(start: U, step: Callable[[U, T, int], U], descending: bool = False) -> Reading[T, U]:
    """Your own reading. `step(state, face, count)` gives the next state, for each face that came
    up: lowest first, or highest first if `descending`. The value is the last state. The fewer the
    states, the faster the odds."""
    return Reading("fold", UsersFold(start, step, descending, "fold()"), start, step)


def _once_each(step: Callable[[Any], Any], states: Collection[Any]) -> Iterable[Any]:
    """Beside other readings, a fold meets the same few states many times over."""
    return map({state: step(state) for state in set(states)}.__getitem__, states)


class _Extreme(PoolFold):
    """The state is the best face so far in a tuple, which is empty before the first."""

    start = ()
    gives_faces = True

    def __init__(self, top: bool, defaults: tuple[Any, ...], ranking: Ranking) -> None:
        self.top = top
        self.defaults = defaults
        self.ranking = ranking

    def for_pool(self, pool: Poolable, key: Callable[[Any], Any] | None) -> Fold:
        return _Extreme(self.top, self.defaults, pool._ranking)

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        key, top, new = self.ranking.key, self.top, (face,)
        if type(face) is int and not self.ranking.places:
            with suppress(TypeError):
                return [state if state and (state > new) is top else new for state in states]
        height = key(face)
        return _once_each(lambda old: old if old and (key(old[0]) > height) is top else new, states)

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        if not self.defaults and () in states:
            name = "highest" if self.top else "lowest"
            raise InvalidValue(
                f"A pool with no dice has no {name} face. Say what to use then: {name}(default=0)."
            )
        return [(state or self.defaults)[0] for state in states]

    def of(self, faces: Sequence[Any], sorter: Sorter) -> Any:
        (value,) = self.finished([tuple(sorter(faces)[-1:] if self.top else sorter(faces)[:1])])
        return value

    def highlight(self, faces: Sequence[Any], ranking: Ranking) -> Predicate:
        return {ranking.sorted(faces)[-1 if self.top else 0]}.__contains__


def _extreme(top: bool, default: Any) -> Reading[Any, Any]:
    is_plain = default is _NO_DEFAULT or type(default) is int
    return _plain_extreme(top, default) if is_plain else _new_extreme(top, default)


@lru_cache(maxsize=64)
def _plain_extreme(top: bool, default: Any) -> Reading[Any, Any]:
    return _new_extreme(top, default)._shared(*() if default is _NO_DEFAULT else (default,))


def _new_extreme(top: bool, default: Any) -> Reading[Any, Any]:
    defaults = () if default is _NO_DEFAULT else (default,)
    require_hashable(default)
    extreme = _Extreme(top, defaults, NATURAL)
    name = "highest" if top else "lowest"
    return Reading(
        name, extreme, *defaults, highlight=extreme.highlight, window=Window(True, top, 1)
    )


class _MatchingSets(Fold):
    start = 0

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return [state + 1 for state in states] if count > 1 else states


class _LargestSet(Fold):
    start = 0
    pattern = "largest set"

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return [count if count > state else state for state in states]


def _matched(faces: Sequence[Any], _ranking: Ranking, least: int = 2) -> Predicate:
    return {face for face, dice in Counter(faces).items() if dice >= least}.__contains__


def _most_matched(faces: Sequence[Any], ranking: Ranking) -> Predicate:
    return _matched(faces, ranking, max(2, *Counter(faces).values()))


class _Straight(PoolFold):
    """The state is the longest run, the current run, and the place of the current run's end."""

    start = (0, 0, None)
    pattern = "longest straight"
    work = 2

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    def for_pool(self, pool: Poolable, key: Callable[[Any], Any] | None) -> Fold:
        return _Straight(pool._ranking)

    def place(self, face: Any) -> tuple[bool, Any]:
        if is_number(face):
            return False, face
        if face in self.ranking.places:
            return True, self.ranking.places[face]
        raise InvalidType(
            f"A straight needs faces in a known order, and {shown(face)} has none. "
            "Use numbers, as with .by(lambda card: card.rank), or list the symbols in order with "
            "Die([...])."
        )

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        is_symbol, at = place = self.place(face)

        def step(state: Any) -> Any:
            longest, run, last = state
            run = run + 1 if last and last[0] is is_symbol and abs(last[1] - at) == 1 else 1
            return (run if run > longest else longest, run, place)

        return _once_each(step, states)

    def skipped(self, states: Collection[Any], face: Any) -> Iterable[Any]:
        is_symbol, at = self.place(face)

        def skip(state: Any) -> Any:
            # A face between two whole numbers, if it does not come up, leaves them neighbours.
            last = state[2]
            is_near = last and last[0] is is_symbol and abs(last[1] - at) < 1
            return state if is_near else (state[0], 0, None)

        return _once_each(skip, states)

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        return [state[0] for state in states]
