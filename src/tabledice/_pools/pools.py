"""Pool: several mechanics rolled together, with no value until they are read."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar, overload

from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic
from tabledice._dice.triggers import Explosion, Reroll
from tabledice._limits import DEFAULT_LIMITS, Budget
from tabledice._math.makeups import Places, Window
from tabledice._pools import capped, changes, pool_kinds, pool_reads, rethrows
from tabledice._pools.members import Checked
from tabledice._pools.poolable import Poolable
from tabledice._pools.reading import FACES, TOTAL, Reading, UsersFold
from tabledice._pools.repeats import RerollRepeats
from tabledice._values.conditions import Condition, NotAValue, check_against, predicate
from tabledice._values.plain import in_full, require_function, shown, whole
from tabledice._values.symbols import Symbols
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
Counts = TypeVar("Counts", bound=Symbols)


class _Unread(InvalidType, AttributeError):
    """An AttributeError too, so that hasattr() still works on a pool."""


class Pool(Poolable, Generic[T_co]):
    """Dice rolled together. Changes apply in the order written; reading gives a mechanic."""

    __slots__ = ()

    def keep_highest(self, k: int = 1) -> Pool[T_co]:
        """Only the `k` highest dice, or all if there are no more than that."""
        return self._cut(True, True, k)

    def keep_lowest(self, k: int = 1) -> Pool[T_co]:
        """Only the `k` lowest dice, or all if there are no more than that."""
        return self._cut(True, False, k)

    def drop_highest(self, k: int = 1) -> Pool[T_co]:
        """All but the `k` highest dice."""
        return self._cut(False, True, k)

    def drop_lowest(self, k: int = 1) -> Pool[T_co]:
        """All but the `k` lowest dice."""
        return self._cut(False, False, k)

    def keep_places(self, *places: int) -> Pool[T_co]:
        """Only the dice at these places in rising order, counted as Python indexes are: 0 is the
        lowest and -1 the highest. A place that the pool is too small for keeps nothing."""
        if not places or any(type(n) is bool or not hasattr(n, "__index__") for n in places):
            raise InvalidType(
                "keep_places() takes whole numbers, as in keep_places(0, -1) for the lowest die "
                f"and the highest, not {shown(places[0] if len(places) == 1 else places)}."
            )
        return self._changed(changes.Cut(Places(tuple(map(operator.index, places)))))

    def discard(self, condition: Condition[T_co]) -> Pool[T_co]:
        """Without the dice that meet the condition."""
        test = predicate(condition)
        check_against(test, self._known_faces)
        return self._changed(changes.Discard(test))

    def distinct(self) -> Pool[T_co]:
        """One die of each face."""
        return self._changed(changes.Distinct())

    def cancel(self, other: Pool[object]) -> Pool[T_co]:
        """The dice that are left once each die of `other` has removed one of the same face."""
        _require_pool(other, "cancel()")
        return self._changed(changes.Cancel(other))

    def map(self, function: Callable[[T_co], T]) -> Pool[T]:
        """Each die or card as `function(face)`, as is any die that is thrown for it later."""
        require_function(function, "map()")
        return _Changed(self, changes.Map(Checked(function, "map()"), self))

    def reroll(
        self,
        condition: Condition[T_co],
        times: int | None = 1,
        up_to: int | None = None,
        *,
        in_all: int | None = None,
        keep_higher: bool = False,
    ) -> Pool[T_co]:
        """Throw again the dice that meet the condition, up to `times` times (None: no cap).

        `up_to` is the most dice that are thrown again each time, the lowest first. `in_all` is
        instead the most rerolls in the whole pool, taken in the order that the dice were thrown.
        With `keep_higher`, each such die is thrown once more and the higher of its faces stands.
        """
        rule = Reroll(condition, times)
        self._require_dice("rerolled")
        check_against(rule.test, self._known_faces)
        if (up_to is not None) + (in_all is not None) + bool(keep_higher) > 1:
            raise InvalidValue("Give reroll() only one of up_to, in_all and keep_higher.")
        if keep_higher:
            if rule.times != 1:
                raise InvalidValue("keep_higher rerolls once. For more, call reroll() again.")
            return self._changed(rethrows.RerollForBetter(rule))
        if in_all is not None:
            if callable(condition) or len(self._origins) != 1:
                self._require_as_thrown("in_all", " To reroll the lowest few, give up_to.")
            cap = _dice(in_all, "in_all")
            return self._changed(capped.Capped(rule.test, cap, rule.times, rerolls=True))
        for die in self._origins:
            rule.check_if_quick(die)
        if up_to is None:
            return self._changed(rethrows.RerollDice(rule))
        return self._changed(capped.RerollSome(rule, _dice(up_to, "up_to")))

    def reroll_lowest(self, k: int = 1) -> Pool[T_co]:
        """Throw the `k` lowest dice again, whatever they show."""
        return self._reroll_end(k, highest=False)

    def reroll_highest(self, k: int = 1) -> Pool[T_co]:
        """Throw the `k` highest dice again, whatever they show."""
        return self._reroll_end(k, highest=True)

    def reroll_repeats(self, times: int | None = None) -> Pool[T_co]:
        """Throw again each die that shows an earlier die's face, until it differs or has been
        rerolled `times` times."""
        self._require_dice("rerolled")
        self._require_as_thrown("reroll_repeats()")
        return self._changed(RerollRepeats(None if times is None else whole(times, "times")))

    def explode(
        self,
        condition: Condition[T_co] = None,
        depth: int | None = None,
        *,
        extra: Callable[[T_co], object] | None = None,
        compound: bool = False,
        in_all: int | None = None,
    ) -> Pool[T_co]:
        """Add a die for each that meets the condition (by default, that shows its highest face).

        The extra dice explode too. `depth` caps how many one die can add, as for a single die.
        At most one of these may be given: `extra(face)` is what each extra die counts as,
        `compound` adds the extra dice to the die that exploded, and `in_all` is the most extra
        dice in the whole pool.
        """
        rule = Explosion(condition, depth)
        self._require_dice("exploded")
        check_against(rule.test, self._known_faces)
        if (extra is not None) + bool(compound) + (in_all is not None) > 1:
            raise InvalidValue("Give explode() only one of extra, compound and in_all.")
        if in_all is not None:
            if len(self._origins) != 1:
                raise InvalidValue(
                    "in_all needs dice of one kind. Explode each kind before joining the pools."
                )
            test = rule.test_for(self._origins[0], Budget(DEFAULT_LIMITS))
            cap = _dice(in_all, "in_all")
            return self._changed(capped.Capped(test, cap, rule.depth, rerolls=False))
        for die in self._origins:
            rule.check_if_quick(die)
        if compound:
            return self._changed(rethrows.Compound(rule))
        if extra is not None:
            require_function(extra, "extra=")
        return self._changed(rethrows.ExplodeDice(rule, extra and Checked(extra, "extra=")))

    @overload
    def read(self, a: Reading[T_co, A], /) -> Mechanic[A]: ...
    @overload
    def read(self, a: Reading[T_co, A], b: Reading[T_co, B], /) -> Mechanic[tuple[A, B]]: ...
    @overload
    def read(
        self, a: Reading[T_co, A], b: Reading[T_co, B], c: Reading[T_co, C], /
    ) -> Mechanic[tuple[A, B, C]]: ...
    @overload
    def read(
        self, a: Reading[T_co, A], b: Reading[T_co, B], c: Reading[T_co, C], d: Reading[T_co, D], /
    ) -> Mechanic[tuple[A, B, C, D]]: ...
    @overload
    def read(
        self,
        a: Reading[T_co, A],
        b: Reading[T_co, B],
        c: Reading[T_co, C],
        d: Reading[T_co, D],
        e: Reading[T_co, E],
        /,
    ) -> Mechanic[tuple[A, B, C, D, E]]: ...
    @overload
    def read(
        self,
        a: Reading[T_co, A],
        b: Reading[T_co, B],
        c: Reading[T_co, C],
        d: Reading[T_co, D],
        e: Reading[T_co, E],
        f: Reading[T_co, F],
        /,
    ) -> Mechanic[tuple[A, B, C, D, E, F]]: ...
    def read(self, *readings: Reading[Any, Any]) -> Mechanic[Any]:
        """The value of a reading, or a tuple of several readings of the same dice."""
        return pool_reads.Read(self, readings)

    @overload
    def sum(self: Pool[int]) -> Mechanic[int]: ...
    @overload
    def sum(self: Pool[float | Fraction]) -> Mechanic[int | Fraction]: ...
    @overload
    def sum(self: Pool[Counts]) -> Mechanic[Counts]: ...
    def sum(self) -> Mechanic[Any]:
        """The total of the dice. With none it is 0, or for `Symbols` the empty record."""
        return pool_reads.Sum(self, (TOTAL,))

    def faces(self) -> Mechanic[tuple[T_co, ...]]:
        """The faces as a tuple, lowest first. A reading is faster to count, where one will do."""
        return pool_reads.Read(self, (FACES,))

    def versus(
        self, other: Pool[object], ties: Literal["ignore", "win", "lose"] = "ignore"
    ) -> Mechanic[tuple[int, int]]:
        """(wins, losses) when both pools are sorted and paired from the highest down."""
        _require_pool(other, "versus()")
        return pool_reads.Versus(self, other, ties)

    def __add__(self, other: Pool[T]) -> Pool[T_co | T]:
        _require_pool(other, "+ on a pool")
        return _Joined((self, other))

    def __bool__(self) -> NoReturn:
        raise InvalidType(self._unread())

    if not TYPE_CHECKING:
        # Hidden from type checkers, which should report these slips themselves.

        def __getattr__(self, name):
            if not name.startswith("_") and hasattr(Mechanic, name):
                raise _Unread(self._unread())
            return object.__getattribute__(self, name)

        def _refuse(self, *_):
            raise InvalidType(self._unread())

        __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __floordiv__ = _refuse
        __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __neg__ = _refuse
        __hash__ = object.__hash__

    def _unread(self) -> str:
        return f"{shown(self)} has no value until it is read. Add .sum(), .faces() or .read(...)."

    def _cut(self, keep: bool, highest: bool, k: int) -> Pool[T_co]:
        size = _dice(k, "The number of dice to keep" if keep else "The number of dice to drop")
        return _Changed(self, changes.Cut(Window(keep, highest, size)))

    def _reroll_end(self, k: int, *, highest: bool) -> Pool[T_co]:
        self._require_dice("rerolled")
        rule, size = Reroll(capped.any_face, 1), _dice(k, "The number of dice to reroll")
        return self._changed(capped.RerollSome(rule, size, highest=highest))

    def _require_dice(self, done: str) -> None:
        if self._has_cards:
            raise InvalidValue(
                f"Cards cannot be {done}, since a drawn card has left its deck. To draw more, use "
                "deck.deal(n) in a @mechanic procedure, and draw from the rest that it gives."
            )

    def _require_as_thrown(self, name: str, fix: str = "") -> None:
        if not isinstance(self, pool_kinds.LikeDice):
            raise InvalidValue(
                f"{name} goes by the order in which like dice were thrown, so it must come "
                f"straight after pool(n, die).{fix}"
            )

    def _changed(self, change: changes.Change) -> Pool[T_co]:
        return _Changed(self, change)


# The kinds of pool know nothing of Pool, whose methods make them. Here the two meet.


class _LikeDice(pool_kinds.LikeDice, Pool[Any]):
    __slots__ = ()


class _Joined(pool_kinds.Joined, Pool[Any]):
    __slots__ = ()


class _Changed(pool_kinds.Changed, Pool[Any]):
    __slots__ = ()


_NO_DIE: Any = object()


@overload
def pool(n: int | Mechanic[int], die: Mechanic[T]) -> Pool[T]: ...
@overload
def pool(n: Iterable[Mechanic[T]], /) -> Pool[T]: ...
def pool(n: Any, die: Any = _NO_DIE) -> Pool[Any]:
    """`n` rolls of `die`, which may be any mechanic. `n` may be 0, or itself rolled.

    Given only a list, as in `pool([d8, d6, d6])`, it is one roll of each.
    """
    if type(n) is int and n >= 0 and isinstance(die, Mechanic):
        return _LikeDice(n, die)
    if die is _NO_DIE:
        dice = _in_a_list(
            n, "pool() takes a number and a die, as in pool(4, d6), or a list of dice"
        )
        for each in dice:
            require_mechanic(each, "Each die of a pool", "Write pool([d8, d6, d6]).")
        return _Joined([_LikeDice(1, each) for each in dice])
    require_mechanic(die, "The die of a pool", "Write pool(4, d6).")
    return _LikeDice(n if isinstance(n, Mechanic) else whole(n, "The number of dice"), die)


def joined(pools: Iterable[Pool[T]]) -> Pool[T]:
    return _Joined(pools)


def fold_together(
    pools: Iterable[Pool[T]],
    start: A,
    step: Callable[[A, T, tuple[int, ...]], A],
    descending: bool = False,
) -> Mechanic[A]:
    """Your own reading of several pools. `step(state, face, counts)` gives the next state, for
    each face that came up in any of them, with how many dice of each pool show it.

    Faces come lowest first, or highest first if `descending`. The value is the last state.
    """
    each = _in_a_list(pools, "fold_together() takes a list of pools")
    for one in each:
        if not isinstance(one, Pool):
            raise InvalidType(
                f"fold_together() takes pools, not {shown(one)}. One die is pool(1, d6)."
            )
    return pool_reads.FoldTogether(each, UsersFold(start, step, descending, "fold_together()"))


def _in_a_list(items: Any, wanted: str) -> tuple[Any, ...]:
    if isinstance(items, str | Set | Mapping) or not isinstance(items, Iterable):
        raise InvalidType(f"{wanted}, not {shown(items)}.")
    return tuple(in_full(items, "A pool"))


def _dice(k: object, purpose: str) -> int:
    if isinstance(k, NotAValue):
        raise InvalidType(f"{purpose} must be rolled first: {shown(k)}.then(lambda k: ...).")
    return whole(k, purpose)


def _require_pool(value: object, purpose: str) -> None:
    if not isinstance(value, Pool):
        raise InvalidType(
            f"{purpose} takes another pool, not {shown(value)}. One die is pool(1, d6). "
            "To do arithmetic, read the pool first, as with .sum()."
        )
