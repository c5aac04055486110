"""Strategies for the agents, and a GM who makes the story up from stated numbers."""

from __future__ import annotations

from enum import IntEnum, auto
from functools import lru_cache
from statistics import fmean
from typing import Literal

import attrs

from tabledice.games.memre.actions import (
    Attempt,
    Buy,
    CallTest,
    CompleteMission,
    FailMission,
    Format,
    Injure,
    Lose,
    Recall,
    Suffer,
)
from tabledice.games.memre.mechanics import action
from tabledice.games.memre.rules import PHYSIQUE, HouseRules, Injury
from tabledice.games.memre.state import Agent, State, Task, with_dots
from tabledice.play import Action, Assumption, Turn

ASSUMPTIONS = (
    Assumption("successes_needed", 6, "passed tests that finish a Mission", high=50, whole=True),
    Assumption("failures_allowed", 3, "failed tests that a Mission survives", high=50, whole=True),
    Assumption("injury", 0.75, "chance that a failed test injures the agent"),
    Assumption("finishing_blow", 0.25, "chance that it injures a Flat-lined agent instead"),
    Assumption("equipment_applies", 0.75, "chance that the equipment for a Stat suits a test"),
    Assumption("forgetting", 0.5, "chance that a Parameter which nobody recalls sinks a Mission"),
)

_GOOD_ODDS = 2 / 3


class _Loss(IntEnum):
    """What giving up a dot would mean, mildest first."""

    OWN_MEMORY = auto()
    STAT = auto()
    PARAMETER = auto()
    OVERFLOW = auto()
    FLATLINE = auto()
    LAST_MEMORY = auto()


@attrs.frozen
class Strategy:
    """A bot that spreads its dots evenly, and gives up the ones that it will miss least.

    `injuries` is the kind that it takes whenever it has the choice, or "weigh" to take whichever
    leaves the better odds. If it `recalls`, it uses mem:RE before a roll that has poor odds.
    """

    injuries: Injury | Literal["weigh"]
    recalls: bool = True

    def __call__(self, turn: Turn[State]) -> Action[State] | None:
        state = turn.view
        agent = state.agent(turn.player)
        if agent.injured:
            return Suffer(_lesser_evil(state, agent) if self.injuries == "weigh" else self.injuries)
        if agent.owed:
            return min(turn.options(Lose), key=lambda lose: _cost(state, agent, lose.name))
        if agent.status == "formatting" or agent.spending:
            if purchases := turn.options(Buy):
                return min(purchases, key=lambda buy: agent.rating(buy.stat))
            return turn.options(Format)[0]
        if agent.status == "flat-lined" and self.recalls and (revivals := turn.options(Recall)):
            return revivals[0]
        if state.task:
            return (self.recalls and _better_odds(state, agent, state.task)) or Attempt()
        return None if turn.may_pass else turn.actions[0]


BOTS = {
    "careful": Strategy("weigh"),
    "painful": Strategy("painful"),
    "damaging": Strategy("damaging"),
    "rigid": Strategy("weigh", recalls=False),
}


def gm(turn: Turn[State]) -> Action[State]:
    """Follows a failure with its injury, ends a Mission that is decided, or calls for a test."""
    state, assumed = turn.view, turn.assumptions
    if state.just_failed and turn.chance(assumed["injury"]):
        down = [agent.name for agent in state.agents if agent.status == "flat-lined"]
        if down and turn.chance(assumed["finishing_blow"]):
            return Injure(turn.choose(down))
        if state.agent(state.just_failed).status != "killed":
            return Injure(state.just_failed)
    fit = [agent for agent in state.agents if state.can_act(agent)]
    if not fit or state.failures > assumed["failures_allowed"]:
        return FailMission()
    if state.successes >= assumed["successes_needed"]:
        for parameter in state.mission.parameters:
            recalled = any(agent.dots[parameter] for agent in fit)
            if not recalled and turn.chance(assumed["forgetting"]):
                return FailMission()
        return CompleteMission()
    equipment = None if turn.chance(assumed["equipment_applies"]) else ()
    return CallTest(turn.choose(fit).name, turn.choose(state.stats), equipment=equipment)


@lru_cache(maxsize=512)
def _chance(rules: HouseRules, dots: int, painful: int, boosts: int = 0, bonus: int = 0) -> float:
    roll = action(dots, painful, boosts, bonus, rules=rules)
    return float(roll.odds().chance(lambda outcome: outcome.success))


def _average_chance(state: State, agent: Agent, painful: int) -> float:
    chances = [_chance(state.rules, agent.rating(stat), painful) for stat in state.stats]
    return fmean(chances)


def _cost(state: State, agent: Agent, name: str) -> tuple[_Loss, int]:
    """How much a dot would be missed: first how grave the loss is, then how few dots are left."""
    dots = agent.dots
    if name == PHYSIQUE and dots[name] == 1:
        return _Loss.FLATLINE, 0
    if name in state.stats:
        overflows = name == PHYSIQUE and not agent.can_take_pain
        return _Loss.OVERFLOW if overflows else _Loss.STAT, -agent.rating(name)
    if agent.memory_dots == 1 and state.rules.last_memory_kills != "never":
        return _Loss.LAST_MEMORY, 0
    return _Loss.PARAMETER if name in state.mission.parameters else _Loss.OWN_MEMORY, -dots[name]


def _lesser_evil(state: State, agent: Agent) -> Injury:
    dots = agent.dots
    cheapest = min(filter(dots.get, dots), key=lambda name: _cost(state, agent, name))
    if agent.status == "flat-lined" or _cost(state, agent, cheapest)[0] > _Loss.STAT:
        return "painful"
    damaged = _average_chance(
        state, with_dots(agent, {cheapest: dots[cheapest] - 1}), agent.painful
    )
    return "painful" if _average_chance(state, agent, agent.painful + 1) > damaged else "damaging"


def _better_odds(state: State, agent: Agent, task: Task) -> Recall | None:
    """The fewest dots from other Stats that bring the roll to good odds, or as near as they can."""
    rules, old = state.rules, agent.dots
    if not old[PHYSIQUE]:
        return None
    dots = dict(agent.stats)
    floor = {PHYSIQUE: max(1, agent.painful - agent.rating(PHYSIQUE) + dots[PHYSIQUE])}
    permanent = agent.rating(task.stat) - dots[task.stat]

    def chance(more: int) -> float:
        rating = permanent + dots[task.stat] + more
        return _chance(rules, rating, agent.painful, task.boosts, task.bonus_dice)

    while dots[task.stat] != rules.stat_max and chance(0) < min(_GOOD_ODDS, chance(1)):
        donors = [s for s in dots if s != task.stat and dots[s] > floor.get(s, 0)]
        if not donors:
            break
        dots[max(donors, key=lambda stat: (dots[stat], stat != PHYSIQUE))] -= 1
        dots[task.stat] += 1
    changes = tuple((stat, held) for stat, held in dots.items() if held != old[stat])
    return Recall(changes) if changes else None
