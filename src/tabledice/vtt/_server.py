"""The server: each method by name, for a caller that it trusts."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from tabledice import Limits, Mechanic
from tabledice._limits import chosen
from tabledice._values.plain import shown, whole
from tabledice.errors import InvalidType
from tabledice.notation import DIALECTS
from tabledice.play import Game
from tabledice.vtt import _params as params
from tabledice.vtt._mechanics import Mechanics
from tabledice.vtt._results import Data, rendered
from tabledice.vtt._rpc import answer
from tabledice.vtt._shelf import Overtaken
from tabledice.vtt._store import SQLiteStore
from tabledice.vtt._tables import Tables

_LONGEST_RENDERED = 4_000


class Server:
    """Answers JSON-RPC 2.0 messages. docs/embedding.md lists the methods.

    It offers dice notation, the built-in mechanics and games, and the host's own `mechanics` (by
    name) and `games`. Nothing else that a request names is imported or run. Threads may share it.
    Games are kept in memory, or in the `store`, where they outlast the server.
    Notation may call the host's `functions`, as in `parse`.
    """

    def __init__(
        self,
        *,
        mechanics: Mapping[str, Callable[..., Mechanic[Any]] | Mechanic[Any]] | None = None,
        games: Iterable[Game[Any, Any]] = (),
        limits: Limits = Limits.CHAT,
        max_games: int = 100,
        store: SQLiteStore | None = None,
        functions: Mapping[str, Callable[..., object]] | None = None,
    ) -> None:
        if not isinstance(store, SQLiteStore | None):
            raise InvalidType(f'A store is an SQLiteStore("games.db"), not {shown(store)}.')
        limits = chosen(limits or Limits.CHAT)
        self._mechanics = dice = Mechanics(mechanics or {}, limits, functions)
        self._tables = tables = Tables(games, limits, whole(max_games, "max_games"), store)
        self._methods: dict[str, Callable[[Any], Data]] = {
            "roll": dice.roll,
            "odds": dice.odds,
            "solve": dice.solve,
            "list": self._list,
            "render": _render,
            "game.start": tables.start,
            "game.view": tables.view,
            "game.wait": tables.wait,
            "game.preview": tables.preview,
            "game.advice": tables.advice,
            "game.act": tables.act,
            "game.answer": tables.answer,
            "game.bot": tables.bot,
            "game.undo": tables.undo,
            "game.save": tables.save,
            "game.load": tables.load,
            "game.close": tables.close,
        }

    def handle(self, message: str | bytes) -> str | None:
        """The reply to a request or a batch, as one line of ASCII. Notifications get None.

        Whatever is wrong with the message is told in the reply, and never raised.
        """
        if not isinstance(message, str | bytes):
            raise InvalidType(f"A message is JSON text, not {shown(message)}. Use json.dumps().")
        return answer(message, self._call)

    def _call(self, name: str, given: object) -> Data:
        while True:
            # Where another process got in first, the call is judged again on what that one did.
            with suppress(Overtaken):
                return self._methods[name](given)

    def _list(self, _: params.Nothing) -> Data:
        return {
            "mechanics": self._mechanics.described(),
            "games": self._tables.described(),
            "dialects": list(DIALECTS),
        }


def _render(given: params.Render) -> Data:
    # No more than this could be shown, and escaping the rest would only take time.
    return rendered(given.text[:_LONGEST_RENDERED], given.render)


def schema() -> dict[str, Any]:
    """The JSON Schema of every message. Its `$defs` hold `roll.params`, `roll.result` and so on."""
    from importlib import resources

    text = resources.files("tabledice.vtt").joinpath("schema.json").read_text("utf-8")
    return dict(json.loads(text))
