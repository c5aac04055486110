import pickle

import attrs
import pytest

from tabledice import constant
from tabledice.errors import LawBroken
from tabledice.games.john import John
from tabledice.play import Action, Event, Game, Result, Step, action, event, require
from tabledice.testing import Unreached, check_game


@attrs.frozen
class Hill:
    height: int = 30
    has_lift: bool = False


@attrs.frozen
class Climb:
    hill: Hill
    players: tuple[str, ...] = ("Ann",)
    steps: int = 0


@event("The lift goes up.")
class Lifted(Event):
    pass


@action("Walk")
class Walk(Action[Climb]):
    def effect(self, state, player):
        return Step(attrs.evolve(state, steps=state.steps + 1))


@action("Ride")
class Ride(Action[Climb]):
    def effect(self, state, player):
        require(state.hill.has_lift, "There is no lift.")
        return Step(attrs.evolve(state, steps=1000), [Lifted()])


class Climbing(Game[Hill, Climb]):
    name = "climbing"
    actions = (Walk, Ride)
    events = (Lifted,)
    endings = ("on foot", "by lift")

    def start(self, setup):
        return constant(Step(Climb(setup)))

    def result(self, state):
        way = "by lift" if state.steps == 1000 else "on foot"
        return Result(["Ann"], f"Up {way}.") if state.steps >= state.hill.height else None


class WithLift(Climbing):
    other_examples = (Hill(has_lift=True),)


class Endless(Climbing):
    endings = ()


def unreached(game, *setup, **options):
    with pytest.warns(Unreached) as caught:
        check_game(game, *setup, **options)
    (warning,) = caught
    assert warning.filename == __file__
    return warning.message


def test_it_plays_past_max_actions_and_names_what_it_never_met():
    found = unreached(Climbing(), games=1, max_actions=5)
    assert (found.actions, found.events, found.endings) == (("Ride",), ("Lifted",), ("by lift",))
    assert str(pickle.loads(pickle.dumps(found))).startswith(
        "Checking climbing never reached the action Ride; the event Lifted; the ending 'by lift'."
    )


def test_it_says_when_no_game_ended():
    assert "; an ending." in str(unreached(Endless(), Hill(500), games=1, max_actions=2))


def test_a_short_check_of_a_long_game_says_so():
    found = unreached(John(), John().example(), games=1, max_actions=1)
    assert {"Injure", "WriteAmbitions"} <= set(found.actions)


@pytest.mark.filterwarnings("error")
def test_other_examples_reach_the_rest():
    check_game(WithLift(), games=1, max_actions=5)


def test_other_examples_are_left_alone_when_a_setup_is_given():
    assert unreached(WithLift(), Hill(3), games=1).actions == ("Ride",)


def test_a_fault_that_lies_deep_is_checked_where_it_is_found():
    class StrangerAtTheTop(Climbing):
        def result(self, state):
            return super().result(state) and Result(["Eve"], "Up on foot.")

    with pytest.raises(LawBroken, match="the winners are players"):
        check_game(StrangerAtTheTop(), games=1, max_actions=5)


def test_a_fault_names_the_example_that_it_came_from():
    class Unlisted(WithLift):
        events = ()

    with pytest.raises(LawBroken, match=r"In climbing from other_examples\[0\] with the seed"):
        check_game(Unlisted(), games=1, max_actions=9)
