"""Rows of data, as pandas takes them and as CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from tabledice._text.parts import DEEPEST, WHOLE
from tabledice._text.words import approximate, safe_text, value_text
from tabledice._values.plain import NUMBER_TYPES, fields, is_number, number_text

_CHANCE = "chance"
# Where a spreadsheet would see a formula. In many countries it splits lines at semicolons.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def odds_rows(outcomes: Sequence[Any], chances: Sequence[float]) -> list[dict[str, Any]]:
    """A dict for each outcome, all with the same keys: `value` or its fields, and `chance`."""
    columns: dict[str, Sequence[Any]] = {}
    for name, cells in _columns(outcomes, ()):
        columns[f"{WHOLE}.{name}" if name == _CHANCE or name in columns else name] = cells
    columns[_CHANCE] = chances
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _columns(values: Sequence[Any], path: tuple[str, ...]) -> Iterator[tuple[str, Sequence[Any]]]:
    kinds = set(map(type, values))
    may_nest = len(path) < DEEPEST and not kinds <= NUMBER_TYPES
    records = [fields(value) or {} for value in values] if may_nest else []
    names = dict.fromkeys(name for record in records for name in record)
    if not names or len(kinds) > 1:
        cells = [as_float(value) if type(value) is Fraction else value for value in values]
        for place, record in enumerate(records):
            if record:
                cells[place] = type(values[place]).__name__
        yield ".".join(path) or WHOLE, cells
    for name in names:
        yield from _columns([record.get(name) for record in records], (*path, name))


def as_float(number: Any) -> float:
    """float(), which by itself refuses a number that is too large."""
    return float(approximate(number) if isinstance(number, int | Fraction) else number)


def simple(cell: object) -> object:
    """A number, a truth value, None or text."""
    is_simple = cell is None or isinstance(cell, str) or is_number(cell)
    return cell if is_simple and not isinstance(cell, Enum) else value_text(cell)


def csv_text(rows: Sequence[Mapping[str, object]]) -> str:
    """Rows with the same keys as CSV. Text that a spreadsheet would run gets a `'` before it."""
    text = io.StringIO()
    lines = [rows[0], *(row.values() for row in rows)] if rows else []
    csv.writer(text, lineterminator="\n").writerows(map(_csv_cell, line) for line in lines)
    return text.getvalue()


def _csv_cell(cell: object) -> object:
    if type(cell) is int:
        return number_text(cell)
    cell = simple(cell)
    return _FORMULA.sub("'", safe_text(cell)) if isinstance(cell, str) else cell
