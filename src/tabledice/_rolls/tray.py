"""One roll in progress."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from tabledice._graph.scope import Policy
from tabledice._limits import DEFAULT_LIMITS, Budget, Limits
from tabledice._rolls.choices import NO_ANSWERS, NO_CHOICES, Chooser, Decision
from tabledice._rolls.sources import DiceSource
from tabledice._rolls.throwable import Throwable
from tabledice._values.plain import shown
from tabledice.errors import InvalidType

T = TypeVar("T")

_KEEPING_A_DIE = 20

# Who may see a roll: all, the roller and the GM, the roller alone, or the GM alone.
Visibility = Literal["public", "gm", "self", "blind"]


class CountsAs(NamedTuple):
    """The dice stood for one value, and now stand for another."""

    before: Any
    after: Any


class AddedTo(NamedTuple):
    """The dice are compounded with an earlier one, and share its fate from now on."""

    first: int


# Like dice thrown together: the die, and their faces, label and wave.
Throw = tuple[Throwable, Sequence[Any], str | None, int]
# What became of the dice from one number in the record up to another.
Mark = tuple[str | CountsAs | AddedTo, int, int]
# How many dice have been thrown, and how many parts have been rolled.
Place = tuple[int, int]
# A mechanic, its value and its label, then the places where its roll began and ended.
RolledPart = tuple[Any, Any, str | None, int, int, int, int]


class SecretLabel(str):
    """The label of dice that nobody may see. Its type marks it, so no text can pass for one."""

    __slots__ = ()


class Chosen(NamedTuple):
    """Stands in the record where a mechanic would, for a choice."""

    by: object


class Tray(Budget):
    """Draws dice from a source, within the limits, and notes what becomes of them."""

    advice = "Roll fewer dice"
    label: str | None = None
    visibility: Visibility = "public"
    # Goes up whenever the next dice depend on what the last ones showed.
    wave = 0
    # Who makes choices: the policy if it has a say, and otherwise the chooser.
    policy: Policy | None = None
    chooser: Chooser = NO_ANSWERS
    choices: Sequence[Any] = ()
    # The dice of finished rounds that no longer count against the limit.
    spared = 0

    def __init__(self, source: DiceSource, limits: Limits) -> None:
        self.source = source
        self.limits = limits
        self.work = limits.work
        self.thrown = 0
        self.throws: list[Throw] = []
        self.marks: list[Mark] = []
        self.parts: list[RolledPart] = []

    def throw(self, die: Throwable, count: int) -> list[Any]:
        """The faces of so many dice. The list is the record's own, so leave it unchanged."""
        if (die._sides == 1 and die._kind != "card") or not count:
            self.expect(count)
            self.spend(10 + 10 * count)
            return [die._faces[0]] * count
        self.thrown += count
        if self.thrown > self.limits.dice:
            self.expect(self.thrown - self.spared)
        label = self.label if die._label is None else self.within(die._label)
        faces: list[Any] = self.source._positions(die, count, label)
        if not die._numbered:
            faces = [die._faces[position - 1] for position in faces]
        self.throws.append((die, faces, label, self.wave))
        return faces

    def end_round(self, counted_before: int) -> None:
        """From now on a loop's round counts as one die, so that a long battle can be rolled.

        A limit below the default is a cap on the size of the record, and stays one.
        """
        more = self.thrown - self.spared - counted_before - 1
        if more > 0 and self.limits.dice >= DEFAULT_LIMITS.dice:
            self.spared += more
            self.spend(_KEEPING_A_DIE * more)

    def place(self) -> Place:
        return self.thrown, len(self.parts)

    def rolled(self, began: Place, mechanic: object, value: T, label: str | None = None) -> T:
        """Keep the value of a part for `Roll.terms`, and give it back.

        Write `tray.rolled(tray.place(), part, part._roll(tray))`. The tray does not roll the part
        itself, since that would lower how deeply mechanics can nest.
        """
        parts = self.parts
        parts.append((mechanic, value, label, began[0], began[1], self.thrown, len(parts)))
        return value

    def chose(self, decision: Decision[Any], option: object) -> None:
        choices = self.choices = self.choices if isinstance(self.choices, list) else []
        choices.append(self.rolled(self.place(), Chosen(decision.by), option, decision.label))
        self.wave += 1

    def without_choices(self, mechanic: Any) -> Any:
        """Roll a part of a mechanic that can hold no choice, and keep its value for the terms."""
        outer, self.policy = self.policy, NO_CHOICES
        value = self.rolled(self.place(), mechanic, mechanic._roll(self))
        self.policy = outer
        return value

    def hide(self, visibility: Visibility) -> None:
        """Show the roll to no more people than `visibility` allows."""
        self.visibility = max(self.visibility, visibility, key=get_args(Visibility).index)

    def expect(self, dice: int) -> None:
        if dice > self.limits.dice:
            raise self.exceeded("dice", "This roll has too many dice")

    def within(self, label: str) -> str:
        """`label` after those around it. The whole is secret if any part is."""
        if not self.label:
            return label
        joined = f"{self.label}: {label}"
        return SecretLabel(joined) if SecretLabel in (type(self.label), type(label)) else joined


def label_text(text: object) -> str:
    if not isinstance(text, str):
        raise InvalidType(f"A label is text, not {shown(text)}.")
    return text
