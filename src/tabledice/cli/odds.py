"""`tabledice odds`."""

from __future__ import annotations

import argparse
from collections import Counter
from typing import Any

from tabledice import Distribution, Mechanic
from tabledice._text.console import Console
from tabledice._text.words import counted, safe_text
from tabledice.cli._charting import add_chart_argument, check_chart_argument, save_chart
from tabledice.cli._options import (
    add_limit_arguments,
    add_method_arguments,
    check_method_arguments,
    limits_from,
    print_json,
)
from tabledice.cli._target import add_target_arguments, read_target, reader_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_target_arguments(parser)
    parser.add_argument("--all", action="store_true", help="show every outcome, however many")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON, with every outcome")
    formats.add_argument("--csv", action="store_true", help="print CSV, with every outcome")
    add_method_arguments(parser)
    add_chart_argument(parser)
    add_limit_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Print the target's odds."""
    check_method_arguments(args)
    check_chart_argument(args)
    target = read_target(args.words, reader_from(args))
    mechanic = target.mechanic()
    if args.sample:
        odds = _tally(mechanic, args)
    else:
        odds = mechanic.odds(exact=not args.approximate, limits=limits_from(args))
    sampled = f" (sampled from {counted(args.sample, 'roll')})" if args.sample else ""
    save_chart(args, {target.title + sampled: odds})
    if args.json:
        extras = {"sampled": args.sample, "seed": args.seed}
        print_json(odds._json() | {key: extra for key, extra in extras.items() if extra})
        return 0
    if args.csv:
        print(odds.to_csv(), end="")
        return 0
    table = odds._page(every_row=args.all, sampled=args.sample, way_to_every_row="--all").text()
    print(*Console.current().wrap(safe_text(target.title)), "", table, sep="\n")
    return 0


def _tally(mechanic: Mechanic[Any], args: argparse.Namespace) -> Distribution[Any]:
    rolls = mechanic.sample(args.sample, seed=args.seed, limits=limits_from(args))
    return Distribution(Counter(rolls))
