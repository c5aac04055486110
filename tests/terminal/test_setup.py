import json
from pathlib import Path
from typing import Annotated, Literal

import attrs
import pytest

from tabledice._catalog import builtin_games, find_game
from tabledice.play import Ask, Between, Name, Session
from tests.play import games

WIPE = "\x1b[2J"


@attrs.frozen
class Pet:
    kind: Literal["cat", "dog"]
    tricks: Annotated[tuple[str, ...], Between(1, 2)]
    is_tame: bool = True


@attrs.frozen
class Guest:
    name: Name
    word: Annotated[Name, Ask("Password", secret=True)]


@attrs.frozen
class Party:
    guests: Annotated[tuple[Guest, ...], Between(2, 3)]
    pet: Pet | None
    prizes: tuple[tuple[Name, float], ...]
    is_late: bool


class Partying(games.Cards):
    def read_setup(self, data):
        return data

    def example(self):
        return Party((Guest("Ann", "one"), Guest("Bo", "two")), None, (), False)

    def start(self, setup):
        return games.Cards().start(games.Table(tuple(guest.name for guest in setup.guests)))


PARTY = f"{__file__}:Partying"


@pytest.fixture
def set_up(play):
    """Answers the questions, and gives the setup that was saved and all that was printed."""

    def run(game, *lines):
        output = play([game, "--save", "g.json"], *lines, live=True)
        return json.loads(Path("g.json").read_text("utf-8"))["setup"], output

    return run


@pytest.mark.parametrize("name", builtin_games())
def test_names_and_then_enter_start_any_game_without_json(set_up, name):
    game = find_game(name)
    game = game() if isinstance(game, type) else game
    ready = [player for player in Session(game).players if player != game.referee]
    names = ["Mia", "Tom", "Zoë", "Kai"][: len(ready)]
    _, output = set_up(name, ", ".join(names), *[""] * 80)
    assert set(Session.load(game, "g.json").players) - {game.referee} == set(names)
    assert "JSON" not in output


def test_a_sheet_in_plain_words(set_up):
    mia = [
        "a love of soup",
        "stirring, slurping",
        "stirring; slurping; salt, pepper",
        "a",
        "b",
        "c",
    ]
    setup, output = set_up("john", "Mia, BOT", "y", "no", *mia, "")
    assert setup["voices"][0] == {
        "name": "Mia",
        "concept": "a love of soup",
        "skills": ["stirring", "slurping", "salt, pepper"],
        "easy": "a",
        "medium": "b",
        "hard": "c",
    }
    assert "3 skills, not 2" in output
    assert "Seats with bots: Ada, Storyteller." in output


def test_ratings_are_typed_on_one_line(set_up):
    setup, output = set_up("exterminate", "A, B, C", "", "1 2", "1 1 2 3", "2, 1, 4, 3", "", "")
    assert list(setup["daleks"][0]["ratings"].values()) == [2, 1, 4, 3]
    assert "Type 4 values" in output
    assert not any(dalek["objectives"] for dalek in setup["daleks"])


def test_a_house_rule_is_changed_by_its_number(set_up):
    setup, output = set_up("supremacy", "A, B", "yes", "2", "lots", "2", "99", "", *[""] * 12)
    assert setup["house_rules"]["attacks"] == 2
    assert "Attack dice for each unit: 2" in output


def test_an_answer_that_clashes_with_others_is_asked_again(set_up):
    attacker, defender = ["20", "", "", "", ""], [""] * 4
    again = ["", "Al", "", "", "", "LAND"]
    setup, output = set_up("supremacy", "A, B", "", *attacker, *defender, *again)
    assert "Only 4 can arrive by sea" in output
    assert [setup["attacker"][key] for key in ("name", "armies", "arrives")] == ["Al", 20, "land"]


@pytest.mark.parametrize(
    ("game", "names", "message"),
    [
        ("supremacy", "A, B, C", "exactly 2 players, not 3"),
        (PARTY, "A", "takes 2 to 3 players, not 1"),
        ("john", "Mia, Mia", "Mia"),
    ],
)
def test_a_wrong_list_of_players_is_asked_again(play, game, names, message):
    output = play([game], names, "quit", live=True)
    assert message in output.split("Players: ")[1]
    assert "Playing" not in output


def test_secrets_are_typed_alone_and_wiped(set_up):
    guests = ["not yet", "", "swordfish", "", "hunter"]
    pet = ["yes", "DOG", "sit"]
    prizes = ["many", "1", "cake", "cake, 2.5"]
    setup, output = set_up(PARTY, "Mia, Tom", "", *guests, *pet, *prizes, "y")
    assert setup == {
        "guests": [{"name": "Mia", "word": "swordfish"}, {"name": "Tom", "word": "hunter"}],
        "pet": {"kind": "dog", "tricks": ["sit"], "is_tame": True},
        "prizes": [["cake", 2.5]],
        "is_late": True,
    }
    mia, tom, _ = output.split(WIPE)
    assert (mia.count("Only Mia may look"), tom.count("Only Tom may look")) == (2, 1)


def test_a_typed_setup_is_saved_even_before_the_first_move(play):
    play(["supremacy"], "Mia, Tom", *[""] * 9, "quit", live=True)
    assert '"name":"Mia"' in Path("supremacy-save.json").read_text("utf-8")


@pytest.mark.parametrize("lines", [["quit"], ["Mia, Tom", "quit"], ["Mia, Tom", "", "", "quit"]])
def test_quitting_during_the_setup_leaves_no_file(play, tmp_path, lines):
    assert "Playing" not in play([PARTY, "--save", "g.json"], *lines, live=True)
    assert not list(tmp_path.iterdir())
