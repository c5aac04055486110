"""Text and JSON read as the type that an annotation names. Nothing is evaluated."""

from __future__ import annotations

import dataclasses
import re
import typing
from collections import abc
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any

import attrs

from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die, d, fudge
from tabledice._dice.pools import Pool, pool
from tabledice._limits import Limits
from tabledice._text.words import value_text
from tabledice._values.conditions import Threshold, above, at_least, at_most, below
from tabledice.errors import InvalidValue, LimitExceeded, NotationError, did_you_mean

_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|\d+(\.\d+)?%?|\.\d+%?)", re.ASCII)
_LONGEST_NUMBER = 1000
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_THRESHOLDS = {">=": at_least, "<=": at_most, ">": above, "<": below}
_COLLECTIONS = (tuple, list, frozenset, set, abc.Sequence, abc.Iterable, abc.Collection)


class _Unreadable(Exception):
    """A value is not of this kind. The message, if any, is advice."""


@attrs.frozen
class Reader:
    """How to read arguments: the dialect, variables and functions for any dice notation among them.

    With `json`, a string stays a string wherever the annotation allows one, even "3" or "none".
    """

    dialect: str = "default"
    variables: Mapping[str, Any] | None = None
    json: bool = False
    functions: Mapping[str, Callable[..., object]] | None = None

    def read(self, value: object, annotation: Any, name: str) -> Any:
        """`value` as the type of `annotation`, or an error that names the parameter."""
        kind = kind_of(annotation)
        try:
            return kind.read(value, self)
        except _Unreadable as error:
            given = repr(value[:100]) if isinstance(value, str) else _brief(value)
            raise InvalidValue(f"{name} must be {kind.description}, not {given}.{error}") from None

    def notation(self, text: str) -> Mechanic[Any]:
        """`text` as dice notation."""
        from tabledice.notation import parse

        return parse(text, dialect=self.dialect, variables=self.variables, functions=self.functions)


def _brief(value: object) -> str:
    return "a record" if isinstance(value, Mapping) else value_text(value, most_items=10)[:100]


@attrs.frozen
class Kind:
    """How values of one annotation are described and read. A union tries the lowest rank first."""

    description: str
    placeholder: str
    read: Callable[[object, Reader], Any]
    rank: int = 0
    record: type[Any] | None = None


def read_number(text: str) -> int | Fraction | None:
    """`3`, `-1/2`, `0.25` or `65%` as an exact number, or None if `text` is no such thing."""
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text):
        return None
    number = Fraction(text[:-1]) / 100 if text.endswith("%") else Fraction(text)
    return number.numerator if number.denominator == 1 else number


def read_variable(text: str) -> int | Fraction | str:
    """The value of a variable for notation, which reads any text but a percentage for itself."""
    number = read_number(text) if "%" in text else None
    return text if number is None else number


def _number(value: object, reader: Reader) -> int | Fraction:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value - value == 0:
        value = Fraction(repr(value))  # 0.1 means a tenth
        return value.numerator if value.denominator == 1 else value
    number = read_number(value) if isinstance(value, str) else None
    if number is None:
        raise _Unreadable
    return number


def _integer(value: object, reader: Reader) -> int:
    number = _number(value, reader)
    # "100%" for a rating out of 100 does not mean 1.
    if not isinstance(number, int) or (isinstance(value, str) and "%" in value):
        raise _Unreadable
    return number


def _float(value: object, reader: Reader) -> float:
    try:
        return float(_number(value, reader))
    except OverflowError:
        raise _Unreadable(" It is too large.") from None


def _word(value: object) -> str:
    return value.strip().casefold() if isinstance(value, str) else ""


def _truth(value: object, reader: Reader) -> bool:
    if isinstance(value, bool):
        return value
    truth = (_TRUTHS | {"1": True, "0": False}).get(_word(value))
    if truth is None:
        raise _Unreadable
    return truth


def _nothing(value: object, reader: Reader) -> None:
    if value is not None and _word(value) not in ("none", "null"):
        raise _Unreadable


def _text(value: object, reader: Reader) -> str:
    if not isinstance(value, str):
        raise _Unreadable
    return value


def _anything(value: object, reader: Reader) -> object:
    """With no annotation to go by: a number, true, false, none or plain dice, or else text."""
    if not isinstance(value, str):
        return value
    if _word(value) in ("true", "false", "none"):
        return _TRUTHS.get(_word(value))
    if (number := read_number(value)) is not None and "%" not in value:
        return number
    return _dice(None, value, reader) if re.match(r"\d*d\d", _word(value)) else value


