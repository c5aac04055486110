"""The solver against trying every policy, and the laws of best play."""

import io
import itertools
import math
import pickle
import sys
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tabledice as td
from tabledice import d, d6
from tabledice._plans import solutions
from tabledice.errors import ImpureProcedure, InvalidType, InvalidValue, NeverEnds
from tabledice.play import secretly
from tests.engine.brute import best_worth, counted_odds, rolled_odds
from tests.engine.test_choices import asks, keep_fives, throws

STATES = 4
SCORES = {4: 0, 5: 1, 6: -2}
# For each state: who chooses, and for each option the states that it may lead to.
ways = st.lists(st.integers(0, 6), min_size=1, max_size=3).map(tuple)
options = st.lists(ways, min_size=1, max_size=3).map(tuple)


def boards(players):
    return st.tuples(*[st.tuples(st.sampled_from(players), options)] * STATES)


@td.mechanic
def move(roll, board, state):
    by, options = board[state]
    return roll(td.Die(options[roll.choose(range(len(options)), by=by)]))


@td.mechanic
def moves(roll, board, state):
    return state if state >= STATES else roll(moves(board, roll(move(board, state))))


def game(board):
    return td.repeat(0, lambda state: move(board, state), until=td.at_least(STATES))


def nested(board):
    """The same game, as a loop of loops that each stop at an odd state."""

    def until_odd(state):
        return move(board, state).then(
            lambda to: td.repeat(to, lambda s: move(board, s), until=lambda s: s % 2 or s >= STATES)
        )

    return td.repeat(0, until_odd, until=td.at_least(STATES))


