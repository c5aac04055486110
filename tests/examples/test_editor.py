"""The Python behind the page's editor, and its gallery. js/test drives them in a browser."""

import importlib
import json
import runpy
from pathlib import Path

import pytest

JS = Path(__file__).parents[2] / "js"
RECIPES = list(runpy.run_path(str(JS / "tools/gallery.py"))["recipes"]())
TD = "import tabledice as td\n"


@pytest.fixture
def ask(monkeypatch):
    monkeypatch.syspath_prepend(JS / "editor")
    answer = importlib.import_module("designer_server").start()

    def ask(method, code, **params):
        reply = json.loads(
            answer(json.dumps({"method": method, "params": {"code": code, **params}}))
        )
        return reply.get("result") or reply["error"]

    return ask


def titles(reading):
    return [subject["title"] for subject in reading["subjects"]]


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe["title"])
def test_each_recipe_of_the_cookbook_stands_alone(ask, recipe):
    assert "outcomes" in ask("odds", recipe["code"], place=0)
    assert "message" not in ask("roll", recipe["code"], place=0, seed="1")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("td.d6\ntd.d8.odds()", ["td.d6", "td.d8.odds()"]),
        ("{'axe': td.d12, 'sword': td.d6 + td.d6}", ["axe", "sword"]),
        ("[td.d4, td.d6]", ["item 1", "item 2"]),
        ("for n in (4, 6):\n    td.d(n)", ["td.d(n), n=4", "td.d(n), n=6"]),
        ("stat = td.d6 + 1\nname = 'strength'", ["stat"]),
        ("def f():\n    td.d6\nf()", []),
    ],
)
def test_what_is_shown(ask, code, shown):
    assert titles(ask("read", TD + code)) == shown


def test_a_mechanic_sees_the_variables_of_its_own_line(ask):
    code = TD + "for bonus in (10, 20):\n    td.d(3).map(lambda face: face + bonus)"
    assert [ask("odds", code, place=place)["mean"] for place in (0, 1, 0)] == ["12", "22", "12"]


def test_other_values_are_printed(ask):
    assert (
        ask("read", TD + '"A note."\nprint("mean")\ntd.d6.odds().mean()')["printed"]
        == "mean\n7/2\n"
    )


def test_enums_go_by_name(ask):
    code = (
        TD + "import enum\nHit = enum.Enum('Hit', 'MISS WEAK')\ntd.d(2).map(lambda n: (Hit(n), n))"
    )
    outcomes = ask("odds", code, place=0)["outcomes"]
    assert [outcome["value"] for outcome in outcomes] == [["MISS", 1], ["WEAK", 2]]
    assert ask("roll", code, place=0, faces=[2])["value"] == ["WEAK", 2]


def test_each_knob_knows_its_place(ask):
    code = TD + "é = -2\ndef f(dice, bonus=1): return td.d(dice) + bonus\nf(4)\nf(6, bonus=é)"
    knobs = ask("read", code)["knobs"]
    assert [(k["name"], k["subject"], code[k["start"] : k["end"]], k["before"]) for k in knobs] == [
        ("é", None, "-2", ""),
        ("dice", 0, "4", ""),
        ("bonus", 0, "", ", bonus="),
        ("dice (2)", 1, "6", ""),
    ]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("\ntd.d6 +", "Line 3: SyntaxError"),
        ("td.d6\ntd.dice", "Line 3: AttributeError"),
        ("td.pool(3, td.d6)", "Line 2: A pool has no one value"),
        ("td.playing_cards()", "Line 2: Draw from a deck"),
        ("def f(): pass\nf", "Line 3: Call it"),
        ("for n in range(1, 12):\n    td.d(n)", "Line 3: One chart shows at most 10"),
        ("def f(x):\n    return x / 0\ntd.d6.map(f)", "Line 3: ZeroDivisionError"),
        ("\ntd.d(10**10)", "Line 3: "),
        ("raise SystemExit", "Line 2: SystemExit"),
    ],
)
def test_an_error_names_its_line(ask, code, message):
    assert ask("odds", TD + code, place=0)["message"].startswith(message)


CHOICE = (
    TD
    + """
@td.mechanic
def throws(roll):
    face = roll(td.d4)
    return roll(td.d4) if roll.choose(["keep", "again"], by="Ada") == "again" else face
"""
)


@pytest.mark.parametrize(
    ("shown", "said"),
    [
        ("throws()", {"value": "3", "minimize": False}),
        ("td.solve(throws(), minimize=True)", {"value": "2", "minimize": True}),
        ("td.solve(throws(), lambda n: n == 4, player='Ada')", {"value": "7/16", "player": "Ada"}),
    ],
)
def test_a_choice_is_solved(ask, shown, said):
    assert ask("odds", CHOICE + shown, place=0)["plan"].items() >= said.items()


def test_with_real_dice_the_reader_may_go_against_a_plan(ask):
    code = CHOICE + "td.solve(throws())"
    assert ask("roll", code, place=0, faces=[4])["solved"]["advice"]["best"] == "keep"
    assert ask("roll", code, place=0, faces=[4, 1], choices=["again"])["value"] == 1


def test_what_has_no_score_is_still_played(ask):
    code = CHOICE + "throws().map(str)"
    assert ask("roll", code, place=0, seed="1")["choice_needed"]["by"] == "Ada"
    assert "solve(" in ask("odds", code, place=0)["message"]


def test_procedures_can_be_read_back_from_their_source(ask):
    code = TD + "def f(roll):\n    return roll(td.pool(2, td.d6).sum())\n"
    code += "from tabledice._steps.source import definition\nprint(definition(f).name)"
    assert ask("read", code)["printed"] == "f\n"
