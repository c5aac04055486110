"""Small mechanics with choices, whose best play can be worked out by hand."""

from itertools import combinations
from typing import NamedTuple

import tabledice as td
from tabledice import d4, d6
from tabledice.play import secretly


@td.mechanic
def throws(roll, left: int = 2):
    """With 0, 1 and 2 throws left it is worth 7/2, 17/4 and 14/3."""
    face = roll(d6)
    if left and roll.choose(["keep", "again"], "after a throw") == "again":
        return roll(throws(left - 1))
    return face


def reach(target: int = 6):
    return td.solve(throws(1), td.at_least(target))


@td.mechanic
def pair(roll):
    """Two tries at a pair: 1/6 + 5/6 * 1/6."""
    faces = roll(td.pool(2, d6).faces())
    held = roll.choose(sorted({h for n in range(3) for h in combinations(faces, n)}), "hold")
    return "win" if len({*held, *roll(td.pool(2 - len(held), d6).faces())}) == 1 else "lose"


class Haul(NamedTuple):
    loot: int
    way: str


@td.mechanic
def heist(roll):
    return Haul(roll(d6), "loud") if roll.choose([False, True], "go loud") else Haul(3, "quiet")


@td.mechanic
def duel(roll):
    """Ada doubles the die, and Ben takes 1 from it."""
    return roll(d4) * roll.choose([1, 2], by="Ada") - roll.choose([0, 1], by="Ben")


@td.mechanic
def _climb(roll, height):
    return height + (1 if roll.choose(["walk", "jump"]) == "walk" else 4 * roll(td.coin))


def climb(top: int = 4):
    """To reach 4, jumping takes 2 rounds on average, and walking 4."""
    return td.repeat(0, _climb, until=td.at_least(top))


@td.mechanic
def guess(roll):
    hidden = roll(secretly(d6))
    return roll(d4) + (roll.choose(["low", "high"]) == ("high" if hidden > 3 else "low"))


def squared(value):
    return value**2


not_a_function = 3
