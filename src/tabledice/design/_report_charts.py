"""Charts of sweeps, tunings and simulations."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from tabledice._text.parts import is_quantity
from tabledice._text.words import value_text
from tabledice.design import _canvas as canvas
from tabledice.design._estimates import Estimate
from tabledice.design._findings import Simulation
from tabledice.design._grids import setting_text
from tabledice.design._reports import Row, Table, percent
from tabledice.design._sweeps import Sweep
from tabledice.design._tunings import Tuning
from tabledice.design._wrappers import SAMPLED
from tabledice.errors import InvalidValue, did_you_mean

_MOST_WRITTEN = 20  # rows or columns of a heat map whose cells show their figures


def of_sweep(table: Sweep, measure: object, *, heat: bool) -> canvas.Drawing:
    varied, measures = len(table.parameters), list(table.measures)
    if varied not in ((2,) if heat else (1, 2)):
        needs = "A heat map needs two parameters" if heat else "A chart needs one or two parameters"
        raise InvalidValue(f"{needs} with several values, and this sweep has {varied}.")
    if measure is not None:
        if measure not in measures:
            advice = did_you_mean(str(measure), measures) or f" It has: {', '.join(measures)}."
            raise InvalidValue(f"The sweep has no column {measure!r}.{advice}")
        measures = [str(measure)]
    if heat:
        down, across = (min(size, _MOST_WRITTEN) for size in table._shape)
        width = max(7.5, (2 + 0.55 * across) * (1 if len(measures) == 1 else 1.4))
        panels = [partial(_heat_map, table, name) for name in measures]
        return canvas.Drawing(
            table.title, panels, (width, max(4.2, 1.4 + 0.3 * down)), _note(table)
        )
    groups = [[name] for name in measures]
    if varied == 1:
        chances = [name for name in measures if name in table.chances]
        groups = [chances, [name for name in measures if name not in chances]]
    panels = [partial(_lines, table, group) for group in groups if group]
    return canvas.Drawing(table.title, panels, note=_note(table))


def _note(table: Table) -> str:
    """A picture travels without its table, so it must say for itself that it was sampled."""
    return " ".join(note for note in table.notes if note.startswith(SAMPLED))


def _lines(table: Sweep, measures: list[str], ax: Axes) -> None:
    """The first parameter runs across. There is a line for each measure, or each of the second."""
    across, *others = table.parameters
    step = table._shape[1] if others else 1
    settings = [row[across] for row in table.exact[::step]]
    if all(is_quantity(value) and not isinstance(value, bool) for value in settings):
        positions = list(map(canvas.coordinate, settings))
        canvas.number_ticks(ax.xaxis, positions)
    else:
        positions = list(map(float, range(len(settings))))
        canvas.name_ticks(ax.xaxis, list(map(value_text, settings)))
    handles, names = [], []
    for series, (name, start) in enumerate((m, n) for m in measures for n in range(step)):
        rows = table.exact[start::step]
        figures = (canvas.coordinate(row[name]) for row in rows)
        margins = (table._margin(n, name) or 0 for n in range(start, len(table.exact), step))
        xs, ys, errors = zip(*sorted(zip(positions, figures, margins, strict=True)), strict=True)
        look = canvas.line_style(series, len(rows))
        handles += ax.plot(xs, ys, **look)
        if any(errors):
            ax.errorbar(xs, ys, errors, fmt="none", color=look["color"], capsize=3)
        names.append(value_text(rows[0][others[0]]) if others else name)
    is_chance = measures[0] in table.chances
    ax.set_xlabel(canvas.label(across))
    canvas.scale(ax.yaxis, _reading(table, measures), percent=is_chance)
    if is_chance:
        ax.set_ylim(0, min(1.03, ax.get_ylim()[1] * 1.05))
    if len(names) > 1 or others:
        canvas.legend(ax, handles, names, "".join(others))


def _reading(table: Table, measures: list[str]) -> str:
    """What the figures are, as an axis says it: "chance of passed", "mean loot", "median"."""
    name = measures[0] if len(measures) == 1 else ""
    if measures[0] in table.chances:
        return f"chance of {name}" if name and not name.startswith("chance") else name or "chance"
    if all(measure in table.means for measure in measures):
        return name if name.startswith("mean") else f"mean {name}".strip()
    return name or "value"


def _heat_map(table: Sweep, measure: str, ax: Axes) -> None:
    (down, across), width = table.parameters, table._shape[1]
    lines = [table.exact[start : start + width] for start in range(0, len(table.exact), width)]
    figures = [[canvas.coordinate(row[measure]) for row in line] for line in lines]
    image = ax.imshow(figures, cmap="cividis", origin="lower", aspect="auto")
    is_chance = measure in table.chances
    if is_chance and len(set(image.get_clim())) == 1:
        image.set_clim(0, 1)
    key = ax.figure.colorbar(image, ax=ax, format=PercentFormatter(1) if is_chance else None)
    key.set_label(canvas.label(_reading(table, [measure])))
    canvas.name_ticks(ax.xaxis, [value_text(row[across]) for row in lines[0]], _MOST_WRITTEN)
    canvas.name_ticks(ax.yaxis, [value_text(line[0][down]) for line in lines], _MOST_WRITTEN)
    ax.set(xlabel=canvas.label(across), ylabel=canvas.label(down))
    if max(table._shape) > _MOST_WRITTEN:
        return
    middle = sum(image.get_clim()) / 2
    for y, line in enumerate(lines):
        for x, row in enumerate(line):
            colour = "white" if figures[y][x] < middle else "black"
            text = table._text(row, measure)
            ax.text(x, y, text, ha="center", va="center", color=colour, fontsize=8)


def of_tuning(table: Tuning) -> canvas.Drawing:
    size = (7.5, canvas.height_for(len(table.exact)))
    return canvas.Drawing(table.title, [partial(_ranking, table)], size, _note(table))


def _ranking(table: Tuning, ax: Axes) -> None:
    def setting(row: Row) -> str:
        return setting_text({name: row[name] for name in table.parameters})

    measure, wanted = table.measures[0], canvas.coordinate(table.wanted)
    figures = [canvas.coordinate(row[measure]) for row in table.exact]
    ax.hlines(range(len(figures)), wanted, figures, color="#999999")
    ax.plot(figures, range(len(figures)), "o", color=canvas.COLOURS[0])
    if table.margins:
        errors = [margins[measure] or 0 for margins in table.margins]
        ax.errorbar(figures, range(len(figures)), xerr=errors, fmt="none", capsize=3)
    aim = ax.axvline(wanted, color="black", linestyle="--")
    _rows(ax, list(map(setting, table.exact)), f"setting, {table._direction or 'nearest'} first")
    canvas.scale(ax.xaxis, _reading(table, [measure]), percent=bool(table.chances))
    canvas.legend(ax, [aim], [table._direction or "wanted"])


def of_simulation(report: Simulation) -> canvas.Drawing:
    groups = {"seat": report.wins}
    if len(report.strategies) > 1:
        groups["strategy"] = report.strategies
    panels = [partial(_shares, name, shares) for name, shares in groups.items()]
    height = canvas.height_for(2 * max(map(len, groups.values())))
    return canvas.Drawing(report._title, panels, (7.5, height))


def _shares(group: str, shares: Mapping[str, Estimate], ax: Axes) -> None:
    for level, share in enumerate(shares.values()):
        value, low, high = float(share), share.low or 0.0, share.high or 0.0
        ax.barh(level, value, 0.6, color=canvas.COLOURS[4])
        ax.errorbar(value, level, xerr=[[value - low], [high - value]], color="black", capsize=4)
        ax.annotate(
            percent(share.value), (high, level), (5, 0), textcoords="offset points", va="center"
        )
    _rows(ax, list(shares), group)
    ax.margins(x=0.18)
    canvas.scale(ax.xaxis, "simulated wins per seat, with 95% interval", percent=True)


def _rows(ax: Axes, names: Sequence[str], heading: str) -> None:
    canvas.name_ticks(ax.yaxis, names)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.set_ylabel(heading)
