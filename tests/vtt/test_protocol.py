import io
import itertools
import json

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tabledice import d6
from tabledice.errors import InvalidType, InvalidValue
from tabledice.vtt import Server, _rpc, schema
from tabledice.vtt._protocol import METHODS
from tabledice.vtt._wire import lines_of
from tests.vtt.client import Client, request

ROLL = request("roll", expression="2")
NOTICE = {key: value for key, value in ROLL.items() if key != "id"}


def code_and_id(reply):
    return reply["error"]["code"], reply["id"]


@pytest.mark.parametrize("key", [0, -3, 1.5, 2**70, "", "é", None])
def test_a_reply_carries_the_id_of_its_request(client, key):
    reply = client.send(json.dumps(ROLL | {"id": key}))
    assert (reply["id"], reply["result"]["value"]) == (key, 2)


@pytest.mark.parametrize("change", [{}, {"method": "nothing"}, {"params": {}}, {"params": [1]}])
def test_a_notification_gets_no_reply_even_if_it_fails(client, change):
    assert client.send(json.dumps(NOTICE | change)) is None


def test_a_notification_is_carried_out(client):
    session = client.call("game.start", game="john")["session"]
    client.send(json.dumps(NOTICE | {"method": "game.close", "params": {"session": session}}))
    client.refusal("game.view", -32004, session=session)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("", "not JSON"),
        ('{"jsonrpc": "2.0", "id": 1', "not JSON"),
        ("{} {}", "not JSON"),
        ('"' + '\\"' * 100_000, "not JSON"),
        ('{"id": NaN}', "NaN is not a finite number"),
        ('{"id": -Infinity}', "-Infinity is not a finite number"),
        ('{"id": 1e999}', "1e999 is not a finite number"),
        ('{"id": ' + "9" * 5000 + "}", "too many digits"),
        ('{"id": 1, "a": {"x": 0, "b": 1, "b": 2}}', "'b' is given twice"),
        (b'{"id": "\xff"}', "not UTF-8 text: see byte 8"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
    ids=range(11),
)
def test_what_is_not_strict_json_is_a_parse_error(client, message, cause):
    reply = client.send(message)
    assert code_and_id(reply) == (-32700, None)
    assert cause in reply["error"]["message"]


@pytest.mark.parametrize("escaped", [True, False])
@pytest.mark.parametrize("params", [{"expression": "d6 # \ud83c"}, {"\udc00": 1}])
def test_half_an_emoji_is_refused_under_the_id_of_its_own_request(client, params, escaped):
    batch = [ROLL | {"id": 7, "params": params}, ROLL]
    refused, answered = client.send(json.dumps(batch, ensure_ascii=escaped))
    assert code_and_id(refused) == (-32602, 7)
    assert "surrogate" in refused["error"]["message"]
    assert answered["result"]["value"] == 2


def test_a_byte_order_mark_and_whole_surrogate_pairs_are_read(client):
    text = "\ufeff" + json.dumps(ROLL | {"id": "🎲"}) + "\r\n"
    assert client.send(text)["id"] == client.send(text.encode())["id"] == "🎲"


@pytest.mark.parametrize(
    ("message", "key"),
    [
        (1, None),
        (None, None),
        ([], None),
        ([ROLL] * 101, None),
        ({}, None),
        (NOTICE | {"method": 1}, None),
        (ROLL | {"id": True}, None),
        (ROLL | {"id": [1]}, None),
        (ROLL | {"id": {}}, None),
        (ROLL | {"jsonrpc": 2.0}, 1),
        (ROLL | {"jsonrpc": "1.0"}, 1),
        (ROLL | {"method": None}, 1),
        (ROLL | {"params": None}, 1),
        (ROLL | {"params": "2d6"}, 1),
    ],
)
def test_what_is_no_request_is_invalid(client, message, key):
    assert code_and_id(client.send(json.dumps(message))) == (-32600, key)


def test_nesting_is_capped_but_brackets_in_text_are_not_counted(client):
    def nested(depth):
        return json.dumps(ROLL)[:-1] + f', "extra": {"[" * depth}{"]" * depth}}}'

    assert "result" in client.send(nested(39))
    for depth in (40, 50_000):
        reply = client.send(nested(depth))
        assert (code_and_id(reply), reply["error"]["data"]) == (
            (-32600, None),
            {"limit": "nesting"},
        )
    assert "result" in client.send(json.dumps(ROLL | {"id": '\\"' + "[" * 100}))


def test_the_number_of_values_is_capped(client):
    # The request itself holds seven, with this list.
    assert "result" in client.send(json.dumps(ROLL | {"extra": [0] * 59_993}))
    reply = client.send(json.dumps(ROLL | {"extra": [0] * 59_994}))
    assert (code_and_id(reply), reply["error"]["data"]) == ((-32600, None), {"limit": "values"})


