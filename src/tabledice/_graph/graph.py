"""The one explorer. It numbers the states that a mechanic can reach, and notes where each leads.

A mechanic is *entered* with an `After`, which says where each of its values goes on to. Most are
counted whole and become a single fork. Those that hold a choice, or that recur, add their own
states instead.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from tabledice._graph.scope import Scope, scope_of
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution, notes_of, total_of, weights_of
from tabledice._values.conditions import NotAValue
from tabledice._values.plain import shown
from tabledice._values.ranking import Ranking, note_order
from tabledice.errors import InvalidType, InvalidValue, LimitExceeded, NeverEnds

_STATE_WORK, _WAY_WORK, _VALUE_WORK, _COPY_WORK = 30, 9, 25, 8
# States that lead straight on to others are followed at once, up to this many in a row.
_LONGEST_FOLLOWED = 12
_REPORT_EVERY = 256

Facts = Mapping[str, Any]


class ChoiceOpen(InvalidValue):
    """A count met a choice that no policy makes."""


class GetsStuck(NeverEnds):
    """A count reached states that lead to no end."""


class Restart(Exception):
    """There is now a better way to explore a procedure in this graph."""


class Explorable(Protocol):
    @property
    def _passes_choices(self) -> bool: ...

    @property
    def _counts_rounds(self) -> bool: ...

    def _odds(self, budget: Budget) -> Distribution[Any]: ...

    def _enter(self, graph: Graph, after: After) -> int: ...

    def _is_best_entered(self, graph: Graph, is_last: bool) -> bool: ...


class Exploring(Protocol):
    """How one function is being explored."""

    def check(self, graph: Graph) -> None:
        """Run a few paths again, to see that they give the same."""

    def retreat(self, graph: Graph, error: Exception) -> bool:
        """Take to a surer way, if the one in use may be what raised this."""


class Fork:
    """How a state leads on. This kind has one way, on which `gain` is added to the value."""

    __slots__ = ("gain", "outcomes", "total", "weights")

    def __init__(self, gain: Any = 0) -> None:
        self.outcomes: Sequence[Any] = (None,)
        self.weights: Sequence[int] = (1,)
        self.total = 1
        self.gain = gain


class DiceFork(Fork):
    """The dice decide."""

    __slots__ = ("_places", "mechanic", "odds", "scope")

    def __init__(self, mechanic: Any, scope: Scope, odds: Distribution[Any]) -> None:
        weights = weights_of(odds)
        self.outcomes, self.weights = tuple(weights), tuple(weights.values())
        self.total, self.gain = total_of(odds), 0
        self.mechanic, self.scope, self.odds = mechanic, scope, odds
        self._places: dict[Any, int] = {}

    @property
    def places(self) -> dict[Any, int]:
        """Where each outcome is among the outcomes."""
        if not self._places:
            self._places = {outcome: place for place, outcome in enumerate(self.outcomes)}
        return self._places


class Choice(Fork):
    """A player decides."""

    __slots__ = ("by", "label")

    def __init__(self, options: Sequence[Any], label: str | None, by: object) -> None:
        self.outcomes, self.weights, self.total, self.gain = options, (1,), 1, 0
        self.label, self.by = label, by


ONWARD = Fork()


class After(dict[Any, int]):
    """The state that follows each value of a mechanic, made by `follow` when first needed."""

    __slots__ = ("facts", "follow", "graph", "is_sum", "offset", "parent", "scope", "seen")

    def __init__(
        self, graph: Graph, scope: Scope, follow: Callable[[Any], int], parent: After | None = None
    ) -> None:
        self.graph, self.scope, self.follow, self.parent = graph, scope, follow, parent
        # What has been made on the way here, by key.
        self.seen: dict[Hashable, Any] = {}
        # Whether a value is only added to the score, so that its parts may be gained one by one.
        self.is_sum = False
        # If it only adds a number to the value and passes it to `parent`, that number.
        self.offset: Any = None
        # What a chooser further in should know of the mechanics around them.
        self.facts: Facts = {}
        graph._afters.append(self)

    def __missing__(self, value: Any) -> int:
        if isinstance(value, NotAValue):
            raise InvalidType(
                f"A procedure returned {shown(value)} without rolling it. Write `return roll(...)`."
            )
        graph = self.graph
        graph.budget.work -= _VALUE_WORK
        if len(self) >= graph.most_outcomes:
            # A loop's final states are counted apart from those on the way.
            graph.budget.admit(max(len(self) - len(graph.ends), len(graph.ends)) + 1)
        if graph.following < _LONGEST_FOLLOWED:
            graph.following += 1
            self[value] = state = self.follow(value)
            graph.following -= 1
        else:
            self[value] = state = graph.followed(self.follow, value)
        return state

    def within(self, follow: Callable[[Any], int], facts: Facts | None = None) -> After:
        """For a part of the mechanic that this comes after."""
        inner = After(self.graph, self.scope, follow, self)
        inner.facts = facts or inner.facts
        return inner

    def facts_around(self) -> list[Facts]:
        """Those of this and of all that it is within, from the inside out."""
        around = self.parent.facts_around() if self.parent is not None else []
        return [self.facts, *around] if self.facts else around


class Asked(NamedTuple):
    """Where a choice is asked, and what is known there."""

    after: After
    function: Any
    # Tells one of the function's calls of `roll` from the others.
    stop: int
    # The variables that are still in use.
    facts: Facts
    # Where a list is among them: all variables that are the same however the choice is reached.
    steady: Facts | None = None


class Graph:
    """`targets[state]` lists where a state leads, in the order of its fork's outcomes."""

    def __init__(self, budget: Budget, *, has_choices: bool = False) -> None:
        self.budget = budget
        self.scope = scope_of(budget)
        self.shared = self.scope.shared
        self.most_outcomes = budget.limits.outcomes
        self.has_choices = has_choices
        self.has_loop = False
        self.start = 0
        self.targets: list[Sequence[int]] = []
        self.forks: list[Fork] = []
        self.ends: dict[int, Any] = {}
        self.gains: dict[Any, Fork] = {}
        # Each function that is explored here, and whether its pieces have been used.
        self.routines: dict[Exploring, bool] = {}
        # Kept only to say where play is stuck: each loop's states, the function and the variables
        # at some stops, and each procedure entered.
        self.loops: list[After] = []
        self.paused: dict[int, tuple[Any, Sequence[str], Sequence[Any]]] = {}
        self.entered: list[tuple[Any, int]] = []
        # Every choice, if they are wanted for a table.
        self.situations: dict[int, Asked] | None = None
        self._waiting: list[tuple[int, Callable[[Any], int]]] = []
        self.following = 0
        self._afters: list[After] = []

    def ending(self, scope: Scope | None = None, *, is_sum: bool = False) -> After:
        """What comes after the whole mechanic."""
        after = After(self, scope or self.scope, self._end)
        after.is_sum = is_sum
        return after

    def _end(self, value: Any) -> int:
        state = len(self.forks)
        self.forks.append(ONWARD)
        self.targets.append(())
        self.ends[state] = value
        return state

    def add(self, fork: Fork, follow: Callable[[Any], int]) -> int:
        """A new state. `follow` will be asked where each outcome leads."""
        state = len(self.forks)
        self.forks.append(fork)
        self.targets.append(())
        self._waiting.append((state, follow))
        return state

    def gaining(self, gain: Any, target: int) -> int:
        """A state that adds to the value, and leads on."""
        self.budget.work -= _STATE_WORK
        self.forks.append(self.gains.get(gain) or self.gains.setdefault(gain, Fork(gain)))
        self.targets.append((target,))
        return len(self.forks) - 1

    def copy_of(self, part: Graph, after: After) -> int:
        """Add another graph's states, with its values going on to `after`, and give its start."""
        first, size = len(self.forks), len(part.forks)
        self.budget.spend(_COPY_WORK * (size + sum(map(len, part.targets)) // 8))
        places = list(range(first, first + size))
        self.forks += part.forks
        self.targets += [()] * size
        for state, value in part.ends.items():
            places[state] = after[value]
        moved = places.__getitem__
        self.targets[first : first + size] = [tuple(map(moved, ways)) for ways in part.targets]
        return places[part.start]

    def followed(self, follow: Callable[[Any], int], value: Any) -> int:
        """`follow(value)`, or a state that stands for it where that would nest too deeply."""
        if self.following >= _LONGEST_FOLLOWED:
            return self.add(ONWARD, lambda _: follow(value))
        self.following += 1
        state = follow(value)
        self.following -= 1
        return state

    def throw_of(
        self, mechanic: Explorable, scope: Scope, *, is_last: bool = False
    ) -> DiceFork | None:
        """The mechanic as one fork, or None if it is to be entered.

        `is_last` says that whatever rolls it has nothing left to do.
        """
        key = (DiceFork, self.shared.keys.of(mechanic))
        throw: DiceFork | None = scope.known.get(key)
        if throw is not None or mechanic._is_best_entered(self, is_last):
            return throw
        if self.has_choices and key in scope.known:
            return None
        budget = self.budget
        before = budget.scope, budget.notes, budget.advice
        budget.scope, work_left = scope, budget.work
        try:
            throw = DiceFork(mechanic, scope, mechanic._odds(budget))
        except (ChoiceOpen, GetsStuck):
            # Best play may yet keep clear of what gets stuck.
            if not (self.has_choices and mechanic._passes_choices):
                raise
        except LimitExceeded:
            # The advice should be about whatever used up the work.
            if work_left < budget.limits.work // 2:
                budget.advice = before[2]
                budget.spend(0)
            raise
        finally:
            budget.scope, budget.notes, budget.advice = before
        scope.known[key] = throw
        return throw

    def enter(self, mechanic: Explorable, after: After) -> int:
        """The state in which a mechanic begins."""
        key = self.shared.keys.of(mechanic)
        state: int | None = after.seen.get(key)
        if state is None:
            if after.is_sum and mechanic._counts_rounds and self.has_choices:
                state = mechanic._enter(self, after)
            elif throw := self.throw_of(mechanic, after.scope, is_last=True):
                state = self.add(throw, after.__getitem__)
            else:
                state = self.followed(lambda after: mechanic._enter(self, after), after)
                self.entered.append((mechanic, state))
            after.seen[key] = state
        return state

    def _explore(self) -> None:
        budget, keys, waiting = self.budget, self.shared.keys, self._waiting
        forks, targets = self.forks, self.targets
        done = 0
        while waiting:
            state, follow = waiting.pop()
            outcomes = forks[state].outcomes
            budget.work -= _STATE_WORK + _WAY_WORK * len(outcomes)
            if budget.work < 0:
                budget.spend(0)
            ways = targets[state] = tuple(map(follow, outcomes))
            if len(ways) < len(outcomes):
                raise StopIteration  # It came from the user's code, and map() took it for the end.
            done += 1
            if not done % _REPORT_EVERY:
                budget.spend(keys.work())
                budget.report("Exploring", done)
        budget.spend(keys.work())

    def rankings(self) -> list[Ranking]:
        """Pass on the notes of all that is thrown here, and give the orders of its symbols."""
        rankings: list[Ranking] = []
        for fork in dict.fromkeys(self.forks):
            if type(fork) is DiceFork:
                self.budget.note(notes_of(fork.odds))
                note_order(rankings, fork.odds._ranking)
        return rankings

    def let_go(self) -> None:
        """Free what was needed only to explore."""
        for after in self._afters:
            after.clear()
            after.seen.clear()
        self.loops, self.paused, self.entered, self._afters = [], {}, [], []

    def where(self, states: Collection[int]) -> tuple[str, bool] | None:
        """Words for one of these states, and whether it is a state of a loop."""
        for loop in reversed(self.loops):
            for value, state in loop.items():
                if state in states:
                    return f"the state {shown(value)}", True
        for part, state in reversed(self.entered):
            if state in states:
                return shown(part), False
        for state, (function, names, values) in self.paused.items():
            if state in states:
                named = [
                    f"{name}={shown(value)}"
                    for name, value in zip(names, values, strict=True)
                    if name[0] != "." and value is not ...
                ]
                return f"{shown(function)}(){' with ' * bool(named)}{', '.join(named)}", False
        return None


def explored(budget: Budget, begin: Callable[[Graph], int], *, has_choices: bool = False) -> Graph:
    """The whole graph, from the state that `begin` adds to it."""
    while True:
        graph = Graph(budget, has_choices=has_choices)
        graph.shared.graphs.append(graph)
        try:
            graph.start = begin(graph)
            graph._explore()
            for routine in list(graph.routines):
                routine.check(graph)
        except Restart:
            continue
        except Exception as error:
            if not sum(routine.retreat(graph, error) for routine in graph.routines):
                raise
        else:
            return graph
        finally:
            graph.shared.graphs.pop()
