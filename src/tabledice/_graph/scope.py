"""What one call of `odds` or `solve` has learned, so that equal mechanics are counted once."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._values.keys import Keys

# Stands for every player, where one could be named.
EVERYONE: Any = ...
# To bound the memory, the oldest of the large odds are forgotten.
_LARGE, _MOST_OUTCOMES = 200, 2_000_000


class Policy(NamedTuple):
    """Makes one player's choices, or everyone's, and leaves the rest to the policy around it."""

    function: Callable[[Any], Any]
    by: object = EVERYONE
    outer: Policy | None = None

    def function_for(self, by: object) -> Callable[[Any], Any] | None:
        if self.by is EVERYONE or by is None or by == self.by:
            return self.function
        return self.outer.function_for(by) if self.outer else None


class Shared:
    """The part of what is learned that holds under every policy."""

    def __init__(self) -> None:
        self.keys = Keys()
        # How each function's code is being explored, by the code's id.
        self.routines: dict[Hashable, Any] = {}
        self.last_routine: tuple[Any, Any] = (None, None)
        # The graphs that are being built, and the procedures being counted, outermost first.
        self.graphs: list[Any] = []
        self.procedures: list[tuple[Any, Scope]] = []


class Scope:
    """The odds that are known under one policy. `base` is the scope with none."""

    __slots__ = ("_base", "_large", "_outcomes", "_shared", "_unkeyed", "known", "policy")

    def __init__(self, base: Scope | None = None, policy: Policy | None = None) -> None:
        self._base = base
        self._shared: Shared | None = base.shared if base else None
        self._unkeyed: dict[Hashable, list[Any]] = {}
        # The large odds that are known, oldest first, and how many outcomes they have in all.
        self._large: deque[tuple[Any, Hashable, int]] = deque()
        self._outcomes = 0
        self.policy = policy
        # Odds by mechanic and by key. What else is made once for each key is here under a tuple.
        self.known: dict[Hashable, Any] = {}

    @property
    def base(self) -> Scope:
        return self._base or self

    @property
    def shared(self) -> Shared:
        if self._shared is None:
            self._shared = Shared()
        return self._shared

    def key(self, mechanic: Any, budget: Budget) -> Hashable:
        """None for the first with its outline in a plain count, where a key only costs time."""
        earlier = self._unkeyed.pop(mechanic._outline(), ()) if self._unkeyed else ()
        if not earlier and self._shared is None:
            return None
        keys = self.shared.keys
        for other in earlier:
            if other in self.known:
                self.known[keys.of(other)] = self.known[other]
        key = keys.of(mechanic)
        budget.spend(keys.work())
        return key

    def remember(self, mechanic: Any, key: Hashable, odds: Distribution[Any]) -> None:
        self.known[mechanic] = odds
        if key is not None:
            self.known[key] = odds
        elif not mechanic._is_plain:
            self._unkeyed.setdefault(mechanic._outline(), []).append(mechanic)
        if (size := len(odds)) > _LARGE:
            self._outcomes += size
            while self._outcomes > _MOST_OUTCOMES and self._large:
                oldest, its_key, its_size = self._large.popleft()
                self.known.pop(oldest, None)
                self.known.pop(its_key, None)
                self._outcomes -= its_size
            self._large.append((mechanic, key, size))

    def under(self, function: Callable[[Any], Any], by: object) -> Scope:
        """The scope in which this policy comes first."""
        if self.policy and self.policy.function is function and self.policy.by is by:
            return self
        key = (Policy, self.shared.keys.of((function, by)))
        if key not in self.known:
            self.known[key] = Scope(self.base, Policy(function, by, self.policy))
        scope: Scope = self.known[key]
        return scope


def scope_of(budget: Budget) -> Scope:
    if budget.scope is None:
        budget.scope = Scope()
    scope: Scope = budget.scope
    return scope
