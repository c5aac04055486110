import json
import pickle
from fractions import Fraction

import pytest

from tabledice import Limits
from tabledice.errors import (
    DiceNeeded,
    Hidden,
    IllegalAction,
    InvalidType,
    InvalidValue,
    LimitExceeded,
    StaleAction,
)
from tabledice.games.john import Attempt, Bid, CallTest, Eat, John
from tabledice.play import HIDDEN, DiceRequest, Session, Undone, as_data, known
from tests.play.games import Cards, Dealt, Redraw, Say, Scored, Show, Table, Throw


@pytest.fixture
def cards():
    return Session(Cards(), Table(goal=10_000), seed=1)


def last_to_bid():
    session = Session(John())
    session.act("Ada", Bid(3))
    session.act("Ben", Bid(1))
    return session


def throws(session, count):
    return [session.act("Ann", Throw()).events[0].points for _ in range(count)]


def test_a_seed_repeats_a_game_and_each_roll_is_fresh():
    games = [throws(Session(Cards(), {"goal": 999}, seed=seed), 12) for seed in (7, "7", 8)]
    assert games[0] == games[1] != games[2]
    assert len(set(games[0])) > 3


def test_without_a_seed_games_differ():
    first, second = (throws(Session(Cards(), {"goal": 9999}), 40) for _ in range(2))
    assert first != second


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Session(Cards), r"Cards\(\), with brackets"),
        (lambda: Session("john"), "Expected a Game"),
        (lambda: Session(Cards(), seed=1.5), "seed"),
        (lambda: Session(Cards()).act("Ann", Throw(), faces="62"), "as a list"),
        (lambda: Session(Cards()).act("Ann", Throw(), revision="0"), "whole number"),
    ],
)
def test_wrong_types_are_refused(call, message):
    with pytest.raises(InvalidType, match=message):
        call()


@pytest.mark.parametrize("method", ["view", "log", "legal_actions"])
def test_an_unknown_player_is_named(cards, method):
    with pytest.raises(IllegalAction, match="Did you mean 'Ann'"):
        getattr(cards, method)("Anne")


def test_the_deal_is_masked_and_its_dice_are_in_no_log(cards):
    ann, bo = (hand.card for hand in cards.state.hands)
    assert cards.log("Ann")[0].events == (Dealt("Ann", ann), Dealt("Bo", HIDDEN))
    assert cards.log("Bo")[0].events == (Dealt("Ann", HIDDEN), Dealt("Bo", bo))
    assert [cards.log(player)[0].dice for player in (None, "Ann", "Dealer")] == [()] * 3
    assert as_data(cards.view(None))["hands"][0]["card"] == {"hidden": True}
    assert repr(cards) == "<Session of cards at revision 0>"


def test_an_action_is_shown_only_to_whoever_took_it():
    session = last_to_bid()
    assert [entry.action for entry in session.log("Ada")] == [None, Bid(3), None]
    assert [entry.player for entry in session.log(since=0)] == ["Ada", "Ben"]
    assert session.log(since=2) == []


@pytest.mark.parametrize(
    "use",
    [known, bool, int, len, list, lambda x: x + 1, lambda x: 1 - x, lambda x: 3 < x],  # noqa: SIM300
)
def test_a_masked_value_cannot_be_used_by_mistake(use):
    with pytest.raises(Hidden):
        use(pickle.loads(pickle.dumps(HIDDEN)))


def test_a_preview_is_exact_and_masked(cards):
    preview = cards.preview("Ann", Throw())
    assert preview.chance(lambda step: step.events == (Scored(4),)) == Fraction(3 + 1, 72)
    assert preview.chance(lambda step: step.state.hand("Bo").card is HIDDEN) == 1
    assert cards.revision == 0


def test_an_outlook_gives_the_likeliest_events(cards):
    outlook = cards.outlook("Ann", Throw())
    assert (outlook.chances[0], outlook.more_chances) == (("Scored: points 8", Fraction(8, 72)), 13)
    assert str(outlook).startswith("Scored: points 8: 11.11%; Scored: points 10: 9.72%;")
    assert str(outlook).endswith("; otherwise 61.11%")
    assert (cards.outlook("Ann", Show()).status, str(cards.outlook("Ann", Show()))) == (
        "certain",
        "",
    )


