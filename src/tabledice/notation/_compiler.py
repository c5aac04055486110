"""From the syntax tree to a mechanic."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import attrs

from tabledice._dice.base import Mechanic, constant, together
from tabledice._dice.dice import Die, d
from tabledice._dice.operators import ORDERS
from tabledice._pools.changes import Adjust
from tabledice._pools.pools import Pool, joined, pool
from tabledice.errors import InvalidValue
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._criticals import marked
from tabledice.notation._dialects import Dialect
from tabledice.notation._groups import opened, opens
from tabledice.notation._operations import Built, Costly, Operation
from tabledice.notation._pools import Unread, changed, thrown
from tabledice.notation._selectors import condition
from tabledice.notation._terms import Spelling
from tabledice.notation._tree import (
    COMPARISON,
    COUNTS,
    LEVELS,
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
    Retried,
    Selector,
    Statement,
    does,
    rolled_targets,
    unwrapped,
)

# Even rolling a die with more sides than this may need a table of its faces, if it has modifiers.
_MANY_SIDES = 1000
# What each modifier costs, in the units of `Limits.work`.
_WORK_ON_A_FACE = 6
_BUILDING_WORK = 200
_SUMS = {"+": operator.add, "-": operator.sub}


class Total(NamedTuple):
    """`whole` promises ints, which the engine adds faster than anything else."""

    mechanic: Mechanic[Any]
    whole: bool


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.may_grow = False
        self.spelling = Spelling(dialect)

    def statement(self, statement: Statement) -> Mechanic[Any]:
        mechanic, whole = self.total(statement.expression)
        top = unwrapped(statement.expression)
        if self.dialect.whole_totals and not whole:
            mechanic = Operation(mechanic, math.trunc)
        elif not self.dialect.whole_totals and isinstance(top, Chain) and top.level == COMPARISON:
            mechanic = mechanic.map(bool)
        if statement.repeats is not None:
            return together(*[mechanic] * statement.repeats)
        return mechanic

    def total(self, node: Node) -> Total:
        total = self.compiled(node)
        self.spelling.nodes.setdefault(total.mechanic, node)
        return total

    def compiled(self, node: Node) -> Total:
        if node.value is not None:
            return Total(constant(node.value), isinstance(node.value, int))
        match node:
            case Dice():
                return Total(self.dice(node), True)
            case Group():
                return self.group(node)
            case Brackets():
                return self.total(node.inner)
            case Retried():
                mechanic, whole = self.total(node.inner)
                return Total(self.targeted(node.modifiers, partial(_retried, mechanic)), whole)
            case Labelled():
                mechanic, whole = self.total(node.inner)
                return Total(mechanic.label(node.label), whole)
            case Negative():
                return self.joined(Total(constant(0), True), "-", self.total(node.inner))
            case Call():
                return self.call(node)
        assert isinstance(node, Chain)
        total = self.total(node.first)
        for link in node.links:
            total = self.joined(total, link.operator, self.total(link.operand))
        return total

    def joined(self, left: Total, symbol: str, right: Total) -> Total:
        whole = left.whole and right.whole
        if whole and symbol in _SUMS:
            return Total(_SUMS[symbol](left.mechanic, right.mechanic), True)
        if symbol in ORDERS:
            return Total(ORDERS[symbol](left.mechanic, right.mechanic).map(int), True)
        worked = Operation(
            left.mechanic, self.dialect.operators[symbol], right.mechanic, symbol=symbol
        )
        if LEVELS[symbol] == COMPARISON:
            return Total(worked.map(int), True)
        return Total(worked, symbol == "//" or (whole and symbol in ("*", "%")))

    def call(self, call: Call) -> Total:
        arguments = [self.total(argument) for argument in call.arguments]
        if hosted := call.hosted:
            numbers = together(*[argument.mechanic for argument in arguments])
            return Total(numbers.then(lambda values: Built(hosted(values), _BUILDING_WORK)), False)
        function = self.dialect.functions[call.function]
        whole = all(argument.whole for argument in arguments)
        if function.apply in (min, max):
            totals = _pool_of([argument.mechanic for argument in arguments])
            kept = totals.keep_highest() if function.apply is max else totals.keep_lowest()
            return _tidied(kept.sum(), whole)
        first, *others = [argument.mechanic for argument in arguments]
        return Total(Operation(first, function.apply, *others, name=call.function), function.whole)

    def dice(self, dice: Dice) -> Mechanic[Any]:
        dialect, modifiers = self.dialect, len(dice.modifiers)
        count = self.amount(dice.count, "The number of dice", 0)
        if faces := dice.faces:
            if dice.count == 1 and not modifiers:
                return self.die(dice)
            work = modifiers * _how_many(faces) * _WORK_ON_A_FACE

            def read(modifiers: Sequence[Modifier]) -> Mechanic[Any]:
                die = self.die(attrs.evolve(dice, modifiers=tuple(modifiers)))
                total = thrown(count, die, faces, modifiers, dialect).read()
                return total if len(modifiers) < 3 else Costly(total, work)

            return self.targeted(dice.modifiers, read)

        def with_sides(fixed: Sequence[Modifier], rolled: tuple[int, ...]) -> Mechanic[Any]:
            count, sides = rolled
            die = marked(d(sides), attrs.evolve(dice, modifiers=tuple(fixed)))
            total = thrown(count, die, range(1, sides + 1), fixed, dialect).read()
            return Costly(
                total, (1 + modifiers) * _BUILDING_WORK + modifiers * sides * _WORK_ON_A_FACE
            )

        assert isinstance(dice.sides, Node)
        amounts = (count, self.amount(dice.sides, "The number of sides", 1))
        size = together(*[constant(n) if isinstance(n, int) else n for n in amounts])
        return self.targeted(dice.modifiers, lambda fixed: size.then(partial(with_sides, fixed)))

    def die(self, dice: Dice, labels: Sequence[str] = ()) -> Mechanic[int]:
        assert dice.faces
        assert not isinstance(dice.sides, Node)
        self.may_grow |= bool(dice.modifiers) and _how_many(dice.faces) > _MANY_SIDES
        die = _die(dice.sides)
        die = marked(die, dice) if isinstance(die, Die) else die
        for label in reversed(labels):
            die = die.label(label)
        return die

    def targeted(
        self, modifiers: Sequence[Modifier], build: Callable[[Sequence[Modifier]], Mechanic[Any]]
    ) -> Mechanic[Any]:
        """What `build` makes of the modifiers, once their targets have been rolled."""
        targets = [
            Operation(self.total(target).mechanic, _checked_target)
            for target in rolled_targets(modifiers)
        ]
        self.spelling.inputs.update(targets)
        if not targets:
            return build(modifiers)

        def with_targets(rolled: tuple[int, ...]) -> Mechanic[Any]:
            numbers = iter(rolled)
            fixed = [
                attrs.evolve(m, selector=Selector(m.selector.test, next(numbers)))
                if m.selector and m.selector.rolled
                else m
                for m in modifiers
            ]
            return Built(build(fixed), (2 + len(fixed)) * _BUILDING_WORK)

        return together(*targets).then(with_targets)

    def amount(self, amount: int | Node, what: str, least: int) -> int | Mechanic[int]:
        if isinstance(amount, int):
            return amount
        mechanic, whole = self.total(amount)
        if self.dialect.rounds_dice and not whole:
            mechanic = Operation(mechanic, self.dialect.functions["round"].apply)
        checked = Operation(mechanic, partial(_checked_amount, what, least))
        self.spelling.inputs.add(checked)
        return checked

    def group(self, group: Group) -> Total:
        if not group.modifiers:
            total, *others = [*map(self.total, group.members)] or [Total(constant(0), True)]
            for other in others:
                total = self.joined(total, "+", other)
            return total
        dice, whole = self.members(group, ())
        read = self.targeted(group.modifiers, lambda m: changed(dice, m, self.dialect).read())
        return _tidied(read, whole or does(group, COUNTS))

    def pooled(self, node: Node, labels: Sequence[str]) -> tuple[Unread, bool]:
        """Dice or a group as a pool, and whether every member of it is a whole number."""
        if isinstance(node, Brackets | Labelled):
            own = [node.label] if isinstance(node, Labelled) else []
            return self.pooled(node.inner, [*labels, *own])
        if isinstance(node, Dice):
            assert node.faces
            count, die = self.amount(node.count, "The number of dice", 0), self.die(node, labels)
            return thrown(count, die, node.faces, node.modifiers, self.dialect), True
        assert isinstance(node, Group)
        dice, whole = self.members(node, labels)
        return changed(dice, node.modifiers, self.dialect), whole

    def members(self, node: Group, labels: Sequence[str]) -> tuple[Pool[Any], bool]:
        """What a group's modifiers act on, and whether all of it is whole numbers."""
        inside = opened(node, self.dialect) if opens(node, self.dialect) else None
        if inside is None:
            totals = [self.total(member) for member in node.members]
            members = [total.mechanic for total in totals]
            for label in reversed(labels):
                members = [member.label(label) for member in members]
            dice, whole = _pool_of(members), all(total.whole for total in totals)
        else:
            parts = [self.pooled(part, labels) for part in inside.parts]
            dice = _together([unread.dice for unread, _ in parts])
            whole = all(whole for _, whole in parts)
            if inside.constant:
                dice = dice._changed(Adjust(partial(operator.add, inside.constant)))
        return dice, whole


