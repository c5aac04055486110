import functools
from fractions import Fraction

import attrs
import pytest

from tabledice import SeededDice, solve
from tabledice.design import simulate
from tabledice.errors import InvalidType, InvalidValue
from tabledice.games.john import Attempt, Bid, CallTest, HouseRules, John, run_of_tests
from tabledice.play import Session, Turn


@functools.cache
def best(tests, needed, willpower, target=None):
    if needed <= 0 or not tests:
        return Fraction(needed <= 0)
    if target is None:
        return (best(tests, needed, willpower, 4) + best(tests, needed, willpower, 5)) / 2
    return max(
        sum(best(tests - 1, needed - (face + n >= target), willpower - n) for face in range(1, 7))
        / 6
        for n in range(willpower + 1)
    )


def at_a_test(willpower, skill=None, **rules):
    session = Session(John(), attrs.evolve(John().example(), house_rules=HouseRules(**rules)))
    for name, amount in (("Ada", 10 - willpower), ("Ben", 0), ("Cy", 0)):
        session.act(name, Bid(amount))
    session.act("Storyteller", CallTest(skill))
    return session


@pytest.mark.parametrize(("tests", "needed"), [(0, 0), (1, 1), (3, 3), (4, 2)])
@pytest.mark.parametrize("willpower", [0, 2, 7])
@pytest.mark.parametrize(("skilled", "target"), [(None, None), (True, 4), (False, 5)])
def test_best_play_is_that_of_brute_force(tests, needed, willpower, skilled, target):
    plan = solve(run_of_tests(tests, willpower, needed=needed, skilled=skilled))
    assert plan.value == best(tests, needed, willpower, target)


def test_bad_arguments():
    with pytest.raises(InvalidValue, match="needed must be at most 2"):
        run_of_tests(2, needed=3)
    with pytest.raises(InvalidType, match="skilled"):
        run_of_tests(2, skilled=0)


def test_advice_shares_out_what_is_not_kept_for_bids():
    advice = at_a_test(8).advice("Ada")
    spent = advice.action.willpower
    assert Fraction(2 + spent, 6) * best(2, 2, 3 - spent) == best(3, 3, 3, 5)
    assert f"{float(best(3, 3, 3, 5)):.2%} of the time" in advice.text
    assert f"would make it {float(best(3, 3, 8, 5)):.2%}" in advice.text
    assert "keep 5 willpower for bids" in advice.assumes


def test_with_nothing_to_spare_or_to_gain_the_advice_is_to_roll():
    assert at_a_test(3).advice("Ada").action == Attempt(0)
    assert at_a_test(9, "singing", skilled_target=1).advice("Ada").action == Attempt(0)
    assert "kept nothing" not in at_a_test(0).advice("Ada").text


def test_there_is_no_advice_on_a_bid():
    assert Session(John()).advice("Ada") is None


def test_the_default_bot_bids_no_more_than_is_sure_to_win():
    view = Session(John()).view("Ada")
    rivals = [attrs.evolve(voice, willpower=1) for voice in view.voices[1:]]
    view = attrs.evolve(view, voices=(view.voices[0], *rivals))
    assert John.bots["shrewd"](Turn("Ada", view, (), SeededDice(1))) == Bid(2)


def bid_three(turn):
    willpower = turn.view.voice(turn.player).willpower
    return Bid(min(3, willpower)) if turn.view.bidders else Attempt(0)


@pytest.mark.parametrize("rival", ["random", bid_three])
def test_the_default_bot_beats_simple_play(rival):
    report = simulate(John, games=120, seed=1, bots=[next(iter(John.bots)), rival, rival])
    ours, theirs = report.strategies.values()
    assert ours.value > theirs.value + Fraction(1, 20)
