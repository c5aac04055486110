"""Charts of a plan's strategy: where each option is best."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from tabledice import Strategy
from tabledice._plans.rulebook import cell_text, facts_that_matter
from tabledice._plans.situations import Situations
from tabledice._text.words import listed
from tabledice._values.ranking import NATURAL
from tabledice.design import _canvas as canvas
from tabledice.errors import InvalidValue

_MOST_NAMES = 40
_MOST_STEPS = 2_000
# A third fact gets a panel for each of its values, if it has no more than this.
_MOST_SLICES = 6
_LONGEST_WRITTEN = 5


class _Scale:
    """Where a fact's values stand on an axis. Whole numbers keep their distances."""

    def __init__(self, name: str, cells: Sequence[Any]) -> None:
        values = NATURAL.sorted(set(cells))
        is_whole = all(type(value) is int for value in values)
        self.is_counted = is_whole and values[-1] - values[0] < _MOST_STEPS
        if self.is_counted:
            values = list(range(values[0], values[-1] + 1))
        elif len(values) > _MOST_NAMES:
            raise InvalidValue(
                f"The best option depends on {name}, whose {len(values):,} values are too many to "
                "draw. Print the table instead."
            )
        self.name, self.values = name, values
        self.first = values[0] if self.is_counted else 0
        self.places = {value: place for place, value in enumerate(values)}

    @property
    def edges(self) -> tuple[float, float]:
        return self.first - 0.5, self.first + len(self.values) - 0.5

    def mark(self, axis: Axis) -> None:
        axis.set_label_text(canvas.label(self.name))
        if self.is_counted:
            canvas.number_ticks(axis, [float(self.values[0]), float(self.values[-1])])
        else:
            canvas.name_ticks(axis, list(map(cell_text, self.values)))


def of_strategy(strategy: Strategy) -> canvas.Drawing:
    if not strategy._choices:
        raise InvalidValue("This plan makes no choice, so it has no strategy to draw.")
    several = len(strategy._choices) > 1
    panels = [
        panel
        for choice in strategy._choices
        for panel in _panels(choice, choice.name if several else "", strategy._is_chance)
    ]
    return canvas.Drawing("Best play" if several else strategy._title(strategy._choices[0]), panels)


def _panels(choice: Situations, title: str, is_chance: bool) -> Iterator[Callable[[Axes], None]]:
    names = facts_that_matter(choice)
    options = _options(choice)
    scales = [_Scale(name, choice.columns[name]) for name in names]
    if len(scales) < 2:
        yield partial(_titled, title, partial(_bars, choice, scales, options, is_chance))
        return
    if len(scales) == 2:
        yield partial(_titled, title, partial(_grid, choice, scales, options))
        return
    third = min(scales, key=lambda scale: len(scale.values))
    if len(scales) > 3 or len(third.values) > _MOST_SLICES:
        example = f"{third.name}={cell_text(third.values[0])}"
        raise InvalidValue(
            f"The best option depends on {listed(names)}, and a chart has room for two. Fix the "
            f"others first, as in where({example})."
        )
    scales.remove(third)
    cells = choice.columns[third.name]
    for value in NATURAL.sorted(set(cells)):
        part = choice.only([place for place, cell in enumerate(cells) if cell == value])
        heading = f"{title} {third.name} = {cell_text(value)}".strip()
        yield partial(_titled, heading, partial(_grid, part, scales, options))


def _titled(title: str, panel: Callable[[Axes], None], ax: Axes) -> None:
    panel(ax)
    ax.set_title(canvas.label(title))


def _options(choice: Situations) -> list[Any]:
    options = NATURAL.sorted({verdict.best for verdict in choice.verdicts})
    if len(options) > len(canvas.COLOURS):
        raise InvalidValue(
            f"A chart can tell {len(canvas.COLOURS)} options apart, and {len(options):,} are best "
            "somewhere. Print the table instead."
        )
    return options


def _bars(
    choice: Situations, scales: list[_Scale], options: list[Any], is_chance: bool, ax: Axes
) -> None:
    """The best option at each value, as tall as the least that the next best would cost there."""
    always = ["always"] * len(choice.verdicts)
    scale, cells = (scales[0], choice.columns[scales[0].name]) if scales else (None, always)
    scale = scale or _Scale("situation", cells)
    handles = []
    for series, option in enumerate(options):
        costs: dict[int, float] = {}
        for cell, verdict in zip(cells, choice.verdicts, strict=True):
            if verdict.best == option:
                place = scale.first + scale.places[cell]
                costs[place] = min(verdict.cost, costs.get(place, math.inf))
        heights = [cost if cost < math.inf else math.nan for cost in costs.values()]
        handles.append(ax.bar(list(costs), heights, 0.8, **canvas.bar_style(series)))
        # A tie has no height, and must show its option all the same.
        colour = canvas.COLOURS[series]
        ax.plot(list(costs), [0] * len(costs), "s", color=colour, markersize=5, clip_on=False)
    scale.mark(ax.xaxis)
    ax.set(xlim=scale.edges, ylim=(0, None))
    canvas.scale(ax.yaxis, "least cost of the next best option", percent=is_chance)
    canvas.legend(ax, handles, list(map(cell_text, options)), "best")


def _grid(choice: Situations, scales: list[_Scale], options: list[Any], ax: Axes) -> None:
    across, up = scales
    grid = [[math.nan] * len(across.values) for _ in up.values]
    xs, ys = choice.columns[across.name], choice.columns[up.name]
    for x, y, verdict in zip(xs, ys, choice.verdicts, strict=True):
        grid[up.places[y]][across.places[x]] = options.index(verdict.best)
    colours = list(canvas.COLOURS[: len(options)])
    ax.imshow(
        grid,
        cmap=ListedColormap(colours),
        vmin=-0.5,
        vmax=len(options) - 0.5,
        origin="lower",
        aspect="auto",
        interpolation="nearest",
        extent=(*across.edges, *up.edges),
    )
    across.mark(ax.xaxis)
    up.mark(ax.yaxis)
    names = list(map(cell_text, options))
    is_roomy = len(across.values) <= 12 and len(up.values) <= 20
    if is_roomy and max(map(len, names)) <= _LONGEST_WRITTEN:
        for y, line in enumerate(grid, up.first):
            for x, number in enumerate(line, across.first):
                if not math.isnan(number):
                    ink = "white" if number in (0, 5, 6) else "black"
                    text = canvas.label(names[int(number)])
                    ax.text(x, y, text, ha="center", va="center", color=ink, fontsize=8)
    ax.legend(
        [Patch(color=colour) for colour in colours],
        [f" {canvas.label(name)}" for name in names],
        title="best",
        fontsize="small",
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )
