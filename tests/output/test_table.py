import dataclasses
import io
import re
import sys
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from itertools import product

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabledice import Die, Distribution, Limits, above, d, d4, d6, pool
from tabledice._limits import Budget
from tabledice._text import summary
from tabledice._text.console import Console, columns
from tabledice._text.summary import Spread
from tabledice._values.ranking import NATURAL


def sections(odds, **options):
    return summary.sections(Spread(odds._weights, odds._total, odds._ranking, False), **options)


@attrs.frozen
class Battle:
    winner: str
    left: int


@dataclasses.dataclass(frozen=True)
class Report:
    battle: Battle
    notes: list = dataclasses.field(default_factory=list, hash=False)


def cells(odds, console=None, **options):
    """Each line of the table as its cells, without the bars."""
    lines = odds._page(**options).text(console).splitlines()
    return [re.split(r" {2,}", line.strip(" ▏▎▍▌▋▊▉█")) for line in lines]


def test_a_table_of_numbers():
    assert str((d4 + d(2)).odds()) == (
        "value  chance  exact  at least  at most\n"
        "    2  12.50%    1/8   100.00%   12.50%  ████████████\n"
        "    3  25.00%    1/4    87.50%   37.50%  ████████████████████████\n"
        "    4  25.00%    1/4    62.50%   62.50%  ████████████████████████\n"
        "    5  25.00%    1/4    37.50%   87.50%  ████████████████████████\n"
        "    6  12.50%    1/8    12.50%  100.00%  ████████████\n"
        "mean 4, standard deviation 1.22, median 4, range 2..6"
    )


def test_a_mean_that_is_rounded_is_also_given_exactly():
    total = sum(sum(sorted(dice)[1:]) for dice in product(range(1, 7), repeat=4))
    assert f"mean 12.24 ({Fraction(total, 6**4)})" in str(pool(4, d6).keep_highest(3).sum().odds())


def test_a_check_has_no_running_totals_and_no_mean():
    assert cells((d6 >= 3).odds()) == [
        ["value", "chance", "exact"],
        ["False", "33.33%", "1/3"],
        ["True", "66.67%", "2/3"],
    ]


def test_symbols_come_in_the_order_declared():
    rows = cells(Die(["sword", "axe", "sword", "bow"]).odds())
    assert [row[0] for row in rows] == ["value", "sword", "axe", "bow"]


def test_a_record_shows_each_field_under_its_name_and_then_whole_outcomes():
    odds = Distribution({Battle("red", 2): 5, Battle("red", 1): 1, Battle("blue", 1): 2})
    assert cells(odds) == [
        ["winner", "chance", "exact"],
        ["blue", "25.00%", "1/4"],
        ["red", "75.00%", "3/4"],
        [""],
        ["left", "chance", "exact", "at least", "at most"],
        ["1", "37.50%", "3/8", "100.00%", "37.50%"],
        ["2", "62.50%", "5/8", "62.50%", "100.00%"],
        ["mean 1.62 (13/8), standard deviation 0.48, median 2, range 1..2"],
        [""],
        ["winner", "left", "chance", "exact"],
        ["red", "2", "62.50%", "5/8"],
        ["blue", "1", "25.00%", "1/4"],
        ["red", "1", "12.50%", "1/8"],
    ]


def test_whole_outcomes_are_left_out_past_twelve_unless_every_row_is_asked_for():
    def headings(count, **options):
        odds = Distribution({Battle("red", left): 1 for left in range(count)})
        return [section.headings for section in sections(odds, **options)]

    assert headings(12) == headings(13, every_row=True) == [*headings(13), ("winner", "left")]
    assert headings(13) == [("winner",), ("left",)]


def test_a_record_that_may_be_none_keeps_chances_out_of_all_rolls():
    rows = cells(Distribution({None: 6, Battle("red", 1): 1, Battle("red", 3): 1}))
    assert rows[1:3] == [["None", "75.00%", "3/4"], ["Battle", "25.00%", "1/4"]]
    assert ["red", "25.00%", "1/4"] in rows
    assert ["3", "12.50%", "1/8", "12.50%", "25.00%"] in rows
    assert rows.count(["(absent)", "75.00%", "3/4"]) == 2
    assert ["when it is a number: mean 2, standard deviation 1, median 1, range 1..3"] in rows
    assert ["Battle(winner=red, left=3)", "12.50%", "1/8"] in rows


def test_nested_records_and_tuples_are_named_by_their_path():
    odds = Distribution({(Report(Battle("red", left)), True): 1 for left in range(20)})
    assert [section.headings[0] for section in sections(odds)] == [
        "item1.battle.winner",
        "item1.battle.left",
        "item1.notes",
        "item2",
    ]


def test_tuples_of_different_lengths_are_shown_whole():
    rows = cells(Distribution({(): 1, (1,): 1, (1, 2): 2}))
    assert [row[0] for row in rows] == ["value", "()", "(1)", "(1, 2)"]


def test_forty_outcomes_are_all_shown_and_more_are_put_in_round_ranges():
    assert [row[0] for row in cells(d(40).odds())[1:-1]] == [str(n) for n in range(1, 41)]
    rows = cells(d(100).odds())
    assert rows[2] == ["6..10", "5.00%", "1/20", "95.00%", "10.00%"]
    assert rows[-1] == ["Summarised from 100 outcomes; items() gives every one."]
    assert len(cells(d(100).odds(), every_row=True)) == 102


