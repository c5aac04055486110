"""Wrappers that say how a measure is to be worked out, and which way to tune it.

The keywords of `sweep` and `tune` belong to the user's own parameters, so options go here.
"""

from __future__ import annotations

import secrets
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import attrs

from tabledice import Distribution, Limits, Mechanic, SeededDice
from tabledice._text.words import counted, value_text
from tabledice._values.notes import NO_NOTES
from tabledice._values.plain import whole
from tabledice.design._measures import Measure, Measures, Wrapper, name_of, unused
from tabledice.errors import InvalidValue

Direction = Literal["highest", "lowest"]

SAMPLED = "Sampled from"


@attrs.frozen
class Counting:
    """Odds worked out from the rules, in fractions or, for loops, in floats."""

    exact: bool = True

    def odds(self, mechanic: Mechanic[Any], limits: Limits | None) -> Distribution[Any]:
        return mechanic.odds(exact=self.exact, limits=limits)


@attrs.frozen
class Sampling:
    """Odds that tally so many rolls. Each outcome's weight is how often it came up."""

    rolls: int
    seed: int | str

    def odds(self, mechanic: Mechanic[Any], limits: Limits | None) -> Distribution[Any]:
        tally = Counter(mechanic.sample(self.rolls, seed=self.seed, limits=limits))
        return Distribution(tally)._noted(NO_NOTES, mechanic._ranking)

    def sentence(self) -> str:
        return (
            f"{SAMPLED} {counted(self.rolls, 'roll')} at each setting, with seed "
            f"{value_text(self.seed)}. Margins of error are at 95% confidence."
        )


Method = Counting | Sampling
EXACT, APPROXIMATE = Counting(), Counting(exact=False)


@attrs.frozen(eq=False)
class Wrapped(Wrapper):
    measures: Measures
    method: Method | None = None
    direction: Direction | None = None


def sampled(
    measure: Measures = None, *, rolls: int = 10_000, seed: int | str | None = None
) -> Wrapped:
    """`measure`, estimated from so many `rolls` at each setting of a sweep, with a margin of error.

    Without a seed, one is chosen and reported.
    """
    seed = secrets.randbelow(10**9) if seed is None else seed
    SeededDice(seed)  # A bad seed is refused now, not blamed on the first setting.
    return _with_method(measure, Sampling(whole(rolls, "rolls", 2), seed))


def approximate(measure: Measures = None) -> Wrapped:
    """`measure`, taken from `odds(exact=False)`, which counts long loops far sooner."""
    return _with_method(measure, APPROXIMATE)


def maximize(measure: Measure | None = None) -> Wrapped:
    """For `tune`: look for the settings where `measure` is highest."""
    return _with_direction(measure, "highest")


def minimize(measure: Measure | None = None) -> Wrapped:
    """For `tune`: look for the settings where `measure` is lowest."""
    return _with_direction(measure, "lowest")


def _with_method(measure: Measures, method: Method) -> Wrapped:
    inner = measure if isinstance(measure, Wrapped) else Wrapped(measure)
    if inner.method is not None:
        raise InvalidValue("Wrap a measure in sampled() or approximate() once, and not in both.")
    return attrs.evolve(inner, method=method)


def _with_direction(measure: Measures, direction: Direction) -> Wrapped:
    inner = measure if isinstance(measure, Wrapped) else Wrapped(measure)
    if inner.direction is not None:
        raise InvalidValue("Wrap a measure in maximize() or minimize() once, and not in both.")
    return attrs.evolve(inner, direction=direction)


class EveryField:
    """The measure when none is given."""


class Column(NamedTuple):
    """A measure, and how to get the odds that it reads."""

    measure: Measure
    method: Method


def columns_of(measures: Measures, method: Method = EXACT) -> dict[str, Column]:
    """One measure or several, unwrapped, by the name that heads each."""
    if isinstance(measures, Wrapped):
        if measures.direction is not None:
            raise InvalidValue(
                "maximize() and minimize() go around the whole measure of tune(). "
                "A sweep shows every setting, so give it the measure by itself."
            )
        return columns_of(measures.measures, measures.method or method)
    given: list[tuple[str | None, Measure]] = []
    if isinstance(measures, Mapping):
        given = [(str(name), measure) for name, measure in measures.items()]
    elif measures is not None:
        given = [
            (None, m) for m in (measures if isinstance(measures, list | tuple) else [measures])
        ]
    columns: dict[str, Column] = {}
    for title, measure in given:
        if isinstance(measure, Wrapped):
            found = columns_of(measure, method)
        else:
            found = {name_of(measure): Column(measure, method)}
        for name, column in found.items():
            if title is not None:
                name = title if len(found) == 1 else f"{title} {name}"
            columns[unused(name, columns)] = column
    return columns or {"": Column(EveryField(), method)}
