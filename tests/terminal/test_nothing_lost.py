"""Whatever happens to the file or the process, the game ends up whole somewhere."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from tabledice.cli import main
from tabledice.games.john import Bid, John
from tabledice.play import Session
from tabledice.play._files import SaveFile

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and locks")
RESUME = ["john", "--resume", "g.json"]


def first_bid(path):
    return Session.load(John(), path).state.voice("Ada").bid


@pytest.fixture
def game(play):
    Session(John()).save("g.json")
    return Path("g.json")


@pytest.fixture
def full_disk(game, monkeypatch):
    """Every write fails, until this is called."""
    fsync = os.fsync

    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    return lambda: monkeypatch.setattr(os, "fsync", fsync)


def bid_elsewhere():
    other = Session.load(John(), "g.json")
    other.act("Ada", Bid(7))
    other.save("g.json")


def test_two_games_on_one_save_are_both_kept(play, game):
    output = play(RESUME, bid_elsewhere, "3")
    assert "Another program has changed it. The game is now saved to john-save.json" in output
    assert (first_bid(game), first_bid("john-save.json")) == (7, 3)


def test_quitting_without_a_move_leaves_anothers_alone(play, game):
    play(RESUME, bid_elsewhere, "quit")
    assert (first_bid(game), os.listdir()) == (7, ["g.json"])


@posix
def test_of_writers_at_the_same_moment_only_one_wins(game):
    files, winners = [SaveFile("g.json") for _ in range(8)], []
    start = threading.Barrier(len(files))

    def write(number):
        files[number].read()
        start.wait()
        with suppress(OSError):
            files[number].write(str(number))
            winners.append(str(number))

    threads = [threading.Thread(target=write, args=[number]) for number in range(len(files))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert winners == [game.read_text()]


def test_a_read_only_save_is_left_alone(play, game):
    game.chmod(0o444)
    assert "g.json: The file is read-only. The game is now saved to" in play(RESUME, "3")
    assert (first_bid(game), first_bid("john-save.json")) == (None, 3)
    assert game.stat().st_mode & 0o777 == 0o444


def test_play_goes_on_while_the_disk_is_full(play, full_disk):
    output = play(RESUME, "3", "2", full_disk, "save new.json")
    assert output.count("No space left on device. The latest moves are NOT saved") == 1
    assert Session.load(John(), "new.json").revision == 2
    assert sorted(os.listdir()) == ["g.json", "new.json"]


def test_a_game_with_nowhere_to_go_is_printed(play, game, full_disk):
    output = play(RESUME, "3", status=2)
    [line] = [line for line in output.splitlines() if line.startswith("{")]
    assert Session.from_json(John(), line).state.voice("Ada").bid == 3
    assert first_bid(game) is None


@pytest.mark.parametrize("stop", ["quit", "^C"])
def test_people_are_warned_before_they_leave_an_unsaved_game(play, game, full_disk, stop):
    output = play(RESUME, "3", stop, full_disk, "quit", live=True)
    assert "The game is not saved, so it stays open." in output
    assert first_bid(game) == 3


def test_a_folder_that_cannot_be_written_to_is_not_the_last_resort(play, tmp_path, monkeypatch):
    (spare := tmp_path / "spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(spare))
    mkstemp = tempfile.mkstemp

    def only_spare(dir, **names):
        if dir != spare:
            raise OSError(errno.EROFS, "Read-only file system")
        return mkstemp(dir=dir, **names)

    monkeypatch.setattr(tempfile, "mkstemp", only_spare)
    assert f"now saved to {spare / 'john-save.json'}" in play(["john"], "3")
    assert first_bid(spare / "john-save.json") == 3


@posix
@pytest.mark.parametrize("arguments", [["john"], ["john", "--resume", "john-save.json"]])
def test_ctrl_c_cannot_break_into_a_save(play, monkeypatch, arguments):
    if "--resume" in arguments:
        Session(John()).save("john-save.json")

    def interrupt(_=None):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(os, "fsync", interrupt)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert "The game is saved." in play(arguments, "3", interrupt, status=130)
    finally:
        signal.signal(signal.SIGINT, before)
    assert (first_bid("john-save.json"), os.listdir()) == (3, ["john-save.json"])


@posix
def test_a_draft_left_by_a_killed_process_goes_at_the_next_save(play, game):
    script = "import os; os.fsync = lambda _: os._exit(9); from tabledice.cli import main; "
    subprocess.run([sys.executable, "-c", f"{script}main({['play', *RESUME]})"], input=b"3\n")
    assert (first_bid(game), len(os.listdir())) == (None, 2)
    play(RESUME, "2")
    assert (first_bid(game), os.listdir()) == (2, ["g.json"])


@pytest.mark.parametrize(
    ("encoding", "line", "moves"),
    [("utf-16", 1, 0), ("utf-16-be", 1, 0), ("utf-16-le", 1, 0), ("cp1252", 5, 3)],
)
def test_a_script_stops_at_a_line_that_is_not_utf8(
    game, monkeypatch, capsys, encoding, line, moves
):
    script = "3\n2\n1\n1\ncafé\n1\n".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script), "utf-8"))
    assert main(["play", *RESUME]) == 2
    assert f"Line {line} of the input is not UTF-8 text" in capsys.readouterr().err
    assert json.loads(game.read_text())["revision"] == moves


@pytest.mark.parametrize(("mark", "end"), [("", "\r"), ("\ufeff", "\r\n")])
def test_a_script_is_utf8_whatever_the_locale(game, monkeypatch, mark, end):
    script = (mark + end.join(["3", "2", "1", "1", "café"])).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script), "cp1252", newline="\n"))
    assert main(["play", *RESUME]) == 0
    assert Session.load(John(), game).state.task.what == "café"


def test_a_typed_line_that_cannot_be_read_is_asked_again(play, game):
    assert "Type it again." in play(RESUME, "\udce9", "3", live=True)
    assert first_bid(game) == 3


def test_closed_input_is_the_end_of_input(game, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["play", *RESUME]) == 0


@posix
def test_simulate_leaves_no_worker_when_it_is_killed(tmp_path):
    (tmp_path / "loud.py").write_text(
        "import multiprocessing\n"
        "from tabledice.games.john import John\n"
        "class Loud(John):\n"
        "    def start(self, setup):\n"
        "        if multiprocessing.parent_process():\n"
        "            print('working', flush=True)\n"
        "        return super().start(setup)\n"
    )
    words = ["simulate", "loud.py:Loud", "--games", "1000000", "--workers", "2"]
    command = [sys.executable, "-m", "tabledice", *words]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"working")
        process.kill()
        # The pipe closes only when every worker has let go of it.
        process.communicate(timeout=30)
