import doctest
import io
import os
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

import pytest

import tabledice as td
from tabledice import primitives
from tabledice.cli import main

PYTHON_M = [sys.executable, "-m", "tabledice"]


def test_odds_of_notation(shell):
    lines = shell.output("odds", "4d6kh3").splitlines()
    assert lines[:3] == ["4d6kh3", "", "value  chance     exact  at least  at most"]
    assert lines[-2].split()[:3] == ["18", "1.62%", "7/432"]


def test_a_record_shows_exact_chances_under_its_field_names(shell):
    blocks = shell.output("odds", "exterminate.code_check", "dice=3").split("\n\n")
    heading, _, passed = blocks[1].splitlines()
    assert (heading.split()[0], passed.split()[:3]) == ("passed", ["True", "82.64%", "119/144"])
    assert [block.split()[0] for block in blocks[2:4]] == ["bonus_tokens", "story_tokens"]


def test_a_battle_shows_who_wins_and_with_how_many_left(shell):
    output = shell.output("odds", "fourx.supremacy_battle", "attackers=4", "defenders=3")
    rows = [line.split() for line in output.splitlines()]
    assert (rows[2], rows[3][:2]) == (["winner", "chance"], ["attacker", "98.59%"])
    assert ["winner", "attackers", "defenders", "chance"] in rows


def test_odds_as_json(shell):
    odds = shell.json("odds", "primitives.percentile", "rating=65")
    assert odds["outcomes"] == [
        {"value": False, "chance": "9/25"},
        {"value": True, "chance": "16/25"},
    ]
    assert odds["mean"] == "16/25"
    assert "sampled" not in odds


def test_long_tables_are_summarised_unless_all_is_asked_for(shell):
    assert shell.output("odds", "d100").endswith("100 outcomes; --all gives every one.\n")
    lines = shell.output("odds", "20d6", "--all").splitlines()
    assert len(lines) == 3 + 101 + 1
    assert lines[3].split()[:2] == ["20", f"{100 / 6**20:.1e}%"]


def test_a_seed_gives_the_dice_that_it_gives_in_python(shell):
    roll = td.parse("4d6kh3").roll(seed=7)
    assert shell.output("roll", "4d6kh3", "--seed", "7") == f"{roll}\n"
    data = shell.json("roll", "--seed", "7", "4d6kh3")
    assert (data["value"], data["seed"]) == (roll.value, "7")
    assert [(die["sides"], die["face"]) for die in data["dice"]] == [(6, f) for f in roll.faces]


@pytest.mark.parametrize("faces", ["6,2,5,3", "6 2 5 3", "6, 2, 5, 3", "[6, 2, 5, 3]"])
def test_table_dice(shell, faces):
    output = shell.output("roll", "4d6kh3", "--faces", faces)
    assert output == "4d6kh3 (6, 2 dropped, 5, 3) = 14\n"


def test_all_shows_every_die(shell):
    assert "5,000 dice" in shell.output("roll", "5000d6")
    assert shell.output("roll", "5000d6", "--all").count(",") == 4999


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("1d20 + 5 --faces 9", 14),
        ("d% --faces 60+0", 60),
        ("d%+d10 --faces 00+0,0", 110),
        ("1d20 --faces 9 - 2", 7),
        ("1d20 -2 --faces 9", 7),
        ("-1d4 --faces 3", -3),
        ("--faces 3 -d4 + 10", 7),
        ("--faces 3,2 1d6 -1d4", 1),
        ("--json --faces 3 -- -d4", -3),
        ("4dF --faces -1,-1,0,1", -1),
        ("dF --faces -1", -1),
        ("d 6 --faces 4", 4),
        ("floor (d6/2) --faces 5", 2),
        ("1d20+@str+@dex --var str=3 --var @dex=-1 --faces 9", 11),
        ("1d8+@sneak@mod --var sneak=(@n)d6 --var n=2 --var mod=+3 --faces 1,2,3", 9),
        ("3d6>4 --faces 4,4,5", 1),
        ("3d6>4 --faces 4,4,5 --dialect roll20", 3),
        ("d6 # name=Ada --faces 2", 2),
        ("primitives.d20_check bonus=2 against=1d20 + @n --var n=3 --faces 10,9", False),
        ("primitives.d20_check bonus=2 against=1d20+3 --faces 10,8", True),
        ("primitives.count_successes dice=2 target=7 die=d8 --faces 8,7", 2),
    ],
)
def test_words_as_people_type_them(shell, words, value):
    command, *rest = f"roll --json {words}".split()
    assert f'"value": {str(value).lower()},' in shell.output(command, *rest)


