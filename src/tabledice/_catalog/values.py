"""Single values as people type them, or send them as JSON. Nothing is evaluated."""

from __future__ import annotations

import re
from collections import abc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import partial
from types import NoneType
from typing import Any

import attrs

from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die, d, fudge
from tabledice._limits import Limits
from tabledice._math.weights import gathered
from tabledice._pools.decks import Deck
from tabledice._pools.pools import Pool, pool
from tabledice._text.words import value_text
from tabledice._values.conditions import Threshold, above, at_least, at_most, below
from tabledice.errors import InvalidValue, LimitExceeded, NotationError, did_you_mean

_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|\d+(\.\d+)?%?|\.\d+%?)", re.ASCII)
_LONGEST_NUMBER = 1000
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_THRESHOLDS = {">=": at_least, "<=": at_most, ">": above, "<": below}


class Unreadable(Exception):
    """A value is not written in this syntax. The message, if any, is advice."""


@attrs.frozen
class Reader:
    """How to read arguments: the dialect, variables and functions for any dice notation among them.

    With `json`, a string stays a string wherever the annotation allows one, even "3" or "none".
    """

    dialect: str = "default"
    variables: Mapping[str, Any] | None = None
    json: bool = False
    functions: Mapping[str, Callable[..., object]] | None = None

    def notation(self, text: str) -> Mechanic[Any]:
        """`text` as dice notation."""
        from tabledice.notation import parse

        return parse(text, dialect=self.dialect, variables=self.variables, functions=self.functions)


def brief(value: object) -> str:
    return "a record" if isinstance(value, Mapping) else value_text(value, most_items=10)[:100]


@attrs.frozen
class Syntax:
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
        raise Unreadable
    return number


def _integer(value: object, reader: Reader) -> int:
    number = _number(value, reader)
    # "100%" for a rating out of 100 does not mean 1.
    if not isinstance(number, int) or (isinstance(value, str) and "%" in value):
        raise Unreadable
    return number


def _float(value: object, reader: Reader) -> float:
    try:
        return float(_number(value, reader))
    except OverflowError:
        raise Unreadable(" It is too large.") from None


def _word(value: object) -> str:
    return value.strip().casefold() if isinstance(value, str) else ""


def _truth(value: object, reader: Reader) -> bool:
    if isinstance(value, bool):
        return value
    truth = (_TRUTHS | {"1": True, "0": False}).get(_word(value))
    if truth is None:
        raise Unreadable
    return truth


def _nothing(value: object, reader: Reader) -> None:
    if value is not None and _word(value) not in ("none", "null"):
        raise Unreadable


def _text(value: object, reader: Reader) -> str:
    if not isinstance(value, str):
        raise Unreadable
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


def choice_syntax(choices: Sequence[Any]) -> Syntax:
    names = [value_text(choice) for choice in choices]

    def spellings(choice: object) -> list[str]:
        parts = [choice.name, choice.value] if isinstance(choice, Enum) else [choice]
        return [value_text(part) for part in parts]

    def loosely(text: str) -> str:
        return re.sub("[ _-]+(?=[a-z])", "_", text.strip().casefold())

    def read(value: object, reader: Reader) -> object:
        text = brief(value)
        for same in (str, loosely):
            for choice in choices:
                if same(text) in map(same, spellings(choice)):
                    return choice
        raise Unreadable(did_you_mean(text, names))

    return Syntax(f"one of {', '.join(names)}", "|".join(names).replace(" ", "_"), read, rank=1)


def _dice(outcome: object, value: object, reader: Reader) -> Mechanic[Any]:
    if not isinstance(value, str) or read_number(value) is not None:
        number = brief(value)
        advice = f" Write d{number} for a die, or ({number}) for a fixed number."
        raise Unreadable(advice if number.isdecimal() else "")
    with suppress(Unreadable):
        if outcome is not bool and "," not in value:
            return _die(value, reader)
    try:
        mechanic = reader.notation(value)
    except NotationError as error:
        raise Unreadable(f"\n{error}") from None
    with suppress(LimitExceeded):
        _check_whole_text_is_dice(mechanic)
    return _as_test(mechanic) if outcome is bool else mechanic


def _check_whole_text_is_dice(mechanic: Mechanic[Any]) -> None:
    if comment := mechanic.roll(seed=0, limits=Limits.CHAT).comment:
        raise Unreadable(f" {comment[:100]!r} is not part of the dice.")


