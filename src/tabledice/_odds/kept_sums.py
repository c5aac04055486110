"""The odds of a sum over the dice that a window keeps."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from operator import add
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._odds.combine import mixture
from tabledice._odds.dealing import Deal, Dealer
from tabledice._odds.distribution import certain, weighted
from tabledice._odds.folding import folded, grouped
from tabledice._odds.folds import Fold, Tally
from tabledice._odds.hands import Hand
from tabledice._odds.polynomials import Factor, slot_width, unpack
from tabledice._odds.sums import Line, Numbers, summed

# A polynomial stops paying once it has this many slots for each score.
_SPARSE = 4
# Up to this size, one integer is quicker than a list of them.
_PACKED_BITS = 6000

# A face's points above the worst face's, its weight, and its ways(a).
_Case = tuple[int, int, list[int]]


def kept_sum(
    hand: Hand, rising: Sequence[Any], scores: Mapping[Any, Any], budget: Budget
) -> Numbers:
    """The sum of the kept dice's scores, for a hand whose faces in order are `rising`."""
    values = set(scores.values())
    if set(map(type, values)) != {int} or max(values) - min(values) > _SPARSE * len(values):
        return folded(hand, Tally(scores.__getitem__), rising, budget)
    descending = hand.prefers_descending()
    groups = grouped(rising[::-1] if descending else rising, scores.__getitem__, adjacent_only=True)
    points = [scores[group[0]] for group in groups]
    order = sorted(values)
    if len(hand.kinds) == 1 and points in (order, order[::-1]):
        parts = []
        for (n,), weight in hand.sizes._weights.items():
            low, high = hand.kept(n)
            if low < high and (high < n if descending else low > 0):
                break
            parts.append((weight, n, high - low))
        else:
            weight_of = hand.kinds[0].odds._weights.__getitem__
            weights = [sum(map(weight_of, group)) for group in groups]
            if len(parts) == 1:
                return _best(*parts[0][1:], points, weights, budget)
            return mixture(((w, _best(n, k, points, weights, budget)) for w, n, k in parts), budget)
    return _dealt(Dealer(hand, groups, descending, budget), points, budget)


def kept_total(
    hand: Hand, rising: Sequence[Any], scores: Mapping[Any, Numbers], budget: Budget
) -> Numbers:
    """The same where scores are random. What is certain is added up as the dice are dealt, and
    the dice with each random score are only counted, to be summed at the end."""
    fold = _Deferred(scores)
    cases: dict[tuple[int, ...], dict[Any, int]] = {}
    for (fixed, counts), weight in folded(hand, fold, rising, budget)._weights.items():
        cases.setdefault(counts, {})[fixed] = weight
    sums = ((weighted(fixed), zip(fold.random, n, strict=True)) for n, fixed in cases.items())
    return mixture(
        ((fixed._total, summed([(fixed, 1), *random], budget)) for fixed, random in sums), budget
    )


class _Deferred(Fold):
    work = 6

    def __init__(self, scores: Mapping[Any, Numbers]) -> None:
        self.scores = scores
        self.random = list(dict.fromkeys(odds for odds in scores.values() if len(odds) > 1))
        self.start = (0, (0,) * len(self.random))

    def likeness(self, face: Any) -> Hashable:
        return self.scores[face]

    def step(self, state: Any, face: Any, count: int) -> Any:
        fixed, counts = state
        odds = self.scores[face]
        if len(odds) == 1:
            return fixed + count * next(iter(odds._weights)), counts
        place = self.random.index(odds)
        return fixed, (*counts[:place], counts[place] + count, *counts[place + 1 :])


