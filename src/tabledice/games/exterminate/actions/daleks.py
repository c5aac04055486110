"""What a dalek may do, each with its rule."""

from __future__ import annotations

from functools import partial
from typing import Annotated

import attrs
from attrs import evolve

from tabledice.errors import IllegalAction
from tabledice.games.exterminate import events
from tabledice.games.exterminate.actions import guards
from tabledice.games.exterminate.actions.consequences import Outcome, settle_check, suffer
from tabledice.games.exterminate.mechanics import code_check
from tabledice.games.exterminate.rules import (
    AUTHOR_REWARD,
    FOREIGN_REWARD,
    OBSTACLE,
    OWN_REWARD,
    Ability,
)
from tabledice.games.exterminate.state import Check, State, Threat, Which, with_dalek
from tabledice.play import Action, Ask, Event, Step, Text, action, counted, known, require


@attrs.frozen
class Declare(Action[State]):
    """A dalek tries something. With Exterminate, `what` is the target, which may be a dalek."""

    ability: Ability
    what: Annotated[Text, Ask("What is the task, or the target?")] = OBSTACLE

    def __str__(self) -> str:
        on = "" if self.what == OBSTACLE else f" on {self.what}"
        return f"Try {events.a_check(self.ability)}{on}"

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_turn(state, player, "story")
        what = guards.aimed_at(state, self.what) if self.ability == "exterminate" else self.what
        return _declare(state, Check(self.ability, what))


@action("Unblock a sink")
class UnblockSink(Action[State]):
    """An Operate check with a Bonus Die, thanks to the plunger."""

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_turn(state, player, "story")
        return _declare(state, Check("operate", "unblocking a sink", "sink"))


@action("Be Nice")
class BeNice(Action[State]):
    """A Dominate check with a Bonus Die at ratings 1 and 2, and a Penalty Die at 3 and 4."""

    to: Annotated[Text, Ask("To whom?")] = "a passer-by"

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_turn(state, player, "story")
        return _declare(state, Check("dominate", self.to, "nice"))


@action("Recharge a Life")
class Recharge(Action[State]):
    """An Operate check at a source of power, to win back one Life."""

    source: Annotated[Text, Ask("From what source of power?")] = "a wall socket"

    def effect(self, state: State, player: str) -> Step[State]:
        guards.require_turn(state, player, "story")
        require(state.dalek(player).lives < state.rules.lives, f"{player} has lost no Life.")
        return _declare(state, Check("operate", f"recharging from {self.source}", "recharge"))


@action("Shoot first")
class ShootFirst(Action[State]):
    """An attacked dalek makes an Exterminate check on its attacker before any damage is rolled."""

    def effect(self, state: State, player: str) -> Step[State]:
        attacker = _facing(state, player).attacker
        return _declare(state, Check("exterminate", attacker, "first shot"))


@action("Hold fire and take the attack")
class HoldFire(Action[State]):
    """An attacked dalek risks no check, and the Damage Dice are rolled."""

    def effect(self, state: State, player: str) -> Outcome:
        return suffer(Step(state), _facing(state, player))


@attrs.frozen
class Attempt(Action[State]):
    """The dalek buys a die with each of so many Bonus Tokens, and rolls against the Difficulty."""

    spend: int = 0

    def __str__(self) -> str:
        tokens = counted(self.spend, "Bonus Token")
        return f"Spend {tokens} and roll" if self.spend else "Roll"

    def effect(self, state: State, player: str) -> Outcome:
        guards.require_turn(state, player, "roll")
        check = guards.open_check(state, "roll")
        held = state.dalek(player).bonus_tokens
        require(0 <= self.spend <= held, f"{player} can spend from 0 to {held} Bonus Tokens.")
        roll = code_check(state.dice_for(check, self.spend), check.difficulty)
        return roll.then(partial(settle_check, state, check, self.spend))


@attrs.frozen
class Complete(Action[State]):
    """A dalek reveals an Objective that the table agrees is met. It need not be its turn."""

    which: Which

    def __str__(self) -> str:
        return f"Complete the Objective that you {'kept' if self.which == 'own' else 'drew'}"

    def is_final(self, view: State, player: str) -> bool:
        return view.dalek(player).hand["foreign" if self.which == "own" else "own"].done

    def effect(self, state: State, player: str) -> Step[State]:
        require(player != state.doctor, guards.SHUT_DOWN)
        guards.require_stage(state, "story")
        hand = state.dalek(player).hand
        objective = hand[self.which]
        require(not objective.done, f"{player} has already completed that Objective.")
        author = known(objective.author)
        told: list[Event] = [events.Completed(player, self.which, known(objective.text), author)]
        if self.which == "own":
            hand = evolve(hand, own=evolve(objective, done=True))
            rewards = {player: OWN_REWARD}
        else:
            hand = evolve(hand, foreign=evolve(objective, done=True))
            rewards = {player: FOREIGN_REWARD, author: AUTHOR_REWARD}
        state = with_dalek(state, player, hand=hand, progress=0)
        if hand.own.done and hand.foreign.done:
            state = evolve(state, finisher=player)
            if not state.rules.pay_last_objective:
                return Step(state, told)
        for name, reward in rewards.items():
            state = with_dalek(state, name, bonus_tokens=state.dalek(name).tokens_after(reward))
            told.append(events.Earned(name, reward))
        return Step(state, told)


_PLAIN_MOVES = (
    ShootFirst(),
    HoldFire(),
    Declare("compute"),
    Declare("operate"),
    UnblockSink(),
    Declare("dominate"),
    BeNice(),
    Declare("exterminate"),
)


def candidates(state: State, player: str) -> list[Action[State]]:
    """A dalek's moves, apart from spending Story Tokens."""
    targets = [target.name for target in state.targets if target.name != OBSTACLE]
    return [
        *map(Attempt, range(state.dalek(player).bonus_tokens + 1)),
        *_PLAIN_MOVES,
        *(Declare("exterminate", name) for name in (*targets, *state.order[1:])),
        Recharge(),
        Complete("own"),
        Complete("foreign"),
    ]


def _declare(state: State, check: Check) -> Step[State]:
    return Step(evolve(state, check=check, refused=None), [events.CheckOpened(state.turn, check)])


def _facing(state: State, player: str) -> Threat:
    if state.threat is None:
        raise IllegalAction("No dalek is under attack.")
    guards.require_turn(state, player, "attack")
    return state.threat
