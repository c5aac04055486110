"""`tabledice sweep`."""

from __future__ import annotations

import argparse

from tabledice.cli._charting import check_chart_argument
from tabledice.cli._grid import add_grid_arguments, read_grid
from tabledice.cli._options import add_method_arguments, limits_from
from tabledice.cli._target import reader_from
from tabledice.cli._workbench import (
    MEASURES,
    add_report_arguments,
    add_workers_argument,
    show,
    wrapped,
)
from tabledice.design._sweeps import swept


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_grid_arguments(parser)
    parser.add_argument(
        "--measure",
        action="append",
        metavar="WHAT",
        help=f"{MEASURES}, or a statistic (median, 'stdev(loot)', expected_rounds); "
        "may be repeated (default: every field)",
    )
    add_method_arguments(parser)
    add_workers_argument(parser)
    add_report_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Print the table."""
    check_chart_argument(args)
    measure, grid = wrapped(args.measure, args), read_grid(args.words, reader_from(args))
    return show(swept(grid, measure, args.workers, None, limits_from(args)), args)
