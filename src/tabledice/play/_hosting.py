"""What any host of a table needs: the bots' moves, shortcuts, typed names and warnings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from tabledice import Limits, SeededDice
from tabledice._records.faults import reported_as
from tabledice._records.reading import read
from tabledice.errors import Hidden, IllegalAction, LimitExceeded
from tabledice.play._blanks import filled_fields
from tabledice.play._bots import Bot, Turn
from tabledice.play._moves import Action, StateT
from tabledice.play._playout import assumed, seated
from tabledice.play._session import Session
from tabledice.play._shortcuts import Shortcut
from tabledice.play._writing import as_data

BotSeats = Mapping[str, Bot | str | None]

_QUICK = Limits(outcomes=2_000, work=1_000_000)


def bot_move(session: Session[StateT], bots: BotSeats) -> tuple[str, Action[StateT]] | None:
    """The next move that a bot wants to make, or None if the game waits for people or is over.

    `bots` gives each seat's bot or its name, or None for the game's usual one. Pass the move to
    `session.act`, and ask again. The bot whom the game asks first must move. Any other may cut in,
    but only once between two moves by people, so that it cannot shut them out.
    """
    named = {player: bot for player, bot in bots.items() if bot is not None}
    seats = seated(session.game, session.players, named)
    if not (ready := session.to_act()):
        return None
    first, *others = ready
    for player in others:
        may_cut_in = player in bots and player not in _latest_movers(session, bots)
        if may_cut_in and (action := seats[player](_turn(session, player, may_pass=True))):
            return player, action
    if first in bots and (action := seats[first](_turn(session, first, may_pass=False))):
        return first, action
    return None


def shortcut_moves(
    session: Session[StateT], shortcut: Shortcut, bots: BotSeats | None = None
) -> Iterator[tuple[str, Action[StateT]]]:
    """The moves that a shortcut stands for. Pass each to `session.act` before taking the next.

    Seats that have `bots` keep them.
    """
    everyone = {**dict.fromkeys(session.players, shortcut.bot), **(bots or {})}
    while move := bot_move(session, everyone):
        before = session.revision
        yield move
        told = (event for entry in session.log(since=before) for event in entry.events)
        if shortcut.until and any(isinstance(event, shortcut.until) for event in told):
            return


def ends_game(session: Session[Any], player: str, action: object) -> bool:
    """Whether the action is sure to end the game, as far as `player` can know.

    Where its effect rests on another's secret, or is too large to count, `Action.is_final` says.
    """
    game, view = session.game, session.view(player)
    chosen = game.read_action(action)
    try:
        effect = game.apply(view, player, chosen)
        over = effect.map(lambda step: game.result(step.state) is not None)
        # One trial roll settles nearly every action, without counting anything.
        return over.roll(seed=0).value and over.odds(limits=_QUICK).chance() == 1
    except (Hidden, LimitExceeded):
        return chosen.is_final(view, player)


def fill_in(
    session: Session[StateT], player: str, action: Action[StateT], answers: Mapping[str, str]
) -> Action[StateT]:
    """As `action.fill(answers)`, but a name that `player` can see may be in any letter case."""
    names = {*session.players, *_texts(as_data(session.view(player)))}
    with reported_as(IllegalAction, type(action).__name__):
        filled: Action[StateT] = read(type(action), filled_fields(action, answers, names))
    return filled


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _texts(part)


def _latest_movers(session: Session[Any], bots: BotSeats) -> set[str | None]:
    """The bots that have moved since a person last did, within the last round of the table."""
    movers: set[str | None] = set()
    for entry in reversed(session.log(since=session.revision - len(session.players))):
        if entry.player not in bots:
            break
        movers.add(entry.player)
    return movers


def _turn(session: Session[StateT], player: str, *, may_pass: bool) -> Turn[StateT]:
    import secrets

    seed = session._now.seed
    source = SeededDice(
        secrets.token_hex() if seed is None else f"{seed}/bot {player}/{session.revision}"
    )
    view, actions = session.view(player), session.legal_actions(player)
    return Turn(player, view, actions, source, assumed(session.game), may_pass)
