"""`tabledice list`."""

from __future__ import annotations

import argparse

from tabledice._catalog import builtin_games, builtin_mechanics, summary_of
from tabledice._text.console import Console
from tabledice.cli._options import print_json
from tabledice.errors import InvalidValue, did_you_mean


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument("word", nargs="?", default="", help="only names that contain this")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    """Print the built-in mechanics with their parameters, and the games."""
    every_mechanic, every_game = builtin_mechanics(), builtin_games()
    word = args.word.casefold()
    mechanics = [recipe for name, recipe in every_mechanic.items() if word in name]
    games = {name: summary_of(game) for name, game in every_game.items() if word in name}
    if not mechanics and not games:
        words = [part for name in [*every_mechanic, *every_game] for part in name.split(".")]
        raise InvalidValue(f"No built-in name contains {args.word!r}.{did_you_mean(word, words)}")
    if args.json:
        print_json(
            {
                "mechanics": [recipe.describe() for recipe in mechanics],
                "games": [{"name": name, "summary": summary} for name, summary in games.items()],
            }
        )
        return 0
    sections = {
        "Mechanics ([optional=default])": {recipe.usage: recipe.summary for recipe in mechanics},
        "Games": games,
    }
    print("\n\n".join(_section(title, entries) for title, entries in sections.items() if entries))
    return 0


def _section(title: str, entries: dict[str, str]) -> str:
    console = Console.current()
    lines = console.wrap(title)
    for usage, summary in entries.items():
        lines += console.wrap(usage, indent="  ", hang="    ")
        lines += console.wrap(summary, indent="      ", hang="      ", prose=True)
    return "\n".join(lines)
