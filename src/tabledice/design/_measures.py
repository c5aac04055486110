"""Measures: what to read from a mechanic's odds, given as text, a condition or a function."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import attrs

from tabledice import Distribution
from tabledice._catalog import read_number
from tabledice._catalog.arguments import parameters_of
from tabledice._odds.distribution import weights_of
from tabledice._records.shapes import class_of
from tabledice._text.parts import WHOLE, Missing, is_quantity
from tabledice._text.words import square_root, value_text
from tabledice._values.conditions import predicate
from tabledice._values.plain import exact, shown
from tabledice.design._fields import field_odds, part_names
from tabledice.errors import InvalidType, InvalidValue, did_you_mean

Measure: TypeAlias = str | Callable[[Any], object] | Hashable
Measures: TypeAlias = Measure | Sequence[Measure] | Mapping[str, Measure] | None

ROUNDS = "expected_rounds"
STATISTICS: dict[str, Callable[[Distribution[Any]], Any]] = {
    "mean": Distribution.mean,
    "stdev": lambda odds: square_root(odds.variance()),
    "variance": Distribution.variance,
    "median": Distribution.median,
    "min": Distribution.min,
    "max": Distribution.max,
}
_ORDERS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_TEST = re.compile(r"(?s)([\w.]*)\s*(>=|<=|==|!=|>|<|=)\s*(.+)")
_STATISTIC = re.compile(r"(\w+)\(\s*([\w.]*)\s*\)")
_MOST_OFFERED = 20


class Wrapper:
    """The base of what `sampled`, `maximize` and the like make of a measure."""

    __slots__ = ()


@attrs.frozen
class Unmet:
    """A measure asked for a symbol that never came up, which may be a slip."""

    symbol: str
    known: tuple[str, ...]

    def error(self) -> InvalidValue:
        listed = ", ".join(self.known) + (", ..." if len(self.known) == _MOST_OFFERED else "")
        advice = did_you_mean(self.symbol, [*self.known, *STATISTICS])
        return InvalidValue(
            f"No outcome is {self.symbol[:100]!r}, and no field or statistic has that name."
            + (advice or f" What comes up: {listed}.")
        )


@attrs.frozen
class Measured:
    """A measure's own odds, or the one number that it takes from the whole distribution.

    If that number is one of STATISTICS, `source` has its name and the odds it was taken from.
    """

    result: Distribution[Any] | Fraction | None
    unmet: Unmet | None = None
    source: tuple[str, Distribution[Any]] | None = None


def name_of(measure: Measure) -> str:
    if isinstance(measure, str):
        text = measure.strip()
        return WHOLE + text if text.startswith(tuple("<>=!")) else text
    if not callable(measure):
        return f"{WHOLE}={value_text(measure)}"
    name = shown(measure.func if isinstance(measure, partial) else measure)
    return "measure" if name.startswith("<") else name


def unused(name: str, taken: Mapping[str, object]) -> str:
    """`name`, numbered if need be to tell it from those in `taken`."""
    numbered = (name if n == 1 else f"{name} ({n})" for n in range(1, len(taken) + 2))
    return next(candidate for candidate in numbered if candidate not in taken)


def measured(odds: Distribution[Any], measure: Measure) -> Measured:
    if isinstance(measure, Wrapper):
        raise InvalidType(
            "Only sweep() and tune() take a wrapped measure. Give the measure by itself, and in "
            "place of a mechanic that is too large, give its odds(exact=False)."
        )
    if isinstance(measure, str):
        return _from_text(odds, measure.strip())
    if not callable(measure):
        if part_names(odds) and is_quantity(measure):
            raise _needs_a_field(odds, f"={measure}")
        return Measured(odds.map(predicate(measure)))
    if _takes_odds(measure):
        return Measured(Fraction(exact(measure(odds), "A measure")))
    try:
        return Measured(odds.map(measure))
    except AttributeError as error:
        if not hasattr(Distribution, error.name or ""):
            raise
        raise InvalidType(
            f"A measure is given each outcome in turn, and {error}. To be given the odds "
            "instead, annotate its parameter: def spread(odds: Distribution)."
        ) from error


def outcomes_of(odds: Distribution[Any], measure: Measure) -> Distribution[Any]:
    """The odds of a measure that gives a value for each roll."""
    found = None if measure == ROUNDS else measured(odds, measure)
    if found is None or not isinstance(found.result, Distribution):
        raise InvalidValue(
            f"{name_of(measure)} is one number for all rolls, and this needs a value for each. "
            "Give a field, a condition or a function of the outcome."
        )
    if found.unmet:
        raise found.unmet.error()
    return found.result


def _takes_odds(function: Callable[..., object]) -> bool:
    if getattr(Distribution, getattr(function, "__name__", ""), None) is function:
        return True
    hints = [parameter.annotation for parameter in parameters_of(function).values()]
    return bool(hints) and class_of(hints[0]) is Distribution


def _from_text(odds: Distribution[Any], text: str) -> Measured:
    names = part_names(odds)
    if text in names or text == WHOLE:
        return Measured(field_odds(odds, text))
    if text in STATISTICS and text not in odds:
        return _statistic(odds, text, WHOLE)
    if call := _STATISTIC.fullmatch(text):
        return _statistic(odds, call[1], call[2] or WHOLE)
    if test := _TEST.fullmatch(text):
        return _test(field_odds(odds, test[1] or WHOLE), test[2], test[3])
    if text == "chance" and text not in odds:
        if part_names(odds) and not has_truth(odds):
            raise _needs_a_field(odds, "")
        return Measured(odds.map(bool))
    return Measured(field_odds(odds, text)) if names else _test(odds, "=", text)


def has_truth(odds: Distribution[Any]) -> bool:
    """Whether the outcomes are records that say for themselves if they are true."""
    return bool(part_names(odds)) and all(hasattr(value, "__bool__") for value in weights_of(odds))


def _statistic(odds: Distribution[Any], name: str, path: str) -> Measured:
    if name not in STATISTICS:
        advice = did_you_mean(name, STATISTICS) or f" Choose from: {', '.join(STATISTICS)}."
        raise InvalidValue(f"There is no statistic {name[:100]!r}.{advice}")
    odds = field_odds(odds, path)
    _require_numbers(odds, name, f"{name}(FIELD)")
    if not odds.chance(_is_present):
        return Measured(None)
    odds = odds.given(_is_present)
    return Measured(Fraction(exact(STATISTICS[name](odds), name)), source=(name, odds))


def _test(odds: Distribution[Any], sign: str, operand: str) -> Measured:
    number = read_number(operand)
    if sign in _ORDERS:
        if number is None:
            raise InvalidValue(f"{sign} needs a number after it, not {operand[:100]!r}.")
        _require_numbers(odds, sign, f"FIELD{sign}{operand}")
        order = _ORDERS[sign]
        return Measured(odds.map(lambda v: _is_present(v) and order(exact(v, sign), number)))

    def is_equal(value: object) -> bool:
        if number is not None and is_quantity(value):
            return exact(value, sign) == number
        if value is None or isinstance(value, bool):
            return str(value).casefold() == operand.casefold()
        return value_text(value) == operand

    if number is not None and part_names(odds):
        raise _needs_a_field(odds, sign + operand)
    equal, unmet = odds.map(is_equal), None
    is_sound = number is not None and any(map(is_quantity, weights_of(odds)))
    if True not in equal and not is_sound and operand.casefold() not in ("true", "false"):
        unmet = Unmet(operand, tuple(map(value_text, odds._sorted()[:_MOST_OFFERED])))
    return Measured(equal.map(operator.not_) if sign == "!=" else equal, unmet)


def _is_present(value: object) -> bool:
    return value is not None and value is not Missing.FIELD


def _require_numbers(odds: Distribution[Any], purpose: str, example: str) -> None:
    if names := part_names(odds):
        raise InvalidValue(f"Name a field, as in {example}. The fields are: {', '.join(names)}.")
    for value in odds:
        if _is_present(value) and not is_quantity(value):
            raise InvalidType(f"{purpose} needs numbers, but met {shown(value)}.")


def _needs_a_field(odds: Distribution[Any], test: str) -> InvalidValue:
    names = ", ".join(part_names(odds))
    return InvalidValue(f"Name a field, as in FIELD{test}. The fields are: {names}.")
