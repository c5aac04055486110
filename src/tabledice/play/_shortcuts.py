"""Commands that stand for many moves."""

from __future__ import annotations

import attrs

from tabledice.play._bots import Bot
from tabledice.play._moves import Event


@attrs.frozen
class Shortcut:
    """A command that stands for many moves, such as "fight on".

    `bot` moves for the people at the table until an event of the class `until`, or the game's end.
    A move that causes only `routine` events need not be told.
    """

    name: str
    meaning: str
    bot: Bot
    until: type[Event] | None = None
    routine: tuple[type[Event], ...] = ()
