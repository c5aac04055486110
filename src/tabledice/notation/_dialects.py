"""The dialects. Each is a table that the one parser, printer and compiler consult."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto

import attrs

from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._arithmetic import Function
from tabledice.notation._tree import Action, Exact, Faces, Test


class Takes(Enum):
    """What follows a modifier's name."""

    NOTHING = auto()
    NUMBER = auto()  # kh3, min2
    CONDITION = auto()  # !5, !>=5
    CAP_AND_CONDITION = auto()  # x5, x>=5, x2>=5
    SIZE_AND_CONDITION = auto()  # mt3, mt3>4


@attrs.frozen
class Spelling:
    """What a modifier's name means. `test` is there if the name itself says which dice."""

    action: Action
    takes: Takes = Takes.CONDITION
    test: Test | None = None
    optional: bool = True
    after_space: bool = True  # If not, the name is a comment's word unless it touches the dice.
    only_on: Faces | None = None


class Order(Enum):
    """The order in which modifiers apply."""

    AS_WRITTEN = auto()
    # Rerolls and explosions happen as the dice are thrown; keeping and counting come after.
    TWO_PHASES = auto()
    # As written, but a clamp or count changes only what a die adds, not the face that it shows.
    SCORES_APART = auto()
    # As written, but neighbours that do the same thing act once, on all that any of them picks.
    NEIGHBOURS_MERGE = auto()


class LoneMember(Enum):
    """What the modifiers of a group with one member act on."""

    DICE_OR_TOTAL = auto()  # Keeping picks among its dice; a count tests its total.
    EACH_DIE = auto()  # Its dice, each with the member's constants added.
    TOTAL = auto()  # Its total, which can be counted but not kept.
    THROUGH_BRACKETS = auto()  # The dice or set in the brackets, or else the total.


@attrs.frozen(kw_only=True, eq=False)
class Dialect:
    """One table's notation. Where names mean the same, the first is the one that is printed."""

    name: str
    modifiers: Mapping[str, Spelling]
    group_modifiers: frozenset[str]
    conditions: Mapping[str, Test]
    dice: Mapping[str, int | Faces]
    operators: Mapping[str, Callable[[Exact, Exact], Exact]]
    functions: Mapping[str, Function] = attrs.Factory(dict)
    variable: re.Pattern[str] | None = None
    brackets_variables: bool = False  # 2*@x with "1d6+1" is 2*(1d6+1), not 2*1d6+1.
    ignored: re.Pattern[str] | None = None  # Flags that do not change the roll.
    refused: Mapping[str, str] = attrs.Factory(dict)  # Spellings, each with the reason.
    order: Order
    lone_member: LoneMember
    group_brackets: tuple[str, str] = ("{", "}")
    digit_dice: bool = False  # dd66
    caps_each_die: bool = False  # 3d6!cap2
    rerolls_totals: bool = False  # (3d6)rr<10
    bare_counts: bool = False  # 5d6>4 counts dice.
    negative_conditions: bool = False  # 4dF>=-1
    computed_dice: bool = True  # (1d4)d6
    rounds_dice: bool = False  # (5/2)d6 is 3d6.
    negative_dice: bool = True  # -1d4
    zero_selections: bool = True  # 4d6kh0
    joined_names: bool = True  # 2d20khmin10
    x_multiplies: bool = False  # 2d6x10
    whole_totals: bool = False  # The result is cut toward zero, and a test gives 0 or 1.
    chained_tests: bool = False  # 1<2<3
    bot_commands: bool = False  # !rr 6 4d6kh3, 1d20 adv


def _keep_and_drop(*, optional: bool) -> dict[str, Spelling]:
    meanings = {
        "kh": (Action.KEEP, Test.HIGHEST),
        "kl": (Action.KEEP, Test.LOWEST),
        "k": (Action.KEEP, Test.HIGHEST),
        "dh": (Action.DROP, Test.HIGHEST),
        "dl": (Action.DROP, Test.LOWEST),
        "d": (Action.DROP, Test.LOWEST),
    }
    return {
        name: Spelling(action, Takes.NUMBER, test, optional)
        for name, (action, test) in meanings.items()
    }


def _with_selectors(**actions: Action) -> dict[str, Spelling]:
    spellings = {}
    for name, action in actions.items():
        spellings[name] = Spelling(action, optional=False)
        spellings[name + "h"] = Spelling(action, Takes.NUMBER, Test.HIGHEST, optional=False)
        spellings[name + "l"] = Spelling(action, Takes.NUMBER, Test.LOWEST, optional=False)
    return spellings


