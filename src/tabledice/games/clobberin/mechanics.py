"""The game's single rolls, usable without a session."""

from __future__ import annotations

import functools
import typing
from typing import Literal

import attrs

from tabledice import Mechanic, Roller, d6, mechanic, pool, together
from tabledice.errors import InvalidType, InvalidValue
from tabledice.play import thrown_by, whole_number

SubPlotKind = Literal[
    "Puzzle", "Arch-Enemy", "Great Responsibility", "Self-Doubt", "Loss of Powers", "Dark Secret"
]
PuzzleKind = Literal["Clue", "Science", "Magical", "general"]
RolledPuzzleKind = Literal[PuzzleKind, "choice"]

PUZZLE_KINDS: tuple[PuzzleKind, ...] = typing.get_args(PuzzleKind)

_SUB_PLOT_TABLE: tuple[SubPlotKind, ...] = typing.get_args(SubPlotKind)
_PUZZLE_TABLE: tuple[RolledPuzzleKind, ...] = (*PUZZLE_KINDS, "general", "choice")


@attrs.frozen
class Initiative:
    """The side whose die is higher, or None for a double, and the `face` that it shows."""

    winner: str | None
    face: int


@attrs.frozen
class SubPlot:
    """A Sub-Plot as it is rolled, before it has a place, an enemy or a friend."""

    kind: SubPlotKind
    level: int


def initiative(
    first: str = "A", second: str = "B", *, opening: bool = False
) -> Mechanic[Initiative]:
    """Two named sides throw a d6 each. The `opening` roll of a game is never left a double."""
    for name in (first, second):
        if not isinstance(name, str):
            raise InvalidType(f"A side's name is text, not {name!r}.")
    if first == second:
        raise InvalidValue(f"The two sides need different names, and both are {first!r}.")
    if not isinstance(opening, bool):
        raise InvalidType(f"opening must be true or false, not {opening!r}.")
    return _initiative(first, second, opening)


def new_sub_plot(level: int) -> Mechanic[SubPlot | None]:
    """What one initiative roll brings the last character to act, who has no Sub-Plot yet."""
    return _new_sub_plot(whole_number(level, "level"))


def puzzle_distance() -> Mechanic[int]:
    """How many inches from its character a Puzzle is placed: 2d6 + 6."""
    return pool(2, d6).sum() + 6


def puzzle_kind() -> Mechanic[RolledPuzzleKind]:
    """Clue, Science or Magical on 1 to 3, "general" on 4 or 5, and the owner's "choice" on 6."""
    return d6.map(_puzzle_kind)


def triggers(double: int, level: int) -> bool:
    """Whether a double of this face brings a Sub-Plot to a character of this level."""
    return double <= level


def sub_plot(double: int, level: int, dark_secret: int = 0) -> Mechanic[SubPlot]:
    """The Sub-Plot that a double brings, given the level of any Dark Secret it meets."""
    return d6.map(functools.partial(_sub_plot, double, level, dark_secret))


# A game makes the same roll before every activation.
@functools.lru_cache
def _initiative(first: str, second: str, opening: bool) -> Mechanic[Initiative]:
    throws = together(thrown_by(first, d6.label(first)), thrown_by(second, d6.label(second)))
    opposed = throws.map(functools.partial(_compared, first, second))
    return opposed.reroll(_is_double, times=None) if opening else opposed


def _compared(first: str, second: str, faces: tuple[int, int]) -> Initiative:
    if faces[0] == faces[1]:
        return Initiative(None, faces[0])
    return Initiative(first if faces[0] > faces[1] else second, max(faces))


def _is_double(rolled: Initiative) -> bool:
    return rolled.winner is None


@mechanic
def _new_sub_plot(roll: Roller, level: int) -> SubPlot | None:
    rolled = roll(initiative(), "initiative")
    if _is_double(rolled) and triggers(rolled.face, level):
        return roll(sub_plot(rolled.face, level), "Sub-Plot")
    return None


def _sub_plot(double: int, level: int, dark_secret: int, face: int) -> SubPlot:
    kind = _SUB_PLOT_TABLE[face - 1]
    if kind == "Dark Secret":
        return SubPlot(kind, dark_secret + 1 if dark_secret else level)
    return SubPlot(kind, max(double, dark_secret))


def _puzzle_kind(face: int) -> RolledPuzzleKind:
    return _PUZZLE_TABLE[face - 1]
