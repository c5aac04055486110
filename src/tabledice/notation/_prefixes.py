"""The chat commands that may stand before a roll, and who may see the roll under each."""

from __future__ import annotations

import re

from tabledice.notation._source import Source
from tabledice.notation._tree import Visibility

_SEEN_BY: dict[str, Visibility] = {
    **dict.fromkeys(("/r", "/roll", "!r", "!roll", "/pr", "/publicroll"), "public"),
    **dict.fromkeys(("/gr", "/gmr", "/gmroll"), "gm"),
    **dict.fromkeys(("/br", "/broll", "/blindroll"), "blind"),
    **dict.fromkeys(("/sr", "/selfroll"), "self"),
}
PREFIX = re.compile(rf"(?:{'|'.join(_SEEN_BY)})(?![a-z])")


def read_prefix(source: Source, so_far: Visibility) -> Visibility:
    """Who may see the roll, after any command that comes next. None makes it public again."""
    found = source.match(PREFIX)
    if found is None or _SEEN_BY[found[0]] in ("public", so_far):
        return so_far
    if so_far != "public":
        raise source.error("Two commands disagree on who may see this. Keep one.", found.start())
    return _SEEN_BY[found[0]]
