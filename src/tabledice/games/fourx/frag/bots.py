"""Strategies for the players. All but the first attack a foe with the least Health."""

from __future__ import annotations

from tabledice.games.fourx.frag.actions import Split
from tabledice.games.fourx.frag.advice import advise
from tabledice.games.fourx.frag.state import State
from tabledice.play import Action, Turn


def duellist(turn: Turn[State]) -> Action[State]:
    """Takes the game's advice: the best answer to its chief foe's last split."""
    return advise(turn.view, turn.player).action


def balanced(turn: Turn[State]) -> Action[State]:
    """Attacks with 4 or 5, the splits that do best when they are kept for a whole duel."""
    return _split(turn, turn.choose((4, 5)))


def reckless(turn: Turn[State]) -> Action[State]:
    """Puts every point on Attack."""
    return _split(turn, 7)


def steady(turn: Turn[State]) -> Action[State]:
    """Splits as an NPC does, 3 and 4."""
    return _split(turn, 3)


BOTS = {"duellist": duellist, "balanced": balanced, "reckless": reckless, "steady": steady}


def _split(turn: Turn[State], sevenths: int) -> Split:
    """The legal split nearest to this share of the points on Attack."""
    state = turn.view
    wanted = max(round(state.rules.points * sevenths / 7), 1)
    attacks = min(state.splits(turn.player), key=lambda attacks: abs(attacks - wanted))
    foes = state.foes(turn.player)
    least = min(_health(state, foe) for foe in foes)
    target = turn.choose([foe for foe in foes if _health(state, foe) == least])
    return Split(attacks, state.rules.points - attacks, target if attacks else None)


def _health(state: State, name: str) -> int:
    return state.fighter(name).health or 0
