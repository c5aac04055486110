"""The figures for one mechanic, and those of many gathered into the columns of a table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

import attrs

from tabledice import Distribution, Limits, Loop, Mechanic
from tabledice._odds.distribution import notes_of
from tabledice._text.parts import WHOLE, Missing, RecordName, is_quantity
from tabledice._text.words import value_text
from tabledice._values.notes import Notes, all_notes
from tabledice.design._fields import is_truth, leaves
from tabledice.design._measures import ROUNDS, Measure, Unmet, measured, unused
from tabledice.design._reports import Row
from tabledice.errors import InvalidValue

_MOST_COLUMNS = 200


@attrs.frozen
class Figure:
    """One exact number. The chance of a "kind" of record is worth showing only if it varies."""

    value: Fraction | None
    unit: Literal["chance", "kind", "mean", "statistic"]
    partial: bool = False
    unmet: Unmet | None = None


@attrs.frozen
class Figures:
    """A mechanic's figures by column, and the depths at which its explosions were cut."""

    columns: dict[str, Figure]
    notes: Notes


def figures_of(
    mechanic: Mechanic[Any], measures: Mapping[str, Measure], limits: Limits | None
) -> Figures:
    """The figures for `measures`, or with none, each field's chance or mean."""
    odds = mechanic.odds(limits=limits)
    if not measures:
        return Figures(dict(summary(odds)), notes_of(odds))
    columns: dict[str, Figure] = {}
    for name, measure in measures.items():
        if isinstance(measure, str) and measure == ROUNDS:
            columns[name] = Figure(_expected_rounds(mechanic, limits), "statistic")
        elif isinstance((found := measured(odds, measure)).result, Distribution):
            for column, figure in summary(found.result, name):
                columns[column] = attrs.evolve(figure, unmet=found.unmet)
        else:
            columns[name] = Figure(found.result, "statistic")
    return Figures(columns, notes_of(odds))


def _expected_rounds(mechanic: Mechanic[Any], limits: Limits | None) -> Fraction:
    if not isinstance(mechanic, Loop):
        raise InvalidValue(f"Only a loop, made by repeat(), has {ROUNDS}.")
    return mechanic.expected_rounds(limits=limits)


def summary(odds: Distribution[Any], name: str = "") -> Iterator[tuple[str, Figure]]:
    """For the outcome and each field: the chance of True or the mean, and each symbol's chance."""
    for path, leaf in leaves(odds, name):
        symbols = [value for value in leaf if not is_quantity(value)]
        if len(symbols) < len(leaf) and is_truth(leaf):
            yield path or "chance", Figure(leaf[True], "chance")
        elif len(symbols) < len(leaf):
            yield path or "mean", Figure(leaf.given(is_quantity).mean(), "mean", bool(symbols))
        _admit(len(symbols))
        for symbol in symbols:
            if symbol is not Missing.FIELD:
                figure = Figure(
                    leaf[symbol], "kind" if isinstance(symbol, RecordName) else "chance"
                )
                yield f"{path or WHOLE}={value_text(symbol)}", figure


def _admit(columns: int) -> None:
    if columns > _MOST_COLUMNS:
        raise InvalidValue(
            f"The table would have more than {_MOST_COLUMNS} columns. "
            "Give a measure: a field, a condition or a function."
        )


def tabulated(settings: Sequence[Row], results: Sequence[Figures]) -> dict[str, Any]:
    """All the fields of a `Table` but its title, from each row's settings and figures."""
    rows = [dict(setting) for setting in settings]
    chances, means, notes = [], [], []
    for name in _column_names(results):
        column = [result.columns.get(name) for result in results]
        found = [figure for figure in column if figure]
        if all(figure and figure.unit == "kind" and figure.value == 1 for figure in column):
            continue
        if found[0].unmet and all(figure.unmet for figure in found):
            raise found[0].unmet.error()
        units = {figure.unit for figure in found}
        is_chance = units <= {"chance", "kind"}
        # A field may share its name with a parameter: the attackers sent, and the attackers left.
        if name in settings[0] and "statistic" not in units:
            name = f"{'chance' if is_chance else 'mean'}({name})"
        name = unused(name, rows[0])
        for row, figure in zip(rows, column, strict=True):
            row[name] = figure.value if figure else Fraction(0) if is_chance else None
        if is_chance:
            chances.append(name)
        elif "mean" in units:
            means.append(name)
        if any(figure.partial for figure in found):
            notes.append(f"{name} leaves out the rolls in which it is not a number.")
    if len(rows[0]) == len(settings[0]):
        raise InvalidValue("There is nothing to measure: no outcome has that field.")
    return {
        "parameters": tuple(settings[0]),
        "measures": tuple(name for name in rows[0] if name not in settings[0]),
        "chances": tuple(chances),
        "means": tuple(means),
        "exact": rows,
        "notes": (*notes, *all_notes(result.notes for result in results).sentences()),
    }


def _column_names(results: Sequence[Figures]) -> list[str]:
    """Every row's columns, each after the one that it follows in the first row to have it."""
    names: list[str] = []
    for columns in dict.fromkeys(tuple(result.columns) for result in results):
        place = 0
        for name in columns:
            if name not in names:
                names.insert(place, name)
            place = names.index(name) + 1
        _admit(len(names))
    return names
