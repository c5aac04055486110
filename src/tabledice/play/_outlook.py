"""A preview cut down to one line."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Literal

import attrs

from tabledice import Limits, Mechanic
from tabledice._odds.distribution import total_of, weights_of
from tabledice._text.words import percent_text
from tabledice.errors import DiceNeeded, Hidden, LimitExceeded
from tabledice.play._moves import Event

_MOST_SHOWN = 4
_BRIEF = Limits(dice=1_000, outcomes=2_000, work=1_000_000)


@attrs.frozen
class Outlook:
    """The odds of an action in brief.

    `status` is "certain" (no dice), "chance", "hidden" (it depends on a secret) or
    "too large" (to count at once). `chances` pairs the gist of each of the likeliest events that
    may or may not happen with its chance. Several may happen together.
    `more_chances` counts those left out.
    """

    status: Literal["certain", "chance", "hidden", "too large"]
    chances: tuple[tuple[str, Fraction], ...] = ()
    more_chances: int = 0

    def __str__(self) -> str:
        if self.chances:
            parts = [_chance_text(gist, chance) for gist, chance in self.chances]
            return "; ".join(parts + [f"{self.more_chances} more"] * (self.more_chances > 0))
        return {
            "certain": "",
            "chance": "up to the dice",
            "hidden": "depends on a secret",
            "too large": "too many outcomes to count",
        }[self.status]


def _chance_text(gist: str, chance: Fraction) -> str:
    # Without the colon, "throws 2 5.56%" runs two numbers together.
    colon = ":" if gist[-1:].isdigit() else ""
    return f"{gist}{colon} {percent_text(chance.numerator, chance.denominator)}"


def _brief(limits: Limits | None) -> Limits:
    caps = attrs.asdict(_BRIEF).items()
    return Limits(**{name: min(cap, getattr(limits or _BRIEF, name)) for name, cap in caps})


def summarise(effect: Mechanic[tuple[Event, ...]], limits: Limits | None) -> Outlook:
    """The outlook of an action, given the events that the player would be told."""
    try:
        with suppress(DiceNeeded):
            effect.roll(faces=[], limits=limits)
            return Outlook("certain")
        preview = effect.odds(limits=_brief(limits))
    except Hidden:
        return Outlook("hidden")
    except LimitExceeded:
        return Outlook("too large")
    weights: dict[str, int] = {}
    for events, weight in weights_of(preview).items():
        for gist in dict.fromkeys(event.gist() for event in events):
            if gist is not None:
                weights[gist] = weights.get(gist, 0) + weight
    uncertain = [gist for gist, weight in weights.items() if weight < total_of(preview)]
    uncertain.sort(key=lambda gist: (-weights[gist], gist))
    # An action that is sure to succeed should say so.
    gists = uncertain or list(weights)
    chances = tuple(
        (gist, Fraction(weights[gist], total_of(preview))) for gist in gists[:_MOST_SHOWN]
    )
    return Outlook("chance", chances, len(gists) - len(chances))
