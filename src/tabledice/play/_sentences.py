"""Events and actions that are told by filling in a sentence."""

from __future__ import annotations

import re
import string
from collections.abc import Callable
from types import EllipsisType
from typing import Any, TypeVar

import attrs
from typing_extensions import dataclass_transform

from tabledice._records.faults import offer
from tabledice._text.words import counted, listed
from tabledice.errors import InvalidType
from tabledice.play._moves import Action, Event
from tabledice.play._secrets import HIDDEN

E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=Action[Any])

_ASIDE = re.compile(r"\{\{|\}\}|\[([^][{}]*(?:\{[^{}]*\}[^][{}]*)+)\]|\{[^{}]*\}")
_FIELD = re.compile(r"\{([^{}:!]*)[^{}]*\}")


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def event(
    sentence: str | None = None, *, gist: str | EllipsisType | None = ...
) -> Callable[[type[E]], type[E]]:
    """Make a subclass of `Event` a frozen record that is told by `sentence`.

    `{name}` stands for an attribute, and a tuple is listed. `{dice:die/dice}` counts, and
    `{passed:succeeds|fails}` chooses. Words in `[brackets]` are left out if an attribute in them is
    hidden, None, False or empty. With no sentence, the class has its own `__str__`.

    `gist` is written in the same way, and names the event beside an action's odds. None leaves it
    out of them, and by default it is the whole sentence.
    """
    if not isinstance(sentence, str | None):
        raise InvalidType('Give @event its sentence, as in @event("{player} passes.").')

    def decorate(cls: type[E]) -> type[E]:
        record = _told_by(sentence, cls, Event)
        if isinstance(gist, str):
            record.gist = _teller(record, gist)
        elif gist is None:
            record.gist = _no_gist
        made: type[E] = record
        return made

    return decorate


@dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def action(label: str) -> Callable[[type[A]], type[A]]:
    """Make a subclass of `Action` a frozen record that a menu shows as `label`.

    The label is written as an `event`'s sentence is, as in `@action("Bid {amount}")`.
    """
    if not isinstance(label, str):
        raise InvalidType('Give @action its label, as in @action("Bid {amount}").')

    def decorate(cls: type[A]) -> type[A]:
        made: type[A] = _told_by(label, cls, Action)
        return made

    return decorate


def _told_by(sentence: str | None, cls: type, base: type) -> Any:
    if not issubclass(cls, base):
        kind = base.__name__
        raise InvalidType(f"Write class {cls.__name__}({kind}), to use @{kind.lower()} on it.")
    record: Any = attrs.frozen(cls)
    if sentence is not None:
        record.__str__ = _teller(record, sentence)
        record.__doc__ = record.__doc__ or sentence
    return record


def _no_gist(self: Event) -> None:
    return None


def _teller(record: type, sentence: str) -> Callable[[object], str]:
    for path in _FIELD.findall(sentence.replace("{{", "")):
        name = re.split(r"[.\[]", path)[0]
        if not hasattr(record, name):
            known = [field.name for field in attrs.fields(record)]
            raise InvalidType(f"{record.__name__} has no field {name!r}.{offer(name, known)}")

    def tell(self: object) -> str:
        words = _Words(self)
        return _ASIDE.sub(words.part, sentence)

    return tell


class _Words(string.Formatter):
    def __init__(self, told: object) -> None:
        self.told = told

    def part(self, match: re.Match[str]) -> str:
        """A field, or an aside in brackets."""
        if (aside := match[1]) is None:
            return self.format(match[0])
        values = [self.get_field(path, (), {})[0] for path in _FIELD.findall(aside)]
        return "" if any(map(_is_nothing, values)) else self.format(aside)

    def get_value(self, key: int | str, args: object, kwargs: object) -> object:
        return getattr(self.told, str(key))

    def format_field(self, value: Any, format_spec: str) -> str:
        if value is HIDDEN:
            return str(value)
        if "|" in format_spec:
            return format_spec.split("|", 1)[not value]
        if "/" in format_spec:
            return counted(value, *format_spec.split("/", 1))
        if type(value) is tuple:
            return listed([format(item, format_spec) for item in value])
        return format(value, format_spec)


def _is_nothing(value: object) -> bool:
    return value is HIDDEN or value is None or value is False or value in ("", ())
