"""For plugins and bots: a JSON-RPC server, and rolls and events written for a chat."""

from tabledice.vtt._dice_so_nice import as_dice_so_nice
from tabledice.vtt._render import as_html, as_markdown, as_text
from tabledice.vtt._server import Server, schema
from tabledice.vtt._store import SQLiteStore, StoredGame

__all__ = [
    "SQLiteStore",
    "Server",
    "StoredGame",
    "as_dice_so_nice",
    "as_html",
    "as_markdown",
    "as_text",
    "schema",
]
