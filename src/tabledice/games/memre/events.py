"""What can happen in a game, each told in a sentence."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from tabledice.games.memre.rules import Dots, Equipment, dice
from tabledice.play import Event, counted, event, listed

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


@attrs.frozen
class Briefed(Event):
    """A Mission began, with so many dots for each agent to place."""

    number: int
    mission: str
    dots: int

    def __str__(self) -> str:
        return f"Mission {self.number}: {self.mission}. Each agent has {self.dots} dots to place."


@attrs.frozen
class Bought(Event):
    """An agent spent Recognition on a permanent dot."""

    agent: str
    stat: str
    price: int

    def __str__(self) -> str:
        return f"{self.agent} spends {self.price} Recognition on a permanent dot of {self.stat}."


@attrs.frozen
class Formatted(Event):
    """An agent placed their dots for the Mission."""

    agent: str
    dots: Dots

    def __str__(self) -> str:
        return f"{self.agent} is Formatted: {rated(self.dots)}."


@attrs.frozen
class Equipped(Event):
    """An agent was given an item."""

    agent: str
    item: Equipment

    def __str__(self) -> str:
        return f"{self.agent} now has {self.item}."


@attrs.frozen
class TestCalled(Event):
    """The GM called for a roll, in which a die must show `target` or more."""

    agent: str
    stat: str
    what: str
    target: int
    equipment: tuple[Equipment, ...]

    def __str__(self) -> str:
        using = f", using {listed([str(i) for i in self.equipment])}" if self.equipment else ""
        return f"{self.agent} must roll {self.stat} for {self.what}, needing {self.target}+{using}."


@attrs.frozen
class Tested(Event):
    """An agent rolled for a test. `details` are the extra details to narrate."""

    agent: str
    success: bool
    details: int

    def __str__(self) -> str:
        verdict = "succeeds, and narrates" if self.success else "fails, and the GM narrates"
        extra = f" with {counted(self.details, 'extra detail')}" if self.details else ""
        return f"{self.agent} {verdict}{extra}."

    def gist(self) -> str:
        return "success" if self.success else "failure"


@attrs.frozen
class TestDropped(Event):
    """A test was called off, because its agent can no longer roll."""

    agent: str

    def __str__(self) -> str:
        return f"{self.agent} can no longer make the roll."


@attrs.frozen
class Reallocated(Event):
    """mem:RE gave an agent these new `dots`. `use` counts their uses in this Mission."""

    agent: str
    use: int
    dots: Dots

    def __str__(self) -> str:
        return f"{self.agent} activates mem:RE (use {self.use} this Mission): {rated(self.dots)}."

    def gist(self) -> None:
        return None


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


@attrs.frozen
class Recognized(Event):
    """An agent earned Recognition."""

    agent: str
    points: int
    reason: str

    def __str__(self) -> str:
        return f"{self.agent} earns {self.points} Recognition for {self.reason}."

    def gist(self) -> str:
        return self.reason


@attrs.frozen
class Forfeited(Event):
    """An agent lost the Recognition from this Mission's doubles."""

    agent: str
    points: int

    def __str__(self) -> str:
        return f"{self.agent} forfeits the {self.points} Recognition from this Mission's doubles."


@attrs.frozen
class Injured(Event):
    """An agent took an injury."""

    agent: str

    def __str__(self) -> str:
        return f"{self.agent} is injured."


@attrs.frozen
class Pained(Event):
    """An injury was Painful, and the agent's dice must now show `target` or more."""

    agent: str
    target: int

    def __str__(self) -> str:
        return f"The injury is Painful: {self.agent} now needs {self.target}+."


@attrs.frozen
class Damaged(Event):
    """An injury was Damaging; with `overflow`, because Physique had no room for more pain."""

    agent: str
    overflow: bool

    def __str__(self) -> str:
        if self.overflow:
            return f"{self.agent}'s Physique can bear no more pain, so the injury is Damaging."
        return f"The injury to {self.agent} is Damaging."


@attrs.frozen
class Overflowed(Event):
    """Painful injuries became Damaging, because they outnumbered the agent's Physique."""

    agent: str
    injuries: int

    def __str__(self) -> str:
        turn = "1 turns" if self.injuries == 1 else f"{self.injuries} turn"
        return f"{self.agent} has more Painful injuries than Physique, so {turn} Damaging."


@attrs.frozen
class DotLost(Event):
    """An agent lost a dot of a Stat or a memory, and has so many `left`."""

    agent: str
    name: str
    left: int

    def __str__(self) -> str:
        return f"{self.agent} loses a dot of {self.name}, leaving {self.left}."


@attrs.frozen
class Forgot(Event):
    """An agent lost the last dot of a memory."""

    agent: str
    memory: str

    def __str__(self) -> str:
        return f"{self.agent} forgets {self.memory}."


@attrs.frozen
class Flatlined(Event):
    """An agent was Flat-lined."""

    agent: str

    def __str__(self) -> str:
        return f"{self.agent} is Flat-lined."


@attrs.frozen
class Revived(Event):
    """An agent stopped being Flat-lined."""

    agent: str

    def __str__(self) -> str:
        return f"{self.agent} is no longer Flat-lined."


@attrs.frozen
class Killed(Event):
    """An agent was Killed In Action."""

    agent: str

    def __str__(self) -> str:
        return f"{self.agent} is Killed In Action."


@attrs.frozen
class MissionEnded(Event):
    """A Mission succeeded or failed."""

    mission: str
    success: bool

    def __str__(self) -> str:
        return f"{self.mission} ends in {'success' if self.success else 'failure'}."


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
