"""What the GM may do, each with its rule."""

from __future__ import annotations

from typing import Annotated, Literal

from attrs import evolve

from tabledice.games.memre import events
from tabledice.games.memre.actions import guards, harm
from tabledice.games.memre.actions.guards import require_known
from tabledice.games.memre.rules import Equipment
from tabledice.games.memre.state import State, Task, with_agent
from tabledice.play import Action, Ask, Event, Name, Step, Text, action, require


@action("Test {agent}'s {stat}")
class CallTest(Action[State]):
    """The GM asks an agent for a roll, and judges which Stat and equipment apply.

    `equipment` is the names of the agent's items. None means those made for the Stat.
    """

    agent: Name
    stat: Name
    what: Annotated[Text, Ask("What is the roll for?")] = "the task at hand"
    equipment: Annotated[tuple[Name, ...] | None, Ask("Equipment that helps, if any")] = None

    def effect(self, state: State, player: str) -> Step[State]:
        state = guards.narrating(state, player)
        agent = guards.fit(state, guards.living(state, self.agent))
        require_known(self.stat, state.stats, "Stat")
        names = agent.usual_equipment(self.stat) if self.equipment is None else self.equipment
        carried = {item.name: item for item in agent.equipment}
        for name in names:
            require_known(name, carried, f"item of {agent.name}'s called")
        require(len(set(names)) == len(names), "An item helps a roll once.")
        items = tuple(carried[name] for name in names)
        target = state.rules.target(agent.painful)
        called = events.TestCalled(agent.name, self.stat, self.what, target, items)
        return Step(evolve(state, task=Task(agent.name, self.stat, self.what, items)), [called])


@action("Injure {agent}")
class Injure(Action[State]):
    """The GM injures an agent, who chooses the kind of injury unless the GM names it."""

    agent: Name
    kind: Annotated[Literal["either", "painful", "damaging"], Ask("Which kind?")] = "either"

    def effect(self, state: State, player: str) -> Step[State]:
        state = guards.narrating(state, player)
        agent, injured = guards.living(state, self.agent), events.Injured(self.agent)
        if self.kind != "either":
            return harm.injure(state, agent, self.kind, injured)
        if not agent.can_take_pain:
            # Either choice would come to the same.
            return harm.injure(state, agent, "painful", injured)
        return Step(with_agent(state, evolve(agent, injured=True)), [injured])


@action("Hand out equipment")
class Equip(Action[State]):
    """The GM gives an agent an item to keep, in place of any with the same name."""

    agent: Annotated[Name, Ask("Who gets it?")]
    item: Annotated[Equipment, Ask("The item")]

    def effect(self, state: State, player: str) -> Step[State]:
        state = guards.narrating(state, player)
        agent = guards.living(state, self.agent)
        if self.item.stat is not None:
            require_known(self.item.stat, state.stats, "Stat")
        kept = [item for item in agent.equipment if item.name != self.item.name]
        agent = evolve(agent, equipment=(*kept, self.item))
        return Step(with_agent(state, agent), [events.Equipped(agent.name, self.item)])


@action("The Mission succeeds")
class CompleteMission(Action[State]):
    """The GM judges that the Mission has succeeded, for every living agent not `left_out`."""

    left_out: Annotated[tuple[Name, ...], Ask("Any agents who do not share the success")] = ()

    def effect(self, state: State, player: str) -> Step[State]:
        state = guards.narrating(state, player)
        for name in self.left_out:
            require_known(name, state.names, "agent")
        return _end_mission(state, True, self.left_out)


@action("The Mission fails")
class FailMission(Action[State]):
    """The GM judges that the Mission has failed."""

    def effect(self, state: State, player: str) -> Step[State]:
        return _end_mission(guards.narrating(state, player), False, state.names)


def briefing(state: State) -> Event:
    """The event that opens the Mission in hand."""
    return events.Briefed(len(state.results) + 1, state.mission.name, state.budget)


def _end_mission(state: State, success: bool, left_out: tuple[str, ...]) -> Step[State]:
    told: list[Event] = [events.MissionEnded(state.mission.name, success)]
    for agent in state.living:
        if agent.name not in left_out:
            rewarded = evolve(agent, recognition=agent.recognition + 1)
            state = with_agent(state, rewarded, recognition_earned=1)
            told.append(events.Recognized(agent.name, 1, "the Mission"))
        elif state.rules.failure_forfeits and agent.doubles:
            docked = evolve(agent, recognition=agent.recognition - agent.doubles, doubles=0)
            state = with_agent(state, docked, recognition_earned=-agent.doubles)
            told.append(events.Forfeited(agent.name, agent.doubles))
    state = evolve(state, results=(*state.results, success), successes=0, failures=0)
    if state.over:
        for agent in state.living if state.rules.buy_after_last_mission else ():
            if agent.recognition >= state.rules.permanent_price:
                state = with_agent(state, evolve(agent, spending=True, doubles=0))
                told.append(events.Debriefed(agent.name, agent.recognition))
        return Step(state, told)
    for agent in state.living:
        painful = 0 if state.rules.heal_at_reformat else agent.painful
        wiped = evolve(agent, stats=(), memories=(), painful=painful, uses=0, doubles=0)
        state = with_agent(state, evolve(wiped, status="formatting"))
    return Step(state, [*told, briefing(state)])
