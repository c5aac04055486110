"""Errors in JSON-RPC's terms."""

from __future__ import annotations

import re
from typing import Any

from tabledice.errors import (
    Hidden,
    IllegalAction,
    InvalidValue,
    LimitExceeded,
    NotationError,
    StaleAction,
    StoreFailure,
    TableDiceError,
)

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

# The library's advice for someone who is writing Python, and what a caller can do in its place.
_REWORDINGS = (
    (r"(limit is [^.]+\.) .*solve in floats.*", r'\1 Ask for less, or send "exact": false.'),
    (r"(limit is [^.]+\.) .*Limits\(.*", r"\1 Ask for less."),
    (r"Use solve\(mechanic\) .*", "Call the method `solve` for the best play."),
    (r"solve\(\) needs a score for it.*", 'send a "score": a field, or a condition such as "win".'),
    (r"as in solve\(\.\.\., player=.*?\)\.", 'by sending one of them as "player".'),
    (r"pass minimize=True", 'send "minimize": true'),
    (r"solve\(\) cannot take", "Best play cannot be found with"),
)


class UnknownSession(InvalidValue):
    """No open game has this id."""


class UnknownMethod(InvalidValue):
    """The server has no method of this name."""


class Forbidden(InvalidValue):
    """The caller's key does not allow this."""


_CODES: tuple[tuple[type[TableDiceError], int], ...] = (
    (LimitExceeded, -32001),
    (StaleAction, -32003),
    (IllegalAction, -32002),
    (Hidden, -32002),
    (UnknownSession, -32004),
    (Forbidden, -32005),
    (StoreFailure, -32006),
    (UnknownMethod, METHOD_NOT_FOUND),
)


def fault(code: int, message: str) -> dict[str, Any]:
    """The member of a reply that says what went wrong."""
    return {"error": {"code": code, "message": message}}


def fault_for(error: TableDiceError, code: int | None = None) -> dict[str, Any]:
    """One of our errors as a fault, with the code that suits its kind unless one is given."""
    usual = next((code for kind, code in _CODES if isinstance(error, kind)), INVALID_PARAMS)
    message = str(error)
    for theirs, ours in _REWORDINGS:
        message = re.sub(theirs, ours, message, flags=re.DOTALL)
    reply = fault(code or usual, message)
    if isinstance(error, LimitExceeded):
        reply["error"]["data"] = {"limit": error.limit}
    elif isinstance(error, NotationError):
        reply["error"]["data"] = {"position": error.position}
    return reply
