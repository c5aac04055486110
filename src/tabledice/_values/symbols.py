"""Records of counts that add up, for dice with symbols on their faces."""

from __future__ import annotations

import dataclasses
import inspect
import operator
from collections.abc import Callable, Collection, Iterable
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, dataclass_transform

from tabledice.errors import InvalidType, InvalidValue, did_you_mean

S = TypeVar("S", bound="Symbols")


class _FromDataclass:
    """Lets `dataclasses.replace`, `inspect.signature` and the like take a record as a dataclass.

    Making a dataclass takes longer than counting most pools, so it waits until one of them asks.
    """

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read

    def __get__(self, record: object, kind: type[Symbols]) -> Any:
        if "_as_dataclass" not in vars(kind):
            declared = [(name, int, dataclasses.field(default=0)) for name in kind._places]
            kind._as_dataclass = dataclasses.make_dataclass(kind.__name__, declared, frozen=True)
        return self._read(kind._as_dataclass)


@dataclass_transform(frozen_default=True)
class Symbols:
    """The base of a frozen record of counts. Records of one class add, subtract and multiply.

    class Genesys(Symbols):
        success: int = 0
        advantage: int = 0
    """

    __slots__ = ("_counts",)

    _counts: tuple[int, ...]
    _places: ClassVar[dict[str, int]] = {}
    _as_dataclass: ClassVar[Any]

    if not TYPE_CHECKING:
        # Type checkers work these out for each subclass, from its fields.

        __dataclass_fields__ = _FromDataclass(operator.attrgetter("__dataclass_fields__"))
        __signature__ = _FromDataclass(inspect.signature)

        def __init__(self, /, *counts, **named):
            places = self._places
            if len(counts) > len(places) or not places:
                raise InvalidType(_too_many(type(self), len(counts)))
            values = [*counts, *(0,) * (len(places) - len(counts))]
            for name, count in named.items():
                if places.get(name, -1) < len(counts):
                    raise InvalidType(_misnamed(type(self), name))
                values[places[name]] = count
            try:
                _set_counts(self, tuple(map(operator.index, values)))
            except TypeError:
                raise InvalidType(_not_whole(type(self), values)) from None

        def __setattr__(self, name, value=None):
            raise dataclasses.FrozenInstanceError(
                f"A {type(self).__name__} cannot be changed. Add another to it to make a new one."
            )

        __delattr__ = __setattr__

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        places = dict(cls._places)
        for name, hint in cls.__annotations__.items():
            if hint is not int and "ClassVar" in str(hint):
                continue
            if hint not in (int, "int") or name[0] == "_" or vars(cls).get(name, 0) != 0:
                raise InvalidValue(
                    f"{cls.__name__}.{name} must be a count that starts at 0, with a name that "
                    f"starts with a letter. Write `{name.lstrip('_')}: int = 0`."
                )
            setattr(cls, name, _field(places.setdefault(name, len(places))))
        if any(vars(base).get("_places", {}).items() - places.items() for base in cls.__bases__):
            raise InvalidType(f"{cls.__name__} can take its symbols from only one base class.")
        cls._places = places
        type.__setattr__(cls, "__match_args__", tuple(places))

    def __add__(self, other: Self) -> Self:
        if type(other) is type(self):
            return _record(type(self), map(operator.add, self._counts, other._counts))
        return self if _is_zero(other) else NotImplemented

    def __radd__(self, other: Literal[0]) -> Self:
        """Adding to 0 changes nothing, so that `sum()` works."""
        return self if _is_zero(other) else NotImplemented

    def __sub__(self, other: Self) -> Self:
        if type(other) is type(self):
            return _record(type(self), map(operator.sub, self._counts, other._counts))
        return self if _is_zero(other) else NotImplemented

    def __rsub__(self, other: Literal[0]) -> Self:
        return -self if _is_zero(other) else NotImplemented

    def __neg__(self) -> Self:
        return self * -1

    def __mul__(self, times: int) -> Self:
        if not hasattr(times, "__index__"):
            return NotImplemented
        return _record(type(self), map(operator.index(times).__mul__, self._counts))

    def __rmul__(self, times: int) -> Self:
        return self.__mul__(times)

    def __eq__(self, other: object) -> bool:
        return self._counts == other._counts if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._counts)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._counts

    def __repr__(self) -> str:
        named = zip(self._places, self._counts, strict=True)
        return f"{type(self).__name__}({', '.join(f'{name}={n}' for name, n in named if n)})"


_set_counts = vars(Symbols)["_counts"].__set__


def counts_of(record: Symbols) -> tuple[int, ...]:
    return record._counts


def named_counts(record: Symbols) -> dict[str, Any]:
    return dict(zip(record._places, record._counts, strict=True))


def records(kind: type[S], counts: Iterable[tuple[int, ...]], size: int) -> list[S]:
    """`size` records at once, from counts that need no checking."""
    made: list[S] = list(map(object.__new__, repeat(kind, size)))
    list(map(_set_counts, made, counts))
    return made


def unlike_records(values: Collection[object]) -> InvalidType:
    """The error for values that cannot be added, of which at least one is a record."""
    record = next(value for value in values if isinstance(value, Symbols))
    other = next((v for v in values if not _is_zero(v) and type(v) is not type(record)), None)
    return InvalidType(
        f"Cannot add {other!r:.200} to {record!r}. Make every face a {type(record).__name__}, "
        "or turn each into a number with map()."
    )


def _record(kind: type[S], counts: Iterable[int]) -> S:
    record = object.__new__(kind)
    _set_counts(record, tuple(counts))
    return record


def _field(place: int) -> property:
    return property(lambda record: record._counts[place])


def _is_zero(value: object) -> bool:
    return type(value) is int and value == 0


def _too_many(kind: type[Symbols], given: int) -> str:
    if not kind._places:
        return f"{kind.__name__} has no symbols. Declare each in a subclass, as `hits: int = 0`."
    return f"{kind.__name__} was given {given} counts, but has only {', '.join(kind._places)}."


def _misnamed(kind: type[Symbols], name: str) -> str:
    if name in kind._places:
        return f"{kind.__name__} was given {name} twice."
    hint = did_you_mean(name, kind._places) or f" It has {', '.join(kind._places)}."
    return f"{kind.__name__} has no symbol {name!r}.{hint}"


def _not_whole(kind: type[Symbols], values: list[object]) -> str:
    named = zip(kind._places, values, strict=True)
    name, value = next(pair for pair in named if not hasattr(pair[1], "__index__"))
    return f"{kind.__name__}.{name} must be a whole number, not {value!r:.200}."
