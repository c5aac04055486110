"""Explores a procedure that has been cut into pieces, carrying on from each roll.

Paths that reach the same roll with the same values still in use share one state. Where that cannot
be made certain, `Unsure` is raised, and the procedure is replayed instead.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from marshal import dumps
from types import FunctionType, MethodType
from typing import Any

from tabledice._graph.graph import After, Asked, Choice, DiceFork, Fork, Graph
from tabledice._graph.scope import Scope
from tabledice._limits import Budget
from tabledice._procedures.addends import plus
from tabledice._procedures.helpers import Helper, Returning
from tabledice._procedures.roller import Call, check_request
from tabledice._procedures.variables import Outside, Snapshot
from tabledice._procedures.watch import Follow, Watch
from tabledice._rolls.choices import left_open, options_of
from tabledice._rolls.tray import SecretLabel
from tabledice._steps.pieces import Pieces, Stop, cells_of, tied
from tabledice._steps.runtime import UNSET, Rest
from tabledice._steps.syntax import Unsure
from tabledice._values.keys import MARSHAL_VERSION, Keys
from tabledice._values.plain import EXACT_TYPES

_COPIED = frozenset({list, dict, set, Counter})
_LISTS = frozenset({list, tuple, range, set, frozenset, dict})
_ASKING_WORK, _KEYING_WORK, _COPYING_WORK = 50, 10, 150
_MOST_WRITTEN = 2000
# So many states keep their variables, to say where play is stuck.
_MOST_NAMED = 10_000
Start = Callable[[After, tuple[Any, ...], dict[str, Any]], int]


class _Request:
    """What is asked for at one stop: a mechanic, with its fork once that is known, or a choice."""

    __slots__ = ("fork", "mechanic", "number")

    def __init__(self, mechanic: Any, fork: Fork | None) -> None:
        self.mechanic, self.fork = mechanic, fork
        self.number = id(self)


class _Place:
    """One stop of one function, under one policy."""

    def __init__(
        self, stop: Stop, given: frozenset[str], scope: Scope, budget: Budget, watch: Watch
    ) -> None:
        self._stop, self._given, self._scope, self._watch = stop, given, scope, watch
        self._budget, self._keys = budget, scope.shared.keys
        self._by_variables: dict[Hashable, _Request] = {}
        self._by_key: dict[Hashable, _Request] = {}
        watch.memos.append(self._by_variables)
        self._calls = self._has_records = False
        self._call_type: type[Call[Any]] | None = None
        self.ask: Callable[..., _Request]
        self.resume: Callable[..., int]
        self.source: tuple[FunctionType, int]
        self.outside: Outside
        self.enter_helper: Callable[[Helper, After], int]

    def rolls(self, mechanic: Any, label: str | None = None) -> _Request:
        # Recursion asks for one function again and again, so its arguments are key enough.
        arguments = None
        if type(mechanic) is self._call_type and label is None and not mechanic._kwargs:
            try:
                arguments = mechanic._function, dumps(mechanic._args, MARSHAL_VERSION)
                return self._by_key[arguments]
            except KeyError:
                pass
            except ValueError:
                self._call_type = None
        check_request(mechanic, label)
        if type(label) is SecretLabel:
            self._budget.meet_secret()
        if not self._by_key and isinstance(mechanic, Call):
            self._call_type = type(mechanic)
        key = self._keys.of(mechanic)
        request = self._by_key.get(key) or self._by_key.setdefault(key, _Request(mechanic, None))
        if arguments and _is_hashable(mechanic._args):
            self._by_key[arguments] = request
        return request

    def chooses(
        self, options: Iterable[Any], label: str | None = None, *, by: object = None
    ) -> _Request:
        asked = (options_of(options, label, by), label, by)
        key = _written(asked) or self._keys.of(asked)
        if key not in self._by_key:
            self._by_key[key] = _Request(None, Choice(*asked))
        return self._by_key[key]

    def hands(self, function: Any, place: int, /, *args: Any, **kwargs: Any) -> _Request:
        if type(function) is MethodType:
            function, place, args = function.__func__, place + 1, (function.__self__, *args)
        values = (function, *args, *kwargs.values())
        # The helper could change a list of this function's, which its own paths would not copy.
        parts, changeable = self._keyed(("",) * len(values), values)
        if changeable or type(function) is not FunctionType:
            raise Unsure
        key = Helper, place, tuple(kwargs), parts
        helper = Helper(function, place, args, kwargs, key, self.enter_helper)
        return self._by_key.setdefault(key, _Request(helper, None))

    def reach(self, after: After, asked_with: tuple[Any, ...], variables: tuple[Any, ...]) -> int:
        """The state at this stop. Variables of Python's own types are keyed by writing them out."""
        if self._has_records:
            return self._reach_slowly(self._request(asked_with), after, asked_with, variables)
        try:
            request = self._by_variables.get(asked_with and dumps(asked_with, MARSHAL_VERSION))
        except ValueError:
            request = None
        if request is None:
            if not self._by_key and len(_written((asked_with, variables)) or b"") > _MOST_WRITTEN:
                self._has_records = True
            request = self._request(asked_with)
            if self._has_records:
                return self._reach_slowly(request, after, asked_with, variables)
        try:
            key = dumps((request.number, variables), MARSHAL_VERSION)
            state: int | None = after.seen.get(key)
            if state is not None:
                return state
            hash(variables)
        except (ValueError, TypeError):
            return self._reach_slowly(request, after, asked_with, variables)
        follow = partial(self.resume, after, *variables)
        state = after.seen[key] = self._state(request, after, follow, asked_with, variables)
        return state

    def _reach_slowly(
        self,
        request: _Request,
        after: After,
        asked_with: tuple[Any, ...],
        variables: tuple[Any, ...],
    ) -> int:
        parts, changeable = self._keyed(self._stop.variables, variables)
        on_copies = None
        if changeable and self._are_flat(variables, changeable):
            on_copies = self._on_copies(after, variables, changeable)
        elif changeable:
            doubts = self._keys.doubts
            snapshot = Snapshot(variables, changeable, self._keys, self.outside)
            self._keys.doubts = doubts
            self._budget.work -= _COPYING_WORK * snapshot.size // 2
            parts = (*[p for place, p in enumerate(parts) if place not in changeable], snapshot.key)
            on_copies = partial(self._on_snapshot, after, snapshot)
            self._watch.count_snapshot(is_new=(request.number, parts) not in after.seen)
            variables = tuple([tuple(v) if type(v) is Rest else v for v in snapshot.values])
        key = request.number, parts
        state: int | None = after.seen.get(key)
        if state is None:
            follow = on_copies or partial(self.resume, after, *variables)
            state = after.seen[key] = self._state(request, after, follow, asked_with, variables)
        return state

    def reach_last(self, after: After, asked_with: tuple[Any, ...], _: tuple[()]) -> int:
        """The same for `return roll(...)`, which needs no state of its own."""
        if self._calls:
            # Making a procedure is as quick as looking one up.
            self._budget.work -= _ASKING_WORK
            request = self.ask(*asked_with)
        else:
            request = self._by_variables.get(_written(asked_with)) or self._request(asked_with)
            self._calls = isinstance(request.mechanic, Call)
        state: int | None = after.seen.get(request)
        if state is None:
            state = after.seen[request] = after.graph.enter(request.mechanic, after)
        return state

    def reach_noting(
        self, after: After, asked_with: tuple[Any, ...], variables: tuple[Any, ...]
    ) -> int:
        """The same for a choice in a table, which shows the dice that a list of options was made
        from rather than the list, though only the list is still in use."""
        state = self.reach(after, asked_with, variables)
        situations = after.graph.situations or {}
        asked = situations.get(state)
        # A choice with one option leads straight on, perhaps to another.
        is_own = asked and asked.after is after and (asked.function, asked.stop) == self.source
        if asked and is_own and any(type(value) in _LISTS for value in asked_with):
            here, key = sys._getframe(1).f_locals, self._keys.of
            earlier = here if asked.steady is None else asked.steady
            steady = {
                name: value
                for name, value in earlier.items()
                if name[0] != "."
                and here.get(name, UNSET) is not UNSET
                and key(here[name]) == key(value)
            }
            situations[state] = asked._replace(steady=steady)
        return state

    def _request(self, asked_with: tuple[Any, ...]) -> _Request:
        key: Hashable = None if self._has_records else asked_with and _written(asked_with)
        if key is None:
            # Settled at the first request, so that a state is always keyed in the same way.
            self._has_records = self._has_records or not self._by_key
            key, changeable = self._keyed(self._stop.asked_with, asked_with)
            if not changeable and key in self._by_variables:
                return self._by_variables[key]
        self._budget.work -= _ASKING_WORK
        request = self.ask(*asked_with)
        # Asking may itself change a variable, as in `roll(dice.pop())`. Then it must always run.
        if type(key) is not bytes or _is_hashable(asked_with) or key == _written(asked_with):
            self._by_variables[key] = request
        return request

    def _keyed(
        self, names: tuple[str, ...], values: tuple[Any, ...]
    ) -> tuple[tuple[Hashable, ...], list[int]]:
        """A key for the variables, and the places of those that the procedure could change."""
        keys, changeable = self._keys, []
        self._budget.work -= _KEYING_WORK * len(values)
        before, doubts = keys.changeable, keys.doubts
        whole = tuple(map(keys.of, values))
        if keys.changeable == before:
            return whole, []
        parts = list(whole)
        for place, value in enumerate(values):
            before = keys.changeable
            keys.of(value)
            if keys.changeable != before:
                if names[place] in self._given or self.outside.has(value):
                    parts[place] = keys.itself(value)
                else:
                    changeable.append(place)
        keys.doubts = doubts
        return tuple(parts), changeable

    def _are_flat(self, variables: tuple[Any, ...], places: list[int]) -> bool:
        ids = list(map(id, variables))
        return all(ids.count(ids[at]) == 1 and _is_flat(variables[at], self._keys) for at in places)

    def _on_snapshot(self, after: After, snapshot: Snapshot, value: Any) -> int:
        self._budget.work -= _COPYING_WORK * snapshot.size
        return self.resume(after, *snapshot.copies(), value)

    def _on_copies(self, after: After, variables: tuple[Any, ...], places: list[int]) -> Follow:
        """Each outcome gets its own copy of a list, dict or set that nothing else can reach."""

        def follow(value: Any) -> int:
            copies = list(variables)
            for place in places:
                copies[place] = copies[place].copy()
            return self.resume(after, *copies, value)

        return follow

    def _state(
        self,
        request: _Request,
        after: After,
        follow: Follow,
        asked_with: tuple[Any, ...],
        variables: tuple[Any, ...],
    ) -> int:
        graph, stop, fork = after.graph, self._stop, request.fork
        if fork and (type(fork) is DiceFork or (graph.has_choices and len(fork.outcomes) > 1)):
            state = graph.add(fork, follow)
            if state >= self._watch.due:
                self._watch.note(graph, state, follow)
            if state < _MOST_NAMED:
                graph.paused[state] = self.source[0], stop.variables, variables
            if graph.situations is not None and type(fork) is Choice:
                names = (*stop.variables, *stop.asked_with)
                facts = _facts(names, (*variables, *asked_with))
                graph.situations[state] = Asked(after, *self.source, facts)
            return state
        if type(fork) is Choice:
            if len(fork.outcomes) > 1:
                raise left_open(fork.label)
            return graph.followed(follow, fork.outcomes[0])
        request.fork = graph.throw_of(request.mechanic, self._scope)
        if request.fork:
            return self._state(request, after, follow, asked_with, variables)
        if stop.addend and type(addend := stop.addend(variables)) in EXACT_TYPES:
            return plus(addend, request.mechanic, after)
        kept = _facts(stop.variables, variables)
        if stop.asking == "hands":
            return graph.enter(request.mechanic, Returning(after, follow, kept))
        return graph.enter(request.mechanic, after.within(follow, kept))


