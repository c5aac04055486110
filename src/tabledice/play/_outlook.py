"""A preview cut down to one line."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Literal

import attrs

from tabledice import Limits, Mechanic
from tabledice._text.words import percent_text
from tabledice.errors import DiceNeeded, Hidden, LimitExceeded
from tabledice.play._choices import no_open_choice
from tabledice.play._moves import Event

_MOST_SHOWN = 4
_BRIEF = Limits(dice=1_000, outcomes=2_000, work=1_000_000)


@attrs.frozen
class Outlook:
    """The odds of an action in brief.

    `status` is "certain" (no dice), "chance", "hidden" (it depends on a secret) or
    "too large" (to count at once). `chances` pairs the gist of each of the likeliest events that
    may or may not happen with its chance. `more_chances` counts those left out.

    If two of them can happen together, they `overlap`. If not, they add up to 1 with `otherwise`,
    the chance that none of them happens.
    """

    status: Literal["certain", "chance", "hidden", "too large"]
    chances: tuple[tuple[str, Fraction], ...] = ()
    more_chances: int = 0
    overlap: bool = False
    otherwise: Fraction = Fraction(0)

    def __str__(self) -> str:
        if self.chances:
            parts = [_chance_text(gist, chance) for gist, chance in self.chances]
            if self.overlap:
                parts += [f"{self.more_chances} more"] * (self.more_chances > 0)
                return f"{'; '.join(parts)} (these overlap)"
            if self.otherwise:
                parts.append(_chance_text("otherwise", self.otherwise))
            return "; ".join(parts)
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


@no_open_choice()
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
    told = list(preview.map(_gists).items())
    chances: dict[str, Fraction] = {}
    for gists, chance in told:
        for gist in gists:
            chances[gist] = chances.get(gist, 0) + Fraction(chance)
    uncertain = [gist for gist, chance in chances.items() if chance < 1]
    uncertain.sort(key=lambda gist: (-chances[gist], gist))
    # An action that is sure to succeed should say so.
    worth_telling = uncertain or list(chances)
    shown = {gist: chances[gist] for gist in worth_telling[:_MOST_SHOWN]}
    together = [(len(shown.keys() & gists), Fraction(chance)) for gists, chance in told]
    return Outlook(
        "chance",
        tuple(shown.items()),
        len(worth_telling) - len(shown),
        overlap=any(count > 1 for count, _ in together),
        otherwise=sum((chance for count, chance in together if shown and not count), Fraction(0)),
    )


def _gists(events: tuple[Event, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(gist for event in events if (gist := event.gist()) is not None))
