"""Batches made from others, and the sum over one."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from operator import mul
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math import makeups
from tabledice._math.lines import Line
from tabledice._math.makeups import Batch, Bundle, Fates
from tabledice._math.polynomials import slot_width, unpack
from tabledice._math.pool_sources import Binomial, PoolSource
from tabledice._math.quotas import take_face
from tabledice._math.shortcuts import packed_mixture
from tabledice._math.weights import divided, gathered, split
from tabledice._odds.combine import mixture
from tabledice._odds.distribution import Distribution, from_line, total_of, weighted, weights_of
from tabledice._odds.sums import Numbers, summed
from tabledice._values.conditions import Predicate

NO_DICE = Batch((), {(): 1})
# Past this many bits, one integer is no longer the quickest way to hold a sum's weights.
_PACKED_BITS = 100_000


def dice_of(origin: Any, odds: Distribution[Any]) -> Binomial:
    return Binomial(origin, weights_of(odds), total_of(odds))


def odds_of(source: PoolSource) -> Distribution[Any]:
    """The odds of one die or card."""
    return weighted(source.weights, source.total)  # type: ignore[arg-type]


def relabelled(source: PoolSource, function: Callable[[Any], Any], budget: Budget) -> PoolSource:
    budget.spend(15 + len(source.weights) * (4 + source.total.bit_length() // 200))
    weights = gathered(map(function, source.weights), source.weights.values())
    return type(source)(source.origin, weights, source.total)


def halves(source: PoolSource, test: Predicate, budget: Budget) -> tuple[PoolSource, PoolSource]:
    """The dice of this source that pass, and those that fail. Either may have no faces."""
    budget.spend(15 + 4 * len(source.weights))
    passing, failing = split(source.weights, test)
    return source.showing(passing), source.showing(failing)


def halved(batch: Batch, test: Predicate, budget: Budget) -> Batch:
    """A batch without windows, with each source as two: dice that pass, then dice that fail."""
    sources: list[PoolSource] = []
    sizes, bits = batch.sizes, batch.bits()
    for source in batch.sources:
        passing, failing = halves(source, test, budget)
        place, mixed = len(sources), bool(passing.total and failing.total)
        cases = sum([1 + size[place] * mixed for size in sizes])
        budget.keep(cases, bits + 32 * (8 + len(batch.sources) + 4 * product_work(bits, bits // 2)))
        sizes = makeups.split_sizes(sizes, place, source, passing.total)
        sources += passing, failing
    return Batch(sources, divided(sizes, math.gcd(*sizes.values())))


def only(batch: Batch, places: Sequence[int]) -> Batch:
    """The dice of just these sources, without any source that never gives a die."""
    tops = batch.tops()
    places = [place for place in places if tops[place]]
    sizes = [tuple([size[place] for place in places]) for size in batch.sizes]
    return Batch([batch.sources[place] for place in places], gathered(sizes, batch.sizes.values()))


def joined(batches: Sequence[Batch], budget: Budget, *, by_origin: bool = True) -> Batch:
    """All the dice of batches without windows. Unless `by_origin`, dice with the same faces
    become one source even where they would be thrown again differently."""
    cases = math.prod([len(batch.sizes) for batch in batches])
    sources = sum([len(batch.sources) for batch in batches])
    bits = sum([sum(batch.sizes.values()).bit_length() for batch in batches])
    budget.keep(cases, bits + 200 + 64 * sources)
    budget.spend(len(batches) * (10 + sources // 8))
    batch = makeups.joined(batches)
    alike: dict[Any, list[int]] = {}
    for place, source in enumerate(batch.sources):
        budget.spend(10 + len(source.weights))
        likeness = (by_origin and id(source.origin), *source.weights.items())
        alike.setdefault(place if source.uses else likeness, []).append(place)
    if len(alike) == sources:
        return batch
    groups = alike.values()
    sizes = [tuple([sum([size[n] for n in group]) for group in groups]) for size in batch.sizes]
    return Batch([batch.sources[g[0]] for g in groups], gathered(sizes, batch.sizes.values()))


class _Numbering:
    """Numbers the distinct dice as they are met."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.sources: list[PoolSource] = []
        self._numbers: dict[Any, int] = {}

    def _number(self, source: PoolSource) -> int:
        self.budget.spend(25 + 3 * len(source.weights))
        weights = divided(source.weights, math.gcd(*source.weights.values()))
        likeness = (id(source.origin), frozenset(weights.items()))
        number = self._numbers[source] = self._numbers.setdefault(likeness, len(self.sources))
        if number == len(self.sources):
            self.sources.append(source.showing(weights))
        return number

    def counts(self, bundle: Bundle) -> dict[int, int]:
        self.budget.spend(5 + 3 * len(bundle))
        counts: dict[int, int] = {}
        for source, n in bundle:
            if n:
                number = self._numbers[source] if source in self._numbers else self._number(source)
                counts[number] = counts.get(number, 0) + n
        return counts


