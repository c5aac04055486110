"""Records from tables, by cattrs, which is imported only when the first one is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import cattrs
from cattrs.cols import namedtuple_dict_structure_factory
from cattrs.gen import make_dict_structure_fn

from tabledice._records.faults import BadField, offer
from tabledice._records.shapes import class_of

_CONVERTER = cattrs.Converter(forbid_extra_keys=True)


def builder(hint: Any, hooks: Mapping[str, Callable[[Any], Any]]) -> Callable[[Any], Any]:
    """A function from a table to the record `hint`, which reads each field with its hook."""
    record = class_of(hint)
    overrides: dict[str, Any] = {
        name: cattrs.override(struct_hook=lambda data, _, hook=hook: hook(data))  # type: ignore[misc]
        for name, hook in hooks.items()
    }
    if issubclass(record, tuple):
        structure = namedtuple_dict_structure_factory(record, _CONVERTER, True, True, **overrides)
    else:
        if variables := getattr(hint, "__parameters__", ()):
            hint = hint[(Any,) * len(variables)]
        structure = make_dict_structure_fn(hint, _CONVERTER, **overrides)
    keys = [*hooks, "preset"] if hasattr(record, "presets") and record.presets() else list(hooks)

    def build(table: Any) -> Any:
        try:
            return structure(table, hint)
        except cattrs.ClassValidationError as faults:
            raise _first(faults, keys) from None

    return build


def _first(faults: cattrs.ClassValidationError, keys: Iterable[str]) -> BaseException:
    """A mistyped key comes before the missing field that it was meant for."""
    in_fields, in_record = faults.group_exceptions()
    for error in in_record:
        if isinstance(error, cattrs.ForbiddenExtraKeysError):
            key = min(map(str, error.extra_fields))
            return BadField(f"there is no such field.{offer(key, keys)}", key[:80])
    if in_fields:
        error, note = in_fields[0]
        if isinstance(error, KeyError):
            return BadField("this is missing.", note.name)
        return error.within(note.name) if isinstance(error, BadField) else error
    error = in_record[0]
    if isinstance(error, ValueError | TypeError) and not isinstance(error, BadField):
        return BadField(str(error))  # The record's own validators refused.
    return error
