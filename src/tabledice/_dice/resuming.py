"""Explores a procedure that has been cut into pieces, carrying on from each roll.

Paths that reach the same roll with the same values still in use share one state. Where that cannot
be made certain, `Unsure` is raised, and the procedure is replayed instead.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from marshal import dumps
from types import FunctionType
from typing import Any

from tabledice._dice.choices import left_open, options_of
from tabledice._dice.roller import Call, check_request
from tabledice._dice.tray import SecretLabel
from tabledice._graph.graph import After, Choice, Facts, Fork, Graph, Throw
from tabledice._graph.scope import Scope
from tabledice._limits import Budget
from tabledice._steps.pieces import Pieces, Stop, cells_of, tied
from tabledice._steps.syntax import Unsure
from tabledice._values.keys import MARSHAL_VERSION, Keys
from tabledice._values.plain import EXACT_TYPES

_COPIED = frozenset({list, dict, set, Counter})
_ASKING_WORK = 60
Follow = Callable[[Any], int]
# Is told of each new state that has a fork of its own, and of how its outcomes are followed.
Watch = Callable[[Graph, int, Follow], None]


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
        self._calls = False
        self.ask: Callable[..., _Request]
        self.resume: Callable[..., int]

    def rolls(self, mechanic: Any, label: str | None = None) -> _Request:
        if label is not None or not isinstance(mechanic, Call):
            check_request(mechanic, label)
            if type(label) is SecretLabel:
                self._budget.meet_secret()
        key = self._keys.of(mechanic)
        return self._by_key.get(key) or self._by_key.setdefault(key, _Request(mechanic, None))

    def chooses(
        self, options: Iterable[Any], label: str | None = None, *, by: object = None
    ) -> _Request:
        asked = (options_of(options, label, by), label, by)
        key = _written(asked) or self._keys.of(asked)
        if key not in self._by_key:
            self._by_key[key] = _Request(None, Choice(*asked))
        return self._by_key[key]

    def reach(self, after: After, asked_with: tuple[Any, ...], variables: tuple[Any, ...]) -> int:
        try:
            request = self._by_variables[dumps(asked_with, MARSHAL_VERSION)]
        except (KeyError, ValueError):
            request = self._request(asked_with)
        try:
            key: Hashable = dumps((request.number, variables), MARSHAL_VERSION)
        except ValueError:
            key = None
        state: int | None = after.seen.get(key)
        if state is not None:
            return state
        follow: Follow = partial(self.resume, after, *variables)
        if key is None or not _is_hashable(variables):
            key, changeable = self._keyed(self._stop.variables, variables)
            key = request.number, key
            if changeable:
                follow = self._on_copies(after, variables, changeable)
            if key in after.seen:
                return after.seen[key]  # type: ignore[no-any-return]
        graph, fork = after.graph, request.fork
        if type(fork) is Throw:
            state = graph.add(fork, follow)
            self._watch(graph, state, follow)
        else:
            state = self._other_state(request, after, follow, asked_with, variables)
        after.seen[key] = state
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

    def _request(self, asked_with: tuple[Any, ...]) -> _Request:
        key = _written(asked_with)
        if key is None:
            key, changeable = self._keyed(self._stop.asked_with, asked_with)
            if key in self._by_variables and not changeable:
                return self._by_variables[key]
        self._budget.work -= _ASKING_WORK
        request = self.ask(*asked_with)
        # Asking may itself change a variable, as in `roll(dice.pop())`. Then it must always run.
        if type(key) is not bytes or key == _written(asked_with):
            self._by_variables[key] = request
        return request

    def _keyed(self, names: tuple[str, ...], values: tuple[Any, ...]) -> tuple[Hashable, list[int]]:
        """A key for the variables, and the places of those that the procedure could change."""
        keys, parts, changeable = self._keys, [], []
        for place, value in enumerate(values):
            before = keys.changeable
            key = keys.of(value)
            if keys.changeable != before:
                if names[place] in self._given:
                    key = keys.itself(value)
                else:
                    changeable.append(place)
            parts.append(key)
        return tuple(parts), changeable

    def _on_copies(self, after: After, variables: tuple[Any, ...], places: list[int]) -> Follow:
        """Each outcome gets its own copy of a list, dict or set, if nothing else can reach it."""
        ids = list(map(id, variables))
        for place in places:
            if ids.count(ids[place]) > 1 or not _is_flat(variables[place], self._keys):
                raise Unsure

        def follow(value: Any) -> int:
            copies = list(variables)
            for place in places:
                copies[place] = copies[place].copy()
            return self.resume(after, *copies, value)

        return follow

    def _other_state(
        self,
        request: _Request,
        after: After,
        follow: Follow,
        asked_with: tuple[Any, ...],
        variables: tuple[Any, ...],
    ) -> int:
        graph, stop, fork = after.graph, self._stop, request.fork
        facts: Facts = {}
        if graph.situations is not None:
            named = zip((*stop.variables, *stop.asked_with), (*variables, *asked_with), strict=True)
            facts = dict(named)
        if type(fork) is Choice:
            if len(fork.outcomes) == 1:
                return graph.followed(follow, fork.outcomes[0])
            if not graph.has_choices:
                raise left_open(fork.label)
            state = graph.add(fork, follow)
            self._watch(graph, state, follow)
            if graph.situations is not None:
                graph.situations[state] = after, facts
            return state
        request.fork = graph.throw_of(request.mechanic, self._scope)
        if request.fork:
            return graph.add(request.fork, follow)
        if stop.addend and type(addend := stop.addend(variables)) in EXACT_TYPES:
            return _plus(addend, request.mechanic, after)
        kept = {name: facts[name] for name in stop.variables} if facts else facts
        return graph.enter(request.mechanic, after.within(follow, kept))


def started(
    function: FunctionType, pieces: Pieces, scope: Scope, budget: Budget, watch: Watch
) -> Callable[..., int]:
    """`start(after, *args, **kwargs)`, which gives the state in which the function begins."""
    places = [_Place(stop, pieces.given, scope, budget, watch) for stop in pieces.stops]
    asks = [place.chooses if place._stop.chooses else place.rolls for place in places]
    reach = [
        place.reach_last if stop.is_last and not stop.chooses else place.reach
        for place, stop in zip(places, pieces.stops, strict=True)
    ]
    cells = cells_of(function, reach, asks)
    for place, stop in zip(places, pieces.stops, strict=True):
        place.ask, place.resume = (
            tied(stop.ask, function, cells),
            tied(stop.resume, function, cells),
        )
    start = tied(pieces.start, function, cells)
    takes = pieces.start.co_argcount - 1
    start.__defaults__ = function.__defaults__[-takes:] if function.__defaults__ and takes else None
    start.__kwdefaults__ = function.__kwdefaults__
    budget.spend(100 * len(places))
    return start


def _plus(addend: Any, mechanic: Any, after: After) -> int:
    """`return addend + roll(mechanic)`. Calls that differ only in what they add share states."""
    graph = after.graph
    if after.offset is not None and after.parent is not None:
        addend, after = addend + after.offset, after.parent
    gain, offset = (addend, 0) if after.is_sum else (0, addend)
    key = (_plus, offset, type(offset))
    if key not in after.seen:
        facts = {"so far": offset} if not after.is_sum else None
        inner = after.seen[key] = after.within(partial(_added, offset, after), facts)
        inner.offset, inner.is_sum = offset, after.is_sum
    state = graph.enter(mechanic, after.seen[key])
    return graph.gaining(gain, state) if gain else state


def _added(offset: Any, after: After, value: Any) -> int:
    # Floats would round differently if they were added in another order.
    if type(value) not in EXACT_TYPES:
        raise Unsure
    return after[offset + value]


def _written(values: tuple[Any, ...]) -> Hashable:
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
