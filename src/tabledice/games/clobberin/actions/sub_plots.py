"""How Sub-Plots begin, wear down, turn into one another and end."""

from __future__ import annotations

from attrs import evolve

from tabledice import Roller, pick
from tabledice.errors import IllegalAction
from tabledice.games.clobberin import events
from tabledice.games.clobberin.actions.guards import puzzle_first
from tabledice.games.clobberin.actions.scene import Scene
from tabledice.games.clobberin.mechanics import (
    PuzzleKind,
    SubPlot,
    puzzle_distance,
    puzzle_kind,
    sub_plot,
    triggers,
)
from tabledice.games.clobberin.state import (
    ArchEnemy,
    Character,
    DarkSecret,
    GreatResponsibility,
    Puzzle,
    State,
    Unresolved,
)
from tabledice.play import Action, Name, Step, action, require, thrown_by


@action("Choose a {kind} Puzzle for {character}")
class ChoosePuzzle(Action[State]):
    """A character whose Puzzle came up 6 chooses its kind."""

    character: Name
    kind: PuzzleKind

    def effect(self, state: State, player: str) -> Step[State]:
        who = state.choosing
        if who is None or not isinstance(who.sub_plot, Puzzle):
            raise IllegalAction("No Puzzle is waiting for its kind to be chosen.")
        require((player, self.character) == (who.side, who.name), puzzle_first(who))
        scene = Scene(state)
        scene.change(who.name, sub_plot=evolve(who.sub_plot, puzzle_kind=self.kind))
        scene.tell(events.PuzzleChosen(who.name, self.kind))
        return scene.step()


def announce(scene: Scene, double: int) -> None:
    """Tell of a Sub-Plot as soon as its double is rolled, though its kind may have to wait."""
    if who := _struck(scene.state, double):
        scene.tell((events.SubPlotIgnored if who.entangled else events.SubPlotTriggered)(who.name))


def trigger(roll: Roller, scene: Scene, double: int) -> None:
    """Give the last character to act whatever Sub-Plot this double brings."""
    state = scene.state
    who = _struck(state, double)
    if who is None or who.entangled:
        return
    table = sub_plot(double, who.level, who.sub_plot.level if who.sub_plot else 0)
    if state.rules.lone_responsibility == "reroll" and len(state.standing(who.side)) == 1:
        table = table.reroll(_needs_a_friend, times=None)
    rolled = roll(thrown_by(who.side, table), f"{who.name}'s Sub-Plot")
    scene.tell(events.SubPlotRolled(who.name, rolled.kind, rolled.level))
    scene.count(who.side, "sub_plots")
    if who.sub_plot and rolled.kind != "Dark Secret":
        scene.change(who.name, sub_plot=None)
        scene.tell(events.SecretReplaced(who.name))
    _begin(roll, scene, who, rolled)


def wear_down(scene: Scene, name: str, plot: ArchEnemy | GreatResponsibility) -> None:
    """Take a level off a character's Sub-Plot."""
    if plot.level == 1:
        resolve(scene, name, plot)
    else:
        _give(scene, name, evolve(plot, level=plot.level - 1))


def resolve(scene: Scene, name: str, plot: Unresolved) -> None:
    scene.change(name, sub_plot=None)
    scene.tell(events.SubPlotResolved(name, plot.kind))


def recover_powers(scene: Scene, name: str) -> None:
    """Count the activation that has just ended against each of the character's lost abilities."""
    if lost := scene.state.character(name).lost:
        scene.change(name, lost=tuple((ability, left - 1) for ability, left in lost if left > 1))
        for ability, left in lost:
            if left == 1:
                scene.tell(events.PowerReturned(name, ability))


def defeat(roll: Roller, scene: Scene, name: str) -> None:
    """Take a character out of play, and convert the Sub-Plots that were about them."""
    scene.change(name, status="Defeated", sub_plot=None, hinder=0, lost=())
    scene.tell(events.Defeated(name))
    if scene.state.active == name:
        scene.update(active=None)
    if not scene.state.standing(scene.state.character(name).side):
        scene.update(ending="defeat")
        return
    for other in scene.state.characters:
        plot = other.sub_plot
        if isinstance(plot, ArchEnemy) and plot.enemy == name:
            _set_puzzle(roll, scene, other.name, plot.level, name)
        elif isinstance(plot, GreatResponsibility) and plot.friend == name:
            resolve(scene, other.name, plot)
            _doubt(scene, other, plot.level)


def _struck(state: State, double: int) -> Character | None:
    who = state.exposed
    return who if who and triggers(double, who.level) else None


def _needs_a_friend(rolled: SubPlot) -> bool:
    return rolled.kind == "Great Responsibility"


def _begin(roll: Roller, scene: Scene, who: Character, rolled: SubPlot) -> None:
    level, opponent = rolled.level, scene.state.opponent(who.side)
    match rolled.kind:
        case "Puzzle":
            distance = roll(thrown_by(who.side, puzzle_distance()), "Puzzle distance")
            _set_puzzle(roll, scene, who.name, level, distance)
            scene.tell(events.PuzzleDue(opponent))
        case "Arch-Enemy":
            enemies = [other.name for other in scene.state.standing(opponent)]
            enemy = roll(thrown_by(who.side, pick(enemies)), "Arch-Enemy")
            _give(scene, who.name, ArchEnemy(level, enemy))
        case "Great Responsibility":
            _make_responsible(roll, scene, who, level)
        case "Self-Doubt":
            _doubt(scene, who, level)
        case "Loss of Powers":
            _lose_power(roll, scene, who, level)
        case _:
            _give(scene, who.name, DarkSecret(level))


def _give(scene: Scene, name: str, plot: Unresolved) -> None:
    scene.change(name, sub_plot=plot)
    scene.tell(events.SubPlotChanged(name, plot))


def _set_puzzle(roll: Roller, scene: Scene, name: str, level: int, place: int | str) -> None:
    kind = thrown_by(scene.state.character(name).side, puzzle_kind())
    _give(scene, name, Puzzle(level, roll(kind, f"kind of {name}'s Puzzle"), place))


def _make_responsible(roll: Roller, scene: Scene, who: Character, level: int) -> None:
    friends = [other.name for other in scene.state.standing(who.side) if other.name != who.name]
    if friends:
        friend = roll(thrown_by(who.side, pick(friends)), "friend")
        _give(scene, who.name, GreatResponsibility(level, friend))
    elif scene.state.rules.lone_responsibility == "self":
        _give(scene, who.name, GreatResponsibility(level, who.name))
    else:
        scene.tell(events.Friendless(who.name))
        _doubt(scene, who, level)


def _doubt(scene: Scene, who: Character, level: int) -> None:
    scene.change(who.name, hinder=who.hinder + level)
    scene.tell(events.Hindered(who.name, level))


def _lose_power(roll: Roller, scene: Scene, who: Character, level: int) -> None:
    if not who.sheet.abilities:
        scene.tell(events.NothingToLose(who.name))
        return
    ability = roll(thrown_by(who.side, pick(who.sheet.abilities)), "lost ability")
    lost = dict(who.lost)
    left = lost.get(ability, 0)
    lost[ability] = left + level if scene.state.rules.repeated_loss == "add" else max(left, level)
    scene.change(who.name, lost=tuple(lost.items()))
    scene.tell(events.PowerLost(who.name, ability, lost[ability]))
