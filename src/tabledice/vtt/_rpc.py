"""JSON-RPC 2.0: requests, notifications and batches."""

from __future__ import annotations

import logging
from collections.abc import Callable
from time import process_time
from typing import Any

from tabledice._records.faults import offer
from tabledice._records.reading import read
from tabledice.errors import InvalidValue, LimitExceeded, TableDiceError
from tabledice.vtt import _faults as faults
from tabledice.vtt._faults import UnknownMethod, fault, fault_for
from tabledice.vtt._protocol import METHODS, MOST_IN_A_BATCH
from tabledice.vtt._results import Data
from tabledice.vtt._wire import check_text, read_requests, write_message

Call = Callable[[str, Any], Data]
"""Gives the result of a method, from its name and its checked params."""

# Each call keeps within the limits by itself. Only a clock bounds a mixture of them.
_BATCH_SECONDS = 0.5

_log = logging.getLogger("tabledice.vtt")


def answer(message: str | bytes, call: Call) -> str | None:
    """The reply to a message, which also tells whatever is wrong with it."""
    try:
        data = read_requests(message)
    except InvalidValue as error:
        return refusal(error, faults.PARSE_ERROR)
    except LimitExceeded as error:
        return refusal(error, faults.INVALID_REQUEST)
    return _batch(data, call) if isinstance(data, list) else _request(data, call)


def refusal(error: TableDiceError, code: int | None = None) -> str:
    """The reply to a message that was not read."""
    return _reply(None, fault_for(error, code))


def _batch(requests: list[object], call: Call) -> str | None:
    if not 1 <= len(requests) <= MOST_IN_A_BATCH:
        problem = f"A batch holds from 1 to {MOST_IN_A_BATCH} requests."
        return _reply(None, fault(faults.INVALID_REQUEST, problem))
    deadline = process_time() + _BATCH_SECONDS
    replies = [_request(request, call, late=process_time() > deadline) for request in requests]
    return f"[{','.join(filter(None, replies))}]" if any(replies) else None


def _request(request: Any, call: Call, *, late: bool = False) -> str | None:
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
        reply = _reply(key, {"result": _result(request, call)})
    except TableDiceError as error:
        reply = _reply(key, fault_for(error))
    except Exception:
        # The reason stays in the host's log, because it might quote a secret.
        _log.exception("%r failed", request["method"])
        reply = _reply(key, fault(faults.INTERNAL_ERROR, "This failed. See the host's log."))
    return reply if "id" in request else None


def _result(request: Data, call: Call) -> Data:
    name, given = request["method"], request.get("params") or {}
    if name not in METHODS:
        raise UnknownMethod(f"There is no method {name[:100]!r}.{offer(name, METHODS)}")
    if isinstance(given, list):
        raise InvalidValue("Give the params by name, as an object.")
    return call(name, read(METHODS[name].params, given))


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
