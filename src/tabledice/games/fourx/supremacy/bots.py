"""Strategies for either side. All give up Armies first, so that the rest can still be carried."""

from __future__ import annotations

from tabledice.games.fourx.supremacy.actions import BreakOff, Fight, Lose
from tabledice.games.fourx.supremacy.advice import weighed
from tabledice.games.fourx.supremacy.retreats import SPACE
from tabledice.games.fourx.supremacy.state import State
from tabledice.play import Action, Assumption, Turn

ASSUMPTIONS = (
    Assumption(
        "patience",
        100,
        "rounds after which a wary or prudent attacker gives up",
        high=1_000_000,
        whole=True,
    ),
    Assumption(
        "space", SPACE, "units that the space is worth to a wary side", high=1000, whole=True
    ),
    Assumption(
        "first_stand",
        1,
        "rounds for which a wary side is only as quick to leave as a prudent one",
        high=1_000_000,
        whole=True,
    ),
)


def wary(turn: Turn[State]) -> Action[State]:
    """After its first stand, breaks off as soon as best play would."""
    state, assumed = turn.view, turn.assumptions
    if state.rounds < assumed["first_stand"] or _is_weary(turn) or not turn.options(BreakOff):
        return prudent(turn)
    return weighed(state, turn.player, int(assumed["space"])).action


def prudent(turn: Turn[State]) -> Action[State]:
    """Breaks off when it is outnumbered by half as many again, or its attack goes nowhere."""
    state = turn.view
    mine, theirs = state.side(turn.player).units.total, state.enemy(turn.player).units.total
    if turn.options(BreakOff) and (2 * theirs >= 3 * mine or _is_weary(turn)):
        return BreakOff()
    return stubborn(turn)


def stubborn(turn: Turn[State]) -> Action[State]:
    """Fights to the last unit."""
    return turn.options(Lose)[0] if turn.view.choosing else Fight()


BOTS = {"wary": wary, "prudent": prudent, "stubborn": stubborn}


def _is_weary(turn: Turn[State]) -> bool:
    state = turn.view
    return turn.player == state.attacker.name and state.rounds >= turn.assumptions["patience"]
