"""The settings that come nearest a wanted chance or mean."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any

import attrs

from tabledice import Limits
from tabledice._text.words import decimal_text
from tabledice._values.plain import exact, number_text, shown, whole
from tabledice.design._grids import Grid, Subject, grid_of
from tabledice.design._measures import Measure, unused
from tabledice.design._reports import Row, Table, is_finite, percent
from tabledice.design._sweeps import Sweep, swept
from tabledice.errors import InvalidType, InvalidValue


@attrs.frozen(repr=False, kw_only=True)
class Tuning(Table):
    """Settings ranked by how near they come to `wanted`. The last column is how far off each is."""

    wanted: Fraction

    @property
    def best(self) -> Row:
        """The nearest setting of the parameters that were varied."""
        return {name: self.exact[0][name] for name in self.parameters}

    def _text(self, row: Row, measure: str) -> str:
        if measure != self.measures[-1]:
            return Table._text(self, row, measure)
        miss = row[measure]
        size = percent(abs(miss)) if self.chances else decimal_text(abs(miss))
        return ("+" if miss > 0 else "-" if miss < 0 else "") + size

    def _json(self) -> dict[str, Any]:
        return Table._json(self) | {"wanted": number_text(self.wanted)}


def tune(
    mechanic: Subject,
    /,
    measure: Measure | None = None,
    *,
    chance: float | Fraction | None = None,
    mean: float | Fraction | None = None,
    top: int = 10,
    grid: Mapping[str, object] | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    limits: Limits | None = None,
    **parameters: object,
) -> Tuning:
    """The `top` settings whose `measure` is nearest the wanted `chance` or `mean`, nearest first.

    The other arguments are those of `sweep`. No measure is needed if the outcome has only one
    chance, or only one mean. Settings that are equally near stay in the order given.
    """
    points = grid_of(mechanic, grid, parameters)
    return tuned(points, measure, chance, mean, top, workers, executor, limits)


def tuned(
    grid: Grid,
    measure: Measure | None,
    chance: object,
    mean: object,
    top: int,
    workers: int,
    executor: Executor | None,
    limits: Limits | None,
) -> Tuning:
    wanted, top, is_chance = _wanted(chance, mean), whole(top, "top", 1), chance is not None
    if not grid.axes:
        raise InvalidValue("There is nothing to tune. Give a parameter several values to try.")
    table = swept(grid, measure, workers, executor, limits)
    column = _column(table, is_chance)
    off_by = unused("off by", table.exact[0])
    rows = [
        {name: row[name] for name in (*table.parameters, column)} | {off_by: row[column] - wanted}
        for row in table.exact
        if row[column] is not None
    ]
    rows.sort(key=lambda row: abs(row[off_by]))
    notes = list(table.notes)
    if len({row[off_by] > 0 for row in rows}) == 1 and rows[0][off_by]:
        side = "more" if rows[0][off_by] > 0 else "less"
        notes.append(f"Every setting tried gives {side} than is wanted.")
    aim = f"a chance of {percent(wanted)}" if is_chance else f"a mean of {decimal_text(wanted)}"
    return Tuning(
        title=f"{table.title}: nearest to {aim}",
        parameters=table.parameters,
        measures=(column, off_by),
        chances=(column,) if is_chance else (),
        means=(column,) if column in table.means else (),
        exact=rows[:top],
        notes=(f"Settings tried: {len(table.exact):,}.", *notes),
        wanted=wanted,
    )


def _wanted(chance: object, mean: object) -> Fraction:
    if (chance is None) == (mean is None):
        raise InvalidValue("Give one thing to aim for: a chance, such as 0.65, or a mean.")
    given = mean if chance is None else chance
    if not is_finite(given) or isinstance(given, bool):
        raise InvalidType(f"The wanted figure is a number, such as 0.65, not {shown(given)}.")
    wanted = Fraction(exact(given, "Tuning"))
    if chance is not None and not 0 <= wanted <= 1:
        raise InvalidValue(f"A chance is from 0 to 1, so 65% is 0.65. {given} is not one.")
    return wanted


def _column(table: Sweep, is_chance: bool) -> str:
    fitting = [
        name
        for name in table.measures
        if (name in table.chances) == is_chance
        and any(row[name] is not None for row in table.exact)
    ]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InvalidValue(f"Say which measure to tune: {', '.join(fitting)}.")
    if is_chance:
        raise InvalidValue(
            "A chance needs something that is true or false. Give a condition as the measure, "
            "such as '>=4' or 'FIELD>=1', or aim for a mean."
        )
    raise InvalidValue("A mean needs a number. Give one as the measure, or aim for a chance.")
