import json
import re
import sys
from fractions import Fraction

import pytest

from tabledice import Die, Limits, Mechanic, d6, pool
from tabledice.cli import main
from tests.vtt.client import Client


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("roll", {"expression": "4d6kh3 # stat", "seed": "7"}, ["4d6kh3 # stat", "--seed", "7"]),
        ("roll", {"expression": "2d6", "seed": 7}, ["2d6", "--seed", "7"]),
        ("roll", {"expression": "2d6!", "faces": [6, 2, 3]}, ["2d6!", "--faces", "6,2,3"]),
        ("odds", {"expression": "d6/2"}, ["d6/2"]),
        ("odds", {"expression": "3d6>4", "dialect": "roll20"}, ["3d6>4", "--dialect", "roll20"]),
        ("odds", {"expression": "d4+@a", "variables": {"a": "1/2"}}, ["d4+@a", "--var", "a=1/2"]),
        (
            "odds",
            {"expression": "exterminate.code_check", "arguments": {"dice": 3}},
            ["exterminate.code_check", "dice=3"],
        ),
    ],
)
def test_results_are_those_of_the_command_line(client, capsys, method, params, words):
    assert main([method, *words, "--json"]) == 0
    assert client.call(method, **params) == json.loads(capsys.readouterr().out)


def test_odds_of_a_built_in_name(client):
    odds = client.call("odds", expression="primitives.percentile", arguments={"rating": 65})
    assert odds["outcomes"] == [
        {"value": False, "chance": "9/25"},
        {"value": True, "chance": "16/25"},
    ]


def test_null_stands_for_a_parameter_left_out(client):
    nulls = dict.fromkeys(["arguments", "dialect", "variables", "seed", "faces", "render"])
    assert client.call("roll", expression="3", **nulls) == client.call("roll", expression="3")


def test_variables_may_be_nested(client):
    variables = {"str": {"mod": 3, "note": "strong"}}
    assert client.call("roll", expression="1+@str.mod", variables=variables)["value"] == 4


def test_too_few_faces_is_a_result_that_says_what_to_throw(client):
    assert client.call("roll", expression="3d6[fire]", faces=[6]) == {
        "dice_needed": {
            "player": None,
            "sides": 6,
            "count": 2,
            "label": "fire",
            "faces": None,
            "items": None,
            "text": "Throw 2d6 for fire",
        }
    }
    assert client.call("roll", expression="dF", faces=[])["dice_needed"]["faces"] == [-1, 0, 1]


def test_what_javascript_would_round_travels_as_text(client):
    big = str(2**53 + 1)
    roll = client.call("roll", expression=f"d{big}", faces=[big])
    assert (roll["value"], roll["dice"][0]["sides"], roll["value_is_number"]) == (big, big, True)
    assert client.call("roll", expression=f"d{big}", faces=[])["dice_needed"]["sides"] == big
    assert client.call("roll", expression="1", seed=2**53 - 1)["seed"] == str(2**53 - 1)
    assert client.call("roll", expression="1", seed="s" * 200)["seed"] == "s" * 200


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"seed": 2**53}, "seed: expected text"),
        ({"seed": 1.5}, "seed: expected text"),
        ({"seed": True}, "seed: expected text"),
        ({"seed": "s" * 201}, "at most 200 characters"),
        ({"seed": 1, "faces": [1]}, "seed"),
        ({"faces": [9]}, "is 9"),
        ({"faces": "1"}, "faces: expected a list"),
        ({"arguments": [1]}, "arguments: expected an object"),
        ({"arguments": {"dice": 1}}, "takes no arguments"),
        ({"render": ["pdf"]}, "render[0]"),
        ({"expression": " "}, "give dice such as"),
        ({"expression": "primitives.ap_roll", "dialect": "roll21"}, "Did you mean 'roll20'?"),
        ({"expression": "primitives.percentil"}, "Did you mean 'primitives.percentile'?"),
    ],
)
def test_bad_params_name_the_cause(client, params, cause):
    assert cause in client.refusal("roll", **{"expression": "d6"} | params)


def test_bad_notation_gives_the_place(client):
    error = client.reply("roll", expression="2d6+*3")["error"]
    assert (error["code"], error["data"]) == (-32602, {"position": 4})


def test_nothing_that_a_request_names_is_imported(client, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise SystemExit('imported')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("trap.py:x", "trap.x", "trap", "primitives.pool", "primitives._rolled"):
        client.refusal("roll", expression=name)
        client.refusal("game.start", game=name)
    assert "trap" not in sys.modules


def test_a_roll_gives_its_terms_and_says_who_may_see_it(client):
    roll = client.call("roll", expression="/gmroll d%-1d4[bane]+5", faces=[[60, 0], 3])
    assert [term["value"] for term in roll["terms"]] == [60, "-", 3, "+", 5]
    assert [die["kind"] for die in roll["dice"]] == ["percentile", "numbered"]
    assert (roll["subtotals"], roll["visibility"]) == ({"bane": -3}, "gm")


def test_chat_limits_hold_and_give_no_python_advice(client):
    assert len(client.call("roll", expression="1000d6")["dice"]) == 1000
    assert client.limit("roll", expression="1001d6") == "dice"
    assert client.limit("odds", expression="d20001") == "outcomes"
    assert re.fullmatch(
        r"This takes too much work: the work limit is 3,000,000, and it needs at least [\d,]+\. "
        r"Ask for less\.",
        client.refusal("odds", -32001, expression="300d6!"),
    )
    long = {"target": "1+" * 1000 + "1"}
    assert client.limit("odds", expression="primitives.ap_roll", arguments=long) == "arguments"


def test_long_odds_are_sent_and_longer_ones_refused_before_they_are_written():
    client = Client(checked=False)
    outcomes = client.call("odds", expression="1000d6")["outcomes"]
    assert (len(outcomes), outcomes[0]["chance"]) == (5001, f"1/{6**1000}")
    assert "9,001 outcomes, with chances of up to 1,001 digits" in client.refusal(
        "odds", -32001, expression="1000d10"
    )
    assert client.limit("odds", expression="1/d8000") == "reply"
    mean = sum(Fraction(1, face) for face in range(1, 101)) / 100
    assert client.call("odds", expression="1/d100")["mean"] == str(mean)


def test_the_host_may_add_mechanics_and_change_the_limits():
    def best(dice: int, keep: int = 1) -> Mechanic[int]:
        """The best few."""
        return pool(dice, d6).keep_highest(keep).sum()

    client = Client(mechanics={"best": best, "omen": Die(["ill", "good"])}, limits=Limits(dice=3))
    assert client.call("roll", expression="best", arguments={"dice": 2}, faces=[2, 5])["value"] == 5
    assert client.limit("roll", expression="best", arguments={"dice": 4}) == "dice"
    assert client.call("odds", expression=" omen ")["mean"] is None
    listed = {each["name"]: each for each in client.call("list")["mechanics"]}
    assert listed["best"]["summary"] == "The best few."
    assert [each["required"] for each in listed["best"]["parameters"]] == [True, False]
    assert "primitives.percentile" in listed


def test_results_can_come_rendered(client):
    formats = ["text", "markdown", "html", "dice_so_nice"]
    rendered = client.call("roll", expression="d6", faces=[4], render=formats)["rendered"]
    assert rendered["text"] == "1d6 (4) = 4"
    assert rendered["markdown"].endswith("= **4**")
    assert "<strong>4</strong>" in rendered["html"]
    assert rendered["dice_so_nice"]["throws"][0]["dice"][0]["result"] == 4
    assert "25.00%" in client.call("odds", expression="d4", render=["text"])["rendered"]["text"]