def test_a_name_and_its_arguments_may_share_one_pair_of_quotes(shell):
    assert shell.json("odds", "primitives.percentile rating=65")["mean"] == "16/25"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rol 2d6", "Did you mean 'roll'?"),
        ("2d6+3", "Try `tabledice roll 2d6+3`"),
        ("frobnicate", "one of: roll, odds, solve, list"),
        ("roll", "Give dice notation such as 2d6+3"),
        ("roll 2d6 --sed 7", "Did you mean '--seed'?"),
        ("roll 2d6 --seed", "expected one argument"),
        ("roll 2d6 seed=7", "--seed 7"),
        ("roll 2d6 --seed 1 --faces 1,2", "not allowed with"),
        ("roll 2d6 --faces 1", "throw 1d6"),
        ("roll 2d6 --faces 1,9", "9"),
        ("roll 2d6 --faces 1,,2", "A face is missing"),
        ("roll 2d6 --faces [1,", "not a JSON list"),
        ("roll 2d6+", "^"),
        ("roll d6 --var str", "as in str=3"),
        ("roll d6 --var str=", "as in str=3"),
        ("roll d6 --var a=1 --var a=2", "gives a twice"),
        ("roll d6 --max-dice 0", "whole number above zero"),
        ("roll d6 --max-dice 1,5", "whole number above zero"),
        ("odds d6 --seed 3", "add --sample N"),
        ("odds primitives.percentile rating=5 --dialect rol20", "roll20"),
        ("odds primitives.percentil", "Did you mean 'primitives.percentile'?"),
        ("odds percentile rating=5", "Did you mean 'primitives.percentile'?"),
        ("odds d20_check", "Did you mean 'primitives.d20_check'?"),
        ("odds primitives", "In primitives are: primitives.any_die_beats,"),
        ("odds os.system", "`tabledice list`"),
        ("odds primitives.percentile", "needs rating (a whole number)"),
        ("odds primitives.ap_check", "needs:\n  dice (a whole number)\n  against (a whole"),
        ("odds primitives.percentile 65", "name=value"),
        ("odds primitives.percentile ratin=65", "Did you mean 'rating'?"),
        ("odds primitives.percentile rating=6 5", "not '6 5'"),
        ("odds primitives.percentile rating=1 rating=2", "rating is given twice"),
        ("odds primitives.ap_roll dice=-1", "0 or more"),
        ("list primitves", "Did you mean 'primitives'?"),
        ("list a b", "unexpected 'b'"),
    ],
)
def test_bad_input_exits_2_and_says_what_to_do(shell, words, message):
    assert message in shell.refusal(*words.split())


@pytest.mark.parametrize("words", [["\x1b[2J"], ["roll", "d6", "--\x1b"], ["roll", "\x1b[2J.py:x"]])
def test_messages_cannot_steer_the_terminal(shell, words):
    assert "\x1b" not in shell.refusal(*words)


def test_a_limit_names_the_option_that_raises_it(shell):
    message = shell.refusal("roll", "10001d6")
    assert "--max-dice N" in message
    assert "Limits(" not in message
    assert len(shell.json("roll", "10001d6", "--max-dice", "10,001")["dice"]) == 10_001
    assert "--max-work N" in shell.refusal("odds", "50d6", "--max-work", "1e1")


def test_what_is_too_large_to_count_can_be_sampled(shell):
    message = shell.refusal("odds", "1d1000000000")
    assert "--sample 10000 (sampled, not exact)" in message
    assert "--max-outcomes N" in message
    assert "Sampled from 200 rolls" in shell.output("odds", "1d1000000000", "--sample", "200")