def batch_of(fates: Fates, budget: Budget) -> Batch:
    numbering = _Numbering(budget)
    counted = [numbering.counts(bundle) for _, bundle in fates]
    numbers = range(len(numbering.sources))
    budget.keep(len(counted), 64 * len(numbers))
    sizes = [tuple([counts.get(number, 0) for number in numbers]) for counts in counted]
    return Batch(numbering.sources, gathered(sizes, [weight for weight, _ in fates]))


def branched(batch: Batch, fates_of: Callable[[PoolSource], Fates], budget: Budget) -> Batch:
    """A batch of dice without windows, after every die has met its own fate.

    The new sizes are a sum of independent vectors. Written as digits of one integer, they are
    added by the algorithms for sums.
    """
    numbering = _Numbering(budget)
    outcomes = [
        [(weight, numbering.counts(bundle)) for weight, bundle in fates_of(source)]
        for source in batch.sources
    ]
    most = [0] * len(numbering.sources)
    for fates, top in zip(outcomes, batch.tops(), strict=True):
        for number in {number for _, counts in fates for number in counts}:
            most[number] += top * max(counts.get(number, 0) for _, counts in fates)
    places = [1]
    for count in most:
        places.append(places[-1] * (count + 1))

    def encoded(fates: list[tuple[int, dict[int, int]]]) -> Numbers:
        codes = [sum(places[number] * n for number, n in counts.items()) for _, counts in fates]
        return weighted(gathered(codes, [weight for weight, _ in fates]))

    codes = weights_of(dice_total(batch, list(map(encoded, outcomes)), budget))
    budget.spend(len(codes) * (6 + len(most) * 2))
    digits = list(zip(places, most, strict=False))
    sizes = {
        tuple([code // place % (count + 1) for place, count in digits]): weight
        for code, weight in codes.items()
    }
    return Batch(numbering.sources, sizes)


def first_replaced(
    batch: Batch,
    order: Sequence[tuple[Any, int]],
    quota: int,
    fresh: Sequence[PoolSource],
    budget: Budget,
) -> Batch:
    """A batch of dice without windows, after the first `quota` of them that show one of some
    faces are thrown again. `order` has each such face with its source's place, and `fresh` has
    what each source's dice are thrown again as.

    Once the quota is met at some face, the dice that have not yet shown are independent again.
    """
    rest, bits = list(batch.sources), batch.bits()
    budget.foresee(batch.most() * bits // 32)
    budget.spend(len(batch.sizes) * (10 + 3 * len(rest) + 2 * product_work(bits, bits // 2)))
    sizes, _ = batch.padded()
    cases = {(size, (0,) * len(rest)): weight for size, weight in sizes.items()}
    fates: list[tuple[int, Bundle]] = []
    each = bits // 32 + 2 * product_work(bits // 2, bits // 2)

    def settle(left: tuple[int, ...], taken: tuple[int, ...], ways: int, *spared: Any) -> None:
        ways *= math.prod([source.total**n for source, n in zip(rest, left, strict=True)])
        if ways:
            dice = (*zip(rest, left, strict=True), *zip(fresh, taken, strict=True), *spared)
            fates.append((ways, dice))

    for face, place in order:
        source = rest[place]
        others = dict(source.weights)
        weight = others.pop(face)
        rest[place], showing = source.showing(others), source.showing({face: 1})
        steps = sum([left[place] + 1 for left, _ in cases])
        budget.spend(20 + len(others) + steps * (20 + 6 * len(rest) + each))
        budget.admit(len(fates) + len(cases))
        before, cases = cases, {}
        for case, spared, ways in take_face(before, place, source, weight, quota):
            if sum(case[1]) == quota:
                settle(*case, ways, (showing, spared))
            elif others or not case[0][place]:
                cases[case] = cases.get(case, 0) + ways
    for case, ways in cases.items():
        settle(*case, ways)
    return batch_of(fates, budget)


def dice_total(batch: Batch, scores: Sequence[Numbers], budget: Budget) -> Numbers:
    """The sum over a batch without windows, where each source's dice score by their own odds."""
    if len(batch.sizes) == 1:
        (size,) = batch.sizes
        return summed([part for part in zip(scores, size, strict=True) if part[1]], budget)
    points = list(map(weights_of, scores))
    if all(type(value) is int for weights in points for value in weights):
        if all(len(weights) == 1 for weights in points):
            return _fixed_total(batch, [value for (value,) in points], budget)
        if total := _packed_total(Batch(list(map(dice_of, scores, scores)), batch.sizes), budget):
            return total
    return batch_total(batch, lambda place, n: summed([(scores[place], n)], budget), budget)


def _packed_total(batch: Batch, budget: Budget) -> Numbers | None:
    """The sum over a batch of dice whose faces are whole numbers, if it fits in a short integer."""
    lows = [min(source.weights) for source in batch.sources]
    highs = [max(source.weights) for source in batch.sources]
    budget.spend(40 + len(batch.sizes) * (10 + 5 * len(lows)))
    lowest = min([sum(map(mul, size, lows)) for size in batch.sizes])
    span = max([sum(map(mul, size, highs)) for size in batch.sizes]) - lowest + 1
    if span > _PACKED_BITS // 8 or batch.most() > 1000:
        return None
    sizes, total = batch.padded()
    width = slot_width(total.bit_length())
    if (bits := span * width * 8) > _PACKED_BITS:
        return None
    budget.spend(
        span * (2 + width // 4)
        + len(sizes) * (15 + 3 * len(lows) + 2 * product_work(bits // 2, bits // 2))
    )
    packed = packed_mixture([source.weights for source in batch.sources], sizes, lowest, width * 8)
    return from_line(Line(lowest, 1, unpack(packed, width), total))


def batch_total(batch: Batch, total: Callable[[int, int], Numbers], budget: Budget) -> Numbers:
    """The sum over a batch without windows, given the sum of so many from one of its sources."""
    budget.spend(len(batch.sizes) * (10 + 3 * len(batch.sources)))
    parts = {part: None for size in batch.sizes for part in enumerate(size) if part[1]}
    totals = {part: (total(*part), 1) for part in parts}
    if len(batch.sizes) == 1:
        return summed(list(totals.values()), budget)
    return mixture(
        (
            (weight, summed([totals[part] for part in enumerate(size) if part[1]], budget))
            for size, weight in batch.sizes.items()
        ),
        budget,
    )


def _fixed_total(batch: Batch, points: Sequence[int], budget: Budget) -> Numbers:
    """The same where every die of a source scores the same."""
    budget.spend(len(batch.sizes) * (6 + len(points)))
    totals = [sum(map(mul, size, points)) for size in batch.sizes]
    return weighted(gathered(totals, batch.sizes.values()))
