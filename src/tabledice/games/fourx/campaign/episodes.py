"""The Episode: the order in which a mission's story is told."""

from __future__ import annotations

import attrs


@attrs.frozen
class EpisodePart:
    """One of an Episode's five parts, and its scenes in order."""

    name: str
    scenes: tuple[str, ...]


def episode() -> tuple[EpisodePart, ...]:
    """The five parts of an Episode, in order.

    The notes count five parts but list eight scenes, so the grouping and the parts' names are ours.
    """
    return (
        EpisodePart("Briefing", ("A message brings a new mission.", "The opening theme plays.")),
        EpisodePart("Landing", ("The party beams down, blunders, and loses a red shirt.",)),
        EpisodePart(
            "Discovery",
            ("The government's secrets come out.", "The party comes to feel for the underdog."),
        ),
        EpisodePart(
            "Showdown",
            ("The two sides come to blows.", "The mystery and the problem are both solved."),
        ),
        EpisodePart("Report", ("The mission is written up, and the credits roll.",)),
    )
