"""Mechanic, the immutable description of something to roll."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar, overload

from tabledice._dice import links, modifiers, operators
from tabledice._dice.answers import Answers, answered
from tabledice._dice.combined import Combined, operand, warn_of_joined_numbers
from tabledice._dice.constants import Constant
from tabledice._dice.rollable import Rollable, too_deep
from tabledice._dice.samples import drawn_if_quicker
from tabledice._dice.together import Together
from tabledice._graph.scope import EVERYONE
from tabledice._limits import DEFAULT_LIMITS, Budget, Limits, chosen
from tabledice._odds.distribution import Distribution
from tabledice._rolls.choices import Decision
from tabledice._rolls.quick import (
    ROLLS_BEFORE_A_SHORTCUT,
    QuickRoll,
    Shortcut,
    are_ample,
    shortcut_for,
)
from tabledice._rolls.rolls import Roll
from tabledice._rolls.sources import (
    SYSTEM,
    DiceSource,
    SeededDice,
    SystemDice,
    TableDice,
    source_from,
)
from tabledice._rolls.tray import Tray
from tabledice._values.conditions import Condition, NotAValue
from tabledice._values.plain import shown, whole
from tabledice._values.symbols import Symbols
from tabledice.errors import InvalidType

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")
T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
Joinable = TypeVar("Joinable", bound=str | tuple[object, ...])
Counts = TypeVar("Counts", bound=Symbols)

Whole: TypeAlias = "int | Mechanic[int]"
Rational: TypeAlias = "int | Fraction | Mechanic[int | Fraction]"
Real: TypeAlias = "float | Fraction | Mechanic[float | Fraction]"

_OUR_DICE = (SeededDice, SystemDice)


class Mechanic(Rollable[T_co]):
    """Something to roll, count, or answer with real dice. Every mention is a fresh roll."""

    __slots__ = ()

    def roll(
        self,
        source: DiceSource | None = None,
        *,
        seed: int | str | None = None,
        faces: Iterable[object] | None = None,
        choices: Iterable[object] | None = None,
        limits: Limits | None = None,
    ) -> Roll[T_co]:
        """Roll once: from a source, a seed, the faces thrown at a table, or else at random.

        `choices` answers the choices in it, in the order asked.
        """
        plain = source is None and seed is None and faces is None
        dice = SYSTEM if plain else source_from(source, seed, faces)
        if choices is not None:
            again = (
                None
                if plain or source is not None
                else partial(source_from, None, seed, getattr(dice, "_faces", None))
            )
            return answered(self, dice, again, Answers(choices), chosen(limits))
        try:
            shortcut = self._shortcut
        except AttributeError:
            shortcut = 0
        if type(shortcut) is Shortcut:
            if (plain or type(dice) in _OUR_DICE) and (limits is None or are_ample(limits)):
                return QuickRoll(self, shortcut, dice._draw)  # type: ignore[attr-defined]
        elif type(shortcut) is int:
            is_due = shortcut == ROLLS_BEFORE_A_SHORTCUT
            self._shortcut = shortcut_for(self) if is_due else shortcut + 1
        tray = Tray(dice, DEFAULT_LIMITS if limits is None else chosen(limits))
        try:
            value = self._roll(tray)
        except RecursionError:
            raise too_deep() from None
        if faces is not None and isinstance(dice, TableDice):
            dice.finish()
        return Roll(value, tray, self)

    def odds(self, *, exact: bool = True, limits: Limits | None = None) -> Distribution[T_co]:
        """The exact chance of every value. With `exact=False`, loops are worked out in floats."""
        limits = chosen(limits)
        counted = getattr(self, "_counted", None)
        if counted is not None and counted[1] == limits:
            return counted[0]  # type: ignore[no-any-return]
        budget = Budget(limits)
        if not exact:
            budget.exact = False
        try:
            odds = self._odds(budget)
        except RecursionError:
            raise too_deep() from None
        budget.admit(len(odds))
        if exact:
            self._counted = odds, limits
        return odds

    def sample(
        self, n: int, *, seed: int | str | None = None, limits: Limits | None = None
    ) -> list[T_co]:
        """The values of `n` rolls, drawn from the odds when counting them is the quicker way."""
        n, limits = whole(n, "The number of samples"), chosen(limits)
        dice = SYSTEM if seed is None else SeededDice(seed)
        if (values := drawn_if_quicker(self, n, dice, limits)) is not None:
            return values
        return [self.roll(dice, limits=limits).value for _ in range(n)]

    def map(self, function: Callable[[T_co], U]) -> Mechanic[U]:
        """The same roll, with `function` applied to its value."""
        return _Mapped(self, function)

    def then(self, function: Callable[[T_co], Mechanic[U]]) -> Mechanic[U]:
        """Roll this, and then the mechanic that `function` makes of its value."""
        return _Then(self, function)

    def label(self, text: str) -> Mechanic[T_co]:
        """Name these dice, in the record and in requests for table dice."""
        return _Labelled(self, text)

    def given(self, condition: Condition[T_co]) -> Mechanic[T_co]:
        """Roll again until the condition holds."""
        return _Given(self, condition)

    def played(
        self, policy: Callable[[Decision[Any]], object], *, by: object = EVERYONE
    ) -> Mechanic[T_co]:
        """The same, with `policy(decision)` making every choice, or those of the player `by`."""
        return _Played(self, policy, by)

    def equals(self, other: object) -> Mechanic[bool]:
        """Whether the value equals a value, or another mechanic's."""
        if isinstance(other, NotAValue):
            return _Combined(self, "==", other)
        return _Mapped(self, links.equality(self, other))

    @overload
    def clamp(
        self: Mechanic[int], low: int | None = None, high: int | None = None
    ) -> Mechanic[int]: ...
    @overload
    def clamp(
        self: Mechanic[int | Fraction],
        low: int | Fraction | None = None,
        high: int | Fraction | None = None,
    ) -> Mechanic[int | Fraction]: ...
    def clamp(self, low: Any = None, high: Any = None) -> Mechanic[Any]:
        """The value, raised to `low` or lowered to `high`. Either may be left out."""
        return _Mapped(self, operators.Clamp(low, high))

    def reroll(self, condition: Condition[T_co], times: int | None = 1) -> Mechanic[T_co]:
        """Roll again while the condition holds, at most `times` times (None: until it stops)."""
        return _Rerolled(self, condition, times)

    @overload
    def explode(
        self: Mechanic[int],
        condition: Callable[[int], object] | int | None = None,
        depth: int | None = None,
    ) -> Mechanic[int]: ...
    @overload
    def explode(
        self: Mechanic[int | Fraction],
        condition: Callable[[int | Fraction], object] | int | Fraction | None = None,
        depth: int | None = None,
    ) -> Mechanic[int | Fraction]: ...
    def explode(self, condition: object = None, depth: int | None = None) -> Mechanic[Any]:
        """Roll again and add while the condition holds (by default, on the highest face).

        `depth` caps the extra rolls. By default it is the least that under one roll in a billion
        reaches.
        """
        return _Exploded(self, condition, depth)

    @overload
    def __add__(self: Mechanic[int], other: Whole) -> Mechanic[int]: ...
    @overload
    def __add__(self: Mechanic[int | Fraction], other: Rational) -> Mechanic[int | Fraction]: ...
    @overload
    def __add__(self: Mechanic[float], other: Real) -> Mechanic[float]: ...
    @overload
    def __add__(
        self: Mechanic[Joinable], other: Joinable | Mechanic[Joinable]
    ) -> Mechanic[Joinable]: ...
    @overload
    def __add__(self: Mechanic[Counts], other: Counts | Mechanic[Counts]) -> Mechanic[Counts]: ...
    def __add__(self, other: Any) -> Mechanic[Any]:
        if self._ranking.places:
            warn_of_joined_numbers(self, other)
        return _Combined(self, "+", other)

    @overload
    def __radd__(self: Mechanic[int], other: int) -> Mechanic[int]: ...
    @overload
    def __radd__(
        self: Mechanic[int | Fraction], other: int | Fraction
    ) -> Mechanic[int | Fraction]: ...
    @overload
    def __radd__(self: Mechanic[float], other: float) -> Mechanic[float]: ...
    @overload
    def __radd__(self: Mechanic[Counts], other: Counts) -> Mechanic[Counts]: ...
    def __radd__(self, other: Any) -> Mechanic[Any]:
        return _Combined(operand(other, "+"), "+", self)

    @overload
    def __sub__(self: Mechanic[int], other: Whole) -> Mechanic[int]: ...
    @overload
    def __sub__(self: Mechanic[int | Fraction], other: Rational) -> Mechanic[int | Fraction]: ...
    @overload
    def __sub__(self: Mechanic[float], other: Real) -> Mechanic[float]: ...
    @overload
    def __sub__(self: Mechanic[Counts], other: Counts | Mechanic[Counts]) -> Mechanic[Counts]: ...
    def __sub__(self, other: Any) -> Mechanic[Any]:
        return _Combined(self, "-", other)

    @overload
    def __rsub__(self: Mechanic[int], other: int) -> Mechanic[int]: ...
    @overload
    def __rsub__(
        self: Mechanic[int | Fraction], other: int | Fraction
    ) -> Mechanic[int | Fraction]: ...
    @overload
    def __rsub__(self: Mechanic[float], other: float) -> Mechanic[float]: ...
    @overload
    def __rsub__(self: Mechanic[Counts], other: Counts) -> Mechanic[Counts]: ...
    def __rsub__(self, other: Any) -> Mechanic[Any]:
        return _Combined(operand(other, "-"), "-", self)

    @overload
    def __mul__(self: Mechanic[int], other: Whole) -> Mechanic[int]: ...
    @overload
    def __mul__(self: Mechanic[int | Fraction], other: Rational) -> Mechanic[int | Fraction]: ...
    @overload
    def __mul__(self: Mechanic[float], other: Real) -> Mechanic[float]: ...
    @overload
    def __mul__(self: Mechanic[Counts], other: Whole) -> Mechanic[Counts]: ...
    def __mul__(self, other: Any) -> Mechanic[Any]:
        return _Combined(self, "*", other)

    @overload
    def __rmul__(self: Mechanic[int], other: int) -> Mechanic[int]: ...
    @overload
    def __rmul__(
        self: Mechanic[int | Fraction], other: int | Fraction
    ) -> Mechanic[int | Fraction]: ...
    @overload
    def __rmul__(self: Mechanic[float], other: float) -> Mechanic[float]: ...
    @overload
    def __rmul__(self: Mechanic[Counts], other: int) -> Mechanic[Counts]: ...
    def __rmul__(self, other: Any) -> Mechanic[Any]:
        return _Combined(operand(other, "*"), "*", self)

    def __truediv__(self: Mechanic[float | Fraction], other: Real) -> Mechanic[Fraction]:
        return _Combined(self, "/", other)

    def __rtruediv__(
        self: Mechanic[float | Fraction], other: float | Fraction
    ) -> Mechanic[Fraction]:
        return _Combined(operand(other, "/"), "/", self)

    def __floordiv__(self: Mechanic[float | Fraction], other: Real) -> Mechanic[int]:
        return _Combined(self, "//", other)

    def __rfloordiv__(self: Mechanic[float | Fraction], other: float | Fraction) -> Mechanic[int]:
        return _Combined(operand(other, "//"), "//", self)

    def __lt__(self, other: object) -> Mechanic[bool]:
        return _Combined(self, "<", other)

    def __le__(self, other: object) -> Mechanic[bool]:
        return _Combined(self, "<=", other)

    def __gt__(self, other: object) -> Mechanic[bool]:
        return _Combined(self, ">", other)

    def __ge__(self, other: object) -> Mechanic[bool]:
        return _Combined(self, ">=", other)

    @overload
    def __neg__(self: Mechanic[int]) -> Mechanic[int]: ...
    @overload
    def __neg__(self: Mechanic[int | Fraction]) -> Mechanic[int | Fraction]: ...
    @overload
    def __neg__(self: Mechanic[Counts]) -> Mechanic[Counts]: ...
    def __neg__(self) -> Mechanic[Any]:
        return _Combined(operand(0, "-"), "-", self)

    def __bool__(self) -> NoReturn:
        raise InvalidType(
            f"{shown(self)} has not been rolled, so it is neither true nor false. Write "
            "`if mechanic.roll().value:`, or `if roll(mechanic):` in a @mechanic procedure."
        )

    def __eq__(self, other: object) -> NoReturn:
        raise InvalidType(
            f"== and != cannot test {shown(self)}, which has not been rolled. Write "
            "mechanic.equals(20) for the test as a mechanic, or a.odds() == b.odds(). To find the "
            "very same mechanic use `is`, and in a record, attrs.field(eq=id)."
        )

    __hash__ = object.__hash__

    if not TYPE_CHECKING:
        # Hidden from type checkers, which should report these slips themselves.

        def _refuse(self, *_):
            raise InvalidType(
                f"{shown(self)} has not been rolled, and has no such operator. Work on its value "
                "with map(), as in d6.map(lambda n: n % 2), or on several in a @mechanic procedure."
            )

        __abs__ = __invert__ = __round__ = __mod__ = __rmod__ = __pow__ = __rpow__ = _refuse
        __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = _refuse


