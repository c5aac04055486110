"""The other choices that a player might have sealed."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import attrs

from tabledice.errors import IllegalAction
from tabledice.play import Action, Blank, Game
from tabledice.play._masking import masked

AnyGame = Game[Any, Any]


def sealed_choices(
    game: AnyGame, state: object, player: str, like: Action[Any]
) -> list[Action[Any]]:
    """The legal actions of one sealed class, and `like` with other answers in its secret blanks."""
    listed = [action for action in game.legal_actions(state, player) if type(action) is type(like)]
    return [*listed, *(other for other in _refilled(game, state, player, like) if other != like)]


def entitled(game: AnyGame, state: object, viewer: str | None) -> object:
    """The most that a viewer may see: no more than is declared, whatever `view` lets by."""
    return game.view(masked(state, viewer, game.referee), viewer)


def _refilled(game: AnyGame, state: object, player: str, like: Action[Any]) -> list[Action[Any]]:
    """A blank may be public, as a boast beside a bid is. It is secret if it is stored as one.

    But an action that has nothing but blanks must be sealed for the sake of some of them.
    """

    def after(action: Action[Any]) -> object:
        return game.apply(state, player, action).roll(seed=0).value.state

    states = {}
    for blank in like.blanks():
        for answer in _other_answers(blank):
            with suppress(IllegalAction):
                other = like.fill({blank.name: answer})
                states[other] = after(other)
                break
    if not states:
        return []
    usual = after(like)
    secret = [
        other
        for other, reached in states.items()
        if reached != usual and entitled(game, reached, None) == entitled(game, usual, None)
    ]
    kind: Any = type(like)
    return secret or (list(states) if len(states) == len(attrs.fields(kind)) else [])


def _other_answers(blank: Blank) -> Sequence[str]:
    if blank.kind == "text":
        return [f"not {blank.text}"[:80].strip()]
    if blank.kind == "number" and blank.text.isdecimal():
        return [str(int(blank.text) + change) for change in (1, -1)]
    return [choice for choice in blank.choices if choice != blank.text]
