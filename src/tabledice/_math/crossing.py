"""Reading a pool by two keys at once, as poker reads ranks and suits.

One key is walked. The counts of the other's few values ride along in the weights, which are
polynomials with a variable for each value, packed in one integer.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tabledice._math.folds import Fold
from tabledice._math.pool_sources import PoolSource
from tabledice._math.shortcuts import multinomial
from tabledice._math.weights import gathered

# For each number of dice left, each state's polynomial.
Tables = dict[int, dict[Any, int]]


def spreads(source: PoolSource, shifts: Mapping[int, int], most: int) -> list[dict[int, int]]:
    """For each number of dice that show a face, the polynomial of how they fall on the other key.
    `shifts` gives the weight of each shift that one die can make."""
    return [multinomial(source, shifts, n) for n in range(most + 1)]


def step_crossed(
    tables: Tables,
    terms: Sequence[Mapping[int, int]],
    fold: Fold,
    face: Any,
    following: Tables,
    *,
    last: bool,
) -> Iterator[int]:
    """Fill `following`, one count at a time. Yields how many shifts each count took."""
    for count, term in enumerate(terms):
        reach = {n: t for n, t in tables.items() if (n == count if last else n >= count)}
        states = {state: None for table in reach.values() for state in table}
        stepped = fold.stepped(states, face, count) if count else fold.skipped(states, face)
        becomes, shifts = dict(zip(states, stepped, strict=True)), 0
        by_ways: dict[int, list[int]] = {}
        for shift, ways in term.items():
            by_ways.setdefault(ways, []).append(shift)
        for left, table in reach.items():
            target, choices = following.setdefault(left - count, {}), math.comb(left, count)
            merged = gathered(map(becomes.__getitem__, table), table.values())
            for ways, alike in by_ways.items():
                for state, packed in merged.items():
                    moved = sum(map((packed * (ways * choices)).__lshift__, alike))
                    target[state] = target.get(state, 0) + moved
            shifts += len(merged) * len(term) + len(table)
        yield shifts
