import gc
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import weakref
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from tabledice.cli import main
from tabledice.errors import InvalidType, StoreFailure
from tabledice.games.john import John
from tabledice.play import Session
from tabledice.vtt import Server, SQLiteStore, _shelf
from tests.play.games import Cards, Say
from tests.vtt.client import Client, request

SAY, THROW = {"type": "Say"}, {"type": "Throw"}
FIXTURE = Path(__file__).parents[1] / "compatibility" / "store-1.db"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def restart(path):
    """Gives a new server on the same file, which knows nothing but what is stored."""
    stores = []

    def client(games=None, **options):
        stores.append(SQLiteStore(path))
        made = Client(games=games or [Cards()], store=stores[-1], checked=False, **options)
        made.store = stores[-1]
        return made

    yield client
    for store in stores:
        store.close()


def start(client, game="cards", **params):
    return {"session": client.call("game.start", game=game, **params)["session"]}


def saying(at, revision, words="hello"):
    return at | {"player": "Dealer", "action": SAY | {"words": words}, "revision": revision}


def edit(path, statement, *values):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(statement, values).fetchall()


def test_a_game_restarted_after_every_call_matches_one_kept_in_memory(restart):
    chooser, memory = random.Random(4), Client(games=[Cards()], checked=False)
    options = {"seed": 1, "setup": {"goal": 99}}
    kept, twin = start(restart(), **options), start(memory, **options)
    changes = set()
    for _ in range(70):
        view = memory.call("game.view", **twin)
        calls = [
            ("undo", {}),
            ("undo", {"force": True}),
            ("act", {"player": "Dealer", "action": SAY}),
            ("act", {"player": "Ann", "action": {"type": "Redraw"}}),
            ("act", {"player": "Bo", "action": {"type": "Redraw"}, "faces": []}),
            ("answer", {"player": "Bo", "faces": [3]}),
        ]
        number = chooser.randrange(len(calls))
        method, params = (
            f"game.{calls[number][0]}",
            calls[number][1] | {"revision": view["revision"]},
        )
        expected = memory.reply(method, **twin, **params)
        assert restart().reply(method, **kept, **params).keys() == expected.keys()
        assert restart().call("game.save", **kept) == memory.call("game.save", **twin)
        changes |= {number} if "result" in expected else set()
    assert len(changes) == len(calls)


def test_an_action_that_stands_despite_an_error_is_stored(restart):
    client = restart()
    at = start(client, "john")
    bid = at | {"action": {"type": "Bid", "amount": 1}, "revision": 0}
    client.call("game.act", **bid, player="Ada")
    client.call("game.act", **bid, player="Ben")
    assert "The action stands" in client.refusal("game.act", **bid, player="Cy", faces=[99])
    assert restart().call("game.view", **at)["dice_needed"]


def test_undo_stops_at_a_load_after_a_restart_too(restart):
    session = Session(Cards())
    session.act("Dealer", Say())
    at = {"session": restart().call("game.load", save=session.to_json())["session"]}
    assert "or loaded" in restart().refusal("game.undo", -32002, **at, revision=1)


