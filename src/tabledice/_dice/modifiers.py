"""Mechanics that wrap one other: labels, policies, rerolls and explosions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from tabledice._dice.combined import Combined
from tabledice._dice.rollable import Rollable
from tabledice._dice.triggers import SUSPICIOUS_RUN, Explosion, Requirement, Reroll
from tabledice._graph.graph import After, Graph
from tabledice._graph.scope import EVERYONE, Policy, scope_of
from tabledice._limits import Budget
from tabledice._odds.combine import mapped, rerolled
from tabledice._odds.distribution import INT, Distribution, types_of, weights_of
from tabledice._odds.sums import exploded
from tabledice._rolls.tray import SecretLabel, Tray, label_text
from tabledice._values.conditions import check_against
from tabledice._values.plain import exact, require_function, require_hashable, shown
from tabledice._values.ranking import NATURAL, Ranking

T = TypeVar("T")

_addend = partial(exact, purpose="An explosion")


class Wrapper(Rollable[T]):
    """Gives the same kind of value as the mechanic inside."""

    __slots__ = ("_inner",)

    _inner: Rollable[T]

    def _core(self) -> Rollable[T]:
        """The first mechanic inside that decides for itself what its values are."""
        inner = self._inner
        while isinstance(inner, Wrapper) and not isinstance(inner, Exploded):
            inner = inner._inner
        return inner

    @property
    def _ranking(self) -> Ranking:
        return self._core()._ranking

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        return self._core()._known_faces

    def _count(self, budget: Budget) -> Distribution[T]:
        return self._inner._odds(budget)

    def _text(self, method: str) -> str:
        inner = self._inner
        return f"({inner!r}).{method}" if isinstance(inner, Combined) else f"{inner!r}.{method}"


class Captioned(Wrapper[T]):
    """Puts an expression and a comment on the `Roll`, when it is the mechanic rolled."""

    __slots__ = ("_caption",)

    def __init__(self, inner: Rollable[T], expression: str, comment: str | None) -> None:
        self._inner = inner
        self._caption = (expression, comment)

    def _roll(self, tray: Tray) -> T:
        return self._inner._roll(tray)

    def _described(self) -> str:
        return f"parse({self._caption[0]!r})"


class Labelled(Wrapper[T]):
    __slots__ = ("_label",)

    _passes_choices = True

    def __init__(self, inner: Rollable[T], label: str) -> None:
        self._inner = inner
        self._label = label_text(label)

    def _roll(self, tray: Tray) -> T:
        outer, tray.label = tray.label, tray.within(self._label)
        value = self._inner._roll(tray)
        tray.label = outer
        return value

    def _count(self, budget: Budget) -> Distribution[T]:
        if type(self._label) is SecretLabel:
            budget.meet_secret()
        return self._inner._odds(budget)

    def _enter(self, graph: Graph, after: After) -> int:
        if type(self._label) is SecretLabel:
            graph.budget.meet_secret()
        return graph.enter(self._inner, after)

    @property
    def _counts_rounds(self) -> bool:  # type: ignore[override]
        return self._inner._counts_rounds

    def _described(self) -> str:
        return self._text(f"label({self._label!r})")


class Played(Wrapper[T]):
    __slots__ = ("_by", "_policy")

    _passes_choices = True

    def __init__(self, inner: Rollable[T], policy: Callable[[Any], Any], by: object) -> None:
        require_function(policy, "played()")
        require_hashable(by)
        self._inner, self._policy, self._by = inner, policy, by

    def _roll(self, tray: Tray) -> T:
        outer, tray.policy = tray.policy, Policy(self._policy, self._by, tray.policy)
        value = self._inner._roll(tray)
        tray.policy = outer
        return value

    def _count(self, budget: Budget) -> Distribution[T]:
        outer = scope_of(budget)
        budget.scope = outer.under(self._policy, self._by)
        odds = self._inner._odds(budget)
        budget.scope = outer
        return odds

    def _enter(self, graph: Graph, after: After) -> int:
        inside = after.within(after.__getitem__)
        inside.scope, inside.is_sum = after.scope.under(self._policy, self._by), after.is_sum
        return graph.enter(self._inner, after if inside.scope is after.scope else inside)

    @property
    def _counts_rounds(self) -> bool:  # type: ignore[override]
        return self._inner._counts_rounds

    def _described(self) -> str:
        by = "" if self._by is EVERYONE else f", by={shown(self._by)}"
        return self._text(f"played({shown(self._policy)}{by})")


class Rerolled(Wrapper[T]):
    __slots__ = ("_rule",)

    def __init__(self, inner: Rollable[T], condition: object, times: int | None) -> None:
        self._inner = inner
        self._rule = Reroll(condition, times)
        check_against(self._rule.test, inner._known_faces)
        self._rule.check_if_quick(inner)

    def _roll(self, tray: Tray) -> T:
        rule, rerolls = self._rule, 0
        while True:
            start = tray.thrown
            value: T = tray.without_choices(self._inner)
            if rerolls == rule.times or not rule.test(value):
                return value
            tray.marks.append(("rerolled", start, tray.thrown))
            tray.wave += 1
            tray.spend(100)
            rerolls += 1
            if rerolls == SUSPICIOUS_RUN:
                rule.check_if_cheap(self._inner, tray)

    def _count(self, budget: Budget) -> Distribution[T]:
        self._rule.check(self._inner, budget)
        odds = self._inner._odds(budget)
        return rerolled(odds, odds, self._rule.test, self._rule.times, budget)

    def _described(self) -> str:
        return self._text(repr(self._rule))


class Given(Rerolled[T]):
    __slots__ = ()

    def __init__(self, inner: Rollable[T], condition: object) -> None:
        self._inner = inner
        self._rule = rule = Requirement(condition)
        check_against(rule.wanted, inner._known_faces)
        rule.check_if_quick(inner)


class Exploded(Wrapper[Any]):
    __slots__ = ("_rule",)

    def __init__(self, inner: Rollable[Any], condition: object, depth: int | None) -> None:
        for face in inner._known_faces or ():
            _addend(face)
        self._inner = inner
        self._rule = Explosion(condition, depth)
        check_against(self._rule.test, inner._known_faces)
        self._rule.check_if_quick(inner)

    @property
    def _ranking(self) -> Ranking:
        return NATURAL

    @property
    def _known_faces(self) -> Sequence[Any]:
        return (0,)

    def _roll(self, tray: Tray) -> Any:
        test, depth = self._rule.settle(self._inner, tray)
        total: Any = 0
        while True:
            start = tray.thrown
            value = tray.without_choices(self._inner)
            total += _addend(value)
            if not depth or not test(value):
                return total
            tray.marks.append(("exploded", start, tray.thrown))
            tray.wave += 1
            tray.spend(100)
            depth -= 1

    def _count(self, budget: Budget) -> Distribution[Any]:
        test, depth = self._rule.settle(self._inner, budget)
        faces = self._inner._odds(budget)
        is_whole = types_of(faces) == INT
        odds = faces if is_whole else mapped(faces, lambda face: 0 + _addend(face), budget)
        exploding = set(map(_addend, filter(test, weights_of(faces))))
        if exploding:
            budget.cut_at(depth)
        return exploded(odds, exploding.__contains__, depth, budget)

    def _described(self) -> str:
        return self._text(repr(self._rule))
