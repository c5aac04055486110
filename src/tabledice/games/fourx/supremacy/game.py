"""Supremacy as a `Game`."""

from __future__ import annotations

from collections.abc import Sequence

from tabledice import Mechanic, constant
from tabledice.games.fourx.mechanics.battles import Winner
from tabledice.games.fourx.mechanics.hits import hit_rule
from tabledice.games.fourx.supremacy import actions, bots, events, form
from tabledice.games.fourx.supremacy.actions import BreakOff, Fight, Lose
from tabledice.games.fourx.supremacy.advice import advise
from tabledice.games.fourx.supremacy.events import Invaded
from tabledice.games.fourx.supremacy.rules import EXAMPLE, OTHER_EXAMPLES, Setup
from tabledice.games.fourx.supremacy.state import Side, State
from tabledice.play import Action, Advice, Game, Result, Step, expect


class Supremacy(Game[Setup, State]):
    """Supremacy: two stacks of Armies, Navies and Air Forces fight for one space."""

    name = "supremacy"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    shortcuts = form.SHORTCUTS
    actions = actions.ALL
    events = events.ALL
    assumptions = bots.ASSUMPTIONS
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = ("takes the space", "holds the space", "Mutual destruction", "Stalemate")

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        attacker, defender = (Side(f, f.units) for f in (setup.attacker, setup.defender))
        told = Invaded(attacker.name, attacker.units, defender.name, defender.units)
        return constant(Step(State(setup.house_rules, attacker, defender), [told]))

    def players(self, state: State) -> tuple[str, ...]:
        return state.attacker.name, state.defender.name

    def candidates(self, state: State, player: str) -> list[Action[State]]:
        losses = state.side(player).casualties()
        return [*(Lose(u.armies, u.navies, u.air_forces) for u in losses), Fight(), BreakOff()]

    def result(self, state: State) -> Result | None:
        winner = _winner(state)
        if winner == "undecided":
            return None
        measures = {
            "rounds": state.rounds,
            "attackers_left": state.attacker.units.total,
            "defenders_left": state.defender.units.total,
            "broke_off": int(state.broke_off is not None),
            "mutual_destruction": int(winner == "mutual destruction"),
            "stalemate": int(winner == "stalemate"),
        }
        if winner == "mutual destruction":
            return Result((), "Mutual destruction: neither side has a unit left.", measures)
        if winner == "stalemate":
            return Result((), "Stalemate: neither side can ever hit the other.", measures)
        side, verb = (
            (state.attacker, "takes") if winner == "attacker" else (state.defender, "holds")
        )
        return Result((side.name,), f"{side.name} {verb} the space with {side.units}.", measures)

    def describe(self, view: State) -> str:
        rules = view.rules
        lines = [f"Rounds fought: {view.rounds}. {hit_rule(rules.hit_faces)}"]
        for role, side in zip(("attacking", "defending"), view.sides, strict=True):
            total, arrives = side.units.total, side.force.arrives
            lines.append(
                f"{side.name}, {role}{'' if arrives == 'land' else f' by {arrives}'}: {side.units}"
                f" ({total * rules.attacks} attacks, {total * rules.defences} defences)"
            )
            if side.owes:
                lines.append(f"  casualties to choose: {side.owes}")
            if side.uncarried.total:
                lines.append(f"  with no carrier to leave on: {side.uncarried}")
            if side.ready and view.broke_off is None:
                lines.append("  ready to fight")
        return "\n".join(lines)

    def advice(
        self, view: State, player: str, actions: Sequence[Action[State]]
    ) -> Advice[State] | None:
        return advise(view, player, actions)

    def check_saved(self, state: State) -> None:
        Setup(state.attacker.force, state.defender.force, state.rules)
        expect(state.broke_off in (None, *self.players(state)), "broke_off", "this is not a side.")
        for role, side in zip(("attacker", "defender"), state.sides, strict=True):
            expect(side.force.units.holds(side.units), f"{role}.units", "the force had fewer.")
            expect(
                not side.owes or len(side.casualties()) > 1,
                f"{role}.owes",
                "this leaves no choice.",
            )
        expect(
            not all(side.ready for side in state.sides),
            "defender.ready",
            "with both sides ready, the round would have been fought.",
        )


def _winner(state: State) -> Winner:
    if state.broke_off is not None:
        return "defender" if state.broke_off == state.attacker.name else "attacker"
    if state.choosing:
        return "undecided"
    return state.rules.dice.standing(*(side.units.total for side in state.sides)).winner
