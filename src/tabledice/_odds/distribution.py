"""Exact odds, as integer weights over one denominator."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tabledice._math import statistics
from tabledice._math.lines import Line
from tabledice._values.conditions import Condition, OneOf, Threshold, check_against, predicate
from tabledice._values.notes import NO_NOTES, Notes
from tabledice._values.plain import (
    NUMBER_TYPES,
    exact,
    fields,
    is_number,
    number_text,
    plain,
    require_function,
    require_hashable,
    shown,
    whole,
)
from tabledice._values.ranking import NATURAL, Ranking
from tabledice.errors import InvalidType, InvalidValue

# What prints odds is imported when it is first needed, which keeps `import tabledice` quick.
if TYPE_CHECKING:
    from tabledice._text.pages import Page

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")

INT: frozenset[type] = frozenset({int})


class Distribution(Generic[T_co]):
    """The exact chance of every outcome. `odds[outcome]` is a Fraction, 0 if impossible."""

    __slots__ = ("_line", "_notes", "_ranking", "_total", "_types", "_weights")

    _weights: dict[Any, int]
    _total: int
    _notes: Notes
    _ranking: Ranking
    _line: Line | None
    _types: frozenset[type] | None

    def __init__(self, weights: Mapping[T_co, int]) -> None:
        """Odds from whole-number weights, such as a `Counter` of samples."""
        if not isinstance(weights, Mapping):
            raise InvalidType(f"Give a mapping of outcomes to weights, not {shown(weights)}.")
        checked = {outcome: whole(weight, "A weight") for outcome, weight in weights.items()}
        self._weights = {outcome: weight for outcome, weight in checked.items() if weight}
        if not self._weights:
            raise InvalidValue("A distribution needs an outcome with a weight above 0.")
        self._total = sum(self._weights.values())
        self._notes = NO_NOTES
        self._ranking = NATURAL
        self._line = self._types = None

    def __getitem__(self, outcome: object) -> Fraction:
        return Fraction(self._weights[outcome] if outcome in self else 0, self._total)

    def __iter__(self) -> Iterator[T_co]:
        return iter(self._sorted())

    def __len__(self) -> int:
        return len(self._weights)

    def __contains__(self, outcome: object) -> bool:
        if isinstance(outcome, Threshold | OneOf):
            raise InvalidType(
                f"{shown(outcome)} is a condition, not an outcome. Write odds.chance(condition)."
            )
        require_hashable(outcome)
        return outcome in self._weights

    def items(self) -> list[tuple[T_co, Fraction]]:
        """Every possible outcome with its chance, lowest outcome first."""
        outcomes = self._sorted()
        chances = statistics.chances([self._weights[value] for value in outcomes], self._total)
        return list(zip(outcomes, chances, strict=True))

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each outcome, as `pandas.DataFrame` takes them.

        Each has `value`, or the fields of a record, and `chance`, which is a float.
        """
        from tabledice._text.rows import odds_rows

        outcomes = self._sorted()
        return odds_rows(outcomes, [self._weights[value] / self._total for value in outcomes])

    def to_csv(self) -> str:
        """`rows` as CSV. Text that a spreadsheet would run as a formula gets a `'` before it."""
        from tabledice._text.rows import csv_text

        return csv_text(self.rows)

    def chance(self, condition: Condition[T_co] = operator.truth) -> Fraction:
        """The chance that the condition holds, or with no argument, of a true value."""
        if condition is operator.truth and all(map(_is_always_true, self._weights)):
            names = ", ".join(fields(self.min()) or ())
            raise InvalidType(
                f"Every outcome is a record, which is always true. Say which field to test, as in "
                f"chance(lambda outcome: outcome.field). The fields are: {names}."
            )
        return Fraction(sum(self._passing(condition).values()), self._total)

    def given(self, condition: Condition[T_co]) -> Distribution[T_co]:
        """The odds once it is known that the condition holds."""
        passing = self._passing(condition)
        if not passing:
            raise InvalidValue(
                f"No outcome meets the condition {shown(condition)}, so there are no odds given "
                "it. Loosen it, or check first that chance(condition) is above 0."
            )
        return weighted(passing)._noted(self._notes, self._ranking)

    def map(self, function: Callable[[T_co], U]) -> Distribution[U]:
        """The odds of `function(outcome)`."""
        require_function(function, "map()")
        weights: dict[U, int] = {}
        get = weights.get
        for value, weight in zip(map(function, self._weights), self._weights.values(), strict=True):
            try:
                weights[value] = get(value, 0) + weight
            except TypeError:
                require_hashable(value)
                raise
        return weighted(weights, self._total)._noted(self._notes, self._ranking)

    def mean(self) -> Fraction:
        """The average outcome. True counts as 1."""
        return statistics.mean(self._weights, self._total)

    def variance(self) -> Fraction:
        """The average squared distance from the mean."""
        return statistics.variance(self._weights, self._total)

    def stdev(self) -> float:
        """The standard deviation."""
        variance = self.variance()
        try:
            return math.sqrt(variance)
        except OverflowError:
            root = math.isqrt(int(variance))
            return float(root) if root.bit_length() < 1024 else math.inf

    def median(self) -> T_co:
        """The lowest outcome that at least half of all rolls do not exceed."""
        return self.quantile(Fraction(1, 2))

    def mode(self) -> T_co:
        """The likeliest outcome, or the lowest of them if several are as likely."""
        return max(self._sorted(), key=self._weights.__getitem__)

    def quantile(self, q: float | Fraction) -> T_co:
        """The lowest outcome that a share `q` or more of all rolls do not exceed."""
        if not is_number(q) or not 0 <= q <= 1:
            raise InvalidValue(f"A quantile is a number from 0 to 1, such as 0.9, not {shown(q)}.")
        outcome: T_co = statistics.quantile(
            self._sorted(), self._weights, self._total, exact(q, "quantile()")
        )
        return outcome

    def min(self) -> T_co:
        """The lowest possible outcome."""
        return self._sorted()[0]

    def max(self) -> T_co:
        """The highest possible outcome."""
        return self._sorted()[-1]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        return len(self) == len(other) and all(
            weight * other._total == other._weights.get(outcome, 0) * self._total
            for outcome, weight in self._weights.items()
        )

    def __hash__(self) -> int:
        return hash(frozenset(self._weights))

    def __str__(self) -> str:
        return self._page().text()

    def _repr_html_(self) -> str:
        return self._page().html()

    def __repr__(self) -> str:
        if self._notes.approximate:
            return f"<approximate Distribution of {len(self):,} outcomes>"
        if len(self) > 12 or self._total.bit_length() > 64:
            return f"<Distribution of {len(self):,} outcomes>"
        weights = ", ".join(f"{shown(value)}: {self._weights[value]}" for value in self)
        return f"Distribution({{{weights}}})"

    def _sorted(self) -> list[T_co]:
        return self._ranking.sorted(self._weights)

    def _passing(self, condition: object) -> dict[Any, int]:
        test = predicate(condition)
        if isinstance(condition, bool) and types_of(self) == INT:
            check_against(test, [self.max()])
        return {outcome: weight for outcome, weight in self._weights.items() if test(outcome)}

    def _page(
        self,
        *,
        every_row: bool = False,
        sampled: int | None = None,
        way_to_every_row: str = "items()",
    ) -> Page:
        """The tables to print. `sampled` is the number of rolls, if these odds tally some."""
        from tabledice._text.odds_page import odds_page
        from tabledice._text.summary import Spread

        spread = Spread(self._weights, self._total, self._ranking, self._notes.approximate)
        return odds_page(spread, self._notes, every_row, sampled, way_to_every_row)

    def _noted(self, notes: Notes, ranking: Ranking) -> Distribution[T_co]:
        if notes is self._notes and ranking is self._ranking:
            return self
        noted = weighted(self._weights, self._total)
        noted._notes, noted._ranking, noted._line = notes, ranking, self._line
        noted._types = self._types
        return noted

    def _ordered_like(self, rankings: Iterable[Ranking]) -> Distribution[T_co]:
        """These odds, in the first of these orders that has a place for each of their symbols."""
        if not types_of(self) <= NUMBER_TYPES:
            for ranking in rankings:
                places = ranking.places
                if places and all(value in places or is_number(value) for value in self._weights):
                    return self._noted(self._notes, ranking)
        return self

    def _json(self) -> dict[str, Any]:
        # Long numbers are slow to write out, and most chances share a few denominators.
        text = functools.cache(number_text)
        return {
            "outcomes": [
                {
                    "value": plain(value),
                    "chance": f"{text(p.numerator)}/{text(p.denominator)}" if p != 1 else "1",
                }
                for value, p in self.items()
            ],
            "mean": number_text(self.mean()) if all(map(is_number, self._weights)) else None,
            **self._notes.json(),
        }


