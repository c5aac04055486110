"""Everyone is John as a `Game`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from tabledice import Mechanic, constant
from tabledice.games.john import actions, bots, events, form
from tabledice.games.john.actions import (
    Achieve,
    Attempt,
    Bid,
    CallBid,
    CallTest,
    Eat,
    Injure,
    Perish,
    Sleep,
    WriteAmbitions,
    open_bidding,
)
from tabledice.games.john.advice import advise
from tabledice.games.john.rules import (
    EXAMPLE,
    MOST_WILLPOWER,
    OTHER_EXAMPLES,
    POINTS,
    STORYTELLER,
    HouseRules,
    Setup,
    Sheet,
)
from tabledice.games.john.state import State, Voice
from tabledice.play import Action, Advice, Game, Masked, Result, Step, Turn, expect, listed

_ENDINGS = {
    "ambition": "A hard ambition is achieved.",
    "death": "John is dead.",
    "spent": "The voices are spent.",
}


class John(Game[Setup, State]):
    """Everyone is John: voices bid willpower to control one man and chase their ambitions."""

    name = "john"
    rules_summary = form.RULES
    prompts = form.PROMPTS
    referee = STORYTELLER
    actions = actions.ALL
    events = events.ALL
    assumptions = bots.ASSUMPTIONS
    bots = bots.BOTS
    other_examples = OTHER_EXAMPLES
    endings = tuple(_ENDINGS.values())

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        state = State(setup.house_rules, tuple(_voice(setup.house_rules, s) for s in setup.voices))
        return constant(Step(state) if state.writing else open_bidding(Step(state)))

    def players(self, state: State) -> tuple[str, ...]:
        return (*state.names, STORYTELLER)

    def candidates(self, state: State, player: str) -> Iterator[Action[State]]:
        return _story_moves(state) if player == STORYTELLER else _voice_moves(state, player)

    def result(self, state: State) -> Result | None:
        if state.ending is None:
            return None
        best = max(voice.score for voice in state.voices)
        winners = tuple(voice.name for voice in state.voices if voice.score == best)
        verb = "wins" if len(winners) == 1 else "share the win"
        return Result(
            winners,
            f"{_ENDINGS[state.ending]} {listed(winners)} {verb} with a score of {best}.",
            {
                "winning_score": best,
                "tests": state.tests,
                "willpower_bid": state.pot,
                "willpower_on_tests": state.spent,
                "john_died": int(state.ending == "death"),
            },
        )

    def describe(self, view: State) -> str:
        lines = [f"In control: {view.controller or 'nobody yet'}. Pot: {view.pot}."]
        for voice in view.voices:
            sheet = voice.sheet
            bid = "sealed" if isinstance(voice.bid, Masked) else voice.bid
            aims = "ambitions: secret"
            if not isinstance(voice.secret, Masked):
                aims = "; ".join(f"{grade}: {aim}" for grade, aim in voice.ambitions.items())
            lines += [
                f"{sheet.name}, {sheet.concept}: willpower {voice.willpower}, score {voice.score}"
                + ("" if bid is None else f", bid {bid}"),
                f"  skills: {', '.join(sheet.skills) or 'none'}",
                f"  {aims or 'ambitions: not yet written'}",
            ]
        if view.task:
            target = view.rules.target(view.task.skill is not None)
            lines.append(f"Test: {view.task.what}, needing {target}+.")
        return "\n".join(lines)

    def referee_bot(self, turn: Turn[State]) -> Action[State]:
        return bots.storyteller(turn)

    def advice(
        self, view: State, player: str, actions: Sequence[Action[State]]
    ) -> Advice[State] | None:
        return advise(view, player)

    def check_saved(self, state: State) -> None:
        Setup(tuple(map(_whole_sheet, state.voices)), state.rules)
        at_start = state.controller is None and bool(state.bidders or state.ending or state.writing)
        expect(at_start or state.controller in state.names, "controller", "this is not a voice.")
        expect(set(state.bidders) <= set(state.names), "bidders", "one of these is not a voice.")
        for seat, voice in enumerate(state.voices):
            expect(
                voice.willpower <= MOST_WILLPOWER,
                f"voices[{seat}].willpower",
                "no game gives this much.",
            )
            fits = voice.bid is None or (
                voice.name in state.bidders and voice.bid in range(voice.willpower + 1)
            )
            expect(fits, f"voices[{seat}].bid", "this voice cannot have made that bid.")
        waiting = [name for name in state.bidders if state.voice(name).bid is None]
        expect(waiting or not state.bidders, "bidders", "they have all bid already.")


def _voice(rules: HouseRules, sheet: Sheet) -> Voice:
    willpower = rules.starting_willpower(sheet)
    if not rules.secret_ambitions:
        return Voice(sheet, willpower)
    public = Sheet(sheet.name, sheet.concept, sheet.skills)
    return Voice(public, willpower, secret=tuple(sheet.ambitions.items()) or None)


def _whole_sheet(voice: Voice) -> Sheet:
    easy, medium, hard = map(voice.ambitions.get, POINTS)
    return evolve(voice.sheet, easy=easy, medium=medium, hard=hard)


def _voice_moves(state: State, player: str) -> Iterator[Action[State]]:
    points = range(state.voice(player).willpower + 1)
    yield from map(Bid, points)
    yield from map(Attempt, points)
    yield WriteAmbitions("get a free meal", "be on the news", "become mayor")
    yield WriteAmbitions(medium="be on the news")


def _story_moves(state: State) -> Iterator[Action[State]]:
    skills = state.voice(state.controller).sheet.skills if state.controller else ()
    yield from (*map(CallTest, (*skills, None)), CallBid(), Eat(), Sleep(), Injure())
    yield from (Achieve(((name, grade),)) for name in state.names for grade in POINTS)
    yield Perish()
