"""How each function is explored: it is replayed at first, and cut into pieces if that drags on."""

from __future__ import annotations

import math
import traceback
from collections.abc import Hashable
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from tabledice._graph.graph import After, Graph, Restart
from tabledice._graph.scope import Shared
from tabledice._procedures.helpers import Helper
from tabledice._procedures.replay import Replaying, Replays
from tabledice._procedures.resuming import Start, started
from tabledice._procedures.roller import Call
from tabledice._procedures.watch import Watch
from tabledice._steps.pieces import Pieces, cut
from tabledice._steps.syntax import Unsure

# How many paths are run a second time to see that they give the same again. With this many, a
# hidden coin flip goes unnoticed about once in a million counts.
_RERUNS = 20
# The pieces of a function are checked again by themselves.
_RERUNS_BEFORE_CUTTING = 6
# Cutting a function takes about this many microseconds.
PATIENCE = 900
_CUTTING_WORK = 20_000

_cut_before: WeakKeyDictionary[Any, tuple[Any, Pieces | None]] = WeakKeyDictionary()


class Routine:
    """All that one count knows of one function's code."""

    def __init__(self, function: Any, roll_place: int | None = None) -> None:
        self._function, self._roll_place = function, roll_place
        self._codes: frozenset[CodeType] = frozenset()
        self.chooses = "choose" in getattr(getattr(function, "__code__", None), "co_names", ())
        self._replays = Replays(PATIENCE, self._give_up_replaying)
        self._pieces: Pieces | None = None
        self._may_cut = type(function) is FunctionType
        self._watch = Watch()
        self._starts: dict[Hashable, Start | None] = {}
        self._last: tuple[Any, Any, Start | None] = (None, None, None)

    def enter(self, call: Call[Any], after: After) -> int:
        graph = after.graph
        graph.routines.setdefault(self, False)
        if self._may_cut and (graph.situations is not None or not PATIENCE):
            self._cut(graph)
        if self._pieces is not None:
            function, scope, start = self._last
            if function is not call._function or scope is not after.scope:
                start = self._start(call._function, self._pieces, after)
                self._last = call._function, after.scope, start
            if start:
                graph.routines[self] = True
                return start(after, call._args, call._kwargs)
        return Replaying(self._replays, call, after).follow(None)

    def enter_handed(self, helper: Helper, after: After) -> int:
        """A helper cannot be replayed alone, so without pieces its caller must be."""
        if self._may_cut:
            self._cut(after.graph)
        start = self._pieces and self._start(helper.function, self._pieces, after)
        if not start:
            raise Unsure
        after.graph.routines[self] = True
        return start(after, helper.args, helper.kwargs)

    def _start(self, body: Any, pieces: Pieces, after: After) -> Start | None:
        function, scope = written(body), after.scope
        key = (scope, scope.shared.keys.of(function))
        if key not in self._starts:
            # A policy may go by anything that has been rolled, so its paths cannot be merged.
            fits = pieces.fits(function) and not (scope.policy and self.chooses)
            self._starts[key] = (
                started(function, pieces, scope, after.graph, self._watch, _entered)
                if fits
                else None
            )
        return self._starts[key]

    def _give_up_replaying(self, call: Call[Any], after: After) -> None:
        if self._may_cut:
            self._replays.check(_RERUNS_BEFORE_CUTTING)
            self._cut(after.graph)
        if self._pieces is None:
            self._replays.patience = math.inf
        elif self._start(call._function, self._pieces, after):
            raise Restart

    def _cut(self, graph: Graph) -> None:
        self._may_cut = False
        graph.budget.spend(_CUTTING_WORK)
        function = self._function
        code = function.__code__
        # Equal code in another file is another function.
        known, pieces = _cut_before.get(code, (None, None))
        place = self._roll_place
        if place is None:
            place = int(code.co_varnames[:1] in (("self",), ("cls",)))
        if known != (id(code), place):
            pieces = cut(function, place)
            _cut_before.pop(code, None)
            _cut_before[code] = (id(code), place), pieces
        if pieces:
            self._pieces = pieces
            self._codes = frozenset([pieces.start, *[stop.resume for stop in pieces.stops]])
            graph.shared.keys.copied_codes |= pieces.inner

    def check(self, graph: Graph) -> None:
        self._replays.check(_RERUNS)
        self._watch.check(graph)

    def retreat(self, graph: Graph, error: Exception) -> bool:
        # Replaying gives these errors their proper words, or shows that they were the pieces' own.
        is_ours = isinstance(error, Unsure | NameError) or (
            type(error) is TypeError and "unhashable" in str(error)
        )
        running = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
        last = [code for code in running if code.co_varnames[:1] == (".after",)][-1:]
        if not (is_ours and graph.routines[self] and self._codes.issuperset(last)):
            return False
        self._pieces = None
        return True


def _entered(helper: Helper, after: After) -> int:
    routines, key = after.graph.shared.routines, (id(helper.function.__code__), helper.place)
    if key not in routines:
        routines[key] = Routine(helper.function, helper.place)
    routine: Routine = routines[key]
    return routine.enter_handed(helper, after)


def written(body: Any) -> Any:
    """The function as the user wrote it."""
    return getattr(body, "_method", body)


def routine_of(body: Any, shared: Shared) -> Routine:
    last_body, routine = shared.last_routine
    if body is not last_body:
        function = written(body)
        key = id(getattr(function, "__code__", function))
        routine = shared.routines.get(key) or shared.routines.setdefault(key, Routine(function))
        shared.last_routine = body, routine
    return routine  # type: ignore[no-any-return]
