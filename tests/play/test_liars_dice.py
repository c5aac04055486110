import itertools

import pytest

from tabledice.errors import BadSetup, Hidden, IllegalAction
from tabledice.play import HIDDEN, Session, play_out
from tabledice.testing import check_game
from tests.liars_dice import SOURCE, Bid, Call, LiarsDice

THREE = {"players": ["Ann", "Bo", "Cy"], "dice": 1}


def test_it_is_short():
    assert len(SOURCE.splitlines()) <= 80


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("setup", [None, THREE])
def test_it_keeps_every_law_and_all_of_it_is_reached(setup):
    check_game(LiarsDice(), setup, games=2, max_actions=15)


def test_the_listed_bids_are_those_that_the_rules_allow():
    session = Session(LiarsDice(), THREE, seed=1)
    session.act("Ann", Bid(2, 5))
    higher = [(2, 6), *itertools.product([3], range(1, 7))]
    assert session.legal_actions("Bo") == (Call(), *itertools.starmap(Bid, higher))
    assert session.to_act() == ("Bo",)
    with pytest.raises(IllegalAction, match="It is Bo's turn"):
        session.act("Cy", Call())
    with pytest.raises(IllegalAction, match="not that many dice"):
        session.act("Bo", Bid(4, 1))


def test_each_player_sees_one_cup():
    session = Session(LiarsDice(), THREE, seed=1)
    assert session.view("Bo").cups == (HIDDEN, session.state.cups[1], HIDDEN)
    assert session.view(None).cups == (HIDDEN,) * 3
    session.act("Ann", Bid(1, 1))
    with pytest.raises(Hidden):
        session.preview("Bo", Call())


@pytest.mark.parametrize(("is_true", "left"), [(True, ("Cy", "Ann")), (False, ("Bo", "Cy"))])
def test_whoever_was_wrong_loses_a_die_and_is_out_with_none(is_true, left):
    session = Session(LiarsDice(), THREE, seed=1)
    shown = {cup[0] for cup in session.state.cups}
    session.act("Ann", Bid(1, min(shown if is_true else set(range(1, 7)) - shown)))
    session.act("Bo", Call())
    assert session.state.order == left


@pytest.mark.parametrize("start", [Session, play_out])
def test_two_players_cannot_share_a_name(start):
    with pytest.raises(BadSetup, match="players: the name 'ann' is already taken"):
        start(LiarsDice(), {"players": ["Ann", "ann"]}, seed=1)
