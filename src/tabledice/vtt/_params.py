"""What each method takes. `_protocol.py` pairs these with the replies."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import attrs
from typing_extensions import Doc

from tabledice._values.plain import plain
from tabledice.play import Between, expect
from tabledice.vtt._json import Action, Keywords, Named, Object, Safe, SentAs

_LONGEST_SEED = 200

TextFormat = Literal["text", "markdown", "html"]
Format = Annotated[Literal[TextFormat, "dice_so_nice"], Named("format", "Format")]
Formats = Annotated[tuple[Format, ...], Named("render", "Formats")]
Faces = Annotated[
    tuple[object, ...],
    Between(0, 10_000),
    Named("faces", "Faces"),
    Doc("Dice thrown at the table, in order. Send [] to be told what to throw."),
]
Choices = Annotated[
    tuple[object, ...],
    Between(0, 10_000),
    Named("choices", "Choices"),
    Doc("The options taken at a mechanic's choices, in order. Send [] to be told what to choose."),
]
_Seed = Annotated[Annotated[str, Keywords(maxLength=_LONGEST_SEED)] | Safe, Named("seed", "Seed")]
_Answers = Annotated[
    dict[str, str],
    Named("answers", "Answers"),
    Doc("What was typed into an action's blanks, by name."),
]
Seed = Annotated[object, SentAs(_Seed | None)]
Table = Annotated[object, SentAs(Object | None)]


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
    expression: Annotated[str, Doc("Dice notation, or the name of a mechanic.")]
    arguments: Annotated[Table, Doc("For a named mechanic.")] = None
    dialect: str | None = None
    variables: Annotated[Table, Doc("The values of the variables in notation.")] = None


@attrs.frozen(kw_only=True)
class Odds(Expression):
    render: tuple[TextFormat, ...] | None = None


@attrs.frozen(kw_only=True)
class Roll(Expression):
    seed: Seed = None
    faces: Faces | None = None
    choices: Choices | None = None
    render: Formats | None = None


@attrs.frozen(kw_only=True)
class Solve(Expression):
    score: Annotated[str | None, Doc("A field or a condition. Without one, the value.")] = None
    minimize: bool | None = None
    player: Annotated[object, Doc("Whose score it is. The others play against them.")] = None
    exact: Annotated[bool | None, Doc("False solves in floats, which is far quicker.")] = None
    faces: Annotated[Faces | None, Doc("With these or choices, the reply advises.")] = None
    choices: Choices | None = None
    table: Annotated[bool | None, Doc("Whether to send the whole strategy.")] = None
    where: Annotated[Table, Doc("Send only the part of it with these facts.")] = None
    odds: Annotated[bool | None, Doc("Whether to send the odds with best play.")] = None


@attrs.frozen(kw_only=True)
class Render:
    text: Annotated[str, Doc("A description, label, error or other raw text.")]
    render: tuple[TextFormat, ...]


@attrs.frozen(kw_only=True)
class Opening:
    bots: Annotated[
        object,
        SentAs(dict[str, str | None] | None),
        Doc("The players who are bots, each with a bot's name, or null for the game's usual one."),
    ] = None


@attrs.frozen(kw_only=True)
class Start(Opening):
    game: str
    setup: Table = None
    seed: Seed = None
    faces: Faces | None = None


@attrs.frozen(kw_only=True)
class Load(Opening):
    save: str
    table_dice: Annotated[bool | None, Doc("Over HTTP, let the seats give their own faces.")] = None


@attrs.frozen(kw_only=True)
class AtTable:
    session: str


@attrs.frozen(kw_only=True)
class View(AtTable):
    player: Annotated[str | None, Doc("Without one, an onlooker.")] = None
    since: Annotated[int | None, Doc("Leave out the log up to this revision.")] = None
    until: Annotated[int | None, Doc("Leave out the log after this revision.")] = None
    render: Formats | None = None


@attrs.frozen(kw_only=True)
class Wait(AtTable):
    player: Annotated[str | None, Doc("Without one, an onlooker.")] = None
    since: Annotated[int, Doc("The last revision seen.")]
    render: Formats | None = None


@attrs.frozen(kw_only=True)
class BotMove(AtTable):
    revision: int


@attrs.frozen(kw_only=True)
class Advise(AtTable):
    player: str


@attrs.frozen(kw_only=True)
class Preview(AtTable):
    player: str
    action: Annotated[object, SentAs(Action)]
    answers: Annotated[object, SentAs(_Answers | None)] = None


@attrs.frozen(kw_only=True)
class Act(Preview):
    revision: int
    faces: Faces | None = None
    render: Formats | None = None


@attrs.frozen(kw_only=True)
class Answer(AtTable):
    player: str
    revision: int
    faces: Faces
    render: Formats | None = None


@attrs.frozen(kw_only=True)
class Undo(AtTable):
    revision: int
    force: bool | None = None
