"""What each change to a pool means, against plain enumerations and dice thrown at a table."""

import itertools
import warnings
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice import at_least, at_most, d4, d6, d8, pool
from tabledice.errors import InvalidType, InvalidValue, NeverEnds
from tabledice.readings import any_die, count, fold, highest, largest_set, lowest, total
from tests.engine.brute import counted_odds, rolled_odds
from tests.engine.test_algorithms import each, enumerated, faces, mixed_dice, pool_of
from tests.test_limits import Watched

d3 = td.d(3)
two_pools = st.tuples(*[st.tuples(st.integers(0, 3), faces.map(lambda die: die[:4]))] * 2)


def pairs_of_throws(groups, rule):
    odds = Counter()
    first, second = (enumerated(each([group]), tuple).items() for group in groups)
    for (ours, chance), (theirs, other) in itertools.product(first, second):
        odds[rule(Counter(ours), Counter(theirs))] += chance * other
    return odds


@given(mixed_dice, st.lists(st.integers(-4, 3), min_size=1, max_size=3))
def test_keeping_places(groups, places):
    def rule(throw):
        n = len(throw)
        return tuple(face for at, face in enumerate(throw) if at in places or at - n in places)

    dice = pool([td.Die(die) for die in each(groups)]).keep_places(*places)
    assert counted_odds(dice.faces()) == enumerated(each(groups), rule)
    assert counted_odds(dice.sum()) == enumerated(each(groups), lambda throw: sum(rule(throw)))


@given(mixed_dice)
def test_distinct_faces(groups):
    assert counted_odds(pool_of(groups).distinct().sum()) == enumerated(
        each(groups), lambda throw: sum(set(throw))
    )


@given(two_pools)
def test_cancelling(groups):
    left = pool_of(groups[:1]).cancel(pool_of(groups[1:])).faces()
    assert counted_odds(left) == pairs_of_throws(groups, lambda a, b: tuple((a - b).elements()))


@given(two_pools, st.booleans())
def test_folding_together(groups, descending):
    def rule(ours, theirs):
        shown = sorted(ours + theirs, reverse=descending)
        return tuple((face, (ours[face], theirs[face])) for face in shown)

    pools = [pool_of([group]) for group in groups]
    seen = td.fold_together(pools, (), lambda seen, *step: (*seen, step), descending)
    assert counted_odds(seen) == pairs_of_throws(groups, rule)


@given(faces, st.integers(0, 4), st.integers(0, 3), st.integers(-1, 4))
def test_rerolling_the_lowest_few(die, n, up_to, most):
    expected = Counter()
    for throw, chance in enumerated([die] * n, tuple).items():
        again = min(up_to, sum(face <= most for face in throw))
        for fresh, other in enumerated([die] * again, tuple).items():
            expected[tuple(sorted(throw[again:] + fresh))] += chance * other
    dice = pool(n, td.Die(die)).reroll(at_most(most), up_to=up_to)
    assert counted_odds(dice.faces()) == expected


@pytest.mark.parametrize(
    ("dice", "thrown", "left"),
    [
        (pool(3, d6).reroll(at_most(3), up_to=2), [3, 1, 2, 6, 1], (1, 3, 6)),
        (pool(3, d6).reroll(at_most(3), 2, up_to=1), [3, 1, 2, 6, 1], (1, 3, 6)),
        (pool(2, d6).reroll(1, None, up_to=1), [1, 1, 1, 4, 5], (4, 5)),
        (pool(3, d6).reroll(at_most(3), in_all=2), [3, 1, 2, 6, 1], (1, 2, 6)),
        (pool(2, d6).reroll(1, None, in_all=3), [1, 1, 1, 1, 1], (1, 1)),
        (pool(2, d6).reroll(at_most(3), keep_higher=True), [3, 2, 1, 5], (3, 5)),
        (pool([d8, d6]).reroll_lowest(), [2, 5, 8], (5, 8)),
        (pool([d8, d6]).reroll_highest(), [2, 5, 1], (1, 2)),
        (pool(3, d6).reroll_repeats(), [2, 2, 5, 2, 5, 1], (1, 2, 5)),
        (pool(2, d6).reroll_repeats(1), [2, 2, 2], (2, 2)),
        (pool(2, d6).explode(extra=lambda face: face - 1), [6, 2, 6, 1], (0, 2, 5, 6)),
        (pool(2, d6).explode(compound=True), [6, 2, 6, 1], (2, 13)),
        (pool(2, d6).explode(in_all=3), [6, 6, 6, 6, 6], (6,) * 5),
        (pool(2, d6).map(lambda face: -face).reroll(-1), [1, 3, 5], (-5, -3)),
        (pool(2, d6).map(lambda face: -face).explode(), [1, 3, 5], (-5, -3, -1)),
        (pool([d6, d8]).cancel(pool(1, d4)).reroll(3), [3, 3, 3, 6], (6,)),
    ],
    ids=lambda part: repr(part)[:50],
)
def test_at_the_table(dice, thrown, left):
    assert dice.faces().roll(faces=thrown).value == left


