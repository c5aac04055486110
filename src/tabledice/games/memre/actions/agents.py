"""What an agent may do, each with its rule."""

from __future__ import annotations

from typing import Annotated

import attrs
from attrs import evolve

from tabledice import Mechanic
from tabledice.errors import IllegalAction
from tabledice.games.memre import events, mechanics
from tabledice.games.memre.actions import guards, harm
from tabledice.games.memre.actions.dots import formatted, reallocated
from tabledice.games.memre.actions.guards import require_known
from tabledice.games.memre.mechanics import ActionOutcome, RecallOutcome, recall
from tabledice.games.memre.rules import Dots, Injury
from tabledice.games.memre.state import Agent, State, with_agent
from tabledice.play import Action, Ask, Event, Name, Step, action, require


@action("Be Formatted")
class Format(Action[State]):
    """An agent places all of a Mission's dots. Stats and memories that are left out get none."""

    dots: Annotated[Dots, Ask("Dots in each Stat and memory")]

    def effect(self, state: State, player: str) -> Step[State]:
        agent = formatted(state, guards.unformatted(state, player), self.dots)
        placed = tuple((name, dots) for name, dots in agent.dots.items() if dots)
        return harm.settle(state, agent, events.Formatted(player, placed))


@action("Buy a permanent dot of {stat}")
class Buy(Action[State]):
    """An agent spends Recognition on a permanent dot, before Formatting or when all is over."""

    stat: Name

    def effect(self, state: State, player: str) -> Step[State]:
        agent, price = guards.own_agent(state, player), state.rules.permanent_price
        in_mission = not (state.spending or agent.status == "formatting")
        if in_mission:
            require(state.rules.buy_during_mission, _no_buying_now(state))
            guards.preparing(state, player)
        elif not state.spending:
            guards.unformatted(state, player)
        require_known(self.stat, state.stats, "Stat")
        require(
            agent.recognition >= price,
            f"A permanent dot costs {price} Recognition, and {player} has {agent.recognition}.",
        )
        require(agent.spending or not state.spending, f"{player} has chosen to keep the rest.")
        permanent = dict(agent.permanent)
        permanent[self.stat] = permanent.get(self.stat, 0) + 1
        left = agent.recognition - price
        agent = evolve(agent, recognition=left, permanent=tuple(permanent.items()))
        bought = events.Bought(player, self.stat, price)
        if in_mission:
            return harm.settle(state, evolve(agent, doubles=min(agent.doubles, left)), bought)
        agent = evolve(agent, spending=agent.spending and left >= price)
        return Step(with_agent(state, agent), [bought])


@action("Keep the rest of your Recognition")
class KeepRecognition(Action[State]):
    """After the last Mission, an agent buys no more, and keeps what is left for another game."""

    def effect(self, state: State, player: str) -> Step[State]:
        agent = guards.own_agent(state, player)
        require(agent.spending, f"{player} has no Recognition to settle after the last Mission.")
        kept = events.RecognitionKept(player, agent.recognition)
        return Step(with_agent(state, evolve(agent, spending=False)), [kept])


@attrs.frozen
class Recall(Action[State]):
    """An agent activates mem:RE. `dots` are new values, and whatever is left out stays as it is."""

    dots: Annotated[Dots, Ask("New values for the Stats and memories that change")]

    def __str__(self) -> str:
        return f"Use mem:RE: {events.rated(self.dots)}"

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        before = guards.preparing(state, player)
        moved = evolve(reallocated(before, self.dots, state.rules), uses=before.uses + 1)
        gained = sum(dots for _, dots in moved.gained)
        old = before.dots
        changes = tuple((name, dots) for name, dots in moved.dots.items() if dots != old[name])
        told: list[Event] = [events.Reallocated(player, moved.uses, changes)]
        told += [events.Forgot(player, m) for m, dots in moved.memories if old[m] and not dots]

        def outcome(rolled: RecallOutcome) -> Step[State]:
            agent, earned = _doubles(evolve(moved, slipping=rolled.dots_lost), rolled.recognition)
            after = with_agent(state, agent, recalls=1, recognition_earned=rolled.recognition)
            recalled = events.Recalled(player, gained, rolled.dots_lost)
            return harm.settle(after, agent, *told, recalled, *earned)

        return recall(gained, moved.uses, rules=state.rules).label("mem:RE").map(outcome)


@action("Roll")
class Attempt(Action[State]):
    """An agent makes the roll that the GM called for."""

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        agent, task = guards.acting(state, player), state.task
        if task is None or task.agent != player:
            raise IllegalAction(f"The GM has not called for a roll from {player}.")

        def outcome(rolled: ActionOutcome) -> Step[State]:
            points = state.rules.recognition("action", rolled.details)
            rewarded, earned = _doubles(agent, points)
            after = evolve(
                with_agent(
                    state, rewarded, tests=1, tests_passed=rolled.success, recognition_earned=points
                ),
                task=None,
                successes=state.successes + rolled.success,
                failures=state.failures + (not rolled.success),
                just_failed=None if rolled.success else player,
            )
            return Step(after, [events.Tested(player, rolled.success, rolled.details), *earned])

        dots = agent.rating(task.stat)
        roll = mechanics.action(
            dots, agent.painful, task.boosts, task.bonus_dice, rules=state.rules
        )
        return roll.label(task.stat).map(outcome)


@attrs.frozen
class Suffer(Action[State]):
    """An injured agent chooses, for good, which kind of injury it is."""

    kind: Injury

    def __str__(self) -> str:
        cost = "raise the target by 1" if self.kind == "painful" else "lose a dot"
        return f"Take it as {self.kind.capitalize()} ({cost})"

    def effect(self, state: State, player: str) -> Step[State]:
        agent = guards.own_agent(state, player)
        require(agent.injured, f"{player} has no new injury, and old ones cannot be changed.")
        return harm.injure(state, agent, self.kind)


@action("Lose a dot of {name}")
class Lose(Action[State]):
    """An agent gives up one dot of a Stat or memory, to a Damaging injury or to mem:RE."""

    name: Name

    def effect(self, state: State, player: str) -> Step[State]:
        agent = guards.own_agent(state, player)
        require(agent.owed, f"{player} owes no dots.")
        require_known(self.name, agent.dots, "Stat or memory")
        require(agent.dots[self.name], f"{player} has no dot of {self.name} that can be lost.")
        require(
            self.name in harm.losable(agent, state.rules),
            "Under these rules mem:RE takes only the dots that were just gained.",
        )
        return harm.lose(state, agent, self.name)


def _no_buying_now(state: State) -> str:
    after = " or after the last Mission" * state.rules.buy_after_last_mission
    return f"Under these rules Recognition is spent only before Formatting{after}."


def _doubles(agent: Agent, points: int) -> tuple[Agent, list[Event]]:
    if not points:
        return agent, []
    agent = evolve(agent, recognition=agent.recognition + points, doubles=agent.doubles + points)
    return agent, [events.Recognized(agent.name, points, "doubles")]
