"""The odds of a fold over a hand."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import Any

from tabledice._limits import Budget
from tabledice._odds.dealing import Deal, Dealer
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.folds import Fold, remembered
from tabledice._odds.hands import Hand

# Past this many bits, moving a packed integer costs more than the steps that it saves.
_PACKED_BITS = 60_000
# How many states are stepped between looks at the size of the tables.
_BATCH = 256


def folded(hand: Hand, fold: Fold, rising: Sequence[Any], budget: Budget) -> Distribution[Any]:
    """The odds of reading `hand`, whose faces in order are `rising`."""
    descending = fold.reversible and hand.prefers_descending()
    faces = rising[::-1] if descending else rising
    budget.spend(len(faces) * 10)
    groups = grouped(faces, fold.likeness, adjacent_only=bool(hand.windows))
    if fold.commutes and len(hand.kinds) == 1 and not hand.windows:
        # Faces that make few new states go first, so that the tables stay small for longest.
        groups.sort(key=lambda group: len(set(fold.rows(group[0])(fold.start, 0, 2))))
    if len(hand.kinds) == 1:
        low, high = hand.kept(hand.most())
        fold.foresee(high - low, len(groups), budget)
    if len(hand.kinds) == 1 and not hand.windows and len(groups) > 3 and _packs_well(hand):
        states = _packed(hand, fold, groups, budget)
    else:
        states = _dealt(Dealer(hand, groups, descending, budget), fold, groups, budget)
    return finished(states, fold, budget)


def finished(states: Distribution[Any], fold: Fold, budget: Budget) -> Distribution[Any]:
    budget.spend(len(states) * (4 + 2 * fold.work))
    values = fold.finished(states._weights)
    if values is states._weights:
        return states
    weights: dict[Any, int] = {}
    for value, weight in zip(values, states._weights.values(), strict=True):
        weights[value] = weights.get(value, 0) + weight
    return weighted(weights, states._total)


def grouped(
    faces: Sequence[Any], likeness: Callable[[Any], Hashable], *, adjacent_only: bool
) -> list[list[Any]]:
    """Faces that a reading cannot tell apart, as one face. A window still needs their order."""
    if adjacent_only:
        return [list(group) for _, group in groupby(faces, likeness)]
    groups: dict[Hashable, list[Any]] = {}
    for face in faces:
        groups.setdefault(likeness(face), []).append(face)
    return list(groups.values())


def _dealt(
    dealer: Dealer, fold: Fold, groups: list[list[Any]], budget: Budget
) -> Distribution[Any]:
    tables: dict[Deal, dict[Any, int]] = {
        deal: {fold.start: weight} for deal, weight in dealer.start.items()
    }
    each = 2 + fold.work + dealer.product_work
    for index, group in enumerate(groups):
        rows = remembered(fold.rows(group[0]))
        following: dict[Deal, dict[Any, int]] = {None: tables.pop(None, {})}
        unmeasured = 0
        while tables:
            deal, table = tables.popitem()
            moves = dealer.moves(index, deal)
            low, high = moves[0][0], moves[-1][0]
            budget.spend(len(table) * (len(moves) * each + 6))
            targets = [(n - low, ways, following.setdefault(to, {})) for n, ways, to in moves]
            for state, weight in table.items():
                row = rows(state, low, high)
                for place, ways, target in targets:
                    after = row[place]
                    target[after] = target.get(after, 0) + weight * ways
                unmeasured += 1
                if unmeasured > _BATCH:
                    unmeasured = 0
                    _admit(sum(map(len, following.values())), dealer.bits, budget)
        tables = following
    return weighted(tables[None], dealer.total)


def _packs_well(hand: Hand) -> bool:
    most = hand.most()
    slot = most * max(most, hand.kinds[0].odds._total).bit_length() + hand.sizes._total.bit_length()
    return most * slot <= _PACKED_BITS


def _packed(hand: Hand, fold: Fold, groups: list[list[Any]], budget: Budget) -> Distribution[Any]:
    """For like dice, one integer holds a state's weight for every number of dice left.

    Counts c1, c2, ... of n dice come up in n! / (c1! c2! ...) ways. A slot starts at n!, and each
    further die on a face moves it down one slot and divides by that die's number, always exactly.
    """
    odds, most = hand.kinds[0].odds, hand.most()
    total = hand.sizes._total * odds._total**most
    # With u dice dealt, the weights add up to at most most! * total**u / u!, which peaks here.
    peak = min(most, odds._total)
    width = (hand.sizes._total * math.perm(most, most - peak) * odds._total**peak).bit_length()
    start = sum(
        weight * math.factorial(n) * odds._total ** (most - n) << n * width
        for (n,), weight in hand.sizes._weights.items()
    )
    table = {fold.start: start}
    each = 3 + fold.work + most * width // 2000
    for group in groups[:-1]:
        weight = sum([odds._weights[face] for face in group])
        rows = fold.rows(group[0])
        following: dict[Any, int] = {}
        get = following.get
        for state, slots in table.items():
            left = (slots.bit_length() - 1) // width
            budget.spend(6 + left * each)
            for count, after in enumerate(rows(state, 0, left), 1):
                following[after] = get(after, 0) + slots
                slots = (slots >> width if weight == 1 else (slots >> width) * weight) // count
            if len(following) > _BATCH:
                _admit(len(following), most * width // 2, budget)
        table = following

    weight = sum([odds._weights[face] for face in groups[-1]])
    scales = [(weight**count, math.factorial(count)) for count in range(most + 1)]
    rows = fold.rows(groups[-1][0])
    mask = (1 << width) - 1
    weights: dict[Any, int] = {}
    for state, slots in table.items():
        fewest, left = (
            ((slots & -slots).bit_length() - 1) // width,
            (slots.bit_length() - 1) // width,
        )
        budget.spend(6 + (left - fewest) * each)
        for count, after in enumerate(rows(state, fewest, left), fewest):
            if ways := slots >> count * width & mask:
                scale, divisor = scales[count]
                weights[after] = weights.get(after, 0) + ways * scale // divisor
        budget.admit(len(weights))
    return weighted(weights, total)


def _admit(states: int, bits: int, budget: Budget) -> None:
    budget.admit(states)
    budget.foresee(states * bits // 32)
