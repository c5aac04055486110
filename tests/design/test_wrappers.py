"""sampled, approximate, maximize and minimize."""

import json
import math
from fractions import Fraction

import pytest

from tabledice import Die, Limits, constant, d6, d20, repeat
from tabledice.design import approximate, compare, maximize, minimize, sampled, sweep, tune
from tabledice.errors import InvalidType, InvalidValue, LimitExceeded
from tests.design.subjects import blow, total


def gamble(stake):
    """Wins the stake if a d20 beats it: the mean is stake * (20 - stake) / 20."""
    return d20.map(lambda face: stake * (face > stake))


def test_the_highest_and_the_lowest():
    highest = tune(gamble, maximize(), stake=range(1, 20), top=3)
    assert [row["stake"] for row in highest.exact] == [10, 9, 11]
    assert (highest.wanted, highest.exact[1]["off by"]) == (5, Fraction(-1, 20))
    assert highest.title == "gamble: highest mean"
    assert tune(blow, minimize("hit"), target=[2, 6, 4]).best == {"target": 6}
    assert tune(total, minimize("stdev"), dice=[3, 2], sides=[4, 6]).best == {"dice": 2, "sides": 4}


def test_sampling_answers_what_is_too_large_to_count():
    limits = Limits(outcomes=20)
    with pytest.raises(LimitExceeded):
        sweep(total, dice=[10], limits=limits)
    table = sweep(total, sampled(rolls=400, seed=1), dice=[10], limits=limits)
    (row,) = table.rows
    assert abs(row["mean"] - 35) < 2 * row["margin(mean)"]
    assert row["margin(mean)"] == pytest.approx(1.96 * math.sqrt(10 * 35 / 12 / 400), rel=0.15)
    assert "+/- 0.5" in str(table)
    assert "Sampled from 400 rolls at each setting, with seed 1" in str(table)
    assert table.to_csv().startswith("dice,mean,margin(mean)")
    assert json.loads(table.to_json())["margins"] == table.margins


@pytest.mark.parametrize("measure", [">=15", "mean", "median", "variance", "stdev"])
def test_a_margin_holds_the_truth_about_19_times_in_20(measure):
    ((name, truth),) = sweep(total(3), measure).exact[0].items()
    tables = [sweep(total(3), sampled(measure, rolls=150, seed=seed)) for seed in range(60)]
    assert sum(abs(t.exact[0][name] - truth) <= t.margins[0][name] for t in tables) >= 52
    assert max(table.margins[0][name] for table in tables) < truth


def test_a_reported_seed_repeats_the_table_however_the_work_is_shared():
    table = sweep(total, sampled(rolls=30), dice=[1, 2])
    seed = int(table.notes[-1].split("seed ")[1].split(".")[0])
    assert sweep(total, sampled(rolls=30, seed=seed), dice=[1, 2], workers=2) == table


def test_exact_and_sampled_columns_side_by_side():
    measures = {"true": "hit", "seen": sampled(["hit", "max(damage)"], rolls=200, seed=2)}
    table = sweep(blow, measures, target=[4])
    assert table.measures == ("true", "seen hit", "seen max(damage)")
    assert (table.exact[0]["true"], table.exact[0]["seen max(damage)"]) == (Fraction(1, 2), 6)
    assert list(table.margins[0]) == ["seen hit", "seen max(damage)"]
    assert "seen max(damage) is that of the sample, and has no margin." in table.notes


def test_what_was_never_seen_still_has_a_margin():
    table = sweep(lambda face: Die([face]), sampled(rolls=100, seed=1), face=["a", "b"])
    assert table.exact[0]["value=b"] == 0
    assert table.margins[0]["value=b"] == pytest.approx(1.96**2 / (100 + 1.96**2), rel=1e-3)
    assert "3 +/- 0" in str(sweep(constant(3), sampled(rolls=10, seed=1)))


def wait(face):
    """Throws a d6 until it shows `face` or more, which takes 6 / (7 - face) rounds."""
    return repeat(0, lambda _: d6, until=lambda shown: shown >= face)


@pytest.mark.parametrize(("measure", "figure"), [("mean", 5), ("expected_rounds", 2)])
def test_a_loop_in_floats_or_sampled(measure, figure):
    floats = sweep(wait, approximate(measure), face=[4])
    assert floats.rows[0][measure] == pytest.approx(figure, abs=1e-9)
    assert "approximate" in floats.notes[-1]
    (row,) = sweep(wait, sampled(measure, rolls=500, seed=1), face=[4]).rows
    assert abs(row[measure] - figure) < 2 * row[f"margin({measure})"] < 0.3


def test_a_sampled_tuning_says_when_the_winner_is_in_doubt():
    def doubts(stakes):
        found = tune(gamble, maximize(sampled(rolls=300, seed=1)), stake=stakes)
        return any("may be as good as the first" in note for note in found.notes)

    assert doubts([9, 10, 11])
    assert not doubts([1, 10])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sampled(rolls=1), "rolls"),
        (lambda: sampled(seed=1.5), "seed"),
        (lambda: sampled(approximate()), "once, and not in both"),
        (lambda: maximize(minimize()), "once, and not in both"),
        (lambda: sweep(total, maximize(), dice=[1]), "A sweep shows every setting"),
        (lambda: tune(total, maximize(), mean=3, dice=[1]), "one thing to aim for"),
        (lambda: tune(blow, maximize(), target=[1]), "Say which measure to tune: hit, damage"),
        (lambda: compare(d6, d20, measure=sampled()), "Only sweep"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((InvalidType, InvalidValue), match=message):
        call()
