"""The canonical form: one spelling of an expression, which its dialect reads back the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, Inexact

from tabledice.notation._arithmetic import MOST_DIGITS
from tabledice.notation._dialects import Dialect, Order, Takes
from tabledice.notation._tree import (
    ATOM,
    COMPARISON,
    POWER,
    SIGN,
    SUM,
    Action,
    Brackets,
    Call,
    Chain,
    Dice,
    Exact,
    Faces,
    Group,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    Retried,
    Selector,
    Statement,
    Test,
    does,
    unbracketed,
)

_SUCCESSES = frozenset({Action.SUCCESSES})
_SAME_ON_WHOLE_NUMBERS = {
    Test.AT_LEAST: (Test.ABOVE, -1),
    Test.ABOVE: (Test.AT_LEAST, 1),
    Test.AT_MOST: (Test.BELOW, 1),
    Test.BELOW: (Test.AT_MOST, -1),
}
_ALL_CONDITIONS = frozenset({Test.EQUAL, Test.NOT_EQUAL, *_SAME_ON_WHOLE_NUMBERS})


def canonical(statement: Statement, dialect: Dialect) -> str:
    """`statement` without its comment, and with the values of its variables in their place."""
    text = _Printer(dialect).at(COMPARISON, statement.expression)
    return text if statement.repeats is None else f"!rr {statement.repeats} {text}"


def node_text(node: Node, dialect: Dialect) -> str:
    return _Printer(dialect).text(node)


def modifiers_text(modifiers: Sequence[Modifier], dialect: Dialect) -> str:
    return _Printer(dialect).modifiers(modifiers)


def spelled(modifier: Modifier, dialect: Dialect) -> str | None:
    """How `dialect` writes `modifier`, or None if it cannot."""
    text = _uncapped(modifier, dialect)
    return text if text is None or modifier.times is None else f"{text}cap{modifier.times}"


def _uncapped(modifier: Modifier, dialect: Dialect) -> str | None:
    selector = modifier.selector
    # A dialect with no >= can write >=4 as >3, but has no such way round these.
    unsigned = selector and selector.test not in (Test.EQUAL, *dialect.conditions.values())
    if selector and unsigned and (selector.rolled or selector.test is Test.NOT_EQUAL):
        return None
    if selector and selector.rolled and not dialect.computed_dice:
        return None
    named = selector.test if selector and selector.test not in _ALL_CONDITIONS else None
    for name, spelling in dialect.modifiers.items():
        if (spelling.action, spelling.test) != (modifier.action, named):
            continue
        if spelling.takes is Takes.NOTHING:
            return name
        if selector and named:
            return f"{name}{selector.number}"
        if modifier.number is not None:
            if spelling.takes is Takes.CONDITION:
                return None
            name += str(modifier.number) if modifier.number >= 0 else f"({modifier.number})"
        if selector is None:
            return name if spelling.optional or modifier.number is not None else None
        alone = modifier.number is None and spelling.takes is not Takes.SIZE_AND_CONDITION
        if alone and selector.test is Test.EQUAL and selector.number >= 0 and not selector.rolled:
            return f"{name}{selector.number}"
        return name + condition_text(selector, dialect)
    if modifier.action is Action.SUCCESSES and dialect.bare_counts and selector and not named:
        return condition_text(selector, dialect)
    return None


def condition_text(selector: Selector, dialect: Dialect) -> str:
    test, number = selector.test, selector.number
    if test is not Test.EQUAL and test not in dialect.conditions.values():
        test, shift = _SAME_ON_WHOLE_NUMBERS[test]
        number += shift
    sign = next((sign for sign, meant in dialect.conditions.items() if meant is test), "=")
    return f"{sign}{_Printer(dialect).amount(selector.rolled or number)}"


def _number_text(number: Exact) -> str:
    exactly = Context(prec=MOST_DIGITS, traps=[Inexact])
    try:
        text = f"{exactly.divide(Decimal(number.numerator), Decimal(number.denominator)):f}"
    except Inexact:
        return f"({number})"
    return text if len(text.replace(".", "")) <= MOST_DIGITS else f"({number})"


def _ends_in_dice(node: Node) -> bool:
    """Whether a comparison written straight after `node` could be taken for a count."""
    while isinstance(node, Brackets | Labelled | Negative | Chain):
        node = node.links[-1].operand if isinstance(node, Chain) else node.inner
    return isinstance(node, Dice | Group)


class _Printer:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        # Such a count is a bare comparison, which must not touch arithmetic.
        self.brackets_counts = dialect.order is Order.TWO_PHASES

    def at(self, level: int, node: Node) -> str:
        """`node`, in brackets if it binds more loosely than `level`."""
        node = unbracketed(node)
        text = self.text(node)
        return f"({text})" if self.level(node) < level else text

    def level(self, node: Node) -> int:
        if isinstance(node, Chain):
            return node.level
        if isinstance(node, Negative):
            return SIGN
        if isinstance(node, Labelled):
            node = node.inner
        return COMPARISON if self.brackets_counts and does(node, _SUCCESSES) else ATOM

    def text(self, node: Node) -> str:
        match node:
            case Number():
                return _number_text(node.number)
            case Dice():
                dice = f"{self.amount(node.count)}d{self.amount(node.sides)}"
                return dice + self.modifiers(node.modifiers)
            case Group():
                opening, closing = self.dialect.group_brackets
                lone = opening == "(" and len(node.members) == 1 and node.is_list
                members = self.with_commas(node.members) + ("," if lone else "")
                return f"{opening}{members}{closing}{self.modifiers(node.modifiers)}"
            case Retried():
                return f"({self.at(COMPARISON, node.inner)}){self.modifiers(node.modifiers)}"
            case Labelled(inner=Dice() | Group() as inner):
                return f"{self.text(inner)}[{node.label}]"
            case Labelled() if isinstance(unbracketed(node.inner), Labelled):
                return f"({self.at(COMPARISON, node.inner)})[{node.label}]"
            case Labelled():
                return f"{self.at(ATOM, node.inner)}[{node.label}]"
            case Negative():
                return f"-{self.at(POWER, node.inner)}"
            case Call():
                return f"{node.function}({self.with_commas(node.arguments)})"
        assert isinstance(node, Chain)
        return self.chain(node)

    def with_commas(self, nodes: Iterable[Node]) -> str:
        return ",".join([self.at(COMPARISON, node) for node in nodes])

    def amount(self, amount: int | Faces | Node) -> str:
        if isinstance(amount, Node):
            return f"({self.at(COMPARISON, amount)})"
        return amount.name if isinstance(amount, Faces) else str(amount)

    def chain(self, chain: Chain) -> str:
        if chain.level == POWER:
            return f"{self.at(ATOM, chain.first)}**{self.at(SIGN, chain.links[0].operand)}"
        text = self.at(max(chain.level, SUM), chain.first)
        if chain.level == COMPARISON and self.dialect.bare_counts and _ends_in_dice(chain.first):
            text = f"({text})"
        return text + "".join(
            [link.operator + self.at(chain.level + 1, link.operand) for link in chain.links]
        )

    def modifiers(self, modifiers: Sequence[Modifier]) -> str:
        text = ""
        touch = tuple(name for name, s in self.dialect.modifiers.items() if not s.after_space)
        for modifier in modifiers:
            name = spelled(modifier, self.dialect) or ""
            if name.startswith("!=") and (text[-1:].isalpha() or text[-1:] == "!"):
                name = f"! {name[1:]}"  # Not the sign for "not equal".
            # Two names that touch could be read as a third.
            touching = text[-1:] == name[0] == "!" or (text[-1:] + name[0]).isalpha()
            touching &= re.split("[^a-z]|cap", name)[0] not in touch
            text += " " + name if touching and text and not text.endswith("!p") else name
        return text
