import json
import os
import signal
import subprocess
import sys

import pytest

from tabledice import d6
from tabledice.games.john import John
from tabledice.play import Session
from tests.play import games

CARDS = f"{games.__file__}:Cards"
BIDS = ["3", "1", "0"]


class RolledGoal(games.Cards):
    def start(self, setup):
        return d6.label("goal").then(lambda goal: games.Cards().start(games.Table(goal=goal)))


def saved(path="john-save.json"):
    return Session.load(John(), path)


def test_a_whole_game_with_table_dice(play):
    test = ["1", "a high note", "2", "9", "2"]
    output = play(["john", "--table-dice"], *BIDS, *test, "10", "Ada=hrd", "Ada=hard, Cy=easy", "")
    for line in [
        "The bids are shown: Ada 3, Ben 1, Cy 0.",
        "Cy may (each: depends on a secret):",
        "   2. Spend 2 willpower and roll  [success 83.33%; failure 16.67%]",
        "is 9, but a d6",
        "Throw 1d6 for test: 2\n  test (d6): 2",
        "Ada spends 2 willpower and succeeds.",
        "Did you mean 'hard'?",
        "Cy scores 1",
    ]:
        assert line in output
    assert output.endswith("A hard ambition is achieved. Ada wins with a score of 3.\n")
    assert os.listdir() == []


def test_a_sealed_bid_is_never_printed(play):
    output = play(["john"], "as cy", "bid 7", "bid 77", "log")
    assert "Also able to act (`as NAME`): Ada, Ben." in output
    assert "bid 7" not in output
    assert "bid of" not in output
    assert saved().state.voice("Cy").bid == 7


def test_a_shared_screen_hides_typing_and_wipes_secrets(play):
    output = play(["john"], "", "7", "as Ada", "secret", "", "", "quit", live=True)
    assert "[no echo]Ada (typing is hidden)> " in output
    before, secret = output.split("Only Ada may look now.")
    secret, after = secret.split("\x1b[2J")
    assert [("bid 7" in part) for part in (before, secret, after)] == [False, True, False]


def test_a_private_event_is_wiped_before_the_public_one_is_told(play):
    output = play([CARDS, "--seed", "1"], "", "secret", "", "redraw", "", "quit", live=True)
    private, public = output.split("Press Enter to hide this. \x1b[H")
    assert "card (hidden)" not in private.rpartition("this)> ")[2]
    assert "Dealt: name Ann, card (hidden)." in public


def test_quit_is_obeyed_while_a_private_event_shows(play):
    output = play([CARDS], "", "secret", "", "redraw", "quit", "help", live=True)
    assert "NUMBER" not in output
    assert output.split("\x1b[3J")[1].startswith("\nThe game is saved.")


@pytest.mark.parametrize(("last", "status"), [([], 0), (["quit"], 0), (["^C"], 130)])
def test_stopping_saves_under_a_new_name(play, last, status):
    for name in ("john-save.json", "john-save-2.json"):
        assert f"tabledice play john --resume {name}" in play(["john"], *BIDS, *last, status=status)
        assert saved(name).state.controller == "Ada"


def test_a_game_not_begun_leaves_no_file(play):
    assert "NUMBER" in play(["john"], "?")
    assert os.listdir() == []


def test_a_game_resumes_while_it_waits_for_dice(play):
    play(["john", "--table-dice", "--save", "g.json"], "3", "3", "0", "2", "^C", status=130)
    output = play(["john", "--resume", "g.json"], "look", "more", "5")
    assert "Throw 1d6 for roll-off: Ben: 5" in output
    assert saved("g.json").state.controller == "Ben"


def test_a_seeded_game_is_the_same_with_a_break_in_it(play):
    tests = ["1", "", "0"] * 4
    play(["john", "--seed", "5", "--save", "whole.json"], *BIDS, *tests, *tests)
    play(["john", "--seed", "5", "--save", "halves.json"], *BIDS, *tests)
    play(["john", "--resume", "halves.json"], *tests)
    assert saved("whole.json").to_json() == saved("halves.json").to_json()


def test_undo(play):
    output = play(["john"], "undo", "4", "undo", *BIDS, "undo", "undo it", "undo force", "log")
    assert "There is no action to undo.\n" in output
    assert "revealed a secret, so only the host can undo it. If the table agrees" in output
    assert "(Taken back.) Ada controls John, and pays 3" in output
    assert saved().to_act() == ("Cy",)


