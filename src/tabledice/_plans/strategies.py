"""A plan's whole strategy, as a table for people and as rows for programs."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import attrs

from tabledice._plans.rulebook import Rule, cell_text, facts_that_matter, rules_of
from tabledice._plans.situations import (
    BY,
    CHOICE,
    OPTIONS,
    VERDICT,
    Situations,
    Verdict,
    situations_of,
)
from tabledice._plans.solutions import Solution
from tabledice._rolls.choices import place_of
from tabledice._text.pages import Block, Page
from tabledice._text.parts import Missing
from tabledice._text.rows import as_float, csv_text, simple
from tabledice._text.words import (
    counted,
    decimal_text,
    listed,
    percent_text,
    player_text,
    value_text,
)
from tabledice._values.conditions import predicate
from tabledice._values.plain import plain, shown
from tabledice._values.ranking import NATURAL
from tabledice.errors import InvalidValue, did_you_mean

# In a longer table, the commonest option is given once, for all that is not listed.
_SHORT = 12
# Costs have two decimal places, unless none in the table is this large.
_COARSE = 0.1
# As many lines of a table as are shown unasked, at a prompt or in a notebook.
_GLANCE = 60
_SEE_ALL = "Print the table to see them all, or narrow it with where()."


class Strategy:
    """What `Plan.table` gives. It prints as rules, and its `rows` hold every situation."""

    def __init__(self, choices: Sequence[Situations], is_chance: bool, where: str = "") -> None:
        self._choices, self._is_chance, self._where = choices, is_chance, where

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each situation, as `pandas.DataFrame` takes them.

        Each has `choice`, the facts that vary, `best`, `next_best`, the `cost` of taking that in
        its place, and `reached`, which says whether best play ever gets there.
        """
        shown_in = [_shown_columns(choice) for choice in self._choices]
        blank = dict.fromkeys([CHOICE, *(name for names in shown_in for name in names)])
        rows = []
        for choice, names in zip(self._choices, shown_in, strict=True):
            columns = [choice.columns[name] for name in names]
            headings = (CHOICE, *names, *VERDICT)
            cells = [
                _plain_cells(column) for column in (*columns, *zip(*choice.verdicts, strict=True))
            ]
            for place in _in_order(columns, len(choice.verdicts)):
                row = choice.name, *(column[place] for column in cells)
                rows.append(blank | dict(zip(headings, row, strict=True)))
        return rows

    def where(self, facts: Mapping[str, object] | None = None, /, **named: object) -> Strategy:
        """The part in which each of these facts has this value, or meets this condition."""
        wanted = {**(facts or {}), **named}
        choices = list(self._choices)
        for name, condition in wanted.items():
            parts = [_part(choice, name, condition) for choice in choices]
            known = [*dict.fromkeys(n for choice in choices for n in (CHOICE, *choice.columns))]
            if name not in known:
                names = [other for other in known if other != OPTIONS]
                advice = did_you_mean(str(name), names) or f" The facts are: {', '.join(names)}."
                raise InvalidValue(f"No fact of this strategy is called {shown(name)}.{advice}")
            choices = [part for part in parts if part.verdicts]
            if not choices:
                raise InvalidValue(f"There is no situation with {_conditions(wanted)}.")
        where = ", ".join(filter(None, (self._where, _conditions(wanted))))
        return Strategy(choices, self._is_chance, where)

    def to_csv(self) -> str:
        """`rows` as CSV. Text that a spreadsheet would run as a formula gets a `'` before it."""
        return csv_text(self.rows)

    def to_json(self) -> str:
        """One line of JSON, with the printed `tables` and the `rows`."""
        return json.dumps({"tables": self._tables(), "rows": self._json_rows()})

    def to_markdown(self) -> str:
        """The printed tables as Markdown."""
        return "\n".join(page.markdown() for page in self._pages())

    def __str__(self) -> str:
        return self._text()

    def __repr__(self) -> str:
        return self._text(_GLANCE, _SEE_ALL)

    def _repr_html_(self) -> str:
        return "\n".join(page.html() for page in self._pages(_GLANCE, _SEE_ALL))

    def _text(self, most: int | None = None, advice: str = "") -> str:
        return "\n\n".join(page.text() for page in self._pages(most, advice))

    def _pages(self, most: int | None = None, advice: str = "") -> list[Page]:
        if not self._choices:
            return [Page("", [], ["There is no choice to make."])]
        pages = [Page(title, [_cut(block, most, advice)]) for title, block in self._blocks]
        lost = "chance" if self._is_chance else "mean score"
        note = f"The cost is the {lost} lost by taking the next best option once."
        return [*pages[:-1], pages[-1]._replace(notes=[note])]

    def _tables(self, most: int | None = None, advice: str = "") -> list[dict[str, Any]]:
        blocks = [(title, _cut(block, most, advice)) for title, block in self._blocks]
        return [
            {
                "title": title,
                "headings": list(block.headings),
                "lines": list(map(list, block.rows)),
                "notes": list(block.notes),
            }
            for title, block in blocks
        ]

    def _json_rows(self) -> list[dict[str, Any]]:
        """JSON has no infinity, so the cost of an option with which play never ends is null."""
        return [
            {name: None if cell == math.inf else plain(cell) for name, cell in row.items()}
            for row in self.rows
        ]

    @cached_property
    def _blocks(self) -> list[tuple[str, Block]]:
        return [(self._title(choice), self._block(choice)) for choice in self._choices]

    def _title(self, choice: Situations) -> str:
        players = set(choice.columns.get(BY, ()))
        whose = f" by {player_text(*players)}" if len(players) == 1 and players != {None} else ""
        return f"Best play{whose}: {choice.name}" + (f", with {self._where}" if self._where else "")

    def _block(self, choice: Situations) -> Block:
        names = facts_that_matter(choice)
        rules = _with_otherwise(rules_of(choice, names), choice.verdicts)
        has_third = choice.most_options > 2
        is_fine = max(verdict.cost for verdict in choice.verdicts) < _COARSE
        lines, notes = [], []
        for cells, places in rules:
            verdicts = [choice.verdicts[place] for place in places]
            seconds = _texts([verdict.next_best for verdict in verdicts])
            second = [seconds[0] if len(seconds) == 1 else "varies"] * has_third
            bests = _texts([verdict.best for verdict in verdicts])
            costs = self._costs(verdicts, is_fine)
            lines.append([*(cells or ["always"]), " or ".join(bests), *second, costs])
            if len(bests) > 1:
                notes = [_UNNAMED]
        others = [name for name in _shown_columns(choice) if name not in (*names, BY)]
        if idle := [name for name in others if len(set(choice.columns[name])) > 1]:
            notes.append(f"The best option can be told without {listed(idle)}.")
        headings = [*(names or ["when"]), "best", *["next best"] * has_third, "cost"]
        keys = len(names) or 1
        return Block(headings, lines, keys, left=range(len(headings)), notes=notes)

    def _costs(self, verdicts: Sequence[Verdict], is_fine: bool) -> str:
        def text(cost: float) -> str:
            if self._is_chance or is_fine or not 0 < cost < _COARSE:
                return worth_text(cost, self._is_chance)
            return f"{cost:.2f}" if cost >= 0.01 else "<0.01"

        costs = [verdict.cost for verdict in verdicts]
        return " to ".join(dict.fromkeys(map(text, (min(costs), max(costs)))))


