"""A function that gives mechanics, and the values to try for each of its parameters."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import islice, product
from typing import Any, TypeAlias

import attrs

from tabledice import Mechanic
from tabledice._catalog import Reader, Recipe, find_mechanic, is_name
from tabledice._catalog.arguments import check_names, read_arguments, takes_list
from tabledice._catalog.recipes import not_a_mechanic
from tabledice._text.words import value_text
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import fields, is_number, shown
from tabledice._values.ranking import NATURAL
from tabledice.design._reports import Row
from tabledice.errors import InvalidType, InvalidValue

Subject: TypeAlias = str | Callable[..., Mechanic[Any]] | Mechanic[Any]

MOST_POINTS = 100_000


@attrs.frozen
class Candidate:
    """One value of a parameter: what the table shows, and what the function is given."""

    label: object
    value: object


@attrs.frozen
class Grid:
    """Every combination of `axes`, with the `fixed` arguments. `make` builds one's mechanic."""

    name: str
    make: Callable[[Row], Mechanic[Any]]
    axes: dict[str, list[Candidate]]
    fixed: dict[str, Candidate]

    def __attrs_post_init__(self) -> None:
        for name, choices in self.axes.items():
            if not choices:
                raise InvalidValue(f"{name} has no values to try.")
        if len(self) > MOST_POINTS:
            raise too_many_points()

    def __len__(self) -> int:
        return min(math.prod(map(len, self.axes.values())), MOST_POINTS + 1)

    @property
    def title(self) -> str:
        fixed = {name: choice.label for name, choice in self.fixed.items()}
        return f"{self.name} {setting_text(fixed)}".rstrip()

    def points(self) -> Iterator[tuple[Row, Row]]:
        """Each point's labels, and its arguments. The last parameter changes fastest."""
        for choices in product(*self.axes.values()):
            chosen = dict(zip(self.axes, choices, strict=True))
            labels = {name: choice.label for name, choice in chosen.items()}
            yield labels, {name: choice.value for name, choice in (self.fixed | chosen).items()}


def too_many_points() -> InvalidValue:
    return InvalidValue(f"That is more than {MOST_POINTS:,} settings. Try fewer values.")


def setting_text(setting: Row) -> str:
    return " ".join(f"{name}={value_text(value)}" for name, value in setting.items())


def grid_of(subject: Subject, named: Mapping[str, object] | None, given: Row) -> Grid:
    """The grid for arguments given in Python, in the mapping `named` or as keywords."""
    if named is not None and not (isinstance(named, Mapping) and all(map(_is_text, named))):
        raise InvalidType(f"grid maps names to values, as in {{'dice': [1, 2]}}: {shown(named)}.")
    for name in named or {}:
        if name in given:
            raise InvalidValue(f"{name} is given twice.")
    given = {**(named or {}), **given}
    lists = []
    if isinstance(subject, str) and not is_name(subject.strip()):
        title, make = subject, notation_maker(subject, given, Reader())
    else:
        recipe = _recipe(subject)
        check_names(recipe.name, recipe.parameters, given)
        title, make = recipe.name, partial(_called, recipe)
        lists = [name for name in given if takes_list(recipe.annotation(name))]
    choices = {name: _choices(value, name in lists) for name, value in given.items()}
    axes = {name: found for name, found in choices.items() if found is not None}
    fixed = {name: Candidate(value, value) for name, value in given.items() if name not in axes}
    return Grid(title, make, axes, fixed)


def notation_maker(
    text: str, names: Iterable[str], reader: Reader
) -> Callable[[Row], Mechanic[Any]]:
    """What builds dice notation, given values for its `@name` variables."""
    for name in names:
        if not re.search(rf"@\{{?{re.escape(name)}(?!\w)", text):
            raise InvalidValue(
                f"{text[:100]!r} has no variable @{name}. To vary dice notation, write it with "
                "variables, as in (@dice)d6+@bonus."
            )
    return partial(_parsed, text, reader)


def _is_text(name: object) -> bool:
    return isinstance(name, str)


def _parsed(text: str, reader: Reader, variables: Row) -> Mechanic[Any]:
    return attrs.evolve(reader, variables={**(reader.variables or {}), **variables}).notation(text)


def _recipe(subject: object) -> Recipe:
    if isinstance(subject, str):
        return find_mechanic(subject.strip())
    if isinstance(subject, Mechanic):
        return Recipe(str(subject), subject)
    if not callable(subject):
        raise InvalidType(
            f"Give a function that makes a mechanic. This is {not_a_mechanic(subject)}"
        )
    name = getattr(subject.func if isinstance(subject, partial) else subject, "__name__", "<")
    return Recipe("mechanic" if name.startswith("<") else name, subject)


def _called(recipe: Recipe, arguments: Row) -> Mechanic[Any]:
    """The mechanic for Python values, among which `rules.ties` is a field of the record `rules`."""
    dotted = {path: value for path, value in arguments.items() if "." in path}
    owners = {name: recipe.parameters[name] for name in (path.split(".")[0] for path in dotted)}
    return recipe.call(arguments | read_arguments(recipe.name, owners, dotted, Reader(json=True)))


def _choices(given: object, takes_a_list: bool) -> list[Candidate] | None:
    """The values to try, or None if `given` is itself the one value."""
    if isinstance(given, Mapping):
        return [Candidate(label, value) for label, value in given.items()]
    if not _is_several(given):
        return None
    values = list(islice(given, MOST_POINTS + 1))  # type: ignore[call-overload]
    if takes_a_list and not (values and all(map(_is_several, values))):
        return None
    values = NATURAL.sorted(values) if isinstance(given, Set) else list(map(_native, values))
    return [Candidate(value, value) for value in values]


def _is_several(given: object) -> bool:
    is_one = isinstance(given, str | bytes | NotAValue) or fields(given) is not None
    return isinstance(given, Iterable) and not is_one


def _native(value: Any) -> object:
    """One of NumPy's numbers as one of Python's."""
    return value.item() if is_number(value) and hasattr(value, "item") else value
