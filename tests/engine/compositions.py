"""Strategies for compositions of every combinator, small enough for brute force."""

import operator
from fractions import Fraction

from hypothesis import strategies as st

import tabledice as td
from tabledice import readings

small = st.integers(-2, 4)
SYMBOLS = ["miss", "hit", "crit"]


def is_even(face):
    return face % 2 == 0


def is_short(face):
    return len(str(face)) < 4


def halved(value):
    return value // 2


def few_dice(value):
    return td.pool(int(abs(value)) % 3, td.d(2)).sum()


def last_and_size(state, face, count):
    return (face, state[1] * 2 + count)


@td.mechanic
def second_chance(roll, first, second):
    value = roll(first, "first")
    return value if value > 1 else value + roll(second)


numbered_dice = st.one_of(
    st.integers(1, 5).map(td.d),
    st.lists(small, min_size=1, max_size=4).map(td.Die),
    st.sampled_from([td.fudge, td.d4, td.Die([0, 1, 100]), td.Die([Fraction(1, 2), 1, 2])]),
)
symbol_dice = st.lists(st.sampled_from(SYMBOLS), min_size=1, max_size=4).map(td.Die)

number_conditions = st.one_of(
    small,
    st.just(is_even),
    st.builds(td.one_of, small, small),
    *(small.map(make) for make in (td.at_least, td.at_most, td.above, td.below)),
)
symbol_conditions = st.sampled_from([*SYMBOLS, td.one_of("hit", "crit"), is_short])
caps = st.integers(0, 2)


def size_of(face):
    return len(str(face))


def one_less(face):
    return face - 1


def weighed(state, face, counts):
    return (face, state[1] * 2 + sum(n * count for n, count in enumerate(counts, 1)))


def method(name, *arguments, **named):
    return st.builds(operator.methodcaller, st.just(name), *arguments, **named)


def keys(conditions):
    return st.sampled_from(
        [halved, abs, operator.neg] if conditions is number_conditions else [str]
    )


def sortings(conditions):
    """The changes that throw no die, which cards can have too."""
    cuts = st.sampled_from(["keep_highest", "keep_lowest", "drop_highest", "drop_lowest"])
    places = st.integers(-3, 2)
    return st.one_of(
        st.builds(operator.methodcaller, cuts, st.integers(0, 4)),
        st.builds(operator.methodcaller, cuts, st.integers(1, 2)),
        method("discard", conditions),
        method("keep_places", places) | method("keep_places", places, places),
        method("distinct"),
        method("map", keys(conditions)),
    )


def changes(conditions):
    triggers = st.none() | conditions
    rare = [
        method("reroll", conditions, caps, up_to=caps),
        method("reroll", conditions, keep_higher=st.just(True)),
        method("reroll_lowest", caps) | method("reroll_highest", caps),
    ]
    if conditions is number_conditions:
        rare += [
            method("explode", triggers, caps, extra=st.just(one_less)),
            method("explode", triggers, caps, compound=st.just(True)),
        ]
    common = [method("reroll", conditions, caps), method("explode", triggers, caps)]
    return st.one_of(sortings(conditions), *common, *rare)


def first_changes(conditions):
    """These go by the order in which like dice were thrown."""
    throws = st.none() | caps
    return st.one_of(
        method("reroll", conditions, throws, in_all=st.integers(0, 3)),
        method("explode", st.none() | conditions, throws, in_all=st.integers(0, 3)),
        method("reroll_repeats", caps),
    )


@st.composite
def pools(draw, dice=numbered_dice, conditions=number_conditions, parts=2):
    sizes = st.sampled_from([2, 3, 1, 0, 2, 3, td.d(2), td.d(3) - 1])
    pool = td.pool(draw(sizes), draw(dice))
    if draw(st.integers(0, 5)) == 5:
        pool = draw(first_changes(conditions))(pool)
    for change in draw(st.lists(changes(conditions), max_size=2)):
        pool = change(pool)
    if parts > 1 and draw(st.booleans()):
        meet = draw(st.sampled_from([operator.add, operator.add, td.Pool.cancel]))
        pool = meet(pool, draw(pools(dice, conditions, parts - 1)))
        for change in draw(st.lists(changes(conditions), max_size=2)):
            pool = change(pool)
    return pool


decks = st.dictionaries(small, st.integers(0, 3), max_size=4).map(td.Deck)


