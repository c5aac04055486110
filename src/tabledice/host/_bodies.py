"""Reading a request's body, and refusing it as soon as it is known to be too long."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from starlette.requests import Request

from tabledice.errors import LimitExceeded
from tabledice.vtt._wire import LONGEST_LINE, OPENING, opens_as_load, too_long

SENDING_SECONDS = 120.0


class Bodies:
    """Only a `game.load` may be longer than a message, and only one such is held at a time."""

    def __init__(self, longest_load: int) -> None:
        self._longest = max(longest_load, LONGEST_LINE)
        self._long_load = asyncio.Lock()

    @asynccontextmanager
    async def read(self, request: Request) -> AsyncIterator[bytes]:
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(SENDING_SECONDS):
                    body = await self._received(request, held)
            except TimeoutError:
                message = f"A request must arrive within {SENDING_SECONDS:g} seconds."
                raise LimitExceeded(message, "time") from None
            yield body

    async def _received(self, request: Request, held: AsyncExitStack) -> bytes:
        declared = int(request.headers.get("content-length", 0))
        self._check_length(declared)
        body, is_long_load = bytearray(), False
        async for piece in request.stream():
            body += piece
            self._check_length(len(body))
            if is_long_load or max(declared, len(body)) <= LONGEST_LINE or len(body) < OPENING:
                continue
            if not opens_as_load(bytes(body[:OPENING])):
                raise too_long()
            if self._long_load.locked():
                raise LimitExceeded("Another long game is being loaded. Wait a moment.", "rate")
            await held.enter_async_context(self._long_load)
            is_long_load = True
        return bytes(body)

    def _check_length(self, length: int) -> None:
        if length > self._longest:
            raise LimitExceeded(
                f"A message may have at most {LONGEST_LINE:,} bytes, and a game.load "
                f"{self._longest:,}. `tabledice host --max-save` raises the second.",
                "line",
            )
