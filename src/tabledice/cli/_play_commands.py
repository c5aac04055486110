"""What players can type. To add a command, write one function under `@command`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tabledice._records.faults import offer
from tabledice._text.console import Console
from tabledice.cli import _play_privacy as privacy
from tabledice.cli._play_screen import Quit
from tabledice.cli._play_setup import as_typed
from tabledice.cli._play_table import Cancelled, Table, faces_in
from tabledice.errors import InvalidValue, did_you_mean
from tabledice.play import Game, Shortcut, as_data, shortcut_moves
from tabledice.play._game import rules_of
from tabledice.play._settings import folded

MOST_UNATTENDED = 10_000
"""How many moves bots or a shortcut may make before the table is asked again."""

Handler = Callable[[Table, str], None]

_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "secrets": "secret"}
_TAKING_ACTIONS = {
    "NUMBER": "take that action; its label does as well",
    "NUMBER WORDS": "take it, with these words in its first blank",
    "NUMBER+": "take it, and be asked for everything that it can set",
    "cancel": "leave an action that you have begun to fill in",
}


class Command(NamedTuple):
    usage: str
    meaning: str
    run: Handler


COMMANDS: dict[str, Command] = {}


def command(usage: str, meaning: str) -> Callable[[Handler], Handler]:
    """List a function in `help`, and call it with the rest of a line that starts with its word."""

    def register(run: Handler) -> Handler:
        COMMANDS[usage.split()[0]] = Command(usage, meaning, run)
        return run

    return register


def obey(table: Table, line: str) -> None:
    """Do what one typed line says."""
    session, menu = table.session, table.menu()
    word, _, rest = line.partition(" ")
    chosen = [action for n, action in menu if folded(line) in (str(n), folded(str(action)))]
    shortcuts = [each for each in session.game.shortcuts if folded(each.name) == folded(line)]
    if chosen:
        table.take(chosen[0])
    elif known := COMMANDS.get(_ALIASES.get(word.lower(), word.lower())):
        known.run(table, rest.strip())
    elif session.dice_needed and line:
        table.report(session.answer(faces_in(line, session.dice_needed)))
    elif shortcuts:
        _follow(table, shortcuts[0])
    elif line and not (table.screen.live and _take_with_more(table, line)):
        # What was typed is not repeated, because it may have been a sealed choice.
        numbers = "a number from the list of actions" if menu else "`as NAME`"
        raise InvalidValue(f"Type {numbers}, or `help`.{did_you_mean(word, COMMANDS)}")


def player_named(name: str, players: Sequence[str]) -> str | None:
    matches = (player for player in players if folded(player) == folded(name))
    return name if name in players else next(matches, None)


def read_bot(text: str, game: Game[Any, Any], players: Sequence[str]) -> tuple[str, str | None]:
    """The seat and the strategy in `NAME` or `NAME=STRATEGY`."""
    name, strategy = text, ""
    if "=" in text and not player_named(text, players):
        name, _, strategy = text.rpartition("=")
    if not (player := player_named(name, players)):
        raise InvalidValue(f"There is no player {name!r} for a bot to play.{offer(name, players)}")
    if not (bot := player_named(strategy, list(game.bots))) and strategy:
        raise InvalidValue(f"{game.name} has no bot {strategy!r}.{offer(strategy, game.bots)}")
    return player, bot


def _take_with_more(table: Table, line: str) -> bool:
    """Take an action typed as `3+` or as `3 some words`, if that is what the line is."""
    match = re.fullmatch(r"([0-9]{1,9})(?: *(\+)| +(.+))", line)
    action = dict(table.menu()).get(int(match[1])) if match else None
    if not (match and action) or (match[3] and (action.sealed or not action.blanks())):
        return False
    table.take(action, answer=match[3] or "", in_full=bool(match[2]))
    return True


def _follow(table: Table, shortcut: Shortcut) -> None:
    session, screen = table.session, table.screen
    if screen.live and not shortcut.until and not screen.agrees("This ends the game. Go ahead?"):
        raise Cancelled
    table.hide_secrets()
    if table.table_dice:
        screen.say("The computer throws these dice.")
    start = session.revision
    for move in islice(shortcut_moves(session, shortcut, table.bots), MOST_UNATTENDED):
        [entry] = session.log(since=session.act(*move).revision - 1)
        if not all(isinstance(event, shortcut.routine) for event in entry.events):
            table.tell([entry], dice=False)
    if session.revision - start == MOST_UNATTENDED and not session.result():
        screen.say(f"That was {MOST_UNATTENDED:,} moves. Type `{shortcut.name}` again for more.")


def _person(table: Table, word: str, name: str) -> str:
    people = [player for player in table.session.players if player not in table.bots]
    player = player_named(name, table.session.players)
    if player in table.bots:
        raise InvalidValue(f"A bot plays {player}. Type `person {player}` to take the seat.")
    if not player:
        raise InvalidValue(f"Type `{word}` and one of: {', '.join(people)}.")
    return player


@command("more", "show the next page of actions")
def _more(table: Table, _: str) -> None:
    table.next_page()


@command("as NAME", "let another player act")
def _as(table: Table, name: str) -> None:
    table.hand_to(_person(table, "as", name))
    table.look()


@command("secret [NAME]", "read your own secrets, while the others look away")
def _secret(table: Table, name: str) -> None:
    player, before = _person(table, "secret", name or table.player), table.player
    if not privacy.has_anything_to_read(table.session, player):
        raise InvalidValue(f"{player} has no secrets.")
    table.hide_secrets()
    if not _is_alone(table, player):
        return
    table.hand_to(player)
    table.show_secrets()
    table.lent_by = before
    if not table.in_private:
        table.hand_to(before)


def _is_alone(table: Table, player: str) -> bool:
    """Ask the others to look away. A command that is typed instead of a bare Enter is obeyed."""
    if not (table.screen.live and (line := table.screen.look_away(player))):
        return True
    if line.split()[0].lower() not in (*COMMANDS, *_ALIASES):
        raise Cancelled
    obey(table, line)
    return False


@command("advice", "ask the game which action is best, and why")
def _advice(table: Table, _: str) -> None:
    session, player = table.session, table.player
    if not (player and (advice := session.advice(player))):
        raise InvalidValue("The game has no advice to give just now.")
    if table.viewer is None and not privacy.is_open_advice(session, player):
        if not _is_alone(table, player):
            return
        table.show_secrets()
    number = next((f"{n}. " for n, action in table.menu() if str(action) == advice.label), "")
    table.screen.say(f"Advice: {number}{advice}")


@command("look", "show the game and the actions again")
def _look(table: Table, _: str) -> None:
    table.look()


@command("rules", "tell the rules in brief")
def _rules(table: Table, _: str) -> None:
    text = rules_of(table.session.game) or "This game does not describe its rules."
    for paragraph in text.split("\n\n"):
        table.screen.say()
        table.screen.say(" ".join(paragraph.split()), hang=0)
    if changes := _changed_house_rules(table):
        table.screen.say()
        table.screen.say(f"House rules at this table: {'; '.join(changes)}.")


def _changed_house_rules(table: Table) -> list[str]:
    setup = as_data(table.session._now.setup)
    return [
        f"{rule.prompt}: {as_typed(setup[group.name][rule.name])}"
        for group in table.session.game.setup_form().fields
        if group.name == "house_rules" and setup[group.name]
        for rule in group.fields
        if setup[group.name][rule.name] != rule.default
    ]


@command("log", "tell the whole game so far")
def _log(table: Table, _: str) -> None:
    table.tell(table.session.log(table.viewer))


@command("bot NAME", "let a bot play that seat; NAME=STRATEGY chooses which")
def _bot(table: Table, text: str) -> None:
    game, players = table.session.game, table.session.players
    if not text:
        raise InvalidValue(
            f"Type `bot` and one of: {', '.join(players)}. The strategies: {', '.join(game.bots)}."
        )
    player, strategy = read_bot(text, game, players)
    table.bots[player] = strategy
    table.hand_to("")
    table.screen.say(f"A bot now plays {player}.")


@command("person NAME", "take a seat back from its bot")
def _take_back(table: Table, name: str) -> None:
    if not (player := player_named(name, list(table.bots))):
        raise InvalidValue(f"The seats with bots: {', '.join(table.bots) or 'none'}.")
    del table.bots[player]
    table.hand_to("")
    table.screen.say(f"A person now plays {player}.")


@command("undo", "take back the last action; `undo force` even after a roll")
def _undo(table: Table, option: str) -> None:
    if option.lower() not in ("", "force"):
        raise InvalidValue("Type `undo`, or `undo force`.")
    session = table.session
    movers = [entry.player for entry in session.log() if entry.player and not entry.undone]
    movers += [""] * bool(session.dice_needed)
    # A bot whose move alone was taken back would only make it again.
    steps = next((n for n, mover in enumerate(reversed(movers), 1) if mover not in table.bots), 0)
    if not steps:
        raise InvalidValue("There is no action to undo.")
    try:
        for _ in range(steps):
            session.undo(force=bool(option))
    except InvalidValue as error:
        advice = " If the table agrees, type `undo force`." * (not option)
        raise InvalidValue(f"{error}{advice}") from None
    table.hide_secrets()
    table.screen.say(f"The last action is taken back{', with what bots did since' * (steps > 1)}.")


@command("save [FILE]", "save now, and after every action from now on")
def _save(table: Table, name: str) -> None:
    path = table.keeper.save_as(os.path.expanduser(name.strip("\"'")))
    table.screen.say(f"Saved to {path}.")


@command("quit", "save and stop")
def _quit(table: Table, _: str) -> None:
    raise Quit


@command("help", "show this list")
def _help(table: Table, _: str) -> None:
    meanings = dict(_TAKING_ACTIONS)
    meanings |= {shortcut.name: shortcut.meaning for shortcut in table.session.game.shortcuts}
    meanings |= {each.usage: each.meaning for each in COMMANDS.values()}
    width = max(map(len, meanings))
    for usage, meaning in meanings.items():
        lead = f"  {usage:{width}}  "
        print(*Console.current().wrap(meaning, indent=lead, hang=" " * len(lead)), sep="\n")
