"""Products and powers of polynomials, each by the method that costs least."""

from __future__ import annotations

from operator import ne

from tabledice._limits import Budget, product_work
from tabledice._math import long_products, polynomials
from tabledice._math.long_products import Factors
from tabledice._math.polynomials import Powers
from tabledice._math.recurrences import Recurrence, binomial_power, fair_power

# Work that takes about as long as importing gmpy2.
WORTH_GMP = 500_000
# Work too little to repay setting up a recurrence.
_FEW_STEPS = 400


def multiply(
    long: list[int], short: list[int], budget: Budget, powers: Powers | None = None
) -> list[int]:
    """The product. `powers` is the same product in factors, if known."""
    if powers is not None and len(powers) == 1 and len(base := next(iter(powers))) < len(short):
        return power(list(base), powers[base], budget)
    if len(long) < len(short):
        long, short = short, long
    long_bits, short_bits = sum(long).bit_length(), sum(short).bit_length()
    length, bits = len(long) + len(short) - 1, long_bits + short_bits
    passes = 1 + min(len(short) - short.count(0), 2 + sum(map(ne, short, short[1:])))
    by_passes = passes * (10 + length * product_work(long_bits, short_bits + 30))
    recurrence = Recurrence(powers) if powers is not None and by_passes > _FEW_STEPS else None
    by_recurrence = _recurrence_work(recurrence, bits) if recurrence else by_passes
    by_integers = 4 * length + product_work(len(long) * bits, len(short) * bits)
    factors = [(long, 1), (short, 1)]
    if product := _packed(
        factors, length, bits, by_integers, min(by_passes, by_recurrence), budget
    ):
        return product
    if recurrence and by_recurrence < by_passes:
        return recurrence.coefficients()
    return polynomials.Factor(short).times(long)


def power(base: list[int], n: int, budget: Budget) -> list[int]:
    """`base` to the `n`. Its first and last coefficients must not be 0."""
    length, total = n * (len(base) - 1) + 1, sum(base)
    if len(base) == 2 or base.count(1) == len(base):
        # A few short steps give each coefficient, so the memory is what costs the most.
        bits = n * (total - 1).bit_length()
        budget.admit(length)
        budget.spend(
            20
            + length
            * (3 + bits // (32 if base[0] != base[1] else 64) + bits * total.bit_length() // 50_000)
        )
        if len(base) == 2:
            return binomial_power(base[0], base[1], n)
        return fair_power(len(base), n)
    bits = power_bits(total, n)
    by_integers = 2 * length + product_work(length * bits // 2, length * bits // 2)
    if by_integers <= _FEW_STEPS:
        budget.admit(length)
        budget.spend(20 + by_integers)
        return long_products.by_integers([(base, n)], bits)
    budget.spend(4 * len(base))
    recurrence = Recurrence({tuple(base): n})
    by_recurrence = _recurrence_work(recurrence, bits)
    packed = _packed([(base, n)], length, bits, by_integers, by_recurrence, budget)
    return packed or recurrence.coefficients()


def power_bits(total: int, n: int) -> int:
    """At least the bits in `total**n`, and at most an eighth of a bit more for each factor."""
    top = total >> (spare := max(total.bit_length() - 32, 0))
    return n * (((top + bool(spare)) ** 8 - 1).bit_length() + 8 * spare) // 8 + 2


def _recurrence_work(recurrence: Recurrence, bits: int) -> int:
    each = 1 + product_work(bits, recurrence.bits + 30)
    return (recurrence.needed + 3 * recurrence.steps) * (recurrence.steps + 1) * each * 2 // 3


def _packed(
    factors: Factors, length: int, bits: int, by_integers: int, otherwise: int, budget: Budget
) -> list[int] | None:
    """Pay for the cheapest method. Give the product, unless that method is the caller's own,
    which costs `otherwise`.

    The price is the time or the memory, whichever is more. It is the same with gmpy2 as without,
    so that the same requests are refused.
    """
    digits = long_products.decimal_digits(bits)
    by_decimals = 20_000 + length * (8 + digits + digits * digits // 4000)
    work = min(by_integers, by_decimals, otherwise)
    budget.admit(length)
    budget.spend(20 + length + max(work, length * bits // 32))
    if work > WORTH_GMP + by_decimals // 4 and long_products.gmp():
        return long_products.by_gmp(factors, bits)
    if work == otherwise:
        return None
    method = long_products.by_integers if work == by_integers else long_products.by_decimals
    return method(factors, bits)
