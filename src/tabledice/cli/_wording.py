"""The library's advice, with a command's options where it speaks of Python."""

from __future__ import annotations

import argparse
import re

from tabledice.errors import LimitExceeded

# The option that a command must have, the library's words, and the command's.
_REWORDINGS = (
    ("words", r"Use solve\(mechanic\)", "Use `tabledice solve`"),
    ("words", r"or mechanic\.played\(policy\)", "or add .played(policy) in your file"),
    ("words", r": add one of (.*) to the choices\.", r", among \1. Use `tabledice solve`."),
    ("approximate", r"exact=False", "--approximate"),
    ("score", r"solve\(\) needs a score for it, as in .*", "give a score, as in --score FIELD "
     "or --score win. Add =VALUE to a field to make it a condition."),
    ("score", r"solve\(\.\.\., player='?(.*?)'?\)", r"--player \1"),
    ("score", r"minimize=True", "--minimize"),
    ("score", r"solve\(\) cannot take", "Best play cannot be found with"),
    ("where", r"where\((\w+=.*)\)\.$", r"--where \1."),
)  # fmt: skip


def reworded(message: str, error: Exception, args: argparse.Namespace) -> str:
    """The message of one of our errors."""
    for option, theirs, ours in _REWORDINGS:
        if hasattr(args, option):
            message = re.sub(theirs, ours, message)
    if not isinstance(error, LimitExceeded):
        return message
    option = f"--max-{error.limit} N"
    if hasattr(args, f"max_{error.limit}"):
        message = message.replace(f"limits=Limits({error.limit}=...)", option)
        if option not in message:
            message += f" {option} raises this limit."
    if hasattr(args, "sample") and args.sample is None:
        message = message.replace("with sample()", "with --sample 10000 (sampled, not exact)")
    return message
