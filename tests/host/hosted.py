"""A host on a free port of 127.0.0.1, and a client that holds its replies to the schema."""

import http.client
import json
import threading
import time
from contextlib import closing

from tabledice.host._app import Host, Options
from tabledice.host._listening import WebServer, listen
from tabledice.vtt import Server
from tests.play.games import Cards
from tests.vtt.client import request, validator

JSON = {"Content-Type": "application/json"}


class Remote:
    def __init__(self, port):
        self.port = port

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def fetch(self, path, body=None, headers=JSON, method=None):
        with self.connect() as connection:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response

    def reply(self, method, key=None, /, **params):
        headers = JSON | ({"Authorization": f"Bearer {key}"} if key else {})
        return json.loads(self.fetch("/rpc", json.dumps(request(method, **params)), headers).text)

    def call(self, method, key=None, /, **params):
        reply = self.reply(method, key, **params)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def code(self, method, key=None, /, **params):
        """The error's code, or None if the call succeeds."""
        reply = self.reply(method, key, **params)
        validator("reply").validate(reply)
        return reply.get("error", {}).get("code")

    def start(self, game="john", **params):
        return Game(self, self.call("game.start", game=game, **params))


class Game:
    def __init__(self, remote, first):
        self.remote, self.first = remote, first
        self.at = {"session": first["session"]}
        self.seats, self.host_key = first["seats"], first["host_key"]

    def reply(self, method, player, **params):
        """The reply to a call by a player, with their own key."""
        key = self.seats.get(player)
        return self.remote.reply(f"game.{method}", key, **self.at, player=player, **params)

    def bid(self, player, amount, revision=0, **params):
        action = {"type": "Bid", "amount": amount}
        return self.reply("act", player, action=action, revision=revision, **params)


class Hosted(Remote):
    """The host on a thread of this process."""

    def __init__(self, server=None, **options):
        options = Options(**{"rate": 100_000, "longest_load": 5_000_000} | options)
        self.host = Host(server or Server(games=[Cards()]), options)
        self._web, listener = WebServer(self.host), listen(0, lan=False)
        super().__init__(listener.getsockname()[1])
        self._thread = threading.Thread(target=self._web.run, args=([listener],))
        self._thread.start()

    def stop(self):
        self._web.should_exit = True
        self._thread.join()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
