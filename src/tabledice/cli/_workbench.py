"""Options and output that the designer's commands share."""

from __future__ import annotations

import argparse

from tabledice.cli._charting import add_chart_argument, save_chart
from tabledice.cli._options import add_limit_arguments, check_method_arguments, positive_count
from tabledice.design._measures import Measures
from tabledice.design._reports import Report
from tabledice.design._wrappers import Wrapped, approximate, sampled

MEASURES = "a field (passed) or a condition ('>=15', 'loot>=2', winner=attacker)"


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the output formats, `--chart` and the limits."""
    formats = parser.add_mutually_exclusive_group()
    for name, title in (("json", "JSON"), ("csv", "CSV"), ("markdown", "Markdown")):
        formats.add_argument(f"--{name}", action="store_true", help=f"print {title}")
    add_chart_argument(parser)
    add_limit_arguments(parser)


def add_workers_argument(parser: argparse.ArgumentParser) -> None:
    """Add `--workers`."""
    parser.add_argument(
        "--workers",
        type=positive_count,
        default=1,
        metavar="N",
        help="share the work among N processes; the result is the same (default: 1)",
    )


def wrapped(measure: Measures, args: argparse.Namespace) -> Wrapped:
    """The measure as `--sample` or `--approximate` asks for it."""
    check_method_arguments(args)
    if args.sample:
        return sampled(measure, rolls=args.sample, seed=args.seed)
    return approximate(measure) if args.approximate else Wrapped(measure)


def show(report: Report, args: argparse.Namespace) -> int:
    """Print the report, and then draw it, so that a chart's failure loses no figures."""
    if args.csv or args.markdown:
        print(report.to_csv() if args.csv else report.to_markdown(), end="")
    else:
        print(report.to_json() if args.json else report)
    save_chart(args, report)
    return 0
