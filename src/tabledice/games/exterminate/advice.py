"""How many Bonus Tokens to spend on a check."""

from __future__ import annotations

import functools
from fractions import Fraction

from tabledice import solve
from tabledice.games.exterminate.actions import Attempt
from tabledice.games.exterminate.mechanics import Run, code_check
from tabledice.games.exterminate.rules import FOREIGN_REWARD, OWN_REWARD
from tabledice.games.exterminate.state import State
from tabledice.play import Advice, counted, percent

CHECKS_PER_OBJECTIVE = 3
# A third die adds under a tenth to the chance of a pass, which no Objective pays enough for.
_MOST_SPENT = 2


def advise(view: State, player: str) -> Advice[State] | None:
    """Advice for the dalek that is about to roll: what leaves it the most Bonus Tokens."""
    if view.check is None or view.stage != "roll" or player != view.turn:
        return None
    check, dalek = view.check, view.dalek(player)
    if not check.willing:
        return Advice(
            Attempt(0),
            "The target is unwilling, so the check fails whatever you roll.",
            "This assumes that nobody changes the terms of the check.",
        )
    reward = FOREIGN_REWARD if dalek.hand.own.done else OWN_REWARD
    to_come = max(CHECKS_PER_OBJECTIVE - dalek.progress - check.is_own_task, 0)
    run = Run(dalek.ratings[check.ability], reward, _MOST_SPENT)
    # Tokens beyond those that it could spend change no choice.
    purse = min(dalek.bonus_tokens, _MOST_SPENT * (to_come + 1))
    dice = [view.dice_for(check, spend) for spend in range(min(purse, _MOST_SPENT) + 1)]
    worths = [
        _worth(run, thrown, check.difficulty, purse - spend, to_come) + dalek.bonus_tokens - purse
        for spend, thrown in enumerate(dice)
    ]
    best, *others = sorted(range(len(dice)), key=lambda spend: -worths[spend])
    text = (
        f"You then pass {percent(pass_chance(dice[best], check.difficulty))} of the time, and can "
        f"expect to end up with {float(worths[best]):.2f} Bonus Tokens"
    )
    if others:
        text += f", against {float(worths[others[0]]):.2f} if you spend {others[0] or 'none'}"
    more = f" and {to_come} more with the same rating" if to_come else ""
    return Advice(
        Attempt(best),
        f"{text}.",
        f"This assumes that passing this check{more} completes an Objective worth "
        f"{counted(reward, 'Bonus Token')}, that a failure loses it, and that nobody spends a "
        "Story Token.",
    )


@functools.lru_cache(maxsize=256)
def pass_chance(dice: int, difficulty: int | None) -> Fraction:
    """The chance of passing a check. With no Difficulty, it is still to be rolled."""
    return code_check(dice, difficulty).odds().chance()


@functools.lru_cache(maxsize=1024)
def _worth(run: Run, dice: int, difficulty: int | None, unspent: int, to_come: int) -> float:
    rest = functools.partial(run.after, unspent=unspent, checks=to_come)
    return solve(code_check(dice, difficulty).then(rest), exact=False).value
