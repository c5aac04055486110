"""What a side may do with the initiative."""

from __future__ import annotations

from attrs import evolve

from tabledice.games.clobberin import events
from tabledice.games.clobberin.actions import sub_plots, turns
from tabledice.games.clobberin.actions.guards import require_phase, standing
from tabledice.games.clobberin.actions.scene import Scene
from tabledice.games.clobberin.state import Character, GreatResponsibility, State
from tabledice.play import Action, Name, Step, action, require


@action("Activate {character}")
class Activate(Action[State]):
    """The side with the initiative activates a Ready character, who acts until the next roll."""

    character: Name

    def effect(self, state: State, player: str) -> Step[State]:
        who = _commanded(state, player, self.character)
        require(who.status == "Ready", f"{who.name} is already Activated.")
        scene = Scene(evolve(state, phase="roll", face=None, active=who.name, last=who.name))
        scene.change(who.name, status="Activated")
        scene.count(player, "activations")
        scene.tell(events.Activated(who.name))
        if isinstance(who.sub_plot, GreatResponsibility):
            sub_plots.wear_down(scene, who.name, who.sub_plot)
        return scene.step()


@action("Return {character} to Ready")
class Ready(Action[State]):
    """A side that won with a 6, or a 5 for someone Quick, readies a character instead."""

    character: Name

    def effect(self, state: State, player: str) -> Step[State]:
        who = _commanded(state, player, self.character)
        require(who.status == "Activated", f"{who.name} is already Ready.")
        require(
            who.can_be_readied(state.face),
            "Readying takes a win with a 6, or with a 5 for a character who can use Quick."
            + ("" if state.rules.doubles_can_ready else " At this table a double does not count."),
        )
        last = who.name if state.rules.readying_draws_sub_plots else state.last
        scene = Scene(evolve(state, phase="roll", face=None, last=last))
        scene.change(who.name, status="Ready")
        scene.count(player, "readied")
        scene.tell(events.Readied(who.name))
        return scene.step()


@action("Pass")
class Pass(Action[State]):
    """A side with nobody Ready declines to ready anyone."""

    def effect(self, state: State, player: str) -> Step[State]:
        require_phase(state, player, "act")
        require(not state.ready(player), "A side that has someone Ready cannot pass.")
        scene = Scene(state)
        turns.idle(scene)
        return scene.step()


def _commanded(state: State, player: str, name: str) -> Character:
    """The character, if `player` has the initiative and may spend it on them."""
    require_phase(state, player, "act")
    who = standing(state, name)
    require(who.side == player, f"{name} is on the other side.")
    return who
