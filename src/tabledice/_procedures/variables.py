"""Variables that can change, such as lists and dataclasses: how paths key them and copy them."""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Container, Hashable, Sequence
from copy import deepcopy
from operator import is_
from types import FunctionType, MethodType, ModuleType
from typing import Any

from tabledice._steps.runtime import Rest
from tabledice._steps.source import codes_in
from tabledice._steps.syntax import Unsure
from tabledice._values.keys import Keys, compares_by_identity
from tabledice._values.plain import fields

_ATOMS = frozenset({int, str, bool, float, type(None)})
_CONTAINERS = frozenset({list, tuple, set, dict, Counter, OrderedDict, defaultdict, deque, Rest})


class Borrowed:
    """What a function's variables have held though it is not theirs to change."""

    def __init__(self) -> None:
        self._parts: dict[int, tuple[Any, list[Any]]] = {}

    def add(self, value: Any) -> None:
        waiting = [value]
        while waiting:
            value = waiting.pop()
            if type(value) not in _ATOMS and id(value) not in self._parts:
                self._parts[id(value)] = value, (parts := _parts(value))
                waiting += parts

    def check(self) -> None:
        noted, self._parts = self._parts, {}
        for value, before in noted.values():
            now = _parts(value)
            if len(now) != len(before) or not all(map(is_, now, before)):
                raise Unsure


class Outside:
    """What a function can reach but did not make. It must not change these, so they are never
    copied, and each is told from its twins."""

    def __init__(self, function: FunctionType, borrowed: Borrowed) -> None:
        self._scope, self._borrowed = function.__globals__, borrowed
        self._found: dict[int, Any] = {}
        # Its arguments are added to this at each call, and are looked into only if need be.
        self.waiting: list[Any] = [function]

    def has(self, value: Any) -> bool:
        while self.waiting:
            found = self.waiting.pop()
            if type(found) not in _ATOMS and id(found) not in self._found:
                self._found[id(found)] = found
                self.waiting += self._named_by(found) or _parts(found)
        if id(value) in self._found:
            self._borrowed.add(value)
        return id(value) in self._found

    def _named_by(self, function: Any) -> list[Any]:
        if type(function) is MethodType:
            return [function.__func__, function.__self__]
        if type(function) is not FunctionType or function.__globals__ is not self._scope:
            return []
        names = {name for code in codes_in(function.__code__) for name in code.co_names}
        named = [*map(self._scope.get, names), function.__defaults__, function.__kwdefaults__]
        for cell in function.__closure__ or ():
            try:
                named.append(cell.cell_contents)
            except ValueError:
                continue
        homes = [vars(home) for home in named if isinstance(home, type | ModuleType)]
        return named + [home.get(name) for home in homes for name in names]


class Snapshot:
    """Variables that are nested or share parts. Its key says which of their parts are one thing."""

    def __init__(
        self, values: Sequence[Any], own: Container[int], keys: Keys, outside: Outside
    ) -> None:
        """`own` are the places of the values that the procedure could change."""
        self._keys, self._outside = keys, outside
        self._numbers: dict[int, int] = {}
        self._shared: dict[int, Any] = {}
        self.values = list(values)
        parts: list[Hashable] = []
        for place in sorted(range(len(values)), key=lambda place: type(values[place]) is Rest):
            value = values[place]
            if type(value) is Rest and not self._is_within_reach(value):
                # What the loop has passed can then be forgotten.
                value = self.values[place] = tuple(value)
            if place in own:
                parts += place, self._key(value)
            else:
                self._shared[id(value)] = value
        self.key = tuple(parts)
        self.size = len(self._numbers)

    def copies(self) -> list[Any]:
        return deepcopy(self.values, self._shared.copy())

    def _is_within_reach(self, source: Any) -> bool:
        if type(source) is Rest:
            return any(map(self._is_within_reach, source.sources))
        return id(source) in self._numbers

    def _key(self, value: Any) -> Hashable:
        keys, kind = self._keys, type(value)
        if id(value) in self._numbers:
            return Snapshot, self._numbers[id(value)]
        if kind is tuple or kind not in _CONTAINERS:
            before = keys.changeable
            key = keys.of(value)
            if keys.changeable == before:
                self._shared[id(value)] = value
                return key
        if self._outside.has(value):
            self._shared[id(value)] = value
            return keys.itself(value)
        # A copy of what compares by identity would not equal it.
        if kind not in _CONTAINERS and (fields(value) is None or compares_by_identity(kind)):
            raise Unsure
        self._numbers[id(value)] = len(self._numbers)
        return (kind, *map(self._key, _parts(value)))


def _parts(value: Any) -> list[Any]:
    if type(value) is Rest:
        return [value.view, value.start, *value.sources]
    if isinstance(value, dict):
        return [*value, *value.values(), getattr(value, "default_factory", None)]
    if isinstance(value, list | tuple | set | frozenset | deque):
        return [*value, getattr(value, "maxlen", None)]
    if isinstance(value, type | ModuleType) or type(value).__module__.startswith("tabledice._"):
        return []
    named = (fields(value) or {}) | getattr(value, "__dict__", {})
    return [*named, *named.values()]
