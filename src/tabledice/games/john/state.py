"""Where a game stands."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import attrs

from tabledice.games.john.rules import POINTS, Grade, HouseRules, Sheet
from tabledice.play import Between, Masked, Secret, known

Count = Annotated[int, Between(0)]
Ending = Literal["ambition", "death", "spent"]
Ambitions = tuple[tuple[Grade, str], ...]


@attrs.frozen
class Voice:
    """One player's sheet, counters and sealed bid.

    Under `secret_ambitions` the sheet has no ambitions. They are kept in `secret`, once written.
    """

    sheet: Sheet
    willpower: Count
    achieved: tuple[Grade, ...] = ()
    bid: Annotated[Count | Masked | None, Secret("name")] = None
    secret: Annotated[Ambitions | Masked | None, Secret("name", until="ending", referee=True)] = (
        None
    )

    @property
    def name(self) -> str:
        """The player's name."""
        return self.sheet.name

    @property
    def ambitions(self) -> dict[Grade, str]:
        """The voice's ambitions, by grade. Raises `Hidden` in a view that may not see them."""
        return self.sheet.ambitions if self.secret is None else dict(known(self.secret))

    @property
    def score(self) -> int:
        """The points for every ambition achieved so far."""
        return sum(POINTS[grade] for grade in self.achieved)


@attrs.frozen
class Task:
    """A test that the storyteller has called for, and the skill that applies to it."""

    what: str
    skill: str | None


@attrs.frozen
class State:
    """The game waits for the `bidders`, or else for a roll at the `task`, or else for the story.

    `passed` is how the last test went, until the storyteller moves on from it. The `pot` holds
    the bids that were paid, and `spent` counts the willpower that went on tests.
    """

    rules: HouseRules
    voices: tuple[Voice, ...]
    controller: str | None = None
    bidders: tuple[str, ...] = ()
    task: Task | None = None
    passed: bool | None = None
    pot: Count = 0
    spent: Count = 0
    tests: Count = 0
    ending: Ending | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The voices' names, in seat order."""
        return tuple(voice.name for voice in self.voices)

    @property
    def writing(self) -> tuple[str, ...]:
        """The voices who have yet to write their secret ambitions, which comes before all else."""
        voices = self.voices if self.rules.secret_ambitions else ()
        return tuple(voice.name for voice in voices if voice.secret is None)

    def voice(self, name: str) -> Voice:
        """The voice of the player with this name."""
        return self.voices[self.names.index(name)]

    def can_score(self, name: str, grade: Grade) -> bool:
        """Whether the voice has such an ambition, and has not used it up."""
        voice = self.voice(name)
        used_up = grade == "medium" and not self.rules.repeat_medium and grade in voice.achieved
        return grade in voice.ambitions and not used_up


def with_voice(state: State, name: str, **changes: Any) -> State:
    """The state with changes to one voice."""
    voices = (attrs.evolve(v, **changes) if v.name == name else v for v in state.voices)
    return attrs.evolve(state, voices=tuple(voices))
