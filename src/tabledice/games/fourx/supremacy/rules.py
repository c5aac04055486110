"""What a table settles before play: the two forces and the house rules."""

from __future__ import annotations

from typing import Annotated, Literal

import attrs

from tabledice.games.fourx.mechanics.hits import AP_DIE, HitFacesRule
from tabledice.games.fourx.supremacy.mechanics import ATTACKS, DEFENCES, Dice
from tabledice.play import Between, Name, Settings, expect, expect_distinct, listed

NAVY_CARRIES = 3
AIR_FORCE_CARRIES = 1

Arrival = Literal["land", "sea", "air"]

# With these bounds the largest round fits in the default limit of 10,000 dice.
_Count = Annotated[int, Between(0, 80)]
_Dice = Annotated[int, Between(0, 10)]


@attrs.frozen(kw_only=True)
class HouseRules(Settings):
    """Numbers and readings that a table may change. docs/games/fourx.md explains each."""

    hit_faces: HitFacesRule = AP_DIE
    attacks: _Dice = ATTACKS
    defences: _Dice = DEFENCES
    break_off: Literal["either", "attacker", "neither"] = "either"
    armies_stay_aboard: bool = False

    @property
    def dice(self) -> Dice:
        """What each unit rolls."""
        return Dice(self.hit_faces, self.attacks, self.defences)


@attrs.frozen
class Units:
    """Some Armies, Navies and Air Forces."""

    armies: _Count = 0
    navies: _Count = 0
    air_forces: _Count = 0

    @property
    def total(self) -> int:
        """How many units there are, of all kinds."""
        return self.armies + self.navies + self.air_forces

    def __sub__(self, lost: Units) -> Units:
        return Units(
            self.armies - lost.armies, self.navies - lost.navies, self.air_forces - lost.air_forces
        )

    def __str__(self) -> str:
        kinds = (
            (self.armies, "Army", "Armies"),
            (self.navies, "Navy", "Navies"),
            (self.air_forces, "Air Force", "Air Forces"),
        )
        parts = [f"{n} {one if n == 1 else many}" for n, one, many in kinds if n] or ["no units"]
        return listed(parts)

    def holds(self, some: Units) -> bool:
        """Whether `some` can be taken from these."""
        return all(count >= 0 for count in attrs.astuple(self - some))

    def uncarried(self, arrives: Arrival) -> int:
        """How many of the Armies have no place in a carrier, on a journey that needs one."""
        if arrives == "land":
            return 0
        by_sea = self.navies * NAVY_CARRIES if arrives == "sea" else 0
        return max(self.armies - by_sea - self.air_forces * AIR_FORCE_CARRIES, 0)


@attrs.frozen
class Force(Settings):
    """A player's stack. `arrives` is how its Armies reach the battle, and how they would leave.

    By "sea" a Navy carries three and an Air Force one. By "air", only Air Forces carry them.
    """

    name: Name
    armies: _Count = 0
    navies: _Count = 0
    air_forces: _Count = 0
    arrives: Arrival = "land"

    def check(self) -> None:
        expect(self.units.total, "armies", "a force needs at least one Army, Navy or Air Force.")
        spare = self.units.uncarried(self.arrives)
        carriers = f"an Air Force carries {AIR_FORCE_CARRIES}"
        if self.arrives == "sea":
            carriers = f"a Navy carries {NAVY_CARRIES} and {carriers}"
        expect(
            not spare,
            "armies",
            f"only {self.armies - spare} can arrive by {self.arrives}, as {carriers}.",
        )

    @property
    def units(self) -> Units:
        """What it starts with."""
        return Units(self.armies, self.navies, self.air_forces)


@attrs.frozen
class Setup(Settings):
    """Two stacks in adjacent spaces, and the rules that they fight by."""

    attacker: Force
    defender: Force
    house_rules: HouseRules = attrs.Factory(HouseRules)

    def check(self) -> None:
        expect_distinct("defender.name", [self.attacker.name, self.defender.name])


EXAMPLE = Setup(
    Force("Ada", armies=3, navies=1, air_forces=1, arrives="sea"),
    Force("Ben", armies=3, air_forces=1),
)
OTHER_EXAMPLES = (
    Setup(EXAMPLE.attacker, EXAMPLE.defender, HouseRules(defences=1, armies_stay_aboard=True)),
    Setup(Force("Ada", 1), Force("Ben", 1), HouseRules(defences=0, break_off="neither")),
    Setup(Force("Ada", 1), Force("Ben", 1), HouseRules(attacks=0)),
)
