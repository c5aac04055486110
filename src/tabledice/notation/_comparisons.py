"""Comparisons that are written as a count of dice but may be meant as a test of the total."""

from __future__ import annotations

import math

from tabledice.notation._dialects import DEFAULT, Dialect
from tabledice.notation._groups import opened, opens
from tabledice.notation._printer import condition_text, spelled
from tabledice.notation._selectors import meets
from tabledice.notation._source import Source
from tabledice.notation._tree import (
    CLAMPS,
    COUNTS,
    EXPLOSIONS,
    REROLLS,
    UNIQUES,
    Action,
    Chain,
    Dice,
    Group,
    Labelled,
    Link,
    Modifier,
    Negative,
    Node,
    Selector,
    Test,
    does,
    unwrapped,
)

_UPWARD = (Test.ABOVE, Test.AT_LEAST)
_BEYOND = {Test.ABOVE: "more than ", Test.BELOW: "less than "}


def _most(node: Node) -> float:
    """A number that `node` cannot exceed. It is infinite for all but sums of ordinary dice."""
    node = unwrapped(node)
    if node.value is not None:
        return math.ceil(node.value)
    if isinstance(node, Chain) and all(link.operator == "+" for link in node.links):
        return sum(map(_most, node.operands))
    if isinstance(node, Dice) and isinstance(node.count, int) and node.faces:
        return math.inf if does(node, EXPLOSIONS | CLAMPS) else node.count * node.faces[-1]
    return math.inf


def known_totals(node: Node) -> range | None:
    """From the least to the most that `node` comes to, if it only adds plain dice and numbers."""
    node = unwrapped(node)
    if isinstance(node.value, int):
        return range(node.value, node.value + 1)
    if isinstance(node, Dice) and isinstance(node.count, int) and node.faces and not node.modifiers:
        return range(node.count * node.faces[0], node.count * node.faces[-1] + 1)
    if isinstance(node, Chain) and all(link.operator == "+" for link in node.links):
        parts = [totals for part in node.operands if (totals := known_totals(part))]
        if len(parts) == len(node.operands):
            return range(sum(part[0] for part in parts), sum(part[-1] for part in parts) + 1)
    return None


def _one_of(part: Node) -> Node:
    dice = unwrapped(part)
    assert isinstance(dice, Dice)
    return Dice(1, dice.sides, dice.modifiers, start=dice.start)


def _span(dice: Dice | Group) -> tuple[float, float]:
    """Bounds on what one die or member shows, before the modifiers."""
    if isinstance(dice, Group):
        members = dice.members
        if opens(dice, DEFAULT) and (inside := opened(dice, DEFAULT)):
            members = tuple(map(_one_of, inside.parts))
        return -math.inf, max(map(_most, members))
    if isinstance(dice.sides, Node):
        return 1, _most(dice.sides)
    assert dice.faces
    return dice.faces[0], dice.faces[-1]


def check_count(dice: Dice | Group, source: Source, dialect: Dialect, total_start: int) -> None:
    """Refuse a comparison whose answer is settled in advance: it was meant to test the total,
    which begins at `total_start`."""
    if dialect is not DEFAULT or not dice.modifiers:
        return

    def mistaken(modifier: Modifier, selector: Selector, fault: str, name: str = "") -> Exception:
        left = source.as_typed(total_start, modifier.start).strip()
        test, end = condition_text(selector, DEFAULT).replace("<>", "!="), dice.modifiers[-1].end
        if name.startswith("!!") and total_start == dice.start and not does(dice, COUNTS):
            # Only a compounding die can pass its highest face, so this is a pool with a target.
            offer = source.rewritten(modifier.start, modifier.end, f"{name}cs{test}")
            advice = f"To count the dice that reach it, write {offer}."
            return source.error(f"{fault} {advice}", modifier.start)
        others = [other for other in dice.modifiers if other is not modifier]
        if any(other.action in COUNTS or other.action is Action.FAILURES for other in others):
            return source.error(fault, modifier.start)
        total = f"({left}{name}{source.as_typed(modifier.end, end)}){test}"
        offer = source.rewritten(total_start, end, total)
        return source.error(f"{fault} To test the total, write {offer}.", modifier.start)

    low, high = least, most = _span(dice)
    each = "die" if isinstance(dice, Dice) else "member"
    for modifier in sorted(dice.modifiers, key=lambda modifier: modifier.action in COUNTS):
        action, selector = modifier.action, modifier.selector
        if action in CLAMPS:
            limit, bound = max if action is Action.AT_LEAST else min, modifier.number or 0
            low, high = limit(low, bound), limit(high, bound)
        elif action in EXPLOSIONS | REROLLS | UNIQUES | {Action.REROLL_BETTER}:
            low, high = min(low, least - (action is Action.PENETRATE)), max(high, most)
            upward = action in EXPLOSIONS and selector and selector.test in _UPWARD
            if selector and upward and not selector.rolled and selector.number > high:
                name = spelled(Modifier(action, times=modifier.times), DEFAULT) or ""
                fault = f"A comparison after {name} says what explodes, but no die can show"
                raise mistaken(modifier, selector, f"{fault} {selector.number}.", name)
            if action is Action.COMPOUND:
                low, high = (-math.inf if low < 0 else low), math.inf
        elif action is Action.SUCCESSES and selector and not selector.rolled:
            target = selector.number
            nearby = (min(max(target + step, low), high) for step in (-1, 0, 1))
            if not any(meets(selector, int(face)) for face in nearby):
                fault = f"no {each} can show {_BEYOND.get(selector.test, '')}{target}"
            elif modifier.bare and target > high:
                fault = f"every {each} is under {target}"
            else:
                continue
            raise mistaken(modifier, selector, f"A comparison on dice counts them, but {fault}.")


