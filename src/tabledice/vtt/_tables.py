"""The methods that begin with `game.`."""

from __future__ import annotations

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import attrs

from tabledice import Limits
from tabledice._catalog import builtin_games, summary_of
from tabledice._records.faults import offer
from tabledice.errors import (
    BadSave,
    DiceNeeded,
    IllegalAction,
    InvalidValue,
    LimitExceeded,
)
from tabledice.play import Action, Game, Session, as_data
from tabledice.play._game import checked_game, rules_of
from tabledice.vtt import _params as params
from tabledice.vtt._faults import UnknownSession
from tabledice.vtt._results import Data, dice_needed, outlook_of, view_of
from tabledice.vtt._wire import fullness, read_message, write_message

_LONGEST_SETUP = 100_000
_LONGEST_ACTION = 10_000
# A game stops growing while its save can still be sent back in one message. Writing the save to
# see how long it is takes time, so that is done only now and then, and leaves room to spare.
_FULL = 0.8
_MEASURED_EVERY = 50


@attrs.define
class _Table:
    """An open game, the revision that it was opened at, and when its save was last measured."""

    session: Session[Any]
    opened: int
    measured: int

    def check_room(self) -> None:
        if self.session.revision >= self.measured + _MEASURED_EVERY:
            if fullness(self.session.to_json()) > _FULL:
                raise LimitExceeded(
                    "This game's log is full. Save it to go on in Python, or start another.", "log"
                )
            self.measured = self.session.revision


class Tables:
    """The games that may be played, and those that are open."""

    def __init__(self, own: Iterable[Game[Any, Any]], limits: Limits, most: int) -> None:
        games = [*(game() for game in builtin_games().values()), *map(checked_game, own)]
        self._games = {game.name: game for game in games}
        self._limits = limits
        self._most = most
        self._open: dict[str, _Table] = {}

    def described(self) -> list[Data]:
        return [
            {
                "name": name,
                "summary": summary_of(type(game)),
                "example": as_data(game.example()),
                "rules": rules_of(game),
                "form": as_data(game.setup_form()),
            }
            for name, game in self._games.items()
        ]

    def start(self, given: params.Start) -> Data:
        game, seed = self._game(given.game), params.seed_of(given.seed)
        if len(write_message(given.setup)) > _LONGEST_SETUP:
            raise LimitExceeded(f"A setup may have at most {_LONGEST_SETUP:,} characters.", "setup")
        try:
            session = Session(game, given.setup, seed=seed, faces=given.faces, limits=self._limits)
        except DiceNeeded as needed:
            return dice_needed(needed)
        return self._seat(session)

    def load(self, given: params.Load) -> Data:
        try:
            save = read_message(given.save)
        except InvalidValue as error:
            raise BadSave(f"Cannot load the save. {error}") from None
        name = save.get("game") if isinstance(save, dict) else None
        if not isinstance(name, str):
            raise BadSave("Cannot load the save: it names no game. Send what game.save gave.")
        return self._seat(Session.from_json(self._game(name), given.save, limits=self._limits))

    def save(self, given: params.AtTable) -> Data:
        return {"save": self._table(given).session.to_json()}

    def close(self, given: params.AtTable) -> Data:
        self._table(given)
        del self._open[given.session]
        return {}

    def view(self, given: params.View) -> Data:
        return self._view(given, given.player, given.since, given.render)

    def preview(self, given: params.Preview) -> Data:
        session = self._table(given).session
        return outlook_of(session.outlook(given.player, _action(session, given)))

    def act(self, given: params.Act) -> Data:
        table = self._table(given)
        table.check_room()
        action = _action(table.session, given)
        with suppress(DiceNeeded):
            table.session.act(given.player, action, faces=given.faces, revision=given.revision)
        return self._view(given, given.player, given.revision, given.render)

    def answer(self, given: params.Answer) -> Data:
        session = self._table(given).session
        session._check_fresh(None, given.revision)
        if session.dice_needed and session.dice_needed.player != given.player:
            raise IllegalAction(f"These dice are for {session.dice_needed.player} to throw.")
        with suppress(DiceNeeded):
            session.answer(given.faces)
        return self._view(given, given.player, given.revision, given.render)

    def undo(self, given: params.Undo) -> Data:
        table = self._table(given)
        session = table.session
        session._check_fresh(None, given.revision)
        # Going back past a load means playing the whole log again, which no limit bounds.
        played = (entry.player and not entry.undone for entry in session.log(since=table.opened))
        if not (session.dice_needed or any(played)):
            raise IllegalAction("There is no action to undo since the game was started or loaded.")
        session.undo(force=bool(given.force))
        return self._view(given, None, given.revision, None)

    def _view(
        self,
        given: params.AtTable,
        player: str | None,
        since: int | None,
        formats: Iterable[str] | None,
    ) -> Data:
        session = self._table(given).session
        return {"session": given.session} | view_of(session, player, since, formats)

    def _seat(self, session: Session[Any]) -> Data:
        if len(self._open) >= self._most:
            message = f"At most {self._most:,} games may be open. Close one with game.close."
            raise LimitExceeded(message, "games")
        # Not a count: an id kept from before a restart must not reach someone else's game.
        key = secrets.token_hex(8)
        view = view_of(session, None, None, None)
        self._open[key] = _Table(session, session.revision, session.revision)
        return {"session": key} | view

    def _game(self, name: str) -> Game[Any, Any]:
        if name not in self._games:
            raise InvalidValue(f"There is no game {name[:100]!r}.{offer(name, self._games)}")
        game: Game[Any, Any] = self._games[name]
        return game

    def _table(self, given: params.AtTable) -> _Table:
        if given.session not in self._open:
            raise UnknownSession(
                f"No open game has the session {given.session[:100]!r}. Start or load one."
            )
        return self._open[given.session]


def _action(session: Session[Any], given: params.Preview) -> Action[Any]:
    answers = params.table_of(given.answers, "answers")
    if len(write_message([given.action, answers])) > _LONGEST_ACTION:
        raise LimitExceeded(f"An action may have at most {_LONGEST_ACTION:,} characters.", "action")
    return session.game.read_action(given.action).fill(answers)
