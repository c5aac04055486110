"""Each game here leaks a secret in one way, which `check_game` must find."""

from typing import Annotated

import attrs
import pytest

from tabledice import constant, d6
from tabledice.errors import LawBroken
from tabledice.games.exterminate import Exterminate
from tabledice.games.fourx.frag import Frag
from tabledice.play import (
    HIDDEN,
    Action,
    Advice,
    Ask,
    Between,
    Event,
    Game,
    Masked,
    Result,
    Secret,
    Step,
    Text,
    action,
    event,
    known,
    require,
    secretly,
)
from tabledice.testing import check_game
from tests.compatibility.fists import Fists
from tests.liars_dice import Call, LiarsDice, Raised, Setup, State
from tests.play.games import Cards


def caught(game, words, setup=None):
    with pytest.raises(LawBroken, match=words):
        check_game(game, setup, games=4, max_actions=12)


def showing_all(game):
    return type("Open", (game,), {"view": lambda self, state, player: state})()


@pytest.mark.parametrize("game", [LiarsDice, Exterminate, Frag, Cards, Fists])
def test_a_view_that_hides_nothing(game):
    caught(showing_all(game), r"another player's secret look the same|secretly\(\) do not show")


@pytest.mark.parametrize("game", [LiarsDice, Cards])
def test_a_view_that_hides_only_from_onlookers(game):
    class Friendly(game):
        def view(self, state, player):
            return state if player else super().view(state, player)

    caught(Friendly(), "another player's secret look the same")


@attrs.frozen
class Unmarked(State):
    cups: tuple[tuple[int, ...], ...] = ()


class ForgetsTheMark(LiarsDice, Game[Setup, Unmarked]):
    def start(self, setup):
        def unmark(step):
            return Step(Unmarked(**attrs.asdict(step.state, recurse=False)))

        return super().start(setup).map(unmark)


def test_a_secret_with_no_mark():
    caught(ForgetsTheMark(), r"They show in cups\.\d.*Mark that field Secret")


def sixes(state, seat=1):
    """Peeks at a cup, and makes do where it is masked."""
    cup = state.cups[seat]
    return 0 if isinstance(cup, Masked) else cup.count(6)


def with_bids(change):
    """Liar's Dice in which `change(state, player, step)` has the last word on each bid."""

    class Changed(LiarsDice):
        def apply(self, state, player, action):
            effect = super().apply(state, player, action)
            return effect.map(lambda s: change(state, player, s)) if action != Call() else effect

    return Changed()


class CountsSixes(LiarsDice):
    def view(self, state, player):
        view = super().view(state, player)
        return attrs.evolve(view, held=(5, 6)) if sixes(state) else view


def test_a_view_that_tells_something_about_a_secret():
    caught(CountsSixes(), "They show in held|another player's secret")


def test_a_log_that_tells_a_players_own_secret():
    def boast(state, player, step):
        own = sixes(state, state.players.index(player))
        return Step(step.state, [Raised(player, (own, 6))])

    caught(with_bids(boast), "can tell by their log")


def test_a_state_that_takes_in_a_secret_later():
    def skip(state, player, step):
        lucky = sixes(state, state.players.index(player))
        return Step(attrs.evolve(step.state, order=state.order), step.events) if lucky else step

    caught(with_bids(skip), "can tell by their view")


class ListsByTheCups(LiarsDice):
    def legal_actions(self, state, player):
        actions = super().legal_actions(state, player)
        return actions[::-1] if sixes(state) else actions


def test_legal_actions():
    caught(ListsByTheCups(), "Ann.* legal actions")


class RefusesByTheCups(LiarsDice):
    def apply(self, state, player, action):
        require(player == state.order[0], f"Wait, and fear {sixes(state, 0)} sixes.")
        return super().apply(state, player, action)


def test_errors():
    caught(RefusesByTheCups(), "from Bo depends on a secret|Bo can tell by their errors")


class Remembers(LiarsDice):
    """Previews and advice are given only a view, so to leak they must keep what lay behind it."""

    def view(self, state, player):
        if HIDDEN not in state.cups:
            self.behind = state
        return super().view(state, player)


class AdvisesByTheCups(Remembers):
    def advice(self, view, player, actions):
        return Advice(actions[0], f"The cups hold {self.behind.cups}.")


