"""The laws of secrets that one state is enough to check. `_twins` compares whole games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from tabledice import Mechanic
from tabledice._values.plain import fields
from tabledice.errors import DiceNeeded, Hidden, IllegalAction
from tabledice.play import Action, Game, Masked, Step
from tabledice.play._masking import masked
from tabledice.play._secrets import is_secret, masked_places, watching
from tabledice.testing._laws import law
from tabledice.testing._observations import outcome

T = TypeVar("T")
AnyGame = Game[Any, Any]

ALIKE = "states that differ only in another player's secret look the same"
THROUGH_KNOWN = "a rule reads what may be masked through known()"
_REROLLS = 8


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
    law(
        game.view(masked(state, player, game.referee), player) == view,
        ALIKE,
        f"{player}'s view shows a field that is marked Secret.",
    )
    without_guessing(partial(_legal_in, game, view, player), f"{player}'s legal actions")
    try:
        alike = list(game.legal_actions(view, player)) == list(game.legal_actions(state, player))
    except Hidden:
        alike = False
    law(alike, ALIKE, f"{player}'s legal actions depend on more than their view.")
    for action in tries:
        rule = refusal(game, state, player, action)
        try:
            alike = refusal(game, view, player, action) == rule
        except Hidden:
            alike = rule is None
        law(alike, ALIKE, f"Refusing {action!r} from {player} depends on a secret: {rule}")


def check_rule(game: AnyGame, state: object, player: str, action: Action[Any]) -> None:
    """A rule that needs a secret asks for it through `known`, and never compares `HIDDEN`."""

    def run(start: object) -> object:
        try:
            return seen(game, game.apply(start, player, action).roll(seed=0).value, player)
        except IllegalAction as error:
            return str(error)

    view = game.view(state, player)
    try:
        foreseen = without_guessing(partial(run, view), repr(action))
    except Hidden:
        with watching() as watch:
            outcome(run, state)
        is_declared = game._keeps_default("view")
        law(watch.read or not is_declared, THROUGH_KNOWN, f"{action!r} uses a secret without it.")
    else:
        law(
            unmasks(run(state), foreseen),
            "a preview agrees with what rolling can give",
            f"{action!r} goes otherwise on {player}'s view. Does it read a secret without known()?",
        )


def _legal_in(game: AnyGame, view: object, player: str) -> object:
    return outcome(lambda: list(game.legal_actions(view, player)))


def without_guessing(run: Callable[[], T], what: str) -> T:
    """`HIDDEN == 3` is false in silence. If its being true changes anything, the rule guessed."""
    with watching() as watch:
        found = run()
    if watch.compared:
        with watching(pretends=True):
            pretended = outcome(run)
        law(
            found == pretended,
            THROUGH_KNOWN,
            f"A comparison of HIDDEN with a value decides {what}.",
        )
    return found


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
                    ALIKE,
                    f"{other or 'An onlooker'} can tell {player}'s {action!r} from {first!r}.",
                )


def check_open_dice(game: AnyGame, effect: Mechanic[Step[Any]], seed: str) -> None:
    """Dice that settle a secret are rolled `secretly`."""
    roll = effect.roll(seed=seed)
    step = roll.value
    if not roll.faces or any(is_secret(die.label) for die in roll.dice):
        return
    for attempt in range(_REROLLS if masked_places(game.view(step.state, None)) else 0):
        other = effect.roll(seed=f"{seed}/{attempt}").value
        law(
            other == step or seen(game, other, None) != seen(game, step, None),
            "dice that settle a secret stay out of the log",
            f"Roll them with secretly(): they led to {step.events!r}.",
        )
