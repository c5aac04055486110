"""From the syntax tree to a mechanic."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from tabledice._dice.base import Mechanic, _Combined, constant, together
from tabledice._dice.changes import MapFaces
from tabledice._dice.dice import Die, d
from tabledice._dice.links import Constant, Link
from tabledice._dice.operators import ORDERS
from tabledice._dice.pools import Pool, _Joined, pool
from tabledice.errors import InvalidValue
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._dialects import Dialect
from tabledice.notation._groups import opened, opens
from tabledice.notation._operations import Costly, Operation, WithBonus
from tabledice.notation._pools import Unread, changed, thrown
from tabledice.notation._tree import (
    COMPARISON,
    COUNTS,
    LEVELS,
    Brackets,
    Call,
    Chain,
    Dice,
    Exact,
    Faces,
    Group,
    Labelled,
    Negative,
    Node,
    Statement,
    does,
    unwrapped,
)

# Even rolling a die with more sides than this may need a table of its faces, if it has modifiers.
_MANY_SIDES = 1000
# What each modifier costs, in the units of `Limits.work`.
_WORK_ON_A_FACE = 6
_BUILDING_WORK = 200


class Total(NamedTuple):
    """`whole` promises ints, which the engine adds faster than anything else."""

    mechanic: Mechanic[Any]
    whole: bool


class Compiler:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.may_grow = False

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
        if node.value is not None:
            return Total(constant(node.value), isinstance(node.value, int))
        match node:
            case Dice():
                return Total(self.dice(node), True)
            case Group():
                return self.group(node)
            case Brackets():
                return self.total(node.inner)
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
        if whole and symbol in ("+", "-"):
            if isinstance(right.mechanic, Constant) and not isinstance(left.mechanic, Link):
                return Total(WithBonus(left.mechanic, symbol, right.mechanic._value), True)
            return Total(_Combined(left.mechanic, symbol, right.mechanic), True)
        if symbol in ORDERS:
            return Total(_Combined(left.mechanic, symbol, right.mechanic).map(int), True)
        worked = Operation(left.mechanic, self.dialect.operators[symbol], right.mechanic)
        if LEVELS[symbol] == COMPARISON:
            return Total(worked.map(int), True)
        return Total(worked, symbol == "//" or (whole and symbol in ("*", "%")))

    def call(self, call: Call) -> Total:
        function = self.dialect.functions[call.function]
        arguments = [self.total(argument) for argument in call.arguments]
        whole = all(argument.whole for argument in arguments)
        if function.apply in (min, max):
            totals = _pool_of([argument.mechanic for argument in arguments])
            kept = totals.keep_highest() if function.apply is max else totals.keep_lowest()
            return _tidied(kept.sum(), whole)
        first, *others = [argument.mechanic for argument in arguments]
        return Total(Operation(first, function.apply, *others), function.whole)

    def dice(self, dice: Dice) -> Mechanic[Any]:
        modifiers = len(dice.modifiers)
        if not isinstance(dice.sides, Node):
            die = _die(dice.sides)
            if dice.count == 1 and not modifiers:
                return die
            total = self.thrown(dice).read()
            return (
                total if modifiers < 3 else Costly(total, modifiers * die.sides * _WORK_ON_A_FACE)
            )

        def with_sides(rolled: tuple[int, ...]) -> Mechanic[Any]:
            count, sides = rolled
            total = thrown(count, d(sides), dice.modifiers, self.dialect).read()
            return Costly(
                total, (1 + modifiers) * _BUILDING_WORK + modifiers * sides * _WORK_ON_A_FACE
            )

        amounts = (
            self.amount(dice.count, "The number of dice", 0),
            self.amount(dice.sides, "The number of sides", 1),
        )
        return together(*[constant(n) if isinstance(n, int) else n for n in amounts]).then(
            with_sides
        )

    def thrown(self, dice: Dice, labels: Sequence[str] = ()) -> Unread:
        assert not isinstance(dice.sides, Node)
        die = _die(dice.sides)
        self.may_grow |= bool(dice.modifiers) and die.sides > _MANY_SIDES
        for label in reversed(labels):
            die = die.label(label)
        count = self.amount(dice.count, "The number of dice", 0)
        return thrown(count, die, dice.modifiers, self.dialect)

    def amount(self, amount: int | Node, what: str, least: int) -> int | Mechanic[int]:
        if isinstance(amount, int):
            return amount
        mechanic, whole = self.total(amount)
        if self.dialect.rounds_dice and not whole:
            mechanic = Operation(mechanic, self.dialect.functions["round"].apply)
        return Operation(mechanic, partial(_checked_amount, what, least))

    def group(self, group: Group) -> Total:
        if not group.modifiers:
            total = Total(constant(0), True)
            for member in group.members:
                total = self.joined(total, "+", self.total(member))
            return total
        unread, whole = self.pooled(group, ())
        return _tidied(unread.read(), whole or does(group, COUNTS))

    def pooled(self, node: Node, labels: Sequence[str]) -> tuple[Unread, bool]:
        """Dice or a group as a pool, and whether every member of it is a whole number."""
        if isinstance(node, Brackets | Labelled):
            own = [node.label] if isinstance(node, Labelled) else []
            return self.pooled(node.inner, [*labels, *own])
        if isinstance(node, Dice):
            return self.thrown(node, labels), True
        assert isinstance(node, Group)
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
                dice = dice._changed(MapFaces(partial(operator.add, inside.constant)))
        return changed(dice, node.modifiers, self.dialect), whole


def _die(sides: int | Faces) -> Die[int]:
    return Die(sides.faces) if isinstance(sides, Faces) else d(sides)


def _together(pools: Sequence[Pool[Any]]) -> Pool[Any]:
    return pools[0] if len(pools) == 1 else _Joined(tuple(pools))


def _pool_of(members: Sequence[Mechanic[Any]]) -> Pool[Any]:
    return _together([pool(1, member) for member in members] or [pool(0, constant(0))])


def _tidied(mechanic: Mechanic[Any], whole: bool) -> Total:
    return Total(mechanic if whole else Operation(mechanic, arithmetic.tidy), whole)


def _checked_amount(what: str, least: int, rolled: Exact) -> Exact:
    if rolled < least or not isinstance(rolled, int):
        raise InvalidValue(
            f"{what} came to {rolled}, but it must be a whole number, and {least} or more."
        )
    return rolled
