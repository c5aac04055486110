"""What the agents and the GM may do."""

from tabledice.games.memre.actions.agents import Attempt as Attempt
from tabledice.games.memre.actions.agents import Buy as Buy
from tabledice.games.memre.actions.agents import Format as Format
from tabledice.games.memre.actions.agents import KeepRecognition as KeepRecognition
from tabledice.games.memre.actions.agents import Lose as Lose
from tabledice.games.memre.actions.agents import Recall as Recall
from tabledice.games.memre.actions.agents import Suffer as Suffer
from tabledice.games.memre.actions.gm import CallTest as CallTest
from tabledice.games.memre.actions.gm import CompleteMission as CompleteMission
from tabledice.games.memre.actions.gm import Equip as Equip
from tabledice.games.memre.actions.gm import FailMission as FailMission
from tabledice.games.memre.actions.gm import Injure as Injure

ALL = (
    Format,
    Buy,
    Recall,
    Attempt,
    Suffer,
    Lose,
    CallTest,
    Injure,
    Equip,
    CompleteMission,
    FailMission,
    KeepRecognition,
)
