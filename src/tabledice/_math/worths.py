"""The arithmetic of best play, in floats and exactly."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import floordiv, mul
from typing import Any

from tabledice._math.best_play import OUT, Chance, Decider, Moves, Worth
from tabledice._math.chains import GAIN, Row, Targets, row_of

# In floats, a choice is changed only for a gain well above rounding error.
_NOISE = 1e-13
_FEW_HEADS = 4
_CERTAIN = Chance((1.0,), 1)


class FloatWorth(Worth):
    """The weights of a `Chance` are its chances."""

    exact = False
    first_sweeps = 12

    def __init__(self, targets: Targets, rules: Sequence[Decider], ends: Mapping[int, Any]) -> None:
        super().__init__(targets, rules, ends)
        self._values = values = [0.0] * len(targets)
        for state, value in ends.items():
            values[state] = float(value)

    def of(self, state: int) -> float:
        return self._values[state]

    _outside = _like = of

    def _guess(self, states: Sequence[int], value: Any) -> None:
        for state in states:
            self._values[state] = value

    def _never_ends(self, state: int) -> None:
        self._values[state] = -math.inf
        self.endless.add(state)

    def sweep(self, states: Sequence[int]) -> None:
        values, rules, targets = self._values, self.rules, self.targets
        get = values.__getitem__
        for state in states:
            rule = rules[state]
            if type(rule) is Chance:
                values[state] = sum(map(mul, rule[0], map(get, targets[state])), rule[2])
            else:
                values[state] = rule(map(get, targets[state]))
        if self.endless:
            for state in states:
                if not values[state] > -math.inf:
                    self._never_ends(state)

    def _improved(self, states: Sequence[int], policy: Moves, sides: Sequence[Decider]) -> bool:
        values, rules, targets = self._values, self.rules, self.targets
        get, changed = values.__getitem__, False
        for state in states:
            rule = rules[state]
            if type(rule) is Chance:
                values[state] = sum(map(mul, rule[0], map(get, targets[state])), rule[2])
                continue
            best = rule(targets[state], key=get)
            now = policy.setdefault(state, best)
            if (
                now != best
                and rule in sides
                and abs(values[best] - values[now]) > _NOISE * (1 + abs(values[now]))
            ):
                policy[state] = now = best
                changed = True
            values[state] = values[now]
        return changed

    def _rows(
        self, states: Sequence[int], inside: set[int], heads: list[int], policy: Moves
    ) -> Iterable[tuple[int, Row]]:
        """With few heads, it is quicker to find each of their columns by a sweep."""
        if len(heads) > _FEW_HEADS:
            return super()._rows(states, inside, heads, policy)
        steps = [
            (s, (policy[s],), _CERTAIN) if s in policy else (s, self.targets[s], self.rules[s])
            for s in states
        ]
        rows: dict[int, Row] = {head: {} for head in heads}
        for column in (*heads, OUT, GAIN):
            values = self._values if column == GAIN else self._filled[column == OUT]
            get, has_gains = values.__getitem__, column == GAIN
            for head in heads:
                values[head] = float(head == column)
            for state, ways, (weights, _, gain) in steps:
                worth = sum(map(mul, weights, map(get, ways)), gain if has_gains else 0.0)
                if state not in rows:
                    values[state] = worth
                elif worth:
                    rows[state][column] = worth
            if not has_gains:
                usual = float(column == OUT)
                for state in states:
                    values[state] = usual
        return rows.items()

    @cached_property
    def _filled(self) -> tuple[list[float], list[float]]:
        return [0.0] * len(self.targets), [1.0] * len(self.targets)

    def _row(self, state: int, inside: set[int]) -> Row:
        weights, _, gain = self.rules[state]
        row: Row = {}
        for target, weight in zip(self.targets[state], weights, strict=True):
            if target not in inside:
                gain += weight * self._values[target]
                target = OUT
            row[target] = row.get(target, 0) + weight
        row[GAIN] = gain
        return row


class ExactWorth(Worth):
    """Each worth is a numerator and a denominator, which are not reduced: that would cost far more
    than all else. A state that never ends has -1 over 0."""

    exact = True
    first_sweeps = 1

    def __init__(self, targets: Targets, rules: Sequence[Decider], ends: Mapping[int, Any]) -> None:
        super().__init__(targets, rules, ends)
        self._tops, self._bottoms = [0] * len(targets), [1] * len(targets)
        for state, value in ends.items():
            self._tops[state], self._bottoms[state] = value.numerator, value.denominator
        # Inside a component, worths are multiplied by this, so that their denominators are small.
        self._unit = 1
        self._set_aside: dict[int, tuple[int, int]] = {}

    def of(self, state: int) -> Fraction:
        return Fraction(self._tops[state], self._bottoms[state])

    def bits(self, state: int) -> int:
        return max(self._bottoms[state], self._unit).bit_length()

    def _outside(self, state: int) -> int:
        return self._tops[state]

    def _like(self, state: int) -> int:
        if state in self._set_aside:
            return self._tops[state]
        return self._tops[state] * self._unit // self._bottoms[state]

    def _guess(self, states: Sequence[int], value: Any) -> None:
        for state in states:
            self._tops[state], self._bottoms[state] = value.numerator, value.denominator

    def _never_ends(self, state: int) -> None:
        self._tops[state], self._bottoms[state] = -1, 0
        self.endless.add(state)

    def _enter(self, states: Sequence[int]) -> None:
        tops, bottoms = self._tops, self._bottoms
        exits = set().union(*map(self.targets.__getitem__, states)).difference(states, self.endless)
        self._set_aside = {state: (tops[state], bottoms[state]) for state in exits}
        gains = {
            rule.gain.denominator
            for rule in map(self.rules.__getitem__, states)
            if type(rule) is Chance
        }
        self._unit = unit = _common_multiple({*map(bottoms.__getitem__, exits), *gains})
        for state in exits:
            tops[state], bottoms[state] = tops[state] * (unit // bottoms[state]), 1

    def _leave(self, states: Sequence[int]) -> None:
        tops, bottoms = self._tops, self._bottoms
        for state, (top, bottom) in self._set_aside.items():
            tops[state], bottoms[state] = top, bottom
        for state in states:
            bottoms[state] *= self._unit
        self._unit = 1

    def _mean(self, state: int, rule: Chance) -> None:
        weights, total, gain = rule
        ways = self.targets[state]
        bottoms = list(map(self._bottoms.__getitem__, ways))
        tops: Any = map(self._tops.__getitem__, ways)
        bottom = bottoms[0]
        if bottoms.count(bottom) < len(bottoms):
            if 0 in bottoms:
                return self._never_ends(state)
            bottom = _common_multiple(set(bottoms))
            weights = map(mul, weights, map(floordiv, [bottom] * len(ways), bottoms))  # type: ignore[assignment]
        elif not bottom:
            return self._never_ends(state)
        top, bottom = sum(map(mul, weights, tops)), bottom * total
        if gain:
            gain *= self._unit
            top, bottom = (
                top * gain.denominator + gain.numerator * bottom,
                bottom * gain.denominator,
            )
        self._tops[state], self._bottoms[state] = top, bottom
        return None

    def _better(self, best: int, ways: Sequence[int], rule: Decider) -> int:
        """The best of these ways, or `best` if none is strictly better."""
        tops, bottoms, upward = self._tops, self._bottoms, rule is max
        top, bottom = tops[best], bottoms[best]
        for way in ways:
            if way != best:
                if bottoms[way] == bottom:
                    theirs, ours = tops[way], top
                else:
                    theirs, ours = tops[way] * bottom, top * bottoms[way]
                if theirs > ours if upward else theirs < ours:
                    best, top, bottom = way, tops[way], bottoms[way]
        return best

    def sweep(self, states: Sequence[int]) -> None:
        tops, bottoms, rules, targets = self._tops, self._bottoms, self.rules, self.targets
        for state in states:
            rule = rules[state]
            if type(rule) is Chance:
                self._mean(state, rule)
            else:
                best = self._better(targets[state][0], targets[state], rule)
                tops[state], bottoms[state] = tops[best], bottoms[best]
                if not bottoms[best]:
                    self.endless.add(state)

    def _improved(self, states: Sequence[int], policy: Moves, sides: Sequence[Decider]) -> bool:
        tops, bottoms, rules, targets = self._tops, self._bottoms, self.rules, self.targets
        changed = False
        for state in states:
            rule = rules[state]
            if type(rule) is Chance:
                self._mean(state, rule)
                continue
            best = now = policy.setdefault(state, targets[state][0])
            if rule in sides:
                best = policy[state] = self._better(now, targets[state], rule)
                changed = changed or best != now
            tops[state], bottoms[state] = tops[best], bottoms[best]
        return changed

    def _row(self, state: int, inside: set[int]) -> Row:
        weights, total, gain = self.rules[state]
        gain = int(gain * self._unit) * total
        row: Row = {}
        for target, weight in row_of(self.targets[state], weights).items():
            if target not in inside:
                gain += weight * self._tops[target]
                target = OUT
            row[target] = row.get(target, 0) + weight
        row[GAIN] = gain
        return row


def _common_multiple(numbers: set[int]) -> int:
    # The largest is often a multiple of the rest, and then each costs only one division.
    return math.lcm(max(numbers, default=1), *numbers)
