"""What the daleks and the Doctor may do, and what a Story Token buys."""

from tabledice.games.exterminate.actions.daleks import Attempt as Attempt
from tabledice.games.exterminate.actions.daleks import BeNice as BeNice
from tabledice.games.exterminate.actions.daleks import Complete as Complete
from tabledice.games.exterminate.actions.daleks import Declare as Declare
from tabledice.games.exterminate.actions.daleks import HoldFire as HoldFire
from tabledice.games.exterminate.actions.daleks import Recharge as Recharge
from tabledice.games.exterminate.actions.daleks import ShootFirst as ShootFirst
from tabledice.games.exterminate.actions.daleks import UnblockSink as UnblockSink
from tabledice.games.exterminate.actions.deal import WriteObjectives as WriteObjectives
from tabledice.games.exterminate.actions.doctor import Attack as Attack
from tabledice.games.exterminate.actions.doctor import CallCheck as CallCheck
from tabledice.games.exterminate.actions.doctor import MoveOn as MoveOn
from tabledice.games.exterminate.actions.doctor import PlaceTarget as PlaceTarget
from tabledice.games.exterminate.actions.doctor import Refuse as Refuse
from tabledice.games.exterminate.actions.doctor import RollDifficulty as RollDifficulty
from tabledice.games.exterminate.actions.doctor import RollInitiative as RollInitiative
from tabledice.games.exterminate.actions.story import CounterEvent as CounterEvent
from tabledice.games.exterminate.actions.story import Countermand as Countermand
from tabledice.games.exterminate.actions.story import CountermandAttack as CountermandAttack
from tabledice.games.exterminate.actions.story import CountermandCheck as CountermandCheck
from tabledice.games.exterminate.actions.story import CountermandRefusal as CountermandRefusal
from tabledice.games.exterminate.actions.story import CountermandTarget as CountermandTarget
from tabledice.games.exterminate.actions.story import CreateEvent as CreateEvent
from tabledice.games.exterminate.actions.story import RerollDifficulty as RerollDifficulty

ALL = (
    Declare,
    UnblockSink,
    BeNice,
    Recharge,
    ShootFirst,
    HoldFire,
    Attempt,
    Complete,
    RollInitiative,
    RollDifficulty,
    Refuse,
    CallCheck,
    Attack,
    PlaceTarget,
    MoveOn,
    RerollDifficulty,
    CreateEvent,
    CounterEvent,
    Countermand,
    CountermandCheck,
    CountermandAttack,
    CountermandRefusal,
    CountermandTarget,
    WriteObjectives,
)
