"""The odds of an outcome's fields, and of theirs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from tabledice._odds.distribution import Distribution, weights_of
from tabledice._text.parts import (
    DEEPEST,
    WHOLE,
    Missing,
    is_quantity,
    kind_of,
    names_among,
    part_of,
    parts,
)
from tabledice.errors import InvalidValue, did_you_mean


def is_truth(odds: Distribution[Any]) -> bool:
    """Whether the only numbers among the outcomes are True and False."""
    return all(isinstance(value, bool) for value in weights_of(odds) if is_quantity(value))


def part_names(odds: Distribution[Any]) -> list[str]:
    if not any(map(parts, weights_of(odds))):
        return []
    return names_among(odds)


def part_odds(odds: Distribution[Any], name: str) -> Distribution[Any]:
    return odds.map(partial(part_of, name))


def kind_odds(odds: Distribution[Any]) -> Distribution[Any]:
    return odds.map(kind_of)


def field_odds(odds: Distribution[Any], path: str) -> Distribution[Any]:
    """The odds of the field at a path such as `colony.trade`. `value` is the whole outcome."""
    for name in path.split("."):
        names = part_names(odds)
        if name == WHOLE and name not in names:
            continue
        if name not in names and not set(weights_of(odds)) <= {None, Missing.FIELD}:
            known = f" The fields are: {', '.join(names)}." if names else " It is not a record."
            raise InvalidValue(
                f"The outcome has no field {name[:100]!r}.{did_you_mean(name, names) or known}"
            )
        odds = part_odds(odds, name)
    return odds


def leaves(odds: Distribution[Any], path: str = "") -> Iterator[tuple[str, Distribution[Any]]]:
    """The odds of the outcome and then of each field, by path, with records as their names."""
    names = part_names(odds) if path.count(".") < DEEPEST else []
    yield path, kind_odds(odds) if names else odds
    for name in names:
        yield from leaves(part_odds(odds, name), f"{path}.{name}" if path else name)
