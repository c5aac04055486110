import attrs
import pytest

import tabledice as td
from tabledice.play import Action, Game, Result, Session, Settings, Step, play_out, secretly
from tabledice.testing import check_mechanic
from tests.choosing import throws


@attrs.frozen
class Rules(Settings):
    settled: bool = False


@attrs.frozen
class Score:
    settled: bool
    points: int = 0


@attrs.frozen
class Throw(Action[Score]):
    def effect(self, state, player):
        dice = td.solve(throws(1)) if state.settled else secretly(throws(1))
        return dice.map(lambda points: Step(attrs.evolve(state, points=points)))


class Solo(Game[Rules, Score]):
    name = "solo"
    actions = (Throw,)
    events = ()

    def example(self):
        return Rules()

    def start(self, setup):
        return td.constant(Step(Score(setup.settled)))

    def players(self, state):
        return ("Ada",)

    def result(self, state):
        return Result(("Ada",), "Thrown.") if state.points else None


def test_an_open_choice_in_a_game_is_refused_and_changes_nothing():
    session = Session(Solo(), Rules(), seed=1)
    for attempt in (
        lambda: session.act("Ada", Throw()),
        lambda: session.act("Ada", Throw(), faces=[]),
        lambda: session.preview("Ada", Throw()),
        lambda: session.outlook("Ada", Throw()),
        lambda: play_out(Solo(), Rules(), seed=1),
    ):
        with pytest.raises(ValueError, match="Make each option an action") as caught:
            attempt()
        assert "again" not in str(caught.value)
    assert session.revision == 0


def test_a_game_may_roll_a_plan():
    session = Session(Solo(), Rules(settled=True), seed=1)
    session.act("Ada", Throw(), faces=[2, 5])
    assert session.view("Ada").points == 5


def test_the_law_of_a_mechanic_is_checked_with_its_choices_made():
    with pytest.raises(ValueError, match=r"check_mechanic\(solve\(mechanic\)\)"):
        check_mechanic(throws(1))
    assert check_mechanic(td.solve(throws(1))) == 0
