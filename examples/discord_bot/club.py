"""All that the bot keeps: tabledice's games, and who sits where in each channel."""

import asyncio
import json
import secrets
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from tabledice.play import Game
from tabledice.vtt import Server, SQLiteStore

Json = dict[str, Any]

IDLE_SECONDS = 30 * 24 * 3600
FINISHED_SECONDS = 3600


class Refused(Exception):
    """Something cannot be done, for a reason that the user may be told."""

    def __init__(self, reason: str, code: int | None = None) -> None:
        super().__init__(reason)
        self.code = code


@dataclass
class Table:
    """A channel's game, which has a `session` once it has started.

    `seats` gives the user who plays each player: the bot vouches for that, not the user. `key`
    tells this game's buttons from those of the channel's earlier games. The channel has been told
    of everything up to the revision `told`, and `board` is its message with the buttons.
    """

    channel: int
    game: str
    host: int
    setup: Json
    players: list[str]
    key: str = field(default_factory=lambda: secrets.token_hex(4))
    seats: dict[str, int] = field(default_factory=dict)
    session: str | None = None
    told: int = -1
    board: int | None = None
    drafts: dict[str, Json] = field(default_factory=dict)

    def player_of(self, user: int) -> str | None:
        return next((player for player, seated in self.seats.items() if seated == user), None)


class Club:
    def __init__(self, folder: Path, games: Sequence[Game[Any, Any]], max_games: int) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.store = SQLiteStore(folder / "games.db")
        self.server = Server(games=games, store=self.store, max_games=max_games)
        self.games: dict[str, Json] = {
            game["name"]: game for game in _call(self.server, "list")["games"]
        }
        self._rehearsals = Server(games=games)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        (path := folder / "tables.db").touch(mode=0o600)
        self._file = sqlite3.connect(path, isolation_level=None)
        self._file.execute("PRAGMA journal_mode = WAL")
        self._file.execute(
            "CREATE TABLE IF NOT EXISTS tables"
            " (channel INTEGER PRIMARY KEY, session TEXT, used REAL, record TEXT)"
        )

    async def call(self, method: str, **params: object) -> Json:
        """Ask the server on another thread, so that counting never holds up the event loop."""
        return await asyncio.to_thread(_call, self.server, method, **params)

    async def players_of(self, game: str, setup: Json) -> list[str]:
        """Who would play with this setup. It is refused if the game could not start."""
        view = await asyncio.to_thread(
            _call, self._rehearsals, "game.start", game=game, setup=setup
        )
        _call(self._rehearsals, "game.close", session=view["session"])
        return list(view["players"])

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def table(self, channel: int) -> Table | None:
        query = "SELECT record FROM tables WHERE channel = ?"
        row = self._file.execute(query, (channel,)).fetchone()
        return Table(**json.loads(row[0])) if row else None

    def keep(self, table: Table) -> None:
        row = (table.channel, table.session, time.time(), json.dumps(asdict(table)))
        self._file.execute("REPLACE INTO tables VALUES (?, ?, ?, ?)", row)

    def end(self, table: Table) -> None:
        self._file.execute("DELETE FROM tables WHERE channel = ?", (table.channel,))
        if table.session:
            self.store.remove(table.session)

    def tidy(self) -> None:
        """Close the games that are idle or finished, and the lobbies that never started one."""
        now = time.time()
        for game in self.store.games():
            if now - game.played.timestamp() > (FINISHED_SECONDS if game.is_over else IDLE_SECONDS):
                self._file.execute("DELETE FROM tables WHERE session = ?", (game.session,))
                self.store.remove(game.session)
        self._file.execute("DELETE FROM tables WHERE used < ?", (now - IDLE_SECONDS,))

    def close(self) -> None:
        self._file.close()
        self.store.close()


def _call(server: Server, method: str, **params: object) -> Json:
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    reply = json.loads(str(server.handle(request)))
    if (error := reply.get("error")) is None:
        return dict(reply["result"])
    if error.get("data", {}).get("limit") == "games":
        raise Refused("I have too many games open. Use /end on one that is no longer played.")
    raise Refused(error["message"], error["code"])
