import hmac
import json
import re

import pytest

from tabledice.vtt import Server, SQLiteStore
from tabledice.vtt._protocol import METHODS
from tests.host.hosted import JSON, Game, eventually
from tests.vtt.client import request, validator

FORBIDDEN = -32005
BID = {"type": "Bid", "amount": 1}

# For each method of a game: its params, and whose keys allow it.
RIGHTS = {
    "game.view": ({"player": "Ada"}, {"Ada"}),
    "game.wait": ({"player": "Ada", "since": -1}, {"Ada"}),
    "game.preview": ({"player": "Ada", "action": BID}, {"Ada"}),
    "game.advice": ({"player": "Ada"}, {"Ada"}),
    "game.act": ({"player": "Ada", "action": BID, "revision": 0}, {"Ada"}),
    "game.answer": ({"player": "Ada", "faces": [1], "revision": 0}, {"Ada"}),
    "game.bot": ({"revision": 0}, {"Ada", "Ben", "host"}),
    "game.undo": ({"revision": 0}, {"host"}),
    "game.save": ({}, {"host"}),
    "game.close": ({}, {"host"}),
}


@pytest.mark.parametrize(
    "method",
    [name for name in METHODS if name.startswith("game.") and name[5:] not in ("start", "load")],
)
def test_a_key_opens_one_seat_of_one_game_and_nothing_else(host, method):
    params, allowed = RIGHTS[method]
    game, other = host.start(faces=[]), host.start(faces=[])
    keys = {
        "nobody": None,
        "a guess": "x" * 24,
        "nearly Ada": game.seats["Ada"][:-1],
        "Ada elsewhere": other.seats["Ada"],
        "the host elsewhere": other.host_key,
        "Ben": game.seats["Ben"],
        "Ada": game.seats["Ada"],
        "host": game.host_key,
    }
    codes = {who: host.code(method, key, **game.at, **params) for who, key in keys.items()}
    assert {who for who, code in codes.items() if code != FORBIDDEN} == allowed


def test_with_no_key_one_may_roll_count_look_on_start_and_load(host):
    assert host.call("roll", expression="2d6", faces=[3, 4])["value"] == 7
    assert host.call("odds", expression="d2")["mean"] == "3/2"
    game = host.start()
    validator("game.start.result").validate(game.first)
    assert list(game.seats) == ["Ada", "Ben", "Cy", "Storyteller"]
    assert host.call("game.view", **game.at)["actions"] == []
    loaded = Game(host, host.call("game.load", **host.call("game.save", game.host_key, **game.at)))
    assert host.code("game.save", game.host_key, **loaded.at) == FORBIDDEN
    assert host.code("game.save", loaded.host_key, **loaded.at) is None
    assert loaded.bid("Ada", 1)["result"]["revision"] == 1


def test_each_call_of_a_batch_is_checked(host):
    game = host.start()
    batch = [request("game.view", **game.at, player=player) for player in ("Ada", "Ben")]
    batch.append({"jsonrpc": "2.0", "method": "game.close", "params": game.at})
    headers = JSON | {"Authorization": f"bearer {game.seats['Ada']}"}
    own, other = json.loads(host.fetch("/rpc", json.dumps(batch), headers).text)
    assert (own["result"]["player"], other["error"]["code"]) == ("Ada", FORBIDDEN)
    assert host.fetch("/rpc", json.dumps(batch[2]), headers).status == 204
    assert host.code("game.view", **game.at) is None


def test_a_key_in_the_address_opens_nothing(host):
    game = host.start()
    body = json.dumps(request("game.view", **game.at, player="Ada"))
    reply = json.loads(host.fetch(f"/rpc?key={game.seats['Ada']}", body).text)
    assert reply["error"]["code"] == FORBIDDEN


def test_a_bots_seat_has_no_key(host):
    game = host.start(bots={"Ben": None})
    assert (list(game.seats), game.first["bots"]) == (["Ada", "Cy", "Storyteller"], ["Ben"])
    for key in (None, game.host_key):
        assert host.code("game.view", key, **game.at, player="Ben") == FORBIDDEN


def test_a_seat_gives_faces_only_if_the_game_has_table_dice(host):
    for faces in ([], [6]):
        assert host.start().bid("Ada", 1, faces=faces)["error"]["code"] == FORBIDDEN
    game = host.start(faces=[])
    for player in ("Ada", "Ben", "Cy"):
        view = game.bid(player, 1, faces=[])["result"]
    thrower = view["dice_needed"]["player"]
    assert game.reply("answer", thrower, revision=3, faces=[4])["result"]["revision"] == 4


