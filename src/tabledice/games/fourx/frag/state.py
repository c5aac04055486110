"""Where a fight stands."""

from __future__ import annotations

from typing import Annotated, Any

import attrs

from tabledice.games.fourx.frag.rules import HouseRules, Sheet
from tabledice.play import Between, Masked, Secret

Count = Annotated[int, Between(0)]


@attrs.frozen
class Orders:
    """A unit's dice for one round, and whom it attacks. With no attacks it has no target.

    A unit that `retreats` leaves the fight, if it lives through the round.
    """

    attacks: Count
    defences: Count
    target: str | None
    retreats: bool = False

    def __str__(self) -> str:
        if self.retreats:
            return f"Retreat, Defend {self.defences}"
        at = "" if self.target is None else f" at {self.target}"
        return f"Attack {self.attacks}{at}, Defend {self.defences}"


@attrs.frozen
class Fighter:
    """A fighter's Health (None if removed or `fled`), its sealed orders, and its last ones."""

    sheet: Sheet
    health: Count | None
    orders: Annotated[Orders | Masked | None, Secret("name")] = None
    last: Orders | None = None
    fled: bool = False

    @property
    def name(self) -> str:
        """The name on the sheet."""
        return self.sheet.name


@attrs.frozen
class State:
    """The fight waits for orders. `harmless` counts the latest rounds that could hurt nobody."""

    rules: HouseRules
    fighters: tuple[Fighter, ...]
    rounds: Count = 0
    harmless: Count = 0

    @property
    def in_play(self) -> list[Fighter]:
        """The units that have neither been removed nor fled, in seat order."""
        return [unit for unit in self.fighters if unit.health is not None]

    @property
    def waiting(self) -> list[str]:
        """The players who have yet to seal a split."""
        return [unit.name for unit in self.in_play if unit.orders is None and not unit.sheet.npc]

    def fighter(self, name: str) -> Fighter:
        """The unit with this name."""
        return {unit.name: unit for unit in self.fighters}[name]

    def foes(self, name: str) -> list[str]:
        """Whom this unit may attack."""
        sheet = self.fighter(name).sheet
        return [unit.name for unit in self.in_play if sheet.is_foe(unit.sheet)]

    def splits(self, name: str) -> range:
        """How many points this player may put on Attack."""
        last = self.fighter(name).last
        if self.rules.split_once and last:
            return range(last.attacks, last.attacks + 1)
        return range(self.rules.points + 1)


def retreating(points: int) -> Orders:
    """The orders of a unit that leaves."""
    return Orders(0, points, None, retreats=True)


def with_fighter(state: State, name: str, **changes: Any) -> State:
    """The state with changes to one unit."""
    units = (attrs.evolve(u, **changes) if u.name == name else u for u in state.fighters)
    return attrs.evolve(state, fighters=tuple(units))
