"""Several mechanics, each with a name, as `compare` and `chart` take them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from tabledice import Distribution, Limits, Mechanic
from tabledice._catalog import mechanic_from
from tabledice._catalog.recipes import not_a_mechanic
from tabledice._text.words import value_text
from tabledice.design._measures import unused
from tabledice.design._work import blaming, progress
from tabledice.errors import InvalidType, InvalidValue

Contender: TypeAlias = Mechanic[Any] | Distribution[Any] | str
Contenders: TypeAlias = Contender | Mapping[Any, Contender] | Sequence[Contender]

MOST_CONTENDERS = 50
_LONGEST_NAME = 60


def odds_by_name(given: Sequence[object], limits: Limits | None) -> dict[str, Distribution[Any]]:
    """The odds of mechanics given one by one, in lists, or in dicts that name them."""
    contenders = list(_flattened(given))
    if len(contenders) > MOST_CONTENDERS:
        raise InvalidValue(f"Give at most {MOST_CONTENDERS} mechanics, or use sweep.")
    found: dict[str, Distribution[Any]] = {}
    with progress(len(contenders), "mechanics") as advance:
        for place, (name, contender) in enumerate(contenders, 1):
            name = name or _name(contender, place)
            with blaming(f"In {name[:100]}"):
                found[unused(name, found)] = _odds(contender, limits)
            advance(1)
    return found


def _flattened(given: Sequence[object]) -> Iterator[tuple[str | None, object]]:
    for group in given:
        if isinstance(group, Mapping):
            yield from ((value_text(name), contender) for name, contender in group.items())
        else:
            for contender in group if isinstance(group, list | tuple) else [group]:
                yield None, contender


def _name(contender: object, place: int) -> str:
    """How it was written, if that can be read at a glance, and otherwise its place."""
    if isinstance(contender, str):
        return contender
    text = "" if isinstance(contender, Distribution) else str(contender)
    is_readable = 0 < len(text) <= _LONGEST_NAME and " at 0x" not in text
    return text if is_readable else f"mechanic {place}"


def _odds(contender: object, limits: Limits | None) -> Distribution[Any]:
    if isinstance(contender, str):
        contender = mechanic_from(contender)
    if isinstance(contender, Mechanic):
        return contender.odds(limits=limits)
    if isinstance(contender, Distribution):
        return contender
    if callable(contender):
        raise InvalidType("this is a function. Call it with its arguments to get a mechanic.")
    raise InvalidType(f"this is {not_a_mechanic(contender)}")
