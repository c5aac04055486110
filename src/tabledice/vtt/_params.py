"""What each method takes. schema.json says the same to other languages."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import attrs

from tabledice._values.plain import plain
from tabledice.play import Between, expect

TextFormat = Literal["text", "markdown", "html"]
Format = Literal[TextFormat, "dice_so_nice"]
Faces = Annotated[tuple[object, ...], Between(0, 10_000)]

_LONGEST_SEED = 200


def table_of(value: object, field: str) -> Mapping[str, Any]:
    """An optional parameter that must be a JSON object."""
    expect(value is None or isinstance(value, dict), field, "expected an object.")
    return value if isinstance(value, dict) else {}


def seed_of(seed: object) -> str | None:
    """A seed as text. A number that JavaScript may have rounded on its way here is refused."""
    if seed is None:
        return None
    is_exact = isinstance(seed, str) or (type(seed) is int and plain(seed) == seed)
    expect(is_exact, "seed", "expected text, or a whole number below 2^53.")
    expect(len(str(seed)) <= _LONGEST_SEED, "seed", f"expected at most {_LONGEST_SEED} characters.")
    return str(seed)


@attrs.frozen
class Nothing:
    pass


@attrs.frozen(kw_only=True)
class Expression:
    expression: str
    arguments: object = None
    dialect: str | None = None
    variables: object = None


@attrs.frozen(kw_only=True)
class Odds(Expression):
    render: tuple[TextFormat, ...] | None = None


@attrs.frozen(kw_only=True)
class Roll(Expression):
    seed: object = None
    faces: Faces | None = None
    render: tuple[Format, ...] | None = None


@attrs.frozen(kw_only=True)
class Render:
    text: str
    render: tuple[TextFormat, ...]


@attrs.frozen(kw_only=True)
class Start:
    game: str
    setup: object = None
    seed: object = None
    faces: Faces | None = None


@attrs.frozen(kw_only=True)
class Load:
    save: str


@attrs.frozen(kw_only=True)
class AtTable:
    session: str


@attrs.frozen(kw_only=True)
class View(AtTable):
    player: str | None = None
    since: int | None = None
    render: tuple[Format, ...] | None = None


@attrs.frozen(kw_only=True)
class Preview(AtTable):
    player: str
    action: object
    answers: object = None


@attrs.frozen(kw_only=True)
class Act(Preview):
    revision: int
    faces: Faces | None = None
    render: tuple[Format, ...] | None = None


@attrs.frozen(kw_only=True)
class Answer(AtTable):
    player: str
    revision: int
    faces: Faces
    render: tuple[Format, ...] | None = None


@attrs.frozen(kw_only=True)
class Undo(AtTable):
    revision: int
    force: bool | None = None
