"""What a bot is, and what it is told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from tabledice import DiceSource, Mechanic
from tabledice.errors import InvalidValue
from tabledice.play._moves import Action, StateT

T = TypeVar("T")

_GRAIN = 1_000_000


@attrs.frozen
class Assumption:
    """A number that stands in for people's judgement of the story when bots play.

    It lies from `low` to `high`, so by default it is a chance. With `whole`, it is an integer.
    """

    name: str
    default: float
    meaning: str
    low: float = attrs.field(default=0, kw_only=True)
    high: float = attrs.field(default=1, kw_only=True)
    whole: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Turn(Generic[StateT]):
    """All that a bot knows when it is asked to move. Its chances come from a seeded source."""

    player: str
    view: StateT
    # A playout gives a function from a class to its legal actions, as few bots want them all.
    _actions: tuple[Action[StateT], ...] | Callable[[type], Iterable[Action[StateT]]]
    source: DiceSource
    assumptions: Mapping[str, float] = attrs.field(factory=dict)
    may_pass: bool = False

    @property
    def actions(self) -> tuple[Action[StateT], ...]:
        """The legal actions."""
        if not callable(self._actions):
            return self._actions
        found = tuple(self._actions(object))
        object.__setattr__(self, "_actions", found)
        return found

    def options(self, kind: type[T]) -> list[T]:
        """The legal actions of one class."""
        actions = self._actions(kind) if callable(self._actions) else self._actions
        return [action for action in actions if isinstance(action, kind)]

    def choose(self, items: Sequence[T]) -> T:
        """One of `items`, each as likely as the others."""
        if not items:
            raise InvalidValue(f"The bot for {self.player} chose from an empty list.")
        return items[self.source.throw(len(items), 1)[0] - 1] if len(items) > 1 else items[0]

    def chance(self, probability: float) -> bool:
        """True with this probability, to the nearest millionth."""
        return self.source.throw(_GRAIN, 1)[0] <= round(probability * _GRAIN)

    def roll(self, mechanic: Mechanic[T]) -> T:
        """The value of a roll that the bot makes for itself, outside the game."""
        return mechanic.roll(self.source).value


Bot: TypeAlias = Callable[[Turn[Any]], Action[Any] | None]
"""A function from a `Turn` to an action, or to None to let the other players go first."""


def random_bot(turn: Turn[StateT]) -> Action[StateT]:
    """Any legal action, each as likely as the others."""
    return turn.choose(turn.actions)
