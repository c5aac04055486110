"""FRAG as a `Game`."""

from __future__ import annotations

from collections.abc import Sequence

from tabledice import Mechanic, constant
from tabledice.games.fourx.frag import actions, bots, events, form
from tabledice.games.fourx.frag.actions import Retreat, Split
from tabledice.games.fourx.frag.advice import advise
from tabledice.games.fourx.frag.rules import EXAMPLE, OTHER_EXAMPLES, Setup
from tabledice.games.fourx.frag.state import Fighter, Orders, State, retreating
from tabledice.games.fourx.mechanics.hits import hit_rule
from tabledice.games.fourx.mechanics.simplified import least_health
from tabledice.play import Action, Advice, Game, Masked, Result, Step, expect


class Frag(Game[Setup, State]):
    """FRAG: units secretly split 7 points between Attack and Defend, and all fire at once."""

    name = "frag"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    actions = actions.ALL
    events = events.ALL
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = ("Health left", "The NPCs win", "Mutual destruction", "Stalemate")

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        units = tuple(Fighter(sheet, sheet.health) for sheet in setup.fighters)
        return constant(Step(State(setup.house_rules, units)))

    def players(self, state: State) -> tuple[str, ...]:
        return tuple(unit.name for unit in state.fighters if not unit.sheet.npc)

    def candidates(self, state: State, player: str) -> list[Action[State]]:
        return [*_splits(state, player), Retreat()]

    def result(self, state: State) -> Result | None:
        if not _is_over(state):
            return None
        left = state.in_play
        stalemate = _is_contested(state)
        npcs_won = bool(left) and all(unit.sheet.npc for unit in left)
        measures = {
            "rounds": state.rounds,
            "health_left": sum(unit.health or 0 for unit in left),
            "npcs_won": int(npcs_won),
            "mutual_destruction": int(not left),
            "stalemate": int(stalemate),
        }
        fled = sum(unit.fled for unit in state.fighters)
        if state.rules.retreat:
            measures["fled"] = fled
        if fled and not left:
            measures["mutual_destruction"] = 0
            return Result((), "Nobody wins: no unit is left in the fight.", measures)
        if not left:
            return Result((), "Mutual destruction: no unit is left in play.", measures)
        if stalemate:
            return Result((), "Stalemate: no attack can get through.", measures)
        if npcs_won:
            gone = "fled or been removed" if fled else "been removed"
            return Result((), f"The NPCs win: every player has {gone}.", measures)
        survivor = left[0].sheet
        winners = [unit.name for unit in state.fighters if not survivor.is_foe(unit.sheet)]
        side = survivor.name if survivor.team is None else f"Team {survivor.team}"
        return Result(winners, f"{side} wins with {measures['health_left']} Health left.", measures)

    def describe(self, view: State) -> str:
        rules = view.rules
        lines = [f"Rounds fought: {view.rounds}. {hit_rule(rules.hit_faces)}"]
        for unit in view.fighters:
            sheet = unit.sheet
            side = " (NPC)" if sheet.npc else f" (team {sheet.team})" if sheet.team else ""
            notes = [f"Health {unit.health} of {sheet.health}"]
            if unit.health is None:
                notes = ["fled" if unit.fled else "removed"]
            elif sheet.npc:
                notes.append(f"always {Orders(rules.npc_attacks, rules.npc_defences, None)}")
            elif unit.orders is not None:
                notes.append("sealed" if isinstance(unit.orders, Masked) else f"{unit.orders}")
            elif unit.last:
                notes.append(f"last round {unit.last}")
            lines.append(f"{unit.name}{side}: {'; '.join(notes)}")
        return "\n".join(lines)

    def advice(
        self, view: State, player: str, actions: Sequence[Action[State]]
    ) -> Advice[State] | None:
        return advise(view, player)

    def check_saved(self, state: State) -> None:
        rules = state.rules
        Setup(tuple(unit.sheet for unit in state.fighters), rules)
        for seat, unit in enumerate(state.fighters):
            healths = range(least_health(rules.removal), unit.sheet.health + 1)
            expect(
                unit.health is None or (unit.health in healths and not unit.fled),
                f"fighters[{seat}].health",
                "this unit cannot have that much.",
            )
            expect(
                unit.sheet.npc or not unit.last or unit.last.attacks <= rules.points,
                f"fighters[{seat}].last",
                "this unit cannot have made that split.",
            )
            if unit.orders is not None:
                acts = unit.health is not None and not unit.sheet.npc
                possible = [split.orders for split in _splits(state, unit.name)]
                possible += [retreating(rules.points)] * rules.retreat
                expect(
                    acts and unit.orders in possible,
                    f"fighters[{seat}].orders",
                    "this unit cannot have made that split.",
                )
        expect(
            state.waiting or _is_over(state), "fighters", "they have all sealed a split already."
        )


def _splits(state: State, player: str) -> list[Split]:
    points, splits = state.rules.points, state.splits(player)
    at_foes = [Split(n, points - n, foe) for foe in state.foes(player) for n in splits if n]
    return [Split(0, points), *at_foes] if 0 in splits else at_foes


def _is_contested(state: State) -> bool:
    """Whether more than one side is still in play."""
    left = state.in_play
    return any(left[0].sheet.is_foe(unit.sheet) for unit in left)


def _is_over(state: State) -> bool:
    return state.harmless >= state.rules.stalemate_rounds or not _is_contested(state)
