"""What a table of odds says: its sections, its rows and their figures. pages.py lays it out."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from functools import partial
from itertools import filterfalse, pairwise
from typing import Any, NamedTuple

from tabledice._math import statistics
from tabledice._math.weights import gathered
from tabledice._text.parts import DEEPEST, WHOLE, Missing, kind_of, names_among, part_of, parts
from tabledice._text.words import approximate, counted, decimal_text, square_root, value_text
from tabledice._values.plain import exact, is_number
from tabledice._values.ranking import Ranking

MOST_ROWS = 40
_MOST_RANGES = 25
_MOST_LIKELY = 20
_MOST_COMBINATIONS = 12
_RARE = 10_000  # a tail under one in this many is folded into one row


class Spread(NamedTuple):
    """Weights over a total, with the order in which to show their outcomes."""

    weights: Mapping[Any, int]
    total: int
    ranking: Ranking
    approximate: bool

    def rising(self) -> list[Any]:
        return self.ranking.sorted(self.weights)

    def by(self, key: Callable[[Any], Any]) -> Spread:
        return self._replace(weights=gathered(map(key, self.weights), self.weights.values()))


class Row(NamedTuple):
    """One outcome or a range of them. Weights are out of the section's total."""

    labels: tuple[str, ...]
    weight: int
    at_least: int | None = None
    at_most: int | None = None


class Section(NamedTuple):
    """One table: a whole distribution, or one field of its records."""

    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    total: int
    notes: tuple[str, ...] = ()
    shortened: bool = False


def sections(odds: Spread, *, every_row: bool = False) -> list[Section]:
    """The tables that describe `odds`: one for plain values, one a field for records."""
    found = list(_sections(odds, (), every_row))
    if len(found) > 1 and (every_row or len(odds.weights) <= _MOST_COMBINATIONS):
        found.append(_combinations(odds))
    return found


def _sections(odds: Spread, path: tuple[str, ...], every_row: bool) -> Iterator[Section]:
    name = ".".join(path) or WHOLE
    names = _columns(odds) if len(path) < DEEPEST else []
    if not names:
        yield _section(odds, name, every_row)
        return
    kinds = odds.by(kind_of)
    if len(kinds.weights) - (Missing.FIELD in kinds.weights) > 1:
        yield _section(kinds, name, every_row)
    for part in names:
        yield from _sections(odds.by(partial(part_of, part)), (*path, part), every_row)


def _columns(odds: Spread) -> list[str]:
    """The parts to show one by one. Tuples of several lengths are lists, and are shown whole."""
    lengths = {len(outcome) for outcome in odds.weights if type(outcome) is tuple}
    return names_among(odds.rising()) if len(lengths) < 2 and any(map(parts, odds.weights)) else []


def _combinations(odds: Spread) -> Section:
    """Whole outcomes, likeliest first: what the tables of single fields cannot show."""
    outcomes = sorted(odds.rising(), key=lambda outcome: -odds.weights[outcome])
    if len({type(outcome) for outcome in outcomes}) == 1:
        headings = tuple(_columns(odds))
        labels = [tuple(map(value_text, parts(outcome).values())) for outcome in outcomes]
    else:
        headings = ("outcome",)
        labels = [(value_text(outcome),) for outcome in outcomes]
    rows = (Row(text, odds.weights[o]) for text, o in zip(labels, outcomes, strict=True))
    return Section(headings, tuple(rows), odds.total)


def _is_finite_number(outcome: object) -> bool:
    if type(outcome) is int:
        return True
    if isinstance(outcome, bool | Enum) or not is_number(outcome):
        return False
    return isinstance(outcome, int | Fraction) or math.isfinite(outcome)


def _section(odds: Spread, name: str, every_row: bool) -> Section:
    outcomes = [outcome for outcome in odds.rising() if outcome is not Missing.FIELD]
    numbers = sorted(filter(_is_finite_number, outcomes))
    symbols = list(filterfalse(_is_finite_number, outcomes))
    ranges = [[n] for n in numbers] if every_row else _ranges(numbers, odds.weights)
    rows = [*_number_rows(ranges, odds, every_row), *_symbol_rows(symbols, odds, every_row)]
    if Missing.FIELD in odds.weights:
        rows.append(Row((Missing.FIELD.value,), odds.weights[Missing.FIELD]))
    notes = []
    if numbers:
        lead = "" if len(numbers) == len(odds.weights) else "when it is a number: "
        notes.append(lead + _statistics({n: odds.weights[n] for n in numbers}, odds.approximate))
    return Section((name,), tuple(rows), odds.total, tuple(notes), len(rows) < len(odds.weights))