_KEEP_AND_DROP = frozenset(_keep_and_drop(optional=True))
_AT_LEAST = Spelling(Action.AT_LEAST, Takes.NUMBER, optional=False)
_AT_MOST = Spelling(Action.AT_MOST, Takes.NUMBER, optional=False)
_EXPLOSIONS = {
    "!": Spelling(Action.EXPLODE),
    "!!": Spelling(Action.COMPOUND),
    "!p": Spelling(Action.PENETRATE),
}
_CONDITIONS = {
    ">=": Test.AT_LEAST,
    "<=": Test.AT_MOST,
    ">": Test.ABOVE,
    "<": Test.BELOW,
    "=": Test.EQUAL,
    "≥": Test.AT_LEAST,
    "≤": Test.AT_MOST,
}
_FATE = Faces("F", range(-1, 2))
_COIN = Faces("c", range(2))
_TENS = range(0, 100, 10)
_ARITHMETIC = {
    "+": arithmetic.add,
    "-": arithmetic.subtract,
    "*": arithmetic.multiply,
    "/": arithmetic.divide,
}
_TESTS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS = {
    "floor": Function(math.floor, whole=True),
    "ceil": Function(math.ceil, whole=True),
    "round": Function(arithmetic.round_unless_negative_half, whole=True),
    "abs": Function(abs),
}
_EXTREMES = {"min": Function(min, None), "max": Function(max, None)}
_UNCONFIRMED_PERCENT = "What d% does in this dialect is unconfirmed: write d100."

DEFAULT = Dialect(
    name="default",
    modifiers={
        **_keep_and_drop(optional=True),
        **_EXPLOSIONS,
        "ro": Spelling(Action.REROLL_ONCE),
        "rr": Spelling(Action.REROLL),
        "rb": Spelling(Action.REROLL_BETTER, after_space=False),
        "u": Spelling(Action.UNIQUE, Takes.NOTHING, after_space=False),
        "uo": Spelling(Action.UNIQUE_ONCE, Takes.NOTHING, after_space=False),
        "min": _AT_LEAST,
        "max": _AT_MOST,
        "cs": Spelling(Action.SUCCESSES),
        "f": Spelling(Action.FAILURES),
        "s": Spelling(Action.SORT, Takes.NOTHING, after_space=False),
        "sa": Spelling(Action.SORT, Takes.NOTHING, after_space=False),
        "sd": Spelling(Action.SORT_DOWN, Takes.NOTHING, after_space=False),
    },
    group_modifiers=_KEEP_AND_DROP | {"cs", "f"},
    conditions={
        **_CONDITIONS,
        "==": Test.EQUAL,
        **dict.fromkeys(("<>", "!=", "≠"), Test.NOT_EQUAL),
    },
    dice={
        "f.1": Faces("F.1", _FATE.faces, with_repeats=(-1, 0, 0, 0, 0, 1)),
        "f.2": _FATE,
        "f": _FATE,
        "%": 100,
        "00": Faces("00", _TENS),
    },
    operators={**_ARITHMETIC, **_TESTS},
    functions={
        **_FUNCTIONS,
        **_EXTREMES,
        "round": Function(arithmetic.round_half_away, whole=True),
    },
    variable=re.compile(r"@(?:\{(?P<braced>[^{}@]+)\}|(?P<name>\w+(?:\.\w+)*))"),
    order=Order.AS_WRITTEN,
    lone_member=LoneMember.DICE_OR_TOTAL,
    bare_counts=True,
    negative_conditions=True,
    x_multiplies=True,
    brackets_variables=True,
    digit_dice=True,
    caps_each_die=True,
    rerolls_totals=True,
)

