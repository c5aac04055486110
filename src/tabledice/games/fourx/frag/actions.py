"""The players' orders, and the round that the last of them sets off."""

from __future__ import annotations

import functools
from typing import Any

from tabledice import Mechanic, pick, together
from tabledice.errors import IllegalAction, did_you_mean
from tabledice.games.fourx.frag import events
from tabledice.games.fourx.frag.state import Fighter, Orders, State, retreating, with_fighter
from tabledice.games.fourx.mechanics.hits import Hand, can_hit, pooled_volley
from tabledice.games.fourx.mechanics.simplified import wounded
from tabledice.play import Action, Event, Name, Step, action, known, require

AllOrders = tuple[tuple[str, Orders], ...]


@action("{orders}")
class Split(Action[State]):
    """A player seals this round's orders. The last one sealed shows them all, and all fire.

    `attacks` and `defences` come to 7. With no attacks there is no `target`.
    """

    sealed = True
    attacks: int
    defences: int
    target: Name | None = None

    @property
    def orders(self) -> Orders:
        """This split as the orders that the state holds."""
        return Orders(self.attacks, self.defences, self.target)

    def effect(self, state: State, player: str) -> Step[State] | Mechanic[Step[State]]:
        self._check(state, player)
        return _seal(state, player, self.orders)

    def _check(self, state: State, player: str) -> None:
        _require_awaited(state, player)
        points = state.rules.points
        require(
            0 <= self.attacks <= points and self.attacks + self.defences == points,
            f"A split shares exactly {points} points between Attack and Defend.",
        )
        require(
            self.attacks in state.splits(player),
            f"Under these rules {player} keeps the split of the first round.",
        )
        foes = state.foes(player)
        if not self.attacks:
            require(self.target is None, "With no points on Attack there is no target.")
        elif self.target not in foes:
            raise IllegalAction(
                f"An attack needs a target, one of {player}'s foes in play: {', '.join(foes)}."
                + did_you_mean(self.target or "", foes)
            )


@action("Retreat")
class Retreat(Action[State]):
    """A player seals orders to put every point on Defend, and then to leave the fight."""

    sealed = True

    def effect(self, state: State, player: str) -> Step[State] | Mechanic[Step[State]]:
        require(state.rules.retreat, "Under these rules nobody retreats.")
        _require_awaited(state, player)
        return _seal(state, player, retreating(state.rules.points))


ALL = (Split, Retreat)


def _require_awaited(state: State, player: str) -> None:
    unit = state.fighter(player)
    require(not unit.fled, f"{player} has left the fight.")
    require(unit.health is not None, f"{player} has been removed from play.")
    require(unit.orders is None, f"{player} has already sealed a split.")


def _seal(state: State, player: str, own: Orders) -> Step[State] | Mechanic[Step[State]]:
    state = with_fighter(state, player, orders=own)
    sealed = events.SplitSealed(player, own)
    if state.waiting:
        return Step(state, [sealed])
    given = {u.name: known(u.orders) for u in state.in_play if u.orders is not None}
    npcs = [unit.name for unit in state.in_play if unit.sheet.npc]
    aims: Mechanic[Any] = together(*(_npc_orders(state, name) for name in npcs))

    def fire(npc_orders: tuple[Orders, ...]) -> Mechanic[Step[State]]:
        orders = given | dict(zip(npcs, npc_orders, strict=True))
        return _round(state, tuple((u.name, orders[u.name]) for u in state.in_play), sealed)

    return aims.then(fire)


def _npc_orders(state: State, name: str) -> Mechanic[Orders]:
    attacks, defences = state.rules.npc_attacks, state.rules.npc_defences
    targets = state.foes(name) if attacks else [None]
    # A session hides a pick's items while any split is sealed, but these are no secret.
    key = ", ".join(f"{number} is {target}" for number, target in enumerate(targets, 1))
    aim = pick(targets).label(f"{name}'s target ({key})")
    return aim.map(lambda target: Orders(attacks, defences, target))


def _round(state: State, orders: AllOrders, sealed: Event) -> Mechanic[Step[State]]:
    rules = state.rules
    volleys: list[tuple[str, tuple[Hand, ...], int]] = []
    for name, own in orders:
        incoming = tuple((foe, other.attacks) for foe, other in orders if other.target == name)
        groups = [incoming] if rules.pool_attacks else [(hand,) for hand in incoming]
        volleys += [(name, hands, own.defences) for hands in groups if hands]
    dangerous = any(
        can_hit(sum(attacks for _, attacks in hands), saves, rules.hit_faces)
        for _, hands, saves in volleys
    )
    leaving = [name for name, own in orders if own.retreats]
    stands_off = not (dangerous or leaving)
    told = [sealed, events.SplitsRevealed(state.rounds + 1, orders)]
    last = dict(orders)
    shown = State(
        rules,
        tuple(
            Fighter(u.sheet, u.health, last=last.get(u.name), fled=u.fled) for u in state.fighters
        ),
        state.rounds + 1,
        state.harmless + 1 if stands_off else 0,
    )

    def outcome(hits: tuple[int, ...]) -> Step[State]:
        damage = {name: 0 for name, *_ in volleys}
        for (name, *_), net in zip(volleys, hits, strict=True):
            damage[name] += net
        step = Step(shown, [*told, events.StoodOff()] if stands_off else told)
        for name, points in damage.items():
            step = _damaged(step, name, points)
        return functools.reduce(_got_away, leaving, step)

    hits: Mechanic[Any] = together(
        *(
            pooled_volley(hands, (name, saves), rules.hit_faces).label(f"volley at {name}")
            for name, hands, saves in volleys
        )
    )
    return hits.map(outcome)


def _damaged(step: Step[State], name: str, damage: int) -> Step[State]:
    state = step.state
    if not damage:
        return Step(state, [*step.events, events.Unharmed(name)])
    health = wounded(state.fighter(name).health or 0, damage, state.rules.removal)
    told = events.Removed(name, damage) if health is None else events.Damaged(name, damage, health)
    return Step(with_fighter(state, name, health=health), [*step.events, told])


def _got_away(step: Step[State], name: str) -> Step[State]:
    if step.state.fighter(name).health is None:
        return step
    state = with_fighter(step.state, name, health=None, fled=True)
    return Step(state, [*step.events, events.Retreated(name)])