def weighted(weights: dict[U, int], total: int | None = None) -> Distribution[U]:
    """A distribution from weights already known to be positive."""
    odds: Distribution[U] = object.__new__(Distribution)
    odds._weights = weights
    odds._total = sum(weights.values()) if total is None else total
    odds._notes = NO_NOTES
    odds._ranking = NATURAL
    odds._line = odds._types = None
    return odds


def weights_of(odds: Distribution[U]) -> Mapping[U, int]:
    """Each outcome's weight, above 0 and in no set order."""
    return odds._weights


def total_of(odds: Distribution[Any]) -> int:
    return odds._total


def notes_of(odds: Distribution[Any]) -> Notes:
    return odds._notes


def types_of(odds: Distribution[Any]) -> frozenset[type]:
    """The types of its outcomes."""
    if odds._types is None:
        odds._types = frozenset(map(type, odds._weights))
    return odds._types


def of_ints(weights: dict[int, int], total: int) -> Distribution[int]:
    """As `weighted`, for outcomes that are known to be ints."""
    odds = weighted(weights, total)
    odds._types = INT
    return odds


def from_line(line: Line) -> Distribution[int]:
    odds = of_ints(line.by_value(), line.total)
    if line.powers is not None:
        odds._line = line
    return odds


def line_of(odds: Distribution[Any]) -> Line | None:
    """The same odds as the sum of like dice that made them, if one did."""
    return odds._line


def certain(outcome: U) -> Distribution[U]:
    odds = weighted({outcome: 1}, 1)
    if type(outcome) is int:
        odds._types = INT
    return odds


def _is_always_true(outcome: object) -> bool:
    return not hasattr(outcome, "__bool__") and bool(fields(outcome))
