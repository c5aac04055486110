"""Checks a roll's terms as a reader would: each value from its parts, by docs/rolls.md."""

import contextlib
import math
import operator
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import attrs

import tabledice as td

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Fraction(left) / right,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": lambda left, right: Fraction(left) ** right,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": lambda n: math.trunc(n + Fraction(1 if n > 0 else -1, 2)),
    "abs": abs,
    "sign": lambda n: (n > 0) - (n < 0),
    "sqrt": lambda n: Fraction(math.sqrt(n)),
    "pow": OPERATORS["**"],
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "clamp": lambda n, low, high: min(max(n, low), high),
}


def walk(terms):
    for term in terms:
        yield term
        yield from walk(term.terms)


def worth(die):
    return die.face if die.counts_as is None else die.counts_as


@attrs.frozen
class Reader:
    """`rules` gives the value of each function, procedure and reading, by its text."""

    dialect: str = "default"
    rules: dict = attrs.Factory(dict)

    def check(self, roll):
        terms = roll.terms
        assert (terms[0].value if len(terms) == 1 else self.formula(terms)) == roll.value
        for term in walk(terms):
            self.check_term(term)
        in_terms = [repr(die) for term in walk(terms) for die in term.dice]
        assert Counter(in_terms) == Counter(map(repr, roll.dice))

    def formula(self, terms):
        if terms[0].kind == "operator":
            assert (terms[0].text, len(terms)) == ("-", 2)
            return -terms[1].value
        value = terms[0].value
        for symbol, term in zip(terms[1::2], terms[2::2], strict=True):
            assert symbol.kind == "operator"
            if symbol.text == "%" and self.dialect != "avrae":
                value -= term.value * math.trunc(Fraction(value) / term.value)
            else:
                value = OPERATORS[symbol.text](value, term.value)
        return value

    def check_term(self, term):
        values = [part.value for part in term.terms]
        if term.text == "versus":
            pairs = list(zip(*[sorted(faces, reverse=True) for faces in values], strict=False))
            wins, losses = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
            ties = len(pairs) - wins - losses
            assert term.value in [(wins, losses), (wins + ties, losses), (wins, losses + ties)]
        elif term.text == "fold_together":
            assert term.value in self.rules[term.text](*values)
        elif term.text in self.rules:
            assert term.value == self.rules[term.text](*values)
        elif term.kind == "group":
            assert term.value == self.formula(term.terms)
        elif term.kind == "function":
            assert term.value == FUNCTIONS[term.text](*values)
        elif term.kind == "together":
            assert term.value == tuple(values)
        elif term.kind in ("reroll", "procedure", "loop"):
            assert term.value == values[-1]
        elif term.kind == "dice":
            self.check_dice(term)
        elif term.kind == "pool":
            self.check_pool(term)
        elif term.kind in ("reading", "constant") and term.text:
            faces = [die.face for part in walk(term.terms) for die in part.dice]
            faces += [die.face for die in term.dice]
            assert self.worked_out(term.text, faces) == term.value
        else:
            assert term.kind in ("constant", "operator", "pick", "choice")
            assert not term.terms

    def check_dice(self, term):
        kept = [worth(die) for die in term.dice if die.kept]
        if len(kept) == 1:
            assert term.value == kept[0]
        elif kept:
            assert term.value == sum(kept)
        elif len(term.dice) == 1 and re.fullmatch(r"1d\w\d*", term.text):
            assert term.value in (0, term.dice[0].face, worth(term.dice[0]))

    def check_pool(self, term):
        if term.text.startswith("map() "):
            return  # Its members are not single dice, so they cannot show what they counted as.
        if term.text.endswith(")") and not re.search(r"[<>=]\(", term.text):
            is_listed = term.text == "faces()"
            value = Counter(term.value) if is_listed else term.value
            assert value in self.readings_of(term)
        elif not re.search(r"[(,[]", term.text):
            totals = ",".join(f"(0+{member.value})" for member in term.terms)
            group = f"({totals},)" if self.dialect == "avrae" else f"{{{totals}}}"
            # Notation refuses a count that these fixed totals could never meet.
            with contextlib.suppress(td.NotationError):
                assert self.worked_out(group + term.text) == term.value

    def worked_out(self, text, faces=()):
        """Scaled up and down again, since Avrae cuts a total to a whole number."""
        scale = 720720**4
        return Fraction(
            td.parse(f"({text})*{scale}", dialect=self.dialect).roll(faces=faces).value, scale
        )

    def readings_of(self, term):
        """What a pool built in Python could come to. Only dice can show that they were dropped."""
        standing, doubtful = [worth(die) for die in term.dice if die.kept], []
        for member in term.terms:
            is_kept = any(die.kept for part in walk([member]) for die in part.dice)
            (standing if is_kept else doubtful).append(member.value)
        if not standing or term.text == "faces()":
            # What reads these faces, or a pool around them, may have dropped some since.
            doubtful += [worth(die) for die in term.dice if not die.kept]
        for size in range(len(doubtful) + 1):
            for others in set(combinations(doubtful, size)):
                yield self.rules["reading"](term.text, [*standing, *others])
