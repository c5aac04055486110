from tests.vtt.client import Client


def test_advice_can_be_sent_straight_back_as_an_action():
    client = Client()
    seat = {"session": client.call("game.start", game="supremacy")["session"], "player": "Ben"}
    advice = client.call("game.advice", **seat)["advice"]
    assert advice["label"] == "Break off"
    assert "counts the space as 3 units" in advice["assumes"]
    view = client.call("game.act", **seat, action=advice["action"], revision=0)
    assert view["result"]["winners"] == ["Ada"]
