"""Choices when rolled, and when a policy makes them."""

import pickle
from enum import Enum
from fractions import Fraction

import pytest

import tabledice as td
from tabledice import d, d6, pool
from tabledice.errors import ImpureProcedure, InvalidType, InvalidValue
from tests.engine.brute import counted_odds, rolled_odds


@td.mechanic
def throws(roll, left):
    face = roll(d6)
    if left and roll.choose(["keep", "again"], "after a throw") == "again":
        return roll(throws(left - 1))
    return face


@td.mechanic
def asks(roll, options, label=None, by=None):
    return roll.choose(options, label, by=by)


def keep_fives(decision):
    return "keep" if decision.rolled[-1] >= 5 else "again"


class Stance(Enum):
    BOLD = "bold"
    WARY = "wary"


def test_choices_are_answered_recorded_and_replayed():
    roll = throws(2).roll(faces=[4, 6], choices=["again", "keep"])
    assert (roll.value, roll.choices) == (6, ("again", "keep"))
    assert throws(2).roll(faces=roll.faces, choices=roll.choices) == roll
    assert td.Roll.from_json(roll.to_json()) == pickle.loads(pickle.dumps(roll)) == roll
    assert td.Roll.from_json(roll.to_json()).choices == roll.choices
    assert "again" in str(roll)
    assert "again" in repr(roll)
    assert [term.kind for term in roll.terms[0].terms] == ["dice", "choice", "procedure"]


def test_rolls_that_differ_only_in_a_choice_are_not_equal():
    mechanic = asks([1, 2]).map(bool)
    assert mechanic.roll(choices=[1]) != mechanic.roll(choices=[2])


def test_too_few_answers_say_what_is_asked():
    with pytest.raises(td.ChoiceNeeded, match=r"from 'Ada' for 'bid'.*1, 2") as needed:
        asks([1, 2], "bid", "Ada").roll()
    again = pickle.loads(pickle.dumps(needed.value))
    assert (again.options, again.label, again.by) == ((1, 2), "bid", "Ada")


@pytest.mark.parametrize(
    ("options", "answer", "chosen"),
    [
        (list(Stance), "wary", Stance.WARY),
        ([(1, 2), (3,)], [1, 2], (1, 2)),
        ([Fraction(1, 2), 2], "1/2", Fraction(1, 2)),
        ([None, 0], None, None),
        ({3, 1, 2}, 1, 1),
    ],
)
def test_an_answer_is_a_value_or_its_json_form(options, answer, chosen):
    assert asks(options).roll(choices=[answer]).value == chosen


@pytest.mark.parametrize(
    ("options", "answer"), [(["a", "b"], 0), ([0, 1], True), ([False, True], 1), ([1, 2], "1")]
)
def test_an_answer_that_is_not_an_option(options, answer):
    with pytest.raises(InvalidValue, match=r"Choice number 1 is .*but the options are"):
        asks(options).roll(choices=[answer])
    with pytest.raises(InvalidValue, match="policy's answer"):
        asks(options).played(lambda _: answer).odds()


def test_a_choice_with_one_option_is_neither_asked_nor_recorded():
    assert asks(["only", "only"]).roll().choices == ()
    assert counted_odds(pool(2, asks([3])).sum()) == {6: 1}
    with pytest.raises(InvalidValue, match="single option"):
        asks(["only"]).roll(choices=["only"])


@pytest.mark.parametrize(
    ("mechanic", "error", "words"),
    [
        (asks([], "bid"), InvalidValue, "no options for 'bid'"),
        (asks("ab"), InvalidType, "list of options"),
        (asks(5), InvalidType, "list of options"),
        (asks([1], 2), InvalidType, "as one list"),
        (asks([[1], [2]]), InvalidType, "tuple"),
    ],
)
def test_bad_choices(mechanic, error, words):
    for use in (mechanic.roll, mechanic.odds, lambda: td.solve(mechanic)):
        with pytest.raises(error, match=words):
            use()


