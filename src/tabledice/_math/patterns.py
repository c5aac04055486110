"""Sets and straights among `n` fair dice that are all alike, as weights out of `sides**n`."""

from __future__ import annotations

from itertools import pairwise
from math import comb
from operator import sub


def largest_sets(n: int, sides: int) -> dict[int, int]:
    """The most dice that show one face."""
    least = -(-n // sides)
    within = [_within(n, sides, most) for most in range(least, n + 1)]
    return dict(enumerate(map(sub, within, [0, *within]), least))


def _within(n: int, sides: int, most: int) -> int:
    """The throws in which no face shows more than `most` times.

    One more die spoils such a throw only by joining a full set. So with s faces,
    ways(s, m + 1) = s * (ways(s, m) - comb(m, most) * ways(s - 1, m - most)).
    """
    full_sets = min(n // (most + 1), sides)
    choices = [comb(m, most) for m in range(most, n)]
    fewer: list[int] = []
    for faces in range(sides - full_sets, sides + 1):
        dice = n - (sides - faces) * (most + 1)
        ways = [last := 1] + [last := last * faces for _ in range(min(most, dice))]
        ways += [last := faces * (last - c * w) for c, w in zip(choices, fewer, strict=False)]
        fewer = ways + [0] * (dice + 1 - len(ways))
    return last


def longest_straights(n: int, sides: int) -> dict[int, int]:
    """The longest run of faces that all show, where the faces are consecutive."""
    most = min(n, sides)
    # The throws that show every one of k given faces, and no other: the kth difference of k**n.
    showing, powers = [], [faces**n for faces in range(most + 1)]
    while powers:
        showing.append(powers[0])
        powers = [after - before for before, after in pairwise(powers)]
    within = [
        sum([ways * _spread(faces, sides, run) for faces, ways in enumerate(showing)])
        for run in range(most + 1)
    ]
    return {run: ways for run, ways in enumerate(map(sub, within, [0, *within])) if ways}


def _spread(faces: int, sides: int, run: int) -> int:
    """The ways to choose so many faces with no run longer than `run`.

    The faces left out part the others into runs. Inclusion and exclusion counts out long ones.
    """
    missing = sides - faces
    ways = 0
    for long in range(min(faces // (run + 1), missing + 1) + 1):
        term = comb(missing + 1, long) * comb(sides - long * (run + 1), missing)
        ways += -term if long % 2 else term
    return ways
