"""What can happen in a game, each told in a sentence."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.john.rules import POINTS, Grade
from tabledice.games.john.state import Ambitions
from tabledice.play import Event, Masked, Secret, event

__all__ = [
    "Achieved",
    "AchievedInSecret",
    "AmbitionsWritten",
    "Ate",
    "BidCalled",
    "BidSealed",
    "BidsRevealed",
    "ControlTaken",
    "Died",
    "Exhausted",
    "Injured",
    "Replenished",
    "RolledOff",
    "Slept",
    "TestCalled",
    "Tested",
]


@event("{bidders} must bid for control of John.", gist=None)
class BidCalled(Event):
    bidders: tuple[str, ...]


@event("{voice} seals a bid[ of {amount}].")
class BidSealed(Event):
    voice: str
    amount: Annotated[int | Masked, Secret("voice")]


@attrs.frozen
class BidsRevealed(Event):
    """The last bid came in, and every voice's amount was shown."""

    bids: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return f"The bids are shown: {', '.join(f'{name} {bid}' for name, bid in self.bids)}."


@event("{voices} are tied, and roll off.")
class RolledOff(Event):
    voices: tuple[str, ...]


@event("{voice} controls John, and pays {paid} willpower into the pot.")
class ControlTaken(Event):
    voice: str
    paid: int


@attrs.frozen
class TestCalled(Event):
    """The controller must roll `target` or more, before spending any willpower."""

    voice: str
    what: str
    skill: str | None
    target: int

    def __str__(self) -> str:
        help = f"with {self.skill}" if self.skill else "with no skill to help"
        return f"{self.voice} is tested on {self.what}, and needs {self.target}+ {help}."


@event(gist="{passed:success|failure}")
class Tested(Event):
    """The controller rolled for a test, after spending so much `willpower`."""

    voice: str
    willpower: int
    passed: bool

    def __str__(self) -> str:
        spending = f"spends {self.willpower} willpower and " if self.willpower else ""
        return f"{self.voice} {spending}{'succeeds' if self.passed else 'fails'}."


@event("John eats.")
class Ate(Event):
    """John had a meal."""


@event("John sleeps, and wakes [{wakes}]{wakes:|where he lay down}.")
class Slept(Event):
    """John slept. `wakes` says where he woke, or is None if he did not move."""

    wakes: str | None


@attrs.frozen
class Replenished(Event):
    """Willpower came back. `gains` pairs a voice with how much."""

    gains: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return f"Willpower returns: {', '.join(f'{name} +{gain}' for name, gain in self.gains)}."


@event("John is hurt.")
class Injured(Event):
    """John was hurt."""


@attrs.frozen
class Achieved(Event):
    """A voice scored for an ambition."""

    voice: str
    grade: Grade
    ambition: str

    def __str__(self) -> str:
        points = POINTS[self.grade]
        return f"{self.voice} scores {points} for the {self.grade} ambition: {self.ambition}."


@event("John dies.")
class Died(Event):
    """John died, which ends the game."""


@event("No voice has any willpower left to bid.")
class Exhausted(Event):
    """The voices ran out of willpower, which ends the game."""


@event("{voice} writes their ambitions in secret.")
class AmbitionsWritten(Event):
    voice: str
    ambitions: Annotated[Ambitions | Masked, Secret("voice", referee=True)]


@event("{voice} scores for a secret {grade} ambition[: {ambition}].")
class AchievedInSecret(Event):
    voice: str
    grade: Grade
    ambition: Annotated[str | Masked, Secret("voice", referee=True)]


ALL = tuple(globals()[name] for name in __all__)