def test_answers_are_a_list():
    with pytest.raises(InvalidType, match="choices is a list"):
        throws(1).roll(choices="keep")


def test_odds_with_an_open_choice_say_what_to_use():
    with pytest.raises(InvalidValue, match=r"'after a throw'.*solve\(.*played\("):
        (throws(1) + 1).odds()


@pytest.mark.parametrize(
    "make",
    [
        lambda m: pool(2, m).sum(),
        lambda m: pool(m, d6).sum(),
        lambda m: m.given(td.at_least(2)),
        lambda m: m.reroll(1),
        lambda m: m.explode(6, depth=1),
    ],
)
def test_a_choice_where_none_can_stand(make):
    mechanic = make(throws(1))
    for use in (
        lambda: mechanic.roll(choices=["keep"] * 9),
        mechanic.played(keep_fives).roll,
        mechanic.played(keep_fives).odds,
        mechanic.odds,
        lambda: td.solve(mechanic),
    ):
        with pytest.raises(InvalidValue, match="cannot stand in a pool"):
            use()
    settled = make(throws(1).played(keep_fives))
    assert settled.roll(seed=1).value in settled.odds()


def test_a_policy_counts_as_it_rolls():
    for mechanic in (
        throws(2),
        throws(1) * throws(1).label("x").clamp(2, 5),
        td.repeat(0, lambda n: n + throws(1), times=2),
        td.repeat(0, lambda n: n + throws(1), until=td.at_least(3)).rounds(),
    ):
        played = mechanic.played(keep_fives)
        assert counted_odds(played) == rolled_odds(played)


def test_one_mechanic_under_two_policies():
    shared = throws(1)
    both = td.together(shared.played(lambda _: "keep"), shared.played(keep_fives))
    assert counted_odds(both) == rolled_odds(both)


def test_a_decision_holds_its_situation():
    class Game:
        @td.mechanic
        def turn(self, roll, hand, *rest, stake=3):
            first = roll.choose(["a", "b"])
            return first, roll(d(1)), roll.choose([0]), roll.choose([1, 2], "second", by="Bo")

    seen, game = [], Game()
    played = game.turn("x").played(lambda decision: seen.append(decision) or decision.options[-1])
    played.roll()
    played.odds()
    arguments = {"self": game, "hand": "x", "rest": (), "stake": 3}
    second = td.Decision(
        options=(1, 2), label="second", by="Bo", arguments=arguments, rolled=("b", 1)
    )
    assert seen[:4] == [td.Decision(options=("a", "b"), arguments=arguments), second] * 2


def test_a_policy_for_one_player_leaves_the_rest_open():
    game = td.together(asks([1, 2], by="Ada"), asks([3, 4], by="Bo"))
    half = game.played(lambda decision: decision.options[-1], by="Ada")
    roll = half.roll(choices=[3])
    assert roll.value == roll.choices == (2, 3)
    assert half.roll(faces=roll.faces, choices=roll.choices) == roll
    assert counted_odds(half.played(lambda _: 4)) == {(2, 4): 1}
    assert td.solve(half, lambda pair: pair[1] - pair[0]).value == 2
    with pytest.raises(InvalidValue):
        half.roll(faces=[], choices=[1, 3])


def test_mechanics_can_be_options():
    @td.mechanic
    def either(roll):
        return roll(roll.choose([d6 + 1, d(7)]))

    assert td.solve(either()).value == Fraction(9, 2)
    assert either().roll(faces=[7], choices=[d(7)]).value == 7


def test_a_played_mechanic_pickles_and_prints():
    played = throws(1).played(keep_fives, by="Ada")
    assert repr(played) == "throws(1).played(keep_fives, by='Ada')"
    assert pickle.loads(pickle.dumps(played)).odds() == played.odds()


def test_options_that_change_between_runs_are_caught():
    runs = iter(range(1000))

    @td.mechanic
    def fickle(roll):
        return roll.choose([-1, next(runs)]) > 0

    with pytest.raises(ImpureProcedure):
        td.solve(fickle())
