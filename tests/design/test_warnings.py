import json

import attrs
import pytest

from tabledice import constant
from tabledice.design import simulate
from tabledice.errors import InvalidValue
from tabledice.play import Action, Event, Game, Result, Step, action, event, require


@attrs.frozen
class Table:
    players: tuple[str, ...] = ("Ann", "Bo", "Cy")
    together: bool = False
    fragile: bool = False


@attrs.frozen
class Cake:
    table: Table
    players: tuple[str, ...]
    taken_by: str | None = None
    waits: int = 0


@event("The cake is served.")
class Served(Event):
    pass


@event("The cake is gone.")
class Gone(Event):
    pass


@action("Wait")
class Wait(Action[Cake]):
    def effect(self, state, player):
        return Step(attrs.evolve(state, waits=state.waits + 1))


@action("Grab")
class Grab(Action[Cake]):
    def effect(self, state, player):
        require(state.taken_by is None, "It is gone.")
        return Step(attrs.evolve(state, taken_by=player), [Gone()])


def polite(turn):
    return Wait()


def greedy(turn):
    return Grab()


class Tea(Game[Table, Cake]):
    """Whoever grabs the cake wins, but the default bot never does."""

    name = "tea"
    actions = (Wait, Grab)
    events = (Served, Gone)
    bots = {"polite": polite, "greedy": greedy}  # noqa: RUF012

    def start(self, setup):
        return constant(Step(Cake(setup, setup.players), [Served()]))

    def result(self, state):
        if state.taken_by and state.table.fragile:
            raise InvalidValue("The plate broke.")
        if state.taken_by:
            return Result(state.players if state.table.together else (state.taken_by,), "Eaten.")
        return Result((), "It went stale.") if state.waits == 20 else None


def of_random_play(setup=None, **options):
    warnings = simulate(Tea, setup, seed=1, **options).warnings
    return [warning for warning in warnings if warning.startswith("Random play won")]


def test_rules_that_never_came_into_play_are_named_in_every_form_of_the_report():
    report = simulate(Tea, games=3, seed=1)
    (warning,) = report.warnings
    assert warning.endswith(": the action Grab; the event Gone.")
    assert "Warning: Some rules never came into play" in str(report)
    assert json.loads(report.to_json())["warnings"] == [warning]


def test_a_rule_that_any_game_reaches_is_not_named():
    assert simulate(Tea, games=30, seed=1, bots=["polite", "greedy"]).warnings == ()


def test_random_play_that_beats_the_bots_beside_it_is_reported():
    (warning,) = of_random_play(games=30, bots=["polite", "polite", "random"])
    assert "of its 30 games" in warning


def test_the_default_bots_are_tried_against_random_play_in_games_that_change_no_figure():
    tried, plain = (simulate(Tea, games=150, seed=1, bots=bots) for bots in (None, "polite"))
    assert "of 15 games more, in which it took one seat" in tried.warnings[1]
    assert (tried.rows, tried.warnings[:1]) == (plain.rows, plain.warnings)


@pytest.mark.parametrize(
    ("setup", "bots"),
    [
        (Table(), ["greedy", "greedy", "random"]),
        (Table(), "random"),
        (Table(tuple("ABCDEF")), ["greedy", *["random"] * 5]),
        (Table(together=True), ["polite", "random"]),
        (Table(("Ann",)), None),
        (Table(fragile=True), None),
    ],
    ids=["loses", "has no rival", "has most seats", "shares", "plays alone", "breaks the game"],
)
def test_other_random_play_is_no_cause_for_a_warning(setup, bots):
    assert of_random_play(setup, games=100, bots=bots) == []
