import pytest

from tabledice.errors import DiceNeeded, IllegalAction
from tabledice.play import HIDDEN, Advice, Session
from tests.play.games import Cards, Redraw, Show, Throw
from tests.vtt.client import Client


class Advises(Cards):
    def advice(self, view, player, actions):
        if Show() not in actions:
            return None
        cards = [hand.card for hand in view.hands]
        action = Show() if view.hand(player).card > 3 else Redraw()
        return Advice(action, f"The cards are {cards}.", "Nobody else scores.")


def test_advice_is_worked_out_from_the_players_own_view():
    session = Session(Advises(), seed=1)
    card = session.state.hand("Ann").card
    advice = session.advice("Ann")
    label = "Show" if card > 3 else "Redraw"
    assert str(advice) == f"{label}: The cards are {[card, HIDDEN]}. Nobody else scores."
    assert advice.action in session.legal_actions("Ann")
    assert session.revision == 0


def test_there_is_none_without_a_choice_or_from_a_game_that_gives_none():
    assert Session(Cards()).advice("Ann") is None
    session = Session(Advises())
    assert session.advice("Dealer") is None
    with pytest.raises(IllegalAction, match="no player 'Anne'"):
        session.advice("Anne")
    with pytest.raises(DiceNeeded):
        session.act("Bo", Throw(), faces=[])
    assert session.advice("Ann") is None


def test_a_server_gives_advice_that_can_be_sent_back():
    client = Client(games=[Advises()])
    seat = {"session": client.call("game.start", game="cards")["session"], "player": "Ann"}
    card = client.call("game.view", **seat)["state"]["hands"][0]["card"]
    label = "Show" if card > 3 else "Redraw"
    advice = client.call("game.advice", **seat)["advice"]
    assert advice == {
        "action": {"type": label},
        "label": label,
        "text": f"The cards are [{card}, HIDDEN].",
        "assumes": "Nobody else scores.",
    }
    assert client.call("game.act", **seat, action=advice["action"], revision=0)["revision"] == 1
    assert client.call("game.advice", **seat | {"player": "Dealer"}) == {"advice": None}