def _best(n: int, k: int, points: list[int], weights: list[int], budget: Budget) -> Numbers:
    """The sum of the best `k` of `n` like dice. Faces come best first, their points in order.

    Fix the face t of the worst die kept, and the number a < k of dice better than t. Those are
    independent, so with H the polynomial of the better faces, less t, this case adds
    ways(a) * H**a to the sum, shifted by k * t. Horner's rule adds up all the values of a.
    """
    if k == 0:
        return certain(0)
    sign = 1 if points[0] >= points[-1] else -1
    levels = [abs(point - points[-1]) for point in points]
    total = sum(weights)
    if k == n:
        die = dict(zip(points, weights, strict=True))
        return summed([(weighted(die), n)], budget)
    bits = n * (total - 1).bit_length()
    budget.admit(k * levels[0] + 1)
    powers = 3 * product_work(bits, bits // 2) + k * 8 * product_work(bits, k * n.bit_length())
    pass_work = k * k * (1 + bits // 1500) // 3
    # Multiplying by the better faces takes a pass for each of them, or three if they are fair.
    passes = sum([(levels[0] - level + 1) * min(at, 3) for at, level in enumerate(levels)])
    budget.foresee(len(levels) * powers + pass_work * passes // 2 + k * levels[0] * bits // 32)

    budget.keep(k * levels[0] + 1, bits)
    budget.spend(len(levels) * (20 + powers))
    cases = _cases(n, k, levels, weights)
    if k * levels[0] * bits <= _PACKED_BITS:
        sums = _packed_horner(cases, k, slot_width(bits + 1))
    else:
        sums = _listed_horner(cases, k, levels[0], pass_work, budget)
    return Line(k * points[-1], sign, sums, total**n).odds()


def _cases(n: int, k: int, levels: list[int], weights: list[int]) -> Iterator[_Case]:
    """For each face t, ways(a) for a from k - 1 down to 0: of the other n - a dice none beats t,
    and at most n - k are worse than t. That is a binomial tail, which grows a die at a time."""
    spare, worse = n - k, sum(weights)
    choices = [(others, math.comb(n, others)) for others in range(spare + 1, n + 1)]
    for level, weight in zip(levels, weights, strict=True):
        worse -= weight
        tail, overflow = (weight + worse) ** spare, worse ** (spare + 1)
        ways = []
        for others, choice in choices:
            tail = tail * (weight + worse) - overflow
            overflow = overflow * weight * others // (others - spare)
            ways.append(choice * tail)
        yield level, weight, ways


def _packed_horner(cases: Iterator[_Case], k: int, width: int) -> list[int]:
    sums = seen = 0
    for level, weight, ways in cases:
        shift = 8 * width * level
        better, case = seen >> shift, 0
        for way in ways:
            case = case * better + way
        sums += case << k * shift
        seen += weight << shift
    return unpack(sums, width)


def _listed_horner(
    cases: Iterator[_Case], k: int, top: int, pass_work: int, budget: Budget
) -> list[int]:
    sums, seen = [0] * (k * top + 1), [0] * (top + 1)
    for level, weight, ways in cases:
        case = ways[-1:]
        if k > 1 and level < top:
            better = Factor(seen[level:])
            budget.spend(k * 20 + pass_work * better.length * better.passes // 2)
            case = ways[:1]
            for way in ways[1:]:
                case = better.times(case)
                case[0] = way
        span = slice(k * level, k * level + len(case))
        sums[span] = map(add, sums[span], case)
        seen[level] = weight
    return sums


def _dealt(dealer: Dealer, points: list[int], budget: Budget) -> Numbers:
    """Mixed dice and middle windows: each deal carries its sums packed in one integer."""
    width = slot_width(dealer.total.bit_length())
    slot = width * 8
    kept = [deal[2] if deal else 0 for deal in dealer.start]
    ends = [dice * point for dice in (min(kept), max(kept)) for point in (min(points), max(points))]
    budget.keep(max(ends) - min(ends) + 1, slot)
    # Each deal is (its lowest sum, its weights from that sum up).
    tables: dict[Deal, tuple[int, int]] = {deal: (0, ways) for deal, ways in dealer.start.items()}
    for index, point in enumerate(points):
        following: dict[Deal, tuple[int, int]] = {}
        for deal, (base, packed) in tables.items():
            moves = dealer.moves(index, deal)
            budget.spend(len(moves) * (5 + product_work(packed.bit_length(), 90 + slot // 6)))
            for count, ways, after in moves:
                start, sums = base + count * point, packed * ways
                if after in following:
                    other_start, other = following[after]
                    if other_start < start:
                        start, sums = other_start, other + (sums << (start - other_start) * slot)
                    else:
                        sums += other << (other_start - start) * slot
                following[after] = (start, sums)
        budget.foresee(sum(packed.bit_length() for _, packed in following.values()) // 32)
        tables = following
    base, packed = tables[None]
    return Line(base, 1, unpack(packed, width), dealer.total).odds()
