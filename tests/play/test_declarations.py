"""Secrets marked on fields, sentences, and legal actions that follow from the rules."""

import enum
from typing import Annotated, Literal, NamedTuple

import attrs
import pytest

from tabledice import constant, d6, mechanic
from tabledice.errors import IllegalAction, InvalidType
from tabledice.play import (
    HIDDEN,
    Action,
    Ask,
    Between,
    Event,
    Game,
    Masked,
    Secret,
    Session,
    Step,
    Text,
    action,
    event,
    known,
    require,
)


@attrs.frozen
class Table:
    pass


class Note(NamedTuple):
    words: str
    author: str | Masked


WARNING = Note("Run.", "Cy")


@attrs.frozen(slots=False)
class Hand:
    name: str
    card: Annotated[int | Masked | None, Secret("name", until="shown")]


@attrs.frozen
class Deal:
    players: tuple[str, ...] = ("Ann", "Bo", "Cy", "GM")
    hands: tuple[Hand, ...] = (Hand("Ann", 1), Hand("Bo", None))
    bets: tuple[Annotated[int | Masked, Secret("players")], ...] = (7, 8)
    deck: Annotated[tuple[int, ...] | Masked, Secret(None)] = (4, 5)
    plot: Annotated[str | Masked, Secret("plotters", referee=True)] = "coup"
    note: Annotated[Note, Secret(None, part="author")] = WARNING
    shown: bool = False
    peeks: int = 0

    @property
    def plotters(self):
        return ("Ann", "Cy")


def game_of(*kinds, first=None):
    class Made(Game[Table, Deal]):
        name, referee, actions, events = "made", "GM", kinds, ()

        def start(self, setup):
            return constant(Step(first or Deal()))

        def result(self, state):
            return None

    return Made()


@pytest.mark.parametrize(
    ("player", "card", "bets", "plot"),
    [
        ("Ann", 1, (7, HIDDEN), "coup"),
        ("Bo", HIDDEN, (HIDDEN, 8), HIDDEN),
        ("Cy", HIDDEN, (HIDDEN, HIDDEN), "coup"),
        ("GM", HIDDEN, (HIDDEN, HIDDEN), "coup"),
        (None, HIDDEN, (HIDDEN, HIDDEN), HIDDEN),
    ],
)
def test_each_mark_shows_its_field_to_the_right_players(player, card, bets, plot):
    hands = (Hand("Ann", card), Hand("Bo", None))
    seen = Deal(hands=hands, bets=bets, deck=HIDDEN, plot=plot, note=Note("Run.", HIDDEN))
    assert game_of().view(Deal(), player) == seen


def test_until_is_found_on_a_record_further_out():
    assert game_of().view(Deal(shown=True), None).hands[0].card == 1


def test_a_list_or_a_dict_where_a_tuple_belongs_still_hides_its_secrets():
    view = game_of().view(Deal(hands={"Ann": [Hand("Ann", 1)]}, bets=[7, 8]), "Bo")
    assert (view.hands, view.bets) == ({"Ann": [Hand("Ann", HIDDEN)]}, (HIDDEN, 8))


@attrs.frozen
class Misspelt:
    card: Annotated[int | Masked, Secret("onwer")] = 1


@attrs.frozen
class NamesAMethod:
    card: Annotated[int | Masked, Secret("owner")] = 1

    def owner(self):
        return "Ann"


@attrs.frozen
class TooDeep:
    cards: tuple[tuple[Annotated[int | Masked, Secret(None)], ...], ...] = ((1,),)


@attrs.frozen
class Unreadable:
    card: "Annotated[Nowhere, Secret(None)]" = 1  # noqa: F821


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (Misspelt(), "'onwer', which is not an attribute of Misspelt"),
        (NamesAMethod(), "Make that a property"),
        (TooDeep(), "Put the Secret of TooDeep.cards on the whole field"),
        (Unreadable(), "Nowhere"),
    ],
)
def test_a_mark_that_cannot_work_is_refused_and_shows_nothing(state, words):
    with pytest.raises(InvalidType, match=words):
        game_of().view(state, "Bo")


