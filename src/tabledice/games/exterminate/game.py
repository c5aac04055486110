"""Exterminate! as a `Game`."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from attrs import evolve

from tabledice import Mechanic, together
from tabledice.games.exterminate import actions, bots, events, form
from tabledice.games.exterminate.actions import daleks, doctor, story
from tabledice.games.exterminate.actions.consequences import with_order
from tabledice.games.exterminate.actions.deal import deal
from tabledice.games.exterminate.events import Dealt, check_text, damage_dice, terms_text
from tabledice.games.exterminate.rules import ABILITIES, EXAMPLE, Setup, Sheet
from tabledice.games.exterminate.state import MOST_TOKENS, Dalek, Hand, State, masked
from tabledice.play import (
    HIDDEN,
    Action,
    Event,
    Game,
    Masked,
    Result,
    Step,
    counted,
    expect,
    listed,
    roll_for_order,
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

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        initiative = roll_for_order(sheet.name for sheet in setup.daleks).label("Initiative")
        return together(deal(setup.daleks), initiative).map(partial(_opening, setup))

    def players(self, state: State) -> tuple[str, ...]:
        return state.names

    def legal_actions(self, state: State, player: str) -> list[Action[State]]:
        if state.finisher:
            return []
        moves = doctor.legal(state) if player == state.doctor else daleks.legal(state, player)
        return moves + story.legal(state, player)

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

    def view(self, state: State, player: str | None) -> State:
        seen = [evolve(d, hand=masked(d.hand, for_holder=d.name == player)) for d in state.daleks]
        return evolve(state, daleks=tuple(seen))

    def view_event(self, event: Event, player: str | None) -> Event:
        if isinstance(event, Dealt) and event.dalek != player:
            return Dealt(event.dalek, HIDDEN, HIDDEN)
        return event

    def describe(self, view: State) -> str:
        order = f" Order: {', '.join(view.order)}." if view.order else ""
        lines = [f"Setting: {view.setting}. Doctor: {view.doctor}.{order}"]
        for dalek in view.daleks:
            lines += _sheet_lines(dalek, is_doctor=dalek.name == view.doctor)
        lines += [f"Target: {t.name}, with {events.lives(t.lives)}." for t in view.targets]
        if view.twist:
            lines.append(f"{view.twist.player}'s event: {view.twist.what}.")
        if threat := view.threat:
            lines.append(f"Attack on {view.turn}: {threat.attacker}, {damage_dice(threat.dice)}.")
        if check := view.check:
            terms = f", with {terms_text(check, view.dice_for(check))}" if check.difficulty else ""
            lines.append(f"{view.turn} is making {check_text(check)}{terms}.")
        return "\n".join(lines)

    def check_saved(self, state: State) -> None:
        Setup(tuple(Sheet(d.name, d.ratings, ("-", "-")) for d in state.daleks))
        expect(state.doctor in state.names, "doctor", "this is not a player.")
        expect(state.first_doctor in state.names, "first_doctor", "this is not a player.")
        active = sorted(name for name in state.names if name != state.doctor)
        fits = sorted(state.order) == active if state.order else not (state.check or state.threat)
        expect(fits, "order", "this must hold every dalek but the Doctor's, once each.")
        for seat, dalek in enumerate(state.daleks):
            _check_dalek(state, dalek, f"daleks[{seat}]")
        done = [d.name for d in state.daleks if d.hand.own.done and d.hand.foreign.done]
        expect(
            done == ([] if state.finisher is None else [state.finisher]),
            "finisher",
            "this must be the dalek that has completed both Objectives.",
        )
        just_refused = state.stage == "story" or not state.refused
        expect(just_refused, "refused", "play has moved on from this attempt.")
        if check := state.check:
            in_combat = check.purpose in ("notice", "first shot")
            expect(in_combat == bool(state.threat), "threat", "this does not fit the check.")
            aimed = check.ability != "exterminate" or check.what not in (state.doctor, state.turn)
            expect(aimed, "check.what", "this dalek cannot be the target.")


def _opening(setup: Setup, dealt: tuple[tuple[Hand, ...], tuple[str, ...]]) -> Step[State]:
    hands, (*order, lowest) = dealt
    rules = setup.house_rules
    seated = tuple(
        Dalek(sheet.name, sheet.ratings, hand, rules.lives, rules.bonus_tokens, rules.story_tokens)
        for sheet, hand in zip(setup.daleks, hands, strict=True)
    )
    told: list[Event] = [Dealt(d.name, d.hand.own.text, d.hand.foreign.text) for d in seated]
    told.append(events.Regenerated(lowest, first=True))
    return with_order(Step(State(rules, setup.setting, seated, lowest, lowest), told), tuple(order))


def _winners(state: State, leaders: tuple[str, ...]) -> tuple[str, ...]:
    if len(leaders) == 1 or state.rules.tied_lead == "shared":
        return leaders
    if state.rules.tied_lead == "finisher" and state.finisher in leaders:
        return (state.finisher,)
    return ()


def _sheet_lines(dalek: Dalek, *, is_doctor: bool) -> Iterator[str]:
    yield (
        f"{dalek.name}{' (shut down)' * is_doctor}: {events.lives(dalek.lives)}, "
        f"{counted(dalek.bonus_tokens, 'Bonus Token')}, "
        f"{counted(dalek.story_tokens, 'Story Token')}"
    )
    yield "  " + ", ".join(f"{ability.title()} {dalek.ratings[ability]}" for ability in ABILITIES)
    for how, objective in (("kept", dalek.hand.own), ("drew", dalek.hand.foreign)):
        if not isinstance(objective.text, Masked):
            yield f"  {how}: {objective.text}{' (completed)' * objective.done}"
    if not isinstance(dalek.hand.gave, Masked):
        yield f"  gave away: {dalek.hand.gave}"
    if waiting := dalek.deferred:
        yield f"  attack waiting: {waiting.attacker}, {damage_dice(waiting.dice)}"


def _check_dalek(state: State, dalek: Dalek, field: str) -> None:
    is_doctor = dalek.name == state.doctor
    least = 0 if is_doctor else 1
    most = state.rules.lives
    expect(least <= dalek.lives <= most, f"{field}.lives", f"this must be {least} to {most}.")
    expect(dalek.bonus_tokens <= MOST_TOKENS, f"{field}.bonus_tokens", "no game gives this many.")
    expect(is_doctor or not dalek.deferred, f"{field}.deferred", "only the Doctor's can wait.")
    own, foreign = dalek.hand.own.author, dalek.hand.foreign.author
    expect(own == dalek.name, f"{field}.hand.own.author", "this must be its holder.")
    by_another = foreign != dalek.name and foreign in state.names
    expect(by_another, f"{field}.hand.foreign.author", "this must be another player.")
