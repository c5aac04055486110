"""Pools in which only so many dice may be thrown again."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from tabledice._math.pool_sources import PoolSource

# How many dice of each source are left, and how many of each have been taken.
Taking = tuple[tuple[int, ...], tuple[int, ...]]


def take_face(
    cases: Mapping[Taking, int], place: int, source: PoolSource, weight: int, quota: int
) -> Iterator[tuple[Taking, int, int]]:
    """Take the dice of one source that show a face of this weight, until the quota is met.
    Gives each case that follows, how many of those dice are spared, and its ways."""
    for (left, taken), ways in cases.items():
        room, dice = quota - sum(taken), left[place]
        for shown, more in enumerate(source.ways(weight, dice, dice)):
            now = min(shown, room)
            after = (
                (*left[:place], dice - shown, *left[place + 1 :]),
                (*taken[:place], taken[place] + now, *taken[place + 1 :]),
            )
            yield after, shown - now, ways * more


def capped_run(started: int, cap: int, passing: int, failing: int) -> dict[tuple[int, int], int]:
    """The weight of each number of new dice that pass and that fail. The throwing stops when as
    many have failed as were started, or at the cap."""
    runs = {}
    for passes in range(cap - started + 1):
        ways = math.comb(passes + started - 1, passes) * passing**passes * failing**started
        runs[passes, started] = ways * (passing + failing) ** (cap - passes - started)
    for fails in range(started):
        runs[cap - fails, fails] = math.comb(cap, fails) * passing ** (cap - fails) * failing**fails
    return {run: ways for run, ways in runs.items() if ways}


def capped_throws(
    started: int, cap: int, throws: int, passing: int, failing: int
) -> dict[tuple[int, int], int]:
    """The same where the throwing also stops after so many throws."""
    cases = Counter({(0, 0): 1})
    for _ in range(min(throws, cap)):
        before, cases = cases, Counter()
        for (passes, fails), ways in before.items():
            dice = min(started - fails, cap - passes - fails)
            for n in range(dice + 1):
                if more := math.comb(dice, n) * passing**n * failing ** (dice - n):
                    cases[passes + n, fails + dice - n] += ways * more
    return {run: ways * (passing + failing) ** (cap - sum(run)) for run, ways in cases.items()}
