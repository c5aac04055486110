"""Random procedures, as source text, in every style that the explorer must get right."""

import linecache
import random
from itertools import count

import tabledice as td

_files = count()

LISTS = ["range(2)", "listed", "bag[:2]", "(c, 1)", "pair", "grid[1]", "Hero.PAIR"]
CHANGING = ["pair[0]", "grid[0][0]", "grid[1][1]", "hero.health", "foe.health", "(foe is hero)"]
HEADER = """
import tabledice as td
from collections import Counter
from dataclasses import dataclass

SMALL = td.Die([0, 1, 1])
TABLE = {{0: 2, 1: 0, 2: 1}}

def helper(roll, n):
    return n + roll(td.d(2))

def listing(n, roll, *, twice=False):
    if n % 2:
        return [n > 1]
    return [helper(roll, n)] * (1 + twice)

@dataclass
class Hero:
    health: int
    PAIR = [1, 0]

    def hurt(self, n):
        self.health -= n

@td.mechanic
def inner(roll, n, depth=0):
    face = roll(td.d(2))
    if depth < 1 and {inner_test}:
        return {inner_addend}roll(inner(n + face, depth + 1))
    return n % 3 + face

def make(captured):
    @td.mechanic
    def program(roll, given, listed, *, named=1):
        a, b, c = 0, 1, given
        bag, tally, pair = [1], {{}}, [0, 1]
        grid, hero = [[0], pair], Hero(1)
        foe = hero
{body}
    return program
"""