# These kinds know nothing of Mechanic, whose methods make them. Here the two meet.


class _Mapped(links.Mapped, Mechanic[Any]):
    __slots__ = ()


class _Then(links.Then, Mechanic[Any]):
    __slots__ = ()


class _Combined(Combined, Mechanic[Any]):
    __slots__ = ()


class _Together(Together, Mechanic[tuple[Any, ...]]):
    __slots__ = ()


class _Constant(Constant[T_co], Mechanic[T_co]):
    __slots__ = ()


class _Labelled(modifiers.Labelled[T], Mechanic[T]):
    __slots__ = ()


class _Rerolled(modifiers.Rerolled[T], Mechanic[T]):
    __slots__ = ()


class _Given(modifiers.Given[T], Mechanic[T]):
    __slots__ = ()


class _Played(modifiers.Played[T], Mechanic[T]):
    __slots__ = ()


class _Exploded(modifiers.Exploded, Mechanic[Any]):
    __slots__ = ()


def constant(value: U) -> Mechanic[U]:
    """Always this value. No die is thrown."""
    return _Constant(value)


@overload
def together(a: Mechanic[A], /) -> Mechanic[tuple[A]]: ...
@overload
def together(a: Mechanic[A], b: Mechanic[B], /) -> Mechanic[tuple[A, B]]: ...
@overload
def together(a: Mechanic[A], b: Mechanic[B], c: Mechanic[C], /) -> Mechanic[tuple[A, B, C]]: ...
@overload
def together(
    a: Mechanic[A], b: Mechanic[B], c: Mechanic[C], d: Mechanic[D], /
) -> Mechanic[tuple[A, B, C, D]]: ...
@overload
def together(
    a: Mechanic[A], b: Mechanic[B], c: Mechanic[C], d: Mechanic[D], e: Mechanic[E], /
) -> Mechanic[tuple[A, B, C, D, E]]: ...
@overload
def together(
    a: Mechanic[A],
    b: Mechanic[B],
    c: Mechanic[C],
    d: Mechanic[D],
    e: Mechanic[E],
    f: Mechanic[F],
    /,
) -> Mechanic[tuple[A, B, C, D, E, F]]: ...
@overload
def together(*mechanics: Mechanic[T]) -> Mechanic[tuple[T, ...]]: ...
def together(*mechanics: Mechanic[Any]) -> Mechanic[tuple[Any, ...]]:
    """Roll each in turn, and give their values as a tuple."""
    return _Together(mechanics)
