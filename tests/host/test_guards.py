"""Other sites, and requests that are too large, too many or too slow."""

import json
import re
import threading
from concurrent.futures import FIRST_COMPLETED, wait

import pytest

from tabledice import d6
from tabledice.host import _bodies, _traffic
from tabledice.vtt import Server
from tests.host.hosted import JSON, eventually
from tests.play.games import Cards
from tests.vtt.client import request

ROLL = json.dumps(request("roll", expression="d6"))


def error_of(response):
    return json.loads(response.text)["error"]


@pytest.mark.parametrize("origin", ["https://example.org", "null", "http://127.0.0.1:1"])
def test_another_sites_page_cannot_call(host, origin):
    response = host.fetch("/rpc", ROLL, JSON | {"Origin": origin})
    assert (response.status, error_of(response)["code"]) == (403, -32005)
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    response = host.fetch("/rpc", None, asking, "OPTIONS")
    assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (403, None)


def test_the_hosts_own_page_can_call_but_a_form_cannot(host):
    own = {"Origin": f"http://127.0.0.1:{host.port}"}
    assert host.fetch("/rpc", ROLL, JSON | own).status == 200
    assert host.fetch("/rpc", ROLL, {"Content-Type": "text/plain"}).status == 415
    assert host.fetch("/rpc").status == 404


@pytest.mark.parametrize(
    ("name", "here", "on_a_lan"),
    [
        ("localhost:80", 200, 200),
        ("[::1]", 200, 200),
        ("192.168.1.5:8020", 403, 200),
        ("rebound.example", 403, 403),
        ("127.0.0.1.example", 403, 403),
        ("[", 403, 403),
    ],
)
def test_a_name_that_another_site_points_here_is_refused(host, hosting, name, here, on_a_lan):
    headers = JSON | {"Host": name, "Origin": f"http://{name}"}
    for hosted, status in [(host, here), (hosting(lan_url="http://192.168.1.5:8020/"), on_a_lan)]:
        assert hosted.fetch("/rpc", ROLL, headers).status == status
        assert hosted.fetch("/", None, {"Host": name}).status == status


