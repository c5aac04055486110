"""The odds of a total over a pool, where each die scores on its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tabledice._limits import Budget
from tabledice._math.folds import Sorter
from tabledice._math.makeups import Batch, Makeup
from tabledice._math.pool_sources import Source
from tabledice._odds.batches import batch_total, dice_total, halves, odds_of, relabelled
from tabledice._odds.combine import mixture
from tabledice._odds.distribution import certain, weights_of
from tabledice._odds.kept_sums import drawn_sum, kept_sum, kept_total
from tabledice._odds.sums import Numbers, summed
from tabledice._odds.throws import Standing, face_of, numbered
from tabledice._values.conditions import Predicate

# The odds of what one of these dice adds to a total.
Score = Callable[[Source], Numbers]


class FaceScore:
    """A score that the face alone decides. It is the only kind that cards ever have."""

    __slots__ = ("budget", "calls", "points")

    def __init__(self, points: Callable[[Any], Any], budget: Budget, calls: int = 1) -> None:
        self.points = points
        self.budget = budget
        # How many functions each face goes through.
        self.calls = calls

    def __call__(self, source: Source) -> Numbers:
        return odds_of(self.of(source))

    def of(self, source: Source) -> Source:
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

    def score_or_nothing(source: Source) -> Numbers:
        gone, stays = halves(source, test, budget)
        parts = [(gone.total, certain(0))] if gone.total else []
        return mixture([*parts, (stays.total, score(stays))] if stays.total else parts, budget)

    return score_or_nothing


def face_total(makeup: Makeup, score: FaceScore, sorter: Sorter, budget: Budget) -> Numbers:
    if not isinstance(makeup, Batch) or makeup.windows:
        rising = sorter(makeup.faces())
        budget.spend(10 * score.calls * len(rising))
        return kept_sum(makeup, rising, {face: score.points(face) for face in rising}, budget)
    sources = list(map(score.of, makeup.sources))
    if not any(source.uses and len(source.weights) > 1 for source in sources):
        return dice_total(makeup, list(map(odds_of, sources)), budget)

    def total(place: int, n: int) -> Numbers:
        source = sources[place]
        if source.uses and len(source.weights) > 1:
            return drawn_sum(source, n, budget)
        return summed([(odds_of(source), n)], budget)

    return batch_total(makeup, total, budget)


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
