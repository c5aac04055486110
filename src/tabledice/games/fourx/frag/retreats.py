"""A duel in which one unit picks each round's split or retreats, for `solve` to say which."""

from __future__ import annotations

import functools
from fractions import Fraction
from typing import Literal

import attrs

from tabledice import Mechanic, Roller, mechanic, repeat, together
from tabledice.errors import InvalidValue
from tabledice.games.fourx._arguments import quantity
from tabledice.games.fourx.frag.mechanics import NPC_ATTACKS, POINTS
from tabledice.games.fourx.frag.rules import HouseRules
from tabledice.games.fourx.frag.state import Orders, retreating
from tabledice.games.fourx.mechanics.hits import AP_DIE, HitFaces, can_hit, hit_die, volley_between
from tabledice.games.fourx.mechanics.simplified import wounded
from tabledice.play import whole_number

Option = int | Literal["retreat"]

RETREAT: Option = "retreat"
ESCAPE = Fraction(1, 2)


def frag_retreat(
    health: int,
    enemy_health: int,
    enemy_attacks: int = NPC_ATTACKS,
    *,
    escape: Fraction = ESCAPE,
    points: int = POINTS,
    hit_faces: HitFaces = AP_DIE,
) -> Mechanic[Fraction]:
    """A duel with a choice each round of how many points to attack with, or to "retreat". It is
    worth 1 to win, `escape` to live without winning, and 0 to be removed.

    The enemy keeps one split. A unit that retreats first defends for a round with every point.
    """
    whole_number(enemy_attacks, "enemy_attacks", 0, whole_number(points, "points", 1, 20))
    if (worth := quantity(escape, "escape")) > 1:
        raise InvalidValue(f"escape is a share of a win, from 0 to 1, not {escape}.")
    rules = HouseRules(hit_faces=hit_die(hit_faces), points=points, retreat=True)
    duel = Duel(rules, enemy_attacks, points - enemy_attacks, worth)
    return duel.fought(
        whole_number(health, "health", 1), whole_number(enemy_health, "enemy_health", 1)
    )


@attrs.frozen
class _Standing:
    """Both units' Health, and any split that must be `kept`. At the end it has a `worth`."""

    health: int
    enemy_health: int
    kept: int | None = None
    worth: Fraction | None = None


@attrs.frozen
class Duel:
    """The rules, the enemy's split, and what it is worth to live without winning."""

    rules: HouseRules
    enemy_attacks: int
    enemy_defences: int
    escape: Fraction

    def fought(self, health: int, enemy_health: int, kept: int | None = None) -> Mechanic[Fraction]:
        start = _Standing(health, enemy_health, kept)
        return repeat(start, functools.partial(_round, self), until=_is_over).map(_worth)

    def options(self, kept: int | None) -> list[Option]:
        splits = range(self.rules.points + 1) if kept is None else [kept]
        return [*splits, *[RETREAT] * self.rules.retreat]

    def round(self, now: _Standing, option: Option) -> Mechanic[_Standing]:
        points, faces = self.rules.points, self.rules.hit_faces
        own = retreating(points) if option == "retreat" else Orders(option, points - option, None)
        volleys = (own.attacks, self.enemy_defences), (self.enemy_attacks, own.defences)
        is_last = own.retreats or not any(can_hit(*volley, faces) for volley in volleys)
        hits = together(
            volley_between(*volleys[0], faces).label("volley at the enemy"),
            volley_between(*volleys[1], faces).label("the enemy's volley"),
        )
        kept = own.attacks if self.rules.split_once else None
        return hits.map(functools.partial(self.after, now, kept, is_last))

    def after(
        self, now: _Standing, kept: int | None, is_last: bool, hits: tuple[int, int]
    ) -> _Standing:
        enemy_health = wounded(now.enemy_health, hits[0], self.rules.removal)
        health = wounded(now.health, hits[1], self.rules.removal)
        if health is None or enemy_health is None:
            return _Standing(0, 0, worth=Fraction(health is not None))
        return (
            _Standing(0, 0, worth=self.escape) if is_last else _Standing(health, enemy_health, kept)
        )


@mechanic
def _round(roll: Roller, duel: Duel, now: _Standing) -> _Standing:
    option = roll.choose(duel.options(now.kept), "points on Attack")
    return roll(duel.round(now, option))


def _is_over(now: _Standing) -> bool:
    return now.worth is not None


def _worth(end: _Standing) -> Fraction:
    return end.worth or Fraction(0)
