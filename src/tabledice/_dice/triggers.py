"""When a die is rerolled or explodes, and when that stops. Dice and pools share these rules."""

from __future__ import annotations

import contextlib
import math
from fractions import Fraction
from functools import partial
from typing import Any

from tabledice._dice.rollable import Rollable
from tabledice._graph.forward import RARE
from tabledice._graph.graph import ChoiceOpen
from tabledice._limits import DEFAULT_LIMITS, Budget, Limits, product_work
from tabledice._odds.combine import partition
from tabledice._odds.distribution import total_of, weights_of
from tabledice._rolls.choices import misplaced
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import OneOf, Predicate, Threshold, predicate
from tabledice._values.plain import shown, whole
from tabledice.errors import LimitExceeded, NeverEnds

# Small enough to check as soon as a mechanic is written, whatever limits it is later used under.
_FEW_SIDES = 120
# A run of rerolls this long is worth a look at whether it can stop.
SUSPICIOUS_RUN = 32


class Reroll:
    def __init__(self, condition: object, times: int | None) -> None:
        self.test = predicate(condition)
        self.times = None if times is None else whole(times, "times")

    def check_if_quick(self, die: Rollable[Any]) -> None:
        if self.times is None and _is_quick(die, self.test):
            self.check(die, Budget(DEFAULT_LIMITS))

    def check(self, die: Rollable[Any], budget: Budget) -> None:
        if self.times is None and _chance(die, self.test, budget) == 1:
            raise NeverEnds(self._endless(die))

    def _endless(self, die: Rollable[Any]) -> str:
        return (
            f"Every face of {shown(die)} would be rerolled, so it could never stop. "
            "Leave a face out of the condition, or cap the rerolls."
        )

    def check_if_cheap(self, die: Rollable[Any], tray: Budget) -> None:
        """For a roll, which should not fail merely because its odds are too much to count."""
        budget = Budget(Limits(work=min(tray.work, Limits.CHAT.work // 10) + 1))
        with contextlib.suppress(LimitExceeded):
            self.check(die, budget)
        tray.spend((budget.limits.work - max(budget.work, 0)) // 2)

    def __repr__(self) -> str:
        times = "" if self.times == 1 else f", times={self.times}"
        return f"reroll({shown(self.test)}{times})"


class Requirement(Reroll):
    """Rerolls until a condition holds."""

    _derived = ("test",)

    def __init__(self, condition: object) -> None:
        self.wanted = predicate(condition)
        super().__init__(partial(_fails, self.wanted), None)

    def _endless(self, die: Rollable[Any]) -> str:
        return (
            f"No value of {shown(die)} meets the condition {shown(self.wanted)}, so it would be "
            "rolled again for ever. Loosen the condition."
        )

    def __repr__(self) -> str:
        return f"given({shown(self.wanted)})"


def _fails(test: Predicate, value: object) -> bool:
    return not test(value)


class Explosion:
    _derived = ("_settled",)

    def __init__(self, condition: object, depth: int | None) -> None:
        self.test = None if condition is None else predicate(condition)
        self.depth = None if depth is None else whole(depth, "depth")
        self._settled: dict[Rollable[Any], tuple[Predicate, int]] = {}

    def check_if_quick(self, die: Rollable[Any]) -> None:
        if _is_quick(die, self.test):
            self.settle(die, Budget(DEFAULT_LIMITS))

    def test_for(self, die: Rollable[Any], budget: Budget) -> Predicate:
        return OneOf([_highest_face(die, budget)]) if self.test is None else self.test

    def settle(self, die: Rollable[Any], budget: Budget) -> tuple[Predicate, int]:
        """What makes this die explode, and the most extra dice that it may add."""
        # A count pays for all that it needs, so that earlier calls never decide whether it can.
        if die in self._settled and (isinstance(budget, Tray) or _is_quick(die, self.test)):
            return self._settled[die]
        try:
            test, depth = self.test_for(die, budget), self.depth
            chance = _chance(die, test, budget) if depth is None else Fraction(0)
        except ChoiceOpen:
            raise misplaced() from None
        if depth is None:
            if chance == 1:
                raise NeverEnds(
                    f"Every face of {shown(die)} explodes, so it would explode for ever. "
                    "Leave a face out of the condition, or give a depth."
                )
            depth = _rare_depth(chance, budget)
        self._settled[die] = (test, depth)
        return test, depth

    def __repr__(self) -> str:
        test = [] if self.test is None else [shown(self.test)]
        depth = [] if self.depth is None else [f"depth={self.depth}"]
        return f"explode({', '.join(test + depth)})"


def _highest_face(die: Rollable[Any], budget: Budget) -> Any:
    if die._numbered_to:
        return die._numbered_to
    odds = die._odds(budget)
    die._ranking.require_order(weights_of(odds))
    return odds.max()


def _by_arithmetic(die: Rollable[Any], test: Predicate | None) -> bool:
    return bool(die._numbered_to) and isinstance(test, Threshold | OneOf | None)


def _is_quick(die: Rollable[Any], test: Predicate | None) -> bool:
    return _by_arithmetic(die, test) or 0 < die._sides <= _FEW_SIDES


def _chance(die: Any, test: Any, budget: Budget) -> Fraction:
    if _by_arithmetic(die, test):
        return Fraction(test._among(die._sides), die._sides)
    odds = die._odds(budget)
    return Fraction(sum(partition(odds, test, budget)[0].values()), total_of(odds))


def _rare_depth(chance: Fraction, budget: Budget) -> int:
    """The least n for which chance**n is under one in a billion."""
    if chance * RARE < 1:
        return 1
    # Floats find the neighbourhood and integers decide, so that every platform agrees.
    depth = int(math.log(RARE) / max(-math.log1p(float(chance - 1)), 1e-18))
    bits = depth * chance.denominator.bit_length()
    if bits > 100_000:
        return depth + 1
    budget.spend(2 * product_work(bits, bits))
    depth = max(depth - 1, 1)
    while chance.numerator**depth * RARE >= chance.denominator**depth:
        depth += 1
    return depth
