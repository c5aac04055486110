"""One face of a walk, for each thing that can be carried along it: states, sums and pairs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from tabledice._math.folds import Fold
from tabledice._math.walks import Left, Move

Moves = Mapping[Left, list[Move]]
# For what is left, the weight of each state of a fold.
Tables = dict[Left, dict[Any, int]]
# For what is left, the lowest sum so far, and the weights from it up packed in one integer.
Sums = dict[Left, tuple[int, int]]
# For what each side has left and how far ours is ahead, the weights of the scores, packed.
Scores = dict[tuple[Left, Left, int], int]


def step_states(
    tables: Tables, moves: Moves, fold: Fold, face: Any, following: Tables
) -> Iterator[int]:
    """Fill `following`, one count at a time. Yields how many states each count stepped."""
    by_count: dict[Any, list[tuple[dict[Any, int], int, Left]]] = {}
    for left, table in tables.items():
        for count, ways, after in moves[left]:
            by_count.setdefault(count, []).append((table, ways, after))
    for count, alike in by_count.items():
        states: dict[Any, int] = {}
        for table, _, _ in alike:
            states.update(table)
        stepped = fold.stepped(states, face, count) if count else fold.skipped(states, face)
        becomes = dict(zip(states, stepped, strict=True))
        for table, ways, after in alike:
            target = following.setdefault(after, {})
            for state, weight in table.items():
                state = becomes[state]
                target[state] = target.get(state, 0) + weight * ways
        yield len(states)


def step_sums(tables: Sums, moves: Moves, points: int, slot: int) -> Sums:
    following: Sums = {}
    for left, (lowest, packed) in tables.items():
        for count, ways, after in moves[left]:
            start, sums = lowest + count * points, packed * ways
            if after in following:
                other_start, other = following[after]
                if other_start < start:
                    start, sums = other_start, other + (sums << (start - other_start) * slot)
                else:
                    sums += other << (other_start - start) * slot
            following[after] = (start, sums)
    return following


def step_pairs(
    tables: Scores, ours: Moves, theirs: Moves, win: int, loss: int, draw: int
) -> Scores:
    """Two pools from the highest face down, paired die for die. A result shifts the scores by so
    many bits.

    The lead is how many more of our dice than of theirs have shown. Each of those waits for an
    opponent, and beats any that comes at a later face. Our dice show first, and then theirs.
    """
    halfway: dict[tuple[Left, Left, int, int], int] = {}
    for (our, their, lead), scores in tables.items():
        waiting, behind = (lead, 0) if lead > 0 else (0, -lead)
        for count, ways, after in ours[our]:
            lost = count if count < behind else behind
            half = (after, their, lead + count, waiting)
            halfway[half] = halfway.get(half, 0) + (scores * ways << lost * loss)
    following: Scores = {}
    for (our, their, lead, waiting), scores in halfway.items():
        ahead = lead if lead > 0 else 0
        for count, ways, after in theirs[their]:
            if count <= waiting:
                shift = count * win
            else:
                shift = waiting * win + ((count if count < ahead else ahead) - waiting) * draw
            key = (our, after, lead - count)
            following[key] = following.get(key, 0) + (scores * ways << shift)
    return following
