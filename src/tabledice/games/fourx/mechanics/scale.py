"""The AP scale of Mayfair's DC Heroes, on which every point doubles what it measures."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

import attrs

from tabledice.errors import InvalidValue
from tabledice.games.fourx._arguments import choice, quantity
from tabledice.play import whole_number

Measure = Literal["weight", "distance", "time", "volume"]

_AT_ZERO: Mapping[Measure, int] = {"weight": 50, "distance": 10, "time": 4, "volume": 1}
_MOST_AP = 10_000


@attrs.frozen
class Devastation:
    """What a blow of `ap` lays waste, and the `crater` that it destroys outright.

    Widths are in feet, and None where the notes give none.
    """

    ap: int
    area: str
    width: int | None
    crater: int | None = None


_MILE = 5280
_DEVASTATION = (
    Devastation(10, "a room", 50, crater=5),
    Devastation(20, "a city block", None),
    Devastation(30, "an area a mile across", _MILE),
    Devastation(50, "an area a hundred miles across", 100 * _MILE, crater=10 * _MILE),
)


def devastation(ap: int) -> Devastation | None:
    """The highest row of the table, at 10, 20, 30 or 50 AP, that this many AP reach, if any."""
    force = whole_number(ap, "ap", -_MOST_AP, _MOST_AP)
    return next((row for row in reversed(_DEVASTATION) if force >= row.ap), None)


def from_ap(ap: int, measure: Measure) -> Fraction:
    """The most that this many AP cover, in pounds, feet, seconds or cubic feet."""
    doublings = whole_number(ap, "ap", -_MOST_AP, _MOST_AP)
    return _AT_ZERO[choice(measure, "measure", Measure)] * Fraction(2) ** doublings


def to_ap(amount: float | Fraction, measure: Measure) -> int:
    """The least AP that cover this many pounds, feet, seconds or cubic feet."""
    ratio = quantity(amount, "amount") / from_ap(0, measure)
    if not ratio:
        raise InvalidValue("amount must be more than 0: no number of halvings reaches nothing.")
    ap = ratio.numerator.bit_length() - ratio.denominator.bit_length()
    return ap if ratio <= Fraction(2) ** ap else ap + 1
