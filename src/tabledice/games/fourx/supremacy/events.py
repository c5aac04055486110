"""What can happen in a battle, each told in a sentence."""

from __future__ import annotations

from tabledice.games.fourx.supremacy.rules import Units
from tabledice.play import Event, event

__all__ = ["BrokeOff", "Fought", "Held", "Hit", "Invaded", "Readied", "Removed", "Stranded"]


@event("{attacker} attacks with {attackers}. {defender} defends with {defenders}.")
class Invaded(Event):
    attacker: str
    attackers: Units
    defender: str
    defenders: Units


@event("{side} is ready to fight.")
class Readied(Event):
    side: str


@event("Both sides fire in round {round}.", gist=None)
class Fought(Event):
    round: int


@event("Every attack is stopped.", gist="no losses")
class Held(Event):
    """A round ended with no losses."""


@event("{side} must remove {units:unit/units}.", gist="{side} takes losses")
class Hit(Event):
    side: str
    units: int


@event("{side} loses {units}.", gist=None)
class Removed(Event):
    side: str
    units: Units


@event("{side} loses {units} for want of a carrier.")
class Stranded(Event):
    side: str
    units: Units


@event("{side} breaks off.")
class BrokeOff(Event):
    side: str


ALL = tuple(globals()[name] for name in __all__)
