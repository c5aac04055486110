"""Functions that give mechanics: their parameters, and calling them with what a user gave."""

from __future__ import annotations

import inspect
import re
import sys
import typing
from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any

import attrs

from tabledice._catalog.values import Reader, decoded, kind_of
from tabledice._dice.base import Mechanic
from tabledice._dice.pools import Pool
from tabledice._text.words import value_text
from tabledice._values.plain import fields
from tabledice.errors import InvalidType, InvalidValue, did_you_mean

_EMPTY = inspect.Parameter.empty


@attrs.frozen
class Parameter:
    """One parameter of a function, or one field of a record."""

    name: str
    annotation: Any
    default: Any = _EMPTY
    positional_only: bool = False

    @property
    def required(self) -> bool:
        """Whether it has no default."""
        return self.default is _EMPTY

    @property
    def accepts(self) -> str:
        """What may be given, in words: `a whole number or dice notation`."""
        return kind_of(self.annotation).description

    @property
    def default_text(self) -> str | None:
        """The default as it would be typed, if there is one and it can be."""
        text = value_text(self.default)
        if text.replace(" ", "_") in kind_of(self.annotation).placeholder.split("|"):
            text = text.replace(" ", "_")
        if self.required or not re.fullmatch(r"[\w./+-]+", text):
            return None
        return text.lower() if isinstance(self.default, bool | None) else text

    @property
    def usage(self) -> str:
        """`dice=N`, or `[die=d6]` if it has a default."""
        kind = kind_of(self.annotation)
        if kind.record:
            text = f"{self.name}.FIELD=VALUE"
            plain = [
                way for way in kind.placeholder.split("|") if not way.startswith(("JSON", "none"))
            ]
            if plain:
                text = f"{self.name}={'|'.join(plain)}|{text}"
        else:
            shown = None if self.default is None else self.default_text
            text = f"{self.name}={shown or kind.placeholder.removesuffix('|none')}"
        return text if self.required else f"[{text}]"


@attrs.frozen
class Recipe:
    """A named function that gives a mechanic. A mechanic counts as one with no parameters."""

    name: str
    function: Callable[..., Any] | Mechanic[Any]

    @property
    def parameters(self) -> dict[str, Parameter]:
        """The parameters, in order, by name."""
        return {} if isinstance(self.function, Mechanic) else parameters_of(self.function)

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return "" if isinstance(self.function, Mechanic) else summary_of(self.function)

    @property
    def usage(self) -> str:
        """The name and the parameters, as they are typed."""
        return " ".join([self.name, *(parameter.usage for parameter in self.parameters.values())])

    def annotation(self, path: str) -> Any:
        """The annotation of a parameter, or of a field such as `rules.ties`. Any if unknown."""
        parameters, annotation = self.parameters, Any
        for name in path.split("."):
            annotation = parameters[name].annotation if name in parameters else Any
            record = kind_of(annotation).record
            parameters = parameters_of(record) if record else {}
        return annotation

    def describe(self) -> dict[str, object]:
        """The name, summary and parameters as JSON-ready data."""
        parameters = [
            {
                "name": p.name,
                "accepts": p.accepts,
                "required": p.required,
                "default": p.default_text,
            }
            for p in self.parameters.values()
        ]
        return {"name": self.name, "summary": self.summary, "parameters": parameters}

    def read(self, given: Mapping[str, object], reader: Reader | None = None) -> dict[str, Any]:
        """Arguments as text or JSON, checked and turned into what their annotations ask for.

        `rules.ties` names a field of the record `rules`.
        """
        try:
            return read_arguments(self.name, self.parameters, given, reader or Reader())
        except RecursionError:
            raise InvalidValue(f"The arguments of {self.name} are nested too deeply.") from None

    def call(self, arguments: Mapping[str, Any]) -> Mechanic[Any]:
        """The mechanic for arguments that are already Python values."""
        made = self.function
        if not isinstance(made, Mechanic):
            parameters = self.parameters.values()
            by_place = [arguments.get(p.name, p.default) for p in parameters if p.positional_only]
            by_name = {
                p.name: arguments[p.name]
                for p in parameters
                if p.name in arguments and not p.positional_only
            }
            made = made(*by_place, **by_name)
        if isinstance(made, Mechanic):
            return made
        raise InvalidType(f"{self.name} gave {not_a_mechanic(made)}")

    def make(self, given: Mapping[str, object], reader: Reader | None = None) -> Mechanic[Any]:
        """The mechanic for arguments given as text or JSON."""
        return self.call(self.read(given, reader))


def not_a_mechanic(value: object) -> str:
    """The end of a sentence that says what `value` is, and how to make a mechanic instead."""
    if isinstance(value, Pool):
        return "a pool, which has no value until it is read. Add .sum() or .read(...)."
    return (
        f"a value of type {type(value).__name__}, not a mechanic. "
        "Return one such as d6 + 1, or write a procedure under @mechanic."
    )


