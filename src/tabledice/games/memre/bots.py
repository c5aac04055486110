"""Strategies for the agents, and a GM who makes the story up from stated numbers."""

from __future__ import annotations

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
from tabledice.games.memre.actions.dots import even_spread
from tabledice.games.memre.rules import PHYSIQUE, Injury
from tabledice.games.memre.state import Agent, State, with_dots
from tabledice.games.memre.weighing import (
    average_chance,
    better_odds,
    can_spare_a_dot,
    cheapest,
    cost,
)
from tabledice.play import Action, Assumption, Bot, Turn

ASSUMPTIONS = (
    Assumption("successes_needed", 6, "passed tests that finish a Mission", high=50, whole=True),
    Assumption("failures_allowed", 3, "failed tests that a Mission survives", high=50, whole=True),
    Assumption("injury", 0.75, "chance that a failed test injures the agent"),
    Assumption("finishing_blow", 0.25, "chance that it injures a Flat-lined agent instead"),
    Assumption("equipment_applies", 0.75, "chance that the equipment for a Stat suits a test"),
    Assumption("forgetting", 0.5, "chance that a Parameter which nobody recalls sinks a Mission"),
)

_GOOD_ODDS = 2 / 3
_SAFE_ODDS = 0.9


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
            return min(turn.options(Lose), key=lambda lose: cost(state, agent, lose.name))
        if agent.status == "formatting" or agent.spending:
            if purchases := turn.options(Buy):
                return min(purchases, key=lambda buy: agent.rating(buy.stat))
            return turn.options(Format)[0]
        if agent.status == "flat-lined" and self.recalls and (revivals := turn.options(Recall)):
            return revivals[0]
        if state.task:
            return (self.recalls and better_odds(state, agent, state.task, _GOOD_ODDS)) or Attempt()
        return None if turn.may_pass else turn.actions[0]


def daring(turn: Turn[State]) -> Action[State] | None:
    """Shares the Parameters with its team, and uses mem:RE freely. Once that has worn it down, it
    Flat-lines, to leave the tests to fitter agents."""
    state = turn.view
    agent = state.agent(turn.player)
    if agent.injured and _is_nearly_over(turn):
        return Suffer("painful")
    if agent.owed and _is_a_burden(state, agent) and Lose(PHYSIQUE) in turn.options(Lose):
        return Lose(PHYSIQUE)
    usual = _CAREFUL(turn)
    if isinstance(usual, Format):
        return Format(even_spread(state, agent, _share_of_parameters(state, agent)))
    if state.task and isinstance(usual, Attempt | Recall) and agent.status == "active":
        return better_odds(state, agent, state.task, _SAFE_ODDS) or Attempt()
    return usual


_CAREFUL = Strategy("weigh")

BOTS: dict[str, Bot] = {
    "daring": daring,
    "careful": _CAREFUL,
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


def _lesser_evil(state: State, agent: Agent) -> Injury:
    if not can_spare_a_dot(state, agent):
        return "painful"
    dots, spared = agent.dots, cheapest(state, agent)
    damaged = average_chance(state, with_dots(agent, {spared: dots[spared] - 1}), agent.painful)
    return "painful" if average_chance(state, agent, agent.painful + 1) > damaged else "damaging"


def _share_of_parameters(state: State, agent: Agent) -> list[str]:
    """Each Parameter is remembered by two agents, in case one of them falls."""
    parameters, team = state.mission.parameters, state.living
    seat = team.index(agent)
    share = [name for place, name in enumerate(parameters) if (seat - place) % len(team) < 2]
    return share or [parameters[0]]


def _is_nearly_over(turn: Turn[State]) -> bool:
    """Whether the Mission is lost, or a pass from the end with others fit to make it."""
    state, assumed = turn.view, turn.assumptions
    is_last = state.successes + 1 >= assumed["successes_needed"]
    has_team = len(_fit_others(state, turn.player)) > 1
    return state.failures > assumed["failures_allowed"] or (is_last and has_team)


def _is_a_burden(state: State, agent: Agent) -> bool:
    """Whether the others are fitter and remember enough, and it would survive Flat-lining."""
    others = _fit_others(state, agent.name)
    survives = agent.owed == 1 and not agent.painful and agent.dots[PHYSIQUE] == 1
    return (
        survives
        and len(others) > 1
        and not state.rules.flatlined_can_act
        and all(_strength(other) > _strength(agent) for other in others)
        and all(any(other.dots[name] for other in others) for name in state.mission.parameters)
    )


def _fit_others(state: State, name: str) -> list[Agent]:
    return [agent for agent in state.agents if agent.status == "active" and agent.name != name]


def _strength(agent: Agent) -> int:
    return sum(dots for _, dots in agent.stats + agent.permanent)