def worth(board, policy, scores, cost=0):
    """The mean score with one option fixed for each state, or None if play may never end."""
    chain = [options[choice] for (_, options), choice in zip(board, policy, strict=True)]

    def reached(start):
        found = [start]
        for state in found:
            found += set(chain[state] if state < STATES else ()) - set(found)
        return found

    live = [state for state in reached(0) if state < STATES]
    if any(max(reached(state)) < STATES for state in live):
        return None
    rows = [
        [(i == j) - Fraction(chain[i].count(j), len(chain[i])) for j in live]
        + [Fraction(sum(scores.get(to, 0) for to in chain[i]), len(chain[i])) - cost]
        for i in live
    ]
    for n in range(len(rows)):
        pivot = rows[n] = [cell / rows[n][n] for cell in rows[n]]
        rows = [
            row if row is pivot else [a - row[n] * b for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
    return rows[0][-1]


def best_of_all(board, scores, cost=0):
    """The most that "me" can make sure of, or None if they cannot make sure of an end."""
    worst = {}
    for policy in itertools.product(*[range(len(options)) for _, options in board]):
        ours = tuple(c for c, (by, _) in zip(policy, board, strict=True) if by != "foe")
        value = worth(board, policy, scores, cost)
        worst[ours] = min(worst.get(ours, math.inf), -math.inf if value is None else value)
    return None if max(worst.values()) == -math.inf else max(worst.values())


@given(
    boards(["me"]) | boards(["me", "foe", None]),
    st.sampled_from([game, nested, lambda board: moves(board, 0)]),
    st.booleans(),
)
def test_against_every_policy(board, make, minimize):
    sign = -1 if minimize else 1
    best = best_of_all(board, {state: sign * score for state, score in SCORES.items()})

    def solved(exact):
        return td.solve(make(board), SCORES.get, player="me", minimize=minimize, exact=exact)

    if best is None:
        for exact in (True, False):
            with pytest.raises(NeverEnds, match=r"from (the state \d|moves\()"):
                solved(exact)
        return
    plan, rough = solved(True), solved(False)
    assert plan.value == sign * best
    assert type(plan.value) is Fraction
    assert rough.value == pytest.approx(sign * best, abs=1e-9)
    assert type(rough.value) is float
    assert plan.odds().map(SCORES.get).mean() == plan.value
    assert rough.odds().map(SCORES.get).mean() == pytest.approx(plan.value, abs=1e-9)
    roll = plan.roll(seed=1)
    assert roll.value in plan.odds()
    assert make(board).roll(faces=roll.faces, choices=roll.choices) == roll
    assert plan.roll(faces=roll.faces, choices=roll.choices) == roll


@given(boards(["me"]) | boards(["me", "foe"]))
def test_the_quickest_play_against_every_policy(board):
    best = best_of_all(board, {}, cost=1)
    for exact in (True, False):
        if best is None:
            with pytest.raises(NeverEnds):
                td.solve(game(board).rounds(), minimize=True, player="me", exact=exact)
        else:
            plan = td.solve(game(board).rounds() + 2, minimize=True, player="me", exact=exact)
            assert plan.value == pytest.approx(2 - best, abs=0 if exact else 1e-9)


@given(boards(["me", "foe"]), st.tuples(*[st.integers(0, 2)] * STATES))
def test_no_policy_beats_the_plan_against_best_play(board, policy):
    def rule(decision):
        return decision.options[policy[decision.arguments["state"]] % len(decision.options)]

    try:
        by_rule = td.solve(game(board).played(rule, by="me"), SCORES.get, player="me")
    except NeverEnds:
        assume(False)
    assert by_rule.value <= td.solve(game(board), SCORES.get, player="me").value


@given(boards(["me", "foe"]), st.integers(0, STATES - 1), ways)
def test_an_added_option_never_hurts_its_chooser(board, state, added):
    def value(board):
        try:
            return td.solve(game(board), SCORES.get, player="me").value
        except NeverEnds:
            return -math.inf

    by, options = board[state]
    more = (*board[:state], (by, (*options, added)), *board[state + 1 :])
    assert value(more) >= value(board) if by == "me" else value(more) <= value(board)


@td.mechanic
def add_up(roll, left):
    if not left:
        return 0
    face = roll(d(3))
    used = roll.choose(range(1, left + 1))
    return face * used + roll(add_up(left - used))


@pytest.mark.parametrize(
    ("mechanic", "score"),
    [
        (throws(2), None),
        (throws(1).map(lambda n: n % 3).label("x"), None),
        (d(2).then(throws), None),
        (throws(1) - add_up(2), abs),
        (throws(1) >= add_up(2), None),
        (td.together(d(2), throws(1), asks([1, 2])), lambda three: three[1] == three[0] + three[2]),
        (throws(1).clamp(2, 4), None),
        (add_up(4), None),
        (add_up(4), lambda total: total == 7),
        (td.repeat(0, lambda n: n + add_up(2), until=td.at_least(5), times=2), None),
        (td.repeat(0, lambda n: n + add_up(2), until=td.at_least(5)).rounds(), None),
        (td.repeat(0, lambda n: n + add_up(2), until=td.at_least(5)).rounds(), lambda n: n == 2),
        (d(3).reroll(1), lambda n: n / 10),
    ],
)
@pytest.mark.parametrize("minimize", [False, True])
def test_choices_under_every_mechanic_that_takes_them(mechanic, score, minimize):
    plan = td.solve(mechanic, score, minimize=minimize)
    best = best_worth(mechanic, score, lambda by: min if minimize else max)
    assert plan.value == pytest.approx(best, abs=1e-15)
    assert plan.odds().map(score or int).mean() == plan.value
    assert counted_odds(plan) == rolled_odds(plan)


def test_advice():
    plan = td.solve(throws(2))
    advice = plan.advice(faces=[4])
    assert (advice.best, advice.values) == ("again", {"keep": 4, "again": Fraction(17, 4)})
    assert advice.decision.arguments == {"left": 2}
    assert plan.advice(faces=[6, 4], choices=["again"]).best == "keep"
    with pytest.raises(td.DiceNeeded):
        plan.advice()
    with pytest.raises(InvalidValue, match="no choice left"):
        plan.advice(faces=[4], choices=["keep"])
    with pytest.raises(InvalidValue, match="over"):
        plan.advice(faces=[4, 4])


def test_advice_counts_what_has_been_gained_already():
    mechanic = add_up(6)
    advice = td.solve(mechanic).advice(faces=[3, 1], choices=[3])
    assert advice.values == {
        used: best_worth(mechanic, faces=(3, 1), choices=(3, used)) for used in (1, 2, 3)
    }


@td.mechanic
def dawdle(roll, state):
    return None if roll.choose(["wait", "go", "run"]) != "wait" else state


def test_a_tie_goes_to_the_first_option_with_which_play_ends():
    for exact in (True, False):
        plan = td.solve(td.repeat(0, dawdle, until=None), lambda _: 1, exact=exact)
        assert (plan.advice().best, plan.roll().choices) == ("go", ("go",))
    assert td.solve(asks([2, 1]), lambda _: 0).advice().best == 2


def test_an_option_that_never_ends_is_worth_an_infinite_loss():
    trap = asks([1, 0]).then(lambda n: td.repeat(n, td.constant, until=0))
    assert td.solve(trap).advice().values == {1: -math.inf, 0: 0}


def test_the_most_rounds_may_have_no_bound():
    with pytest.raises(NeverEnds, match="minimize=True"):
        td.solve(td.repeat(0, dawdle, until=None).rounds())


@td.mechanic
def attempt(roll, _):
    return roll(d(roll.choose([4, 2]))) == 1


def test_the_quickest_play_is_not_cut_but_its_odds_are_as_its_rolls():
    plan = td.solve(td.repeat(False, attempt, until=True).rounds(), minimize=True)
    assert plan.value == 2
    assert counted_odds(plan) == rolled_odds(plan)
    assert plan.odds().max() == 31
    assert "cut at round 31" in str(plan.odds())
    with pytest.raises(td.LimitExceeded, match="no bound"):
        td.solve(td.repeat(False, attempt, until=True).rounds() + 1, minimize=True).odds()


def test_a_plan_is_a_mechanic():
    plan = td.solve(throws(1))
    pair = td.pool(2, plan).sum()
    assert counted_odds(pair) == rolled_odds(pair)
    assert td.solve(plan + throws(1)).value == 2 * plan.value
    assert plan.played(keep_fives).odds() == plan.odds()
    assert pickle.loads(pickle.dumps(plan)).odds() == plan.odds()
    assert repr(plan) == "solve(throws(1))"


def test_two_players_need_a_side():
    duel = asks([1, 2], by="attack") - asks([1, 3], by="defence")
    with pytest.raises(InvalidValue, match="player='attack'"):
        td.solve(duel)
    assert td.solve(duel, player="attack").value == -1
    assert td.solve(duel, player="onlooker").value == -2
    with pytest.warns(td.TableDiceWarning, match="No choice is made by 'atack'"):
        td.solve(duel, player="atack")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: td.solve(asks(["win", "lose"])), "needs a score"),
        (lambda: td.solve(throws(1), str), "must be a finite number"),
        (lambda: td.solve(throws(1), lambda _: math.nan), "must be a finite number"),
        (lambda: td.solve(throws(1), 5), "takes a function"),
        (lambda: td.solve(throws), "Call it"),
        (lambda: td.solve(throws(1), minimize="no"), "True or False"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises((InvalidType, InvalidValue), match=words):
        call()


def test_endless_states_are_refused_with_the_fix():
    climb = td.repeat(0, lambda n: n + throws(1), until=-1)
    with pytest.raises(td.LimitExceeded, match=r"grow without end.*exact=False.*Limits\(work="):
        td.solve(climb, limits=td.Limits(work=200_000))


@pytest.mark.parametrize(
    "hidden",
    [
        secretly(d6),
        secretly(d6 + 1),
        secretly(throws(1)),
        td.parse("/gmroll 1d6", dialect="roll20"),
    ],
)
def test_a_secret_roll_is_refused(hidden):
    with pytest.raises(InvalidValue, match="secret roll"):
        td.solve(hidden + throws(1))


def test_a_plan_knows_when_its_mechanic_has_changed():
    sides = [2]

    @td.mechanic
    def changing(roll):
        return roll.choose(range(sides[0]))

    plan = td.solve(changing())
    sides[0] = 3
    with pytest.raises(ImpureProcedure, match="Solve it again"):
        plan.roll()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_solve_shows_progress_only_in_a_terminal(is_terminal, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(solutions, "_LONG", 0)
    td.solve(throws(2))
    assert ("Solving" in screen.getvalue()) == is_terminal


def test_best_play_keeps_clear_of_a_procedure_that_never_returns():
    @td.mechanic
    def spin(roll):
        while True:
            roll(d(4))

    trap = asks([1, 0]).then(lambda n: spin() if n else d6)
    assert td.solve(trap).value == Fraction(7, 2)