def read_arguments(
    owner: str,
    parameters: Mapping[str, Parameter],
    given: Mapping[str, object],
    reader: Reader,
    prefix: str = "",
) -> dict[str, Any]:
    """`given`, read by the annotations of `parameters`, with none unknown and none missing."""
    check_names(owner, parameters, given, prefix)
    nested = _nested(given)
    return {name: _read(parameters[name], value, reader, prefix) for name, value in nested.items()}


def check_names(
    owner: str, parameters: Mapping[str, Parameter], given: Mapping[str, object], prefix: str = ""
) -> None:
    """Refuse arguments if one is unknown or one is missing."""
    nested = _nested(given)
    for name in nested:
        if name not in parameters:
            known = f" It takes: {', '.join(parameters) or 'nothing'}."
            advice = did_you_mean(name, parameters) or known
            raise InvalidValue(f"{owner} has no parameter {name[:100]!r}.{advice}")
    missing = [p for p in parameters.values() if p.required and p.name not in nested]
    if missing:
        wanted = [f"{prefix}{p.name} ({p.accepts})" for p in missing]
        listed = f" {wanted[0]}." if len(wanted) == 1 else "\n  ".join([":", *wanted])
        raise InvalidValue(f"{owner} needs{listed}")


def _nested(given: Mapping[str, object]) -> dict[str, object]:
    """`{"rules.ties": 1}` as `{"rules": {"ties": 1}}`."""
    whole = {name: value for name, value in given.items() if "." not in name}
    parts: dict[str, dict[str, object]] = {}
    for path, value in given.items():
        name, dot, field = path.partition(".")
        if dot and name in whole:
            raise InvalidValue(f"Give {name[:100]} whole or field by field, not both ways.")
        if dot:
            parts.setdefault(name, {})[field] = value
    return whole | parts


def _read(parameter: Parameter, value: object, reader: Reader, prefix: str) -> Any:
    name = prefix + parameter.name
    record = kind_of(parameter.annotation).record
    if record and isinstance(given := decoded(value), Mapping):
        return read_record(record, given, reader, name, parameter.default)
    return reader.read(value, parameter.annotation, name)


def read_record(
    record: type[Any], given: Mapping[str, object], reader: Reader, name: str, start: object = None
) -> Any:
    """A record from its fields. Those not given are as in `start`, or else have their defaults."""
    base = (fields(start) if isinstance(start, record) else None) or {}
    record_fields = {
        key: attrs.evolve(field, default=base.get(key, field.default))
        for key, field in parameters_of(record).items()
    }
    changes = read_arguments(name, record_fields, given, reader, f"{name}.")
    return record(**{key: base[key] for key in record_fields if key in base} | changes)


def parameters_of(function: Callable[..., Any]) -> dict[str, Parameter]:
    """The named parameters of a function or class, with their annotations resolved."""
    try:
        declared = inspect.signature(function).parameters.values()
    except ValueError:  # some of Python's own functions have no signature
        return {}
    return {
        p.name: Parameter(p.name, _annotation(function, p), p.default, p.kind is p.POSITIONAL_ONLY)
        for p in declared
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    }


def _annotation(function: Callable[..., Any], parameter: inspect.Parameter) -> Any:
    if parameter.annotation is not _EMPTY:
        return _resolved(function, parameter.annotation)
    # With no annotation, a default such as d6 or "easy" is the only sign of what is wanted.
    if isinstance(parameter.default, Mechanic):
        return Mechanic
    if parameter.default is _EMPTY or type(parameter.default) in (int, float, type(None)):
        return Any
    return type(parameter.default)


def _resolved(function: Callable[..., Any], annotation: object) -> Any:
    """One annotation at a time, so that a name imported only for type checkers spoils no other."""
    while isinstance(function, partial):
        function = function.func
    module = sys.modules.get(getattr(function, "__module__", ""))
    namespace = {**vars(sys.modules["tabledice"]), **(vars(module) if module else {})}
    holder = SimpleNamespace(__annotations__={"it": annotation})
    try:
        return typing.get_type_hints(holder, namespace)["it"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return Any


def gives_mechanic(value: object) -> bool:
    """Whether `value` is a function that is declared to return a mechanic."""
    if isinstance(value, type) or not callable(value):
        return False
    try:
        declared = inspect.signature(value).return_annotation
    except ValueError:
        return False
    returned = _resolved(value, declared.partition("[")[0] if type(declared) is str else declared)
    origin = typing.get_origin(returned) or returned
    return isinstance(origin, type) and issubclass(origin, Mechanic)


def summary_of(documented: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join((inspect.getdoc(documented) or "").split("\n\n")[0].split())
