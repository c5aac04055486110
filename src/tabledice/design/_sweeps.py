"""Figures over a grid of parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import Any

import attrs

from tabledice import Limits, Mechanic
from tabledice._text.pages import Block, Page
from tabledice._text.words import value_text
from tabledice.design._figures import Figures, figures_of, tabulated
from tabledice.design._grids import Grid, Subject, grid_of, setting_text
from tabledice.design._measures import Measures
from tabledice.design._reports import Row, Table
from tabledice.design._work import blaming, progress, running
from tabledice.design._wrappers import Column, Sampling, columns_of


@attrs.frozen(repr=False, kw_only=True)
class Sweep(Table):
    """A row for each setting of the parameters that were varied.

    `exact` has the rows with Fractions, and `rows` has them with floats, for pandas.
    """

    _shape: tuple[int, ...]

    def _page(self) -> Page:
        if len(self.parameters) < 2 or len(self.measures) > 1:
            return Table._page(self)
        return Page(f"{self.title}: {self.measures[0]}", [self._crossed()], self._notes())

    def _crossed(self) -> Block:
        """The one measure, with the last parameter running across."""
        *down, across = self.parameters
        width = self._shape[-1]
        headings = [*down, *(setting_text({across: row[across]}) for row in self.exact[:width])]
        rows = [
            [value_text(self.exact[start][name]) for name in down]
            + [self._cell(place, self.measures[0]) for place in range(start, start + width)]
            for start in range(0, len(self.exact), width)
        ]
        return Block(headings, rows, len(down))


def sweep(
    mechanic: Subject,
    /,
    measure: Measures = None,
    *,
    grid: Mapping[str, object] | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    limits: Limits | None = None,
    **parameters: object,
) -> Sweep:
    """A table of `measure` for every combination of `parameters`.

    `mechanic` is a function that gives one, a built-in name, or notation with `@variables`.
    A parameter given as a list, a range or a dict of named values is varied; any other is fixed.
    `grid` holds more parameters, for names such as "rules.ties" that cannot be keywords.

    `measure` is a field's name, a condition (`at_least(4)`, "loot>=2"), a function of the outcome,
    a statistic ("median"), or a list or dict of those. True or false gives a chance, and a number
    gives a mean. With no measure, every field is shown. The figures are exact, unless the measure
    is wrapped in `sampled` or `approximate`.

    For a function that gives a `Plan`, the figure with no measure is the plan's value. A mechanic
    with open choices is first solved for its own value.
    """
    return swept(grid_of(mechanic, grid, parameters), measure, workers, executor, limits)


def swept(
    grid: Grid, measure: Measures, workers: int, executor: Executor | None, limits: Limits | None
) -> Sweep:
    columns = columns_of(measure)
    jobs = (
        partial(_figures_at, _place(grid, labels), grid.make, arguments, columns, limits)
        for labels, arguments in grid.points()
    )
    results = []
    with (
        running(jobs, workers=workers, executor=executor) as finished,
        progress(len(grid), "settings") as advance,
    ):
        for figures in finished:
            results.append(figures)
            advance(1)
    table = tabulated([labels for labels, _ in grid.points()], results)
    methods = dict.fromkeys(column.method for column in columns.values())
    table["notes"] += tuple(method.sentence() for method in methods if isinstance(method, Sampling))
    return Sweep(title=grid.title, shape=tuple(map(len, grid.axes.values())), **table)


def _place(grid: Grid, labels: Row) -> str:
    return f"At {setting_text(labels)}" if labels else f"In {grid.title[:100]}"


def _figures_at(
    place: str,
    make: Callable[[Row], Mechanic[Any]],
    arguments: Row,
    columns: Mapping[str, Column],
    limits: Limits | None,
) -> Figures:
    with blaming(place):
        return figures_of(make(arguments), columns, limits)
