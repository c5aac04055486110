"""A list with repeats that is never built."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress
from operator import eq
from typing import Any, TypeVar, overload

T = TypeVar("T")

# A longer one is shown, and sent, as its distinct items.
LONGEST_SPELLED_OUT = 1000


class Repeated(Sequence[T]):
    """Each item so many times in a row. It equals the tuple that it stands for.

    As with a range, `len()` overflows where `size` does not.
    """

    __slots__ = ("counts", "ends", "items", "size")
    _derived = ("ends", "size")

    def __init__(self, items: Sequence[T], counts: Sequence[int]) -> None:
        """The items are distinct. Those with a count of 0 are left out."""
        self.items = tuple(compress(items, counts))
        self.counts = tuple(filter(None, counts))
        self.ends = tuple(accumulate(self.counts))
        self.size = self.ends[-1] if self.ends else 0

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        places = range(self.size)[index]
        if isinstance(places, int):
            return self.items[bisect_right(self.ends, places)]
        return tuple([self[place] for place in places])

    def __iter__(self) -> Iterator[T]:
        return (item for item, n in zip(self.items, self.counts, strict=True) for _ in range(n))

    def __contains__(self, item: object) -> bool:
        return item in self.items

    def count(self, value: Any) -> int:
        return self.counts[self.items.index(value)] if value in self.items else 0

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        run, allowed = self.items.index(value), range(self.size)[start:stop]
        place = max(self.ends[run] - self.counts[run], allowed.start)
        if place >= min(self.ends[run], allowed.stop):
            raise ValueError(f"{value!r} is not in that part of the sequence")
        return place

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Repeated):
            return (self.items, self.counts) == (other.items, other.counts)
        if isinstance(other, tuple):
            return self.size == len(other) and all(map(eq, self, other))
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self) if self.size <= LONGEST_SPELLED_OUT else self.counts)

    def __repr__(self) -> str:
        return repr(tuple(self) if self.size <= LONGEST_SPELLED_OUT else repeats(self))


def repeats(items: Sequence[T]) -> dict[T, int]:
    """How often each item stands in a sequence."""
    if type(items) is Repeated:
        return dict(zip(items.items, items.counts, strict=True))
    once = dict.fromkeys(items, 1)
    return once if len(once) == len(items) else dict(Counter(items))


def without_runs(items: Sequence[T]) -> Sequence[T]:
    """Every distinct item, without going through a `Repeated`'s repeats."""
    return items.items if type(items) is Repeated else items
