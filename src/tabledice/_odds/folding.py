"""The odds of a fold over a pool, by the quickest method that applies."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate, compress, pairwise
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.folds import Fold, Joint
from tabledice._math.grids import Grid, NestedGrid, Table, are_nested, slot_bits
from tabledice._math.makeups import Batch, Makeup, Merged, joined
from tabledice._math.shortcuts import extremes, multisets
from tabledice._math.walking import Tables, step_states
from tabledice._math.walks import Groups, Walk, columns_of
from tabledice._math.weights import add_to, gathered
from tabledice._odds.counts import FEW_CASES, counts_odds
from tabledice._odds.distribution import Distribution, total_of, weighted, weights_of
from tabledice._odds.patterns import pattern_odds
from tabledice._odds.walks import grouped, multiplying, walk_of

# Past this many bits, moving a grid costs more than the steps that it saves.
_GRID_BITS = 60_000


def fold_odds(
    makeup: Makeup, fold: Fold, rising: Sequence[Any], budget: Budget
) -> Distribution[Any]:
    """The odds of reading a pool whose faces in order are `rising`. If the pool and the fold must
    each go one way, it is the same way."""
    budget.spend(150 + len(rising) * (4 + 3 * fold.work))
    if isinstance(makeup, Batch):
        if fold.pattern and (odds := pattern_odds(makeup, fold, rising, budget)) is not None:
            return odds
        if fold.lists:
            _admit_listing(makeup, budget)
        if isinstance(fold, Joint) and (odds := counts_odds(makeup, fold, budget)) is not None:
            return odds
    if not makeup.is_cut:
        groups = grouped(makeup, rising[::-1] if fold.descending else rising, fold.likeness)
        if fold.commutes and len(groups) > 2:
            # Faces that make few new states go first, so that the tables stay small for longest.
            groups.sort(key=lambda group: _branches(fold, group[0]))
        if grid := _grid_of(makeup, groups, budget):
            return _by_grid(grid, fold, groups, budget)
    descending = makeup.prefers_descending() if fold.descending is None else fold.descending
    groups = grouped(makeup, rising[::-1] if descending else rising, fold.likeness)
    return _by_walk(walk_of(makeup, groups, descending, budget), fold, groups, budget)


def finished(states: Distribution[Any], fold: Fold, budget: Budget) -> Distribution[Any]:
    weights = weights_of(states)
    budget.spend(len(weights) * (2 + 2 * fold.work))
    values = fold.finished(weights)
    if values is weights:
        return states
    return weighted(gathered(values, weights.values()), total_of(states))


def best_face(
    batch: Batch, worst_first: Sequence[Any], if_empty: Callable[[], Any], budget: Budget
) -> Distribution[Any]:
    """The odds of the best face of a batch without windows."""
    bits = batch.bits()
    each = 1 + len(batch.sources) * (1 + 2 * product_work(bits // 2, bits // 2))
    budget.spend(60 + (1 + len(worst_first)) * (3 + len(batch.sizes) * each + bits // 32))
    none, *weights = extremes(batch, worst_first)
    faces = dict(compress(zip(worst_first, weights, strict=True), weights))
    if none:
        add_to(faces, {if_empty(): none})
    return weighted(faces)


def _admit_listing(batch: Batch, budget: Budget) -> None:
    if len(batch.sources) == 1:
        (source,), dice = batch.sources, len(batch.kept(batch.most()))
        faces = len(source.weights)
        if not source.uses:
            budget.keep(multisets(dice, faces), 64 * dice)
        elif not batch.windows and dice <= faces:
            budget.keep(multisets(dice, faces - dice + 1), 64 * dice)


def _branches(fold: Fold, face: Any) -> int:
    start = (fold.start,)
    return len({*start, *fold.stepped(start, face, 1), *fold.stepped(start, face, 2)})


def _grid_of(makeup: Makeup, groups: Groups, budget: Budget) -> Grid | None:
    parts = makeup.parts if isinstance(makeup, Merged) else [makeup]
    batches = [part for part in parts if isinstance(part, Batch)]
    if len(batches) < len(parts) or math.prod([len(b.sizes) for b in batches]) > FEW_CASES:
        return None
    batch = batches[0] if len(batches) == 1 else joined(batches)
    most = batch.most()
    if not batch.sources or most * max(most, batch.bits()) > _GRID_BITS:
        return None
    budget.spend(100 + len(batch.sources) * (2 * len(groups) + 3 * len(batch.sizes)))
    columns = columns_of(batch, groups)
    if len(columns) > 1 and makeup.adds_up and are_nested(batch, columns):
        return NestedGrid(batch, columns)
    slots = math.prod([top + 1 for top in batch.tops()])
    if slots * slot_bits(batch) > _GRID_BITS:
        return None
    return Grid(batch, columns, _combining(makeup, batches))


def _combining(makeup: Makeup, batches: list[Batch]) -> Callable[[tuple[int, ...]], Hashable]:
    """What makes the pool's count of a face out of its sources' counts."""
    if not isinstance(makeup, Merged) or makeup.combine is sum:
        return sum
    widths = [len(batch.sources) for batch in batches]
    if set(widths) == {1}:
        return makeup.combine
    spans = list(pairwise(accumulate(widths, initial=0)))
    return lambda counts: makeup.combine(tuple([sum(counts[low:high]) for low, high in spans]))


def _by_grid(grid: Grid, fold: Fold, groups: Groups, budget: Budget) -> Distribution[Any]:
    table = {fold.start: grid.start}
    each = 2 + fold.work + grid.bits // 500
    overhead = 15 + 10 * len(grid.sources) + 5 * fold.work
    for index, group in enumerate(groups):
        following: Table = {}
        budget.spend(30 + len(table) * (2 + sum(grid.tops) // 4))
        for counts, states in grid.step(table, index, fold, group[0], following):
            budget.spend(counts * overhead + states * each)
            if states > 100:
                admit_states(len(following), grid.bits // 2, budget)
        table = grid.settled(following, index)
    return finished(weighted(table, grid.total), fold, budget)


def _by_walk(walk: Walk, fold: Fold, groups: Groups, budget: Budget) -> Distribution[Any]:
    tables: Tables = {left: {fold.start: weight} for left, weight in walk.start.items()}
    bits = walk.total.bit_length()
    each = 1 + multiplying(bits) + fold.work // 3
    for index, group in enumerate(groups):
        following: Tables = {None: tables.pop(None, {})}
        moves = {left: walk.moves(index, left) for left in tables}
        budget.spend(
            20 + sum([len(moves[left]) * (6 + len(t) * each) for left, t in tables.items()])
        )
        for states in step_states(tables, moves, fold, group[0], following):
            budget.spend(15 + (3 + states) * (1 + fold.work))
            if states > 100:
                admit_states(sum(map(len, following.values())), bits, budget)
        tables = following
    return finished(weighted(tables[None], walk.total), fold, budget)


def admit_states(states: int, bits: int, budget: Budget) -> None:
    budget.admit(states)
    budget.foresee(states * bits // 32)
