"""The kinds of pool that dice make: like dice, joined pools, and a pool with a change."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die
from tabledice._dice.together import shared_ranking
from tabledice._limits import Budget
from tabledice._math.makeups import Batch, Makeup, Merged
from tabledice._odds.batches import NO_DICE, joined
from tabledice._odds.combine import mapped, mixture
from tabledice._odds.distribution import certain, weights_of
from tabledice._odds.sums import Numbers, summed
from tabledice._odds.tallies import Score
from tabledice._pools.changes import Change
from tabledice._pools.members import Member, add_members
from tabledice._pools.poolable import Poolable, uncut, walked_together
from tabledice._pools.rethrows import fresh
from tabledice._rolls.tray import Tray
from tabledice._values.keys import Keys
from tabledice._values.plain import is_number, shown, whole
from tabledice._values.ranking import Ranking
from tabledice.errors import InvalidValue

# Past this many combinations of their sizes, joined pools are walked side by side.
_FEW_SIZES = 64


class LikeDice(Poolable):
    __slots__ = ("_die", "_size")

    def __init__(self, size: int | Mechanic[int], die: Mechanic[Any]) -> None:
        self._size = size
        self._die = die

    def _key_in(self, keys: Keys) -> Hashable:
        size = self._size
        return LikeDice, size if type(size) is int else keys.of(size), keys.of(self._die)

    @property
    def _origins(self) -> tuple[Mechanic[Any], ...]:
        return (self._die,)

    @property
    def _ranking(self) -> Ranking:
        return self._die._ranking

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        return self._die._known_faces

    @property
    def _is_one_numbered_throw(self) -> bool:
        return self._die._numbered_to > 1

    def _rolled_size(self, tray: Tray) -> int:
        if isinstance(self._size, int):
            return self._size
        size = _size(tray.without_choices(self._size))
        tray.wave += 1
        return size

    def _members(self, tray: Tray) -> list[Member]:
        return add_members([], self._die, self._rolled_size(tray), tray)

    def _values(self, tray: Tray) -> Sequence[Any]:
        if isinstance(self._die, Die) and self._die._sides > 1:
            return tray.throw(self._die, self._rolled_size(tray))
        return super()._values(tray)

    def _sizes(self, budget: Budget) -> dict[int, int]:
        if isinstance(self._size, int):
            return {self._size: 1}
        return dict(weights_of(mapped(self._size._odds(budget), _size, budget)))

    def _batch(self, budget: Budget) -> Batch:
        sizes = self._sizes(budget)
        if not any(sizes):
            return NO_DICE
        return Batch([fresh(self._die, budget)], {(n,): weight for n, weight in sizes.items()})

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        if type(self._size) is int and self._size:
            return summed([(score(fresh(self._die, budget)), self._size)], budget)
        sizes = self._sizes(budget)
        if not any(sizes):
            return certain(0)
        each = score(fresh(self._die, budget))
        budget.admit(max(sizes) * (len(each) - 1))
        budget.foresee(sum(n * n for n in sizes) * (len(each) - 1) // 32)
        return mixture(((w, summed([(each, n)], budget)) for n, w in sizes.items()), budget)

    def _described(self) -> str:
        return f"pool({shown(self._size)}, {self._die!r})"


def _size(rolled: Any) -> int:
    if is_number(rolled) and not isinstance(rolled, float) and rolled.denominator == 1:
        rolled = int(rolled)
    if type(rolled) is int and rolled < 0:
        raise InvalidValue(
            f"A pool's size was rolled as {shown(rolled)}, a negative number of dice. "
            "Keep it at 0 or more, as with clamp(0)."
        )
    return whole(rolled, "The rolled number of dice")


class Joined(Poolable):
    __slots__ = ("_origins", "_parts", "_ranking")
    _derived = ("_ranking",)

    _origins: tuple[Mechanic[Any], ...]
    _ranking: Ranking

    def __init__(self, parts: Iterable[Poolable]) -> None:
        self._parts: tuple[Poolable, ...] = tuple(
            [own for part in parts for own in (part._parts if isinstance(part, Joined) else [part])]
        )
        self._origins = tuple(dict.fromkeys([d for part in self._parts for d in part._origins]))
        self._ranking = shared_ranking(self._origins)

    @property
    def _has_cards(self) -> bool:
        return any(part._has_cards for part in self._parts)

    def _thrown(self) -> Iterable[Mechanic[Any]]:
        return [die for part in self._parts for die in part._thrown()]

    def _members(self, tray: Tray) -> list[Member]:
        return [member for part in self._parts for member in part._members(tray)]

    def _alike_as_one(self) -> list[Poolable]:
        sizes: dict[Mechanic[Any], int] = {}
        others = []
        for part in self._parts:
            if isinstance(part, LikeDice) and isinstance(part._size, int):
                sizes[part._die] = sizes.get(part._die, 0) + part._size
            else:
                others.append(part)
        return [*map(LikeDice, sizes.values(), sizes), *others]

    def _batch(self, budget: Budget) -> Batch:
        return joined([uncut(part, budget) for part in self._alike_as_one()], budget)

    def _makeup(self, budget: Budget) -> Makeup:
        parts = walked_together(self._alike_as_one(), self._ranking, budget)
        batches = [part for part in parts if isinstance(part, Batch) and not part.windows]
        if len(batches) == len(parts) and math.prod([len(b.sizes) for b in batches]) <= _FEW_SIZES:
            return joined(batches, budget, by_origin=False)
        return Merged(parts, sum)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        terms = [
            (score(fresh(part._die, budget)), part._size)
            if isinstance(part, LikeDice) and type(part._size) is int and part._size
            else (part._tally(score, budget), 1)
            for part in self._alike_as_one()
        ]
        return summed(terms, budget)

    def _described(self) -> str:
        fixed = [p for p in self._parts if isinstance(p, LikeDice) and isinstance(p._size, int)]
        dice = [part._die for part in fixed if part._size == 1]
        if len(dice) == len(self._parts):
            return f"pool([{', '.join(map(repr, dice))}])"
        return f"({' + '.join(map(repr, self._parts))})"


class Changed(Poolable):
    __slots__ = ("_change", "_inner", "_origins", "_ranking")
    _derived = ("_origins", "_ranking")

    _origins: tuple[Mechanic[Any], ...]
    _ranking: Ranking

    def __init__(self, inner: Poolable, change: Change) -> None:
        self._inner = inner
        self._change = change
        self._origins = change.origins(inner)
        self._ranking = inner._ranking

    def _key_in(self, keys: Keys) -> Hashable:
        return Changed, keys.of(self._inner), keys.of(self._change)

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        origins = self._origins
        return origins[0]._known_faces if len(origins) == 1 else super()._known_faces

    @property
    def _has_cards(self) -> bool:
        return self._inner._has_cards

    def _thrown(self) -> Iterable[Mechanic[Any]]:
        return self._change.thrown(self._inner)

    def _members(self, tray: Tray) -> list[Member]:
        members = self._inner._members(tray)
        tray.spend(10 + 4 * len(members))
        return self._change.roll(members, self._inner, tray)

    def _values(self, tray: Tray) -> Sequence[Any]:
        values = self._change.values(self._inner, tray)
        return super()._values(tray) if values is None else values

    def _batch(self, budget: Budget) -> Batch:
        return self._change.batch(self._inner, budget)

    def _makeup(self, budget: Budget) -> Makeup:
        return self._change.makeup(self._inner, budget)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        total = self._change.tally(self._inner, score, budget)
        return super()._tally(score, budget) if total is None else total

    def _described(self) -> str:
        return f"{self._inner!r}.{self._change!r}"
