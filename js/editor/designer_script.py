"""Runs the editor's code, and finds in it the things to show."""

from __future__ import annotations

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple, cast

from designer_knobs import Knobs, assigned

from tabledice import Deck, Distribution, Mechanic, Plan, Pool, solve
from tabledice.errors import InvalidType

FILE = "<your code>"
_MODULE = "your_code"
_SHOW = "__show__"
_MOST_SUBJECTS = 10


@dataclass
class Subject:
    title: str
    value: Mechanic[Any] | Distribution[Any]
    line: int
    names: dict[str, Any]

    @cached_property
    def plan(self) -> Plan[Any, Any]:
        """Choices that the code leaves open are made for the highest mean."""
        return self.value if isinstance(self.value, Plan) else solve(cast(Any, self.value))


class _Line(NamedTuple):
    """An expression on a line of its own, and the variables of the loops around it."""

    node: ast.expr
    counters: list[str]


class _Showing(ast.NodeTransformer):
    """Hands each expression that stands alone outside a function to `__show__`."""

    def __init__(self) -> None:
        self.lines: list[_Line] = []
        self._counters: list[str] = []

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            return node
        return super().visit(node)

    def visit_For(self, node: ast.For) -> ast.AST:
        outer = self._counters
        names = [part.id for part in ast.walk(node.target) if isinstance(part, ast.Name)]
        self._counters = outer + names
        self.generic_visit(node)
        self._counters = outer
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if not isinstance(node.value, ast.Constant):
            place = ast.Constant(len(self.lines))
            self.lines.append(_Line(node.value, self._counters))
            node.value = ast.Call(ast.Name(_SHOW, ast.Load()), [node.value, place], [])
        return node


class Script:
    """As in a notebook, an expression on a line of its own is shown."""

    def __init__(self, code: str) -> None:
        self.subjects: list[Subject] = []
        self._code = code
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self._names = vars(module)
        self._names[_SHOW] = self._show
        self.knobs = Knobs(code, self._names)
        # tabledice counts a procedure faster if it finds source that compiles to the same code.
        linecache.cache[FILE] = (len(code), None, [f"{line}\n" for line in code.split("\n")], FILE)

        showing = _Showing()
        tree = ast.fix_missing_locations(showing.visit(ast.parse(code, FILE)))
        self._lines = showing.lines
        self._seen: set[int] = set()
        for statement in tree.body:
            self.knobs.add_variable(statement)
        exec(compile(tree, FILE, "exec", dont_inherit=True), self._names)
        if not self.subjects:
            self._show_last_named(tree.body)

    def subject(self, place: int) -> Subject:
        """A mechanic's functions run later than its line, but must see that line's variables."""
        self._names.update(self.subjects[place].names)
        return self.subjects[place]

    def _show(self, value: object, place: int) -> None:
        node, counters = self._lines[place]
        parts = list(_parts(self._source(node), value))
        for _, part in parts:
            if isinstance(part, Pool):
                raise InvalidType("A pool has no one value. Add .sum(), .faces() or .read(...).")
        if parts and all(isinstance(part, Mechanic | Distribution) for _, part in parts):
            if place not in self._seen:
                is_alone = len(parts) == 1 and not counters
                self.knobs.add_arguments(node, len(self.subjects) if is_alone else None)
            self._seen.add(place)
            turn = "".join(f", {name}={self._names[name]}" for name in counters if name != "_")
            for title, part in parts:
                self._add(title + turn, part, node.lineno)
        elif isinstance(value, Deck):
            raise InvalidType("Draw from a deck to see its odds, as in deck.draw(2).faces().")
        elif inspect.isfunction(value):
            raise InvalidType(f"Call it to see its odds, as in {value.__name__}(...).")
        elif value is not None and not counters:
            print(value)

    def _add(self, title: str, value: Mechanic[Any] | Distribution[Any], line: int) -> None:
        if len(self.subjects) == _MOST_SUBJECTS:
            raise InvalidType(f"One chart shows at most {_MOST_SUBJECTS} things.")
        self.subjects.append(Subject(title, value, line, dict(self._names)))

    def _show_last_named(self, statements: list[ast.stmt]) -> None:
        for statement in reversed(statements):
            name = assigned(statement)
            if isinstance(value := self._names.get(name), Mechanic | Distribution):
                return self._add(name, value, statement.lineno)

    def _source(self, node: ast.expr) -> str:
        text = ast.get_source_segment(self._code, node) or ""
        return ast.unparse(node) if "\n" in text else text


def _parts(title: str, value: object) -> Iterator[tuple[str, Any]]:
    """A dict gives each of its mechanics a title, and a list gives each a number."""
    if isinstance(value, dict):
        yield from ((str(key), part) for key, part in value.items())
    elif isinstance(value, list | tuple):
        yield from ((f"item {place}", part) for place, part in enumerate(value, 1))
    else:
        yield title, value
