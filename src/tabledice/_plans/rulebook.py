"""Many situations as a few rules: which facts matter, and the ranges with one best option."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tabledice._plans.situations import OPTIONS, Situations
from tabledice._text.parts import Missing, is_quantity
from tabledice._text.words import value_text
from tabledice._values.ranking import NATURAL

ANY = "any"
_SAMPLE = 200


class Rule(NamedTuple):
    """A cell for each fact that matters, and the places of the situations that it covers."""

    cells: tuple[str, ...]
    places: list[int]


def answers_of(situations: Situations) -> list[int]:
    """A number for each situation's best option."""
    numbers: dict[Any, int] = {}
    # True and 1 are equal, but different options.
    keys = ((type(verdict.best), verdict.best) for verdict in situations.verdicts)
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def facts_that_matter(situations: Situations) -> list[str]:
    """Enough columns to tell the best option. Of two that say the same, the shorter is kept."""
    columns, answers = situations.columns, answers_of(situations)

    def doubts(names: Sequence[str]) -> int:
        """How many situations would share their facts with one that has another best option."""
        seen: dict[Any, int] = {}
        rows = (
            zip(*(columns[name] for name in names), strict=True) if names else [()] * len(answers)
        )
        return sum(seen.setdefault(row, n) != n for row, n in zip(rows, answers, strict=True))

    def bulk(name: str) -> tuple[bool, float]:
        sample = columns[name][:: len(answers) // _SAMPLE + 1]
        lengths = [0 if is_quantity(cell) else len(value_text(cell)) for cell in sample]
        return name == OPTIONS, sum(lengths) / len(lengths)

    kept = list(columns)
    unavoidable = doubts(kept)
    for name in sorted(columns, key=bulk, reverse=True):
        others = [other for other in kept if other != name]
        if doubts(others) == unavoidable:
            kept = others
    return sorted(kept, key=lambda name: is_numeric(columns[name]))


def is_numeric(cells: Iterable[Any]) -> bool:
    return all(cell is Missing.FIELD or _is_number(cell) for cell in set(cells))


def _is_number(cell: object) -> bool:
    return is_quantity(cell) and not isinstance(cell, bool)


def rules_of(situations: Situations, names: Sequence[str]) -> list[Rule]:
    """Situations that cannot arise count for nothing, so a range may take them in."""
    columns = [situations.columns[name] for name in names]
    answers = answers_of(situations)
    # What is left to tell each situation by, after each column.
    rests = [
        list(zip(*columns[depth:], strict=True)) or [()] * len(answers)
        for depth in range(1, len(columns) + 1)
    ]

    def split(places: list[int], cells: tuple[str, ...]) -> Iterator[Rule]:
        depth = len(cells)
        if depth == len(columns):
            yield Rule(cells, places)
            return
        by_value: dict[Any, list[int]] = defaultdict(list)
        for place in places:
            by_value[columns[depth][place]].append(place)
        rest = rests[depth]
        values = NATURAL.sorted(by_value)
        runs = _runs(values, [{rest[n]: answers[n] for n in by_value[value]} for value in values])
        for run in runs:
            text = ANY if len(runs) == 1 < len(values) else _span(run, is_last=run is runs[-1])
            yield from split([n for value in run for n in by_value[value]], (*cells, text))

    return list(split(list(range(len(answers))), ()))


def _runs(values: Sequence[Any], answers: Sequence[dict[Any, int]]) -> list[list[Any]]:
    """Neighbours go together as long as they agree wherever the later facts are the same."""
    runs: list[list[Any]] = []
    agreed: dict[Any, int] = {}
    for value, own in zip(values, answers, strict=True):
        if runs and all(agreed.get(rest, answer) == answer for rest, answer in own.items()):
            runs[-1].append(value)
            agreed |= own
        else:
            runs.append([value])
            agreed = dict(own)
    # Only numbers have ranges. Anything else is listed, unless it makes no difference at all.
    if len(runs) == 1 and (len(set(agreed.values())) == 1 or _overlap(answers, agreed)):
        return runs
    return [part for run in runs for part in _ranges(run)]


def _overlap(answers: Sequence[dict[Any, int]], agreed: dict[Any, int]) -> bool:
    return sum(map(len, answers)) > len(agreed)


def _ranges(run: list[Any]) -> Iterator[list[Any]]:
    if numbers := [value for value in run if _is_number(value)]:
        yield numbers
    yield from ([value] for value in run if not _is_number(value))


def _span(run: Sequence[Any], *, is_last: bool) -> str:
    first = cell_text(run[0])
    if len(run) == 1:
        return first
    return f"{first} or more" if is_last else f"{first} to {cell_text(run[-1])}"


def cell_text(cell: object) -> str:
    return "-" if cell is Missing.FIELD else value_text(cell)
