import json
import pickle
import subprocess
import sys

import pytest

from tabledice.cli import main
from tabledice.cli._files import is_file_target, load_object, loading, split_target

HEIST = """\
from __future__ import annotations

from dataclasses import dataclass

import tabledice as td
from tabledice import d6, pool
from vault_rules import BONUS


@dataclass(frozen=True)
class Haul:
    loot: int


@td.mechanic
def heist(roll: td.Roller, dice: int) -> Haul:
    return Haul(roll(pool(dice, d6).sum(), "crew") + BONUS)


attack = d6 >= 5
symbols = td.together(td.Die(["long sword", "axe"]), td.coin)
calls = td.together(td.Die(["heads", "tails"]), pool(2, td.coin).faces())
unread = pool(2, d6)


def number():
    return 4
"""


@pytest.fixture
def heist(user_folder):
    (user_folder / "my game").mkdir()
    (user_folder / "my game" / "vault_rules.py").write_text("BONUS = 10\n")
    (user_folder / "my game" / "heist.py").write_text(HEIST)
    return "my game/heist.py"


def test_a_procedure_with_a_dataclass_and_a_neighbour(shell, heist, user_folder):
    output = shell.output("roll", f"{heist}:heist", "dice=2", "--faces", "3,4")
    assert output == "crew: 2d6 (3, 4) = 7\n= Haul(loot=17)\n"
    assert not list(user_folder.rglob("__pycache__"))


def test_a_mechanic_needs_no_function(shell, heist):
    assert shell.json("odds", f"{heist}:attack")["mean"] == "1/3"
    assert "It takes: nothing." in shell.refusal("odds", f"{heist}:attack", "dice=1")


def test_symbols_and_coins_can_come_from_the_table(shell, heist):
    roll = shell.json("roll", f"{heist}:symbols", "--faces", "long sword,True")
    assert roll["value"] == ["long sword", True]


def test_heads_is_true_only_for_a_coin(shell, heist):
    roll = shell.json("roll", f"{heist}:calls", "--faces", "heads,Heads,t")
    assert roll["value"] == ["heads", [False, True]]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("heist.py:hiest", "Did you mean 'heist'?"),
        (
            "heist.py:zzz",
            "It defines: BONUS, Haul, heist, attack, symbols, calls, unread, number.",
        ),
        ("heist.py", "as in my game/heist.py:NAME. It defines:"),
        ("hiest.py:heist", "There is no file my game/hiest.py. Did you mean 'heist.py'?"),
        ("nowhere/heist.py:heist", "There is no file"),
        ("heist.py:unread", "is a pool, which has no value until it is read"),
        ("heist.py:number", "gave a value of type int, not a mechanic"),
    ],
)
def test_a_wrong_target_says_what_is_there(shell, heist, target, message):
    assert message in shell.refusal("odds", f"my game/{target}")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = (", "rules.py, line 2: SyntaxError: '(' was never closed"),
        ("import no_such_module", "rules.py, line 2: ModuleNotFoundError"),
        ("import broken_neighbour", "broken_neighbour.py, line 1: KeyError: 'k'"),
        ("x = d(0)", "rules.py, line 2: "),
        ("def x():\n  assert False", "rules.py, line 3: AssertionError\n"),
        ("x = d6.map(\n  lambda n: 1 / 0)", "rules.py, line 3: ZeroDivisionError"),
        ("x = d6.map(len)", "rules.py: TypeError"),
        ("@mechanic\ndef x(roll):\n  return roll(d6) + nope", "rules.py, line 4: NameError"),
        ("@mechanic\ndef x(roll):\n  a = roll(5)\n  return a", "rules.py, line 4: What a"),
        ("def x():\n  return x()", "rules.py, line 3: RecursionError"),
    ],
)
@pytest.mark.parametrize("command", ["roll", "odds"])
def test_an_error_in_the_file_is_given_with_its_line(shell, user_folder, command, source, message):
    (user_folder / "rules.py").write_text(f"from tabledice import d, d6, mechanic\n{source}\n")
    (user_folder / "broken_neighbour.py").write_text("{}['k']\n")
    assert shell.refusal(command, "rules.py:x").startswith(f"tabledice: {message}")


def test_a_launcher_in_the_same_folder_is_not_blamed(user_folder):
    (user_folder / "rules.py").write_text("from tabledice import d6\nx = d6.map(len)")
    (user_folder / "launch.py").write_text("from tabledice.cli import main\nmain()")
    done = subprocess.run([sys.executable, "launch.py", "roll", "rules.py:x"], capture_output=True)
    assert done.stderr.startswith(b"tabledice: rules.py: TypeError")


def test_a_file_in_a_package_may_import_relatively(shell, user_folder):
    package = user_folder / "campaign"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "sizes.py").write_text("SIDES = 8\n")
    (package / "hit.py").write_text(
        "import tabledice\nfrom .sizes import *\nx = tabledice.d(SIDES)"
    )
    assert shell.json("odds", "campaign/hit.py:x")["mean"] == "9/2"


@pytest.mark.parametrize("file", ["heist.py", "random.py", "heist.v2.py", "my-heist.py"])
def test_any_file_name_works_and_pickles_to_a_fresh_process(heist, user_folder, file):
    (user_folder / "my game" / file).write_text(HEIST)
    with loading():
        mechanic = load_object(f"my game/{file}:heist")(1)
    assert hasattr(sys.modules["random"], "shuffle")
    # A spawned worker is given the parent's sys.path, and nothing else.
    worker = (
        f"import pickle, sys; sys.path[:] = {sys.path!r}; "
        "sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer).odds().max()))"
    )
    done = subprocess.run(
        [sys.executable, "-B", "-c", worker], input=pickle.dumps(mechanic), capture_output=True
    )
    assert pickle.loads(done.stdout) == mechanic.roll(faces=[6]).value


def test_two_files_of_one_name_stay_apart_and_each_runs_once(user_folder):
    for folder in "ab":
        (user_folder / folder).mkdir()
        (user_folder / folder / "rules.py").write_text(f"x = [{folder!r}]")
    with loading():
        first, second = load_object("a/rules.py:x"), load_object("b/rules.py:x")
        assert (first, second) == (["a"], ["b"])
        assert load_object("a/rules.py:x") is first
        assert load_object("b/rules.py:x") is second


def test_windows_paths_keep_their_drive():
    assert split_target(r"C:\My Games\heist.py:heist") == (r"C:\My Games\heist.py", "heist")
    assert split_target(r"C:\heist.py") == (r"C:\heist.py", "")
    assert not is_file_target("d6 # as in heist.py")
    with pytest.raises(ValueError, match="not of the form"):
        split_target("heist")


def test_what_a_file_prints_as_it_loads_stays_out_of_the_output(user_folder, capsys):
    (user_folder / "chatty.py").write_text("from tabledice import d4\nprint('hello')\n")
    assert main(["odds", "chatty.py:d4", "--json"]) == 0
    output = capsys.readouterr()
    assert (json.loads(output.out)["mean"], output.err) == ("5/2", "hello\n")
