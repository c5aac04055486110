"""Powers of polynomials, each coefficient worked out from the few before it.

Q = P**n satisfies P Q' = n P' Q. A product of powers likewise satisfies A Q' = B Q, where A is the
product of the bases. Equating coefficients gives a recurrence with a step for each term of A.
"""

from __future__ import annotations

import math
from collections import Counter

from tabledice._math.polynomials import Powers

# A polynomial's coefficients that are not 0, by exponent.
Terms = dict[int, int]


def binomial_power(failure: int, success: int, n: int) -> list[int]:
    """Counting successes: each term of the binomial theorem from the one before."""
    term = failure**n
    # With even chances the terms are symmetric, and half of them is enough.
    steps = n // 2 if failure == success else n
    ups, downs = range(n * success, 0, -success), range(failure, (steps + 1) * failure, failure)
    terms = [term] + [term := term * up // down for up, down in zip(ups, downs, strict=False)]
    return terms + terms[: n - steps][::-1]


def fair_power(sides: int, n: int) -> list[int]:
    """For P = (1 - x**sides) / (1 - x) the recurrence has three steps, however many the sides.
    The result is symmetric, so half of it is enough."""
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


class Recurrence:
    """The product of some powers. No base's first or last coefficient may be 0.

    Each base is written as a ratio of polynomials with as few terms as can be found, so that fair
    and exploding dice take a few steps whatever their size.
    """

    def __init__(self, powers: Powers) -> None:
        self._powers = powers
        self._factors: list[tuple[Terms, int]] = []
        divisors: Counter[tuple[int, int, int]] = Counter()
        for base, n in powers.items():
            terms = {place: weight for place, weight in enumerate(base) if weight}
            for first, place, other in _likely_divisors(terms):
                shorter = _times(terms, {0: first, place: other})
                if 2 * len(shorter) <= len(terms):
                    terms = shorter
                    divisors[first, place, other] -= n
            self._factors.append((terms, n))
        self._factors += [({0: a, place: b}, n) for (a, place, b), n in divisors.items()]
        self._length = 1 + sum([n * (len(base) - 1) for base, n in powers.items()])
        is_symmetric = all(base == base[::-1] for base in powers)
        # How many coefficients must be worked out, and at most how many steps each takes.
        self.needed = (self._length + 1) // 2 if is_symmetric else self._length
        self.steps = min(
            1 + sum([max(terms) for terms, _ in self._factors]),
            math.prod([len(terms) for terms, _ in self._factors]),
        )
        # The size of the numbers that each step multiplies by.
        self.bits = sum([max(terms.values()).bit_length() for terms, _ in self._factors])

    def coefficients(self) -> list[int]:
        a, b = {0: 1}, {0: 0}
        for terms, n in self._factors:
            # B is kept multiplied by x, which lines its terms up with A's.
            slope = {place: n * place * weight for place, weight in terms.items()}
            a, b = _times(a, terms), _times(b, terms, plus=_times(a, slope))
        places = [i for i in a.keys() | b.keys() if 0 < i < self.needed]
        steps = [(-i, a.get(i, 0), b.get(i, 0) + i * a.get(i, 0)) for i in places]
        reach, first = max(places, default=0), a[0]
        q = [0] * reach + [math.prod([base[0] ** n for base, n in self._powers.items()])]
        for k in range(1, self.needed):
            total = 0
            for back, weight, lead in steps:
                total += (lead - k * weight) * q[back]
            q.append(total // (k * first))
        del q[:reach]
        return q + q[: self._length - self.needed][::-1]


def _likely_divisors(terms: Terms) -> list[tuple[int, int, int]]:
    """Each (a, place, b) stands for a + b x**place. An exploding die repeats its first run of
    weights, smaller each time, and any run of equal weights is two terms over 1 - x."""
    first = terms[0]
    for place, weight in terms.items():
        if weight != first:
            common = math.gcd(first, weight)
            return [(first // common, place, -weight // common), (1, 1, -1)]
    return [(1, 1, -1)]


def _times(left: Terms, right: Terms, plus: Terms | None = None) -> Terms:
    product = plus or {}
    for shift, factor in right.items():
        for place, weight in left.items():
            product[place + shift] = product.get(place + shift, 0) + weight * factor
    return {place: weight for place, weight in product.items() if weight}
