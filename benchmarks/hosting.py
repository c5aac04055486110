"""200 tables of four on a real `tabledice host`, beside the same calls made in process."""

from __future__ import annotations

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import urlsplit

import psutil

from benchmarks.report import duration, heading, ratio, rounded, row, size
from tabledice.vtt import Server, SQLiteStore

TABLES = 200
ACTIONS_AT_EACH = 20
THINKING_SECONDS = 4.0

Data = dict[str, Any]


class Line(Protocol):
    """Carries one call at a time."""

    async def send(self, request: bytes, key: str) -> None: ...
    async def receive(self) -> str | bytes: ...
    def close(self) -> None: ...


Dial = Callable[[], Coroutine[None, None, Line]]


class OverHttp:
    """A client this bare leaves the processor to the host."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def dial(cls, port: int | None) -> Line:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, request: bytes, key: str) -> None:
        head = (
            "POST /rpc HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            f"Authorization: Bearer {key}\r\nContent-Length: {len(request)}\r\n\r\n"
        )
        self._writer.write(head.encode() + request)

    async def receive(self) -> bytes:
        head = await self._reader.readuntil(b"\r\n\r\n")
        return await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))

    def close(self) -> None:
        self._writer.close()


class InProcess:
    """Makes a call only when its reply is wanted, so that a wait comes after the action."""

    def __init__(self, server: Server) -> None:
        self._server, self._request = server, b""

    @classmethod
    async def dial(cls, server: Server) -> Line:
        return cls(server)

    async def send(self, request: bytes, key: str) -> None:
        self._request = request

    async def receive(self) -> str:
        return self._server.handle(self._request) or ""

    def close(self) -> None:
        pass


class Table:
    """Everyone is John, with a waiting line for each seat and one more for the actions."""

    def __init__(self, line: Line, opened: Data, screens: dict[str, Line]) -> None:
        self._line, self._opened, self._screens = line, opened, screens

    @classmethod
    async def open(cls, dial: Dial, seed: int) -> Table:
        line = await dial()
        await line.send(_request("game.start", game="john", seed=seed), "")
        opened = await _result(line)
        return cls(line, opened, {player: await dial() for player in opened["players"]})

    async def play(self, pause: Callable[[], float]) -> list[float]:
        """The delay of each action, from its sending until all four screens have the news."""
        await self._listen(since=-1)
        views, delays = await self._news(), []
        for revision in range(ACTIONS_AT_EACH):
            await self._listen(since=revision)
            await asyncio.sleep(pause())
            player = views["Storyteller"]["to_act"][0]
            action = views[player]["actions"][0]["action"]
            began = time.perf_counter()
            await self._send(self._line, "game.act", player, action=action, revision=revision)
            await _result(self._line)
            views = await self._news()
            delays.append(time.perf_counter() - began)
            assert {view["revision"] for view in views.values()} == {revision + 1}
        for line in (self._line, *self._screens.values()):
            line.close()
        return delays

    async def _listen(self, since: int) -> None:
        for player, screen in self._screens.items():
            await self._send(screen, "game.wait", player, since=since)

    async def _news(self) -> dict[str, Data]:
        return {player: await _result(screen) for player, screen in self._screens.items()}

    async def _send(self, line: Line, method: str, player: str, **params: object) -> None:
        request = _request(method, session=self._opened["session"], player=player, **params)
        await line.send(request, self._opened.get("seats", {}).get(player, ""))


def _request(method: str, **params: object) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()


async def _result(line: Line) -> Data:
    reply = json.loads(await line.receive())
    assert "result" in reply, reply
    return dict(reply["result"])


async def _measured(title: str, dial: Dial, host: psutil.Process, thinking: float) -> float:
    """Prints a row, and gives the CPU time of an action."""
    tables = [await Table.open(dial, seed) for seed in range(TABLES)]
    pause = partial(random.Random(1).uniform, 0, 2 * thinking)
    began, used = time.perf_counter(), sum(host.cpu_times()[:2])
    played = await asyncio.gather(*(table.play(pause) for table in tables))
    delays = [delay for table in played for delay in table]
    cost = float(sum(host.cpu_times()[:2]) - used) / len(delays)
    rate = len(delays) / (time.perf_counter() - began)
    row(
        title,
        rounded(rate),
        duration(statistics.quantiles(delays, n=20)[-1]),
        duration(cost),
        f"{rate * cost:.0%}",
        size(host.memory_info().rss),
    )
    return cost


def _hosted(title: str, file: Path, thinking: float) -> float:
    command = [sys.executable, "-m", "tabledice", "host", "--port", "0", "--db", str(file)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            assert host.stdout
            dial = partial(OverHttp.dial, urlsplit(host.stdout.readline().split()[-1]).port)
            return asyncio.run(_measured(title, dial, psutil.Process(host.pid), thinking))
        finally:
            host.terminate()


def load(only: str) -> None:
    import resource

    # Each table holds five connections, and a shell often allows only 1,024 open files.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(10 * TABLES, most), most))
    columns = ("Actions a second", "95th-percentile delay", "CPU for an action", "Share of a core")
    heading(f"{TABLES} tables of four", "", *columns, "Memory")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with SQLiteStore(folder / "alone.db") as store:
            dial = partial(InProcess.dial, Server(store=store, max_games=TABLES))
            alone = asyncio.run(_measured("In process, flat out", dial, psutil.Process(), 0))
        hosted = _hosted("Hosted, flat out", folder / "flat.db", 0)
        paced = f"Hosted, an action every {THINKING_SECONDS:g} s at each table"
        _hosted(paced, folder / "paced.db", THINKING_SECONDS)
    print(f"\nFlat out, hosting takes {ratio(hosted / alone)} the CPU time of calls in process.")
