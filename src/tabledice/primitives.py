"""Seven dice-pool mechanics that many games share.

A `target` or `against` is a number or a mechanic. A rolled target is thrown before the dice that
must meet it; an opponent's roll is thrown after the actor's.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tabledice._dice.base import Mechanic, constant
from tabledice._dice.dice import d6, d20, d100
from tabledice._pools.pools import Pool, pool
from tabledice._pools.reading import Reading
from tabledice._procedures.decorator import mechanic
from tabledice._procedures.roller import Roller
from tabledice._values.conditions import Threshold, at_least
from tabledice._values.plain import integer, whole
from tabledice.readings import any_die, count, matching_sets

__all__ = [
    "any_die_beats",
    "ap_check",
    "ap_roll",
    "count_successes",
    "d20_check",
    "matching_details",
    "percentile",
    "willpower_check",
]

T = TypeVar("T")


def any_die_beats(
    dice: int, target: int | Mechanic[int], die: Mechanic[int] = d6
) -> Mechanic[bool]:
    """Whether some die is at least the target."""
    return _against(pool(dice, die), any_die, target)


def count_successes(
    dice: int, target: int | Mechanic[int], die: Mechanic[int] = d6
) -> Mechanic[int]:
    """How many dice are at least the target."""
    return _against(pool(dice, die), count, target)


def ap_roll(dice: int) -> Mechanic[int]:
    """How many d6s are left once 5s and 6s are discarded."""
    return pool(dice, d6).discard(at_least(5)).read(count(at_least(1)))


def ap_check(dice: int, against: int | Mechanic[int]) -> Mechanic[bool]:
    """Whether an AP roll leaves strictly more dice than `against`."""
    return ap_roll(dice) > _rolled(against, "against")


def percentile(rating: int) -> Mechanic[bool]:
    """Whether a d100 is strictly under the rating."""
    return d100 < integer(rating, "rating")


def d20_check(bonus: int, against: int | Mechanic[int]) -> Mechanic[bool]:
    """Whether d20 + bonus is strictly higher than `against`, or the die shows 20."""
    return _d20_check(integer(bonus, "bonus"), _rolled(against, "against"))


def willpower_check(
    target: int | Mechanic[int], spent: int = 0, die: Mechanic[int] = d6
) -> Mechanic[bool]:
    """Whether one die is at least the target, lowered by one for each point spent."""
    return any_die_beats(1, _eased(target, whole(spent, "spent")), die)


def matching_details(dice: int, die: Mechanic[object] = d6) -> Mechanic[int]:
    """One detail for each set of matching dice."""
    return pool(dice, die).read(matching_sets())


@mechanic
def _d20_check(roll: Roller, bonus: int, against: Mechanic[int]) -> bool:
    natural, opposition = roll(d20), roll(against)
    return natural == 20 or natural + bonus > opposition


def _rolled(number: int | Mechanic[int], name: str) -> Mechanic[int]:
    if isinstance(number, Mechanic):
        return number.label(name)
    return constant(integer(number, name))


def _eased(target: int | Mechanic[int], points: int) -> int | Mechanic[int]:
    return (target if isinstance(target, Mechanic) else integer(target, "target")) - points


def _against(
    dice: Pool[int], reading: Callable[[Threshold], Reading[int, T]], target: int | Mechanic[int]
) -> Mechanic[T]:
    if isinstance(target, Mechanic):
        return target.label("target").then(partial(_against, dice, reading))
    return dice.read(reading(at_least(integer(target, "target"))))
