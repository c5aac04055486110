"""The laws of secrets: nothing that a player is shown depends on another's secret."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabledice import Mechanic, Roll
from tabledice._values.plain import fields
from tabledice.errors import DiceNeeded, Hidden, IllegalAction, InvalidValue
from tabledice.play import Action, Game, Masked, Step
from tabledice.play._secrets import is_secret, masked_places
from tabledice.testing._laws import law

AnyGame = Game[Any, Any]

_ALIKE = "states that differ only in another player's secret look the same"
_TWINS = 8


def seen(game: AnyGame, step: Step[Any], player: str | None) -> Step[Any]:
    events = (game.view_event(event, player) for event in step.events)
    return Step(game.view(step.state, player), [event for event in events if event is not None])


def unmasks(actual: object, foreseen: object) -> bool:
    """Whether they are the same, but for secrets that the action revealed."""
    if isinstance(foreseen, Masked) or actual == foreseen:
        return True
    if type(actual) is not type(foreseen):
        return False
    if isinstance(actual, tuple) and isinstance(foreseen, tuple):
        return len(actual) == len(foreseen) and all(map(unmasks, actual, foreseen))
    parts, expected = fields(actual), fields(foreseen)
    return bool(parts and expected and all(map(unmasks, parts.values(), expected.values())))


def refusal(game: AnyGame, state: object, player: str, action: Action[Any]) -> str | None:
    """The rule that refuses the action before any die is thrown, if one does."""
    try:
        game.apply(state, player, action).roll(faces=[])
    except IllegalAction as error:
        return str(error)
    except DiceNeeded:
        pass
    return None


def check_view(game: AnyGame, state: object, player: str, tries: Sequence[Action[Any]]) -> None:
    """Whatever can be worked out from a view alone is the same for all the states behind it.

    Previews are made from the view, so this leaves legal actions and refusals to be checked.
    """
    view = game.view(state, player)
    law(game.view(view, player) == view, "a view of a view is the same view", player)
    try:
        alike = list(game.legal_actions(view, player)) == list(game.legal_actions(state, player))
    except Hidden:
        alike = False
    law(alike, _ALIKE, f"{player}'s legal actions depend on more than their view.")
    for action in tries:
        rule = refusal(game, state, player, action)
        try:
            alike = refusal(game, view, player, action) == rule
        except Hidden:
            alike = rule is None
        law(alike, _ALIKE, f"Refusing {action!r} from {player} depends on a secret: {rule}")


def check_sealed(game: AnyGame, state: object, player: str, choices: Sequence[Action[Any]]) -> None:
    """Until it is revealed, one sealed choice looks like any other."""
    steps = []
    for action in choices:
        try:
            game.apply(game.view(state, player), player, action).roll(faces=[])
        except (Hidden, DiceNeeded):
            continue  # This is the last choice, which shows them all.
        steps.append((action, game.apply(state, player, action).roll(faces=[]).value))
    for action, step in steps[1:]:
        first, twin = steps[0]
        for other in (None, *game.players(state)):
            if other not in (player, game.referee) or other is None:
                law(
                    seen(game, step, other) == seen(game, twin, other),
                    _ALIKE,
                    f"{other or 'An onlooker'} can tell {player}'s {action!r} from {first!r}.",
                )


def check_dice(game: AnyGame, effect: Mechanic[Step[Any]], seed: str) -> None:
    """Dice that settle a secret are rolled `secretly`, and no event gives them away."""
    roll = effect.roll(seed=seed)
    step = roll.value
    if not (roll.faces and masked_places(game.view(step.state, None))):
        return
    has_secret_dice = any(is_secret(die.label) for die in roll.dice)
    for attempt in range(_TWINS):
        twin = effect.roll(seed=f"{seed}/{attempt}")
        if not has_secret_dice:
            law(
                twin.value == step or seen(game, twin.value, None) != seen(game, step, None),
                "dice that settle a secret stay out of the log",
                f"Roll them with secretly(): they led to {step.events!r}.",
            )
        elif other := _with_secrets_of(effect, roll, twin):
            for player in (None, *game.players(step.state)):
                here, there = seen(game, step, player), seen(game, other, player)
                law(
                    here.state != there.state or here.events == there.events,
                    _ALIKE,
                    f"{player or 'An onlooker'} is told {here.events!r} or {there.events!r}.",
                )


def _with_secrets_of(
    effect: Mechanic[Step[Any]], roll: Roll[Any], twin: Roll[Any]
) -> Step[Any] | None:
    """The step with the open dice of `roll` and the secret dice of `twin`, if they fit."""
    supply = {
        secret: [
            face
            for face, die in zip(source.faces, source.dice, strict=True)
            if is_secret(die.label) == secret
        ]
        for secret, source in ((False, roll), (True, twin))
    }
    faces: list[object] = []
    while True:
        try:
            return effect.roll(faces=faces).value
        except DiceNeeded as needed:
            if not supply[is_secret(needed.label)]:
                return None
            faces.append(supply[is_secret(needed.label)].pop(0))
        except InvalidValue:
            return None
