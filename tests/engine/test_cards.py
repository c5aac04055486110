"""Decks, against a plain enumeration of hands and against the published counts for poker."""

import itertools
import json
import pickle
from collections import Counter
from fractions import Fraction
from math import comb

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice import Card, Deck, readings
from tabledice._records.faults import BadField
from tabledice._records.reading import read
from tabledice.errors import InvalidType, InvalidValue
from tabledice.play import as_data
from tabledice.readings import count, highest, largest_set, longest_straight, matching_sets
from tests.engine.brute import counted_odds, rolled_odds
from tests.engine.test_algorithms import READINGS, cut, cuts, kept

BAG = Deck({"hit": 3, "miss": 2, "crit": 1})
cards = st.lists(st.integers(-3, 6) | st.just(400), max_size=7)


def rank(card):
    return card.rank


def suit(card):
    return card.suit


def shares(values):
    tally = Counter(values)
    return {value: Fraction(ways, tally.total()) for value, ways in tally.items()}


def hands(cards, n):
    return [sorted(hand) for hand in itertools.combinations(cards, n)]


@given(st.lists(st.sampled_from(READINGS), min_size=1, max_size=3), cards, cuts, st.data())
def test_readings_of_a_hand(chosen, cards, steps, data):
    n = data.draw(st.integers(0, len(cards)))
    values = [tuple(rule(kept(hand, steps)) for _, rule in chosen) for hand in hands(cards, n)]
    mechanic = cut(Deck(cards).draw(n), steps).read(*(reading for reading, _ in chosen))
    assert counted_odds(mechanic) == shares(v if len(v) > 1 else v[0] for v in values)


@given(cards, st.data())
def test_a_deal_gives_the_hand_and_the_rest(cards, data):
    n = data.draw(st.integers(0, len(cards)))
    deals = [(tuple(hand), Deck(Counter(cards) - Counter(hand))) for hand in hands(cards, n)]
    assert counted_odds(Deck(cards).deal(n)) == shares(deals)


@given(st.lists(st.integers(0, 4), max_size=6), st.integers(0, 3))
def test_drawing_until_enough_cards_meet_a_condition(cards, times):
    def drawn(order):
        ends = [0, *(n for n, card in enumerate(order, 1) if card >= 3)]
        return tuple(sorted(order[: ends[times]] if times < len(ends) else order))

    expected = list(map(drawn, itertools.permutations(cards)))
    pool = Deck(cards).draw_until(td.at_least(3), times)
    assert counted_odds(pool.faces()) == shares(expected)
    assert counted_odds(pool.sum()) == shares(map(sum, expected))


def test_poker_hands():
    by_rank = [reading.by(rank) for reading in (largest_set(), matching_sets(), longest_straight())]
    odds = td.playing_cards().draw(5).read(*by_rank, largest_set().by(suit)).odds()

    def ways(test):
        return odds.chance(lambda hand: test(*hand)) * comb(52, 5)

    assert ways(lambda most, *_: most == 4) == 624
    assert ways(lambda most, sets, *_: (most, sets) == (3, 2)) == 3744
    assert ways(lambda most, sets, *_: (most, sets) == (2, 2)) == 123_552
    assert ways(lambda most, sets, run, suited: suited == 5) == 5148
    # Nine runs in four suits, since an ace is only ever high.
    assert ways(lambda most, sets, run, suited: run == suited == 5) == 36


@pytest.mark.parametrize(
    ("extra", "rule"),
    [
        (largest_set().by(suit), lambda hand: max(Counter(map(suit, hand)).values())),
        (count(lambda card: card.suit == "a"), lambda hand: [*map(suit, hand)].count("a")),
        (highest(), max),
    ],
)
@pytest.mark.parametrize("first", [True, False])
def test_readings_with_different_keys(extra, rule, first):
    cards = [Card(n, kind) for n in (2, 3, 4, 6) for kind in "ab"] + [Card(3, "c")] * 2
    both = (matching_sets().by(rank), extra)[:: 1 if first else -1]
    expected = [
        (sum(n > 1 for n in Counter(map(rank, hand)).values()), rule(hand))[:: 1 if first else -1]
        for hand in hands(cards, 4)
    ]
    assert counted_odds(Deck(cards).draw(4).read(*both)) == shares(expected)


