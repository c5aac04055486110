"""Oversized work is refused, and large fair work is done, in a process capped at 1 GB."""

import subprocess
import sys

import pytest

import tabledice as td
from tabledice._graph import scope
from tabledice._limits import Budget

pytest.importorskip("resource")

CAPPED = """
import resource, sys
import tabledice as td
from tabledice._graph import scope
from tabledice._limits import Budget
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
try:
    getattr(td.parse(sys.stdin.read()), sys.argv[1])()
except (td.LimitExceeded, td.NotationError) as error:
    print(error)
"""


def capped(use, text):
    command = [sys.executable, "-c", CAPPED, use]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    ("use", "text", "words"),
    [
        ("roll", "99999999d6", "Limits(dice="),
        ("roll", "(9999d9999)d9999", "Limits(dice="),
        ("roll", "(" * 3000 + "1" + ")" * 3000, "50"),
        ("roll", "9" * 6000, "digits"),
        ("odds", "1000000d6", "sample()"),
        ("odds", "1d1000000000", "Limits(outcomes="),
        ("odds", "9000d1000kh4000", "sample()"),
        ("roll", "5000d6", None),
        ("roll", "1d1000000000", None),
        ("roll", "+".join(["1d6"] * 300), None),
        ("odds", "1000d6", None),
        ("odds", "1000d6+1000d8", None),
        ("odds", "100d20kh50", None),
    ],
    ids=lambda part: str(part)[:20],
)
def test_under_a_memory_cap(use, text, words):
    message = capped(use, text)
    assert words in message if words else message == ""


class Watched(Budget):
    """Adds up the work that was granted, and so was really done."""

    done = 0

    def spend(self, work):
        super().spend(work)
        self.done += work


@pytest.mark.parametrize(
    "text",
    [
        "1000000d6",
        "1d1000000000",
        "9000d1000kh4000",
        "2000d100kh1000",
        "2000d20kh1000",
        "3000d20kh2000dh1",
        "1d100!>2",
    ],
)
def test_a_cost_that_can_be_known_is_refused_before_the_work(text):
    budget = Watched(td.Limits())
    with pytest.raises(td.LimitExceeded):
        td.parse(text)._odds(budget)
    assert budget.done < td.Limits.CHAT.work


def test_the_default_admits_a_procedure_with_250_000_paths():
    die = td.d(500)

    @td.mechanic
    def higher(roll):
        return roll(die) > roll(die)

    assert higher().odds().chance() * 1000 == 499


def test_limits_are_exact_and_can_be_raised():
    dice = td.pool(11, td.d6).sum()
    assert len(dice.roll(limits=td.Limits(dice=11)).dice) == 11
    assert len(dice.odds(limits=td.Limits(outcomes=56))) == 56
    for use, limits, name in [
        (dice.roll, td.Limits(dice=10), "dice"),
        (dice.odds, td.Limits(outcomes=55), "outcomes"),
        (td.pool(11, td.d6).sum().odds, td.Limits(work=100), "work"),
    ]:
        with pytest.raises(td.LimitExceeded, match=f"the {name} limit is") as refused:
            use(limits=limits)
        assert refused.value.limit == name
    with pytest.raises(td.LimitExceeded, match="fewer samples"):
        dice.sample(10**10)


def test_a_refusal_says_how_much_is_needed():
    with pytest.raises(td.LimitExceeded, match="is 100, and it needs at least 501"):
        td.pool(100, td.d6).sum().odds(limits=td.Limits(outcomes=100))


def test_large_odds_are_forgotten_oldest_first(monkeypatch):
    monkeypatch.setattr(scope, "_MOST_OUTCOMES", 1000)
    budget = Budget(td.Limits())
    odds = td.d(20).then(lambda n: td.d(300 + n) + 1)._odds(budget)
    assert odds.mean() == 1 + (301 + td.d(20).odds().mean()) / 2
    assert sum({id(known): len(known) for known in budget.scope.known.values()}.values()) < 1500
