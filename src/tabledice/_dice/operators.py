"""What the operators do to two values, and to the odds of two numbers."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from enum import Enum
from fractions import Fraction
from typing import Any

from tabledice._limits import Budget
from tabledice._odds.combine import compared, matched, pairwise
from tabledice._odds.distribution import Distribution, types_of, weights_of
from tabledice._odds.sums import scaled
from tabledice._values.keys import Keys
from tabledice._values.plain import WHOLE_TYPES, exact, is_number, native, shown
from tabledice._values.ranking import NATURAL, Ranking
from tabledice._values.symbols import Symbols
from tabledice.errors import DivisionByZero, InvalidType, InvalidValue

Operator = Callable[[Any, Any], Any]


def _divide(left: Any, right: Any) -> Fraction:
    if right == 0:
        raise DivisionByZero(
            f"Division by zero: {shown(left)} / 0. Keep the divisor from 0, as with clamp(1)."
        )
    return Fraction(exact(left, "Division"), exact(right, "Division"))


def _floor_divide(left: Any, right: Any) -> int:
    if type(left) is int and type(right) is int and right:
        return left // right
    return _divide(left, right) // 1


def _multiply(left: Any, right: Any) -> Any:
    are_numbers = is_number(left) and is_number(right)
    if not (are_numbers or isinstance(left, Symbols) or isinstance(right, Symbols)):
        # Python would repeat text or a tuple.
        raise TypeError
    return left * right


ORDERS: dict[str, Operator] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
OPERATORS: dict[str, Operator] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
    "//": _floor_divide,
    "==": operator.eq,
    **ORDERS,
}


def operated(
    left: Distribution[Any], symbol: str, right: Distribution[Any], budget: Budget
) -> Distribution[Any]:
    """The odds of any operator but + and -, on ints and Fractions."""
    if symbol in ORDERS:
        return compared(left, right, ORDERS[symbol], budget)
    if symbol == "==":
        return matched(left, right, budget)
    if symbol == "/" or not types_of(left) | types_of(right) <= WHOLE_TYPES:
        # Making and hashing a Fraction costs many times what an int does.
        budget.spend(len(left) * len(right) * 40)
    elif symbol == "*":
        for odds, other in ((left, right), (right, left)):
            if len(other) == 1:
                return scaled(odds, sum(weights_of(other)), 0, budget)
        return pairwise(left, right, operator.mul, budget)
    return pairwise(left, right, OPERATORS[symbol], budget)


def by_rank(compare: Operator, ranking: Ranking, left: Any, right: Any) -> Any:
    """Compares symbols in the order that their die or their Enum declares."""
    if is_number(left) or is_number(right):
        return compare(left, right)
    places = ranking.places
    if left in places and right in places:
        return compare(places[left], places[right])
    if isinstance(left, tuple) and isinstance(right, tuple):
        for ours, theirs in zip(left, right, strict=False):
            if ours != theirs:
                return by_rank(compare, ranking, ours, theirs)
        return compare(len(left), len(right))
    if isinstance(left, Enum) and type(left) is type(right):
        return compare(NATURAL.key(left), NATURAL.key(right))
    ranking.require_order((left, right))
    return compare(left, right)


class Clamp:
    def __init__(self, low: Any, high: Any) -> None:
        for bound in (low, high):
            if bound is not None and type(bound) is not int and not is_number(bound):
                raise InvalidType(f"clamp() takes numbers or None, not {shown(bound)}.")
        if low is not None and high is not None and low > high:
            raise InvalidValue(f"clamp({low}, {high}) has its bounds swapped: the low comes first.")
        self.low = low if type(low) is int else native(low)
        self.high = high if type(high) is int else native(high)

    def __call__(self, value: Any) -> Any:
        if type(value) is not int and not is_number(value):
            exact(value, "clamp()")
        if self.low is not None and value < self.low:
            return self.low
        return self.high if self.high is not None and value > self.high else value

    def _key_in(self, keys: Keys) -> Hashable:
        return Clamp, keys.of(self.low), keys.of(self.high)

    def __repr__(self) -> str:
        return f"clamp({self.low}, {self.high})"
