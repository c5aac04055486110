"""The odds of sums of independent numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from operator import add
from typing import Any

from tabledice._limits import Budget, product_work
from tabledice._math import weights as formulas
from tabledice._math.lines import Line
from tabledice._math.polynomials import packed_sum, slot_width
from tabledice._math.vectors import Digits
from tabledice._odds.combine import bits_of, mixture, pairwise, partition, reduced
from tabledice._odds.distribution import (
    INT,
    Distribution,
    certain,
    from_line,
    line_of,
    of_ints,
    total_of,
    types_of,
    weighted,
    weights_of,
)
from tabledice._odds.products import multiply, power
from tabledice._values.conditions import Predicate
from tabledice._values.plain import WHOLE_TYPES, shown
from tabledice._values.symbols import Symbols, counts_of, records
from tabledice.errors import InvalidType

Numbers = Distribution[Any]

# A polynomial stops paying once it has this many slots for each outcome.
_SPARSE = 8
# Up to this many slots of one machine word each, a whole sum is quickest as a single product.
_FEW_SLOTS = 400
_FEW_FACES = 20


def summed(parts: Sequence[tuple[Numbers, int]], budget: Budget) -> Numbers:
    """The sum of so many copies of each part, subtracted if the number is negative.

    Outcomes are ints and Fractions, or else Symbols of one class, among which 0 is the empty one.
    """
    if len(parts) == 1 and parts[0][1] == 1 and bool not in types_of(parts[0][0]):
        return parts[0][0]
    offset, outcomes = 0, 1
    # Counts of successes, and sums whose factors are known, are quickest added as powers.
    keeps_factors = True
    random = []
    for odds, n in parts:
        if not types_of(odds) <= WHOLE_TYPES:
            return _recoded_sum(parts, budget)
        weights = weights_of(odds)
        size = len(weights)
        if size == 1:
            offset += n * sum(weights)
        elif n:
            random.append((odds, n))
            outcomes += abs(n) * (size - 1)
            keeps_factors = keeps_factors and (size == 2 or line_of(odds) is not None)
    budget.spend(10 * len(parts))
    if not random:
        return certain(offset)
    if len(random) == 1 and abs(random[0][1]) == 1 and line_of(random[0][0]) is None:
        return scaled(*random[0], offset, budget)
    if keeps_factors and (line := _one_power(random, offset, budget)):
        return from_line(line)
    budget.spend(sum([10 + len(odds) for odds, _ in random]))
    budget.admit(outcomes)
    if outcomes <= _FEW_SLOTS and not keeps_factors:
        small = _small_sum(random, offset, budget)
        if small is not None:
            return small

    (odds, n), *others = _gathered(random) if len(random) > (2 if keeps_factors else 1) else random
    total = _repeated(odds, n, budget)
    for odds, n in others:
        if not keeps_factors and isinstance(total, Line) and _fills_gaps(total, odds, n, budget):
            total = _added_singly(total, odds, n, budget)
        else:
            total = _added(total, _repeated(odds, n, budget), budget)
    if isinstance(total, Line):
        return from_line(total.shifted(offset) if offset else total)
    return scaled(total, 1, offset, budget) if offset else total


def scaled(odds: Distribution[int], factor: int, offset: int, budget: Budget) -> Distribution[int]:
    """Each whole number times `factor`, plus `offset`."""
    weights = weights_of(odds)
    budget.spend(10 + len(weights))
    if not factor:
        return certain(offset)
    return of_ints(formulas.shifted(weights, factor, offset), total_of(odds))


def exploded(odds: Numbers, test: Predicate, depth: int, budget: Budget) -> Numbers:
    """A roll plus up to `depth` more, each earned by the one before. Built from the last back."""
    passing, failing = partition(odds, test, budget)
    if not passing:
        return odds
    if len(passing) == 1 and types_of(odds) == INT:
        bits = (depth + 1) * bits_of(odds)
        budget.spend((depth + 1) * len(odds) * (2 + product_work(bits, bits_of(odds))))
        budget.foresee((depth + 1) * len(odds) * bits // 64)
        # Faces that leave different remainders by the exploding one never meet in a total.
        (face,) = passing
        budget.admit(depth * len({value % face for value in failing}) if face else 1)
        die = reduced(odds)
        weights = formulas.exploded(weights_of(die), total_of(die), face, depth)
        return weighted(weights, total_of(die) ** (depth + 1))
    again = weighted(passing)
    budget.foresee(explosion_work(again, odds, depth))
    stop = [(total_of(odds) - total_of(again), weighted(failing))] if failing else []
    total = odds
    for _ in range(depth):
        deeper = summed([(again, 1), (total, 1)], budget)
        total = mixture([*stop, (total_of(again), deeper)], budget)
    return reduced(total)


def explosion_work(again: Numbers, die: Numbers, depth: int) -> int:
    """At least what it costs to list the totals at every depth, if `again` is what explodes."""
    bits = depth * (total_of(die).bit_length() - 1)
    return depth * depth * max(len(again) - 1, 1) * (3 + bits // 64) // 2


def _one_power(parts: list[tuple[Numbers, int]], low: int, budget: Budget) -> Line | None:
    """The sum, plus `low`, if each part is a sum of the same die. Hits less blocks often are."""
    dice, copies, total = set(), 0, 1
    for odds, n in parts:
        line = line_of(odds)
        if line is None or line.powers is None or len(line.powers) > 1 or abs(n) > 1:
            return None
        ((base, times),) = line.powers.items()
        dice.add((base[::n], line.stride))
        low += line.low if n > 0 else -line.low - times * (len(base) - 1) * line.stride
        copies, total = copies + times, total * line.total
    if len(dice) > 1 or len(parts) == 1:
        return None
    ((base, stride),) = dice
    return Line(low, stride, power(list(base), copies, budget), total, {base: copies})


def _gathered(parts: list[tuple[Numbers, int]]) -> list[tuple[Numbers, int]]:
    """Equal parts as one, since a power is far cheaper than as many products. The largest
    come first, but those with wide gaps last."""
    copies: dict[tuple[Numbers, bool], int] = {}
    for odds, n in parts:
        copies[odds, n > 0] = copies.get((odds, n > 0), 0) + n
    gathered = [(odds, n) for (odds, _), n in copies.items()]
    return sorted(gathered, key=lambda p: (_gaps(*p), -len(p[0]) * abs(p[1])))


def _span(odds: Numbers) -> int:
    span: int = max(weights_of(odds)) - min(weights_of(odds))
    return span


def _gaps(odds: Numbers, n: int) -> int:
    """The span of a die whose own sum would be mostly gaps. Otherwise 0."""
    span = _span(odds)
    return span if span > _SPARSE * len(odds) * abs(n) else 0


def _fills_gaps(line: Line, odds: Numbers, n: int, budget: Budget) -> bool:
    """Whether this die has a few faces with wide gaps, and the line is long enough to fill them."""
    span, slots = _gaps(odds, n), len(line.weights)
    fits = len(odds) <= _FEW_FACES and slots + abs(n) * span <= budget.limits.outcomes
    return line.stride == 1 and 0 < span <= _SPARSE * slots and fits


def _added_singly(line: Line, odds: Numbers, n: int, budget: Budget) -> Line:
    """So many copies of a die, each by one pass over the line for each of its faces."""
    weights = weights_of(odds)
    low, high = int(min(weights)), max(weights)
    die = Line(low, 1, list(map(weights.get, range(low, high + 1), repeat(0))), total_of(odds))
    die, copies, product = die if n > 0 else die.negated(), abs(n), line.weights
    budget.foresee(copies * len(weights) * (len(product) + copies * (high - low) // 2))
    for _ in range(copies):
        product = multiply(product, die.weights, budget)
    return Line(line.low + copies * die.low, 1, product, line.total * die.total**copies)


def _small_sum(parts: list[tuple[Numbers, int]], low: int, budget: Budget) -> Numbers | None:
    """The sum, plus `low`, if it is small enough to be worked in one integer."""
    total, span, stride = 1, 0, 0
    placed = []
    for odds, n in parts:
        weights = weights_of(odds)
        if abs(n) * (bits_of(odds) - 1) > 64:
            return None
        least, most = min(weights), max(weights)
        total *= total_of(odds) ** abs(n)
        span += abs(n) * (most - least)
        if stride != 1:
            gaps = (1,) if most - least < len(weights) else [value - least for value in weights]
            stride = math.gcd(stride, *gaps)
        placed.append((weights, n, least if n > 0 else most))
        low += n * (least if n > 0 else most)
    if total.bit_length() > 64 or span // stride >= _FEW_SLOTS:
        return None
    width = slot_width(total.bit_length())
    half = 4 * width * span // stride
    budget.spend(30 + span // stride + product_work(half, half))
    return from_line(Line(low, stride, packed_sum(placed, stride, width), total))


def _recoded_sum(parts: Sequence[tuple[Numbers, int]], budget: Budget) -> Numbers:
    """A sum of outcomes that are not all whole numbers, worked as one of whole numbers."""
    parts = [part for part in parts if part[1]]
    for odds, _ in parts:
        for value in weights_of(odds):
            if isinstance(value, Symbols):
                return _symbol_sum(parts, value, budget)
    return _fractional_sum(parts, budget)


def _symbol_sum(parts: Sequence[tuple[Numbers, int]], example: Symbols, budget: Budget) -> Numbers:
    kind, length = type(example), len(counts_of(example))
    sets = []
    for odds, n in parts:
        budget.spend(40 + len(odds) * (6 + 2 * length))
        faces = weights_of(odds)
        sets.append(([counts_of(v if type(v) is kind else _empty(v, example)) for v in faces], n))
    digits = Digits(sets, length)
    numbered = [
        (weighted(formulas.gathered(digits.numbers(vectors), weights_of(odds).values())), n)
        for (vectors, n), (odds, _) in zip(sets, parts, strict=True)
    ]
    total = summed(numbered, budget)
    weights = weights_of(total)
    budget.spend(len(weights) * (12 + 2 * length))
    outcomes = records(kind, digits.vectors(weights), len(weights))
    return weighted(dict(zip(outcomes, weights.values(), strict=True)), total_of(total))


def _empty(zero: object, example: Symbols) -> Symbols:
    if type(zero) is not int or zero:
        raise InvalidType(
            f"Cannot add {shown(zero)} to {shown(example)}. Make every face a "
            f"{type(example).__name__}, or turn each into a number with map()."
        )
    return example * 0


def _fractional_sum(parts: Sequence[tuple[Numbers, int]], budget: Budget) -> Numbers:
    budget.admit(1 + sum(abs(n) * (len(odds) - 1) for odds, n in parts))
    unit = 1
    for odds, _ in parts:
        for value in weights_of(odds):
            unit = math.lcm(unit, value.denominator)
            budget.spend(30 + unit.bit_length() // 30)
    total = summed([(odds.map(lambda value: int(value * unit)), n) for odds, n in parts], budget)
    budget.spend(len(total) * (30 + unit.bit_length() ** 2 // 20_000))
    return total.map(lambda value: Fraction(value, unit))


def _repeated(odds: Numbers, n: int, budget: Budget) -> Line | Numbers:
    copies = abs(n)
    if copies == 1 and (line := line_of(odds)) is not None:
        return line if n > 0 else line.negated()
    if copies > 1:
        odds = reduced(odds)
    weights = weights_of(odds)
    low, high = int(min(weights)), max(weights)
    stride = 1 if high - low < len(weights) else math.gcd(*[value - low for value in weights])
    span = (high - low) // stride
    fits = span < len(weights) or copies * span < budget.limits.outcomes
    if span > _SPARSE * len(weights) * copies or not fits:
        budget.foresee(copies * copies * len(weights))
        each = odds if n > 0 else scaled(odds, -1, 0, budget)
        total: Numbers = certain(0)
        for left in range(copies, 0, -1):
            # A sum never has fewer outcomes for having more dice.
            budget.foresee(2 * left * len(total) * len(each))
            total = pairwise(total, each, add, budget)
        return total
    coefficients = list(map(weights.get, range(low, high + 1, stride), repeat(0)))
    powers = {tuple(coefficients): copies} if copies > 1 else None
    if copies > 1:
        coefficients = power(coefficients, copies, budget)
    line = Line(copies * low, stride, coefficients, total_of(odds) ** copies, powers)
    return line if n > 0 else line.negated()


def _added(left: Line | Numbers, right: Line | Numbers, budget: Budget) -> Line | Numbers:
    if isinstance(left, Line) and isinstance(right, Line):
        stride = math.gcd(left.stride, right.stride)
        slots = len(left.weights), len(right.weights)
        if (slots[0] * left.stride + slots[1] * right.stride) // stride <= _SPARSE * sum(slots):
            powers = None
            if left.powers and right.powers and left.stride == right.stride:
                powers = dict(left.powers)
                for base, n in right.powers.items():
                    powers[base] = powers.get(base, 0) + n
            product = multiply(left.spaced(stride), right.spaced(stride), budget, powers)
            return Line(left.low + right.low, stride, product, left.total * right.total, powers)
    first, second = (from_line(term) if isinstance(term, Line) else term for term in (left, right))
    return _repeated(pairwise(first, second, add, budget), 1, budget)
