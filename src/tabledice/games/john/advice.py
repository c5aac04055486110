"""How much willpower to spend on a test."""

from __future__ import annotations

import functools
from fractions import Fraction

from tabledice import solve
from tabledice.games.john.actions import Attempt
from tabledice.games.john.mechanics import run_of_tests
from tabledice.games.john.rules import HouseRules
from tabledice.games.john.state import State
from tabledice.play import Advice, percent

_TESTS = 3


def advise(view: State, player: str) -> Advice[State] | None:
    """Advice for the controller at a test: the best use of what is not kept for bids."""
    if view.task is None or player != view.controller:
        return None
    rules, skilled = view.rules, view.task.skill is not None
    held = view.voice(player).willpower
    kept = min(held, rules.willpower // 2)
    spend, chance = _best(rules, skilled, held - kept)
    text = f"You then pass this test and the next two {percent(chance)} of the time."
    freely, at_most = _best(rules, skilled, held)
    if at_most > chance:
        text += (
            f" If you kept nothing for bids, spending {freely} would make it {percent(at_most)}."
        )
    return Advice(
        Attempt(spend),
        text,
        f"This assumes that you keep {kept} willpower for bids and regain none, that a skill "
        "applies to half of the tests to come, and that you spend as well as you can on them.",
    )


@functools.lru_cache(maxsize=256)
def _best(rules: HouseRules, skilled: bool, willpower: int) -> tuple[int, Fraction]:
    """What to spend now, and the chance of passing every test."""
    plan = solve(run_of_tests(_TESTS, willpower, skilled=skilled, rules=rules))
    has_choice = willpower and rules.points_to_be_sure(skilled)
    return plan.advice().best if has_choice else 0, plan.value
