"""The ways in which people write procedures: each is merged, or else safely replayed."""

import subprocess
import sys
from fractions import Fraction

import pytest

import tabledice as td
from tabledice._procedures import routines
from tabledice.errors import ImpureProcedure, InvalidValue, NeverEnds
from tests.engine.brute import best_worth, counted_odds, rolled_odds
from tests.engine.programs import loaded

HEADER = """
import attrs, enum, itertools
from collections import Counter, defaultdict, deque
from dataclasses import InitVar, dataclass
from typing import NamedTuple

d2, d3, coin = td.d(2), td.d(3), td.coin

@dataclass
class Fighter:
    health: int
    def attack(self, roll): return roll(d2) + self.health

@attrs.define
class Ship:
    hull: int
    def hit(self, n): self.hull -= n

@dataclass(frozen=True)
class Unit:
    health: int

@dataclass(frozen=True, eq=False)
class Goblin:
    health: int

@dataclass(frozen=True)
class Weapon:
    level: InitVar[int]
    def __post_init__(self, level): object.__setattr__(self, "bonus", level // 2)

class Place(NamedTuple):
    x: int

class Side(enum.Enum):
    US = 1
    THEM = 2

class Plain:
    bonus = 1

HERO, TWIN, HOME, AWAY = Unit(3), Unit(3), Place(0), Place(0)
SWORD, AXE = d2 + 1, d2 + 1
WILD, TOWN = [1, 2], [1, 2]
PARTY = {"all": [Fighter(1), Fighter(1)]}

def is_ours(thing):
    return any(thing is ours for ours in (HERO, HOME, SWORD, WILD, PARTY["all"][0]))

@td.mechanic
def favoured(roll, thing): return roll(d2) + 10 * is_ours(thing)

def swing(armour, roll, bonus=0): return roll(d2) + bonus if roll(d3) > armour else 0
def falsy(roll): return False if roll(coin) else 0
def some(roll): return [roll(d2)]
def stuff(roll, bag): bag.append(roll(d2))
def guarded(roll):
    try: return 2 // (roll(d2) - 1)
    except ZeroDivisionError: return 0
"""


@pytest.fixture(autouse=True)
def merged_from_the_start(monkeypatch):
    monkeypatch.setattr(routines, "PATIENCE", 0)


def made(body):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    names = loaded(f"{HEADER}\n@td.mechanic\ndef made(roll, party):\n{lines}")
    return names["made"]([names["Plain"](), names["Plain"]()])


TWINS = ["HERO, TWIN", "HOME, AWAY", "SWORD, AXE", "WILD, TOWN", "*PARTY['all'],"]
MERGED = [
    *[f"it = ({two})[roll(d3) == 1]\nroll(d2)\nreturn is_ours(it)" for two in TWINS],
    *[f"a, b = {two}\nreturn roll(favoured(a) - favoured(b))" for two in TWINS[:3]],
    "a, b = Goblin(1), Goblin(1)\nit = a if roll(d3) == 1 else b\nroll(d2)\nreturn it == a",
    "it = Weapon(roll(d3))\nreturn roll(d2) + it.bonus",
    "seen = Counter()\nfor _ in range(3): seen[roll(d3)] += 1\nreturn max(seen.values())",
    "seen = defaultdict(list)\nfor i in range(3): seen[roll(d2)].append(i)\nreturn len(seen[1])",
    "last = deque(maxlen=2)\nfor _ in range(3): last.append(roll(d2))\nreturn tuple(last)",
    "hp, turn = [3, 3], 0\nwhile min(hp) > 0:\n hp[1 - turn] -= roll(d2)\n turn = 1 - turn\n"
    "return turn",
    "a, b = Ship(3), Ship(3)\nme, foe = a, b\nwhile me.hull > 0:\n foe.hit(roll(d2))\n"
    " me, foe = foe, me\nreturn me is a",
    "s = {'a': Fighter(2), 'b': Fighter(2)}\n"
    "for _ in 'xyz': s['ab'[roll(coin)]].health -= roll(d2)\nreturn s['a'].health",
    "bag = [0, 1, 1]\nfor _ in 'xy': del bag[roll(td.d(len(bag))) - 1]\nreturn bag[0]",
    "dice = [1, 2, 1]\nfor i, die in enumerate(dice, start=1): dice[i % 3] = die + roll(d2)\n"
    "return tuple(dice)",
    "hp = {'a': 1, 'b': 1}\nn = 0\nfor k, v in hp.items():\n hp['b'] += roll(d2)\n n += v\n"
    "return n",
    "n = 0\nfor hero in party: n += roll(d2) + hero.bonus\nreturn n",
    "n = 0\nfor side in Side: n += roll(d2) * (side is Side.US)\nreturn n",
    "n = 0\nwhile n < 3:\n n += roll(d2)\n if n == 2: break\nelse: return -n\nreturn n",
    "roll(d2)\nmatch roll(d3):\n case 1: n = 4\n case 2 | 3: n = roll(d2)\nreturn n + roll(d2)",
    "for i in range(roll(d2)): last = roll(d3)\nlast += 1\nreturn last",
    "return any(roll(d3) == 3 for _ in 'xyz'), all(roll(d2) == 2 for _ in 'xy')",
    "return len(set(roll(d3) for _ in 'xyz')), max((roll(d3) for _ in 'xy'), key=lambda n: n % 2)",
    "return f'{roll(d2)!r:>3} and {roll(d3)}'",
    "n = roll(d2)\nhits = lambda face: face > n\nreturn sum(hits(roll(d3)) for _ in 'xy')",
    "return sum(swing(1, roll, bonus=i) for i in range(2))",
    "return PARTY['all'][0].attack(roll)",
    "n = 4\nfor who in itertools.cycle('abc'):\n n -= roll(d2)\n if n < 0: return who",
    "n = 4\nfor turn in itertools.count(1, 2):\n n -= roll(d2)\n if n < 0: return turn",
    "return sum(roll(d2) > a + b for a, b in itertools.product((0, 1), repeat=2))",
    "board = [[0]] + [0] * 600\nboard[roll(d2)] = 1\nroll(d2)\nreturn board[1]",
    "board = (roll(d2),) * 100\nseen = frozenset(range(100 * roll(d2)))\nroll(d2)\n"
    "return board[0] + len(seen)",
    "return repr(falsy(roll)), roll(d2)",
    "got = some(roll)\ngot += some(roll)\nreturn tuple(got)",
]
REPLAYED = [
    "a, b = Unit(1), Unit(1)\nit = a if roll(d3) == 1 else b\nroll(d2)\nreturn it is a",
    "a, b = d2 + 1, d2 + 1\nit = a if roll(d3) == 1 else b\nroll(d2)\nreturn it is not a",
    "it = Plain()\nit.bonus += roll(d2)\nit.bonus += roll(d2)\nreturn it.bonus",
    "bag = []\nstuff(roll, bag)\nstuff(roll, bag)\nreturn tuple(bag)",
    "for i, who in enumerate(itertools.cycle('ab')):\n if i > 2 or roll(coin): return i, who",
    "log = [[]]\nfor _ in range(6): log[0].append(roll(d3))\nreturn sum(log[0])",
    "return guarded(roll) + guarded(roll)",
    "late = lambda: n\nroll(d2)\nn = roll(d2)\nreturn late()",
    "dice = [1, 1]\nfor die in reversed(dice): dice[0] = die + roll(d2)\nreturn dice[0]",
]


