"""Where a Markov chain ends, and after how many rounds, exactly."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._odds.distribution import Distribution, weighted
from tabledice._values.conditions import Predicate
from tabledice._values.plain import shown
from tabledice.errors import NeverEnds

# Where a state leads, by number, with weights. A final state has None.
Row = dict[int, int]
# A row's entry under this key is not a state, but the rounds spent, on the same scale.
_ROUNDS = -1


def absorbed(
    start: Any, step: Callable[[Any], Distribution[Any]], until: Predicate, budget: Budget
) -> tuple[Distribution[Any], Fraction]:
    """The odds of the final state, and the expected number of rounds.

    States are removed one at a time, each passing on its share of the probability. Taken in
    topological order of their strongly connected components, a state can still be led to only
    from its own component, so only there must rows be rewritten to go round it.
    """
    states, rows = _explored(start, step, until, budget)
    mass, denominator = {0: 1, _ROUNDS: 0}, 1
    for component in reversed(list(_components(rows))):
        sources = _sources(component, rows) if len(component) > 1 else {}
        for state in component:
            row = rows[state]
            if row is None:
                continue
            rows[state] = None
            # Going back to the same state only delays the other exits.
            row.pop(state, None)
            if (common := math.gcd(*row.values())) > 1:
                row = {target: weight // common for target, weight in row.items()}
            exits = sum(row.values()) - row[_ROUNDS]
            if not exits:
                raise NeverEnds(
                    f"The loop can get stuck: from the state {shown(states[state])} it never "
                    "reaches one where `until` holds. Make `until` true for such a state, or give "
                    "the step a way out of it."
                )
            if sources:
                _bypass(state, row, exits, rows, sources, budget)
            if state not in mass:
                continue
            bits = denominator.bit_length()
            each = 2 + product_work(bits, exits.bit_length())
            budget.spend((len(row) + 8) * each)
            here = mass.pop(state)
            common = math.gcd(here, exits)
            share, scale = here // common, exits // common
            if scale > 1:
                budget.spend(len(mass) * each)
                budget.foresee(len(mass) * bits // 32)
                mass = {target: weight * scale for target, weight in mass.items()}
                denominator *= scale
            for target, weight in row.items():
                mass[target] = mass.get(target, 0) + share * weight
    rounds = Fraction(mass.pop(_ROUNDS), denominator)
    return weighted({states[state]: weight for state, weight in mass.items()}, denominator), rounds


class _Numbers(dict[Any, int]):
    """Numbers the states as they are met, so that each is hashed once for each way to it."""

    def __init__(self, start: Any) -> None:
        super().__init__({start: 0})
        self.states = [start]

    def __missing__(self, state: Any) -> int:
        self[state] = number = len(self.states)
        self.states.append(state)
        return number


def _explored(
    start: Any, step: Callable[[Any], Distribution[Any]], until: Predicate, budget: Budget
) -> tuple[list[Any], list[Row | None]]:
    numbers = _Numbers(start)
    states = numbers.states
    rows: list[Row | None] = []
    for state in states:
        budget.spend(30)
        if until(state):
            rows.append(None)
            continue
        odds = step(state)
        budget.spend(150 + len(odds) * (25 + odds._total.bit_length() // 32))
        row = dict(
            zip(map(numbers.__getitem__, odds._weights), odds._weights.values(), strict=True)
        )
        row[_ROUNDS] = odds._total
        rows.append(row)
        budget.admit(len(states))
    return states, rows


def _components(rows: Sequence[Row | None]) -> Iterator[list[int]]:
    """Tarjan's algorithm without recursion. A component comes after all that it leads to."""
    done = len(rows)
    lowest = {_ROUNDS: done, 0: 0}
    stack = [0]
    path = [(0, 0, iter(rows[0] or ()))]
    while path:
        state, depth, targets = path[-1]
        for target in targets:
            if target not in lowest:
                lowest[target] = len(stack)
                path.append((target, len(stack), iter(rows[target] or ())))
                stack.append(target)
                break
            if lowest[target] < lowest[state]:
                lowest[state] = lowest[target]
        else:
            path.pop()
            if lowest[state] == depth:
                component = stack[depth:]
                del stack[depth:]
                lowest.update(dict.fromkeys(component, done))
                # Last found, first removed: the way in goes last, so little mass is moved early.
                yield component[::-1]
            else:
                parent = path[-1][0]
                lowest[parent] = min(lowest[parent], lowest[state])


def _sources(component: list[int], rows: Sequence[Row | None]) -> dict[int, dict[int, None]]:
    """For each state of a component, the states in it that lead there."""
    sources: dict[int, dict[int, None]] = {state: {} for state in component}
    for state in component:
        for target in rows[state] or ():
            if target in sources:
                sources[target][state] = None
    return sources


def _bypass(
    state: int,
    row: Row,
    exits: int,
    rows: list[Row | None],
    sources: dict[int, dict[int, None]],
    budget: Budget,
) -> None:
    """Rewrite every row that leads to `state` to lead straight to where `state` does."""
    for source in sources.pop(state):
        old = rows[source]
        if old is None:
            continue
        through = old.pop(state)
        common = math.gcd(through, exits)
        through, scale = through // common, exits // common
        bits = old[_ROUNDS].bit_length() + scale.bit_length()
        budget.spend((len(old) + len(row) + 8) * (4 + 3 * product_work(bits, exits.bit_length())))
        new = {target: weight * scale for target, weight in old.items()}
        for target, weight in row.items():
            new[target] = new.get(target, 0) + through * weight
            if target in sources:
                sources[target][source] = None
        common = math.gcd(*new.values())
        rows[source] = {target: weight // common for target, weight in new.items()}
