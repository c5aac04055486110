"""The settings that come nearest a wanted figure, or give the highest or the lowest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from typing import Any

import attrs

from tabledice import Limits
from tabledice._text.words import counted, decimal_text
from tabledice._values.plain import exact, number_text, shown, whole
from tabledice.design._grids import Grid, Subject, grid_of
from tabledice.design._measures import Measure, unused
from tabledice.design._reports import Row, Table, is_finite, percent
from tabledice.design._sweeps import Sweep, swept
from tabledice.design._wrappers import Direction, Wrapped
from tabledice.errors import InvalidType, InvalidValue


@attrs.frozen(repr=False, kw_only=True)
class Tuning(Table):
    """Settings ranked by how near they come to `wanted`. The last column is how far off each is.

    If the highest or the lowest figure was asked for, `wanted` is the best that was found.
    """

    wanted: Fraction
    _direction: Direction | None = None

    @property
    def best(self) -> Row:
        """The first-ranked setting of the parameters that were varied."""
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

    For the highest or the lowest figure instead, wrap the measure in `maximize` or `minimize`.
    The other arguments are those of `sweep`. No measure is needed if the outcome has only one
    chance, or only one mean. Settings that do equally well stay in the order given.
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
    direction = None
    if isinstance(measure, Wrapped):
        direction, measure = measure.direction, attrs.evolve(measure, direction=None)
    if sum(aim is not None for aim in (chance, mean, direction)) != 1:
        raise InvalidValue(
            "Give one thing to aim for: a chance, such as 0.65, or a mean, or a measure wrapped "
            "in maximize() or minimize()."
        )
    wanted, top = None if direction else _wanted(chance, mean), whole(top, "top", 1)
    if not grid.axes:
        raise InvalidValue("There is nothing to tune. Give a parameter several values to try.")
    table = swept(grid, measure, workers, executor, limits)
    column = _column(table, None if direction else chance is not None)
    figures = {n: row[column] for n, row in enumerate(table.exact) if row[column] is not None}
    if wanted is None:
        aim = f"{direction} {column}"
        wanted = (max if direction == "highest" else min)(figures.values())
    elif chance is None:
        aim = f"nearest to a mean of {decimal_text(wanted)}"
    else:
        aim = f"nearest to a chance of {percent(wanted)}"
    misses = {place: figure - wanted for place, figure in figures.items()}
    ranked = sorted(misses, key=lambda place: abs(misses[place]))
    off_by = unused("off by", table.exact[0])
    is_sampled = bool(table.margins) and column in table.margins[0]
    return Tuning(
        title=f"{table.title}: {aim}",
        parameters=table.parameters,
        measures=(column, off_by),
        chances=(column,) if column in table.chances else (),
        means=(column,) if column in table.means else (),
        exact=[
            {name: table.exact[place][name] for name in (*table.parameters, column)}
            | {off_by: misses[place]}
            for place in ranked[:top]
        ],
        margins=[{column: table._margin(n, column)} for n in ranked[:top]] if is_sampled else [],
        notes=(
            f"Settings tried: {len(table.exact):,}.",
            *table.notes,
            *_cautions([(misses[place], table._margin(place, column) or 0) for place in ranked]),
        ),
        wanted=wanted,
        direction=direction,
    )


def _cautions(ranked: Sequence[tuple[Fraction, float]]) -> Iterator[str]:
    """Reasons to doubt the first setting, from how far off each one is and its margin."""
    (least, leeway), *others = ranked
    if least and all((miss > 0) == (least > 0) for miss, _ in others):
        yield f"Every setting tried gives {'more' if least > 0 else 'less'} than is wanted."
    if rivals := sum(abs(miss) - abs(least) < leeway + margin for miss, margin in others):
        yield (
            f"Within the margins, {counted(rivals, 'other setting')} may be as good as the first. "
            "More rolls would narrow them."
        )


def _wanted(chance: object, mean: object) -> Fraction:
    given = mean if chance is None else chance
    if not is_finite(given) or isinstance(given, bool):
        raise InvalidType(f"The wanted figure is a number, such as 0.65, not {shown(given)}.")
    wanted = Fraction(exact(given, "Tuning"))
    if chance is not None and not 0 <= wanted <= 1:
        raise InvalidValue(f"A chance is from 0 to 1, so 65% is 0.65. {given} is not one.")
    return wanted


def _column(table: Sweep, is_chance: bool | None) -> str:
    """The one measure that is a chance, or that is not. With None, the one measure of any sort."""
    fitting = [
        name
        for name in table.measures
        if is_chance in (None, name in table.chances)
        and any(row[name] is not None for row in table.exact)
    ]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InvalidValue(f"Say which measure to tune: {', '.join(fitting)}.")
    if is_chance is None:
        raise InvalidValue("The measure has no value at any setting.")
    if is_chance:
        raise InvalidValue(
            "A chance needs something that is true or false. Give a condition as the measure, "
            "such as '>=4' or 'FIELD>=1', or aim for a mean."
        )
    raise InvalidValue("A mean needs a number. Give one as the measure, or aim for a chance.")
