"""Plain functions that a procedure hands its `roll` to. They are explored as a part of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from types import FunctionType
from typing import Any

import attrs

from tabledice._graph.graph import After, Facts, Graph
from tabledice._values.keys import Keys
from tabledice._values.plain import shown


@attrs.frozen(eq=False, repr=False)
class Helper:
    """A call of such a function. `place` is where `roll` stood among its arguments."""

    function: FunctionType
    place: int
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    key: Hashable
    enter: Callable[[Helper, After], int]

    _counts_rounds = False

    def _key_in(self, keys: Keys) -> Hashable:
        return self.key

    def _is_best_entered(self, graph: Graph, is_last: bool) -> bool:
        return True

    def _enter(self, graph: Graph, after: After) -> int:
        return self.enter(self, after)

    def __repr__(self) -> str:
        return f"{shown(self.function)}({', '.join(map(shown, self.args))})"


class Returning(After):
    """Passes on whatever a helper returns, which unlike a mechanic's value may be anything."""

    __slots__ = ()

    def __init__(self, caller: After, follow: Callable[[Any], int], facts: Facts) -> None:
        super().__init__(caller.graph, caller.scope, follow, caller)
        self.facts = facts

    def __getitem__(self, value: Any) -> int:
        return self.graph.followed(self.follow, value)
