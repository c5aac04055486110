"""Draws from exact odds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar

from tabledice._math import sampling
from tabledice._odds.distribution import Distribution, weights_of

T = TypeVar("T")

BUCKETS = sampling.BUCKETS


def drawn(odds: Distribution[T], buckets: Iterable[int], below: Callable[[int], int]) -> list[T]:
    """One outcome for each random 16-bit number. `below(n)` is a random number under n."""
    outcomes = list(odds)
    return sampling.drawn(outcomes, map(weights_of(odds).__getitem__, outcomes), buckets, below)
