"""`parse`, and the mechanic that it returns."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from tabledice._dice.base import Mechanic
from tabledice._dice.modifiers import Captioned
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._rolls.quick import NoShortcut, Setting, Step, step_of
from tabledice._rolls.terms import Part, Telling, Term, tell
from tabledice._rolls.tray import Tray
from tabledice._values.plain import shown
from tabledice.errors import InvalidType, InvalidValue, NotationError, did_you_mean
from tabledice.notation._cache import Cache
from tabledice.notation._calls import Scope
from tabledice.notation._compiler import Compiler
from tabledice.notation._dialects import TABLES, Dialect
from tabledice.notation._functions import Functions, HostFunction, host_functions
from tabledice.notation._hints import with_sound_offers
from tabledice.notation._printer import canonical
from tabledice.notation._shortcuts import keeps_its_shape
from tabledice.notation._source import Source, pointing
from tabledice.notation._statement import check_length, read_statement
from tabledice.notation._terms import Spelling
from tabledice.notation._tree import Statement
from tabledice.notation._variables import Lack, Values, Variables, values_of

Key: TypeAlias = tuple[object, ...]

DIALECTS: tuple[str, ...] = tuple(TABLES)

# A text and dialect give the mechanic, or if the text has variables, their names. With the
# variables' values as well, they always give the mechanic. Where a host has functions, their names
# are part of the key, and a text that calls one is not kept.
_CACHE = Cache()
_cached = _CACHE.get
# A mechanic keeps the odds that it has counted. Past this much work, they are too large to cache.
_LITTLE_WORK = 20_000
# A longer text is not worth reading three more times for the sake of a hint.
_SHORT_TEXT = 200


class Request(NamedTuple):
    """All that it takes to parse a text again."""

    text: str
    dialect: str
    values: Values
    functions: Functions


class Parsed(Captioned[Any], Mechanic[Any]):
    """Dice notation as a mechanic. `str()` gives its canonical form, in its own dialect."""

    __slots__ = ("_forms", "_key", "_request", "_roll", "_spelling", "_visibility")

    _derived = ("_forms", "_key", "_request", "_roll", "_spelling")

    def __init__(
        self,
        inner: Mechanic[Any],
        expression: str,
        statement: Statement,
        key: Key,
        request: Request,
        spelling: Spelling,
    ) -> None:
        super().__init__(inner, expression, statement.comment)
        self._key = key
        self._request = request
        self._spelling = spelling
        self._shortcut = 0
        # Its chat messages with the numbers left blank, by medium.
        self._forms: dict[object, object] | None = (
            {} if keeps_its_shape(statement, spelling.dialect) else None
        )
        self._visibility = statement.visibility
        # A public roll goes straight to its dice, which is one call fewer.
        roll = inner._roll if statement.visibility == "public" else self._roll_unseen
        self._roll = roll  # type: ignore[method-assign]

    def _roll_unseen(self, tray: Tray) -> Any:
        tray.hide(self._visibility)
        return self._inner._roll(tray)

    def _count(self, budget: Budget) -> Distribution[Any]:
        if self._visibility != "public":
            budget.meet_secret()
        before = budget.work
        try:
            return super()._count(budget)
        finally:
            if before - budget.work > _LITTLE_WORK:
                _CACHE.forget(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, tuple(self._request)

    def __str__(self) -> str:
        return str(self._caption[0])

    def __repr__(self) -> str:
        name = self._request.dialect
        dialect = "" if name == "default" else f", dialect={name!r}"
        return f"parse({str(self)!r}{dialect})"


@tell.register(Parsed)
def _as_spelled(parsed: Parsed, part: Part, telling: Telling) -> Term:
    outer, telling.tellers = telling.tellers, parsed._spelling.tellers
    term = telling.term(part, parsed._inner)
    telling.tellers = outer
    return term


@step_of.register(Parsed)
def _as_parsed(parsed: Parsed, setting: Setting) -> Step:
    shortcut = setting.shortcut
    is_whole = parsed is shortcut.mechanic
    if not is_whole and parsed._visibility != "public":
        raise NoShortcut
    step = setting._replace(is_parsed=True).step(parsed._inner)
    shortcut.forms, shortcut.visibility = parsed._forms if is_whole else None, parsed._visibility
    return step


def parse(
    text: str,
    *,
    dialect: str = "default",
    variables: Mapping[str, object] | None = None,
    functions: Mapping[str, Callable[..., object]] | None = None,
) -> Mechanic[Any]:
    """The mechanic that dice notation such as "4d6kh3" or "1d20+@str # to hit" describes.

    `dialect` is "default", "roll20", "foundry" or "avrae". `variables` maps names to numbers, to
    notation, or to further mappings for names with dots. `functions` adds a game system's own, each
    from numbers to a number or a mechanic. Values are ints, or Fractions where they are not whole;
    a test of a total gives a bool. `str()` of the result is the text as it was understood.

    Raises `NotationError`, which points at the fault, for text that cannot be read.
    """
    try:
        known = _cached((text, dialect))
    except TypeError:
        known = None
    if variables is None and functions is None and type(known) is Parsed:
        return known
    _check_types(text, dialect, variables)
    hosted = {} if functions is None else host_functions(functions)
    key: Key = (text, dialect, *hosted)
    known = _cached(key)
    if isinstance(known, tuple):
        known = _cached((*key, values_of(known, variables or {})))
    return _parse(text, _table(dialect), variables or {}, hosted, key) if known is None else known


def _parse(
    text: str,
    dialect: Dialect,
    given: Mapping[str, object],
    hosted: Mapping[str, HostFunction],
    key: Key,
) -> Parsed:
    check_length(text, text)
    scope, compiler = Scope(Variables(given), hosted), Compiler(dialect)
    source = Source(text, dialect.ignored)
    try:
        statement = read_statement(source, dialect, scope)
        mechanic, expression = compiler.statement(statement), canonical(statement, dialect)
    except NotationError as error:
        raise _explained(error, source.offers, dialect, scope) from error.__cause__
    except RecursionError:
        message = "This is nested too deeply for what is left of Python's recursion limit."
        raise pointing(message, text, 0) from None
    check_length(expression, text)
    values = tuple(scope.variables.asked.items())
    size = len(text) + sum(len(name) + len(str(value)) for name, value in values)
    if values:
        _CACHE.put(key, tuple(scope.variables.asked), size)
        key = (*key, values)
    called = {hosted[name].name: hosted[name].function for name in scope.called}
    request = Request(text, dialect.name, values, called)
    parsed = Parsed(mechanic, expression, statement, key, request, compiler.spelling)
    if not compiler.may_grow and not called:
        _CACHE.put(key, parsed, max(size, len(expression)))
    return parsed


def _unpickled(
    text: str, dialect: str, values: Values = (), functions: Functions | None = None
) -> Mechanic[Any]:
    variables = {name: value for name, value in values if value is not Lack.MISSING}
    return parse(text, dialect=dialect, variables=variables, functions=functions)


def _table(name: str) -> Dialect:
    if name not in TABLES:
        raise InvalidValue(
            f"There is no dialect {shown(name)}: choose from {', '.join(DIALECTS)}."
            f"{did_you_mean(name, DIALECTS)}"
        )
    return TABLES[name]


def _explained(
    error: NotationError, offers: list[str], dialect: Dialect, scope: Scope
) -> NotationError:
    """`error` with only the offers that parse, and the dialects in which its text is valid."""

    def read(text: str, table: Dialect = dialect) -> None:
        read_statement(Source(text, table.ignored), table, scope)

    message, valid = str(error), []
    size = len(error.text) + sum(len(str(value)) for value in scope.variables.asked.values())
    with contextlib.suppress(RecursionError):
        message = with_sound_offers(message, offers, read)
    for other in TABLES.values():
        if other is not dialect and size <= _SHORT_TEXT:
            with contextlib.suppress(NotationError, RecursionError):
                read(error.text, other)
                valid.append(other.name)
    if valid:
        message += f"\nThe text is valid in another dialect: {', '.join(valid)}."
    return NotationError(message, error.text, error.position)


def _check_types(text: object, dialect: object, variables: object) -> None:
    if not isinstance(text, str):
        raise InvalidType(f'Dice notation is text, such as "2d6+1", not {shown(text)}.')
    if not isinstance(dialect, str):
        raise InvalidType(f"A dialect is one of {', '.join(DIALECTS)}, not {shown(dialect)}.")
    if variables is not None and not isinstance(variables, Mapping):
        raise InvalidType(f'variables is a mapping, such as {{"str": 3}}, not {shown(variables)}.')
