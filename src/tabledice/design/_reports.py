"""What every result of the workbench can be turned into, and the table of figures."""

from __future__ import annotations

import abc
import json
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import Any

import attrs

from tabledice._text.pages import Block, Page
from tabledice._text.rows import as_float, csv_text, simple
from tabledice._text.words import decimal_text, percent_text, value_text
from tabledice._values.plain import is_number, plain
from tabledice.design._margins import with_margin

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
    """Figures, a row for each setting.

    `exact` holds a dict for each row: its `parameters`, then its `measures` as Fractions.
    `chances` and `means` name the measures that are those; the rest are other statistics.
    If any measure was sampled, `margins` holds a dict for each row, with those measures' margins.
    """

    title: str
    parameters: tuple[str, ...]
    measures: tuple[str, ...]
    chances: tuple[str, ...]
    means: tuple[str, ...]
    exact: list[Row] = attrs.field(hash=False)
    notes: tuple[str, ...]
    margins: list[dict[str, float | None]] = attrs.field(factory=list, hash=False)

    @property
    def rows(self) -> list[Row]:
        """`exact` with floats for Fractions, so that `pandas.DataFrame` makes numeric columns.

        A sampled measure is followed by its margin, as `margin(name)`.
        """
        rows: list[Row] = []
        for row, margins in zip_longest(self.exact, self.margins):
            rows.append({})
            for name, cell in row.items():
                rows[-1][name] = _inexact(cell)
                if margins and name in margins:
                    rows[-1][f"margin({name})"] = margins[name]
        return rows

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
            + [self._cell(place, name) for name in measures]
            for place, row in enumerate(self.exact)
        ]
        return Block([*self.parameters, *measures], rows, len(self.parameters))

    def _margin(self, place: int, measure: str) -> float | None:
        return self.margins[place].get(measure) if self.margins else None

    def _cell(self, place: int, measure: str) -> str:
        """The figure in the row at `place`, with its margin if it has one."""
        row, margin = self.exact[place], self._margin(place, measure)
        if margin is None:
            return self._text(row, measure)
        return with_margin(row[measure], margin, percent=measure in self.chances)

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
            **({"margins": plain(self.margins)} if self.margins else {}),
        }


def percent(chance: Fraction | float) -> str:
    return percent_text(*chance.as_integer_ratio())


def is_finite(value: Any) -> bool:
    """math.isfinite(), which by itself refuses what is too large for a float or is no number."""
    return is_number(value) and value == value and abs(value) != math.inf


def _inexact(cell: object) -> object:
    return as_float(cell) if isinstance(cell, Fraction) else simple(cell)
