"""The weights of evenly spaced whole numbers, as a polynomial's coefficients."""

from __future__ import annotations

from itertools import compress

from tabledice._math.polynomials import Powers


class Line:
    """`weights[i]` belongs to the number `low + i * stride`, and may be 0.

    `powers` is how the polynomial factors, where it came from adding up like dice.
    """

    __slots__ = ("low", "powers", "stride", "total", "weights")

    def __init__(
        self, low: int, stride: int, weights: list[int], total: int, powers: Powers | None = None
    ) -> None:
        self.powers = powers
        self.low = low
        self.stride = stride
        self.weights = weights
        self.total = total

    def by_value(self) -> dict[int, int]:
        values = range(self.low, self.low + len(self.weights) * self.stride, self.stride)
        pairs = zip(values, self.weights, strict=True)
        return dict(pairs if all(self.weights) else compress(pairs, self.weights))

    def shifted(self, offset: int) -> Line:
        return Line(self.low + offset, self.stride, self.weights, self.total, self.powers)

    def negated(self) -> Line:
        high = self.low + (len(self.weights) - 1) * self.stride
        powers = self.powers and {base[::-1]: n for base, n in self.powers.items()}
        return Line(-high, self.stride, self.weights[::-1], self.total, powers)

    def spaced(self, stride: int) -> list[int]:
        """The coefficients at a stride that divides this line's."""
        if stride == self.stride:
            return self.weights
        step = self.stride // stride
        weights = [0] * ((len(self.weights) - 1) * step + 1)
        weights[::step] = self.weights
        return weights
