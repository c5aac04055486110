"""Where a game stands."""

from __future__ import annotations

from typing import Literal

import attrs
from attrs import evolve

from tabledice.games.memre.rules import PHYSIQUE, Count, Dots, Equipment, HouseRules, Mission

Status = Literal["formatting", "active", "flat-lined", "killed"]


@attrs.frozen
class Agent:
    """One player's dots, injuries and Recognition.

    `stats` and `memories` hold the ordinary dots, and are empty until Formatting. `uses` of mem:RE
    and the Recognition from `doubles` are counted for this Mission. While `injured`, the agent
    must choose the kind of injury. They owe a dot for each of `damage` and of `slipping`, the
    losses from mem:RE, whose last use `gained` those dots. After the last Mission, the game waits
    for an agent who is still `spending` Recognition.
    """

    name: str
    own_memories: tuple[str, ...]
    equipment: tuple[Equipment, ...]
    recognition: Count
    permanent: Dots
    status: Status = "formatting"
    stats: Dots = ()
    memories: Dots = ()
    painful: Count = 0
    uses: Count = 0
    doubles: Count = 0
    injured: bool = False
    damage: Count = 0
    slipping: Count = 0
    gained: Dots = ()
    spending: bool = False

    @property
    def dots(self) -> dict[str, int]:
        """The ordinary dots in each Stat and memory."""
        return dict(self.stats + self.memories)

    @property
    def memory_dots(self) -> int:
        """The dots in all Short Term Memories together."""
        return sum(dots for _, dots in self.memories)

    @property
    def owed(self) -> int:
        """How many dots the agent has yet to give up."""
        return self.damage + self.slipping

    @property
    def can_take_pain(self) -> bool:
        """Whether Physique has room for another Painful injury."""
        return self.painful < self.rating(PHYSIQUE)

    def rating(self, stat: str) -> int:
        """A Stat's dots, the permanent ones included."""
        return dict(self.stats).get(stat, 0) + dict(self.permanent).get(stat, 0)

    def usual_equipment(self, stat: str) -> tuple[str, ...]:
        """The names of the items that are made for a Stat."""
        return tuple([item.name for item in self.equipment if item.stat == stat])


@attrs.frozen
class Task:
    """A roll that the GM has called for, and the equipment that applies to it."""

    agent: str
    stat: str
    what: str
    equipment: tuple[Equipment, ...]

    @property
    def boosts(self) -> int:
        """How many dice the equipment gives +1."""
        return sum(item.boosts for item in self.equipment)

    @property
    def bonus_dice(self) -> int:
        """How many dice the equipment adds."""
        return sum(item.bonus_dice for item in self.equipment)


@attrs.frozen
class Tally:
    """What has happened to all the agents in the whole game."""

    tests: Count = 0
    tests_passed: Count = 0
    recalls: Count = 0
    painful_injuries: Count = 0
    damaging_injuries: Count = 0
    dots_lost: Count = 0
    flatlines: Count = 0
    recognition_earned: Count = 0


@attrs.frozen
class State:
    """The game waits for an agent's injury or lost dots, or else for Formatting, or else for a
    roll at the `task`, or else for the story.

    `results` says which of the Missions so far succeeded. `successes` and `failures` count this
    Mission's tests, and `just_failed` is who failed the last one, until the GM moves on from it.
    """

    rules: HouseRules
    stats: tuple[str, ...]
    missions: tuple[Mission, ...]
    agents: tuple[Agent, ...]
    results: tuple[bool, ...] = ()
    task: Task | None = None
    successes: Count = 0
    failures: Count = 0
    just_failed: str | None = None
    tally: Tally = Tally()

    @property
    def names(self) -> tuple[str, ...]:
        """The agents' names, in seat order."""
        return tuple([agent.name for agent in self.agents])

    @property
    def living(self) -> list[Agent]:
        """The agents who have not been Killed In Action."""
        return [agent for agent in self.agents if agent.status != "killed"]

    @property
    def over(self) -> bool:
        """Whether the Missions or the agents have run out, and nobody is spending Recognition."""
        return not self.living or (len(self.results) == len(self.missions) and not self.spending)

    @property
    def spending(self) -> bool:
        """Whether the Missions are over, and some agent may still spend Recognition."""
        return any(agent.spending for agent in self.agents)

    @property
    def mission(self) -> Mission:
        """The Mission in hand, or the last one once they are all played."""
        return self.missions[min(len(self.results), len(self.missions) - 1)]

    @property
    def budget(self) -> int:
        """The dots that each agent places at this Mission's Formatting."""
        return self.mission.dots or self.rules.dots

    @property
    def hurting(self) -> Agent | None:
        """The agent who must deal with an injury or give up dots before anything else happens."""
        for agent in self.agents:
            if agent.injured or agent.damage or agent.slipping:
                return agent
        return None

    @property
    def formatting(self) -> bool:
        """Whether some agent has yet to be Formatted for the Mission."""
        return "formatting" in [agent.status for agent in self.agents]

    def agent(self, name: str) -> Agent:
        """The agent of the player with this name."""
        return self.agents[self.names.index(name)]

    def can_act(self, agent: Agent) -> bool:
        """Whether an agent is fit to roll and to use mem:RE."""
        flatlined = agent.status == "flat-lined"
        return agent.status == "active" or (flatlined and self.rules.flatlined_can_act)


def with_dots(agent: Agent, dots: dict[str, int]) -> Agent:
    """The agent with new values for some Stats and memories."""
    return evolve(
        agent,
        stats=tuple([(name, dots.get(name, held)) for name, held in agent.stats]),
        memories=tuple([(name, dots.get(name, held)) for name, held in agent.memories]),
    )


def with_agent(state: State, agent: Agent, **counted: int) -> State:
    """The state with one agent replaced, and with additions to the tally."""
    totals = {name: getattr(state.tally, name) + more for name, more in counted.items()}
    return evolve(
        state,
        agents=tuple([agent if old.name == agent.name else old for old in state.agents]),
        tally=evolve(state.tally, **totals) if totals else state.tally,
    )
