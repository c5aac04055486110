"""Seeds and saves from released versions. Add files here; never change or remove one."""

import contextlib
import json
from pathlib import Path

import pytest

import tabledice as td
from tabledice import d6, pool
from tabledice._catalog import builtin_games, find_game
from tabledice.games.exterminate import CodeCheck, code_check
from tabledice.play import Session, as_data

HERE = Path(__file__).parent
SAVES = sorted((HERE / "saves").glob("*.json"))
SEEDED = json.loads((HERE / "seeded_rolls.json").read_text(encoding="utf-8"))
BUILT = {
    "pick": td.pick("abcde"),
    "shuffled": td.shuffled("abcde"),
    "symbols": pool(4, td.Die(["miss", "miss", "hit"])).faces(),
    "dice that explode": pool(6, d6.explode()).sum(),
    "a pool that explodes": pool(6, d6).explode().sum(),
    "a pool that rerolls": (pool(3, td.d4) + pool(3, d6)).reroll(td.at_most(2), None).sum(),
    "a loop": td.repeat(0, lambda total: total + d6, until=td.at_least(20)),
    "code_check": code_check(4),
}


def holds(saved, now):
    """Whether all that was saved is still there. Later releases may add keys."""
    if isinstance(saved, dict):
        return all(key in now and holds(value, now[key]) for key, value in saved.items())
    if isinstance(saved, list):
        return len(saved) == len(now) and all(map(holds, saved, now))
    return saved == now


@pytest.mark.parametrize("case", SEEDED, ids=lambda case: f"{case['roll']} {case['seed']}")
def test_a_seed_gives_the_same_dice(case):
    mechanic = BUILT[case["roll"]] if case["roll"] in BUILT else td.parse(case["roll"])
    roll = json.loads(mechanic.roll(seed=case["seed"]).to_json())
    assert [die["face"] for die in roll["dice"]] == case["faces"]
    assert roll["value"] == case["value"]


def test_a_saved_roll_opens():
    text = (HERE / "saved_roll.json").read_text(encoding="utf-8")
    roll = td.Roll.from_json(text, CodeCheck)
    assert roll.value == CodeCheck(passed=True, bonus_tokens=1, story_tokens=1)
    assert holds(json.loads(text), json.loads(roll.to_json()))


@pytest.mark.parametrize("text", (HERE / "saved_rolls.jsonl").read_text("utf-8").splitlines())
def test_a_roll_that_was_saved_without_terms_opens_and_prints(text):
    saved, roll = json.loads(text), td.Roll.from_json(text)
    assert holds(saved, json.loads(roll.to_json()))
    assert (roll.terms, roll.subtotals, roll.visibility) == ((), {}, "public")
    assert td.Roll.from_json(roll.to_json()) == roll
    assert (saved["expression"] or "") in str(roll)
    assert str(roll).splitlines()[-1].startswith("= ")


def test_every_game_has_a_save():
    assert {json.loads(path.read_bytes())["game"] for path in SAVES} == set(builtin_games())


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_saved_game_opens_whole_and_plays_on(path):
    saved = json.loads(path.read_bytes())
    session = Session.load(find_game(saved["game"])(), path)
    again = json.loads(session.to_json())
    assert again["game_version"] >= saved["game_version"]
    assert holds(saved, again | {"game_version": saved["game_version"]})
    assert holds(saved["state"], as_data(session.state))
    assert session.replay() == session.state
    while request := session.dice_needed:
        with contextlib.suppress(td.DiceNeeded):
            session.answer([1] * request.count)
    player = session.to_act()[0]
    session.act(player, session.legal_actions(player)[0])
    assert session.revision > saved["revision"]
