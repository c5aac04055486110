"""`tabledice tune`."""

from __future__ import annotations

import argparse
from fractions import Fraction

from tabledice._catalog import read_number
from tabledice.cli._charting import check_chart_argument
from tabledice.cli._grid import add_grid_arguments, read_grid
from tabledice.cli._options import add_method_arguments, limits_from, positive_count
from tabledice.cli._target import reader_from
from tabledice.cli._workbench import (
    MEASURES,
    add_report_arguments,
    add_workers_argument,
    show,
    wrapped,
)
from tabledice.design._tunings import tuned
from tabledice.design._wrappers import maximize, minimize
from tabledice.errors import InvalidValue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_grid_arguments(parser)
    parser.add_argument("--chance", type=_number, help="the chance wanted: 65%%, 0.65 or 2/3")
    parser.add_argument("--mean", type=_number, help="the mean wanted")
    for verb, end in (("maximi", "highest"), ("minimi", "lowest")):
        parser.add_argument(
            f"--{verb}ze",
            f"--{verb}se",
            nargs="?",
            const="",
            metavar="WHAT",
            help=f"look for the {end} figure, of WHAT if there are several",
        )
    parser.add_argument("--measure", metavar="WHAT", help=f"what to tune: {MEASURES}")
    parser.add_argument(
        "--top", type=positive_count, default=10, metavar="N", help="show N settings (default: 10)"
    )
    add_method_arguments(parser)
    add_workers_argument(parser)
    add_report_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Print the best settings."""
    if [args.chance, args.mean, args.maximize, args.minimize].count(None) != 3:
        raise InvalidValue(
            "Give one thing to aim for, as in --chance 65%, --mean 10, --maximize or --minimize."
        )
    named = args.maximize or args.minimize
    if named and args.measure:
        raise InvalidValue(f"Name the measure once, not as both {named!r} and {args.measure!r}.")
    measure = wrapped(named or args.measure, args)
    if args.maximize is not None:
        measure = maximize(measure)
    elif args.minimize is not None:
        measure = minimize(measure)
    check_chart_argument(args)
    grid, limits = read_grid(args.words, reader_from(args)), limits_from(args)
    table = tuned(grid, measure, args.chance, args.mean, args.top, args.workers, None, limits)
    return show(table, args)


def _number(text: str) -> int | Fraction:
    if (number := read_number(text)) is None:
        raise argparse.ArgumentTypeError(f"expected a number such as 0.65 or 2/3, not {text!r}")
    return number
