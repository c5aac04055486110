"""Odds as data: rows, CSV, the mode, and fractions in lowest terms."""

import csv
import io
import math
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabledice import Die, Distribution, d4, d6, pool, together
from tabledice._math.statistics import chances
from tabledice._text.console import Console
from tabledice._text.pages import Block, Page


class Loot(NamedTuple):
    gold: int
    chance: str


@attrs.frozen
class Raid:
    won: bool
    loot: Loot


class Suit(Enum):
    CUPS = "cups"


def test_rows_go_into_pandas_as_they_are():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame((d6 + d6).odds().rows)
    assert list(frame.columns) == ["value", "chance"]
    assert list(frame["value"]) == list(range(2, 13))
    assert list(frame["chance"]) == [(6 - abs(7 - n)) / 36 for n in range(2, 13)]
    assert pandas.DataFrame((d4 / 2).odds().rows)["value"].dtype == float


def test_records_give_a_column_for_each_field():
    odds = Distribution({Raid(True, Loot(5, "slim")): 1, Raid(False, Loot(0, "none")): 3})
    assert odds.rows == [
        {"won": False, "loot.gold": 0, "loot.chance": "none", "chance": 0.75},
        {"won": True, "loot.gold": 5, "loot.chance": "slim", "chance": 0.25},
    ]


def test_a_field_named_chance_and_outcomes_of_several_kinds_lose_nothing():
    assert Distribution({None: 1, Loot(5, "slim"): 1}).rows == [
        {"value": None, "gold": None, "value.chance": None, "chance": 0.5},
        {"value": "Loot", "gold": 5, "value.chance": "slim", "chance": 0.5},
    ]


def test_a_plain_tuple_is_one_value():
    assert together(d4, d4).odds().rows[1] == {"value": (1, 2), "chance": 1 / 16}


def test_chances_too_long_for_floats_still_give_rows():
    rows = pool(500, d6).sum().odds().rows
    assert rows[0]["chance"] == 0.0
    assert math.fsum(row["chance"] for row in rows) == pytest.approx(1)


def test_csv_keeps_text_as_text():
    faces = [-1, "=1+1", "a;=1+1", 'a; "@b', "a;b", "two\nlines", Suit.CUPS, (1, -2)]
    assert list(csv.reader(io.StringIO(Die(faces).odds().to_csv()))) == [
        ["value", "chance"],
        *(
            [cell, "0.125"]
            for cell in [
                "-1",
                "'=1+1",
                "a;'=1+1",
                "a;' \"@b",
                "a;b",
                "two\\nlines",
                "cups",
                "(1, -2)",
            ]
        ),
    ]


def test_the_mode_is_the_likeliest_and_then_the_lowest():
    assert (d6 + d6).odds().mode() == 7
    assert Distribution({9: 2, 5: 1, 3: 2}).mode() == 3
    assert Die(["miss", "hit", "crit", "hit", "miss"]).odds().mode() == "miss"


@given(
    st.lists(
        st.tuples(st.integers(1, 10**40), st.integers(0, 400), st.integers(0, 90)), min_size=1
    ),
    st.sampled_from([6**900, 2**2000 * 3, 30**500, 6**900 * 1009, 1009**200]),
)
def test_long_fractions_are_in_lowest_terms(parts, total):
    weights = [n * 2**twos * 3**threes for n, twos, threes in parts] * (1 + 80 // len(parts))
    expected = [Fraction(weight, total).as_integer_ratio() for weight in weights]
    assert [chance.as_integer_ratio() for chance in chances(weights, total)] == expected


def test_any_rows_print_as_a_table():
    block = Block(
        ["hand", "best", "cost"], [["<b>", "keep", "0.5"], ["9", "again", "12"]], left=[0, 1]
    )
    page = Page("", [block])
    assert page.text(Console()).split("\n") == [
        "hand  best   cost",
        "<b>   keep    0.5",
        "9     again  12",
    ]
    assert "<b>" not in page.html()
    assert Page("Plan", [Block(["hand"], [])]).text(Console()) == "Plan\n\nhand"
