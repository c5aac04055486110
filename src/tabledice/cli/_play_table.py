"""The loop of `tabledice play`: show, ask, act, save."""

from __future__ import annotations

import itertools
import os
import re
import shlex
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tabledice._dice.show import dice_lines
from tabledice._text.words import safe_text
from tabledice.cli._play_screen import Screen, before_being_stopped
from tabledice.cli.roll import as_face_of, read_faces
from tabledice.errors import DiceNeeded, InvalidValue, TableDiceError, did_you_mean
from tabledice.play import Action, Blank, DiceRequest, Entry, Session
from tabledice.play._settings import folded

_PAGE = 20
_RECAP = 5
_ALIASES = {"?": "help", "q": "quit", "exit": "quit"}

_HELP = """\
  NUMBER       take that action; its label does as well
  more         show the next page of actions
  as NAME      let another player act
  look         show the view and the actions again
  log          tell the whole game so far
  undo         take back the last action; `undo force` even after a roll
  save [FILE]  save now, and after every action from now on
  quit         save and stop"""


class _Quit(Exception):
    """The players asked to stop."""


def ask_faces(screen: Screen, request: DiceRequest) -> list[object]:
    """The faces that the table threw."""
    while True:
        try:
            if faces := _faces(screen.ask(f"{request}: "), request):
                return faces
        except InvalidValue as error:
            screen.say(str(error))


def _faces(text: str, request: DiceRequest) -> list[object]:
    sides = request.faces or range(1, request.sides + 1)
    return [as_face_of(sides, face) for face in read_faces(text)]


def _numbered(actions: Sequence[Action[Any]]) -> list[tuple[int, Action[Any]]]:
    """Amounts that run 0, 1... are numbered from 0, so that typing 3 never bids 2."""
    amounts = [re.findall("[0-9]+", str(action))[:1] for action in actions[:2]]
    from_zero = amounts in ([["0"]], [["0"], ["1"]], [[], ["1"]])
    return list(enumerate(actions, 0 if from_zero else 1))


