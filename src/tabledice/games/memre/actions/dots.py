"""Where dots may be put, at Formatting and by mem:RE, and ways of putting them to suggest."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tabledice.errors import IllegalAction
from tabledice.games.memre.actions.guards import require_known
from tabledice.games.memre.rules import PHYSIQUE, Dots, HouseRules
from tabledice.games.memre.state import Agent, State, with_dots
from tabledice.play import require


def formatted(state: State, agent: Agent, dots: Dots) -> Agent:
    """The agent with the Mission's whole budget placed."""
    blank = evolve(
        agent,
        status="active",
        stats=tuple((stat, 0) for stat in state.stats),
        memories=tuple((name, 0) for name in (*state.mission.parameters, *agent.own_memories)),
    )
    return _placed(blank, dots, state.budget, state.rules)


def reallocated(agent: Agent, dots: Dots, rules: HouseRules) -> Agent:
    """The agent after mem:RE has moved their dots, with the Stat dots that were `gained`."""
    before = agent.dots
    moved = _placed(agent, dots, sum(before.values()), rules)
    for memory, held in moved.memories:
        require(
            held <= before[memory],
            f"{memory} is a Short Term Memory, which gains dots only at Formatting.",
        )
    gained = tuple((stat, now - before[stat]) for stat, now in moved.stats if now > before[stat])
    require(gained, "A use of mem:RE must raise some Stat.")
    return evolve(moved, gained=gained)


def _placed(agent: Agent, dots: Dots, total: int, rules: HouseRules) -> Agent:
    known = agent.dots
    # Under rules where the last memory can kill, it cannot be given up for nothing.
    keeps_a_memory = rules.last_memory_kills != "never" and (
        agent.memory_dots or not any(known.values())
    )
    for name, _ in dots:
        require_known(name, known, "Stat or memory")
    require(len(dict(dots)) == len(dots), "Name each Stat or memory once.")
    agent = with_dots(agent, dict(dots))
    placed = agent.dots
    if excess := sum(placed.values()) - total:
        fix = f"take {excess} from somewhere" if excess > 0 else f"place {-excess} more"
        raise IllegalAction(
            f"{agent.name} has {total} dots in all, and that makes {total + excess}: {fix}."
        )
    require(placed[PHYSIQUE], f"An agent must keep a dot in {PHYSIQUE}.")
    for stat, held in agent.stats:
        require(held <= (rules.stat_max or held), f"{stat} holds {rules.stat_max} dots at most.")
    require(
        agent.memory_dots or not keeps_a_memory,
        "Under these rules an agent must keep a dot in some memory.",
    )
    return agent


def even_spread(state: State, agent: Agent, memories: Sequence[str] = ()) -> Dots:
    """A dot in each memory, or in each of these, up to half of the budget. The rest are dealt round
    the Stats."""
    memories = (memories or (*state.mission.parameters, *agent.own_memories))[: state.budget // 2]
    each, spare = divmod(state.budget - len(memories), len(state.stats))
    order = sorted(state.stats, key=lambda stat: stat != PHYSIQUE)
    most = state.rules.stat_max or state.budget
    dots = {stat: min(each + (place < spare), most) for place, stat in enumerate(order)}
    dots |= dict.fromkeys(memories, 1)
    dots[memories[0]] += state.budget - sum(dots.values())
    return tuple(dots.items())


def one_dot_move(agent: Agent, wanted: Sequence[str], rules: HouseRules) -> Dots | None:
    """A legal mem:RE, if there is one, into the first of the `wanted` Stats that can take a dot.

    The dot comes from the fullest other Stat, sparing Physique, or else from the last memory.
    """
    dots = agent.dots
    remembered = [name for name, held in agent.memories if held]
    if rules.last_memory_kills != "never" and agent.memory_dots == 1:
        remembered = []
    spare = [stat for stat, held in agent.stats if held > (stat == PHYSIQUE)]
    donors = sorted(spare, key=lambda stat: (stat == PHYSIQUE, -dots[stat])) + remembered[::-1]
    for stat in wanted if dots[PHYSIQUE] else [PHYSIQUE]:
        if dots[stat] != rules.stat_max:
            for donor in donors:
                if donor != stat:
                    return (stat, dots[stat] + 1), (donor, dots[donor] - 1)
    return None
