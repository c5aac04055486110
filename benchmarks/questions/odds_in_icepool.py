"""The questions of odds in icepool, each by the quickest way that we found.

Several are first reduced by hand, which the tabledice versions never are.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from itertools import combinations

import icepool
from icepool import Deck, Die, Order, Pool, Vector, d

from benchmarks.questions import ABILITY, DIFFICULTY, PROFICIENCY


def chances(die):
    total = sum(weight for _, weight in die.items())
    for outcome, weight in die.items():
        if weight:
            plain = tuple(outcome) if isinstance(outcome, Vector) else outcome
            yield plain, Fraction(weight) / total


class _Rising(icepool.MultisetEvaluator):
    """Calls `visit(state, face, *counts)` for each face that shows, from the lowest up."""

    def __init__(self, start, visit, result=None):
        self._start, self._visit, self._result = start, visit, result

    def initial_state(self, order, *sizes, **named):
        if order is not Order.Ascending:
            raise icepool.UnsupportedOrder
        return self._start

    def next_state(self, state, order, face, *counts):
        return self._visit(state, face, *counts) if any(counts) else state

    def final_outcome(self, state, *sizes, **named):
        return self._result(state) if self._result else state


def _vectors(weights):
    return Die({Vector(counts): weight for counts, weight in weights.items()})


def _greatsword():
    """At +7 against 16, a 9 hits."""
    pair = 2 @ d(6).reroll([1, 2], depth=1)
    misses, criticals = 8**2, 20**2 - 19**2
    return Die([0, pair + 4, pair + pair + 4], times=[misses, 400 - misses - criticals, criticals])


def greatsword_round(attacks):
    return attacks @ _greatsword()


def _ability():
    return d(6).highest(4, 3)


def best_abilities(scores, kept):
    return _ability().highest(scores, kept)


def raises(sides):
    trait, wild = (d(n).explode(depth=6) // 4 for n in (sides, 6))
    return icepool.highest(trait, wild)


def roll_and_keep(dice, kept):
    return d(10).explode(depth=4).highest(dice, kept)


def hunger_dice(dice, hunger):
    def together(regular, red):
        pairs = (regular[1] + red[1]) // 2
        return regular[0] + red[0] + 2 * pairs, red[1] > 0, red[2] > 0

    regular = _vectors({(0, 0): 5, (1, 0): 4, (1, 1): 1})
    red = _vectors({(0, 0, 1): 1, (0, 0, 0): 4, (1, 0, 0): 4, (1, 1, 0): 1})
    return icepool.map(together, (dice - hunger) @ regular, hunger @ red, star=False)


def pushed_roll(dice):
    """Each die ends as a 6 in 5 of 18 cases, and as a 1 in as many."""
    return dice @ _vectors({(1, 0): 5, (0, 1): 5, (0, 0): 8})


def shooting_phase(guns):
    """Shots are independent, so one is followed to its end and then added up."""
    gets_through = (d(6).reroll([1], depth=1) >= 3) & (d(6) >= 4) & (d(6) < 5)
    damage = d(3) @ Die([0, 1], times=[1, 5])
    return guns @ (d(6) @ gets_through.if_else(damage, 0).simplify())


def limited_hits(attack, defence):
    def net(thrown, blocked):
        return max(min(thrown[0], 6) - blocked, 0), thrown[1] > attack / 2

    thrown = attack @ _vectors({(0, 1): 1, (0, 0): 3, (1, 0): 2})
    return icepool.map(net, thrown, defence @ Die({0: 2, 1: 1}), star=False)


def best_set(dice):
    return d(10).pool(dice).largest_count_and_outcome()


def _mixed(each):
    return Pool(dict.fromkeys([d(6), d(8), d(10), d(12)], each))


def best_two_and_ones(each):
    def visit(seen, face, dice):
        ones, _, best = seen
        return (dice, 0, 0) if face == 1 else (ones, face if dice > 1 else best, face)

    return _Rising((0, 0, 0), visit, lambda s: (s[0], s[1] + s[2])).evaluate(_mixed(each))


def pair_in_range(low, high):
    def has_pair(faces):
        return any(low <= a + b <= high for a, b in combinations(faces, 2))

    return d(6).pool(4).expand().map(has_pair, star=False)


def death_saves(enough):
    @cache
    def lives(successes, failures):
        if successes >= enough or failures >= enough:
            return successes >= enough
        after = [lives(successes, failures + lost) for lost in (2, 1)]
        return Die([*after, lives(successes + 1, failures), True], times=[1, 8, 10, 1])

    return lives(0, 0)


def invasion(invaders, holders):
    @cache
    def kills(attack, defence):
        pairs = min(attack, defence)
        ours, theirs = (d(6).pool(dice).highest(pairs) for dice in (attack, defence))
        return ours.sort_pair(">", theirs).size()

    def clash(attack, defence):
        pairs = min(attack, defence, 2)
        if pairs == 0:
            return attack, defence
        killed = kills(min(3, attack), min(2, defence))
        return Die({(attack - pairs + n, defence - n): ways for n, ways in killed.items()})

    return Die([(invaders, holders)]).map(clash, star=True, repeat="inf")


def duel(hit_points):
    """Rounds in which both miss change nothing, and are left out."""
    by_knight = Die([0, d(8) + 3], times=[8, 12]).simplify()
    by_ogre = Die([0, d(12) + 2], times=[10, 10]).simplify()
    harms = [(a, b) for a in by_ogre for b in by_knight if a or b]
    ways = [by_ogre[a] * by_knight[b] for a, b in harms]

    @cache
    def standing(knight, ogre):
        if min(knight, ogre) <= 0:
            return knight > 0, ogre > 0
        return Die([standing(knight - a, ogre - b) for a, b in harms], times=ways).simplify()

    return standing(hit_points, hit_points)


def hit_points_left(hit_points, attacks):
    return (hit_points - greatsword_round(attacks)).clip(0, None)


def throws_to_cross(spaces):
    two_dice, reached, throws = 2 @ d(6), Die([0]), [Fraction(0)]
    while throws[-1] < 1:
        reached = (reached + two_dice).clip(None, spaces)
        throws.append(reached.probability(spaces))
    return {n: throws[n] - throws[n - 1] for n in range(1, len(throws))}


def narrative_dice(*sizes):
    good, better, bad = (
        size @ Die(list(map(Vector, sides)))
        for size, sides in zip(sizes, (ABILITY, PROFICIENCY, DIFFICULTY), strict=True)
    )
    return good + better + bad


def loot(rolls):
    return rolls @ Die([200, 50, 20, 5, 0], times=[1, 9, 20, 30, 40])


def strong_abilities(scores, total):
    return (scores @ _ability()).truncate(total)


def some_rerolled(dice, most):
    return d(6).reroll_to_pool(dice, range(1, 4), max_rerolls=most, mode="low").sum()


def blanks_rerolled(dice, most):
    """The faces 0 to 3 stand for a miss, an eye, a hit and a critical."""
    red = Die(range(4), times=[2, 2, 3, 1])

    def visit(counts, face, dice):
        return (dice, 0) if face == 2 else (counts[0], dice) if face == 3 else counts

    thrown = red.reroll_to_pool(dice, [0], max_rerolls=most, mode="low")
    return _Rising((0, 0), visit).evaluate(thrown)


def both_ends(each):
    return _mixed(each)[1, ..., 1].sum()


def each_face_once(dice):
    return d(12).pool(dice).unique().sum()


def uncancelled(ours, theirs):
    left = d(6).pool(ours) - d(6).pool(theirs)
    return _Rising((0, 0), lambda _, face, dice: (face, dice if face == 6 else 0)).evaluate(left)


def opposed_under(ours, theirs):
    def visit(scores, face, us, them):
        us, them = us if face <= 13 else 0, them if face <= 11 else 0
        return (0 if them else scores[0] + us), (0 if us else scores[1] + them)

    return _Rising((0, 0), visit).evaluate(d(20).pool(ours), d(20).pool(theirs))


def lands_and_combination(cards):
    def visit(hand, card, copies):
        return copies if card == 0 else hand[0], hand[1] or card == 1, hand[2] or card == 2

    library = Deck([0, 1, 2, 3], times=[24, 4, 4, 28])
    return _Rising((0, False, False), visit).evaluate(library.deal(cards))


def bridge_points(cards):
    return Deck(range(5), times=[36, 4, 4, 4, 4]).deal(cards).sum()


def poker_hands(cards):
    """Ranks alone are dealt, since only a hand with no set can be a flush."""

    def visit(hand, rank, copies):
        alike, sets, last, is_run = hand
        is_run = is_run and copies == 1 and last in (0, rank - 1)
        return max(alike, copies), sets + (copies > 1), rank if is_run else 0, is_run

    def with_suits(alike, sets, _, is_run):
        if sets:
            return alike, sets, False, False
        return Die([(1, 0, is_run, True), (1, 0, is_run, False)], times=[4, 4**cards - 4])

    ranks = Deck(range(2, 15), times=4).deal(cards)
    return _Rising((0, 0, 0, True), visit).evaluate(ranks).map(with_suits, star=True)


def safe_cards(cities, epidemics):
    @cache
    def seen(drawn, found):
        if found == 2:
            return drawn
        following = [seen(drawn, found + 1), seen(drawn + 1, found) if drawn < cities else 0]
        return Die(following, times=[epidemics - found, cities - drawn]).simplify()

    return seen(0, 0)


def higher_hand(ours, theirs):
    hands = Deck(range(13), times=4).deal((ours, theirs))

    def visit(is_ours, rank, copies):
        return copies[1] == 0 if any(copies) else is_ours

    return _Rising(False, visit).evaluate(hands)


def dealer(stands_on):
    @cache
    def final(total, deck):
        if total >= stands_on:
            return min(22, total)
        ends = {}
        for place, copies in enumerate(deck):
            if copies:
                ends[place] = final(
                    total + place + 1, (*deck[:place], copies - 1, *deck[place + 1 :])
                )
        return Die(list(ends.values()), times=[deck[place] for place in ends]).simplify()

    return final(0, (*[4] * 9, 16))