def test_an_outlook_says_when_dice_cannot_fail_and_when_it_cannot_tell():
    session = last_to_bid()
    assert str(session.outlook("Cy", Bid(2))) == "depends on a secret"
    session.act("Cy", Bid(0))
    session.act("Storyteller", CallTest())
    assert str(session.outlook("Ada", Attempt(4))) == "success 100.00%"


def test_limits_cap_previews_and_rolls():
    session = Session(Cards(), limits=Limits(outcomes=3, dice=2))
    assert str(session.outlook("Ann", Throw())) == "too many outcomes to count"
    with pytest.raises(LimitExceeded):
        session.preview("Ann", Throw())
    with pytest.raises(LimitExceeded):
        session.act("Ann", Throw())
    assert session.revision == 0


def test_an_action_that_needs_dice_is_committed(cards):
    with pytest.raises(DiceNeeded):
        cards.act("Ann", Throw(), faces=[])
    assert cards.dice_needed == DiceRequest("Ann", 6, 2, "points")
    assert (cards.to_act(), cards.legal_actions("Ann")) == ((), ())
    for refused in (
        lambda: cards.act("Ann", Show(), faces=[1]),
        lambda: cards.act("Ann", Throw()),
        lambda: cards.act("Bo", Throw(), faces=[1, 1, True]),
        lambda: cards.preview("Ann", Throw()),
    ):
        with pytest.raises(IllegalAction, match="Throw 2d6 for points"):
            refused()
    with pytest.raises(DiceNeeded):
        cards.answer([6])
    assert cards.dice_needed.count == 1
    with pytest.raises(DiceNeeded):
        cards.answer([2])
    assert str(cards.dice_needed) == "Toss 1 coin (heads or tails) for double"
    entry = cards.answer([True])
    assert (entry.events, [die.face for die in entry.dice]) == ((Scored(16),), [6, 2, True])
    assert (cards.dice_needed, cards.revision) == (None, 4)
    with pytest.raises(IllegalAction, match="not waiting"):
        cards.answer([1])


def test_the_same_action_with_a_longer_list_goes_on_but_thrown_dice_stand(cards):
    with pytest.raises(DiceNeeded):
        cards.act("Ann", Throw(), faces=[1, 2])
    with pytest.raises(IllegalAction, match=r"begin the faces with \[1, 2\]"):
        cards.act("Ann", Throw(), faces=[6, 6, True])
    assert cards.act("Ann", Throw(), faces=[1, 2, False]).events == (Scored(3),)


@pytest.mark.parametrize("faces", [[9], [1, 2, True, 4], [1, "x"]])
def test_faces_that_do_not_fit_change_nothing(cards, faces):
    before = cards.to_json()
    with pytest.raises(InvalidValue):
        cards.act("Ann", Throw(), faces=faces)
    assert cards.to_json() == before
    with pytest.raises(DiceNeeded):
        cards.act("Ann", Throw(), faces=[])
    waiting = cards.to_json()
    with pytest.raises(InvalidValue):
        cards.answer(faces)
    with pytest.raises(DiceNeeded):
        cards.answer([])
    assert cards.to_json() == waiting


def test_the_table_is_never_asked_for_a_secret_die(cards):
    with pytest.raises(DiceNeeded):
        cards.act("Ann", Redraw(), faces=[5])
    assert cards.dice_needed.label == "after"
    entry = cards.answer([2])
    assert [(die.label, die.face) for die in entry.dice] == [("before", 5), ("after", 2)]
    assert cards.replay() == cards.state


def test_bad_faces_are_no_way_to_probe_sealed_bids():
    tied, clear = last_to_bid(), last_to_bid()
    with pytest.raises(InvalidValue, match="The action stands"):
        tied.act("Cy", Bid(3), faces=[9])
    assert tied.dice_needed.label == "roll-off: Ada"
    with pytest.raises(InvalidValue, match="The action stands"):
        clear.act("Cy", Bid(2), faces=[9])
    assert clear.state.controller == "Ada"


def test_undo_takes_back_a_plain_action_without_trace(cards):
    state, log = cards.state, cards.log()
    cards.act("Dealer", Say())
    cards.undo()
    assert (cards.state, cards.log(), cards.revision) == (state, log, 2)
    with pytest.raises(IllegalAction, match="no action to undo"):
        cards.undo(force=True)


