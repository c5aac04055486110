"""What a game suggests to a player who asks."""

from __future__ import annotations

from fractions import Fraction
from typing import Generic

import attrs

from tabledice._text.words import percent_text
from tabledice.play._moves import Action, StateT


@attrs.frozen
class Advice(Generic[StateT]):
    """A legal `action`. `text` says why it is best, and `assumes` what that takes for granted."""

    action: Action[StateT]
    text: str
    assumes: str = ""

    @property
    def label(self) -> str:
        """The action as a menu shows it."""
        return str(self.action)

    def __str__(self) -> str:
        return f"{self.label}: {self.text} {self.assumes}".rstrip()


def percent(chance: Fraction | float) -> str:
    """`58.33%`. It is 0% or 100% only if the chance is exactly so."""
    return percent_text(*chance.as_integer_ratio())
