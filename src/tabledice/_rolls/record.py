"""What printing and saving read of a roll."""

from __future__ import annotations

from typing import Any, Protocol

from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.terms import Term
from tabledice._rolls.tray import Visibility


class Record(Protocol):
    @property
    def value(self) -> Any: ...
    @property
    def dice(self) -> tuple[RolledDie, ...]: ...
    @property
    def choices(self) -> tuple[Any, ...]: ...
    @property
    def terms(self) -> tuple[Term, ...]: ...
    @property
    def expression(self) -> str | None: ...
    @property
    def comment(self) -> str | None: ...
    @property
    def visibility(self) -> Visibility: ...