def test_every_seat_is_told_of_table_dice_a_seed_and_a_load(host):
    def told(game):
        views = [game.first, game.reply("view", "Ben")["result"], game.bid("Ada", 1)["result"]]
        [flags] = {tuple(f for f in ("table_dice", "seeded", "loaded") if v[f]) for v in views}
        return flags

    def loaded(game, **params):
        save = host.call("game.save", game.host_key, **game.at)
        return Game(host, host.call("game.load", **save, **params))

    assert told(host.start()) == ()
    assert told(host.start(faces=[])) == ("table_dice",)
    assert told(host.start(seed="1")) == ("seeded",)
    assert told(loaded(host.start(seed="1"))) == ("seeded", "loaded")
    assert told(loaded(host.start(), table_dice=True)) == ("table_dice", "loaded")


def test_keys_are_random_even_with_a_seed_and_are_compared_in_constant_time(host, monkeypatch):
    games = [host.start(seed="1") for _ in range(5)]
    keys = {key for game in games for key in (*game.seats.values(), game.host_key)}
    assert len(keys) == 25
    assert all(re.fullmatch(r"[\w-]{24}", key) for key in keys)
    monkeypatch.setattr(hmac, "compare_digest", lambda *_: False)
    assert games[0].reply("view", "Ada")["error"]["code"] == FORBIDDEN


def test_the_store_keeps_only_hashes_and_keys_outlast_a_restart(hosting, tmp_path):
    with SQLiteStore(tmp_path / "games.db") as store:
        game = hosting(Server(store=store)).start()
        game.bid("Ada", 3)
        head, entries = store._fetch(game.at["session"])
        for key in (*game.seats.values(), game.host_key):
            assert key not in head + "".join(entries)
        game.remote = hosting(Server(store=store))
        assert game.bid("Ben", 2)["result"]["revision"] == 2
        assert (
            game.remote.code("game.view", game.seats["Ben"], **game.at, player="Ada") == FORBIDDEN
        )


def test_a_trusted_caller_gets_no_keys_and_its_games_open_to_none(hosting):
    server = Server()
    first = json.loads(server.handle(json.dumps(request("game.start", game="john"))))["result"]
    assert not {"seats", "host_key"} & first.keys()
    assert hosting(server).code("game.save", session=first["session"]) == FORBIDDEN


def test_nothing_sent_to_one_seat_depends_on_anothers_bid_or_holds_a_key(host, meanwhile):
    def all_that_is_sent(secret):
        game = host.start(seed="7")
        live = [meanwhile(game.reply, "wait", who, since=0) for who in ("Ben", None)]
        eventually(lambda: game.at["session"] in host.host.news._next)
        # Neither trying a bid out nor having one refused may wake the others.
        game.reply("preview", "Ada", action=BID | {"amount": secret})
        game.bid("Ada", 99 + secret)
        game.bid("Ada", secret)
        replies = [future.result() for future in live]
        assert [reply["result"]["revision"] for reply in replies] == [1, 1]
        replies.append(game.bid("Ben", 4, render=["text", "html"]))
        for amount in (0, 5, 99):
            replies.append(game.reply("preview", "Cy", action=BID | {"amount": amount}))
            replies.append(game.bid("Cy", amount, revision=9))
        replies.append(game.bid("Cy", 99))
        replies += [game.reply("view", who) for who in ("Ben", "Cy", "Storyteller", None)]
        replies.append(host.reply("game.view", game.seats["Ben"], **game.at, player="Ada"))
        replies.append(host.reply("game.undo", game.host_key, **game.at, revision=2))
        sent = json.dumps(replies).replace(game.at["session"], "")
        assert not any(key in sent for key in (*game.seats.values(), game.host_key))
        return sent

    assert all_that_is_sent(0) == all_that_is_sent(7) == all_that_is_sent(10)


def test_nothing_sent_to_an_onlooker_or_the_dealer_depends_on_the_cards(host):
    def dealt(seed):
        game = host.start("cards", seed=seed)
        sent = [game.reply("wait", who, since=-1) for who in ("Dealer", None)]
        card = game.reply("view", "Ann")["result"]["state"]["hands"][0]["card"]
        return card, json.dumps(sent).replace(game.at["session"], "")

    cards, sent = zip(*map(dealt, range(6)), strict=True)
    assert (len(set(cards)) > 1, len(set(sent))) == (True, 1)
