"""Whether to fight another round or to break off."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from tabledice import Limits, solve
from tabledice.errors import LimitExceeded
from tabledice.games.fourx.supremacy.actions import BreakOff, Fight
from tabledice.games.fourx.supremacy.retreats import BREAK_OFF, FIGHT, ROLES, SPACE, Role, Stakes
from tabledice.games.fourx.supremacy.state import State
from tabledice.play import Action, Advice, counted

# Attackers times defenders. This many take about half a second.
_LARGEST = 400


def advise(view: State, player: str, actions: Sequence[Action[State]]) -> Advice[State] | None:
    """Advice between rounds, for a side that may leave."""
    return weighed(view, player, SPACE) if BreakOff() in actions else None


def weighed(view: State, player: str, space: int) -> Advice[State]:
    """The better action for a side that may leave, if the space is worth so many units."""
    role = ROLES[player != view.attacker.name]
    leavers = (
        r for r, side in zip(ROLES, view.sides, strict=True) if view.may_break_off(side.name)
    )
    attackers, defenders = (side.units.total for side in view.sides)
    carried = attackers - view.attacker.uncarried.total, defenders - view.defender.uncarried.total
    stakes = Stakes(view.rules.dice, space, tuple(leavers), carried)
    if (leads := _leads(stakes, attackers, defenders, role)) is None:
        return _rule_of_thumb(view, player)
    staying, leaving = leads
    return Advice(
        Fight() if staying >= leaving else BreakOff(),
        f"If you fight on, you can expect to end {_margin(staying)}. "
        f"If you break off now, you end {_margin(leaving)}.",
        f"This counts the space as {counted(space, 'unit')} for whoever holds it, and assumes "
        "that both sides lose Armies first and choose as well as they can from here on.",
    )


@functools.lru_cache(maxsize=1024)
def _leads(
    stakes: Stakes, attackers: int, defenders: int, role: Role
) -> tuple[float, float] | None:
    """A side's mean lead if it stays and if it leaves, or None if the battle is too large."""
    if attackers * defenders > _LARGEST:
        return None
    battle = stakes.battle(attackers, defenders)
    try:
        plan = solve(
            battle if role == "attacker" else -battle, player=role, exact=False, limits=Limits.CHAT
        )
    except LimitExceeded:
        return None
    values = plan.advice(choices=[FIGHT] * stakes.leavers.index(role)).values
    return values[FIGHT], values[BREAK_OFF]


def _rule_of_thumb(view: State, player: str) -> Advice[State]:
    mine, theirs = view.side(player).units.total, view.enemy(player).units.total
    return Advice(
        Fight() if mine >= theirs else BreakOff(),
        f"A battle of {mine} against {theirs} is too large to solve here. "
        "As a rule of thumb, fight only while you are not outnumbered.",
        "This assumes that it goes as smaller battles do, and that you can carry every Army away.",
    )


def _margin(lead: float) -> str:
    units = round(lead, 2)
    if not units:
        return "level"
    return f"{abs(units):g} unit{'s' * (abs(units) != 1)} {'ahead' if units > 0 else 'behind'}"
