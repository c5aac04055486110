"""Finding the expressions that can be rolled or written by a shortcut."""

from __future__ import annotations

from tabledice._dice.dice import d
from tabledice._dice.plain_sums import MOST_PLAIN_DICE, MOST_PLAIN_TERMS, Addend, PlainSum
from tabledice._dice.rolled import MOST_SHARED_SIDES
from tabledice._dice.terms import ROUNDINGS
from tabledice.notation._criticals import marked
from tabledice.notation._dialects import Dialect
from tabledice.notation._tree import (
    MARKS,
    REROLLS,
    SELECTIONS,
    SUM,
    Action,
    Brackets,
    Call,
    Chain,
    Dice,
    Faces,
    Labelled,
    Negative,
    Node,
    Number,
    Statement,
    Test,
    rolled_targets,
    unbracketed,
    unwrapped,
)

_LEAVE_A_SUM = SELECTIONS | REROLLS | MARKS | {Action.EXPLODE, Action.EXPLODE_ONCE}


def keeps_its_shape(statement: Statement, dialect: Dialect) -> bool:
    """Whether every roll of it is written alike, but for the dice, the total and the subtotals."""
    alone = unwrapped(statement.expression)

    def is_steady(node: Node) -> bool:
        if isinstance(node, Chain):
            # A total is shown as cut to a whole number only when that changes it.
            is_cut = dialect.whole_totals and any(link.operator == "/" for link in node.links)
            return not is_cut and all(map(is_steady, node.operands))
        if isinstance(node, Brackets | Labelled | Negative):
            return is_steady(node.inner)
        if isinstance(node, Call):
            return not node.hosted and node.function in ROUNDINGS and is_steady(node.arguments[0])
        if isinstance(node, Dice):
            is_fixed = isinstance(node.count, int) and node.faces is not None
            is_one_kind = not (isinstance(node.sides, Faces) and node.sides.digits)
            # Among other terms, dice that need not add up to their value also show that value.
            adds_up = node is alone or all(m.action in _LEAVE_A_SUM for m in node.modifiers)
            return is_fixed and is_one_kind and adds_up and not rolled_targets(node.modifiers)
        return isinstance(node, Number) and (type(node.number) is int or not dialect.whole_totals)

    return statement.repeats is None and is_steady(statement.expression)


def plain_sum(statement: Statement) -> PlainSum | None:
    """For numbered dice, perhaps the best few, and bonuses, such as `2d20kh1+1d4[bless]+5`."""
    terms = _signed(unbracketed(statement.expression))
    if statement.repeats is not None or len(terms) > MOST_PLAIN_TERMS:
        return None
    addends, bonus = [], 0
    bonuses: dict[str, int] = {}
    for sign, term in terms:
        node, label = (term.inner, term.label) if isinstance(term, Labelled) else (term, None)
        number = 0
        if isinstance(node, Number) and isinstance(node.number, int) and node.number < 10**9:
            number = sign * node.number
        elif isinstance(node, Dice) and (addend := _addend(node, sign, label)):
            addends.append(addend)
        else:
            return None
        bonus += number
        if label:
            bonuses[label] = bonuses.get(label, 0) + number
    plain = PlainSum(addends, bonus, bonuses)
    return plain if 0 < plain.dice <= MOST_PLAIN_DICE else None


def _signed(node: Node) -> list[tuple[int, Node]]:
    if not isinstance(node, Chain) or node.level != SUM:
        return [(1, node)]
    rest = [(1 if link.operator == "+" else -1, unbracketed(link.operand)) for link in node.links]
    return [(1, unbracketed(node.first)), *rest]


def _addend(dice: Dice, sign: int, label: str | None) -> Addend | None:
    count, sides = dice.count, dice.sides
    if not (isinstance(count, int) and isinstance(sides, int)):
        return None
    if not count or not 1 < sides <= MOST_SHARED_SIDES or len(dice.modifiers) > 1:
        return None
    die = marked(d(sides), dice)
    die = die.label(label) if label else die
    if not dice.modifiers:
        return Addend(die, count, sign)
    action, selector = dice.modifiers[0].action, dice.modifiers[0].selector
    if action not in SELECTIONS or not (selector and selector.by_rank):
        return None
    size, highest = min(selector.number, count), selector.test is Test.HIGHEST
    cut = count - size if highest else size
    low, high = slice(cut), slice(cut, None)
    kept, dropped = (high, low) if highest == (action is Action.KEEP) else (low, high)
    return Addend(die, count, sign, kept, dropped)
