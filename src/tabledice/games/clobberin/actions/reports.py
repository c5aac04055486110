"""What the sides report from the base game."""

from __future__ import annotations

from typing import Annotated

from attrs import evolve

from tabledice import Mechanic, Roller, mechanic
from tabledice.errors import IllegalAction
from tabledice.games.clobberin import events
from tabledice.games.clobberin.actions import sub_plots
from tabledice.games.clobberin.actions.guards import require_phase, standing
from tabledice.games.clobberin.actions.scene import Scene
from tabledice.games.clobberin.events import Outcome
from tabledice.games.clobberin.rules import LEADER, MIND_CONTROL
from tabledice.games.clobberin.state import ArchEnemy, Character, Puzzle, State
from tabledice.play import Action, Ask, Name, Step, action, require


@action("Report an attack on {target}")
class Attack(Action[State]):
    """Reports an attack by the character who is activating, hit or miss.

    It is "harmless" if it could not have done damage. It is made `through` a friend who is led,
    or through anyone under Mind Control, and then it counts for both characters.
    """

    target: Name
    outcome: Annotated[Outcome, Ask("Outcome, harmless if it could do no damage")] = "survived"
    through: Annotated[Name | None, Ask("Who is led or controlled to make it, if anyone")] = None

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        who = _activating(state, player)
        target = standing(state, self.target)
        require(target.side != player, f"{target.name} is on {who.name}'s own side.")
        if self.through is not None:
            agent = standing(state, self.through)
            require(agent not in (who, target), "An attack is made through a third character.")
            means = (LEADER, MIND_CONTROL) if agent.side == player else (MIND_CONTROL,)
            require(
                any(map(who.can_use, means)),
                f"To attack through {agent.name}, {who.name} needs the use of "
                f"{' or '.join(means)}.",
            )
        return _attack(state, events.Attacked(who.name, target.name, self.outcome, self.through))


@action("Report that {character} solves the Puzzle")
class Solve(Action[State]):
    """Reports that the character who is activating has solved their own Puzzle."""

    character: Name

    def effect(self, state: State, player: str) -> Step[State]:
        who = _activating(state, player)
        owner = standing(state, self.character)
        if not isinstance(owner.sub_plot, Puzzle):
            raise IllegalAction(f"{owner.name} has no Puzzle.")
        require(owner == who, f"Only {owner.name} can solve that Puzzle, and {who.name} is acting.")
        scene = Scene(evolve(state, deeds=state.deeds + 1))
        sub_plots.resolve(scene, who.name, owner.sub_plot)
        return scene.step()


@action("Report that {character} loses a hinder marker")
class RemoveHinder(Action[State]):
    """Reports that the base game has taken a hinder marker off a character of either side."""

    character: Name

    def effect(self, state: State, player: str) -> Step[State]:
        require_phase(state, player, "roll")
        who = standing(state, self.character)
        require(who.hinder, f"{who.name} has no hinder marker.")
        scene = Scene(state)
        scene.change(who.name, hinder=who.hinder - 1)
        scene.tell(events.HinderRemoved(who.name, who.hinder - 1))
        return scene.step()


@action("Report that {character} falls, not to an attack")
class Defeat(Action[State]):
    """Reports that a character of either side has fallen to something other than an `Attack`."""

    character: Name

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        require_phase(state, player, "roll")
        return _fall(state, standing(state, self.character).name)


@mechanic
def _attack(roll: Roller, state: State, attack: events.Attacked) -> Step[State]:
    scene = Scene(evolve(state, deeds=state.deeds + 1))
    scene.tell(attack)
    for name in filter(None, (attack.character, attack.through)):
        plot = state.character(name).sub_plot
        if isinstance(plot, ArchEnemy) and plot.enemy == attack.target:
            if attack.outcome == "defeated":
                sub_plots.resolve(scene, name, plot)
            elif attack.outcome == "survived":
                sub_plots.wear_down(scene, name, plot)
    if attack.outcome == "defeated":
        sub_plots.defeat(roll, scene, attack.target)
    return scene.step()


@mechanic
def _fall(roll: Roller, state: State, name: str) -> Step[State]:
    scene = Scene(state)
    sub_plots.defeat(roll, scene, name)
    return scene.step()


def _activating(state: State, player: str) -> Character:
    """The character whose activation it is, if `player` may report what they do."""
    require_phase(state, player, "roll")
    if state.active is None:
        raise IllegalAction("Nobody is activating. Report that after Activate, before the roll.")
    return state.character(state.active)
