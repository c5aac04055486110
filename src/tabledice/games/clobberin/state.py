"""Where a game stands."""

from __future__ import annotations

from typing import Annotated, ClassVar, Literal

import attrs

from tabledice.games.clobberin.mechanics import RolledPuzzleKind, SubPlotKind
from tabledice.games.clobberin.rules import QUICK, HouseRules, Level, Sheet, spelled
from tabledice.play import Between, Name, counted

Count = Annotated[int, Between(0)]
Phase = Literal["roll", "choose", "act"]


@attrs.frozen
class Puzzle:
    """Open until its owner solves it. Its `place` is inches away, or the name of a fallen enemy."""

    kind: ClassVar[SubPlotKind] = "Puzzle"
    level: Level
    puzzle_kind: RolledPuzzleKind
    place: int | Name

    def __str__(self) -> str:
        what = "Puzzle" if self.puzzle_kind == "choice" else f"{self.puzzle_kind} Puzzle"
        if isinstance(self.place, str):
            return f"a level {self.level} {what}, where {self.place} fell"
        return f"a level {self.level} {what}, placed {self.place} inches away"


@attrs.frozen
class ArchEnemy:
    """Open until its owner has made `level` more attacks on the `enemy`."""

    kind: ClassVar[SubPlotKind] = "Arch-Enemy"
    level: Level
    enemy: Name

    def __str__(self) -> str:
        return f"an Arch-Enemy, {self.enemy}, to attack {counted(self.level, 'time')}"


@attrs.frozen
class GreatResponsibility:
    """Open until its owner, not the `friend`, has activated `level` more times."""

    kind: ClassVar[SubPlotKind] = "Great Responsibility"
    level: Level
    friend: Name

    def __str__(self) -> str:
        return f"a Great Responsibility for {self.friend}, for {counted(self.level, 'activation')}"


@attrs.frozen
class DarkSecret:
    """Open until another Sub-Plot takes its place."""

    kind: ClassVar[SubPlotKind] = "Dark Secret"
    level: Level

    def __str__(self) -> str:
        return f"a level {self.level} Dark Secret"


Unresolved = Puzzle | ArchEnemy | GreatResponsibility | DarkSecret


@attrs.frozen
class Character:
    """One figure. `lost` pairs an ability with the activations that it must still sit out."""

    sheet: Sheet
    side: Name
    status: Literal["Ready", "Activated", "Defeated"] = "Ready"
    sub_plot: Unresolved | None = None
    hinder: Count = 0
    lost: tuple[tuple[Name, Level], ...] = ()

    @property
    def name(self) -> str:
        """The name on the sheet."""
        return self.sheet.name

    @property
    def level(self) -> int:
        """The level on the sheet."""
        return self.sheet.level

    @property
    def entangled(self) -> bool:
        """Whether the character has a Sub-Plot that keeps new ones out."""
        return self.sub_plot is not None and not isinstance(self.sub_plot, DarkSecret)

    def can_use(self, ability: str) -> bool:
        """Whether the character has this ability, and has not lost it."""
        lost = dict(self.lost)
        return any(spelled(a) == spelled(ability) and a not in lost for a in self.sheet.abilities)

    def can_be_readied(self, face: int | None) -> bool:
        """Whether a win with this face may return the character to Ready."""
        return self.status == "Activated" and (face == 6 or (face == 5 and self.can_use(QUICK)))


@attrs.frozen
class Tally:
    """What one side has had so far. `choices` are the doubles on which it named the winner."""

    side: Name
    activations: Count = 0
    readied: Count = 0
    choices: Count = 0
    sub_plots: Count = 0


@attrs.frozen
class State:
    """The game waits for the `side` to roll, to choose the winner of a double, or to act on a win.

    A Puzzle whose kind is still to be chosen comes before any of those. `face` is that of the
    double, or the one that the win may ready with. `winner` is the last side to have won a roll,
    and `last` the last character to be activated or readied. An activation lasts until the next
    roll: `active` is whose it is, and `deeds` counts its attacks and solved Puzzles.
    """

    rules: HouseRules
    characters: tuple[Character, ...]
    tallies: tuple[Tally, Tally]
    side: Name
    phase: Phase = "roll"
    face: Annotated[int, Between(2, 6)] | None = None
    winner: Name | None = None
    last: Name | None = None
    active: Name | None = None
    deeds: Count = 0
    turn: Annotated[int, Between(1)] = 1
    rolls: Count = 0
    ending: Literal["defeat", "time"] | None = None

    @property
    def sides(self) -> tuple[str, str]:
        """The players' names, in seat order."""
        return self.tallies[0].side, self.tallies[1].side

    @property
    def names(self) -> tuple[str, ...]:
        """The characters' names, the defeated too."""
        return tuple(character.name for character in self.characters)

    @property
    def choosing(self) -> Character | None:
        """The first character who has yet to choose the kind of a Puzzle."""
        for character in self.characters:
            plot = character.sub_plot
            if isinstance(plot, Puzzle) and plot.puzzle_kind == "choice":
                return character
        return None

    @property
    def exposed(self) -> Character | None:
        """The character on whom the next Sub-Plot falls, unless they have been defeated."""
        who = self.character(self.last) if self.last else None
        return who if who and who.status != "Defeated" else None

    def character(self, name: str) -> Character:
        """The character with this name."""
        return self.characters[self.names.index(name)]

    def opponent(self, side: str) -> str:
        """The other side."""
        first, second = self.sides
        return second if side == first else first

    def standing(self, side: str) -> list[Character]:
        """The side's characters who are not defeated."""
        return [c for c in self.characters if c.side == side and c.status != "Defeated"]

    def ready(self, side: str) -> list[Character]:
        """The side's Ready characters."""
        return [c for c in self.characters if c.side == side and c.status == "Ready"]

    def burden(self, side: str) -> int:
        """What the side's unresolved Sub-Plots add up to, when a double compares them."""
        levels = [c.sub_plot.level for c in self.standing(side) if c.sub_plot]
        return sum(levels) if self.rules.compare_sub_plots == "levels" else len(levels)
