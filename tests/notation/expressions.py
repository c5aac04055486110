"""Random notation in each dialect, small enough to check throw by throw. Some of it is refused."""

from hypothesis import assume
from hypothesis import strategies as st

import tabledice as td

# In a template, N is a small number and C a condition.
KEEPS = ["kN", "khN", "klN", "dN", "dlN", "dhN"]
SELECTORS = ["N", "N", "<N", ">N", "hN", "lN"]
GRAMMARS = {
    "default": {
        "dice": [
            *KEEPS,
            "kh",
            "!",
            "!C",
            "!!",
            "!!C",
            "!p",
            "!pC",
            "roC",
            "rrC",
            "minN",
            "maxN",
            "sd",
            *("!cap2", "!!CcapN", "!pcap1", "rrCcap2", "rb", "rbC", "u", "uo"),
        ],
        "last": ["csC", ">=N", "<N", "csCfC", "cs", ">=N!", "csC!!", "<NroC", "csCkhN"],
        "group": [*KEEPS, ">=N", "kh1csC", "csCfC"],
        "conditions": ["N", "=N", "<N", "<=N", ">N", ">=N", "!=N", "<>N", ">(1d2)"],
        "sides": ["F", "F.1", "d22", "(1d2+1)"],
        "operators": ["+", "-", "*", "/", "+-", ">=", "<", "==", "!="],
        "functions": [
            "floor(E)",
            "ceil(E)",
            "round(E)",
            "abs(E)",
            "min(E,E)",
            "max(E,E)",
            "(E)ro<3",
            "abs(E)d2",
        ],
    },
    "roll20": {
        "dice": [*KEEPS, "!", "!C", "!!", "!p", "r", "rC", "rNrN", "roC", "csC", "s", "sd", "m"],
        "last": [">N", "<N", "=N", ">NfC", "mt", "mt3", "mt2>N", "+N>N"],
        "group": [*KEEPS, ">N", "kh1<N", ">NfC"],
        "conditions": ["N", "=N", "<N", ">N", "=[[1d2]]"],
        "sides": ["F", "[[1d2+1]]"],
        "operators": ["+", "-", "*", "/", "%", "**", "+-"],
        "functions": ["floor(E)", "ceil(E)", "round(E)", "abs(E)", "[[E]]"],
    },
    "foundry": {
        "dice": [*KEEPS, "x", "xC", "xoC", "xN>N", "xoN<N", "rC", "rrC", "rN<N", "rrN<N"]
        + ["rN=N", "rrN=N", "minN", "maxN"] * 2,
        "last": ["csC", "cfC", "even", "odd", "dfC", "sfC", "csCdf", "cfCsf", "csCdfC", "msC"],
        "group": [*KEEPS, "csC", "kh1cfC"],
        "conditions": ["N", "=N", "<N", "<=N", ">N", ">=N", "<min(2,1d3)"],
        "sides": ["f", "c", "(1d2+1)"],
        "operators": ["+", "-", "*", "/", "%"],
        "functions": ["trunc(E)", "sign(E)", "pow(E,2)", "min(E,E)", "floor(sqrt(abs(E)))"],
    },
    "avrae": {
        "dice": [name + pick for name in ("k", "p", "e", "ra", "ro") for pick in SELECTORS]
        + ["rrN", "rr<N", "miN", "maN", "kh1kl1", "pl1ph1", "kNkhN", "roNrolN", "eNeN"] * 2,
        "last": [""],
        "group": [name + pick for name in "kp" for pick in SELECTORS] + ["kh1kl1", "pNplN"],
        "conditions": [""],
        "sides": ["%"],
        # d20 divides in floats, which are exact only for powers of two.
        "operators": ["+", "-", "*", "/2*", "//", "%", "+-", ">=", "<", "==", "!="],
        "functions": ["(E)", "(E,)", "(E,E)"],
    },
}


class Writer:
    def __init__(self, dialect, random, most_dice):
        self.dialect = dialect
        self.grammar = GRAMMARS[dialect]
        self.random = random
        self.most_dice = most_dice

    def choose(self, part):
        text = self.random.choice(self.grammar[part])
        while "C" in text:
            text = text.replace("C", self.random.choice(self.grammar["conditions"]), 1)
        while "N" in text:
            text = text.replace("N", self.random.choice("011222334"), 1)
        return text

    def sometimes(self, chance, text):
        return text if self.random.random() < chance else ""

    def dice(self):
        count = self.sometimes(0.05, "(1d2)") or self.random.randint(0, 2 * self.most_dice) // 2 + 1
        sides = self.sometimes(0.1, self.choose("sides")) or self.random.randint(2, 4)
        modifiers = [self.choose("dice") for _ in range(self.random.choice([0, 1, 1, 2, 2, 3]))]
        return f"{count}d{sides}{''.join(modifiers)}{self.sometimes(0.3, self.choose('last'))}"

    def term(self, depth):
        kind = self.random.random()
        if kind < 0.6 or not depth:
            text = self.sometimes(0.2, self.random.choice(["1", "2", "3", "0.5"])) or self.dice()
        elif kind < 0.7:
            text = f"{self.sometimes(0.3, '-')}({self.expression(depth - 1)})"
        elif kind < 0.8:
            first, *rest = self.random.choice(self.grammar["functions"]).split("E")
            text = first + "".join(self.expression(depth - 1) + part for part in rest)
        else:
            members = ",".join(self.expression(depth - 1) for _ in range(self.random.randint(1, 3)))
            text = f"({members})" if self.dialect == "avrae" else f"{{{members}}}"
            text += self.choose("group")
        return text + self.sometimes(0.1, "[fire]")

    def expression(self, depth):
        text = self.term(depth)
        while self.random.random() < 0.25:
            text += self.choose("operators") + self.term(depth)
        return text


def texts(dialect, depth=1, most_dice=2):
    randoms = st.randoms(use_true_random=True)
    return randoms.map(lambda random: Writer(dialect, random, most_dice).expression(depth))


def accepted(text, dialect):
    """The mechanic for `text`. If it is refused, Hypothesis tries another."""
    try:
        return td.parse(text, dialect=dialect)
    except td.NotationError:
        assume(False)
