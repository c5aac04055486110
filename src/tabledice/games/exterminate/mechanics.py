"""The game's two rolls, and a run of checks with tokens to spend, usable without a session."""

from __future__ import annotations

from functools import partial

import attrs

from tabledice import Mechanic, Roller, at_least, constant, d6, mechanic, pool
from tabledice.games.exterminate.rules import OWN_REWARD
from tabledice.play import whole_number
from tabledice.readings import any_die, count

DIFFICULTY = d6.label("Difficulty")


@attrs.frozen
class CodeCheck:
    """How a CODE check went. It is true if it passed, and its tokens are earned either way."""

    passed: bool
    bonus_tokens: int
    story_tokens: int

    def __bool__(self) -> bool:
        return self.passed


def code_check(dice: int, difficulty: int | Mechanic[int] | None = None) -> Mechanic[CodeCheck]:
    """A CODE check: some d6 must reach the Difficulty, and 6s and 1s earn tokens.

    `dice` is what is left after penalties, so at least 1. `difficulty` is 1 to 6, or a roll that
    is made first: by default, one d6.
    """
    dice = whole_number(dice, "dice", 1)
    if difficulty is None:
        difficulty = DIFFICULTY
    if isinstance(difficulty, Mechanic):
        return difficulty.then(partial(code_check, dice))
    difficulty = whole_number(difficulty, "difficulty", 1, 6)
    read = pool(dice, d6).read(any_die(at_least(difficulty)), count(6), count(1))
    return read.label("check").map(_as_check)


def damage(dice: int) -> Mechanic[int]:
    """The Lives that so many Damage Dice would take: one for each 6."""
    return pool(whole_number(dice, "dice"), d6).read(count(6)).label("damage")


def objective_run(
    rating: int,
    tokens: int,
    checks: int = 1,
    *,
    difficulty: int | None = None,
    reward: int = OWN_REWARD,
) -> Mechanic[int]:
    """The Bonus Tokens held after trying for an Objective that is so many checks away, with a
    choice of how many to spend on each. One failure ends the run without the `reward`.

    Each Difficulty is rolled before the choice. `difficulty` settles the first.
    """
    if difficulty is not None:
        difficulty = whole_number(difficulty, "difficulty", 1, 6)
    run = Run(whole_number(rating, "rating", 1), whole_number(reward, "reward"))
    return _run(run, whole_number(tokens, "tokens"), whole_number(checks, "checks"), difficulty)


@attrs.frozen
class Run:
    """A dalek's rating, what its Objective pays, and the `most` that it would spend on a check."""

    rating: int
    reward: int
    most: int | None = None

    def after(self, rolled: CodeCheck, unspent: int, checks: int) -> Mechanic[int]:
        """The rest of the run, with so many `checks` to come after the one that was `rolled`."""
        tokens = unspent + rolled.bonus_tokens
        return _run(self, tokens, checks, None) if rolled.passed else constant(tokens)


@mechanic
def _run(roll: Roller, run: Run, tokens: int, checks: int, difficulty: int | None) -> int:
    if not checks:
        return tokens + run.reward
    difficulty = difficulty or roll(DIFFICULTY)
    spent = roll.choose(range(min(tokens, run.most or tokens) + 1), "Bonus Tokens to spend")
    rolled = roll(code_check(run.rating + spent, difficulty))
    return roll(run.after(rolled, tokens - spent, checks - 1))


def _as_check(read: tuple[bool, int, int]) -> CodeCheck:
    return CodeCheck(*read)
