"""Finds where paths meet between two rolls, so that costly code after that point runs only once.

After `faces = sorted(held + roll(...))`, many paths have the same `faces` and no use for `held`.
A join is written as a choice with one option.
"""

from __future__ import annotations

import ast

from tabledice._steps import syntax as s
from tabledice._steps.liveness import Liveness
from tabledice._steps.lowering import Request, Statements

_COSTLY = (ast.comprehension, ast.For)


def add_joins(
    block: Statements, stops: dict[ast.stmt, Request], liveness: Liveness, own: set[str]
) -> None:
    """`own` are the names of the function's variables."""
    for place in reversed(range(len(block))):
        node = block[place]
        if isinstance(node, ast.If | ast.While | ast.Match):
            for branch in s.branches(node):
                add_joins(branch, stops, liveness, own)
        elif node in stops:
            in_use = own & liveness.after_stop[node]
            for after, statement in enumerate(block[place + 1 :], place + 2):
                live = liveness.after_assignment.get(statement)
                if live is None:
                    break
                if in_use - live and _is_costly(block[after:], stops):
                    join = s.give(None)
                    stops[join] = Request(s.call("", s.tuple_of([s.literal(0)])), "chooses", ".0")
                    liveness.after_stop[join] = live
                    block.insert(after, join)
                    break


def _is_costly(rest: Statements, stops: dict[ast.stmt, Request]) -> bool:
    for node in rest:
        if node in stops:
            break
        if any(isinstance(part, _COSTLY) for part in ast.walk(node)):
            return True
    return False
