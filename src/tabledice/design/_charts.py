"""`chart`: choosing what to draw and saving it. matplotlib is imported only when it is called."""

from __future__ import annotations

import os
from importlib import import_module
from typing import TYPE_CHECKING, Literal, TypeAlias

from tabledice import Limits, Strategy
from tabledice._values.plain import shown
from tabledice.design._comparisons import Comparison
from tabledice.design._contenders import Contenders, odds_by_name
from tabledice.design._findings import Simulation
from tabledice.design._measures import Measure, name_of, outcomes_of
from tabledice.design._reports import Report
from tabledice.design._sweeps import Sweep
from tabledice.design._tunings import Tuning
from tabledice.errors import InvalidType, InvalidValue, did_you_mean, missing_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tabledice.design._canvas import Drawing

ChartKind: TypeAlias = Literal["chance", "at_least", "at_most", "lines", "heat_map"]

_FORMATS = (".png", ".svg", ".pdf")


def chart(
    *subjects: Contenders | Sweep | Tuning | Comparison | Simulation | Strategy,
    kind: ChartKind | None = None,
    measure: Measure | None = None,
    title: str | None = None,
    output: str | os.PathLike[str] | None = None,
    ax: Axes | None = None,
    limits: Limits | None = None,
) -> Axes:
    """Draw mechanics, or a result of `sweep`, `tune`, `compare` or `simulate`, and return the axes.

    Several mechanics are overlaid. Their `kind` is "chance", "at_least" or "at_most". It is
    "chance" by default, but "at_least" for exploding dice that skip values. A sweep of one
    parameter is drawn as "lines", and one of two as a "heat_map" or as "lines". A plan's `table()`
    is drawn as a map of where each option is best.

    A record gets a panel for each field, unless `measure` picks one thing to draw. The first panel
    is returned, and its `figure.axes` has them all. `output` saves a PNG, SVG or PDF; `ax` draws
    into axes of your own. With neither, a notebook shows the chart at once.
    """
    check_chart(output)
    from tabledice.design._canvas import save
    from tabledice.design._notebooks import NotebookAxes

    axes = _drawing(subjects, kind, measure, limits).draw(title, ax)
    if output is not None:
        save(axes, output)
    elif ax is None and isinstance(axes, NotebookAxes):
        axes.show()
    return axes


def check_chart(file: str | os.PathLike[str] | None) -> None:
    """Refuse now a chart that could not be drawn or saved after the work is done."""
    if file is not None:
        if not isinstance(file, str | os.PathLike):
            raise InvalidType(f"output is a path such as 'odds.png', not {shown(file)}.")
        if os.path.splitext(file)[1].lower() not in _FORMATS:
            raise InvalidValue(f"A chart's file ends in .png, .svg or .pdf, and {file} does not.")
        if not os.path.isdir(folder := os.path.dirname(file) or "."):
            raise InvalidValue(f"There is no folder {folder} to save the chart in.")
    try:
        import_module("matplotlib")
    except ImportError as error:
        raise missing_extra("Charts need matplotlib", "plot", "matplotlib") from error


def _drawing(
    subjects: tuple[object, ...], kind: str | None, measure: Measure | None, limits: Limits | None
) -> Drawing:
    from tabledice.design import _odds_charts, _report_charts, _strategy_charts

    if len(subjects) > 1 and any(isinstance(subject, Report | Strategy) for subject in subjects):
        raise InvalidValue(
            "A result of sweep, tune, compare or simulate is charted by itself, as is a strategy."
        )
    subject = subjects[0] if subjects else None
    if isinstance(subject, Sweep):
        usual = "heat_map" if len(subject.parameters) == 2 else "lines"
        heat = _kind(kind or usual, ("lines", "heat_map")) == "heat_map"
        return _report_charts.of_sweep(subject, measure, heat=heat)
    if isinstance(subject, Tuning | Simulation | Strategy):
        if kind is not None or measure is not None:
            raise InvalidValue(f"The chart of a {type(subject).__name__} takes no kind or measure.")
        if isinstance(subject, Strategy):
            return _strategy_charts.of_strategy(subject)
        if isinstance(subject, Tuning):
            return _report_charts.of_tuning(subject)
        return _report_charts.of_simulation(subject)
    kind = _kind(kind, ("chance", "at_least", "at_most")) if kind else None
    if isinstance(subject, Comparison):
        odds, label = dict(subject.odds), subject._measure
    else:
        odds, label = odds_by_name(subjects, limits), ""
    if not odds:
        raise InvalidValue("Give something to chart: a mechanic, or a result such as a sweep.")
    if measure is not None:
        odds = {name: outcomes_of(own, measure) for name, own in odds.items()}
        label = name_of(measure)
    return _odds_charts.of_odds(odds, label, kind)


def _kind(kind: object, kinds: tuple[str, ...]) -> str:
    if not isinstance(kind, str) or kind not in kinds:
        raise InvalidValue(
            f"The kind of this chart is one of {', '.join(kinds)}, not {shown(kind)}."
            + did_you_mean(str(kind), kinds)
        )
    return kind
