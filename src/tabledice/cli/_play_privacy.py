"""What may be shown on a screen that everyone can see."""

from __future__ import annotations

from typing import Any

from tabledice.errors import Hidden, IllegalAction
from tabledice.play import Action, Entry, Outlook, Session
from tabledice.play._outlook import summarise


def has_secrets(session: Session[Any], player: str) -> bool:
    return bool(session.view(player) != session.view(None))


def private_entries(session: Session[Any], player: str, since: int) -> list[Entry]:
    """The entries after a revision that tell `player` something that the others are not told."""
    logs = (session.log(viewer, since=since) for viewer in (player, None))
    return [mine for mine, public in zip(*logs, strict=True) if _tells_more(mine, public)]


def has_news(session: Session[Any], player: str, last_look: int | None) -> bool:
    """Whether `player` has a secret that they have not seen. The answer gives none of it away."""
    since = -1 if last_look is None else last_look
    if private_entries(session, player, since) or has_whispers(session, since):
        return True
    if last_look is not None or not has_secrets(session, player):
        return False
    # Nobody needs to be shown a secret that they have typed, or are about to type.
    taken = [entry.action for entry in session.log(player) if entry.action]
    offered = session.legal_actions(player) if has_open_menu(session, player) else ()
    return not any(action.sealed for action in (*taken, *offered))


def has_whispers(session: Session[Any], since: int) -> bool:
    """Whether someone was told an event that onlookers do not even know of.

    Everyone must then be invited to look, or the invitation would tell who it was.
    """
    counts = {
        sum(len(entry.events) for entry in session.log(viewer, since=since))
        for viewer in (None, *session.players)
    }
    return len(counts) > 1


def has_anything_to_read(session: Session[Any], player: str) -> bool:
    told = private_entries(session, player, -1) or has_whispers(session, -1)
    return bool(told) or has_secrets(session, player)


def _tells_more(mine: Entry, public: Entry) -> bool:
    events = [event for event in mine.events if event not in public.events]
    # The first event of a sealed action only repeats what its player has just typed.
    return len(events) > bool(mine.action and mine.action.sealed)


def has_open_menu(session: Session[Any], player: str) -> bool:
    """Whether an onlooker could work out what `player` may do."""
    if session.dice_needed or not has_secrets(session, player):
        return True
    try:
        guessed = session.game.legal_actions(session.view(None), player)
    except Hidden:
        return False
    return tuple(guessed) == session.legal_actions(player)


def is_open_advice(session: Session[Any], player: str) -> bool:
    """Whether an onlooker could work out the advice, and it would not foretell a sealed choice."""
    actions = session.legal_actions(player)
    if any(action.sealed for action in actions) or not has_open_menu(session, player):
        return False
    if not has_secrets(session, player):
        return True
    try:
        return session.game.advice(session.view(None), player, actions) == session.advice(player)
    except Hidden:
        return False


def open_outlook(session: Session[Any], player: str, action: Action[Any]) -> Outlook:
    """The odds of an action as an onlooker could count them."""
    if not has_secrets(session, player):
        return session.outlook(player, action)
    try:
        effect = session.game.apply(session.view(None), player, action)
    except (Hidden, IllegalAction):
        return Outlook("hidden")
    told = effect.map(lambda step: session._told(step.events, None))
    return summarise(told, session._now.limits)
