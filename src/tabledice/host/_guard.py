"""Keeping other sites out: from calling the host, framing it, or posing as it."""

from __future__ import annotations

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tabledice.errors import TableDiceError
from tabledice.vtt._faults import Forbidden
from tabledice.vtt._rpc import refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refused(error: TableDiceError, status: int, code: int | None = None) -> Response:
    """A refusal of a whole request, which a JSON-RPC client can read too."""
    headers = {"Retry-After": "1"} if status == 429 else None
    return Response(refusal(error, code), status, headers, "application/json")


class Guard:
    """Admits requests from the host's own page, from programs, and from the pages at `origins`."""

    def __init__(self, app: ASGIApp, *, lan: bool, origins: Collection[str]) -> None:
        self._app = app
        self._lan = lan
        self._origins = origins
        self._names = {"localhost", *(urlsplit(origin).hostname for origin in origins)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-store" if scope["method"] == "POST" else "no-cache"
            await send(message)

        objection = self._objection(Headers(scope=scope))
        app = refused(Forbidden(objection), 403) if objection else self._app
        return await app(scope, receive, send_guarded)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This host does not go by that name. Use the address that it printed."
        if headers.get("origin") not in (None, f"http://{host}", *self._origins):
            return (
                "Pages from other sites may not call this host, unless --allow-origin names them."
            )
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this machine, but cannot own a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or self._lan
        except ValueError:
            return False
