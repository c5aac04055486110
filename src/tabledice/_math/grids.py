"""Folds over pools without windows, with all the numbers of dice left packed in one integer.

Counts c1, c2, ... of n dice come up in n! / (c1! c2! ...) ways. A slot starts at n!, and each
further die on a face moves it down one slot and divides by that die's number, always exactly.
With several sources the slots make a grid, which has an axis for each.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import compress, repeat
from operator import mul
from typing import Any

from tabledice._math.folds import Fold
from tabledice._math.makeups import Batch
from tabledice._math.pool_sources import Binomial

# For each state of a fold, its grid.
Table = dict[Any, int]
_Case = tuple[tuple[int, ...], list[Any], list[int]]

_STATES_AT_ONCE = 200


def slot_bits(batch: Batch) -> int:
    """With u of n dice thrown, the weights add up to at most n! * total**u / u!."""
    bound = sum(batch.sizes.values())
    for source, top in zip(batch.sources, batch.tops(), strict=True):
        peak = min(top, source.total)
        bound *= math.perm(top, top - peak) * source.total**peak
    return bound.bit_length()


class Grid:
    """`columns` has each source's weight for each face, and `combine` makes one count of theirs."""

    def __init__(
        self,
        batch: Batch,
        columns: Sequence[Sequence[int]],
        combine: Callable[[tuple[int, ...]], Hashable],
    ) -> None:
        self.sources, self.columns, self.combine = batch.sources, columns, combine
        self.tops, self.slot = batch.tops(), slot_bits(batch)
        self.strides = [self.slot]
        for top in self.tops:
            self.strides.append(self.strides[-1] * (top + 1))
        self.bits = self.strides.pop()
        # For each axis, the slots where none of its dice are left.
        self.floors = [
            sum([(1 << stride) - 1 << at for at in range(0, self.bits, stride * (top + 1))])
            for stride, top in zip(self.strides, self.tops, strict=True)
        ]
        self.ends = [_last_face(column) for column in columns]
        sizes, self.total = batch.padded()
        self.start = sum(
            weight * math.prod(map(math.factorial, size)) << sum(map(mul, size, self.strides))
            for size, weight in sizes.items()
        )

    def step(
        self, table: Table, index: int, fold: Fold, face: Any, following: Table
    ) -> Iterator[tuple[int, int]]:
        """Fill `following`. Now and then yields how many counts and states have been stepped."""
        is_plain = len(self.sources) == 1 and not self.sources[0].uses and self.combine is sum
        if fold.has_rows and is_plain and len(table) < self.tops[0] and index < self.ends[0]:
            yield self._step_each(table, self.columns[0][index], fold, face, following)
            return
        cases: Iterator[_Case] = iter([((), list(table), list(table.values()))])
        for axis in range(len(self.sources)):
            cases = self._along(axis, index, cases)
        get, combine, counts_done, states_done = following.get, self.combine, 0, 0
        for counts, states, grids in cases:
            count = combine(counts)
            stepped = fold.stepped(states, face, count) if count else fold.skipped(states, face)
            for state, grid in zip(stepped, grids):  # noqa: B905 - the check would slow small folds
                following[state] = get(state, 0) + grid
            counts_done += 1
            states_done += len(states)
            if states_done > _STATES_AT_ONCE:
                yield counts_done, states_done
                counts_done = states_done = 0
        yield counts_done, states_done

    def _step_each(
        self, table: Table, weight: int, fold: Fold, face: Any, following: Table
    ) -> tuple[int, int]:
        """With few states and many like dice, it is quicker to go one state at a time."""
        get, slot, stepped = following.get, self.slot, 0
        for state, grid in table.items():
            left = (grid.bit_length() - 1) // slot if weight else 0
            for count, after in enumerate(fold.row(state, face, left), 1):
                following[after] = get(after, 0) + grid
                grid = (grid >> slot if weight == 1 else (grid >> slot) * weight) // count
            stepped += left + 1
        return len(table), stepped

    def settled(self, table: Table, index: int) -> Table:
        return table

    def _along(self, axis: int, index: int, cases: Iterator[_Case]) -> Iterator[_Case]:
        """Each case, for each number of this source's dice that can show the face."""
        weight, source = self.columns[axis][index], self.sources[axis]
        stride, floor, top = self.strides[axis], self.floors[axis], self.tops[axis]
        most = min(top, weight) if source.uses or not weight else top
        above = (1 << self.bits) - 1 ^ floor
        for counts, states, grids in cases:
            if index == self.ends[axis]:
                for count in range(most + 1):
                    shift = count * stride
                    if any(last := [grid >> shift & floor for grid in grids]):
                        ways, orders = type(source).fill(weight, count), math.factorial(count)
                        ended = [grid * ways // orders for grid in last if grid]
                        yield (*counts, count), list(compress(states, last)), ended
                continue
            yield (*counts, 0), states, grids
            for count in range(1, most + 1):
                ways = weight - (count - 1) * source.uses
                if axis < len(self.sources) - 1:
                    grids = [grid & above for grid in grids]
                if ways > 1:
                    grids = [(grid >> stride) * ways // count for grid in grids]
                elif count & count - 1:
                    grids = [(grid >> stride) // count for grid in grids]
                else:
                    shift = stride + count.bit_length() - 1
                    grids = [grid >> shift for grid in grids]
                if not all(grids):
                    states, grids = list(compress(states, grids)), list(filter(None, grids))
                    if not grids:
                        break
                yield (*counts, count), states, grids


class NestedGrid(Grid):
    """For dice such as a d6, a d8 and a d10, which are alike until the smallest runs out of faces.

    They go as one source. When n of the N dice run out, L dice are left only if none of the L is
    among the n, and perm(N - n, L) of every perm(N, L) ways are so.
    """

    def __init__(self, batch: Batch, columns: Sequence[Sequence[int]]) -> None:
        (size,) = batch.sizes
        longest = max(columns, key=sum)
        super().__init__(
            Batch([Binomial(None, {}, sum(longest))], {(sum(size),): 1}), [longest], sum
        )
        self.total = math.prod(map(pow, map(sum, columns), size))
        self._lasts = list(zip(map(_last_face, columns), size, strict=True))

    def settled(self, table: Table, index: int) -> Table:
        before = sum([n for last, n in self._lasts if last >= index])
        after = sum([n for last, n in self._lasts if last > index])
        if before == after or index == self.ends[0]:
            return table
        grids, full = [0] * len(table), (1 << self.slot) - 1
        for left in range(after + 1):
            mask, share, among = (
                full << left * self.slot,
                *map(math.perm, (after, before), repeat(left)),
            )
            pairs = zip(grids, table.values(), strict=True)
            grids = [new + (old & mask) * share // among for new, old in pairs]
        return dict(compress(zip(table, grids, strict=True), grids))


def are_nested(batch: Batch, columns: Sequence[Sequence[int]]) -> bool:
    if len(batch.sizes) > 1 or any(source.uses for source in batch.sources):
        return False
    longest = max(columns, key=sum)
    return all(
        column[: (end := _last_face(column) + 1)] == longest[:end] and end for column in columns
    )


def _last_face(column: Sequence[int]) -> int:
    face = len(column) - 1
    while face >= 0 and not column[face]:
        face -= 1
    return face
