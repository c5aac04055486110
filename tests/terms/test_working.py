"""Rolls as a person reads them."""

from fractions import Fraction

import pytest

import tabledice as td
from tabledice import d4, d6, d20, pool
from tabledice.errors import BadSave
from tabledice.vtt import as_html, as_markdown, as_text


@td.mechanic
def attack(roll, armour):
    if roll(d20 + 4, "to hit") < armour:
        return 0
    return roll(pool(2, d6).sum().label("slashing") + 3, "damage")


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "written"),
    [
        ("default", "1d20-1d4+5", [12, 3], "1d20 (12) - 1d4 (3) + 5 = 14"),
        ("default", "1d6-(1d4-1)", [6, 3], "1d6 (6) - (1d4 (3) - 1) = 4"),
        ("default", "-1d4*2", [3], "-1d4 (3) * 2 = -6"),
        ("default", "2d6+3[fire]", [1, 2], "2d6 (1, 2) + 3 [fire] = 6"),
        ("default", "1d6+2*3", [1], "1d6 (1) + (2*3 = 6) = 7"),
        ("default", "floor(1d6/4)", [5], "floor(1d6 (5) / 4) = 1"),
        ("default", "(2d6>=4)+1", [4, 2], "(2d6cs>=4 (4 counted, 2) = 1) + 1 = 2"),
        ("default", "2d6cs>(1d4)", [2, 1, 3], "2d6cs>(1d4) (1, 3 counted; from 1d4 (2)) = 1"),
        ("default", "(1d6)ro<3", [1, 2], "1d6 (1 rerolled, 2) = 2"),
        ("default", "2d20kh1", [20, 1], "2d20kh1 (20 critical, 1 dropped) = 20"),
        ("default", "2d6min3", [1, 5], "2d6min3 (1 as 3, 5) = 8"),
        ("foundry", "2d6min3+1", [1, 5], "2d6min3 (1 as 3, 5) + 1 = 9"),
        ("avrae", "2d6mi3", [1, 5], "2d6mi3 (1 as 3, 5) = 8"),
        ("foundry", "2d6df<3", [1, 5], "2d6df<3 (1 as -1, 5) = 4"),
        ("default", "1d6!p", [6, 3], "1d6!p (6 exploded, 3 as 2) = 8"),
        ("default", "2d6!!kl1", [6, 1, 2], "2d6!!kl1 (6 exploded and dropped, 1, 2 dropped) = 1"),
        ("default", "1d6!cap2", [6, 6, 6], "1d6!cap2 (6 exploded, 6 exploded, 6) = 18"),
        ("default", "2d6rb<=2", [1, 2, 5, 1], "2d6rb<=2 (1 rerolled, 2, 5, 1 rerolled) = 7"),
        ("default", "2d6u", [1, 1, 1, 3], "2d6u (1, 1 rerolled, 1 rerolled, 3) = 4"),
        ("default", "(1d4)d6", [2, 6, 1], "(1d4)d6 (6, 1; from 1d4 (2)) = 7"),
        ("default", "{1d8,1d6+1}kh1", [7, 1], "{1d8 (7), 1d6 (1 dropped) + 1} kh1 = 7"),
        ("avrae", "((1d4,3,2)ph1)kl1", [4], "{1d4 (4 dropped), 3, 2} ph1, kl1 = 2"),
        ("default", "2d20", [20, 1], "2d20 (20, 1) = 21"),
        ("default", "1d20+5", [1], "1d20 (1 fumble) + 5 = 6"),
        ("roll20", "1d20cs>19", [19], "1d20cs>19 (19 critical) = 19"),
        ("roll20", "2d6cf<2", [2, 6], "2d6cf<2 (2 fumble, 6) = 8"),
        ("avrae", "7/2+1d4", [3], "trunc((7/2) + 1d4 (3)) = 6"),
        ("avrae", "!rr 2 1d4+1", [3, 1], "1d4 (3) + 1 = 4\n1d4 (1) + 1 = 2\n= (4, 2)"),
        ("default", "/br 1d6 # listen", [2], "(For the GM alone.)\n# listen\n1d6 (2) = 2"),
    ],
)
def test_notation(dialect, text, faces, written):
    roll = td.parse(text, dialect=dialect).roll(faces=faces)
    assert str(roll) == as_text(roll) == as_text(td.Roll.from_json(roll.to_json())) == written