def test_length_is_capped_in_bytes(client):
    longest = json.dumps(ROLL).ljust(2_000_000)
    assert "result" in client.send(longest + "\r\n")
    for message in (longest + " ", '"' + "é" * 1_000_000 + '"'):
        reply = client.send(message)
        assert (code_and_id(reply), reply["error"]["data"]) == ((-32600, None), {"limit": "line"})


@pytest.mark.parametrize("filler", [b"x", b" ", b"\r"])
def test_an_endless_line_is_not_kept_and_the_next_is_read(client, filler):
    stream = io.BytesIO(b"{}" + filler * 7_000_000 + b"\n\n \r\n[1]\n" + b"y" * 3_000_000)
    long, short, unended = lines_of(stream)
    assert short == b"[1]\n"
    for line in (long, unended):
        assert len(line) < 2_000_010
        assert client.send(line)["error"]["data"] == {"limit": "line"}


def test_an_unknown_method_offers_the_nearest(client):
    assert "Did you mean 'game.start'?" in client.refusal("game.strat", -32601)
    client.refusal("__init__", -32601)


def test_params_go_by_name_and_may_be_left_out(client):
    assert code_and_id(client.send(json.dumps(ROLL | {"params": ["2d6"]}))) == (-32602, 1)
    assert "games" in client.send('{"jsonrpc": "2.0", "id": 1, "method": "list"}')["result"]
    assert "Did you mean 'expression'?" in client.refusal("roll", expresion="d6")
    assert client.refusal("roll") == "expression: this is missing."


def test_a_batch_is_answered_in_order_without_its_notifications(client):
    batch = [ROLL, NOTICE, 7, ROLL | {"id": 2, "method": "x"}, [ROLL], ROLL | {"id": 3}]
    replies = client.send(json.dumps(batch))
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in replies] == [
        (1, None),
        (None, -32600),
        (2, -32601),
        (None, -32600),
        (3, None),
    ]
    assert client.send(json.dumps([NOTICE, NOTICE])) is None
    assert len(client.send(json.dumps([ROLL]))) == 1
    assert len(client.send(json.dumps([ROLL] * 100))) == 100


def test_a_slow_batch_refuses_the_calls_that_it_has_not_begun(client, monkeypatch):
    monkeypatch.setattr(_rpc, "process_time", itertools.count(10, 0.25).__next__)
    replies = client.send(json.dumps([ROLL] * 4))
    assert ["result" in reply for reply in replies] == [True, True, False, False]
    assert replies[2]["error"]["code"] == -32001
    assert replies[2]["error"]["data"] == {"limit": "batch"}


def test_a_crash_is_logged_and_not_quoted(caplog):
    def broken():
        raise KeyError("the secret")

    client = Client(mechanics={"broken": broken})
    assert "secret" not in client.refusal("roll", -32603, expression="broken")
    assert "the secret" in caplog.text
    assert client.call("roll", expression="3")["value"] == 3


def test_the_hosts_own_mistakes_are_raised():
    with pytest.raises(InvalidType, match=r"json\.dumps"):
        Server().handle(ROLL)
    for mechanics in ([d6], {"six": 6}, {6: d6}):
        with pytest.raises(InvalidType, match="maps names to mechanics"):
            Server(mechanics=mechanics)
    with pytest.raises(InvalidType, match="Expected a Game"):
        Server(games=["john"])
    with pytest.raises(InvalidValue, match="max_games"):
        Server(max_games=-1)


def test_the_schema_is_valid_and_names_the_methods_that_the_server_answers():
    Draft202012Validator.check_schema(schema())
    assert list(Server()._methods) == list(METHODS)


def test_the_schema_takes_whole_messages(client):
    whole = Draft202012Validator(schema())
    for message in (ROLL, [ROLL, NOTICE], client.send(json.dumps([ROLL, 1]))):
        assert whole.is_valid(message)
    for message in ([], request("roll"), request("odds", expression="d6", seed="1"), {"id": 1}):
        assert not whole.is_valid(message)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-9, 9) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
SHARED = Client(checked=False, max_games=10_000)


@given(st.data())
def test_no_wrong_parameter_crashes_a_method(data):
    name = data.draw(st.sampled_from(list(SHARED.server._methods)))
    session = SHARED.call("game.start", game="john")["session"]
    sound = {"expression": "d6", "game": "john", "session": session, "player": "Ada", "revision": 0}
    sound["action"] = {"type": "Bid", "amount": 1}
    fields = attrs.fields_dict(METHODS[name].params)
    params = {key: value for key, value in sound.items() if key in fields}
    params[data.draw(st.sampled_from(list(fields) or ["x"]))] = data.draw(JSON)
    assert SHARED.reply(name, **params).get("error", {}).get("code") != -32603
