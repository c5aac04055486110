"""What the modifiers of a group act on: its members' totals, or the dice inside a lone member."""

from __future__ import annotations

import attrs

from tabledice.notation._dialects import Dialect, LoneMember
from tabledice.notation._tree import (
    COUNTS,
    SELECTIONS,
    SUM,
    Chain,
    Dice,
    Exact,
    Group,
    Node,
    does,
    rolled_targets,
    unwrapped,
)


@attrs.frozen
class Opened:
    """The dice or sets inside a lone member, and the sum of the constants beside them."""

    parts: tuple[Node, ...]
    constant: Exact = 0


def opens(group: Group, dialect: Dialect) -> bool:
    """Whether the modifiers reach inside the group's one member."""
    if group.is_list or not group.modifiers:
        return False
    match dialect.lone_member:
        case LoneMember.DICE_OR_TOTAL:
            return does(group, SELECTIONS) and group.members[0].value is None
        case LoneMember.EACH_DIE:
            return group.members[0].value is None
        case LoneMember.THROUGH_BRACKETS:
            return isinstance(unwrapped(group.members[0]), Dice | Group)
    return False


def opened(group: Group, dialect: Dialect) -> Opened | None:
    """The inside of a group that `opens`, or None if it is not dice and constants added up."""
    member = group.members[0]
    if dialect.lone_member is LoneMember.THROUGH_BRACKETS:
        return Opened((member,))
    terms = [("+", member)]
    if isinstance(member, Chain) and member.level == SUM:
        terms = [("+", member.first), *((link.operator, link.operand) for link in member.links)]
    parts: list[Node] = []
    constant: Exact = 0
    for sign, term in terms:
        dice = unwrapped(term)
        if term.value is not None:
            constant += term.value if sign == "+" else -term.value
        elif sign == "+" and _is_plain_pool(dice):
            parts.append(term)
        else:
            return None
    return Opened(tuple(parts), constant)


def _is_plain_pool(node: Node) -> bool:
    """Whether `node` is dice that are not counted, with fixed sides and fixed conditions."""
    if not isinstance(node, Dice) or node.faces is None:
        return False
    return not does(node, COUNTS) and not rolled_targets(node.modifiers)
