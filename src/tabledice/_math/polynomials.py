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


def binomial_power(failure: int, success: int, n: int) -> list[int]:
    """Counting successes: each term of the binomial theorem from the one before."""
    term = failure**n
    # With even chances the terms are symmetric, and half of them is enough.
    steps = n // 2 if failure == success else n
    ups, downs = range(n * success, 0, -success), range(failure, (steps + 1) * failure, failure)
    terms = [term] + [term := term * up // down for up, down in zip(ups, downs, strict=False)]
    return terms + terms[: n - steps][::-1]


def product_of_powers(powers: Powers) -> list[int]:
    """Q = P**n satisfies P Q' = n P' Q. A product of powers likewise satisfies A Q' = B Q, where A
    is the product of the bases. So each coefficient of Q follows from the few before it."""
    a, b, first, length = [1], [0], 1, 1
    for base, n in powers.items():
        factor = Factor(list(base))
        # B is kept multiplied by x, which lines its coefficients up with A's.
        slope = Factor([n * i * weight for i, weight in enumerate(base)])
        a, b = factor.times(a), list(map(add, factor.times(b), slope.times(a)))
        first *= base[0] ** n
        length += n * (len(base) - 1)
    terms = [(-i, a[i], b[i] + i * a[i]) for i in range(1, len(a)) if a[i] or b[i]]
    q = [0] * len(a) + [first]
    for k in range(1, length):
        total = 0
        for back, weight, lead in terms:
            total += (lead - k * weight) * q[back]
        q.append(total // (k * a[0]))
    return q[len(a) :]


def fair_power(sides: int, n: int) -> list[int]:
    """The equation P Q' = n P' Q for P = (1 - x**sides) / (1 - x) has three terms, however many the
    sides. The result is symmetric, so half of it is enough."""
    length = n * (sides - 1) + 1
    q = [0] * sides + [1]
    middle, far = 1 - sides - n * sides, n * (sides - 1) + sides
    last, far_back = 1, 0
    for k in range((length - 1) // 2):
        back = q[k + 1]
        last = ((k + n) * last + (k + middle) * back + (far - k) * far_back) // (k + 1)
        far_back = back
        q.append(last)
    half = q[sides:]
    return half + half[: length // 2][::-1]
