"""RolledDie, and how the dice of a roll are made from what its tray noted."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import attrs

from tabledice._rolls.throwable import Criticals, DieKind, kind_of
from tabledice._rolls.tray import AddedTo, CountsAs, Mark, Throw

_FATES: dict[str, dict[str, Any]] = {
    "counted": {"counted": True},
    "exploded": {"exploded": True},
    "dropped": {"dropped": True, "critical": None},
    "rerolled": {"rerolled": True, "critical": None},
}
# Making a RolledDie costs more than rolling it. They never change, so common ones are shared.
MOST_SHARED_SIDES = 100
_MOST_SHARED_FATES = 4096
_fated: dict[tuple[int, str | int], tuple[RolledDie, RolledDie]] = {}


def presumed_kind(die: RolledDie) -> DieKind:
    """For a die that was saved, or made by hand, without its kind."""
    if isinstance(die.face, bool):
        return "coin" if die.sides == 2 else "symbol"
    if isinstance(die.face, int) and 1 <= die.face <= die.sides:
        return "percentile" if die.sides == 100 else "numbered"
    return "fate" if die.sides == 3 and die.face in (-1, 0) else "symbol"


@attrs.frozen(kw_only=True)
class RolledDie:
    """One die as it fell, and what became of it.

    `throw` counts from 1, and goes up when dice had to wait for earlier ones, as rerolls do.
    `counted` marks a die that a reading picked out, such as a success or one of a matching set.
    `counts_as` is None unless the die stands for something other than its face, as under a clamp.
    `critical` marks a die that still stands, and shows a face that `Die.criticals` named.
    `kind`, `critical` and `counts_as` take no part in `==`.
    """

    sides: int
    face: Any
    label: str | None = None
    throw: int = 1
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    counted: bool = False
    kind: DieKind = attrs.field(default=attrs.Factory(presumed_kind, takes_self=True), eq=False)
    critical: Literal["success", "failure"] | None = attrs.field(default=None, eq=False)
    counts_as: Any = attrs.field(default=None, eq=False)

    @property
    def kept(self) -> bool:
        """Whether the die still stands, neither dropped nor rerolled."""
        return not (self.dropped or self.rerolled)


def worth(die: RolledDie) -> Any:
    return die.face if die.counts_as is None else die.counts_as


def implied(die: RolledDie) -> list[str]:
    """The fields that a save may leave out, since a die that is read without them is the same."""
    usual = {"kind": presumed_kind(die), "critical": None, "counts_as": None}
    return [name for name, value in usual.items() if getattr(die, name) == value]


class _Alike(dict[int, RolledDie]):
    """Numbered dice that differ only in their face, by face."""

    def __init__(self, sides: int, label: str | None, throw: int, marks: Criticals | None) -> None:
        self._sides, self._label, self._throw, self._marks = sides, label, throw, marks

    def __missing__(self, face: int) -> RolledDie:
        die = RolledDie(
            sides=self._sides,
            face=face,
            label=self._label,
            throw=self._throw,
            critical=self._marks.of(face) if self._marks else None,
        )
        return self.setdefault(face, die)


# Typed, because a secret label equals the same text that is not secret.
alike_dice = lru_cache(maxsize=512, typed=True)(_Alike)


def rolled_dice(throws: Sequence[Throw], marks: Sequence[Mark]) -> tuple[RolledDie, ...]:
    dice: list[RolledDie] = []
    throw, last_wave = 0, -1
    for die, faces, label, wave in throws:
        if wave != last_wave:
            throw, last_wave = throw + 1, wave
        sides, criticals = die._sides, die._criticals
        if die._numbered and sides <= MOST_SHARED_SIDES and die._kind is None:
            alike = alike_dice(sides, label, throw, criticals)
            for face in faces:
                dice.append(alike[face])
        else:
            kind = kind_of(die)
            dice += [
                RolledDie(
                    sides=sides,
                    face=face,
                    label=label,
                    throw=throw,
                    kind=kind,
                    critical=criticals.of(face) if criticals else None,
                )
                for face in faces
            ]
    if marks:
        _apply(marks, dice)
    return tuple(dice)


def _apply(marks: Sequence[Mark], dice: list[RolledDie]) -> None:
    extras: dict[int, list[int]] = {}
    for fate, start, stop in marks:
        places: Sequence[int] = range(start, stop)
        if extras and fate != "exploded":
            places = [*places, *(extra for place in places for extra in extras.get(place, ()))]
        if isinstance(fate, str):
            for place in places:
                die = dice[place]
                # A die that was already set aside has no part in what happens later.
                if not (die.rerolled or die.dropped) or fate == "rerolled":
                    dice[place] = with_fate(die, fate)
        elif isinstance(fate, AddedTo):
            extras.setdefault(fate.first, []).extend(places)
        else:
            _count_as(fate, [place for place in places if dice[place].kept], dice)


def with_fate(die: RolledDie, fate: str | int) -> RolledDie:
    """The die with one of the fates, or counting as a number."""
    if pair := _fated.get((id(die), fate)):
        return pair[1]
    # The first of the pair keeps its id from being used again.
    changes = _FATES[fate] if isinstance(fate, str) else {"counts_as": fate}
    pair = die, attrs.evolve(die, **changes)
    if die.kind in ("numbered", "percentile"):
        if len(_fated) >= _MOST_SHARED_FATES:
            _fated.clear()
        _fated[id(die), fate] = pair
    return pair[1]


def _count_as(change: CountsAs, places: Sequence[int], dice: list[RolledDie]) -> None:
    """A change to the total of several dice belongs to none of them."""
    if len(places) == 1 and worth(die := dice[places[0]]) == change.before:
        after = None if change.after == die.face else change.after
        dice[places[0]] = (
            with_fate(die, after) if type(after) is int else attrs.evolve(die, counts_as=after)
        )
