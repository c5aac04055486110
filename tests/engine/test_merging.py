"""Merging a procedure's paths must never change its odds."""

import contextlib
import os
import random
from fractions import Fraction
from typing import NamedTuple

import pytest

import tabledice as td
from tabledice import d, d6, pool
from tabledice._procedures import routines
from tabledice.errors import ImpureProcedure, InvalidType, NeverEnds
from tabledice.readings import count
from tests.engine.brute import TooManyRolls, best_worth, counted_odds, rolled_odds
from tests.engine.programs import Writer, loaded, program

SEEDS = range(int(os.environ.get("PROGRAMS", "200")))


@pytest.fixture(autouse=True)
def merged_from_the_start(monkeypatch):
    monkeypatch.setattr(routines, "PATIENCE", 0)


@pytest.mark.parametrize("part", range(4))
def test_generated_procedures_against_the_plain_explorer_and_brute_force(part, monkeypatch):
    for seed in SEEDS[part::4]:
        # Some take to merging part of the way through, as long counts do.
        monkeypatch.setattr(routines, "PATIENCE", 0 if seed % 5 else 60)
        merged = counted_odds(program(seed))
        assert merged == counted_odds(program(seed, has_file=False)), Writer(seed, False).source()
        with contextlib.suppress(TooManyRolls):
            assert merged == rolled_odds(program(seed), 300), Writer(seed, False).source()


