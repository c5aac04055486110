"""What every result of the workbench can be turned into, and the table of exact figures."""

from __future__ import annotations

import abc
import json
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import attrs

from tabledice._text.pages import Block, Page
from tabledice._text.rows import as_float, csv_text, simple
from tabledice._text.words import decimal_text, percent_text, value_text
from tabledice._values.plain import is_number, plain

Row = dict[str, Any]


class Report(abc.ABC):
    """Prints as a table, shows in a notebook, and gives Markdown, CSV, JSON and rows."""

    __slots__ = ()

    @property
    @abc.abstractmethod
    def rows(self) -> list[Row]:
        """A dict for each row, with figures as floats, as `pandas.DataFrame` takes them."""

    def to_markdown(self) -> str:
        """The printed tables as Markdown."""
        return self._page().markdown()

    def to_csv(self) -> str:
        """`rows` as CSV. Text that a spreadsheet would run as a formula gets a `'` before it."""
        return csv_text(self.rows)

    def to_json(self) -> str:
        """One line of JSON. Exact figures are strings such as "7/12"."""
        return json.dumps(self._json())

    def __str__(self) -> str:
        return self._page().text()

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return self._page().html()

    @abc.abstractmethod
    def _page(self) -> Page: ...

    @abc.abstractmethod
    def _json(self) -> dict[str, Any]: ...


@attrs.frozen(repr=False, kw_only=True)
class Table(Report):
    """Exact figures, a row for each setting.

    `exact` holds a dict for each row: its `parameters`, then its `measures` as Fractions.
    `chances` and `means` name the measures that are those; the rest are other statistics.
    """

    title: str
    parameters: tuple[str, ...]
    measures: tuple[str, ...]
    chances: tuple[str, ...]
    means: tuple[str, ...]
    exact: list[Row] = attrs.field(hash=False)
    notes: tuple[str, ...]

    @property
    def rows(self) -> list[Row]:
        """`exact` with floats for Fractions, so that `pandas.DataFrame` makes numeric columns."""
        return [{name: _inexact(cell) for name, cell in row.items()} for row in self.exact]

    def _page(self) -> Page:
        return Page(self.title, self._blocks(), self._notes())

    def _notes(self) -> list[str]:
        means = ", ".join(name for name in self.means if not name.startswith("mean"))
        return [f"Means: {means}.", *self.notes] if means else list(self.notes)

    def _blocks(self) -> list[Block]:
        return [self._block(self.measures)]

    def _block(self, measures: Sequence[str]) -> Block:
        rows = [
            [value_text(row[name]) for name in self.parameters]
            + [self._text(row, name) for name in measures]
            for row in self.exact
        ]
        return Block([*self.parameters, *measures], rows, len(self.parameters))

    def _text(self, row: Row, measure: str) -> str:
        figure = row[measure]
        if figure is None:
            return "-"
        return percent(figure) if measure in self.chances else decimal_text(figure)

    def _json(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "parameters": self.parameters,
            "measures": self.measures,
            "chances": self.chances,
            "means": self.means,
            "rows": [{n: plain(simple(cell)) for n, cell in row.items()} for row in self.exact],
            "notes": self.notes,
        }


def percent(chance: Fraction | float) -> str:
    return percent_text(*chance.as_integer_ratio())


def is_finite(value: Any) -> bool:
    """math.isfinite(), which by itself refuses what is too large for a float or is no number."""
    return is_number(value) and value == value and abs(value) != math.inf


def _inexact(cell: object) -> object:
    return as_float(cell) if isinstance(cell, Fraction) else simple(cell)
