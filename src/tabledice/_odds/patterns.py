"""The odds of a largest set or a longest straight, where the dice are fair and all alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.folds import Fold
from tabledice._math.makeups import Batch
from tabledice._math.patterns import largest_sets, longest_straights
from tabledice._odds.distribution import INT, Distribution, of_ints


def pattern_odds(
    batch: Batch, fold: Fold, rising: Sequence[Any], budget: Budget
) -> Distribution[int] | None:
    """None if no formula applies."""
    if batch.windows or len(batch.sources) != 1 or len(batch.sizes) != 1:
        return None
    (source,), ((n,),), sides = batch.sources, batch.sizes, len(rising)
    if source.uses or len(set(source.weights.values())) > 1:
        return None
    bits = n * (sides - 1).bit_length()
    if fold.pattern == "largest set":
        steps = n * n * (min(n, sides).bit_length() + 1) // 3
        budget.spend(50 + steps * (1 + product_work(bits // 2, n // 2) + n // 100))
        return of_ints(largest_sets(n, sides), sides**n)
    if set(map(type, rising)) != INT or rising[-1] - rising[0] >= sides:
        return None
    most = min(n, sides) + 1
    each = most.bit_length() * (2 + most // 50) + product_work(bits, sides)
    budget.spend(50 + most * (most * each + product_work(bits // 2, bits // 2) + bits // 16))
    return of_ints(longest_straights(n, sides), sides**n)
