"""Games kept in an SQLite file. docs/hosting.md describes the format."""

from __future__ import annotations

import os
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from tabledice.errors import StoreFailure

if TYPE_CHECKING:
    from sqlite3 import Connection

_APPLICATION_ID = int.from_bytes(b"dice")
_VERSION = 1
_BUSY_SECONDS = 5
_TABLES = (
    """CREATE TABLE games (
        session TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        revision INTEGER NOT NULL,
        played REAL NOT NULL,
        is_over INTEGER NOT NULL,
        entries INTEGER NOT NULL,
        head BLOB NOT NULL
    )""",
    """CREATE TABLE entries (
        session TEXT NOT NULL,
        place INTEGER NOT NULL,
        entry BLOB NOT NULL,
        PRIMARY KEY (session, place)
    )""",
)
_FAILURES = {
    "SQLITE_FULL": "The disk that holds the games is full. Make room on it, then try again.",
    "SQLITE_IOERR": "The file of games cannot be written or read. Check that its disk has room.",
    "SQLITE_BUSY": "Another program is holding the file of games. Try again in a moment.",
    "SQLITE_READONLY": "The file of games is read-only. Allow writing to it and to its folder.",
    "SQLITE_CANTOPEN": "The file of games cannot be opened. Check that it may be written to.",
    "SQLITE_NOTADB": "This is not a file of tabledice games, or it is damaged. Name another.",
}
_DAMAGED = "The file of games is damaged where this is kept. Restore it from a backup."


@attrs.frozen
class StoredGame:
    """One game in a store. `played` is when it last changed."""

    session: str
    game: str
    revision: int
    played: datetime
    is_over: bool


class Change(NamedTuple):
    """A game's new head, and the entries that its log holds from the place `first` on."""

    session: str
    game: str
    revision: int
    is_over: bool
    head: str
    first: int
    entries: Sequence[str]


