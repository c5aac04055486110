"""Best play: `solve`, and the plan that it gives."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

import attrs
from typing_extensions import TypeVar

from tabledice._dice.answers import Answers
from tabledice._dice.base import Mechanic
from tabledice._dice.rollable import require_mechanic, too_deep
from tabledice._graph.graph import Choice, DiceFork
from tabledice._limits import Budget, Limits, chosen
from tabledice._odds.distribution import Distribution
from tabledice._plans.solutions import Question, Solution
from tabledice._rolls.choices import Chooser, Decision, place_of
from tabledice._rolls.sources import DiceSource, TableDice
from tabledice._rolls.throwable import Throwable
from tabledice._rolls.tray import Tray
from tabledice._values.plain import require_function, shown
from tabledice.errors import ImpureProcedure, InvalidValue

if TYPE_CHECKING:
    from tabledice._plans.strategies import Strategy

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Worth_co = TypeVar("Worth_co", Fraction, float, covariant=True, default=Fraction)


@attrs.frozen(kw_only=True)
class BestOption(Generic[Worth_co]):
    """What `Plan.advice` gives. `values` holds the mean score after each option, with best play
    from then on. An option with which play cannot be made to end is worth an infinite loss."""

    best: Any
    values: Mapping[Any, Worth_co] = attrs.field(hash=False)
    decision: Decision[Any]


class Plan(Mechanic[T_co], Generic[T_co, Worth_co]):
    """What `solve` gives: the mechanic, with every choice made as well as can be."""

    __slots__ = ("_identity", "_solution")

    _derived = ("_solution",)

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._identity = object()

    @property
    def value(self) -> Worth_co:
        """The mean score with best play."""
        value: Worth_co = self._solution.value
        return value

    def advice(
        self, *, faces: Iterable[object] = (), choices: Iterable[object] = ()
    ) -> BestOption[Worth_co]:
        """The best option at the choice that these faces and earlier choices lead to."""
        solution, dice = self._solution, TableDice(faces)
        tray = Tray(dice, solution.question.limits)
        cursor = _Advising(solution, tray, Answers(choices))
        try:
            cursor.roll()
        except _Reached as reached:
            dice.finish()
            options, state = reached.decision.options, cursor.state
            values = dict(zip(options, solution.worths(state, cursor.gained), strict=True))
            best = options[solution.best_place(state)]
            return BestOption(best=best, values=values, decision=reached.decision)
        except RecursionError:
            raise too_deep() from None
        raise InvalidValue(
            "These faces and choices finish the roll, so there is no choice left to advise on. "
            "Give only those that come before the choice."
        )

    def table(self) -> Strategy:
        """The whole strategy: each situation, its best option, and what the next best costs."""
        from tabledice._plans.strategies import strategy_of

        return strategy_of(self._solution)

    def _roll(self, tray: Tray) -> T_co:
        value: T_co = _Cursor(self._solution, tray).roll()
        return value

    def _count(self, budget: Budget) -> Distribution[T_co]:
        return self._solution.odds(budget)[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return solved, (self._solution.question,)

    def _described(self) -> str:
        return f"solve({self._solution.question.mechanic!r})"


class _Echo(DiceSource):
    """Gives each throw of another source a second time."""

    def __init__(self) -> None:
        self.waiting: deque[int] = deque()

    def throw(self, sides: int, count: int) -> list[int]:
        if count > len(self.waiting):
            raise _astray()
        return [self.waiting.popleft() for _ in range(count)]


class _Overheard(DiceSource):
    def __init__(self, source: DiceSource, echo: _Echo) -> None:
        self._source, self._echo = source, echo

    def throw(self, sides: int, count: int) -> list[int]:
        raise NotImplementedError

    def _positions(self, die: Throwable, count: int, label: str | None) -> list[int]:
        positions = self._source._positions(die, count, label)
        self._echo.waiting += positions
        return positions


class _Cursor(Chooser):
    """Finds the state of the graph that a roll has reached, by rolling each fork on the way with
    the same dice, and makes the best choice there."""

    def __init__(self, solution: Solution, tray: Tray) -> None:
        self._solution, self._tray, self._echo = solution, tray, _Echo()
        self.state = solution.graph.start
        self.gained: Any = 0

    def roll(self) -> Any:
        tray = self._tray
        outer = tray.source, tray.policy, tray.chooser
        tray.source, tray.policy, tray.chooser = _Overheard(tray.source, self._echo), None, self
        value = self._solution.question.mechanic._roll(tray)
        tray.source, tray.policy, tray.chooser = outer
        return value

    def choose(self, decision: Decision[Any], made: int) -> Any:
        graph = self._solution.graph
        while type(fork := graph.forks[self.state]) is not Choice:
            ways, place = graph.targets[self.state], 0
            if type(fork) is DiceFork:
                self._again.policy = fork.scope.policy
                place = fork.places.get(fork.mechanic._roll(self._again), len(ways))
            if place >= len(ways):
                raise _astray()
            self.gained += fork.gain
            self.state = ways[place]
        if len(fork.outcomes) != len(decision.options) or self._echo.waiting:
            raise _astray()
        place = self._place(decision, made)
        self.state = graph.targets[self.state][place]
        return decision.options[place]

    @cached_property
    def _again(self) -> Tray:
        return Tray(self._echo, self._tray.limits)

    def _place(self, decision: Decision[Any], made: int) -> int:
        return self._solution.best_place(self.state)

    def cut_of(self, rounds: object) -> Callable[[], int | None] | None:
        return self._solution.cut if rounds is self._solution.rounds else None


class _Reached(Exception):
    def __init__(self, decision: Decision[Any]) -> None:
        self.decision = decision


class _Advising(_Cursor):
    def __init__(self, solution: Solution, tray: Tray, answers: Answers) -> None:
        super().__init__(solution, tray)
        self._answers = answers

    def _place(self, decision: Decision[Any], made: int) -> int:
        if not self._answers.left:
            raise _Reached(decision)
        return place_of(self._answers.choose(decision, made), decision.options) or 0

    def cut_of(self, rounds: object) -> Callable[[], int | None]:
        return lambda: None


def _astray() -> ImpureProcedure:
    return ImpureProcedure(
        "The mechanic no longer does what it did when it was solved. Solve it again after changing "
        "anything that it reads, and take all chance from its `roll` argument."
    )


def solved(question: Question, *, with_situations: bool = False) -> Plan[Any, Any]:
    try:
        return Plan(Solution(question, with_situations=with_situations))
    except RecursionError:
        raise too_deep() from None


@overload
def solve(
    mechanic: Mechanic[T],
    score: Callable[[T], float | Fraction] | None = None,
    *,
    minimize: bool = False,
    player: object = None,
    exact: Literal[True] = True,
    limits: Limits | None = None,
) -> Plan[T, Fraction]: ...
@overload
def solve(
    mechanic: Mechanic[T],
    score: Callable[[T], float | Fraction] | None = None,
    *,
    minimize: bool = False,
    player: object = None,
    exact: Literal[False],
    limits: Limits | None = None,
) -> Plan[T, float]: ...
@overload
def solve(
    mechanic: Mechanic[T],
    score: Callable[[T], float | Fraction] | None = None,
    *,
    minimize: bool = False,
    player: object = None,
    exact: bool,
    limits: Limits | None = None,
) -> Plan[T, Fraction] | Plan[T, float]: ...
def solve(
    mechanic: Mechanic[Any],
    score: Callable[[Any], float | Fraction] | None = None,
    *,
    minimize: bool = False,
    player: object = None,
    exact: bool = True,
    limits: Limits | None = None,
) -> Plan[Any, Any]:
    """The plan with the highest mean of `score(value)`, or of the value itself, where true is 1.

    With `player`, everyone else plays against them. With `exact=False` the work is done in floats,
    which is far quicker where states recur, and right to 1e-9.
    """
    require_mechanic(mechanic, "What solve() is given")
    if score is not None:
        require_function(score, "The score of solve()")
    for name, flag in (("minimize", minimize), ("exact", exact)):
        if not isinstance(flag, bool):
            raise InvalidValue(f"{name} is True or False, not {shown(flag)}.")
    return solved(Question(mechanic, score, minimize, player, exact, chosen(limits)))