class Process:
    """`tabledice serve` on a file."""

    def __init__(self, path):
        command = [sys.executable, "-m", "tabledice", "serve", "tests/play/games.py:Cards"]
        self.child = subprocess.Popen(
            [*command, "--db", path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
        )

    def send(self, calls):
        lines = [json.dumps(request("game.act", **params)) + "\n" for params in calls]
        self.child.stdin.write("".join(lines).encode())
        self.child.stdin.flush()

    def reply(self):
        return json.loads(self.child.stdout.readline())

    def kill(self):
        """The replies that it had written by then."""
        self.child.kill()
        unread = self.child.stdout.readlines()
        self.child.communicate()
        return [json.loads(line) for line in unread if line.endswith(b"\n")]


def words_said(client, at):
    log = json.loads(client.call("game.save", **at)["save"])["log"][1:]
    return [entry["action"]["words"] for entry in log]


def test_every_answered_action_survives_a_kill(restart, path):
    tables = [start(restart()) for _ in range(3)]
    for heard in (1, 20, 55):
        done = [len(words_said(restart(), at)) for at in tables]
        process = Process(path)
        process.send(
            saying(at, n + more, f"word {n + more}")
            for more in range(100)
            for at, n in zip(tables, done, strict=True)
        )
        replies = [process.reply() for _ in range(heard)] + process.kill()
        answered = {reply["result"]["session"]: reply["result"]["revision"] for reply in replies}
        for at in tables:
            said = words_said(restart(), at)
            assert len(said) >= answered.get(at["session"], 0)
            assert said == [f"word {n}" for n in range(len(said))]
    assert edit(path, "PRAGMA integrity_check") == [("ok",)]


def test_two_processes_never_both_win_a_revision(restart, path):
    at, processes, winners = start(restart()), {name: Process(path) for name in "ab"}, []
    try:
        for revision in range(40):
            for name, process in processes.items():
                process.send([saying(at, revision, name)])
            replies = {name: process.reply() for name, process in processes.items()}
            [winner] = [name for name, reply in replies.items() if "result" in reply]
            [refusal] = [reply["error"] for reply in replies.values() if "error" in reply]
            assert refusal["code"] == -32003
            winners.append(winner)
    finally:
        for process in processes.values():
            process.kill()
    assert words_said(restart(), at) == winners


def test_a_sealed_bid_that_loses_the_race_to_store_is_made_again(restart, monkeypatch):
    slow, quick = restart(), restart()
    bid = start(slow, "john") | {"action": {"type": "Bid", "amount": 1}, "revision": 0}

    def overtaken(*arguments):
        monkeypatch.undo()
        quick.call("game.act", **bid, player="Ben")
        return slow.store._append(*arguments)

    monkeypatch.setattr(slow.store, "_append", overtaken)
    view = slow.call("game.act", **bid, player="Ada")
    assert [entry["player"] for entry in view["log"]] == ["Ben", "Ada"]


def long_save(entries):
    session = Session(Cards())
    session.act("Dealer", Say())
    save = json.loads(session.to_json())
    save["log"][1:] = [save["log"][1] | {"revision": n} for n in range(1, entries + 1)]
    return json.dumps(save | {"revision": entries})


def test_storing_an_action_costs_the_same_at_entry_10_000_as_at_entry_10(restart):
    client = restart()

    def cost(entries):
        at = {"session": client.call("game.load", save=long_save(entries))["session"]}
        client.call("game.act", **saying(at, entries))
        message = json.dumps(request("game.act", **saying(at, entries + 1)))
        calls, sql, steps, earlier = [], [], [], sys.getprofile()
        for connection in (client.store._writer, client.store._reader):
            connection.set_trace_callback(sql.append)
            connection.set_progress_handler(lambda: steps.append(1), 1)
        sys.setprofile(lambda *_: calls.append(1))
        try:
            reply = client.server.handle(message)
        finally:
            sys.setprofile(earlier)
        for connection in (client.store._writer, client.store._reader):
            connection.set_progress_handler(None, 1)
        assert "result" in json.loads(reply)
        return len(calls), len(steps), len("".join(sql))

    early = cost(10)
    assert cost(10_000) == pytest.approx(early, rel=0.1)


def test_idle_games_leave_memory_and_come_back(restart, monkeypatch):
    client = restart()
    idle = start(client)
    client.call("game.act", **saying(idle, 0))
    with client.server._tables.shelf.lent(idle["session"]) as table:
        session = weakref.ref(table.session)
    del table
    start(client)
    assert session()
    later = _shelf.monotonic() + _shelf.IDLE_SECONDS + 1
    monkeypatch.setattr(_shelf, "monotonic", lambda: later)
    start(client)
    gc.collect()
    assert not session()
    assert client.call("game.undo", **idle, revision=1)["revision"] == 2


def test_only_so_many_games_stay_in_memory_but_none_leaves_without_a_store(restart, monkeypatch):
    monkeypatch.setattr(_shelf, "MOST_IN_MEMORY", 2)
    for client, held in [(restart(), 2), (Client(games=[Cards()]), 5)]:
        tables = [start(client) for _ in range(5)]
        assert [client.call("game.view", **at)["revision"] for at in tables] == [0] * 5
        assert len(client.server._tables.shelf._slots) == held


def test_stored_games_count_as_open(restart):
    at = start(restart())
    client = restart(max_games=1)
    assert client.limit("game.start", game="cards") == "games"
    client.call("game.close", **at)
    restart().refusal("game.view", -32004, **at)
    start(client)


def test_a_full_disk_refuses_the_action_and_loses_nothing(restart):
    client = restart()
    at, other, chooser = start(client), start(client), random.Random(1)
    client.store._writer.execute("PRAGMA max_page_count = 1")  # It then stays at today's size.
    said = []
    for revision in range(200):
        words = chooser.randbytes(50).hex()
        if error := client.reply("game.act", **saying(at, revision, words)).get("error"):
            break
        said.append(words)
    assert (error["code"], "is full" in error["message"]) == (-32006, True)
    assert words_said(client, at) == words_said(restart(), at) == said
    assert client.call("game.view", **other)["revision"] == 0
    client.store._writer.execute("PRAGMA max_page_count = 100000")
    client.call("game.act", **saying(at, len(said)))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET head = substr(head, 1, 30) WHERE session = ?",
        "UPDATE entries SET entry = 'text' WHERE session = ? AND place = 1",
        "DELETE FROM entries WHERE session = ? AND place = 1",
    ],
)
def test_a_damaged_game_is_refused_and_harms_no_other(restart, path, damage):
    client = restart()
    broken, whole = start(client), start(client)
    for at in (broken, whole):
        client.call("game.act", **saying(at, 0))
    edit(path, damage, broken["session"])
    client = restart()
    assert "damaged" in client.refusal("game.view", -32006, **broken)
    client.call("game.act", **saying(whole, 1))
    assert client.store.remove(broken["session"])


