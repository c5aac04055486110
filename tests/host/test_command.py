import re
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from tabledice.cli import main
from tabledice.host import _listening
from tests.host.hosted import Remote


def launch(folder, port=0):
    command = [sys.executable, "-m", "tabledice", "host", "--port", str(port)]
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    return process, Remote(int(re.search(r"http://127.0.0.1:(\d+)/", process.stdout.readline())[1]))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process.")
def test_with_no_set_up_a_game_outlasts_a_kill_and_no_key_is_printed(tmp_path):
    process, host = launch(tmp_path)
    try:
        game = host.start()
        game.bid("Ada", 3)
        host.fetch(f"/?key={game.seats['Ada']}")
        process.kill()
        printed = process.stdout.read()
        process.communicate()
        process, host = launch(tmp_path, host.port)
        assert game.bid("Ben", 2)["result"]["revision"] == 2
        process.send_signal(signal.SIGINT)
        printed += process.stdout.read()
    finally:
        process.kill()
        process.communicate()
    assert "Only this machine" in printed
    assert "tabledice-games.db" in printed
    assert "█" in printed
    assert "Traceback" not in printed
    assert not any(key in printed for key in (*game.seats.values(), game.host_key))


@pytest.fixture
def unserved(monkeypatch, tmp_path):
    """The command up to where it would serve. It opens only 127.0.0.1, whatever it asks for."""
    asked, create_server = [], socket.create_server

    def on_this_machine(address):
        asked.append(address[0])
        return create_server(("127.0.0.1", address[1]))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "create_server", on_this_machine)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(_listening.WebServer, "run", lambda *_: None)
    return asked


def with_addresses(monkeypatch, *addresses):
    adapters = [SimpleNamespace(ips=[ifaddr.IP(ip, 24, "card")]) for ip in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_only_lan_listens_beyond_this_machine(unserved, monkeypatch, capsys):
    with_addresses(monkeypatch, "127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.5")
    assert main(["host", "--port", "0"]) == 0
    assert "http://127.0.0.1:" in capsys.readouterr().out.splitlines()[0]
    assert main(["host", "--port", "0", "--lan"]) == 0
    first, *rest = capsys.readouterr().out.splitlines()
    assert "http://192.168.1.5:" in first
    assert any("try http://172.17.0.1:" in line for line in rest)
    assert unserved == ["127.0.0.1", "0.0.0.0"]


def test_what_stops_it_from_starting_is_explained(unserved, monkeypatch, capsys):
    def complaint(*words):
        assert main(["host", "--port", "0", *words]) == 2
        return capsys.readouterr().err

    with_addresses(monkeypatch, "127.0.0.1", "169.254.3.3")
    assert "no network" in complaint("--lan")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another" in complaint("--port", str(taken.getsockname()[1]))
    assert "Cannot keep games" in complaint("--db", "missing/games.db")
    assert "such as https://" in complaint("--allow-origin", "*")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "tabledice.host._listening")
    assert "[host]" in complaint()
