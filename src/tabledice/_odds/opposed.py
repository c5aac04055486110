"""The odds of comparing two pools die against die, highest first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.makeups import Batch, Makeup
from tabledice._math.polynomials import slot_width, unpack
from tabledice._math.walking import Scores, step_pairs
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.walks import walk_of


def sorted_pairs(
    ours: Makeup, theirs: Makeup, rising: Sequence[Any], tie: tuple[int, int], budget: Budget
) -> Distribution[tuple[int, int]]:
    """(wins, losses), where a tied pair adds `tie` to them."""
    groups = [[face] for face in reversed(rising)]
    we, they = walk_of(ours, groups, True, budget), walk_of(theirs, groups, True, budget)
    (our_fewest, our_most), (their_fewest, their_most) = _kept(ours), _kept(theirs)
    pairs = min(our_most, their_most)
    # Where every pair is won or lost, the wins tell the losses.
    is_decided = any(tie) and pairs == min(our_fewest, their_fewest)
    total = we.total * they.total
    width = slot_width(total.bit_length())
    win, loss = width * 8, 0 if is_decided else width * 8 * (pairs + 1)
    budget.keep((pairs + 1) ** (1 if is_decided else 2), win)

    tables: Scores = {
        (our, their, 0): ways * other_ways
        for our, ways in we.start.items()
        for their, other_ways in they.start.items()
    }
    for face in range(len(groups)):
        our_moves = {our: we.moves(face, our) for our, _, _ in tables}
        their_moves = {their: they.moves(face, their) for _, their, _ in tables}
        work = 30
        for (our, their, lead), scores in tables.items():
            # Unless we are ahead, what our dice leave is shared with other states.
            cases = len(our_moves[our])
            cases += len(their_moves[their]) * (cases if lead > 0 else 2)
            work += cases * (
                4 + product_work(scores.bit_length() // 3 + pairs * loss // 10, 90 + win // 6)
            )
        budget.spend(work)
        tables = step_pairs(tables, our_moves, their_moves, win, loss, tie[0] * win + tie[1] * loss)
        budget.foresee(sum(map(int.bit_length, tables.values())) // 32)
    slots = enumerate(unpack(sum(tables.values()), width))
    if is_decided:
        return weighted({(wins, pairs - wins): ways for wins, ways in slots if ways}, total)
    return weighted({divmod(slot, pairs + 1)[::-1]: ways for slot, ways in slots if ways}, total)


def _kept(makeup: Makeup) -> tuple[int, int]:
    """Bounds on how many dice it has."""
    if not isinstance(makeup, Batch):
        return 0, makeup.most()
    sizes = [len(makeup.kept(dice)) for dice in set(map(sum, makeup.sizes))]
    return min(sizes), max(sizes)
