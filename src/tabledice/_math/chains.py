"""Markov chains: their components, and where they end.

States are numbered from 0. `targets[state]` lists where a state leads, and is empty for an end.
Weights are whole numbers, or floats where the answer need not be exact.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import filterfalse
from typing import Any

Targets = Sequence[Sequence[int]]
Row = dict[int, Any]

# A row's entry under this key is not a way out, but what is gained on the way, on the same scale.
GAIN = -1

_LONGEST_RUN = 128
# A row is brought to lowest terms once it has been multiplied by this much.
_WORTH_REDUCING = 1 << 400


class Stuck(Exception):
    """No end can be reached from this state."""

    def __init__(self, state: int) -> None:
        self.state = state


def components(targets: Targets, start: int) -> Iterator[tuple[list[int], bool]]:
    """The states that `start` leads to, ends aside, in groups. Each comes after all it leads to.

    A group marked True is a strongly connected component: its states recur. Any other is a run of
    states that do not. In both, states are in the order in which a depth-first search left them.
    This is Tarjan's algorithm, without recursion.
    """
    done = [not ways for ways in targets]
    if done[start]:
        return
    is_done = done.__getitem__
    lowest = [0] * len(targets)
    waiting: list[int] = []
    run: list[int] = []
    path = []
    state, since = start, 0
    number = count = lowest[start] = 1
    ways = filterfalse(is_done, targets[start])
    while True:
        for target in ways:
            seen = lowest[target]
            if not seen:
                path.append((state, number, ways, since))
                state, since = target, len(waiting)
                number = count = lowest[target] = count + 1
                ways = filterfalse(is_done, targets[target])
                break
            if seen < lowest[state]:
                lowest[state] = seen
        else:
            low = lowest[state]
            if low < number:
                waiting.append(state)
            elif len(waiting) == since and state not in targets[state]:
                done[state] = True
                run.append(state)
                if len(run) == _LONGEST_RUN:
                    yield run, False
                    run = []
            else:
                if run:
                    yield run, False
                    run = []
                members = [*waiting[since:], state]
                del waiting[since:]
                for member in members:
                    done[member] = True
                yield members, True
            if not path:
                break
            state, number, ways, since = path.pop()
            if low < lowest[state]:
                lowest[state] = low
    if run:
        yield run, False


def row_of(targets: Sequence[int], weights: Sequence[Any]) -> Row:
    row = dict(zip(targets, weights, strict=True))
    if len(row) < len(targets):
        row = dict.fromkeys(row, 0)
        for target, weight in zip(targets, weights, strict=True):
            row[target] += weight
    return row


def eliminated(rows: Iterable[tuple[int, Row]], exact: bool) -> Iterator[tuple[int, Row, Any, int]]:
    """Gaussian elimination. Each row is rewritten to lead only to later states and to outside ones.

    Gives the state, its new row, the weight of its ways out, and how many entries were worked on.
    Nothing is subtracted, so floats lose no accuracy however rarely a state is left.
    """
    places: dict[int, int] = {}
    done: list[tuple[int, Row, Any]] = []
    for state, row in rows:
        worked, grown = len(row), 1
        earlier = sorted([places[target] for target in row if target in places])
        while earlier:
            through, onward, total = done[heappop(earlier)]
            weight = row.pop(through)
            if exact:
                common = math.gcd(weight, total)
                weight, scale = weight // common, total // common
                if scale > 1:
                    row = {target: ways * scale for target, ways in row.items()}
            else:
                weight, scale = weight / total, 1
            for target, ways in onward.items():
                if target in row:
                    row[target] += weight * ways
                else:
                    row[target] = weight * ways
                    if target in places:
                        heappush(earlier, places[target])
            if (grown := grown * scale) > _WORTH_REDUCING and earlier:
                common, grown = math.gcd(*row.values()), 1
                row = {target: ways // common for target, ways in row.items()}
            worked += len(row)
        # Coming back to the same state only delays the ways out.
        row.pop(state, None)
        gain = row.pop(GAIN, 0)
        total = sum(row.values())
        if not row:
            raise Stuck(state)
        if exact and (common := math.gcd(total, *row.values(), gain)) > 1:
            row = {target: ways // common for target, ways in row.items()}
            total, gain = total // common, gain // common
        if gain:
            row[GAIN] = gain
        places[state] = len(done)
        done.append((state, row, total))
        yield state, row, total, worked


class Flow:
    """How likely each state is to be reached, as weights over one denominator."""

    __slots__ = ("denominator", "mass")

    def __init__(self, mass: dict[Any, Any]) -> None:
        self.mass = mass
        self.denominator = 1

    def pass_on(self, state: int, ways: Iterable[tuple[int, Any]], total: int) -> None:
        """Share a state's weight among those that it leads to."""
        here = self.mass.pop(state, 0)
        share, left_over = divmod(here, total)
        if left_over:
            common = math.gcd(left_over, total)
            share = here // common
            self._scale(total // common)
        if share:
            mass = self.mass
            get = mass.get
            for target, weight in ways:
                mass[target] = get(target, 0) + share * weight

    def take(self, more: dict[Any, Any], denominator: int) -> None:
        """Add weights that are over another denominator."""
        if more and self.denominator % denominator:
            self._scale(denominator // math.gcd(self.denominator, denominator))
        mass, scale = self.mass, self.denominator // denominator
        for target, weight in more.items():
            mass[target] = mass.get(target, 0) + weight * scale

    def whole(self, mass: dict[Any, Any]) -> tuple[dict[Any, int], int]:
        """All of this flow's weights, under any names, as whole numbers and their total."""
        return mass, self.denominator

    def convert(self, kind: Callable[[Any], Any]) -> None:
        """Hold the same weights in another type of integer."""
        self.mass = {target: kind(weight) for target, weight in self.mass.items()}
        self.denominator = kind(self.denominator)

    def _scale(self, scale: int) -> None:
        self.mass = {target: weight * scale for target, weight in self.mass.items()}
        self.denominator *= scale


class FloatFlow(Flow):
    __slots__ = ()

    def pass_on(self, state: int, ways: Iterable[tuple[int, Any]], total: int) -> None:
        mass = self.mass
        if state in mass:
            here, get = mass.pop(state), mass.get
            for target, weight in ways:
                mass[target] = get(target, 0) + here * (weight / total)

    def whole(self, mass: dict[Any, Any]) -> tuple[dict[Any, int], int]:
        # No outcome is lost, however small its chance.
        ratios = {name: (chance or math.ulp(0)).as_integer_ratio() for name, chance in mass.items()}
        scale = max([denominator for _, denominator in ratios.values()])
        weights = {name: top * (scale // bottom) for name, (top, bottom) in ratios.items()}
        return weights, sum(weights.values())
