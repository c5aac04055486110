"""Finding the expressions that are plain sums, such as `2d20kh1+1d4[bless]+5`."""

from __future__ import annotations

from tabledice._dice.dice import d
from tabledice._dice.plain_sums import MOST_PLAIN_DICE, MOST_PLAIN_TERMS, Addend, PlainSum
from tabledice._dice.rolled import MOST_SHARED_SIDES
from tabledice.notation._criticals import marked
from tabledice.notation._tree import (
    SELECTIONS,
    SUM,
    Action,
    Chain,
    Dice,
    Labelled,
    Node,
    Number,
    Statement,
    Test,
    unbracketed,
)


def plain_sum(statement: Statement) -> PlainSum | None:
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
