"""What a game suggests to a player who asks."""

from __future__ import annotations

from typing import Generic

import attrs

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
