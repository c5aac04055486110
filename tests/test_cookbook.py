"""The cookbook's own code, against icepool formulations that share nothing with it."""

import re
import sys
import types
from fractions import Fraction
from pathlib import Path

import icepool
import pytest

import tabledice as td

PAGE = Path(__file__).parent.parent / "docs" / "cookbook.md"


@pytest.fixture(scope="module")
def book():
    module = types.ModuleType("cookbook")
    text = PAGE.read_text(encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, module.__name__, module)
        for block in re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            if ">>>" not in block:
                exec(block, vars(module))
    return module


def ours(mechanic):
    return dict(mechanic.odds().items())


def theirs(die):
    return {value: Fraction(ways, die.denominator()) for value, ways in die.items() if ways}


def exploding(sides):
    depth = next(depth for depth in range(99) if sides**depth > 10**9)
    return icepool.d(sides).explode(depth=depth)


@pytest.mark.parametrize(("rolled", "kept"), [(1, 1), (3, 2), (5, 3), (2, 4)])
def test_roll_and_keep(book, rolled, kept):
    expected = exploding(10).highest(rolled, min(kept, rolled))
    assert ours(book.roll_and_keep(rolled, kept)) == theirs(expected)


@pytest.mark.parametrize(
    ("sides", "modifier", "target"), [(4, -2, 4), (6, 0, 4), (8, 3, 4), (12, 1, 7)]
)
def test_the_wild_die(book, sides, modifier, target):
    def result(trait, wild):
        if trait == wild == 1:
            return -1
        return len(range(target, max(trait, wild) + modifier + 1, 4))

    expected = icepool.map(result, exploding(sides), exploding(6))
    assert ours(book.trait_roll(td.d(sides), modifier, target)) == theirs(expected)


@pytest.mark.parametrize("bonus", [0, 2, 4, 7])
def test_challenge_dice(book, bonus):
    expected = icepool.map(
        lambda score, a, b: ((score > a) + (score > b), a == b),
        (icepool.d6 + bonus).clip(None, 10),
        icepool.d10,
        icepool.d10,
    )
    moves = book.ironsworn(bonus).map(lambda move: (move.hit.value, move.match))
    assert ours(moves) == theirs(expected)


@pytest.mark.parametrize(
    ("dice", "hunger", "difficulty"), [(1, 0, 1), (2, 5, 3), (5, 2, 4), (8, 3, 5), (12, 5, 6)]
)
def test_hunger_dice(book, dice, hunger, difficulty):
    # A die adds one letter to a string: Beast, Success, Critical or Messy.
    regular = icepool.Die({"": 5, "S": 4, "C": 1})
    red = icepool.Die({"B": 1, "": 4, "S": 4, "M": 1})
    letters = icepool.Die([""])
    for die in ([red] * hunger + [regular] * dice)[:dice]:
        letters = (letters + die).map(lambda text: "".join(sorted(text)))

    def result(text):
        pairs, odd = divmod(text.count("C") + text.count("M"), 2)
        if text.count("S") + 4 * pairs + odd >= difficulty:
            return "win" if not pairs else "messy critical" if "M" in text else "critical"
        return "bestial failure" if "B" in text else "failure"

    assert ours(book.vampire(dice, hunger, difficulty)) == theirs(letters.map(result))


@pytest.mark.parametrize("dice", [(1, 0, 0), (3, 2, 1), (2, 0, 2), (4, 3, 2)])
def test_the_pushed_roll(book, dice):
    def die(trauma, damage):
        """Throws both times in advance: sixes at first, and then what a push would leave."""

        def both(first, second):
            last = first if first == 6 or (first == 1 and (trauma or damage)) else second
            bane = int(last == 1)
            return icepool.Vector([int(first == 6), int(last == 6), bane * trauma, bane * damage])

        return icepool.map(both, icepool.d6, icepool.d6)

    total = icepool.Die([icepool.Vector([0, 0, 0, 0])])
    for number, kind in zip(dice, [die(1, 0), die(0, 0), die(0, 1)], strict=True):
        for _ in range(number):
            total += kind
    expected = total.map(lambda v: (v[0], 0, 0) if v[0] else (v[1], v[2], v[3]), star=False)
    assert ours(book.year_zero(*dice)) == theirs(expected)


