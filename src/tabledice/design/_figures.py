"""The figures for one mechanic, and those of many gathered into the columns of a table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

import attrs

from tabledice import Distribution, Limits, Loop, Mechanic, Plan, solve
from tabledice._graph.graph import ChoiceOpen
from tabledice._odds.distribution import notes_of
from tabledice._text.parts import WHOLE, Missing, RecordName, is_quantity
from tabledice._text.words import value_text
from tabledice._values.notes import NO_NOTES, Notes, all_notes
from tabledice.design._fields import is_truth, leaves
from tabledice.design._margins import chance_margin, statistic_margin
from tabledice.design._measures import ROUNDS, Measure, Measured, Unmet, measured, unused
from tabledice.design._reports import Row
from tabledice.design._wrappers import APPROXIMATE, EXACT, Column, EveryField, Method, Sampling
from tabledice.errors import ChoiceNeeded, InvalidType, InvalidValue

_MOST_COLUMNS = 200


@attrs.frozen
class Figure:
    """One number. The chance of a "kind" of record is worth showing only if it varies.

    If it was sampled, `rolls` says from how many, and `margin` how far off it may be.
    """

    value: Fraction | None
    unit: Literal["chance", "kind", "mean", "statistic"]
    partial: bool = False
    unmet: Unmet | None = None
    rolls: int = 0
    margin: float | None = None


@attrs.frozen
class Figures:
    """A mechanic's figures by column, and what must be said about how they were counted."""

    columns: dict[str, Figure]
    notes: Notes
    # Whether the mechanic left choices open, which were then made for its own value.
    solved: bool = False


def figures_of(
    mechanic: Mechanic[Any], columns: Mapping[str, Column], limits: Limits | None
) -> Figures:
    """The figures for each measure. One that gives records or symbols has several."""
    try:
        return _figures_of(mechanic, columns, limits)
    except (ChoiceOpen, ChoiceNeeded):
        exact = all(method == EXACT for _, method in columns.values())
    try:
        plan = solve(mechanic, exact=exact, limits=limits)
    except InvalidType as error:
        raise InvalidType(f"{error} Have the function return that plan.") from error
    return attrs.evolve(_figures_of(plan, columns, limits), solved=True)


def _figures_of(
    mechanic: Mechanic[Any], columns: Mapping[str, Column], limits: Limits | None
) -> Figures:
    figures: dict[str, Figure] = {}
    counted: dict[Method, Distribution[Any]] = {}
    notes = NO_NOTES
    for name, (measure, method) in columns.items():
        if isinstance(measure, str) and measure == ROUNDS:
            figures[unused(name, figures)] = _expected_rounds(mechanic, method, limits)
            if method == APPROXIMATE:
                notes = notes.merged(Notes(approximate=True))
            continue
        if isinstance(mechanic, Plan) and _asks_value(mechanic, measure, method):
            solution = mechanic._solution
            unit: Literal["chance", "mean"] = "chance" if solution.is_chance else "mean"
            figures[unused(name or unit, figures)] = Figure(Fraction(mechanic.value), unit)
            notes = notes.merged(solution.notes)
            continue
        if method not in counted:
            counted[method] = method.odds(mechanic, limits)
        rolls = method.rolls if isinstance(method, Sampling) else 0
        for heading, figure in _figures(counted[method], name, measure, rolls):
            figures[unused(heading, figures)] = figure
    return Figures(figures, all_notes([notes, *map(notes_of, counted.values())]))


def _asks_value(plan: Plan[Any, Any], measure: Measure, method: Method) -> bool:
    """A plan knows its own value, where its odds may be slow to count, or cut."""
    solution = plan._solution
    if isinstance(method, Sampling):
        return False
    is_mean = isinstance(measure, str) and measure == "mean" and not solution.is_chance
    return isinstance(measure, EveryField) or (is_mean and solution.question.score is None)


def _figures(
    odds: Distribution[Any], name: str, measure: Measure, rolls: int
) -> Iterator[tuple[str, Figure]]:
    found = Measured(odds) if isinstance(measure, EveryField) else measured(odds, measure)
    if isinstance(found.result, Distribution):
        for heading, figure in summary(found.result, name, rolls):
            yield heading, attrs.evolve(figure, unmet=found.unmet)
    else:
        margin = statistic_margin(*found.source) if rolls and found.source else None
        yield name, Figure(found.result, "statistic", rolls=rolls, margin=margin)


