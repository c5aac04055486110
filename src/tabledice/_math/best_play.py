"""What each state of a game is worth when one side plays for the most and the other for the least.

A state's rule is `max` or `min` where a side chooses, and a `Chance` where the dice do. Only play
that ends counts: a state from which `max` cannot force an end is worth less than any other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tabledice._math.chains import GAIN, Row, Targets, eliminated

# In a row, every way out of the component.
OUT = -2
# Floats this close are a tie.
TIE = 1e-9
# Improving both sides at once is quickest, but unlike taking turns it is not sure to settle.
_ROUNDS_AT_ONCE = 12


class Chance(NamedTuple):
    weights: Sequence[Any]
    total: Any
    gain: Any = 0


Decider = Any
# For each state where a side chooses, the state that it goes to.
Moves = dict[int, int]


class Worth:
    """The worth of every state, worked out from the ends backwards."""

    exact: bool
    first_sweeps: int

    def __init__(self, targets: Targets, rules: Sequence[Decider], ends: Mapping[int, Any]) -> None:
        self.targets = targets
        self.rules = rules
        self.endless: set[int] = set()
        # The choices that must be made just so, because a tied one could go on for ever.
        self.settled: Moves = {}
        self._last: int | None = None

    def of(self, state: int) -> Any:
        raise NotImplementedError

    def bits(self, state: int) -> int:
        """How long the numbers behind a state's worth are."""
        return 0

    def sweep(self, states: Sequence[int]) -> None:
        """Work out each state in turn from those that it leads to."""
        raise NotImplementedError

    def _improved(self, states: Sequence[int], policy: Moves, sides: Sequence[Decider]) -> bool:
        """The same, keeping to the policy unless one of these sides can do strictly better."""
        raise NotImplementedError

    def _guess(self, states: Sequence[int], value: Any) -> None:
        raise NotImplementedError

    def _like(self, state: int) -> Any:
        """Roughly what a state that has been solved is worth, as a guess."""
        raise NotImplementedError

    def _row(self, state: int, inside: set[int]) -> Row:
        """A chance state's row, with the ways out of its component joined into one."""
        raise NotImplementedError

    def _enter(self, states: Sequence[int]) -> None:
        """A component is about to be solved."""

    def _leave(self, states: Sequence[int]) -> None:
        """It has been solved."""

    def _never_ends(self, state: int) -> None:
        raise NotImplementedError

    def ties(self, state: int) -> list[int]:
        """The best places to go from a state where a side chooses, in the order listed."""
        ways = [target for target in self.targets[state] if target not in self.endless]
        best = self.rules[state](map(self.of, ways))
        return [way for way in ways if abs(self.of(way) - best) <= (0 if self.exact else TIE)]

    def best(self, state: int) -> int:
        return self.settled[state] if state in self.settled else self.ties(state)[0]

    def solve(self, states: list[int]) -> Iterator[int]:
        """Policy iteration in one component. Yields how many entries each step has worked on.

        Raises `Stuck` if the `max` side could gain without bound by never ending.
        """
        policy: Moves = {}
        leads_astray = self.endless and any(
            not self.endless.isdisjoint(self.targets[s]) for s in states
        )
        always_ends = not leads_astray and not (yield from self._unending(states, (max, min)))
        if not always_ends:
            states = yield from self._forced_to_end(states, policy)
        inside, heads = set(states), self._heads(states)
        size = sum(map(len, map(self.targets.__getitem__, states)))
        self._enter(states)
        # Components that are solved one after the other tend to be worth much the same.
        self._guess(heads, 0 if self._last is None else self._like(self._last))
        self._last = heads[0] if heads else self._last
        self._improved(states, policy, (max, min) if always_ends else ())
        # A sweep costs far less than solving for a policy, and a few often find the best one.
        for _ in range(self.first_sweeps if always_ends else 0):
            yield size
            if not self._improved(states, policy, (max, min)):
                break
        rounds = 0
        while True:
            rounds += 1
            yield from self._evaluate(states, inside, heads, policy)
            yield size
            at_once = always_ends and rounds <= _ROUNDS_AT_ONCE
            if not at_once and self._improved(states, policy, (min,)):
                continue
            if not self._improved(states, policy, (max, min)):
                break
        self._leave(states)
        if not always_ends:
            yield from self._break_ties(states)

    def _heads(self, states: Sequence[int]) -> list[int]:
        """The states that are led to before their turn comes. All others follow from these."""
        later, heads = set(states), set()
        for state in states:
            if not later.isdisjoint(self.targets[state]):
                heads.update(later.intersection(self.targets[state]))
            later.remove(state)
        return list(heads)

    def _evaluate(
        self, states: Sequence[int], inside: set[int], heads: list[int], policy: Moves
    ) -> Iterator[int]:
        """Set the heads to their worth under the policy."""
        needed, targets = set(heads), self.targets
        for state in reversed(states):
            if state in needed:
                if state in policy:
                    needed.add(policy[state])
                else:
                    needed.update(targets[state])
        rows = self._rows([state for state in states if state in needed], inside, heads, policy)
        found, is_head, work = [], set(heads), 4 * len(needed)
        for state, row, total, worked in eliminated(rows, self.exact):
            work += 8 + 2 * worked
            if work > 10_000:
                yield work
                work = 0
            if state in is_head:
                found.append((state, row, total))
        yield work
        values: dict[int, Any] = {GAIN: 1, OUT: 0}
        for state, row, total in reversed(found):
            ahead = sum([weight * values[target] for target, weight in row.items()])
            values[state] = Fraction(ahead, total) if self.exact else ahead / total
            self._guess((state,), values[state])

    def _rows(
        self, states: Sequence[int], inside: set[int], heads: list[int], policy: Moves
    ) -> Iterable[tuple[int, Row]]:
        """The equations that the heads' worths follow from."""
        return (
            (s, self._choice_row(policy[s], inside) if s in policy else self._row(s, inside))
            for s in states
        )

    def _choice_row(self, target: int, inside: set[int]) -> Row:
        return {target: 1} if target in inside else {OUT: 1, GAIN: self._outside(target)}

    def _outside(self, state: int) -> Any:
        raise NotImplementedError

    def _unending(
        self,
        states: Sequence[int],
        hostile: Sequence[Decider],
        ways: Callable[[int], Sequence[int]] | None = None,
        policy: Moves | None = None,
    ) -> Any:
        """The states from which no way out need be reached, if the hostile sides try to stay in.

        The other side's way out from each remaining state is put in `policy`.
        """
        left, rules = list(states), self.rules
        stuck, ways = (
            set(states) | self.endless if policy is not None else set(states),
            ways or self.targets.__getitem__,
        )
        while left:
            yield 2 * len(left)
            still = []
            for state in left:
                rule = rules[state]
                if (
                    stuck.isdisjoint(ways(state))
                    if rule in hostile
                    else not stuck.issuperset(ways(state))
                ):
                    if policy is not None and rule is max:
                        policy[state] = next(way for way in ways(state) if way not in stuck)
                    stuck.remove(state)
                else:
                    still.append(state)
            if len(still) == len(left):
                break
            left = still[::-1]
        return left

    def _forced_to_end(self, states: list[int], policy: Moves) -> Any:
        """The states from which the `max` side can make sure of an end, and a policy that does."""
        while True:
            yield 4 * len(states)
            policy.clear()
            lost = [
                s
                for s in states
                if self.rules[s] is not max and not self.endless.isdisjoint(self.targets[s])
            ]
            lost = lost or (yield from self._unending(states, (min,), policy=policy))
            if not lost:
                return states
            for state in lost:
                self._never_ends(state)
            states = [state for state in states if state not in self.endless]

    def _break_ties(self, states: list[int]) -> Iterator[int]:
        """Take the first of the best options, except where play would then not end."""
        ties = {state: self.ties(state) for state in states if self.rules[state] is max}
        chosen = {state: ways[0] for state, ways in ties.items()}

        def ways(state: int) -> Sequence[int]:
            return (chosen[state],) if state in chosen else self.targets[state]

        while states := (yield from self._unending(states, (min,), ways)):
            stuck = set(states)
            exits = [
                (place, state, way)
                for state in states
                for place, way in enumerate(ties.get(state, ()))
                if way not in stuck
            ]
            _, state, chosen[state] = min(exits)
        self.settled.update(chosen)
