"""Checks that are written into a function's code, where merging its paths might mislead it."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Any

from tabledice._steps import syntax as s
from tabledice._steps.syntax import Unsure

_FUNCTIONS = (ast.Lambda, ast.FunctionDef)


class _Guard(ast.NodeTransformer):
    def visit(self, node: Any) -> Any:
        # A function that is made here may be called long after the pieces have finished.
        return node if isinstance(node, _FUNCTIONS) else self.guarded(self.generic_visit(node))

    def guarded(self, node: Any) -> Any:
        raise NotImplementedError


class IdentityGuard(_Guard):
    """Has `a is b` checked when it is run."""

    def guarded(self, node: Any) -> Any:
        if type(node) is not ast.Compare or not {ast.Is, ast.IsNot} & {*map(type, node.ops)}:
            return node
        if len(node.ops) > 1:
            raise Unsure
        if type(node.comparators[0]) is ast.Constant:
            return node
        same = s.call(".is", node.left, *node.comparators)
        return same if type(node.ops[0]) is ast.Is else s.negated(same)


class UnsetGuard(_Guard):
    """Has variables checked when they are read, so that they may hold `UNSET` until they are set.

    It leaves out those that other scopes in the code mention, and `names` are the rest.
    """

    def __init__(self, names: Iterable[str], code: Iterable[ast.AST]) -> None:
        self.names = set(names)
        for node in [inner for part in code for inner in ast.walk(part)] if self.names else ():
            if isinstance(node, (*_FUNCTIONS, ast.MatchValue, ast.MatchClass, ast.MatchMapping)):
                self.names -= {name.id for name in ast.walk(node) if type(name) is ast.Name}

    def guarded(self, node: Any) -> Any:
        match node:
            case ast.Name(id=name, ctx=ast.Load()) if name in self.names:
                return s.call(".known", node)
            case ast.AugAssign(target=ast.Name(id=name)) if name in self.names:
                return [s.assign(name, s.call(".known", s.load(name))), node]
        return node
