"""`parse`, and the mechanic that it returns."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any, TypeAlias

from tabledice._dice.base import Mechanic
from tabledice._dice.modifiers import Captioned
from tabledice._limits import Budget
from tabledice._odds.distribution import Distribution
from tabledice._values.plain import shown
from tabledice.errors import InvalidType, InvalidValue, NotationError, did_you_mean
from tabledice.notation._cache import Cache
from tabledice.notation._compiler import Compiler
from tabledice.notation._dialects import TABLES, Dialect
from tabledice.notation._printer import canonical
from tabledice.notation._source import Source, pointing
from tabledice.notation._statement import check_length, read_statement
from tabledice.notation._variables import Values, Variables, values_of

Key: TypeAlias = tuple[str, str] | tuple[str, str, Values]

DIALECTS: tuple[str, ...] = tuple(TABLES)

# A text and dialect give the mechanic, or if the text has variables, their names. With the
# variables' values as well, they always give the mechanic.
_CACHE = Cache()
_cached = _CACHE.get
# A mechanic keeps the odds that it has counted. Past this much work, they are too large to cache.
_LITTLE_WORK = 20_000
# A longer text is not worth reading three more times for the sake of a hint.
_SHORT_TEXT = 200


class Parsed(Captioned[Any], Mechanic[Any]):
    """Dice notation as a mechanic. `str()` gives its canonical form, in its own dialect."""

    __slots__ = ("_key", "_roll")

    def __init__(
        self, inner: Mechanic[Any], expression: str, comment: str | None, key: Key
    ) -> None:
        super().__init__(inner, expression, comment)
        self._key = key
        self._roll = inner._roll  # type: ignore[method-assign]  # One call fewer on every roll.

    def _count(self, budget: Budget) -> Distribution[Any]:
        before = budget.work
        try:
            return super()._count(budget)
        finally:
            if before - budget.work > _LITTLE_WORK and budget.memo is None:
                _CACHE.forget(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, self._key

    def __str__(self) -> str:
        return str(self._caption[0])

    def __repr__(self) -> str:
        dialect = "" if self._key[1] == "default" else f", dialect={self._key[1]!r}"
        return f"parse({str(self)!r}{dialect})"


def parse(
    text: str, *, dialect: str = "default", variables: Mapping[str, object] | None = None
) -> Mechanic[Any]:
    """The mechanic that dice notation such as "4d6kh3" or "1d20+@str # to hit" describes.

    `dialect` is "default", "roll20", "foundry" or "avrae". `variables` maps names to numbers, or
    to further mappings for names with dots. Values are ints, or Fractions where they are not
    whole; a test of a total gives a bool. `str()` of the result is the text as it was understood.

    Raises `NotationError`, which points at the fault, for text that cannot be read.
    """
    try:
        known = _cached((text, dialect))
    except TypeError:
        known = None
    if variables is None and type(known) is Parsed:
        return known
    _check_types(text, dialect, variables)
    if isinstance(known, tuple):
        known = _cached((text, dialect, values_of(known, variables or {})))
    return _parse(text, _table(dialect), variables or {}) if known is None else known


def _parse(text: str, dialect: Dialect, given: Mapping[str, object]) -> Parsed:
    check_length(text, text)
    source, variables, compiler = Source(text), Variables(given), Compiler(dialect)
    try:
        statement = read_statement(source, dialect, variables)
        mechanic, expression = compiler.statement(statement), canonical(statement, dialect)
    except NotationError as error:
        raise _with_other_dialects(error, source, dialect, given) from None
    except RecursionError:
        message = "This is nested too deeply for what is left of Python's recursion limit."
        raise pointing(message, text, 0) from None
    check_length(expression, text)
    key: Key = (text, dialect.name)
    if variables.asked:
        _CACHE.put(key, tuple(variables.asked), len(text))
        key = (text, dialect.name, variables.values())
    parsed = Parsed(mechanic, expression, statement.comment, key)
    if not compiler.may_grow:
        _CACHE.put(key, parsed, len(text))
    return parsed


def _unpickled(text: str, dialect: str, values: Values = ()) -> Mechanic[Any]:
    return parse(text, dialect=dialect, variables=dict(values))


def _table(name: str) -> Dialect:
    if name not in TABLES:
        raise InvalidValue(
            f"There is no dialect {shown(name)}: choose from {', '.join(DIALECTS)}."
            f"{did_you_mean(name, DIALECTS)}"
        )
    return TABLES[name]


def _with_other_dialects(
    error: NotationError, source: Source, dialect: Dialect, given: Mapping[str, object]
) -> NotationError:
    valid = []
    for other in TABLES.values():
        if other is not dialect and len(source.typed) <= _SHORT_TEXT:
            with contextlib.suppress(NotationError, RecursionError):
                read_statement(source, other, Variables(given))
                valid.append(other.name)
    if not valid:
        return error
    message = f"{error}\nThe text is valid in another dialect: {', '.join(valid)}."
    return NotationError(message, error.text, error.position)


def _check_types(text: object, dialect: object, variables: object) -> None:
    if not isinstance(text, str):
        raise InvalidType(f'Dice notation is text, such as "2d6+1", not {shown(text)}.')
    if not isinstance(dialect, str):
        raise InvalidType(f"A dialect is one of {', '.join(DIALECTS)}, not {shown(dialect)}.")
    if variables is not None and not isinstance(variables, Mapping):
        raise InvalidType(f'variables is a mapping, such as {{"str": 3}}, not {shown(variables)}.')
