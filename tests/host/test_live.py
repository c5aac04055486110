import json

from tabledice.host import _app
from tabledice.vtt import Server, SQLiteStore
from tests.host.hosted import JSON, eventually
from tests.vtt.client import Client, request


def waiting(meanwhile, game, player="Ben"):
    future = meanwhile(game.reply, "wait", player, since=0)
    eventually(lambda: game.at["session"] in game.remote.host.news._next)
    return future


def test_a_wait_is_answered_when_its_own_game_moves(host, meanwhile):
    game, other = host.start(), host.start()
    future = waiting(meanwhile, game)
    other.bid("Ada", 1)
    game.bid("Ada", 3)
    [entry] = future.result()["result"]["log"]
    assert entry["events"][0]["text"] == "Ada seals a bid."


def test_a_phone_that_slept_gets_all_that_it_missed_at_once(host):
    game = host.start()
    game.bid("Ada", 3)
    game.bid("Cy", 3)
    assert len(game.reply("wait", "Ben", since=0)["result"]["log"]) == 2


def test_a_wait_with_no_news_is_answered_in_the_end(host, monkeypatch):
    monkeypatch.setattr(_app, "WAIT_SECONDS", 0.05)
    view = host.start().reply("wait", "Ben", since=0)["result"]
    assert (view["revision"], view["log"]) == (0, [])


def test_a_wait_hears_that_its_game_was_closed(host, meanwhile):
    game = host.start()
    future = waiting(meanwhile, game)
    host.call("game.close", game.host_key, **game.at)
    assert future.result()["error"]["code"] == -32004


def test_a_wait_hears_of_a_move_in_another_process(hosting, meanwhile, tmp_path, monkeypatch):
    monkeypatch.setattr(_app, "WAIT_SECONDS", 600)
    with SQLiteStore(tmp_path / "games.db") as ours, SQLiteStore(ours.path) as theirs:
        game = hosting(Server(store=ours)).start()
        future = waiting(meanwhile, game)
        bid = {"player": "Ada", "action": {"type": "Bid", "amount": 1}, "revision": 0}
        Client(store=theirs).call("game.act", **game.at, **bid)
        assert future.result()["result"]["revision"] == 1


def test_a_wait_ends_when_its_caller_hangs_up_or_the_host_stops(hosting, meanwhile, monkeypatch):
    monkeypatch.setattr(_app, "WAIT_SECONDS", 600)
    host = hosting()
    left, stayed = host.start(), host.start()
    with host.connect() as connection:
        message = json.dumps(request("game.wait", **left.at, since=0))
        connection.request("POST", "/rpc", message, JSON)
        eventually(lambda: left.at["session"] in host.host.news._next)
    eventually(lambda: not any(list(host.host._allowances._unanswered.values())))
    future = waiting(meanwhile, stayed)
    host.stop()
    assert future.result()["result"]["revision"] == 0
