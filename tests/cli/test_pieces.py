"""Symbol dice, decks and loops from a user's file, at the shell and over JSON-RPC."""

import csv
import runpy
from fractions import Fraction

import pytest

from tabledice import Deck
from tabledice.design import sweep
from tests.vtt.client import Client

PIECES = """\
import tabledice as td
from tabledice.readings import count

class Net(td.Symbols):
    success: int = 0
    advantage: int = 0

green = td.Die([Net(), Net(success=1), Net(success=1, advantage=1), Net(advantage=2)])

def check(bonus: Net = Net()):
    return green + green + bonus

wait = td.repeat(0, lambda _: td.d6, until=td.at_least(4))

def grab(bag: td.Deck[str], n: int = 2):
    return bag.draw(n).read(count("hit"))
"""


@pytest.fixture
def pieces(user_folder):
    (user_folder / "pieces.py").write_text(PIECES)
    return runpy.run_path("pieces.py")


def test_a_face_with_several_symbols_is_typed_as_it_prints(shell, pieces):
    faces = "Net(success=1, advantage=1),Net(advantage=2)"
    roll = shell.json("roll", "pieces.py:check", "--faces", faces)
    assert roll["value"] == {"success": 1, "advantage": 3}


def test_odds_as_csv_have_a_column_for_each_symbol(shell, pieces):
    rows = list(csv.reader(shell.output("odds", "pieces.py:green", "--csv").splitlines()))
    assert rows[:2] == [["success", "advantage", "chance"], ["0", "0", "0.25"]]


def test_a_symbol_can_be_varied_and_measured(shell, pieces):
    table = shell.json("sweep", "pieces.py:check", "bonus.success=0,1", "--measure", "success>=2")
    assert [row["success>=2"] for row in table["rows"]] == ["1/4", "3/4"]


def test_the_commas_of_a_deck_do_not_part_it(shell, pieces):
    def means(*words):
        return [row["mean"] for row in shell.json("sweep", "pieces.py:grab", *words)["rows"]]

    assert means("bag=hit:5,miss:3", "n=1,2") == ["5/8", "5/4"]
    assert means("bag=hit:5,miss:3;hit,miss:3") == ["5/4", "1/2"]
    table = sweep(pieces["grab"], bag=[Deck(["hit", "miss"]), Deck({"hit": 1, "miss": 3})])
    assert [row["mean"] for row in table.exact] == [1, Fraction(1, 2)]


@pytest.mark.parametrize("command", ["odds", "sweep"])
def test_a_loop_is_counted_in_floats_only_if_asked(shell, pieces, command):
    assert "approximate" in shell.output(command, "pieces.py:wait", "--approximate")
    assert "approximate" not in shell.output(command, "pieces.py:wait")


def test_a_server_takes_and_gives_them_as_json(pieces):
    client = Client(mechanics={name: pieces[name] for name in ("check", "grab")})
    faces = [{"success": 1}, {"advantage": 2}]
    roll = client.call("roll", expression="check", arguments={"bonus": {"success": 1}}, faces=faces)
    assert roll["value"] == {"success": 2, "advantage": 2}
    first = client.call("odds", expression="check")["outcomes"][0]
    assert first == {"value": {"success": 0, "advantage": 0}, "chance": "1/16"}
    odds = client.call("odds", expression="grab", arguments={"bag": {"hit": 5, "miss": 3}})
    assert [row["chance"] for row in odds["outcomes"]] == ["3/28", "15/28", "5/14"]
