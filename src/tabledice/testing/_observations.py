"""Everything that a player can learn from a session."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import attrs

from tabledice import Limits
from tabledice.errors import DiceNeeded, TableDiceError
from tabledice.play import Action, Session

Actions = Sequence[Action[Any]]
Observation = Callable[[Session[Any], str, Actions], object]

PREVIEW_LIMITS = Limits(outcomes=2_000, work=500_000)


def fork(session: Session[Any], **changes: Any) -> Session[Any]:
    """A copy of a session that goes on by itself, with the same dice to come."""
    twin = copy.copy(session)
    twin._now = attrs.evolve(session._now, **{"log": list(session._now.log), **changes})
    return twin


def outcome(call: Callable[..., object], *arguments: object) -> object:
    """What a call gives, or else the error that the player would read."""
    try:
        return call(*arguments)
    except TableDiceError as error:
        return f"{type(error).__name__}: {error}"


def _previews(session: Session[Any], player: str, tries: Actions) -> object:
    brief = fork(session, limits=PREVIEW_LIMITS)
    return [
        (outcome(brief.preview, player, action), outcome(brief.outlook, player, action))
        for action in tries[:1]
    ]


def _errors(session: Session[Any], player: str, tries: Actions) -> object:
    def attempt(action: Action[Any]) -> None:
        with suppress(DiceNeeded):
            fork(session).act(player, action, faces=[])

    return [(action, outcome(attempt, action)) for action in tries]


# Add a row for each method of Session that takes a player. A row is given some actions to try,
# with a legal one first. The view and the log are not here: they are compared after every move.
OBSERVATIONS: dict[str, Observation] = {
    "legal actions": lambda session, player, _: session.legal_actions(player),
    "previews": _previews,
    "advice": lambda session, player, _: session.advice(player),
    "errors": _errors,
}
