"""Unbiased draws from weights."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any, TypeVar

T = TypeVar("T")

BUCKETS = 1 << 16
_SHARED = object()


def drawn(
    outcomes: Sequence[T],
    weights: Iterable[int],
    buckets: Iterable[int],
    below: Callable[[int], int],
) -> list[T]:
    """One outcome for each random 16-bit number. `below(n)` is a random number under n.

    The outcomes lie along a line cut into equal buckets. Most buckets lie within one outcome, and
    need no more than a look-up. In the rest, a second draw finds the exact point.
    """
    ends = list(accumulate(weights))
    total = ends[-1]
    table: list[Any] = []
    for outcome, end in zip(outcomes, ends, strict=True):
        filled, part = divmod(end * BUCKETS, total)
        table += [outcome] * (filled - len(table))
        if part and len(table) == filled:
            table.append(_SHARED)

    def within(bucket: int) -> T:
        return outcomes[bisect_right(ends, (bucket * total + below(total)) // BUCKETS)]

    shared = _SHARED
    return [within(bucket) if table[bucket] is shared else table[bucket] for bucket in buckets]
