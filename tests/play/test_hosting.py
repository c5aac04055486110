import pytest

from tabledice._catalog import builtin_games
from tabledice.errors import InvalidValue
from tabledice.games import john
from tabledice.games.fourx import supremacy
from tabledice.play import Session, bot_move, ends_game, shortcut_moves
from tests.play.test_forms import game_named


def play_bots(session, bots):
    while move := bot_move(session, bots):
        session.act(*move)
        assert session.revision < 2000


@pytest.mark.parametrize("name", builtin_games())
def test_a_table_of_bots_plays_to_the_end(name):
    session = Session(game_named(name), seed=1)
    play_bots(session, dict.fromkeys(session.players))
    assert session.result()


def test_bots_stop_where_a_person_is_needed():
    session = Session(john.John(), seed=1)
    play_bots(session, {"Ben": None, "Cy": "random"})
    assert session.to_act() == ("Ada",)
    with pytest.raises(InvalidValue, match="no bot 'clever'"):
        bot_move(session, {"Ben": "clever"})


def test_only_a_sure_end_is_an_end():
    forces = supremacy.Setup(supremacy.Force("Ada", 9), supremacy.Force("Ben", 1))
    session = Session(supremacy.Supremacy(), forces)
    session.act("Ada", supremacy.Fight())
    assert ends_game(session, "Ben", supremacy.BreakOff())
    assert not ends_game(session, "Ben", supremacy.Fight())


def test_an_end_that_rests_on_a_secret_is_not_foretold():
    session = Session(john.John())
    session.act("Ada", john.Bid(1))
    session.act("Ben", john.Bid(1))
    assert not ends_game(session, "Cy", john.Bid(1))


def test_fighting_on_stops_at_the_first_hit():
    forces = supremacy.Setup(supremacy.Force("Ada", 8), supremacy.Force("Ben", 8))
    session = Session(supremacy.Supremacy(), forces, seed=1)
    for move in shortcut_moves(session, session.game.shortcuts[0]):
        assert [side.units.total for side in session.state.sides] == [8, 8]
        session.act(*move)
    assert sum(side.units.total for side in session.state.sides) < 16