def test_saving_by_name_replaces_no_other_file(play, tmp_path):
    (tmp_path / "notes.txt").write_text("keep")
    output = play(["john"], "save notes.txt", "save no/where.json", "save my game.json", "2")
    assert "notes.txt already exists" in output
    assert "Cannot save to no/where.json" in output
    assert "--resume 'my game.json'" in output
    assert (saved("my game.json").revision, (tmp_path / "notes.txt").read_text()) == (1, "keep")


def test_a_save_that_starts_to_fail_goes_elsewhere(play, monkeypatch):
    replace = os.replace

    def fails_the_second_time(draft, target):
        if os.path.exists(target):
            raise PermissionError(13, "Permission denied")
        replace(draft, target)

    monkeypatch.setattr(os, "replace", fails_the_second_time)
    output = play(["john", "--save", "g.json"], "2")
    assert "Cannot save to g.json: Permission denied. The game is now saved to john-" in output
    assert "--resume john-save.json" in output
    assert saved().revision == 1


def test_mistakes_are_explained(play):
    output = play(["john"], "99", "", "lok", "as Eve", "as Storyteller", "1")
    assert "Did you mean 'look'?" in output
    assert "one of: Ada, Ben, Cy, Storyteller." in output
    assert "There is no action to take just now." in output
    assert "Type `as NAME`" in output


def test_a_printed_setup_can_be_edited_and_names_stay_text(play, tmp_path):
    setup = json.loads(play(["john", "--print-setup"]))
    setup["voices"][0]["name"] = "Zoë\x1b[2J\u202e"
    setup["house_rules"]["willpower"] = 30
    (tmp_path / "t.json").write_text(json.dumps(setup), encoding="utf-16")
    first, second = play(["john", "--setup", "t.json"], "more", "30").split("(typing", 1)
    assert "\x1b" not in first + second
    assert r"Zoë\x1b[2J\u202e seals a bid." in second
    assert ("19. Bid 19" in first, "20. Bid 20" in first) == (True, False)
    assert "These are 11 of 31" in second


def test_set_changes_one_field_of_the_setup(play):
    printed = play(["john", "--print-setup", "--set", "house_rules.willpower=7"])
    assert json.loads(printed)["house_rules"]["willpower"] == 7


def test_a_game_from_a_file_with_set_up_dice_and_a_coin(play):
    game = [f"{__file__}:RolledGoal", "--table-dice"]
    output = play(game, "7", "1,,2", "", "6", "1", "2 1", "heads")
    assert "Throw 1d6 for goal: 7\n" in output
    assert output.endswith("Ann wins.\n")
    assert play(game) == "Throw 1d6 for goal: "


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a game"),
        (["jon"], "Did you mean 'john'?"),
        ([f"{games.__file__}:Table"], "is not a game"),
        (["john", "--setup", "none.toml"], "none.toml: No such file"),
        (["john", "--setup", "old.json"], "Bad setup in old.json: voices: this is missing."),
        (["john", "--resume", "old.json"], "not a tabledice save"),
        (["john", "--resume", "old.json", "--seed", "1"], "its own setup and seed"),
        (["john", "--resume", "old.json", "--set", "voices=[]"], "its own setup and seed"),
        (["john", "--print-setup", "--set", "house_rules.willpower=x"], "house_rules.willpower"),
        (["john", "--save", "old.json"], "already exists"),
    ],
)
def test_bad_input_exits_2(play, tmp_path, arguments, message):
    (tmp_path / "old.json").write_text("{}")
    assert message in play(arguments, status=2)
    assert (tmp_path / "old.json").read_text() == "{}"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_game_that_is_stopped_from_outside_is_saved(tmp_path, name):
    number = getattr(signal, name)
    with subprocess.Popen(
        [sys.executable, "-m", "tabledice", "play", "john"],
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        print("3", file=process.stdin, flush=True)
        next(line for line in process.stdout if line.startswith("Ben may"))
        process.send_signal(number)
        assert process.wait(30) == 128 + number
    assert os.listdir(tmp_path) == ["john-save.json"]
    assert Session.load(John(), tmp_path / "john-save.json").state.voice("Ada").bid == 3