def _number_rows(ranges: list[list[Any]], odds: Spread, whole: bool) -> Iterator[Row]:
    text = value_text if whole else _short_number
    weights = [sum(odds.weights[number] for number in numbers) for numbers in ranges]
    at_least, at_most = sum(weights), 0
    for numbers, weight in zip(ranges, weights, strict=True):
        label = text(numbers[0]) + (f"..{text(numbers[-1])}" if len(numbers) > 1 else "")
        at_most += weight
        yield Row((label,), weight, at_least, at_most)
        at_least -= weight


def _symbol_rows(symbols: list[Any], odds: Spread, every_row: bool) -> Iterator[Row]:
    rest = []
    if len(symbols) > MOST_ROWS and not every_row:
        ranked = sorted(symbols, key=lambda symbol: -odds.weights[symbol])
        symbols, rest = ranked[:_MOST_LIKELY], ranked[_MOST_LIKELY:]
    for symbol in symbols:
        label = value_text(symbol, most_items=None if every_row else MOST_ROWS)
        yield Row((label,), odds.weights[symbol])
    if rest:
        yield Row((f"({counted(len(rest), 'other')})",), sum(odds.weights[s] for s in rest))


def _ranges(numbers: list[Any], weights: Mapping[Any, int]) -> list[list[Any]]:
    """Rising `numbers` in few enough rows: rare tails first, then round ranges if need be."""
    if len(numbers) <= MOST_ROWS:
        return [[number] for number in numbers]
    rare = sum(weights[number] for number in numbers) // _RARE
    start = _tail_length(numbers, weights, rare)
    stop = len(numbers) - _tail_length(numbers[::-1], weights, rare)
    if stop - start <= MOST_ROWS - 2:
        ranges = [numbers[:start], *([n] for n in numbers[start:stop]), numbers[stop:]]
        return [numbers for numbers in ranges if numbers]

    low, high = exact(numbers[start], "A table"), exact(numbers[stop - 1], "A table")
    # A whole number of steps, or ranges would hold more and fewer outcomes by turns.
    step = exact(min(after - before for before, after in pairwise(numbers[start:stop])), "A table")
    width = step * _round_width(Fraction(high - low, step * _MOST_RANGES))
    edges = range(math.ceil(low / width) - 1, math.ceil(high / width) + 1)
    places = [bisect_right(numbers, edge * width) for edge in edges]
    if max(after - before for before, after in pairwise(places)) * 2 <= stop - start:
        return [numbers[a:b] for a, b in pairwise([0, *places, len(numbers)]) if a < b]
    # Equal widths would put most outcomes in one row, as with powers of two.
    size = math.ceil(len(numbers) / _MOST_RANGES)
    return [numbers[index : index + size] for index in range(0, len(numbers), size)]


def _tail_length(numbers: list[Any], weights: Mapping[Any, int], rare: int) -> int:
    length = 0
    while (rare := rare - weights[numbers[length]]) > 0:
        length += 1
    return length


def _round_width(least: Fraction) -> Fraction:
    """The smallest of ... 1, 2, 5, 10, 20 ... that is at least `least`."""
    power = Fraction(10) ** approximate(least).adjusted()
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def _short_number(number: Any) -> str:
    text = value_text(number)
    return text if len(text) <= 20 else decimal_text(exact(number, "A table"))


def _statistics(weights: Mapping[Any, int], is_approximate: bool) -> str:
    """A line about numbers that are in rising order."""
    rising, total = list(weights), sum(weights.values())
    mean = statistics.mean(weights, total)
    mean_text = decimal_text(mean)
    is_short = max(abs(mean.numerator), mean.denominator) < 10**7
    if is_short and Fraction(mean_text) != mean and not is_approximate:
        mean_text += f" ({mean})"
    deviation = square_root(statistics.variance(weights, total))
    median = statistics.quantile(rising, weights, total, Fraction(1, 2))
    return (
        f"mean {mean_text}, standard deviation {decimal_text(deviation)}, "
        f"median {_short_number(median)}, "
        f"range {_short_number(rising[0])}..{_short_number(rising[-1])}"
    )
