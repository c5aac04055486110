"""What can happen in a game, each told in a sentence."""

from __future__ import annotations

from typing import Annotated

import attrs

from tabledice.games.exterminate.rules import Ability
from tabledice.games.exterminate.state import Check, Which
from tabledice.play import Event, Masked, Secret, counted, event

__all__ = [
    "AttackDeferred",
    "AttackDropped",
    "Attacked",
    "CheckOpened",
    "Checked",
    "Completed",
    "Damaged",
    "Dealt",
    "Earned",
    "Ordered",
    "Recharged",
    "Refused",
    "Regenerated",
    "Returned",
    "StorySpent",
    "TargetHit",
    "TargetPlaced",
    "TermsSet",
    "TurnedTo",
    "Wrote",
]


@event("{dalek} writes two Objectives in secret.", gist=None)
class Wrote(Event):
    dalek: str
    objectives: Annotated[tuple[str, str] | Masked, Secret("dalek")]


@event(gist=None)
class Dealt(Event):
    """A dalek got two Objectives. Only their holder is told what they say."""

    dalek: str
    own: Annotated[str | Masked, Secret("dalek")]
    foreign: Annotated[str | Masked, Secret("dalek")]

    def __str__(self) -> str:
        if isinstance(self.own, Masked):
            return f"{self.dalek} holds two secret Objectives."
        return f'{self.dalek} keeps "{self.own}" and draws "{self.foreign}".'


@event(gist=None)
class Regenerated(Event):
    """A player became the Doctor."""

    doctor: str
    first: bool = False

    def __str__(self) -> str:
        if self.first:
            return f"{self.doctor} has the lowest Initiative, and is the first Doctor."
        return f"The Doctor regenerates as {self.doctor}."


@event("{dalek} is a dalek again, with {lives:Life/Lives}.", gist=None)
class Returned(Event):
    dalek: str
    lives: int


@attrs.frozen
class Ordered(Event):
    """Initiative set the order of play."""

    order: tuple[str, ...]

    def __str__(self) -> str:
        return f"The order of play is {', then '.join(self.order)}."

    def gist(self) -> str | None:
        return f"{self.order[0]} first" if len(self.order) > 1 else None


@event("The Doctor turns to {dalek}.", gist=None)
class TurnedTo(Event):
    dalek: str


@event(gist=None)
class CheckOpened(Event):
    """A dalek declared a check, or was called on to make one."""

    dalek: str
    check: Check

    def __str__(self) -> str:
        verb = "must make" if self.check.purpose in ("called", "notice") else "tries"
        return f"{self.dalek} {verb} {check_text(self.check)}."


@event("The Doctor rules it out: {reason}.", gist=None)
class Refused(Event):
    reason: str


@event(gist=None)
class TermsSet(Event):
    """A check's Difficulty and number of dice were settled."""

    dalek: str
    check: Check
    dice: int

    def __str__(self) -> str:
        return f"{self.dalek} has {terms_text(self.check, self.dice)}."


@event(gist="{passed:pass|fail}")
class Checked(Event):
    """A dalek rolled a check, having `spent` Bonus Tokens on it."""

    dalek: str
    spent: int
    passed: bool

    def __str__(self) -> str:
        spending = f"spends {counted(self.spent, 'Bonus Token')} and " if self.spent else ""
        return f"{self.dalek} {spending}{'passes' if self.passed else 'fails'}."


@event(gist=None)
class Earned(Event):
    """A dalek gained tokens."""

    dalek: str
    bonus_tokens: int
    story_tokens: int = 0

    def __str__(self) -> str:
        gains = ((self.bonus_tokens, "Bonus Token"), (self.story_tokens, "Story Token"))
        return f"{self.dalek} earns {' and '.join(counted(*gain) for gain in gains if gain[0])}."


@event("{dalek} is back up to {lives:Life/Lives}.", gist=None)
class Recharged(Event):
    dalek: str
    lives: int


@event("The Doctor gives {target} {lives:Life/Lives}.", gist=None)
class TargetPlaced(Event):
    target: str
    lives: int


@event(gist=None)
class TargetHit(Event):
    """A dalek hit a target. `lives` is what it has left."""

    dalek: str
    target: str
    lives: int

    def __str__(self) -> str:
        if not self.lives:
            return f"{self.dalek} exterminates {self.target}."
        return f"{self.dalek} hits {self.target}, leaving {lives(self.lives)}."


@event(gist=None)
class Attacked(Event):
    """A dalek came under attack. With `immune_to`, the attack cannot harm it."""

    dalek: str
    attacker: str
    dice: int
    sneak: bool
    immune_to: str | None = None

    def __str__(self) -> str:
        how = "ambushed" if self.sneak else "attacked"
        weapon = damage_dice(self.dice)
        if self.immune_to:
            weapon = f"{self.immune_to}, which cannot harm a dalek"
        return f"{self.dalek} is {how} by {self.attacker}, with {weapon}."


@event("The attack by {attacker} waits until {dalek} is a dalek again.", gist=None)
class AttackDeferred(Event):
    dalek: str
    attacker: str


@event("The attack by {attacker} comes to nothing.", gist=None)
class AttackDropped(Event):
    attacker: str


@attrs.frozen
class Damaged(Event):
    """Damage Dice were rolled: the dalek `lost` some Lives, or none, and has `lives` left."""

    dalek: str
    attacker: str
    lost: int
    lives: int

    def __str__(self) -> str:
        if not self.lost:
            return f"{self.dalek} takes no harm from {self.attacker}."
        return f"{self.dalek} loses {lives(self.lost)} to {self.attacker}, leaving {self.lives}."

    def gist(self) -> str:
        return f"{self.dalek} {f'loses {lives(self.lost)}' if self.lost else 'unharmed'}"


@event("{player} spends a Story Token to {use}.", gist=None)
class StorySpent(Event):
    player: str
    use: str


@event(gist=None)
class Completed(Event):
    """A dalek completed an Objective, which everyone may now read."""

    dalek: str
    which: Which
    text: str
    author: str

    def __str__(self) -> str:
        whose = "their own" if self.which == "own" else f"{self.author}'s"
        return f"{self.dalek} completes {whose} Objective: {self.text}."


ALL = tuple(globals()[name] for name in __all__)


def lives(number: int) -> str:
    return counted(number, "Life", "Lives")


def damage_dice(number: int) -> str:
    return counted(number, "Damage Die", "Damage Dice")


def a_check(ability: Ability) -> str:
    """`a Compute check`, `an Operate check`."""
    return f"{'an' if ability[0] in 'eo' else 'a'} {ability.title()} check"


def check_text(check: Check) -> str:
    """`an Operate check (the lift)`."""
    aside = {"nice": "Being Nice to ", "notice": "noticing ", "first shot": "shooting first at "}
    return f"{a_check(check.ability)} ({aside.get(check.purpose, '')}{check.what})"


def terms_text(check: Check, dice: int) -> str:
    """`3 dice against Difficulty 4`."""
    hopeless = "" if check.willing else f", but {check.what} is unwilling"
    return f"{counted(dice, 'die', 'dice')} against Difficulty {check.difficulty}{hopeless}"
