"""One use of a button, menu or form, and the function that each address leads to."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import discord

from .club import Club, Json, Refused, Table
from .screens import Form, Screen

_log = logging.getLogger(__name__)

NOT_POSTED = (
    "That is done, but I could not post it in the channel. Check that I may send messages, embed "
    "links and attach files there, then use /table."
)


@dataclass
class Visit:
    """A user at a table. `answers` come from a form, and `notice` heads the reply."""

    club: Club
    table: Table
    user: int
    channel: discord.PartialMessageable
    answers: Sequence[str] = ()
    moderates: bool = False
    notice: str = ""
    has_posted: bool = False

    @property
    def listing(self) -> Json:
        return self.club.games[self.table.game]

    @property
    def player(self) -> str | None:
        return self.table.player_of(self.user)

    def to(self, verb: str, *parts: object) -> str:
        return ":".join(map(str, (verb, self.table.key, *parts)))

    def must_host(self, deed: str) -> None:
        if self.user != self.table.host:
            raise Refused(f"Only the host, who used /play, can {deed}.")

    async def ask(self, method: str, **params: object) -> Json:
        return await self.club.call(method, session=self.table.session, **params)

    async def post(self, screen: Screen) -> int:
        parts, files = screen.parts()
        message = await self.channel.send(**parts, files=files)
        self.has_posted = True
        return message.id

    async def put_up(self, board: Screen, *, in_place: bool = False) -> None:
        """Replace the channel's board, where it stands or at the foot of the channel."""
        old = self.table.board and self.channel.get_partial_message(self.table.board)
        if old and in_place:
            with suppress(discord.NotFound):
                parts, files = board.parts()
                await old.edit(**parts, attachments=files)
                return
        self.table.board = await self.post(board)
        self.club.keep(self.table)
        if old:
            with suppress(discord.HTTPException):
                await old.delete()

    async def tell(self, posting: Awaitable[None]) -> None:
        """What has been done stands even if the channel cannot be told, so the reply goes on."""
        try:
            await posting
        except discord.HTTPException as error:
            _log.warning("Cannot post in channel %s: %s", self.table.channel, error)
            self.notice = NOT_POSTED


class Route(NamedTuple):
    """`started` is whether the game must have begun, or None if either will do."""

    handler: Callable[..., Awaitable[Any]]
    started: bool | None
    opens_form: bool


ROUTES: dict[str, Route] = {}
_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[Screen | Form]])


def route(*, started: bool | None, opens_form: bool = False) -> Callable[[_Handler], _Handler]:
    """Send the addresses that begin with a function's name to it, with their other parts."""

    def register(handler: _Handler) -> _Handler:
        ROUTES[handler.__name__] = Route(handler, started, opens_form)
        return handler

    return register
