"""How much a roll or a count may cost.

Work is counted, never timed, so the same request gets the same answer on every machine.
One unit is roughly a tenth of a microsecond, or four bytes kept.
"""

from __future__ import annotations

from typing import Any, ClassVar

import attrs

from tabledice._values.notes import NO_NOTES, Notes
from tabledice._values.plain import shown, whole
from tabledice.errors import InvalidType, LimitExceeded


def _positive(_limits: object, field: attrs.Attribute[int], value: int) -> None:
    whole(value, f"The {field.name} limit", 1)


@attrs.frozen(kw_only=True)
class Limits:
    """Caps on the dice in a roll, the outcomes in a table, and the work in either.

    The defaults allow about ten seconds. `Limits.CHAT` keeps an answer under one.
    """

    CHAT: ClassVar[Limits]

    dice: int = attrs.field(default=10_000, validator=_positive)
    outcomes: int = attrs.field(default=1_000_000, validator=_positive)
    work: int = attrs.field(default=100_000_000, validator=_positive)


Limits.CHAT = Limits(dice=1_000, outcomes=20_000, work=3_000_000)
DEFAULT_LIMITS = Limits()


def chosen(limits: Limits | None) -> Limits:
    if limits is None:
        return DEFAULT_LIMITS
    if not isinstance(limits, Limits):
        raise InvalidType(f"limits must be a Limits, such as Limits.CHAT, not {shown(limits)}.")
    return limits


class Budget:
    """What is left of the limits during one call, and what that call has learned."""

    # What must be said about the odds now being counted.
    notes: Notes = NO_NOTES
    # What has been counted so far. Nothing is kept from earlier calls, so the work spent never
    # depends on them.
    scope: Any = None
    # False lets loops be worked out in floats.
    exact = True
    advice = "Estimate the odds with sample()"

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.work = limits.work

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise self.exceeded("work", "This takes too much work", self.limits.work - self.work)

    def foresee(self, work: int) -> None:
        """Refuse at once what is sure to run out of work later."""
        if work > self.work:
            self.spend(work)

    def admit(self, outcomes: int) -> None:
        if outcomes > self.limits.outcomes:
            raise self.exceeded("outcomes", "This has too many outcomes to count", outcomes)

    def keep(self, outcomes: int, bits: int) -> None:
        """Pay for a table of weights before it is made."""
        self.admit(outcomes)
        self.spend(outcomes * (3 + bits // 32))

    def note(self, notes: Notes) -> None:
        self.notes = self.notes.merged(notes)

    def cut_at(self, depth: int) -> None:
        self.note(Notes(depths=(depth,)))

    def cut_rounds_at(self, rounds: int) -> None:
        self.note(Notes(rounds=(rounds,)))

    def note_approximate(self) -> None:
        self.note(Notes(approximate=True))

    def meet_secret(self) -> None:
        """A secret roll is about to be counted."""

    def report(self, stage: str, done: int, total: int | None = None) -> None:
        """Long work says here how many states it has been through."""

    def exceeded(self, limit: str, problem: str, needed: int = 0) -> LimitExceeded:
        """`needed` is the least that would do. It is worth saying if it is well past the limit."""
        allowed = getattr(self.limits, limit)
        needs = f", and it needs at least {needed:,}" if allowed * 6 // 5 < needed < 10**18 else ""
        return LimitExceeded(
            f"{problem}: the {limit} limit is {allowed:,}{needs}. "
            f"{self.advice}, or raise it with limits=Limits({limit}=...).",
            limit,
        )


def product_work(bits: int, other_bits: int) -> int:
    """The work in multiplying two integers, as CPython does it: in 30-bit digits, by the
    schoolbook method below 70 digits and by Karatsuba's above."""
    small, large = bits // 30 + 1, other_bits // 30 + 1
    if small > large:
        small, large = large, small
    if small >= 70:
        halvings = (small // 70).bit_length()
        small = 70 * 3**halvings >> halvings
    return 1 + small * large // 60
