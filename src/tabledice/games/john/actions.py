"""What the voices and the storyteller may do, each with its rule."""

from __future__ import annotations

from typing import Annotated

import attrs
from attrs import evolve

from tabledice import Mechanic
from tabledice.errors import IllegalAction, did_you_mean
from tabledice.games.john import events
from tabledice.games.john.mechanics import task
from tabledice.games.john.rules import MOST_WILLPOWER, POINTS, STORYTELLER, Grade, Trigger
from tabledice.games.john.state import State, Task, with_voice
from tabledice.play import (
    Action,
    Ask,
    Between,
    Event,
    Name,
    Step,
    Text,
    action,
    known,
    listed,
    require,
    roll_off,
)


@action("Write your ambitions")
class WriteAmbitions(Action[State]):
    """A voice writes its ambitions, which only the storyteller reads until the game ends."""

    sealed = True
    easy: Annotated[Text | None, Ask("Your easy ambition")] = None
    medium: Annotated[Text | None, Ask("Your medium ambition")] = None
    hard: Annotated[Text | None, Ask("Your hard ambition")] = None

    def effect(self, state: State, player: str) -> Step[State]:
        require(player in state.writing, f"{player} has no secret ambitions to write.")
        written = tuple((grade, getattr(self, grade)) for grade in POINTS if getattr(self, grade))
        if state.rules.single_ambition:
            require(len(written) == 1, "Write just one ambition: easy, medium or hard.")
        else:
            require(len(written) == 3, "Write an easy, a medium and a hard ambition.")
        state = with_voice(state, player, secret=written)
        step = Step(state, [events.AmbitionsWritten(player, written)])
        return step if state.writing else open_bidding(step)


@action("Bid {amount}")
class Bid(Action[State]):
    """A voice seals a bid for control. The last one sealed shows them all."""

    sealed = True
    amount: int

    def effect(self, state: State, player: str) -> Step[State] | Mechanic[Step[State]]:
        require(player != STORYTELLER, "Only voices bid.")
        require(not state.writing, "The bidding waits until every ambition is written.")
        require(state.bidders, "There is no bid until the storyteller calls for one.")
        require(player in state.bidders, "Only the voices who tied bid again.")
        voice = state.voice(player)
        require(voice.bid is None, f"{player} has already sealed a bid.")
        require(
            0 <= self.amount <= voice.willpower,
            f"A bid runs from 0 to the voice's willpower, and {player} has {voice.willpower}.",
        )
        state = with_voice(state, player, bid=self.amount)
        sealed = events.BidSealed(player, self.amount)
        if any(state.voice(name).bid is None for name in state.bidders):
            return Step(state, [sealed])
        return _settle_bids(state, sealed)


@attrs.frozen
class Attempt(Action[State]):
    """The controller spends some willpower, or none, and rolls for the test."""

    willpower: int = 0

    def __str__(self) -> str:
        return f"Spend {self.willpower} willpower and roll" if self.willpower else "Roll"

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        if state.task is None:
            raise IllegalAction("Nobody rolls until the storyteller calls for a test.")
        require(player == state.controller, f"Only {state.controller}, who controls John, rolls.")
        held = state.voice(player).willpower
        require(0 <= self.willpower <= held, f"{player} can spend from 0 to {held} willpower.")
        paid = evolve(
            with_voice(state, player, willpower=held - self.willpower),
            task=None,
            spent=state.spent + self.willpower,
            tests=state.tests + 1,
        )

        def outcome(passed: bool) -> Step[State]:
            told = events.Tested(player, self.willpower, passed)
            step = Step(evolve(paid, passed=passed), [told])
            return step if passed else _triggered("failure", step)

        skilled = state.task.skill is not None
        return task(skilled, self.willpower, rules=state.rules).label("test").map(outcome)


@action("Call for bids")
class CallBid(Action[State]):
    """The storyteller puts control of John up for bids."""

    def effect(self, state: State, player: str) -> Step[State]:
        return open_bidding(Step(_narrating(state, player)))


@action("Call for {skill:a test of |an unskilled test}[{skill}]")
class CallTest(Action[State]):
    """The storyteller asks for a roll, and judges which of the controller's skills applies."""

    skill: Text | None = None
    what: Annotated[Text, Ask("What is being tested?")] = "the task at hand"

    def effect(self, state: State, player: str) -> Step[State]:
        state = _narrating(state, player)
        voice = state.voice(str(state.controller))
        if self.skill is not None and self.skill not in voice.sheet.skills:
            raise IllegalAction(
                f"Only the controller's skills count, and {voice.name} has no {self.skill!r}."
                + did_you_mean(self.skill, voice.sheet.skills)
            )
        target = state.rules.target(self.skill is not None)
        called = events.TestCalled(voice.name, self.what, self.skill, target)
        return Step(evolve(state, task=Task(self.what, self.skill)), [called])


@action("John eats")
class Eat(Action[State]):
    """The storyteller agrees that John has had a meal."""

    def effect(self, state: State, player: str) -> Step[State]:
        return _replenish(_narrating(state, player), state.rules.food, events.Ate())


