import json

import attrs
import pytest

from tabledice.errors import BadSetup, IllegalAction
from tabledice.games.john import (
    STORYTELLER,
    Achieve,
    Bid,
    HouseRules,
    John,
    Perish,
    Setup,
    Sheet,
    WriteAmbitions,
)
from tabledice.play import Session, as_data
from tabledice.testing import check_game

RULES = attrs.evolve(HouseRules.original(), secret_ambitions=True)
SHEETS = (Sheet("A", "a", ("x", "y"), hard="rob a bank"), Sheet("B", "b", ("x", "y")))


def readers(session, words):
    def shown(viewer):
        view, log = session.view(viewer), session.log(viewer)
        return json.dumps(as_data([view, log, John().describe(view), list(map(str, log))]))

    return [viewer for viewer in (*session.players, None) if words in shown(viewer)]


def test_only_its_voice_and_the_storyteller_read_an_ambition_until_the_end():
    session = Session(John(), Setup(SHEETS, RULES))
    assert session.to_act() == ("B",)
    with pytest.raises(IllegalAction, match="just one"):
        session.act("B", WriteAmbitions("eat", "sleep"))
    session.act("B", WriteAmbitions(easy="pat a dog"))
    assert readers(session, "rob a bank") == ["A", STORYTELLER]
    assert "hard" not in John().describe(session.view("B"))
    session.act("A", Bid(1))
    session.act("B", Bid(0))
    session.act(STORYTELLER, Achieve((("B", "easy"),)))
    assert str(session.log("A")[-1]).startswith("B scores for a secret easy ambition. ")
    session = Session.from_json(John(), session.to_json())
    assert readers(session, "pat a dog") == ["B", STORYTELLER]
    session.act("A", Bid(1))
    session.act("B", Bid(0))
    session.act(STORYTELLER, Perish())
    assert session.result().winners == ("B",)
    assert readers(session, "pat a dog") == [*session.players, None]


def test_open_ambitions_must_be_on_the_sheet():
    with pytest.raises(BadSetup, match=r"voices\[1\]"):
        Setup(SHEETS, HouseRules.original())


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_conformance():
    sheets = [Sheet(name, "a voice", ("x", "y", "z")) for name in "AB"]
    check_game(John(), Setup(sheets, HouseRules(secret_ambitions=True)), games=2, max_actions=10)


def test_an_early_bid_is_told_what_the_game_waits_for():
    with pytest.raises(IllegalAction, match="waits until every ambition is written"):
        Session(John(), Setup(SHEETS, RULES)).act("A", Bid(1))
