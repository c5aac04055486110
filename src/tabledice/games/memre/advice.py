"""Whether to use mem:RE before a roll, which kind of injury to take, and which dot to lose."""

from __future__ import annotations

import functools
from collections.abc import Mapping

from tabledice import Limits, solve
from tabledice.errors import LimitExceeded
from tabledice.games.memre.risks import TO_COME, alone, options, rest_of_test
from tabledice.games.memre.state import State
from tabledice.play import Advice

_LATER = (
    "later tests are plain rolls of a random Stat, and that you give up a Parameter or your last "
    "Physique only when you must."
)


def advise(view: State, player: str) -> Advice[State] | None:
    """Advice for an agent at a test or an injury: what passes the most tests."""
    if player not in view.names:
        return None
    state = alone(view, player)
    if not (actions := options(state)):
        return None
    first, *others = actions
    if not others:
        return Advice(
            actions[first],
            "Any other choice would cost more, or gain nothing.",
            f"This assumes that {_LATER}",
        )
    if (values := _values(state)) is None:
        return Advice(
            actions[first],
            "There are too many ways to place and lose your dots to solve here, so this is only "
            "the mildest choice.",
            "This assumes nothing about the tests to come.",
        )
    best, second, *_ = sorted(actions, key=lambda label: -round(values[label], 9))
    tests = "this test and the next two" if state.task else "the next two tests"
    injury = "failing this test injures you, that " * bool(state.task)
    return Advice(
        actions[best],
        f"Of {tests}, you can then expect to pass {values[best]:.2f}. "
        f'The next best choice, "{second}", gives {values[second]:.2f}.',
        f"This assumes that {injury}{_LATER}",
    )


@functools.lru_cache(maxsize=256)
def _values(state: State) -> Mapping[str, float] | None:
    try:
        plan = solve(rest_of_test(state, TO_COME), exact=False, limits=Limits.CHAT)
    except LimitExceeded:
        return None
    return plan.advice().values
