"""`tabledice chart`."""

from __future__ import annotations

import argparse

from tabledice._text.words import safe_text
from tabledice.cli._charting import check_chart_argument
from tabledice.cli._grid import add_grid_arguments, read_mechanics
from tabledice.cli._options import add_limit_arguments, limits_from
from tabledice.cli._target import reader_from
from tabledice.cli._workbench import MEASURES
from tabledice.design import chart
from tabledice.errors import InvalidValue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_grid_arguments(parser, several=True)
    parser.add_argument(
        "--output", "--chart", dest="chart", metavar="FILE", help="a .png, .svg or .pdf to write"
    )
    kinds = parser.add_mutually_exclusive_group()
    for kind, more in (("chance", ""), ("at_least", " or more"), ("at_most", " or less")):
        kinds.add_argument(
            f"--{kind.replace('_', '-')}",
            dest="kind",
            action="store_const",
            const=kind,
            help=f"draw the chance of each value{more}",
        )
    parser.add_argument("--measure", metavar="WHAT", help=f"what to draw: {MEASURES}")
    parser.add_argument("--title", metavar="TEXT", help="a title of your own")
    add_limit_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Draw the targets, overlaid, to a file."""
    if args.chart is None:
        raise InvalidValue("Say where to save the chart, as in --output odds.png.")
    check_chart_argument(args)
    chart(
        read_mechanics(args.words, reader_from(args)),
        kind=args.kind,
        measure=args.measure,
        title=args.title,
        output=args.chart,
        limits=limits_from(args),
    )
    print(f"Saved {safe_text(args.chart)}.")
    return 0
