"""mem:RE as a `Game`."""

from __future__ import annotations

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
    Lose,
    Recall,
    Suffer,
)
from tabledice.games.memre.actions.dots import even_spread, one_dot_move
from tabledice.games.memre.actions.gm import briefing
from tabledice.games.memre.actions.harm import losable
from tabledice.games.memre.events import rated
from tabledice.games.memre.rules import EXAMPLE, GM, Equipment, Setup, Sheet
from tabledice.games.memre.state import Agent, State
from tabledice.play import Action, Game, Result, Step, Turn, counted, expect, listed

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
        return [player for player in (GM, *state.names) if self.legal_actions(state, player)]

    def legal_actions(self, state: State, player: str) -> list[Action[State]]:
        if state.over:
            return []
        if hurting := state.hurting:
            return _harm_moves(state, hurting) if player == hurting.name else []
        if player == GM:
            return [] if state.formatting or state.task else _story_moves(state)
        agent = state.agent(player)
        if state.formatting:
            return _formatting_moves(state, agent) if agent.status == "formatting" else []
        if state.task is None:
            return _recalls(state, agent, state.stats) if state.can_act(agent) else []
        if state.task.agent != player:
            return []
        return [Attempt(), *_recalls(state, agent, (state.task.stat, *state.stats))]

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


def _check_saved_agent(state: State, agent: Agent, field: str) -> None:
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


def _harm_moves(state: State, agent: Agent) -> list[Action[State]]:
    if agent.injured:
        return [Suffer("painful"), Suffer("damaging")]
    return [Lose(name) for name in losable(agent, state.rules)]


def _formatting_moves(state: State, agent: Agent) -> list[Action[State]]:
    affordable = state.stats if agent.recognition >= state.rules.permanent_price else ()
    return [Format(even_spread(state, agent)), *map(Buy, affordable)]


def _recalls(state: State, agent: Agent, wanted: tuple[str, ...]) -> list[Action[State]]:
    move = one_dot_move(agent, wanted, state.rules)
    return [Recall(move)] if move else []


def _story_moves(state: State) -> list[Action[State]]:
    living = state.living
    moves: list[Action[State]] = [
        CallTest(agent.name, stat, equipment=agent.usual_equipment(stat))
        for agent in living
        if state.can_act(agent)
        for stat in state.stats
    ]
    moves += [Injure(agent.name) for agent in living]
    return [*moves, Equip(living[0].name, _GADGET), CompleteMission(), FailMission()]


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
