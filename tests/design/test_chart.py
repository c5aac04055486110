import sys
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure

from tabledice import Die, constant, d, d4, d6, d8, d20
from tabledice.design import chart, compare, maximize, sampled, simulate, sweep, tune
from tabledice.errors import InvalidType, InvalidValue, MissingExtra
from tests.design.subjects import Highest, blow, total


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_a_distribution_is_labelled_bars_and_no_setting_changes(tmp_path):
    before = dict(dict.items(matplotlib.rcParams))
    ax = chart("2d4", output=tmp_path / "odds.PNG")
    assert [bar.get_height() * 16 for bar in ax.patches] == [1, 2, 3, 4, 3, 2, 1]
    assert [bar.get_center()[0] for bar in ax.patches] == pytest.approx(range(2, 9))
    assert (ax.get_title(), ax.get_xlabel(), ax.get_ylabel()) == ("2d4", "value", "chance")
    assert (tmp_path / "odds.PNG").read_bytes()[:4] == ax._repr_png_()[:4] == b"\x89PNG"
    assert dict(dict.items(matplotlib.rcParams)) == before
    assert ax.figure.canvas.manager is None


def test_overlays_differ_in_more_than_colour():
    ax = chart(d4, d(2), kind="at_least")
    assert [list(line.get_ydata()) for line in ax.lines] == [[1, 0.75, 0.5, 0.25], [1, 0.5, 0, 0]]
    assert len({line.get_marker() for line in ax.lines}) == 2
    assert len({line.get_linestyle() for line in ax.lines}) == 2
    assert texts(ax.get_legend().texts) == ["d4", "d2"]
    assert list(chart(d4, kind="at_most").lines[0].get_ydata()) == [0.25, 0.5, 0.75, 1]
    assert len({bar.get_hatch() or "" for bar in chart(compare(d4, d6, d8)).patches}) == 3


def test_many_outcomes():
    assert "tails under 0.01% not shown" in chart("100d6").get_xlabel()
    assert len(chart(d20 * d20).collections[0].get_segments()) == len((d20 * d20).odds())
    _, uneven = chart(d20, d6 * d6).lines
    heights = dict(uneven.get_xydata().tolist())
    assert [heights[x] for x in (6, 6.5, 7.5, 8)] == [4 / 36, 0, 0, 2 / 36]
    ax = chart(d(100).map(str))
    assert (texts(ax.get_yticklabels())[-1], ax.patches[-1].get_width()) == ("(80 others)", 0.8)


def test_exploding_dice_are_overlaid_as_running_totals_without_their_long_tails():
    ax = chart(d4.explode(), d8.explode())
    assert ax.get_ylabel() == "chance of at least this"
    assert ax.get_xlim()[1] < 25
    heights = dict(ax.lines[0].get_xydata().tolist())
    assert [heights[x] for x in (3, 4, 5, 8, 9)] == [1 / 2, 1 / 4, 1 / 4, 1 / 16, 1 / 16]
    assert chart(d4.explode(), d8.explode(), kind="chance").get_ylabel() == "chance"
    assert chart("3d6!", "4d4!").get_ylabel() == "chance"


def test_sampled_figures_have_error_bars_and_say_so():
    measure = sampled(rolls=50, seed=1)
    table = sweep(total, measure, dice=[1, 2])
    ax = chart(table)
    spans = [top - bottom for (_, bottom), (_, top) in ax.collections[0].get_segments()]
    assert spans == pytest.approx([2 * margins["mean"] for margins in table.margins])
    assert "Sampled from 50 rolls" in ax.figure.get_supxlabel()
    ranking = chart(tune(total, maximize(measure), dice=[1, 2]))
    assert (ranking.get_ylabel(), len(ranking.containers)) == ("setting, highest first", 1)


def test_truths_and_records():
    assert texts(chart(d20 >= 8).texts) == ["65.00%", "35.00%"]
    hit, damage, place = chart(blow(4)).figure.axes
    assert (hit.get_ylabel(), damage.get_xlabel(), place.get_ylabel()) == ("hit", "damage", "place")
    own = Figure().add_subplot()
    assert chart(blow(4), measure="damage", ax=own, title="Mine") is own
    assert (own.get_title(), len(own.patches)) == ("Mine", 6)


def test_text_stays_text(tmp_path):
    odd = {r"$\oops$": Die(["$1 or $2", "<b>"]), "_hidden": Die(["<b>"])}
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        chart(odd, title=r"$\frac$", output=tmp_path / "odd.svg")
    shown = {text.strip() for text in ElementTree.parse(tmp_path / "odd.svg").getroot().itertext()}
    assert {r"$\oops$", "_hidden", "$1 or $2", "<b>", r"$\frac$"} <= shown


