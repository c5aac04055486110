"""Everyone is John, a house variant of Michael Sullivan's game. This module is unofficial.

The players are voices in John's head. They bid willpower to control him, and score by steering
him towards their ambitions.
"""

from tabledice.games.john import events
from tabledice.games.john.actions import (
    Achieve,
    Attempt,
    Bid,
    CallBid,
    CallTest,
    Eat,
    Injure,
    Perish,
    Sleep,
    WriteAmbitions,
)
from tabledice.games.john.game import John
from tabledice.games.john.mechanics import run_of_tests, task
from tabledice.games.john.rules import STORYTELLER, HouseRules, Setup, Sheet
from tabledice.games.john.state import State, Task, Voice

__all__ = [
    "STORYTELLER",
    "Achieve",
    "Attempt",
    "Bid",
    "CallBid",
    "CallTest",
    "Eat",
    "HouseRules",
    "Injure",
    "John",
    "Perish",
    "Setup",
    "Sheet",
    "Sleep",
    "State",
    "Task",
    "Voice",
    "WriteAmbitions",
    "events",
    "run_of_tests",
    "task",
]
