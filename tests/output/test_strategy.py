import csv
import io
import json
import re
from itertools import combinations

import attrs
import pytest

import tabledice as td
from tabledice import d4, d6


@td.mechanic
def throws(roll, left):
    face = roll(d6)
    if left and roll.choose(["keep", "again"], "after a throw") == "again":
        return roll(throws(left - 1))
    return face


@td.mechanic
def reroll(roll):
    face = roll(d6)
    return roll(d6) if roll.choose([False, True], "reroll") else face


def solo_pig(goal):
    @td.mechanic
    def turn(roll, banked, points=0):
        if banked + points >= goal:
            return goal
        if points and roll.choose(["bank", "throw"]) == "bank":
            return banked + points
        face = roll(d6)
        return banked if face == 1 else roll(turn(banked, points + face))

    return td.solve(td.repeat(0, turn, until=goal).rounds(), minimize=True, exact=False)


def lines(table):
    """The heading and each line of the first table, cut into cells."""
    first = json.loads(table.to_json())["tables"][0]
    return [first["headings"], *first["lines"]]


def test_runs_of_a_number_are_joined():
    # Another throw is worth 3.5, and two are worth 4.25.
    assert lines(td.solve(throws(2)).table()) == [
        ["left", "face", "best", "cost"],
        ["1", "1 to 3", "again", "0.5 to 2.5"],
        ["1", "4 or more", "keep", "0.5 to 2.5"],
        ["2", "1 to 4", "again", "0.25 to 3.25"],
        ["2", "5 or more", "keep", "0.75 to 1.75"],
    ]


def test_rows_hold_every_situation_in_order():
    table = td.solve(throws(2)).table()
    assert table.rows == [
        {
            "choice": "after a throw",
            "left": left,
            "face": face,
            "best": "keep" if face > again else "again",
            "next_best": "again" if face > again else "keep",
            "cost": abs(face - again),
            "reached": True,
        }
        for left, again in ((1, 3.5), (2, 4.25))
        for face in range(1, 7)
    ]
    assert next(csv.DictReader(io.StringIO(table.to_csv())))["cost"] == "2.5"
    assert json.loads(table.to_json())["rows"] == table.rows


def covers(cell, value):
    if match := re.fullmatch(r"(\d+) (?:to (\d+)|or more)", cell):
        return int(match[1]) <= value <= float(match[2] or "inf")
    return cell in ("any", str(value))


def test_the_printed_rules_give_the_best_option_in_every_situation():
    table = solo_pig(60).table()
    headings, *rules, otherwise = lines(table)
    assert headings == ["banked", "points", "best", "cost"]
    assert otherwise[0] == "otherwise"
    assert len(rules) < 40 < len(table.rows) / 20
    for row in table.rows:
        fitting = [r for r in rules if covers(r[0], row["banked"]) and covers(r[1], row["points"])]
        assert [rule[2] for rule in fitting or [otherwise]] == [row["best"]]
    assert {row["reached"] for row in table.rows} == {True, False}


def test_the_dice_stand_in_for_a_list_of_options_made_from_them():
    @td.mechanic
    def pair(roll):
        faces = roll(td.pool(2, td.d(3)).faces())
        holds = sorted({hold for size in range(3) for hold in combinations(faces, size)})
        held = roll.choose(holds, "hold")
        return sum(held) + roll(td.pool(2 - len(held), td.d(3)).sum())

    found = lines(td.solve(pair()).table())
    assert found[0] == ["faces", "best", "next best", "cost"]
    assert ["(1, 3)", "(3)"] in [line[:2] for line in found]


def test_a_fact_that_makes_no_difference_is_left_out_and_named():
    @td.mechanic
    def add(roll, total):
        return total + roll(reroll())

    table = td.solve(td.repeat(0, add, times=2)).table()
    assert [line[:2] for line in lines(table)] == [
        ["face", "best"],
        ["1 to 3", "True"],
        ["4 or more", "False"],
    ]
    assert "can be told without round" in str(table)


def test_a_chance_is_a_percentage():
    table = td.solve(reroll() + reroll() >= 9).table()
    assert ["5", "1 to 3", "True", "50.00%"] in lines(table)
    assert "the chance lost" in str(table)
    assert None in [row["so far"] for row in table.rows]


def test_records_and_tuples_of_state_get_a_column_for_each_part():
    @attrs.frozen
    class Miner:
        health: int
        cost: int

    @td.mechanic
    def dig(roll, miner):
        if roll.choose(["rest", "dig"]) == "rest":
            return Miner(min(2, miner.health + 1), miner.cost)
        return Miner(miner.health - (roll(d4) == 1), miner.cost + 1)

    @td.mechanic
    def grow(roll, pair):
        return (pair[0] + roll(d4), pair[1]) if roll.choose([1, 2]) == 1 else (pair[0], pair[1] + 2)

    mine = td.repeat(Miner(2, 0), dig, until=lambda miner: not miner.health, times=3)
    (row, *_) = td.solve(mine, lambda miner: miner.cost * bool(miner.health)).table().rows
    assert list(row)[:4] == ["choice", "round", "health", "cost (variable)"]
    assert {"pair[0]", "pair[1]"} < set(
        td.solve(td.repeat((0, 0), grow, times=3), min).table().rows[0]
    )


