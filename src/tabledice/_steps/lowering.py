"""Rewrites a function so that each roll is a statement of its own, in the same order as before.

`total += 2 * roll(d6)` becomes a stop that gives `.1`, and then `total += 2 * .1`. A loop that
rolls becomes `while True`, with its place kept in a variable.
"""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Container
from typing import Any, Literal, NamedTuple

from tabledice._steps import syntax as s
from tabledice._steps.survey import Survey
from tabledice._steps.syntax import Unsure

Statements = list[ast.stmt]
# A call of `roll`, of `roll.choose`, or of a function that is handed `roll`.
Asking = Literal["rolls", "chooses", "hands"]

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
    ast.Set: ("elts",),
    ast.JoinedStr: ("values",),
    ast.FormattedValue: ("value",),
}
# For each function that takes a generator's items, the helper that gathers them one by one.
_GATHERERS = {
    "tuple": ".append",
    "list": ".append",
    "sorted": ".sorted",
    "max": ".max",
    "min": ".min",
}
_ITERTOOLS = ("count", "cycle", "product", "combinations", "permutations")
_NEW_CONTAINERS = (ast.List, ast.Dict, ast.ListComp, ast.DictComp)


class Request(NamedTuple):
    """A call that stops the function, and the variable that is to hold its value."""

    call: ast.Call
    asking: Asking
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

    def block(self, statements: Statements) -> Statements:
        out: Statements = []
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

    def _statement(self, node: ast.stmt, out: Statements) -> None:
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
            case ast.Assign(targets=[ast.Subscript() | ast.Attribute() as target], value=value):
                name = self._variable()
                out.append(s.assign(name, self._value(value, out)))
                out.append(s.assign(self._value(target, out), s.load(name)))
            case ast.AnnAssign(target=ast.Name() as target, value=ast.expr() as value):
                out.append(s.assign(target, self._value(value, out)))
            case ast.Delete(targets=[target]):
                node.targets = [self._value(target, out)]
                out.append(node)
            case ast.AugAssign():
                self._augmented(node, out)
            case ast.If(test=test, body=body, orelse=orelse):
                out.append(s.when(self._value(test, out), self.block(body), self.block(orelse)))
            case ast.Match(subject=subject, cases=cases) if not any(
                self._rolls(case.guard) or self._rolls(case.pattern) for case in cases
            ):
                node.subject = self._value(subject, out)
                for case in cases:
                    self._survey.forget(case)
                    case.body = self.block(case.body)
                out.append(node)
            case ast.While(test=test, body=body, orelse=orelse):
                self._loop(test, body, orelse, out)
            case ast.For(target=target, iter=items, body=body) if not self._rolls(target):
                if any(map(self._rolls, [*body, *node.orelse])):
                    self._for(node, out)
                else:
                    node.iter = self._value(items, out)
                    out.append(node)
            case _:
                raise Unsure

    def _augmented(self, node: ast.AugAssign, out: Statements) -> None:
        if self._survey.has_walrus and _has_walrus(node):
            raise Unsure
        target = node.target
        if type(target) is ast.Name:
            out.append(s.augment(target.id, node.op, self._value(node.value, out), node.lineno))
            return
        # In `hp[1 - turn] -= roll(d6)`, the list, the place and the old value all come first.
        self._survey.forget(target)
        for field in _OPERANDS[type(target)]:
            part = self._value(getattr(target, field), out)
            setattr(target, field, self._kept(part, False, out))
        before: Any = copy.copy(target)
        before.ctx, name = ast.Load(), self._variable()
        out.append(s.assign(name, before))
        out.append(s.augment(name, node.op, self._value(node.value, out), node.lineno))
        out.append(s.assign(target, s.load(name)))

    def _loop(self, test: ast.expr, body: Statements, orelse: Statements, out: Statements) -> None:
        if not orelse:
            out.append(s.forever(self.block([s.stop_unless(test), *body])))
            return
        goes_on = self._variable()
        check = [s.assign(goes_on, s.call(".bool", test)), s.stop_unless(s.load(goes_on))]
        out.append(s.forever(self.block([*check, *body])))
        out.append(s.when(s.negated(s.load(goes_on)), self.block(orelse)))

    def _for(self, node: ast.For, out: Statements) -> None:
        left = self._variable()
        out.append(s.assign(left, self._items(node.iter, out)))
        take = [
            s.assign(node.target, s.item(s.load(left), s.literal(0))),
            s.assign(left, s.after_first(s.load(left))),
        ]
        self._loop(s.load(left), [*take, *node.body], node.orelse, out)

    def _items(self, node: ast.expr, out: Statements) -> ast.expr:
        """All that a loop will go through. It is listed now if the loop cannot change it."""
        if not self._rolls(node):
            match node:
                case ast.Call(func=ast.Name(id=name), args=[first, *rest], keywords=named) if (
                    name in ("enumerate", "reversed", "zip")
                    and (not named or (name, named[0].arg) == ("enumerate", "start"))
                    and self._is_builtin(name)
                ):
                    others = [self._items(part, out) for part in rest] if name == "zip" else rest
                    others += [keyword.value for keyword in named]
                    return s.call(".through", s.load(name), self._items(first, out), *others)
                case ast.Call(func=ast.Name(id="sorted")) if self._is_builtin("sorted"):
                    return s.call(".all", node)
                case ast.Call(
                    func=ast.Name(id=name) | ast.Attribute(attr=name), args=args, keywords=named
                ) if name in _ITERTOOLS:
                    if name == "cycle" and len(args) == 1 and not named:
                        return s.call(".cycle", node.func, self._items(args[0], out))
                    return s.call(".made", node.func, *args, keywords=named)
                case ast.Name(id=name) if self._is_unchanging(name):
                    return s.call(".unchanging", node)
                case ast.Call(
                    func=ast.Attribute(value=whole, attr="items" | "keys" | "values" as view),
                    args=[],
                    keywords=[],
                ):
                    if type(whole) is ast.Name and self._is_unchanging(whole.id):
                        return s.call(".unchanging", node)
                    return s.call(".view", whole, s.literal(view))
        return s.call(
            ".all" if isinstance(node, _NEW_CONTAINERS) else ".items", self._value(node, out)
        )

    def _is_builtin(self, name: str) -> bool:
        if name in self._builtins:
            self.assumed.add(name)
        return name in self._builtins

    def _value(self, node: Any, out: Statements) -> Any:
        """Adds the rolls in an expression to `out`, and gives what is left to work out."""
        if not self._rolls(node):
            return node
        self._survey.forget(node)
        roll = self._survey.roll
        match node:
            case ast.Call(func=ast.Name(id=name)) if name == roll:
                return self._stop(node, "rolls", out)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="choose")) if (
                name == roll
            ):
                return self._stop(node, "chooses", out)
            case ast.Call(args=args) if roll in (names := [getattr(a, "id", None) for a in args]):
                place = names.index(roll)
                if ast.Starred in map(type, args[:place]):
                    raise Unsure
                node.args = [node.func, s.literal(place), *args[:place], *args[place + 1 :]]
                return self._stop(node, "hands", out)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp() | ast.DictComp() if (
                _rolls_only_at_first(node, self._rolls)
            ):
                first = node.generators[0]
                self._survey.forget(first)
                first.iter = self._kept(self._value(first.iter, out), False, out)
                return node
            case ast.Call(
                func=ast.Name(id=name), args=[ast.GeneratorExp() | ast.ListComp() as parts, *_]
            ) if (
                self._rolls(parts)
                and not _rolls_only_at_first(parts, self._rolls)
                and (taken := self._taken(node, name, parts, out))
            ):
                return taken
            case ast.ListComp(elt=item):
                return s.call(".list", self._gathered(node, item, s.tuple_of([]), ".append", out))
            case ast.SetComp(elt=item):
                return self._gathered(node, item, s.call(".set"), ".member", out)
            case ast.DictComp(key=key, value=value):
                pair = s.tuple_of([key, value])
                return s.call(".dict", self._gathered(node, pair, s.tuple_of([]), ".append", out))
            case ast.Dict(keys=keys, values=values) if None not in keys:
                pairs = [s.tuple_of(pair) for pair in zip(filter(None, keys), values, strict=True)]
                return s.call(".dict", self._value(s.tuple_of(pairs), out))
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
            case ast.FormattedValue(format_spec=spec) if self._rolls(spec):
                raise Unsure
        if type(node) not in _OPERANDS:
            raise Unsure
        self._operands(node, _OPERANDS[type(node)], out)
        return node

    def _operands(self, node: ast.AST, fields: tuple[str, ...], out: Statements) -> None:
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

    def _kept(self, node: Any, may_rebind: bool, out: Statements) -> Any:
        kind = type(node)
        if node is None or kind is ast.Constant or (kind is ast.Name and not may_rebind):
            return node
        if kind in (ast.Starred, ast.keyword, ast.Slice):
            raise Unsure
        if kind is ast.FormattedValue:
            text = self._kept(ast.copy_location(ast.JoinedStr([node]), node), may_rebind, out)
            return ast.copy_location(ast.FormattedValue(text, -1, None), node)
        name = self._variable()
        out.append(s.assign(name, node))
        return s.load(name)

    def _stop(self, call: ast.Call, asking: Asking, out: Statements) -> ast.expr:
        self._operands(call, ("args", "keywords"), out)
        if self._survey.has_walrus and _has_walrus(call):
            raise Unsure
        stop, name = s.give(None), self._variable()
        self.stops[stop] = Request(call, asking, name)
        out.append(stop)
        return s.load(name)

    def _taken(self, call: ast.Call, name: str, parts: Any, out: Statements) -> ast.expr | None:
        """`sum(roll(d6) for ...)` and its like, keeping only what the function needs so far."""
        more = [*call.args[1:], *[keyword.value for keyword in call.keywords]]
        if name not in self._builtins or any(map(self._rolls, more)):
            return None
        self.assumed.add(name)
        if name == "sum" and len(more) < 2 and all(k.arg == "start" for k in call.keywords):
            return self._gathered(parts, parts.elt, more[0] if more else s.literal(0), ".add", out)
        if name in _GATHERERS and len(call.args) == 1:
            keeps_all = any(k.arg not in ("reverse", "default") for k in call.keywords)
            join = ".append" if keeps_all else _GATHERERS[name]
            items = self._gathered(parts, parts.elt, s.tuple_of([]), join, out)
            return s.call(name, items, keywords=call.keywords)
        if name == "set" and not more:
            return self._gathered(parts, parts.elt, s.call(".set"), ".member", out)
        if name in ("any", "all") and not more and type(parts) is ast.GeneratorExp:
            found, settles = self._variable(), name == "any"
            test = parts.elt if settles else s.negated(parts.elt)
            stop = s.when(test, [s.assign(found, s.literal(settles)), s.leave()])
            if len(parts.generators) > 1:
                raise Unsure
            out += self.block([s.assign(found, s.literal(not settles)), self._loops(parts, stop)])
            return s.load(found)
        return None

    def _gathered(
        self, node: Any, item: ast.expr, start: ast.expr, join: str, out: Statements
    ) -> ast.expr:
        name = self._variable()
        step = s.assign(name, s.call(join, s.load(name), item))
        out += self.block([s.assign(name, start), self._loops(node, step)])
        return s.load(name)

    def _loops(self, node: Any, body: ast.stmt) -> ast.stmt:
        """A comprehension as the loops that it stands for, with their variables renamed."""
        for loop in reversed(node.generators):
            for test in reversed(loop.ifs):
                body = s.when(test, [body])
            body = s.each(loop.target, loop.iter, [body])
        outer = set(ast.walk(node.generators[0].iter))
        inside = [inner for inner in ast.walk(body) if inner not in outer]
        if any(type(inner) is ast.Lambda for inner in inside):
            raise Unsure
        targets = [part for loop in node.generators for part in ast.walk(loop.target)]
        own = {part.id: self._variable() for part in targets if type(part) is ast.Name}
        for inner in inside:
            self._survey.forget(inner)
            if type(inner) is ast.Name:
                inner.id = own.get(inner.id, inner.id)
        return body


def _rolls_only_at_first(node: Any, rolls: Callable[[Any], bool]) -> bool:
    """Whether a comprehension rolls only to find what it goes through."""
    first, *others = node.generators
    made = [node.key, node.value] if type(node) is ast.DictComp else [node.elt]
    return not any(map(rolls, [*made, *first.ifs, *others]))


def _has_walrus(node: ast.AST) -> bool:
    return any(type(inner) is ast.NamedExpr for inner in ast.walk(node))
