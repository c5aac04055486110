"""Exterminate! as a `Game`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tabledice import Mechanic
from tabledice.games.exterminate import actions, bots, events, form, saves
from tabledice.games.exterminate.actions import WriteObjectives, daleks, deal, doctor, story
from tabledice.games.exterminate.advice import advise
from tabledice.games.exterminate.events import check_text, damage_dice, terms_text
from tabledice.games.exterminate.rules import ABILITIES, EXAMPLE, OTHER_EXAMPLES, Setup
from tabledice.games.exterminate.state import Dalek, Stage, State
from tabledice.play import (
    Action,
    Advice,
    Game,
    Masked,
    Result,
    Step,
    counted,
    listed,
)


class Exterminate(Game[Setup, State]):
    """Exterminate!: rival daleks chase secret Objectives, and whoever fails runs the game."""

    name = "exterminate"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    actions = actions.ALL
    events = events.ALL
    assumptions = bots.ASSUMPTIONS
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = ("wins with", "are tied")
    save_version = 2

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        return deal.opening(setup)

    def players(self, state: State) -> tuple[str, ...]:
        return state.names

    def candidates(self, state: State, player: str) -> list[Action[State]]:
        is_doctor = player == state.doctor
        moves = doctor.candidates(state) if is_doctor else daleks.candidates(state, player)
        uses = story.candidates(state) if state.dalek(player).story_tokens else []
        return [*moves, *uses, WriteObjectives()]

    def to_act(self, state: State) -> list[str]:
        return sorted(super().to_act(state), key=lambda player: player != state.awaited)

    def result(self, state: State) -> Result | None:
        if state.finisher is None:
            return None
        most = max(dalek.bonus_tokens for dalek in state.daleks)
        leaders = tuple(dalek.name for dalek in state.daleks if dalek.bonus_tokens == most)
        winners = _winners(state, leaders)
        tokens = counted(most, "Bonus Token")
        if len(leaders) == 1:
            verdict = f"{leaders[0]} wins with {tokens}."
        else:
            tied = f"{listed(leaders)} are tied on {tokens}"
            outcome = {0: "nobody wins", 1: f"{state.finisher} wins for finishing"}
            verdict = f"{tied}, so {outcome.get(len(winners), 'they share the win')}."
        first_doctor_won = Fraction(state.first_doctor in winners, len(winners) or 1)
        fair_share = Fraction(bool(winners), len(state.daleks))
        return Result(
            winners,
            f"{state.finisher} has completed both Objectives. {verdict}",
            {
                "first_doctor_won": first_doctor_won,
                "fair_share": fair_share,
                "first_doctor_edge": first_doctor_won - fair_share,
                "finisher_won": int(state.finisher in winners),
                "tied_lead": int(len(leaders) > 1),
                "most_tokens": most,
                "tokens_spent": state.spent,
                "checks": state.checks,
                "regenerations": state.regenerations,
            },
        )

    def describe(self, view: State) -> str:
        order = f" Order: {', '.join(view.order)}." if view.order else ""
        lines = [f"Setting: {view.setting}. Doctor: {view.doctor or 'nobody yet'}.{order}"]
        for dalek in view.daleks:
            lines += _sheet_lines(dalek, view.stage, is_doctor=dalek.name == view.doctor)
        lines += [f"Target: {t.name}, with {events.lives(t.lives)}." for t in view.targets]
        if view.twist:
            lines.append(f"{view.twist.player}'s event: {view.twist.what}.")
        if threat := view.threat:
            lines.append(f"Attack on {view.turn}: {threat.attacker}, {damage_dice(threat.dice)}.")
        if check := view.check:
            terms = f", with {terms_text(check, view.dice_for(check))}" if check.difficulty else ""
            lines.append(f"{view.turn} is making {check_text(check)}{terms}.")
        return "\n".join(lines)

    def advice(
        self, view: State, player: str, actions: Sequence[Action[State]]
    ) -> Advice[State] | None:
        return advise(view, player)

    def check_saved(self, state: State) -> None:
        saves.check(state)

    def migrate(self, save: dict[str, Any], version: int) -> dict[str, Any]:
        # If the save is damaged, its reader goes on to name the fault.
        with suppress(LookupError, TypeError, AttributeError):
            saves.from_version_1(save)
        return save


def _winners(state: State, leaders: tuple[str, ...]) -> tuple[str, ...]:
    if len(leaders) == 1 or state.rules.tied_lead == "shared":
        return leaders
    if state.rules.tied_lead == "finisher" and state.finisher in leaders:
        return (state.finisher,)
    return ()


def _sheet_lines(dalek: Dalek, stage: Stage, *, is_doctor: bool) -> Iterator[str]:
    yield (
        f"{dalek.name}{' (shut down)' * is_doctor}: {events.lives(dalek.lives)}, "
        f"{counted(dalek.bonus_tokens, 'Bonus Token')}, "
        f"{counted(dalek.story_tokens, 'Story Token')}"
    )
    yield "  " + ", ".join(f"{ability.title()} {dalek.ratings[ability]}" for ability in ABILITIES)
    if stage == "objectives":
        if isinstance(dalek.written, tuple):
            yield from (f"  wrote: {text}" for text in dalek.written)
        else:
            yield f"  Objectives: {'not yet written' if dalek.written is None else 'sealed'}"
        return
    for how, objective in (("kept", dalek.hand.own), ("drew", dalek.hand.foreign)):
        if not isinstance(objective.text, Masked):
            yield f"  {how}: {objective.text}{' (completed)' * objective.done}"
    if not isinstance(dalek.hand.gave, Masked):
        yield f"  gave away: {dalek.hand.gave}"
    if waiting := dalek.deferred:
        yield f"  attack waiting: {waiting.attacker}, {damage_dice(waiting.dice)}"
