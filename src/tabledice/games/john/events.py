"""What can happen in a game, each told in a sentence."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.john.rules import POINTS, Grade
from tabledice.games.john.state import Ambitions
from tabledice.play import Event, Masked, Secret, event, listed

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


@attrs.frozen
class BidCalled(Event):
    """Control of John went up for bids among the `bidders`."""

    bidders: tuple[str, ...]

    def __str__(self) -> str:
        return f"{listed(self.bidders)} must bid for control of John."

    def gist(self) -> None:
        return None


@attrs.frozen
class BidSealed(Event):
    """A voice bid. Only that voice is told the `amount`."""

    voice: str
    amount: Annotated[int | Masked, Secret("voice")]

    def __str__(self) -> str:
        amount = "" if isinstance(self.amount, Masked) else f" of {self.amount}"
        return f"{self.voice} seals a bid{amount}."


@attrs.frozen
class BidsRevealed(Event):
    """The last bid came in, and every voice's amount was shown."""

    bids: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return f"The bids are shown: {', '.join(f'{name} {bid}' for name, bid in self.bids)}."


@attrs.frozen
class RolledOff(Event):
    """The highest bids were tied, so these voices rolled for control."""

    voices: tuple[str, ...]

    def __str__(self) -> str:
        return f"{listed(self.voices)} are tied, and roll off."


@attrs.frozen
class ControlTaken(Event):
    """A voice won the bid, and `paid` that much willpower into the pot."""

    voice: str
    paid: int

    def __str__(self) -> str:
        return f"{self.voice} controls John, and pays {self.paid} willpower into the pot."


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


@attrs.frozen
class Tested(Event):
    """The controller rolled for a test, after spending so much `willpower`."""

    voice: str
    willpower: int
    passed: bool

    def __str__(self) -> str:
        spending = f"spends {self.willpower} willpower and " if self.willpower else ""
        return f"{self.voice} {spending}{'succeeds' if self.passed else 'fails'}."

    def gist(self) -> str:
        return "success" if self.passed else "failure"


@attrs.frozen
class Ate(Event):
    """John had a meal."""

    def __str__(self) -> str:
        return "John eats."


@attrs.frozen
class Slept(Event):
    """John slept. `wakes` says where he woke, or is None if he did not move."""

    wakes: str | None

    def __str__(self) -> str:
        return f"John sleeps, and wakes {self.wakes or 'where he lay down'}."


@attrs.frozen
class Replenished(Event):
    """Willpower came back. `gains` pairs a voice with how much."""

    gains: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return f"Willpower returns: {', '.join(f'{name} +{gain}' for name, gain in self.gains)}."


@attrs.frozen
class Injured(Event):
    """John was hurt."""

    def __str__(self) -> str:
        return "John is hurt."


@attrs.frozen
class Achieved(Event):
    """A voice scored for an ambition."""

    voice: str
    grade: Grade
    ambition: str

    def __str__(self) -> str:
        points = POINTS[self.grade]
        return f"{self.voice} scores {points} for the {self.grade} ambition: {self.ambition}."


@attrs.frozen
class Died(Event):
    """John died, which ends the game."""

    def __str__(self) -> str:
        return "John dies."


@attrs.frozen
class Exhausted(Event):
    """The voices ran out of willpower, which ends the game."""

    def __str__(self) -> str:
        return "No voice has any willpower left to bid."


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
