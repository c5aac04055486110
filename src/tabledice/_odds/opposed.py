"""The odds of comparing two hands die against die, highest first."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math.polynomials import slot_width, unpack
from tabledice._odds.dealing import Deal, Dealer
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.hands import Hand


def sorted_pairs(
    ours: Hand, theirs: Hand, rising: Sequence[Any], tie: tuple[int, int], budget: Budget
) -> Distribution[tuple[int, int]]:
    """(wins, losses), where a tied pair adds `tie` to them.

    Both hands are dealt from the highest face down. The lead is how many more of our dice than
    of theirs have been dealt: each waits for an opponent, and beats any that comes at a later
    face. The weights of all the scores so far are packed in one integer.
    """
    groups = [[face] for face in reversed(rising)]
    we, they = Dealer(ours, groups, True, budget), Dealer(theirs, groups, True, budget)
    pairs = min(max((deal[2] for deal in dealer.start if deal), default=0) for dealer in (we, they))
    total = we.total * they.total
    width = slot_width(total.bit_length())
    win, loss = width * 8, width * 8 * (pairs + 1)
    drawn = tie[0] * win + tie[1] * loss
    budget.keep((pairs + 1) ** 2, win)

    tables: dict[tuple[Deal, Deal, int], int] = {
        (our, their, 0): ways * other_ways
        for our, ways in we.start.items()
        for their, other_ways in they.start.items()
    }
    for face in range(len(groups)):
        our_moves, their_moves = cache(partial(we.moves, face)), cache(partial(they.moves, face))
        following: dict[tuple[Deal, Deal, int], int] = {}
        for (our, their, lead), scores in tables.items():
            moves, other_moves = our_moves(our), their_moves(their)
            each = 6 + product_work(scores.bit_length() + pairs * loss // 4, 90 + win // 6)
            budget.spend(len(moves) * len(other_moves) * each)
            ours_waiting, theirs_waiting = max(lead, 0), max(-lead, 0)
            for count, ways, our_next in moves:
                lost = min(count, theirs_waiting)
                partway = scores * ways << lost * loss
                for other_count, other_ways, their_next in other_moves:
                    won = min(other_count, ours_waiting)
                    tied = min(count - lost, other_count - won)
                    key = (our_next, their_next, lead + count - other_count)
                    gained = partway * other_ways << won * win + tied * drawn
                    following[key] = following.get(key, 0) + gained
        budget.foresee(sum(map(int.bit_length, following.values())) // 32)
        tables = following
    slots = enumerate(unpack(sum(tables.values()), width))
    return weighted({divmod(slot, pairs + 1)[::-1]: ways for slot, ways in slots if ways}, total)
