"""The law of every mechanic: rolling it every way that the dice can fall gives its odds."""

from __future__ import annotations

import heapq
import itertools
from fractions import Fraction
from typing import Any

from tabledice import Limits, Mechanic
from tabledice._graph.graph import ChoiceOpen
from tabledice._values.plain import shown, whole
from tabledice._values.repeated import repeats
from tabledice.errors import DiceNeeded, InvalidType, InvalidValue, LawBroken


def law(holds: object, statement: str, case: object = "") -> None:
    if not holds:
        raise LawBroken(f"Broken law: {statement}. {case}".rstrip())


def check_mechanic(
    mechanic: Mechanic[Any], *, max_rolls: int = 20_000, limits: Limits | None = None
) -> Fraction:
    """Roll every sequence of faces, likeliest first, and compare the values with `odds()`.

    Raises `LawBroken` if they differ. Returns the chance of the sequences that `max_rolls` left
    untried: if it is 0 the odds are proved, and otherwise each is right to within that much.
    """
    if not isinstance(mechanic, Mechanic):
        raise InvalidType(f"check_mechanic takes a Mechanic, not {shown(mechanic)}.")
    try:
        odds = mechanic.odds(limits=limits)
    except ChoiceOpen:
        raise InvalidValue(
            "This mechanic leaves a choice open, so it has no odds to check. Check it with the "
            "choices made: check_mechanic(solve(mechanic)), or "
            "check_mechanic(mechanic.played(policy))."
        ) from None
    rolled: dict[Any, Fraction] = {}
    order = itertools.count()
    untried: list[tuple[Fraction, int, list[object]]] = [(Fraction(-1), next(order), [])]
    for _ in range(whole(max_rolls, "max_rolls", 1)):
        if not untried:
            break
        rank, _, faces = heapq.heappop(untried)
        try:
            value = mechanic.roll(faces=faces, limits=limits).value
        except DiceNeeded as needed:
            for face, sides in repeats(needed.faces).items():
                heapq.heappush(untried, (rank * sides / needed.sides, next(order), [*faces, face]))
        else:
            rolled[value] = rolled.get(value, 0) - rank
    left = 1 - sum(rolled.values(), Fraction(0))
    for value, chance in rolled.items():
        law(
            chance <= odds[value] <= chance + left,
            "rolling every sequence of faces gives the odds",
            f"{shown(value)} is rolled with chance {chance}, but its odds are {odds[value]}.",
        )
    return left
