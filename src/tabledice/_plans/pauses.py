"""A roll that has stopped at an open choice, as the one who must choose is shown it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tabledice._dice.answers import Answers
from tabledice._dice.base import Mechanic
from tabledice._limits import Limits
from tabledice._rolls.choices import Decision
from tabledice._rolls.rolled import RolledDie, rolled_dice
from tabledice._rolls.sources import SeededDice, TableDice
from tabledice._rolls.tray import SecretLabel, Tray, Visibility
from tabledice._text.words import player_text, value_text
from tabledice.errors import ChoiceNeeded, ImpureProcedure

_MOST_LISTED = 40


class Pause(NamedTuple):
    """`dice` are all that have been thrown, but for secret ones."""

    decision: Decision[Any]
    dice: tuple[RolledDie, ...]
    visibility: Visibility

    @property
    def question(self) -> str:
        """`Ada, after a throw: keep or again?`"""
        decision = self.decision
        *first, last = map(value_text, decision.options[:_MOST_LISTED])
        if more := len(decision.options[_MOST_LISTED:]):
            first, last = [*first, last], f"one of {more:,} more"
        whose = None if decision.by is None else player_text(decision.by)
        about = [value_text(part) for part in (whose, decision.label) if part]
        return f"{', '.join(about) or 'Choose'}: {', '.join(first)} or {last}?"


class _Noting(Answers):
    last: Decision[Any]

    def choose(self, decision: Decision[Any], made: int) -> Any:
        self.last = decision
        return super().choose(decision, made)


def pause_of(
    mechanic: Mechanic[Any],
    seed: str | None,
    faces: Iterable[object] | None,
    choices: Sequence[object],
    limits: Limits,
) -> Pause:
    """For a roll from this seed or these faces that has raised `ChoiceNeeded`."""
    tray = Tray(TableDice(faces or ()) if seed is None else SeededDice(seed), limits)
    tray.chooser = answers = _Noting(choices)
    with suppress(ChoiceNeeded):
        mechanic._roll(tray)
        raise ImpureProcedure("The mechanic did two different things when given the same dice.")
    dice = rolled_dice(tray.throws, tray.marks)
    open_dice = tuple(die for die in dice if type(die.label) is not SecretLabel)
    return Pause(answers.last, open_dice, tray.visibility)
