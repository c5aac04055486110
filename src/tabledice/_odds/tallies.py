"""The odds of a total over a pool, where each die scores on its own."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import mul
from typing import Any

from tabledice._limits import Budget
from tabledice._math.folds import Count, Joint, Sorter
from tabledice._math.makeups import Batch, Makeup
from tabledice._math.pool_sources import PoolSource
from tabledice._math.vectors import Digits
from tabledice._odds.batches import batch_total, dice_total, halves, odds_of, relabelled
from tabledice._odds.combine import mapped, mixture
from tabledice._odds.distribution import certain, total_of, weighted, weights_of
from tabledice._odds.drawn import drawn_sums
from tabledice._odds.folding import finished
from tabledice._odds.kept_sums import kept_sum, kept_total
from tabledice._odds.sums import Numbers, summed
from tabledice._odds.throws import Standing, face_of, numbered
from tabledice._values.conditions import Predicate
from tabledice._values.plain import EXACT_TYPES
from tabledice._values.symbols import Symbols, counts_of, records, unlike_records

# The odds of what one of these dice adds to a total.
Score = Callable[[PoolSource], Numbers]
# With more combinations of counts than this, most of a sum's slots would be empty.
_MOST_CODES = 10_000


class FaceScore:
    """A score that the face alone decides. It is the only kind that cards ever have."""

    __slots__ = ("budget", "calls", "points")

    def __init__(self, points: Callable[[Any], Any], budget: Budget, calls: int = 1) -> None:
        self.points = points
        self.budget = budget
        # How many functions each face goes through.
        self.calls = calls

    def __call__(self, source: PoolSource) -> Numbers:
        return odds_of(self.of(source))

    def of(self, source: PoolSource) -> PoolSource:
        self.budget.spend(10 * (self.calls - 1) * len(source.weights))
        return relabelled(source, self.points, self.budget)

    def after(self, function: Callable[[Any], Any]) -> FaceScore:
        points = self.points
        return FaceScore(lambda face: points(function(face)), self.budget, self.calls + 1)


def sifted(score: Score, test: Predicate, budget: Budget) -> Score:
    """The same score, but nothing for a die that passes the test."""
    if isinstance(score, FaceScore):
        return FaceScore(
            lambda face: 0 if test(face) else score.points(face), budget, score.calls + 1
        )

    def score_or_nothing(source: PoolSource) -> Numbers:
        gone, stays = halves(source, test, budget)
        parts = [(gone.total, certain(0))] if gone.total else []
        return mixture([*parts, (stays.total, score(stays))] if stays.total else parts, budget)

    return score_or_nothing


def face_total(makeup: Makeup, score: FaceScore, sorter: Sorter, budget: Budget) -> Numbers:
    plain = makeup if isinstance(makeup, Batch) and not makeup.windows else None
    if plain and not any(source.uses for source in plain.sources):
        return dice_total(plain, list(map(score, plain.sources)), budget)
    faces = makeup.faces()
    budget.spend(10 * score.calls * len(faces))
    points = dict(zip(faces, map(score.points, faces), strict=True))

    def total(points: Mapping[Any, Any]) -> Numbers:
        if plain:
            return _with_cards(plain, points, budget)
        return kept_sum(makeup, sorter(faces), points, budget)

    if EXACT_TYPES.issuperset(map(type, points.values())):
        return total(points)
    return _of_symbols(total, points, makeup.most(), budget)


def _of_symbols(
    total: Callable[[Mapping[Any, int]], Numbers],
    points: Mapping[Any, Any],
    most: int,
    budget: Budget,
) -> Numbers:
    """A total of at most so many records, worked out with a whole number for each."""
    kinds = {type(value) for value in points.values() if value}
    if not any(issubclass(kind, Symbols) for kind in kinds):
        return total(points)
    if len(kinds) > 1:
        raise unlike_records(points.values())
    (kind,) = kinds
    zero = counts_of(kind())
    vectors = [counts_of(value) if value else zero for value in points.values()]
    digits = Digits([([zero, *vectors], most)], len(zero))
    odds = total(dict(zip(points, digits.numbers(vectors), strict=True)))
    weights = weights_of(odds)
    budget.spend(len(weights) * (12 + 2 * len(zero)))
    sums = records(kind, digits.vectors(weights), len(weights))
    return weighted(dict(zip(sums, weights.values(), strict=True)), total_of(odds))


def _with_cards(batch: Batch, points: Mapping[Any, Any], budget: Budget) -> Numbers:
    sources = [relabelled(source, points.__getitem__, budget) for source in batch.sources]
    if not any(source.uses and len(source.weights) > 1 for source in sources):
        return dice_total(batch, list(map(odds_of, sources)), budget)

    hands = {
        place: drawn_sums(source, {size[place] for size in batch.sizes}, budget)
        for place, source in enumerate(sources)
        if source.uses and len(source.weights) > 1
    }

    def total(place: int, n: int) -> Numbers:
        return hands[place](n) if place in hands else summed([(odds_of(sources[place]), n)], budget)

    return batch_total(batch, total, budget)


def joint_counts(batch: Batch, joint: Joint, budget: Budget) -> Numbers | None:
    """Several counts of dice whose number varies, as one sum with a digit for each count."""
    base, counts = batch.most() + 1, [fold for fold in joint.folds if isinstance(fold, Count)]
    if len(counts) < len(joint.folds) or base ** len(counts) > _MOST_CODES:
        return None
    if len(batch.sizes) == 1 or any(source.uses for source in batch.sources):
        return None
    places = [base**digit for digit in range(len(counts))]
    code = FaceScore(
        lambda face: sum(map(mul, [c.score(face) for c in counts], places)), budget, len(counts)
    )
    codes = dice_total(batch, list(map(code, batch.sources)), budget)
    states = mapped(codes, lambda n: tuple([n // place % base for place in places]), budget)
    return finished(states, joint, budget)


def random_total(batch: Batch, score: Score, standing: Standing, budget: Budget) -> Numbers:
    """Where what a die adds may depend on its kind, or be rolled later, as when it explodes."""
    if not batch.windows:
        return dice_total(batch, list(map(score, batch.sources)), budget)
    by_number, dice = numbered(batch, standing, budget)
    scores, numbers = list(map(score, dice)), range(len(dice))
    if any(len(odds) > 1 for odds in scores):
        return kept_total(by_number, numbers, dict(enumerate(scores)), budget)
    points = [next(iter(weights_of(odds))) for odds in scores]
    by_face = dict(zip(map(face_of, dice), points, strict=True))
    if all(by_face[face_of(source)] == n for source, n in zip(dice, points, strict=True)):
        return kept_sum(batch, list(by_face), by_face, budget)
    return kept_sum(by_number, numbers, dict(enumerate(points)), budget)
