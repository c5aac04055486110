import pickle
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tabledice as td
from tabledice._math.chains import components
from tabledice.errors import InvalidType, InvalidValue, NeverEnds
from tests.engine.brute import counted_odds, rolled_odds

STATES = 6
ENDS = (6, 7)
chains = st.lists(
    st.lists(st.integers(0, 7), min_size=1, max_size=4), min_size=STATES, max_size=STATES
)


def reachable(chain, start):
    found = [start]
    for state in found:
        found += [to for to in set(chain[state] if state < STATES else ()) if to not in found]
    return found


def solved(chain, live, reward):
    """x = reward + P x over the live states, by Gauss-Jordan elimination. Gives x at the first."""
    rows = [
        [(i == j) - Fraction(chain[i].count(j), len(chain[i])) for j in live] + [reward(i)]
        for i in live
    ]
    for n in range(len(rows)):
        pivot = rows[n] = [cell / rows[n][n] for cell in rows[n]]
        rows = [
            row if row is pivot else [a - row[n] * b for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
    return rows[0][-1]


@given(chains)
def test_any_chain_against_linear_algebra(chain):
    loop = td.repeat(0, lambda state: td.Die(chain[state]), until=td.at_least(STATES))
    live = [state for state in reachable(chain, 0) if state < STATES]
    stuck = [state for state in live if max(reachable(chain, state)) < STATES]
    if stuck:
        with pytest.raises(NeverEnds, match=f"from the state [{''.join(map(str, stuck))}] "):
            loop.odds()
        return
    for end in ENDS:
        assert loop.odds()[end] == solved(
            chain, live, lambda i, end=end: Fraction(chain[i].count(end), len(chain[i]))
        )
    assert loop.expected_rounds() == solved(chain, live, lambda _: 1)


def test_gamblers_ruin():
    loop = td.repeat(7, lambda n: n + td.Die([-1, 1]), until=td.one_of(0, 40))
    assert loop.odds()[40] == Fraction(7, 40)
    assert loop.expected_rounds() == 7 * 33


def test_a_long_chain_does_not_recurse():
    loop = td.repeat(0, lambda n: td.Die([n, n + 1]), until=3000)
    assert loop.expected_rounds() == 6000


def test_a_loop_with_a_last_throw_obeys_the_central_law():
    loop = td.repeat(0, lambda total: total + td.d(3), until=td.at_least(6))
    assert counted_odds(loop) == rolled_odds(loop)


def test_until_is_tested_before_the_first_round():
    loop = td.repeat(5, lambda _: td.d6, until=5)
    assert (loop.roll(faces=[]).value, loop.expected_rounds()) == (5, 0)


def test_each_round_is_a_throw():
    roll = td.repeat(0, lambda _: td.d6, until=6).roll(faces=[2, 2, 6])
    assert [die.throw for die in roll.dice] == [1, 2, 3]


@pytest.mark.parametrize("step", [td.constant, lambda state: td.d6.map(lambda _: state)])
def test_rolling_a_stuck_loop_shows_the_state(step):
    with pytest.raises(NeverEnds, match="'mud'"):
        td.repeat("mud", step, until="home").roll(limits=td.Limits.CHAT)


def test_a_state_that_grows_for_ever_stops_at_the_budget():
    loop = td.repeat(0, lambda n: td.Die([-1, n + 1]), until=-1)
    with pytest.raises(td.LimitExceeded, match="cap any number"):
        loop.odds(limits=td.Limits.CHAT)
    with pytest.raises(td.LimitExceeded, match="dice limit"):
        td.repeat(0, lambda n: n + td.d6, until=-1).roll(limits=td.Limits.CHAT)


def test_slips():
    with pytest.raises(InvalidType, match="then"):
        td.repeat(td.d6, td.constant, until=1)
    with pytest.raises(InvalidType, match="constant"):
        td.repeat(0, lambda n: n + 1, until=3).odds()
    with pytest.raises(InvalidType, match="function"):
        td.repeat(0, td.d6, until=3)
    with pytest.raises(InvalidType, match="hashable"):
        td.repeat([], td.constant, until=3)


@given(chains)
def test_components_are_the_states_that_reach_each_other(chain):
    found = []
    for states, recurs in components([*chain, (), ()], 0):
        found += [states] if recurs else [[state] for state in states]
        assert all(recurs == any(s in reachable(chain, to) for to in chain[s]) for s in states)
    live = set(range(STATES))
    reach = {s: set(reachable(chain, s)) & live for s in reachable(chain, 0) if s in live}
    expected = {frozenset(to for to in reach[state] if state in reach[to]) for state in reach}
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))
    for place, component in enumerate(found):
        assert reach[component[0]] <= {state for done in found[: place + 1] for state in done}


