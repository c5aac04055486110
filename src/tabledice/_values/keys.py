"""Keys that are equal only for values that are sure to act alike.

Unlike `==`, a key tells `True` from `1`, and it sees that two mechanics or two functions were made
in the same way from the same things. Anything doubtful gets a key that equals no other.
"""

from __future__ import annotations

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from marshal import dumps
from opcode import opmap
from operator import attrgetter
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any, cast

from tabledice._values.plain import fields

# This version of the format writes equal values of equal types as equal bytes.
MARSHAL_VERSION = 2

_ATOMS: frozenset[type] = frozenset({int, str, bool, float, type(None), bytes})
_WRITTEN = _ATOMS | {tuple}
_OWN_KEYS = frozenset({int, str, type(None)})
_CONTAINERS: frozenset[type] = frozenset({list, dict, set})
_CACHED_FUNCTION = type(functools.cache(abs))
_NAMED = (type, ModuleType, Enum, MethodDescriptorType, WrapperDescriptorType, _CACHED_FUNCTION)
# Our classes never change, unless `_has_state` says so. Each is keyed by its `_key_in(keys)` if it
# has one, and otherwise by its attributes, but for those named in `_derived`.
_OURS = ("tabledice._", "tabledice.readings", "tabledice.notation")
_PARTS = tuple(
    f"tabledice.{home}"
    for home in ("_values.conditions", "_math.", "_pools.reading", "_dice.triggers")
)
_SETS_A_CELL = (opmap["STORE_DEREF"], opmap["DELETE_DEREF"])
_STEP_WORK = 25
_SMALL_GLOBAL = 32
# A table with more items than this is not read again each time that it is met.
_LARGE = 64
_MOST_RECENT = 4096
_DEEPEST_STRANGER = 3

KeyMaker = Callable[["Keys", Any], Hashable]


