"""A round and a whole battle between two counts of units, usable without a session."""

from __future__ import annotations

import functools

import attrs

from tabledice import Loop, Mechanic, repeat, together
from tabledice.games.fourx.mechanics.battles import Battle, decided, standing
from tabledice.games.fourx.mechanics.hits import (
    AP_DIE,
    HitFaces,
    Players,
    can_hit,
    hit_die,
    volley_between,
)
from tabledice.play import whole_number

ATTACKS = 3
DEFENCES = 4


@attrs.frozen
class Losses:
    """How many units each side loses in one round."""

    attackers: int
    defenders: int


def supremacy_round(
    attackers: int,
    defenders: int,
    *,
    hit_faces: HitFaces = AP_DIE,
    attacks: int = ATTACKS,
    defences: int = DEFENCES,
) -> Mechanic[Losses]:
    """The units lost when two stacks fire at once, with 3 attacks and 4 defences for each unit."""
    dice = checked_dice(hit_faces, attacks, defences)
    return dice.losses(whole_number(attackers, "attackers"), whole_number(defenders, "defenders"))


def supremacy_battle(
    attackers: int,
    defenders: int,
    *,
    hit_faces: HitFaces = AP_DIE,
    attacks: int = ATTACKS,
    defences: int = DEFENCES,
) -> Loop[Battle]:
    """Two stacks fight to the end: who wins, and how many units each has left."""
    dice = checked_dice(hit_faces, attacks, defences)
    start = dice.standing(
        whole_number(attackers, "attackers"), whole_number(defenders, "defenders")
    )
    return repeat(start, dice.round, until=decided)


@attrs.frozen
class Dice:
    """What each unit rolls."""

    hit_faces: HitFaces
    attacks: int
    defences: int

    def losses(self, attackers: int, defenders: int, players: Players = None) -> Mechanic[Losses]:
        in_reply = (players[1], players[0]) if players else None
        return together(
            self.kills(attackers, defenders, players).label("volley at the defender"),
            self.kills(defenders, attackers, in_reply).label("volley at the attacker"),
        ).map(_losses)

    def kills(self, firing: int, targets: int, players: Players = None) -> Mechanic[int]:
        attacks, defences = firing * self.attacks, targets * self.defences
        return volley_between(attacks, defences, self.hit_faces, players).clamp(high=targets)

    def standing(self, attackers: int, defenders: int) -> Battle:
        larger, smaller = max(attackers, defenders), min(attackers, defenders)
        stuck = not can_hit(larger * self.attacks, smaller * self.defences, self.hit_faces)
        return standing(attackers, defenders, stuck=stuck)

    def round(self, battle: Battle) -> Mechanic[Battle]:
        losses = self.losses(battle.attackers, battle.defenders)
        return losses.map(functools.partial(self.after, battle))

    def after(self, battle: Battle, lost: Losses) -> Battle:
        return self.standing(battle.attackers - lost.attackers, battle.defenders - lost.defenders)


def checked_dice(hit_faces: HitFaces, attacks: int, defences: int) -> Dice:
    return Dice(
        hit_die(hit_faces), whole_number(attacks, "attacks"), whole_number(defences, "defences")
    )


def _losses(kills: tuple[int, int]) -> Losses:
    return Losses(attackers=kills[1], defenders=kills[0])