@pytest.mark.parametrize("part", range(4))
def test_generated_procedures_with_choices_against_every_way_to_play(part):
    for seed in SEEDS[part : len(SEEDS) // 2 : 4]:
        score = None if seed % 3 else (lambda value: value % 3)
        plan = td.solve(program(seed, chooses=True), score, player="me")
        plain = td.solve(program(seed, chooses=True, has_file=False), score, player="me")
        assert plan.value == plain.value, Writer(seed, True).source()
        assert plan.odds() == plain.odds()
        with contextlib.suppress(TooManyRolls):
            assert counted_odds(plan) == rolled_odds(plan, 100)
        if len(plain._solution.graph.targets) < 300:
            sides = {"foe": min}
            game = program(seed, chooses=True)
            assert plan.value == best_worth(game, score, lambda by, s=sides: s.get(by, max))


def test_most_generated_procedures_are_really_merged(monkeypatch):
    replayed = set()
    replaying = routines.Replaying

    def spy(replays, call, after):
        replayed.add(call._function.__name__)
        return replaying(replays, call, after)

    monkeypatch.setattr(routines, "Replaying", spy)
    merged = 0
    for seed in range(40):
        replayed.clear()
        program(seed).odds()
        merged += "program" not in replayed
    assert 12 <= merged < 40


def same_as_brute_force(body, *arguments, header=""):
    lines = "".join(f"    {line}\n" for line in body.strip("\n").splitlines())
    made = loaded(f"{header}\n@td.mechanic\ndef made(roll, *given, **named):\n{lines}")["made"]
    assert counted_odds(made(*arguments)) == rolled_odds(made(*arguments))


@pytest.mark.parametrize(
    "body",
    [
        # Equal values of different types have different futures.
        "x = True if roll(td.coin) else 1\nroll(td.d(2))\nreturn repr(x)",
        "x = (1.0,) if roll(td.coin) else (1,)\nreturn roll(td.constant(x).map(repr))",
        "x = 0.0 if roll(td.coin) else -0.0\nroll(td.d(2))\nreturn repr(x)",
        # One list under two names, against two equal lists.
        "a = []\nb = a if roll(td.coin) else []\na.append(roll(td.d(2)))\nreturn len(b)",
        "a = [[]]\na[0].append(roll(td.d(2)))\na[0].append(roll(td.d(2)))\nreturn tuple(a[0])",
        "a = []\nadd = a.append\nadd(roll(td.d(2)))\nadd(roll(td.d(2)))\nreturn tuple(a)",
        "faces = iter((1, 2, 3))\nif roll(td.coin): next(faces)\n"
        "return roll(td.d(2)) + next(faces)",
        "left = [1, 2]\nn = 0\nfor x in left:\n"
        " if roll(td.coin) and x < 3: left.append(x + 2)\n n += x\nreturn n",
        "named['n'] = named.get('n', 0) + roll(td.d(2))\n"
        "named['n'] += roll(td.d(2))\nreturn named['n']",
        # A closure over a running total.
        "total = 0\ndie = td.d(2).map(lambda f: f + total)\n"
        "for _ in range(3): total = roll(die)\nreturn total",
        "total = 0\n"
        "for _ in range(3): total = roll(td.d(2).map(lambda f: f + total))\nreturn total",
        "n = 0\ndef more():\n nonlocal n\n n += 1\nif roll(td.coin): more()\n"
        "roll(td.coin)\nreturn n",
        # Python works out what stands before a roll first.
        "a = [1]\nreturn len(a) * 10 + roll(td.constant(a.append(1)).map(bool)) + len(a)",
        "a = 1\nreturn a + (a := roll(td.d(3))) * 10 + a",
        "a = {1: 0}\nk = 1\na[k] += roll(td.d(2))\nreturn a[1] + roll(td.d(2))",
        "return sum(roll(td.Die([0.1, 0.7])) for _ in range(4))",
        "return tuple(sorted(roll(td.d(2)) for _ in range(3)))",
        "return sum(i * roll(td.d(2)) for i, _ in enumerate(zip('ab', reversed('cd'))))",
        "n = 0\nfor k in sorted({2, 1}): n = n * k + roll(td.d(2))\nreturn n",
        "n = 0\nfor k in range(100):\n if k == 2: break\n n += roll(td.d(2))\nreturn n",
        "for _ in range(2):\n if roll(td.coin): break\nelse: return 5\nreturn 0",
        "for face in roll(td.pool(2, td.d(2)).faces()): last = face\nreturn last + roll(td.d(2))",
        "match roll(td.d(3)):\n case 1: n = 4\n case other: n = other\nreturn n + roll(td.d(2))",
        "n = roll(td.d(3))\nmatch n:\n case 1: return 4\n"
        " case other: n = other\nreturn n + roll(td.d(2))",
        "n: int = roll(td.d(2))\ndef twice(x: int = n): return 2 * x\n"
        "return twice() + roll(td.d(2))",
        "try: return 6 // (roll(td.d(3)) - 1)\nexcept ZeroDivisionError: return roll(td.d(2))",
        "n = roll(td.d(2))\nroll(td.d(2))\nreturn locals()['n']",
        "sum = max\nreturn sum(roll(td.d(3)) for _ in range(2))",
        "return dict(a=roll(td.d(2)), b=roll(td.d(3)))['a'] + 'xyz'[: roll(td.d(2))].count('y')",
        "return max(*given, 0, roll(td.d(2)))",
    ],
)
def test_traps(body):
    same_as_brute_force(body)


def test_a_builtin_that_the_module_redefines_is_not_taken_for_the_real_one():
    same_as_brute_force("return sum(roll(td.d(3)) for _ in range(2))", header="sum = max")


def test_arguments_that_could_change_are_shared_but_not_copied():
    body = (
        "rules = given[0]\nn = 0\nfor k in given[1]: n += roll(td.d(rules['sides'])) * k\nreturn n"
    )
    same_as_brute_force(body, {"sides": 3}, [1, 2])


def test_a_file_that_changed_after_it_was_imported_is_not_believed():
    names = loaded("@td.mechanic\ndef made(roll):\n    return roll(td.d(2)) + 1\n")
    file = names["made"].__wrapped__.__code__.co_filename
    routines.cut.__globals__["definition"].__globals__["linecache"].cache[file][2][2] = (
        "    return roll(td.d(2)) + 5\n"
    )
    assert list(names["made"]().odds()) == [2, 3]


def test_one_die_at_a_time_is_no_longer_too_many_paths():
    @td.mechanic
    def one_by_one(roll):
        return sum(roll(d6) for _ in range(30))

    assert one_by_one().odds(limits=td.Limits.CHAT) == pool(30, d6).sum().odds()


def test_steps_that_narrow_down_do_not_multiply():
    @td.mechanic
    def volley(roll):
        shots = roll(pool(3, d6).sum())
        hits = roll(pool(shots, d6).read(count(td.at_least(3))))
        wounds = roll(pool(hits, d6).read(count(td.at_least(4))))
        return roll(pool(wounds, d(3)).sum())

    assert volley().odds(limits=td.Limits.CHAT).mean() == Fraction(21, 2) * 2 / 3 / 2 * 2


def test_methods_records_and_decks_as_variables():
    class Tally(NamedTuple):
        hits: int

    class Gun:
        shots = 3

        @td.mechanic
        def fire(self, roll, bonus=0):
            tally, deck = Tally(0), td.Deck([0, 1, 1, 2])
            for _ in range(self.shots):
                (card,), deck = roll(deck.deal(1))
                tally = Tally(tally.hits + card + bonus)
            return tally

    assert counted_odds(Gun().fire()) == rolled_odds(Gun().fire())


def test_a_while_loop_whose_states_recur_is_exact():
    @td.mechanic
    def craps(roll, point):
        while (total := roll(d6 + d6)) not in (7, point):
            pass
        return total == point

    assert craps(6).odds().chance() == Fraction(5, 11)


@pytest.mark.parametrize("has_file", [True, False])
def test_a_procedure_that_ends_by_calling_itself_may_recur(has_file):
    source = """
@td.mechanic
def ruin(roll, coins):
    if coins in (0, 10):
        return coins
    return roll(ruin(coins + roll(td.Die([-1, 1]))))
"""
    assert loaded(source, has_file=has_file)["ruin"](3).odds()[10] == Fraction(3, 10)


def test_a_procedure_that_can_never_return_says_so():
    @td.mechanic
    def stuck(roll, n):
        return n if n == 3 else roll(stuck(roll(d(3)) if n == 0 else n))

    with pytest.raises(NeverEnds, match=r"stuck\([12]\) never returns"):
        stuck(0).odds()


def test_recursion_deeper_than_python_can_go_in_one_piece():
    @td.mechanic
    def heads(roll, n):
        return n and min(roll(td.coin) + roll(heads(n - 1)), 1)

    assert heads(250).odds()[0] == Fraction(1, 2**250)


def test_errors_are_the_same_as_without_merging():
    @td.mechanic
    def wrong(roll, how):
        if roll(d6) == 1:
            unset = 1
        roll(d6)
        return unset if how == "unset" else [] if how == "list" else d6 if how == "die" else roll(5)

    with pytest.raises(UnboundLocalError):
        wrong("unset").odds()
    for how, words in [("list", "tuple"), ("die", "without rolling"), ("five", "constant")]:
        with pytest.raises(InvalidType, match=words):
            wrong(how).odds()


def test_hidden_chance_is_still_caught():
    hidden = random.Random(1)

    @td.mechanic
    def cheat(roll):
        return roll(d6) + roll(d6) + hidden.randrange(1000)

    with pytest.raises(ImpureProcedure):
        cheat().odds()


def test_changing_an_argument_late_in_a_long_procedure_is_still_caught(monkeypatch):
    monkeypatch.setattr(routines, "PATIENCE", 100)

    @td.mechanic
    def hoarder(roll, seen):
        total = roll(d(30)) + roll(d(30))
        seen.append(total + roll(d6))
        return len(seen)

    with pytest.raises(ImpureProcedure):
        hoarder([]).odds()


def test_a_traceback_points_at_the_line_that_was_written():
    source = "@td.mechanic\ndef made(roll):\n    n = 'a'\n    roll(td.d6)\n    {}\n    return 1\n"
    for line in ("roll(n)", "n += roll(td.d6)", "roll.choose([])"):
        with pytest.raises((TypeError, ValueError)) as caught:
            loaded(source.format(line))["made"]().odds()
        ours = [entry for entry in caught.traceback if "generated" in str(entry.path)]
        assert {entry.lineno + 1 for entry in ours} == {5}
