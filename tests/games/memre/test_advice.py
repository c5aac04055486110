from fractions import Fraction

import attrs
import pytest

from tabledice import SeededDice, solve
from tabledice.design import simulate
from tabledice.errors import InvalidType, InvalidValue
from tabledice.games import memre
from tabledice.games.memre import Attempt, CallTest, Format, Injure, Lose, MemRe, Recall, Suffer
from tabledice.play import Session, Turn

HALF = Fraction(1, 2)


def later(*ratings, miss=HALF):
    """Two tests, each of one of the four Stats."""
    return 2 * sum(1 - miss**dots for dots in ratings) / 4


def test_every_choice_of_a_small_agent_is_weighed_as_by_hand():
    # With Physique 2 and Ghost 1, the best injury costs a dot of Physique.
    rolling = HALF * (1 + later(2, 1)) + HALF * max(later(1, 1), later(2, 1, miss=Fraction(2, 3)))
    # With Physique 1 and Ghost 2, it costs a dot of Ghost. With 1 and 1, pain is the better.
    moved = Fraction(3, 4) * (1 + later(1, 2)) + Fraction(1, 4) * later(1, 1)
    slipped = HALF * (1 + later(1, 1)) + HALF * later(1, 1, miss=Fraction(2, 3))
    plan = solve(memre.risky_test("ghost", physique=2, ghost=1, access=0, charm=0))
    assert plan.advice().values == {
        "Roll": rolling,
        "Use mem:RE: Physique 1, Ghost 2": Fraction(5, 6) * moved + Fraction(1, 6) * slipped,
    }


def test_an_agent_who_cannot_act_passes_no_later_test():
    # A second injury is Damaging, and takes the only dot.
    test = memre.risky_test("Physique", physique=1, ghost=0, access=0, charm=0, painful=1)
    assert solve(test).value == Fraction(1, 3) * (1 + later(1, miss=Fraction(2, 3)))


def test_bad_arguments():
    with pytest.raises(InvalidValue, match="Did you mean 'Ghost'"):
        memre.risky_test("Gost")
    with pytest.raises(InvalidValue, match="painful must be at most 2"):
        memre.risky_test(painful=3)
    with pytest.raises(InvalidType, match="rules"):
        memre.risky_test(rules={})


def agent_with(**dots):
    rules = memre.HouseRules(dots=sum(dots.values()))
    session = Session(MemRe(), memre.Setup([memre.Sheet("Adam")], house_rules=rules))
    session.act("Adam", Format(tuple(dots.items())))
    return session


def test_advice_before_a_roll():
    session = agent_with(Physique=2, Ghost=1, Target=1)
    assert (session.advice("Adam"), session.advice("GM")) == (None, None)
    session.act("GM", CallTest("Adam", "Ghost"))
    advice = session.advice("Adam")
    assert advice.action == Recall((("Physique", 1), ("Ghost", 2)))
    assert '"Roll", gives 1.06' in advice.text
    assert "failing this test injures you" in advice.assumes
    session.act("Adam", advice.action, faces=[4])
    assert session.advice("Adam").action == Attempt()


@pytest.mark.parametrize(
    ("dots", "kind"),
    [
        ({"Physique": 2, "Ghost": 3}, "damaging"),
        ({"Physique": 1, "Ghost": 1}, "painful"),
        ({"Physique": 1, "Target": 1}, "painful"),
    ],
)
def test_advice_on_an_injury(dots, kind):
    session = agent_with(**dots)
    session.act("GM", Injure("Adam"))
    assert session.advice("Adam").action == Suffer(kind)


@pytest.mark.parametrize(
    ("dots", "lost"),
    [({"Physique": 2, "Ghost": 3, "Goal": 1}, "Ghost"), ({"Physique": 1, "Goal": 1}, "Goal")],
)
def test_advice_on_a_dot_to_lose(dots, lost):
    session = agent_with(**dots)
    session.act("GM", Injure("Adam", "damaging"))
    assert session.advice("Adam").action == Lose(lost)


def test_advice_says_when_there_is_too_much_to_solve():
    session = agent_with(Physique=25, Ghost=25, Access=25, Charm=25)
    view = session.view("Adam")
    owing = attrs.evolve(view, agents=(attrs.evolve(view.agents[0], damage=40),))
    advice = session.game.advice(owing, "Adam", ())
    assert (type(advice.action), "too many ways" in advice.text) == (Lose, True)


def test_the_default_bots_remember_each_parameter_twice():
    session = Session(MemRe())
    for name in session.state.names:
        turn = Turn(name, session.view(name), session.legal_actions(name), SeededDice(1))
        session.act(name, MemRe.bots["daring"](turn))
    for parameter in session.state.mission.parameters:
        assert sum(agent.dots[parameter] for agent in session.state.agents) == 2


def test_the_default_bot_wins_more_missions_and_takes_more_kinds_of_harm():
    default, careful = (simulate(MemRe, games=20, seed=1, bots=bots) for bots in (None, "careful"))
    assert default.measures["missions_won"].low > careful.measures["missions_won"].value
    for harm in ("painful_injuries", "damaging_injuries", "flatlines"):
        assert default.measures[harm].value


def test_an_agent_who_flat_lines_for_the_team_may_die_of_it():
    setup = attrs.evolve(MemRe().example(), house_rules=memre.HouseRules(dots=8))
    harsh = {"injury": 1, "finishing_blow": 1}
    assert simulate(MemRe, setup, games=9, seed=1, assumptions=harsh).measures["killed"].value