class Keys:
    """The keys of one count. A function or a mechanic is keyed as it stands when it is first met,
    which is safe because a procedure that reaches a new roll is never run further in that frame."""

    __slots__ = (
        "_depth",
        "_firsts",
        "_globals",
        "_recent",
        "_steps",
        "_tokens",
        "_unsteady",
        "changeable",
        "copied_codes",
        "doubts",
    )

    def __init__(self) -> None:
        # Goes up whenever a value is met that could change later, such as a list.
        self.changeable = 0
        # Goes up whenever a key is given that an equal value, made again, would not get.
        self.doubts = 0
        self._steps = 0
        # Functions with this code capture variables that will not see later changes.
        self.copied_codes: set[CodeType] = set()
        self._tokens: dict[Hashable, object] = {}
        # By id: the object, so that the id stays its own, its key, and whether it can change.
        self._firsts: dict[int, tuple[Any, Hashable, bool]] = {}
        self._recent: dict[int, tuple[Any, Hashable, bool]] = {}
        # By id: some code, and whether what it captures may come to differ from what it sees.
        self._unsteady: dict[int, tuple[CodeType, bool]] = {}
        # The ids of modules' variables. Code may tell these from their twins with `is`.
        self._globals: set[int] = set()
        self._depth = 0

    def of(self, value: Any) -> Hashable:
        kind = type(value)
        if kind in _OWN_KEYS:
            return value  # type: ignore[no-any-return]
        return (_READERS.get(kind) or _reader_of(kind))(self, value)

    def work(self) -> int:
        """The work done since this was last asked."""
        steps, self._steps = self._steps, 0
        return steps * _STEP_WORK

    def _all(self, values: Iterable[Any]) -> list[Hashable]:
        return [value if type(value) in _OWN_KEYS else self.of(value) for value in values]

    def _tuple(self, value: tuple[Any, ...]) -> Hashable:
        if not value:
            return ()
        return self._large(self._items, value) if len(value) > _LARGE else self._items(value)

    def _large(self, read: Callable[[Any], Hashable], value: Any) -> Hashable:
        if known := self._firsts.get(id(value)) or self._recent.get(id(value)):
            self.changeable += known[2]
            return known[1]
        before = self.changeable
        return self._remembered(value, read(value), self.changeable != before)

    def _items(self, value: tuple[Any, ...]) -> Hashable:
        if _WRITTEN.issuperset(map(type, value)):
            try:
                hash(value)
                return dumps(value, MARSHAL_VERSION)
            except (ValueError, TypeError):
                pass
        self._steps += 1 + len(value) // 4
        return (tuple, *map(self.of, value))

    def _frozenset(self, value: frozenset[Any]) -> Hashable:
        return self._large(self._members, value) if len(value) > _LARGE else self._members(value)

    def _members(self, value: frozenset[Any]) -> Hashable:
        return value if _OWN_KEYS.issuperset(map(type, value)) else frozenset(self._all(value))

    def _contents(self, value: Any) -> Any:
        items = (*value, *value.values()) if isinstance(value, dict) else tuple(value)
        self._steps += len(items) // 32
        return type(value), self._items(items)

    def _container(self, value: Any) -> Hashable:
        self.changeable += 1
        if len(value) > _LARGE:
            items = value.values() if isinstance(value, dict) else value
            if len(value) > 8 * _LARGE or not _ATOMS.issuperset(map(type, items)):
                return _doubtful(self, value)
        return self._nested(self._contents, value)

    def _nested(self, read: Callable[[Any], Hashable], value: Any) -> Hashable:
        """What can change can also hold itself, or lead to everything in the program."""
        if self._depth >= _DEEPEST_STRANGER:
            return _doubtful(self, value)
        self._depth += 1
        try:
            return read(value)
        finally:
            self._depth -= 1

    def _stranger(self, value: Any) -> Hashable:
        self.changeable += 1
        state = fields(value) or getattr(value, "__dict__", None)
        if not isinstance(state, dict) or isinstance(value, Iterable):
            return _doubtful(self, value)
        self.doubts += ~id(value) not in self._firsts
        return self.itself(value), self._nested(self._contents, state)

    def itself(self, value: Any) -> Hashable:
        """Something that is itself and nothing else, such as a class."""
        return self._firsts.setdefault(~id(value), (value, object(), False))[1]

    def _remembered(self, value: Any, parts: Hashable, changeable: bool) -> Hashable:
        self._steps += 1
        if id(value) in self._globals:
            parts = parts, id(value)
        new = object()
        token = self._tokens.setdefault(parts, new)
        if token is new:
            self._firsts[id(value)] = (value, token, changeable)
        else:
            if len(self._recent) > _MOST_RECENT:
                self._recent.clear()
            self._recent[id(value)] = (value, token, changeable)
        return token

    def _link(self, link: Any) -> Hashable:
        """From the far end, so that a long `a + b + c + ...` never meets the recursion limit."""
        before, waiting = self.changeable, []
        while not (known := self._firsts.get(id(link)) or self._recent.get(id(link))):
            waiting.append(link)
            link = link._source
            if not hasattr(link, "_chain"):
                key = self.of(link)
                break
        else:
            key = known[1]
            self.changeable += known[2]
        while waiting:
            link = waiting.pop()
            parts: Any = type(link), key, link._key_parts(self)
            key = self._remembered(link, parts, self.changeable != before)
        return key

    def _function(self, function: FunctionType) -> Hashable:
        if known := self._firsts.get(id(function)) or self._recent.get(id(function)):
            self.changeable += known[2]
            return known[1]
        if "_procedure" in function.__dict__:
            return FunctionType, self.of(function.__dict__["_procedure"])
        code, scope, before = function.__code__, function.__globals__, self.changeable
        if id(scope) not in self._globals and not scope.get("__name__", "").startswith(_OURS):
            self._globals.update(map(id, [scope, *scope.values()]))
        # A procedure should not keep notes in a global, but one that does must not be misread.
        parts: list[Hashable] = [id(code), id(scope)]
        for name in code.co_names:
            kind = type(value := scope.get(name, self))
            if kind in _ATOMS or (kind in _CONTAINERS and len(value) <= _SMALL_GLOBAL):
                parts.append(self.of(value))
        self.changeable = before
        # A function that captures itself is then equal to itself alone.
        self._firsts[id(function)] = (function, object(), False)
        if function.__closure__:
            if id(code) not in self._unsteady:
                self._unsteady[id(code)] = code, code in self.copied_codes or _rebinds(code)
            self.changeable += self._unsteady[id(code)][1]
            for cell in function.__closure__:
                try:
                    parts.append(self.of(cell.cell_contents))
                except ValueError:
                    parts.append(_doubtful(self, cell))
        if function.__defaults__ or function.__kwdefaults__ or function.__dict__:
            for extra in (function.__defaults__, function.__kwdefaults__, function.__dict__):
                parts.append(self._contents(extra) if extra else None)
        del self._firsts[id(function)]
        return self._remembered(function, tuple(parts), self.changeable != before)

    def _partial(self, value: functools.partial[Any]) -> Hashable:
        named = self._contents(value.keywords) if value.keywords else None
        return functools.partial, self.of(value.func), self._tuple(value.args), named

    def _method(self, value: MethodType) -> Hashable:
        return MethodType, self.of(value.__func__), self.of(value.__self__)

    def _builtin(self, value: Any) -> Hashable:
        return BuiltinFunctionType, value.__qualname__, self.of(value.__self__)


def _record_reader(kind: type, names: list[str], ours: bool) -> KeyMaker:
    # With the class first, so that a single name gives a tuple too.
    read = attrgetter("__class__", *names or ["__class__"])
    has_dict = bool(kind.__dictoffset__)
    derived = _derived(kind) | set(names)
    is_unique = not ours and compares_by_identity(kind)

    def key_of(keys: Keys, value: Any) -> Hashable:
        if known := keys._firsts.get(id(value)) or keys._recent.get(id(value)):
            keys.changeable += known[2]
            return known[1]
        before = keys.changeable
        values = read(value)[1:]
        if has_dict:
            values += tuple([item for item in vars(value).items() if item[0] not in derived])
        parts: list[Hashable] = [kind]
        if is_unique:
            keys.doubts += 1
            parts.append(object())
        for part in values:
            if type(part) in _OWN_KEYS:
                parts.append(part)
            elif ours and type(part) in _CONTAINERS:
                parts.append(keys._contents(part) if part else ())
            else:
                parts.append(keys.of(part))
        return keys._remembered(value, tuple(parts), keys.changeable != before)

    return key_of


