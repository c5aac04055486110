"""The odds of a sum over the dice that a window keeps."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.lines import Line
from tabledice._math.polynomials import slot_width, unpack
from tabledice._odds.best import best_sum
from tabledice._odds.combine import mixture
from tabledice._odds.dealing import Deal, Dealer
from tabledice._odds.distribution import from_line, total_of, weighted, weights_of
from tabledice._odds.folding import folded, grouped
from tabledice._odds.folds import Fold, Tally
from tabledice._odds.hands import Hand
from tabledice._odds.sums import Numbers, summed

# A polynomial stops paying once it has this many slots for each score.
_SPARSE = 4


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
        for (n,), weight in weights_of(hand.sizes).items():
            low, high = hand.kept(n)
            if low < high and (high < n if descending else low > 0):
                break
            parts.append((weight, n, high - low))
        else:
            weight_of = weights_of(hand.kinds[0].odds).__getitem__
            weights = [sum(map(weight_of, group)) for group in groups]
            if len(parts) == 1:
                return best_sum(*parts[0][1:], points, weights, budget)
            return mixture(
                ((w, best_sum(n, k, points, weights, budget)) for w, n, k in parts), budget
            )
    return _dealt(Dealer(hand, groups, descending, budget), points, budget)


def kept_total(
    hand: Hand, rising: Sequence[Any], scores: Mapping[Any, Numbers], budget: Budget
) -> Numbers:
    """The same where scores are random. What is certain is added up as the dice are dealt, and
    the dice with each random score are only counted, to be summed at the end."""
    fold = _Deferred(scores)
    cases: dict[tuple[int, ...], dict[Any, int]] = {}
    for (fixed, counts), weight in weights_of(folded(hand, fold, rising, budget)).items():
        cases.setdefault(counts, {})[fixed] = weight
    sums = ((weighted(fixed), zip(fold.random, n, strict=True)) for n, fixed in cases.items())
    return mixture(
        ((total_of(fixed), summed([(fixed, 1), *random], budget)) for fixed, random in sums), budget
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
            return fixed + count * next(iter(weights_of(odds))), counts
        place = self.random.index(odds)
        return fixed, (*counts[:place], counts[place] + count, *counts[place + 1 :])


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
    return from_line(Line(base, 1, unpack(packed, width), dealer.total))
