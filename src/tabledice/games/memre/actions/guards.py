"""Conditions that several actions share. Each raises `IllegalAction` with its rule."""

from __future__ import annotations

from collections.abc import Collection

from attrs import evolve

from tabledice.errors import IllegalAction, did_you_mean
from tabledice.games.memre.rules import GM
from tabledice.games.memre.state import Agent, State
from tabledice.play import require


def require_known(name: str, known: Collection[str], kind: str) -> None:
    """Refuse a name that is not among those known."""
    if name not in known:
        advice = did_you_mean(name, known) or f" Choose from: {', '.join(known) or 'nothing'}."
        raise IllegalAction(f"There is no {kind} {name!r}.{advice}")


def living(state: State, name: str) -> Agent:
    require_known(name, state.names, "agent")
    agent = state.agent(name)
    require(agent.status != "killed", f"{name} was Killed In Action.")
    return agent


def own_agent(state: State, player: str) -> Agent:
    require(player != GM, "Only an agent does that.")
    return living(state, player)


def fit(state: State, agent: Agent) -> Agent:
    require(state.can_act(agent), f"{agent.name} is Flat-lined, and out until the next Mission.")
    return agent


def unformatted(state: State, player: str) -> Agent:
    agent = own_agent(state, player)
    _require_nobody_hurting(state)
    _require_a_mission(state)
    require(agent.status == "formatting", f"Formatting is over for {player} in this Mission.")
    return agent


def acting(state: State, player: str) -> Agent:
    agent = own_agent(state, player)
    _require_under_way(state)
    return fit(state, agent)


def preparing(state: State, player: str) -> Agent:
    """The agent, who may change their dots between tests or before a roll of their own."""
    agent = acting(state, player)
    if state.task and state.task.agent != player:
        raise IllegalAction(f"The story waits for {state.task.agent}'s roll.")
    return agent


def narrating(state: State, player: str) -> State:
    """The state as the story moves on, if `player` may move it on now."""
    require(player == GM, "Only the GM decides that.")
    _require_under_way(state)
    if state.task:
        raise IllegalAction(f"The story waits for {state.task.agent}'s roll.")
    return evolve(state, just_failed=None) if state.just_failed else state


def _require_under_way(state: State) -> None:
    _require_nobody_hurting(state)
    _require_a_mission(state)
    require(not state.formatting, "The Mission starts once every agent is Formatted.")


def _require_a_mission(state: State) -> None:
    require(not state.spending, "The Missions are over. Only Recognition is left to spend.")


def _require_nobody_hurting(state: State) -> None:
    if agent := state.hurting:
        must = "choose the kind of injury" if agent.injured else "choose a dot to lose"
        raise IllegalAction(f"First {agent.name} must {must}.")
