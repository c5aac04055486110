"""What a reader of some odds must be told about how they were counted."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple


class Notes(NamedTuple):
    """The depths at which explosions were cut, the numbers of rounds at which loops were cut, and
    whether any part was worked out in floats."""

    depths: tuple[int, ...] = ()
    rounds: tuple[int, ...] = ()
    approximate: bool = False

    def merged(self, other: Notes) -> Notes:
        if other is NO_NOTES or other == self:
            return self
        if self is NO_NOTES:
            return other
        return Notes(
            tuple(sorted({*self.depths, *other.depths})),
            tuple(sorted({*self.rounds, *other.rounds})),
            self.approximate or other.approximate,
        )

    def sentences(self) -> list[str]:
        depths, rounds = (" or ".join(f"{n:,}" for n in cut) for cut in (self.depths, self.rounds))
        said = [
            (depths, f"Explosions are cut at depth {depths}, when counted as when rolled."),
            (rounds, f"Loops are cut at round {rounds}, when counted as when rolled."),
            (self.approximate, "These odds are approximate: loops were worked out in floats."),
        ]
        return [sentence for applies, sentence in said if applies]

    def json(self) -> dict[str, Any]:
        return {
            "explosions_cut_at": list(self.depths),
            "rounds_cut_at": list(self.rounds),
            "approximate": self.approximate,
        }


NO_NOTES = Notes()


def all_notes(notes: Iterable[Notes]) -> Notes:
    return reduce(Notes.merged, notes, NO_NOTES)
