"""The questions of best play in tabledice: each game's rules, and nothing on how to solve it."""

from __future__ import annotations

from collections import Counter
from itertools import combinations

import tabledice as td
from tabledice import d6, d8, d20, pool


def best_of_rerolls(rerolls):
    @td.mechanic
    def attempt(roll, spare):
        shown = roll(d6)
        if spare == 0 or roll.choose(["stand", "reroll"]) == "stand":
            return shown
        return roll(attempt(spare - 1))

    return td.solve(attempt(rerolls)).value


def bonus_dice(checks, bonuses):
    """A check needs 10, and a d8 may be added once the d20 is seen. The score is those passed."""

    @td.mechanic
    def attempt(roll, hero):
        spare, successes = hero
        total = roll(d20)
        if spare and roll.choose(["save", "add"]) == "add":
            total += roll(d8)
            spare -= 1
        return spare, successes + (total >= 10)

    return td.solve(td.repeat((bonuses, 0), attempt, times=checks), lambda hero: hero[1]).value


def willpower(tests, points):
    """A coin sets each test at 4 or 5, and points are added before the d6. All must be passed."""

    @td.mechanic
    def attempt(roll, hero):
        spare = hero[1]
        difficulty = 5 if roll(td.coin) else 4
        boost = roll.choose(range(min(difficulty, spare + 1)))
        return roll(d6) + boost >= difficulty, spare - boost

    ordeal = td.repeat((True, points), attempt, until=lambda hero: not hero[0], times=tests)
    return td.solve(ordeal, lambda hero: hero[0]).value


def full_house(throws):
    @td.mechanic
    def throw(roll, aside, rerolls):
        thrown = roll(pool(5 - len(aside), d6).faces())
        hand = tuple(sorted(thrown + aside))
        if rerolls == 0:
            return set(Counter(hand).values()) == {2, 3}
        keeps = {keep for size in range(6) for keep in combinations(hand, size)}
        return roll(throw(roll.choose(sorted(keeps)), rerolls - 1))

    return td.solve(throw((), throws - 1)).value


def threes(dice):
    """The lowest total wins, a 3 is worth 0, and each throw sets aside one die or more."""

    @td.mechanic
    def throw(roll, in_hand):
        if in_hand == 0:
            return 0
        rising = roll(pool(in_hand, td.Die([0, 1, 2, 4, 5, 6])).faces())
        aside = roll.choose(range(1, in_hand + 1))
        return sum(rising[:aside]) + roll(throw(in_hand - aside))

    return td.solve(throw(dice), minimize=True).value


def shut_the_box(tiles):
    @td.mechanic
    def turn(roll, standing):
        if not standing:
            return True
        thrown = roll(d6 + d6)
        moves = [
            move
            for size in (1, 2, 3, 4)
            for move in combinations(standing, size)
            if sum(move) == thrown
        ]
        if not moves:
            return False
        move = roll.choose(moves)
        return roll(turn(tuple(tile for tile in standing if tile not in move)))

    return td.solve(turn(tuple(range(1, tiles + 1)))).value


def draw_or_stop(highest):
    """There are n cards of the number n. A hand scores its sum, or nothing once it holds a pair."""

    @td.mechanic
    def go_on(roll, hand, stock):
        if len(stock) and roll.choose(["stay", "hit"]) == "hit":
            drawn, stock = roll(stock.deal(1))
            if drawn[0] in hand:
                return 0
            return roll(go_on(hand | {drawn[0]}, stock))
        return sum(hand)

    deck = td.Deck({number: number for number in range(1, highest + 1)})
    return td.solve(go_on(frozenset(), deck)).value


def best_defence(invaders, holders):
    """The holder sees the invader's dice before deciding how many to throw."""

    @td.mechanic
    def clash(roll, armies):
        attack, defence = armies
        theirs = roll(pool(min(3, attack), d6).keep_highest(2).faces())
        dice = roll.choose([1, 2][:defence], by="holder")
        ours = roll(pool(dice, d6).faces())
        for high, held in zip(reversed(theirs), reversed(ours), strict=False):
            if high > held:
                defence -= 1
            else:
                attack -= 1
        return attack, defence

    war = td.repeat((invaders, holders), clash, until=lambda armies: not all(armies))
    return td.solve(war, lambda armies: armies[1] == 0, player="invader").value


def pig_alone(goal):
    @td.mechanic
    def turn(roll, score, at_stake=0):
        if score + at_stake >= goal:
            return goal
        if at_stake and roll.choose(["hold", "roll"]) == "hold":
            return score + at_stake
        pips = roll(d6)
        if pips == 1:
            return score
        return roll(turn(score, at_stake + pips))

    return td.solve(td.repeat(0, turn, until=goal).rounds(), minimize=True).value


def pig_for_two(goal, limits=None):
    """The first player's chance. A table is who is to roll, their score, the other's, the stake."""

    @td.mechanic
    def decide(roll, table):
        seat, score, rival, at_stake = table
        if at_stake and roll.choose(["hold", "roll"], by=seat) == "hold":
            return 1 - seat, rival, score + at_stake, 0
        pips = roll(d6)
        if pips == 1:
            return 1 - seat, rival, score, 0
        return seat, score, rival, at_stake + pips

    game = td.repeat((0, 0, 0, 0), decide, until=lambda table: table[1] + table[3] >= goal)
    limits = limits and td.Limits(**limits)
    return td.solve(game, lambda table: table[0] == 0, player=0, exact=False, limits=limits).value
