"""The JSON form of views, actions, events, results and everything else in a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tabledice._records.shapes import record_fields, tagged_types
from tabledice._rolls.rolled import RolledDie, implied
from tabledice._values.piles import Pile
from tabledice._values.plain import fields, plain
from tabledice.play._moves import Action, Event
from tabledice.play._secrets import Masked


def as_data(value: object) -> Any:
    """`value` as dicts, lists and scalars that `json.dumps` takes.

    A record is an object of its fields. An action or event also has its class's name as "type",
    and `HIDDEN` is `{"hidden": true}`. `Session.act` takes an action's data back as it is.
    """
    return _data(value, frozenset())


def _data(value: object, tagged: frozenset[type]) -> Any:
    # Most of a view is text, numbers and tuples, and each player is sent one after every action.
    if type(value) in (str, int, bool, type(None)):
        return plain(value)
    if type(value) is tuple:
        return [_data(item, tagged) for item in value]
    if isinstance(value, Masked):
        return {"hidden": True}
    if fields(value) is not None:
        record = type(value)
        needs_tag = record in tagged or isinstance(value, Action | Event)
        data = {"type": record.__name__} if needs_tag else {}
        needless = implied(value) if isinstance(value, RolledDie) else ()
        for name, hint in record_fields(record).items():
            if name not in needless:
                data[name] = _data(getattr(value, name), tagged_types(hint))
        return data
    if isinstance(value, tuple | list | Pile):
        return [_data(item, tagged) for item in value]
    if isinstance(value, Mapping):
        return {key: _data(item, tagged) for key, item in value.items()}
    return plain(value)