def walk(at):
    return at + td.Die([-1, 1, 2])


@pytest.mark.parametrize("times", [0, 1, 4])
def test_a_loop_stops_at_whichever_comes_first(times):
    for loop in (td.repeat(0, walk, times=times), td.repeat(0, walk, until=3, times=times)):
        for mechanic in (loop, loop.rounds()):
            assert counted_odds(mechanic) == rolled_odds(mechanic)
            assert pickle.loads(pickle.dumps(mechanic)).odds() == mechanic.odds()
        assert loop.expected_rounds() == loop.rounds().odds().mean()
        assert "cut" not in str(loop.rounds().odds())
    assert repr(loop.rounds()) == f"repeat(0, walk, until=3, times={times}).rounds()"


def test_a_loop_must_be_told_when_to_stop():
    with pytest.raises(InvalidType, match="until=, times= or both"):
        td.repeat(0, walk)
    with pytest.raises(InvalidValue, match="times"):
        td.repeat(0, walk, times=-1)
    assert td.repeat(1, lambda _: td.constant(None), until=None).roll().value is None


def test_rounds_with_no_bound_are_cut_alike_when_rolled_and_counted():
    loop = td.repeat(0, lambda _: td.Die([0, 1]), until=1)
    odds = loop.rounds().odds()
    # Round 31 is the first that fewer than one in a billion reach.
    assert counted_odds(loop.rounds()) == rolled_odds(loop.rounds())
    assert (odds.max(), odds[31], odds[3]) == (31, Fraction(1, 2**30), Fraction(1, 8))
    assert "cut at round 31" in str(odds)
    assert loop.expected_rounds() == td.solve(loop.rounds()).value == 2


def test_rounds_with_a_bound_are_never_cut():
    loop = td.repeat(0, lambda n: td.Die([n + 1, 40]), until=40)
    assert counted_odds(loop.rounds()) == rolled_odds(loop.rounds())
    assert loop.rounds().odds().max() == 40


@given(chains)
def test_floats_and_rounds_agree_with_the_exact_odds(chain):
    loop = td.repeat(0, lambda state: td.Die(chain[state]), until=td.at_least(STATES))
    try:
        exact = td.repeat(0, lambda state: td.Die(chain[state]), until=td.at_least(STATES)).odds()
    except NeverEnds:
        for use in (loop.rounds().odds, lambda: loop.odds(exact=False)):
            with pytest.raises(NeverEnds):
                use()
        return
    rough = loop.odds(exact=False)
    assert [rough[end] for end in ENDS] == pytest.approx([exact[end] for end in ENDS], abs=1e-12)
    assert "approximate" in str(rough)
    assert "approximate" not in str(loop.odds())
    mean = loop.rounds().odds(exact=False).mean()
    assert mean == pytest.approx(loop.expected_rounds(), rel=1e-6)


def test_pools_and_plain_procedures_are_exact_even_when_floats_are_allowed():
    @td.mechanic
    def twice(roll):
        return roll(td.pool(2, td.d(3)).sum()) + roll(td.d(3))

    assert twice().odds(exact=False) == td.pool(3, td.d(3)).sum().odds()


def test_given_rolls_again_until_the_condition_holds():
    high = (td.d6 + td.d6).given(td.at_least(11))
    assert counted_odds(high) == {11: Fraction(2, 3), 12: Fraction(1, 3)}
    roll = high.roll(faces=[1, 2, 6, 5])
    assert (roll.value, [die.rerolled for die in roll.dice]) == (11, [True, True, False, False])
    assert repr(high) == "(d6 + d6).given(at_least(11))"
    assert pickle.loads(pickle.dumps(high)).odds() == high.odds()
    for use in (lambda: td.d6.given(7), (td.d6 + td.d6).given(1).odds, (td.d6 + 1).given(1).roll):
        with pytest.raises(NeverEnds, match="meets the condition"):
            use()


def test_a_long_battle_is_rolled_though_it_throws_more_dice_than_one_round_may():
    battle = td.repeat(0, lambda n: n + td.pool(600, td.d6).sum(), times=40)
    assert len(battle.roll(seed=1).faces) == 24_000
    endless = td.repeat(0, lambda n: n + td.d6 + td.d6, until=-1)
    for roll in (lambda: battle.roll(limits=td.Limits.CHAT), endless.roll):
        with pytest.raises(td.LimitExceeded, match="dice limit"):
            roll()
