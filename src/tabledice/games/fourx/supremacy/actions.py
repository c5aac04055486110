"""What the two sides may do, each with its rule."""

from __future__ import annotations

from attrs import evolve

from tabledice import Mechanic
from tabledice.games.fourx.supremacy import events
from tabledice.games.fourx.supremacy.mechanics import Losses
from tabledice.games.fourx.supremacy.rules import Units
from tabledice.games.fourx.supremacy.state import Count, State, with_side
from tabledice.play import Action, Step, action, require


@action("Fight a round")
class Fight(Action[State]):
    """A side stays for another round. Once both have, they fire together."""

    def effect(self, state: State, player: str) -> Step[State] | Mechanic[Step[State]]:
        _between_rounds(state, player)
        if not state.enemy(player).ready:
            return Step(with_side(state, player, ready=True), [events.Readied(player)])
        fought = evolve(
            with_side(state, state.enemy(player).name, ready=False), rounds=state.rounds + 1
        )

        def outcome(lost: Losses) -> Step[State]:
            step = Step(fought, [events.Fought(fought.rounds)])
            if not (lost.attackers or lost.defenders):
                return Step(fought, [*step.events, events.Held()])
            step = _hit(step, state.defender.name, lost.defenders)
            return _hit(step, state.attacker.name, lost.attackers)

        attackers, defenders = (side.units.total for side in state.sides)
        players = (state.attacker.name, state.defender.name)
        return state.rules.dice.losses(attackers, defenders, players).map(outcome)


@action("Lose {units}")
class Lose(Action[State]):
    """A side chooses which of its units the enemy's hits remove."""

    armies: Count = 0
    navies: Count = 0
    air_forces: Count = 0

    @property
    def units(self) -> Units:
        """The casualties that this action chooses."""
        return Units(self.armies, self.navies, self.air_forces)

    def effect(self, state: State, player: str) -> Step[State]:
        side = state.side(player)
        require(side.owes, f"{player} has no casualties to choose.")
        require(self.units.total == side.owes, f"{player}'s casualties must come to {side.owes}.")
        require(side.units.holds(self.units), f"{player} has only {side.units}.")
        return _remove(Step(state), player, self.units)


@action("Break off")
class BreakOff(Action[State]):
    """A side leaves the space to the enemy. Armies that it can no longer carry are lost."""

    def effect(self, state: State, player: str) -> Step[State]:
        require(state.may_break_off(player), f"Under these rules {player} cannot break off.")
        _between_rounds(state, player)
        return _strand(Step(evolve(state, broke_off=player), [events.BrokeOff(player)]), player)


ALL = (Fight, Lose, BreakOff)


def _between_rounds(state: State, player: str) -> None:
    require(not state.choosing, "The battle waits until every casualty is chosen.")
    require(not state.side(player).ready, f"{player} has already chosen to fight this round.")


def _hit(step: Step[State], name: str, hits: int) -> Step[State]:
    """Follow `step` with a side's losses, which need no choosing if there is only one way."""
    if not hits:
        return step
    step = Step(with_side(step.state, name, owes=hits), [*step.events, events.Hit(name, hits)])
    ways = step.state.side(name).casualties()
    return _remove(step, name, ways[0]) if len(ways) == 1 else step


def _remove(step: Step[State], name: str, lost: Units) -> Step[State]:
    state = with_side(step.state, name, units=step.state.side(name).units - lost, owes=0)
    step = Step(state, [*step.events, events.Removed(name, lost)])
    return _strand(step, name) if state.rules.armies_stay_aboard else step


def _strand(step: Step[State], name: str) -> Step[State]:
    side = step.state.side(name)
    if not side.uncarried.total:
        return step
    state = with_side(step.state, name, units=side.units - side.uncarried)
    return Step(state, [*step.events, events.Stranded(name, side.uncarried)])