def _die(sides: int | Faces) -> Mechanic[int]:
    if isinstance(sides, int):
        return d(sides)
    if not sides.digits:
        return Die(sides.with_repeats or sides.faces)
    number: Mechanic[int] = d(sides.digits[0])
    for digit in sides.digits[1:]:
        number = number * 10 + d(digit)
    return number


def _how_many(faces: range) -> int:
    return (faces[-1] - faces[0]) // faces.step + 1  # len() overflows on a large range.


def _retried(total: Mechanic[Any], modifiers: Sequence[Modifier]) -> Mechanic[Any]:
    for modifier in modifiers:
        assert modifier.selector
        times = 1 if modifier.action is Action.REROLL_ONCE else modifier.times
        total = total.reroll(condition([modifier.selector]), times)
    return total


def _together(pools: Sequence[Pool[Any]]) -> Pool[Any]:
    return pools[0] if len(pools) == 1 else joined(pools)


def _pool_of(members: Sequence[Mechanic[Any]]) -> Pool[Any]:
    return _together([pool(1, member) for member in members] or [pool(0, constant(0))])


def _tidied(mechanic: Mechanic[Any], whole: bool) -> Total:
    return Total(mechanic if whole else Operation(mechanic, arithmetic.tidy), whole)


def _checked_target(rolled: Exact) -> Exact:
    if not isinstance(rolled, int):
        raise InvalidValue(f"A target came to {rolled}, but it must be a whole number.")
    return rolled


def _checked_amount(what: str, least: int, rolled: Exact) -> Exact:
    if rolled < least or not isinstance(rolled, int):
        raise InvalidValue(
            f"{what} came to {rolled}, but it must be a whole number, and {least} or more."
        )
    return rolled
