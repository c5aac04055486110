"""The odds of readings that look at a key of each face, such as a card's rank or its suit."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import compress
from typing import Any

from tabledice._limits import Budget
from tabledice._math.crossing import Tables, spreads, step_crossed
from tabledice._math.folds import Fold, Joint, Keyed, Sorter
from tabledice._math.makeups import Batch
from tabledice._math.polynomials import slot_width, unpack
from tabledice._math.shortcuts import multisets
from tabledice._math.weights import gathered
from tabledice._odds.batches import relabelled
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.folding import admit_states, fold_odds

# Past this many bits, the counts of a second key are too many to carry in one integer.
_CROSSED_BITS = 4_000_000


def keyed_odds(
    batch: Batch, fold: Fold, sorter: Sorter, budget: Budget
) -> Distribution[Any] | None:
    """The odds of a fold that has keys, over a batch without windows. None if it is best left to
    the fold itself, which lists the counts of every key."""
    folds = fold.folds if isinstance(fold, Joint) else [fold]
    faces = list(batch.faces())
    budget.spend(100 + 5 * len(faces) * len(folds))
    keys = {f: list(map(f.key, faces)) for f in folds if isinstance(f, Keyed)}
    widest = max(keys.values(), key=lambda column: len(set(column)))
    walked = [f for f, column in keys.items() if column == widest]
    inner = [f.inner for f in walked]
    if len({f.descending for f in inner} - {None}) > 1:
        return None
    key_of = dict(zip(faces, widest, strict=True))
    rising = sorter(set(widest))
    if len(walked) == len(folds):
        sources = [relabelled(source, key_of.__getitem__, budget) for source in batch.sources]
        joint = Joint(inner) if isinstance(fold, Joint) else inner[0]
        return fold_odds(Batch(sources, batch.sizes), joint, rising, budget)
    if len(batch.sources) > 1 or len(batch.sizes) > 1:
        return None
    others = [f for f in folds if f not in walked]
    if not all(f.commutes for f in others):
        return None
    weights = _crossed(batch, Joint(inner), rising, key_of, Joint(others), budget)
    if weights is None:
        return None
    order = [[*walked, *others].index(f) for f in folds]
    return weighted({tuple([values[n] for n in order]): w for values, w in weights.items()})


def _crossed(
    batch: Batch,
    walked: Joint,
    rising: Sequence[Any],
    key_of: dict[Any, Any],
    carried: Joint,
    budget: Budget,
) -> dict[tuple[Any, ...], int] | None:
    """The weights of the values of `walked`, which sees the keys, and then those of `carried`."""
    (source,), dice = batch.sources, batch.most()
    likenesses = {face: carried.likeness(face) for face in key_of}
    examples: dict[Hashable, Any] = {like: face for face, like in likenesses.items()}
    width = slot_width(batch.bits())
    bits = 8 * width * (dice + 1) ** min(len(examples) - 1, 32)
    if bits > _CROSSED_BITS or not dice:
        return None
    # The first value needs no variable, since it has whatever dice the others leave.
    places = [0, *[(dice + 1) ** digit for digit in range(len(examples) - 1)]]
    shift_of = {like: 8 * width * place for like, place in zip(examples, places, strict=True)}
    by_key: dict[Any, dict[int, int]] = {key: {} for key in rising}
    for face, weight in source.weights.items():
        shifts, shift = by_key[key_of[face]], shift_of[likenesses[face]]
        shifts[shift] = shifts.get(shift, 0) + weight

    @cache
    def terms(shifts: tuple[tuple[int, int], ...]) -> list[dict[int, int]]:
        most = min(dice, sum(weight for _, weight in shifts)) if source.uses else dice
        budget.spend(50 * most + 6 * multisets(most, len(shifts) + 1))
        return spreads(source, dict(shifts), most)

    tables: Tables = {dice: {walked.start: 1}}
    keys = rising[::-1] if walked.descending else rising
    for index, key in enumerate(keys, 1):
        following: Tables = {}
        own = terms(tuple(sorted(by_key[key].items())))
        for steps in step_crossed(tables, own, walked, key, following, last=index == len(keys)):
            budget.spend(100 + steps * (3 + bits // 4000))
            admit_states(sum(map(len, following.values())), bits // 2, budget)
        tables = following

    @cache
    def value(slot: int) -> tuple[Any, ...]:
        budget.spend(50 + 20 * len(places) * len(carried.folds))
        counts = [slot // place % (dice + 1) for place in places[1:]]
        shown = zip(examples.values(), [dice - sum(counts), *counts], strict=True)
        values: tuple[Any, ...] = carried.of_counts({face: n for face, n in shown if n}, list)
        return values

    weights: dict[tuple[Any, ...], int] = {}
    for first, packed in gathered(walked.finished(tables[0]), tables[0].values()).items():
        budget.spend(3 * bits // (8 * width))
        slots = unpack(packed, width)
        values = map(value, compress(range(len(slots)), slots))
        for second, ways in gathered(values, filter(None, slots)).items():
            weights[first + second] = ways
    return weights
