"""`tabledice serve`."""

from __future__ import annotations

import argparse
import json
import sys
from contextlib import redirect_stdout
from typing import Any

from tabledice import Limits, Mechanic
from tabledice.cli._files import is_file_target, load_object
from tabledice.cli._options import add_limit_arguments, limits_from, positive_count
from tabledice.errors import InvalidValue
from tabledice.play import Game
from tabledice.vtt import Server, schema
from tabledice.vtt._wire import lines_of

_WAITING = """\
Reading JSON-RPC 2.0 requests, one a line, until the input ends. Try:
{"jsonrpc": "2.0", "id": 1, "method": "roll", "params": {"expression": "2d6"}}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument(
        "own",
        nargs="*",
        metavar="FILE.py:NAME",
        help="a mechanic or a game of your own, to offer beside the built-in ones",
    )
    parser.add_argument("--schema", action="store_true", help="print the JSON Schema and stop")
    parser.add_argument(
        "--max-games",
        type=positive_count,
        default=100,
        metavar="N",
        help="allow this many open games (default: 100)",
    )
    add_limit_arguments(parser, Limits.CHAT)


def run(args: argparse.Namespace) -> int:
    """Answer each line of standard input with a line of standard output, until the input ends."""
    if args.schema:
        print(json.dumps(schema(), indent=2))
        return 0
    replies = sys.stdout
    # A stray print in the host's own rules would be taken for a reply.
    with redirect_stdout(sys.stderr):
        server = _server(args)
        if sys.stdin is None:  # It was closed, so the input has ended.
            return 0
        if sys.stdin.isatty():
            print(_WAITING)
        for line in lines_of(sys.stdin.buffer):
            if reply := server.handle(line):
                print(reply, file=replies, flush=True)
    return 0


def _server(args: argparse.Namespace) -> Server:
    mechanics: dict[str, Any] = {}
    games: list[Game[Any, Any]] = []
    for target in args.own:
        found = load_object(target) if is_file_target(target) else None
        if isinstance(found, type) and issubclass(found, Game):
            found = found()
        if isinstance(found, Game):
            games.append(found)
        elif isinstance(found, Mechanic) or callable(found):
            mechanics[target.rpartition(":")[2]] = found
        else:
            raise InvalidValue(f"{target} is no mechanic or game. Write it as heist.py:heist.")
    return Server(
        mechanics=mechanics, games=games, limits=limits_from(args), max_games=args.max_games
    )
