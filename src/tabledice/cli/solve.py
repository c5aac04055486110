"""`tabledice solve`."""

from __future__ import annotations

import argparse
import json
from fractions import Fraction
from typing import Any

from tabledice import Plan
from tabledice._plans.strategies import worth_text
from tabledice._text.pages import Page
from tabledice._text.words import fraction_text, player_text
from tabledice.cli._charting import check_chart_argument, save_chart
from tabledice.cli._options import print_json, read_word
from tabledice.cli._solving import add_goal_arguments, plan_from
from tabledice.cli._target import add_target_arguments, assignments, read_target, reader_from
from tabledice.cli._workbench import add_report_arguments
from tabledice.design._scores import value_json
from tabledice.errors import InvalidValue

_MOST_LINES = 100
_SEE_ALL = "Add --all to see them, or narrow the table with --where."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    add_target_arguments(parser)
    add_goal_arguments(parser)
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="FACT=VALUE",
        help="show only these situations; may be repeated",
    )
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--all", action="store_true", help="show every rule, however many")
    extent.add_argument("--no-table", action="store_true", help="show only the value")
    add_report_arguments(parser)


def run(args: argparse.Namespace) -> int:
    """Print what the target is worth with best play, and the strategy."""
    if args.no_table and (args.where or args.csv or args.chart):
        raise InvalidValue("--where, --csv and --chart need the table, so leave out --no-table.")
    check_chart_argument(args)
    where = {name: read_word(text) for name, text in assignments(args.where).items()}
    target = read_target(args.words, reader_from(args))
    plan = plan_from(args, target.mechanic(), not args.no_table)
    table = None if args.no_table else plan.table().where(where)
    summary = Page(target.title, [], [_value_sentence(plan), *plan._solution.notes.sentences()])
    if args.json:
        print_json(value_json(plan) | (json.loads(table.to_json()) if table else {}))
    elif table and args.csv:
        print(table.to_csv(), end="")
    elif args.markdown:
        print(summary.markdown() + (f"\n{table.to_markdown()}" if table else ""), end="")
    else:
        print(summary.text())
        if table:
            print(f"\n{table._text(None if args.all else _MOST_LINES, _SEE_ALL)}")
    save_chart(args, table)
    return 0


def _value_sentence(plan: Plan[Any, Any]) -> str:
    solution, value = plan._solution, plan.value
    text = worth_text(value, solution.is_chance)
    if not solution.question.exact:
        text += f" ({value:.10g})"
    elif Fraction(value).denominator > 1:
        exact = fraction_text(abs(value.numerator), value.denominator)
        text += f" ({'-' * (value < 0)}{exact})" if exact else f" ({float(value):.10g})"
    player = solution.question.player
    whose = "" if player is None else f" for {player_text(player)}"
    return (
        f"With best play, the {'chance' if solution.is_chance else 'mean score'}{whose} is {text}."
    )
