"""Runs the editor's code, and finds in it the things to show and the numbers to slide."""

from __future__ import annotations
import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple

from tabledice import Distribution, Mechanic, Pool
from tabledice.errors import InvalidType

FILE = "<your code>"
_MODULE = "your_code"
_MOST_SUBJECTS = 10
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class Subject(NamedTuple):
    title: str
    value: Mechanic[Any] | Distribution[Any]
    line: int


class Knob(NamedTuple):
    """To turn it, put `before` and the new number in place of the code from `start` to `end`."""

    name: str
    value: int
    subject: int | None
    start: int
    end: int
    before: str = ""


class Script:
    """As in a notebook, an expression on a line of its own is shown."""

    def __init__(self, code: str) -> None:
        self.subjects: list[Subject] = []
        self.knobs: list[Knob] = []
        self._code = code
        self._lines = code.encode().splitlines(keepends=True)
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self._names = vars(module)
        linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)

        statements = ast.parse(code, FILE).body
        self._flags = 0
        for statement in statements:
            self._run(statement)
        if not self.subjects:
            self._show_last_named(statements)

    def _run(self, statement: ast.stmt) -> None:
        if not isinstance(statement, ast.Expr):
            compiled = compile(ast.Module([statement], []), FILE, "exec", self._flags, True)
            exec(compiled, self._names)
            self._flags |= compiled.co_flags & _LAZY_ANNOTATIONS
            if (name := _assigned(statement)) and isinstance(statement, ast.Assign | ast.AnnAssign):
                self._add_knob(name, statement.value, None)
            return
        node, first = statement.value, len(self.subjects)
        value = eval(compile(ast.Expression(node), FILE, "eval", self._flags, True), self._names)
        parts = list(_parts(self._source(node), value))
        if any(isinstance(part, Pool) for _, part in parts):
            raise _at(node, "A pool has no one value. Add .sum(), .faces() or .read(...) to it.")
        if parts and all(isinstance(part, Mechanic | Distribution) for _, part in parts):
            self.subjects += [Subject(title, part, node.lineno) for title, part in parts]
            if len(self.subjects) > _MOST_SUBJECTS:
                raise _at(node, f"One chart shows at most {_MOST_SUBJECTS} things.")
            for call in ast.walk(node):
                if isinstance(call, ast.Call):
                    self._add_arguments(call, first if len(parts) == 1 else None)
        elif inspect.isfunction(value):
            raise _at(node, f"Call it to see its odds, as in {value.__name__}(...).")
        elif value is not None and not isinstance(node, ast.Constant):
            print(value)

    def _show_last_named(self, statements: list[ast.stmt]) -> None:
        for statement in reversed(statements):
            name = _assigned(statement)
            if isinstance(value := self._names.get(name), Mechanic | Distribution):
                self.subjects.append(Subject(name, value, statement.lineno))
                return

    def _add_arguments(self, call: ast.Call, subject: int | None) -> None:
        named = {word.arg: word.value for word in call.keywords if word.arg}
        defaults = {}
        function = self._names.get(call.func.id) if isinstance(call.func, ast.Name) else None
        is_spread = len(named) < len(call.keywords) or ast.Starred in map(type, call.args)
        if inspect.isfunction(function) and function.__module__ == _MODULE and not is_spread:
            signature = inspect.signature(function)
            with suppress(TypeError):  # A call that was never made may not fit.
                named = signature.bind(*call.args, **named).arguments
            defaults = {
                name: parameter.default
                for name, parameter in signature.parameters.items()
                if name not in named
                and type(parameter.default) is int
                and parameter.kind is not parameter.POSITIONAL_ONLY
            }
        for name, node in named.items():
            self._add_knob(name, node, subject)
        for name, value in defaults.items():
            inside = self._source(call, tidy=False)[:-1]
            comma = "" if inside.rstrip().endswith(("(", ",")) else ", "
            end = self._span(call)[1] - 1
            # A comment before the bracket would hide whether a comma is needed.
            if "#" not in inside:
                self.knobs.append(
                    Knob(self._unused(name), value, subject, end, end, f"{comma}{name}=")
                )

    def _add_knob(self, name: str, node: object, subject: int | None) -> None:
        match node:
            case ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
                value = ast.literal_eval(node)
                if type(value) is int and abs(value) < 10**9:
                    self.knobs.append(Knob(self._unused(name), value, subject, *self._span(node)))

    def _unused(self, name: str) -> str:
        count = sum(knob.name.partition(" ")[0] == name for knob in self.knobs)
        return f"{name} ({count + 1})" if count else name

    def _source(self, node: ast.expr, tidy: bool = True) -> str:
        text = ast.get_source_segment(self._code, node) or ""
        return ast.unparse(node) if tidy and "\n" in text else text

    def _span(self, node: ast.expr) -> tuple[int, int]:
        """Python counts a line's UTF-8 bytes, and JavaScript the whole text's UTF-16 units."""

        def place(line: int, column: int) -> int:
            before = b"".join(self._lines[: line - 1]) + self._lines[line - 1][:column]
            return len(before.decode().encode("utf-16-le")) // 2

        end = place(node.end_lineno or 0, node.end_col_offset or 0)
        return place(node.lineno, node.col_offset), end


class Mistake(InvalidType):
    """A line that runs, but that the page cannot show."""

    line = 0


def _at(node: ast.expr, message: str) -> Mistake:
    mistake = Mistake(message)
    mistake.line = node.lineno
    return mistake


def _assigned(statement: ast.stmt) -> str:
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _parts(title: str, value: object) -> Iterator[tuple[str, Any]]:
    """A dict gives each of its mechanics a title, and a list gives each a number."""
    if isinstance(value, dict):
        yield from ((str(key), part) for key, part in value.items())
    elif isinstance(value, list | tuple):
        yield from ((f"item {place}", part) for place, part in enumerate(value, 1))
    else:
        yield title, value
