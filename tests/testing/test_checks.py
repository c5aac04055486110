import itertools
import sys
from fractions import Fraction

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabledice import Die, coin, d4, d6, mechanic, pool, shuffled
from tabledice.errors import IllegalAction, InvalidType, LawBroken, MissingExtra
from tabledice.games.john import Bid, John
from tabledice.play import Game, Result, Step, require
from tabledice.testing import (
    check_game,
    check_mechanic,
    dice,
    mechanics,
    pools,
    rolls,
    sessions,
)
from tests.play.games import Cards, Hand, Round, Said, Say, Show, Throw


def test_a_sound_game_passes():
    assert check_game(Cards(), {"goal": 40}, games=4) is None


class OpensItsHands(Cards):
    """The first throw shows every card, which no preview can foresee."""

    def view(self, state, player):
        has_begun = any(hand.points for hand in state.hands)
        return state if has_begun else super().view(state, player)


def test_an_action_may_reveal_a_secret():
    assert check_game(OpensItsHands(), games=2) is None


class ListsTooMuch(Cards):
    def legal_actions(self, state, player):
        return [*super().legal_actions(state, player), Say("psst")]


class ListsTooLittle(Cards):
    def legal_actions(self, state, player):
        return [] if player == "Bo" else super().legal_actions(state, player)


class Stalls(Cards):
    def legal_actions(self, state, player):
        return []


class GoesOn(Cards):
    def result(self, state):
        return Result([], "Over.")

    def legal_actions(self, state, player):
        return [Throw()]


class StrangerWins(Cards):
    def result(self, state):
        return Result(["Eve"], "Eve wins.")


class Twice(Cards):
    def legal_actions(self, state, player):
        return super().legal_actions(state, player) * 2


class Impure(Cards):
    calls = itertools.count()

    def apply(self, state, player, action):
        said = Said(str(next(self.calls)))
        return super().apply(state, player, action).map(lambda step: Step(step.state, [said]))


class StartsAnew(Cards):
    calls = itertools.count(100)

    def start(self, setup):
        return super().start(attrs.evolve(setup, goal=next(self.calls)))


class UnlistedEvent(Cards):
    events = Cards.events[:2]


class WrongView(Cards):
    def view(self, state, player):
        return attrs.evolve(super().view(state, player), goal=state.goal + 1)


class PeeksInItsMenu(Cards):
    def legal_actions(self, state, player):
        actions = super().legal_actions(state, player)
        return actions[::-1] if state.hands[1].card > 3 else actions


class PeeksInItsErrors(Cards):
    def apply(self, state, player, action):
        require(player != "Dealer" or action != Throw(), f"Ann holds {state.hands[0].card}.")
        return super().apply(state, player, action)


class PeeksWithoutKnown(Cards):
    def apply(self, state, player, action):
        said = Said(str(state.hands[1].card))
        return super().apply(state, player, action).map(lambda step: Step(step.state, [said]))


class TellsTheDeal(Cards):
    view_event = Game.view_event


class DealsOpenly(Cards):
    def start(self, setup):
        return d6.map(lambda card: Step(Round(9, (Hand("Ann", card), Hand("Bo", 1)))))


class ShowsBids(John):
    def view(self, state, player):
        return state


class TellsBids(John):
    def view_event(self, event, player):
        return event


class LambdaBot(Cards):
    bots = {"first": lambda turn: turn.actions[0]}  # noqa: RUF012


def shows(turn):
    return Show()


class CheatingBot(Cards):
    bots = {"random": Cards.bots["random"], "shows": shows}  # noqa: RUF012


@pytest.mark.parametrize(
    ("game", "law"),
    [
        (ListsTooMuch, "a listed action never fails"),
        (ListsTooLittle, "an illegal action is refused"),
        (Stalls, "always has a move"),
        (GoesOn, "a finished game has no moves"),
        (StrangerWins, "the winners are players"),
        (Twice, "different labels"),
        (Impure, "a preview agrees|is a rule impure"),
        (StartsAnew, "replay reaches the same state"),
        (UnlistedEvent, "save and load.*Add Said"),
        (WrongView, "a view of a view"),
        (PeeksInItsMenu, "legal actions depend on more than their view"),
        (PeeksInItsErrors, r"Refusing Throw\(\) from Dealer depends on a secret"),
        (PeeksWithoutKnown, "a preview agrees"),
        (TellsTheDeal, "another player's secret look the same"),
        (DealsOpenly, r"secretly\(\)"),
        (ShowsBids, "can tell Ada's Bid"),
        (TellsBids, "can tell Ada's Bid"),
        (LambdaBot, "pickle"),
        (CheatingBot, "a bot makes legal moves. The bot is 'shows'"),
    ],
)
def test_each_law_catches_a_game_that_breaks_it(game, law):
    with pytest.raises(LawBroken, match=law):
        check_game(game(), games=3, max_actions=12)


def test_a_failure_shows_the_moves_and_keeps_its_cause():
    class FailsLate(John):
        def apply(self, state, player, action):
            require(isinstance(action, Bid), "No.")
            return super().apply(state, player, action)

    with pytest.raises(AssertionError, match=r"seed '0/0', after:(\n  \w+: Bid.*){3}$") as caught:
        check_game(FailsLate())
    assert isinstance(caught.value.__cause__, IllegalAction)


@mechanic
def doubled(roll):
    return roll(d4) * (2 if roll(coin) else 1)


@pytest.mark.parametrize(
    "sound", [doubled(), shuffled("abc"), Die([1, 1, "x"]), pool(2, d4).explode(depth=2).sum()]
)
def test_a_sound_mechanic_is_proved(sound):
    assert check_mechanic(sound) == 0


def test_a_mechanic_without_end_is_checked_as_far_as_it_goes():
    # The first roll asks for a die; each later one tries a side, and a 1 asks again.
    assert check_mechanic(Die([1, 2]).reroll(1, times=None), max_rolls=7) == Fraction(1, 8)


def test_odds_that_differ_from_rolling_are_caught():
    fickle = iter([1, 1, 2, 2, 1, 2, 2, 2])
    with pytest.raises(LawBroken, match="1 is rolled with chance 1/4, but its odds are 1/2"):
        check_mechanic(d4.map(lambda _: next(fickle)))
    with pytest.raises(InvalidType, match="takes a Mechanic"):
        check_mechanic(doubled)


@settings(max_examples=30)
@given(mechanics() | dice() | pools().map(lambda drawn: drawn.sum()))
def test_generated_mechanics_roll_as_they_count(generated):
    assert check_mechanic(generated) == 0


@given(rolls(doubled()))
def test_generated_rolls_replay(roll):
    assert doubled().roll(faces=roll.faces) == roll


@settings(max_examples=15)
@given(st.sampled_from([Cards(), John()]).flatmap(sessions))
def test_generated_sessions_replay(session):
    assert session.replay() == session.state


def test_strategies_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    with pytest.raises(MissingExtra, match=r"pip install '\.\[testing\]'"):
        dice()
