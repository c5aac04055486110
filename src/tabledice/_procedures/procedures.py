"""Mechanics written as ordinary functions."""

from __future__ import annotations

import sys
from typing import Any, TypeVar

from tabledice._graph.forward import chain_of
from tabledice._graph.graph import After, ChoiceOpen, Graph, explored
from tabledice._graph.scope import Scope, scope_of
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._procedures.roller import Call
from tabledice._procedures.routines import routine_of
from tabledice._values.plain import shown

T = TypeVar("T")

# Procedures that nest deeper than Python can are counted from the inside out, in this many parts.
_MOST_PARTS = 8


class Procedure(Call[T]):
    __slots__ = ()

    _passes_choices = True

    def _enter(self, graph: Graph, after: After) -> int:
        return routine_of(self._function, graph.shared).enter(self, after)

    def _is_best_entered(self, graph: Graph, is_last: bool) -> bool:
        routine = routine_of(self._function, graph.shared)
        if graph.has_choices and routine.chooses:
            return True
        # One that ends by calling itself is a loop, whose states may recur.
        return is_last and any(routine in outer.routines for outer in graph.shared.graphs)

    def _count(self, budget: Budget) -> Distribution[T]:
        scope, outer = scope_of(budget), budget.advice
        under_way = scope.shared.procedures
        budget.advice = (
            f"{shown(self._function)}() has too many paths through its rolls: roll many dice as "
            "one pool(), write loops with repeat(), estimate the odds with sample()"
        )
        under_way.append((self, scope))
        depth = len(under_way)
        try:
            graph = self._graph(budget) if depth > 1 else self._outermost_graph(budget, scope)
        except ChoiceOpen:
            routine_of(self._function, scope.shared).chooses = True
            del under_way[depth - 1 :]
            raise
        under_way.pop()
        odds = chain_of(graph).ends()._ordered_like(graph.rankings())
        budget.advice = outer
        return odds

    def _graph(self, budget: Budget) -> Graph:
        return explored(budget, lambda graph: self._enter(graph, graph.ending()))

    def _outermost_graph(self, budget: Budget, scope: Scope) -> Graph:
        under_way, notes = scope.shared.procedures, budget.notes
        waiting: list[tuple[Procedure[Any], Scope]] = []
        while True:
            try:
                while waiting:
                    innermost, budget.scope = waiting[-1]
                    innermost._odds(budget)
                    waiting.pop()
                budget.scope, budget.notes = scope, notes
                return self._graph(budget)
            except RecursionError:
                if len(waiting) == _MOST_PARTS or len(under_way) < 3:
                    raise
                waiting.append(under_way[-1])
                del under_way[1:]

    def __reduce__(self) -> tuple[Any, ...]:
        # The decorator usually takes over the function's name, which is what pickle goes by.
        found: Any = sys.modules.get(self._function.__module__)
        for part in getattr(self._function, "__qualname__", "").split("."):
            found = getattr(found, part, None)
        if getattr(found, "_procedure", None) is self._function:
            return _behind, (found, self._args, self._kwargs)
        return Procedure, (self._function, self._args, self._kwargs)


def _behind(decorated: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Procedure[Any]:
    return Procedure(decorated._procedure, args, kwargs)
