"""Friends at one screen."""

import re

import pytest

from tabledice.games.exterminate import Exterminate
from tabledice.games.fourx.supremacy import Supremacy
from tabledice.games.john import John
from tabledice.play import Advice, Session, known
from tests.play import games

WIPE = "\x1b[2J"
BIDS = ["3", "2", "1"]


class AdvisesOpenly(games.Cards):
    def advice(self, view, player, actions):
        return Advice(games.Throw(), "It scores most.")


class AdvisesByTheCard(games.Cards):
    def advice(self, view, player, actions):
        return Advice(games.Show(), f"Your card is {known(view.hand(player).card)}.")


class AdvisesABid(John):
    def advice(self, view, player, actions):
        return Advice(actions[4], "It is just enough.")


@pytest.fixture
def live(play):
    """Plays the ready table at a terminal."""
    return lambda game, *lines: play(
        [game, "--seed", "3", "--save", "g.json"], "", *lines, live=True
    )


def saved(game):
    return Session.load(game(), "g.json")


def objectives():
    daleks = Exterminate().example().daleks
    return [objective for dalek in daleks for objective in dalek.objectives]


@pytest.mark.parametrize("answer", ["quit", "as Ben", "1", "cancel", "wait"])
def test_only_a_bare_enter_shows_a_secret(live, answer):
    output = live("exterminate", "secret", answer, "log", "look")
    assert not any(objective in output for objective in objectives())
    assert ("Ben> " in output) == (answer == "as Ben")
    assert saved(Exterminate).revision == 0


def test_a_secret_is_read_once_and_the_keyboard_goes_back(live):
    before, after = live("exterminate", "secret BEN", "", "").split(WIPE)
    assert "silence Big Ben" in before
    assert not any(objective in after for objective in objectives())
    assert "(`secret NAME`): Ada, Ben, Cy." in before
    assert "(`secret NAME`): Ada, Cy.\nCy> " in after


def test_those_without_a_secret_or_a_seat_are_told(live):
    output = live("john", "secret", "bot cy", "secret Cy", "secret Eve")
    assert "Ada has no secrets." in output
    assert "A bot plays Cy. Type `person Cy`" in output
    assert "look away" not in output


def test_an_action_keeps_its_number_and_the_last_is_confirmed(live):
    output = live("exterminate", "8", "8", "9", "", "9", "what?", "YES")
    assert re.findall(r"(\d+)\. Complete the Objective that you drew", output) == ["9", "9"]
    assert output.count("Type a number from the list") == output.count("Cancelled.") == 1
    assert output.count("This ends the game. Go ahead?") == 3
    assert saved(Exterminate).result()


@pytest.mark.parametrize("word", ["cancel", "CANCEL", "quit"])
def test_a_half_filled_action_can_be_left(live, word):
    live("john", *BIDS, "1", word)
    assert saved(John).revision == 3


def test_a_question_can_be_answered_with_the_number(live):
    asked, answered = live("john", *BIDS, "1 a high note", "0").split(
        "Ada is tested on a high note"
    )
    assert "`1 YOUR ANSWER`" in asked
    assert "YOUR ANSWER" not in answered


def test_a_plus_asks_for_what_is_usually_left_empty(live):
    assert "on a bus" in live("john", *BIDS, "7+", "on a bus")


def test_sealed_words_are_typed_alone(play):
    setup = ["A, B, C", *[""] * 4]
    lines = ["1", "no", "1 boo", "1", "", "fly", "swim"]
    output = play(["exterminate", "--save", "g.json"], *setup, *lines, live=True)
    assert output.count("Only A may look") == 2
    assert "fly" not in output.split(WIPE)[1]
    assert saved(Exterminate).revision == 1


def test_open_advice_needs_no_look_away(live):
    output = live(f"{__file__}:AdvisesOpenly", "advice")
    assert "Type `advice`" in output
    assert "Advice: 1. Throw: It scores most." in output
    assert "look away" not in output


@pytest.mark.parametrize(
    ("game", "text"),
    [("AdvisesByTheCard", "2. Show: Your card is"), ("AdvisesABid", "4. Bid 4: It is just")],
)
def test_advice_that_tells_a_secret_is_read_alone(live, game, text):
    output = live(f"{__file__}:{game}", "advice", "look", "advice", "", "")
    assert [text in part for part in re.split("look away|\x1b\\[2J", output)] == [0, 0, 1, 0]


def test_a_game_may_have_neither_advice_nor_rules(live):
    output = live(f"{games.__file__}:Cards", "advice", "rules")
    assert "no advice to give" in output
    assert "Type `advice`" not in output


def test_the_rules_name_the_house_rules_that_differ(play):
    output = play(["supremacy", "--set", "house_rules.attacks=2"], "RULES")
    assert "One stack of Armies" in output
    assert "House rules at this table: Attack dice for each unit: 2." in output


def test_help_fits_the_screen(play, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    lines = play(["supremacy"], "help").split("> help\n")[1].splitlines()
    assert max(map(len, lines)) <= 50
    assert any("fight to the end" in line for line in lines)


def test_bots_fill_seats_and_give_them_back(play):
    output = play(["john", "--bot", "ben", "--bot", "CY=Random", "--seed", "1"], "10", "person ben")
    assert "The bids are shown: Ada 10, Ben" in output
    assert "A person now plays Ben." in output
    assert output.endswith("--resume john-save.json --bot Cy=random\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bot", "The strategies:"),
        ("bot Eve", "no player 'Eve'"),
        ("bot Ada=wise", "no bot 'wise'"),
        ("person Ada", "The seats with bots: none."),
    ],
)
def test_a_wrong_bot_is_explained(play, line, message):
    assert message in play(["john"], line)


def test_people_may_act_before_a_bot_takes_its_turn(play):
    arguments = [f"{games.__file__}:Cards", "--bot", "Ann", "--seed", "1", "--save", "g.json"]
    assert "Enter lets Ann play on." in play(arguments, "look", "", live=True)
    assert [entry.player for entry in saved(games.Cards).log()[1:]] == ["Ann"]


def test_undo_takes_back_what_bots_did_since(play):
    arguments = ["supremacy", "--bot", "Ben=stubborn", "--seed", "1", "--save", "g.json"]
    output = play(arguments, "1", "undo force")
    assert "Ben loses 1 Army." in output
    assert "with what bots did since" in output
    assert "Rounds fought: 0." in output.rpartition("taken back")[2]


def test_twenty_a_side_are_fought_to_the_end_in_one_command(play):
    sides = ["attacker.arrives=land", "attacker.armies=20", "defender.armies=20"]
    arguments = ["supremacy", "--seed", "5", *(f"--set={side}" for side in sides)]
    assert re.search(r"holds the space|takes the space", play(arguments, "Fight to the end"))


def test_fighting_to_the_end_is_confirmed_but_fighting_on_is_not(live):
    output = live("supremacy", "fight to the end", "no", "fight on")
    assert output.count("This ends the game.") == 1
    assert "must remove" in output or " loses " in output
    assert saved(Supremacy).result() is None


def test_odds_that_overlap_say_so(play):
    assert "Ada takes losses 1.43% (these overlap)]" in play(["supremacy"], "1")


def test_names_match_in_any_case_and_may_hold_a_comma(play):
    arguments = ["memre", "--set", 'agents.0.memories=["Loyalty, Bill"]']
    output = play(arguments, "1", "physique=11, loyalty, bill=1")
    assert "Adam is Formatted: Physique 11, Loyalty, Bill 1." in output
