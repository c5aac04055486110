"""The methods that begin with `game.`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

import attrs

from tabledice import Limits, SystemDice
from tabledice._catalog import builtin_games, summary_of
from tabledice._records.faults import offer
from tabledice.errors import BadSave, DiceNeeded, IllegalAction, InvalidValue, LimitExceeded
from tabledice.play import Action, Game, Session, as_data, bot_move, ends_game, expect
from tabledice.play._game import checked_game, rules_of
from tabledice.play._hosting import fill_in
from tabledice.play._playout import seated
from tabledice.vtt import _params as params
from tabledice.vtt._results import Data, advice_of, dice_needed, outlook_of, view_of
from tabledice.vtt._shelf import Seating, Shelf, Table
from tabledice.vtt._store import SQLiteStore
from tabledice.vtt._wire import read_save, write_message

Locksmith = Callable[[Seating, Iterable[str]], Seating]
"""Puts locks on a new game, given its players."""

_LONGEST_SETUP = 100_000
_LONGEST_ACTION = 10_000
_GAME_DICE = 20_000
_LAST_REVISION = 2**53


def for_games(limits: Limits) -> Limits:
    """The usual limits suit notation typed in a chat, but a large battle throws far more dice."""
    return attrs.evolve(limits, dice=_GAME_DICE) if limits == Limits.CHAT else limits


class Tables:
    """The games that may be played, and those that are open."""

    def __init__(
        self, own: Iterable[Game[Any, Any]], limits: Limits, most: int, store: SQLiteStore | None
    ) -> None:
        self._own = [checked_game(game) for game in own]
        self._limits = for_games(limits)
        self.shelf = Shelf(store, self._game, self._limits, most)

    @cached_property
    def _games(self) -> dict[str, Game[Any, Any]]:
        """The built-in games are imported only now, so that a first roll need not wait for them."""
        games = [*(game() for game in builtin_games().values()), *self._own]
        return {game.name: game for game in games}

    def described(self) -> list[Data]:
        return [
            {
                "name": name,
                "summary": summary_of(type(game)),
                "example": as_data(game.example()),
                "rules": rules_of(game),
                "form": as_data(game.setup_form()),
                "referee": game.referee,
            }
            for name, game in self._games.items()
        ]

    def start(self, given: params.Start, lock: Locksmith | None = None) -> Data:
        game, seed = self._game(given.game), params.seed_of(given.seed)
        if len(write_message(given.setup)) > _LONGEST_SETUP:
            raise LimitExceeded(f"A setup may have at most {_LONGEST_SETUP:,} characters.", "setup")
        try:
            session = Session(game, given.setup, seed=seed, faces=given.faces, limits=self._limits)
        except DiceNeeded as needed:
            return dice_needed(needed)
        return self._seat(session, given, given.faces is not None, lock)

    def load(self, given: params.Load, lock: Locksmith | None = None) -> Data:
        self.shelf.check_room()
        game = self._game(_game_in(given.save))
        session = Session.from_json(game, given.save, limits=self._limits)
        if session.revision >= _LAST_REVISION:
            raise BadSave("Cannot load the save: revision: no game has run so long.")
        return self._seat(session, given, bool(given.table_dice or session.dice_needed), lock)

    def save(self, given: params.AtTable) -> Data:
        with self.shelf.lent(given.session) as table:
            return {"save": table.session.to_json()}

    def close(self, given: params.AtTable) -> Data:
        self.shelf.remove(given.session)
        return {}

    def view(self, given: params.View) -> Data:
        with self.shelf.lent(given.session) as table:
            view = view_of(table.session, given.player, given.since, given.render, given.until)
            return _at(given) | view

    def wait(self, given: params.Wait) -> Data:
        """`tabledice host` does the waiting. Here, it would hold up the caller's other calls."""
        with self.shelf.lent(given.session) as table:
            return _at(given) | view_of(table.session, given.player, given.since, given.render)

    def preview(self, given: params.Preview) -> Data:
        with self.shelf.lent(given.session) as table:
            session = table.session
            action = _action(session, given)
            outlook = outlook_of(session.outlook(given.player, action))
            return outlook | {"ends_game": ends_game(session, given.player, action)}

    def advice(self, given: params.Advise) -> Data:
        with self.shelf.lent(given.session) as table:
            advice = table.session.advice(given.player)
            return {"advice": advice and advice_of(advice)}

    def act(self, given: params.Act) -> Data:
        with self.shelf.lent(given.session) as table:
            session = table.session
            action = _action(session, given)
            with suppress(DiceNeeded):
                session.act(given.player, action, faces=given.faces, revision=given.revision)
            return _at(given) | view_of(session, given.player, given.revision, given.render)

    def answer(self, given: params.Answer) -> Data:
        with self.shelf.lent(given.session) as table:
            session = table.session
            session._check_fresh(None, given.revision)
            waiting = session._now.pending
            # Whoever acted could have sent every face with the action, so may send the rest.
            if waiting and given.player not in (waiting.request.player, waiting.player):
                raise IllegalAction(f"These dice are for {waiting.request.player} to throw.")
            with suppress(DiceNeeded):
                session.answer(given.faces)
            return _at(given) | view_of(session, given.player, given.revision, given.render)

    def bot(self, given: params.BotMove) -> Data:
        with self.shelf.lent(given.session) as table:
            session, bots = table.session, table.seating.bots
            session._check_fresh(None, given.revision)
            if (needed := session.dice_needed) and needed.player in bots:
                sides = SystemDice().throw(needed.sides, needed.count)
                with suppress(DiceNeeded):
                    session.answer([needed.faces[n - 1] if needed.faces else n for n in sides])
            elif bots and (move := bot_move(session, bots)):
                try:
                    with suppress(DiceNeeded):
                        session.act(*move, faces=[] if table.seating.table_dice else None)
                except IllegalAction as error:
                    # The caller has no right to the bot's action, which the refusal may quote.
                    raise RuntimeError(f"The bot for {move[0]} broke a rule.") from error
            return _at(given) | view_of(session, None, given.revision)

    def undo(self, given: params.Undo) -> Data:
        with self.shelf.lent(given.session) as table:
            session = table.session
            session._check_fresh(None, given.revision)
            # Going back past a load means playing the whole log again, which no limit bounds.
            if not (session.dice_needed or table.last_action()):
                raise IllegalAction(
                    "There is no action to undo since the game was started or loaded."
                )
            table.undo(force=bool(given.force))
            return _at(given) | view_of(session, None, given.revision)

    def _seat(
        self, session: Session[Any], given: params.Opening, table_dice: bool, lock: Locksmith | None
    ) -> Data:
        seating = Seating(
            opened=session.revision,
            table_dice=table_dice,
            seeded=session._now.seed is not None,
            loaded=isinstance(given, params.Load),
            bots=_bots(session, given),
        )
        view = view_of(session, None)
        table = Table(session, lock(seating, session.players) if lock else seating)
        return {"session": self.shelf.add(table)} | view

    def _game(self, name: str) -> Game[Any, Any]:
        if name not in self._games:
            raise InvalidValue(f"There is no game {name[:100]!r}.{offer(name, self._games)}")
        game: Game[Any, Any] = self._games[name]
        return game


def _at(given: params.AtTable) -> Data:
    return {"session": given.session}


def _game_in(save: str) -> str:
    try:
        data = read_save(save)
    except InvalidValue as error:
        raise BadSave(f"Cannot load the save. {error}") from None
    name = data.get("game") if isinstance(data, dict) else None
    if not isinstance(name, str):
        raise BadSave("Cannot load the save: it names no game. Send what game.save gave.")
    return name


def _bots(session: Session[Any], given: params.Opening) -> dict[str, str | None]:
    bots = dict(params.table_of(given.bots, "bots"))
    for player, bot in bots.items():
        expect(isinstance(bot, str | None), "bots", "give each player a bot's name, or null.")
        # Refuses a player or a bot that the game does not have.
        seated(session.game, session.players, {player: "random" if bot is None else bot})
    return bots


def _action(session: Session[Any], given: params.Preview) -> Action[Any]:
    answers = params.table_of(given.answers, "answers")
    if len(write_message([given.action, answers])) > _LONGEST_ACTION:
        raise LimitExceeded(f"An action may have at most {_LONGEST_ACTION:,} characters.", "action")
    action = session.game.read_action(given.action)
    return fill_in(session, given.player, action, answers) if answers else action
