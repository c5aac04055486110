"""FRAG: each round, every unit secretly splits 7 Action Points between Attack and Defend."""

from tabledice.games.fourx.frag import events
from tabledice.games.fourx.frag.actions import Retreat, Split
from tabledice.games.fourx.frag.game import Frag
from tabledice.games.fourx.frag.rules import HouseRules, Setup, Sheet
from tabledice.games.fourx.frag.state import Fighter, Orders, State

__all__ = [
    "Fighter",
    "Frag",
    "HouseRules",
    "Orders",
    "Retreat",
    "Setup",
    "Sheet",
    "Split",
    "State",
    "events",
]
