"""The shortcuts for rolling and for writing give what the long way gives for the same faces."""

import pickle
import random

import pytest

import tabledice as td
from tabledice.errors import InvalidValue
from tabledice.notation import DIALECTS
from tabledice.vtt import as_dice_so_nice, as_html, as_markdown, as_text

from .expressions import Writer

LABELS = ["", "", "[fire]", "[cold]", "[- 5% *@everyone* <b>]"]
ENDINGS = ["", "", " # 100%s {0} _sure_", " # 1. go"]


def sums(dialect):
    choose = random.Random(dialect).choice
    drop = "p" if dialect == "avrae" else "d"
    cuts = ["", "", "kh1", "kl2", "kh9", f"{drop}l1", f"{drop}h2", f"{drop}l9"]

    def dice():
        return f"{choose('11234')}d{choose([2, 3, 6, 20, 100])}{choose(cuts)}{choose(LABELS)}"

    for _ in range(60):
        rest = [
            choose("+-") + choose([dice(), "7" + choose(LABELS)]) for _ in range(choose([0, 1, 3]))
        ]
        yield choose(["", "/gmr ", "3+"]) + dice() + "".join(rest) + choose(ENDINGS)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_shortcut_gives_what_the_long_way_does(dialect):
    for text in sums(dialect):
        mechanic = td.parse(text, dialect=dialect)
        for limits in (None, td.Limits.CHAT):
            quick = mechanic.roll(limits=limits)
            slow = mechanic.roll(faces=quick.faces)
            assert type(quick) is not type(slow), text
            for render in (as_text, as_markdown, as_html, as_dice_so_nice, str, td.Roll.to_json):
                assert render(quick) == render(slow) == render(pickle.loads(pickle.dumps(slow)))
            assert as_html(quick, max_length=200) == as_html(slow, max_length=200)
            assert list(quick.subtotals.items()) == list(slow.subtotals.items())
            assert quick == slow == pickle.loads(pickle.dumps(quick))


def test_the_shortcut_shows_every_face_and_keeps_to_the_limits():
    assert {td.parse("1d6-1").roll().value for _ in range(300)} == set(range(6))
    with pytest.raises(td.LimitExceeded):
        td.parse("2d6+2d8").roll(limits=td.Limits(dice=3))
    with pytest.raises(td.LimitExceeded):
        td.parse("4d6kh3").roll(limits=td.Limits(work=1))
    with pytest.raises(TypeError, match="limits must be a Limits"):
        td.parse("4d6").roll(limits=5)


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
