"""The mechanic that always has one value, and throws no die."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TypeVar

from tabledice._dice.rollable import Rollable
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution, certain
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import NotAValue
from tabledice._values.keys import Keys
from tabledice._values.plain import (
    is_number,
    native,
    require_hashable,
    shown,
)
from tabledice.errors import InvalidType

T_co = TypeVar("T_co", covariant=True)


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
