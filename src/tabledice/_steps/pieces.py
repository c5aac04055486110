"""Compiles the pieces of a function, and ties them to the variables that it has captured.

A piece is `piece(after, *variables, value)`. It gives `after[result]` if the function
returns, and `reach(after, asked_with, variables)` of the next stop if it gets there.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

from tabledice._steps import syntax as s
from tabledice._steps.guards import IdentityGuard, UnsetGuard
from tabledice._steps.joins import add_joins
from tabledice._steps.liveness import Liveness
from tabledice._steps.lowering import Asking, Lowering, Request, Statements
from tabledice._steps.runtime import HELPERS, UNSET
from tabledice._steps.source import codes_in, compiled, definition
from tabledice._steps.survey import Survey, rebound
from tabledice._steps.syntax import Unsure

_BUILTINS = frozenset(
    {"enumerate", "reversed", "zip"}
    | {"all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple"}
)


class Stop(NamedTuple):
    """A call in the source that stops the function."""

    asking: Asking
    # The variables that its arguments are made from, and those that are in use after it.
    asked_with: tuple[str, ...]
    variables: tuple[str, ...]
    # The code of `ask(*asked_with)`, which passes the call's arguments on, and of the piece after.
    ask: CodeType
    resume: CodeType
    # Whether the function returns its value as it is.
    is_last: bool
    # If the function returns its value plus something, a function from the variables to that.
    addend: Callable[[Sequence[Any]], Any] | None


class Pieces(NamedTuple):
    # The code of `start(after, *args, **kwargs)`.
    start: CodeType
    stops: list[Stop]
    # The parameters that always hold what the caller gave.
    given: frozenset[str]
    # The code of the functions made inside that capture a variable which is set again. Each
    # piece has its own copy of that.
    inner: frozenset[CodeType]
    assumed: frozenset[str]

    def fits(self, function: FunctionType) -> bool:
        return self.assumed.isdisjoint(function.__globals__)


def cut(function: FunctionType, roll_place: int) -> Pieces | None:
    """The pieces of a function that takes `roll` in this place, or None if there is any doubt."""
    tree = definition(function)
    try:
        return _cut(tree, function.__code__, roll_place) if tree else None
    except (Unsure, SyntaxError):
        return None


def tied(code: CodeType, function: FunctionType, cells: Mapping[str, CellType]) -> FunctionType:
    """A piece as a function. `cells` come from `cells_of`."""
    closure = tuple([cells[name] for name in code.co_freevars])
    return FunctionType(code, function.__globals__, None, None, closure)


def cells_of(
    function: FunctionType, reach: Sequence[Callable[..., Any]], asks: Sequence[Callable[..., Any]]
) -> dict[str, CellType]:
    """What the pieces capture, with a `reach` and a receiver of arguments for each stop."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    for number, (reached, asked) in enumerate(zip(reach, asks, strict=True)):
        cells[f".reach{number}"], cells[f".ask{number}"] = CellType(reached), CellType(asked)
    return cells | HELPERS


