import io
import json
from pathlib import Path

import pytest

from tabledice import TableDiceWarning
from tabledice.cli import main

FILE = str(Path(__file__).parents[1] / "choosing.py")
THROWS = f"{FILE}:throws"


@pytest.fixture(autouse=True)
def _forget_the_file(user_folder):
    pass


@pytest.fixture
def typing(capsys, monkeypatch):
    def run(text, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        status = main(["roll", *words])
        return status, *capsys.readouterr()

    return run


def test_solve_prints_the_value_and_the_strategy(shell):
    out = shell.output("solve", THROWS)
    assert "the mean score is 4.67 (14/3)." in out
    assert "2     5 or more  keep" in out
    assert "(17/4)" in (brief := shell.output("solve", THROWS, "left=1", "--no-table"))
    assert "keep" not in brief


@pytest.mark.parametrize(
    ("words", "value"),
    [
        (["throws", "left=1", "--minimize"], "11/4"),
        (["throws", "left=1", "--score", ">=6"], "11/36"),
        (["throws", "left=0", "--score", f"{FILE}:squared"], "91/6"),
        (["pair", "--score", "win"], "11/36"),
        (["heist", "--score", "loot"], "7/2"),
        (["heist", "--score", "way=quiet"], "1"),
        (["duel", "--player", "Ada"], "4"),
        (["duel", "--player", "Ben"], "5/2"),
        (["climb", "--score", "expected_rounds", "--minimize"], "2"),
        (["reach"], "11/36"),
        (["reach", "--minimize"], "1/36"),
        (["reach", "--score", "value"], "17/4"),
        (["throws", "left=1", "--approximate"], "4.25"),
    ],
)
def test_the_goal_is_given_by_options(shell, words, value):
    assert str(shell.json("solve", f"{FILE}:{words[0]}", *words[1:])["value"]) == value


def test_solve_has_the_usual_formats(shell):
    rows = shell.output("solve", THROWS, "--csv", "--where", "left=1").splitlines()
    assert rows[:2] == [
        "choice,left,face,best,next_best,cost,reached",
        "after a throw,1,1,again,keep,2.5,True",
    ]
    assert len(rows) == 7
    assert "| 1 | 1 to 3 | again |" in shell.output("solve", THROWS, "--markdown")
    assert len(shell.json("solve", THROWS)["rows"]) == 12
    assert "approximate" in shell.output("solve", THROWS, "--approximate", "--chart", "map.svg")
    assert Path("map.svg").exists()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["solve", "pair"], "--score FIELD"),
        (["solve", "pair", "--score", "wni"], "Did you mean 'win'"),
        (["solve", "heist", "--score", "way"], "as in way="),
        (["solve", "throws", "--score", "median"], "is a statistic"),
        (["solve", "throws", "--score", "expected_rounds"], "Only a loop"),
        (["solve", "throws", "--score", f"{FILE}:not_a_function"], "not a function"),
        (["solve", "throws", "--max-work", "100"], "--approximate, or raise it with --max-work"),
        (["solve", "throws", "--no-table", "--csv"], "leave out --no-table"),
        (["solve", "throws", "--where", "lef=1"], "Did you mean 'left'"),
        (["solve", "duel"], "--player Ada"),
        (["solve", "guess"], "Best play cannot be found with a secret roll"),
        (["odds", "throws"], "`tabledice solve`"),
        (["odds", "throws", "--sample", "5"], "`tabledice solve`"),
        (["roll", "throws", "--minimize"], "go with --advice"),
        (["roll", "throws", "--choices", "0"], 'does not answer "after a throw: keep or again?"'),
        (["roll", "throws", "--choices", "keep,keep"], "leaves ['keep'] over"),
        (["roll", "throws", "--choices", "again", "--faces", "4"], "More dice are needed"),
    ],
)
def test_advice_is_in_the_command_lines_terms(shell, words, advice):
    message = shell.refusal(words[0], f"{FILE}:{words[1]}", *words[2:])
    assert advice in message
    assert "solve(" not in message


def test_a_mistyped_player_is_pointed_out(shell):
    with pytest.warns(TableDiceWarning, match="Did you mean"):
        shell.output("solve", f"{FILE}:duel", "--player", "ada")


@pytest.mark.parametrize(
    ("name", "faces", "typed", "choices"),
    [
        ("throws", "4,6", "again,keep", ["again", "keep"]),
        ("throws", "4,6", "A, K", ["again", "keep"]),
        ("throws", "4,6", '["again", "keep"]', ["again", "keep"]),
        ("pair", "2,5", "(2,5)", [[2, 5]]),
        ("pair", "2,5", "[[2, 5]]", [[2, 5]]),
        ("pair", "2,5,1", "5", [[5]]),
        ("pair", "2,5,1,1", "()", [[]]),
        ("heist", "2", "yes", [True]),
        ("duel", "2", "2,0", [2, 0]),
    ],
)
def test_choices_are_read_as_people_type_them(shell, name, faces, typed, choices):
    roll = shell.json("roll", f"{FILE}:{name}", "--faces", faces, "--choices", typed)
    assert roll["choices"] == choices


def test_roll_asks_until_it_has_an_option(typing):
    status, out, err = typing("\nstop\nagain\nkeep\n", THROWS, "--faces", "4,6", "--json")
    assert (status, json.loads(out)["value"]) == (0, 6)
    assert err.count("Type one of the options") == 2
    assert [line for line in err.splitlines() if line.startswith("d6")] == ["d6: 4", "d6: 6"]


def test_the_die_that_was_shown_is_the_one_that_is_kept(typing):
    for _ in range(6):
        _, out, err = typing("keep\n", THROWS, "--json")
        assert err.startswith(f"d6: {json.loads(out)['value']}\n")


def test_an_unanswered_roll_can_be_taken_up_again(typing, shell):
    status, _, err = typing("", THROWS)
    seed = err.split("--seed ")[1].split()[0]
    value = shell.json("roll", THROWS, "--seed", seed, "--choices", "keep")["value"]
    assert (status, err.splitlines()[0]) == (2, f"d6: {value}")


def test_advice_shows_each_worth_and_enter_takes_it(typing):
    _, out, err = typing("\n\n", THROWS, "--faces", "4,6", "--advice")
    assert "again         4.25  best\nkeep          4\n" in err
    assert out.endswith("= 6\n")
    _, out, err = typing("", f"{FILE}:reach", "--faces", "5", "--advice", "--choices", "keep")
    assert "again   16.67%  best" in err
    assert out.endswith("= 5\n")


def test_secret_dice_are_not_shown_to_the_chooser(typing):
    _, _, err = typing("low\n", f"{FILE}:guess", "--faces", "6,2")
    assert err.splitlines() == ["d4: 2", "Choose: low or high? low"]
