"""The uses of a Story Token. Any player may spend one, whoever's turn it is.

Whether an alternative is as reasonable as the Doctor's call is for the table to agree first.
"""

from __future__ import annotations

from typing import Annotated

from attrs import evolve

from tabledice.errors import IllegalAction, did_you_mean
from tabledice.games.exterminate import events
from tabledice.games.exterminate.actions import guards
from tabledice.games.exterminate.actions.consequences import (
    Outcome,
    after,
    roll_difficulty,
    with_terms,
)
from tabledice.games.exterminate.rules import Ability
from tabledice.games.exterminate.state import (
    DamageDice,
    ExtraDice,
    State,
    Threat,
    Twist,
    with_dalek,
    with_target,
)
from tabledice.play import Action, Ask, Between, Step, Text, action, require

_TERMS = ("ability", "bonus_dice", "penalty_dice", "willing")


@action("Story Token: reroll the Difficulty")
class RerollDifficulty(Action[State]):
    """The Difficulty of anyone's check is rolled again, and the new one stands."""

    def effect(self, state: State, player: str) -> Outcome:
        paid = _pay(state, player, "reroll the Difficulty")
        check = guards.open_check(state, "roll")
        require(not (check.rerolled and state.rules.one_reroll), "The first reroll stands.")
        return roll_difficulty(paid, evolve(check, rerolled=True))


@action("Story Token: create an event")
class CreateEvent(Action[State]):
    """Something happens in the story."""

    what: Annotated[Text, Ask("What happens?")] = "a lucky chance comes along"

    def effect(self, state: State, player: str) -> Step[State]:
        paid = _pay(state, player, f"create an event: {self.what}")
        return after(paid, evolve(paid.state, twist=Twist(player, self.what)))


@action("Story Token: counter the event")
class CounterEvent(Action[State]):
    """Another player's event turns out otherwise. That can be countered in its turn."""

    instead: Annotated[Text, Ask("What happens instead?")] = "the chance slips by"

    def effect(self, state: State, player: str) -> Step[State]:
        if state.twist is None or state.twist.player == player:
            raise IllegalAction("No other player's event is still open to a counter.")
        paid = _pay(state, player, f"counter {state.twist.player}'s event: {self.instead}")
        return after(paid, evolve(paid.state, twist=Twist(player, self.instead)))


@action(
    "Story Token: {call_off:call off the Doctor's check or attack|countermand the Doctor's story}"
)
class Countermand(Action[State]):
    """Something that the Doctor said is not so. `call_off` ends the Doctor's check or attack."""

    instead: Annotated[Text, Ask("What is so instead?")] = "things are not as they seemed"
    call_off: bool = False

    def effect(self, state: State, player: str) -> Step[State]:
        verb = "call it off" if self.call_off else "countermand the Doctor"
        paid = _pay_to_countermand(state, player, f"{verb}: {self.instead}")
        if not self.call_off:
            return paid
        require(_can_call_off(state), "No check or attack of the Doctor's is waiting.")
        return after(paid, evolve(paid.state, check=None, threat=None))


@action("Story Token: change the terms of the check")
class CountermandCheck(Action[State]):
    """The Doctor's terms for a check are changed. Those left as None, and the Difficulty, stand."""

    ability: Annotated[Ability | None, Ask("Another ability, if the Doctor chose it")] = None
    bonus_dice: Annotated[ExtraDice | None, Ask("Bonus Dice, if they change")] = None
    penalty_dice: Annotated[ExtraDice | None, Ask("Penalty Dice, if they change")] = None
    willing: Annotated[bool | None, Ask("If Being Nice, is the target willing?")] = None

    def effect(self, state: State, player: str) -> Step[State]:
        paid = _pay_to_countermand(state, player, "change the terms of the check")
        old = guards.open_check(state, "roll")
        terms = {term: getattr(self, term) for term in _TERMS}
        check = evolve(old, **{term: new for term, new in terms.items() if new is not None})
        require(check != old, "That would change nothing.")
        require(check.willing or old.purpose == "nice", "Only Being Nice needs a willing target.")
        if check.ability != old.ability:
            require(old.purpose == "called", "The Doctor did not choose this check's ability.")
            if check.ability == "exterminate":
                check = evolve(check, what=guards.aimed_at(state, check.what))
            paid = after(paid, paid.state, events.CheckOpened(state.turn, check))
        return with_terms(paid, check)