_UNNAMED = (
    "Where several options are given, the best depends on something that has no name here. Pass it "
    "to the procedure as an argument, or ask the plan for advice."
)


def strategy_of(solution: Solution) -> Strategy:
    if solution.graph.situations is None:
        # Noting the situations takes more work than the solve that these limits allowed.
        question = solution.question
        limits = attrs.evolve(question.limits, work=2 * question.limits.work + 100_000)
        solution = Solution(question._replace(limits=limits), with_situations=True)
    return Strategy(situations_of(solution), solution.is_chance)


def worth_text(worth: float | Fraction, is_chance: bool) -> str:
    """A mean score, or a difference between two."""
    if abs(worth) == math.inf:
        return "never ends"
    if is_chance:
        return percent_text(*worth.as_integer_ratio()) if worth else "0"
    return decimal_text(Fraction(worth))


def _shown_columns(choice: Situations) -> list[str]:
    """The options are among them only if nothing else tells two situations apart."""
    names = [name for name in choice.columns if name != OPTIONS]
    columns = [choice.columns[name] for name in names]
    distinct = len(set(zip(*columns, strict=True))) or 1
    tells_more = len(set(zip(*columns, choice.columns[OPTIONS], strict=True))) > distinct
    return [*names, OPTIONS] if tells_more else names


def _plain_cells(cells: Sequence[Any]) -> Sequence[Any]:
    if set(map(type, cells)) <= {int, float, bool, str}:
        return cells
    return [
        None
        if cell is Missing.FIELD
        else as_float(cell)
        if type(cell) is Fraction
        else simple(cell)
        for cell in cells
    ]


def _in_order(columns: Sequence[Sequence[Any]], count: int) -> list[int]:
    places = list(range(count))
    for cells in reversed(columns):
        ranks = {cell: rank for rank, cell in enumerate(NATURAL.sorted(set(cells)))}
        places.sort(key=[ranks[cell] for cell in cells].__getitem__)
    return places


def _part(choice: Situations, name: str, condition: object) -> Situations:
    cells = [choice.name] * len(choice.verdicts) if name == CHOICE else choice.columns.get(name, [])
    passing = set(_passing(set(cells) - {Missing.FIELD}, condition))
    return choice.only([place for place, cell in enumerate(cells) if cell in passing])


def _passing(cells: set[Any], condition: object) -> Iterator[Any]:
    """A value may also be given as it is printed, or in its JSON form."""
    if callable(condition):
        return filter(predicate(condition), cells)
    return (c for c in cells if place_of(condition, [c]) == 0 or value_text(c) == condition)


def _conditions(wanted: Mapping[str, object]) -> str:
    return ", ".join(
        f"{name} {shown(value)}" if callable(value) else f"{name}={value_text(value)}"
        for name, value in wanted.items()
    )


def _texts(options: Sequence[Any]) -> list[str]:
    return [*dict.fromkeys(map(cell_text, dict.fromkeys(options)))]


def _with_otherwise(rules: list[Rule], verdicts: Sequence[Verdict]) -> list[Rule]:
    if len(rules) <= _SHORT:
        return rules
    bests = [frozenset(verdicts[place].best for place in rule.places) for rule in rules]
    ((usual, times),) = Counter(bests).most_common(1)
    if 3 * times < len(rules):
        return rules
    paired = list(zip(rules, bests, strict=True))
    rest = [place for rule, best in paired if best == usual for place in rule.places]
    otherwise = Rule(("otherwise", *[""] * (len(rules[0].cells) - 1)), rest)
    return [*(rule for rule, best in paired if best != usual), otherwise]


def _cut(block: Block, most: int | None, advice: str) -> Block:
    """The first lines and the last, which may be the rule for all others."""
    if most is None or len(block.rows) <= most:
        return block
    gap = ["...", *[""] * (len(block.headings) - 1)]
    note = f"{counted(len(block.rows) - most, 'more line is', 'more lines are')} left out. {advice}"
    rows = [*block.rows[: most - 1], gap, block.rows[-1]]
    return block._replace(rows=rows, notes=[note, *block.notes])
