"""mem:RE, Tobie Abad's game of spies with rewritable skills. This module is unofficial.

Agents move dots between Stats in the middle of a Mission, and risk more of their memory each time.
"""

from tabledice.games.memre import events
from tabledice.games.memre.actions import (
    Attempt,
    Buy,
    CallTest,
    CompleteMission,
    Equip,
    FailMission,
    Format,
    Injure,
    KeepRecognition,
    Lose,
    Recall,
    Suffer,
)
from tabledice.games.memre.game import MemRe
from tabledice.games.memre.mechanics import ActionOutcome, RecallOutcome, action, recall
from tabledice.games.memre.risks import risky_test
from tabledice.games.memre.rules import GM, Equipment, HouseRules, Mission, Setup, Sheet
from tabledice.games.memre.state import Agent, State, Tally, Task

__all__ = [
    "GM",
    "ActionOutcome",
    "Agent",
    "Attempt",
    "Buy",
    "CallTest",
    "CompleteMission",
    "Equip",
    "Equipment",
    "FailMission",
    "Format",
    "HouseRules",
    "Injure",
    "KeepRecognition",
    "Lose",
    "MemRe",
    "Mission",
    "Recall",
    "RecallOutcome",
    "Setup",
    "Sheet",
    "State",
    "Suffer",
    "Tally",
    "Task",
    "action",
    "events",
    "recall",
    "risky_test",
]
