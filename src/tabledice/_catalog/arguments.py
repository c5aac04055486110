"""The arguments of a function, or the fields of a record, read as their annotations ask."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from tabledice._catalog.values import (
    PYTHON_ONLY,
    SIMPLE,
    Reader,
    Syntax,
    Unreadable,
    brief,
    choice_syntax,
    decoded,
    dice_syntax,
    listed_items,
)
from tabledice._dice.base import Mechanic
from tabledice._pools.decks import Deck
from tabledice._records.shapes import (
    Items,
    alternatives,
    choices,
    class_of,
    is_record,
    items_of,
    parts_of,
    resolved,
    unwrap,
)
from tabledice._text.words import value_text
from tabledice._values.plain import fields
from tabledice.errors import InvalidValue, did_you_mean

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
        return syntax_of(self.annotation).description

    @property
    def default_text(self) -> str | None:
        """The default as it would be typed, if there is one and it can be."""
        text = value_text(self.default)
        if text.replace(" ", "_") in syntax_of(self.annotation).placeholder.split("|"):
            text = text.replace(" ", "_")
        if self.required or not re.fullmatch(r"[\w./+-]+", text):
            return None
        return text.lower() if isinstance(self.default, bool | None) else text

    @property
    def usage(self) -> str:
        """`dice=N`, or `[die=d6]` if it has a default."""
        syntax = syntax_of(self.annotation)
        if syntax.record:
            text = f"{self.name}.FIELD=VALUE"
            plain = [
                way for way in syntax.placeholder.split("|") if not way.startswith(("JSON", "none"))
            ]
            if plain:
                text = f"{self.name}={'|'.join(plain)}|{text}"
        else:
            shown = None if self.default is None else self.default_text
            text = f"{self.name}={shown or syntax.placeholder.removesuffix('|none')}"
        return text if self.required else f"[{text}]"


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
    record = syntax_of(parameter.annotation).record
    if record and isinstance(given := decoded(value), Mapping):
        return read_record(record, given, reader, name, parameter.default)
    return read_value(value, parameter.annotation, name, reader)


def read_value(value: object, annotation: Any, name: str, reader: Reader) -> Any:
    """`value` as the type of `annotation`, or an error that names the parameter."""
    syntax = syntax_of(annotation)
    try:
        return syntax.read(value, reader)
    except Unreadable as error:
        given = repr(value[:100]) if isinstance(value, str) else brief(value)
        raise InvalidValue(f"{name} must be {syntax.description}, not {given}.{error}") from None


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
        return resolved(function, parameter.annotation)
    # With no annotation, a default such as d6 or "easy" is the only sign of what is wanted.
    if isinstance(parameter.default, Mechanic):
        return Mechanic
    if parameter.default is _EMPTY or type(parameter.default) in (int, float, type(None)):
        return Any
    return type(parameter.default)


def takes_list(annotation: Any) -> bool:
    """Whether one value for `annotation` may itself be a list of things."""
    return any(items_of(unwrap(member)[0]) for member in alternatives(unwrap(annotation)[0]))


def is_written_with_commas(annotation: Any) -> bool:
    """Whether the text of one value for `annotation` may be a list: `1,2,3` or `hit:5,miss:3`."""
    classes = [class_of(unwrap(member)[0]) for member in alternatives(unwrap(annotation)[0])]
    return Deck in classes or takes_list(annotation)


def syntax_of(annotation: Any) -> Syntax:
    """How to describe and read values for `annotation`."""
    hint = unwrap(annotation)[0]
    origin = class_of(hint)
    if (members := alternatives(hint)) != (hint,):
        return _union(members)
    if isinstance(hint, TypeVar):
        return _union(hint.__constraints__ or [hint.__bound__ or Any])
    if values := choices(hint):
        return choice_syntax(values)
    if not isinstance(origin, type):
        return PYTHON_ONLY
    if origin in SIMPLE:
        return SIMPLE[origin]
    if origin is Mechanic:
        return dice_syntax(next(iter(parts_of(hint)), None))
    if items := items_of(hint):
        return _collection(items)
    return (
        _record(origin) if is_record(origin) and not issubclass(origin, Mechanic) else PYTHON_ONLY
    )


def _collection(items: Items) -> Syntax:
    syntaxes = list(map(syntax_of, items.hints))

    def read(value: object, reader: Reader) -> object:
        given = listed_items(value)
        each = syntaxes if items.fixed else syntaxes * len(given)
        if len(given) != len(each):
            raise Unreadable
        pairs = zip(each, given, strict=True)
        return items.collection(syntax.read(item, reader) for syntax, item in pairs)

    described = " then ".join(syntax.description for syntax in syntaxes)
    placeholder = ",".join(syntax.placeholder for syntax in syntaxes)
    if not items.fixed:
        described, placeholder = f"each {described}", f"{placeholder},..."
    return Syntax(f"a list with commas ({described})", placeholder, read, 7)


def _union(annotations: Sequence[Any]) -> Syntax:
    syntaxes = [syntax for syntax in map(syntax_of, annotations) if syntax is not PYTHON_ONLY]
    if not syntaxes:
        return PYTHON_ONLY

    def read(value: object, reader: Reader) -> object:
        if reader.json and isinstance(value, str) and str in annotations:
            return value
        advice = ""
        for syntax in sorted(syntaxes, key=lambda syntax: syntax.rank):
            try:
                return syntax.read(value, reader)
            except Unreadable as error:
                advice = advice or str(error)
        raise Unreadable(advice)

    return Syntax(
        " or ".join(dict.fromkeys(syntax.description for syntax in syntaxes)),
        "|".join(dict.fromkeys(syntax.placeholder for syntax in syntaxes)),
        read,
        record=next((syntax.record for syntax in syntaxes if syntax.record), None),
    )


def _record(record: type[Any]) -> Syntax:
    def read(value: object, reader: Reader) -> object:
        if not isinstance(value, Mapping):
            raise Unreadable(" Give each field as NAME.FIELD=VALUE, or the whole as JSON.")
        return read_record(record, value, reader, record.__name__)

    names = ", ".join(parameters_of(record))
    return Syntax(f"a record of {names}", "JSON", read, 8, record)
