"""The options that say what best play is, which `solve` and `roll --advice` share."""

from __future__ import annotations

import argparse
from typing import Any

from tabledice import Mechanic, Plan
from tabledice.cli._files import is_file_target, load_object
from tabledice.cli._options import limits_from, read_word
from tabledice.errors import InvalidType


def add_goal_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--score`, `--minimize`, `--player` and `--approximate`."""
    parser.add_argument(
        "--score",
        metavar="WHAT",
        help="what to play for: a field (loot), a condition ('>=15', winner=attacker), "
        "expected_rounds, or a function in a file (heist.py:score) (default: the value)",
    )
    parser.add_argument(
        "--minimize", "--minimise", action="store_true", help="play for the lowest score"
    )
    parser.add_argument(
        "--player", metavar="NAME", help="whose score it is; the others play against them"
    )
    parser.add_argument(
        "--approximate",
        action="store_true",
        help="solve in floats, which is far quicker and right to about nine places",
    )


def has_goal(args: argparse.Namespace) -> bool:
    """Whether any of those options is given."""
    return args.minimize or args.approximate or (args.score, args.player) != (None, None)


def plan_from(args: argparse.Namespace, target: Mechanic[Any], for_table: bool) -> Plan[Any, Any]:
    """The best play of the target, by those options."""
    from tabledice.design._scores import plan_for

    score = args.score
    if score is not None and is_file_target(score) and not callable(score := load_object(score)):
        raise InvalidType(f"{args.score} is not a function, so it cannot be a score.")
    return plan_for(
        target,
        score=score,
        minimize=args.minimize,
        player=None if args.player is None else read_word(args.player),
        exact=not args.approximate,
        limits=limits_from(args),
        for_table=for_table,
    )
