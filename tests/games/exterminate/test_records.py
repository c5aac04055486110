"""Defaults and bounds of setups and actions, and damaged saves."""

import json

import attrs
import pytest

from tabledice.errors import BadSave, BadSetup, IllegalAction
from tabledice.games import exterminate as ex
from tabledice.play import Session, as_data

GAME = ex.Exterminate()
CHECK = {"ability": "compute", "what": "a door"}
THREAT = {"attacker": "a soldier", "dice": 2}


def test_the_default_rules_are_those_of_the_manual():
    assert attrs.astuple(ex.HouseRules()) == (
        *(3, 0, 0, "initiative", True, True, False, True, True),
        *("defer", False, False, True, "no winner"),
    )


@pytest.mark.parametrize("record", [GAME.example(), GAME.example().daleks[0]])
def test_objectives_stay_out_of_a_repr(record):
    assert "London Eye" not in repr(record)


def test_house_rules_are_given_by_name():
    with pytest.raises(TypeError):
        ex.HouseRules(3)


def seated(number):
    sheet = GAME.example().daleks[0]
    return ex.Setup([attrs.evolve(sheet, name=f"P{seat}") for seat in range(number)])


@pytest.mark.parametrize(
    ("make", "low", "high"),
    [
        (lambda n: ex.HouseRules(lives=n), 1, 100),
        (lambda n: ex.HouseRules(story_tokens=n), 0, 100),
        (lambda n: ex.Sheet("A", ex.Ratings(1, 2, 3, 4), ["aim"] * n), 2, 2),
        (seated, 2, 20),
        (lambda n: GAME.read_action(ex.Attack(dice=n)), 0, 5),
        (lambda n: GAME.read_action(ex.RollDifficulty(n)), 0, 20),
        (lambda n: GAME.read_action(ex.PlaceTarget(lives=n)), 1, 100),
        (lambda n: GAME.read_action(ex.CountermandTarget("a bus", n)), 1, 100),
    ],
)
def test_bounds(make, low, high):
    make(low)
    make(high)
    for number in (low - 1, high + 1):
        with pytest.raises((BadSetup, IllegalAction)):
            make(number)


def test_no_rating_is_above_four():
    with pytest.raises(BadSetup, match="exterminate"):
        ex.Ratings(1, 2, 3, 5)


def loaded(whole, dalek=()):
    """Cy is the Doctor, and it is Ada's turn."""
    save = json.loads(Session(GAME, seed=1, faces=[3, 2, 1]).to_json())
    save["state"].update(whole)
    save["state"]["daleks"][0].update(dalek)
    return Session.from_json(GAME, json.dumps(save))


def hand(own, foreign):
    slips = {"own": {"text": "x", "author": own}, "foreign": {"text": "y", "author": foreign}}
    return {"hand": {**slips, "gave": "z"}}


@pytest.mark.parametrize(
    ("whole", "dalek", "field"),
    [
        ({"doctor": "Z"}, {}, "doctor"),
        ({"first_doctor": "Z"}, {}, "first_doctor"),
        ({"order": ["Ada", "Cy"]}, {}, "order"),
        ({"order": [], "check": CHECK}, {}, "order"),
        ({"order": [], "threat": THREAT}, {}, "order"),
        ({"finisher": "Ada"}, {}, "finisher"),
        ({"check": CHECK, "threat": THREAT}, {}, "threat"),
        ({"check": CHECK, "refused": CHECK}, {}, "refused"),
        ({"check": {"ability": "exterminate", "what": "Cy"}}, {}, "check.what"),
        ({"check": CHECK | {"difficulty": 7}}, {}, "difficulty"),
        ({"targets": [{"name": "a bus", "lives": 0}]}, {}, "lives"),
        ({}, {"name": "ben"}, "daleks"),
        ({}, {"lives": 0}, "lives"),
        ({}, {"lives": 4}, "lives"),
        ({}, {"bonus_tokens": 100_001}, "bonus_tokens"),
        ({}, {"deferred": THREAT}, "deferred"),
        ({}, hand("Ben", "Cy"), "own.author"),
        ({}, hand("Ada", "Ada"), "foreign.author"),
        ({}, hand("Ada", "Z"), "foreign.author"),
    ],
)
def test_a_damaged_save_names_the_field(whole, dalek, field):
    with pytest.raises(BadSave, match=rf"{field}: "):
        loaded(whole, dalek)


@pytest.mark.parametrize(
    "whole",
    [
        {"check": CHECK | {"what": "Cy"}},
        {"check": {"ability": "exterminate", "what": "Ben"}},
        {"refused": CHECK},
        {"targets": [{"name": "a bus", "lives": 1}]},
    ],
)
def test_a_sound_save_loads(whole):
    assert as_data(loaded(whole, {"bonus_tokens": 100_000}).state)[next(iter(whole))]
