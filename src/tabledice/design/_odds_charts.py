"""Charts of distributions: bars, overlays and at-least curves."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from matplotlib.axes import Axes

from tabledice import Distribution
from tabledice._odds.distribution import notes_of, total_of, weights_of
from tabledice._text.parts import WHOLE, RecordName, is_quantity
from tabledice._text.summary import MOST_ROWS
from tabledice._text.words import counted, value_text
from tabledice._values.notes import all_notes
from tabledice.design import _canvas as canvas
from tabledice.design._fields import is_truth, leaves
from tabledice.design._reports import percent
from tabledice.errors import InvalidValue

Series = Mapping[str, Distribution[Any]]

_MOST_BARS = 60
_MOST_GROUPED_BARS = 30
_MOST_LIKELY = 20
_RARE = Fraction(1, 10_000)
# The tail of an exploding die is so long that it would squeeze the rest into a corner.
_RARE_IF_EXPLODING = Fraction(1, 200)


def of_odds(odds: Series, name: str, kind: str | None) -> canvas.Drawing:
    """A panel for the outcome, or for each of its fields. `name` is what the outcome is called."""
    fields: dict[str, dict[str, Distribution[Any]]] = {}
    for series, own in odds.items():
        for path, leaf in leaves(own, name):
            if len(leaf) > 1 or not isinstance(leaf.min(), RecordName):
                fields.setdefault(path or WHOLE, {})[series] = leaf
    if kind is None:
        kind = "at_least" if any(map(_explode_with_gaps, fields.values())) else "chance"
    if kind != "chance" and not any(map(_is_numeric, fields.values())):
        raise InvalidValue(f"An {kind} chart needs numbers. Give a measure that is one.")
    names, panels, bars = list(odds), [], 0
    for path, found in fields.items():
        if _is_numeric(found):
            panels.append(partial(_numbers, found, names, path, kind))
        else:
            panels.append(partial(_symbols, found, names, path))
            key_lines = len(found) if len(names) > 1 else 0
            bars = max(bars, len(_symbol_chances(found)) * len(found) + key_lines)
    title = " vs ".join(names)
    if len(names) > 1 and len(title) > 70:
        title = f"{len(names)} mechanics compared"
    height = max(canvas.height_for(bars), 4.2 * any(map(_is_numeric, fields.values())))
    note = " ".join(all_notes(map(notes_of, odds.values())).sentences())
    return canvas.Drawing(title, panels, (7.5, height), note)


def _is_numeric(series: Series) -> bool:
    numbers = all(is_quantity(value) for odds in series.values() for value in weights_of(odds))
    return numbers and not all(map(is_truth, series.values()))


def _explodes(series: Series) -> bool:
    return any(notes_of(odds).depths for odds in series.values())


def _explode_with_gaps(series: Series) -> bool:
    """Such chances fall in steps and skip values, so only their running totals compare well."""
    if len(series) < 2 or not (_explodes(series) and _is_numeric(series)):
        return False
    return not all(_is_even(list(map(canvas.coordinate, odds))) for odds in series.values())


def _numbers(series: Series, names: list[str], path: str, kind: str, ax: Axes) -> None:
    everything = sorted({value for odds in series.values() for value in weights_of(odds)})
    rare = _RARE_IF_EXPLODING if _explodes(series) else _RARE
    values = _without_tails(everything, series, rare)
    positions = [canvas.coordinate(value) for value in values]
    is_grouped = len(values) * len(series) <= _MOST_GROUPED_BARS
    handles = []
    for place, (name, odds) in enumerate(series.items()):
        style, chances = names.index(name), _chances(odds, everything, kind)
        heights = [chances[value] for value in values]
        if kind == "chance" and len(series) == 1:
            handles.append(_columns(ax, positions, heights, style))
        elif kind == "chance" and is_grouped:
            width = 0.8 * _least_gap(positions) / len(series)
            shifted = [x + (place - (len(series) - 1) / 2) * width for x in positions]
            handles.append(ax.bar(shifted, heights, width, **canvas.bar_style(style)))
        elif kind == "chance":
            points = [(x, y) for x, y in zip(positions, heights, strict=True) if y]
            handles.append(_outline(ax, [x for x, _ in points], [y for _, y in points], style))
        else:
            handles.append(_curve(ax, positions, heights, style, kind))
    cut = (
        "" if len(values) == len(everything) else f" (tails under {float(rare) * 100:g}% not shown)"
    )
    ax.set_xlabel(canvas.label(path) + cut)
    canvas.number_ticks(ax.xaxis, positions)
    reading = "chance" if kind == "chance" else f"chance of {kind.replace('_', ' ')} this"
    canvas.scale(ax.yaxis, reading, percent=True)
    ax.set_ylim(0, None if kind == "chance" else 1.03)
    if len(names) > 1:
        canvas.legend(ax, handles, list(series))


def _without_tails(values: list[Any], series: Series, rare: Fraction) -> list[Any]:
    if len(values) <= MOST_ROWS:
        return values
    low = min(odds.quantile(rare) for odds in series.values())
    high = max(odds.quantile(1 - rare) for odds in series.values())
    return [value for value in values if low <= value <= high]


def _chances(odds: Distribution[Any], values: list[Any], kind: str) -> dict[Any, float]:
    values = values[::-1] if kind == "at_least" else values
    weights = [weights_of(odds).get(value, 0) for value in values]
    totals = weights if kind == "chance" else accumulate(weights)
    return {value: weight / total_of(odds) for value, weight in zip(values, totals, strict=True)}


def _least_gap(positions: list[float]) -> float:
    return min((after - before for before, after in pairwise(positions)), default=1)


def _is_even(positions: list[float]) -> bool:
    return positions[-1] - positions[0] < _least_gap(positions) * (len(positions) - 0.5)


def _columns(ax: Axes, positions: list[float], heights: list[float], style: int) -> object:
    """Bars if there is room for them, and otherwise a filled outline or hairlines."""
    gap, look = _least_gap(positions), canvas.bar_style(style)
    if positions[-1] - positions[0] <= gap * _MOST_BARS:
        return ax.bar(positions, heights, 0.8 * gap, **look)
    if _is_even(positions):
        return ax.fill_between(positions, heights, step="mid", color=look["color"], linewidth=0)
    return ax.vlines(positions, 0, heights, color=look["color"])


def _curve(ax: Axes, positions: list[float], heights: list[float], style: int, kind: str) -> object:
    """A running total, which stays level across values that are impossible."""
    gap, look = _least_gap(positions), canvas.line_style(style, len(positions))
    points = list(zip(positions, heights, strict=True))
    level = [
        (before + gap, later) if kind == "at_least" else (after - gap, earlier)
        for (before, earlier), (after, later) in pairwise(points)
        if after - before > 1.5 * gap
    ]
    return ax.plot(*zip(*sorted(points + level), strict=True), **look)[0]


def _outline(ax: Axes, positions: list[float], heights: list[float], style: int) -> object:
    """Points joined by a line, which falls to zero wherever a value between them is impossible."""
    look = canvas.line_style(style, len(positions))
    if positions and not _is_even(positions):
        gap = _least_gap(positions)
        zeros = {
            position
            for before, after in pairwise(positions)
            if after - before > 1.5 * gap
            for position in (before + gap / 2, after - gap / 2)
        }
        points = sorted([*zip(positions, heights, strict=True), *((x, 0.0) for x in zeros)])
        positions, heights = [x for x, _ in points], [y for _, y in points]
        marked = [place for place, height in enumerate(heights) if height]
        look["markevery"] = marked[:: 1 + len(marked) // canvas.MOST_MARKERS]
    return ax.plot(positions, heights, **look)[0]


def _symbol_chances(series: Series) -> list[tuple[str, list[Fraction]]]:
    """Each outcome's chance in each series. Of very many, the likeliest and then the rest."""
    everyone = list(series.values())
    values = list(dict.fromkeys(value for odds in everyone for value in odds))
    if all(isinstance(value, bool) for value in values):
        values = [True, False]
    rest = []
    if len(values) > MOST_ROWS:
        values.sort(
            key=lambda value: -max(weights_of(o).get(value, 0) / total_of(o) for o in everyone)
        )
        values, rest = values[:_MOST_LIKELY], values[_MOST_LIKELY:]
    rows = [(value_text(value), [odds[value] for odds in everyone]) for value in values]
    if rest:
        others = [1 - sum((odds[value] for value in values), Fraction()) for odds in everyone]
        rows.append((f"({counted(len(rest), 'other')})", others))
    return rows


def _symbols(series: Series, names: list[str], path: str, ax: Axes) -> None:
    rows = _symbol_chances(series)
    thickness, handles = 0.8 / len(series), []
    for place, name in enumerate(series):
        chances = [row[place] for _, row in rows]
        levels = [n + (place - (len(series) - 1) / 2) * thickness for n in range(len(rows))]
        look = canvas.bar_style(names.index(name))
        handles.append(ax.barh(levels, list(map(float, chances)), thickness, **look))
        ax.bar_label(handles[-1], list(map(percent, chances)), padding=3, fontsize="small")
    canvas.name_ticks(ax.yaxis, [text for text, _ in rows])
    ax.invert_yaxis()
    ax.set_ylabel(canvas.label(path))
    ax.margins(x=0.16)
    canvas.scale(ax.xaxis, "chance", percent=True)
    if len(names) > 1:
        # Level bars and their figures may leave no clear part of the panel.
        canvas.legend(ax, handles, list(series), below=True)
