"""From one initiative roll to the side that may act on it."""

from __future__ import annotations

from attrs import evolve

from tabledice import Mechanic, Roller, mechanic
from tabledice.errors import IllegalAction
from tabledice.games.clobberin import events
from tabledice.games.clobberin.actions import sub_plots
from tabledice.games.clobberin.actions.guards import require_phase
from tabledice.games.clobberin.actions.scene import Scene
from tabledice.games.clobberin.mechanics import initiative
from tabledice.games.clobberin.state import State
from tabledice.play import Action, Name, Step, action


@action("Roll for initiative")
class RollInitiative(Action[State]):
    """The side that last had the initiative is done, and both sides roll."""

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        require_phase(state, player, "roll")
        return _roll_initiative(state)


@action("Give the initiative to {side}")
class ChooseWinner(Action[State]):
    """The side that has the choice on a double names its winner, which may be either side."""

    side: Name

    def effect(self, state: State, player: str) -> Mechanic[Step[State]]:
        require_phase(state, player, "choose")
        if self.side not in state.sides or state.face is None:
            raise IllegalAction(f"The winner is {' or '.join(state.sides)}, not {self.side!r}.")
        return _name_winner(state, self.side, state.face)


def idle(scene: Scene) -> None:
    """Go on from a win that its side, with nobody Ready, does not use."""
    state = scene.state
    if state.rules.nobody_ready == "opponent acts":
        scene.update(side=state.opponent(state.side), face=None)
        scene.tell(events.Idled(state.side, scene.state.side))
    else:
        scene.update(phase="roll", face=None)
        scene.tell(events.Idled(state.side, None))


@mechanic
def _roll_initiative(roll: Roller, state: State) -> Step[State]:
    """End the activation, and the turn if nobody is Ready, then make the opposed roll."""
    scene = Scene(state)
    if state.active:
        sub_plots.recover_powers(scene, state.active)
    scene.update(active=None, deeds=0)
    if not any(map(state.ready, state.sides)):
        _end_turn(scene)
    if scene.state.ending:
        return scene.step()
    rolled = roll(initiative(*state.sides, opening=state.winner is None), "initiative")
    scene.update(rolls=state.rolls + 1)
    if rolled.winner is None:
        _settle_double(roll, scene, rolled.face)
    else:
        scene.tell(events.InitiativeWon(rolled.winner, rolled.face, "roll"))
        _hand_to(scene, rolled.winner, rolled.face)
    return scene.step()


@mechanic
def _name_winner(roll: Roller, state: State, winner: str, double: int) -> Step[State]:
    """Settle a double as the side that had the choice wishes."""
    scene = Scene(state)
    scene.count(state.side, "choices")
    _win_double(roll, scene, events.InitiativeWon(winner, double, "choice"))
    return scene.step()


def _end_turn(scene: Scene) -> None:
    state = scene.state
    if state.turn == state.rules.turn_limit:
        scene.update(ending="time")
        scene.tell(events.TimeRanOut())
        return
    rested = (evolve(c, status="Ready") if c.status == "Activated" else c for c in state.characters)
    scene.update(characters=tuple(rested), turn=state.turn + 1)
    scene.tell(events.TurnBegan(scene.state.turn))


def _settle_double(roll: Roller, scene: Scene, double: int) -> None:
    scene.tell(events.DoubleRolled(double))
    if double == 1:
        _end_turn(scene)
        if not scene.state.ending:
            sub_plots.announce(scene, double)
            sub_plots.trigger(roll, scene, double)
        return
    rules = scene.state.rules
    sub_plots.announce(scene, double)
    if rules.sub_plot_before_winner:
        sub_plots.trigger(roll, scene, double)
    able = [side for side in scene.state.sides if scene.state.ready(side)]
    if double < 6 and rules.only_ready_side_wins and len(able) == 1:
        _win_double(roll, scene, events.InitiativeWon(able[0], double, "readiness"))
    else:
        choice = _choice(scene.state, double)
        scene.update(phase="choose", side=choice.side, face=double)
        scene.tell(choice)


def _choice(state: State, double: int) -> events.ChoiceGiven:
    lighter, heavier = sorted(state.sides, key=state.burden)
    if double < 6 and state.burden(lighter) < state.burden(heavier):
        return events.ChoiceGiven(lighter, "fewer Sub-Plots")
    return events.ChoiceGiven(state.opponent(str(state.winner)), "lost the last roll")


def _win_double(roll: Roller, scene: Scene, won: events.InitiativeWon) -> None:
    rules = scene.state.rules
    scene.tell(won)
    if not rules.sub_plot_before_winner:
        sub_plots.trigger(roll, scene, won.face)
    _hand_to(scene, won.side, won.face if rules.doubles_can_ready else None)


def _hand_to(scene: Scene, winner: str, face: int | None) -> None:
    scene.update(phase="act", side=winner, winner=winner, face=face)
    own = scene.state.standing(winner)
    if not any(character.status == "Ready" or character.can_be_readied(face) for character in own):
        idle(scene)
