"""Margins of error for figures read from a tally of rolls.

A margin reaches from the figure to the further end of its 95% interval.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from tabledice import Distribution
from tabledice._odds.distribution import total_of, weights_of
from tabledice._text.rows import as_float
from tabledice._text.words import decimal_text, square_root
from tabledice._values.plain import exact
from tabledice.design._estimates import Estimate, Moments, Z


def chance_margin(chance: Fraction, rolls: int) -> float | None:
    return _reach(Moments(rolls, chance * rolls, chance * rolls).share())


def statistic_margin(name: str, tally: Distribution[Any]) -> float | None:
    """None for the least and the most, of which a sample promises nothing."""
    tally = tally.map(lambda value: exact(value, name))
    if name == "mean":
        return _reach(_moments(tally).mean())
    if name == "median":
        spread = min(Z / 2 / math.sqrt(total_of(tally)), 0.5)
        ends = tally.quantile(0.5 - spread), tally.quantile(0.5 + spread)
        return as_float(max(abs(end - tally.median()) for end in ends))
    if name not in ("variance", "stdev"):
        return None
    mean, variance = tally.mean(), tally.variance()
    margin = _reach(_moments(tally.map(lambda value: (value - mean) ** 2)).mean())
    if margin is None or name == "variance" or margin == math.inf:
        return margin
    bounds = max(variance - Fraction(margin), Fraction(0)), variance + Fraction(margin)
    return as_float(max(abs(square_root(end) - square_root(variance)) for end in bounds))


def with_margin(figure: Fraction, margin: float, *, percent: bool) -> str:
    """Both, rounded to the margin's second significant figure."""
    scale, unit = (100, "%") if percent else (1, "")
    if not 0 < margin < math.inf:
        return f"{decimal_text(figure * scale)}{unit} +/- {margin:g}{unit}"
    places = max(0, 1 - math.floor(math.log10(margin * scale)))
    return f"{as_float(figure * scale):z.{places}f}{unit} +/- {margin * scale:.{places}f}{unit}"


def _moments(tally: Distribution[Any]) -> Moments:
    counts = weights_of(tally).items()
    return Moments(
        total_of(tally),
        sum(value * count for value, count in counts),
        sum(value * value * count for value, count in counts),
        all(value in (0, 1) for value, _ in counts),
    )


def _reach(estimate: Estimate) -> float | None:
    if estimate.low is None or estimate.high is None:
        return None
    return max(float(estimate) - estimate.low, estimate.high - float(estimate))
