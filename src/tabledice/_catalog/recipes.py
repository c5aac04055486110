"""Functions that give mechanics: their parameters, and calling them with what a user gave."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import attrs

from tabledice._catalog.arguments import Parameter, parameters_of, read_arguments, syntax_of
from tabledice._catalog.values import Reader
from tabledice._dice.base import Mechanic
from tabledice._pools.pools import Pool
from tabledice._records.shapes import class_of, resolved
from tabledice._values.plain import fields
from tabledice.errors import InvalidType, InvalidValue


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
            record = syntax_of(annotation).record
            parameters = parameters_of(record) if record else {}
        return annotation

    def describe(self) -> dict[str, object]:
        """The name, summary and parameters as JSON-ready data."""
        parameters = [_described(p) | _fields_of(p) for p in self.parameters.values()]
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


def _described(parameter: Parameter) -> dict[str, object]:
    return {
        "name": parameter.name,
        "accepts": parameter.accepts,
        "required": parameter.required,
        "default": parameter.default_text,
    }


def _fields_of(parameter: Parameter) -> dict[str, object]:
    """For a record, its fields. Their defaults are those of the parameter's default, if any."""
    record = syntax_of(parameter.annotation).record
    if not record:
        return {}
    usual = (fields(parameter.default) if isinstance(parameter.default, record) else None) or {}
    return {
        "fields": [
            _described(attrs.evolve(field, default=usual.get(name, field.default)))
            for name, field in parameters_of(record).items()
        ]
    }


def not_a_mechanic(value: object) -> str:
    """The end of a sentence that says what `value` is, and how to make a mechanic instead."""
    if isinstance(value, Pool):
        return "a pool, which has no value until it is read. Add .sum() or .read(...)."
    return (
        f"a value of type {type(value).__name__}, not a mechanic. "
        "Return one such as d6 + 1, or write a procedure under @mechanic."
    )


def gives_mechanic(value: object) -> bool:
    """Whether `value` is a function that is declared to return a mechanic."""
    if isinstance(value, type) or not callable(value):
        return False
    try:
        declared = inspect.signature(value).return_annotation
    except ValueError:
        return False
    returned = resolved(value, declared.partition("[")[0] if type(declared) is str else declared)
    origin = class_of(returned)
    return isinstance(origin, type) and issubclass(origin, Mechanic)


def summary_of(documented: object) -> str:
    """The first paragraph of a docstring, on one line."""
    return " ".join((inspect.getdoc(documented) or "").split("\n\n")[0].split())
