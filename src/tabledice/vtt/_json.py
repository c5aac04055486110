"""JSON's own types, and the marks that say in an annotation what Python's types cannot."""

from __future__ import annotations

from typing import Annotated, Any, TypedDict

import attrs
from typing_extensions import Doc

from tabledice._values.plain import SAFE_INTEGER


@attrs.frozen
class Named:
    """A type with a name of its own: `key` in the schema's `$defs`, and `name` in TypeScript."""

    key: str
    name: str


@attrs.frozen
class SentAs:
    """What callers must send for a parameter that the method reads and checks by itself."""

    hint: object


class Keywords:
    """Keywords of JSON Schema to add, such as `minimum=0`."""

    def __init__(self, **keywords: object) -> None:
        self.keywords = keywords


class Tagged(TypedDict):
    """A record of a game's own, whose other fields depend on its type."""

    type: str


Object = dict[str, Any]
Count = Annotated[int, Keywords(minimum=0)]
Safe = Annotated[int, Keywords(minimum=-SAFE_INTEGER, maximum=SAFE_INTEGER)]
Whole = Annotated[
    Safe | Annotated[str, Keywords(pattern="^-?[0-9]{16,}$")],
    Named("whole", "Whole"),
    Doc("Text, if JavaScript would round it."),
]
Fraction = Annotated[
    str,
    Keywords(pattern="^-?[0-9]+(/[0-9]+)?$"),
    Named("fraction", "Fraction"),
    Doc('An exact number, such as "16/25" or "3".'),
]
Action = Annotated[Tagged, Named("action", "Action"), Doc("Send it back as it came.")]