def test_a_sample_is_repeatable_and_near_the_truth(shell):
    words = ("odds", "2d6", "--sample", "10000", "--seed", "x")
    estimate = shell.json(*words)
    assert estimate == shell.json(*words)
    assert (estimate["sampled"], estimate["seed"]) == (10_000, "x")
    assert abs(Fraction(estimate["mean"]) - 7) < 0.1


def test_list_shows_parameters_and_help(shell):
    output = shell.output("list")
    assert (
        "  primitives.any_die_beats dice=N target=N|DICE [die=d6]\n"
        "      Whether some die is at least the target.\n"
    ) in output
    assert "  john" in output.partition("\nGames\n")[2].splitlines()


def test_list_as_json_and_by_word(shell):
    listing = shell.json("list", "primitives")
    assert [entry["name"] for entry in listing["mechanics"]] == [
        f"primitives.{name}" for name in primitives.__all__
    ]
    assert listing["mechanics"][0]["parameters"][1:] == [
        {
            "name": "target",
            "accepts": "a whole number or dice notation",
            "required": True,
            "default": None,
        },
        {"name": "die", "accepts": "dice notation", "required": False, "default": "d6"},
    ]
    assert [game["name"] for game in shell.json("list", "JOHN")["games"]] == ["john"]


def test_list_gives_the_fields_of_a_record(shell):
    [task] = shell.json("list", "john.task")["mechanics"]
    fields = {field["name"]: field for field in task["parameters"][-1]["fields"]}
    assert (fields["skilled_target"]["default"], fields["food"]["required"]) == ("4", False)


def test_the_reference_shows_true_output(shell, user_folder, capsys, monkeypatch):
    docs = Path(__file__).parents[2] / "docs"
    first = (docs / "best-play.md").read_text(encoding="utf-8").split("```")[1]
    Path("throws.py").write_text(doctest.script_from_examples(first), encoding="utf-8")
    page = (docs / "command-line.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```console\n\$ tabledice (.*?)\n(.*?)```", page)
    assert len(examples) >= 5
    for words, output in examples:
        if "--advice" in words:
            # The question comes on standard error, and Enter answers it.
            monkeypatch.setattr("sys.stdin", io.StringIO("\n"))
            assert main(shlex.split(words)) == 0
            out, err = capsys.readouterr()
            assert (err + out).split() == output.split()
        else:
            assert shell.output(*shlex.split(words)) == output


def test_help_and_version(shell):
    assert shell.output("--version") == f"tabledice {version('tabledice')}\n"
    assert shell.output() == shell.output("--help") == shell.output("help")
    assert "  odds " in shell.output()
    assert "--faces" in shell.output("roll", "-h")
    assert shell.output("help", "odds") == shell.output("odds", "--help")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "\n"),
        (PermissionError(13, "Permission denied", "a"), 2, "tabledice: a: Permission denied\n"),
    ],
)
def test_interruptions_end_cleanly(monkeypatch, capsys, error, status, message):
    def fail(args):
        raise error

    monkeypatch.setattr("tabledice.cli.roll.run", fail)
    assert main(["roll", "d6"]) == status
    assert capsys.readouterr().err == message


def test_our_own_bugs_are_not_passed_off_as_bad_input(monkeypatch):
    monkeypatch.setattr("tabledice.cli.roll.run", lambda args: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        main(["roll", "d6"])


def test_a_pipe_that_closes_early_is_no_error():
    with subprocess.Popen(
        [*PYTHON_M, "odds", "d5000", "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip().endswith(b"d5000")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_a_console_without_unicode():
    done = subprocess.run(
        [*PYTHON_M, "odds", "d2[огонь]"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        check=True,
    )
    assert rb"\u043e" in done.stdout
    assert b"####" in done.stdout


def test_a_roll_loads_no_more_than_it_needs():
    script = "import sys, tabledice.cli as c; c.main(['roll', 'd6']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "tabledice.cli.roll" in loaded
    assert not loaded & {"cattrs", "tqdm", "tabledice.play", "tabledice.games", "difflib"}
