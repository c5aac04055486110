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

# What follows the figure in a limit's message is advice for someone who is writing Python.
_PYTHON_ADVICE = re.compile(r"(?s)(limit is [\d,]+\.) .*Limits\(.*")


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
    reply = fault(code or usual, _PYTHON_ADVICE.sub(r"\1 Ask for less.", str(error)))
    if isinstance(error, LimitExceeded):
        reply["error"]["data"] = {"limit": error.limit}
    elif isinstance(error, NotationError):
        reply["error"]["data"] = {"position": error.position}
    return reply