@pytest.mark.parametrize(
    "dice",
    [
        pool([d3, d4, d3]).cancel(pool([td.d(2), d3])).reroll(at_most(2)),
        pool([d3, d4, d3]).distinct().explode(2, 1),
        pool(3, d3).cancel(pool(2, d4)).keep_highest(2).keep_lowest(1),
        pool(4, d3).distinct().keep_places(1),
        pool(4, d3).distinct().drop_lowest(1) + pool(3, d3).distinct().drop_highest(1),
        pool(3, d3).keep_highest(2).map(lambda face: face % 3).keep_lowest(1),
        pool([d3, d4]).reroll(at_most(2), 3, up_to=1),
        pool(3, d3).reroll(at_most(2), 2, in_all=4),
        pool(2, d3).explode(at_least(2), 2, in_all=3),
        pool(3, d3).keep_lowest(2).reroll(1, None, in_all=3),
        pool(3, td.Die([1, 1, 2, 3])).reroll_repeats(2),
        pool(2, d3).explode(depth=2).discard(2).reroll(1),
        pool(2, d3).discard(2).map(abs).reroll(1),
    ],
    ids=repr,
)
def test_changes_in_awkward_orders(dice):
    falling = fold((), lambda seen, face, n: (*seen, face, n), descending=True)
    rising = fold((), lambda seen, face, n: (*seen, face, n))
    for mechanic in (dice.sum(), dice.read(falling, rising), dice.read(lowest(default=0))):
        assert counted_odds(mechanic) == rolled_odds(mechanic)


def test_dice_that_must_all_differ():
    assert (
        pool(3, d6).reroll_repeats().faces().odds() == td.Deck(range(1, 7)).draw(3).faces().odds()
    )
    loaded = pool(2, td.Die([1, 1, 2, 3])).reroll_repeats().faces().odds()
    assert loaded[2, 3] == 2 * Fraction(1, 4) * Fraction(1, 3)
    for use in (td.Mechanic.odds, td.Mechanic.roll):
        with pytest.raises(NeverEnds, match="too few faces"):
            use(pool(4, d3).reroll_repeats().sum())


def test_rerolls_without_end_reach_every_die():
    assert pool(3, d3).reroll(1, None, up_to=1).sum().odds() == pool(3, td.d(2) + 1).sum().odds()
    with pytest.raises(NeverEnds):
        pool(2, d3 + 0).reroll(at_least(1), None, up_to=1).sum().roll()


@pytest.mark.parametrize("size", [10, 11])
def test_many_dice_cancelled_by_as_many(size):
    left, counts = pool(size, d6).cancel(pool(size, d6)), range(size + 1)
    sixes = [Fraction(comb(size, n) * 5 ** (size - n), 6**size) for n in counts]
    each_face = sum(max(a - b, 0) * sixes[a] * sixes[b] for a in counts for b in counts)
    assert left.sum().odds(limits=td.Limits.CHAT).mean() == 21 * each_face
    assert left.faces().odds().map(len).mean() == 6 * each_face


def test_the_best_two_of_several_exploding_pools():
    best = td.parse("{2d6!+2d8!+2d10!+2d12!}kh2", dialect="roll20")
    odds = best.odds()
    assert odds[2] == Fraction(1, (6 * 8 * 10 * 12) ** 2)
    assert odds.max() == 24


