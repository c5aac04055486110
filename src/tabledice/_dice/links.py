"""Mechanics that carry on from another's value: operators, map, then and together.

A chain such as `a + b + c + ...` nests to the left. It is walked in a loop, so that its length
never meets Python's recursion limit.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from tabledice._dice.operators import OPERATORS, ORDERS, Clamp, by_rank, operated
from tabledice._dice.rollable import Rollable, require_mechanic
from tabledice._graph.graph import After, Graph
from tabledice._limits import Budget
from tabledice._odds.combine import clamped, mapped, mixture, pairwise, tupled
from tabledice._odds.distribution import Distribution, certain, types_of, weights_of
from tabledice._odds.sums import summed
from tabledice._rolls.tray import CountsAs, Tray
from tabledice._values.conditions import NotAValue, OneOf, check_against, require_face
from tabledice._values.keys import Keys
from tabledice._values.plain import (
    EXACT_TYPES,
    NUMBER_TYPES,
    exact,
    is_number,
    native,
    require_function,
    require_hashable,
    shown,
)
from tabledice._values.ranking import NATURAL, Ranking, note_order
from tabledice._values.symbols import Symbols
from tabledice.errors import InvalidType, TableDiceError, warn

T_co = TypeVar("T_co", covariant=True)

_SIGNS = {"+": 1, "-": -1}


class Constant(Rollable[T_co]):
    __slots__ = ("_value",)

    def __init__(self, value: T_co) -> None:
        if type(value) is not int:
            if isinstance(value, NotAValue):
                raise InvalidType(
                    f"constant() takes a value. Use {shown(value)} itself, without it."
                )
            require_hashable(value)
            value = native(value)
        self._value: T_co = value

    def _roll(self, tray: Tray) -> T_co:
        return self._value

    def _count(self, budget: Budget) -> Distribution[T_co]:
        return certain(self._value)

    # Making these odds is quicker than remembering them.
    _odds = _count

    def _key_in(self, keys: Keys) -> Hashable:
        return Constant, keys.of(self._value)

    def _described(self) -> str:
        return shown(self._value) if is_number(self._value) else f"constant({shown(self._value)})"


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
            loose = isinstance(link, Combined) and link._symbol != "=="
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


class Together(Rollable[tuple[Any, ...]]):
    __slots__ = ("_parts", "_ranking")

    _ranking: Ranking
    _passes_choices = True

    def __init__(self, parts: tuple[Rollable[Any], ...]) -> None:
        for part in parts:
            require_mechanic(part, "Each argument of together()")
        self._parts = parts
        self._ranking = shared_ranking(parts)

    def _roll(self, tray: Tray) -> tuple[Any, ...]:
        tray.spend(8 * len(self._parts))
        return tuple([tray.rolled(tray.place(), part, part._roll(tray)) for part in self._parts])

    def _count(self, budget: Budget) -> Distribution[tuple[Any, ...]]:
        return tupled([part._odds(budget) for part in self._parts], budget)

    def _enter(self, graph: Graph, after: After, so_far: tuple[Any, ...] = ()) -> int:
        if len(so_far) == len(self._parts):
            return after[so_far]
        facts = {"so far": so_far} if so_far else None
        rest = after.within(lambda value: self._enter(graph, after, (*so_far, value)), facts)
        return graph.enter(self._parts[len(so_far)], rest)

    def _described(self) -> str:
        return f"together({', '.join(map(repr, self._parts))})"


def shared_ranking(mechanics: tuple[Rollable[Any], ...]) -> Ranking:
    ranking = NATURAL
    for mechanic in mechanics:
        own = mechanic._ranking
        ranking = own if ranking is NATURAL else ranking.merged(own)
    return ranking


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


def equality(mechanic: Rollable[Any], other: Any) -> OneOf:
    if callable(other):
        raise InvalidType(f"equals() takes a value. For a condition write map({shown(other)}).")
    if not isinstance(other, frozenset):
        require_face(other)
    test = OneOf((other,))
    check_against(test, mechanic._known_faces)
    return test
