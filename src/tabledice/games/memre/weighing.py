"""What an agent's dots are worth, as the bots and the advice weigh them."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from statistics import fmean

from tabledice.games.memre.actions import Recall
from tabledice.games.memre.mechanics import action
from tabledice.games.memre.rules import PHYSIQUE, HouseRules
from tabledice.games.memre.state import Agent, State, Task


class Loss(IntEnum):
    """What giving up a dot would mean, mildest first."""

    OWN_MEMORY = auto()
    STAT = auto()
    PARAMETER = auto()
    OVERFLOW = auto()
    FLATLINE = auto()
    LAST_MEMORY = auto()


@lru_cache(maxsize=512)
def pass_chance(
    rules: HouseRules, dots: int, painful: int, boosts: int = 0, bonus: int = 0
) -> float:
    """The chance that a test is passed."""
    roll = action(dots, painful, boosts, bonus, rules=rules)
    return float(roll.odds().chance(lambda outcome: outcome.success))


def average_chance(state: State, agent: Agent, painful: int) -> float:
    """The chance of passing a test of a Stat picked at random."""
    chances = [pass_chance(state.rules, agent.rating(stat), painful) for stat in state.stats]
    return fmean(chances)


def cost(state: State, agent: Agent, name: str) -> tuple[Loss, int]:
    """How much a dot would be missed: first how grave the loss is, then how few dots are left."""
    dots = agent.dots
    if name == PHYSIQUE and dots[name] == 1:
        return Loss.FLATLINE, 0
    if name in state.stats:
        overflows = name == PHYSIQUE and not agent.can_take_pain
        return Loss.OVERFLOW if overflows else Loss.STAT, -agent.rating(name)
    if agent.memory_dots == 1 and state.rules.last_memory_kills != "never":
        return Loss.LAST_MEMORY, 0
    return Loss.PARAMETER if name in state.mission.parameters else Loss.OWN_MEMORY, -dots[name]


def cheapest(state: State, agent: Agent) -> str:
    """The Stat or memory from which the agent can best spare a dot."""
    dots = agent.dots
    return min(filter(dots.get, dots), key=lambda name: cost(state, agent, name))


def can_spare_a_dot(state: State, agent: Agent) -> bool:
    """Whether a Damaging injury would cost nothing worse than a dot of a Stat."""
    mildest, _ = cost(state, agent, cheapest(state, agent))
    return agent.status != "flat-lined" and mildest <= Loss.STAT


def recalls_for(state: State, agent: Agent, stat: str) -> Iterator[Recall]:
    """Uses of mem:RE that move one dot into a Stat, then two and so on, from the fullest ones."""
    old, dots = agent.dots, dict(agent.stats)
    floor = {PHYSIQUE: max(1, agent.painful - agent.rating(PHYSIQUE) + dots[PHYSIQUE])}
    while old[PHYSIQUE] and dots[stat] != state.rules.stat_max:
        donors = [other for other in dots if other != stat and dots[other] > floor.get(other, 0)]
        if not donors:
            return
        dots[max(donors, key=lambda other: (dots[other], other != PHYSIQUE))] -= 1
        dots[stat] += 1
        yield Recall(tuple((name, held) for name, held in dots.items() if held != old[name]))


def better_odds(state: State, agent: Agent, task: Task, good: float) -> Recall | None:
    """The fewest dots from other Stats that bring the roll to `good` odds, or as near as can be."""

    def chance(more: int) -> float:
        rating = agent.rating(task.stat) + more
        return pass_chance(state.rules, rating, agent.painful, task.boosts, task.bonus_dice)

    found = None
    for moved, recall in enumerate(recalls_for(state, agent, task.stat)):
        if chance(moved) >= min(good, chance(moved + 1)):
            break
        found = recall
    return found
