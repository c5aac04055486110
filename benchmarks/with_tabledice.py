"""Our answers, through the public interface alone."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, reduce
from operator import add
from typing import Any

import tabledice as td
from benchmarks.workloads import add_set, tug
from tabledice import Distribution, Mechanic, at_least, d, d6, pool, readings

Odds = Distribution[Any]


def chances(odds: Odds) -> Iterable[tuple[Any, Fraction]]:
    return odds.items()


def total(n: int, sides: int) -> Odds:
    return pool(n, d(sides)).sum().odds()


def totals_of_best(totals: int, k: int, n: int, sides: int) -> Odds:
    return pool(totals, pool(n, d(sides)).keep_highest(k).sum()).sum().odds()


def best(k: int, dice: list[tuple[int, int]]) -> Odds:
    return reduce(add, [pool(n, d(sides)) for n, sides in dice]).keep_highest(k).sum().odds()


def exploding(n: int, sides: int, depth: int) -> Odds:
    return pool(n, d(sides).explode(depth=depth)).sum().odds()


def successes(n: int, sides: int, target: int) -> Odds:
    return pool(n, d(sides)).read(readings.count(at_least(target))).odds()


def _hits(n: int) -> Mechanic[int]:
    return pool(n, d6).read(readings.count(at_least(4)))


def net_successes(ours: int, theirs: int) -> Odds:
    return (_hits(ours) - _hits(theirs)).odds()


def largest_set(n: int, sides: int) -> Odds:
    return pool(n, d(sides)).read(readings.largest_set()).odds()


def longest_straight(n: int, sides: int) -> Odds:
    return pool(n, d(sides)).read(readings.longest_straight()).odds()


def three_readings(n: int, sides: int) -> Odds:
    passed = readings.any_die(at_least(4))
    return pool(n, d(sides)).read(passed, readings.count(sides), readings.count(1)).odds()


def sorted_pairs(ours: int, theirs: int, sides: int) -> Odds:
    return pool(ours, d(sides)).versus(pool(theirs, d(sides))).odds()


def supremacy(units: int) -> Odds:
    hits = cache(_hits)

    @cache
    def left(own: int, enemy: int) -> Mechanic[int]:
        return (own - hits(3 * enemy) + hits(4 * own)).clamp(0, own)

    def fight(sides: tuple[int, int]) -> Mechanic[tuple[int, int]]:
        return td.together(left(*sides), left(*sides[::-1]))

    return td.repeat((units, units), fight, until=lambda sides: 0 in sides).odds()


def set_score(n: int, sides: int) -> Odds:
    return pool(n, d(sides)).read(readings.fold(0, add_set)).odds()


def tug_of_war(spaces: int) -> Odds:
    def pull(position: int) -> Mechanic[int]:
        return d6.map(lambda face: tug(position, face))

    return td.repeat(spaces // 3, pull, until=lambda position: not 0 < position < spaces).odds()


def card_total(cards: int, decks: int) -> Odds:
    return td.Deck(dict.fromkeys(range(2, 15), 4 * decks)).draw(cards).sum().odds()


def opening_hand(cards: int, decks: int) -> Odds:
    counts = {"land": 24, "engine": 4, "payoff": 4, "other": 28}
    hand = td.Deck({card: n * decks for card, n in counts.items()}).draw(cards)
    count = readings.count
    return hand.read(count("land"), count("engine"), count("payoff")).odds()


def sets_and_suits(cards: int) -> Odds:
    most = readings.largest_set()
    hand = td.playing_cards().draw(cards)
    return hand.read(most.by(lambda card: card.rank), most.by(lambda card: card.suit)).odds()


class _Net(td.Symbols):
    success: int = 0
    advantage: int = 0


def symbol_total(n: int) -> Odds:
    s, a = _Net(success=1), _Net(advantage=1)
    die = td.Die([_Net(), s, s, 2 * s, a, a, s + a, 2 * a])
    return pool(n, die).sum().map(lambda net: (net.success, net.advantage)).odds()


def cancelled_total(n: int) -> Odds:
    return pool(n, d6).cancel(pool(n, d6)).sum().odds()
