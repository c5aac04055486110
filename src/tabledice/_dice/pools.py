"""Pool: several mechanics rolled together, with no value until they are read."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, Literal, NoReturn, TypeVar, overload

from tabledice._dice import changes, pool_reads
from tabledice._dice.base import Mechanic
from tabledice._dice.dice import Die
from tabledice._dice.links import shared_ranking
from tabledice._dice.members import Member, Score, add_members
from tabledice._dice.reading import FACES, TOTAL, Reading
from tabledice._dice.rollable import require_mechanic
from tabledice._dice.tray import Tray
from tabledice._limits import Budget
from tabledice._odds.combine import mapped, mixture
from tabledice._odds.distribution import certain, weighted
from tabledice._odds.hands import Hand, Kind, Window, joined
from tabledice._odds.sums import Numbers, summed
from tabledice._values.conditions import Condition, NotAValue, check_against, predicate
from tabledice._values.plain import is_number, shown, whole
from tabledice._values.ranking import Ranking
from tabledice.errors import InvalidType, InvalidValue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")


class _Unread(InvalidType, AttributeError):
    """An AttributeError too, so that hasattr() still works on a pool."""


class Pool(NotAValue, Generic[T_co]):
    """Dice rolled together. Changes apply in the order written; reading gives a mechanic."""

    __slots__ = ("_origins", "_ranking")

    # The distinct mechanics that its dice are thrown as, in the order written.
    _origins: tuple[Mechanic[Any], ...]
    _ranking: Ranking
    # Whether its values are the last faces in the record, as they fell.
    _is_one_numbered_throw = False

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

    def discard(self, condition: Condition[T_co]) -> Pool[T_co]:
        """Without the dice that meet the condition."""
        test = predicate(condition)
        check_against(test, self._known_faces)
        return self._changed(changes.Discard(test))

    def reroll(self, condition: Condition[T_co], times: int | None = 1) -> Pool[T_co]:
        """Throw again the dice that meet the condition, each up to `times` times (None: no cap)."""
        return self._changed(changes.RerollDice(condition, times))

    def explode(self, condition: Condition[T_co] = None, depth: int | None = None) -> Pool[T_co]:
        """Add a die for each that meets the condition (by default, that shows its highest face).

        The extra dice explode too. `depth` caps how many one die can add, as for a single die.
        """
        return self._changed(changes.ExplodeDice(condition, depth))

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
    def sum(self) -> Mechanic[Any]:
        """The total of the dice, 0 if there are none."""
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
        return _Joined((*self._parts, *other._parts))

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
        if isinstance(k, NotAValue):
            raise InvalidType(
                f"Roll the number to keep or drop first: {shown(k)}.then(lambda k: ...)."
            )
        size = whole(k, f"The number of dice to {'keep' if keep else 'drop'}")
        return self._changed(changes.Cut(Window(keep, highest, size)))

    def _changed(self, change: changes.Change) -> Pool[T_co]:
        return _Changed(self, change)

    @property
    def _parts(self) -> tuple[Pool[T_co], ...]:
        return (self,)

    @property
    def _known_faces(self) -> Sequence[Any] | None:
        known = [origin._known_faces for origin in self._origins]
        return None if None in known else [face for faces in known for face in faces or ()]

    # What each kind of pool defines. Rolling and counting must agree.

    def _members(self, tray: Tray) -> list[Member]:
        raise NotImplementedError

    def _values(self, tray: Tray) -> Sequence[Any]:
        return [member[0] for member in self._members(tray)]

    def _hand(self, budget: Budget) -> Hand:
        raise NotImplementedError

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        """The odds of the dice's total score. It needs no hand, so it is far cheaper."""
        raise NotImplementedError


