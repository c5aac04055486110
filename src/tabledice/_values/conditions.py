"""Tests on a face or an outcome."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from tabledice._values.plain import NUMBER_TYPES, is_number, native, require_hashable, shown
from tabledice._values.slips import is_slip_for
from tabledice.errors import InvalidType, InvalidValue, warn

T = TypeVar("T")

Predicate: TypeAlias = Callable[[Any], object]
Condition: TypeAlias = Callable[[T], object] | Hashable

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "above": operator.gt,
    "below": operator.lt,
}


class NotAValue:
    """Marks descriptions of dice, which are easily mistaken for the values they give."""

    __slots__ = ()

    # Makes NumPy hand an operator over, where it would build an array of mechanics.
    __array_ufunc__ = None

    def _described(self) -> str:
        return object.__repr__(self)

    def __repr__(self) -> str:
        try:
            return self._described()
        except RecursionError:
            return "..."


class Threshold:
    """A condition made by `at_least`, `at_most`, `above` or `below`."""

    __slots__ = ("_compare", "_name", "_number")
    _derived = ("_compare",)

    def __init__(self, name: str, number: float | Fraction) -> None:
        self._name = name
        self._number = number if type(number) is int else _number(number, f"{name}()")
        self._compare = _COMPARISONS[name]

    def __call__(self, value: object) -> bool:
        if type(value) not in NUMBER_TYPES and not is_number(value):
            raise InvalidType(
                f"{self!r} compares numbers, but met {shown(value)}. "
                "Name the faces with one_of(...), or give a function."
            )
        return self._compare(value, self._number)

    def eased(self, points: int) -> Threshold:
        """The same test made easier by `points`, or harder if they are negative."""
        _number(points, "eased()")
        return Threshold(self._name, self._number + (-points if self._upward else points))

    @property
    def _upward(self) -> bool:
        return self._name in ("at_least", "above")

    def _among(self, sides: int) -> int:
        """How many of the numbers from 1 to `sides` pass."""
        inclusive_below = self._name in ("at_most", "above")
        number = min(max(self._number, 0), sides + 1)
        last_low = math.floor(number) if inclusive_below else math.ceil(number) - 1
        low = min(max(last_low, 0), sides)
        return sides - low if self._upward else low

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Threshold):
            return NotImplemented
        return (self._name, self._number) == (other._name, other._number)

    def __hash__(self) -> int:
        return hash((self._name, self._number))

    def __repr__(self) -> str:
        return f"{self._name}({shown(self._number)})"


class OneOf:
    """Matches the faces given, and objects to a face that could only be a slip."""

    __slots__ = ("_faces", "_has_number", "_lookalike")
    _derived = ("_has_number", "_lookalike")

    def __init__(self, faces: Iterable[Any]) -> None:
        self._faces = dict.fromkeys(faces)
        if set(map(type, self._faces)) == {int}:
            self._has_number, self._lookalike = True, None
            return
        self._has_number = any(map(is_number, self._faces))
        self._lookalike = next(
            (face for face in self._faces if type(face) is tuple or _spells_number(face)), None
        )

    def __call__(self, value: object) -> bool:
        if value in self._faces:
            return True
        if self._lookalike is not None and is_number(value):
            raise _mismatch(self._lookalike, value)
        if self._has_number and type(value) is str and _spells_number(value):
            raise _mismatch(next(filter(is_number, self._faces)), value)
        return False

    def _among(self, sides: int) -> int:
        return sum(
            1 for face in self._faces if is_number(face) and 1 <= face <= sides and face % 1 == 0
        )

    def _check(self, shows: Sequence[Any]) -> None:
        """Refuse a face of another type than any that the dice show."""
        for face in self._faces:
            if type(face) is type(shows[0]) is int:
                continue
            if type(face) is str:
                if face in shows:
                    continue
                self._warn_if_misspelt(face, shows)
            if isinstance(face, bool):
                fits = any(isinstance(other, bool) for other in shows)
            else:
                fits = any(is_number(other) == is_number(face) for other in shows)
            if not fits:
                raise _mismatch(face, shows[-1])

    def _warn_if_misspelt(self, face: str, shows: Sequence[Any]) -> None:
        for other in shows:
            if type(other) is str and other not in self._faces and is_slip_for(face, other):
                warn(f"No face is {face!r}, so this never matches it. Did you mean {other!r}?")
                return
            if hasattr(other, "_fields") and face in other and str not in map(type, shows):
                warn(
                    f"No face is {face!r}, which is only a part of {shown(other)}. Give a function "
                    f"or a key: .by(lambda face: face.{other._fields[other.index(face)]})."
                )
                return

    def _warn_of_slips(self, shows: Iterable[Any]) -> None:
        """`shows` is gone through only if there is a word to look for."""
        if words := [face for face in self._faces if type(face) is str]:
            values = list(shows)
            for word in words:
                if word not in values:
                    self._warn_if_misspelt(word, values)

    def __eq__(self, other: object) -> bool:
        return self._faces == other._faces if isinstance(other, OneOf) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._faces))

    def __repr__(self) -> str:
        faces = ", ".join(map(shown, self._faces))
        return faces if len(self._faces) == 1 else f"one_of({faces})"


def at_least(n: float | Fraction) -> Threshold:
    """`n` or more."""
    return Threshold("at_least", n)


def at_most(n: float | Fraction) -> Threshold:
    """`n` or less."""
    return Threshold("at_most", n)


def above(n: float | Fraction) -> Threshold:
    """Strictly more than `n`."""
    return Threshold("above", n)


def below(n: float | Fraction) -> Threshold:
    """Strictly less than `n`."""
    return Threshold("below", n)


def one_of(*faces: Hashable) -> Callable[[object], bool]:
    """Any of these faces."""
    if not faces:
        raise InvalidValue("one_of() needs at least one face, as in one_of(5, 6).")
    for face in faces:
        if callable(face):
            raise InvalidType(
                f"one_of() takes faces, not {shown(face)}. To join tests, write a function."
            )
        require_face(face)
    return OneOf(faces)


def predicate(condition: object) -> Predicate:
    """A condition in any of its forms, as a function."""
    if callable(condition):
        return condition
    if type(condition) is int or type(condition) is str:
        return _just(condition)
    require_face(condition)
    return OneOf((condition,))


@lru_cache(maxsize=256)
def _just(face: int | str) -> OneOf:
    """Procedures name the same few faces again on every path."""
    return OneOf((face,))


def check_against(test: Predicate | None, shows: Sequence[Any] | None) -> None:
    """Refuse a test that makes no sense for dice known to show these faces."""
    if shows and isinstance(test, OneOf):
        test._check(shows)
    elif shows and isinstance(test, Threshold) and not NUMBER_TYPES.issuperset(map(type, shows)):
        for face in shows:
            test(face)


def require_face(face: object) -> None:
    if type(face) in (int, str):
        return
    if isinstance(face, NotAValue):
        raise InvalidType(_not_rolled(face, "A condition"))
    if isinstance(face, Set | range | list | Mapping) or hasattr(face, "__next__"):
        raise InvalidType(
            f"{shown(face)} is a collection, not a face. "
            "To match any of several faces write one_of(5, 6), or one_of(*faces)."
        )
    require_hashable(face)


def _number(value: Any, purpose: str) -> Any:
    if isinstance(value, NotAValue):
        raise InvalidType(_not_rolled(value, purpose))
    if not is_number(value) or value != value:
        raise InvalidType(f"{purpose} takes a number, not {shown(value)}.")
    return value if type(value) is int else native(value)


def _not_rolled(thing: object, purpose: str) -> str:
    return (
        f"{purpose} needs a value, and {shown(thing)} has not been rolled. Roll it first: "
        "target = roll(...) in a @mechanic procedure, or .then(lambda target: ...)."
    )


def _spells_number(face: object) -> bool:
    return isinstance(face, str) and face.strip().lstrip("+-<>=").replace(".", "", 1).isdecimal()


def _mismatch(face: object, value: object) -> InvalidType:
    fix = (
        "To match any of several faces write one_of(5, 6)."
        if isinstance(face, tuple)
        else "Write the face in the type that the dice show, or use at_least(n) or a function."
    )
    return InvalidType(
        f"The condition {shown(face)} ({type(face).__name__}) does not fit values such as "
        f"{shown(value)} ({type(value).__name__}). {fix}"
    )