def _as_test(mechanic: Mechanic[Any]) -> Mechanic[bool]:
    if any(outcome not in (0, 1) for outcome, _ in mechanic.odds(limits=Limits.CHAT).items()):
        raise Unreadable(" It gives a number; compare that with something, as in (d6)>=4.")
    return mechanic.map(bool)


def _die(value: object, reader: Reader) -> Die[Any]:
    if match := re.fullmatch(r"1?d([0-9]{1,100}|f)", _word(value)):
        return fudge if match[1] == "f" else d(int(match[1]))
    if isinstance(value, list) or (isinstance(value, str) and "," in value):
        faces = [_anything(face, reader) for face in listed_items(value)]
        if all(isinstance(face, int | Fraction | str) for face in faces):
            return Die(faces)
    raise Unreadable


def _pool(value: object, reader: Reader) -> Pool[Any]:
    match = re.fullmatch(r"([0-9]{0,100})(d\w+)", _word(value))
    if not match:
        raise Unreadable
    return pool(int(match[1] or 1), _die(match[2], reader))


def _threshold(value: object, reader: Reader) -> Threshold:
    match = re.fullmatch(r"([<>]=?)(.*)", _word(value))
    if not match:
        raise Unreadable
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


def split_outside_brackets(text: str, separator: str) -> Iterator[str]:
    """The pieces between the separators that are outside all brackets."""
    depth = start = 0
    for place, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character == separator and depth <= 0:
            yield text[start:place].strip()
            start = place + 1
    yield text[start:].strip()


def listed_items(value: object) -> Sequence[object]:
    value = decoded(value)
    if isinstance(value, list | tuple):
        return value
    if not isinstance(value, str):
        raise Unreadable
    text = value.strip()
    inner = text[1:-1] if re.fullmatch(r"\[[^][]*\]|\([^()]*\)", text) else text
    items = [item.strip() for item in inner.split(",")] if inner.strip() else []
    if not all(items):
        raise Unreadable(" An item is empty.")
    return items


def dice_syntax(outcome: object) -> Syntax:
    """Notation for a mechanic whose values are of the type `outcome`."""
    return Syntax("dice notation", "DICE", partial(_dice, outcome), 6)


def _deck(value: object, reader: Reader) -> Deck[Any]:
    """`hit,hit,miss`, or with counts, `hit:5,miss:3` or a JSON object."""
    value = decoded(value)
    if isinstance(value, Mapping):
        counted = list(value.items())
    else:
        counted = [_with_count(item) for item in listed_items(value)]
    cards = [_anything(card, reader) for card, _ in counted]
    counts = [_integer(count, reader) for _, count in counted]
    if not all(isinstance(card, int | Fraction | str) for card in cards):
        raise Unreadable(" Each card is a number or a word.")
    if min(counts, default=0) < 0:
        raise Unreadable(" A count cannot be negative.")
    return Deck(gathered(cards, counts))


def _with_count(item: object) -> tuple[object, object]:
    match = re.fullmatch(r"(.*\S)\s*:(.*)", item) if isinstance(item, str) else None
    return (match[1], match[2]) if match else (item, 1)


def _refuse(value: object, reader: Reader) -> object:
    raise Unreadable(" It can be given only from Python.")


PYTHON_ONLY = Syntax("a Python object", "OBJECT", _refuse)
_ANYTHING = Syntax("any value", "VALUE", _anything, 9)
SIMPLE: dict[object, Syntax] = {
    NoneType: Syntax("none", "none", _nothing),
    int: Syntax("a whole number", "N", _integer, 2),
    Fraction: Syntax(
        "a number", "NUMBER", lambda value, reader: Fraction(_number(value, reader)), 3
    ),
    float: Syntax("a number", "NUMBER", _float, 3),
    bool: Syntax("true or false", "true|false", _truth, 4),
    Threshold: Syntax("a threshold such as >=4", ">=N", _threshold, 4),
    Die: Syntax("one die, such as d8 or 1,1,2,3", "DIE", _die, 5),
    Deck: Syntax("a deck such as hit:5,miss:3", "DECK", _deck, 5),
    Pool: Syntax("a pool such as 3d6", "POOL", _pool, 5),
    str: Syntax("text", "TEXT", _text, 9),
    Any: _ANYTHING,
    object: _ANYTHING,
    abc.Hashable: _ANYTHING,
}
