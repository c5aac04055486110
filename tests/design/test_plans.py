from fractions import Fraction

import pytest

import tabledice as td
from tabledice.design import approximate, chart, sampled, sweep, tune
from tests.choosing import climb, duel, pair, reach, throws


def column(table, name):
    return [row[name] for row in table.exact]


def test_open_choices_are_made_for_the_mechanics_own_value():
    table = sweep(throws, left=[0, 1, 2])
    assert column(table, "mean") == [Fraction(7, 2), Fraction(17, 4), Fraction(14, 3)]
    assert "Choices are made for the highest mean value." in table.notes
    # A 4 or a 5 is kept, so a 6 comes at once, or after a 1, 2 or 3.
    assert column(sweep(throws, ">=6", left=[1]), "value>=6") == [Fraction(1, 4)]
    (row,) = sweep(throws, sampled(rolls=500, seed=1), left=[1]).rows
    assert abs(row["mean"] - 4.25) < 2 * row["margin(mean)"]


def test_a_plan_is_measured_by_its_value():
    assert column(sweep(reach, target=[5, 6]), "chance") == [Fraction(5, 9), Fraction(11, 36)]
    assert tune(reach, chance=0.55, target=range(1, 7)).best == {"target": 5}


def test_the_quickest_play_is_not_cut():
    def quickest(top):
        return td.solve(climb(top).rounds(), minimize=True)

    assert column(sweep(quickest, "mean", top=[1, 4]), "mean") == [1, 2]


@pytest.mark.parametrize("measure", ["expected_rounds", approximate("expected_rounds")])
def test_the_length_of_a_loop_with_choices_needs_a_plan(measure):
    for subject in (climb, lambda top: td.solve(climb(top))):
        with pytest.raises(ValueError, match="quickest play"):
            sweep(subject, measure, top=[2])


def test_a_value_that_is_no_score_needs_a_plan():
    with pytest.raises(TypeError, match="return that plan"):
        sweep(pair)


def texts(artists):
    return [artist.get_text().strip() for artist in artists]


def test_two_numbers_are_a_map():
    ax = chart(td.solve(throws(2)).table())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("left", "face")
    assert texts(ax.get_legend().texts) == ["again", "keep"]
    assert ax.images[0].get_array().T.tolist() == [[0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 1, 1]]


def test_one_number_is_bars_of_the_cost():
    ax = chart(td.solve(throws(1)).table())
    assert [bar.get_height() for bar in ax.patches] == [2.5, 1.5, 0.5, 0.5, 1.5, 2.5]


def test_each_choice_gets_a_panel():
    axes = chart(td.solve(duel(), player="Ada").table()).figure.axes
    assert [ax.get_title() for ax in axes] == ["duel", "duel (2)"]


def sums(*dice):
    @td.mechanic
    def bet(roll, a, b, c):
        return roll.choose([False, True]) == (a + b + c) % 2

    return td.solve(td.together(*dice).then(lambda faces: bet(*faces))).table()


def test_a_third_fact_with_few_values_gets_panels():
    axes = chart(sums(td.d4, td.d(2), td.d4)).figure.axes
    assert [ax.get_title() for ax in axes] == ["b = 1", "b = 2"]


def test_what_cannot_be_drawn_says_why():
    @td.mechanic
    def name(roll):
        faces = roll(td.pool(3, td.d6).faces())
        return roll.choose([0, 1]) == sum(faces) % 2

    for table, why in (
        (sums(td.d8, td.d8, td.d8), r"where\(a=1\)"),
        (td.solve(td.d6).table(), "makes no choice"),
        (td.solve(name()).table(), "56 values are too many"),
    ):
        with pytest.raises(ValueError, match=why):
            chart(table)
