"""Odds by brute force: roll through every sequence of faces, using nothing but `roll`."""

from collections import Counter
from fractions import Fraction

import tabledice as td


class TooManyRolls(Exception):
    pass


class Odometer(td.DiceSource):
    """Gives every sequence of positions in turn, like the wheels of an odometer."""

    def __init__(self):
        self.wheels = []
        self.used = 0

    def throw(self, sides, count):
        while len(self.wheels) < self.used + count:
            self.wheels.append([1, sides])
        self.used += count
        return [position for position, _ in self.wheels[self.used - count : self.used]]

    def ways(self):
        ways = 1
        for _, sides in self.wheels:
            ways *= sides
        return ways

    def advance(self):
        self.used = 0
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def rolled_odds(mechanic, most=20_000):
    source, seen = Odometer(), Counter()
    for _ in range(most):
        seen[mechanic.roll(source).value, source.ways()] += 1
        if not source.advance():
            odds = Counter()
            for (value, ways), times in seen.items():
                odds[value] += Fraction(times, ways)
            return dict(odds)
    raise TooManyRolls


def counted_odds(mechanic):
    return dict(mechanic.odds().items())


def best_worth(mechanic, score=None, pick=lambda by: max, faces=(), choices=()):
    """The mean score when `pick(by)` takes each choice, by trying every face and every option."""
    try:
        value = mechanic.roll(faces=faces, choices=choices).value
    except td.DiceNeeded as needed:
        worths = [best_worth(mechanic, score, pick, (*faces, f), choices) for f in needed.faces]
        return Fraction(sum(worths), len(worths))
    except td.ChoiceNeeded as needed:
        return pick(needed.by)(
            best_worth(mechanic, score, pick, faces, (*choices, option))
            for option in needed.options
        )
    return Fraction(score(value) if score else value)
