"""What a command works on: dice notation, a built-in name or a user's file, with its arguments."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from typing import Any

import attrs

from tabledice import Mechanic
from tabledice._catalog import Reader, Recipe, find_mechanic, is_name, read_variable
from tabledice._catalog.recipes import not_a_mechanic
from tabledice.cli._files import is_file_target, load_object
from tabledice.errors import InvalidType, InvalidValue

_ASSIGNMENT = re.compile(r"(?s)([^\W\d][\w.-]*)=(.*)")
# Longer than any modifier that takes a condition, so that `5d10 cs=8` is still notation.
_STRAY_ARGUMENT = re.compile(r"([^\W\d]{3,}|\w+_\w+)=")


@attrs.frozen
class Target:
    """A recipe, and the arguments typed after it. Notation is a recipe with no parameters."""

    recipe: Recipe
    given: dict[str, str]
    reader: Reader

    @property
    def title(self) -> str:
        """The target as it was understood."""
        return " ".join([self.recipe.name, *(f"{k}={v}" for k, v in self.given.items())])

    def mechanic(self) -> Mechanic[Any]:
        """The mechanic, with each argument read by its parameter's annotation."""
        return self.recipe.make(self.given, self.reader)


def add_target_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the words of a target as `words`, and the options for notation."""
    parser.add_argument(
        "words",
        nargs="*",
        metavar="TARGET [NAME=VALUE ...]",
        help="dice notation (2d6+3), a built-in name (primitives.percentile rating=65) "
        "or something in your own file (heist.py:heist dice=4)",
    )
    add_notation_arguments(parser)


def add_notation_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--dialect` and `--var`."""
    parser.add_argument(
        "--dialect",
        default="default",
        metavar="NAME",
        help="whose notation to read: default, roll20, foundry or avrae",
    )
    parser.add_argument(
        "--var",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a number or dice for @NAME in notation; may be repeated",
    )


def reader_from(args: argparse.Namespace) -> Reader:
    """The reader for `--dialect` and `--var`."""
    variables = {}
    for text in args.var:
        name, equals, value = text.partition("=")
        name = name.strip().removeprefix("@")
        if not (name and equals and value.strip()):
            raise InvalidValue(
                f"--var takes a name and a value, as in str=3 or sneak=3d6, not {text!r}."
            )
        if name in variables:
            raise InvalidValue(f"--var gives {name} twice.")
        variables[name] = read_variable(value)
    reader = Reader(args.dialect, variables or None)
    if args.dialect != "default":
        reader.notation("1")  # a mistyped dialect is refused even if no notation is read
    return reader


def read_target(words: Sequence[str], reader: Reader) -> Target:
    """The target that these words of a command line give."""
    if len(words) == 1 and not is_file_target(words[0]):
        # A whole target in one pair of quotes.
        first, *rest = words[0].split() or [""]
        if rest and _ASSIGNMENT.match(rest[0]) and (is_name(first) or is_file_target(first)):
            words = [first, *rest]
    if not "".join(words).strip():
        raise InvalidValue(
            "Give dice notation such as 2d6+3, a name from `tabledice list`, or file.py:name."
        )
    if is_file_target(words[0]):
        return Target(_recipe_in_file(words[0]), assignments(words[1:]), reader)
    if is_name(words[0]) and not (len(words) > 1 and words[1].startswith("(")):
        return Target(find_mechanic(words[0]), assignments(words[1:]), reader)
    _refuse_arguments(words)
    mechanic = reader.notation(" ".join(words))
    return Target(Recipe(str(mechanic), mechanic), {}, reader)


def _recipe_in_file(target: str) -> Recipe:
    found = load_object(target)
    if not (isinstance(found, Mechanic) or callable(found)):
        raise InvalidType(f"{target} is {not_a_mechanic(found)}")
    return Recipe(target, found)


def _refuse_arguments(words: Sequence[str]) -> None:
    for word in words[1:]:
        if word.startswith("#"):
            return
        if _STRAY_ARGUMENT.match(word):
            raise InvalidValue(
                f"Dice notation takes no arguments such as {word!r}. Options begin with two "
                f"dashes (--seed 7), a variable is set by --var {word}, and a comment follows #."
            )


def assignments(words: Sequence[str]) -> dict[str, str]:
    """`name=value` words by name. A value may run on over several words: `against=1d20 + 3`."""
    given: dict[str, str] = {}
    name = None
    for word in words:
        if match := _ASSIGNMENT.fullmatch(word):
            name = match[1].replace("-", "_")
            if name in given:
                raise InvalidValue(f"{name} is given twice.")
            given[name] = match[2]
        elif name is None:
            raise InvalidValue(f"Write each argument as name=value, with no spaces, not {word!r}.")
        else:
            given[name] += f" {word}"
    return given
