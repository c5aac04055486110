"""Large questions fit a chat's limits, which they could not if a slower algorithm were chosen.

Work is counted, so nothing here is timed. Each mean is worked out by a separate argument.
"""

from fractions import Fraction
from math import comb
from unittest import mock

import pytest

import tabledice as td
from tabledice import at_least, d, d6, d8, d10, d20, pool, readings
from tabledice._math.walks import BatchWalk


def best_mean(k, n, sides):
    """Each face adds 1 for every kept die that reaches it."""
    ways = sum(
        min(k, dice) * comb(n, dice) * (sides - below) ** dice * below ** (n - dice)
        for below in range(sides)
        for dice in range(n + 1)
    )
    return Fraction(ways, sides**n)


def exploding_mean(depth):
    return sum(Fraction(7, 2) / 6**extra for extra in range(depth + 1))


def hits(n):
    return pool(n, d6).read(readings.count(at_least(5)))


@pytest.mark.parametrize(
    ("mechanic", "mean"),
    [
        (pool(1000, d6).sum(), 3500),
        (sum([d6] * 800), 2800),
        (pool(100, d(100)).sum() + d(1000), Fraction(11101, 2)),
        (pool(300, d6).sum() - pool(300, d8).sum(), -300),
        (pool(300, td.Die([1, 1, 2, 4])).sum(), 600),
        (pool(300, 1000 * d6).sum(), 1_050_000),
        (pool(40, td.Die([0, 1, 10**9])).sum(), Fraction(40 * (10**9 + 1), 3)),
        (pool(200, 1000 * d6).sum() + pool(200, 1000 * d8).sum(), 1_600_000),
        (pool(200, 2 * d6 + 1).sum() - pool(3, 3 * d8).sum(), Fraction(3119, 2)),
        (pool(1000, td.Die([1, 2, 3] * 100)).sum(), 2000),
        (pool(300, d6 / 2).sum(), 525),
        (hits(2000) - hits(1400), 200),
        (d(5000) > d(5000), Fraction(4999, 10_000)),
        (pool(100, d20).keep_highest(50).sum(), best_mean(50, 100, 20)),
        (pool(100, d20).keep_lowest(50).sum(), 50 * 21 - best_mean(50, 100, 20)),
        (pool(300, d10).keep_highest(100).sum(), best_mean(100, 300, 10)),
        (pool(60, d10).drop_highest(20).drop_lowest(20).sum(), 110),
        (pool(40, d(1000)).read(readings.highest()), best_mean(1, 40, 1000)),
        (pool(40, d6).explode().sum(), 40 * exploding_mean(12)),
        (pool(40, d6.explode()).sum(), 40 * exploding_mean(12)),
        (pool(60, d(100)).read(readings.count(1), readings.count(2)).map(sum), Fraction(6, 5)),
    ],
    ids=lambda part: repr(part)[:40],
)
def test_it_is_counted_within_a_second(mechanic, mean):
    assert mechanic.odds(limits=td.Limits.CHAT).mean() == mean


def test_mixed_dice_merge_once_their_own_faces_are_dealt():
    dice = pool(12, td.d12) + pool(12, d10) + pool(12, d8) + pool(12, d6)
    odds = dice.keep_highest(20).sum().odds(limits=td.Limits.CHAT)
    assert odds[20] == Fraction(1, (12 * 10 * 8 * 6) ** 12)


def test_faces_that_branch_least_are_dealt_first():
    three = readings.count(6), readings.any_die(at_least(4)), readings.count(1)
    odds = pool(130, d6).read(*three).odds(limits=td.Limits.CHAT)
    assert odds.chance(lambda read: read[1]) == 1 - Fraction(1, 2) ** 130


def test_a_hopeless_kept_sum_is_refused_before_any_dice_are_dealt():
    for dice in (pool(5, d(60)) + pool(5, d(50)), pool(td.Die([0, 5]), d(60) + 100)):
        middle = dice.drop_highest(1).keep_highest(4).sum()
        with mock.patch.object(BatchWalk, "moves") as moves, pytest.raises(td.LimitExceeded):
            middle.odds(limits=td.Limits(outcomes=4 * 59))
        moves.assert_not_called()
