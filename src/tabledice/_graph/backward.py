"""What every state of a graph is worth when its choices are made as well as can be."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tabledice._graph.graph import Choice, Fork, Graph
from tabledice._limits import product_work
from tabledice._math.best_play import Chance, Decider, Worth
from tabledice._math.chains import Stuck, components
from tabledice._math.worths import ExactWorth, FloatWorth
from tabledice.errors import NeverEnds


def worth_of(
    graph: Graph, scores: Mapping[int, Any], sign: int, is_ours: Callable[[object], bool]
) -> Worth:
    """Our side plays for the most of `sign` times the score, and the other for the least."""
    budget, targets, exact = graph.budget, graph.targets, graph.budget.exact

    def rule(fork: Fork) -> Decider:
        if type(fork) is Choice:
            return max if is_ours(fork.by) else min
        if exact:
            return Chance(fork.weights, fork.total, sign * fork.gain)
        return Chance([weight / fork.total for weight in fork.weights], 1, float(sign * fork.gain))

    rules = {fork: rule(fork) for fork in set(graph.forks)}
    worth = (ExactWorth if exact else FloatWorth)(
        targets,
        list(map(rules.__getitem__, graph.forks)),
        {state: sign * score for state, score in scores.items()},
    )
    first_endless: set[int] = set()
    done = 0
    for states, recurs in components(targets, graph.start):
        if recurs:
            _solve(graph, worth, states)
        else:
            worth.sweep(states)
            ways = sum(map(len, map(targets.__getitem__, states)))
            budget.spend((ways + 6 * len(states)) * _each(worth, states[-1]))
        first_endless = first_endless or set(worth.endless)
        done += len(states)
        budget.report("Solving", done, len(targets))
    if graph.start in worth.endless:
        raise NeverEnds(
            f"Play need never end{_from(graph, first_endless or worth.endless)}: either no choice "
            "leads to an end, or an opponent can stall for ever. Give it a way out, or limit the "
            "rounds with repeat(..., times=)."
        )
    return worth


def _solve(graph: Graph, worth: Worth, states: list[int]) -> None:
    try:
        for work in worth.solve(states):
            graph.budget.spend(work * _each(worth, states[0]))
    except Stuck:
        raise NeverEnds(
            f"The best play never ends{_from(graph, states)}, since going on always gains more. "
            "Limit the rounds with repeat(..., times=), or pass minimize=True for the least."
        ) from None


def _each(worth: Worth, state: int) -> int:
    """The work in one step of arithmetic on numbers as long as this state's worth."""
    bits = worth.bits(state)
    return 2 + bits // 600 + product_work(bits, bits) // 16 if worth.exact else 2


def _from(graph: Graph, states: Sequence[int] | set[int]) -> str:
    found = graph.where(set(states))
    return f" from {found[0]}" if found else ""
