"""Equal mechanics are counted once in a call, and only those that are sure to be equal."""

import dataclasses
import functools
from collections import Counter
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

import attrs
import pytest

import tabledice as td
from tabledice import d, d6, pool
from tabledice._dice.links import Mapped
from tabledice._values.keys import Keys
from tests.engine.brute import counted_odds, rolled_odds


@pytest.fixture
def maps_counted(monkeypatch):
    counted, extend = [], Mapped._extend

    def spy(link, budget):
        counted.append(link)
        return extend(link, budget)

    monkeypatch.setattr(Mapped, "_extend", spy)
    return counted


def halved(n):
    return pool(n, d6).sum().map(lambda total: total // 2 + n)


@td.mechanic
def thrice(roll):
    return roll(halved(2)) + roll(halved(2)) + roll(halved(3))


@pytest.mark.parametrize(
    "make",
    [
        thrice,
        lambda: halved(2) + halved(2) * halved(3),
        lambda: d(10).then(lambda n: halved(2 + n % 2)),
        lambda: td.repeat(0, lambda n: n + halved(2 + n % 2), until=td.at_least(40)),
    ],
)
def test_a_mechanic_that_is_rebuilt_is_counted_once(make, maps_counted):
    make().odds()
    assert len(maps_counted) == 2


def test_a_refusal_does_not_depend_on_what_was_counted_before():
    large = pool(60, d6).sum()
    tight = td.Limits(work=500)
    large.odds()
    for mechanic in (large, large + 1):
        with pytest.raises(td.LimitExceeded):
            mechanic.odds(limits=tight)


def test_closures_that_differ_only_in_what_they_captured():
    def adding(n):
        return d(2).map(lambda face: repr(face * n))

    mechanic = td.together(*map(adding, [1, True, 1.0, Fraction(1), 2]))
    assert counted_odds(mechanic) == rolled_odds(mechanic)


class Level(IntEnum):
    LOW = 1


class Pair(NamedTuple):
    first: object


@attrs.frozen
class Frozen:
    field: object


@dataclasses.dataclass(frozen=True)
class AlsoFrozen:
    field: object


class Text(str):
    __slots__ = ()


def scaled(n, by=1):
    return n * by


def examples():
    """Each is unlike all of the others, and is made anew by each call."""
    alike = [1, True, 1.0, Fraction(1), Decimal(1), Level.LOW, "1", Text("1"), b"1", 1j, None]
    wrapped = [wrap(value) for value in alike for wrap in (Pair, Frozen, AlsoFrozen, td.constant)]
    return [
        *alike,
        *wrapped,
        *[(value,) for value in alike],
        *[frozenset([value]) for value in alike],
        *[lambda n, value=value: n for value in alike],
        *[functools.partial(scaled, by=value) for value in alike],
        *[(lambda v: lambda: v)(value) for value in alike],
        *[[1], {1}, {1: 1}, Counter([1]), range(1), range(2), 0.0, -0.0, "a".upper, "b".upper],
        *[d6 + 1, d6 - 1, d6.label("a"), d6.reroll(1), d6.reroll(2), d6.given(1), d6.explode()],
        *[td.Deck([1]), td.Deck([True]), td.Deck([1, 1]), td.Die([1, 2]), td.Die([2, 1])],
        *[td.repeat(0, td.constant, until=0), td.repeat(0, td.constant, until=0, times=1)],
    ]


def test_keys_are_equal_just_for_values_made_alike():
    keys = Keys()
    once, again = list(map(keys.of, examples())), list(map(keys.of, examples()))
    assert once == again
    assert len(set(once)) == len(once)


def test_what_could_change_is_keyed_as_it_stands_or_not_at_all():
    class Plain:
        def method(self):
            return self

    keys, thing, loop = Keys(), Plain(), []
    loop.append(loop)
    before = keys.of(thing.method)
    thing.hits = 1
    assert keys.of(thing.method) != before
    for doubtful in (iter([]), loop, td.SeededDice(1)):
        assert keys.of(doubtful) != keys.of(doubtful)
