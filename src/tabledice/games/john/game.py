"""Everyone is John as a `Game`."""

from __future__ import annotations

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
    open_bidding,
)
from tabledice.games.john.events import BidSealed
from tabledice.games.john.rules import EXAMPLE, MOST_WILLPOWER, STORYTELLER, Setup
from tabledice.games.john.state import State, Voice, with_voice
from tabledice.play import HIDDEN, Action, Event, Game, Masked, Result, Step, Turn, expect, listed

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

    def example(self) -> Setup:
        return EXAMPLE

    def start(self, setup: Setup) -> Mechanic[Step[State]]:
        rules = setup.house_rules
        voices = tuple(Voice(sheet, rules.starting_willpower(sheet)) for sheet in setup.voices)
        return constant(open_bidding(Step(State(rules, voices))))

    def players(self, state: State) -> tuple[str, ...]:
        return (*state.names, STORYTELLER)

    def legal_actions(self, state: State, player: str) -> list[Action[State]]:
        if state.ending:
            return []
        if state.bidders:
            if player not in state.bidders or state.voice(player).bid is not None:
                return []
            return [Bid(amount) for amount in range(state.voice(player).willpower + 1)]
        if state.task:
            if player != state.controller:
                return []
            return [Attempt(spent) for spent in range(state.voice(player).willpower + 1)]
        return _story_moves(state) if player == STORYTELLER else []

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

    def view(self, state: State, player: str | None) -> State:
        for voice in state.voices:
            if voice.bid is not None and voice.name != player:
                state = with_voice(state, voice.name, bid=HIDDEN)
        return state

    def view_event(self, event: Event, player: str | None) -> Event:
        if isinstance(event, BidSealed) and event.voice != player:
            return evolve(event, amount=HIDDEN)
        return event

    def describe(self, view: State) -> str:
        lines = [f"In control: {view.controller or 'nobody yet'}. Pot: {view.pot}."]
        for voice in view.voices:
            sheet = voice.sheet
            bid = "sealed" if isinstance(voice.bid, Masked) else voice.bid
            lines += [
                f"{sheet.name}, {sheet.concept}: willpower {voice.willpower}, score {voice.score}"
                + ("" if bid is None else f", bid {bid}"),
                f"  skills: {', '.join(sheet.skills) or 'none'}",
                "  " + "; ".join(f"{grade}: {aim}" for grade, aim in sheet.ambitions.items()),
            ]
        if view.task:
            target = view.rules.target(view.task.skill is not None)
            lines.append(f"Test: {view.task.what}, needing {target}+.")
        return "\n".join(lines)

    def referee_bot(self, turn: Turn[State]) -> Action[State]:
        return bots.storyteller(turn)

    def check_saved(self, state: State) -> None:
        Setup(tuple(voice.sheet for voice in state.voices), state.rules)
        at_start = state.controller is None and bool(state.bidders or state.ending)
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


def _story_moves(state: State) -> list[Action[State]]:
    skills = state.voice(str(state.controller)).sheet.skills
    moves: list[Action[State]] = [CallTest(skill) for skill in (*skills, None)]
    moves += [CallBid(), Eat(), Sleep()]
    if "injury" in state.rules.bid_after:
        moves.append(Injure())
    moves += [
        Achieve(((voice.name, grade),))
        for voice in state.voices
        for grade in voice.sheet.ambitions
        if state.can_score(voice.name, grade)
    ]
    return [*moves, Perish()]