def _choice(choices: Sequence[Any]) -> Kind:
    names = [value_text(choice) for choice in choices]

    def spellings(choice: object) -> list[str]:
        parts = [choice.name, choice.value] if isinstance(choice, Enum) else [choice]
        return [value_text(part) for part in parts]

    def loosely(text: str) -> str:
        return re.sub("[ _-]+(?=[a-z])", "_", text.strip().casefold())

    def read(value: object, reader: Reader) -> object:
        text = _brief(value)
        for same in (str, loosely):
            for choice in choices:
                if same(text) in map(same, spellings(choice)):
                    return choice
        raise _Unreadable(did_you_mean(text, names))

    return Kind(f"one of {', '.join(names)}", "|".join(names).replace(" ", "_"), read, rank=1)


def _dice(outcome: object, value: object, reader: Reader) -> Mechanic[Any]:
    if not isinstance(value, str) or read_number(value) is not None:
        number = _brief(value)
        advice = f" Write d{number} for a die, or ({number}) for a fixed number."
        raise _Unreadable(advice if number.isdecimal() else "")
    with suppress(_Unreadable):
        if outcome is not bool and "," not in value:
            return _die(value, reader)
    try:
        mechanic = reader.notation(value)
    except NotationError as error:
        raise _Unreadable(f"\n{error}") from None
    with suppress(LimitExceeded):
        _check_whole_text_is_dice(mechanic)
    return _as_test(mechanic) if outcome is bool else mechanic


def _check_whole_text_is_dice(mechanic: Mechanic[Any]) -> None:
    if comment := mechanic.roll(seed=0, limits=Limits.CHAT).comment:
        raise _Unreadable(f" {comment[:100]!r} is not part of the dice.")


def _as_test(mechanic: Mechanic[Any]) -> Mechanic[bool]:
    if any(outcome not in (0, 1) for outcome, _ in mechanic.odds(limits=Limits.CHAT).items()):
        raise _Unreadable(" It gives a number; compare that with something, as in (d6)>=4.")
    return mechanic.map(bool)


def _die(value: object, reader: Reader) -> Die[Any]:
    if match := re.fullmatch(r"1?d([0-9]{1,100}|f)", _word(value)):
        return fudge if match[1] == "f" else d(int(match[1]))
    if isinstance(value, list) or (isinstance(value, str) and "," in value):
        faces = [_anything(face, reader) for face in _items(value)]
        if all(isinstance(face, int | Fraction | str) for face in faces):
            return Die(faces)
    raise _Unreadable


def _pool(value: object, reader: Reader) -> Pool[Any]:
    match = re.fullmatch(r"([0-9]{0,100})(d\w+)", _word(value))
    if not match:
        raise _Unreadable
    return pool(int(match[1] or 1), _die(match[2], reader))


def _threshold(value: object, reader: Reader) -> Threshold:
    match = re.fullmatch(r"([<>]=?)(.*)", _word(value))
    if not match:
        raise _Unreadable
    return _THRESHOLDS[match[1]](_integer(match[2], reader))


def decoded(value: object) -> object:
    """Text that holds a JSON object, or a JSON list of more than bare words, as that data."""
    if not isinstance(value, str) or not re.match(r'\s*(\{|\[.*["{[])', value, re.DOTALL):
        return value
    import json

    try:
        return json.loads(value)
    except ValueError as error:
        raise InvalidValue(f"{value[:100]!r} is not valid JSON: {error}.") from None


def _items(value: object) -> Sequence[object]:
    value = decoded(value)
    if isinstance(value, list | tuple):
        return value
    if not isinstance(value, str):
        raise _Unreadable
    text = value.strip()
    inner = text[1:-1] if re.fullmatch(r"\[[^][]*\]|\([^()]*\)", text) else text
    items = [item.strip() for item in inner.split(",")] if inner.strip() else []
    if not all(items):
        raise _Unreadable(" An item is empty.")
    return items


