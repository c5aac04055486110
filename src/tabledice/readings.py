"""Ways to read a pool: `pool(5, d6).read(count(at_least(4)), matching_sets())`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, TypeVar, overload

from tabledice._dice.reading import TOTAL, Reading
from tabledice._odds.folds import Fold, Rows, Tally
from tabledice._odds.hands import Window
from tabledice._values.conditions import NotAValue, Predicate, predicate
from tabledice._values.plain import is_number, require_function, require_hashable, shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType, InvalidValue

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

# Not Hashable, which a function also is: type checkers could not then choose an overload.
_Face = float | Fraction | str | Enum | tuple[object, ...] | None

_NO_DEFAULT: Any = object()


def total() -> Reading[int, int]:
    """The sum of the dice, 0 if there are none."""
    return TOTAL


@overload
def highest() -> Reading[T, T]: ...
@overload
def highest(default: None) -> Reading[T, T | None]: ...
@overload
def highest(default: T) -> Reading[T, T]: ...
def highest(default: Any = _NO_DEFAULT) -> Reading[Any, Any]:
    """The highest face, or `default` if there are no dice."""
    return _extreme(True, default)


@overload
def lowest() -> Reading[T, T]: ...
@overload
def lowest(default: None) -> Reading[T, T | None]: ...
@overload
def lowest(default: T) -> Reading[T, T]: ...
def lowest(default: Any = _NO_DEFAULT) -> Reading[Any, Any]:
    """The lowest face, or `default` if there are no dice."""
    return _extreme(False, default)


@overload
def count(condition: Callable[[T], object]) -> Reading[T, int]: ...
@overload
def count(condition: _Face) -> Reading[object, int]: ...
def count(condition: object) -> Reading[Any, int]:
    """How many dice meet the condition."""
    test = predicate(condition)
    return Reading("count", Tally(_Score(test, True)), test, test=test)


@overload
def any_die(condition: Callable[[T], object]) -> Reading[T, bool]: ...
@overload
def any_die(condition: _Face) -> Reading[object, bool]: ...
def any_die(condition: object) -> Reading[Any, bool]:
    """Whether some die meets the condition. False if there are no dice."""
    test = predicate(condition)
    return Reading("any_die", _Found(test, True), test, test=test)


@overload
def all_dice(condition: Callable[[T], object]) -> Reading[T, bool]: ...
@overload
def all_dice(condition: _Face) -> Reading[object, bool]: ...
def all_dice(condition: object) -> Reading[Any, bool]:
    """Whether every die meets the condition. True if there are no dice."""
    test = predicate(condition)
    return Reading("all_dice", _Found(test, False), test, test=test)


def matching_sets() -> Reading[object, int]:
    """How many faces show twice or more."""
    return Reading("matching_sets", _MatchingSets(), highlight=_matched)


def largest_set() -> Reading[object, int]:
    """The most dice that show one face, 0 if there are no dice."""
    return Reading("largest_set", _LargestSet(), highlight=_most_matched)


def longest_straight() -> Reading[object, int]:
    """The longest run of consecutive faces. Symbols run in the order declared."""
    return Reading("longest_straight", _Straight(NATURAL))


def fold(start: U, step: Callable[[U, T, int], U]) -> Reading[T, U]:
    """Your own reading. `step(state, face, count)` gives the next state, for each face that came
    up, lowest first. The value is the last state. The fewer the states, the faster the odds."""
    require_hashable(start)
    require_function(step, "fold()")
    return Reading("fold", _Custom(start, step), start, step)


class _Score:
    """1 for a face whose test comes out as wanted, otherwise 0."""

    def __init__(self, test: Predicate, wanted: bool) -> None:
        self.test = test
        self.wanted = wanted

    def __call__(self, face: Any) -> int:
        return int(bool(self.test(face)) is self.wanted)


class _Found(Tally):
    """Looks for one die that passes, or one that fails. After that the number does not matter."""

    def __init__(self, test: Predicate, wanted: bool) -> None:
        super().__init__(_Score(test, wanted))
        self.wanted = wanted

    def rows(self, face: Any) -> Rows:
        found = self.score(face)
        return lambda state, low, high: [
            state | found if n else state for n in range(low, high + 1)
        ]

    def finish(self, state: Any) -> bool:
        return (state > 0) is self.wanted


class _Extreme(Fold):
    """The state is the best face so far in a tuple, which is empty before the first."""

    start = ()
    gives_faces = True

    def __init__(self, top: bool, defaults: tuple[Any, ...], ranking: Ranking) -> None:
        self.top = top
        self.defaults = defaults
        self.ranking = ranking

    def ranked(self, ranking: Ranking) -> Fold:
        return _Extreme(self.top, self.defaults, ranking)

    def step(self, state: Any, face: Any, count: int) -> Any:
        key = self.ranking.key
        return state if state and (key(state[0]) > key(face)) is self.top else (face,)

    def finish(self, state: Any) -> Any:
        if not state and not self.defaults:
            name = "highest" if self.top else "lowest"
            raise InvalidValue(
                f"A pool with no dice has no {name} face. Say what to use then: {name}(default=0)."
            )
        return (state or self.defaults)[0]

    def highlight(self, faces: Sequence[Any], ranking: Ranking) -> Predicate:
        return {ranking.sorted(faces)[-1 if self.top else 0]}.__contains__


def _extreme(top: bool, default: Any) -> Reading[Any, Any]:
    defaults = () if default is _NO_DEFAULT else (default,)
    require_hashable(default)
    extreme = _Extreme(top, defaults, NATURAL)
    name = "highest" if top else "lowest"
    return Reading(
        name, extreme, *defaults, highlight=extreme.highlight, window=Window(True, top, 1)
    )


class _MatchingSets(Fold):
    start = 0

    def step(self, state: Any, face: Any, count: int) -> Any:
        return state + (count > 1)


class _LargestSet(Fold):
    start = 0

    def step(self, state: Any, face: Any, count: int) -> Any:
        return count if count > state else state


def _matched(faces: Sequence[Any], _ranking: Ranking, least: int = 2) -> Predicate:
    return {face for face, dice in Counter(faces).items() if dice >= least}.__contains__


def _most_matched(faces: Sequence[Any], ranking: Ranking) -> Predicate:
    return _matched(faces, ranking, max(2, *Counter(faces).values()))


class _Straight(Fold):
    """The state is the longest run, the current run, and the place of the current run's end."""

    start = (0, 0, None)

    def __init__(self, ranking: Ranking) -> None:
        self.ranking = ranking

    def ranked(self, ranking: Ranking) -> Fold:
        return _Straight(ranking)

    def place(self, face: Any) -> tuple[bool, Any]:
        if is_number(face):
            return False, face
        if face in self.ranking.places:
            return True, self.ranking.places[face]
        raise InvalidType(
            f"A straight needs faces in a known order, and {shown(face)} has none. "
            "Use numbers, or list the symbols in order with Die([...])."
        )

    def step(self, state: Any, face: Any, count: int) -> Any:
        longest, run, last = state
        place = self.place(face)
        follows = last is not None and last[0] is place[0] and abs(last[1] - place[1]) == 1
        run = run + 1 if follows else 1
        return (max(longest, run), run, place)

    def skip(self, state: Any, face: Any) -> Any:
        # A face between two whole numbers, if it does not come up, leaves them neighbours.
        last, place = state[2], self.place(face)
        if last is not None and last[0] is place[0] and abs(last[1] - place[1]) < 1:
            return state
        return (state[0], 0, None)

    def rows(self, face: Any) -> Rows:
        def row(state: Any, low: int, high: int) -> Sequence[Any]:
            shown = [self.step(state, face, 1)] * (high - max(low, 1) + 1)
            return shown if low else [self.skip(state, face), *shown]

        return row

    def finish(self, state: Any) -> Any:
        return state[0]


class _Custom(Fold):
    reversible = False
    work = 4

    def __init__(self, start: Any, step: Callable[[Any, Any, int], Any]) -> None:
        self.start = start
        self.function = step

    def step(self, state: Any, face: Any, count: int) -> Any:
        following = self.function(state, face, count)
        if type(following) is not int:
            if isinstance(following, NotAValue):
                raise InvalidType("fold() cannot roll. Read the pool first, and then use then().")
            require_hashable(following)
        return following