@pytest.mark.parametrize("dice", [-1, 0, 1, 2, 6])
def test_the_action_roll(book, dice):
    names = {1: "bad", 2: "bad", 3: "bad", 4: "partial", 5: "partial", 6: "success"}
    if dice > 0:
        expected = (
            icepool.d6.pool(dice)
            .expand()
            .map(lambda faces: "critical" if faces[-2:] == (6, 6) else names[faces[-1]], star=False)
        )
    else:
        expected = icepool.d6.lowest(2).map(names)
    assert ours(book.blades(dice)) == theirs(expected)


@pytest.mark.parametrize("armies", [(1, 1), (3, 2), (2, 5), (7, 6)])
def test_a_risk_battle(book, armies):
    def clash(attackers, defenders):
        if not attackers or not defenders:
            return attackers, defenders

        def survivors(attack, defence):
            won = [a > b for a, b in zip(attack[::-1], defence[::-1], strict=False)]
            return attackers - won.count(False), defenders - won.count(True)

        attack, defence = icepool.d6.pool(min(attackers, 3)), icepool.d6.pool(min(defenders, 2))
        return icepool.map(survivors, attack.expand(), defence.expand(), star=False)

    expected = icepool.Die([armies]).map(clash, star=True, repeat=sum(armies))
    assert ours(book.risk(*armies)) == theirs(expected)


def test_real_sizes_are_within_a_chat_bots_limits(book):
    largest = [
        book.roll_and_keep(10, 5),
        book.trait_roll(td.d12),
        book.ironsworn(4),
        book.vampire(15, 5, 6),
        book.year_zero(5, 5, 3),
        book.blades(8),
        book.risk(20, 20),
    ]
    for mechanic in largest:
        assert mechanic.roll(seed=1).value in mechanic.odds(limits=td.Limits.CHAT)


def test_symbol_dice(book):
    def vectors(die):
        return icepool.Die([icepool.Vector((face.success, face.advantage)) for face in die.faces])

    expected = 3 @ vectors(book.ability) + 2 @ vectors(book.difficulty)
    nets = book.check(3, 2).map(lambda net: (net.success, net.advantage))
    assert ours(nets) == theirs(expected.map(tuple, star=False))


@pytest.mark.parametrize("bag", [(4, 3, 2), (2, 2, 1)])
def test_a_bag_of_tokens(book, bag):
    def gold(skulls, coins, gems):
        if bag[0] - skulls == 3 or not skulls + coins + gems:
            return icepool.Die([0])
        draws = [
            gold(skulls - 1, coins, gems) if skulls else 0,
            gold(skulls, coins - 1, gems) + 1 if coins else 0,
            gold(skulls, coins, gems - 1) + 3 if gems else 0,
        ]
        return icepool.Die(draws, times=[skulls, coins, gems])

    assert ours(book.plunder(*bag)) == theirs(gold(*bag))


def test_a_hand_of_cards(book):
    cards = [card for card in td.playing_cards() if card.rank < 7 and card.suit != "clubs"]
    cards.append(td.Card(2, "clubs"))

    def name(hand):
        ranks = [rank for rank, _ in hand]
        sets = sorted(map(ranks.count, set(ranks)))
        if len({suit for _, suit in hand}) == 1:
            return "flush"
        return book.SETS[sets[-1], len(sets) - sets.count(1)]

    expected = icepool.Deck(list(map(tuple, cards))).deal(5).expand().map(name, star=False)
    assert ours(book.poker(td.Deck(cards))) == theirs(expected)


@pytest.mark.parametrize(("action", "danger"), [(4, 2), (1, 3), (3, 0)])
def test_cancelling_pools(book, action, danger):
    left = (icepool.d6.pool(action) - icepool.d6.pool(danger)).expand()
    expected = left.map(lambda f: (max(f, default=0), max(f.count(6) - 1, 0)), star=False)
    assert ours(book.risky(action, danger)) == theirs(expected)


def test_when_to_stop(book):
    """Another throw gains 20/6 and risks a sixth of the points, so the best play banks at 20."""

    def throw(points, face):
        return points if not 0 <= points < 20 else -1 if face == 1 else points + face

    held = icepool.Die([0]).map(throw, icepool.d6, repeat=10).map(lambda points: max(points, 0))
    assert ours(td.solve(book.pig(goal=100))) == theirs(held)
