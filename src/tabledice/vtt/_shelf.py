"""The open games: in memory, or in a store with only those in use in memory."""

from __future__ import annotations

import json
import logging
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

import attrs

from tabledice import Limits
from tabledice.errors import BadSave, InvalidValue, LimitExceeded, StoreFailure
from tabledice.play import Game, Session
from tabledice.play._saves import dump
from tabledice.vtt._faults import UnknownSession
from tabledice.vtt._store import Change, SQLiteStore
from tabledice.vtt._wire import write_message

IDLE_SECONDS = 600
MOST_IN_MEMORY = 500

_log = logging.getLogger("tabledice.vtt")


class Overtaken(Exception):
    """Another process stored a change first, so this one was thrown away. Make the call again."""


@attrs.frozen(kw_only=True)
class Seating:
    """What is settled when a game is started or loaded, at the revision `opened`.

    `seat_locks` and `host_lock` are the hashes of the keys, if any were given out.
    """

    opened: int
    table_dice: bool
    seeded: bool
    loaded: bool
    bots: dict[str, str | None]
    seat_locks: dict[str, str] = attrs.Factory(dict)
    host_lock: str | None = None


@attrs.define
class Table:
    """An open game. The store has the first `stored` entries of its log as they now stand."""

    session: Session[Any]
    seating: Seating
    stored: int = 0

    def last_action(self) -> int | None:
        """The place in the log of the last action that stands, if it came after the opening."""
        log = self.session._now.log
        for place in reversed(range(len(log))):
            if log[place].revision <= self.seating.opened:
                break
            if log[place].action is not None and not log[place].undone:
                return place
        return None

    def undo(self, *, force: bool) -> None:
        changed_from = self.last_action() or self.stored
        self.session.undo(force=force)
        self.stored = min(self.stored, changed_from)


@attrs.define
class _Slot:
    """A game's place in memory. It is empty until the game is read from the store."""

    table: Table | None = None
    used: float = 0
    lock: threading.Lock = attrs.Factory(threading.Lock)


class Shelf:
    """Lends each game to one thread at a time, and stores what that thread changed.

    Each of the `watchers` is told the id of a game that has changed or closed.
    """

    def __init__(
        self,
        store: SQLiteStore | None,
        game_named: Callable[[str], Game[Any, Any]],
        limits: Limits,
        most: int,
    ) -> None:
        self.watchers: list[Callable[[str], object]] = []
        self._store = store
        self._game_named = game_named
        self._limits = limits
        self._most = most
        self._slots: OrderedDict[str, _Slot] = OrderedDict()
        self._lock = threading.Lock()
        self._outside_changes = 0

    def add(self, table: Table) -> str:
        # Not a count: an id kept from before a restart must not reach someone else's game.
        name = secrets.token_hex(8)
        if self._store and not self._store._add(_change(name, table), self._most):
            raise self._full()
        table.stored = len(table.session._now.log)
        with self._lock:
            if not self._store and len(self._slots) >= self._most:
                raise self._full()
            self._slots[name] = _Slot(table, monotonic())
        self.drop_idle()
        return name

    def check_room(self) -> None:
        """Refuse a new game before the work of making it."""
        if (self._store._count() if self._store else len(self._slots)) >= self._most:
            raise self._full()

    def remove(self, name: str) -> None:
        was_stored = self._store and self._store.remove(name)
        with self._lock:
            slot = self._slots.pop(name, None)
        if not (was_stored if self._store else slot):
            raise _unknown(name)
        self._tell(name)

    @contextmanager
    def lent(self, name: str) -> Iterator[Table]:
        """The game as it stands. A change is stored even if an error follows it."""
        slot = self._slot(name)
        with slot.lock:
            table = self._current(name, slot)
            before = table.session.revision
            try:
                yield table
            finally:
                if table.session.revision != before:
                    self._keep(name, slot, table, before)

    def drop_idle(self) -> None:
        """Free the memory of stored games that nobody has asked for lately."""
        with self._lock:
            while self._store and self._slots:
                oldest = next(iter(self._slots.values()))
                if len(self._slots) <= MOST_IN_MEMORY and monotonic() - oldest.used < IDLE_SECONDS:
                    break
                self._slots.popitem(last=False)

    def changed_elsewhere(self) -> bool:
        """Whether another process has written to the store since this was last asked."""
        before = self._outside_changes
        self._outside_changes = self._store._outside_changes() if self._store else 0
        return self._outside_changes != before

    def _slot(self, name: str) -> _Slot:
        if name not in self._slots and not (
            self._store and self._store._revision(name) is not None
        ):
            raise _unknown(name)
        with self._lock:
            if self._store:
                self._slots.setdefault(name, _Slot())
            if (slot := self._slots.get(name)) is None:
                raise _unknown(name)
            slot.used = monotonic()
            self._slots.move_to_end(name)
        self.drop_idle()
        return slot

    def _current(self, name: str, slot: _Slot) -> Table:
        if self._store and not (
            slot.table and slot.table.session.revision == self._store._revision(name)
        ):
            kept = self._store._fetch(name)
            slot.table = self._restored(name, *kept) if kept else None
        if slot.table is None:
            raise _unknown(name)
        return slot.table

    def _keep(self, name: str, slot: _Slot, table: Table, before: int) -> None:
        if self._store:
            # If the write fails, the next call reads the game afresh, without this change.
            slot.table = None
            if not self._store._append(_change(name, table), before):
                raise Overtaken
            table.stored = len(table.session._now.log)
            slot.table = table
        self._tell(name)

    def _restored(self, name: str, head: str, entries: list[str]) -> Table:
        parts = json.loads(head)
        save = parts["save"]
        try:
            game = self._game_named(save["game"])
        except InvalidValue:
            message = f"This is a game of {save['game']}, which the server no longer offers."
            raise StoreFailure(message) from None
        text = json.dumps(save | {"log": [json.loads(entry) for entry in entries]})
        try:
            table = Table(
                Session.from_json(game, text, limits=self._limits), Seating(**parts["seating"])
            )
        except BadSave as error:
            # The reason stays in the host's log, because it might quote a secret.
            _log.error("The stored game %s cannot be read. %s", name, error)
            raise StoreFailure("This stored game cannot be read. See the host's log.") from None
        table.stored = len(entries)
        if _change(name, table).head != head:  # It was migrated, so all of it is written again.
            table.stored = 0
        return table

    def _tell(self, name: str) -> None:
        for watcher in self.watchers:
            watcher(name)

    def _full(self) -> LimitExceeded:
        message = f"At most {self._most:,} games may be open. Close one with game.close."
        if self._store:
            message += " The host can remove old ones with `tabledice stored`."
        return LimitExceeded(message, "games")


def _change(name: str, table: Table) -> Change:
    """A save in two parts: the entries that the store lacks, and everything but the log."""
    session, now = table.session, table.session._now
    save = json.loads(dump(attrs.evolve(now, log=now.log[table.stored :])))
    entries = [write_message(entry) for entry in save.pop("log")]
    head = write_message({"seating": attrs.asdict(table.seating), "save": save})
    is_over = session.result() is not None
    return Change(name, session.game.name, session.revision, is_over, head, table.stored, entries)


def _unknown(name: str) -> UnknownSession:
    return UnknownSession(f"No open game has the session {name[:100]!r}. Start or load one.")
