"""Encounters and Missions, rolled on tables that the caller fills."""

from __future__ import annotations

import bisect
import functools
import itertools
from collections.abc import Sequence
from typing import Literal

import attrs

from tabledice import Mechanic, constant, d
from tabledice.errors import InvalidType, InvalidValue
from tabledice.games.fourx._arguments import by_identity, record, test
from tabledice.play import whole_number

EncounterKind = Literal["nothing", "event", "combat", "mission"]


@attrs.frozen
class Row:
    """A line of a table, which takes up `weight` faces of the table's die.

    Its `points` are gained when it comes up, if its `check` is passed or it has none.
    """

    name: str
    weight: int = attrs.field(default=1, kw_only=True)
    points: int = attrs.field(default=0, kw_only=True)
    check: Mechanic[bool] | None = attrs.field(default=None, kw_only=True, eq=by_identity)

    def __attrs_post_init__(self) -> None:
        record(self.name, "name", str)
        whole_number(self.weight, "weight", 1)
        whole_number(self.points, "points", None)
        if self.check is not None:
            test(self.check, "check")


@attrs.frozen
class Encounter:
    """What came up, whether its check was `passed` (None if it had none), and the points gained."""

    kind: EncounterKind
    name: str
    passed: bool | None = None
    points: int = 0


def encounter(
    *, nothing: int, events: Sequence[Row | str] = (), combats: Sequence[Row | str] = ()
) -> Mechanic[Encounter]:
    """Nothing, a Random Event or a Combat. A row may be just a name.

    One die is thrown. Its lowest `nothing` faces are quiet; then come the events, then the combats.
    """
    quiet = [Row("nothing happens", weight=nothing)] if whole_number(nothing, "nothing") else []
    rows = _rows("nothing", quiet) + _rows("event", events) + _rows("combat", combats)
    return _rolled_on(rows).label("encounter")


def mission(missions: Sequence[Row | str]) -> Mechanic[Encounter]:
    """The Mission that a piece rolls after a move, and how it goes. A row may be just a name."""
    return _rolled_on(_rows("mission", missions)).label("mission")


def _rows(kind: EncounterKind, table: Sequence[Row | str]) -> list[tuple[EncounterKind, Row]]:
    if not isinstance(table, list | tuple):
        raise InvalidType(f"{kind}s must be a list of names or Rows, not a {type(table).__name__}.")
    rows = (Row(row) if isinstance(row, str) else row for row in table)
    return [(kind, record(row, f"Each of the {kind}s", Row)) for row in rows]


def _rolled_on(rows: list[tuple[EncounterKind, Row]]) -> Mechanic[Encounter]:
    if not rows:
        raise InvalidValue("The table is empty. The notes give none, so fill it with your own.")
    last_faces = tuple(itertools.accumulate(row.weight for _, row in rows))
    place = d(last_faces[-1]).map(functools.partial(bisect.bisect_left, last_faces))
    return place.then(tuple(_met(kind, row) for kind, row in rows).__getitem__)


def _met(kind: EncounterKind, row: Row) -> Mechanic[Encounter]:
    if row.check is None:
        return constant(Encounter(kind, row.name, None, row.points))
    return row.check.label("check").map(functools.partial(_checked, kind, row))


def _checked(kind: EncounterKind, row: Row, passed: bool) -> Encounter:
    return Encounter(kind, row.name, passed, row.points if passed else 0)