def test_a_suit_that_can_never_match_is_warned_of():
    hand = td.playing_cards().draw(2)
    with pytest.warns(td.TableDiceWarning, match=r"by\(lambda face: face.suit\)"):
        hand.read(count("spades"))
    with pytest.warns(td.TableDiceWarning, match="Did you mean 'spades'"):
        hand.read(count("spade").by(suit)).odds()
    assert hand.read(count("spades").by(suit)).odds()[2] == Fraction(13 * 12, 52 * 51)


def test_two_mentions_draw_from_the_whole_deck_twice():
    both = (BAG.draw(1) + BAG.draw(1)).read(count("crit"))
    assert both.odds()[2] == Fraction(1, 36)


def test_a_loop_can_have_a_deck_as_its_state():
    def step(deck):
        return deck.deal(1).map(lambda dealt: dealt[1])

    left = td.repeat(BAG, step, until=lambda deck: "crit" not in deck).map(len)
    assert counted_odds(left) == dict.fromkeys(range(6), Fraction(1, 6))


def test_equal_decks_act_alike():
    other = Deck(["miss", "hit", "crit", "hit", "miss", "hit", "spare"]) - ["spare"]
    assert other == BAG == Deck({"crit": 1, "never": 0, "miss": 2, "hit": 3})
    assert hash(other) == hash(BAG) == hash(pickle.loads(pickle.dumps(other)))
    assert other.cards == ("crit", "hit", "hit", "hit", "miss", "miss")
    assert other.deal(4).roll(seed=5) == BAG.deal(4).roll(seed=5)
    assert BAG != BAG - ["hit"]
    assert list(BAG) != BAG


def test_arithmetic_on_decks():
    assert (len(BAG), BAG.count("hit"), BAG.count("other"), len(Deck([]))) == (6, 3, 0, 0)
    assert Deck({"hit": 4, "miss": 2, "crit": 1, "new": 1}) == BAG + ["hit", "new"]  # noqa: RUF005
    assert BAG + BAG - BAG == BAG
    assert BAG.map(len) == Deck({3: 3, 4: 3})
    assert td.playing_cards(jokers=2).cards[:3] == (Card(0, "joker"),) * 2 + (Card(2, "clubs"),)


def test_a_huge_deck_is_never_listed():
    deck = Deck({"win": 1, "lose": 10**12 - 1})
    assert deck.draw(3).read(count("win")).odds()[1] == Fraction(3, 10**12)
    assert deck.draw(3).faces().roll(seed=1).value == ("lose",) * 3


def test_cards_with_no_order_can_be_counted_but_not_ranked():
    for mechanic in (BAG.draw(3).faces(), BAG.draw(3).distinct().read(largest_set())):
        assert counted_odds(mechanic) == rolled_odds(mechanic)
    for mechanic in (
        BAG.draw(2).keep_highest().faces(),
        BAG.draw(2).keep_places(0).faces(),
        BAG.draw(2).read(highest()),
        td.playing_cards().draw(2).read(highest().by(suit)),
    ):
        for use in (mechanic.odds, mechanic.roll):
            with pytest.raises(InvalidValue, match="high or low"):
                use()


def test_cards_of_symbols_add_up():
    class Net(td.Symbols):
        hits: int = 0

    deck = Deck({Net(): 2, Net(2): 1})
    assert counted_odds(deck.draw(2).sum()) == {Net(): Fraction(1, 3), Net(2): Fraction(2, 3)}
    assert deck.draw(0).sum().roll().value == deck.draw(0).sum().odds().mode() == Net()


