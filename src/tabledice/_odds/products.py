"""Products and powers of polynomials, each by the method that costs least."""

from __future__ import annotations

from operator import ne

from tabledice._limits import Budget, product_work
from tabledice._math.polynomials import (
    Factor,
    Powers,
    binomial_power,
    fair_power,
    packed_power,
    packed_product,
    product_of_powers,
    slot_width,
)


def multiply(
    long: list[int], short: list[int], budget: Budget, powers: Powers | None = None
) -> list[int]:
    """The product, by the cheapest method. `powers` is the same product in factors, if known."""
    if powers is not None and len(powers) == 1 and len(base := next(iter(powers))) < len(short):
        return power(list(base), powers[base], budget)
    if len(long) < len(short):
        long, short = short, long
    long_bits, short_bits = sum(long).bit_length(), sum(short).bit_length()
    length = len(long) + len(short) - 1
    width = slot_width(long_bits + short_bits)
    budget.admit(length)
    budget.foresee(length * width // 4)
    passes = 1 + min(len(short) - short.count(0), 2 + sum(map(ne, short, short[1:])))
    by_passes = passes * (10 + length * product_work(long_bits, short_bits + 30))
    by_packing = 6 * length + product_work(len(long) * width * 8, len(short) * width * 8)
    if powers is not None:
        terms = sum(map(len, powers))
        bits = sum([sum(base).bit_length() for base in powers])
        by_recurrence = (length + terms) * terms * (1 + product_work(8 * width, bits + 30))
        if by_recurrence < min(by_passes, by_packing):
            budget.spend(by_recurrence)
            return product_of_powers(powers)
    budget.spend(min(by_passes, by_packing))
    if by_passes <= by_packing:
        return Factor(short).times(long)
    return packed_product(long, short, width)


def power(base: list[int], n: int, budget: Budget) -> list[int]:
    """`base` to the `n`. Its first and last coefficients must not be 0."""
    length = n * (len(base) - 1) + 1
    base_bits = (sum(base) - 1).bit_length()
    bits = n * base_bits + 1
    budget.keep(length, bits)
    if len(base) == 2:
        budget.spend(length * 2 * product_work(bits, base_bits + 30))
        return binomial_power(base[0], base[1], n)
    if base.count(1) == len(base):
        budget.spend(length * 3 * product_work(bits, 30))
        return fair_power(len(base), n)
    terms = len(base) - base.count(0)
    by_recurrence = length * (terms + 2) * (1 + product_work(bits, base_bits + 30))
    by_packing = 3 * length + product_work(length * bits // 2, length * bits // 2)
    budget.spend(min(by_recurrence, by_packing))
    if by_recurrence <= by_packing:
        return product_of_powers({tuple(base): n})
    return packed_power(base, n)