@pytest.mark.parametrize(
    ("mechanic", "faces", "written"),
    [
        (d20 - d4 + 5, [12, 3], "1d20 (12) - 1d4 (3) + 5 = 14"),
        (d6.clamp(3) + 1, [1], "1d6 (1 as 3) + 1 = 4"),
        ((d6 + d4).clamp(3), [1, 1], "max(1d6 (1) + 1d4 (1), 3) = 3"),
        (d6.explode(), [6, 2], "1d6 (6 exploded, 2) = 8"),
        ((d4 + 1).explode(), [4, 2], "(1d4 (4 exploded) + 1) + (1d4 (2) + 1) = 8"),
        (pool(2, d6.clamp(3)).sum(), [1, 5], "2d6 (1 as 3, 5) = 8"),
        (pool(2, d6 + 1).map(abs).sum(), [1, 5], "{1d6 (1) + 1, 1d6 (5) + 1} map() total() = 8"),
        (
            pool(2, d6).versus(pool(1, d4)),
            [1, 5, 2],
            "versus(2d6 (1 dropped, 5 counted), 1d4 (2)) = (1, 0)",
        ),
        (
            pool(2, d6).cancel(pool(1, d4)).sum(),
            [2, 5, 2],
            "cancelling: 1d4 (2 dropped) = (2)\n2d6 (2 dropped, 5) = 5\n= 5",
        ),
        (
            td.playing_cards().draw(1).map(lambda card: card.rank).sum() + 1,
            [td.Card(12, "hearts")],
            "1 card (queen of hearts as 12) + 1 = 13",
        ),
        (td.shuffled("ab"), [2], "shuffled (b, a) = (b, a)"),
        (
            attack(10),
            [6, 1, 2],
            "to hit: 1d20 (6) + 4 = 10\ndamage: 2d6 (1, 2) [slashing] + 3 = 6\n= 6",
        ),
        (attack(10) + 1, [2], "(attack: (1d20 (2) + 4) [to hit] = 0) + 1 = 1"),
        (
            td.repeat(1, lambda total: total + d6, until=td.at_least(5)),
            [2, 3],
            "1 + 1d6 (2) = 3\n3 + 1d6 (3) = 6\n= 6",
        ),
        (
            td.parse("1+step(1d2)", functions={"step": lambda n: td.d(2 + 2 * n)}),
            [2, 5],
            "1 + (step(2): 1d2 (2), 1d6 (5) = 5) = 6",
        ),
    ],
)
def test_python(mechanic, faces, written):
    assert as_text(mechanic.roll(faces=faces)) == written


def test_choices_stand_among_the_rolls():
    @td.mechanic
    def push(roll):
        face = roll(d6)
        return face if roll.choose(["keep", "again"], "first throw") == "keep" else roll(d6)

    roll = push().roll(faces=[2, 5], choices=["again"])
    assert as_text(roll) == "1d6 (2)\nfirst throw: chose again\n1d6 (5)\n= 5"


def test_criticals_and_subtotals_in_markup():
    roll = td.parse("1d20[<hit>]+2[luck]").roll(faces=[20])
    assert as_markdown(roll) == (
        "1d20 (**20** critical) \\[\\<hit\\>\\] + 2 \\[luck\\] = **22**\n\\<hit\\>: 20, luck: 2"
    )
    assert as_html(roll) == (
        '<p class="tabledice">1d20 (<strong>20</strong> critical) [&lt;hit&gt;] + 2 [luck] = '
        "<strong>22</strong><br>&lt;hit&gt;: 20, luck: 2</p>"
    )


@pytest.mark.parametrize(
    ("text", "subtotals"),
    [
        ("1d6[a]+1d6[b]+3[a]", {"a": 8, "b": 2}),
        ("1d6[a]-(1d6[b]-3[a])", {"a": 8, "b": -2}),
        ("(1d6+3)[a]+1d6", {"a": 8}),
        ("-1d6[a]+1d6", {"a": -5}),
        ("2*(1d6[a]+1d6[b])", {"a": 10, "b": 4}),
        ("(1d6[a]+1d6[b])/2", {"a": Fraction(5, 2), "b": 1}),
        ("floor(1d6[a]/2)+1d6[b]", {"a": 2, "b": 2}),
        ("1d6[a]*1d6[b]", {}),
        ("abs(1d6[a])+1[a]+1d6[b]", {"b": 2}),
        ("1d6[a]+1d6[b]+1>=3", {}),
    ],
)
def test_subtotals(text, subtotals):
    found = td.parse(text).roll(faces=[5, 2]).subtotals
    assert found == subtotals
    assert list(map(type, found.values())) == list(map(type, subtotals.values()))


def test_terms_are_made_without_calling_anything_again():
    calls = []
    roll = d6.map(lambda face: calls.append(face) or face * 2).roll(faces=[4])
    assert [(term.value, term.terms[0].value) for term in roll.terms] == [(8, 4)]
    assert calls == [4]


def test_a_hidden_roll_hides_whatever_it_is_part_of():
    assert (td.parse("/gmr 1d20") + 1).roll().visibility == "gm"
    mixed = td.together(td.parse("/br 1d4"), td.parse("/gmr 1d4")).roll()
    assert mixed.visibility == td.Roll.from_json(mixed.to_json()).visibility == "blind"


def test_a_roll_too_deep_or_too_long_to_tell_keeps_its_dice_and_its_total():
    deep = d4
    for _ in range(60):
        deep = d4 + deep
    roll = deep.roll(faces=[1] * 61)
    assert "... (" in as_text(td.Roll.from_json(roll.to_json()))
    assert as_text(roll).endswith("= 61")
    assert as_text(td.parse("1d4" + "+1" * 200).roll(faces=[2])).endswith("d4: 2\n= 202")


@pytest.mark.parametrize(
    ("sound", "damaged"), [('"kind": "operator"', '"kind": "dice"'), ('"constant"', '"number"')]
)
def test_damaged_terms_are_named(sound, damaged):
    with pytest.raises(BadSave, match="terms"):
        td.Roll.from_json((d6 + 1).roll().to_json().replace(sound, damaged))