ROLL20 = Dialect(
    name="roll20",
    modifiers={
        **_keep_and_drop(optional=False),
        **_EXPLOSIONS,
        "r": Spelling(Action.REROLL),
        "ro": Spelling(Action.REROLL_ONCE),
        "f": Spelling(Action.FAILURES, optional=False),
        "cs": Spelling(Action.MARK_CRITICAL, optional=False),
        "cf": Spelling(Action.MARK_FUMBLE, optional=False),
        "s": Spelling(Action.SORT, Takes.NOTHING),
        "sa": Spelling(Action.SORT, Takes.NOTHING, after_space=False),
        "sd": Spelling(Action.SORT_DOWN, Takes.NOTHING),
        "m": Spelling(Action.MARK_MATCHES, Takes.SIZE_AND_CONDITION),
        "mt": Spelling(Action.MATCHES, Takes.SIZE_AND_CONDITION),
    },
    group_modifiers=_KEEP_AND_DROP | {"f"},
    conditions={
        ">": Test.AT_LEAST,
        "<": Test.AT_MOST,
        "=": Test.EQUAL,
        "≥": Test.AT_LEAST,
        "≤": Test.AT_MOST,
    },
    dice={"f": _FATE},
    operators={**_ARITHMETIC, "%": arithmetic.remainder, "**": arithmetic.power},
    functions=_FUNCTIONS,
    variable=re.compile(
        r"@\{(?P<braced>[^{}@]+)\}"
        r"|\?\{(?P<name>[^{}|]+)(?:\|(?P<default>(?:[^{}]|(?<=@)\{[^{}]*\})*))?\}"
    ),
    ignored=re.compile(r"&(?:amp;)?\{tracker(?::[-+])?\}"),
    refused={
        "d%": _UNCONFIRMED_PERCENT,
        "!=": "What != does in this dialect is unconfirmed: to explode on a 3, write !3.",
    },
    order=Order.TWO_PHASES,
    lone_member=LoneMember.EACH_DIE,
    bare_counts=True,
    rounds_dice=True,
    negative_dice=False,
    zero_selections=False,
)

FOUNDRY = Dialect(
    name="foundry",
    modifiers={
        **_keep_and_drop(optional=True),
        "x": Spelling(Action.EXPLODE, Takes.CAP_AND_CONDITION),
        "xo": Spelling(Action.EXPLODE_ONCE, Takes.CAP_AND_CONDITION),
        "r": Spelling(Action.REROLL_ONCE, Takes.CAP_AND_CONDITION),
        "rr": Spelling(Action.REROLL, Takes.CAP_AND_CONDITION),
        "min": _AT_LEAST,
        "max": _AT_MOST,
        "cs": Spelling(Action.SUCCESSES),
        "even": Spelling(Action.SUCCESSES, Takes.NOTHING, Test.EVEN),
        "odd": Spelling(Action.SUCCESSES, Takes.NOTHING, Test.ODD),
        "cf": Spelling(Action.COUNT_FAILURES),
        "df": Spelling(Action.DEDUCT_FAILURES),
        "sf": Spelling(Action.SUBTRACT_FAILURES),
        "ms": Spelling(Action.MARGIN, optional=False),
        "c": Spelling(Action.SUCCESSES, optional=False, after_space=False, only_on=_COIN),
    },
    group_modifiers=_KEEP_AND_DROP | {"cs", "cf"},
    conditions=_CONDITIONS,
    dice={"f": _FATE, "c": _COIN},
    operators={**_ARITHMETIC, "%": arithmetic.remainder},
    functions={
        **_FUNCTIONS,
        **_EXTREMES,
        "trunc": Function(math.trunc, whole=True),
        "sign": Function(arithmetic.sign, whole=True),
        "sqrt": Function(arithmetic.square_root),
        "pow": Function(arithmetic.power, 2),
    },
    variable=re.compile(r"@(?P<name>[\w.-]+)"),
    refused={"d%": _UNCONFIRMED_PERCENT},
    order=Order.SCORES_APART,
    lone_member=LoneMember.TOTAL,
    negative_dice=False,
    zero_selections=False,
    joined_names=False,
)

AVRAE = Dialect(
    name="avrae",
    modifiers={
        **_with_selectors(
            k=Action.KEEP,
            p=Action.DROP,
            e=Action.EXPLODE,
            ra=Action.ADD_ONE,
            rr=Action.REROLL,
            ro=Action.REROLL_ONCE,
        ),
        "mi": _AT_LEAST,
        "ma": _AT_MOST,
    },
    group_modifiers=frozenset(_with_selectors(k=Action.KEEP, p=Action.DROP)),
    conditions={">": Test.ABOVE, "<": Test.BELOW},
    dice={"%": Faces("%", _TENS)},
    operators={**_ARITHMETIC, **_TESTS, "//": arithmetic.divide_down, "%": arithmetic.modulo},
    refused={"df": "This dialect has no Fate dice: write (4d3-8) for four."},
    order=Order.NEIGHBOURS_MERGE,
    lone_member=LoneMember.THROUGH_BRACKETS,
    group_brackets=("(", ")"),
    computed_dice=False,
    whole_totals=True,
    chained_tests=True,
    bot_commands=True,
)

TABLES = {dialect.name: dialect for dialect in (DEFAULT, ROLL20, FOUNDRY, AVRAE)}
