"""The source of a function, if it is certainly what the function was compiled from."""

from __future__ import annotations

import ast
import inspect
import linecache
import re
import sys
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

_IMPORTED = re.compile(r"import[ \t]+(\([^)]*\)|.*)")
_WORD = re.compile(r"\w+")
_COMPARED = (
    "co_code",
    "co_names",
    "co_varnames",
    "co_freevars",
    "co_cellvars",
    "co_exceptiontable",
    "co_argcount",
    "co_posonlyargcount",
    "co_kwonlyargcount",
)


def definition(function: FunctionType) -> ast.FunctionDef | None:
    """The `def` of a function. A file may have changed since it was imported, so the text counts
    only if it compiles to the very code that the function runs."""
    code = function.__code__
    lines = _lines(function)
    first = code.co_firstlineno
    last = max(end or 0 for part in codes_in(code) for _, end, _, _ in part.co_positions())
    if code.co_name == "<lambda>" or not 0 < first <= last <= len(lines):
        return None
    indented = lines[first - 1][:1].isspace()
    # The padding keeps the line numbers, for tracebacks.
    header = f"def outer({', '.join(code.co_freevars)}):\n" if indented else ""
    text = "\n" * (first - 1 - indented) + header + "".join(lines[first - 1 : last])
    # Python compiles `name.method()` differently if the module imports that name.
    imported = set(_WORD.findall(" ".join(_IMPORTED.findall("".join(lines)))))
    used = {name for part in codes_in(code) for name in (*part.co_names, *part.co_freevars)}
    imports = "".join(f"\nimport {name}" for name in imported & used)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            again = compile(text + imports, code.co_filename, "exec", _future_flags(code), True)
    except (SyntaxError, ValueError):
        return None
    found: Any = tree.body[0] if tree.body else None
    if indented and found:
        found = found.body[0]
    if type(found) is ast.FunctionDef and any(
        part.co_name == code.co_name and _same(part, code) for part in codes_in(again)
    ):
        return found
    return None


def _lines(function: FunctionType) -> list[str]:
    """Those of its file, its notebook cell, its entry at the prompt, or `python -c`."""
    name = function.__code__.co_filename
    if lines := linecache.getlines(name, function.__globals__):
        return lines
    if name == "<string>" and sys.argv[:1] == ["-c"]:
        return "".join(sys.orig_argv[-len(sys.argv) :][:1]).splitlines(keepends=True)
    try:
        return inspect.findsource(function)[0]
    except OSError:
        return []


def compiled(tree: ast.Module, like: CodeType) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(tree, like.co_filename, "exec", _future_flags(like), True)
    return code


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function written inside it."""
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from codes_in(constant)


def _future_flags(code: CodeType) -> int:
    return code.co_flags & annotations.compiler_flag


def _same(one: Any, other: Any) -> bool:
    if type(one) is not type(other):
        return False
    if type(one) is not CodeType:
        return bool(repr(one) == repr(other))
    return (
        all(getattr(one, part) == getattr(other, part) for part in _COMPARED)
        and len(one.co_consts) == len(other.co_consts)
        and all(map(_same, one.co_consts, other.co_consts))
    )