class _Dice(Pool[T]):
    __slots__ = ("_die", "_is_one_numbered_throw", "_size")

    def __init__(self, size: int | Mechanic[int], die: Mechanic[T]) -> None:
        self._size = size
        self._die = die
        self._origins = (die,)
        self._ranking = die._ranking
        self._is_one_numbered_throw = isinstance(die, Die) and die._numbered and die._sides > 1

    def _rolled_size(self, tray: Tray) -> int:
        if isinstance(self._size, int):
            return self._size
        size = _size(self._size._roll(tray))
        tray.wave += 1
        return size

    def _members(self, tray: Tray) -> list[Member]:
        return add_members([], self._die, self._rolled_size(tray), tray)

    def _values(self, tray: Tray) -> Sequence[Any]:
        if isinstance(self._die, Die):
            return tray.throw(self._die, self._rolled_size(tray))
        return super()._values(tray)

    def _sizes(self, budget: Budget) -> Numbers:
        if isinstance(self._size, int):
            return certain(self._size)
        return mapped(self._size._odds(budget), _size, budget)

    def _hand(self, budget: Budget) -> Hand:
        sizes = self._sizes(budget)
        if not any(sizes._weights):
            return Hand([], certain(()))
        counts = weighted({(n,): weight for n, weight in sizes._weights.items()}, sizes._total)
        return Hand([Kind(self._die, self._die._odds(budget))], counts)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        if isinstance(self._size, int) and self._size:
            return summed([(score(Kind(self._die, self._die._odds(budget))), self._size)], budget)
        sizes = self._sizes(budget)
        if not any(sizes._weights):
            return certain(0)
        each = score(Kind(self._die, self._die._odds(budget)))
        budget.admit(max(sizes._weights) * (len(each) - 1))
        budget.foresee(sum(n * n for n in sizes._weights) * (len(each) - 1) // 32)
        return mixture(
            ((w, summed([(each, n)], budget)) for n, w in sizes._weights.items()), budget
        )

    def _described(self) -> str:
        return f"pool({shown(self._size)}, {self._die!r})"


class _Joined(Pool[Any]):
    __slots__ = ("_parts",)

    _parts: tuple[Pool[Any], ...]

    def __init__(self, parts: tuple[Pool[Any], ...]) -> None:
        self._parts = parts
        self._origins = tuple(dict.fromkeys([die for part in parts for die in part._origins]))
        self._ranking = shared_ranking(self._origins)

    def _members(self, tray: Tray) -> list[Member]:
        return [member for part in self._parts for member in part._members(tray)]

    def _hand(self, budget: Budget) -> Hand:
        return joined((changes.open_hand(part, budget) for part in self._parts), budget)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        return summed([(part._tally(score, budget), 1) for part in self._parts], budget)

    def _described(self) -> str:
        return f"({' + '.join(map(repr, self._parts))})"


class _Changed(Pool[Any]):
    __slots__ = ("_change", "_inner")

    def __init__(self, inner: Pool[Any], change: changes.Change) -> None:
        self._inner = inner
        self._change = change
        self._origins = inner._origins
        self._ranking = inner._ranking
        change.check_early(inner)

    def _members(self, tray: Tray) -> list[Member]:
        members = self._inner._members(tray)
        tray.spend(10 + 4 * len(members))
        return self._change.roll(members, self._inner, tray)

    def _values(self, tray: Tray) -> Sequence[Any]:
        values = self._change.values(self._inner, tray)
        return super()._values(tray) if values is None else values

    def _hand(self, budget: Budget) -> Hand:
        return self._change.hand(self._inner, budget)

    def _tally(self, score: Score, budget: Budget) -> Numbers:
        return self._change.tally(self._inner, score, budget)

    def _described(self) -> str:
        return f"{self._inner!r}.{self._change!r}"


def pool(n: int | Mechanic[int], die: Mechanic[T]) -> Pool[T]:
    """`n` rolls of `die`, which may be any mechanic. `n` may be 0, or itself rolled."""
    require_mechanic(die, "The die of a pool", "Write pool(4, d6).")
    return _Dice(n if isinstance(n, Mechanic) else whole(n, "The number of dice"), die)


def _size(rolled: Any) -> int:
    if is_number(rolled) and not isinstance(rolled, float) and rolled.denominator == 1:
        rolled = int(rolled)
    if type(rolled) is int and rolled < 0:
        raise InvalidValue(
            f"A pool's size was rolled as {shown(rolled)}, a negative number of dice. "
            "Keep it at 0 or more, as with clamp(0)."
        )
    return whole(rolled, "The rolled number of dice")


def _require_pool(value: object, purpose: str) -> None:
    if not isinstance(value, Pool):
        raise InvalidType(
            f"{purpose} takes another pool, not {shown(value)}. One die is pool(1, d6). "
            "To do arithmetic, read the pool first, as with .sum()."
        )
