import functools
from fractions import Fraction
from itertools import product

import attrs
import pytest

from tabledice import SeededDice, solve
from tabledice.design import simulate
from tabledice.errors import InvalidValue
from tabledice.games import exterminate as ex
from tabledice.play import Session, Turn


@functools.cache
def worth(rating, tokens, checks, difficulty, spent, reward=4):
    throws = list(product(range(1, 7), repeat=rating + spent))
    total = Fraction(0)
    for faces in throws:
        left = tokens - spent + faces.count(6)
        total += best(rating, left, checks - 1, None, reward) if max(faces) >= difficulty else left
    return total / len(throws)


@functools.cache
def best(rating, tokens, checks, difficulty, reward=4):
    if not checks:
        return tokens + reward
    if difficulty is None:
        return sum(best(rating, tokens, checks, face, reward) for face in range(1, 7)) / 6
    return max(worth(rating, tokens, checks, difficulty, n, reward) for n in range(tokens + 1))


@pytest.mark.parametrize(
    "case",
    [
        (1, 2, 1, 4, 4),
        (1, 1, 2, None, 4),
        (2, 1, 1, None, 20),
        (1, 3, 1, 6, 20),
        (3, 1, 0, None, 2),
    ],
)
def test_best_play_is_that_of_brute_force(case):
    *arguments, difficulty, reward = case
    assert solve(ex.objective_run(*arguments, difficulty=difficulty, reward=reward)).value == best(
        *case
    )


def test_a_difficulty_is_a_face():
    with pytest.raises(InvalidValue, match="difficulty must be at least 1"):
        ex.objective_run(1, 1, difficulty=0)


def at_a_check(difficulty, tokens=2, attempt=None, **terms):
    """Ada is the Doctor, and Cy, who has one die to Exterminate, is about to roll."""
    rules = ex.HouseRules(bonus_tokens=tokens)
    setup = attrs.evolve(ex.Exterminate().example(), house_rules=rules)
    session = Session(ex.Exterminate(), setup, seed=3, faces=[2, 3, 6])
    session.act("Cy", attempt or ex.Declare("exterminate"))
    session.act("Ada", ex.RollDifficulty(**terms), faces=[difficulty])
    return session


def on_the_last_check(session):
    view = session.view("Cy")
    daleks = tuple(attrs.evolve(dalek, progress=2) for dalek in view.daleks)
    return session.game.advice(attrs.evolve(view, daleks=daleks), "Cy", session.legal_actions("Cy"))


@pytest.mark.parametrize("tokens", [2, 100])
def test_a_die_is_worth_buying_for_the_last_check_but_not_the_first(tokens):
    # One die passes half the time, for 4/2 + 1/6. Two pass 3/4 of it, for 3 + 2/6 - 1.
    session = at_a_check(4, tokens)
    advice = on_the_last_check(session)
    assert advice.action == ex.Attempt(1)
    assert advice.text == (
        f"You then pass 75.00% of the time, and can expect to end up with {tokens + 2}.33 Bonus "
        f"Tokens, against {tokens + 2}.17 if you spend none."
    )
    assert "passing this check completes an Objective worth 4 Bonus Tokens" in advice.assumes
    assert session.advice("Cy").action == ex.Attempt(0)
    assert "and 2 more" in session.advice("Cy").assumes


def test_no_die_is_bought_for_a_penalty_to_cancel():
    assert on_the_last_check(at_a_check(4, penalty_dice=1)).action == ex.Attempt(0)


def test_nothing_is_spent_on_an_unwilling_target_or_from_an_empty_purse():
    advice = at_a_check(4, attempt=ex.BeNice(), willing=False).advice("Cy")
    assert (advice.action, "unwilling" in advice.text) == (ex.Attempt(0), True)
    assert "against" not in at_a_check(4, tokens=0).advice("Cy").text


def test_there_is_advice_only_for_the_dalek_that_rolls():
    session = at_a_check(4)
    assert session.game.advice(session.view("Ben"), "Ben", ()) is None
    assert Session(ex.Exterminate(), seed=3, faces=[2, 3, 6]).advice("Cy") is None


def move_of(bot, session, player, story_tokens=1, countermand=1):
    view = session.view(player)
    daleks = tuple(attrs.evolve(dalek, story_tokens=story_tokens) for dalek in view.daleks)
    view = attrs.evolve(view, daleks=daleks)
    assumed = {"countermand": countermand, "checks_per_objective": 3}
    actions = tuple(session.game.legal_actions(view, player))
    return ex.Exterminate.bots[bot](Turn(player, view, actions, SeededDice(1), assumed))


@pytest.mark.parametrize(
    ("difficulty", "player", "options", "move"),
    [
        (6, "Cy", {}, ex.RerollDifficulty()),
        (4, "Cy", {}, ex.CountermandCheck(bonus_dice=1)),
        (4, "Cy", {"countermand": 0}, ex.Attempt(0)),
        (6, "Cy", {"story_tokens": 0}, ex.Attempt(0)),
        (1, "Cy", {}, ex.Attempt(0)),
        (1, "Ada", {}, ex.RerollDifficulty()),
        (6, "Ada", {}, None),
        (1, "Ben", {}, None),
    ],
)
def test_the_default_bot_spends_story_tokens_where_they_count(difficulty, player, options, move):
    assert move_of("cunning", at_a_check(difficulty), player, **options) == move


def test_the_default_bot_calls_off_a_check_of_its_weak_spot():
    session = Session(ex.Exterminate(), seed=3, faces=[2, 3, 6])
    session.act("Ada", ex.CallCheck("exterminate"), faces=[4])
    assert move_of("cunning", session, "Cy") == ex.Countermand(call_off=True)


def test_aimless_play_claims_no_objective_that_it_has_not_earned():
    view = Session(ex.Exterminate(), seed=3, faces=[2, 3, 6]).view("Cy")
    claim = (ex.Complete("own"),)
    for needed, move in ((1, None), (0, claim[0])):
        turn = Turn("Cy", view, claim, SeededDice(1), {"checks_per_objective": needed})
        assert ex.Exterminate.bots["aimless"](turn) == move


def test_the_report_warns_that_random_play_wins():
    report = simulate("exterminate", games=30, seed=1, bots=["steady", "steady", "random"])
    assert report.strategies["random"].value > report.strategies["steady"].value
    assert "Random play won" in report.warnings[-1]
