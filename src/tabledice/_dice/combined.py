"""Two mechanics with an operator between them, as in `a + b` or `a < b`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from tabledice._dice.constants import Constant
from tabledice._dice.links import Link
from tabledice._dice.operators import OPERATORS, ORDERS, by_rank, operated
from tabledice._dice.rollable import Rollable, require_mechanic
from tabledice._graph.graph import After, Graph
from tabledice._limits import Budget
from tabledice._odds.combine import pairwise
from tabledice._odds.distribution import Distribution, types_of
from tabledice._odds.sums import summed
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue
from tabledice._values.keys import Keys
from tabledice._values.plain import (
    EXACT_TYPES,
    exact,
    is_number,
    native,
    shown,
)
from tabledice._values.ranking import NATURAL
from tabledice._values.symbols import Symbols
from tabledice.errors import InvalidType, TableDiceError, warn

_SIGNS = {"+": 1, "-": -1}


class Combined(Link):
    __slots__ = ("_operator", "_order", "_other", "_symbol")

    _passes_choices = True

    def __init__(self, source: Rollable[Any], symbol: str, other: Any) -> None:
        self._source, self._chain, self._shortcut = source, None, 0
        self._symbol = symbol
        self._other = operand(other, symbol)
        self._operator = OPERATORS[symbol]
        self._order = source._ranking.merged(self._other._ranking) if symbol in ORDERS else NATURAL

    def _apply(self, left: Any, right: Any) -> Any:
        if type(left) is int and type(right) is int:
            return self._operator(left, right)
        left, right = native(left), native(right)
        try:
            if self._symbol in ORDERS:
                return by_rank(self._operator, self._order, left, right)
            return self._operator(left, right)
        except TableDiceError:
            raise
        except TypeError:
            raise InvalidType(
                f"Cannot work out {shown(left)} {self._symbol} {shown(right)}. "
                "Turn both sides into numbers first, with map()."
            ) from None

    def _follow(self, value: Any, tray: Tray) -> Any:
        right = self._other
        if isinstance(right, Constant):
            # It throws nothing and is always the same, so it needs no note.
            other = right._value
        else:
            other = tray.rolled(tray.place(), right, right._roll(tray))
        if type(value) is int and type(other) is int:
            return self._operator(value, other)
        return self._apply(value, other)

    @property
    def _counts_rounds(self) -> bool:  # type: ignore[override]
        link: Rollable[Any] = self
        while isinstance(link, Combined) and link._symbol == "+":
            if link._other._counts_rounds:
                return True
            link = link._source
        return not isinstance(link, Combined) and link._counts_rounds

    def _enter(self, graph: Graph, after: After) -> int:
        def with_other(left: Any) -> int:
            if gains:
                return graph.gaining(exact(left, "A score"), graph.enter(self._other, after))
            joined = after.within(lambda right: after[self._apply(left, right)], {"so far": left})
            return graph.enter(self._other, joined)

        first = after.within(with_other)
        # Rounds may have no bound, so they are gained one by one rather than remembered.
        gains = first.is_sum = after.is_sum and self._counts_rounds
        return graph.enter(self._source, first)

    def _run(self, budget: Budget) -> list[Combined]:
        """This link, after the uncounted additions and subtractions that lead up to it."""
        run, source = [self], self._source
        while (
            isinstance(source, Combined)
            and self._symbol in _SIGNS
            and source._symbol in _SIGNS
            and source._known_odds(budget) is None
        ):
            run.append(source)
            source = source._source
        return run[::-1]

    def _needs(self, budget: Budget) -> Rollable[Any]:
        source = self._source
        return self._run(budget)[0]._source if isinstance(source, Combined) else source

    def _extend(self, budget: Budget) -> Distribution[Any]:
        run = self._run(budget)
        odds = run[0]._source._odds(budget)
        types, terms = types_of(odds), [(odds, 1)]
        for link in run:
            other = link._other._odds(budget)
            terms.append((other, _SIGNS.get(link._symbol, 1)))
            if types_of(other) is not types:
                types |= types_of(other)
        is_exact = types <= EXACT_TYPES
        if self._symbol in _SIGNS and (is_exact or _are_like_symbols(types)):
            return summed(terms, budget)
        if is_exact:
            return operated(odds, self._symbol, other, budget)
        for link, (other, _) in zip(run, terms[1:], strict=True):
            budget.spend(len(odds) * len(other))
            odds = pairwise(odds, other, link._apply, budget)
        return odds

    def _arguments(self) -> tuple[Any, ...]:
        return (self._symbol, self._other)

    def _key_parts(self, keys: Keys) -> Hashable:
        return self._symbol, keys.of(self._other)

    def _needs_brackets(self) -> bool:
        return self._symbol != "=="

    def _text(self, source: str, bracketed: str) -> str:
        if self._symbol == "==":
            return f"{bracketed}.equals({self._other!r})"
        right = f"({self._other!r})" if isinstance(self._other, Combined) else repr(self._other)
        previous = self._source._symbol if isinstance(self._source, Combined) else "*"
        binds = previous in "*//" or (previous in "+-" and self._symbol not in "*//")
        return f"{source if binds else bracketed} {self._symbol} {right}"


def _are_like_symbols(types: frozenset[type]) -> bool:
    return len(types) == 1 and issubclass(next(iter(types)), Symbols)


def warn_of_joined_numbers(left: Rollable[Any], right: object) -> None:
    """Tuples of numbers that are all as long were most likely meant to add place by place."""
    ours = left._known_faces
    if not ours or not isinstance(ours[0], tuple) or len(ours[0]) < 2:
        return
    theirs: Any = right._known_faces if isinstance(right, Rollable) else (right,)
    if theirs and all(
        isinstance(face, tuple) and len(face) == len(ours[0]) and all(map(is_number, face))
        for face in (*ours, *theirs)
    ):
        warn(
            f"+ joins tuples end to end: {shown(ours[0])} + {shown(theirs[0])} is "
            f"{shown((*ours[0], *theirs[0]))}. To add them place by place, make the faces records "
            "of a subclass of tabledice.Symbols. To keep both, write together(a, b)."
        )


def operand(value: Any, symbol: str) -> Rollable[Any]:
    if type(value) is int:
        return Constant(value)
    if isinstance(value, Rollable):
        return value
    if isinstance(value, NotAValue) or callable(value) or value is None:
        require_mechanic(value, f"What stands beside {symbol}", "Give a number or a mechanic.")
    if is_number(value) and value != value:
        raise InvalidType(f"NaN cannot stand beside {symbol}. Give a number or a mechanic.")
    return Constant(value)
