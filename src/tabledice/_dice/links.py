"""Mechanics that carry on from another's value: the chain that they form, map and then.

A chain such as `a + b + c + ...` nests to the left. It is walked in a loop, so that its length
never meets Python's recursion limit.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from tabledice._dice.operators import Clamp
from tabledice._dice.rollable import Rollable, require_mechanic
from tabledice._graph.graph import After, Graph
from tabledice._limits import Budget
from tabledice._odds.combine import clamped, mapped, mixture
from tabledice._odds.distribution import Distribution, types_of, weights_of
from tabledice._rolls.tray import CountsAs, Tray
from tabledice._values.conditions import NotAValue, OneOf, check_against, require_face
from tabledice._values.keys import Keys
from tabledice._values.plain import (
    EXACT_TYPES,
    NUMBER_TYPES,
    require_function,
    require_hashable,
    shown,
)
from tabledice._values.ranking import Ranking, note_order
from tabledice.errors import InvalidType


class Link(Rollable[Any]):
    __slots__ = ("_chain", "_source")

    _source: Rollable[Any]
    _chain: tuple[Rollable[Any], list[Link]] | None

    def _follow(self, value: Any, tray: Tray) -> Any:
        """This link's value, given its source's."""
        raise NotImplementedError

    def _extend(self, budget: Budget) -> Distribution[Any]:
        """This link's odds, once those of `_needs` are known."""
        raise NotImplementedError

    def _arguments(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _key_parts(self, keys: Keys) -> Hashable:
        """What tells it from other links of its class that have the same source."""
        return keys.of(self._arguments()[0])

    def _text(self, source: str, bracketed: str) -> str:
        raise NotImplementedError

    def _needs_brackets(self) -> bool:
        """Whether its text must be bracketed before a method is called on it."""
        return False

    def _needs(self, budget: Budget) -> Rollable[Any]:
        return self._source

    def _unchained(self) -> tuple[Rollable[Any], list[Link]]:
        """Where the chain starts, and the links between there and this one."""
        links = []
        first = self._source
        while isinstance(first, Link):
            links.append(first)
            first = first._source
        links.reverse()
        return first, links

    def _roll(self, tray: Tray) -> Any:
        if self._chain is None:
            self._chain = self._unchained()
        first, links = self._chain
        notes = tray.parts
        start, noted = tray.thrown, len(notes)
        value = first._roll(tray)
        notes.append((first, value, None, start, noted, tray.thrown, len(notes)))
        if links:
            tray.spend(3 * len(links))
            for link in links:
                value = link._follow(value, tray)
                notes.append((link, value, None, start, noted, tray.thrown, len(notes)))
        return self._follow(value, tray)

    def _count(self, budget: Budget) -> Distribution[Any]:
        waiting = []
        needed = self._needs(budget)
        while isinstance(needed, Link) and needed._known_odds(budget) is None:
            waiting.append(needed)
            needed = needed._needs(budget)
        for link in reversed(waiting):
            link._odds(budget)
        return self._extend(budget)

    def __reduce__(self) -> tuple[Any, ...]:
        first, links = self._unchained()
        return _rechained, (first, [(type(link), link._arguments()) for link in (*links, self)])

    def _described(self) -> str:
        first, links = self._unchained()
        text, loose = repr(first), False
        for link in (*links, self):
            text = link._text(text, f"({text})" if loose else text)
            loose = link._needs_brackets()
        return text


def _rechained(mechanic: Rollable[Any], links: list[tuple[Any, tuple[Any, ...]]]) -> Rollable[Any]:
    for kind, arguments in links:
        mechanic = kind(mechanic, *arguments)
    return mechanic


class Mapped(Link):
    __slots__ = ("_function", "_ranking")

    _ranking: Ranking
    _passes_choices = True

    def __init__(self, source: Rollable[Any], function: Callable[[Any], Any]) -> None:
        require_function(function, "map()")
        self._source, self._chain, self._shortcut = source, None, 0
        self._function, self._ranking = function, source._ranking

    def _enter(self, graph: Graph, after: After) -> int:
        return graph.enter(self._source, after.within(lambda value: after[self._follow(value)]))

    def _follow(self, value: Any, tray: Tray | None = None) -> Any:
        result = self._function(value)
        if type(result) not in NUMBER_TYPES:
            _require_value(result)
            require_hashable(result)
        is_clamped = result is not value and type(self._function) is Clamp
        if is_clamped and tray and getattr(self._source, "_sides", 1) > 1:
            tray.marks.append((CountsAs(value, result), tray.thrown - 1, tray.thrown))
        return result

    def _extend(self, budget: Budget) -> Distribution[Any]:
        odds = self._source._odds(budget)
        if isinstance(self._function, Clamp) and types_of(odds) <= EXACT_TYPES:
            return clamped(odds, self._function.low, self._function.high, budget)
        odds = mapped(odds, self._function, budget)
        if not types_of(odds) <= NUMBER_TYPES:
            for result in weights_of(odds):
                _require_value(result)
        return odds

    def _arguments(self) -> tuple[Any, ...]:
        return (self._function,)

    def _text(self, source: str, bracketed: str) -> str:
        if isinstance(self._function, Clamp):
            return f"{bracketed}.{self._function!r}"
        method = "equals" if isinstance(self._function, OneOf) else "map"
        return f"{bracketed}.{method}({shown(self._function)})"


def _require_value(result: object) -> None:
    if isinstance(result, NotAValue):
        raise InvalidType(
            f"map() was given a function that returns {shown(result)}, which has not been "
            "rolled. Use then() to roll what a function returns."
        )


class Then(Link):
    __slots__ = ("_function", "_ranking")

    _ranking: Ranking
    _passes_choices = True

    def __init__(self, source: Rollable[Any], function: Callable[[Any], Rollable[Any]]) -> None:
        require_function(function, "then()")
        self._source, self._chain, self._shortcut = source, None, 0
        self._function, self._ranking = function, source._ranking

    def _next(self, value: Any) -> Rollable[Any]:
        following = self._function(value)
        require_mechanic(
            following,
            "What then()'s function returns",
            "Use map() for a plain value, or wrap it in constant().",
        )
        return following

    def _enter(self, graph: Graph, after: After) -> int:
        def follow(value: Any) -> int:
            return graph.enter(self._next(value), after)

        return graph.enter(self._source, after.within(follow))

    def _follow(self, value: Any, tray: Tray) -> Any:
        tray.wave += 1
        tray.spend(30)
        following = self._next(value)
        return tray.rolled(tray.place(), following, following._roll(tray))

    def _extend(self, budget: Budget) -> Distribution[Any]:
        outcomes = weights_of(self._source._odds(budget)).items()
        budget.spend(20 * len(outcomes))
        rankings: list[Ranking] = []

        def parts() -> Iterator[tuple[int, Distribution[Any]]]:
            for value, weight in outcomes:
                odds = self._next(value)._odds(budget)
                note_order(rankings, odds._ranking)
                yield weight, odds

        odds = mixture(parts(), budget)
        return odds._ordered_like(rankings) if rankings else odds

    def _arguments(self) -> tuple[Any, ...]:
        return (self._function,)

    def _text(self, source: str, bracketed: str) -> str:
        return f"{bracketed}.then({shown(self._function)})"


def equality(mechanic: Rollable[Any], other: Any) -> OneOf:
    if callable(other):
        raise InvalidType(f"equals() takes a value. For a condition write map({shown(other)}).")
    if not isinstance(other, frozenset):
        require_face(other)
    test = OneOf((other,))
    check_against(test, mechanic._known_faces)
    return test
