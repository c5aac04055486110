"""Prints the editor's gallery as JSON: each recipe of docs/cookbook.md, as a whole program."""

from __future__ import annotations

import ast
import doctest
import json
import re
from collections.abc import Iterator
from pathlib import Path

COOKBOOK = Path(__file__).resolve().parents[2] / "docs" / "cookbook.md"
BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
IMPORTS = ast.Import | ast.ImportFrom
HINT = "# A mechanic on a line of its own is rolled and charted."


def statements(section: str, *, examples: bool) -> Iterator[tuple[ast.stmt, str]]:
    """Those of the section's >>> examples, or else of its plain blocks, each with its text."""
    for block in BLOCK.findall(section):
        if (">>>" in block) != examples:
            continue
        if examples:
            block = "".join(one.source for one in doctest.DocTestParser().get_examples(block))
        lines, start = block.splitlines(), 0
        for statement in ast.parse(block).body:
            yield statement, "\n".join(lines[start : statement.end_lineno]).strip("\n")
            start = statement.end_lineno or 0


def names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    if context is ast.Store and isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    found = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {part.id for part in found if isinstance(part.ctx, context)}


def first_shown(examples: list[ast.stmt]) -> ast.expr:
    """What the examples solve, or else the first thing that they roll or count."""
    calls = [node for one in examples for node in ast.walk(one) if isinstance(node, ast.Call)]
    methods = [(call, call.func) for call in calls if isinstance(call.func, ast.Attribute)]
    solved = [call for call, method in methods if method.attr == "solve"]
    used = [method.value for _, method in methods if method.attr in ("roll", "odds")]
    return [*solved, *used][0]


def imports_for(needed: set[str], earlier: list[ast.stmt]) -> str:
    lines: dict[str, list[str]] = {}
    for statement in earlier:
        if isinstance(statement, IMPORTS):
            for alias in statement.names:
                if (alias.asname or alias.name) not in needed:
                    continue
                if isinstance(statement, ast.ImportFrom):
                    words = lines.setdefault(f"from {statement.module} import ", [])
                    words.append(ast.unparse(alias))
                else:
                    lines[f"import {ast.unparse(alias)}"] = []
    return "\n".join(start + ", ".join(sorted(set(words))) for start, words in lines.items())


def program(shown: ast.expr, earlier: list[tuple[ast.stmt, str]]) -> str:
    """`shown`, after all that it needs from the page so far."""
    needed = names(shown, ast.Load)
    chosen: dict[int, str] = {}
    makers: dict[str, list[int]] = {}
    for place, (one, _) in enumerate(earlier):
        for name in names(one, ast.Store):
            makers[name] = (
                [*makers.get(name, []), place] if isinstance(one, ast.AugAssign) else [place]
            )
    while more := {place for name in needed for place in makers.get(name, [])} - chosen.keys():
        for place in more:
            statement, chosen[place] = earlier[place]
            needed |= names(statement, ast.Load)
    imports = imports_for(needed, [statement for statement, _ in earlier])
    parts = [imports, *(chosen[place] for place in sorted(chosen)), f"{HINT}\n{ast.unparse(shown)}"]
    return "\n\n".join(parts) + "\n"


def recipes() -> Iterator[dict[str, str]]:
    head, *sections = re.split(r"^## ", COOKBOOK.read_text(encoding="utf-8"), flags=re.MULTILINE)
    earlier = list(statements(head, examples=False))
    for section in sections:
        title, about, *_ = section.split("\n\n")
        examples = list(statements(section, examples=True))
        earlier += statements(section, examples=False)
        earlier += [one for one in examples if isinstance(one[0], ast.Assign | IMPORTS)]
        if examples:
            code = program(first_shown([statement for statement, _ in examples]), earlier)
            words = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", " ".join(about.split()))
            yield {"title": title, "about": re.sub("[*`]", "", words), "code": code}


if __name__ == "__main__":
    print(json.dumps(list(recipes())))
