"""Settling who goes first: everyone throws a d6, and those who tie throw again."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from typing import Any

from tabledice import Mechanic, constant, d6, together
from tabledice.errors import InvalidValue
from tabledice.play._throwers import thrown_by

Names = tuple[str, ...]


def roll_off(names: Iterable[str]) -> Mechanic[str]:
    """The one who throws highest on a d6. Those tied for highest throw again."""
    return _winner(_checked(names))


def roll_for_order(names: Iterable[str]) -> Mechanic[Names]:
    """Everyone, from the highest d6 down. Those who tie throw again among themselves."""
    return _order(_checked(names))


def _checked(names: Iterable[str]) -> Names:
    rollers = () if isinstance(names, str) else tuple(names)
    if not rollers or len(set(rollers)) < len(rollers):
        raise InvalidValue(f"Rolling off takes a list of different names, not {names!r}.")
    return rollers


# These are cached so that a game which rolls for the same people again counts the odds once.
@functools.lru_cache(maxsize=256)
def _winner(names: Names) -> Mechanic[str]:
    return constant(names[0]) if len(names) == 1 else _ranks(names).map(_leaders).then(_winner)


@functools.lru_cache(maxsize=256)
def _order(names: Names) -> Mechanic[Names]:
    return constant(names) if len(names) == 1 else _ranks(names).then(_order_within)


def _ranks(names: Names) -> Mechanic[tuple[Names, ...]]:
    """The names grouped by their throws, highest first, thrown again if all are equal."""
    throws: Mechanic[Any] = together(*(thrown_by(name, d6.label(name)) for name in names))
    return throws.map(functools.partial(_grouped, names)).reroll(_all_tied, times=None)


def _grouped(names: Names, throws: tuple[int, ...]) -> tuple[Names, ...]:
    return tuple(
        tuple(name for name, throw in zip(names, throws, strict=True) if throw == face)
        for face in sorted(set(throws), reverse=True)
    )


def _all_tied(ranks: tuple[Names, ...]) -> bool:
    return len(ranks) == 1


def _leaders(ranks: tuple[Names, ...]) -> Names:
    return ranks[0]


def _order_within(ranks: tuple[Names, ...]) -> Mechanic[Names]:
    orders: Mechanic[Any] = together(*map(_order, ranks))
    return orders.map(_joined)


def _joined(orders: tuple[Names, ...]) -> Names:
    return tuple(itertools.chain(*orders))
