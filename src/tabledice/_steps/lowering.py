"""Rewrites a function so that each roll is a statement of its own, in the same order as before.

`total += 2 * roll(d6)` becomes a stop that gives `.1`, and then `total += 2 * .1`. A loop that
rolls becomes `while True`, with its place kept in a variable.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Container
from typing import Any, NamedTuple

from tabledice._steps import syntax as s
from tabledice._steps.survey import Survey
from tabledice._steps.syntax import Unsure

Block = list[ast.stmt]

# The parts of each kind of expression, in the order that Python works them out.
_OPERANDS: dict[type, tuple[str, ...]] = {
    ast.BinOp: ("left", "right"),
    ast.UnaryOp: ("operand",),
    ast.Compare: ("left", "comparators"),
    ast.Call: ("func", "args", "keywords"),
    ast.keyword: ("value",),
    ast.Starred: ("value",),
    ast.Attribute: ("value",),
    ast.Subscript: ("value", "slice"),
    ast.Slice: ("lower", "upper", "step"),
    ast.Tuple: ("elts",),
    ast.List: ("elts",),
}
_NEW_CONTAINERS = (ast.List, ast.Dict, ast.ListComp, ast.DictComp)


class Request(NamedTuple):
    """A call of `roll` or of `roll.choose`, and the variable that is to hold its value."""

    call: ast.Call
    chooses: bool
    target: str


class Lowering:
    """Each stop is a `return` in the tree, and `stops` says what it asks for."""

    def __init__(
        self, survey: Survey, unchanging: Callable[[str], bool], builtins: Container[str]
    ) -> None:
        self._survey = survey
        self._rolls = survey.rolls
        self._is_unchanging = unchanging
        self._builtins = builtins
        self._made = 0
        self.stops: dict[ast.stmt, Request] = {}
        # The built-in names that the result takes to mean what they usually do.
        self.assumed: set[str] = set()

    def block(self, statements: Block) -> Block:
        out: Block = []
        for statement in statements:
            if self._rolls(statement):
                self._survey.forget(statement)
                self._statement(statement, out)
            else:
                out.append(statement)
        return out

    def _variable(self) -> str:
        self._made += 1
        return f".{self._made}"

    def _statement(self, node: ast.stmt, out: Block) -> None:
        match node:
            case ast.Return(value=ast.IfExp(test=test, body=body, orelse=orelse)):
                # Each branch may end in a roll whose value is simply returned.
                self._statement(s.when(test, [s.give(body)], [s.give(orelse)]), out)
            case ast.Return(value=ast.expr() as value):
                out.append(s.give(self._value(value, out)))
            case ast.Expr(value=value):
                out.append(s.assign(self._variable(), self._value(value, out)))
            case ast.Assign(targets=targets) if not any(map(self._rolls, targets)):
                node.value = self._value(node.value, out)
                out.append(node)
            case ast.AnnAssign(target=ast.Name() as target, value=ast.expr() as value):
                out.append(s.assign(target, self._value(value, out)))
            case ast.AugAssign():
                self._augmented(node, out)
            case ast.If(test=test, body=body, orelse=orelse):
                out.append(s.when(self._value(test, out), self.block(body), self.block(orelse)))
            case ast.While(test=test, body=body, orelse=[]):
                out.append(s.forever(self.block([s.stop_unless(test), *body])))
            case ast.For(target=target, iter=items, body=body) if not self._rolls(target):
                if any(map(self._rolls, [*body, *node.orelse])):
                    self._for(node, out)
                else:
                    node.iter = self._value(items, out)
                    out.append(node)
            case _:
                raise Unsure

    def _augmented(self, node: ast.AugAssign, out: Block) -> None:
        match node.target:
            case ast.Name(id=name):
                before: ast.expr = s.load(name)
            case ast.Subscript(value=ast.Name() as whole, slice=ast.Name() | ast.Constant() as key):
                before = s.item(whole, key)
            case _:
                raise Unsure
        if self._rolls(before) or (self._survey.has_walrus and _has_walrus(node)):
            raise Unsure
        name = self._variable()
        if type(before) is ast.Name:
            out.append(s.augment(before.id, node.op, self._value(node.value, out), node.lineno))
        else:
            out.append(s.assign(name, before))
            out.append(s.augment(name, node.op, self._value(node.value, out), node.lineno))
            out.append(s.assign(node.target, s.load(name)))

    def _for(self, node: ast.For, out: Block) -> None:
        if node.orelse:
            raise Unsure
        left = self._variable()
        out.append(s.assign(left, self._items(node.iter, out)))
        take = [
            s.stop_unless(s.load(left)),
            s.assign(node.target, s.item(s.load(left), s.literal(0))),
            s.assign(left, s.after_first(s.load(left))),
        ]
        out.append(s.forever([*take, *self.block(node.body)]))

    def _items(self, node: ast.expr, out: Block) -> ast.expr:
        """All that a loop will go through, listed before it starts. That is the same as taking
        them one by one only if the loop cannot change them."""
        if not self._rolls(node):
            match node:
                case ast.Call(func=ast.Name(id=name), args=[first, *rest], keywords=[]) if name in (
                    "enumerate",
                    "reversed",
                    "zip",
                ) and self._is_builtin(name):
                    others = [self._items(part, out) for part in rest] if name == "zip" else rest
                    return s.call(".all", s.call(name, self._items(first, out), *others))
                case ast.Call(func=ast.Name(id="sorted")) if self._is_builtin("sorted"):
                    return s.call(".all", node)
                case (
                    ast.Name(id=name)
                    | ast.Call(
                        func=ast.Attribute(
                            value=ast.Name(id=name), attr="items" | "keys" | "values"
                        )
                    )
                ) if self._is_unchanging(name):
                    return s.call(".unchanging", node)
        return s.call(
            ".all" if isinstance(node, _NEW_CONTAINERS) else ".fixed", self._value(node, out)
        )

    def _is_builtin(self, name: str) -> bool:
        if name in self._builtins:
            self.assumed.add(name)
        return name in self._builtins

    def _value(self, node: Any, out: Block) -> Any:
        """Adds the rolls in an expression to `out`, and gives what is left to work out."""
        if not self._rolls(node):
            return node
        self._survey.forget(node)
        roll = self._survey.roll
        match node:
            case ast.Call(func=ast.Name(id=name)) if name == roll:
                return self._stop(node, False, out)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="choose")) if (
                name == roll
            ):
                return self._stop(node, True, out)
            case ast.Call(
                func=ast.Name(id="sum"),
                args=[ast.GeneratorExp() | ast.ListComp() as parts],
                keywords=[],
            ) if self._is_builtin("sum"):
                return self._gathered(parts, s.literal(0), ".add", out)
            case ast.Call(func=ast.Name(id=name), args=[ast.GeneratorExp() as parts]) if (
                name in ("tuple", "list", "sorted", "max", "min")
                and not node.keywords
                and self._is_builtin(name)
            ):
                return s.call(name, self._gathered(parts, s.tuple_of([]), ".append", out))
            case ast.ListComp():
                return s.call(".list", self._gathered(node, s.tuple_of([]), ".append", out))
            case ast.NamedExpr(target=target, value=value):
                out.append(s.assign(target, self._value(value, out)))
                return s.load(target.id)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                name = self._variable()
                self._statement(s.when(test, [s.assign(name, body)], [s.assign(name, orelse)]), out)
                return s.load(name)
            case ast.BoolOp(op=operator, values=[first, *rest]):
                name = self._variable()
                out.append(s.assign(name, self._value(first, out)))
                for part in rest:
                    goes_on = s.load(name) if type(operator) is ast.And else s.negated(s.load(name))
                    out.append(s.when(goes_on, self.block([s.assign(name, part)])))
                return s.load(name)
            case ast.Compare(comparators=[_, *later]) if any(map(self._rolls, later)):
                raise Unsure
        if type(node) not in _OPERANDS:
            raise Unsure
        self._operands(node, _OPERANDS[type(node)], out)
        return node

    def _operands(self, node: ast.AST, fields: tuple[str, ...], out: Block) -> None:
        """Operands that come before a roll are worked out before it, and kept in variables."""
        values = [getattr(node, field) for field in fields]
        parts = [part for value in values for part in (value if type(value) is list else [value])]
        last = max((place for place, part in enumerate(parts) if self._rolls(part)), default=-1)
        may_rebind = self._survey.has_walrus and _has_walrus(node)
        for place, part in enumerate(parts[: last + 1]):
            is_method = type(node) is ast.Call and part is node.func and type(part) is ast.Attribute
            part = self._value(part, out)
            if place < last and (is_method or (type(part) is ast.keyword and part.arg)):
                self._survey.forget(part)
                part.value = self._kept(part.value, may_rebind, out)
            elif place < last:
                part = self._kept(part, may_rebind, out)
            parts[place] = part
        lowered = iter(parts)
        for field, value in zip(fields, values, strict=True):
            setattr(
                node,
                field,
                [next(lowered) for _ in value] if type(value) is list else next(lowered),
            )

    def _kept(self, node: Any, may_rebind: bool, out: Block) -> Any:
        kind = type(node)
        if node is None or kind is ast.Constant or (kind is ast.Name and not may_rebind):
            return node
        if kind in (ast.Starred, ast.keyword, ast.Slice):
            raise Unsure
        name = self._variable()
        out.append(s.assign(name, node))
        return s.load(name)

    def _stop(self, call: ast.Call, chooses: bool, out: Block) -> ast.expr:
        self._operands(call, ("args", "keywords"), out)
        if self._survey.has_walrus and _has_walrus(call):
            raise Unsure
        stop, name = s.give(None), self._variable()
        self.stops[stop] = Request(call, chooses, name)
        out.append(stop)
        return s.load(name)

    def _gathered(self, node: Any, start: ast.expr, join: str, out: Block) -> ast.expr:
        """A comprehension as the loop that it stands for, with its variable renamed."""
        (loop, *others), name = node.generators, self._variable()
        inside = [inner for part in (node.elt, loop.target, *loop.ifs) for inner in ast.walk(part)]
        if others or any(type(inner) is ast.Lambda for inner in inside):
            raise Unsure
        own = {
            part.id: self._variable() for part in ast.walk(loop.target) if type(part) is ast.Name
        }
        for inner in inside:
            self._survey.forget(inner)
            if type(inner) is ast.Name:
                inner.id = own.get(inner.id, inner.id)
        body: Block = [s.assign(name, s.call(join, s.load(name), node.elt))]
        for test in reversed(loop.ifs):
            body = [s.when(test, body)]
        out += self.block([s.assign(name, start), s.each(loop.target, loop.iter, body)])
        return s.load(name)


def _has_walrus(node: ast.AST) -> bool:
    return any(type(inner) is ast.NamedExpr for inner in ast.walk(node))
