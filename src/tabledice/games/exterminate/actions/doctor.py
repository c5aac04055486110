"""What the Doctor may do, each with its rule."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Literal

import attrs
from attrs import evolve

from tabledice.games.exterminate import events
from tabledice.games.exterminate.actions import guards
from tabledice.games.exterminate.actions.consequences import (
    Outcome,
    after,
    roll_difficulty,
    with_order,
)
from tabledice.games.exterminate.rules import ABILITIES, OBSTACLE, SOLDIER, TANK, Ability
from tabledice.games.exterminate.state import (
    Check,
    DamageDice,
    ExtraDice,
    State,
    Threat,
    turned_to,
    with_target,
)
from tabledice.play import Action, Ask, Between, Name, Step, Text, action, require, roll_for_order

_BonusDice = Annotated[ExtraDice, Ask("Bonus Dice for the situation")]
_PenaltyDice = Annotated[ExtraDice, Ask("Penalty Dice for the situation")]
_Victim = Annotated[Name | None, Ask("Which dalek, if not the one whose turn it is?")]


@action("Call for Initiative")
class RollInitiative(Action[State]):
    """A new Doctor has the active daleks roll for their order."""

    def effect(self, state: State, player: str) -> Outcome:
        guards.require_doctor(state, player)
        guards.require_stage(state, "initiative")
        order = roll_for_order(name for name in state.names if name != player)
        return order.label("Initiative").map(partial(with_order, Step(state)))


@action("Roll the Difficulty{willing:|, for a target who is unwilling}")
class RollDifficulty(Action[State]):
    """The Doctor lets a dalek's attempt go ahead, and judges whether Being Nice can work."""

    bonus_dice: _BonusDice = 0
    penalty_dice: _PenaltyDice = 0
    willing: bool = True

    def effect(self, state: State, player: str) -> Outcome:
        guards.require_doctor(state, player)
        check = guards.open_check(state, "ruling")
        require(self.willing or check.purpose == "nice", "Only Being Nice needs a willing target.")
        check = evolve(check, bonus_dice=self.bonus_dice, penalty_dice=self.penalty_dice)
        return roll_difficulty(Step(state), evolve(check, willing=self.willing))


@action("Rule the attempt out")
class Refuse(Action[State]):
    """The Doctor rules an attempt out: there is no power here, say, or no mind to Dominate."""

    reason: Annotated[Text, Ask("Why not?")] = "a dalek cannot do that here"

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_doctor(state, player)
        check = guards.open_check(state, "ruling")
        require(state.threat is None, "An attacked dalek always gets to shoot first.")
        return Step(evolve(state, check=None, refused=check), [events.Refused(self.reason)])


@attrs.frozen
class CallCheck(Action[State]):
    """The Doctor puts a dalek to a check, in place of any that it was about to try."""

    ability: Ability
    what: Annotated[Text, Ask("What is the task, or the target?")] = OBSTACLE
    dalek: _Victim = None
    bonus_dice: _BonusDice = 0
    penalty_dice: _PenaltyDice = 0

    def __str__(self) -> str:
        return f"Call for {events.a_check(self.ability)}"

    def effect(self, state: State, player: str) -> Outcome:
        state = _cut_in(state, player, self.dalek)
        what = guards.aimed_at(state, self.what) if self.ability == "exterminate" else self.what
        check = Check(self.ability, what, "called", None, self.bonus_dice, self.penalty_dice)
        return _impose(Step(state), check)


@action("Launch {sneak:a sneak|an} attack")
class Attack(Action[State]):
    """The Doctor has something attack a dalek. A group is one `attacker`, with one set of dice.

    A `sneak` attack opens with a Compute check. Only a weapon's `harm` can cost a dalek Lives.
    """

    attacker: Annotated[Text, Ask("Who or what attacks?")] = SOLDIER
    dice: Annotated[DamageDice, Ask("Damage Dice, from 0 (a poke) to 5 (obliteration)")] = 2
    dalek: _Victim = None
    harm: Annotated[Literal["weapon", "fire", "drowning", "suffocation"], Ask("By")] = "weapon"
    sneak: bool = False

    def effect(self, state: State, player: str) -> Step[State] | Outcome:
        state = _cut_in(state, player, self.dalek)
        attacker = guards.not_a_dalek(state, self.attacker)
        immune_to = None if self.harm == "weapon" else self.harm
        threat = Threat(attacker, 0 if immune_to else self.dice, immune_to)
        told = events.Attacked(state.turn, attacker, threat.dice, self.sneak, immune_to)
        step = Step(evolve(state, threat=threat), [told])
        return _impose(step, Check("compute", attacker, "notice")) if self.sneak else step


@action("Give a target Lives")
class PlaceTarget(Action[State]):
    """The Doctor says how many Lives something has, at any time before a Difficulty is rolled."""

    name: Annotated[Text, Ask("What is it?")] = TANK
    lives: Annotated[int, Between(1, 100), Ask("How many Lives has it?")] = 2

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_doctor(state, player)
        if state.stage in ("initiative", "roll"):
            raise guards.not_now(state)
        name = guards.not_a_dalek(state, self.name)
        state = with_target(state, name, self.lives)
        # A dalek may have named it first, in another spelling.
        if state.check and state.check.ability == "exterminate":
            what = guards.as_known(state, state.check.what)
            state = evolve(state, check=evolve(state.check, what=what))
        if state.threat:
            attacker = guards.as_known(state, state.threat.attacker)
            state = evolve(state, threat=evolve(state.threat, attacker=attacker))
        return Step(state, [events.TargetPlaced(name, self.lives)])


@action("Move on to {dalek}")
class MoveOn(Action[State]):
    """The Doctor turns to another dalek without a check. The order of play is only a guide."""

    dalek: Name

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_doctor(state, player)
        guards.require_stage(state, "story")
        name = guards.active_dalek(state, self.dalek)
        require(name != state.turn, f"It is already {name}'s turn.")
        return Step(turned_to(state, name), [events.TurnedTo(name)])


_CALLS = (
    RollInitiative(),
    RollDifficulty(),
    RollDifficulty(willing=False),
    Refuse(),
    *map(CallCheck, ABILITIES),
    Attack(),
    Attack(sneak=True),
)


def candidates(state: State) -> list[Action[State]]:
    """The Doctor's moves, apart from spending Story Tokens."""
    check, thing = state.check, state.threat.attacker if state.threat else TANK
    if check and check.ability == "exterminate" and check.what not in state.names:
        thing = check.what
    return [*_CALLS, PlaceTarget(thing), *map(MoveOn, state.order[1:])]


def _cut_in(state: State, player: str, dalek: str | None) -> State:
    """The state with the Doctor's attention on `dalek`, and any attempt set aside."""
    guards.require_doctor(state, player)
    if state.threat or state.stage not in ("story", "ruling"):
        raise guards.not_now(state)
    return turned_to(evolve(state, check=None), guards.active_dalek(state, dalek))


def _impose(step: Step[State], check: Check) -> Outcome:
    opened = events.CheckOpened(step.state.turn, check)
    return roll_difficulty(after(step, step.state, opened), check)
