"""What a piece of notation means, whichever dialect spelled it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import attrs

Exact: TypeAlias = int | Fraction
Visibility: TypeAlias = Literal["public", "gm", "blind", "self"]


class Action(Enum):
    """What a modifier does. The values are written to follow "has no"."""

    KEEP = "keeping"
    DROP = "dropping"
    EXPLODE = "exploding dice"
    EXPLODE_ONCE = "exploding once"
    ADD_ONE = "adding of one extra die"
    COMPOUND = "compounding dice"
    PENETRATE = "penetrating dice"
    REROLL = "rerolling"
    REROLL_ONCE = "rerolling once"
    REROLL_BETTER = "rerolling that keeps the better face"
    UNIQUE = "unique dice"
    UNIQUE_ONCE = "rerolling of repeated faces"
    AT_LEAST = "minimum for each die"
    AT_MOST = "maximum for each die"
    SUCCESSES = "counting of successes"
    FAILURES = "failures that cancel successes"
    COUNT_FAILURES = "counting of failures"
    DEDUCT_FAILURES = "failures worth -1"
    SUBTRACT_FAILURES = "subtracting of failed faces"
    MARGIN = "margin of success"
    MATCHES = "counting of matches"
    MARK_MATCHES = "marking of matches"
    MARK_CRITICAL = "marking of criticals"
    MARK_FUMBLE = "marking of fumbles"
    SORT = "sorting"
    SORT_DOWN = "sorting downwards"


EXPLOSIONS = frozenset({Action.EXPLODE, Action.EXPLODE_ONCE, Action.COMPOUND, Action.PENETRATE})
REROLLS = frozenset({Action.REROLL, Action.REROLL_ONCE})
UNIQUES = frozenset({Action.UNIQUE, Action.UNIQUE_ONCE})
ENDLESS = frozenset({Action.EXPLODE, Action.COMPOUND, Action.PENETRATE, Action.REROLL})
CLAMPS = frozenset({Action.AT_LEAST, Action.AT_MOST})
SELECTIONS = frozenset({Action.KEEP, Action.DROP})
COUNTS = frozenset({Action.SUCCESSES, Action.COUNT_FAILURES, Action.MATCHES})
DEDUCTIONS = frozenset({Action.DEDUCT_FAILURES, Action.SUBTRACT_FAILURES})
MARKS = frozenset(
    {Action.MARK_MATCHES, Action.MARK_CRITICAL, Action.MARK_FUMBLE, Action.SORT, Action.SORT_DOWN}
)


class Test(Enum):
    """How a selector picks dice."""

    EQUAL = "="
    NOT_EQUAL = "<>"
    BELOW = "<"
    AT_MOST = "<="
    ABOVE = ">"
    AT_LEAST = ">="
    EVEN = "even"
    ODD = "odd"
    HIGHEST = "highest"
    LOWEST = "lowest"


@attrs.frozen
class Selector:
    """Which dice a modifier acts on: those that meet `number`, or that many of the highest.

    If `rolled` is there, it is rolled once for all the dice, and gives the number.
    """

    test: Test
    number: int = 0
    rolled: Node | None = None

    @property
    def by_rank(self) -> bool:
        return self.test in (Test.HIGHEST, Test.LOWEST)


@attrs.frozen
class Modifier:
    """One modifier. Without a selector it acts on the face that its action implies.

    `number` is the bound of a clamp, the cap on a whole pool's explosions or rerolls, or the size
    of a match. `times` is the cap on each die's.
    """

    action: Action
    selector: Selector | None = None
    number: int | None = None
    start: int = 0
    end: int = 0
    bare: bool = False  # A comparison with no name before it.
    times: int | None = None


@attrs.frozen
class Faces:
    """A die that is not numbered from 1. `faces` runs from its lowest to its highest."""

    name: str
    faces: range
    with_repeats: tuple[int, ...] = ()  # Its faces, if some repeat.
    digits: tuple[int, ...] = ()  # The sides of the dice that give its digits, if it has any.


@attrs.frozen(kw_only=True)
class Node:
    """A part of an expression. `value` is what it comes to, if it has no dice."""

    start: int
    value: Exact | None = None


@attrs.frozen
class Number(Node):
    """A number of zero or more: a literal, or the value of a variable."""

    number: Exact


@attrs.frozen
class Dice(Node):
    count: int | Node
    sides: int | Faces | Node
    modifiers: tuple[Modifier, ...] = ()

    @property
    def faces(self) -> range | None:
        """What each die can show, unless its sides are rolled."""
        if isinstance(self.sides, Node):
            return None
        return self.sides.faces if isinstance(self.sides, Faces) else range(1, self.sides + 1)


@attrs.frozen
class Group(Node):
    members: tuple[Node, ...]
    modifiers: tuple[Modifier, ...] = ()
    is_list: bool = False  # Whether it has a comma, which makes even one member a whole.


@attrs.frozen
class Brackets(Node):
    inner: Node


@attrs.frozen
class Retried(Node):
    """A total in brackets, all of which is rolled again."""

    inner: Node
    modifiers: tuple[Modifier, ...]


@attrs.frozen
class Labelled(Node):
    inner: Node
    label: str


@attrs.frozen
class Negative(Node):
    inner: Node


@attrs.frozen
class Call(Node):
    function: str
    arguments: tuple[Node, ...]
    # For a host's function: what gives the mechanic, given the arguments' values.
    hosted: Callable[[tuple[Exact, ...]], Any] | None = None


@attrs.frozen
class Link:
    operator: str
    operand: Node
    start: int


@attrs.frozen
class Chain(Node):
    """Operators of one precedence, applied left to right. It is flat, so that none recurses."""

    first: Node
    links: tuple[Link, ...]

    @property
    def operands(self) -> tuple[Node, ...]:
        return (self.first, *(link.operand for link in self.links))

    @property
    def level(self) -> int:
        return LEVELS[self.links[0].operator]


COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM = range(6)
LEVELS = {
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON),
    **dict.fromkeys(("+", "-"), SUM),
    **dict.fromkeys(("*", "/", "//", "%"), PRODUCT),
    "**": POWER,
}


@attrs.frozen
class Statement:
    """A whole text: the expression, its comment, how many times to roll it, and who may see it."""

    expression: Node
    comment: str | None = None
    repeats: int | None = None
    visibility: Visibility = "public"


def unbracketed(node: Node) -> Node:
    while isinstance(node, Brackets):
        node = node.inner
    return node


def unwrapped(node: Node) -> Node:
    """`node` without the brackets and labels around it."""
    while isinstance(node, Brackets | Labelled):
        node = node.inner
    return node


def does(node: Node, actions: frozenset[Action]) -> bool:
    """Whether `node` is dice or a group with a modifier that does one of `actions`."""
    return isinstance(node, Dice | Group) and any(m.action in actions for m in node.modifiers)


def rolled_targets(modifiers: Sequence[Modifier]) -> list[Node]:
    return [m.selector.rolled for m in modifiers if m.selector and m.selector.rolled]


def runs_of(modifiers: Sequence[Modifier], *, merging: bool) -> list[list[Modifier]]:
    """The modifiers one by one, or if `merging`, with like neighbours together (clamps aside)."""
    runs: list[list[Modifier]] = []
    for modifier in modifiers:
        alike = runs and runs[-1][0].action is modifier.action
        if merging and alike and modifier.action not in CLAMPS:
            runs[-1].append(modifier)
        else:
            runs.append([modifier])
    return runs