def test_a_damaged_game_does_not_stop_the_listing(restart, path):
    client = restart()
    broken, whole = start(client)["session"], start(client)["session"]
    damage = "game = CAST(x'ff' AS TEXT), revision = 'x', played = -1e300"
    edit(path, f"UPDATE games SET {damage} WHERE session = ?", broken)
    assert [game.session for game in client.store.games()] == [broken, whole]


def test_a_game_whose_rules_are_gone_or_changed_says_so_and_quotes_no_secret(restart, path, caplog):
    at = start(restart())
    assert "no longer offers" in restart(games=[John()]).refusal("game.view", -32006, **at)
    [(head,)] = edit(path, "SELECT head FROM games")
    changed = zlib.decompress(head).replace(b'"shown":false', b'"shown":"ace"')
    edit(path, "UPDATE games SET head = ?", zlib.compress(changed))
    assert "ace" not in restart().refusal("game.view", -32006, **at)
    assert "ace" in caplog.text


def test_a_stored_game_is_migrated_whole(restart):
    class Shouted(Cards):
        save_version = 2

        def migrate(self, save, version):
            for entry in save["log"][1:]:
                entry["action"]["words"] += "!"
            return save

    at = start(restart())
    restart().call("game.act", **saying(at, 0, "old"))
    restart(games=[Shouted()]).call("game.act", **saying(at, 1, "new"))
    assert words_said(restart(games=[Shouted()]), at) == ["old!", "new"]


def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path):
    text, foreign, newer = (tmp_path / name for name in ("notes.txt", "other.db", "newer.db"))
    text.write_text("Dear diary, " * 100)
    edit(foreign, "CREATE TABLE recipes (name)")
    SQLiteStore(newer).close()
    edit(newer, "PRAGMA user_version = 2")
    for file, cause in [(text, "not a file of"), (foreign, "another program"), (newer, "Upgrade")]:
        before = file.read_bytes()
        with pytest.raises(StoreFailure, match=f"{file.name}.*{cause}"):
            SQLiteStore(file)
        assert file.read_bytes() == before
    with pytest.raises(StoreFailure, match="No such file"):
        SQLiteStore(tmp_path / "missing" / "games.db")
    with pytest.raises(StoreFailure, match="cannot be opened"):
        SQLiteStore(tmp_path)
    with pytest.raises(InvalidType, match="SQLiteStore"):
        Server(store="games.db")


def test_many_may_make_the_file_at_once(path):
    stores = []
    threads = [threading.Thread(target=lambda: stores.append(SQLiteStore(path))) for _ in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(stores) == 6
    for store in stores:
        store.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_only_its_owner_may_read_the_file(restart, path):
    start(restart())
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


def test_a_file_of_version_1_opens(restart, path):
    shutil.copy(FIXTURE, path)
    client = restart()
    [stored] = client.store.games()
    assert (stored.game, stored.revision, stored.is_over) == ("john", 2, False)
    twin = Session(John(), seed=7)
    for player, amount in [("Ada", 3), ("Ben", 3), ("Cy", 1)]:
        twin.act(player, bid := {"type": "Bid", "amount": amount})
    client.call("game.act", session=stored.session, player="Cy", action=bid, revision=2)
    assert client.call("game.save", session=stored.session)["save"] == twin.to_json()


def test_old_games_are_listed_and_removed_by_command(restart, path, capsys):
    def stored(*words):
        status = main(["stored", "--db", str(path), *words])
        return status, "".join(capsys.readouterr())

    assert "There is no file" in stored()[1]
    client = restart()
    old, over, named, fresh = (start(client, setup={"goal": 2})["session"] for _ in range(4))
    client.call("game.act", session=over, player="Ann", action=THROW, revision=0)
    edit(path, "UPDATE games SET played = played - 31 * 86400 WHERE session = ?", old)
    lines = stored()[1].splitlines()
    assert [line.split()[0] for line in lines] == ["session", old, named, fresh, over]
    assert lines[-1].endswith("1  cards (over)")
    assert stored("--remove", named, "mistyped")[0] == 2
    for words in (["--remove-idle", "30"], ["--remove-over"], ["--remove", named]):
        assert stored(*words)[1].startswith("Removed 1 game.")
    assert [game.session for game in client.store.games()] == [fresh]
    client.refusal("game.view", -32004, session=old)
    assert edit(path, "SELECT DISTINCT session FROM entries") == [(fresh,)]
