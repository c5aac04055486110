"""A game's setup as a form, worked out from its records, for a terminal or a page to ask from."""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import attrs

from tabledice._records.shapes import (
    Between,
    OneLine,
    alternatives,
    choices,
    class_of,
    is_record,
    parts_of,
    record_fields,
    unwrap,
)
from tabledice._values.plain import fields
from tabledice.play._blanks import Ask
from tabledice.play._writing import as_data

Prompts = Mapping[type, Mapping[str, str | Ask]]

_MOST_CHOICES = 20
_NO_DEFAULT = object()


@attrs.frozen(kw_only=True)
class FormField:
    """One question of a setup form, or a group of them. docs/play.md explains each attribute.

    `default`, `choices` and `presets` are JSON data, as `Game.read_setup` takes it.
    """

    name: str
    prompt: str
    kind: Literal["text", "integer", "number", "boolean", "choice", "list", "group", "row", "json"]
    help: str = ""
    required: bool = True
    nullable: bool = False
    default: object = attrs.field(default=None, hash=False)
    low: float | None = None
    high: float | None = None
    choices: tuple[object, ...] = ()
    fields: tuple[FormField, ...] = ()
    item: FormField | None = None
    presets: Mapping[str, object] = attrs.field(factory=dict, hash=False)
    advanced: bool = False
    secret: bool = False
    secret_if: str = ""
    seat: bool = False


def form_of(example: object, players: Sequence[str], prompts: Prompts) -> FormField:
    """The form for setups of the same record as `example`, at which `players` sit."""
    return _Forms(example, players, prompts).field("setup", type(example), Ask("Setup"), ())


class _Forms:
    def __init__(self, example: object, players: Sequence[str], prompts: Prompts) -> None:
        self.prompts = prompts
        self.players = players
        self.samples = list(_records_in(example))

    def field(self, name: str, hint: Any, ask: Ask, inside: tuple[type, ...]) -> FormField:
        bare, marks = unwrap(hint)
        members = [member for member in alternatives(bare) if member is not type(None)]
        core, inner_marks = unwrap(members[0]) if len(members) == 1 else (bare, ())
        low, high = _bounds(marks + inner_marks)
        field = FormField(
            name=name,
            prompt=ask.prompt,
            kind="json",
            help=ask.help,
            secret=ask.secret,
            secret_if=ask.secret_if,
            nullable=type(None) in alternatives(bare),
            low=low,
            high=high,
        )
        if kind := {str: "text", int: "integer", float: "number", bool: "boolean"}.get(core):
            return attrs.evolve(field, kind=typing.cast(Any, kind))
        if members and all(listed := [_few_values(member) for member in members]):
            values = tuple(as_data(value) for values in listed for value in values)
            return attrs.evolve(field, kind="choice", choices=values)
        if is_record(core) and core not in inside:
            presets = core.presets() if hasattr(core, "presets") else {}
            parts = tuple(self.parts(core, (*inside, core)))
            return attrs.evolve(field, kind="group", fields=parts, presets=as_data(presets))
        origin, hints = class_of(core), parts_of(core)
        if origin is tuple and hints and hints[-1] is not ...:
            cells = [
                self.field(str(n), h, _ask(h, ask.prompt), inside) for n, h in enumerate(hints)
            ]
            return attrs.evolve(field, kind="row", fields=tuple(cells))
        if origin in (tuple, frozenset, Sequence) and hints:
            each = _ask(hints[0], ask.item or ask.prompt.removesuffix("s"))
            return attrs.evolve(field, kind="list", item=self.field("", hints[0], each, inside))
        return field

    def parts(self, record: type, inside: tuple[type, ...]) -> Iterator[FormField]:
        samples = [sample for sample in self.samples if type(sample) is record]
        for name, hint in record_fields(record).items():
            words = self.prompts.get(record, {}).get(name, name.replace("_", " ").capitalize())
            field = self.field(name, hint, _ask(hint, words), inside)
            values = [getattr(sample, name) for sample in samples]
            if any(value in self.players for value in values if isinstance(value, str)):
                field = attrs.evolve(field, seat=True)
            elif field.item and any(self.are_players(value) for value in values):
                field = attrs.evolve(field, item=attrs.evolve(field.item, seat=True))
            if (default := _default(record, name)) is not _NO_DEFAULT:
                # What even the example table leaves alone, a newcomer need not be asked.
                untouched = all(value == default for value in values)
                field = attrs.evolve(
                    field, required=False, default=as_data(default), advanced=untouched
                )
            yield field

    def are_players(self, names: Any) -> bool:
        return bool(names) and all(name in self.players for name in names)


def _ask(hint: Any, words: str | Ask) -> Ask:
    marked = next((mark for mark in unwrap(hint)[1] if isinstance(mark, Ask)), words)
    return Ask(marked) if isinstance(marked, str) else marked


def _bounds(marks: tuple[object, ...]) -> tuple[float | None, float | None]:
    ranges = [Between(1, mark.longest) if isinstance(mark, OneLine) else mark for mark in marks]
    between = [mark for mark in ranges if isinstance(mark, Between)]
    highs = [mark.high for mark in between if mark.high is not None]
    return max((mark.low for mark in between), default=None), min(highs, default=None)


def _few_values(hint: Any) -> Sequence[object]:
    """Every value of a type that has few enough to list, or else none."""
    bare, marks = unwrap(hint)
    low, high = _bounds(marks)
    if bare is int and low is not None and high is not None and high - low < _MOST_CHOICES:
        return range(int(low), int(high) + 1)
    return choices(bare)


def _default(record: Any, name: str) -> object:
    if attrs.has(record):
        default: Any = attrs.fields_dict(record)[name].default
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            return _NO_DEFAULT if default.takes_self else default.factory()
        return _NO_DEFAULT if default is attrs.NOTHING else default
    if dataclasses.is_dataclass(record):
        field = record.__dataclass_fields__[name]
        if field.default_factory is not dataclasses.MISSING:
            return field.default_factory()
        return _NO_DEFAULT if field.default is dataclasses.MISSING else field.default
    return record._field_defaults.get(name, _NO_DEFAULT)


def _records_in(value: object) -> Iterator[object]:
    if (parts := fields(value)) is not None:
        yield value
        value = tuple(parts.values())
    for part in value if isinstance(value, tuple | frozenset) else ():
        yield from _records_in(part)
