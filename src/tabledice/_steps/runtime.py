"""What the pieces call while they run. Each raises `Unsure` if a value is not as it must be."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import combinations, count, cycle, islice, permutations, product
from types import CellType
from typing import Any

from tabledice._steps.syntax import Unsure

_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_SHORT_RANGE, _MOST_LISTED = 64, 10_000
# What a variable holds until it is set.
UNSET: Any = ...
_FLOATS_ADD_PLAINLY = sys.version_info < (3, 12)


class Rest:
    """What is left of `view(*sources)` for a loop to go through, where the loop may change them."""

    __slots__ = ("sources", "start", "view")

    _has_state = True

    def __init__(self, view: Callable[..., Any], sources: tuple[Any, ...], start: int = 0) -> None:
        self.view, self.sources, self.start = view, sources, start

    def __iter__(self) -> Iterator[Any]:
        return islice(self.view(*self.sources), self.start, None)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __getitem__(self, place: int | slice) -> Any:
        """The pieces ask only for `[0]` and `[1:]`."""
        return next(iter(self)) if place == 0 else Rest(self.view, self.sources, self.start + 1)


class _Cycle(tuple[Any, ...]):
    """The items of a loop that goes round and round, starting with the next."""

    __slots__ = ()

    def __getitem__(self, place: Any) -> Any:
        first, *rest = self
        return first if place == 0 else _Cycle((*rest, first))


def _cycle(function: Any, items: Any) -> _Cycle:
    if function is not cycle or type(items) is not tuple:
        raise Unsure
    return _Cycle(items)


def _made(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """The items of a call that may be to one of itertools' functions."""
    items = function(*args, **kwargs)
    if function in (product, combinations, permutations):
        return tuple(items)
    if function is not count:
        return _items(items)
    first, second = islice(items, 2)
    if type(first) is not int or type(second) is not int or not 0 <= first < second < 2**30:
        raise Unsure
    return range(first, sys.maxsize, second - first)


def _items(items: Any) -> Any:
    """What a loop goes through, in a form that can be kept from one roll to the next."""
    if type(items) is range and items[_SHORT_RANGE:]:
        return items
    if type(items) in (range, tuple, str, frozenset):
        return tuple(items)
    if type(items) in (list, dict):
        return Rest(iter, (items,))
    if isinstance(items, type(Enum)) or (isinstance(items, tuple) and hasattr(items, "_fields")):
        return tuple(items)
    raise Unsure


def _unchanging(items: Any) -> Any:
    """The same for what belongs to the caller, which a procedure has promised not to change."""
    return tuple(items) if type(items) in (list, dict, set, *_VIEWS) else _items(items)


def _through(view: Callable[..., Any], *sources: Any) -> Any:
    """The same for `enumerate`, `zip` or `reversed`."""
    if any(map(_is_endless, sources)):
        raise Unsure
    if Rest not in map(type, sources):
        return tuple(view(*sources))
    if view is reversed:
        raise Unsure
    return Rest(view, sources)


def _is_endless(items: Any) -> bool:
    return type(items) is _Cycle or (type(items) is range and bool(items[_MOST_LISTED:]))


def _view(mapping: Any, name: str) -> Rest:
    """The same for `mapping.items()` and the like."""
    if not isinstance(mapping, dict):
        raise Unsure
    return Rest(getattr(type(mapping), name), (mapping,))


def _add(total: Any, more: Any) -> Any:
    # Python's sum() refuses text, and now rounds floats more carefully than + does.
    is_float = isinstance(total, float | complex) or isinstance(more, float | complex)
    if isinstance(total, str | bytes) or (is_float and not _FLOATS_ADD_PLAINLY):
        raise Unsure
    return total + more


def _gathering(tidy: Callable[[Any], Iterable[Any]]) -> Callable[..., tuple[Any, ...]]:
    """Appends, and forgets the order of whole numbers as far as `tidy` does."""

    def gather(items: tuple[Any, ...], more: Any) -> tuple[Any, ...]:
        items = (*items, more)
        return tuple(tidy(items)) if set(map(type, items)) == {int} else items

    return gather


def _with_member(members: set[Any], more: Any) -> set[Any]:
    members.add(more)
    return members


def _is(one: Any, other: Any) -> bool:
    """Paths are merged by value, so they cannot tell a value from its twin."""
    if type(one) is type(other) and not isinstance(one, Enum | bool | type | None):
        can_change = type(one).__hash__ is None
        if not can_change:
            raise Unsure
    return one is other


def _known(value: Any) -> Any:
    if value is UNSET:
        raise Unsure
    return value


HELPERS = {
    f".{name}": CellType(helper)
    for name, helper in {
        "all": tuple,
        "list": list,
        "dict": dict,
        "set": set,
        "bool": bool,
        "items": _items,
        "unchanging": _unchanging,
        "through": _through,
        "view": _view,
        "cycle": _cycle,
        "made": _made,
        "add": _add,
        "append": lambda items, more: (*items, more),
        "sorted": _gathering(sorted),
        "max": _gathering(lambda items: [max(items)]),
        "min": _gathering(lambda items: [min(items)]),
        "member": _with_member,
        "is": _is,
        "known": _known,
    }.items()
}