def test_advice():
    caught(AdvisesByTheCups(), "can tell by their advice")


class PreviewsByTheCups(Remembers):
    def apply(self, state, player, action):
        effect = super().apply(state, player, action)
        if HIDDEN not in state.cups or action == Call():
            return effect
        odd = d6.map(lambda face: face <= sum(map(sum, self.behind.cups)) % 6)
        return odd.then(lambda is_odd: constant(Step(state)) if is_odd else effect)


def test_previews():
    caught(PreviewsByTheCups(), "can tell by their previews")


@attrs.frozen
class Table:
    players: tuple[str, ...] = ("Ann", "Bo")


@attrs.frozen
class Box:
    players: tuple[str, ...]
    inside: Annotated[int | str | Masked | None, Secret(None, until="opened")] = None
    opened: bool = False


@event("{words}")
class Heard(Event):
    words: str


@action("Open the box")
class Open(Action[Box]):
    def effect(self, state, player):
        require(state.inside is not None, "It is empty.")
        return Step(attrs.evolve(state, opened=True), [Heard(f"{known(state.inside)}!")])


class Boxed(Game[Table, Box]):
    name = "boxed"
    actions = (Open,)
    events = (Heard,)

    def start(self, setup):
        return secretly(d6).map(lambda face: Step(Box(setup.players, face)))

    def result(self, state):
        return Result((), "It is open.") if state.opened else None


def rattling(test):
    @action("Rattle the box")
    class Rattle(Action[Box]):
        def effect(self, state, player):
            return Step(state, [Heard("Clonk." if test(state.inside) else "Clink.")])

    return type("Rattled", (Boxed,), {"actions": (Rattle, Open)})()


@pytest.mark.parametrize(
    "test",
    [
        lambda inside: inside == 3,
        lambda inside: inside != 3,
        lambda inside: inside in (1, 2),
        lambda inside: (inside, 1) == (3, 1),
        lambda inside: [1, 2].count(inside),
        lambda inside: inside == 99,  # No game ever shows the difference.
    ],
)
def test_a_rule_that_compares_a_masked_value(test):
    caught(rattling(test), r"A comparison of HIDDEN with a value decides Rattle\(\)")


@pytest.mark.parametrize("test", [{1, 2}.__contains__, {6: True}.get])
def test_a_rule_that_looks_up_a_masked_value(test):
    caught(rattling(test), r"Rattle\(\) goes otherwise on \w+'s view")


def test_a_rule_that_orders_a_secret_without_known():
    caught(rattling(lambda inside: inside > 3), "uses a secret without it")


def test_equality_with_hidden_is_plainly_false_outside_a_check():
    assert (HIDDEN == 3, HIDDEN != 3, HIDDEN in (1, 2), HIDDEN in {HIDDEN}) == (0, 1, 0, 1)


@action("Fill the box")
class PutNumber(Action[Box]):
    sealed = True
    what: Annotated[int, Between(1, 1000), Ask("What?")] = 1000

    def effect(self, state, player):
        require(state.inside is None, "It is full.")
        return Step(attrs.evolve(state, inside=self.what), [Heard(f"In goes {self.what}.")])


@action("Fill the box")
class PutWords(PutNumber):
    what: Annotated[Text, Ask("What?")] = "a hat"


@action("Fill the box {gently:gently|roughly}")
class PutSomehow(PutWords):
    gently: bool = False


@action("Say what is in the box")
class NeverPuts(PutWords):
    def effect(self, state, player):
        require(state.inside is None, "It is full.")
        return Step(attrs.evolve(state, inside=1), [Heard(self.what)])


@pytest.mark.parametrize("put", [PutNumber, PutWords, PutSomehow, NeverPuts])
def test_a_sealed_blank_that_is_told(put):
    class Told(Boxed):
        actions = (put, Open)

        def start(self, setup):
            return constant(Step(Box(setup.players)))

    caught(Told(), "An onlooker can tell Ann's .*what=(999|'not a hat')")


@pytest.mark.filterwarnings("error")
def test_the_games_that_those_spoil_are_sound():
    check_game(Boxed())
    check_game(Remembers(), games=2, max_actions=12)
