"""Which variables are still in use at each stop: those that may be read before they are set."""

from __future__ import annotations

import ast
from collections.abc import Mapping

from tabledice._steps.lowering import Request, Statements
from tabledice._steps.survey import Names, Survey, name_captured


class Liveness:
    def __init__(self, survey: Survey, stops: Mapping[ast.stmt, Request]) -> None:
        self._survey = survey
        self._stops = stops
        self._at_break: Names = frozenset()
        self._at_continue: Names = frozenset()
        self.after_stop: dict[ast.stmt, Names] = {}
        self.after_assignment: dict[ast.stmt, Names] = {}

    def asked_with(self, stop: ast.stmt) -> Names:
        call = self._stops[stop].call
        return self._survey.all_reads([*call.args, *call.keywords])

    def before(self, block: Statements, live: Names) -> Names:
        """The names in use before a block, given those in use after it."""
        for statement in reversed(block):
            live = self._before(statement, live)
        return live

    def _before(self, node: ast.stmt, live: Names) -> Names:
        reads = self._survey.reads
        if node in self._stops:
            self.after_stop[node] = live = live - {self._stops[node].target}
            return live | self.asked_with(node)
        match node:
            case ast.Return() | ast.Raise():
                return reads(node)
            case ast.Break():
                return self._at_break
            case ast.Continue():
                return self._at_continue
            case ast.If(test=test, body=body, orelse=orelse):
                return reads(test) | self.before(body, live) | self.before(orelse, live)
            case ast.While() | ast.For():
                return self._before_loop(node, live)
            case ast.Assign(targets=targets):
                self.after_assignment[node] = live
                return live.difference(*map(_set_by, targets)) | reads(node)
            case ast.AnnAssign(target=target, value=ast.expr()):
                return (live - _set_by(target)) | reads(node)
            case ast.FunctionDef(name=name):
                return (live - {name}) | reads(node)
            case ast.Match(subject=subject, cases=cases):
                match cases[-1]:
                    case ast.match_case(pattern=ast.MatchAs(pattern=None), guard=None):
                        before = reads(subject)
                    case _:
                        before = reads(subject) | live
                for case in cases:
                    inside = self.before(case.body, live) | self._survey.all_reads([case.guard])
                    before |= reads(case.pattern) | (inside - _captured(case.pattern))
                return before
        return live | reads(node)

    def _before_loop(self, node: ast.While | ast.For, live: Names) -> Names:
        reads = self._survey.reads
        if isinstance(node, ast.For):
            entry, target = reads(node.iter), _set_by(node.target)
            at_top = self.before(node.orelse, live) | reads(node.target)
        else:
            endless = isinstance(node.test, ast.Constant) and node.test.value
            entry = target = frozenset()
            at_top = frozenset() if endless else self.before(node.orelse, live) | reads(node.test)
        outer = self._at_break, self._at_continue
        while True:
            self._at_break, self._at_continue = live, at_top
            more = self.before(node.body, at_top) - target
            if more <= at_top:
                break
            at_top |= more
        self._at_break, self._at_continue = outer
        return at_top | entry


def _captured(pattern: ast.pattern) -> Names:
    return frozenset(filter(None, map(name_captured, ast.walk(pattern))))


def _set_by(target: ast.expr) -> Names:
    match target:
        case ast.Name(id=name):
            return frozenset((name,))
        case ast.Starred(value=value):
            return _set_by(value)
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return frozenset().union(*map(_set_by, parts))
    return frozenset()
