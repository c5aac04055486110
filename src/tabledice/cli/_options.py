"""Options that several commands share."""

from __future__ import annotations

import argparse
import re

from tabledice import Limits
from tabledice._catalog import read_number
from tabledice.errors import InvalidValue

_LIMITS = {
    "dice": "dice in one roll",
    "outcomes": "different outcomes in a count",
    "work": "steps of work",
}


def positive_count(text: str) -> int:
    """An argparse type: `50000`, `50_000`, `50,000` or `5e4`."""
    match = re.fullmatch(
        r"([0-9]{1,30}|[0-9]{1,3}(?:[,_][0-9]{3}){1,9})(?:[eE]([0-9]{1,2}))?", text
    )
    count: int = int(match[1].replace(",", "")) * 10 ** int(match[2] or 0) if match else 0
    if count < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number above zero, not {text!r}")
    return count


def read_word(word: str) -> object:
    """A face, an option or a player as typed: a number, true or false, or else text."""
    number = read_number(word)
    if number is not None:
        return number
    return {"true": True, "false": False}.get(word.casefold(), word)


def add_limit_arguments(parser: argparse.ArgumentParser, defaults: Limits | None = None) -> None:
    """Add `--max-dice`, `--max-outcomes` and `--max-work`."""
    defaults = defaults or Limits()
    for name, what in _LIMITS.items():
        default = getattr(defaults, name)
        parser.add_argument(
            f"--max-{name}",
            type=positive_count,
            default=default,
            metavar="N",
            help=f"allow this many {what} (default: {default:,})",
        )


def add_method_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the two ways round what is too large to count exactly."""
    methods = parser.add_mutually_exclusive_group()
    methods.add_argument(
        "--approximate",
        action="store_true",
        help="work out loops in floats, which is far quicker and right to about nine places",
    )
    methods.add_argument(
        "--sample",
        type=positive_count,
        metavar="N",
        help="estimate from N rolls, for what is too large to count",
    )
    parser.add_argument("--seed", help="with --sample: the same seed gives the same estimate")


def check_method_arguments(args: argparse.Namespace) -> None:
    """Refuse a seed that would do nothing."""
    if args.seed is not None and not args.sample:
        raise InvalidValue("Exact odds need no seed. Leave out --seed, or add --sample N.")


def limits_from(args: argparse.Namespace) -> Limits:
    """The limits that the options ask for."""
    return Limits(**{name: getattr(args, f"max_{name}") for name in _LIMITS})


def print_json(data: object) -> None:
    """Print JSON on one line, in ASCII, so that any console and any pipe carries it unchanged."""
    import json

    print(json.dumps(data))
