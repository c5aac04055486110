"""Strategies for the voices, and a storyteller who makes the story up from stated chances."""

from __future__ import annotations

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
)
from tabledice.games.john.advice import advise
from tabledice.games.john.rules import Grade
from tabledice.games.john.state import State
from tabledice.play import Action, Assumption, Turn

ASSUMPTIONS = (
    Assumption("skill_applies", 0.5, "chance that one of the controller's skills fits a test"),
    Assumption("hard_ambition", 0.05, "chance that a passed test meets the hard ambition"),
    Assumption("medium_ambition", 0.15, "failing that, chance that it meets the medium one"),
    Assumption("easy_ambition", 0.4, "failing both, chance that it meets the easy one"),
    Assumption("fatal_failure", 0.03, "chance that a failed test kills John"),
    Assumption("rest", 0.1, "chance that a scene is a meal or a sleep"),
    Assumption("new_bid", 0.2, "failing that, chance that it is a bid and not a test"),
)

_HARDEST_FIRST: tuple[Grade, ...] = ("hard", "medium", "easy")


def shrewd(turn: Turn[State]) -> Action[State]:
    """Bids over half of its willpower, or less if that is sure to win. Takes advice on tests."""
    state = turn.view
    if state.writing:
        return turn.actions[0]
    if advice := advise(state, turn.player):
        return advice.action
    willpower = state.voice(turn.player).willpower
    rivals = [state.voice(name).willpower for name in state.bidders if name != turn.player]
    crowd = len(rivals) > 2
    bid = min(willpower, max(rivals) + 1, (5 * willpower + max(rivals) + 5) // 10 + crowd)
    # Two equal voices could otherwise tie and bid again for ever.
    return Bid(turn.choose((bid, max(bid - 1, 0))) if state.rules.tied_bids == "rebid" else bid)


def steady(turn: Turn[State]) -> Action[State]:
    """Bids up to a third of its willpower, and spends a point on a test while it has four."""
    if turn.view.writing:
        return turn.actions[0]
    willpower = turn.view.voice(turn.player).willpower
    if turn.view.bidders:
        return Bid(turn.choose(range(-(-willpower // 3) + 1)))
    return Attempt(min(int(willpower >= 4), _points_to_be_sure(turn.view)))


def grabby(turn: Turn[State]) -> Action[State]:
    """Bids about half of its willpower, and never spends any on a test."""
    if turn.view.writing:
        return turn.actions[0]
    willpower = turn.view.voice(turn.player).willpower
    # It varies by a point, or two equal voices could tie and bid again for ever.
    half = turn.choose((willpower // 2, min(willpower // 2 + 1, willpower)))
    return Bid(half) if turn.view.bidders else Attempt(0)


def careful(turn: Turn[State]) -> Action[State]:
    """Bids a point at most, and spends what it takes to be sure of each test."""
    if turn.view.writing:
        return turn.actions[0]
    willpower = turn.view.voice(turn.player).willpower
    if turn.view.bidders:
        return Bid(min(turn.choose((0, 1)), willpower))
    return Attempt(min(willpower, _points_to_be_sure(turn.view)))


BOTS = {"shrewd": shrewd, "steady": steady, "grabby": grabby, "careful": careful}


def storyteller(turn: Turn[State]) -> Action[State]:
    """Follows a test with its consequence, if it has one, and otherwise opens a new scene."""
    state, assumed = turn.view, turn.assumptions
    controller = str(state.controller)
    if state.passed:
        for grade in _HARDEST_FIRST:
            if state.can_score(controller, grade) and turn.chance(assumed[f"{grade}_ambition"]):
                return Achieve(((controller, grade),))
    if state.passed is False and turn.chance(assumed["fatal_failure"]):
        return Perish()
    if turn.chance(assumed["rest"]):
        return turn.choose((Eat(), Sleep()))
    if turn.chance(assumed["new_bid"]):
        return Injure() if turn.options(Injure) else CallBid()
    skills = state.voice(controller).sheet.skills
    skilled = skills and turn.chance(assumed["skill_applies"])
    return CallTest(turn.choose(skills) if skilled else None)


def _points_to_be_sure(state: State) -> int:
    return state.rules.points_to_be_sure(state.task is not None and state.task.skill is not None)
