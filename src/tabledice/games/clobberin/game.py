"""Clobberin' Time's dice initiative as a `Game`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from tabledice import Mechanic, constant
from tabledice.games.clobberin import actions, bots, events, form
from tabledice.games.clobberin.actions import (
    Activate,
    Attack,
    ChoosePuzzle,
    ChooseWinner,
    Defeat,
    Pass,
    Ready,
    RemoveHinder,
    RollInitiative,
    Solve,
)
from tabledice.games.clobberin.events import TurnBegan
from tabledice.games.clobberin.mechanics import PUZZLE_KINDS
from tabledice.games.clobberin.rules import EXAMPLE, OTHER_EXAMPLES, Setup
from tabledice.games.clobberin.state import (
    ArchEnemy,
    Character,
    GreatResponsibility,
    State,
    Tally,
)
from tabledice.play import Action, Game, Result, Step, counted, expect, expect_distinct


class Clobberin(Game[Setup, State]):
    """Clobberin' Time: two sides roll for each activation, and doubles bring Sub-Plots."""

    name = "clobberin"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    actions = actions.ALL
    events = events.ALL
    assumptions = bots.ASSUMPTIONS
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = ("Victory", "Both sides are still standing")

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        first, second = setup.sides
        cast = tuple(Character(sheet, s.name) for s in setup.sides for sheet in s.characters)
        state = State(setup.house_rules, cast, (Tally(first.name), Tally(second.name)), first.name)
        return constant(Step(state, [TurnBegan(state.turn)]))

    def players(self, state: State) -> tuple[str, ...]:
        return state.sides

    def candidates(self, state: State, player: str) -> Iterator[Action[State]]:
        if player != state.side and not state.choosing:
            return
        opponent = state.opponent(player)
        own, others = ([who.name for who in state.standing(side)] for side in (player, opponent))
        yield from (RollInitiative(), ChooseWinner(player), ChooseWinner(opponent))
        yield from (*map(Activate, own), *map(Ready, own), Pass())
        yield from (*map(Attack, others), *map(Solve, own))
        yield from (*map(RemoveHinder, own + others), *map(Defeat, own + others))
        yield from (ChoosePuzzle(name, kind) for name in own for kind in PUZZLE_KINDS)

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        if state.ending == "time":
            summary = f"Both sides are still standing after {counted(state.turn, 'turn')}."
            return Result((), summary, _measures(state))
        winner = next(filter(state.standing, state.sides))
        summary = f"Victory for {winner} in turn {state.turn}: the other side has nobody left."
        return Result((winner,), summary, _measures(state))

    def describe(self, view: State) -> str:
        lines = [" ".join(_headline(view))]
        for side in view.sides:
            lines.append(f"{side} (Sub-Plot total {view.burden(side)})")
            for who in view.characters:
                if who.side == side:
                    lines += _character_lines(who)
        return "\n".join(lines)

    def check_saved(self, state: State) -> None:
        expect_distinct("tallies", state.sides)
        expect_distinct("characters", state.names)
        for seat, who in enumerate(state.characters):
            _check_character(state, who, f"characters[{seat}]")
        expect(state.side in state.sides, "side", "this is not a side.")
        expect(state.winner in (None, *state.sides), "winner", "this is not a side.")
        expect(state.last in (None, *state.names), "last", "this is not a character.")
        able = [who.name for who in state.standing(state.side) if state.phase == "roll"]
        expect(state.active in (None, *able), "active", "this character cannot be activating.")
        emptied = sum(not state.standing(side) for side in state.sides)
        expect(emptied == (state.ending == "defeat"), "ending", "this does not fit who is left.")
        expect(
            state.turn <= (state.rules.turn_limit or state.turn), "turn", "it is past the limit."
        )
        expect(state.face or state.phase != "choose", "face", "a double has a face.")
        someone_ready = any(map(state.ready, state.sides))
        expect(someone_ready or state.phase == "roll", "phase", "the turn is already over.")


def _measures(state: State) -> dict[str, float | Fraction]:
    measures: dict[str, float | Fraction] = {"turns": state.turn, "rolls": state.rolls}
    for tally in state.tallies:
        own: dict[str, float | Fraction] = {
            "activations": tally.activations,
            "activations_per_turn": Fraction(tally.activations, state.turn),
            "readied": tally.readied,
            "choices": tally.choices,
            "sub_plots": tally.sub_plots,
        }
        measures |= {f"{tally.side}.{name}": value for name, value in own.items()}
    return measures


def _headline(state: State) -> Iterator[str]:
    yield f"Turn {state.turn}."
    if state.ending:
        return
    if state.phase == "choose":
        yield f"Double {state.face}."
    if state.active:
        yield f"{state.active} is activating."
    elif (who := state.exposed) and not who.entangled:
        yield f"The next Sub-Plot falls on {who.name}."


def _character_lines(who: Character) -> Iterator[str]:
    abilities = f" ({', '.join(who.sheet.abilities)})" if who.sheet.abilities else ""
    yield f"  {who.name}, level {who.level}{abilities}: {who.status}"
    if who.sub_plot:
        yield f"    has {who.sub_plot}"
    if who.hinder:
        yield f"    has {counted(who.hinder, 'hinder marker')}"
    for ability, left in who.lost:
        yield f"    cannot use {ability} for {counted(left, 'activation')}"


def _check_character(state: State, who: Character, field: str) -> None:
    expect(who.side in state.sides, f"{field}.side", "this is not a side.")
    lost = [ability for ability, _ in who.lost]
    fits = len(lost) == len(set(lost) & set(who.sheet.abilities))
    expect(fits, f"{field}.lost", "each must be a different ability on the sheet.")
    plot = who.sub_plot
    expect(not (plot and who.status == "Defeated"), f"{field}.sub_plot", "the defeated have none.")
    if state.ending:
        return
    if isinstance(plot, ArchEnemy):
        enemies = [enemy.name for enemy in state.standing(state.opponent(who.side))]
        expect(plot.enemy in enemies, f"{field}.sub_plot.enemy", "this is no standing opponent.")
    if isinstance(plot, GreatResponsibility):
        friends = [friend.name for friend in state.standing(who.side)]
        expect(plot.friend in friends, f"{field}.sub_plot.friend", "this is no standing friend.")
