"""The opening: writing the Objectives, dealing them, and finding the first Doctor."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from attrs import evolve

from tabledice import Mechanic, constant, pick, shuffled, together
from tabledice.games.exterminate import events
from tabledice.games.exterminate.actions.consequences import Outcome, after, with_order
from tabledice.games.exterminate.rules import HouseRules, Ratings, Setup
from tabledice.games.exterminate.state import Dalek, Hand, Objective, State, with_dalek
from tabledice.play import Action, Ask, Step, Text, action, known, require, roll_for_order, secretly

Seats = tuple[int, ...]


@action("Write your two Objectives")
class WriteObjectives(Action[State]):
    """A player writes two Objectives in secret. Once everyone has, they are dealt."""

    sealed = True
    first: Annotated[Text, Ask("Your first Objective")] = "take over a famous landmark"
    second: Annotated[Text, Ask("Your second Objective")] = "appear on the evening news"

    def effect(self, state: State, player: str) -> Outcome:
        require(state.stage == "objectives", "The Objectives have already been dealt.")
        require(state.dalek(player).written is None, f"{player}'s Objectives are already written.")
        written = (self.first, self.second)
        state = with_dalek(state, player, written=written)
        return _deal_when_written(Step(state, [events.Wrote(player, written)]))


def opening(setup: Setup) -> Outcome:
    """The start of a game, which waits for any Objectives that the setup leaves out."""
    rules = setup.house_rules
    daleks = tuple(newcomer(rules, s.name, s.ratings, s.objectives) for s in setup.daleks)
    return _deal_when_written(Step(State(rules, setup.setting, daleks, "", "")))


def newcomer(
    rules: HouseRules, name: str, ratings: Ratings, objectives: tuple[str, ...] | None
) -> Dalek:
    """A dalek before the deal."""
    blank = Hand(Objective("", name), Objective("", ""), "")
    dalek = Dalek(name, ratings, blank, rules.lives, rules.bonus_tokens, rules.story_tokens)
    return evolve(dalek, written=(objectives[0], objectives[1]) if objectives else None)


def deal(names: tuple[str, ...], slips: tuple[tuple[str, str], ...]) -> Mechanic[tuple[Hand, ...]]:
    """Each player's hand: one of their own slips, chosen blind, and another player's discard.

    Drawing in turn can leave the last player only their own slip, so the pile is dealt at once,
    and again until nobody has theirs.
    """
    kept = together(*(pick((0, 1)) for _ in names))
    drawn = shuffled(range(len(names))).reroll(_someone_has_their_own, times=None)
    return secretly(together(kept, drawn)).map(partial(_hands, names, slips))


def _deal_when_written(step: Step[State]) -> Outcome:
    state = step.state
    written = [dalek.written for dalek in state.daleks if dalek.written is not None]
    if len(written) < len(state.daleks):
        return constant(step)
    hands = deal(state.names, tuple(known(pair) for pair in written))
    initiative = roll_for_order(state.names).label("Initiative")
    return together(hands, initiative).map(partial(_begin, step))


def _someone_has_their_own(drawn: Seats) -> bool:
    return any(seat == author for seat, author in enumerate(drawn))


def _hands(
    names: tuple[str, ...], slips: tuple[tuple[str, str], ...], dealt: tuple[Seats, Seats]
) -> tuple[Hand, ...]:
    kept, drawn = dealt
    pile = [pair[1 - slip] for pair, slip in zip(slips, kept, strict=True)]
    return tuple(
        Hand(
            Objective(slips[seat][kept[seat]], name),
            Objective(pile[drawn[seat]], names[drawn[seat]]),
            pile[seat],
        )
        for seat, name in enumerate(names)
    )


def _begin(step: Step[State], dealt: tuple[tuple[Hand, ...], tuple[str, ...]]) -> Step[State]:
    hands, (*order, lowest) = dealt
    seats = zip(step.state.daleks, hands, strict=True)
    daleks = tuple(evolve(dalek, hand=hand, written=None) for dalek, hand in seats)
    state = evolve(step.state, daleks=daleks, doctor=lowest, first_doctor=lowest)
    told = [events.Dealt(d.name, d.hand.own.text, d.hand.foreign.text) for d in daleks]
    step = after(step, state, *told, events.Regenerated(lowest, first=True))
    return with_order(step, tuple(order))
