"""A game that writes its own legal actions, views and sentences still works."""

import pytest

from tabledice.errors import IllegalAction
from tabledice.play import HIDDEN, Session, play_out
from tabledice.testing import check_game
from tests.compatibility.fists import Fists, Hide


def test_it_plays_as_its_guide_showed():
    session = Session(Fists())
    assert str(session.act("Ann", Hide(2))) == "Ann closes a fist: 'Beat that.'"
    assert session.view("Bo").fists == (HIDDEN, None)
    entry = session.act("Bo", Hide(1, "Gladly."), faces=[3, 4, 5])
    assert str(entry) == "Bo closes a fist: 'Gladly.' Ann throws 7. Bo throws 5."
    assert str(session.result()) == "Won by Ann."
    with pytest.raises(IllegalAction, match="only the host can undo"):
        session.undo()


def test_its_bot_plays():
    played = play_out(Fists(), seed=1, bots={"Ann": "greedy", "Bo": "random"})
    assert (played.length, played.state.fists[0]) == (2, 3)


@pytest.mark.filterwarnings("error")
def test_it_keeps_every_law():
    assert check_game(Fists()) is None
