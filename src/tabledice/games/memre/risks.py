"""A test and all that may come of it, played by the game's own actions, for `solve` to weigh."""

from __future__ import annotations

from itertools import islice

from attrs import evolve

from tabledice import Mechanic, Roller, constant, mechanic, pick
from tabledice.errors import InvalidType, InvalidValue, did_you_mean
from tabledice.games.memre import mechanics
from tabledice.games.memre.actions import Attempt, Injure, Lose, Suffer
from tabledice.games.memre.actions.harm import losable
from tabledice.games.memre.rules import GM, PHYSIQUE, HouseRules, Mission
from tabledice.games.memre.state import Agent, State, Task
from tabledice.games.memre.weighing import Loss, can_spare_a_dot, cost, recalls_for
from tabledice.play import Action, Step, whole_number

_USUAL = HouseRules()
TO_COME = 2
_MOST_MOVED = 4


def risky_test(
    stat: str = "Ghost",
    *,
    physique: int = 2,
    ghost: int = 2,
    access: int = 2,
    charm: int = 2,
    painful: int = 0,
    uses: int = 0,
    to_come: int = TO_COME,
    rules: HouseRules = _USUAL,
) -> Mechanic[int]:
    """How many tests an agent passes: one of `stat`, whose failure injures them, and those
    `to_come`. They choose whether to use mem:RE first, the kind of injury, and the dots to lose.

    `uses` of mem:RE have been made so far, and one more may move up to four dots from the fullest
    Stats. Each later test is a plain roll of a random Stat.
    """
    if not isinstance(rules, HouseRules):
        raise InvalidType(f"rules must be a HouseRules, not {rules!r}.")
    stats = {
        PHYSIQUE: whole_number(physique, "physique", 1, 100),
        "Ghost": whole_number(ghost, "ghost", 0, 100),
        "Access": whole_number(access, "access", 0, 100),
        "Charm": whole_number(charm, "charm", 0, 100),
    }
    if (tested := str(stat).capitalize()) not in stats:
        nearest = did_you_mean(tested, stats) or f" Choose from: {', '.join(stats)}."
        raise InvalidValue(f"There is no Stat {tested[:80]!r}.{nearest}")
    agent = evolve(
        Agent("The agent", (), (), 0, (), "active", tuple(stats.items())),
        painful=whole_number(painful, "painful", 0, physique),
        uses=whole_number(uses, "uses"),
    )
    task = Task(agent.name, tested, "the test", ())
    state = State(rules, tuple(stats), (Mission("The Mission"),), (agent,), task=task)
    return rest_of_test(state, whole_number(to_come, "to_come", 0, 20))


def alone(state: State, name: str) -> State:
    """The state with one agent, and without the counts that change none of their odds."""
    agent = evolve(state.agent(name), recognition=0, doubles=0)
    task = state.task if state.task and state.task.agent == name else None
    return State(state.rules, state.stats, (state.mission,), (agent,), task=task)


def options(state: State, *, may_recall: bool = True) -> dict[str, Action[State]]:
    """What the only agent may sensibly do now, by label, the mildest first."""
    (agent,) = state.agents
    found: list[Action[State]] = []
    if agent.injured:
        found = [Suffer("painful"), *[Suffer("damaging")] * can_spare_a_dot(state, agent)]
    elif agent.owed:
        names = sorted(losable(agent, state.rules), key=lambda name: cost(state, agent, name))
        # No count of tests can say what a Parameter or a life is worth, so they go last.
        gravest = max(cost(state, agent, names[0])[0], Loss.STAT)
        found = [Lose(name) for name in names if cost(state, agent, name)[0] <= gravest]
    elif state.task:
        recalls = recalls_for(state, agent, state.task.stat)
        found = [Attempt(), *islice(recalls, _MOST_MOVED * may_recall)]
    return {str(action): action for action in found}


@mechanic
def rest_of_test(roll: Roller, state: State, to_come: int, may_recall: bool = True) -> int:
    """The rest of a `risky_test`, from wherever the only agent stands in it."""
    (agent,) = state.agents
    actions = options(state, may_recall=may_recall)
    if not actions:
        return roll(_later_tests(state, to_come))
    label = "injury" if agent.injured else "dot to lose" if agent.owed else "before the roll"
    action = actions[roll.choose(list(actions), label)]
    state, passed = roll(_taken(state, action))
    return passed + roll(
        rest_of_test(state, to_come, may_recall and bool(agent.injured or agent.owed))
    )


def _taken(state: State, action: Action[State]) -> Mechanic[tuple[State, bool]]:
    """The state after an action and any injury that it brings, and whether it passed a test."""
    name = state.agents[0].name

    def settled(step: Step[State]) -> tuple[State, bool]:
        after = step.state
        if after.just_failed:
            after = Injure(name).effect(after, GM).state
        return alone(after, name), bool(after.successes)

    effect = action.effect(state, name)
    return (constant(effect) if isinstance(effect, Step) else effect).map(settled)


def _later_tests(state: State, to_come: int) -> Mechanic[int]:
    (agent,) = state.agents
    if not state.can_act(agent):
        return constant(0)
    return _plain_tests(
        tuple(sorted(map(agent.rating, state.stats))), agent.painful, to_come, state.rules
    )


@mechanic
def _plain_tests(
    roll: Roller, ratings: tuple[int, ...], painful: int, tests: int, rules: HouseRules
) -> int:
    passed = 0
    for _ in range(tests):
        passed += roll(mechanics.action(roll(pick(ratings), "Stat"), painful, rules=rules)).success
    return passed
