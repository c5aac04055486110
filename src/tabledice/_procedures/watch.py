"""Checks that resuming a procedure stays right and worth its cost, and raises `Unsure` if not."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from tabledice._graph.graph import Graph
from tabledice._procedures.variables import Borrowed
from tabledice._steps.syntax import Unsure

_WAYS_CHECKED = 3
# Copying nested variables is slower than replaying, so it must pay for itself by merging paths.
_SNAPSHOTS_ON_TRUST, _SNAPSHOTS_FOR_A_MERGE = 300, 20
Follow = Callable[[Any], int]


class Watch:
    """Keeps a few states of the graph being built, so that their ways can be followed again."""

    def __init__(self) -> None:
        self.due = 0
        self._snapshots_left = _SNAPSHOTS_ON_TRUST
        self._states: list[tuple[Graph, int, Follow]] = []
        # What has been remembered of each stop's requests, which a check must make afresh.
        self.memos: list[dict[Hashable, Any]] = []
        self.borrowed = Borrowed()

    def note(self, graph: Graph, state: int, follow: Follow) -> None:
        # Ever wider steps spread the checks over all the states, however many there are.
        self.due = 1 + 2 * state
        self._states.append((graph, state, follow))

    def count_snapshot(self, *, is_new: bool) -> None:
        self._snapshots_left += -1 if is_new else _SNAPSHOTS_FOR_A_MERGE
        if self._snapshots_left < 0:
            raise Unsure

    def check(self, graph: Graph) -> None:
        keys, outer = graph.shared.keys, graph.shared.graphs[:-1]
        states, self._states = self._states, [entry for entry in self._states if entry[0] in outer]
        for memo in self.memos if states else ():
            memo.clear()
        for watched, state, follow in states:
            if watched is graph and (ways := graph.targets[state][:_WAYS_CHECKED]):
                before = keys.doubts
                again = tuple(map(follow, graph.forks[state].outcomes[:_WAYS_CHECKED]))
                if again != ways and keys.doubts == before:
                    raise Unsure
        self.borrowed.check()
