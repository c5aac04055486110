"""Whom to attack and with how many points, or whether to retreat."""

from __future__ import annotations

import functools
from collections.abc import Mapping

from tabledice import Limits, solve
from tabledice.errors import LimitExceeded
from tabledice.games.fourx.frag.actions import Retreat, Split
from tabledice.games.fourx.frag.retreats import ESCAPE, RETREAT, Duel, Option
from tabledice.games.fourx.frag.state import Fighter, State
from tabledice.play import Advice, percent

# The work grows with each unit's Health, and with the square of the points. This much takes about
# half a second.
_LARGEST = 20 * 20 * 7**2


def advise(view: State, player: str) -> Advice[State]:
    """Best play in a duel with the foe who matters most. It reads no sealed orders."""
    rules, unit, foe = view.rules, view.fighter(player), _chief_foe(view, player)
    attacks, defences = _expected_split(view, foe)
    duel = Duel(rules, attacks, defences, ESCAPE * rules.retreat)
    splits = view.splits(player)
    kept = splits[0] if len(splits) == 1 else None
    values = _values(duel, unit.health or 0, foe.health or 0, kept)

    def split(points: int) -> Split:
        return Split(points, rules.points - points, foe.name if points else None)

    if values is None:
        return Advice(
            split(_usual_attacks(view) if kept is None else kept),
            f"A duel with {foe.name} is too long to solve here. As a rule of thumb, put a little "
            "over half of your points on Attack.",
            "This assumes that it goes as shorter duels do.",
        )
    best = max(splits, key=lambda points: (round(values[points], 9), points))
    assumes = (
        f"This assumes a duel with {foe.name} alone, who keeps to Attack {attacks} and "
        f"Defend {defences}, and that you choose as well as you can from here on."
    )
    if not rules.retreat:
        return Advice(split(best), f"It wins {percent(values[best])} of such duels.", assumes)
    return Advice(
        Retreat() if values[RETREAT] > values[best] else split(best),
        f"Fighting on is worth {percent(values[best])} of a win, and retreating "
        f"{percent(values[RETREAT])}.",
        f"{assumes} Getting away counts as half a win.",
    )


def _chief_foe(view: State, player: str) -> Fighter:
    """The foe with the most Health, a player before any NPC."""
    foes = map(view.fighter, view.foes(player))
    return max(foes, key=lambda foe: (not foe.sheet.npc, foe.health or 0))


def _expected_split(view: State, foe: Fighter) -> tuple[int, int]:
    rules = view.rules
    if foe.sheet.npc:
        return rules.npc_attacks, rules.npc_defences
    attacks = foe.last.attacks if foe.last else _usual_attacks(view)
    return attacks, rules.points - attacks


def _usual_attacks(view: State) -> int:
    return view.rules.points // 2 + 1


@functools.lru_cache(maxsize=1024)
def _values(
    duel: Duel, health: int, enemy_health: int, kept: int | None
) -> Mapping[Option, float] | None:
    """What each option is worth, or None if the duel is too long."""
    if health * enemy_health * duel.rules.points**2 > _LARGEST:
        return None
    try:
        plan = solve(duel.fought(health, enemy_health, kept), exact=False, limits=Limits.CHAT)
    except LimitExceeded:
        return None
    only, *others = duel.options(kept)
    return plan.advice().values if others else {only: plan.value}
