"""The shortcuts for rolling and for writing give what the long way gives for the same seed."""

import pickle
import random
import subprocess
import sys

import pytest

import tabledice as td
from tabledice import at_least, at_most, d4, d6, d8, d20, pool
from tabledice._rolls import handfuls
from tabledice._rolls.quick import ROLLS_BEFORE_A_SHORTCUT, QuickRoll
from tabledice.errors import InvalidValue
from tabledice.notation import DIALECTS
from tabledice.readings import count, highest, lowest, total
from tabledice.vtt import as_dice_so_nice, as_html, as_markdown, as_text

from .expressions import Writer

LABELS = ["", "", "[fire]", "[cold]", "[- 5% *@everyone* <b>]"]
ENDINGS = ["", "", " # 100%s {0} _sure_", " # 1. go"]
FIRE, COLD = d6.label("fire"), d4.label("cold")


class LongWay(td.SeededDice):
    """The same dice, from a source that takes no shortcut."""


def is_quick(mechanic):
    for seed in range(ROLLS_BEFORE_A_SHORTCUT + 1):
        mechanic.roll(seed=seed)
    return isinstance(mechanic.roll(seed=0), QuickRoll)


def check(mechanic, rolls=6):
    ours, theirs = td.SeededDice(repr(mechanic)), LongWay(repr(mechanic))
    for _ in range(rolls):
        quick, slow = mechanic.roll(ours, limits=td.Limits.CHAT), mechanic.roll(theirs)
        assert (type(quick), type(slow)) == (QuickRoll, td.Roll)
        # A roll that was pickled has no mechanic, and so no form to fill in.
        bare = pickle.loads(pickle.dumps(slow))
        for render in (as_text, as_markdown, as_html, as_dice_so_nice, str, repr, td.Roll.to_json):
            assert render(quick) == render(slow) == render(bare), mechanic
        assert as_html(quick, max_length=200) == as_html(slow, max_length=200)
        assert list(quick.subtotals.items()) == list(slow.subtotals.items()), mechanic
        assert quick == slow == pickle.loads(pickle.dumps(quick))


def sums(dialect):
    choose = random.Random(dialect).choice
    drop, explode = ("p", "e3") if dialect == "avrae" else ("d", "!")
    explode = "x3" if dialect == "foundry" else explode
    once = "r1" if dialect == "foundry" else "ro1"
    cuts = ["", "", "kh1", "kl2", "kh9", f"{drop}l1", f"{drop}h2", f"{drop}l9"]

    def dice():
        changes = choose([choose(cuts), once + choose(cuts), explode + choose(cuts)])
        return f"{choose('11234')}d{choose([3, 6, 20, 100])}{changes}{choose(LABELS)}"

    for _ in range(40):
        rest = [
            choose("+-") + choose([dice(), "7" + choose(LABELS)]) for _ in range(choose([0, 1, 3]))
        ]
        yield choose(["", "/gmr ", "3+"]) + dice() + "".join(rest) + choose(ENDINGS)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_sums_of_kept_rerolled_and_exploding_dice(dialect):
    for text in sums(dialect):
        mechanic = td.parse(text, dialect=dialect)
        assert is_quick(mechanic), text
        check(mechanic, 4)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_any_notation_that_has_a_shortcut(dialect):
    writer, checked = Writer(dialect, random.Random(2), 3), 0
    for _ in range(150):
        try:
            mechanic = td.parse(writer.expression(1), dialect=dialect)
            if is_quick(mechanic):
                check(mechanic, 3)
                checked += 1
        except (td.NotationError, InvalidValue, td.LimitExceeded):
            continue
    assert checked > 15