def test_acting_and_undoing_does_not_shift_the_dice(cards):
    twin = Session.from_json(Cards(), cards.to_json())
    cards.act("Dealer", Say())
    cards.undo()
    assert throws(cards, 5) == throws(twin, 5)


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize(("action", "why"), [(Throw(), "rolled dice"), (Show(), "revealed a")])
def test_undo_stops_at_a_roll_or_a_reveal_unless_forced(cards, action, why, reloaded):
    cards.act("Bo", Throw())
    cards.act("Dealer", Say())
    before = cards.state
    cards.act("Ann", action)
    if reloaded:
        cards = Session.from_json(Cards(), cards.to_json())
    with pytest.raises(IllegalAction, match=f"Ann's action {why}"):
        cards.undo()
    cards.undo(force=True)
    assert cards.state == before == cards.replay()
    assert [entry.undone for entry in cards.log()] == [False, False, False, True, False]
    assert cards.log("Bo")[-1].events == (Undone("Ann"),)
    assert Session.from_json(Cards(), cards.to_json()).log("Bo") == cards.log("Bo")
    with pytest.raises(IllegalAction, match="came before a forced undo"):
        cards.undo()


def test_a_sealed_bid_can_be_undone_until_the_bids_are_shown():
    session = last_to_bid()
    session.undo()
    session.act("Ben", Bid(0))
    session.act("Cy", Bid(0))
    with pytest.raises(IllegalAction, match="revealed a secret"):
        session.undo()


def test_only_the_host_can_cancel_a_request_for_dice(cards):
    with pytest.raises(DiceNeeded):
        cards.act("Ann", Throw(), faces=[1])
    with pytest.raises(IllegalAction, match="waiting for its dice"):
        cards.undo()
    cards.undo(force=True)
    assert cards.dice_needed is None
    assert str(cards.log()[-1]) == "The host takes back Ann's last action."


def test_a_repeated_or_stale_action_is_refused(cards):
    cards.act("Ann", Throw(), revision=0)
    for player, revision in [("Ann", 0), ("Bo", 0), ("Bo", 2), ("Bo", -1)]:
        with pytest.raises(StaleAction, match="now at 1"):
            cards.act(player, Throw(), revision=revision)
    with pytest.raises(DiceNeeded):
        cards.act("Bo", Throw(), faces=[], revision=1)
    with pytest.raises(DiceNeeded):
        cards.answer([3], revision=2)
    with pytest.raises(StaleAction):
        cards.answer([3], revision=2)


def test_all_may_bid_from_one_revision_but_not_after_the_reveal_or_an_undo():
    session = Session(John())
    session.act("Ada", Bid(3), revision=0)
    with pytest.raises(StaleAction):
        session.act("Ada", Bid(3), revision=0)
    session.act("Ben", Bid(1), revision=0)
    session.undo()
    with pytest.raises(StaleAction):
        session.act("Ben", Bid(1), revision=0)
    session.act("Ben", Bid(1), revision=3)
    session.act("Cy", Bid(1), revision=3)
    with pytest.raises(StaleAction):
        session.act("Storyteller", Eat(), revision=4)


def test_an_entry_has_a_json_form(cards):
    entry = cards.act("Dealer", json.loads('{"type": "Say", "words": "go"}'))
    assert as_data(entry) == {
        "revision": 1,
        "player": "Dealer",
        "action": {"type": "Say", "words": "go"},
        "events": [{"type": "Said", "words": "go"}],
        "dice": [],
        "undone": False,
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"type": "Sya"}, "type: .* Did you mean 'Say'"),
        ({"words": "go"}, "type: this is missing"),
        ({"type": "Say", "word": "go"}, "Did you mean 'words'"),
        ({"type": "Say", "words": "a\nb"}, "one line"),
        (Say(words=3), "words: expected text, not 3"),
        (Bid(1), "not a Bid"),
        ("Say", "as a table"),
    ],
)
def test_a_malformed_action_is_refused_by_field(cards, data, message):
    with pytest.raises(IllegalAction, match=message):
        cards.act("Dealer", data)


def test_since_is_a_whole_number(cards):
    with pytest.raises(InvalidType, match="since must be a whole number"):
        cards.log(since="3")
