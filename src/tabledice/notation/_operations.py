"""Mechanics for notation's own steps, each of which pays for its work."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.links import Link
from tabledice._dice.modifiers import Wrapper
from tabledice._limits import Budget
from tabledice._odds.combine import mapped, pairwise
from tabledice._odds.distribution import Distribution, weights_of
from tabledice._odds.sums import summed
from tabledice._rolls.tray import Tray
from tabledice._values.keys import Keys
from tabledice._values.plain import shown
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._tree import Exact

_WHOLE_WORK = 4
_FRACTION_WORK = 120
_MAKE_FRACTIONS = (arithmetic.divide, arithmetic.power, arithmetic.square_root)
# Past this, a common denominator is larger than the work that it saves.
_FEW_DENOMINATORS = 32


class Costly(Wrapper[Any], Mechanic[Any]):
    """Charges for work in counting `inner` that the engine cannot see."""

    __slots__ = ("_work",)

    def __init__(self, inner: Mechanic[Any], work: int) -> None:
        self._inner = inner
        self._work = work

    def _roll(self, tray: Tray) -> Any:
        return self._inner._roll(tray)

    def _count(self, budget: Budget) -> Distribution[Any]:
        budget.spend(self._work)
        return super()._count(budget)


class Built(Costly):
    """A mechanic that was built in the middle of a roll or a count, either of which pays for it."""

    __slots__ = ()

    def _roll(self, tray: Tray) -> Any:
        tray.spend(self._work)
        return self._inner._roll(tray)


class Operation(Link, Mechanic[Any]):
    """`function` of the source's value, and of `other`'s if there is one.

    A step that was written has the `symbol` of its operator, or the `name` of its function.
    """

    __slots__ = ("_function", "_name", "_others", "_symbol")

    def __init__(
        self,
        source: Mechanic[Any],
        function: Callable[..., Exact],
        *other: Mechanic[Any],
        symbol: str = "",
        name: str = "",
    ) -> None:
        self._source, self._chain, self._shortcut = source, None, 0
        self._function = function
        self._others = other
        self._symbol, self._name = symbol, name

    def _follow(self, value: Any, tray: Tray) -> Exact:
        tray.spend(_FRACTION_WORK // 2)
        others = [tray.rolled(tray.place(), other, other._roll(tray)) for other in self._others]
        return self._function(value, *others)

    def _key_parts(self, keys: Keys) -> Hashable:
        return keys.of((self._function, *self._others))

    def _extend(self, budget: Budget) -> Distribution[Any]:
        left, *others = [part._odds(budget) for part in (self._source, *self._others)]
        function = self._function
        denominators = {value.denominator for odds in (left, *others) for value in weights_of(odds)}
        whole = denominators == {1} and function not in _MAKE_FRACTIONS
        each = _WHOLE_WORK if whole else _FRACTION_WORK
        budget.spend(each * len(left))
        if not others:
            return mapped(left, function, budget)
        right = others[0]
        if (
            function in (arithmetic.add, arithmetic.subtract)
            and len(denominators) <= _FEW_DENOMINATORS
        ):
            budget.spend(each * len(right))
            addend = right if function is arithmetic.add else mapped(right, operator.neg, budget)
            total = summed([(left, 1), (addend, 1)], budget)
            budget.spend(each * len(total))
            return mapped(total, arithmetic.tidy, budget)
        budget.spend(each * len(left) * len(right))
        return pairwise(left, right, function, budget)

    def _text(self, source: str, bracketed: str) -> str:
        return f"{shown(self._function)}({', '.join([source, *map(repr, self._others)])})"
