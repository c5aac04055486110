"""Checks for anyone's mechanic or game, and Hypothesis strategies to test them with."""

from tabledice.testing._conformance import check_game
from tabledice.testing._coverage import Unreached
from tabledice.testing._laws import check_mechanic
from tabledice.testing._strategies import dice, legal_moves, mechanics, pools, rolls, sessions

__all__ = [
    "Unreached",
    "check_game",
    "check_mechanic",
    "dice",
    "legal_moves",
    "mechanics",
    "pools",
    "rolls",
    "sessions",
]
