"""Figures, panels and styles. Nothing here touches pyplot or matplotlib's settings."""

from __future__ import annotations

import math
import os
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import attrs
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tabledice._text.rows import as_float
from tabledice._text.words import safe_text
from tabledice._values.plain import shown
from tabledice.design._notebooks import NotebookAxes
from tabledice.errors import InvalidType, InvalidValue

# Okabe and Ito's colours. A series also has its own marker, dashes and hatching.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000")
_MARKERS = "os^DvPX*<>hp"
_DASHES = ("-", "--", "-.", ":")
_HATCHES = ("", "///", "...", "xxx", "\\\\\\", "ooo", "+++", "---")
MOST_SERIES = 24
_SHORT_KEY = 5
_MOST_PANELS = 12
MOST_MARKERS = 30
_DPI = 150


class ChanceLabels(PercentFormatter):
    """Percentages, with none in a margin that runs below 0% or above 100%."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos) if 0 <= round(x, 12) <= 1 else ""


@attrs.frozen
class Drawing:
    """A title, a function that draws each panel, and the inches that a panel needs."""

    title: str
    panels: Sequence[Callable[[Axes], None]]
    size: tuple[float, float] = (7.5, 4.2)
    note: str = ""

    def draw(self, title: str | None, ax: Axes | None) -> Axes:
        title = self.title if title is None else str(title)
        if ax is not None and not isinstance(ax, Axes):
            raise InvalidType(f"ax must be matplotlib axes, not {shown(ax)}.")
        if len(self.panels) > (_MOST_PANELS if ax is None else 1):
            raise InvalidValue(
                f"This chart needs {len(self.panels)} panels, which is too many. "
                "Give a measure to draw just one."
            )
        axes = self._new_axes() if ax is None else [ax]
        for panel, each in zip(self.panels, axes, strict=True):
            each.spines[["top", "right"]].set_visible(False)
            each.set_axisbelow(True)
            panel(each)
        if len(axes) == 1:
            axes[0].set_title(wrapped(title))
        else:
            _figure_of(axes[0]).suptitle(wrapped(title))
        return axes[0]

    def _new_axes(self) -> list[Axes]:
        count = len(self.panels)
        across = count if count <= 3 else 2 if count == 4 else 3
        down, (width, height) = math.ceil(count / across), self.size
        width *= 1 if count == 1 else 0.72
        figure = Figure(figsize=(width * across, height * down), layout="constrained")
        if self.note:
            figure.supxlabel(wrapped(self.note, 110), fontsize="small", color="#555555")
        return [
            figure.add_subplot(down, across, place + 1, axes_class=NotebookAxes)
            for place in range(count)
        ]


def _figure_of(ax: Axes) -> Figure:
    return ax.figure.figure


def save(ax: Axes, file: str | os.PathLike[str]) -> None:
    _figure_of(ax).savefig(file, dpi=_DPI)


def label(text: str, longest: int = 48) -> str:
    """`text` cut to length, and kept from being read as mathematics between dollar signs."""
    text = safe_text(text)
    if len(text) > longest:
        # Names that differ often do so at the end, in their arguments.
        text = f"{text[: longest // 2 - 1]}…{text[-(longest // 2) :]}"
    return text.replace("$", r"\$")


def wrapped(text: str, width: int = 70) -> str:
    lines = textwrap.wrap(safe_text(text), width, max_lines=3, placeholder=" …")
    return "\n".join(label(line, width) for line in lines)


def coordinate(number: Any) -> float:
    """`number` as a position on a chart. None leaves a gap."""
    position = math.nan if number is None else as_float(number)
    if abs(position) > 1e300:
        raise InvalidValue("These numbers are too large to draw. Scale them down with a measure.")
    return position


def line_style(series: int, points: int) -> dict[str, Any]:
    return {
        "color": COLOURS[series % len(COLOURS)],
        "linestyle": _DASHES[series % len(_DASHES)],
        "marker": _MARKERS[series % len(_MARKERS)],
        "markersize": 5,
        "markevery": None if points <= MOST_MARKERS else 0.08,
    }


def bar_style(series: int) -> dict[str, Any]:
    return {
        "color": COLOURS[series % len(COLOURS)],
        "hatch": _HATCHES[series % len(_HATCHES)],
        "edgecolor": "white",
        "linewidth": 0,
    }


def legend(
    ax: Axes, handles: Sequence[Any], names: Sequence[str], title: str = "", *, below: bool = False
) -> None:
    """A key to the series: beside the panel if it is long, else `below` it or in a clear part."""
    if len(names) > MOST_SERIES:
        raise InvalidValue(f"A chart can tell {MOST_SERIES} series apart, not {len(names)}.")
    place: dict[str, Any] = {"loc": "best"}
    if len(names) > _SHORT_KEY:
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    elif below:
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4.5}
    # matplotlib hides a label that begins with an underscore.
    texts = [f" {label(name)}" if name.startswith("_") else label(name) for name in names]
    ax.legend(handles, texts, title=label(title) or None, fontsize="small", **place)


def scale(axis: Axis, text: str, *, percent: bool) -> None:
    """Label and rule the axis along which figures are read."""
    axis.set_label_text(label(text))
    axis.grid(True, color="#dddddd")
    if percent:
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
        axis.set_major_formatter(ChanceLabels(1))


def number_ticks(axis: Axis, positions: Sequence[float]) -> None:
    """Whole numbers get whole ticks, and one each if there is room."""
    if all(position.is_integer() for position in positions):
        room = 22 if max(map(abs, positions)) < 100 else 10
        axis.set_major_locator(MaxNLocator(room, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def name_ticks(axis: Axis, names: Sequence[str], most: int = 40) -> None:
    """Names at 0, 1, 2 and so on, thinned out if there are too many to read."""
    places = range(0, len(names), math.ceil(len(names) / most))
    texts = [label(names[place], 36) for place in places]
    axis.set_ticks(list(places), texts)
    if axis is axis.axes.xaxis and max(map(len, texts)) * len(texts) > 50:
        for text in axis.get_ticklabels():
            text.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")


def height_for(bars: int) -> float:
    """The inches that a panel of this many level bars needs."""
    return min(max(2.6, 1.4 + 0.26 * bars), 20)
