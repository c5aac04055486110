"""A mechanic's graph with the worth of every state: all that stands behind a plan."""

from __future__ import annotations

import contextlib
import math
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tabledice._dice.base import Mechanic
from tabledice._dice.modifiers import Labelled
from tabledice._graph.backward import worth_of
from tabledice._graph.forward import Chain
from tabledice._graph.graph import Choice, Graph, explored
from tabledice._limits import Budget, Limits
from tabledice._odds.distribution import Distribution
from tabledice._procedures.loops import Rounds
from tabledice._rolls.choices import place_of
from tabledice._values.notes import Notes
from tabledice._values.plain import EXACT_TYPES, exact, is_number, shown
from tabledice._values.ranking import NATURAL
from tabledice.errors import InvalidType, InvalidValue, LimitExceeded, did_you_mean, warn

# About a second of work.
_LONG = 10_000_000


class Question(NamedTuple):
    mechanic: Mechanic[Any]
    score: Callable[[Any], Any] | None
    minimize: bool
    player: object
    exact: bool
    limits: Limits


class _Solving(Budget):
    """Refuses secret rolls, and shows in a terminal how a long solve is going."""

    advice = "Cap any number that can grow without end, solve a smaller case"

    def __init__(self, question: Question) -> None:
        super().__init__(question.limits)
        self.exact = question.exact
        if question.exact:
            self.advice += ", solve in floats with exact=False"
        self._bar: Any = None

    def meet_secret(self) -> None:
        raise InvalidValue(
            "solve() cannot take a secret roll, since its chooser knows all that has been rolled. "
            "Roll it in the open, after the choices that must not know it."
        )

    def report(self, stage: str, done: int, total: int | None = None) -> None:
        if self._bar is None:
            if self.limits.work - self.work < _LONG or not (sys.stderr and sys.stderr.isatty()):
                return
            from tqdm import tqdm

            self._bar = tqdm(unit=" states", unit_scale=True, leave=False)
        if self._bar.desc != stage:
            self._bar.set_description_str(stage, refresh=False)
            self._bar.reset(total)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class Solution:
    def __init__(self, question: Question, *, with_situations: bool = False) -> None:
        self.question = question
        self._sign = -1 if question.minimize else 1
        self._with_situations = with_situations
        self._best: dict[int, int] = {}
        self._cut: list[int | None] = []
        with contextlib.closing(_Solving(question)) as budget:
            self.graph = graph = explored(budget, self._begin, has_choices=True)
            scores = {state: self._score(value) for state, value in graph.ends.items()}
            self._worth = worth_of(graph, scores, self._sign, self._our_side())
        self._rankings = graph.rankings()
        self._notes = budget.notes
        self.value = self._in_score(graph.start, 0)
        graph.let_go()

    def _begin(self, graph: Graph) -> int:
        mechanic = self.question.mechanic
        graph.situations = {} if self._with_situations else None
        after = graph.ending(is_sum=self.question.score is None)
        if mechanic._passes_choices:
            return mechanic._enter(graph, after)
        return graph.enter(mechanic, after)

    def _score(self, value: Any) -> Any:
        function = self.question.score
        score = value if function is None else function(value)
        if type(score) in EXACT_TYPES:
            return score
        if type(score).__module__ == "numpy" and score in (0, 1):
            return int(score)
        if is_number(score) and math.isfinite(score):
            return exact(score, "A score")
        raise InvalidType(
            f"The value {shown(value)} is not a number, so solve() needs a score for it, as in "
            "solve(mechanic, lambda value: value == 'win')."
            if function is None
            else f"A score must be a finite number, or true or false, but that of {shown(value)} "
            f"is {shown(score)}. Have the function return a number for every value."
        )

    def _our_side(self) -> Callable[[object], bool]:
        choices = {fork for fork in self.graph.forks if type(fork) is Choice}
        self.players = players = NATURAL.sorted({choice.by for choice in choices} - {None})
        player = self.question.player
        if player is None:
            if len(players) > 1:
                raise InvalidValue(
                    f"Choices are made by the players {shown(players)}. Say whose score it is, as "
                    f"in solve(..., player={shown(players[0])}). The others then play against them."
                )
            return lambda by: True
        if (place := place_of(player, players)) is not None:
            player = players[place]
        if player not in players and did_you_mean(str(player), map(str, players)):
            warn(
                f"No choice is made by {shown(player)}, so all are made against them. "
                f"Did you mean one of {shown(players)}?"
            )
        return lambda by: by is None or by == player

    def _in_score(self, state: int, gained: Any) -> Any:
        if state in self._worth.endless:
            return -self._sign * math.inf
        return gained + self._sign * self._worth.of(state)

    def worths(self, state: int, gained: Any = 0) -> list[Any]:
        """The mean score after each option of a choice, with what was gained before it."""
        return [self._in_score(target, gained) for target in self.graph.targets[state]]

    def best_place(self, state: int) -> int:
        """Which option is the best at a choice. Where none lets play end, it is the first."""
        if state not in self._best:
            ways, worth = self.graph.targets[state], self._worth
            self._best[state] = 0 if state in worth.endless else ways.index(worth.best(state))
        return self._best[state]

    def followed(self) -> list[Sequence[int]]:
        """Where each state leads with best play. Those that it never reaches lead nowhere."""
        graph = self.graph
        targets: list[Sequence[int]] = [()] * len(graph.targets)
        waiting = [graph.start]
        while waiting:
            state = waiting.pop()
            if not targets[state]:
                ways = graph.targets[state]
                if type(graph.forks[state]) is Choice:
                    ways = (ways[self.best_place(state)],)
                targets[state] = ways
                waiting += ways
        return targets

    @property
    def notes(self) -> Notes:
        """What must be said of how the value was worked out."""
        return self._notes.merged(Notes(approximate=not self.question.exact))

    @property
    def has_choices(self) -> bool:
        return any(type(fork) is Choice for fork in self.graph.forks)

    @cached_property
    def is_chance(self) -> bool:
        """Whether every score is true or false, so that a mean score is a chance."""
        values, score = self.graph.ends.values(), self.question.score
        scores = values if score is None else map(score, values)
        return not self.graph.gains and all(type(found) is bool for found in scores)

    @property
    def rounds(self) -> Rounds | None:
        """The rounds whose number is the value, if it is."""
        mechanic: Any = self.question.mechanic
        while isinstance(mechanic, Labelled):
            mechanic = mechanic._inner
        return mechanic if type(mechanic) is Rounds and self.question.score is None else None

    def odds(self, budget: Budget) -> tuple[Distribution[Any], int | None]:
        """The odds with best play, and the round at which they are cut if they are."""
        graph, outer = self.graph, budget.advice
        budget.advice = "Count in floats with exact=False, estimate the odds with sample()"
        budget.spend(10 * len(graph.targets))
        budget.note(self._notes)
        chain = Chain(graph, self.followed(), budget, budget.exact and self.question.exact)
        odds, cut = (
            chain.totals(cuts=self.rounds is not None) if graph.gains else (chain.ends(), None)
        )
        budget.advice = outer
        return odds._ordered_like(self._rankings), cut

    def cut(self) -> int | None:
        if not self._cut:
            self._cut.append(None)
            with contextlib.suppress(LimitExceeded):
                self._cut[0] = self.odds(Budget(self.question.limits))[1]
        return self._cut[0]
