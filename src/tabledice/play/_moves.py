"""Actions, the events that they cause, and the step from one state to the next."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import ClassVar, Generic, Self, TypeVar

import attrs

from tabledice import Mechanic
from tabledice._records.faults import reported_as
from tabledice._records.reading import read
from tabledice._values.plain import fields
from tabledice.errors import IllegalAction, InvalidType
from tabledice.play._blanks import Blank, blanks_of, filled_fields

StateT = TypeVar("StateT")


class Event:
    """The base of a frozen attrs record of something that happened.

    Decorate it with `event`, or give it a `__str__` that tells it in a plain sentence.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return f"{_in_words(self)}."

    def gist(self) -> str | None:
        """What to call this event beside an action's odds, or None to leave it out.

        Events with the same gist are counted together. The default is the whole sentence.
        """
        return str(self).removesuffix(".")


def _events(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(events)


@attrs.frozen
class Step(Generic[StateT]):
    """A new state, and the events that led to it."""

    state: StateT
    events: tuple[Event, ...] = attrs.field(default=(), converter=_events)


class Action(Generic[StateT]):
    """The base of a frozen attrs record of something that a player may do.

    Give it an `effect`. Decorate it with `action`, or give it a `__str__` that labels it in a menu.
    """

    __slots__ = ()

    sealed: ClassVar[bool] = False
    """True for a choice, such as a bid, that must not be seen as it is entered."""

    def effect(self, state: StateT, player: str) -> Step[StateT] | Mechanic[Step[StateT]]:
        """What the action does. Refuse it with `require`, before any die is rolled."""
        raise NotImplementedError(f"{type(self).__name__} needs an effect(state, player) method.")

    def is_final(self, view: StateT, player: str) -> bool:
        """Override this if the player can tell that it ends the game though it needs a secret."""
        return False

    def __str__(self) -> str:
        return _in_words(self)

    def blanks(self) -> tuple[Blank, ...]:
        """The form that lets a player fill in the fields marked with `Ask`."""
        return blanks_of(self)

    def fill(self, answers: Mapping[str, str]) -> Self:
        """This action with typed answers, by the names of its `blanks`, in place."""
        with reported_as(IllegalAction, type(self).__name__):
            filled: Self = read(type(self), filled_fields(self, answers))
        return filled


def _winners(players: Iterable[str]) -> tuple[str, ...]:
    if isinstance(players, str):
        raise InvalidType(f"A Result's winners are a list of players: write [{players!r}].")
    return tuple(players)


@attrs.frozen
class Result:
    """How a game ended. `winners` are players: none for a draw, several for a shared win.

    `measures` are the game's own numbers, such as scores, which simulations average.
    """

    winners: tuple[str, ...] = attrs.field(converter=_winners)
    summary: str
    measures: Mapping[str, float | Fraction] = attrs.field(factory=dict, hash=False)

    def __str__(self) -> str:
        return self.summary


def require(condition: object, rule: str) -> None:
    """Unless `condition` holds, refuse the action with the `rule` that forbids it."""
    if not condition:
        raise IllegalAction(rule)


def _in_words(record: object) -> str:
    title = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(record).__name__).capitalize()
    parts = [f"{key.replace('_', ' ')} {value}" for key, value in (fields(record) or {}).items()]
    return f"{title}: {', '.join(parts)}" if parts else title
