"""Text that is well formed but cannot work, or is unconfirmed."""

from __future__ import annotations

from collections.abc import Sequence

from tabledice.notation._comparisons import known_totals
from tabledice.notation._dialects import DEFAULT, Dialect, LoneMember, Order
from tabledice.notation._groups import opened, opens
from tabledice.notation._selectors import pick_every_face, selector_of
from tabledice.notation._source import Source
from tabledice.notation._tree import (
    CLAMPS,
    COUNTS,
    DEDUCTIONS,
    ENDLESS,
    EXPLOSIONS,
    MARKS,
    REROLLS,
    SELECTIONS,
    UNIQUES,
    Action,
    Dice,
    Faces,
    Group,
    Modifier,
    Retried,
    Test,
    does,
    rolled_targets,
    runs_of,
)

# What stands for the sides of 0d0, which sheets write for a bonus die that is not there.
NO_SIDES = Faces("0", range(1, 2))


def check_dice(dice: Dice, source: Source, dialect: Dialect) -> None:
    _check_modifiers(dice.modifiers, source, dialect)
    for modifier in dice.modifiers:
        needs_face = modifier.action not in MARKS | CLAMPS | DEDUCTIONS | {Action.MATCHES}
        unnumbered = dice.faces is not None and dice.faces[0] != 1
        if needs_face and unnumbered and not modifier.selector and dialect is not DEFAULT:
            raise source.error(
                f"Which face {source.quote(modifier.start, modifier.end)} means on this die is "
                f"unconfirmed in the {dialect.name} dialect: name the face.",
                modifier.end,
            )
    if dice.faces is not None and dice.sides != NO_SIDES:
        _check_it_stops(dice.modifiers, dice.faces, source, dialect)
        _check_enough_faces(dice, dice.faces, source)


def _check_enough_faces(dice: Dice, faces: range, source: Source) -> None:
    first = dice.modifiers[0] if dice.modifiers else None
    count = dice.count if isinstance(dice.count, int) else 0
    if first and first.action is Action.UNIQUE and count and not faces[count - 1 :]:
        raise source.error(
            f"{count} dice cannot all differ with only {len(faces)} faces, so they would be "
            "rerolled for ever.",
            first.start,
        )


def check_retried(total: Retried, source: Source) -> None:
    totals = known_totals(total.inner)
    for modifier in total.modifiers:
        if modifier.selector is None:
            name = source.quote(modifier.start, modifier.end)
            message = f"On a total, {name} needs a number to compare with, as in (3d6)rr<10."
            raise source.error(message, modifier.end)
        if totals and _is_endless(modifier) and pick_every_face([modifier.selector], totals):
            message = "Every total would be rerolled, for ever. Leave it a total to stop on."
            raise source.error(message, modifier.start)


def _is_endless(modifier: Modifier) -> bool:
    """Whether it goes on for as long as the dice meet a condition that is known beforehand."""
    uncapped = modifier.number is None and modifier.times is None
    return modifier.action in ENDLESS and uncapped and not rolled_targets([modifier])


def check_group(group: Group, source: Source, dialect: Dialect) -> None:
    allowed = {dialect.modifiers[name].action for name in dialect.group_modifiers}
    for modifier in group.modifiers:
        name = source.quote(modifier.start, modifier.end)
        by_parity = modifier.selector and modifier.selector.test in (Test.EVEN, Test.ODD)
        if by_parity or not (modifier.action in allowed or modifier.bare):
            raise source.error(f"{name} acts on dice, not on a group of totals.", modifier.start)
        if modifier.selector is None:
            raise source.error(f"On a group, {name} needs a number to compare with.", modifier.end)
    _check_modifiers(group.modifiers, source, dialect)
    lone = not group.is_list and does(group, SELECTIONS)
    if lone and dialect.lone_member is LoneMember.TOTAL:
        raise source.error(
            f"What keeping or dropping does to a group of one is unconfirmed in the {dialect.name} "
            "dialect. Put the modifier on the dice (4d6kh3), or separate members with commas.",
            group.modifiers[0].start,
        )
    if opens(group, dialect):
        inside = opened(group, dialect)
        if inside is None or (inside.constant and (lone or len(inside.parts) > 1)):
            raise source.error(
                "In a group with no commas, modifiers pick among the dice, so it may hold only "
                "dice added together, as in {4d6+3d8}kh4. To pick among totals, use commas.",
                group.start,
            )


def _check_modifiers(modifiers: Sequence[Modifier], source: Source, dialect: Dialect) -> None:
    for index, modifier in enumerate(modifiers):
        fault = _fault_alone(modifier, dialect) or _fault_after(
            modifiers[:index], modifier, dialect
        )
        if fault:
            raise source.error(
                f"{source.quote(modifier.start, modifier.end)} {fault}", modifier.start
            )