def _bare(node: Node) -> Node:
    """`node` without what leaves a comparison on it touching its neighbours."""
    while isinstance(node, Labelled | Negative):
        node = node.inner
    return node


def _bare_count(node: Node) -> Modifier | None:
    node = _bare(node)
    last = node.modifiers[-1] if isinstance(node, Dice | Group) and node.modifiers else None
    return last if last and last.bare else None


def _is_one_die(node: Node) -> bool:
    """Whether a count of `node` is the same as a test of its total."""
    if isinstance(node, Dice):
        dice = node.count if isinstance(node.count, int) else math.inf
    else:
        assert isinstance(node, Group)
        dice = math.inf if opens(node, DEFAULT) else len(node.members)
    for modifier in node.modifiers:
        if modifier.action is Action.KEEP and modifier.selector:
            dice = min(dice, modifier.selector.number)
        elif modifier.action is Action.DROP and modifier.selector:
            dice -= modifier.selector.number
        elif modifier.action in (Action.EXPLODE, Action.PENETRATE):
            dice = math.inf
    return dice == 1


def check_chain(chain: Chain, source: Source, dialect: Dialect) -> None:
    """Refuse a bare count amid arithmetic, where it reads just as well as a test of the whole."""
    operands = chain.operands
    all_counts = all(does(_bare(operand), COUNTS) for operand in operands)
    summed_dice_before = False
    for operand in operands:
        count = _bare_count(operand)
        if count and count.selector:
            start, test = _bare(operand).start, condition_text(count.selector, dialect)
            dice = source.as_typed(start, count.start).strip()
            counted = source.rewritten(start, count.end, f"({dice}{test})")
            if dialect is not DEFAULT and operand is not operands[-1]:
                raise source.error(
                    f"What arithmetic after a count does is unconfirmed in the {dialect.name} "
                    f"dialect. To work on the number of successes, write {counted}.",
                    count.end,
                )
            doubtful = summed_dice_before or (_is_one_die(_bare(operand)) and not all_counts)
            if doubtful and dialect is not DEFAULT:
                raise source.error(
                    f"Whether this tests the total is unconfirmed in the {dialect.name} dialect. "
                    f"Write {{1d20+1d4,0}}>10 to test a total, or {counted} to count.",
                    count.start,
                )
            if doubtful:
                left = source.as_typed(chain.start, count.start).strip()
                total = source.rewritten(chain.start, count.start, f"({left})")
                raise source.error(
                    f"Test the total, or count these dice? Write {total} to test the total, "
                    f"or {counted} to count.",
                    count.start,
                )
        summed_dice_before |= operand.value is None and not does(_bare(operand), COUNTS)


def check_test(chain: Chain, source: Source, dialect: Dialect) -> None:
    """Refuse comparisons in a row, and one that could as well count the dice before it."""
    link = chain.links[0]
    if len(chain.links) > 1 and not dialect.chained_tests:
        raise source.error(
            "Comparisons cannot follow one another. Put the first in brackets.",
            chain.links[1].start,
        )
    left = chain.first
    if dialect.bare_counts and isinstance(left, Labelled):
        _check_labelled_test(left, link, source)
    if not dialect.bare_counts or not isinstance(left, Dice | Group):
        return
    if link.operator != "!=" and not does(left, COUNTS) and not _is_one_die(left):
        dice = source.as_typed(left.start, link.start).strip()
        raise source.error(
            "Test the total, or count these dice? To count against a target that is rolled or "
            "worked out, put cs first and the target in brackets, as in 3d6cs>(1d4). "
            f"To test the total, write {source.rewritten(left.start, link.start, f'({dice})')}.",
            link.start,
        )


def _check_labelled_test(left: Labelled, link: Link, source: Source) -> None:
    """Refuse `5d6[fire]>=4`, which without its label would be a count."""
    dice, target = left.inner, link.operand.value
    if not isinstance(dice, Dice) or does(dice, COUNTS) or _is_one_die(dice):
        return
    if link.operator != "!=" and isinstance(target, int) and target in (dice.faces or ()):
        typed = source.as_typed(left.start, link.start).strip()
        raise source.error(
            "Test the total, or count these dice? "
            f"Write {source.rewritten(left.start, link.start, f'({typed})')} to test the total, "
            "or put the label last to count, as in 5d6>=4[fire].",
            link.start,
        )
