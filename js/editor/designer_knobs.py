"""Finds the whole numbers in the editor's code that a slider can change."""

from __future__ import annotations

import ast
import inspect
from contextlib import suppress
from typing import Any, NamedTuple


class Knob(NamedTuple):
    """To turn it, put `before` and the new number in place of the code from `start` to `end`."""

    name: str
    value: int
    subject: int | None
    start: int
    end: int
    before: str = ""


class Knobs:
    def __init__(self, code: str, names: dict[str, Any]) -> None:
        self.found: list[Knob] = []
        self._code = code
        self._lines = code.encode().splitlines(keepends=True)
        self._names = names

    def add_variable(self, statement: ast.stmt) -> None:
        if (name := assigned(statement)) and isinstance(statement, ast.Assign | ast.AnnAssign):
            self._add(name, statement.value, None)

    def add_arguments(self, shown: ast.expr, subject: int | None) -> None:
        for call in ast.walk(shown):
            if isinstance(call, ast.Call):
                self._add_call(call, subject)

    def _add_call(self, call: ast.Call, subject: int | None) -> None:
        named = {word.arg: word.value for word in call.keywords if word.arg}
        defaults = {}
        function = self._names.get(call.func.id) if isinstance(call.func, ast.Name) else None
        is_own = inspect.isfunction(function) and function.__module__ == self._names["__name__"]
        is_spread = len(named) < len(call.keywords) or ast.Starred in map(type, call.args)
        if function and is_own and not is_spread:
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
            self._add(name, node, subject)
        inside = (ast.get_source_segment(self._code, call) or "")[:-1]
        # A comment before the bracket would hide whether a comma is needed.
        if "#" not in inside:
            comma = "" if inside.rstrip().endswith(("(", ",")) else ", "
            end = self._span(call)[1] - 1
            for name, value in defaults.items():
                before = f"{comma}{name}="
                self.found.append(Knob(self._unused(name), value, subject, end, end, before))

    def _add(self, name: str, node: object, subject: int | None) -> None:
        match node:
            case ast.Constant(int()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
                value = ast.literal_eval(node)
                if type(value) is int and abs(value) < 10**9:
                    self.found.append(Knob(self._unused(name), value, subject, *self._span(node)))

    def _unused(self, name: str) -> str:
        count = sum(knob.name.partition(" ")[0] == name for knob in self.found)
        return f"{name} ({count + 1})" if count else name

    def _span(self, node: ast.expr) -> tuple[int, int]:
        """Python counts a line's UTF-8 bytes, and JavaScript the whole text's UTF-16 units."""

        def place(line: int, column: int) -> int:
            before = b"".join(self._lines[: line - 1]) + self._lines[line - 1][:column]
            return len(before.decode().encode("utf-16-le")) // 2

        end = place(node.end_lineno or 0, node.end_col_offset or 0)
        return place(node.lineno, node.col_offset), end


def assigned(statement: ast.stmt) -> str:
    """The one name that a statement sets, if there is one."""
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""
