"""Means and shares of simulated games, with 95% intervals."""

from __future__ import annotations

import math
from fractions import Fraction

import attrs

from tabledice._text.rows import as_float
from tabledice._text.words import square_root

# 95% of a normal distribution lies within this many standard deviations of its mean.
Z = 1.959963984540054
# Student's t for 1 to 4 degrees of freedom, where the series in _student is too rough.
_FEW_DEGREES = (12.706205, 4.302653, 3.182446, 2.776445)


@attrs.frozen
class Estimate:
    """A mean or a share over this many simulated `games`, and its 95% interval.

    `low` and `high` are None for the mean of a single game.
    """

    value: Fraction
    low: float | None
    high: float | None
    games: int

    def __float__(self) -> float:
        return as_float(self.value)


@attrs.define
class Moments:
    """Exact running sums, which come out the same however the games are shared out."""

    count: int = 0
    total: int | Fraction = 0
    squares: int | Fraction = 0
    only_0_and_1: bool = True

    def add(self, value: int | Fraction) -> None:
        self.merge(Moments(1, value, value * value, value in (0, 1)))

    def merge(self, other: Moments) -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares
        self.only_0_and_1 &= other.only_0_and_1

    def share(self) -> Estimate:
        """Wilson's interval. It errs on the wide side if values lie between 0 and 1."""
        share, n = Fraction(self.total, self.count), self.count
        centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
        margin = Z * math.sqrt(share * (1 - share) / n + (Z / (2 * n)) ** 2) / (1 + Z**2 / n)
        low = 0.0 if share == 0 else centre - margin
        return Estimate(share, low, 1.0 if share == 1 else centre + margin, n)

    def mean(self) -> Estimate:
        """Student's interval, or Wilson's if every value was 0 or 1."""
        if self.only_0_and_1:
            return self.share()
        mean, n = Fraction(self.total, self.count), self.count
        if n == 1:
            return Estimate(mean, None, None, n)
        variance = (self.squares - mean * self.total) / (n - 1)
        margin = Fraction(_student(n - 1)) * square_root(variance / n)
        return Estimate(mean, as_float(mean - margin), as_float(mean + margin), n)


def _student(degrees: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher expansion."""
    if degrees <= len(_FEW_DEGREES):
        return _FEW_DEGREES[degrees - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return math.fsum(term / degrees**power for power, term in enumerate(terms))
