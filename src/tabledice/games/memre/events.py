"""What can happen in a game, each told in a sentence."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from tabledice.games.memre.rules import Dots, Equipment, dice
from tabledice.play import Event, counted, event

__all__ = [
    "Bought",
    "Briefed",
    "Damaged",
    "Debriefed",
    "DotLost",
    "Equipped",
    "Flatlined",
    "Forfeited",
    "Forgot",
    "Formatted",
    "Injured",
    "Killed",
    "MissionEnded",
    "Overflowed",
    "Pained",
    "Reallocated",
    "Recalled",
    "RecognitionKept",
    "Recognized",
    "Revived",
    "TestCalled",
    "TestDropped",
    "Tested",
]


@event("Mission {number}: {mission}. Each agent has {dots} dots to place.")
class Briefed(Event):
    number: int
    mission: str
    dots: int


@event("{agent} spends {price} Recognition on a permanent dot of {stat}.")
class Bought(Event):
    agent: str
    stat: str
    price: int


@attrs.frozen
class Formatted(Event):
    """An agent placed their dots for the Mission."""

    agent: str
    dots: Dots

    def __str__(self) -> str:
        return f"{self.agent} is Formatted: {rated(self.dots)}."


@event("{agent} now has {item}.")
class Equipped(Event):
    agent: str
    item: Equipment


@event("{agent} must roll {stat} for {what}, needing {target}+[, using {equipment}].")
class TestCalled(Event):
    agent: str
    stat: str
    what: str
    target: int
    equipment: tuple[Equipment, ...]


@event(gist="{success:success|failure}")
class Tested(Event):
    """An agent rolled for a test. `details` are the extra details to narrate."""

    agent: str
    success: bool
    details: int

    def __str__(self) -> str:
        verdict = "succeeds, and narrates" if self.success else "fails, and the GM narrates"
        extra = f" with {counted(self.details, 'extra detail')}" if self.details else ""
        return f"{self.agent} {verdict}{extra}."


@event("{agent} can no longer make the roll.")
class TestDropped(Event):
    agent: str


@event(gist=None)
class Reallocated(Event):
    """mem:RE gave an agent these new `dots`. `use` counts their uses in this Mission."""

    agent: str
    use: int
    dots: Dots

    def __str__(self) -> str:
        return f"{self.agent} activates mem:RE (use {self.use} this Mission): {rated(self.dots)}."


@attrs.frozen
class Recalled(Event):
    """An agent rolled for the dots `gained` by mem:RE, and must give up `dots_lost`."""

    agent: str
    gained: int
    dots_lost: int

    def __str__(self) -> str:
        cost = f"must lose {counted(self.dots_lost, 'dot')}" if self.dots_lost else "loses nothing"
        return f"{self.agent} rolls {dice(self.gained)} for mem:RE, and {cost}."

    def gist(self) -> str:
        return f"lose {counted(self.dots_lost, 'dot')}" if self.dots_lost else "no loss"


@event("{agent} earns {points} Recognition for {reason}.", gist="{reason}")
class Recognized(Event):
    agent: str
    points: int
    reason: str


@event("{agent} forfeits the {points} Recognition from this Mission's doubles.")
class Forfeited(Event):
    agent: str
    points: int


@event("{agent} is injured.")
class Injured(Event):
    agent: str


@event("The injury is Painful: {agent} now needs {target}+.")
class Pained(Event):
    agent: str
    target: int


@attrs.frozen
class Damaged(Event):
    """An injury was Damaging; with `overflow`, because Physique had no room for more pain."""

    agent: str
    overflow: bool

    def __str__(self) -> str:
        if self.overflow:
            return f"{self.agent}'s Physique can bear no more pain, so the injury is Damaging."
        return f"The injury to {self.agent} is Damaging."


@event("{agent} has more Painful injuries than Physique, so {injuries:turns/turn} Damaging.")
class Overflowed(Event):
    agent: str
    injuries: int


@event("{agent} loses a dot of {name}, leaving {left}.")
class DotLost(Event):
    agent: str
    name: str
    left: int


@event("{agent} forgets {memory}.")
class Forgot(Event):
    agent: str
    memory: str


@event("{agent} is Flat-lined.")
class Flatlined(Event):
    agent: str


@event("{agent} is no longer Flat-lined.")
class Revived(Event):
    agent: str


@event("{agent} is Killed In Action.")
class Killed(Event):
    agent: str


@event("{mission} ends in {success:success|failure}.")
class MissionEnded(Event):
    mission: str
    success: bool


@event("{agent} has {recognition} Recognition, and may spend it before the game ends.")
class Debriefed(Event):
    agent: str
    recognition: int


@event("{agent} keeps {recognition} Recognition.")
class RecognitionKept(Event):
    agent: str
    recognition: int


ALL = tuple(globals()[name] for name in __all__)


def rated(dots: Iterable[tuple[str, int]]) -> str:
    """`Ghost 2, Charm 1`."""
    return ", ".join(f"{name} {number}" for name, number in dict(dots).items())