def test_a_thousand_dice_fit_on_a_screen():
    rows = cells(pool(1000, d6).sum().odds())
    assert len(rows) < 32
    assert rows[1][0].startswith("1000..")
    assert rows[1][1:] == ["<0.01%", "100.00%", "<0.01%"]
    assert ["mean 3500, standard deviation 54.01, median 3500, range 1000..6000"] in rows


def test_an_explosion_keeps_its_likely_rows_and_says_where_it_was_cut():
    rows = cells(d6.explode(depth=9).odds())
    assert rows[6][:2] == ["7", "2.78%"]
    assert rows[-5][0].endswith("..60")
    assert rows[-1] == ["Explosions are cut at depth 9, when counted as when rolled."]


def test_ranges_hold_equally_many_evenly_spaced_outcomes():
    (section,) = sections((d(100) * 3).odds())
    assert {row.weight for row in section.rows} == {5}


def test_outcomes_beyond_floats_and_4300_digits():
    rows = cells(Distribution({10 ** (100 * power): 1 for power in range(1, 51)}))
    assert rows[25][:2] == ["1.00e+4900..1.00e+5000", "4.00%"]
    assert rows[26][0].startswith("mean 2.00e+4998, standard deviation 1.40e+4999,")


def test_floats_are_numbers_but_infinity_is_not():
    rows = cells(Distribution({0.5: 1, 1.5: 1, float("inf"): 2}))
    assert rows[2:4] == [["1.5", "25.00%", "1/4", "25.00%", "50.00%"], ["inf", "50.00%", "1/2"]]


def test_many_symbols_show_the_likeliest():
    rows = cells(Distribution({f"card {n}": n for n in range(1, 42)}))
    assert [rows[1][0], rows[20][0]] == ["card 41", "card 22"]
    assert rows[21] == ["(21 others)", "26.83%", str(Fraction(sum(range(22)), sum(range(42))))]


numbers = st.one_of(st.integers(-200, 200), st.integers(), st.fractions(max_denominator=9))


@given(st.dictionaries(numbers, st.sampled_from([1, 3, 10**9]), min_size=38, max_size=90))
def test_every_row_of_a_summary_is_true(weights):
    (section,) = sections(Distribution(weights))
    assert len(section.rows) <= 40
    rising = [weights[number] for number in sorted(weights)]
    running = {sum(rising[:stop]) for stop in range(len(rising) + 1)}
    so_far = 0
    for row in section.rows:
        assert row.at_least == sum(rising) - so_far
        so_far += row.weight
        assert row.at_most == so_far
        assert so_far in running
    assert so_far == sum(rising)


@pytest.mark.parametrize("width", [20, 27, 40, 55, 80])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp437"])
def test_tables_fit_any_console(width, encoding):
    armies = Distribution({Battle("火の国の軍" * 9, 1): 1, Battle("Русь", 10**30): 2})
    for odds in (armies, pool(30, d6).sum().odds(), d6.explode().odds()):
        text = odds._page().text(Console(width, encoding))
        assert max(map(columns, text.splitlines())) <= width
        assert text.encode(encoding).decode(encoding) == text
        assert "chance" in text


def test_a_narrow_console_gives_up_bars_before_figures():
    assert cells(d6.odds(), console=Console(39))[1] == ["1", "16.67%", "1/6", "100.00%", "16.67%"]
    assert cells(d6.odds(), console=Console(38))[0] == ["value", "chance", "at least", "at most"]
    assert cells(d6.odds(), console=Console(23))[0] == ["value", "chance", "at least"]


def test_print_works_on_a_console_without_unicode(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(sys, "stdout", console)
    print(Die(["é", "x", "x"]).odds(), flush=True)
    assert console.buffer.getvalue().decode().splitlines()[1:] == [
        r"\xe9   33.33%    1/3  ############",
        r"x      66.67%    2/3  ########################",
    ]


def test_a_sample_is_never_called_exact():
    rows = cells(Distribution(Counter("aab")), sampled=10_000)
    assert rows[:2] == [["value", "sampled"], ["a", "66.67%"]]
    assert rows[4][0].startswith("Sampled from 10,000 rolls, not exact")
    assert "within 0.98 percentage points" in " ".join(row[0] for row in rows[4:])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, text):
        self.texts += [text] if text.strip() else []


def test_html_holds_the_same_figures_and_keeps_outcomes_as_text():
    script = "<script>alert(1)</script>&amp;"
    page = Page(Distribution({script: 1, 2: 3})._repr_html_())
    assert page.tags == {"div", "table", "thead", "tbody", "tr", "th", "td", "p"}
    assert page.texts == [
        *("value", "chance", "exact", "at least", "at most"),
        *("2", "75.00%", "3/4", "75.00%", "75.00%"),
        *(script, "25.00%", "1/4"),
        "when it is a number: mean 2, standard deviation 0, median 2, range 2..2",
    ]


def noted_odds(note):
    budget = Budget(Limits())
    note(budget)
    return Distribution({1: 1, 2: 2})._noted(budget.notes, NATURAL)


def test_approximate_odds_say_so_and_show_no_fractions():
    odds = noted_odds(Budget.note_approximate).map(abs).given(above(0))
    for text in (str(odds), odds._repr_html_()):
        assert "approximate" in text
        assert not re.search(r"\d/\d", text)
    assert "approximate" in repr(odds)
    assert odds._json()["approximate"] is True


def test_rounds_and_explosions_that_were_cut_are_both_noted():
    odds = noted_odds(lambda b: (b.cut_rounds_at(1200), b.cut_at(7), b.cut_rounds_at(30)))
    assert "cut at round 30 or 1,200" in str(odds)
    assert "cut at depth 7" in str(odds)
    assert odds._json()["rounds_cut_at"] == [30, 1200]