def test_a_for_loop_shows_how_many_passes_are_left():
    @td.mechanic
    def offers(roll):
        for _ in range(3):
            face = roll(d6)
            if roll.choose(["take", "pass"]) == "take":
                return face
        return 0

    found = lines(td.solve(offers()).table())
    assert found[0][:2] == ["face", "still to come"]
    assert ["4", "2", "pass", "0.25"] in found


def test_a_captured_variable_is_a_fact():
    def guess(face):
        return td.mechanic(lambda roll: roll.choose(["low", "high"]) == ["low", "high"][face > 3])()

    found = lines(td.solve(d6.then(guess)).table())
    assert [line[:2] for line in found[1:]] == [["1 to 3", "low"], ["4 or more", "high"]]


def test_what_depends_on_a_nameless_value_says_so():
    table = td.solve(d6.then(lambda aim: reroll().map(lambda face: face == aim))).table()
    assert "True or False" in str(table)
    assert "no name" in str(table)


def test_each_choice_has_its_own_table_and_player():
    @td.mechanic
    def duel(roll):
        face = roll(d4)
        kept = [face] if roll.choose(["keep", "again"], by="Ada") == "keep" else [roll(d4)]
        return min(kept[0], 3) * roll.choose([1, 2], by="Ben")

    table = td.solve(duel(), player="Ada").table()
    assert re.findall("Best play.*", str(table)) == [
        "Best play by Ada: duel",
        "Best play by Ben: duel (2)",
    ]
    assert lines(table.where(by="Ben"))[1] == ["always", "1", "1 to 3"]
    assert {row["choice"] for row in table.where(choice="duel").rows} == {"duel"}


def test_an_option_that_never_ends_costs_everything():
    @td.mechanic
    def door(roll, room):
        return room if room == "trap" else roll.choose(["trap", "go"])

    table = td.solve(td.repeat("hall", door, until="go"), lambda room: 1).table()
    assert lines(table)[1] == ["always", "go", "never ends"]
    assert json.loads(table.to_json())["rows"][0]["cost"] is None


def test_where_takes_values_and_conditions():
    table = td.solve(throws(2)).table()
    assert [row["face"] for row in table.where(left=1, face=td.at_least(5)).rows] == [5, 6]
    assert "with left=2" in str(table.where({"left": 2}))
    with pytest.raises(ValueError, match="Did you mean 'left'"):
        table.where(lef=1)
    with pytest.raises(ValueError, match="no situation with left=7"):
        table.where(left=7)


def test_a_long_table_is_cut_only_where_it_is_shown_unasked():
    @td.mechanic
    def echo(roll):
        face = roll(td.d(80))
        return roll.choose(range(1, 81), "<b>say</b>") == face

    table = td.solve(echo()).table()
    assert "20 more lines are left out" in repr(table)
    assert "left out" in table._repr_html_()
    assert "<b>say" not in table._repr_html_()
    assert "left out" not in str(table) + table.to_markdown()


def test_a_plan_with_no_choice_has_an_empty_table():
    table = td.solve(d6).table()
    assert (str(table), table.rows) == ("There is no choice to make.", [])


def test_options_may_be_mechanics():
    @td.mechanic
    def pick_a_die(roll):
        need = roll(d6)
        dice = [d6, td.d(2) + 2]
        return roll(roll.choose(dice)) >= need

    assert [line[:2] for line in lines(td.solve(pick_a_die()).table())[1:]] == [
        ["1", "d6"],
        ["2 to 3", "d2 + 2"],
        ["4 or more", "d6"],
    ]


def test_a_procedure_with_no_source_shows_what_it_has_rolled():
    names = {"d6": d6}
    exec(
        "def twice(roll):\n"
        "    face = roll(d6)\n"
        "    face = roll(d6) if roll.choose([False, True]) else face\n"
        "    return face * roll.choose([1, 2])",
        names,
    )
    table = td.solve(td.mechanic(names["twice"])()).table()
    assert [line[:2] for line in lines(table)] == [
        ["rolled", "best"],
        ["1 to 3", "True"],
        ["4 or more", "False"],
    ]
    assert {row["best"] for row in table.where(choice="twice (2)").rows} == {2}


def test_a_long_table_shows_its_progress_in_a_terminal(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("tabledice._plans.situations._MANY", 5)
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    td.solve(throws(2)).table()
    assert "Tabulating" in terminal.getvalue()