@pytest.mark.parametrize(
    "mechanic",
    [
        pool(10**9, d6).distinct().sum(),
        pool(10**9, d6).cancel(pool(10**9, d6)).sum(),
        pool(10**9, d6).reroll_lowest().sum(),
        pool(3, d6).explode(in_all=10**9).sum(),
        td.playing_cards().deal(5),
        td.playing_cards().draw(7).faces(),
        td.Deck({1: 10**9, 2: 10**9}).draw(10**9).sum(),
        td.Deck({1: 10**9, 2: 10**9}).draw_until(1).sum(),
    ],
    ids=repr,
)
def test_a_size_that_is_known_is_refused_before_the_work(mechanic):
    budget = Watched(td.Limits())
    with pytest.raises(td.LimitExceeded, match="sample"):
        mechanic._odds(budget)
    assert budget.done < 100_000


def test_several_counts_of_a_pool_whose_size_varies():
    dice = pool(2, d3).explode(depth=2).read(count(1), any_die(2), count(at_least(2)))
    assert counted_odds(dice) == rolled_odds(dice)


def test_pools_that_differ_are_not_counted_as_one():
    three = pool(3, d4)
    every = [
        *(three.read(make(n)) for make in (count, any_die) for n in (2, at_least(2), at_most(2))),
        *(three.read(reading) for reading in (count(2).by(lambda n: n // 2), highest(), lowest())),
        *(dice.sum() for dice in (three.reroll(1), three.reroll(1, 2), three.reroll(2), three)),
        *(three.keep_places(n).sum() for n in (0, 1)),
        *(three.versus(three, ties) for ties in ("win", "lose")),
        *(td.Deck([1, 2, n]).draw(size).sum() for n in (2, 3) for size in (1, 2)),
    ]
    tagged = td.d(len(every)).then(lambda n: every[n - 1].map(lambda value: (n, value))).odds()
    for n, mechanic in enumerate(every, 1):
        own = tagged.given(lambda pair, n=n: pair[0] == n).map(lambda pair: pair[1])
        assert own == mechanic.odds()


class Net(td.Symbols):
    hits: int = 0


class Other(td.Symbols):
    hits: int = 0


BOOST = td.Die([Net(), Net(1), Net(2)])


@pytest.mark.parametrize(
    "dice",
    [
        pool(0, BOOST),
        pool(0, BOOST + BOOST),
        pool(td.d(2) - 1, BOOST),
        pool(2, BOOST).discard(Net(1)),
        pool(2, d3).map(Net).discard(lambda net: True),
        pool(3, BOOST).keep_highest(2),
        pool(2, BOOST).cancel(pool(2, BOOST)),
    ],
    ids=repr,
)
def test_a_sum_of_symbols_is_always_a_record(dice):
    for mechanic in (dice.sum(), dice.read(total(), largest_set()).map(lambda both: both[0])):
        odds = counted_odds(mechanic)
        assert odds == rolled_odds(mechanic)
        assert set(map(type, odds)) == {Net}


def test_unlike_symbols_do_not_add():
    mixed = pool([BOOST, td.Die([Other(1), Other(2)])])
    for use in (mixed.sum().roll, mixed.sum().odds, mixed.distinct().sum().odds):
        with pytest.raises(InvalidType, match="Cannot add"):
            use()


def test_a_pool_keeps_by_its_own_order_beside_another():
    up, down = td.Die(["a", "b", "c"]), td.Die(["c", "b", "a"])
    both = (pool(2, up).keep_highest() + pool(2, down).keep_highest()).faces()
    assert counted_odds(both) == rolled_odds(both)


def test_the_record_shows_what_a_mapped_die_counts_as():
    roll = pool(2, d6).map(lambda face: face * 10).reroll(10).sum().roll(faces=[1, 2, 3])
    assert [(die.face, die.counts_as) for die in roll.dice if die.kept] == [(2, 20), (3, 30)]


@pytest.mark.parametrize(
    "text",
    [
        "pool([d8, d6]).keep_places(0, -1).distinct().map(abs).sum()",
        "pool(2, d6).cancel(pool(1, d4)).reroll_lowest(2).reroll_highest(1).faces()",
        "pool(2, d6).reroll_repeats().reroll(1, times=2, up_to=1).sum()",
        "pool(2, d6).reroll(2, keep_higher=True).sum()",
        "pool(2, d6).reroll(1, times=None, in_all=2).explode(6, in_all=1).sum()",
        "pool(2, d6).explode(depth=2, extra=abs).explode(compound=True).sum()",
        "pool(2, d6).read(fold(0, max, descending=True), highest().by(abs).by(int))",
        "fold_together([pool(1, d6), pool(2, d4)], 0, max, descending=True)",
    ],
)
def test_each_prints_as_it_is_written(text):
    assert repr(eval(text, {**vars(td), **vars(td.readings)})) == text


@td.mechanic
def chosen(roll):
    return roll.choose([1, 2])


@pytest.mark.parametrize("dice", [pool(2, chosen()), pool(chosen(), d6)])
def test_a_choice_cannot_stand_in_a_pool(dice):
    with pytest.raises(td.TableDiceError, match="pool"):
        dice.sum().roll(choices=[1, 1])


def listing(state, face, n):
    return [state] if face > 2 else state + n


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: pool(d6), InvalidType, "a number and a die"),
        (lambda: pool(4), InvalidType, "a number and a die"),
        (lambda: pool([d6, 8]), InvalidType, "Each die"),
        (lambda: pool(2, d6).keep_places(), InvalidType, "whole numbers"),
        (lambda: pool(2, d6).keep_places([0, 1]), InvalidType, "whole numbers"),
        (lambda: pool(2, d6).cancel(d6), InvalidType, "another pool"),
        (lambda: pool(2, d6).map(3), InvalidType, "function"),
        (lambda: pool(2, d6).map(td.d).sum().odds(), InvalidType, "not been rolled"),
        (lambda: pool(2, d6).map(lambda n: [n]).faces().roll(), InvalidType, "hashable"),
        (lambda: pool(2, d6).reroll(1, up_to=-1), InvalidValue, "up_to"),
        (lambda: pool(2, d6).reroll(1, up_to=d4), InvalidType, "rolled first"),
        (lambda: pool(2, d6).reroll(1, up_to=1, in_all=1), InvalidValue, "only one"),
        (lambda: pool(2, d6).reroll(1, 2, keep_higher=True), InvalidValue, "once"),
        (lambda: pool([d6, d8]).reroll(1, in_all=1), InvalidValue, "straight after"),
        (lambda: pool(2, d6).keep_highest().reroll_repeats(), InvalidValue, "straight after"),
        (lambda: pool([d6, d8]).explode(in_all=1), InvalidValue, "one kind"),
        (lambda: pool(2, d6).explode(compound=True, in_all=1), InvalidValue, "only one"),
        (lambda: pool(2, d6).explode(extra=-1), InvalidType, "function"),
        (lambda: highest().by("rank"), InvalidType, "function"),
        (lambda: fold(0, max, "yes"), InvalidType, "True or False"),
        (lambda: pool(2, d6).read(fold(0, listing)).odds(), InvalidType, "hashable"),
        (lambda: pool(2, d6).read(fold(0, lambda *_: ([],))).odds(), InvalidType, "hashable"),
        (lambda: td.fold_together(pool(2, d6), 0, max), InvalidType, "list of pools"),
        (lambda: td.fold_together([d6], 0, max), InvalidType, "One die is"),
        (lambda: td.fold_together([pool(1, d6)], 0, lambda *_: d6).odds(), InvalidType, "roll"),
    ],
)
def test_bad_input(make, error, words):
    with pytest.raises(error, match=words):
        make()


BLOWS = pool(2, td.Die(["miss", "hit", "shield", "fire", "hit2", "AS"]))


@pytest.mark.parametrize("slip", ["hti", "Hit", "hits", "mis", " miss", "shielt"])
def test_a_near_miss_of_a_face_is_warned_of(slip):
    with pytest.warns(td.TableDiceWarning, match="Did you mean") as caught:
        mechanic = BLOWS.read(count(slip))
    assert caught[0].filename == __file__
    assert counted_odds(mechanic) == {0: 1}


@pytest.mark.parametrize("reading", [highest, lowest])
def test_a_default_that_reads_as_a_number_of_dice_is_warned_of(reading):
    with pytest.warns(td.TableDiceWarning, match=rf"keep_{reading.__name__}\(3\)"):
        assert pool(0, d6).read(reading(3)).roll().value == 3


def test_honest_use_is_not_warned_of():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for face in ("crit", "hit+", "hit3", "wire", "KS", td.one_of("hit", "hits")):
            BLOWS.read(count(face))
        (td.Deck(["hit", "hits"]) - ["hits"]).draw(1).read(count("hits"))
        highest(0), lowest(1), highest(None), highest(default=3)
