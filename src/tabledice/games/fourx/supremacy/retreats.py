"""A battle that a side may leave, for `solve` to say when it should."""

from __future__ import annotations

import functools
from typing import Literal

import attrs

from tabledice import Mechanic, Roller, mechanic, repeat
from tabledice.games.fourx._arguments import choice
from tabledice.games.fourx.mechanics.battles import Battle, decided
from tabledice.games.fourx.mechanics.hits import AP_DIE, HitFaces
from tabledice.games.fourx.supremacy.mechanics import ATTACKS, DEFENCES, Dice, checked_dice
from tabledice.play import whole_number

Role = Literal["attacker", "defender"]
Leavers = Literal["attacker", "defender", "either"]

ROLES: tuple[Role, Role] = ("attacker", "defender")
FIGHT, BREAK_OFF = "fight", "break off"
SPACE = 3


def supremacy_retreat(
    attackers: int,
    defenders: int,
    *,
    space: int = SPACE,
    break_off: Leavers = "attacker",
    hit_faces: HitFaces = AP_DIE,
    attacks: int = ATTACKS,
    defences: int = DEFENCES,
) -> Mechanic[int]:
    """A battle with a choice to "fight" or "break off" before each round: how many units the
    attacker ends up ahead, where holding the space counts as `space` more.

    Choices are made by "attacker" and "defender", whichever may `break_off`.
    """
    dice = checked_dice(hit_faces, attacks, defences)
    units = whole_number(attackers, "attackers"), whole_number(defenders, "defenders")
    choice(break_off, "break_off", Leavers)
    leavers = tuple(role for role in ROLES if break_off in (role, "either"))
    return Stakes(dice, whole_number(space, "space"), leavers, units).battle(*units)


@attrs.frozen
class Stakes:
    """What the space is worth, who may leave it, and how many units each could take with them."""

    dice: Dice
    space: int
    leavers: tuple[Role, ...]
    carried: tuple[int, int]

    def battle(self, attackers: int, defenders: int) -> Mechanic[int]:
        start = self.dice.standing(attackers, defenders)
        return repeat(start, functools.partial(_round, self), until=decided).map(self.lead)

    def left_by(self, role: Role, battle: Battle) -> Battle:
        if role == "attacker":
            return Battle("defender", min(battle.attackers, self.carried[0]), battle.defenders)
        return Battle("attacker", battle.attackers, min(battle.defenders, self.carried[1]))

    def lead(self, end: Battle) -> int:
        holder = (end.winner == "attacker") - (end.winner == "defender")
        return end.attackers - end.defenders + holder * self.space


@mechanic
def _round(roll: Roller, stakes: Stakes, battle: Battle) -> Battle:
    for role in stakes.leavers:
        if roll.choose((FIGHT, BREAK_OFF), "before a round", by=role) == BREAK_OFF:
            return stakes.left_by(role, battle)
    return roll(stakes.dice.round(battle))