@pytest.mark.parametrize("body", MERGED)
def test_merged(body, monkeypatch):
    monkeypatch.delattr(routines, "Replaying")
    assert counted_odds(made(body)) == rolled_odds(made(body))


@pytest.mark.parametrize("body", REPLAYED)
def test_replayed(body):
    assert counted_odds(made(body)) == rolled_odds(made(body))


@td.mechanic
def one_more(roll, inner):
    return roll(inner) + 1


@pytest.mark.parametrize("around", [lambda inner: inner, one_more])
def test_changing_a_global_under_another_name_is_caught(around):
    healing = made("it = PARTY['all'][0]\nit.health += roll(d2)\nreturn it.health")
    with pytest.raises(ImpureProcedure):
        around(healing).odds()


@pytest.mark.parametrize("use", ["return n", "n += 1"])
def test_a_variable_that_was_never_set_fails_as_in_python(use):
    with pytest.raises(UnboundLocalError):
        made(f"if roll(coin): n = 1\nroll(d2)\n{use}").odds()


def test_a_procedure_that_gets_stuck_says_with_which_values():
    stuck = made("n = roll(d3)\nwhile n == 2: roll(d2)\nreturn n")
    for ask in (stuck.odds, lambda: td.solve(stuck)):
        with pytest.raises(NeverEnds, match=r"made\(\) with n=2"):
            ask()


def test_a_large_table_is_not_read_again_at_every_step():
    table = {n: [n] * 10 for n in range(20_000)}
    race = td.repeat(0, lambda at: td.d6.map(lambda n: at + table[n][0]), until=td.at_least(100))
    assert race.odds(limits=td.Limits(work=1_000_000)).max() == 105


def second_chance(roll, sides):
    face = roll(td.d(sides))
    return roll(td.d(sides)) if roll.choose(["keep", "again"]) == "again" else face


@td.mechanic
def checks(roll, n):
    return sum(second_chance(roll, 4) for _ in range(n))


def test_choices_in_a_helper():
    plan = td.solve(checks(2), lambda total: total >= 6)
    assert plan.value == best_worth(checks(2), lambda total: total >= 6)
    assert counted_odds(plan) == rolled_odds(plan)
    assert td.solve(checks(30)).value == 30 * 3
    played = checks(2).played(lambda decision: "keep" if sum(decision.rolled[:1]) > 2 else "again")
    assert counted_odds(played) == rolled_odds(played)


@pytest.mark.parametrize("again", [td.Mechanic.explode, lambda m: m.reroll(1, times=None)])
def test_a_choice_that_would_be_rolled_again_is_refused_when_rolled(again):
    with pytest.raises(InvalidValue, match="A choice cannot stand"):
        again(checks(1)).roll(seed=1)


@td.mechanic
def unsure_at_every_depth(roll, depth):
    below = roll(unsure_at_every_depth(depth - 1)) if depth else 0
    return sum(roll(td.d(2)) * n for n in iter((1, 2))) + below


def test_recursion_whose_inner_call_gives_up_merging_first():
    assert counted_odds(unsure_at_every_depth(2)) == rolled_odds(unsure_at_every_depth(2))


def test_a_program_given_to_python_c_is_merged():
    program = (
        "import tabledice as td\n@td.mechanic\ndef thirty(roll):\n"
        "    return sum(roll(td.d6) for _ in range(30))\nprint(thirty().odds().mean())"
    )
    done = subprocess.run([sys.executable, "-c", program, "x"], capture_output=True, check=True)
    assert Fraction(done.stdout.decode()) == 105