@pytest.mark.parametrize(
    ("sentence", "value", "told"),
    [
        ("{it}!", ("Ada", "Ben", "Cy"), "Ada, Ben and Cy!"),
        ("{it[1]}", (3, 4), "4"),
        ("{it:Life/Lives}", 1, "1 Life"),
        ("{it:Life/Lives}", 2, "2 Lives"),
        ("{it:Life/Lives}", HIDDEN, "(hidden)"),
        ("{it:wins|loses}", False, "loses"),
        ("{it:.1f}", 0.25, "0.2"),
        ("A bid[ of {it}].", 0, "A bid of 0."),
        *[("A bid[ of {it}].", nothing, "A bid.") for nothing in (HIDDEN, None, False, "", ())],
        ("Said: {it}", "[{it.__class__}]", "Said: [{it.__class__}]"),
        ("{{{it}}}", 1, "{1}"),
        ("{{braces}}", 1, "{braces}"),
        ("[Aside] {it}", 1, "[Aside] 1"),
    ],
)
def test_sentences(sentence, value, told):
    @event(sentence)
    class Told(Event):
        it: object

    assert str(Told(value)) == told


@pytest.mark.parametrize(
    ("decorate", "base", "words"),
    [
        (event("{plaeyr} passes."), Event, "no field 'plaeyr'.*'player'"),
        (event("Passes.", gist="{who}"), Event, "no field 'who'"),
        (event("Passes."), Action, r"Write class Passed\(Event\)"),
        (action("Pass"), Event, r"Write class Passed\(Action\)"),
        (event, Event, "Give @event its sentence"),
        (action, Action, "Give @action its label"),
    ],
)
def test_a_wrong_sentence_is_refused_where_it_is_written(decorate, base, words):
    with pytest.raises(InvalidType, match=words):

        @decorate
        class Passed(base):
            player: str


class Suit(enum.Enum):
    RED = "red"
    BLACK = "black"


@action("Play {suit} {rank} {how} {doubled}")
class Play(Action[Deal]):
    suit: Suit
    rank: Annotated[int, Between(1, 3)] | None
    how: Literal["up", "down"]
    doubled: bool
    words: Annotated[Text, Ask("Say")] = "there"

    def effect(self, state, player):
        require(player == "Ann", "It is Ann's turn.")
        require(self.rank != 2 and not self.doubled, "Not that.")
        return thrown(state, self.how)


@mechanic
def thrown(roll, state, how):
    require(how == "up", "Face up only.")
    roll(d6)
    return Step(state)


def test_every_way_to_fill_an_action_is_tried_against_its_rules():
    session = Session(game_of(Play))
    expected = [Play(suit, rank, "up", False) for suit in Suit for rank in (1, 3, None)]
    assert list(session.legal_actions("Ann")) == expected
    assert session.to_act() == ("Ann",)
    with pytest.raises(IllegalAction, match="Face up only"):
        session.act("Ann", Play(Suit.RED, 1, "down", False))


@action("Name {who}")
class Accuse(Action[Deal]):
    who: str


@action("Guess {number}")
class Guess(Action[Deal]):
    number: Annotated[int, Between(0, 10_000)]


@pytest.mark.parametrize(
    ("kind", "words"), [(Accuse, "Accuse.who cannot be listed"), (Guess, "over 10,000 ways")]
)
def test_actions_that_cannot_be_listed_ask_for_candidates(kind, words):
    with pytest.raises(InvalidType, match=f"{words}.*candidates"):
        Session(game_of(kind)).legal_actions("Ann")


@action("Peek {really}")
class Peek(Action[Deal]):
    really: bool

    def effect(self, state, player):
        return Step(attrs.evolve(state, peeks=known(state.deck)[0] if self.really else 1))


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_only_an_action_that_read_a_secret_cannot_be_undone(is_reloaded):
    session = Session(game_of(Peek))
    session.act("Bo", Peek(True))
    session.act("Bo", Peek(False))
    if is_reloaded:
        session = Session.from_json(session.game, session.to_json())
    session.undo()
    with pytest.raises(IllegalAction, match="revealed a secret"):
        session.undo()


def test_the_defaults_say_what_they_need():
    class Bare(Game[Hand, Table]):
        name, actions, events = "bare", (), ()
        start = result = None

    with pytest.raises(InvalidType, match=r"Bare needs an example\(\) method: name"):
        Bare().example()
    with pytest.raises(InvalidType, match="Give Table a field players"):
        Bare().players(Table())
