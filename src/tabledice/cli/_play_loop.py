"""The loop of `tabledice play`: let bots move, show, ask, obey, save."""

from __future__ import annotations

import json
import shlex
from typing import Any

from tabledice._text.words import safe_text
from tabledice.cli._play_commands import MOST_UNATTENDED, obey
from tabledice.cli._play_saving import cannot_save
from tabledice.cli._play_screen import Quit
from tabledice.cli._play_table import Cancelled, Table
from tabledice.errors import DiceNeeded, InvalidValue, TableDiceError
from tabledice.play import Action, bot_move

_RECAP = 5


def play(table: Table, name: str) -> None:
    """Play the game that the command line calls `name`. However that stops, it is saved."""
    stops = table.keeper.stops
    with stops.caught():
        try:
            try:
                _welcome(table)
                _play_until_stopped(table)
            finally:
                stops.holding = True
        except (Quit, EOFError):
            pass
        finally:
            _finish(table, name)


def _welcome(table: Table) -> None:
    game, say = table.session.game, table.screen.say
    say(f"Playing {game.name}. Type `help` for the commands, or `rules` for the game.")
    if not game._keeps_default("advice"):
        say("Type `advice` to be told the best action.")
    if table.bots:
        say(f"Seats with bots: {', '.join(table.bots)}.")
    table.tell(table.session.log()[-_RECAP:])


def _play_until_stopped(table: Table) -> None:
    """People who stop when the game cannot be saved get one chance to put that right."""
    try:
        _play_to_end(table)
    except (Quit, EOFError, KeyboardInterrupt):
        if not table.screen.live or table.keeper.keep():
            raise
        table.hide_secrets()
        _tell_news(table)
        table.screen.say(
            "The game is not saved, so it stays open. Type `save FILE`, or stop again to have "
            "the save printed, secrets and all."
        )
        table.keeper.stops.play_on()
        _play_to_end(table)


def _play_to_end(table: Table) -> None:
    session = table.session
    unattended = 0
    while session.result() is None:
        move = bot_move(session, table.bots) if table.bots else None
        if move and unattended < MOST_UNATTENDED and not _may_cut_in(table, *move):
            _move_bot(table, *move)
            unattended += 1
        else:
            _attend(table, move)
            unattended = 0


def _may_cut_in(table: Table, bot: str, action: Action[Any]) -> bool:
    """Whether a person should have the chance to act before this bot takes its turn."""
    in_turn = table.session.to_act()[0] == bot and not action.sealed
    return table.screen.live and in_turn and bool(table.people_to_act())


def _move_bot(table: Table, bot: str, action: Action[Any]) -> None:
    table.hide_secrets()
    entry = table.session.act(bot, action)
    table.tell(table.session.log(since=entry.revision - 1))


def _attend(table: Table, move: tuple[str, Action[Any]] | None) -> None:
    """Take commands until the game or its seats change. A bare Enter lets a bot make `move`."""
    session, screen = table.session, table.screen
    if table.keeper.file:
        table.keeper.keep()
    if not session.dice_needed:
        if not (move or table.people_to_act()):
            raise InvalidValue("The game is not over, but nobody has a legal action to take.")
        table.hand_to(next(iter(table.people_to_act()), ""))
        if move:
            table.mention_secrets()
            screen.say(f"Enter lets {move[0]} play on. To act first, `look` shows how.")
        else:
            table.look()
    revision, bots = session.revision, dict(table.bots)
    while (session.revision, table.bots) == (revision, bots):
        _tell_news(table)
        if line := _read(table):
            _try(table, line)
        elif table.in_private:
            table.hand_to(table.lent_by)
            table.look()
        elif move:
            _move_bot(table, *move)


def _read(table: Table) -> str:
    if request := table.session.dice_needed:
        thrower = f"{request.player}: " * table.screen.live
        return table.screen.ask(f"{thrower}{request}: ")
    if table.in_private:
        return table.screen.ask(f"{table.player} (Enter hides this)> ")
    menu = table.menu()
    unseen = len(menu) > 1 and any(action.sealed for _, action in menu)
    return table.screen.ask(f"{table.player}{' (typing is hidden)' * unseen}> ", unseen=unseen)


def _try(table: Table, line: str) -> None:
    try:
        obey(table, line)
    except DiceNeeded:
        table.hide_secrets()
    except Cancelled:
        table.screen.say("Cancelled.")
    except TableDiceError as error:
        table.screen.say(str(error))
    except OSError as error:
        if error.filename is None:  # It is the terminal that has failed, and not a save.
            raise
        table.screen.say(cannot_save(error))


def _tell_news(table: Table) -> None:
    while table.keeper.news:
        table.screen.say(table.keeper.news.pop(0))


def _finish(table: Table, name: str) -> None:
    keeper, screen, result = table.keeper, table.screen, table.session.result()
    # The save comes before any printing, which fails if the terminal has gone.
    is_safe = keeper.keep() if keeper.file or not result else True
    table.hide_secrets()
    screen.say()
    if is_safe:
        _tell_news(table)
    if result:
        table.describe(None)
        screen.say(str(result))
    if not is_safe:
        print(json.dumps(json.loads(keeper.session.to_json())))  # In ASCII, for any terminal.
        raise InvalidValue(
            "The game could not be saved anywhere, so its save is printed above. "
            "Copy that line into a file, and go on with --resume FILE."
        )
    if keeper.file and not result:
        words = ["tabledice", "play", name, "--resume", keeper.file.path]
        for player, bot in table.bots.items():
            words += ["--bot", f"{player}={bot}" if bot else player]
        screen.say("The game is saved. To go on:")
        print("  " + safe_text(shlex.join(words + ["--table-dice"] * table.table_dice)))
