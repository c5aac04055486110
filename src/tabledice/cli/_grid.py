"""Targets whose arguments take several values: `dice=1..6`, `die=d6,d8`, `rating=10..90:20`."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from tabledice import Mechanic
from tabledice._catalog import Reader, is_name, read_number
from tabledice._catalog.arguments import check_names, is_written_with_commas
from tabledice._catalog.values import split_outside_brackets
from tabledice._values.plain import number_text
from tabledice.cli._files import is_file_target
from tabledice.cli._target import add_notation_arguments, assignments, read_target
from tabledice.design._contenders import MOST_CONTENDERS
from tabledice.design._grids import (
    MOST_POINTS,
    Candidate,
    Grid,
    notation_maker,
    setting_text,
    too_many_points,
)
from tabledice.design._measures import unused
from tabledice.design._work import blaming
from tabledice.errors import InvalidValue

_ARGUMENT = re.compile(r"([^\W\d][\w.-]*)=")
_RANGE = re.compile(r"([-+−]?[\d./%]*?\d%?)\s*\.\.\s*([^:]*)(?::(.*))?")


def add_grid_arguments(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    """Add the words of one target, or of `several`, and the options for notation."""
    parser.add_argument(
        "words",
        nargs="*",
        metavar="TARGET [NAME=VALUES ...]",
        help=("each is " if several else "")
        + "a built-in name, file.py:name or dice notation, which may have @variables. "
        "VALUES is one value, a list (die=d6,d8) or a range (dice=1..6, rating=10..90:20)",
    )
    add_notation_arguments(parser)


def read_grid(words: Sequence[str], reader: Reader) -> Grid:
    """The grid that one target and its arguments give."""
    if not words or _is_named(words[0]):
        target = read_target(words, reader)
        recipe, given = target.recipe, target.given
        check_names(recipe.name, recipe.parameters, given)
        name, make = recipe.name, partial(recipe.make, reader=reader)
        lists = [path for path in given if is_written_with_commas(recipe.annotation(path))]
        choices = {
            path: [Candidate(_label(text), text) for text in _values(path, typed, path in lists)]
            for path, typed in given.items()
        }
        return _grid(name, make, choices)
    end = next((n for n in range(1, len(words)) if _ARGUMENT.match(words[n])), len(words))
    name, given = " ".join(words[:end]), assignments(words[end:])
    numbers = {
        variable: [_variable(variable, text) for text in _values(variable, typed, False)]
        for variable, typed in given.items()
    }
    return _grid(name, notation_maker(name, given, reader), numbers)


def read_mechanics(words: Sequence[str], reader: Reader) -> dict[str, Mechanic[Any]]:
    """The mechanics of several targets, by name: one for each combination of their arguments."""
    mechanics: dict[str, Mechanic[Any]] = {}
    for group in _targets(words) or [[]]:
        grid = read_grid(group, reader)
        if len(mechanics) + len(grid) > MOST_CONTENDERS:
            raise InvalidValue(f"Give at most {MOST_CONTENDERS} mechanics, or use sweep.")
        for labels, arguments in grid.points():
            name = f"{grid.title} {setting_text(labels)}".rstrip()
            with blaming(f"In {name[:100]}"):
                mechanics[unused(name, mechanics)] = grid.make(arguments)
    return mechanics


def _is_named(word: str) -> bool:
    first = word if is_file_target(word) else next(iter(word.split()), "")
    return not first or is_file_target(first) or (is_name(first) and "(" not in word.split("=")[0])


def _targets(words: Sequence[str]) -> list[list[str]]:
    groups: list[list[str]] = []
    for word in words:
        if groups and _ARGUMENT.match(word) and not re.match(r"(?i)d(\d+|f)\w*=", word):
            groups[-1].append(word)
        elif groups and re.match(r"[+*/<>=]|-$", word):
            raise InvalidValue(f'Each word is one mechanic, so quote spaces: "2d6 + 3". See {word}')
        else:
            groups.append([word])
    return groups


def _grid(name: str, make: Any, choices: dict[str, list[Candidate]]) -> Grid:
    axes = {path: found for path, found in choices.items() if len(found) != 1}
    return Grid(name, make, axes, {p: found[0] for p, found in choices.items() if p not in axes})


def _label(text: str) -> object:
    number = read_number(text)
    return {"true": True, "false": False}.get(text.casefold(), text) if number is None else number


def _variable(name: str, text: str) -> Candidate:
    if (number := read_number(text)) is None:
        raise InvalidValue(f"@{name} must be a number, not {text[:100]!r}.")
    return Candidate(number, number)


def _values(name: str, typed: str, is_list: bool) -> list[str]:
    """Commas part the values, unless there are semicolons or one value is itself a list."""
    items = list(split_outside_brackets(typed, ";"))
    if len(items) > 1:
        items = items if items[-1] else items[:-1]
    elif not is_list:
        items = list(split_outside_brackets(typed, ","))
    if len(items) > 1 and not all(items):
        raise InvalidValue(f"A value is missing in {name}={typed[:100]}.")
    return [value for item in items for value in _expanded(name, item)]


def _expanded(name: str, item: str) -> list[str]:
    match = _RANGE.fullmatch(item)
    if not match:
        return [item]
    first, last, step = (read_number(part) for part in match.groups("1"))
    if first is None or last is None or step is None or step <= 0 or match[2].startswith("."):
        raise InvalidValue(
            f"{name}={item[:100]} is not a range. Write 1..6, or 10..90:20 for steps of 20."
        )
    count = abs(Fraction(last - first)) // step + 1
    if count > MOST_POINTS:
        raise too_many_points()
    values = [first + (step if first <= last else -step) * n for n in range(count)]
    if "%" in item and not (match[3] and all("%" in part for part in match.groups())):
        raise InvalidValue(f"Give a range of percentages a step, as in {name}=10%..90%:20%.")
    return list(map(number_text, values))