def started(
    function: FunctionType,
    pieces: Pieces,
    scope: Scope,
    graph: Graph,
    watch: Watch,
    enter_helper: Callable[[Helper, After], int],
) -> Start:
    """`start(after, args, kwargs)`, which gives the state in which the function begins."""
    budget = graph.budget
    places = [_Place(stop, pieces.given, scope, budget, watch) for stop in pieces.stops]
    asks = [getattr(place, place._stop.asking) for place in places]
    reach = [
        place.reach_last if stop.is_last and stop.asking != "chooses" else place.reach
        for place, stop in zip(places, pieces.stops, strict=True)
    ]
    if graph.situations is not None:
        for number, place in enumerate(places):
            if place._stop.asking == "chooses":
                reach[number] = place.reach_noting
    cells, outside = cells_of(function, reach, asks), Outside(function, watch.borrowed)
    for number, (place, stop) in enumerate(zip(places, pieces.stops, strict=True)):
        place.source, place.outside, place.enter_helper = (function, number), outside, enter_helper
        place.ask, place.resume = (
            tied(stop.ask, function, cells),
            tied(stop.resume, function, cells),
        )
    start = tied(pieces.start, function, cells)
    takes = pieces.start.co_argcount - 1
    start.__defaults__ = function.__defaults__[-takes:] if function.__defaults__ and takes else None
    start.__kwdefaults__ = function.__kwdefaults__
    budget.spend(100 * len(places))

    def begin(after: After, args: tuple[Any, ...], kwargs: dict[str, Any]) -> int:
        outside.waiting.append((args, kwargs) if kwargs else args)
        state: int = start(after, *args, **kwargs)
        return state

    return begin


def _facts(names: tuple[str, ...], values: tuple[Any, ...]) -> dict[str, Any]:
    return {name: value for name, value in zip(names, values, strict=True) if value is not UNSET}


def _written(values: tuple[Any, ...]) -> bytes | None:
    try:
        return dumps(values, MARSHAL_VERSION)
    except ValueError:
        return None


def _is_hashable(values: tuple[Any, ...]) -> bool:
    try:
        hash(values)
    except TypeError:
        return False
    return True


def _is_flat(value: Any, keys: Keys) -> bool:
    before = keys.changeable
    keys.of(value)
    return type(value) in _COPIED and keys.changeable == before + 1