@st.composite
def hands(draw, parts=2):
    """Cards, perhaps beside other cards or dice."""
    deck = draw(decks)
    if draw(st.booleans()):
        pool = deck.draw(draw(st.integers(0, min(len(deck), 4))))
    else:
        pool = deck.draw_until(draw(number_conditions), draw(caps))
    for change in draw(st.lists(sortings(number_conditions), max_size=2)):
        pool = change(pool)
    if parts > 1 and draw(st.booleans()):
        meet = draw(st.sampled_from([operator.add, td.Pool.cancel]))
        pool = meet(*draw(st.permutations([pool, draw(hands(1) | pools(parts=1))])))
        for change in draw(st.lists(sortings(number_conditions), max_size=2)):
            pool = change(pool)
    return pool


def any_readings(conditions):
    return st.one_of(
        *(conditions.map(make) for make in (readings.count, readings.any_die, readings.all_dice)),
        st.sampled_from(
            [
                readings.highest(default=None),
                readings.lowest(default=0),
                readings.matching_sets(),
                readings.largest_set(),
                readings.longest_straight(),
                readings.fold((None, 0), last_and_size),
                readings.fold((None, 0), last_and_size, descending=True),
            ]
        ),
    )


@st.composite
def read_pools(draw, dice=numbered_dice, conditions=number_conditions, of=None):
    pool = draw(pools(dice, conditions) if of is None else of(2))
    others = pools(dice, conditions, parts=1) if of is None else of(1)
    choices = any_readings(conditions)
    if conditions is number_conditions:
        choices |= st.just(readings.total())
    choices = st.one_of(choices, choices, st.builds(td.Reading.by, choices, keys(conditions)))
    way = draw(st.sampled_from(["read", "read", "read", "read", "faces", "versus", "together"]))
    if way == "read":
        return pool.read(*draw(st.lists(choices, min_size=1, max_size=3)))
    if way == "faces":
        return pool.faces()
    if way == "together":
        every = [pool, *draw(st.lists(others, max_size=2))]
        return td.fold_together(every, (None, 0), weighed, draw(st.booleans()))
    return pool.versus(draw(others), draw(st.sampled_from(["ignore", "win", "lose"])))


def _built_from(inner):
    arithmetic = st.sampled_from([operator.add, operator.sub, operator.mul])
    tests = st.sampled_from([operator.lt, operator.le, operator.gt, operator.ge])
    divisions = st.sampled_from([operator.truediv, operator.floordiv])
    divisors = st.sampled_from([2, -3, td.d(3)])

    def call(function, *arguments):
        return function(*arguments)

    return st.one_of(
        st.builds(call, arithmetic | tests, inner, inner | small),
        st.builds(call, arithmetic | tests, small, inner),
        st.builds(call, divisions, inner, divisors),
        st.builds(lambda a, b: (a + 0).equals(b), inner, inner | small),
        inner.map(operator.neg),
        inner.map(lambda m: m.map(halved)),
        inner.map(lambda m: m.then(few_dice)),
        inner.map(lambda m: m.label("named")),
        inner.map(lambda m: m.clamp(0, 2)),
        st.builds(lambda m, c, n: (m + 0).reroll(c, n), inner, number_conditions, caps),
        st.builds(
            lambda m, c, n: (m + 0).explode(c, n), inner, st.none() | number_conditions, caps
        ),
        st.builds(lambda m, n: td.pool(n, m).drop_lowest(1).sum(), inner, st.integers(0, 3)),
        st.builds(lambda a, b: td.together(a, b).map(max), inner, inner),
        st.builds(second_chance, inner, inner),
    )


numbers = st.recursive(
    st.one_of(
        numbered_dice,
        small.map(td.constant),
        st.just(td.coin),
        st.lists(small, min_size=1, max_size=3).map(td.pick),
        pools(parts=1).map(lambda pool: pool.sum()),
    ),
    _built_from,
    max_leaves=3,
)

mechanics = st.one_of(
    numbers,
    read_pools(),
    read_pools(of=hands),
    decks.flatmap(lambda deck: st.integers(0, min(len(deck), 4)).map(deck.deal)),
    read_pools(symbol_dice, symbol_conditions),
    st.lists(st.sampled_from(SYMBOLS), max_size=4).map(td.shuffled),
    st.builds(td.together, numbers, symbol_dice),
    st.builds(lambda die, c, n: die.reroll(c, n), symbol_dice, symbol_conditions, caps),
)