def test_each_card_is_in_the_record():
    roll = BAG.draw(3).read(count("hit")).roll(faces=["crit", "hit", "miss"])
    assert [(die.sides, die.kind, die.counted) for die in roll.dice] == [
        (6, "card", False),
        (5, "card", True),
        (4, "card", False),
    ]
    assert Deck(["last"]).draw(1).faces().roll().faces == ("last",)


def test_the_table_is_asked_for_one_card_at_a_time():
    with pytest.raises(td.DiceNeeded, match="draw one of the 5 left") as needed:
        BAG.deal(3).label("hand").roll(faces=["crit"])
    assert (needed.value.count, set(needed.value.faces)) == (1, {"hit", "miss"})
    with pytest.raises(InvalidValue, match=r"the cards left are \(hit, miss\)"):
        BAG.deal(2).roll(faces=["crit", "crit"])


@pytest.mark.parametrize(
    "answer",
    [
        Card(14, "spades"),
        {"rank": 14, "suit": "spades"},
        "Ace of Spades",
        "AS",
        "14 spades",
        "Card(rank=14, suit='spades')",
    ],
)
def test_ways_to_name_a_playing_card(answer):
    assert td.playing_cards().draw(1).faces().roll(faces=[answer]).value == (Card(14, "spades"),)


def test_decks_print_briefly():
    roll = td.playing_cards().deal(2).roll(faces=["10h", "2c"])
    assert repr(roll.value[1]) == (
        "(playing_cards() - [Card(rank=2, suit='clubs'), Card(rank=10, suit='hearts')])"
    )
    assert "Deck(50 cards)" in str(roll)
    assert "Deck(hit: 3, miss: 2)" in str(BAG.deal(1).roll(faces=["crit"]))
    assert repr(Deck([1]).draw_until(1, times=2)) == "Deck({1: 1}).draw_until(1, times=2)"
    assert str(Card(0, "joker")) == "joker"


@attrs.frozen
class Pile:
    deck: Deck[Card]


def test_a_deck_is_saved_as_the_list_of_its_cards():
    roll = BAG.deal(4).roll(faces=["hit"] * 3 + ["miss"])
    assert json.loads(roll.to_json())["value"][1] == ["crit", "miss"]
    state = Pile(td.playing_cards(jokers=2))
    assert read(Pile, json.loads(json.dumps(as_data(state)))) == read(Pile, state) == state
    with pytest.raises(BadField):
        read(Pile, {"deck": ["AS"]})


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Deck("abc"), InvalidType, "list of cards"),
        (lambda: Deck(td.d6.odds()), InvalidType, "Die"),
        (lambda: Deck({"a": -1}), InvalidValue, "count of 'a'"),
        (lambda: Deck([td.d6]), InvalidType, "not been rolled"),
        (lambda: Deck([[1]]), InvalidType, "hashable"),
        (lambda: Deck([1, True]), InvalidValue, "equal in Python"),
        (lambda: BAG.draw(7), InvalidValue, "min"),
        (lambda: BAG.deal(-1), InvalidValue, "0 or more"),
        (lambda: BAG.draw(td.d4), InvalidType, "then"),
        (lambda: BAG - ["crit", "crit"], InvalidValue, "has 1"),
        (lambda: BAG - "crit", InvalidType, r"\['crit'\]"),
        (lambda: BAG.count(len), InvalidType, "takes a card"),
        (lambda: BAG.draw_until(6), InvalidType, "does not fit"),
        (lambda: BAG.draw(2).reroll("miss"), InvalidValue, "cannot be rerolled"),
        (lambda: BAG.draw(2).map(len).reroll_lowest(), InvalidValue, "cannot be rerolled"),
        (lambda: (td.pool(1, td.d6) + BAG.draw(2)).explode(), InvalidValue, "cannot be exploded"),
        (
            lambda: td.playing_cards().draw(2).read(readings.longest_straight()).roll(),
            InvalidType,
            r"\.by\(",
        ),
    ],
)
def test_bad_input(make, error, words):
    with pytest.raises(error, match=words):
        make()
