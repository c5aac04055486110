"""The JSON shapes of what the methods give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import Any

from tabledice import BestOption, Strategy
from tabledice._plans.pauses import Pause
from tabledice._rolls.codec import die_json
from tabledice._rolls.show import dice_lines
from tabledice._text.words import plain_or_text
from tabledice._values.plain import plain
from tabledice.errors import DiceNeeded, Hidden
from tabledice.play import Action, Advice, DiceRequest, Entry, Outlook, Session, as_data
from tabledice.play._log import request_for
from tabledice.vtt._dice_so_nice import as_dice_so_nice
from tabledice.vtt._render import as_html, as_markdown, as_text

Data = dict[str, Any]

MOST_ACTIONS = 2_000
MOST_ENTRIES = 500
MOST_ROWS = 2_000

_RENDERERS: Mapping[str, Callable[[Any], object]] = {
    "text": as_text,
    "markdown": as_markdown,
    "html": as_html,
    "dice_so_nice": as_dice_so_nice,
}


def rendered(subject: object, formats: Iterable[str] | None) -> Data:
    """The "rendered" member of a result, if any format was asked for."""
    if formats is None:
        return {}
    return {"rendered": {name: _RENDERERS[name](subject) for name in dict.fromkeys(formats)}}


def dice_needed(needed: DiceNeeded) -> Data:
    """The whole result of a call that has too few faces, and is to be made again with more."""
    return {"dice_needed": _request(request_for("", needed)) | {"player": None}}


def choice_needed(pause: Pause, formats: Iterable[str] | None) -> Data:
    """The same for too few choices. It renders as the dice so far and the question."""
    decision = pause.decision
    needed = {
        "options": list(map(plain_or_text, decision.options)),
        "label": decision.label,
        "by": plain_or_text(decision.by),
        "dice": list(map(die_json, pause.dice)),
        "text": pause.question,
    }
    story = "\n".join([*dice_lines(pause.dice), pause.question])
    texts = formats and [name for name in formats if name != "dice_so_nice"]
    return {"choice_needed": needed, "visibility": pause.visibility} | rendered(story, texts)


def best_option_of(advice: BestOption[Any]) -> Data:
    return {
        "best": plain_or_text(advice.best),
        "values": [
            {"option": plain_or_text(option), "worth": None if abs(worth) == inf else plain(worth)}
            for option, worth in advice.values.items()
        ],
        "label": advice.decision.label,
        "by": plain_or_text(advice.decision.by),
    }


def strategy_of(table: Strategy) -> Data:
    rows = table._json_rows()
    return {
        "tables": table._tables(MOST_ROWS, "Narrow the table with `where`."),
        "rows": rows[:MOST_ROWS],
        "more_rows": len(rows[MOST_ROWS:]),
    }


def view_of(
    session: Session[Any],
    player: str | None,
    since: int | None = None,
    formats: Iterable[str] | None = None,
    until: int | None = None,
) -> Data:
    """Everything that `player` may know of a game, and nothing else."""
    state, result = session.view(player), session.result()
    actions = () if player is None else session.legal_actions(player)
    log = session.log(player, since=-1 if since is None else since)
    if until is not None:
        log = [entry for entry in log if entry.revision <= until]
    return {
        "game": session.game.name,
        "player": player,
        "revision": plain(session.revision),
        "players": list(session.players),
        "to_act": _to_act(session, state),
        "state": as_data(state),
        "description": session.game.describe(state),
        "actions": [_choice(action) for action in actions[:MOST_ACTIONS]],
        "more_actions": len(actions[MOST_ACTIONS:]),
        "log": [_entry(entry, formats) for entry in log[:MOST_ENTRIES]],
        "more_log": len(log[MOST_ENTRIES:]),
        "dice_needed": _request(session.dice_needed) if session.dice_needed else None,
        "result": as_data(result),
    }


def outlook_of(outlook: Outlook) -> Data:
    return {
        "status": outlook.status,
        "text": str(outlook),
        "chances": [{"event": gist, "chance": plain(chance)} for gist, chance in outlook.chances],
        "more_chances": outlook.more_chances,
        "overlap": outlook.overlap,
        "otherwise": plain(outlook.otherwise),
    }


def advice_of(advice: Advice[Any]) -> Data:
    return {
        "action": as_data(advice.action),
        "label": advice.label,
        "text": advice.text,
        "assumes": advice.assumes,
    }


def _to_act(session: Session[Any], view: object) -> list[str]:
    """Who may act, judged from the view alone: whether another can move may tell their secret."""
    if session.dice_needed or session.result():
        return []
    try:
        return list(session.game.to_act(view))
    except Hidden:
        return [player for player in session.players if _may_act(session, view, player)]


def _may_act(session: Session[Any], view: object, player: str) -> bool:
    try:
        return bool(session.game.legal_actions(view, player))
    except Hidden:
        return True


def _choice(action: Action[Any]) -> Data:
    return {
        "action": as_data(action),
        "label": str(action),
        "sealed": action.sealed,
        "blanks": as_data(action.blanks()),
    }


def _entry(entry: Entry, formats: Iterable[str] | None) -> Data:
    return {
        "revision": plain(entry.revision),
        "player": entry.player,
        "action": as_data(entry.action),
        "events": [{"event": as_data(event), "text": str(event)} for event in entry.events],
        "dice": [die_json(die) for die in entry.dice],
        "undone": entry.undone,
        **rendered(entry, formats),
    }


def _request(request: DiceRequest) -> Data:
    return {**plain(request), "text": str(request)}