def _part_reader(kind: type, names: list[str]) -> KeyMaker:
    """For the small parts of mechanics, which are quicker to read again than to remember."""
    read = attrgetter("__class__", *names or ["__class__"])
    has_dict, derived = bool(kind.__dictoffset__), _derived(kind)

    def key_of(keys: Keys, value: Any) -> Hashable:
        parts = list(read(value))
        if has_dict:
            for name, part in vars(value).items():
                if name not in derived:
                    parts += name, part
        for place in range(1, len(parts)):
            part = parts[place]
            if (kind := type(part)) not in _OWN_KEYS:
                parts[place] = keys._contents(part) if kind in _CONTAINERS else keys.of(part)
        return tuple(parts)

    return key_of


def _derived(kind: type) -> set[str]:
    members = [item for base in kind.__mro__ for item in vars(base).items()]
    cached = {name for name, member in members if type(member) is functools.cached_property}
    return cached.union(["__weakref__"], *[names for name, names in members if name == "_derived"])


def _reader_of(kind: type) -> KeyMaker:
    homes = [base.__module__ for base in kind.__mro__]
    reader: KeyMaker
    if issubclass(kind, _NAMED):
        reader = Keys.itself
    elif issubclass(kind, tuple):
        reader = _tuple_subclass
    elif issubclass(kind, str) and not kind.__dictoffset__:
        reader = _text_subclass
    elif getattr(kind, "_has_state", False):
        reader = _doubtful
    elif hasattr(kind, "_key_parts") and homes[0].startswith(_OURS):
        reader = Keys._link
    elif hasattr(kind, "_key_in") and homes[0].startswith(_OURS):
        reader = _own_key
    elif any(home.startswith(_OURS) for home in homes):
        slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
        derived = _derived(kind)
        names: Any = [name for name in slots if name not in derived]
        is_part = homes[0].startswith(_PARTS)
        reader = _part_reader(kind, names) if is_part else _record_reader(kind, names, True)
    elif _is_frozen(kind):
        declared = getattr(kind, "__attrs_attrs__", None)
        declared = dataclasses.fields(cast(Any, kind)) if declared is None else declared
        reader = _record_reader(kind, [field.name for field in declared], False)
    elif kind is Counter:
        reader = Keys._container
    elif kind.__module__ == "numpy" and kind.__hash__ is not None:
        reader = _number
    else:
        reader = Keys._stranger
    if len(_READERS) < _MOST_RECENT:
        _READERS[kind] = reader
    return reader


def compares_by_identity(kind: Any) -> bool:
    return kind.__eq__ is object.__eq__


def _is_frozen(kind: type) -> bool:
    if hasattr(kind, "__attrs_attrs__"):
        return kind.__setattr__.__name__ == "_frozen_setattrs"
    return bool(getattr(vars(kind).get("__dataclass_params__"), "frozen", False))


def _tuple_subclass(keys: Keys, value: Any) -> Any:
    if getattr(value, "__dict__", None):
        return _doubtful(keys, value)
    return type(value), keys._tuple(tuple(value)), id(value) in keys._globals and id(value)


def _text_subclass(_: Keys, value: str) -> Hashable:
    return type(value), str.__str__(value)


def _own_key(keys: Keys, value: Any) -> Any:
    return value._key_in(keys)


def _doubtful(keys: Keys, _: Any) -> Hashable:
    keys.changeable += 1
    keys.doubts += 1
    return object()


def _number(_: Keys, value: Any) -> Any:
    return type(value), repr(value)


@functools.lru_cache(maxsize=1024)
def _rebinds(code: CodeType) -> bool:
    """Whether it, or a function inside it, may assign to a variable that it has captured."""
    # Variables are numbered with the captured ones last.
    captured_from = len({*code.co_varnames, *code.co_cellvars})
    steps = zip(code.co_code[::2], code.co_code[1::2], strict=True)
    return any(
        operation in _SETS_A_CELL and (place >= captured_from or captured_from > 255)
        for operation, place in steps
    ) or any(_rebinds(inner) for inner in code.co_consts if type(inner) is CodeType)


_READERS: dict[type, KeyMaker] = {
    **dict.fromkeys(_ATOMS, lambda _, value: dumps(value, MARSHAL_VERSION)),
    **dict.fromkeys(_CONTAINERS, Keys._container),
    **dict.fromkeys((Decimal, complex), _number),
    **dict.fromkeys((BuiltinFunctionType, MethodWrapperType), Keys._builtin),
    Fraction: lambda _, value: (Fraction, value.numerator, value.denominator),
    range: lambda _, value: (range, value.start, value.stop, value.step),
    **dict.fromkeys((object, type(...)), Keys.itself),
    tuple: Keys._tuple,
    frozenset: Keys._frozenset,
    FunctionType: Keys._function,
    MethodType: Keys._method,
    functools.partial: Keys._partial,
}
