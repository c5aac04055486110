"""Finding the expressions that can be rolled or written by a shortcut."""

from __future__ import annotations

from tabledice._rolls.quick import Setting, Step, step_of
from tabledice._rolls.terms import ROUNDINGS
from tabledice._shortcuts import applying, operating
from tabledice.notation._dialects import Dialect
from tabledice.notation._operations import Costly, Operation
from tabledice.notation._tree import (
    MARKS,
    REROLLS,
    SELECTIONS,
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
    rolled_targets,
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


@step_of.register(Operation)
def _operation(operation: Operation, setting: Setting) -> Step:
    if not operation._others:
        return applying(operation._function, operation._source, setting)
    inside = setting._replace(sign=0)
    left, (other,) = inside.step(operation._source), operation._others
    return operating(operation._function, left, other, inside)


@step_of.register(Costly)
def _costly(costly: Costly, setting: Setting) -> Step:
    return setting.step(costly._inner)