@action("Story Token: change the Damage Dice")
class CountermandAttack(Action[State]):
    """The Doctor's judgement of an attack's Damage Dice is changed."""

    dice: Annotated[DamageDice, Ask("How many Damage Dice instead?")]

    def effect(self, state: State, player: str) -> Step[State]:
        use = f"give the attack {events.damage_dice(self.dice)}"
        paid = _pay_to_countermand(state, player, use)
        if state.threat is None:
            raise IllegalAction("No dalek is under attack.")
        require(
            not state.threat.immune_to or state.rules.countermand_immunity,
            f"Daleks are immune to {state.threat.immune_to}: the Doctor has no say in that.",
        )
        require(self.dice != state.threat.dice, "That would change nothing.")
        return after(paid, evolve(paid.state, threat=Threat(state.threat.attacker, self.dice)))


@action("Story Token: let the attempt go ahead")
class CountermandRefusal(Action[State]):
    """The attempt that the Doctor has just ruled out goes ahead, and its Difficulty is rolled."""

    def effect(self, state: State, player: str) -> Outcome:
        paid = _pay_to_countermand(state, player, "let the attempt go ahead")
        check = state.refused
        if check is None:
            raise IllegalAction("The Doctor has not just ruled an attempt out.")
        if check.ability == "exterminate":
            check = evolve(check, what=guards.aimed_at(state, check.what))
        return roll_difficulty(after(paid, evolve(paid.state, refused=None)), check)


@action("Story Token: change a target's Lives")
class CountermandTarget(Action[State]):
    """The Doctor's judgement of a target's Lives is changed."""

    name: Annotated[Text, Ask("Which target?")]
    lives: Annotated[int, Between(1, 100), Ask("How many Lives has it instead?")]

    def effect(self, state: State, player: str) -> Step[State]:
        name, placed = guards.as_known(state, self.name), [known.name for known in state.targets]
        paid = _pay_to_countermand(state, player, f"give {name} {events.lives(self.lives)}")
        require(name in placed, f"The Doctor gave {name} no Lives.{did_you_mean(name, placed)}")
        require(self.lives != state.lives_of(name), "That would change nothing.")
        return after(paid, with_target(paid.state, name, self.lives))


_PLAIN_USES = (
    RerollDifficulty(),
    CreateEvent(),
    CounterEvent(),
    Countermand(),
    Countermand(call_off=True),
)


def candidates(state: State) -> list[Action[State]]:
    """The uses of a Story Token, each suggesting some change."""
    return [
        *_PLAIN_USES,
        CountermandCheck(bonus_dice=0 if state.check and state.check.bonus_dice else 1),
        CountermandAttack(0 if state.threat and state.threat.dice else 1),
        CountermandRefusal(),
        *(CountermandTarget(t.name, 1 if t.lives > 1 else 2) for t in state.targets[-1:]),
    ]


def _can_call_off(state: State) -> bool:
    if state.check is None:
        return state.threat is not None
    return state.check.purpose in ("called", "notice")


def _pay(state: State, player: str, use: str) -> Step[State]:
    guards.require_dealt(state)
    held = state.dalek(player).story_tokens
    require(held, f"{player} has no Story Token.")
    require(
        player != state.doctor or state.rules.doctor_spends_story,
        "Under these rules the Doctor spends no Story Tokens.",
    )
    return Step(with_dalek(state, player, story_tokens=held - 1), [events.StorySpent(player, use)])


def _pay_to_countermand(state: State, player: str, use: str) -> Step[State]:
    require(player != state.doctor, "The Doctor cannot countermand the Doctor.")
    return _pay(state, player, use)
