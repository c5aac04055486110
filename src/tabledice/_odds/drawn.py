"""The odds of pools that are drawn without replacement."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.folds import Tally
from tabledice._math.hands import distinct_sizes, hand_sums
from tabledice._math.lines import Line
from tabledice._math.makeups import Batch, Makeup, Sizes
from tabledice._math.polynomials import slot_width, unpack
from tabledice._math.pool_sources import Hypergeometric, PoolSource
from tabledice._math.shortcuts import multisets
from tabledice._odds.distribution import from_line
from tabledice._odds.folding import fold_odds
from tabledice._odds.sums import Numbers

# Packing stops paying once the sums that are possible fill so few of the slots.
_SPARSE = 20


def drawn_sums(
    cards: PoolSource, sizes: Collection[int], budget: Budget
) -> Callable[[int], Numbers]:
    """The sum of a hand of any of these sizes, from cards whose faces are their scores."""
    points, fewest, most = cards.weights, min(sizes), max(sizes)
    lowest = min(points)
    span = most * (max(points) - lowest) + 1
    if set(map(type, points)) != {int} or span > _SPARSE * multisets(most, len(points)):
        total = Tally(_itself)
        return lambda n: fold_odds(Batch([cards], {(n,): 1}), total, list(points), budget)
    budget.admit(span)
    widest = min(most, cards.total // 2)
    bits = widest * ((3 * cards.total) // max(widest, 1)).bit_length()
    budget.foresee(span * bits // 64)
    width = slot_width(math.comb(cards.total, widest).bit_length())
    # The commonest card goes last, where it takes whatever is left at little cost.
    levels = {point - lowest: points[point] for point in sorted(points, key=points.__getitem__)}
    steps, held = most - fewest + 1, 0
    for count in list(levels.values())[: -1 if fewest == most else None]:
        steps += (1 + min(held, most, cards.total - fewest)) * (1 + min(count, most))
        held += count
    each = product_work(span * width * 2 // 3, 60 + min(most, max(points.values())))
    budget.spend(100 + steps * (3 + each) + len(sizes) * span * (2 + width // 4))
    by_size = hand_sums(levels, fewest, most, 8 * width)

    @cache
    def sums(n: int) -> Numbers:
        return from_line(Line(n * lowest, 1, unpack(by_size[n], width), math.comb(cards.total, n)))

    return sums


def _itself(score: Any) -> Any:
    return score


def distinct_faces(makeup: Makeup, budget: Budget) -> Batch | None:
    """The faces that like, fair dice show are a hand from a deck with one of each face."""
    if not isinstance(makeup, Batch) or makeup.windows or len(makeup.sizes) > 1:
        return None
    if len(makeup.sources) != 1 or (die := makeup.sources[0]).uses:
        return None
    if len(set(die.weights.values())) > 1:
        return None
    dice, faces, bits = makeup.most(), len(die.weights), makeup.bits()
    most = min(dice, faces)
    budget.spend(50 + most * (most * (1 + bits // 600) + 2 * product_work(bits // 2, bits // 2)))
    sizes: Sizes = {(n,): ways for n, ways in enumerate(distinct_sizes(dice, faces)) if ways}
    return Batch([Hypergeometric(die.origin, dict.fromkeys(die.weights, 1))], sizes)
