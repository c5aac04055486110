import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.design import subjects

MINE = """\
import os, pathlib, time
from tabledice import constant, d

def pick(items: tuple[int, ...], word: str = "a", hard: bool = False):
    return constant(sum(items) + hard)

def shrink(n: int):
    return d(6 // n)

def first(turn):
    return turn.actions[0]

def stuck(turn):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    time.sleep(600)
"""


@pytest.fixture
def files(user_folder):
    (user_folder / "mine.py").write_text(MINE)
    (user_folder / "random.py").write_text(Path(subjects.__file__).read_text())
    return user_folder


def rows(shell, *words):
    return [list(row.values()) for row in shell.json(*words)["rows"]]


def test_sweep_shows_each_field(shell):
    lines = shell.output("sweep", "exterminate.code_check", "dice=1..6").splitlines()
    assert lines[2].split() == ["dice", "passed", "bonus_tokens", "story_tokens"]
    assert lines[3].split() == ["1", "58.33%", "0.17", "0.17"]


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1..3", [1, 2, 3]),
        ("1..-1", [1, 0, -1]),
        ("10..55:20", [10, 30, 50]),
        ("0..1:0.5", [0, "1/2", 1]),
        ("0%..50%:50%", [0, "1/2"]),
        ("1,4..5", [1, 4, 5]),
        ("1;2", [1, 2]),
    ],
)
def test_lists_and_ranges(shell, typed, values):
    assert [row[0] for row in rows(shell, "sweep", "1d6+@n", f"n={typed}")] == values


def test_values_are_read_by_their_annotations(shell, files):
    assert rows(shell, "sweep", "mine.py:pick", "items=1,2") == [["3"]]
    assert rows(shell, "sweep", "mine.py:pick", "items=1,2;5") == [["1,2", "3"], [5, "5"]]
    assert rows(shell, "sweep", "mine.py:pick items=1 hard=false,true") == [
        [False, "1"],
        [True, "2"],
    ]
    dice = rows(shell, "sweep", "primitives.willpower_check", "target=4", "die=d4;2d4")
    assert dice == [["d4", "1/4"], ["2d4", "13/16"]]


def test_csv_and_markdown(shell):
    words = ("sweep", "(@n)d4", "n=1,2", "--measure", ">=4", "--measure", "max")
    assert shell.output(*words, "--csv") == "n,value>=4,max\n1,0.25,4.0\n2,0.8125,8.0\n"
    assert "| 2 | 81.25% | 8 |" in shell.output(*words, "--markdown")


def test_tune(shell):
    words = ("tune", "primitives.percentile", "rating=1..100", "--chance", "65%", "--top", "1")
    assert rows(shell, *words) == [[66, "13/20", "0"]]


def test_compare(shell):
    words = ("compare", "d6=6", "primitives.percentile", "rating=26,51", "d4=1")
    assert [row[:2] for row in rows(shell, *words)] == [
        ["d6=6", "1/6"],
        ["primitives.percentile rating=26", "1/4"],
        ["primitives.percentile rating=51", "1/2"],
        ["d4=1", "1/4"],
    ]


@pytest.mark.parametrize(
    "line",
    [
        "chart 2d6 1d12 --at-least --output",
        "odds 2d6 --chart",
        "odds 2d6 --sample 10 --chart",
        "sweep (@n)d6 n=1..2 --chart",
        "tune (@n)d6 n=1..2 --mean 4 --chart",
        "compare 2d6 1d12 --chart",
        "simulate frag --games 2 --chart",
    ],
)
def test_charts(shell, user_folder, line):
    assert "ends in .png" in shell.refusal(*line.split(), "out.txt")
    assert shell.output(*line.split(), "out.svg")
    assert "<svg" in (user_folder / "out.svg").read_text()


