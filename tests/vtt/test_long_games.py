import io
import json

from tabledice import Limits
from tabledice.vtt._wire import LONGEST_LINE, lines_of
from tests.vtt.client import Client, request

FIGHT = {"type": "Fight"}


def battle(client, **units):
    sides = {"attacker": {"name": "Ada", "arrives": "land"}, "defender": {"name": "Ben"}}
    setup = {side: fields | units for side, fields in sides.items()}
    return client.call("game.start", game="supremacy", setup=setup, seed="5")


def fight(client, view):
    move = {"session": view["session"], "player": view["to_act"][0], "action": FIGHT}
    reply = client.server.handle(json.dumps(request("game.act", **move, revision=view["revision"])))
    return json.loads(reply)


def test_twenty_a_side_fight_to_the_end_and_the_save_loads():
    client = Client(checked=False)
    view = battle(client, armies=20)
    while not view["result"]:
        view = fight(client, view)["result"]
    save = client.call("game.save", session=view["session"])["save"]
    message = json.dumps(request("game.load", save=save)).encode() + b"\n"
    assert len(message) > LONGEST_LINE
    line, after = lines_of(io.BytesIO(message + b"{}\n"))
    assert (line, after) == (message, b"{}\n")
    loaded = json.loads(client.server.handle(line))["result"]
    assert (loaded["revision"], loaded["result"]) == (view["revision"], view["result"])


def test_only_a_load_may_be_so_long(client):
    message = request("render", text="a" * LONGEST_LINE, render=["text"]) | {"id": "game.load"}
    assert client.send(json.dumps(message))["error"]["data"] == {"limit": "line"}


def test_the_largest_battle_can_be_fought_unless_the_host_sets_other_limits():
    def second_move(client):
        return fight(client, fight(client, battle(client, armies=80, air_forces=80))["result"])

    assert len(second_move(Client())["result"]["log"][0]["dice"]) == 2 * 160 * (3 + 4)
    assert second_move(Client(limits=Limits(dice=500)))["error"]["data"] == {"limit": "dice"}


def test_a_whole_battle_can_be_rolled():
    arguments = {"attackers": 10, "defenders": 10}
    asked = {"expression": "fourx.supremacy_battle", "arguments": arguments, "seed": 1}
    assert len(Client(checked=False).call("roll", **asked)["dice"]) > Limits.CHAT.dice
