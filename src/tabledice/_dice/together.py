"""Mechanics that are rolled in turn, with their values as a tuple."""

from __future__ import annotations

from typing import Any

from tabledice._dice.rollable import Rollable, require_mechanic
from tabledice._graph.graph import After, Graph
from tabledice._limits import Budget
from tabledice._odds.combine import tupled
from tabledice._odds.distribution import Distribution
from tabledice._rolls.tray import Tray
from tabledice._values.ranking import NATURAL, Ranking


class Together(Rollable[tuple[Any, ...]]):
    __slots__ = ("_parts", "_ranking")

    _ranking: Ranking
    _passes_choices = True

    def __init__(self, parts: tuple[Rollable[Any], ...]) -> None:
        for part in parts:
            require_mechanic(part, "Each argument of together()")
        self._parts = parts
        self._ranking = shared_ranking(parts)

    def _roll(self, tray: Tray) -> tuple[Any, ...]:
        tray.spend(8 * len(self._parts))
        return tuple([tray.rolled(tray.place(), part, part._roll(tray)) for part in self._parts])

    def _count(self, budget: Budget) -> Distribution[tuple[Any, ...]]:
        return tupled([part._odds(budget) for part in self._parts], budget)

    def _enter(self, graph: Graph, after: After, so_far: tuple[Any, ...] = ()) -> int:
        if len(so_far) == len(self._parts):
            return after[so_far]
        facts = {"so far": so_far} if so_far else None
        rest = after.within(lambda value: self._enter(graph, after, (*so_far, value)), facts)
        return graph.enter(self._parts[len(so_far)], rest)

    def _described(self) -> str:
        return f"together({', '.join(map(repr, self._parts))})"


def shared_ranking(mechanics: tuple[Rollable[Any], ...]) -> Ranking:
    ranking = NATURAL
    for mechanic in mechanics:
        own = mechanic._ranking
        ranking = own if ranking is NATURAL else ranking.merged(own)
    return ranking
