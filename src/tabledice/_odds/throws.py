"""Every distinct throw of a pool, for the changes that must see all of its dice."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import repeat
from operator import add
from typing import Any

from tabledice._limits import Budget
from tabledice._math.folds import Fold, Sorter
from tabledice._math.makeups import Batch, Fates, Makeup
from tabledice._math.pool_sources import Binomial, PoolSource
from tabledice._odds.batches import relabelled
from tabledice._odds.distribution import weights_of
from tabledice._odds.folding import fold_odds

# A sort key for a face and the die that shows it.
Standing = Callable[[Any, Any], Any]


class _Showing(Fold):
    start = ()
    lists = True
    work = 12

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return map(add, states, repeat(((face, count),)))


def face_of(source: PoolSource) -> Any:
    """The face of dice that have only one."""
    return next(iter(source.weights))


def numbered(batch: Batch, standing: Standing, budget: Budget) -> tuple[Batch, list[PoolSource]]:
    """The batch with a number for each face of each die, in rising order; and for each number,
    the dice that show that face."""
    budget.spend(sum([40 * len(source.weights) for source in batch.sources]))
    dice = {
        (face, id(source.origin)): Binomial(source.origin, {face: 1}, 1)
        for source in batch.sources
        for face in source.weights
    }
    order = sorted(dice, key=lambda pair: standing(pair[0], dice[pair].origin))
    numbers = {pair: number for number, pair in enumerate(order)}

    def renumbered(source: PoolSource) -> PoolSource:
        return relabelled(source, lambda face: numbers[face, id(source.origin)], budget)

    sources = list(map(renumbered, batch.sources))
    return Batch(sources, batch.sizes, batch.windows), [dice[pair] for pair in order]


def throws_of(batch: Batch, standing: Standing, budget: Budget) -> Fates:
    """Each throw has its lowest dice first."""
    batch, dice = numbered(batch, standing, budget)
    throws = _each_throw(batch, range(len(dice)), budget)
    return [(w, tuple([(dice[at], n) for at, n in sorted(throw)])) for throw, w in throws]


def throws_of_one_die(makeup: Makeup, origin: Any, sorter: Sorter, budget: Budget) -> Fates:
    """The throws of a pool whose dice are all thrown as `origin`, in no order."""
    dice = {face: Binomial(origin, {face: 1}, 1) for face in sorter(makeup.faces())}
    throws = _each_throw(makeup, list(dice), budget)
    return [(w, tuple([(dice[face], n) for face, n in throw])) for throw, w in throws]


def _each_throw(makeup: Makeup, rising: Sequence[Any], budget: Budget) -> Iterable[tuple[Any, int]]:
    throws = weights_of(fold_odds(makeup, _Showing(), rising, budget))
    budget.spend(sum([15 + 20 * len(throw) for throw in throws]))
    return throws.items()
