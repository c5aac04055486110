"""Rolling with the answers that `roll(choices=...)` was given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import Any, TypeVar

from tabledice._dice.rollable import Rollable, too_deep
from tabledice._limits import Limits
from tabledice._rolls.choices import Chooser, Decision, picked, same_choices
from tabledice._rolls.rolls import Roll
from tabledice._rolls.sources import DiceSource, TableDice
from tabledice._rolls.tray import Tray
from tabledice._values.plain import in_full, shown
from tabledice.errors import InvalidType, InvalidValue, TableDiceError

T = TypeVar("T")


class Answers(Chooser):
    """The answers that were given to `roll`. With `is_record`, they also hold the choices that
    policies make, as `Roll.choices` does."""

    def __init__(self, answers: Iterable[object], *, is_record: bool = False) -> None:
        if isinstance(answers, str | bytes | Set | Mapping) or not isinstance(answers, Iterable):
            raise InvalidType(
                'choices is a list in the order asked, such as choices=["again", "keep"], '
                f"not {shown(answers)}."
            )
        self.answers = in_full(answers, "choices=")
        self._is_record = is_record
        self._used = 0

    @property
    def left(self) -> Sequence[object]:
        return self.answers[self._used :]

    def choose(self, decision: Decision[Any], made: int) -> Any:
        place = made if self._is_record else self._used
        if place >= len(self.answers):
            return super().choose(decision, made)
        self._used = place + 1
        return picked(decision, self.answers[place], f"Choice number {place + 1}")

    def finish(self, made: Sequence[Any]) -> None:
        if self._is_record and same_choices(made, self.answers):
            return
        if self._is_record or self.left:
            raise InvalidValue(
                f"The roll took {self._used} of the {len(self.answers)} choices given, which "
                f"leaves {shown(self.left)} over. Give only the choices that it asks for: one with "
                "a single option is not asked, nor is one that a policy or a plan makes."
            )


def answered(
    mechanic: Rollable[T],
    dice: DiceSource,
    same_dice: Callable[[], DiceSource] | None,
    answers: Answers,
    limits: Limits,
) -> Roll[T]:
    """`same_dice` gives the dice from the start again, where the caller gave faces or a seed."""

    def rolled(dice: DiceSource, answers: Answers) -> Roll[T]:
        tray = Tray(dice, limits)
        tray.chooser = answers
        try:
            value = mechanic._roll(tray)
        except RecursionError:
            raise too_deep() from None
        answers.finish(tray.choices)
        if same_dice and isinstance(dice, TableDice):
            dice.finish()
        return Roll(value, tray, mechanic)

    try:
        return rolled(dice, answers)
    except TableDiceError:
        # `Roll.choices` also holds what policies chose, and must replay the roll all the same.
        if same_dice:
            with suppress(TableDiceError):
                return rolled(same_dice(), Answers(answers.answers, is_record=True))
        raise
