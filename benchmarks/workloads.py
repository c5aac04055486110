"""The questions that every library is asked."""

from __future__ import annotations

from typing import Any, NamedTuple


class Workload(NamedTuple):
    """`question` names a function in each `with_*` module, which is called with `arguments`."""

    title: str
    question: str
    arguments: tuple[Any, ...]
    large: bool = False


RACE = [
    Workload("Sum of 100d6", "total", (100, 6)),
    Workload("Sum of 1000d6", "total", (1000, 6), large=True),
    Workload("Sum of 100d100", "total", (100, 100), large=True),
    Workload("Best 10 of 50d10", "best", (10, [(50, 10)])),
    Workload("Best 50 of 100d20", "best", (50, [(100, 20)]), large=True),
    Workload("Best 3 of 4d6", "best", (3, [(4, 6)])),
    Workload("Best 5 of 5d12+5d10+5d8+5d6", "best", (5, [(5, 12), (5, 10), (5, 8), (5, 6)])),
    Workload("Ten exploding d6, depth 9", "exploding", (10, 6, 9)),
    Workload("Successes (8+) in 200d10", "successes", (200, 10, 8)),
    Workload("60d6 against 80d6, net successes", "net_successes", (60, 80)),
    Workload("Largest set in 30d10", "largest_set", (30, 10)),
    Workload("Longest straight in 20d10", "longest_straight", (20, 10)),
    Workload("Three readings of 30d6", "three_readings", (30, 6), large=True),
    Workload("Sorted pairs, 5d6 against 5d6", "sorted_pairs", (5, 5, 6)),
    Workload("Supremacy, 4 a side", "supremacy", (4,)),
    Workload("Supremacy, 8 a side", "supremacy", (8,)),
    Workload("Supremacy, 12 a side", "supremacy", (12,), large=True),
]

# Raced too, but outside the geometric mean.
EXTRAS = [
    Workload("A user's fold: score of the sets in 20d6", "set_score", (20, 6)),
    Workload("States that recur: a d6 tug of war over 60 spaces", "tug_of_war", (60,)),
]

# Each beside the same with ten times the dice, units or spaces.
GROWTH = [
    ("Sum of 1000d6", "total", (1000, 6), (10_000, 6)),
    ("Sum of 100d100", "total", (100, 100), (1000, 100)),
    ("Best 10 of 50d10", "best", (10, [(50, 10)]), (100, [(500, 10)])),
    ("Best 50 of 100d20", "best", (50, [(100, 20)]), (500, [(1000, 20)])),
    (
        "Best 5 of 5d12+5d10+5d8+5d6",
        "best",
        (5, [(5, 12), (5, 10), (5, 8), (5, 6)]),
        (50, [(50, 12), (50, 10), (50, 8), (50, 6)]),
    ),
    ("Ten exploding d6, depth 9", "exploding", (10, 6, 9), (100, 6, 9)),
    ("Successes in 200d10", "successes", (200, 10, 8), (2000, 10, 8)),
    ("60d6 against 80d6", "net_successes", (60, 80), (600, 800)),
    ("Largest set in 30d10", "largest_set", (30, 10), (300, 10)),
    ("Longest straight in 20d10", "longest_straight", (20, 10), (200, 10)),
    ("Three readings of 30d6", "three_readings", (30, 6), (300, 6)),
    ("Sorted pairs, 5d6 against 5d6", "sorted_pairs", (5, 5, 6), (50, 50, 6)),
    ("Supremacy, 4 a side", "supremacy", (4,), (40,)),
    ("A user's fold over 20d6", "set_score", (20, 6), (200, 6)),
    ("13 cards of 52, their ranks added", "card_total", (13, 1), (130, 10)),
    ("Three counts in 10 cards of 60", "opening_hand", (10, 1), (100, 10)),
    ("Sets and suits in 2 cards", "sets_and_suits", (2,), (20,)),
    ("Eight symbol dice", "symbol_total", (8,), (80,)),
    ("3d6 cancelled by 3d6, added", "cancelled_total", (3,), (30,)),
    ("Tug of war over 60 spaces", "tug_of_war", (60,), (600,)),
]

# Work on long numbers, which the `fast` extra speeds up.
LONG = [
    Workload("100 totals of the best 2 of 3d100", "totals_of_best", (100, 2, 3, 100)),
    Workload("Twenty totals of the best 10 of 20d100", "totals_of_best", (20, 10, 20, 100)),
    Workload("Five totals of the best 50 of 100d20", "totals_of_best", (5, 50, 100, 20)),
    Workload("Supremacy, 24 a side", "supremacy", (24,)),
]


def add_set(score: int, face: int, count: int) -> int:
    """The user's fold: a face that shows three times or more scores its value."""
    return score + face if count >= 3 else score


def tug(position: int, face: int) -> int:
    """1 to 3 pull one way by that much; 4 to 6 pull the other by 1 to 3."""
    return position + (face - 3 if face > 3 else -face)
