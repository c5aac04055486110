"""Three ways to multiply polynomials as single long numbers, a coefficient in each slot.

Each takes the factors with their exponents, and the most bits in a coefficient of the product.
No factor's last coefficient is 0.
"""

from __future__ import annotations

import decimal
import functools
import importlib
import math
from collections.abc import Sequence
from typing import Any

from tabledice._math.polynomials import pack, slot_width, unpack

Factors = Sequence[tuple[list[int], int]]

_UNROUNDED = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, traps=[decimal.Inexact])


def by_integers(factors: Factors, bits: int) -> list[int]:
    width = slot_width(bits)
    return unpack(math.prod([pack(factor, width) ** n for factor, n in factors]), width)


def by_decimals(factors: Factors, bits: int) -> list[int]:
    """Very long Decimals multiply by a number-theoretic transform, which ints do not have."""
    digits = decimal_digits(bits)
    product = decimal.Decimal(1)
    for factor, n in factors:
        slots = [str(decimal.Decimal(c)).zfill(digits) for c in reversed(factor)]
        power = _UNROUNDED.power(decimal.Decimal("".join(slots)), n)
        product = _UNROUNDED.multiply(product, power)
    text = str(product)
    ends = range(len(text), 0, -digits)
    return [int(decimal.Decimal(text[max(end - digits, 0) : end])) for end in ends]


def by_gmp(factors: Factors, bits: int) -> list[int]:
    """Only where `gmp()` finds the library."""
    product = math.prod([gmp().pack(factor, bits) ** n for factor, n in factors])
    return list(map(int, gmp().unpack(product, bits)))


def decimal_digits(bits: int) -> int:
    return bits * 30_103 // 100_000 + 1


@functools.cache
def gmp() -> Any:
    """gmpy2, if the `fast` extra is installed, or else None. Importing it takes about 50 ms."""
    try:
        return importlib.import_module("gmpy2")
    except ImportError:
        return None
