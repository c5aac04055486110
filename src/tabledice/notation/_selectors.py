"""Which dice a modifier picks, and what each then adds to the total."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import attrs

from tabledice._values.conditions import Predicate, above, at_least, at_most, below, one_of
from tabledice.notation._tree import DEDUCTIONS, EXPLOSIONS, Action, Exact, Modifier, Selector, Test

_MEETS: dict[Test, Callable[[Exact, int], bool]] = {
    Test.EQUAL: operator.eq,
    Test.NOT_EQUAL: operator.ne,
    Test.BELOW: operator.lt,
    Test.AT_MOST: operator.le,
    Test.ABOVE: operator.gt,
    Test.AT_LEAST: operator.ge,
    Test.EVEN: lambda face, _: face % 2 == 0,
    Test.ODD: lambda face, _: face % 2 == 1,
}
_THRESHOLDS = {Test.BELOW: below, Test.AT_MOST: at_most, Test.ABOVE: above, Test.AT_LEAST: at_least}


class Scored(NamedTuple):
    """A die that still shows one number, though it adds another."""

    face: int
    adds: Exact


def meets(selector: Selector, face: Exact) -> bool:
    """Whether `selector` picks a die for showing `face`, whatever the other dice show."""
    return not selector.by_rank and _MEETS[selector.test](face, selector.number)


def selector_of(modifier: Modifier, faces: range) -> Selector:
    """The selector as written, or else the best face for good things and the worst for bad."""
    if modifier.selector:
        return modifier.selector
    good = modifier.action in EXPLOSIONS or modifier.action is Action.SUCCESSES
    return Selector(Test.EQUAL, faces[-1] if good else faces[0])


def pick_every_face(selectors: Sequence[Selector], faces: range) -> bool:
    # A face that none picks lies next to a number that one names, or at an end of the die.
    edges = [selector.number + step for selector in selectors for step in (-1, 0, 1)]
    trials = faces if faces.step > 1 else [faces[0], faces[-1], *(n for n in edges if n in faces)]
    return all(any(meets(selector, face) for selector in selectors) for face in trials)


class AnyOf:
    """Whether any selector picks a face, or with `wanted` False, whether none does."""

    def __init__(self, selectors: Sequence[Selector], *, wanted: bool = True) -> None:
        self.tests = [(_MEETS[s.test], s.number) for s in selectors if not s.by_rank]
        self.wanted = wanted

    def __call__(self, value: Any) -> bool:
        face = value.face if isinstance(value, Scored) else value
        for test, number in self.tests:
            if test(face, number):
                return self.wanted
        return not self.wanted


def condition(selectors: Sequence[Selector]) -> Predicate:
    """The selectors as a condition: where possible, one that needs no list of the faces."""
    if all(selector.test is Test.EQUAL for selector in selectors):
        return one_of(*(selector.number for selector in selectors))
    if len(selectors) == 1 and selectors[0].test in _THRESHOLDS:
        return _THRESHOLDS[selectors[0].test](selectors[0].number)
    return AnyOf(selectors)


@attrs.frozen
class Scoring:
    """What a die adds under clamps, counts and failures, each of which looks at its face."""

    modifiers: tuple[Modifier, ...]

    def __call__(self, value: Any) -> Exact:
        face, adds = value if isinstance(value, Scored) else (value, value)
        failed = missed = False
        for modifier in self.modifiers:
            action, selector, bound = modifier.action, modifier.selector, modifier.number
            if bound is not None:
                adds = (
                    bound if (face < bound if action is Action.AT_LEAST else face > bound) else adds
                )
                continue
            met = meets(selector, face) if selector else missed
            if action is Action.SUCCESSES:
                adds, missed = int(met), not met
            elif action is Action.COUNT_FAILURES:
                adds, failed = int(met), met
            elif action is Action.FAILURES:
                adds -= met
            elif action in DEDUCTIONS and (failed := failed or met):
                adds = -1 if action is Action.DEDUCT_FAILURES else -face
        return adds

    def apart(self, value: Any) -> Any:
        """The die with its score beside its face, so that later modifiers can see both."""
        face, adds = value.face if isinstance(value, Scored) else value, self(value)
        return face if adds == face else Scored(face, adds)