def test_a_site_can_be_allowed(hosting):
    host, allowed = hosting(origins=("https://vtt.example",)), {"Origin": "https://vtt.example"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    assert host.fetch("/rpc", None, allowed | asking, "OPTIONS").status == 200
    response = host.fetch("/rpc", ROLL, JSON | allowed | {"Host": "vtt.example"})
    assert response.getheader("Access-Control-Allow-Origin") == "https://vtt.example"
    assert host.fetch("/rpc", ROLL, JSON | {"Origin": "https://other.example"}).status == 403


def test_the_page_comes_under_a_strict_policy_with_nothing_else_of_the_package(host):
    page = host.fetch("/")
    policy = page.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    for path in re.findall(r'(?:src|href)="([^"#]+)"', page.text):
        assert host.fetch(f"/{path}").status == 200
    assert host.fetch("/app.js").getheader("Content-Type").startswith("text/javascript")
    assert '"rpc"' in host.fetch("/transport.js").text
    assert [host.fetch(path).status for path in ("/../_app.py", "/%2e%2e/_app.py")] == [404, 404]
    assert host.fetch("/rpc", ROLL).getheader("Cache-Control") == "no-store"


def test_a_link_is_given_as_the_squares_of_a_qr_code(host):
    rows = json.loads(host.fetch("/qr", json.dumps({"link": "http://a/"})).text)
    assert (len(rows), rows[4][4:11], rows[5][4:11]) == (4 + 21 + 4, "1111111", "1000001")
    assert host.fetch("/qr", json.dumps({"link": "a" * 501})).status == 400


def begin(connection, length, opening):
    connection.putrequest("POST", "/rpc")
    for name, value in (JSON | {"Content-Length": length}).items():
        connection.putheader(name, value)
    connection.endheaders(opening.encode())


@pytest.mark.parametrize(("length", "opening"), [(5_000_001, ""), (2_000_001, ROLL.ljust(1_000))])
def test_a_long_request_is_refused_before_it_has_arrived(host, length, opening):
    with host.connect() as connection:
        begin(connection, length, opening)
        response = connection.getresponse()
        assert response.status == 413
        assert json.load(response)["error"]["data"] == {"limit": "line"}


def test_a_long_request_that_states_no_length_is_refused(host):
    assert host.fetch("/rpc", (b" " * 100_000 for _ in range(21))).status == 413


def test_a_long_save_loads_but_only_one_at_a_time(host):
    game = host.start()
    save = host.call("game.save", game.host_key, **game.at)["save"] + " " * 2_500_000
    message = json.dumps(request("game.load", save=save))
    with host.connect() as connection:
        begin(connection, len(message), message[:2_000])
        eventually(host.host._bodies._long_load.locked)
        assert host.fetch("/rpc", message).status == 429
        connection.send(message[2_000:].encode())
        assert json.load(connection.getresponse())["result"]["loaded"]
    assert host.call("game.load", save=save)["loaded"]


def test_a_request_that_never_arrives_is_given_up(host, monkeypatch):
    monkeypatch.setattr(_bodies, "SENDING_SECONDS", 0.05)
    with host.connect() as connection:
        begin(connection, 100, "{")
        assert connection.getresponse().status == 408


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[" * 5_000, b'{"params": {"session": 1}}', b"9" * 5_000]
)
def test_nonsense_gets_an_error_of_the_protocol(host, body):
    assert error_of(host.fetch("/rpc", body))["code"] in (-32700, -32600)


def test_a_caller_past_the_rate_is_refused_and_the_seats_are_not(hosting, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(_traffic, "monotonic", lambda: now[0])
    host = hosting(rate=2)
    game = host.start()
    assert [host.fetch("/rpc", ROLL).status for _ in range(10)] == [200] * 9 + [429]
    assert error_of(host.fetch("/"))["data"] == {"limit": "rate"}
    assert host.code("roll", "a made-up key", expression="d6") == -32001
    assert ["result" in game.reply("view", "Ada") for _ in range(11)] == [True] * 10 + [False]
    assert "result" in game.bid("Ben", 1)
    now[0] += 1
    assert [host.fetch("/rpc", ROLL).status for _ in range(3)] == [200, 200, 429]
    now[0] += 100
    assert host.fetch("/rpc", f"[{','.join([ROLL] * 10)}]").status == 200
    assert host.fetch("/rpc", ROLL).status == 429


def test_games_past_the_number_are_refused(hosting):
    host = hosting(Server(max_games=1))
    game = host.start()
    assert host.reply("game.start", game="john")["error"]["data"] == {"limit": "games"}
    host.call("game.close", game.host_key, **game.at)
    host.start()


def test_slow_requests_stall_no_other_table(hosting, meanwhile):
    released, begun = threading.Event(), []

    def stall():
        begun.append(True)
        released.wait(60)
        return d6

    class Slow(Cards):
        def apply(self, state, player, action):
            stall()
            return super().apply(state, player, action)

    host = hosting(Server(mechanics={"slow": stall}, games=[Slow()]))
    slow, quick = host.start("cards"), host.start()
    try:
        odds = meanwhile(host.call, "odds", expression="slow")
        # More than there are threads, and one more than a caller may have unanswered.
        previews = [
            meanwhile(slow.reply, "preview", "Ann", action={"type": "Throw"})
            for _ in range(_traffic.MOST_AT_ONCE + 1)
        ]
        [refused], _ = wait(previews, 60, FIRST_COMPLETED)
        assert refused.result()["error"]["data"] == {"limit": "rate"}
        eventually(lambda: len(begun) == 2)
        assert quick.bid("Ada", 1)["result"]["revision"] == 1
        assert host.start().first["revision"] == 0
        assert not odds.done()
    finally:
        released.set()
    assert sum("result" in preview.result() for preview in previews) == _traffic.MOST_AT_ONCE