class Table:
    """Players at one screen, taking turns at the keyboard."""

    def __init__(
        self,
        session: Session[Any],
        screen: Screen,
        name: str,
        path: str | None,
        *,
        table_dice: bool,
    ) -> None:
        self.session, self.screen, self.name, self.path = session, screen, name, path
        self.table_dice = table_dice
        self.player = ""
        self.page = 0
        self.showing_secrets = False
        self.commands: dict[str, Callable[[str], None]] = {
            "more": self.more,
            "as": self.switch,
            "look": self.look,
            "log": self.log,
            "undo": self.undo,
            "save": self.save,
            "quit": self.quit,
            "help": self.help,
        }

    def run(self) -> None:
        """Play on. However that stops, an unfinished game is saved."""
        if self.path:
            self.session.save(self.path)
        with before_being_stopped(self.save_somewhere):
            try:
                self.screen.say(f"Playing {self.session.game.name}. Type `help` for the commands.")
                self.tell(self.session.log()[-_RECAP:])
                while self.session.result() is None:
                    self.turn()
            except (_Quit, EOFError):
                pass
            finally:
                self.finish()

    def finish(self) -> None:
        result = self.session.result()
        if result is None:
            # The save comes before any printing, which fails if the terminal has gone.
            self.save_somewhere()
        self.hide_secrets()
        self.screen.say()
        if result is not None:
            self.describe(None)
            self.screen.say(str(result))
        elif self.path:
            words = ["tabledice", "play", self.name, "--resume", self.path]
            self.screen.say("The game is saved. To go on:")
            print("  " + safe_text(shlex.join(words + ["--table-dice"] * self.table_dice)))

    def save_somewhere(self) -> None:
        """Save to our file, or to a new one here, or as a last resort among temporary files."""
        if self.path is None and self.session.revision == 0:
            return
        import tempfile

        for path in (self.path, *(self.new_path(f) for f in ("", tempfile.gettempdir()))):
            if path:
                with suppress(OSError):
                    self.session.save(path)
                    self.path = path
                    return
        self.session.save(self.path or self.new_path(""))

    def new_path(self, folder: str) -> str:
        stem = os.path.join(folder, "".join(filter(str.isalnum, self.session.game.name)))
        paths = (f"{stem}-save{f'-{n}' * (n > 1)}.json" for n in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def turn(self) -> None:
        """Take commands until the game changes."""
        session, revision = self.session, self.session.revision
        if session.dice_needed is None:
            if not session.to_act():
                raise InvalidValue("The game is not over, but nobody has a legal action.")
            self.switch(session.to_act()[0])
        while session.revision == revision:
            line = self.read_command()
            try:
                self.obey(line)
            except DiceNeeded:
                pass
            except TableDiceError as error:
                self.screen.say(str(error))
            except BrokenPipeError:
                raise
            except OSError as error:
                self.screen.say(f"Cannot save to {error.filename}: {error.strerror}.")
        if self.path:
            session.save(self.path)

    def read_command(self) -> str:
        if self.session.dice_needed:
            return self.screen.ask(f"{self.session.dice_needed}: ")
        unseen = any(action.sealed for action in self.session.legal_actions(self.player))
        return self.screen.ask(f"{self.player}{' (typing is hidden)' * unseen}> ", unseen=unseen)

    def obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        command = self.commands.get(_ALIASES.get(word.lower(), word.lower()))
        request = self.session.dice_needed
        actions = () if request else self.session.legal_actions(self.player)
        chosen = [
            action
            for number, action in _numbered(actions)
            if folded(line) in (str(number), folded(str(action)))
        ]
        if chosen:
            self.take(chosen[0])
        elif command:
            command(rest.strip())
        elif request and line:
            self.report(self.session.answer(_faces(line, request)))
        elif line:
            # What was typed is not repeated, because it may have been a sealed choice.
            advice = did_you_mean(word, self.commands)
            numbers = "the number of an action" if actions else "`as NAME`"
            raise InvalidValue(f"Type {numbers}, or `help`.{advice}")

    def take(self, action: Action[Any]) -> None:
        for blank in action.blanks():
            action = self.fill(action, blank)
        self.report(self.session.act(self.player, action, faces=[] if self.table_dice else None))

    def fill(self, action: Action[Any], blank: Blank) -> Action[Any]:
        choices = f" ({'/'.join(blank.choices)})" if blank.choices else ""
        suggestion = f" [{blank.text}]" if blank.text else ""
        while True:
            text = self.screen.ask(f"{blank.prompt}{choices}{suggestion}: ", unseen=action.sealed)
            try:
                return action.fill({blank.name: text}) if text else action
            except InvalidValue as error:
                self.screen.say("That cannot be read." if action.sealed else str(error))

    def report(self, entry: Entry) -> None:
        """Tell everyone what happened, after the player has read what only they may know."""
        public = self.session.log(since=entry.revision - 1)
        if self.showing_secrets:
            if entry.events != public[0].events:
                self.tell([entry])
                self.screen.ask("Press Enter to hide this. ")
            self.hide_secrets()
        self.tell(public)

    def tell(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            for line in dice_lines(entry.dice):
                self.screen.say(f"  {line}")
            for event in entry.events:
                self.screen.say(f"{'(Taken back.) ' * entry.undone}{event}")

    def hide_secrets(self) -> None:
        if self.showing_secrets:
            self.showing_secrets = False
            self.screen.wipe()

    def describe(self, player: str | None) -> None:
        for line in self.session.game.describe(self.session.view(player)).split("\n"):
            self.screen.say(line)

    def switch(self, name: str) -> None:
        players = self.session.players
        matches = [p for p in players if p == name] or [
            p for p in players if folded(p) == folded(name)
        ]
        if not matches:
            raise InvalidValue(f"Type `as` and one of: {', '.join(players)}.")
        self.hide_secrets()
        self.player = matches[0]
        self.look("")

    def look(self, _: str) -> None:
        session, screen = self.session, self.screen
        screen.say()
        viewer = self.player or None
        if screen.live and not self.showing_secrets and session.view(viewer) != session.view(None):
            screen.ask(f"Only {viewer} may look now. Press Enter when the others look away. ")
            self.showing_secrets = True
        self.describe(viewer)
        self.page = -1
        if not session.dice_needed:
            self.more("")

    def more(self, _: str) -> None:
        session, say = self.session, self.screen.say
        actions = () if session.dice_needed else session.legal_actions(self.player)
        self.page = self.page + 1 if (self.page + 1) * _PAGE < len(actions) else 0
        first = self.page * _PAGE
        page = _numbered(actions)[first : first + _PAGE]
        outlooks = [str(session.outlook(self.player, action)) for _, action in page]
        shared = outlooks[0] if len(page) > 1 and len(set(outlooks)) == 1 else ""
        say()
        heading = f"{self.player} may{f' (each: {shared})' * bool(shared)}:"
        say(heading if page else "There is no action to take just now.")
        for (number, action), outlook in zip(page, outlooks, strict=True):
            odds = f"  [{outlook}]" if outlook and not shared else ""
            say(f"{number:4}. {action}{'...' * bool(action.blanks())}{odds}", hang=4)
        if len(page) < len(actions):
            say(f"These are {len(page)} of {len(actions)}; `more` shows others.")
        if others := [player for player in session.to_act() if player != self.player]:
            say(f"Also able to act (`as NAME`): {', '.join(others)}.")

    def log(self, _: str) -> None:
        private = self.showing_secrets or not self.screen.live
        self.tell(self.session.log(self.player if private and self.player else None))

    def undo(self, option: str) -> None:
        if option not in ("", "force"):
            raise InvalidValue("Type `undo`, or `undo force`.")
        try:
            self.session.undo(force=bool(option))
        except InvalidValue as error:
            forceable = self.session.dice_needed or any(
                entry.player and not entry.undone for entry in self.session.log()
            )
            advice = " If the table agrees, type `undo force`." * bool(forceable and not option)
            raise InvalidValue(f"{error}{advice}") from None
        self.hide_secrets()
        self.screen.say("The last action is taken back.")

    def save(self, name: str) -> None:
        path = os.path.expanduser(name.strip("\"'")) or self.path or self.new_path("")
        if path != self.path and os.path.lexists(path):
            raise InvalidValue(f"{path} already exists. Save under another name.")
        self.session.save(path)
        self.path = path
        self.screen.say(f"Saved to {path}.")

    def quit(self, _: str) -> None:
        raise _Quit

    def help(self, _: str) -> None:
        print(_HELP)
