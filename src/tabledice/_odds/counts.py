"""The odds of several counts of one pool, which are one sum with a digit for each count."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from operator import add
from typing import Any

from tabledice._limits import Budget
from tabledice._math.folds import Count, Found, Joint
from tabledice._math.makeups import Batch, Sizes
from tabledice._math.shortcuts import multinomial, multisets
from tabledice._math.weights import add_pairs, add_to, gathered
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.walks import multiplying

# Up to this many cases, listing the ways to share the dice among some counts is the quickest way.
FEW_CASES = 3000

# For each source of a batch, the weights of what one of its dice adds to the sum.
Points = Sequence[Mapping[int, int]]


def counts_odds(batch: Batch, joint: Joint, budget: Budget) -> Distribution[Any] | None:
    """None if the readings are not all counts, or if there is a quicker way."""
    folds = joint.folds
    if batch.windows or not all(isinstance(fold, Count) for fold in folds):
        return None
    base = batch.most() + 1
    places = [base**digit for digit in range(len(folds))]
    # To look for one die takes no count. It is found in every throw but those without it.
    sought = next((digit for digit, fold in enumerate(folds) if isinstance(fold, Found)), None)
    codes = dict.fromkeys(batch.faces(), 0)
    for digit, fold in enumerate(folds):
        for face in filter(fold.likeness, codes) if digit != sought else ():
            codes[face] += places[digit]
    points = [_points(source.weights, codes) for source in batch.sources]
    kinds = list(map(len, points))
    budget.spend(len(batch.sizes) * (5 + 4 * len(points)))
    cases = sum([math.prod(map(multisets, size, kinds)) for size in batch.sizes])
    if cases > FEW_CASES and (len(batch.sizes) > 1 or len(kinds) > 1 or kinds[0] > 3):
        return None
    if cases > budget.limits.outcomes:
        return None
    bits = batch.bits()
    budget.keep(cases, bits + 32 * (3 + 2 * len(places) + 2 * multiplying(bits)))
    sizes, total = batch.padded()
    sums = _sums(batch, sizes, points)
    if sought is not None:
        others = {face: code for face, code in codes.items() if not folds[sought].likeness(face)}
        without = _sums(batch, sizes, [_points(s.weights, others) for s in batch.sources])
        add_to(sums, without, -1)
        found = places[sought]
        sums = without | {code + found: weight for code, weight in sums.items() if weight}
    columns = [
        fold.finished([code // place % base for code in sums])
        for fold, place in zip(folds, places, strict=True)
    ]
    return weighted(gathered(zip(*columns, strict=True), sums.values()), total)


def _points(weights: Mapping[Any, int], codes: Mapping[Any, int]) -> dict[int, int]:
    """Faces without a code are left out."""
    faces = [face for face in weights if face in codes]
    return gathered(map(codes.__getitem__, faces), map(weights.__getitem__, faces))


def _sums(batch: Batch, sizes: Sizes, points: Points) -> dict[int, int]:
    sums: dict[int, int] = {}
    for size, weight in sizes.items():
        dice = zip(batch.sources, points, size, strict=True)
        parts = [multinomial(source, own, n) if own else {} for source, own, n in dice if n]
        so_far = parts.pop() if parts else {0: 1}
        for part in parts:
            before, so_far = so_far, {}
            add_pairs(so_far, part.items(), before, add)
        if sums or weight > 1:
            add_to(sums, so_far, weight)
        else:
            sums = so_far
    return sums
