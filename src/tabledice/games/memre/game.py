"""mem:RE as a `Game`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import attrs

from tabledice import Mechanic, constant
from tabledice.games.memre import actions, bots, events, form
from tabledice.games.memre.actions import (
    Attempt,
    Buy,
    CallTest,
    CompleteMission,
    Equip,
    FailMission,
    Format,
    Injure,
    KeepRecognition,
    Lose,
    Recall,
    Suffer,
)
from tabledice.games.memre.actions.dots import even_spread, one_dot_move
from tabledice.games.memre.actions.gm import briefing
from tabledice.games.memre.actions.harm import losable
from tabledice.games.memre.advice import advise
from tabledice.games.memre.events import rated
from tabledice.games.memre.rules import EXAMPLE, GM, OTHER_EXAMPLES, Equipment, Setup, Sheet
from tabledice.games.memre.state import Agent, State
from tabledice.play import Action, Advice, Game, Result, Step, Turn, counted, expect, listed

_GADGET = Equipment("gadget", boosts=1)


class MemRe(Game[Setup, State]):
    """mem:RE: spies rewrite their own skills in mid-Mission, at a growing risk to their memory."""

    name = "memre"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    referee = GM
    actions = actions.ALL
    events = events.ALL
    assumptions = bots.ASSUMPTIONS
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = (" win", "The agents lose", "Every agent was Killed")
    save_version = 2

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        agents = tuple(
            Agent(sheet.name, sheet.memories, sheet.equipment, sheet.recognition, sheet.permanent)
            for sheet in setup.agents
        )
        state = State(setup.house_rules, setup.stats, setup.missions, agents)
        return constant(Step(state, [briefing(state)]))

    def players(self, state: State) -> tuple[str, ...]:
        return (*state.names, GM)

    def to_act(self, state: State) -> list[str]:
        # Agents may use mem:RE at any lull, but it is the GM who moves the story on.
        return sorted(super().to_act(state), key=lambda player: player != GM)

    def candidates(self, state: State, player: str) -> Iterator[Action[State]]:
        return _story_moves(state) if player == GM else _agent_moves(state, state.agent(player))

    def result(self, state: State) -> Result | None:
        if not state.over:
            return None
        won, living = sum(state.results), [agent.name for agent in state.living]
        winners = living if 2 * won >= len(state.missions) else []
        if winners:
            verdict = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}."
        else:
            verdict = "The agents lose." if living else "Every agent was Killed In Action."
        return Result(
            winners,
            f"{won} of {counted(len(state.missions), 'Mission')} succeeded. {verdict}",
            {
                "missions_won": won,
                "killed": len(state.agents) - len(living),
                **attrs.asdict(state.tally),
            },
        )

    def describe(self, view: State) -> str:
        number = min(len(view.results) + 1, len(view.missions))
        lines = [f"Mission {number} of {len(view.missions)}: {view.mission.name}."]
        if spenders := [agent.name for agent in view.agents if agent.spending]:
            lines.append(f"The Missions are over, and {listed(spenders)} may spend Recognition.")
        for agent in view.agents:
            lines += _described(view, agent)
        if task := view.task:
            rating = counted(view.agent(task.agent).rating(task.stat), "dot")
            lines.append(f"Test: {task.agent}'s {task.stat} ({rating}), for {task.what}.")
        if (hurting := view.hurting) and hurting.owed:
            lines.append(f"{hurting.name} must lose {counted(hurting.owed, 'dot')}.")
        return "\n".join(lines)

    def referee_bot(self, turn: Turn[State]) -> Action[State]:
        return bots.gm(turn)

    def advice(
        self, view: State, player: str, actions: Sequence[Action[State]]
    ) -> Advice[State] | None:
        return advise(view, player)

    def check_saved(self, state: State) -> None:
        sheets = [Sheet(a.name, a.own_memories, permanent=a.permanent) for a in state.agents]
        Setup(tuple(sheets), state.missions, state.stats, state.rules)
        expect(len(state.results) <= len(state.missions), "results", "these outnumber Missions.")
        expect(state.just_failed in (None, *state.names), "just_failed", "this is not an agent.")
        for seat, agent in enumerate(state.agents):
            _check_saved_agent(state, agent, f"agents[{seat}]")
        if task := state.task:
            fit = [agent.name for agent in state.agents if state.can_act(agent)]
            expect(task.agent in fit, "task.agent", "this is not an agent who can roll.")
            expect(task.stat in state.stats, "task.stat", "this is not a Stat.")

    def migrate(self, save: dict[str, Any], version: int) -> dict[str, Any]:
        """A game that had ended stays ended. If it is damaged, its reader names the fault."""
        with suppress(LookupError, TypeError):
            state = save["state"]
            if len(state["results"]) == len(state["missions"]):
                for rules in (save["setup"]["house_rules"], state["rules"]):
                    rules["buy_after_last_mission"] = False
        return save


def _check_saved_agent(state: State, agent: Agent, field: str) -> None:
    if agent.spending:
        can_buy = agent.status != "killed" and agent.recognition >= state.rules.permanent_price
        is_last = len(state.results) == len(state.missions)
        expect(can_buy and is_last, f"{field}.spending", "this agent has nothing to spend now.")
    if agent.status == "formatting":
        expect(not agent.doubles, f"{field}.doubles", "none are earned before Formatting.")
    if agent.status in ("formatting", "killed"):
        expect(not (agent.injured or agent.owed), f"{field}.status", "this agent cannot be hurt.")
        return
    for part, names in (
        ("stats", state.stats),
        ("memories", state.mission.parameters + agent.own_memories),
    ):
        found = tuple(name for name, _ in getattr(agent, part))
        expect(found == names, f"{field}.{part}", f"these must be {listed(names)}.")
    expect(0 < sum(agent.dots.values()) <= state.budget, field, "no agent holds that many dots.")
    expect(agent.doubles <= agent.recognition, f"{field}.doubles", "this exceeds the Recognition.")
    expect(not agent.owed or losable(agent, state.rules), field, "there is no dot to lose.")


def _agent_moves(state: State, agent: Agent) -> Iterator[Action[State]]:
    if state.hurting:
        yield from (Suffer("painful"), Suffer("damaging"), *map(Lose, agent.dots))
    yield Attempt()
    if not agent.stats:
        yield Format(even_spread(state, agent))
    else:
        wanted = (state.task.stat, *state.stats) if state.task else state.stats
        yield from map(Recall, filter(None, [one_dot_move(agent, wanted, state.rules)]))
    yield from (*map(Buy, state.stats), KeepRecognition())


def _story_moves(state: State) -> Iterator[Action[State]]:
    living = state.living
    for agent in living:
        for stat in state.stats:
            yield CallTest(agent.name, stat, equipment=agent.usual_equipment(stat))
    yield from (Injure(agent.name) for agent in living)
    yield from (Equip(living[0].name, _GADGET), CompleteMission(), FailMission())


def _described(state: State, agent: Agent) -> list[str]:
    if agent.status == "killed":
        return [f"{agent.name}: Killed In Action"]
    facts = [f"Recognition {agent.recognition}"]
    if agent.status == "formatting":
        facts.insert(0, f"{state.budget} dots to place")
        stats = ", ".join(state.stats)
        memories = ", ".join(state.mission.parameters + agent.own_memories)
    else:
        able = f"needs {state.rules.target(agent.painful)}+"
        facts.insert(0, "Flat-lined" if agent.status == "flat-lined" else able)
        facts.append(f"mem:RE uses {agent.uses}")
        stats = rated(agent.stats)
        memories = rated(pair for pair in agent.memories if pair[1]) or "none"
    if agent.painful:
        facts.append(f"Painful injuries {agent.painful}")
    parts = {
        "Stats": stats,
        "permanent": rated(agent.permanent),
        "memories": memories,
        "equipment": ", ".join(map(str, agent.equipment)),
    }
    details = [f"  {title}: {text}" for title, text in parts.items() if text]
    return [f"{agent.name}: {', '.join(facts)}", *details]
