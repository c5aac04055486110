"""What `tabledice serve` and `tabledice host` share."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from tabledice import Limits, Mechanic
from tabledice.cli._files import is_file_target, load_object
from tabledice.cli._options import add_limit_arguments, limits_from, positive_count
from tabledice.errors import InvalidValue
from tabledice.play import Game
from tabledice.vtt import Server, SQLiteStore

HOSTED_GAMES = "tabledice-games.db"


def add_server_arguments(parser: argparse.ArgumentParser, db: str | None, max_games: int) -> None:
    """Add the options that `server_from` reads, with these defaults."""
    parser.add_argument(
        "own",
        nargs="*",
        metavar="FILE.py:NAME",
        help="a mechanic or a game of your own, to offer beside the built-in ones",
    )
    parser.add_argument(
        "--db",
        default=db,
        metavar="FILE",
        help=f"keep the games in this file (default: {db or 'in memory alone'})",
    )
    parser.add_argument(
        "--max-games",
        type=positive_count,
        default=max_games,
        metavar="N",
        help=f"allow this many open games (default: {max_games:,})",
    )
    add_limit_arguments(parser, Limits.CHAT)


@contextmanager
def server_from(args: argparse.Namespace) -> Iterator[Server]:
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
    with nullcontext() if args.db is None else SQLiteStore(args.db) as store:
        yield Server(
            mechanics=mechanics,
            games=games,
            limits=limits_from(args),
            max_games=args.max_games,
            store=store,
        )
