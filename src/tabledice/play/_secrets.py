"""Masking what a player may not see, and dice that nobody may see."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Final, NoReturn, TypeVar, final

import attrs

from tabledice import Mechanic
from tabledice._records.shapes import NeverRead
from tabledice._rolls.tray import SecretLabel
from tabledice._values.plain import fields, shown
from tabledice.errors import Hidden, InvalidType

T = TypeVar("T")

_SECRET = SecretLabel("(secret)")
_REFUSAL = "That depends on something that this player may not see."


@attrs.define
class Watch:
    """Whether some rules `read` a secret through `known`, or `compared` `HIDDEN` with a value.

    If it `pretends`, those comparisons come out equal, to show whether they matter.
    """

    pretends: bool = False
    read: bool = False
    compared: bool = False


_WATCH: ContextVar[Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching(*, pretends: bool = False) -> Iterator[Watch]:
    outer, watch = _WATCH.get(), Watch(pretends)
    token = _WATCH.set(watch)
    try:
        yield watch
    finally:
        _WATCH.reset(token)
        if outer:
            outer.read |= watch.read


class _Unordered(Hidden, TypeError):
    """Also a TypeError, by which sorting learns that a value has no order of its own."""


@final
class Masked(NeverRead):
    """The type of `HIDDEN`. A field that a view may mask is typed `int | Masked`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "HIDDEN"

    def __str__(self) -> str:
        return "(hidden)"

    def __reduce__(self) -> str:
        return "HIDDEN"

    def __eq__(self, other: object) -> bool:
        if other is not self and other is not None and (watch := _WATCH.get()):
            watch.compared = True
            if watch.pretends:
                return True
        return NotImplemented

    __hash__ = object.__hash__

    def _refuse(self, *_: object) -> NoReturn:
        raise Hidden(_REFUSAL)

    def _refuse_order(self, _: object) -> NoReturn:
        raise _Unordered(_REFUSAL)

    # A rule that forgets `known` must not take a masked field for a true or empty one.
    __bool__ = __len__ = __iter__ = __int__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = _refuse_order
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse


HIDDEN: Final = Masked()
"""What a view holds in place of a secret."""


def known(value: T | Masked) -> T:
    """`value`, for a rule that needs it. Raises `Hidden` if it is masked.

    This is also how a `Session` learns that an action used a secret, and may not be taken back.
    """
    if watch := _WATCH.get():
        watch.read = True
    if isinstance(value, Masked):
        value._refuse()
    return value


def secretly(mechanic: Mechanic[T]) -> Mechanic[T]:
    """`mechanic`, with dice that a `Session` keeps out of logs and never asks the table for."""
    if not isinstance(mechanic, Mechanic):
        raise InvalidType(f"secretly() takes a mechanic, not {shown(mechanic)}.")
    # Not Die.label, which would join the label to the die's own as plain text.
    return Mechanic.label(mechanic, _SECRET)


def is_secret(label: str | None) -> bool:
    return isinstance(label, SecretLabel)


def masked_places(value: object, place: tuple[object, ...] = ()) -> set[tuple[object, ...]]:
    """The path to each `HIDDEN` inside a view or an event."""
    if isinstance(value, Masked):
        return {place}
    parts = enumerate(value) if isinstance(value, tuple) else (fields(value) or {}).items()
    return {found for key, part in parts for found in masked_places(part, (*place, key))}
