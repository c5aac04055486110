"""Who may do what: a key for each seat, and one for whoever started the game."""

from __future__ import annotations

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from typing import Any

import attrs

from tabledice._records.reading import read
from tabledice.errors import TableDiceError
from tabledice.vtt import Server
from tabledice.vtt import _params as params
from tabledice.vtt._faults import Forbidden
from tabledice.vtt._results import Data
from tabledice.vtt._shelf import Seating

_FOR_ANYONE = {"roll", "odds", "solve", "list", "render"}
_FOR_ONLOOKERS = {"game.view", "game.wait"}
_FOR_THE_HOST = {"game.undo", "game.save", "game.close"}

_KEY_BYTES = 18
_MOST_RECOGNISED = 50_000


def lock_for(key: str) -> str:
    """What is kept of a key. Keys are too random to guess, so the hash needs no salt."""
    return hashlib.sha256(key.encode()).hexdigest()


class Doorkeeper:
    """Passes on to a server the calls that the caller's key allows.

    A method that is not listed here needs the key of the `player` that it names.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._tables = server._tables
        self._recognised: set[str] = set()

    def call(self, key: str, name: str, given: Any) -> Data:
        if name in _FOR_ANYONE:
            return self._server._call(name, given)
        if isinstance(given, params.Opening):
            return self._open(given)
        with self._tables.shelf.lent(given.session) as table:
            seating = table.seating
        self._check(key, name, given, seating)
        result = self._server._call(name, given)
        return result | _notices(seating) if "players" in result else result

    def must_wait(self, key: str, asked: object) -> bool:
        """Whether this is a good `game.wait` that has no news yet."""
        try:
            given: params.Wait = read(params.Wait, asked)
            with self._tables.shelf.lent(given.session) as table:
                self._check(key, "game.wait", given, table.seating)
                return table.session.revision == given.since
        except TableDiceError:
            return False

    def recognises(self, key: str) -> bool:
        """Whether a key has been given out, or has opened something, since the host started."""
        return lock_for(key) in self._recognised

    def _open(self, given: Any) -> Data:
        extras: Data = {}

        def lock(seating: Seating, players: Iterable[str]) -> Seating:
            seats = {player: _new_key() for player in players if player not in seating.bots}
            extras.update(_notices(seating), seats=seats, host_key=_new_key())
            locks = {player: lock_for(key) for player, key in seats.items()}
            return attrs.evolve(seating, seat_locks=locks, host_lock=lock_for(extras["host_key"]))

        opening = self._tables.load if isinstance(given, params.Load) else self._tables.start
        result = opening(given, lock) | extras
        for key in (*extras["seats"].values(), extras["host_key"]) if extras else ():
            self._recognise(key)
        return result

    def _check(self, key: str, name: str, given: Any, seating: Seating) -> None:
        player = getattr(given, "player", None)
        if name in _FOR_THE_HOST:
            locks, needed = [seating.host_lock], "the host's key"
        elif name == "game.bot":
            locks, needed = [seating.host_lock, *seating.seat_locks.values()], "a key to this game"
        elif player is None and name in _FOR_ONLOOKERS:
            self._opens(key, [seating.host_lock, *seating.seat_locks.values()])
            return
        else:
            locks, needed = [seating.seat_locks.get(player or "")], "that player's key"
        if not self._opens(key, locks):
            raise Forbidden(f"{name} needs {needed}. Send it as 'Authorization: Bearer KEY'.")
        if getattr(given, "faces", None) is not None and not seating.table_dice:
            raise Forbidden("This game was not started with table dice, so leave out the faces.")

    def _opens(self, key: str, locks: Iterable[str | None]) -> bool:
        tried = lock_for(key)
        fits = sum(hmac.compare_digest(tried, lock) for lock in locks if lock)
        if fits:
            self._recognise(key)
        return fits > 0

    def _recognise(self, key: str) -> None:
        if len(self._recognised) >= _MOST_RECOGNISED:
            self._recognised.clear()
        self._recognised.add(lock_for(key))


def _new_key() -> str:
    return secrets.token_urlsafe(_KEY_BYTES)


def _notices(seating: Seating) -> Data:
    """What every seat is told about how far the dice and the host can be trusted."""
    return {
        "table_dice": seating.table_dice,
        "seeded": seating.seeded,
        "loaded": seating.loaded,
        "bots": list(seating.bots),
    }
