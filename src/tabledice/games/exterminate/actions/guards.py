"""Conditions that several actions share. Each raises `IllegalAction` with its rule."""

from __future__ import annotations

import unicodedata

from tabledice.errors import IllegalAction, did_you_mean
from tabledice.games.exterminate.state import Check, Stage, State
from tabledice.play import require

SHUT_DOWN = "A dalek stays shut down while its player is the Doctor."

_WAITING_FOR: dict[Stage, str] = {
    "objectives": "to write two Objectives",
    "initiative": "to call for Initiative",
    "story": "to try something",
    "attack": "to shoot first or hold fire",
    "ruling": "to roll the Difficulty",
    "roll": "to roll the check",
}


def not_now(state: State) -> IllegalAction:
    """The refusal of an action that belongs to another stage."""
    return IllegalAction(f"The game is waiting for {state.awaited} {_WAITING_FOR[state.stage]}.")


def require_stage(state: State, stage: Stage) -> None:
    if state.stage != stage:
        raise not_now(state)


def open_check(state: State, stage: Stage) -> Check:
    """The check on the table, which must be at this stage."""
    if state.check is None or state.stage != stage:
        raise not_now(state)
    return state.check


def require_dealt(state: State) -> None:
    if not state.doctor:
        raise not_now(state)


def require_doctor(state: State, player: str) -> None:
    require_dealt(state)
    require(player == state.doctor, f"Only the Doctor, {state.doctor}, decides that.")


def require_turn(state: State, player: str, stage: Stage) -> None:
    require(player != state.doctor, SHUT_DOWN)
    require_stage(state, stage)
    require(player == state.turn, f"It is {state.turn}'s turn, until the Doctor moves on.")


def active_dalek(state: State, name: str | None) -> str:
    """The dalek that the Doctor names, or else the one whose turn it is."""
    found = state.turn if name is None else as_known(state, name)
    require(found != state.doctor, SHUT_DOWN)
    if found not in state.order:
        raise IllegalAction(f"There is no dalek {name!r}.{did_you_mean(found, state.order)}")
    return found


def aimed_at(state: State, name: str) -> str:
    """A target for the dalek whose turn it is."""
    target = as_known(state, name)
    require(target != state.turn, "A dalek cannot exterminate itself.")
    require(target != state.doctor, "The Doctor's dalek is shut down, and cannot be a target.")
    return target


def not_a_dalek(state: State, name: str) -> str:
    """The name of something in the Doctor's world."""
    thing = as_known(state, name)
    require(thing not in state.names, f"{thing} is a player: the Doctor does not run their dalek.")
    return thing


def as_known(state: State, name: str) -> str:
    """The spelling already in play, so that "The Tank" is not a new target with one Life."""
    known = (*state.names, *(target.name for target in state.targets))
    wanted = _words_of(name)
    return next((other for other in known if _words_of(other) == wanted), name)


def _words_of(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().split()
