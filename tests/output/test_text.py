import enum
import io
import sys
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabledice._text.console import Console, chopped, columns
from tabledice._text.words import decimal_text, fraction_text, percent_text, safe_text, value_text


class Suit(enum.Enum):
    CUPS = "cups"
    WANDS = 2


class Card(NamedTuple):
    suit: Suit
    rank: int


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("\x1b[2Jfire", r"\x1b[2Jfire"),
        ("two\nlines\t", r"two\nlines\t"),
        ("\x9b\u202egnp\u2066", r"\x9b\u202egnp\u2066"),
        ("\udc80", r"\udc80"),
        ("огонь 火 می\u200cروم", "огонь 火 می\u200cروم"),
    ],
)
def test_safe_text_spells_out_controls_and_leaves_languages_alone(text, safe):
    assert safe_text(text) == safe


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (True, "True"),
        (None, "None"),
        (Fraction(-7, 2), "-7/2"),
        ("", '""'),
        ("a\x07", r"a\x07"),
        (Card(Suit.CUPS, 3), "Card(suit=cups, rank=3)"),
        ((Suit.WANDS, (1, "x")), "(WANDS, (1, x))"),
        (frozenset({10, 9, 2}), "{2, 9, 10}"),
    ],
)
def test_value_text(value, text):
    assert value_text(value) == text


def test_value_text_takes_any_size_and_depth():
    assert value_text(10**5000) == "1" + "0" * 5000
    assert value_text((1, 2, 3), most_items=3) == "(1, 2, 3)"
    assert value_text((1, 2, 3, 4), most_items=3) == "(1, 2, 3, ... 1 more)"
    nested = ()
    for _ in range(5000):
        nested = (nested,)
    assert value_text(nested) == "(" * 21 + "..." + ")" * 21


@pytest.mark.parametrize(
    ("weight", "total", "text"),
    [
        (0, 5, "0.00%"),
        (5, 5, "100.00%"),
        (119, 144, "82.64%"),
        (1, 32, "3.13%"),
        (1, 10_000, "0.01%"),
        (1, 10_001, "<0.01%"),
        (9_999, 10_000, "99.99%"),
        (10_000, 10_001, ">99.99%"),
    ],
)
def test_percent_text(weight, total, text):
    assert percent_text(weight, total) == text


def test_tiny_chances_can_be_given_beyond_the_range_of_floats():
    assert percent_text(3, 10**6000, scientific=True) == "3.0e-5998%"


@given(st.integers(1, 10**30), st.integers(1, 10**30))
def test_what_is_uncertain_never_prints_as_0_or_100(hits, misses):
    assert percent_text(hits, hits + misses) not in ("0.00%", "100.00%")


def test_fraction_text_gives_only_what_is_short():
    assert fraction_text(238, 288) == "119/144"
    assert fraction_text(10**50, 3 * 10**50) == "1/3"
    assert fraction_text(1, 999, digits=3) == "1/999"
    assert fraction_text(1, 1000, digits=3) is None
    assert fraction_text(1, 1001, digits=3) is None


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (3500, "3500"),
        (Fraction(7, 2), "3.5"),
        (Fraction(3501, 1000), "3.50"),
        (Fraction(-2, 3), "-0.67"),
        (Fraction(1, 36), "0.0278"),
        (Fraction(1, 3 * 10**7), "3.33e-8"),
        (Fraction(10**400, 3), "3.33e+399"),
    ],
)
def test_decimal_text(number, text):
    assert decimal_text(number) == text


def test_columns_counts_wide_and_combining_characters():
    assert [columns(text) for text in ("abc", "火水", "e\u0301")] == [3, 4, 1]
    assert chopped("a火水b", 4) == ["a火", "水b"]


@given(st.text(st.sampled_from("ab, 火é")), st.integers(20, 40), st.booleans())
def test_wrapping_fits_and_loses_nothing(text, width, prose):
    lines = Console(width).wrap(text, prose=prose)
    assert max(map(columns, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_wrapping_keeps_a_die_with_its_fate():
    assert Console(20).wrap("d6: 6, 5, 4, 2 (dropped)") == ["d6: 6, 5, 4,", "  2 (dropped)"]


@pytest.mark.parametrize(("setting", "width"), [("", 80), ("50", 50), ("3", 20), ("wide", 80)])
def test_the_current_console(monkeypatch, setting, width):
    monkeypatch.setenv("COLUMNS", setting)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp437"))
    assert Console.current() == Console(width, "cp437")
