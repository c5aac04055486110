"""Figures that describe some weights."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeVar

from tabledice._values.plain import EXACT_TYPES, Exact, exact

T = TypeVar("T")

# Below this many bits in all, finding a total's primes costs more than it saves.
_WORTH_FACTORING = 100_000
_LARGEST_PRIME = 1000
_PROBE_BITS = 90


def mean(weights: Mapping[Any, int], total: int) -> Fraction:
    return Fraction(sum(value * weight for value, weight in _numbers(weights)), total)


def variance(weights: Mapping[Any, int], total: int) -> Fraction:
    squares = sum(value * value * weight for value, weight in _numbers(weights))
    return Fraction(squares, total) - mean(weights, total) ** 2


def quantile(rising: Sequence[T], weights: Mapping[T, int], total: int, share: Exact) -> T:
    """The first outcome at which the running total of the weights reaches `share` of the whole."""
    missing = math.ceil(share * total)
    for outcome in rising:
        missing -= weights[outcome]
        if missing <= 0:
            break
    return outcome


def chances(weights: Sequence[int], total: int) -> list[Fraction]:
    """Each weight over the total, in lowest terms.

    The gcd of two long numbers is slow. But a total from dice is a product of small primes, and a
    weight seldom holds many of them, so its gcd with a short divisor of the total is the same.
    """
    bits = total.bit_length()
    large = bits > 2 * _PROBE_BITS and len(weights) * bits > _WORTH_FACTORING
    primes = _small_primes(total) if large else 1
    if primes == 1:
        return [Fraction(weight, total) for weight in weights]
    probe = math.gcd(total, primes ** (2 + _PROBE_BITS // primes.bit_length()))
    # 0 where the common factor uses up one of the probe's primes, and so may be larger yet.
    denominators: dict[int, int] = {}
    fractions = dict.fromkeys(weights, Fraction())
    lowest: Any = _LowestTerms()
    for weight in fractions:
        common = math.gcd(weight, probe)
        if common not in denominators:
            is_all = probe % math.gcd(common * primes, total) == 0
            denominators[common] = total // common if is_all else 0
        lowest.numerator, lowest.denominator = weight // common, denominators[common]
        fractions[weight] = Fraction(lowest) if lowest.denominator else Fraction(weight, total)
    return list(map(fractions.__getitem__, weights))


@numbers.Rational.register
class _LowestTerms:
    """Fraction() copies any rational number as it stands, where it would reduce two ints."""

    __slots__ = ("denominator", "numerator")


def _small_primes(number: int) -> int:
    """The product of the small primes that divide a number, or 1 if it has a larger one too."""
    primes = 1
    for factor in range(2, _LARGEST_PRIME):
        if math.gcd(factor, primes) == 1 and number % factor == 0:
            primes *= factor
            if pow(primes, number.bit_length(), number) == 0:
                return primes
    return 1


def _numbers(weights: Mapping[Any, int]) -> Iterable[tuple[Exact, int]]:
    if EXACT_TYPES.issuperset(map(type, weights)):
        return weights.items()
    return ((exact(value, "An average"), weight) for value, weight in weights.items())
