"""`tabledice stored`."""

from __future__ import annotations

import argparse
from datetime import UTC, datetime
from pathlib import Path

from tabledice._text.words import counted, safe_text
from tabledice.cli._options import positive_count
from tabledice.cli._serving import HOSTED_GAMES
from tabledice.errors import InvalidValue
from tabledice.vtt import SQLiteStore, StoredGame


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument(
        "--db",
        default=HOSTED_GAMES,
        metavar="FILE",
        help=f"the file of games (default: {HOSTED_GAMES})",
    )
    removing = parser.add_mutually_exclusive_group()
    removing.add_argument("--remove", nargs="+", metavar="SESSION", help="delete these games")
    removing.add_argument(
        "--remove-idle",
        type=positive_count,
        metavar="DAYS",
        help="delete the games that nobody has played for this many days",
    )
    removing.add_argument("--remove-over", action="store_true", help="delete the finished games")


def run(args: argparse.Namespace) -> int:
    """List the stored games, or remove some and list those."""
    if not Path(args.db).exists():
        raise InvalidValue(f"There is no file {args.db}. Name the host's file with --db.")
    with SQLiteStore(args.db) as store:
        games = store.games()
        if args.remove or args.remove_idle or args.remove_over:
            games = _unwanted(games, args)
            for game in games:
                store.remove(game.session)
            print(f"Removed {counted(len(games), 'game', 'games')}.")
        elif not games:
            print("No games are stored.")
    if games:
        print(f"{'session':16}  {'last played':16}  {'revision':>8}  game")
    for game in games:
        played = f"{game.played.astimezone():%Y-%m-%d %H:%M}"
        name = f"{game.game} (over)" if game.is_over else game.game
        print(safe_text(f"{game.session:16}  {played}  {game.revision:8}  {name}"))
    return 0


def _unwanted(games: list[StoredGame], args: argparse.Namespace) -> list[StoredGame]:
    if args.remove_over:
        return [game for game in games if game.is_over]
    if args.remove_idle:
        now = datetime.now(UTC)
        return [game for game in games if (now - game.played).days >= args.remove_idle]
    if unknown := set(args.remove) - {game.session for game in games}:
        raise InvalidValue(f"No stored game has the session {min(unknown)!r}. None was removed.")
    return [game for game in games if game.session in args.remove]
