"""What can happen in a game, each told in a sentence.

No side is the subject of a verb, because its name may be singular or plural.
"""

from __future__ import annotations

from typing import Literal

from tabledice.games.clobberin.mechanics import PuzzleKind, SubPlotKind
from tabledice.games.clobberin.state import Unresolved
from tabledice.play import Event, event

__all__ = [
    "Activated",
    "Attacked",
    "ChoiceGiven",
    "Defeated",
    "DoubleRolled",
    "Friendless",
    "HinderRemoved",
    "Hindered",
    "Idled",
    "InitiativeWon",
    "NothingToLose",
    "PowerLost",
    "PowerReturned",
    "PuzzleChosen",
    "PuzzleDue",
    "Readied",
    "SecretReplaced",
    "SubPlotChanged",
    "SubPlotIgnored",
    "SubPlotResolved",
    "SubPlotRolled",
    "SubPlotTriggered",
    "TimeRanOut",
    "TurnBegan",
]

Outcome = Literal["survived", "defeated", "harmless"]
Reason = Literal["fewer Sub-Plots", "lost the last roll"]


@event("Turn {turn} begins, with everyone Ready.", gist=None)
class TurnBegan(Event):
    turn: int


@event("The last turn is over.", gist=None)
class TimeRanOut(Event):
    """The last turn ended, and the game with it."""


@event(gist="a double")
class DoubleRolled(Event):
    """Both sides rolled this face for initiative."""

    face: int

    def __str__(self) -> str:
        return f"Double {self.face}{' ends the turn' if self.face == 1 else ''}."


@event(gist=None)
class ChoiceGiven(Event):
    """A side is to name the winner of a double."""

    side: str
    reason: Reason

    def __str__(self) -> str:
        if self.reason == "fewer Sub-Plots":
            return f"The choice of winner falls to {self.side}, less burdened by Sub-Plots."
        return f"The choice of winner falls to {self.side}, who did not win the last roll."


@event(gist="won by {side}")
class InitiativeWon(Event):
    """A side won the initiative: `by` the roll, by choice, or as the only one Ready."""

    side: str
    face: int
    by: Literal["roll", "choice", "readiness"]

    def __str__(self) -> str:
        how = {
            "roll": f" with a {self.face}",
            "choice": ", by choice",
            "readiness": ", the only side with anyone Ready",
        }
        return f"Initiative goes to {self.side}{how[self.by]}."


@event(gist=None)
class Idled(Event):
    """The winner had nobody Ready. `passed_to` is the side that acts instead, if any."""

    side: str
    passed_to: str | None

    def __str__(self) -> str:
        then = f"the activation passes to {self.passed_to}" if self.passed_to else "nobody acts"
        return f"With no one Ready for {self.side}, {then}."


@event("{character} activates.", gist=None)
class Activated(Event):
    character: str


@event("{character} is Ready again.", gist=None)
class Readied(Event):
    character: str


@event("A Sub-Plot falls on {character}.", gist="a Sub-Plot for {character}")
class SubPlotTriggered(Event):
    character: str


@event("{character}'s Sub-Plot is {kind}, at level {level}.", gist=None)
class SubPlotRolled(Event):
    character: str
    kind: SubPlotKind
    level: int


@event("{character} already has a Sub-Plot, and ignores the new one.", gist=None)
class SubPlotIgnored(Event):
    character: str


@event("It replaces {character}'s Dark Secret.", gist=None)
class SecretReplaced(Event):
    character: str


@event("{character} now has {sub_plot}.", gist=None)
class SubPlotChanged(Event):
    character: str
    sub_plot: Unresolved


@event("{character}'s {kind} Sub-Plot is resolved.", gist=None)
class SubPlotResolved(Event):
    character: str
    kind: SubPlotKind


@event("It is for {side} to place it, in any direction.", gist=None)
class PuzzleDue(Event):
    side: str


@event("{character} chooses a {kind} Puzzle.", gist=None)
class PuzzleChosen(Event):
    character: str
    kind: PuzzleKind


@event("{character} has no friend to protect, so it turns to Self-Doubt.", gist=None)
class Friendless(Event):
    character: str


@event("Self-Doubt gives {character} {markers:hinder marker/hinder markers}.", gist=None)
class Hindered(Event):
    character: str
    markers: int


@event("{character} loses a hinder marker, and has {left} left.", gist=None)
class HinderRemoved(Event):
    character: str
    left: int


@event("{character} cannot use {ability} for {activations:activation/activations}.", gist=None)
class PowerLost(Event):
    character: str
    ability: str
    activations: int


@event("{character} has no ability to lose.", gist=None)
class NothingToLose(Event):
    character: str


@event("{character} can use {ability} again.", gist=None)
class PowerReturned(Event):
    character: str
    ability: str


@event(gist=None)
class Attacked(Event):
    """An attack in the base game was reported, with its outcome."""

    character: str
    target: str
    outcome: Outcome
    through: str | None

    def __str__(self) -> str:
        through = f" through {self.through}" if self.through else ""
        harmless = ", with no chance of damage" if self.outcome == "harmless" else ""
        return f"{self.character} attacks {self.target}{through}{harmless}."


@event("{character} is defeated.", gist=None)
class Defeated(Event):
    character: str


ALL = tuple(globals()[name] for name in __all__)
