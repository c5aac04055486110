"""Mechanics side by side, and the chance that each beats each other."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

from tabledice import Distribution, Limits
from tabledice._odds.distribution import notes_of, total_of, weights_of
from tabledice._text.pages import Block
from tabledice._text.parts import WHOLE, is_quantity
from tabledice._values.plain import exact
from tabledice.design._contenders import Contenders, odds_by_name
from tabledice.design._fields import is_truth, leaves
from tabledice.design._figures import Figure, Figures, summary, tabulated
from tabledice.design._measures import STATISTICS, Measure, name_of, outcomes_of
from tabledice.design._reports import Table
from tabledice.design._work import blaming
from tabledice.errors import InvalidValue, did_you_mean

_KEY = "mechanic"
_LONGEST_HEADING = 12  # longer names are numbered in print
_SPREAD = ("mean", "stdev", "median", "min", "max")

Odds = Mapping[str, Distribution[Any]]


@attrs.frozen(repr=False, kw_only=True)
class Comparison(Table):
    """A row for each mechanic: its own figures, then the chance that it beats or ties each one.

    `exact` has the rows with Fractions, and `rows` has them with floats, for pandas.
    `odds` has each mechanic's distribution by name.
    """

    odds: Odds = attrs.field(hash=False)
    _measure: str

    def beats(self, first: str, second: str) -> Fraction:
        """The chance that a roll of `first` is strictly higher than a roll of `second`."""
        return self._between(first, "beats", second)

    def ties(self, first: str, second: str) -> Fraction:
        """The chance that a roll of `first` equals a roll of `second`."""
        return self._between(first, "ties", second)

    def _between(self, first: str, verb: str, second: str) -> Fraction:
        names = list(self.odds)
        for name in (first, second):
            if not isinstance(name, str) or name not in names:
                advice = did_you_mean(str(name), names) or f" The names are: {', '.join(names)}."
                raise InvalidValue(f"Give a mechanic's name, as text. {name!r} is not one.{advice}")
        if f"{verb} {second}" not in self.measures:
            raise InvalidValue("These outcomes have no order. Give a measure that is a number.")
        chance: Fraction = self.exact[names.index(first)][f"{verb} {second}"]
        return chance

    def _blocks(self) -> list[Block]:
        beats, ties = ([f"{verb} {name}" for name in self.odds] for verb in ("beats", "ties"))
        own = [name for name in self.measures if name not in beats + ties]
        if len(own) == len(self.measures):
            return [self._block(own)]
        blocks = [self._block(group) for group in (own, beats, ties)]
        if max(map(len, self.odds)) <= _LONGEST_HEADING:
            return blocks
        numbers = [f"#{number}" for number in range(1, len(self.odds) + 1)]
        headings = [own, *([f"{verb} {n}" for n in numbers] for verb in ("beats", "ties"))]
        return [
            Block(
                ["", _KEY, *figures],
                [[number, *row] for number, row in zip(numbers, block.rows, strict=True)],
                keys=2,
            )
            for figures, block in zip(headings, blocks, strict=True)
        ]


def compare(
    *mechanics: Contenders, measure: Measure | None = None, limits: Limits | None = None
) -> Comparison:
    """Mechanics side by side, with the exact chance that each rolls higher than each other.

    Give mechanics, distributions or dice notation, or a dict that names them. `measure` says what
    to compare: a field, a condition or a function. Without one, records are ranked by the first
    field that is a number or a truth value in all of them.
    """
    odds = odds_by_name(mechanics, limits)
    if len(odds) < 2:
        raise InvalidValue("Give two or more mechanics to compare.")
    label = "" if measure is None else name_of(measure)
    if measure is not None:
        for name in odds:
            with blaming(f"In {name[:100]}"):
                odds[name] = outcomes_of(odds[name], measure)
    path, scores = _scores(odds)
    results = []
    for name, own in odds.items():
        columns = dict(summary(own))
        if scores and not path and not all(map(is_truth, scores.values())):
            columns = _spread(own)
        columns |= _contests(name, scores)
        results.append(Figures(columns, notes_of(own)))
    table = tabulated([{_KEY: name} for name in odds], results)
    if scores:
        ranked_by = ".".join(filter(None, (label, path))) or WHOLE
        rule = f"Each is rolled separately, and beats another if {ranked_by} is strictly higher."
    else:
        rule = "To see which beats which, give a measure that is a number in all of them."
    table["notes"] = (rule, *table["notes"])
    title = f"Comparison of {label}" if label else "Comparison"
    return Comparison(title=title, odds=odds, measure=label, **table)


def _scores(odds: Odds) -> tuple[str, Odds]:
    """The first part that is a number in every outcome, and each mechanic's odds of it."""
    numbers = {
        name: {path: leaf for path, leaf in leaves(own) if all(map(is_quantity, weights_of(leaf)))}
        for name, own in odds.items()
    }
    for path in next(iter(numbers.values())):
        if all(path in found for found in numbers.values()):
            return path, {name: found[path] for name, found in numbers.items()}
    return "", {}


def _spread(odds: Distribution[Any]) -> dict[str, Figure]:
    figures = {name: Fraction(exact(STATISTICS[name](odds), name)) for name in _SPREAD}
    return {
        name: Figure(figure, "mean" if name == "mean" else "statistic")
        for name, figure in figures.items()
    }


def _contests(name: str, scores: Odds) -> dict[str, Figure]:
    duels = {rival: _duel(scores[name], scores[rival]) for rival in scores}
    return {
        f"{verb} {rival}": Figure(chances[place], "chance")
        for place, verb in enumerate(("beats", "ties"))
        for rival, chances in duels.items()
    }


def _duel(first: Distribution[Any], second: Distribution[Any]) -> tuple[Fraction, Fraction]:
    """The chances that `first` is higher and that it is equal, in one pass up the outcomes."""
    higher = equal = beaten = 0
    for value in sorted({*weights_of(first), *weights_of(second)}):
        mine, theirs = weights_of(first).get(value, 0), weights_of(second).get(value, 0)
        higher += mine * beaten
        equal += mine * theirs
        beaten += theirs
    total = total_of(first) * total_of(second)
    return Fraction(higher, total), Fraction(equal, total)
