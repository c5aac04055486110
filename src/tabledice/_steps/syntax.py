"""Short ways to write Python's syntax tree. Our own names start with a dot, as no user's can."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from typing import Any

_HERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}
_LOAD, _STORE = ast.Load(), ast.Store()


class Unsure(Exception):
    """It is not certain that the pieces would do just what the whole function does."""


def load(name: str) -> ast.Name:
    return ast.Name(name, _LOAD, **_HERE)


def store(name: str) -> ast.Name:
    return ast.Name(name, _STORE, **_HERE)


def literal(value: bool | int | str | None) -> ast.Constant:
    return ast.Constant(value, **_HERE)


def tuple_of(items: Iterable[ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(items), _LOAD, **_HERE)


def list_of(items: Iterable[ast.expr]) -> ast.List:
    return ast.List(list(items), _LOAD, **_HERE)


def item(whole: ast.expr, key: ast.expr) -> ast.Subscript:
    return ast.Subscript(whole, key, _LOAD, **_HERE)


def after_first(whole: ast.expr) -> ast.Subscript:
    return item(whole, ast.Slice(literal(1), None, None, **_HERE))


def negated(test: ast.expr) -> ast.UnaryOp:
    return ast.UnaryOp(ast.Not(), test, **_HERE)


def call(name: str, *args: ast.expr, keywords: Sequence[ast.keyword] = ()) -> ast.Call:
    return ast.Call(load(name), list(args), list(keywords), **_HERE)


def assign(target: str | ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([store(target) if isinstance(target, str) else target], value, **_HERE)


def augment(name: str, operator: ast.operator, value: ast.expr, line: int) -> ast.AugAssign:
    return ast.AugAssign(store(name), operator, value, lineno=line, col_offset=0)


def give(value: ast.expr | None) -> ast.Return:
    return ast.Return(value, **_HERE)


def when(test: ast.expr, body: list[ast.stmt], orelse: Sequence[ast.stmt] = ()) -> ast.If:
    return ast.If(test, body or [ast.Pass(**_HERE)], list(orelse), **_HERE)


def branches(node: ast.If | ast.While | ast.Match) -> list[list[ast.stmt]]:
    if isinstance(node, ast.Match):
        return [case.body for case in node.cases]
    return [node.body, node.orelse]


def leave() -> ast.Break:
    return ast.Break(**_HERE)


def stop_unless(test: ast.expr) -> ast.If:
    return when(negated(test), [leave()])


def each(target: ast.expr, items: ast.expr, body: list[ast.stmt]) -> ast.For:
    return ast.For(target, items, body, [], **_HERE)


def forever(body: list[ast.stmt]) -> ast.While:
    return ast.While(literal(True), body, [], **_HERE)


def parameter(name: str) -> ast.arg:
    return ast.arg(name, **_HERE)


def parameters(names: Iterable[str]) -> ast.arguments:
    return ast.arguments([], list(map(parameter, names)), None, [], [], None, [])


def define(name: str, arguments: ast.arguments, body: list[ast.stmt]) -> ast.FunctionDef:
    return ast.FunctionDef(name=name, args=arguments, body=body, decorator_list=[], **_HERE)


def parameter_names(arguments: ast.arguments) -> list[str]:
    rest = [arguments.vararg, arguments.kwarg]
    named = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, *filter(None, rest)]
    return [argument.arg for argument in named]
