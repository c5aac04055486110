"""Players at one screen: what they are shown, and how they take an action."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabledice._rolls.show import dice_lines
from tabledice.cli import _play_privacy as privacy
from tabledice.cli._play_menu import Menu, Numbers, by_place, extras
from tabledice.cli._play_saving import Keeper
from tabledice.cli._play_screen import QUIT_WORDS, Quit, Screen
from tabledice.cli.roll import as_face_of, read_faces
from tabledice.errors import InvalidValue
from tabledice.play import Action, Blank, DiceRequest, Entry, Session, ends_game
from tabledice.play._hosting import fill_in

_PAGE = 20


class Cancelled(Exception):
    """The player thought better of an action."""


def faces_in(text: str, request: DiceRequest) -> list[object]:
    sides = request.faces or range(1, request.sides + 1)
    return [as_face_of(sides, face) for face in read_faces(text)]


class Table:
    """Players at one screen, taking turns at the keyboard.

    `player` has the keyboard. At a real terminal their secrets show only while `in_private`,
    after which the keyboard goes back to whoever it was `lent_by`.
    """

    def __init__(
        self, keeper: Keeper, screen: Screen, bots: dict[str, str | None], *, table_dice: bool
    ) -> None:
        self.session: Session[Any] = keeper.session
        self.keeper, self.screen, self.bots, self.table_dice = keeper, screen, bots, table_dice
        self.player = ""
        self.lent_by = ""
        self.page = 0
        self.in_private = False
        self._last_looks: dict[str, int] = {}
        self._numbers = Numbers()
        self._has_answered_at_once = False

    @property
    def viewer(self) -> str | None:
        """Whose knowledge may be on the screen now. None is an onlooker."""
        return self.player if self.player and (self.in_private or not self.screen.live) else None

    def people_to_act(self) -> list[str]:
        return [player for player in self.session.to_act() if player not in self.bots]

    def menu(self) -> Menu:
        """The player's actions, with their numbers. It is empty while it would show a secret."""
        if not self.player or self._menu_is_secret():
            return []
        actions = self.session.legal_actions(self.player)
        return self._numbers.menu(actions) if self.screen.live else by_place(actions)

    def hand_to(self, player: str) -> None:
        self.hide_secrets()
        self.player = self.lent_by = player

    def show_secrets(self) -> None:
        self.in_private = self.screen.live
        self.screen.say()
        since = self._last_looks.get(self.player, -1)
        self.tell(privacy.private_entries(self.session, self.player, since))
        self._last_looks[self.player] = self.session.revision
        self.look()

    def hide_secrets(self) -> None:
        if self.in_private:
            self.in_private = False
            self.screen.wipe()

    def look(self) -> None:
        self.screen.say()
        self.describe(self.viewer)
        self.page = -1
        if not self.session.dice_needed:
            self.next_page()

    def describe(self, viewer: str | None) -> None:
        for line in self.session.game.describe(self.session.view(viewer)).split("\n"):
            self.screen.say(line)

    def next_page(self) -> None:
        say, menu = self.screen.say, self.menu()
        self.page = self.page + 1 if (self.page + 1) * _PAGE < len(menu) else 0
        page = menu[self.page * _PAGE :][:_PAGE]
        say()
        if page:
            self._list(page)
        elif self._menu_is_secret():
            say(f"What {self.player} may do is a secret. Type `secret` to see it.")
        else:
            say("There is no action to take just now.")
        if len(page) < len(menu):
            say(f"These are {len(page)} of {len(menu)}; `more` shows others.")
        for shortcut in self.session.game.shortcuts:
            say(f"Or `{shortcut.name}`: {shortcut.meaning}.")
        if others := [player for player in self.people_to_act() if player != self.player]:
            say(f"Also able to act (`as NAME`): {', '.join(others)}.")
        self.mention_secrets()

    def mention_secrets(self) -> None:
        if self.screen.live and not self.in_private:
            people = (player for player in self.session.players if player not in self.bots)
            if unread := [
                player
                for player in people
                if privacy.has_news(self.session, player, self._last_looks.get(player))
            ]:
                self.screen.say(f"New secrets to read (`secret NAME`): {', '.join(unread)}.")

    def take(self, action: Action[Any], *, answer: str = "", in_full: bool = False) -> None:
        """Ask for the action's blanks, the first of which `answer` may fill, and take it."""
        blanks = self._blanks(action, in_full=in_full)
        if answer:
            self._has_answered_at_once = True
            first, *blanks = blanks or action.blanks()[:1]
            action = fill_in(self.session, self.player, action, {first.name: answer})
        # Words cannot well be typed unseen, as a number can.
        wordy = any(blank.kind not in ("number", "choice") for blank in blanks)
        if action.sealed and wordy and self.viewer is None:
            if refusal := self.screen.look_away(self.player):
                raise Quit if refusal.lower() in QUIT_WORDS else Cancelled
            self.in_private = True
        if blanks:
            self.screen.say("(Enter takes what is in brackets, and `cancel` goes back.)")
        for blank in blanks:
            action = self._fill(action, blank)
        is_last = self.screen.live and ends_game(self.session, self.player, action)
        if is_last and not self.screen.agrees("This ends the game. Go ahead?"):
            raise Cancelled
        self.report(self.session.act(self.player, action, faces=[] if self.table_dice else None))

    def report(self, entry: Entry) -> None:
        """Tell everyone what happened, after the player has read what only they may know."""
        since = entry.revision - 1
        if self.in_private:
            if private := privacy.private_entries(self.session, self.player, since):
                self.tell(private)
                self._last_looks[self.player] = entry.revision
                if self.screen.ask("Press Enter to hide this. ").lower() in QUIT_WORDS:
                    raise Quit
            self.hide_secrets()
        self.tell(self.session.log(since=since))

    def tell(self, entries: Sequence[Entry], *, dice: bool = True) -> None:
        for entry in entries:
            for line in dice_lines(entry.dice) if dice else ():
                self.screen.say(f"  {line}")
            for event in entry.events:
                self.screen.say(f"{'(Taken back.) ' * entry.undone}{event}")

    def _menu_is_secret(self) -> bool:
        is_open = self.viewer or not self.player
        return not (is_open or privacy.has_open_menu(self.session, self.player))

    def _list(self, page: Menu) -> None:
        say, session = self.screen.say, self.session
        outlook = Session.outlook if self.viewer else privacy.open_outlook
        outlooks = [str(outlook(session, self.player, action)) for _, action in page]
        shared = outlooks[0] if len(page) > 1 and len(set(outlooks)) == 1 else ""
        say(f"{self.player} may{f' (each: {shared})' * bool(shared)}:")
        with_extras = [number for number, action in page if self.screen.live and extras(action)]
        for (number, action), odds in zip(page, outlooks, strict=True):
            marks = "..." * bool(self._blanks(action)) + " (+)" * (number in with_extras)
            say(f"{number:4}. {action}{marks}{f'  [{odds}]' * bool(odds and not shared)}", hang=4)
        if self.screen.live and not self._has_answered_at_once:
            asking = (n for n, action in page if self._blanks(action) and not action.sealed)
            if (first := next(asking, None)) is not None:
                say(f"... asks a question. `{first} YOUR ANSWER` answers it at once.")
        if with_extras:
            number = with_extras[0]
            prompts = [blank.prompt.rstrip("?") for blank in extras(dict(page)[number])]
            say(f"(+) has more to set. `{number}+` also asks: {'; '.join(prompts)}.")

    def _blanks(self, action: Action[Any], *, in_full: bool = False) -> list[Blank]:
        skipped = extras(action) if self.screen.live and not in_full else []
        return [blank for blank in action.blanks() if blank not in skipped]

    def _fill(self, action: Action[Any], blank: Blank) -> Action[Any]:
        choices = f" ({'/'.join(blank.choices)})" if blank.choices else ""
        suggestion = f" [{blank.text}]" if blank.text else ""
        unseen = action.sealed and not self.in_private
        while text := self.screen.ask(f"{blank.prompt}{choices}{suggestion}: ", unseen=unseen):
            if (word := text.lower()) not in blank.choices:
                if word == "cancel":
                    raise Cancelled
                if word in QUIT_WORDS and self.screen.live:
                    raise Quit
            try:
                return fill_in(self.session, self.player, action, {blank.name: text})
            except InvalidValue as error:
                self.screen.say("That cannot be read." if unseen else str(error))
        return action