class SQLiteStore:
    """Keeps a `Server`'s games in a file, which is made if it is missing.

    Threads and processes may share the file. It holds every secret of its games, so only its
    owner may read it. Whatever goes wrong with it raises `StoreFailure`.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self._reading, self._writing = threading.Lock(), threading.Lock()
        try:
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
            with _explained():
                # Two connections, so that looking at one game never waits for another's write.
                self._writer, self._reader = self._connect(), self._connect()
            try:
                self._prepare()
            except StoreFailure:
                self.close()
                raise
        except (OSError, StoreFailure) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise StoreFailure(f"Cannot keep games in {path}. {cause}") from error

    def games(self) -> list[StoredGame]:
        """Every game, from the one that has been idle longest."""
        # Each value is forced into its type, so that a damaged game can be listed and removed.
        rows = self._read(
            "SELECT printf('%s', session), printf('%s', game), CAST(ifnull(revision, 0) AS INT), "
            "max(0, min(CAST(ifnull(played, 0) AS REAL), ?)), is_over FROM games ORDER BY 4",
            time.time(),
        )
        return [
            StoredGame(session, game, revision, datetime.fromtimestamp(played, UTC), bool(is_over))
            for session, game, revision, played, is_over in rows
        ]

    def remove(self, session: str) -> bool:
        """Delete a game for good. False if there is no such game."""
        with self._transaction() as file:
            file.execute("DELETE FROM entries WHERE session = ?", (session,))
            return file.execute("DELETE FROM games WHERE session = ?", (session,)).rowcount > 0

    def close(self) -> None:
        """Let go of the file. Nothing is lost if a program ends without this."""
        with self._reading, self._writing:
            self._reader.close()
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"SQLiteStore({str(self.path)!r})"

    def _add(self, change: Change, most: int) -> bool:
        """Keep a new game, unless there are `most` already."""
        row, entries = _rows(change)
        with self._transaction() as file:
            if file.execute("SELECT count(*) FROM games").fetchone()[0] >= most:
                return False
            file.execute(
                "INSERT INTO games VALUES "
                "(:session, :game, :revision, :played, :is_over, :entries, :head)",
                row,
            )
            file.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
        return True

    def _append(self, change: Change, after: int) -> bool:
        """Keep a change, unless the game has moved on from the revision `after`."""
        row, entries = _rows(change)
        with self._transaction() as file:
            if not file.execute(
                "UPDATE games SET revision = :revision, played = :played, is_over = :is_over, "
                "entries = :entries, head = :head WHERE session = :session AND revision = :after",
                row | {"after": after},
            ).rowcount:
                return False
            undone = (change.session, change.first)
            file.execute("DELETE FROM entries WHERE session = ? AND place >= ?", undone)
            file.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
        return True

    def _count(self) -> int:
        return int(self._read("SELECT count(*) FROM games")[0][0])

    def _revision(self, session: str) -> int | None:
        rows = self._read("SELECT revision FROM games WHERE session = ?", session)
        return rows[0][0] if rows else None

    def _fetch(self, session: str) -> tuple[str, list[str]] | None:
        """A game's head and entries. One statement reads them as they were at one moment."""
        rows = self._read(
            "SELECT -1, head, entries FROM games WHERE session = ?1 UNION ALL "
            "SELECT place, entry, NULL FROM entries WHERE session = ?1 ORDER BY 1",
            session,
        )
        if not rows:
            return None
        if rows[0][2] != len(rows) - 1:
            raise StoreFailure(_DAMAGED)
        try:
            head, *entries = (zlib.decompress(packed).decode() for _, packed, _ in rows)
        except (zlib.error, TypeError) as error:
            raise StoreFailure(_DAMAGED) from error
        return head, entries

    def _outside_changes(self) -> int:
        """A number that changes whenever another process writes to the file."""
        with self._writing, _explained():
            return int(self._writer.execute("PRAGMA data_version").fetchone()[0])

    def _connect(self) -> Connection:
        import sqlite3  # Not before it is needed: it would slow a browser's first roll.

        connection = sqlite3.connect(
            self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.text_factory = lambda text: text.decode(errors="replace")
        return connection

    def _prepare(self) -> None:
        with self._transaction() as file:
            if not file.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _TABLES:
                    file.execute(statement)
                file.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                file.execute(f"PRAGMA user_version = {_VERSION}")
            if file.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                raise StoreFailure("It is another program's database. Name another file.")
            if (version := file.execute("PRAGMA user_version").fetchone()[0]) != _VERSION:
                raise StoreFailure(
                    f"Its version is {version}, and this release reads {_VERSION}. "
                    "Upgrade tabledice to open it."
                )
        # SQLite does not wait its turn for this, as it does for a write.
        for _ in range(_BUSY_SECONDS * 10):
            with suppress(StoreFailure):
                return self._log_ahead()
            time.sleep(0.1)
        return self._log_ahead()

    def _log_ahead(self) -> None:
        with _explained():
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._reading, _explained():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._writing, _explained(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer


def _rows(change: Change) -> tuple[dict[str, object], list[tuple[str, int, bytes]]]:
    """Text is kept compressed. zlib's checksum finds the damage that SQLite would pass over."""
    entries = [
        (change.session, place, zlib.compress(entry.encode()))
        for place, entry in enumerate(change.entries, change.first)
    ]
    head, count = zlib.compress(change.head.encode()), change.first + len(entries)
    return change._asdict() | {"played": time.time(), "entries": count, "head": head}, entries


@contextmanager
def _explained() -> Iterator[None]:
    """SQLite's errors in words that name no path, since a player may read them."""
    import sqlite3

    try:
        yield
    except sqlite3.ProgrammingError as error:
        raise StoreFailure(f"The store cannot be used. {error}") from error
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        told = next((text for kind, text in _FAILURES.items() if name.startswith(kind)), _DAMAGED)
        raise StoreFailure(told) from error
