"""The web application: the page, and JSON-RPC at /rpc."""

from __future__ import annotations

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import attrs
import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from tabledice.errors import InvalidValue, LimitExceeded, StoreFailure
from tabledice.host._bodies import Bodies
from tabledice.host._guard import Guard, refused
from tabledice.host._keys import Doorkeeper, lock_for
from tabledice.host._traffic import Allowances, Lanes, News
from tabledice.vtt import Server
from tabledice.vtt._faults import INVALID_REQUEST
from tabledice.vtt._protocol import MOST_IN_A_BATCH
from tabledice.vtt._rpc import answer

# Less than the half minute after which phones and proxies give up on a silent request.
WAIT_SECONDS = 25.0
_UPKEEP_SECONDS = 0.5
# Only a message as short as this is parsed before it has a thread of its own.
_SHORT = 20_000
_LONGEST_LINK = 500


@attrs.frozen(kw_only=True)
class Options:
    """`lan_url` is the host's address on the local network, if it listens there."""

    rate: int
    longest_load: int
    lan_url: str | None = None
    origins: tuple[str, ...] = ()


class Host:
    """Serves one `Server` to strangers. `app` is the ASGI application."""

    def __init__(self, server: Server, options: Options) -> None:
        self.news = News()
        self._options = options
        self._shelf = server._tables.shelf
        self._doorkeeper = Doorkeeper(server)
        self._allowances = Allowances(options.rate)
        self._bodies = Bodies(options.longest_load)
        self._lanes = Lanes()
        # A system's own table may call scripts plain text, which browsers refuse to run.
        mimetypes.add_type("text/javascript", ".js")
        self._page = StaticFiles(packages=[("tabledice.host", "page")], html=True)
        self.app = Starlette(
            routes=[
                Route("/rpc", partial(self._post, self._rpc), methods=["POST"]),
                Route("/qr", partial(self._post, self._qr), methods=["POST"]),
                Route("/transport.js", self._transport),
                Mount("/", self._file),
            ],
            middleware=[
                Middleware(Guard, lan=bool(options.lan_url), origins=options.origins),
                Middleware(
                    CORSMiddleware,
                    allow_origins=options.origins,
                    allow_methods=["POST"],
                    allow_headers=["Authorization"],
                ),
            ],
            exception_handlers={LimitExceeded: _past_a_limit, ClientDisconnect: _gone},
            lifespan=self._running,
        )

    async def _post(
        self, respond: Callable[[Request, bytes, str], Awaitable[Response]], request: Request
    ) -> Response:
        # No other site's page can send this type without the browser asking us first.
        if request.headers.get("content-type", "").split(";")[0].lower() != "application/json":
            problem = InvalidValue("Send the header 'Content-Type: application/json'.")
            return refused(problem, 415, INVALID_REQUEST)
        key = _key(request)
        caller = lock_for(key) if self._doorkeeper.recognises(key) else _address(request)
        self._allowances.spend(caller)
        with self._allowances.serving(caller):
            async with self._bodies.read(request) as body:
                return await respond(request, body, caller)

    async def _rpc(self, request: Request, body: bytes, caller: str) -> Response:
        key, peeked = _key(request), _peek(body)
        if isinstance(peeked, list):
            self._allowances.spend(caller, min(len(peeked), MOST_IN_A_BATCH))
        method, given = _member(peeked, "method"), _member(peeked, "params")
        session = _member(given, "session")
        reply_now = partial(answer, body, partial(self._doorkeeper.call, key))
        if not isinstance(session, str):
            reply = await self._lanes.run((_address(request), method == "game.start"), reply_now)
        elif method == "game.wait":
            must_wait = partial(self._doorkeeper.must_wait, key, given)
            reply = await self._on_news(request, session, must_wait, reply_now)
        else:
            reply = await self._lanes.run(session, reply_now)
        return Response(reply, 200 if reply else 204, media_type="application/json")

    async def _on_news(
        self,
        request: Request,
        session: str,
        must_wait: Callable[[], bool],
        reply_now: Callable[[], str | None],
    ) -> str | None:
        """The reply, once the game has moved on or the time is up."""

        def reply_if_due() -> list[str | None]:
            return [] if must_wait() else [reply_now()]

        hanging_up = asyncio.ensure_future(request.receive())
        time_up = asyncio.ensure_future(asyncio.wait([hanging_up], timeout=WAIT_SECONDS))
        try:
            while not (time_up.done() or self.news.has_ended):
                change = self.news.next_of(session)
                for reply in await self._lanes.run(session, reply_if_due):
                    return reply
                changed = asyncio.ensure_future(change.wait())
                await asyncio.wait([time_up, changed], return_when=asyncio.FIRST_COMPLETED)
                changed.cancel()
        finally:
            hanging_up.cancel()
        return await self._lanes.run(session, reply_now)

    async def _qr(self, request: Request, body: bytes, caller: str) -> Response:
        """The squares of a link's QR code, for the page to draw. The link may hold a key."""
        link = _member(_peek(body), "link")
        if not (isinstance(link, str) and link.isascii() and 0 < len(link) <= _LONGEST_LINK):
            problem = InvalidValue(
                f'Send {{"link": ...}}, with at most {_LONGEST_LINK} characters.'
            )
            return refused(problem, 400)
        code = await self._lanes.run((_address(request), "qr"), partial(segno.make_qr, link))
        return JSONResponse(["".join(map(str, row)) for row in code.matrix_iter()])

    async def _transport(self, request: Request) -> Response:
        """Stands in for the page's own transport.js, which would start Python in the browser."""
        self._allowances.spend(_address(request))
        script = (
            'export const hostUrl = new URL("rpc", import.meta.url).href;\n'
            f"export const lanUrl = {json.dumps(self._options.lan_url)};\n"
        )
        return Response(script, media_type="text/javascript")

    async def _file(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._allowances.spend(_address(Request(scope)))
        await self._page(scope, receive, send)

    @asynccontextmanager
    async def _running(self, _: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def watcher(session: str) -> None:
            loop.call_soon_threadsafe(self.news.tell, session)

        self._shelf.watchers.append(watcher)
        upkeep = asyncio.create_task(self._upkeep())
        yield
        upkeep.cancel()
        self._shelf.watchers.remove(watcher)

    async def _upkeep(self) -> None:
        while True:
            await asyncio.sleep(_UPKEEP_SECONDS)
            self._allowances.forget_idle()
            self._shelf.drop_idle()
            with suppress(StoreFailure):  # The next request that it hinders will report it.
                if await run_in_threadpool(self._shelf.changed_elsewhere):
                    self.news.tell_all()


def _key(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _peek(body: bytes) -> object:
    """A first look at a message, to choose its lane. The server reads it again, strictly."""
    with suppress(ValueError, RecursionError):
        return json.loads(body) if len(body) <= _SHORT else None
    return None


def _member(data: object, name: str) -> Any:
    return data.get(name) if isinstance(data, dict) else None


async def _past_a_limit(_: Request, error: Any) -> Response:
    if error.limit == "rate":
        return refused(error, 429)
    return refused(error, 408 if error.limit == "time" else 413, INVALID_REQUEST)


async def _gone(_: Request, __: Exception) -> Response:
    return Response(status_code=400)