@action("John sleeps")
class Sleep(Action[State]):
    """The storyteller agrees that John has slept, and may have him wake somewhere else."""

    wakes: Annotated[Text | None, Ask("If he is moved, he wakes (as in 'on a ferry')")] = None

    def effect(self, state: State, player: str) -> Step[State]:
        rested = _replenish(_narrating(state, player), state.rules.sleep, events.Slept(self.wakes))
        return _triggered("waking", rested)


@action("John is hurt")
class Injure(Action[State]):
    """The storyteller declares an injury, under rules where that brings on a bid."""

    def effect(self, state: State, player: str) -> Step[State]:
        state = _narrating(state, player)
        require("injury" in state.rules.bid_after, "Under these rules an injury changes nothing.")
        return open_bidding(Step(state, [events.Injured()]))


@attrs.frozen
class Achieve(Action[State]):
    """The storyteller credits every ambition that one act met, whoever was in control.

    `ambitions` pairs a voice with a grade. If the act was `fatal`, they count and John dies.
    """

    ambitions: Annotated[
        tuple[tuple[Name, Grade], ...], Between(1), Ask("Every ambition that this act meets")
    ]
    fatal: Annotated[bool, Ask("Does it kill John?")] = False

    def __str__(self) -> str:
        met = listed(tuple(f"{name}'s {grade} ambition" for name, grade in self.ambitions))
        return f"John achieves {met}{', and dies' if self.fatal else ''}"

    def effect(self, state: State, player: str) -> Step[State]:
        state = _narrating(state, player)
        require(len(set(self.ambitions)) == len(self.ambitions), "One act meets an ambition once.")
        told: list[Event] = []
        for name, grade in self.ambitions:
            if name not in state.names:
                raise IllegalAction(f"There is no voice {name!r}.{did_you_mean(name, state.names)}")
            require(state.can_score(name, grade), f"{name} has no {grade} ambition left to meet.")
            voice = state.voice(name)
            state = with_voice(state, name, achieved=(*voice.achieved, grade))
            scored = events.AchievedInSecret if state.rules.secret_ambitions else events.Achieved
            told.append(scored(name, grade, voice.ambitions[grade]))
        if self.fatal:
            return Step(evolve(state, ending="death"), [*told, events.Died()])
        if state.rules.hard_ends_game and any(grade == "hard" for _, grade in self.ambitions):
            return Step(evolve(state, ending="ambition"), told)
        return _triggered("ambition", Step(state, told))


@action("John dies")
class Perish(Action[State]):
    """The storyteller declares John dead."""

    def effect(self, state: State, player: str) -> Step[State]:
        return Step(evolve(_narrating(state, player), ending="death"), [events.Died()])


ALL = (Bid, Attempt, CallBid, CallTest, Eat, Sleep, Injure, Achieve, Perish, WriteAmbitions)


def open_bidding(step: Step[State]) -> Step[State]:
    """Follow `step` with a bid among all the voices."""
    state = step.state
    if state.rules.end_when_spent and not any(voice.willpower for voice in state.voices):
        return Step(evolve(state, ending="spent"), [*step.events, events.Exhausted()])
    return Step(evolve(state, bidders=state.names), [*step.events, events.BidCalled(state.names)])


def _triggered(trigger: Trigger, step: Step[State]) -> Step[State]:
    return open_bidding(step) if trigger in step.state.rules.bid_after else step


def _narrating(state: State, player: str) -> State:
    """The state as the story moves on, if `player` may move it on now."""
    require(player == STORYTELLER, "Only the storyteller decides that.")
    require(not state.writing, "The story waits until every ambition is written.")
    require(not state.bidders, "The story waits until every bid is in.")
    require(state.task is None, f"The story waits for {state.controller}'s roll.")
    return evolve(state, passed=None)


def _settle_bids(state: State, sealed: Event) -> Step[State] | Mechanic[Step[State]]:
    bids = {voice.name: known(voice.bid) for voice in state.voices if voice.bid is not None}
    top = max(bids.values())
    leaders = tuple(name for name, bid in bids.items() if bid == top)
    told = [sealed, events.BidsRevealed(tuple(bids.items()))]
    state = evolve(state, bidders=(), voices=tuple(evolve(v, bid=None) for v in state.voices))

    def won_by(winner: str) -> Step[State]:
        paid = with_voice(state, winner, willpower=state.voice(winner).willpower - top)
        taken = evolve(paid, controller=winner, pot=state.pot + top)
        return Step(taken, [*told, events.ControlTaken(winner, top)])

    tie_break = state.rules.tied_bids if top else state.rules.zero_bids
    if len(leaders) == 1:
        return won_by(leaders[0])
    if tie_break == "incumbent" and state.controller in leaders:
        return won_by(state.controller)
    if tie_break == "rebid":
        return Step(evolve(state, bidders=leaders), [*told, events.BidCalled(leaders)])
    told.append(events.RolledOff(leaders))
    return roll_off(leaders).label("roll-off").map(won_by)


def _replenish(state: State, amount: int, cause: Event) -> Step[State]:
    gains = []
    for voice in state.voices:
        rules = state.rules
        most = rules.starting_willpower(voice.sheet) if rules.cap_willpower else MOST_WILLPOWER
        if gain := min(amount, most - voice.willpower):
            state = with_voice(state, voice.name, willpower=voice.willpower + gain)
            gains.append((voice.name, gain))
    return Step(state, [cause, events.Replenished(tuple(gains))] if gains else [cause])