def test_simulate_with_a_setup_seats_and_assumptions(shell, files):
    (files / "table.toml").write_text('names = ["Di", "Ed"]')
    report = shell.json(
        *("simulate", "random.py:Highest", "--games", "4", "--setup", "table.toml"),
        *("--set", "head_start=2", "--set", "names.1=Flo", "--seat", "Flo=high"),
        *("--assume", "nerve=10%"),
    )
    assert report["bots"] == {"Di": "low", "Flo": "high"}
    assert (report["wins"]["Di"]["value"], report["assumptions"]) == (1, {"nerve": 0.1})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sweep", "Give dice notation"),
        ("sweep exterminate.code_check dise=1..3", "Did you mean 'dice'"),
        ("sweep exterminate.code_check dice=0..3", "At dice=0: dice must be at least 1"),
        ("sweep exterminate.code_check dice=1..", "is not a range"),
        ("sweep exterminate.code_check dice=1...3", "is not a range"),
        ("sweep exterminate.code_check dice=1..3:0", "is not a range"),
        ("sweep exterminate.code_check dice=1%..3%", "a step"),
        ("sweep exterminate.code_check dice=1,,2", "A value is missing"),
        ("sweep exterminate.code_check dice=1..99999999999", "more than 100,000"),
        ("sweep 1d6+@n n=1,x", "@n must be a number"),
        ("sweep mine.py:shrink n=0..2 --workers 2", "mine.py, line 8: At n=0: ZeroDivisionError"),
        ("sweep (@n)d6 n=1,50 --max-outcomes 20", "--max-outcomes N"),
        ("tune (@n)d6 n=1..2", "--chance 65%"),
        ("tune (@n)d6 n=1..2 --mean x", "expected a number"),
        ("compare 2d6 + 3 1d12", "quote spaces"),
        ("compare 1d6+@n n=1..51", "at most 50"),
        ("chart 2d6", "--output odds.png"),
        ("simulate", "Name a game"),
        ("simulate john --bots steady --seat a=b", "not both"),
        ("simulate john --assume x", "takes a name"),
        ("simulate john --assume x=y", "must be a number"),
        ("simulate john --assume x=1 --assume x=2", "twice"),
        ("simulate exterminate --set house_rules.live=2", "Did you mean 'lives'"),
        ("simulate exterminate --set house_rules.lives=0", "lives"),
    ],
)
def test_refusals(shell, files, line, message):
    assert message in shell.refusal(*line.split())


def started(method, *words):
    program = (
        "import multiprocessing, signal, sys; from tabledice.cli import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"multiprocessing.set_start_method({method!r}); sys.exit(main())"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # -P keeps the user's random.py from hiding the standard one.
    command = [sys.executable, "-P", "-c", program, *words]
    return subprocess.Popen(command, start_new_session=True, **pipes)


posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and process groups")


@posix
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_load_the_users_game_and_bot(shell, files, method):
    words = ["simulate", "random.py:Highest", "--bots", "mine.py:first,random", "--seed", "1"]
    words += ["--games", "60"]
    output = started(method, *words, "--workers", "2").communicate(timeout=120)
    assert output == (shell.output(*words), "")


@posix
@pytest.mark.parametrize(("method", "workers"), [("fork", 1), ("fork", 2), ("spawn", 2)])
def test_ctrl_c_ends_cleanly_even_if_a_bot_is_stuck(files, method, workers):
    words = ["simulate", "frag", "--bots", "mine.py:stuck", "--games", "1e9"]
    process = started(method, *words, "--workers", str(workers))
    try:
        while process.poll() is None and not list(files.glob("*.pid")):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "\n")
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130
    for file in files.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)


def test_tune_looks_for_the_highest_or_the_lowest(shell):
    words = ("tune", "1d(@sides)", "sides=4,8,6")
    assert [row[0] for row in rows(shell, *words, "--maximize")] == [8, 6, 4]
    assert [row[0] for row in rows(shell, *words, "--minimise", "=1")] == [8, 6, 4]
    assert "one thing to aim for" in shell.refusal(*words, "--maximize", "--mean", "3")
    assert "once" in shell.refusal(*words, "--maximize", "mean", "--measure", "max")


def test_a_sweep_samples(shell):
    words = ("sweep", "1d20+@bonus>=15", "bonus=4", "--seed", "1")
    table = shell.json(*words, "--sample", "1000")
    assert table["margins"][0]["chance"] == pytest.approx(0.031, abs=0.002)
    assert "need no seed" in shell.refusal(*words)