def test_sweeps():
    chances, means = chart(sweep(blow, ["hit", "damage"], target=[4, 1])).figure.axes
    assert chances.lines[0].get_xydata().tolist() == [[1, 1], [4, 0.5]]
    assert (chances.get_ylabel(), means.get_ylabel()) == ("chance of hit", "mean damage")
    table = sweep(total, dice=[1, 2], sides=[4, 6, 8])
    heat = chart(table)
    assert heat.images[0].get_array().tolist() == [[2.5, 3.5, 4.5], [5, 7, 9]]
    assert (heat.get_xlabel(), heat.get_ylabel()) == ("sides", "dice")
    assert texts(heat.texts) == ["2.5", "3.5", "4.5", "5", "7", "9"]
    lines = chart(table, kind="lines", measure="mean")
    assert [list(line.get_ydata()) for line in lines.lines] == [[2.5, 5], [3.5, 7], [4.5, 9]]
    named = chart(sweep(lambda die: die, "median", die=[d4, d8]))
    assert (texts(named.get_xticklabels()), named.get_ylabel()) == (["d4", "d8"], "median")


def test_tunings_and_simulations():
    ranking = chart(tune(total, mean=6, dice=[1, 2]))
    assert texts(ranking.get_yticklabels()) == ["dice=2", "dice=1"]
    assert list(ranking.lines[0].get_xdata()) == [7, 3.5]
    seats, bots = chart(simulate(Highest, games=4, seed=1, bots=["low", "high"])).figure.axes
    assert [bar.get_width() for bar in (*seats.patches, *bots.patches)] == [0.5, 0.5, 0, 1]
    assert "simulated" in bots.get_xlabel()


def test_a_tuning_says_what_its_figures_are():
    assert chart(tune(blow, "hit", chance=0.5, target=[3, 4])).get_xlabel() == "chance of hit"
    assert chart(tune(blow, mean=4, target=[3, 4])).get_xlabel() == "mean damage"


@pytest.mark.parametrize("count", [2, 5, 6])
def test_the_key_covers_no_level_bar_and_no_label(count):
    ax = chart({f"coin {number}": Die(["heads", "tails"]) for number in range(count)})
    ax.figure.draw_without_rendering()
    key = ax.get_legend().get_window_extent()
    others = [*ax.patches, *ax.texts, *ax.get_xticklabels(), ax.xaxis.label]
    assert not [other for other in others if key.overlaps(other.get_window_extent())]
    assert ax.figure.bbox.contains(*key.min)
    assert ax.figure.bbox.contains(*key.max)


@pytest.mark.parametrize(("measure", "end", "text"), [(">=1", -1, "100.0%"), (">=99", 0, "0.0%")])
def test_no_scale_shows_an_impossible_chance(measure, end, text):
    heat = chart(sweep(total, measure, dice=[1, 2], sides=[4, 6]))
    assert heat.images[0].get_clim() == (0, 1)
    ranking = chart(tune(total, measure, chance=abs(end), dice=[1, 2]))
    assert list(filter(None, texts(ranking.get_xticklabels())))[end] == text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: chart(), "Give something to chart"),
        (lambda: chart(d6, output="odds.txt"), "ends in .png"),
        (lambda: chart(d6, output="no/such/odds.png"), "no folder no/such"),
        (lambda: chart(d6, output=3), "output is a path"),
        (lambda: chart(d6, ax=3), "must be matplotlib axes"),
        (lambda: chart(d6, kind="atleast"), "Did you mean 'at_least'"),
        (lambda: chart(Die("ab"), kind="at_least"), "needs numbers"),
        (lambda: chart(constant(10**400)), "too large to draw"),
        (lambda: chart([d4] * 25), "24 series"),
        (lambda: chart(blow(4), ax=Figure().add_subplot()), "needs 3 panels"),
        (lambda: chart(sweep(d6)), "this sweep has 0"),
        (lambda: chart(sweep(d6), d6), "by itself"),
        (lambda: chart(sweep(total, dice=[1]), kind="heat_map"), "needs two parameters"),
        (lambda: chart(sweep(total, dice=[1]), measure="man"), "Did you mean 'mean'"),
        (lambda: chart(tune(total, mean=1, dice=[1]), kind="lines"), "takes no kind"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((InvalidType, InvalidValue), match=message):
        call()


def test_without_matplotlib_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingExtra, match=r"pip install '\.\[plot\]'"):
        chart(d6)
