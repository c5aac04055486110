"""Questions that designers ask, each in tabledice as first written and in a peer as best we can.

A question is a function of the same name in both modules, and both take the same arguments.
"""

from __future__ import annotations

from typing import NamedTuple


class Question(NamedTuple):
    """`usual` are the arguments that are timed, and `small` those that the tests check."""

    title: str
    name: str
    usual: tuple[int, ...]
    small: tuple[int, ...]


# Asked of `odds` and `odds_in_icepool`.
ODDS = [
    Question("Four greatsword attacks with advantage", "greatsword_round", (4,), (2,)),
    Question("The best six of seven ability scores", "best_abilities", (7, 6), (3, 2)),
    Question("Raises from a d10 and a wild die", "raises", (10,), (4,)),
    Question("Roll ten exploding d10 and keep five", "roll_and_keep", (10, 5), (3, 2)),
    Question("Nine d10, three of them hunger dice", "hunger_dice", (9, 3), (4, 2)),
    Question("Ten d6, pushed", "pushed_roll", (10,), (3,)),
    Question("Four guns: shots, hits, wounds, saves, damage", "shooting_phase", (4,), (1,)),
    Question("16d6 against 12d6, with a limit and glitches", "limited_hits", (16, 12), (8, 3)),
    Question("The best set in 10d10", "best_set", (10,), (4,)),
    Question("The best two of eight mixed dice, and the 1s", "best_two_and_ones", (2,), (1,)),
    Question("A pair among 4d6 that makes 6, 7 or 8", "pair_in_range", (6, 8), (2, 3)),
    Question("Death saves", "death_saves", (3,), (2,)),
    Question("Three dice against two, 20 armies a side", "invasion", (20, 20), (4, 3)),
    Question("A duel from 30 hit points", "duel", (30,), (8,)),
    Question("90 hit points after six attacks", "hit_points_left", (90, 6), (20, 2)),
    Question("Throws of 2d6 to cross 80 spaces", "throws_to_cross", (80,), (15,)),
    Question("Eight narrative dice of three kinds", "narrative_dice", (3, 2, 3), (1, 1, 2)),
    Question("Twelve rolls on a loot table", "loot", (12,), (3,)),
    Question("Six ability scores that total 75 or more", "strong_abilities", (6, 75), (2, 25)),
    Question("10d6, up to four low dice rerolled", "some_rerolled", (10, 4), (4, 2)),
    Question("Six attack dice, two blanks rerolled", "blanks_rerolled", (6, 2), (3, 1)),
    Question("The lowest and highest of eight mixed dice", "both_ends", (2,), (1,)),
    Question("12d12, each face scored once", "each_face_once", (12,), (3,)),
    Question("8d6 cancelled by 6d6", "uncancelled", (8, 6), (3, 2)),
    Question("4d20 against 3d20, each under a skill", "opposed_under", (4, 3), (2, 1)),
    Question("Lands and a combination in 10 cards of 60", "lands_and_combination", (10,), (3,)),
    Question("High-card points in 13 cards", "bridge_points", (13,), (3,)),
    Question("Poker hands", "poker_hands", (5,), (3,)),
    Question("Safe cards before the second bad one", "safe_cards", (44, 5), (6, 3)),
    Question("Two cards against three from one deck", "higher_hand", (2, 3), (1, 2)),
    Question("A dealer who draws to 17", "dealer", (17,), (8,)),
]

# Asked of `play` and `play_by_hand`.
PLAY = [
    Question("A d6 with two rerolls", "best_of_rerolls", (2,), (1,)),
    Question("Two bonus d8 over five checks", "bonus_dice", (5, 2), (3, 1)),
    Question("Ten points of willpower over six tests", "willpower", (6, 10), (3, 4)),
    Question("A full house in three throws", "full_house", (3,), (2,)),
    Question("Threes, with five dice", "threes", (5,), (3,)),
    Question("Shut the Box, with nine tiles", "shut_the_box", (9,), (5,)),
    Question("Drawing until a number repeats", "draw_or_stop", (10,), (5,)),
    Question("One defending die or two, 12 armies a side", "best_defence", (12, 12), (4, 3)),
    Question("Pig alone to 100, in the fewest turns", "pig_alone", (100,), (25,)),
    Question("Pig for two to 40, in floats", "pig_for_two", (40,), (10,)),
]

# A title, the module, the question, and its arguments at the usual size and at ten times that.
GROWTH = [
    ("A procedure: four greatsword attacks", "odds", "greatsword_round", (4,), (40,)),
    ("A procedure: ten d6, pushed", "odds", "pushed_roll", (10,), (100,)),
    ("A procedure: four guns", "odds", "shooting_phase", (4,), (40,)),
    ("A procedure: 16d6 against 12d6", "odds", "limited_hits", (16, 12), (160, 120)),
    ("A loop: 20 armies a side", "odds", "invasion", (20, 20), (200, 200)),
    ("A loop: a duel from 30 hit points", "odds", "duel", (30,), (300,)),
    ("Solved: two bonus d8 over five checks", "play", "bonus_dice", (5, 2), (50, 20)),
    ("Solved: ten points over six tests", "play", "willpower", (6, 10), (60, 100)),
    ("Solved: a full house in three throws", "play", "full_house", (3,), (30,)),
    ("Solved: 12 armies a side", "play", "best_defence", (12, 12), (120, 120)),
    ("Solved: Pig alone to 100", "play", "pig_alone", (100,), (1000,)),
]

# The successes and advantages on each side of three narrative dice.
ABILITY = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]
PROFICIENCY = [(0, 0), (0, 1), *[(1, 0), (1, 1)] * 3, *[(2, 0), (0, 2)] * 2]
DIFFICULTY = [(0, 0), (-1, 0), (-2, 0), *[(0, -1)] * 3, (0, -2), (-1, -1)]
