"""The situations in which a plan makes its choices, gathered into plain columns."""

from __future__ import annotations

import contextlib
import inspect
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tabledice._graph.graph import Asked, Choice, Facts
from tabledice._plans.solutions import Solution
from tabledice._procedures.routines import written
from tabledice._text.parts import DEEPEST, Missing
from tabledice._text.rows import as_float
from tabledice._text.words import value_text
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import NUMBER_TYPES, fields
from tabledice._values.ranking import NATURAL

# The columns that the table adds. A variable of one of these names is shown under another.
CHOICE, BY, OPTIONS = "choice", "by", "options"
VERDICT = ("best", "next_best", "cost", "reached")
_NAMELESS, _PASSES_LEFT = "in hand", "still to come"
_LONGEST_SPLIT = 6
_TIE = 1e-9
_PLAIN = frozenset({int, bool, str})
# So many situations take about a second.
_MANY = 50_000

Columns = dict[str, list[Any]]


class Verdict(NamedTuple):
    """What is best in one situation, and whether best play ever gets there."""

    best: Any
    next_best: Any
    cost: float
    reached: bool


class Situations(NamedTuple):
    """All those of one `roll.choose` in the source. Each column has a cell for each verdict."""

    name: str
    columns: Columns
    verdicts: list[Verdict]
    most_options: int

    def only(self, places: Sequence[int]) -> Situations:
        columns = {name: [cells[n] for n in places] for name, cells in self.columns.items()}
        return self._replace(columns=columns, verdicts=[self.verdicts[n] for n in places])


def situations_of(solution: Solution) -> list[Situations]:
    """For a solution that was made `with_situations`."""
    graph = solution.graph
    groups: dict[Hashable, list[tuple[int, Choice, Asked]]] = defaultdict(list)
    for state, asked in (graph.situations or {}).items():
        choice = graph.forks[state]
        assert type(choice) is Choice
        function = written(asked.function)
        source = id(getattr(function, "__code__", function))
        groups[source, asked.stop, choice.label].append((state, choice, asked))
    followed = solution.followed()
    found: list[Situations] = []
    for group in groups.values():
        states, choices, askeds = zip(*group, strict=True)
        function = written(askeds[0].function)
        name = choices[0].label or getattr(function, "__name__", CHOICE)
        verdicts = [_verdict(solution, state, bool(followed[state])) for state in _watched(states)]
        found.append(
            Situations(
                _unused(name, [earlier.name for earlier in found]),
                _columns(choices, askeds),
                verdicts,
                max(len(choice.outcomes) for choice in choices),
            )
        )
    return found


def _watched(states: Sequence[int]) -> Iterable[int]:
    if len(states) < _MANY or not (sys.stderr and sys.stderr.isatty()):
        return states
    from tqdm import tqdm

    return tqdm(states, "Tabulating", unit=" situations", unit_scale=True, leave=False)


def _verdict(solution: Solution, state: int, reached: bool) -> Verdict:
    options, worths = solution.graph.forks[state].outcomes, solution.worths(state)
    best = solution.best_place(state)
    cost, second = min((_gap(worths[best], w), n) for n, w in enumerate(worths) if n != best)
    is_tie = not solution.question.exact and cost < _TIE
    named = _frozen(options[best]), _frozen(options[second])
    return Verdict(*named, 0.0 if is_tie else as_float(cost), reached)


def _gap(one: Any, other: Any) -> Any:
    """Two options with which play never ends are equal."""
    return 0 if one == other else abs(one - other)


def _columns(choices: Sequence[Choice], askeds: Sequence[Asked]) -> Columns:
    """What varies from one situation to another, in the order in which it comes to be known."""
    around: dict[int, Facts] = {}
    for asked in askeds:
        if id(asked.after) not in around:
            around[id(asked.after)] = _merged(asked.after.facts_around())
    steady = set(askeds[0].steady or ()).intersection(*(asked.steady or () for asked in askeds))
    own = [_own_facts(asked, choice, steady) for choice, asked in zip(choices, askeds, strict=True)]
    captured = {id(asked.function): asked.function for asked in askeds}
    captured = {key: _captured(function) for key, function in captured.items()}
    code = getattr(written(askeds[0].function), "__code__", None)
    order = [*code.co_varnames, *code.co_cellvars] if code else []
    inner = _varying([captured[id(asked.function)] for asked in askeds]) | _varying(own, order)
    outer = _varying([around[id(asked.after)] for asked in askeds])
    columns: Columns = {}
    if any(choice.by is not None for choice in choices):
        columns[BY] = [choice.by for choice in choices]
    for facts, suffix in ((outer, " outside"), (inner, "")):
        for name, cells in facts.items():
            name += suffix if name in inner else ""
            name = f"{name} (variable)" if name in (CHOICE, BY, OPTIONS, *VERDICT) else name
            columns[_unused(_NAMELESS if name[0] == "." else name, [*columns])] = cells
    options = {choice: _frozen(tuple(choice.outcomes)) for choice in set(choices)}
    columns[OPTIONS] = [options[choice] for choice in choices]
    return columns


