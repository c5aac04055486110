from pathlib import Path

import pytest

from tabledice.errors import IllegalAction
from tabledice.games.memre import (
    Attempt,
    Buy,
    CallTest,
    CompleteMission,
    FailMission,
    Format,
    HouseRules,
    KeepRecognition,
    MemRe,
    Setup,
    Sheet,
)
from tabledice.play import Session, play_out


def after_the_mission(recognition, **rules):
    sheets = (Sheet("Adam", recognition=recognition), Sheet("Bea"))
    session = Session(MemRe(), Setup(sheets, house_rules=HouseRules(**rules)))
    for name in ("Adam", "Bea"):
        session.act(name, session.legal_actions(name)[0])
    session.act("GM", CompleteMission())
    return Session.from_json(MemRe(), session.to_json())


def test_the_last_missions_point_buys_a_dot():
    session = after_the_mission(4)
    assert (session.result(), session.to_act()) == (None, ("Adam",))
    assert "over, and Adam may spend Recognition" in MemRe().describe(session.view(None))
    assert session.legal_actions("Adam") == (*map(Buy, session.state.stats), KeepRecognition())
    for player, action in (("GM", FailMission()), ("Bea", Format((("Physique", 12),)))):
        with pytest.raises(IllegalAction, match="The Missions are over"):
            session.act(player, action)
    session.act("Adam", Buy("Ghost"))
    assert session.state.agent("Adam").permanent == (("Ghost", 1),)
    assert session.result().winners == ("Adam", "Bea")


def test_an_agent_may_keep_what_is_left():
    session = after_the_mission(10)
    session.act("Adam", Buy("Ghost"))
    assert session.result() is None
    assert str(session.act("Adam", KeepRecognition())) == "Adam keeps 6 Recognition."
    assert session.result()


def test_an_agent_who_cannot_buy_after_the_last_mission_is_told_why():
    with pytest.raises(IllegalAction, match="costs 5 Recognition, and Bea has 1"):
        after_the_mission(4).act("Bea", Buy("Ghost"))
    session = after_the_mission(0, permanent_price=1)
    session.act("Bea", KeepRecognition())
    with pytest.raises(IllegalAction, match="Bea has chosen to keep the rest"):
        session.act("Bea", Buy("Ghost"))


def test_the_game_does_not_wait_when_nobody_can_buy():
    assert after_the_mission(3).result()
    assert after_the_mission(9, buy_after_last_mission=False).result()


def test_bots_spend_it():
    setup = Setup((Sheet("Adam", recognition=4),))
    played = play_out(MemRe(), setup, seed=1, assumptions={"successes_needed": 0})
    assert played.result
    assert sum(dict(played.state.agent("Adam").permanent).values()) == 1


def test_a_released_game_that_had_ended_stays_ended():
    session = Session.load(MemRe(), Path(__file__).with_name("finished-1.json"))
    assert session.state.agent("Adam").recognition == 5
    assert session.result().winners == ("Adam",)
    assert session.replay() == session.state


def test_recognition_from_the_last_missions_doubles_can_be_spent_and_saved():
    session = Session(MemRe(), Setup((Sheet("Adam", recognition=3),)))
    session.act("Adam", session.legal_actions("Adam")[0])
    session.act("GM", CallTest("Adam", "Ghost"))
    session.act("Adam", Attempt(), faces=[5] * session.state.agent("Adam").rating("Ghost"))
    session.act("GM", CompleteMission())
    session.act("Adam", Buy("Ghost"))
    assert Session.from_json(MemRe(), session.to_json()).state.agent("Adam").recognition == 0


def in_mid_mission(**rules):
    setup = Setup((Sheet("Adam", recognition=4),), house_rules=HouseRules(**rules))
    session = Session(MemRe(), setup)
    session.act("Adam", Format((("Physique", 10), ("Ghost", 2))))
    session.act("GM", CallTest("Adam", "Ghost"))
    session.act("Adam", Attempt(), faces=[5, 5])
    return session


def test_nobody_buys_in_mid_mission_by_default():
    with pytest.raises(IllegalAction, match="only before Formatting or after the last Mission"):
        in_mid_mission().act("Adam", Buy("Ghost"))


def test_a_house_rule_buys_a_die_for_the_roll_at_hand_with_points_that_are_then_safe():
    session = in_mid_mission(buy_during_mission=True, failure_forfeits=True)
    session.act("GM", CallTest("Adam", "Ghost"))
    session.act("Adam", Buy("Ghost"))
    session = Session.from_json(MemRe(), session.to_json())
    assert len(session.act("Adam", Attempt(), faces=[1, 2, 4]).dice) == 3
    session.act("GM", FailMission())
    assert session.state.agent("Adam").recognition == 0


def test_buying_in_mid_mission_waits_for_another_agents_roll():
    sheets = (Sheet("Adam", recognition=5), Sheet("Bea"))
    session = Session(MemRe(), Setup(sheets, house_rules=HouseRules(buy_during_mission=True)))
    for name in ("Adam", "Bea"):
        session.act(name, Format((("Physique", 12),)))
    session.act("GM", CallTest("Bea", "Physique"))
    assert session.to_act() == ("Bea",)
    with pytest.raises(IllegalAction, match="waits for Bea's roll"):
        session.act("Adam", Buy("Ghost"))
