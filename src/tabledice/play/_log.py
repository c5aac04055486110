"""What a session remembers, and what of that a player is shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any

import attrs

from tabledice import Roll, RolledDie
from tabledice._records.shapes import Between
from tabledice._text.words import counted, value_text
from tabledice._values.plain import plain
from tabledice._values.repeated import LONGEST_SPELLED_OUT, without_runs
from tabledice.errors import DiceNeeded, IllegalAction
from tabledice.play._moves import Action, Event
from tabledice.play._secrets import is_secret


@attrs.frozen
class Undone(Event):
    """The host forced an undo."""

    player: str

    def __str__(self) -> str:
        return f"The host takes back {self.player}'s last action."


@attrs.frozen
class Entry:
    """One line of a player's log. It prints as its events' sentences.

    `player` acted, and is None for the start and for a forced undo. `action` is given only to
    whoever took it. `dice` leaves out secret ones, and has each face in its JSON form.
    """

    revision: int
    player: str | None
    action: Action[Any] | None
    events: tuple[Event, ...]
    dice: tuple[RolledDie, ...]
    undone: bool = False

    def __str__(self) -> str:
        return " ".join(["(Taken back.)"] * self.undone + [str(event) for event in self.events])


@attrs.frozen
class DiceRequest:
    """Dice that `player` must throw to finish an action: their own, unless the roll named them.

    `faces` is what each side shows, or None for a die that is numbered from 1. For a pick or a
    shuffle, `items` names what each number stands for, unless that is a secret.
    """

    player: str
    sides: Annotated[int, Between(1)]
    count: Annotated[int, Between(1)]
    label: str | None = None
    faces: tuple[object, ...] | None = None
    items: tuple[str, ...] | None = None

    def __str__(self) -> str:
        shows = f" ({', '.join(dict.fromkeys(map(str, self.faces)))})" if self.faces else ""
        if self.items:
            shows = f" ({', '.join(f'{n} is {item}' for n, item in enumerate(self.items, 1))})"
        purpose = f" for {self.label}" if self.label else ""
        if self.sides == 2 and self.faces and all(isinstance(face, bool) for face in self.faces):
            return f"Toss {counted(self.count, 'coin', 'coins')} (heads or tails){purpose}"
        return f"Throw {self.count}d{self.sides}{shows}{purpose}"


def request_for(player: str, needed: DiceNeeded) -> DiceRequest:
    numbered = needed.faces == range(1, needed.sides + 1)
    is_huge = needed.sides > LONGEST_SPELLED_OUT
    sides = without_runs(needed.faces) if is_huge else needed.faces
    faces = None if numbered else tuple(map(plain, sides))
    items = None if is_huge else tuple(map(value_text, needed.items)) or None
    return DiceRequest(player, needed.sides, needed.count, needed.label, faces, items)


@attrs.frozen
class Pending:
    """`player`'s action, waiting for dice. `faces` are those `given` and the secret ones."""

    request: DiceRequest
    action: Action[Any]
    faces: tuple[object, ...]
    given: tuple[object, ...]
    player: str

    def refusal(self) -> IllegalAction:
        return IllegalAction(f"The game takes nothing but dice for now. {self.request}.")

    def new_faces(self, player: str, action: object, faces: object) -> Sequence[object]:
        """What is new in a second call that repeats the action with a longer list of faces."""
        if (player, action) != (self.player, self.action):
            raise self.refusal()
        if not isinstance(faces, list | tuple):
            raise self.refusal()
        if tuple(map(plain, faces[: len(self.given)])) != self.given:
            raise IllegalAction(f"Dice once thrown stand: begin the faces with {list(self.given)}.")
        return faces[len(self.given) :]


@attrs.frozen
class Record:
    """An entry as the host has it, with every face.

    `before` and `read_secret` are not saved: a loaded record gets them when the log is replayed.
    """

    revision: int
    player: str | None
    action: Action[Any] | None
    events: tuple[Event, ...]
    faces: tuple[object, ...] = ()
    dice: tuple[RolledDie, ...] = ()
    undone: bool = False
    before: Any = None
    read_secret: bool = attrs.field(default=False, eq=False)


def public_dice(roll: Roll[Any]) -> tuple[RolledDie, ...]:
    """The dice that are not secret, with their throws numbered as if there were no others.

    What a die counts as is left out, since a rule may work that out from a secret.
    """
    numbers: dict[int, int] = {}
    return tuple(
        attrs.evolve(
            die,
            face=plain(die.face),
            counts_as=None,
            throw=numbers.setdefault(die.throw, len(numbers) + 1),
        )
        for die in roll.dice
        if not is_secret(die.label)
    )