def _fault_alone(modifier: Modifier, dialect: Dialect) -> str | None:
    selector = modifier.selector
    numbers = (modifier.number or 0, selector.number if selector else 0)
    ranked = selector is not None and selector.by_rank
    if min(numbers) < 0 and (ranked or not dialect.negative_conditions):
        return "has a negative number, where it needs one of 0 or more."
    if selector and ranked and selector.number == 0 and not dialect.zero_selections:
        return f"is refused in the {dialect.name} dialect, whose own roller may read the 0 as 1."
    if modifier.number == 0 and modifier.action in EXPLOSIONS | REROLLS:
        return "has a cap of 0. Leave it out, or give a cap of 1 or more."
    if modifier.action is Action.MATCHES and modifier.number in (0, 1):
        return "is too small a match: it takes two dice or more."
    if selector and ranked and selector.number and modifier.action is Action.REROLL:
        return "would reroll for ever: some die is always highest, and some lowest. Use ro."
    return None


def _fault_after(earlier: Sequence[Modifier], modifier: Modifier, dialect: Dialect) -> str | None:
    action, before = modifier.action, {other.action for other in earlier}
    if action is Action.FAILURES:
        if Action.SUCCESSES not in before or Action.FAILURES in before:
            return "counts failures, so it comes once, after a test for success, as in 6d10>7f1."
        return None
    if dialect.order is Order.TWO_PHASES:
        for kind in (SELECTIONS, EXPLOSIONS, COUNTS, REROLLS):
            repeated_reroll = action is Action.REROLL and Action.REROLL_ONCE not in before
            if action in kind and before & kind and not repeated_reroll:
                return "follows another modifier of its kind, which is unconfirmed here."
        return None
    if dialect.order is Order.SCORES_APART:
        return _fault_in_scores(before, modifier) or _fault_in_places(earlier, modifier)
    if action is Action.EXPLODE and dialect.order is Order.NEIGHBOURS_MERGE:
        run = runs_of([*earlier, modifier], merging=True)[-1]
        if len({bool(other.selector and other.selector.by_rank) for other in run}) > 1:
            return "mixes explosions by rank and by face, which is not supported."
    if action in UNIQUES and before - MARKS - COUNTS - {Action.FAILURES}:
        return "goes by the order in which the dice were thrown. Put it first, as in 4d6ukh3."
    if before & COUNTS and action in COUNTS:
        return "counts dice that are counted already. To take off failures, write 6d10>=8f1."
    if before & COUNTS and action in CLAMPS:
        return "comes after the count, which it cannot change. Put it first, as in 4d6min2>=4."
    return None


def _fault_in_scores(before: set[Action], modifier: Modifier) -> str | None:
    action = modifier.action
    if action in COUNTS and before & (COUNTS | DEDUCTIONS):
        return "would silently replace the count before it. To take off failures, add df."
    if action in EXPLOSIONS | REROLLS | CLAMPS and before & (COUNTS | DEDUCTIONS):
        return "comes after a count, so its dice would add their faces to it. Put it first."
    if action in DEDUCTIONS and modifier.selector is None and not before & COUNTS:
        return "needs to know which dice fail. Give a condition, as in df<3, or put cs first."
    if action is Action.MARGIN and action in before:
        return "would silently replace the margin before it."
    return None


def _fault_in_places(earlier: Sequence[Modifier], modifier: Modifier) -> str | None:
    """Refuse what would depend on where each die stands in Foundry's list of results."""
    actions = [other.action for other in earlier]
    throws = EXPLOSIONS | REROLLS
    capped_reroll = modifier.action in REROLLS and modifier.number is not None
    first_clamp = next((n for n, action in enumerate(actions) if action in CLAMPS), len(actions))
    if (capped_reroll or modifier.action in SELECTIONS) and throws & set(actions[first_clamp:]):
        return "would choose between clamped and new dice, which is not supported. Clamp last."
    one_face = modifier.selector is None or modifier.selector.test is Test.EQUAL
    if capped_reroll and not one_face and (throws | SELECTIONS) & set(actions):
        return "is a capped reroll of several faces, which is supported only as the first modifier."
    return None


def _check_it_stops(
    modifiers: Sequence[Modifier], faces: range, source: Source, dialect: Dialect
) -> None:
    endless = [m for m in modifiers if _is_endless(m)]
    if dialect.order is Order.TWO_PHASES:
        runs = [[m for m in endless if m.action is Action.REROLL], endless]
    else:
        runs = runs_of(modifiers, merging=dialect.order is Order.NEIGHBOURS_MERGE)
    for run in runs:
        if (
            run
            and run[0] in endless
            and pick_every_face([selector_of(m, faces) for m in run], faces)
        ):
            rerolls = all(modifier.action is Action.REROLL for modifier in run)
            fate = "be rerolled" if rerolls else "explode"
            raise source.error(
                f"Every face would {fate}, so the die would {fate} for ever. "
                "Leave it a face to stop on.",
                run[-1].start,
            )