def _collection(origin: Any, arguments: tuple[Any, ...]) -> Kind:
    fixed = origin is tuple and bool(arguments) and ... not in arguments
    kinds = [kind_of(argument) for argument in (arguments if fixed else arguments[:1] or [Any])]

    def read(value: object, reader: Reader) -> object:
        items = _items(value)
        if fixed and len(items) != len(kinds):
            raise _Unreadable
        build = origin if origin in (list, frozenset, set) else tuple
        return build(kinds[i % len(kinds)].read(item, reader) for i, item in enumerate(items))

    each = " then ".join(kind.description for kind in kinds)
    placeholder = ",".join(kind.placeholder for kind in kinds) + ("" if fixed else ",...")
    return Kind(f"a list with commas ({each if fixed else 'each ' + each})", placeholder, read, 7)


def _union(annotations: Sequence[Any]) -> Kind:
    kinds = [kind for kind in map(kind_of, annotations) if kind is not _UNREADABLE]
    if not kinds:
        return _UNREADABLE

    def read(value: object, reader: Reader) -> object:
        if reader.json and isinstance(value, str) and str in annotations:
            return value
        advice = ""
        for kind in sorted(kinds, key=lambda kind: kind.rank):
            try:
                return kind.read(value, reader)
            except _Unreadable as error:
                advice = advice or str(error)
        raise _Unreadable(advice)

    return Kind(
        " or ".join(dict.fromkeys(kind.description for kind in kinds)),
        "|".join(dict.fromkeys(kind.placeholder for kind in kinds)),
        read,
        record=next((kind.record for kind in kinds if kind.record), None),
    )


def _record(record: type[Any]) -> Kind:
    # Records hold values and values hold records, so the two modules need each other.
    from tabledice._catalog.recipes import parameters_of, read_record

    def read(value: object, reader: Reader) -> object:
        if not isinstance(value, Mapping):
            raise _Unreadable(" Give each field as NAME.FIELD=VALUE, or the whole as JSON.")
        return read_record(record, value, reader, record.__name__)

    names = ", ".join(parameters_of(record))
    return Kind(f"a record of {names}", "JSON", read, 8, record)


def _refuse(value: object, reader: Reader) -> object:
    raise _Unreadable(" It can be given only from Python.")


_UNREADABLE = Kind("a Python object", "OBJECT", _refuse)
_ANYTHING = Kind("any value", "VALUE", _anything, 9)
_SIMPLE: dict[object, Kind] = {
    NoneType: Kind("none", "none", _nothing),
    int: Kind("a whole number", "N", _integer, 2),
    Fraction: Kind("a number", "NUMBER", lambda value, reader: Fraction(_number(value, reader)), 3),
    float: Kind("a number", "NUMBER", _float, 3),
    bool: Kind("true or false", "true|false", _truth, 4),
    Threshold: Kind("a threshold such as >=4", ">=N", _threshold, 4),
    Die: Kind("one die, such as d8 or 1,1,2,3", "DIE", _die, 5),
    Pool: Kind("a pool such as 3d6", "POOL", _pool, 5),
    str: Kind("text", "TEXT", _text, 9),
    Any: _ANYTHING,
    object: _ANYTHING,
    abc.Hashable: _ANYTHING,
}


def takes_list(annotation: Any) -> bool:
    """Whether one value for `annotation` may itself be a list of things."""
    origin = typing.get_origin(annotation) or annotation
    if origin in (typing.Union, UnionType):
        return any(map(takes_list, typing.get_args(annotation)))
    return origin in _COLLECTIONS


def kind_of(annotation: Any) -> Kind:
    """How to describe and read values for `annotation`."""
    origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if origin in (typing.Union, UnionType):
        return _union(arguments)
    if origin is typing.Literal:
        return _choice(arguments)
    if isinstance(origin, typing.TypeVar):
        return _union(origin.__constraints__ or [origin.__bound__ or Any])
    if isinstance(origin, typing.NewType):
        return kind_of(origin.__supertype__)
    if type(origin).__name__ == "TypeAliasType":
        return kind_of(origin.__value__)
    if not isinstance(origin, type):
        return _UNREADABLE
    if origin in _SIMPLE:
        return _SIMPLE[origin]
    if origin is Mechanic:
        outcome = arguments[0] if arguments else None
        return Kind("dice notation", "DICE", lambda value, reader: _dice(outcome, value, reader), 6)
    if origin in _COLLECTIONS:
        return _collection(origin, arguments)
    if issubclass(origin, Enum):
        return _choice(list(origin))
    is_record = attrs.has(origin) or dataclasses.is_dataclass(origin) or hasattr(origin, "_fields")
    return _record(origin) if is_record and not issubclass(origin, Mechanic) else _UNREADABLE