class Writer:
    def __init__(self, seed, chooses):
        self.pick = random.Random(seed).choice
        self.chooses = chooses
        self.rolls_left = 4

    def name(self):
        return self.pick("abc")

    def atom(self):
        return self.pick(
            ["a", "b", "c", "a", "b", "1", "2", "named", "captured", "len(bag)"] * 2 + CHANGING
        )

    def roll(self):
        if self.rolls_left <= 0:
            return self.atom()
        self.rolls_left -= 1
        x = self.atom()
        usual = [
            "roll(td.d(2))",
            "roll(SMALL, 'label')",
            "roll(td.coin)",
            f"roll(td.d(2) + {x})",
            f"roll(td.d(1 + {x} % 2))",
            f"roll(td.d(2).map(lambda face: face * {x} % 3))",
            f"roll(inner({x}))",
            f"roll(td.constant({x}))",
            "roll(td.d(2) + bag.pop() if bag else SMALL)",
        ]
        if self.chooses:
            usual += [
                f"roll.choose([0, 2, {x}])",
                f"roll.choose(range(1 + {x} % 2), 'how many', by='foe')",
                f"roll.choose(bag + [{x}], by='me')",
            ] * 2
        return self.pick([*usual * 2, f"helper(roll, {x})", f"listing({x}, roll, twice=True)[0]"])

    def value(self, depth=0):
        if depth == 2:
            return self.pick([self.atom, self.roll])()

        def part():
            return self.value(depth + 1)

        return self.pick(
            [
                self.atom,
                self.roll,
                self.roll,
                lambda: f"({part()} {self.pick('+-*')} {part()})",
                lambda: f"({part()} {self.pick(['and', 'or', '<', '=='])} {part()})",
                lambda: f"({part()} if {part()} % 2 else {part()})",
                lambda: f"max({part()}, {part()})",
                lambda: f"TABLE[({part()}) % 3]",
                lambda: f"({self.name()} := {part()})",
                lambda: f"({self.atom()} < {part()} <= {self.atom()})",
                lambda: f"sum({self.repeated()} for {self.pick('ia')} in range(2))",
                lambda: f"len([i for i in listed if {self.repeated()} > 1])",
                lambda: f"max([{self.repeated()} + i for i in (0, 1)])",
                lambda: f"any({self.repeated()} > 1 for _ in range(2))",
                lambda: f"all({self.repeated()} > i for i in pair)",
                lambda: f"min({self.repeated()} - a for a in pair for i in (a,))",
                lambda: f"sorted(({self.repeated()} for _ in 'ab'), reverse=True)[0]",
                lambda: f"len({{{self.repeated()} for _ in 'ab'}})",
                lambda: f"{{i: {self.repeated()} for i in (0, 1)}}[a % 2]",
                lambda: f"{{0: {part()}, 1: {part()}}}[b % 2]",
                lambda: f"sum(({self.repeated()} for _ in 'ab'), {self.atom()})",
                lambda: f"any(i > a for i in ({self.roll()}, 0))",
                lambda: f"sum(bag) + tally.get({self.atom()}, 0)",
            ]
        )()

    def repeated(self):
        text = self.roll()
        self.rolls_left -= 1
        return text

    def block(self, depth, in_loop=False):
        lines = []
        for _ in range(self.pick([1, 2, 3] if depth else [2, 3, 4])):
            lines += self.statement(depth, in_loop)
        return ["    " + line for line in lines]

    def loop_body(self, depth):
        before = self.rolls_left = self.rolls_left // 2
        body = self.block(depth + 1, in_loop=True)
        self.rolls_left += before * (self.rolls_left == before)
        return body

    def statement(self, depth, in_loop):
        name, value = self.name(), self.value
        simple = [
            lambda: [f"{name} = {value()}"],
            lambda: [f"{name} = {value()}"],
            lambda: [f"{name} = ({self.atom()} + {self.roll()}) % 2"],
            lambda: [f"{name} += {value()}"],
            lambda: [f"c = (a + {self.roll()}) % 2", "a = sum(i + c for i in listed)"],
            lambda: [f"a, b = {value()}, a"],
            lambda: [f"bag.append({value()})"],
            lambda: [f"bag = sorted(bag + [{value()}])"],
            lambda: [f"tally[{self.atom()}] = {value()}"],
            lambda: ["tally.setdefault(a, 0)", f"tally[a] += {self.roll()}"],
            lambda: [f"pair[({value()}) % 2] {self.pick(['=', '+='])} {value()}"],
            lambda: [f"grid[{self.atom()} % 2][0] -= {value()}"],
            lambda: [f"foe.health -= {value()}"],
            lambda: [f"hero.hurt({value()})"],
            lambda: [f"foe = Hero(1) if {value()} % 2 else hero"],
            lambda: [f"grid[1] = pair if {value()} % 2 else pair[:]"],
            lambda: [f"if {self.roll()} % 2: odd = 1", "elif True: odd = 0", f"{name} += odd"],
            lambda: ["same = bag", f"same.append({self.roll()})"],
            lambda: [f"late = lambda: {name}", f"{name} = {value()}", "c = late()"],
            lambda: [f"die = td.d(2).map(lambda f: f + {name})", f"{name} += 1", "b = roll(die)"],
            lambda: [f"if {value()} % 2: return {self.pick([self.roll, value])()}"],
            lambda: [
                f"if {value()} % 2: " + (self.pick(["break", "continue"]) if in_loop else "pass")
            ],
        ]
        turn = f"turn{depth}"
        nested = [
            lambda: [
                f"match {value()} % 3:",
                "    case 0:",
                *["    " + line for line in self.block(depth + 1, in_loop)],
                f"    case {self.pick(['1', '_', name, name + ' if ' + name + ' > 1'])}:",
                *["    " + line for line in self.block(depth + 1, in_loop)],
            ],
            lambda: [
                f"for i, b in {self.pick(['enumerate(pair)', 'zip(pair, grid[1])'])}:",
                *self.loop_body(depth),
                "else:",
                *self.block(depth + 1, in_loop),
            ],
            lambda: [f"if {value()} % 2:", *self.block(depth + 1, in_loop)],
            lambda: [
                f"if {value()} > 1:",
                *self.block(depth + 1, in_loop),
                "else:",
                *self.block(depth + 1, in_loop),
            ],
            lambda: [
                f"for {self.pick('ia')} in {self.pick(LISTS)}:",
                *self.loop_body(depth),
            ],
            lambda: [
                f"{turn} = 0",
                f"while {turn} < 2 and {self.repeated()} != 2:",
                f"    {turn} += 1",
                *self.loop_body(depth),
            ],
        ]
        return self.pick(simple + (nested * 2 if depth < 2 else []))()

    def source(self):
        ending = self.pick(
            ["a + b", "a + 2 * b - c", "b + sum(bag + pair) + foe.health", "c + roll(inner(a))"]
        )
        lines = [*self.block(0), f"    return {ending}"]
        return HEADER.format(
            body="\n".join("    " + line for line in lines),
            inner_test="roll.choose([True, False], by='me')" if self.chooses else "face == 2",
            inner_addend=self.pick(["", "face + "]),
        )


def loaded(source, *, has_file=True):
    """The names that a source defines. Without a file, no procedure's text can be read."""
    name = f"/generated/program{next(_files)}.py"
    if has_file:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    names = {"td": td, "__name__": __name__}
    exec(compile(source, name, "exec"), names)
    return names


def program(seed, *, has_file=True, chooses=False):
    source = Writer(seed, chooses).source()
    return loaded(source, has_file=has_file)["make"](2)(1, [0, 1])
