"""Which names each part of a function reads, and where it rolls."""

from __future__ import annotations

import ast
from typing import Any

from tabledice._steps.syntax import Unsure, parameter_names

Names = frozenset[str]

_NONE: Names = frozenset()
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# These bind or share names in ways that the pieces could not follow.
_UNSUPPORTED = frozenset(
    {
        ast.Global,
        ast.Nonlocal,
        ast.ClassDef,
        ast.AsyncFunctionDef,
        ast.Import,
        ast.ImportFrom,
        ast.Yield,
        ast.YieldFrom,
        ast.Await,
        ast.Try,
        ast.TryStar,
        ast.With,
    }
)
_SEES_THE_FRAME = frozenset({"locals", "vars", "dir", "eval", "exec", "super", "_getframe"})
_SKIPPED_FIELDS = frozenset({"ctx", "op", "ops", "annotation", "returns", "type_comment"})


class Survey:
    """`reads` gives a node's free names. It has read `roll` exactly when it rolls or chooses."""

    def __init__(self, roll: str) -> None:
        self.roll = roll
        # The names that are assigned in the scope now being read.
        self.bound: set[str] = set()
        # The names of things whose items or attributes are assigned to.
        self.changed: set[str] = set()
        self.has_walrus = False
        self._reads: dict[ast.AST, Names] = {}

    def rolls(self, node: ast.AST | None) -> bool:
        return node is not None and self.roll in self.reads(node)

    def forget(self, node: ast.AST) -> None:
        self._reads.pop(node, None)

    def reads(self, node: Any) -> Names:
        kind = type(node)
        if kind is ast.Name:
            if type(node.ctx) is ast.Load:
                if node.id in _SEES_THE_FRAME:
                    raise Unsure
                return frozenset((node.id,))
            if type(node.ctx) is ast.Del:
                raise Unsure
            self.bound.add(node.id)
            return _NONE
        if kind is ast.Constant:
            return _NONE
        names = self._reads.get(node)
        if names is None:
            names = self._reads[node] = self._surveyed(node, kind)
        return names

    def all_reads(self, nodes: Any) -> Names:
        return _NONE.union(*[self.reads(node) for node in nodes if isinstance(node, ast.AST)])

    def _surveyed(self, node: Any, kind: type) -> Names:
        if kind in _UNSUPPORTED:
            raise Unsure
        if kind in _COMPREHENSIONS:
            return self._comprehension(node)
        if kind is ast.Lambda or kind is ast.FunctionDef:
            return self._function(node)
        names = _NONE
        for field in node._fields:
            if field not in _SKIPPED_FIELDS:
                part = getattr(node, field, None)
                if type(part) is list:
                    names |= self.all_reads(part)
                elif isinstance(part, ast.AST):
                    names |= self.reads(part)
        if kind is ast.Subscript or kind is ast.Attribute:
            if type(node.ctx) is not ast.Load:
                self.changed.add(_owner(node))
        elif kind is ast.AugAssign and type(node.target) is ast.Name:
            names |= {node.target.id}
        elif kind is ast.NamedExpr:
            self.has_walrus = True
        elif name := name_captured(node):
            self.bound.add(name)
        return names

    def _comprehension(self, node: Any) -> Names:
        first = self.reads(node.generators[0].iter)
        outer, self.bound = self.bound, set()
        had_walrus, self.has_walrus = self.has_walrus, False
        made = [node.key, node.value] if type(node) is ast.DictComp else [node.elt]
        names = self.all_reads([*made, *node.generators])
        if self.has_walrus or self.roll in self.bound:
            raise Unsure
        names -= self.bound
        self.bound, self.has_walrus = outer, had_walrus
        return first | names

    def _function(self, node: Any) -> Names:
        arguments, is_def = node.args, type(node) is ast.FunctionDef
        now = self.all_reads([*arguments.defaults, *arguments.kw_defaults])
        if is_def:
            self.bound.add(node.name)
            annotations = [part.annotation for part in ast.walk(arguments) if type(part) is ast.arg]
            now |= self.all_reads([*node.decorator_list, node.returns, *annotations])
        outer, self.bound = self.bound, set(parameter_names(arguments))
        later = self.all_reads(node.body if is_def else [node.body]) - self.bound
        self.bound = outer
        if self.roll in now | later:
            raise Unsure
        return now | later


def name_captured(node: ast.AST) -> str | None:
    """The variable that this part of a `case` pattern sets."""
    if isinstance(node, ast.MatchAs | ast.MatchStar):
        return node.name
    return node.rest if isinstance(node, ast.MatchMapping) else None


def rebound(node: ast.AST, arguments: set[str]) -> set[str]:
    """The names in a function that may be given a value more than once."""
    seen, again = set(arguments), set[str]()
    waiting = [(child, False) for child in ast.iter_child_nodes(node)]
    while waiting:
        node, repeats = waiting.pop()
        name = node.name if type(node) is ast.FunctionDef else name_captured(node)
        if type(node) is ast.Name and type(node.ctx) is ast.Store:
            name = node.id
        if name:
            (again if repeats or name in seen else seen).add(name)
        repeats = repeats or isinstance(node, ast.While | ast.For | ast.comprehension)
        waiting += [(child, repeats) for child in ast.iter_child_nodes(node)]
    return again


def _owner(node: ast.expr) -> str:
    """The variable that `a.b[c]` is a part of, or "" if it is not part of one."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if type(node) is ast.Name else ""