def _expected_rounds(mechanic: Mechanic[Any], method: Method, limits: Limits | None) -> Figure:
    if isinstance(mechanic, Plan):
        raise _rounds_with_choices()
    if not isinstance(mechanic, Loop):
        raise InvalidValue(f"Only a loop, made by repeat(), has {ROUNDS}.")
    try:
        if isinstance(method, Sampling):
            tally = method.odds(mechanic.rounds(), limits)
            margin = statistic_margin("mean", tally)
            return Figure(tally.mean(), "statistic", rolls=method.rolls, margin=margin)
        if method.exact:
            return Figure(mechanic.expected_rounds(limits=limits), "statistic")
    except (ChoiceOpen, ChoiceNeeded):
        raise _rounds_with_choices() from None
    plan = solve(mechanic.rounds(), minimize=True, exact=False, limits=limits)
    if plan._solution.has_choices:
        raise _rounds_with_choices()
    return Figure(Fraction(plan.value), "statistic")


def _rounds_with_choices() -> InvalidValue:
    return InvalidValue(
        f"{ROUNDS} needs a loop with no choices in it. For the quickest play, have the function "
        "return solve(loop.rounds(), minimize=True), and give no measure."
    )


def summary(
    odds: Distribution[Any], name: str = "", rolls: int = 0
) -> Iterator[tuple[str, Figure]]:
    """For the outcome and each field: the chance of True or the mean, and each symbol's chance.

    If the odds are a tally of so many `rolls`, each figure has a margin.
    """
    for path, leaf in leaves(odds, name):
        symbols = [value for value in leaf if not is_quantity(value)]
        if len(symbols) < len(leaf) and is_truth(leaf):
            yield path or "chance", _chance(leaf[True], rolls)
        elif len(symbols) < len(leaf):
            numbers = leaf.given(is_quantity)
            margin = statistic_margin("mean", numbers) if rolls else None
            mean = Figure(numbers.mean(), "mean", bool(symbols), rolls=rolls, margin=margin)
            yield path or "mean", mean
        _admit(len(symbols))
        for symbol in symbols:
            if symbol is not Missing.FIELD:
                figure = _chance(leaf[symbol], rolls, is_kind=isinstance(symbol, RecordName))
                yield f"{path or WHOLE}={value_text(symbol)}", figure


def _chance(chance: Fraction, rolls: int, *, is_kind: bool = False) -> Figure:
    margin = chance_margin(chance, rolls) if rolls else None
    return Figure(chance, "kind" if is_kind else "chance", rolls=rolls, margin=margin)


def _admit(columns: int) -> None:
    if columns > _MOST_COLUMNS:
        raise InvalidValue(
            f"The table would have more than {_MOST_COLUMNS} columns. "
            "Give a measure: a field, a condition or a function."
        )


def tabulated(settings: Sequence[Row], results: Sequence[Figures]) -> dict[str, Any]:
    """All the fields of a `Table` but its title, from each row's settings and figures."""
    rows = [dict(setting) for setting in settings]
    margins: list[dict[str, float | None]] = [{} for _ in settings]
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
        rolls = found[0].rolls
        absent = _chance(Fraction(0), rolls) if is_chance else Figure(None, "statistic")
        for row, margin, figure in zip(rows, margins, column, strict=True):
            row[name] = (figure or absent).value
            if rolls:
                margin[name] = (figure or absent).margin
        if rolls and all(figure.margin is None for figure in found):
            notes.append(f"{name} is that of the sample, and has no margin.")
        if is_chance:
            chances.append(name)
        elif "mean" in units:
            means.append(name)
        if any(figure.partial for figure in found):
            notes.append(f"{name} leaves out the rolls in which it is not a number.")
    if any(result.solved for result in results):
        notes.append("Choices are made for the highest mean value.")
    if len(rows[0]) == len(settings[0]):
        raise InvalidValue("There is nothing to measure: no outcome has that field.")
    return {
        "parameters": tuple(settings[0]),
        "measures": tuple(name for name in rows[0] if name not in settings[0]),
        "chances": tuple(chances),
        "means": tuple(means),
        "exact": rows,
        "margins": margins if margins[0] else [],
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
