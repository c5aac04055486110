"""Where a game stands."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import attrs
from attrs import evolve

from tabledice.games.exterminate.rules import MOST_DAMAGE_DICE, Ability, HouseRules, Ratings
from tabledice.play import Between, Masked, Secret

Count = Annotated[int, Between(0)]
ExtraDice = Annotated[int, Between(0, 20)]
DamageDice = Annotated[int, Between(0, MOST_DAMAGE_DICE)]

# Each token is an action to list, so neither a damaged save nor play may give more.
MOST_TOKENS = 100_000

Which = Literal["own", "foreign"]
Purpose = Literal["task", "sink", "nice", "recharge", "called", "notice", "first shot"]
Stage = Literal["objectives", "initiative", "story", "attack", "ruling", "roll"]


@attrs.frozen
class Objective:
    """A slip of paper. Until it is done only its holder reads it, and cannot tell who wrote it."""

    text: Annotated[str | Masked, Secret("name", until="done")]
    author: str | Masked
    done: bool = False


@attrs.frozen
class Hand:
    """The Objectives that a player holds, and the one that they wrote and `gave` to the pile."""

    own: Objective
    foreign: Annotated[Objective, Secret(None, until="done", part="author")]
    gave: Annotated[str | Masked, Secret("name")]

    def __getitem__(self, which: Which) -> Objective:
        return {"own": self.own, "foreign": self.foreign}[which]


@attrs.frozen
class Threat:
    """An attack whose Damage Dice are still to be rolled. The dalek may be `immune_to` it."""

    attacker: str
    dice: DamageDice
    immune_to: str | None = None


@attrs.frozen
class Dalek:
    """One player's dalek. A `deferred` attack waits for it to come back from being shut down.

    `progress` counts the tasks of its own choosing that it has passed since its last Objective.
    No rule reads it: bots do, in place of a story. `written` holds its player's two Objectives
    until they are dealt, and until then its `hand` is blank.
    """

    name: str
    ratings: Ratings
    hand: Hand
    lives: Count
    bonus_tokens: Count
    story_tokens: Count
    deferred: Threat | None = None
    progress: Count = 0
    written: Annotated[tuple[str, str] | Masked | None, Secret("name")] = None

    def tokens_after(self, change: int) -> int:
        """Its Bonus Tokens once it has earned so many, or spent them if that is negative."""
        return min(self.bonus_tokens + change, MOST_TOKENS)


@attrs.frozen
class Check:
    """A CODE check that is not yet rolled. For Exterminate, `what` is the target.

    `bonus_dice` and `penalty_dice` are the Doctor's, apart from those that the rules give.
    """

    ability: Ability
    what: str
    purpose: Purpose = "task"
    difficulty: Annotated[int, Between(1, 6)] | None = None
    bonus_dice: ExtraDice = 0
    penalty_dice: ExtraDice = 0
    willing: bool = True
    rerolled: bool = False

    @property
    def is_own_task(self) -> bool:
        """Whether the dalek chose it for the story's sake, so that a pass counts as progress."""
        return self.purpose in ("task", "sink", "nice")


@attrs.frozen
class Target:
    """Something other than a dalek, with the Lives that it has left."""

    name: str
    lives: Annotated[int, Between(1)]


@attrs.frozen
class Twist:
    """An event that a player bought with a Story Token. A Compute check may have `checked` it."""

    player: str
    what: str
    checked: bool = False


@attrs.frozen
class State:
    """`order` holds the active daleks, from the one whose turn it is; it is empty until Initiative.

    The `doctor` is "" until everyone has written their Objectives. The `check` and the `threat` are
    the first dalek's, as is the attempt that the Doctor has just `refused`. The `twist` can still
    be countered. `spent` counts the Bonus Tokens that bought dice.
    """

    rules: HouseRules
    setting: str
    daleks: tuple[Dalek, ...]
    doctor: str
    first_doctor: str
    order: tuple[str, ...] = ()
    check: Check | None = None
    threat: Threat | None = None
    targets: tuple[Target, ...] = ()
    twist: Twist | None = None
    refused: Check | None = None
    checks: Count = 0
    regenerations: Count = 0
    spent: Count = 0
    finisher: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, in seat order."""
        return tuple([dalek.name for dalek in self.daleks])

    @property
    def turn(self) -> str:
        """The player whose dalek has the Doctor's attention; until Initiative, the Doctor."""
        return self.order[0] if self.order else self.doctor

    @property
    def stage(self) -> Stage:
        """What the game is waiting for."""
        if not self.order:
            return "initiative" if self.doctor else "objectives"
        if self.check is not None:
            return "ruling" if self.check.difficulty is None else "roll"
        return "attack" if self.threat else "story"

    @property
    def awaited(self) -> str:
        """The player who must act if nobody cuts in."""
        if not self.doctor:
            return next((dalek.name for dalek in self.daleks if dalek.written is None), "")
        return self.doctor if self.stage == "ruling" else self.turn

    def dalek(self, name: str) -> Dalek:
        """The dalek of the player with this name."""
        return self.daleks[self.names.index(name)]

    def lives_of(self, target: str) -> int:
        """A target's Lives. Anything that the Doctor has not placed has one."""
        return next((known.lives for known in self.targets if known.name == target), 1)

    def dice_for(self, check: Check, spent: int = 0) -> int:
        """How many dice the dalek whose turn it is rolls, after spending so many Bonus Tokens."""
        rating = self.dalek(self.turn).ratings[check.ability]
        dice = rating + check.bonus_dice - check.penalty_dice
        if check.purpose == "sink":
            dice += 1
        elif check.purpose == "nice":
            dice += 1 if rating <= 2 else -1
        if self.rules.penalties_cancel_bought_dice:
            return max(1, dice + spent)
        return max(1, dice) + spent


def with_dalek(state: State, name: str, **changes: Any) -> State:
    """The state with changes to one dalek."""
    daleks = [evolve(d, **changes) if d.name == name else d for d in state.daleks]
    return evolve(state, daleks=tuple(daleks))


def turned_to(state: State, name: str) -> State:
    """The state with the Doctor's attention on an active dalek."""
    place = state.order.index(name)
    return evolve(state, order=state.order[place:] + state.order[:place], refused=None)


def with_target(state: State, name: str, lives: int) -> State:
    """The state with a target at so many Lives, or without it if it has none."""
    others = tuple(target for target in state.targets if target.name != name)
    return evolve(state, targets=(*others, Target(name, lives)) if lives else others)