def _own_facts(asked: Asked, choice: Choice, steady: set[str]) -> Facts:
    """With what the list of options was made from in the place of the list."""
    if asked.steady is None:
        return asked.facts
    options = frozenset(map(_frozen, choice.outcomes))
    rest = {name: value for name, value in asked.facts.items() if not _lists(value, options)}
    if len(rest) == len(asked.facts):
        return rest
    return {name: asked.steady[name] for name in sorted(steady - asked.facts.keys())} | rest


def _lists(value: Any, options: frozenset[Any]) -> bool:
    is_collection = isinstance(value, list | tuple | range | set | frozenset | dict)
    return is_collection and frozenset(map(_frozen, value)) == options


def _merged(layers: Sequence[Facts]) -> Facts:
    """From the outside in. A name that is met again further out gets a number."""
    merged: dict[str, Any] = {}
    for facts in layers:
        merged = {_unused(name, [*merged]): value for name, value in facts.items()} | merged
    return merged


def _captured(function: Any) -> Facts:
    """The variables that a function has from the one in which it was defined."""
    function = written(function)
    found = {}
    if inspect.isfunction(function):
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        for name, cell in cells:
            with contextlib.suppress(ValueError):
                found[name] = cell.cell_contents
    return found


def _varying(facts: Sequence[Facts], order: Sequence[str] = ()) -> Columns:
    names = [*dict.fromkeys([name for known in facts for name in known])]
    names.sort(key=lambda name: order.index(name) if name in order else len(order))
    columns: Columns = {}
    for name in names:
        cells = [known.get(name, Missing.FIELD) for known in facts]
        if name[0] == "." and _are_tails(cells):
            name, cells = _PASSES_LEFT, list(map(len, cells))
            name = _unused(name, [*columns])
        for path, part in _parts((name,), cells):
            if len(set(part)) > 1:
                is_clear = len(path) > 1 and path[-1] not in (*names, *columns)
                columns[path[-1] if is_clear else ".".join(path)] = part
    return columns


def _are_tails(cells: Sequence[Any]) -> bool:
    """Whether they are what a for loop has still to go through."""
    if not set(map(type, cells)) <= {tuple, range}:
        return False
    longest = max(cells, key=len)
    return all(cell == longest[len(longest) - len(cell) :] for cell in cells)


def _parts(path: tuple[str, ...], cells: list[Any]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    """A column for each field of a record and each item of a tuple that stands for one."""
    kinds = set(map(type, cells))
    if kinds <= NUMBER_TYPES:
        yield path, cells
        return
    if all(cell is cells[0] for cell in cells):
        return
    if kinds <= {tuple, Missing} and all(cell is Missing.FIELD or len(cell) == 1 for cell in cells):
        yield from _parts(path, [cell if cell is Missing.FIELD else cell[0] for cell in cells])
        return
    if len(kinds) == 1 and len(path) < DEEPEST and not isinstance(cells[0], NotAValue):
        if fields(cells[0]):
            records = [fields(cell) or {} for cell in cells]
            for name in dict.fromkeys(name for record in records for name in record):
                yield from _parts((*path, name), [record.get(name, 0) for record in records])
            return
        if kinds == {tuple} and _are_records(cells):
            for place, items in enumerate(zip(*cells, strict=True)):
                yield from _parts((*path[:-1], f"{path[-1]}[{place}]"), list(items))
            return
    yield path, list(map(_frozen, cells))


def _are_records(tuples: Sequence[tuple[Any, ...]]) -> bool:
    """Tuples that are always in order are a hand of dice, which is read as a whole."""
    distinct = set(map(_frozen, tuples))
    sizes = set(map(len, tuples))
    if len(sizes) > 1 or sizes.pop() > _LONGEST_SPLIT:
        return False
    ordered = [(list(items), NATURAL.sorted(items)) for items in distinct]
    return not any(all(items[::way] == rising for items, rising in ordered) for way in (1, -1))


def _frozen(cell: Any) -> Any:
    """Something that can be hashed and compared, and that prints as the cell does."""
    if type(cell) in _PLAIN:
        return cell
    if isinstance(cell, list | range) or type(cell) is tuple:
        return tuple(map(_frozen, cell))
    if isinstance(cell, set):
        return frozenset(cell)
    if isinstance(cell, dict):
        return ", ".join(f"{value_text(key)}: {value_text(item)}" for key, item in cell.items())
    if inspect.isroutine(cell):
        return cell.__name__
    if isinstance(cell, NotAValue) or type(cell).__hash__ is None:
        return value_text(cell)
    try:
        hash(cell)
    except TypeError:
        return value_text(cell)
    return cell


def _unused(name: str, taken: Sequence[str]) -> str:
    numbered = (name if n == 1 else f"{name} ({n})" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in numbered if candidate not in taken)
