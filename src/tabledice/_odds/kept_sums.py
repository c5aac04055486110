"""The odds of a sum over dice that are not independent: those kept, and cards."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.folds import Fold, Tally
from tabledice._math.lines import Line
from tabledice._math.makeups import Batch, Makeup
from tabledice._math.polynomials import slot_width, unpack
from tabledice._math.walking import Sums, step_sums
from tabledice._math.walks import Groups, Walk, columns_of
from tabledice._odds.best import best_sum
from tabledice._odds.combine import mixture
from tabledice._odds.distribution import certain, from_line, total_of, weighted, weights_of
from tabledice._odds.folding import fold_odds
from tabledice._odds.sums import Numbers, summed
from tabledice._odds.walks import grouped, walk_of

# A polynomial stops paying once it has this many slots for each score.
_SPARSE = 4
# Up to this many dice, pools that are walked side by side are quicker added up by a fold.
_FEW_DICE = 20


def _are_dense(points: Collection[Any]) -> bool:
    return set(map(type, points)) == {int} and max(points) - min(points) <= _SPARSE * len(points)


def kept_sum(
    makeup: Makeup, rising: Sequence[Any], scores: Mapping[Any, Any], budget: Budget
) -> Numbers:
    """The sum of the scores of a pool whose faces in order are `rising`."""
    values = set(scores.values())
    if not values:
        return certain(0)
    if not _are_dense(values) or (not makeup.is_cut and makeup.most() <= _FEW_DICE):
        return fold_odds(makeup, Tally(scores.__getitem__), rising, budget)
    descending = makeup.prefers_descending()
    groups = grouped(makeup, rising[::-1] if descending else rising, scores.__getitem__)
    points = [scores[group[0]] for group in groups]
    span = 1
    if isinstance(makeup, Batch):
        if (odds := _best(makeup, groups, points, descending, budget)) is not None:
            return odds
        kept = [len(makeup.kept(dice)) for dice in set(map(sum, makeup.sizes))]
        ends = [n * point for n in (min(kept), max(kept)) for point in (min(values), max(values))]
        budget.admit(span := max(ends) - min(ends) + 1)
    walk = walk_of(makeup, groups, descending, budget)
    budget.keep(span, walk.total.bit_length())
    return _walked(walk, points, budget)


def _best(
    batch: Batch, groups: Groups, points: list[int], descending: bool, budget: Budget
) -> Numbers | None:
    """Like dice, kept from one end, whose points rise or fall with their faces."""
    order = sorted(set(points))
    if len(batch.sources) > 1 or batch.sources[0].uses or points not in (order, order[::-1]):
        return None
    parts = []
    for (n,), weight in batch.sizes.items():
        places = batch.kept(n)
        if places and (places[0] != n - len(places) if descending else places[-1] >= len(places)):
            return None
        parts.append((weight, n, len(places)))
    (weights,) = columns_of(batch, groups)
    if len(parts) == 1:
        return best_sum(*parts[0][1:], points, weights, budget)
    return mixture(((w, best_sum(n, k, points, weights, budget)) for w, n, k in parts), budget)


def _walked(walk: Walk, points: list[int], budget: Budget) -> Numbers:
    width = slot_width(walk.total.bit_length())
    slot = width * 8
    tables: Sums = {left: (0, ways) for left, ways in walk.start.items()}
    for index, point in enumerate(points):
        moves, work, bits = {}, 10, 0
        for left, (_, packed) in tables.items():
            own = moves[left] = walk.moves(index, left)
            bits += packed.bit_length()
            work += len(own) * (4 + product_work(packed.bit_length(), 90 + slot // 6))
        budget.spend(work)
        budget.foresee(bits // 32)
        tables = step_sums(tables, moves, point, slot)
    lowest, packed = tables[None]
    return from_line(Line(lowest, 1, unpack(packed, width), walk.total))


def kept_total(
    batch: Batch, rising: Sequence[Any], scores: Mapping[Any, Numbers], budget: Budget
) -> Numbers:
    """A kept sum where scores are random. What is certain is added up along the walk, and the
    dice with each random score are only counted, to be summed at the end."""
    fold = _Deferred(scores)
    cases: dict[tuple[int, ...], dict[Any, int]] = {}
    for (fixed, counts), weight in weights_of(fold_odds(batch, fold, rising, budget)).items():
        cases.setdefault(counts, {})[fixed] = weight
    sums = ((weighted(fixed), zip(fold.random, n, strict=True)) for n, fixed in cases.items())
    return mixture(
        ((total_of(fixed), summed([(fixed, 1), *random], budget)) for fixed, random in sums), budget
    )


class _Deferred(Fold):
    work = 4

    def __init__(self, scores: Mapping[Any, Numbers]) -> None:
        self.scores = scores
        self.random = list(dict.fromkeys(odds for odds in scores.values() if len(odds) > 1))
        self.start = (0, (0,) * len(self.random))

    def likeness(self, face: Any) -> Hashable:
        return self.scores[face]

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        odds = self.scores[face]
        if len(odds) == 1:
            gain = next(iter(weights_of(odds))) * count
            return [(fixed + gain, counts) for fixed, counts in states]
        at = self.random.index(odds)
        return [(fixed, (*ns[:at], ns[at] + count, *ns[at + 1 :])) for fixed, ns in states]
