"""Products and powers of polynomials, as lists of non-negative integer coefficients.

The weights of a sum of dice are the coefficients of the product of the dice's polynomials.
"""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence
from itertools import accumulate, repeat, starmap
from operator import add, mul, sub

# A product, as its bases and their exponents.
Powers = dict[tuple[int, ...], int]

_WORDS = {1: "B", 2: "H", 4: "I", 8: "Q"}


class Factor:
    """A short polynomial, ready to multiply long ones.

    A run of equal coefficients times (1 - x) is just two terms, and dividing by (1 - x) again is
    a running total. So a fair die costs two passes over the long polynomial, whatever its size.
    """

    def __init__(self, coefficients: list[int]) -> None:
        self.length = len(coefficients)
        terms = [term for term in enumerate(coefficients) if term[1]]
        differences = map(sub, [*coefficients, 0], [0, *coefficients])
        steps = [term for term in enumerate(differences) if term[1]]
        self.integrate = len(steps) < len(terms)
        self.terms = steps if self.integrate else terms
        self.passes = len(self.terms) + self.integrate

    def times(self, other: list[int]) -> list[int]:
        size = len(other)
        (start, coefficient), *rest = self.terms
        product = [0] * (size + self.length)
        product[start : start + size] = _scaled(other, coefficient)
        for start, coefficient in rest:
            product[start : start + size] = map(
                add if coefficient > 0 else sub,
                product[start : start + size],
                _scaled(other, abs(coefficient)),
            )
        product.pop()
        return list(accumulate(product)) if self.integrate else product


def _scaled(coefficients: list[int], scale: int) -> list[int]:
    return coefficients if scale == 1 else list(map(mul, coefficients, repeat(scale)))


def slot_width(bits: int) -> int:
    """The bytes that a packed coefficient of so many bits needs."""
    width = (bits + 7) // 8
    # Machine words are unpacked all at once.
    return width if width <= 2 or width > 8 else 4 if width <= 4 else 8


def pack(coefficients: list[int], width: int) -> int:
    """Kronecker substitution: one integer with a coefficient in every `width` bytes. While no
    slot overflows, arithmetic on such integers is arithmetic on the polynomials."""
    return int.from_bytes(b"".join(map(int.to_bytes, reversed(coefficients), repeat(width))))


def unpack(packed: int, width: int) -> list[int]:
    slots = -(-packed.bit_length() // (8 * width))
    if width in _WORDS:
        data = packed.to_bytes(slots * width, "little")
        return list(struct.unpack(f"<{slots}{_WORDS[width]}", data))
    highest_first = struct.iter_unpack(f"{width}s", packed.to_bytes(slots * width))
    return list(starmap(int.from_bytes, highest_first))[::-1]


def packed_sum(
    parts: Sequence[tuple[Mapping[int, int], int, int]], stride: int, width: int
) -> list[int]:
    """The coefficients of a whole sum, in one integer throughout.

    Each part is some weights, their number of copies, and the outcome that takes the first slot:
    the lowest, or the highest if the number is negative and they are subtracted.
    """
    product = 1
    for weights, n, first in parts:
        step, packed = stride if n > 0 else -stride, 0
        for value, weight in weights.items():
            packed += weight << (value - first) // step * 8 * width
        product *= packed ** abs(n)
    return unpack(product, width)