@pytest.mark.parametrize(
    "mechanic",
    [
        d20.criticals(20, 1) + 5 >= 15,
        -d6 + td.fudge * 2,
        (d8 / 2).clamp(1, 3).equals(2),
        d20.clamp(10) - FIRE.explode(at_least(5)) + COLD.reroll(1),
        pool(2, FIRE.reroll(at_most(2))).sum() + COLD + 4,
        pool(4, d4).reroll(1, times=None).keep_places(0, -1).sum() + d6.explode(),
        pool(3, d4).explode(compound=True).drop_lowest().sum().label("a").label("b") + COLD,
        pool(3, d4).explode().sum() + pool(2, d4).reroll(at_most(2), keep_higher=True).sum(),
        d4.explode() + pool(4, FIRE).explode(at_least(5)).keep_places(0, -2).sum() + COLD,
        pool(3, td.Die([2, 2, -1, 5])).explode(depth=2).drop_highest().sum(),
        pool(8, d6).explode().read(count(at_least(5))),
        pool(3, FIRE).read(count(6)) + pool(2, COLD).discard(1).read(total()),
        (FIRE + d4).label("blade") + td.constant(2) + COLD,
        pool(2, d20.criticals(20)).read(highest()),
        d4.explode() + pool(3, FIRE).read(lowest()) + COLD,
        (pool(2, FIRE) + pool(2, COLD).explode()).sum() + COLD,
        (pool(2, FIRE) + pool(2, COLD).reroll(1) + pool(1, d8)).read(count(at_least(4))),
        (pool(2, d6) + pool(2, d8)).sum(),
        (pool(2, d6) + pool(1, d6) + pool(2, d8.reroll(1))).sum() + d4,
        td.together(d6.explode() + 1, COLD, td.constant(3)),
        td.parse("2d6[fire]+1[cold]") * 2 + d4,
    ],
    ids=repr,
)
def test_mechanics_built_in_python(mechanic):
    assert is_quick(mechanic)
    check(mechanic, 30)
    assert not isinstance(pickle.loads(pickle.dumps(mechanic)).roll(), QuickRoll)


def test_a_full_table_still_gives_the_right_dice(monkeypatch):
    mechanic = pool(5, d4).reroll(at_most(2), times=None).sum()
    assert is_quick(mechanic)
    monkeypatch.setattr(handfuls, "MOST_FALLS", 0)
    check(mechanic)


def test_a_users_function_is_called_once_for_each_roll():
    calls = []

    def noted(face):
        calls.append(face)
        return False

    for mechanic in (d6.map(noted), d6.reroll(noted), pool(1, d6).discard(noted).sum()):
        assert not is_quick(mechanic)
        calls.clear()
        assert str(mechanic.roll())
        assert len(calls) == 1


def test_what_has_no_shortcut_still_rolls():
    assert not is_quick(sum([d4] * 100))
    assert not is_quick(pool(100, d4).sum())
    assert not is_quick(pool(3, d20).read(highest()))
    assert not is_quick(td.parse("/gmr 1d6") + 1)


def test_a_copy_of_a_die_does_not_share_its_shortcut():
    die = td.d(6)
    assert is_quick(die)
    assert die.label("new").roll().dice[0].label == "new"


def test_the_shortcut_shows_every_face_and_keeps_to_the_limits():
    mechanic = td.parse("3d3kh2-1")
    assert is_quick(mechanic)
    assert {mechanic.roll().value for _ in range(300)} == set(range(1, 6))
    for limits in (td.Limits(dice=1), td.Limits(work=1)):
        with pytest.raises(td.LimitExceeded):
            mechanic.roll(limits=limits)
    with pytest.raises(TypeError, match="limits must be a Limits"):
        mechanic.roll(limits=5)


def test_importing_loads_nothing_that_only_prints():
    code = "import sys, tabledice; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"csv", "difflib", "json", "tabledice._text.pages", "tabledice.notation"}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_later_rolls_are_written_as_if_each_were_the_first(dialect):
    """A roll that was pickled has no mechanic, and so no form to fill in."""
    writer, with_a_form = Writer(dialect, random.Random(1), 3), 0
    for _ in range(200):
        text = writer.expression(1) + writer.sometimes(0.4, "[hot]+1d4[*cold*]/2")
        try:
            mechanic = td.parse(text, dialect=dialect)
            rolls = [mechanic.roll(seed=seed) for seed in range(4)]
        except (td.NotationError, InvalidValue, td.LimitExceeded):
            continue
        for roll in rolls:
            copy = pickle.loads(pickle.dumps(roll))
            assert (as_markdown(roll), str(roll)) == (as_markdown(copy), str(copy)), text
        with_a_form += bool(mechanic._forms)
    assert with_a_form > 15
