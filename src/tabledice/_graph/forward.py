"""Where a graph with no open choice ends, and what it gains on the way."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tabledice._graph.graph import Fork, GetsStuck, Graph
from tabledice._limits import Budget, product_work
from tabledice._math.chains import (
    GAIN,
    FloatFlow,
    Flow,
    Row,
    Stuck,
    Targets,
    components,
    eliminated,
    row_of,
)
from tabledice._math.long_products import gmp
from tabledice._odds.distribution import Distribution, weighted
from tabledice._odds.products import WORTH_GMP
from tabledice.errors import LimitExceeded, NeverEnds

# Rounds are cut where explosions are: at the first that under one roll in so many reaches.
RARE = 10**9

# A state, the weights of the places that it passes its chance on to, and their total.
Passing = tuple[int, Iterable[tuple[int, Any]], Any, int]


class EndlessProcedure(GetsStuck, LimitExceeded):
    """A procedure that cannot return would also pass any limit."""


class Chain(NamedTuple):
    """A graph in which every state is left by chance."""

    graph: Graph
    targets: Targets
    budget: Budget
    exact: bool

    def ends(self) -> Distribution[Any]:
        """The odds of the value at the end."""
        flow = self._flowed()
        ends = self.graph.ends
        return _odds({ends[state]: weight for state, weight in flow.mass.items()}, flow)

    def mean_gain(self) -> Fraction:
        flow = self._flowed(with_gains=True)
        return Fraction(flow.mass.get(GAIN, 0), flow.denominator)

    def totals(self, *, cuts: bool) -> tuple[Distribution[Any], int | None]:
        """The odds of all gains added to the value at the end, and the round at which they were
        cut, if they were. With `cuts`, each gain is one round."""
        graph, budget = self.graph, self.budget
        gains, is_bounded = self._gains()
        if not (is_bounded or cuts):
            raise LimitExceeded(
                "There is no bound to the values of this plan, so their odds cannot be listed. "
                "Use plan.value for the mean, or estimate the odds with sample().",
                "outcomes",
            )
        # With each gain as an end, one pass takes every path as far as its next gain.
        onward = {state: self.targets[state][0] for state in gains}
        targets = [() if state in onward else ways for state, ways in enumerate(self.targets)]
        targets.append([graph.start, *onward.values()])
        groups = list(components(targets, len(targets) - 1))
        groups[-1][0].pop()
        steps = [
            (state, list(ways), total, size)
            for state, ways, total, size in self._steps(targets, groups)
        ]
        result, flows, rounds = self._flow({}), {0: self._flow({graph.start: 1})}, 0
        while flows:
            rounds += 1
            following: dict[Any, Flow] = {}
            for gained, flow in flows.items():
                budget.spend(len(steps) // 2)
                self._pass_on(flow, (step for step in steps if step[0] in flow.mass))
                budget.spend(len(flow.mass) * (10 + 2 * _each(flow, 1)))
                ended, ahead = _sorted_out(flow, gained, graph, onward)
                result.take(ended, flow.denominator)
                for total, mass in ahead.items():
                    following.setdefault(total, self._flow({})).take(mass, flow.denominator)
            budget.spend(len(result.mass) * _each(result, 1))
            budget.admit(len(result.mass))
            flows = following
            for flow in () if is_bounded else flows.values():
                if (left := sum(flow.mass.values())) * RARE < flow.denominator:
                    result.take({rounds: left}, flow.denominator)
                    budget.cut_rounds_at(rounds)
                    return _odds(result.mass, result), rounds
        return _odds(result.mass, result), None

    def _gains(self) -> tuple[list[int], bool]:
        """The states that gain, and whether none of them recurs."""
        forks, targets = self.graph.forks, self.targets
        gains, is_bounded = [], True
        for states, recurs in components(targets, self.graph.start):
            gains += (found := [state for state in states if forks[state].gain])
            if recurs:
                is_bounded = is_bounded and not found
                if set(states).issuperset([way for state in states for way in targets[state]]):
                    raise stuck(self.graph, states)
        return gains, is_bounded

    def _flow(self, mass: dict[Any, Any]) -> Flow:
        if self.exact:
            return Flow(mass)
        self.budget.note_approximate()
        return FloatFlow(mass)

    def _flowed(self, *, with_gains: bool = False) -> Flow:
        groups = list(components(self.targets, self.graph.start))
        # Floats are for loops. Anything else is about as quick to count exactly.
        loops = self.graph.has_loop or any(recurs for _, recurs in groups)
        chain = self if loops else self._replace(exact=True)
        flow = chain._flow({self.graph.start: 1})
        chain._pass_on(flow, chain._steps(self.targets, groups, with_gains))
        return flow

    def _pass_on(self, flow: Flow, steps: Iterable[Passing]) -> None:
        budget, pass_on = self.budget, flow.pass_on
        denominator, each = 0, 0
        slow_below = budget.work - WORTH_GMP if self.exact else 0
        for state, ways, total, size in steps:
            pass_on(state, ways, total)
            if flow.denominator is not denominator:
                denominator, each = flow.denominator, _each(flow, total)
                budget.spend(len(flow.mass) * each)
                budget.foresee(len(flow.mass) * denominator.bit_length() // 32)
                if budget.work < slow_below and denominator.bit_length() > _LONG and gmp():
                    flow.convert(gmp().mpz)
                    denominator, slow_below = flow.denominator, 0
            budget.spend((size + 4) * (each if total < _SMALL else _each(flow, total)))
        if type(flow.denominator) is not int:
            flow.convert(int)

    def _steps(
        self, targets: Targets, groups: Sequence[tuple[list[int], bool]], with_gains: bool = False
    ) -> Iterator[Passing]:
        """Every state, after all that lead to it. Where states recur, the ways are rewritten."""
        forks, budget = self.graph.forks, self.budget
        for states, recurs in reversed(groups):
            if not recurs:
                for state in reversed(states):
                    fork, ways = forks[state], targets[state]
                    if with_gains and fork.gain:
                        yield state, ((ways[0], 1), (GAIN, fork.gain)), 1, 2
                    else:
                        yield state, zip(ways, fork.weights, strict=True), fork.total, len(ways)
                continue
            if len(states) == 1 and not with_gains:
                # Coming back to the same state only delays the ways out.
                state, fork = states[0], forks[states[0]]
                row = row_of(targets[state], fork.weights)
                if total := fork.total - row.pop(state):
                    yield state, row.items(), total, len(row)
                    continue
            rows = ((s, self._row(targets[s], forks[s], with_gains)) for s in states)
            try:
                for state, row, total, worked in eliminated(rows, self.exact):
                    bits = total.bit_length() if self.exact else 0
                    each = 1 + 4 * product_work(bits, bits) if self.exact else 1
                    budget.spend(20 + worked * each)
                    yield state, row.items(), total, len(row)
            except Stuck:
                raise stuck(self.graph, states) from None

    def _row(self, ways: Sequence[int], fork: Fork, with_gains: bool) -> Row:
        row = row_of(ways, fork.weights if self.exact else [w / fork.total for w in fork.weights])
        if with_gains and fork.gain:
            row[GAIN] = fork.gain
        return row


_SMALL = 1 << 60
# From this many bits, gmpy2 multiplies clearly faster than Python does.
_LONG = 3000


def chain_of(graph: Graph) -> Chain:
    return Chain(graph, graph.targets, graph.budget, graph.budget.exact)


def stuck(graph: Graph, states: Collection[int]) -> NeverEnds:
    words, in_loop = graph.where(set(states)) or ("a procedure", False)
    if in_loop:
        return GetsStuck(
            f"The loop can get stuck: from {words} it never reaches one where `until` holds. "
            "Make `until` true for such a state, or give the step a way out of it."
        )
    return EndlessProcedure(
        f"This can get stuck: after some rolls, {words} never returns. Give it a way out."
    )


def _each(flow: Flow, total: Any) -> int:
    """The work in passing on one weight."""
    bits = total.bit_length() if type(total) is int else 0
    size = flow.denominator.bit_length()
    return product_work(size, bits * 2 // 3) + size // 3000


def _sorted_out(
    flow: Flow, gained: Any, graph: Graph, onward: dict[int, int]
) -> tuple[dict[Any, Any], dict[Any, dict[int, Any]]]:
    """The weights of the totals that are final, and by total so far, of the states that go on."""
    ended: dict[Any, Any] = {}
    ahead: dict[Any, dict[int, Any]] = {}
    for state, weight in flow.mass.items():
        if state in onward:
            mass, place = ahead.setdefault(gained + graph.forks[state].gain, {}), onward[state]
        else:
            mass, place = ended, gained + graph.ends[state] if gained else graph.ends[state]
        mass[place] = mass.get(place, 0) + weight
    return ended, ahead


def _odds(mass: dict[Any, Any], flow: Flow) -> Distribution[Any]:
    return weighted(*flow.whole(mass))
