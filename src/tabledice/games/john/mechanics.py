"""The game's one roll, and a run of them with willpower to share out, usable without a session."""

from __future__ import annotations

import functools

import attrs

from tabledice import Mechanic, Roller, coin, mechanic, repeat
from tabledice.errors import InvalidType
from tabledice.games.john.rules import HouseRules
from tabledice.play import whole_number
from tabledice.primitives import willpower_check

_USUAL = HouseRules()
_SKILL = coin.label("a skill applies").map(bool)


def task(skilled: bool, willpower: int = 0, *, rules: HouseRules = _USUAL) -> Mechanic[bool]:
    """Whether John manages a task: 4+ on a d6 with a skill, else 5+, less the willpower spent."""
    _check(skilled, rules)
    return willpower_check(rules.target(skilled), whole_number(willpower, "willpower"))


def run_of_tests(
    tests: int,
    willpower: int = 10,
    *,
    needed: int | None = None,
    skilled: bool | None = None,
    rules: HouseRules = _USUAL,
) -> Mechanic[bool]:
    """Whether John passes the `needed` tests, by default all, with a choice of how much willpower
    to spend on each.

    A coin says whether a skill applies to a test, before the choice. `skilled` settles the first.
    """
    _check(skilled is not None and skilled, rules)
    tests = whole_number(tests, "tests")
    needed = tests if needed is None else whole_number(needed, "needed", 0, tests)
    start = _Run(tests, needed, whole_number(willpower, "willpower"))
    step = functools.partial(_test, rules, tests, skilled)
    return repeat(start, step, until=_is_decided).map(_is_passed)


@attrs.frozen
class _Run:
    """The tests that are left, how many of them must be passed, and the willpower in hand."""

    tests: int
    needed: int
    willpower: int


@mechanic
def _test(roll: Roller, rules: HouseRules, tests: int, first: bool | None, run: _Run) -> _Run:
    skilled = first if first is not None and run.tests == tests else roll(_SKILL)
    spent = roll.choose(
        range(min(run.willpower, rules.points_to_be_sure(skilled)) + 1), "willpower to spend"
    )
    passed = roll(task(skilled, spent, rules=rules), "test")
    return _Run(run.tests - 1, run.needed - passed, run.willpower - spent)


def _is_passed(run: _Run) -> bool:
    return not run.needed


def _is_decided(run: _Run) -> bool:
    return not 0 < run.needed <= run.tests


def _check(skilled: bool, rules: HouseRules) -> None:
    if not isinstance(skilled, bool):
        raise InvalidType(f"skilled must be true or false, not {skilled!r}.")
    if not isinstance(rules, HouseRules):
        raise InvalidType(f"rules must be a HouseRules, not {rules!r}.")
