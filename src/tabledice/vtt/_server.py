"""JSON-RPC 2.0: requests, notifications and batches."""

from __future__ import annotations

import json
import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from importlib import resources
from time import process_time
from typing import Any

from tabledice import Limits, Mechanic
from tabledice._limits import chosen
from tabledice._records.faults import offer
from tabledice._records.reading import read
from tabledice._values.plain import shown, whole
from tabledice.errors import InvalidType, InvalidValue, LimitExceeded, TableDiceError
from tabledice.notation import DIALECTS
from tabledice.play import Game
from tabledice.vtt import _faults as faults
from tabledice.vtt import _params as params
from tabledice.vtt._faults import fault, fault_for
from tabledice.vtt._mechanics import Mechanics
from tabledice.vtt._protocol import METHODS, MOST_IN_A_BATCH
from tabledice.vtt._results import Data, rendered
from tabledice.vtt._tables import Tables
from tabledice.vtt._wire import check_text, read_requests, write_message

_LONGEST_RENDERED = 4_000
# Each call keeps within the limits by itself. Only a clock bounds a mixture of them.
_BATCH_SECONDS = 0.5

_log = logging.getLogger("tabledice.vtt")


class Server:
    """Answers JSON-RPC 2.0 messages. docs/embedding.md lists the methods.

    It offers dice notation, the built-in mechanics and games, and the host's own `mechanics` (by
    name) and `games`. Nothing else that a request names is imported or run. Threads may share it.
    """

    def __init__(
        self,
        *,
        mechanics: Mapping[str, Callable[..., Mechanic[Any]] | Mechanic[Any]] | None = None,
        games: Iterable[Game[Any, Any]] = (),
        limits: Limits = Limits.CHAT,
        max_games: int = 100,
    ) -> None:
        limits = chosen(limits or Limits.CHAT)
        self._mechanics = dice = Mechanics(mechanics or {}, limits)
        self._tables = tables = Tables(games, limits, whole(max_games, "max_games"))
        self._playing = threading.Lock()
        self._methods: dict[str, Callable[[Any], Data]] = {
            "roll": dice.roll,
            "odds": dice.odds,
            "list": self._list,
            "render": _render,
            "game.start": tables.start,
            "game.view": tables.view,
            "game.preview": tables.preview,
            "game.act": tables.act,
            "game.answer": tables.answer,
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
        try:
            data = read_requests(message)
        except InvalidValue as error:
            return _reply(None, fault_for(error, faults.PARSE_ERROR))
        except LimitExceeded as error:
            return _reply(None, fault_for(error, faults.INVALID_REQUEST))
        return self._batch(data) if isinstance(data, list) else self._request(data)

    def _batch(self, requests: list[object]) -> str | None:
        if not 1 <= len(requests) <= MOST_IN_A_BATCH:
            problem = f"A batch holds from 1 to {MOST_IN_A_BATCH} requests."
            return _reply(None, fault(faults.INVALID_REQUEST, problem))
        deadline = process_time() + _BATCH_SECONDS
        replies = [self._request(request, late=process_time() > deadline) for request in requests]
        return f"[{','.join(filter(None, replies))}]" if any(replies) else None

    def _request(self, request: Any, *, late: bool = False) -> str | None:
        if not isinstance(request, dict):
            return _reply(None, fault(faults.INVALID_REQUEST, "A request is an object."))
        key = request.get("id")
        if isinstance(key, bool | list | dict):
            return _reply(None, fault(faults.INVALID_REQUEST, "An id is text, a number or null."))
        if problem := _flaw(request):
            return _reply(key, fault(faults.INVALID_REQUEST, problem))
        try:
            if late:
                message = "The batch ran out of time before this call was made. Send it again."
                raise LimitExceeded(message, "batch")
            check_text(request)
            reply = _reply(key, self._call(request["method"], request.get("params") or {}))
        except TableDiceError as error:
            reply = _reply(key, fault_for(error))
        except Exception:
            # The reason stays in the host's log, because it might quote a secret.
            _log.exception("%r failed", request["method"])
            reply = _reply(key, fault(faults.INTERNAL_ERROR, "This failed. See the host's log."))
        return reply if "id" in request else None

    def _call(self, name: str, given: object) -> Data:
        if name not in self._methods:
            message = f"There is no method {name[:100]!r}.{offer(name, self._methods)}"
            return fault(faults.METHOD_NOT_FOUND, message)
        if isinstance(given, list):
            raise InvalidValue("Give the params by name, as an object.")
        shape, method = METHODS[name].params, self._methods[name]
        with self._playing if name.startswith("game.") else nullcontext():
            return {"result": method(read(shape, given))}

    def _list(self, _: params.Nothing) -> Data:
        return {
            "mechanics": self._mechanics.described(),
            "games": self._tables.described(),
            "dialects": list(DIALECTS),
        }


def _render(given: params.Render) -> Data:
    # No more than this could be shown, and escaping the rest would only take time.
    return rendered(given.text[:_LONGEST_RENDERED], given.render)


def _flaw(request: Data) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return 'A request has "jsonrpc": "2.0".'
    if not isinstance(request.get("method"), str):
        return 'A request has a "method", which is text.'
    if not isinstance(request.get("params", {}), dict | list):
        return '"params" is an object, or is left out.'
    return None


def _reply(key: object, outcome: Data) -> str:
    return write_message({"jsonrpc": "2.0", "id": key, **outcome})


def schema() -> dict[str, Any]:
    """The JSON Schema of every message. Its `$defs` hold `roll.params`, `roll.result` and so on."""
    text = resources.files("tabledice.vtt").joinpath("schema.json").read_text("utf-8")
    return dict(json.loads(text))