def _cut(tree: ast.FunctionDef, code: CodeType, roll_place: int) -> Pieces:
    positional = [*tree.args.posonlyargs, *tree.args.args]
    if len(positional) <= roll_place:
        raise Unsure
    roll = positional.pop(roll_place).arg
    tree.body = list(map(IdentityGuard().visit, tree.body))
    survey = Survey(roll)
    survey.all_reads(tree.body)
    arguments = set(s.parameter_names(tree.args)) - {roll}
    given, own = arguments - survey.bound, arguments | survey.bound
    if tree.args.kwarg:
        # This dict is the function's own, so it may change it.
        given.discard(tree.args.kwarg.arg)
    if roll in survey.bound or not survey.changed <= survey.bound:
        raise Unsure
    unsteady = rebound(tree, arguments)
    lowering = Lowering(
        survey,
        lambda name: name[0] != "." and (name in given or name not in own),
        _BUILTINS - own - set(code.co_freevars),
    )
    body = lowering.block([*tree.body, s.give(s.literal(None))])
    liveness = Liveness(survey, lowering.stops)
    at_start = liveness.before(body, frozenset())
    add_joins(body, lowering.stops, liveness, own)

    def local(names: frozenset[str]) -> tuple[str, ...]:
        return tuple(
            sorted(name for name in names if name in own or (name[1:].isdigit() and name[0] == "."))
        )

    # A variable that is read before it is set must fail as it would have, not find a global.
    unset = [s.assign(name, s.literal(None)) for name in local(at_start - arguments)]
    opening = [s.when(s.literal(False), list(unset))]
    asked = {stop: local(liveness.asked_with(stop)) for stop in lowering.stops}
    calls = [request.call for request in lowering.stops.values()]
    guard = UnsetGuard(local(at_start - arguments), [*body, *calls])
    if guard.names:
        for part in (ast.Module(body, []), *calls):
            guard.visit(part)
        body[:0] = [s.assign(name, s.literal(UNSET)) for name in sorted(guard.names)]
    start_with = _start_parameters(tree.args, positional)
    functions: Statements = [s.define(".start", start_with, _up_to_a_return([*opening, *body]))]

    found = []
    for number, (stop, rest) in enumerate(_resumptions(body, lowering.stops)):
        request = lowering.stops[stop]
        asked_with, variables = asked[stop], local(liveness.after_stop[stop])
        passed = [s.tuple_of(map(s.load, names)) for names in (asked_with, variables)]
        stop.value = s.call(f".reach{number}", s.load(".after"), *passed)
        asking = s.call(f".ask{number}", *request.call.args, keywords=request.call.keywords)
        # A traceback must point at the call that was written.
        asking.lineno = stop.value.lineno = request.call.lineno
        resumed = _up_to_a_return([s.assign(request.target, s.load(".value")), *rest])
        takes = s.parameters([".after", *variables, ".value"])
        functions.append(s.define(f".asking{number}", s.parameters(asked_with), [s.give(asking)]))
        functions.append(s.define(f".resume{number}", takes, resumed))
        returned = rest[0].value if type(rest[0]) is ast.Return else None
        is_last = type(returned) is ast.Name and returned.id == request.target
        addend = _addend(returned, request.target, variables)
        found.append(Stop(request.asking, asked_with, variables, code, code, is_last, addend))
    _return_through_after(body, lowering.stops)

    links = [f".{name}{number}" for name in ("reach", "ask") for number in range(len(found))]
    outer = s.define(".outer", s.parameters([*code.co_freevars, *links, *HELPERS]), functions)
    codes = {part: part.co_name for part in codes_in(compiled(ast.Module([outer], []), code))}
    named = {name: part.replace(co_name=code.co_name) for part, name in codes.items()}
    stops = [
        stop._replace(ask=named[f".asking{number}"], resume=named[f".resume{number}"])
        for number, stop in enumerate(found)
    ]
    inner = frozenset(
        part for part, name in codes.items() if name[0] != "." and unsteady & {*part.co_freevars}
    )
    return Pieces(named[".start"], stops, frozenset(given), inner, frozenset(lowering.assumed))


def _start_parameters(declared: ast.arguments, positional: list[ast.arg]) -> ast.arguments:
    """The function's own, with `after` for `roll`. Its defaults are set when it is tied."""
    takes = s.parameters([part.arg for part in positional])
    takes.posonlyargs = [s.parameter(".after")]
    takes.kwonlyargs = [s.parameter(part.arg) for part in declared.kwonlyargs]
    takes.kw_defaults = [None] * len(declared.kwonlyargs)
    takes.vararg = declared.vararg and s.parameter(declared.vararg.arg)
    takes.kwarg = declared.kwarg and s.parameter(declared.kwarg.arg)
    return takes


def _resumptions(
    block: Statements, stops: Mapping[ast.stmt, Request], depth: int = 0
) -> Iterator[tuple[ast.Return, Statements]]:
    """Each stop in a block, with the code that finishes the block from there."""
    for place, node in enumerate(block, 1):
        rest = block[place:]
        if isinstance(node, ast.Return) and node in stops:
            yield node, rest
        elif isinstance(node, ast.If | ast.Match):
            for branch in s.branches(node):
                for stop, inside in _resumptions(branch, stops, depth):
                    yield stop, inside + rest
        elif isinstance(node, ast.While):
            # The first pass only finishes the one that was under way.
            under_way = f".under way {depth}"
            for stop, inside in _resumptions(node.body, stops, depth + 1):
                finish = [s.assign(under_way, s.literal(False)), *_up_to_a_return(inside)]
                loop = s.forever([s.when(s.load(under_way), finish, _up_to_a_return(node.body))])
                yield stop, [s.assign(under_way, s.literal(True)), loop, *rest]


def _up_to_a_return(block: Statements) -> Statements:
    ends = (place for place, node in enumerate(block, 1) if type(node) is ast.Return)
    return block[: next(ends, None)]


def _return_through_after(block: Sequence[Any], stops: Mapping[ast.stmt, Request]) -> None:
    for node in block:
        if type(node) is ast.Return and node not in stops:
            value = node.value or s.literal(None)
            node.value = s.item(s.load(".after"), value)
            node.value.lineno = value.lineno
        elif type(node) is not ast.FunctionDef:
            for field in ("body", "orelse", "cases"):
                _return_through_after(getattr(node, field, ()), stops)


def _addend(
    returned: ast.expr | None, target: str, variables: tuple[str, ...]
) -> Callable[[Sequence[Any]], Any] | None:
    if type(returned) is ast.BinOp and type(returned.op) is ast.Add:
        for one, other in ((returned.left, returned.right), (returned.right, returned.left)):
            if type(one) is ast.Name and one.id == target:
                if type(other) is ast.Constant:
                    constant = other.value
                    return lambda _: constant
                if type(other) is ast.Name and variables == (other.id,):
                    return lambda values: values[0]
    return None
