import re
from html.parser import HTMLParser
from itertools import product

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabledice import (
    Deck,
    Die,
    RolledDie,
    coin,
    constant,
    d,
    d6,
    d100,
    fudge,
    parse,
    pick,
    pool,
    shuffled,
    together,
)
from tabledice.errors import InvalidType, InvalidValue
from tabledice.play import Entry
from tabledice.vtt import as_dice_so_nice, as_html, as_markdown, as_text
from tests.play.games import Said

RENDERERS = [as_text, as_markdown, as_html]
GAP = "\u200b"
NASTY = st.lists(
    st.sampled_from(
        [
            *"*_~`|>#-[]()<\\&\"'\n\r\x1b\x9b\u202e\ud800🎲 a1.",
            *("@everyone", "@here", "<@12>", "<@&3>", "<b>", "```", "https://a.b", "[[1d6]]"),
        ]
    ),
    min_size=1,
    max_size=12,
).map("".join)


def test_a_roll_in_each_medium():
    roll = parse("4d6ro1kh3 # strength").roll(faces=[1, 2, 5, 3, 6])
    assert as_text(roll) == "# strength\n4d6ro1kh3 (1 rerolled, 2 dropped, 5, 3, 6) = 14"
    assert as_markdown(roll) == "\\# strength\n4d6ro1kh3 (~~1~~ rerolled, ~~2~~, 5, 3, 6) = **14**"
    assert as_html(roll) == (
        '<p class="tabledice"># strength<br>'
        "4d6ro1kh3 (<s>1</s> rerolled, <s>2</s>, 5, 3, 6) = <strong>14</strong></p>"
    )


def test_an_entry_shows_its_dice_and_then_its_events():
    dice = (RolledDie(sides=6, face=6, label="hit", counted=True, exploded=True),)
    entry = Entry(1, "Ann", None, (Said("one"), Said("two")), dice)
    story = "The dealer says: one\nThe dealer says: two"
    assert as_text(entry) == f"hit (d6): 6 (exploded, counted)\n{story}"
    assert as_markdown(entry) == f"hit (d6): **6** (exploded)\n{story}"
    assert as_text(attrs.evolve(entry, events=(), dice=(), undone=True)) == "(Taken back.)"
    assert as_text(attrs.evolve(entry, events=())) == "hit (d6): 6 (exploded, counted)"
    assert as_text(Said("one")) == "The dealer says: one"


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("@everyone <@1> <#2>", f"@{GAP}everyone \\<@{GAP}1\\> \\<\\#2\\>"),
        ("[a](https://b.c)", f"\\[a\\](https:{GAP}//b.c)"),
        ("discord.gg/a discord.com/invite/b", f"discord.gg{GAP}/a discord.com/invite{GAP}/b"),
        ("# a\n> b\n- c\n 1. d\n-# e", "\\# a\n\\> b\n\\- c\n 1\\. d\n\\-\\# e"),
        (":skull: at 7/2, -1: 1.5", "\\:skull: at 7/2, -1: 1.5"),
    ],
)
def test_markdown_stays_text(text, markdown):
    assert as_markdown(text) == markdown


def test_html_and_terminals_get_text():
    assert as_html("<i>&'\"") == '<p class="tabledice">&lt;i&gt;&amp;&#x27;&quot;</p>'
    assert f"[{GAP}[1d6]] @{GAP}Macro[x]" in as_html("[[1d6]] @Macro[x]")
    assert as_text(Said("\x1b[2J\n@here a@b")) == f"The dealer says: \\x1b[2J\\n@{GAP}here a@b"


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.seen = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.seen.append(tag)


@given(NASTY)
def test_no_label_face_or_event_is_live(text):
    mechanic = Die([text, "plain"]).label(f"a{text}")
    for subject in (mechanic.roll(faces=[text]), mechanic.odds(), Said(text), text):
        for render in RENDERERS:
            live = "@everyone|@here|<@[!&]?\\d|[\x00-\x09\x0b-\x1f\x9b\u202e\ud800]"
            assert not re.search(live, render(subject))
        assert set(Tags(as_html(subject)).seen) <= {"p", "pre", "br", "strong"}
    assert as_markdown(mechanic.odds()).count("``") == 2
    unescaped = re.sub(r"\\.", "", as_markdown(mechanic.roll(faces=[text])))
    assert re.findall(r"[*_~`|<>#\[\]]|://", unescaped) == ["*"] * 4


@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize("room", [200, 2000])
@pytest.mark.parametrize(
    "mechanic",
    [
        pool(5000, d6).keep_highest(4000).sum(),
        pool(900, d(10**6)).sum(),
        together(*(pool(50, d100).sum().label(f"*{n}*" * 200) for n in range(90))).map(sum),
        parse("3d6 # " + "🎲<" * 400),
    ],
)
def test_a_long_roll_fits_and_keeps_its_total(render, room, mechanic):
    roll = mechanic.roll(seed=1)
    message = render(roll) if room == 2000 else render(roll, max_length=room)
    assert len(message.encode("utf-16-le")) // 2 <= room
    assert re.search(rf"= (\*\*|<strong>)?{roll.value}(\*\*|</strong></p>)?$", message)


def test_no_more_is_cut_than_must_be():
    assert as_text("a" * 2000) == "a" * 2000
    assert 1700 < len(as_text("a" * 2001)) <= 2000
    assert as_text(constant(10**1997).roll()) == f"= {10**1997}"
    assert as_markdown(constant(10**5000).roll()).endswith("000…**")
    assert "showing 6" in as_text(pool(5000, d6).sum().roll(seed=1))
    entry = Entry(1, "Ann", None, (Said("the end"),), pool(900, d(10**6)).sum().roll().dice)
    assert as_text(entry, max_length=200).endswith("more dice\nThe dealer says: the end")


@pytest.mark.parametrize("render", RENDERERS)
def test_long_odds_lose_their_middle(render):
    odds = Die([f"face {n} " + "&" * 30 for n in range(30)]).odds()
    message = render(odds, max_length=900)
    assert len(message) <= 900
    assert ["face 0" in message, "lines left out" in message, "face 29" in message] == [True] * 3
    assert len(render(odds, max_length=200)) <= 200
    assert len(render(Die(["'" * 60, "&" * 60]).odds(), max_length=200)) <= 200


def test_odds_are_a_fixed_width_table():
    assert re.fullmatch(r"```\n.*16\.67%.*\n```", as_markdown(d6.odds()), re.DOTALL)
    assert Tags(as_html(d6.odds())).seen == ["pre"]


def test_what_cannot_be_rendered_is_refused():
    for render in (*RENDERERS, as_dice_so_nice):
        with pytest.raises(InvalidType, match="Give a Roll"):
            render(d6)
    with pytest.raises(InvalidValue, match="max_length must be 200 or more"):
        as_text("a", max_length=199)


def thrown(mechanic, *faces):
    throws = as_dice_so_nice(mechanic.roll(faces=faces))["throws"]
    return [[(die["type"], die["result"]) for die in throw["dice"]] for throw in throws]


def test_dice_so_nice_gets_its_own_shape():
    die = {"result": 4, "resultLabel": 4, "type": "d6", "vectors": [], "options": {}}
    roll = d6.roll(faces=[4])
    assert as_dice_so_nice(roll) == {"throws": [{"dice": [die]}]}
    assert as_dice_so_nice(Entry(1, None, None, (), roll.dice)) == as_dice_so_nice(roll)


def test_explosions_fall_in_later_throws():
    assert thrown(pool(2, d6).explode().sum(), 6, 1, 3) == [[("d6", 6), ("d6", 1)], [("d6", 3)]]


@pytest.mark.parametrize(
    ("face", "tens", "units"), [(1, 0, 1), (47, 4, 7), (90, 9, 0), (100, 0, 0)]
)
def test_a_d100_is_two_dice(face, tens, units):
    assert thrown(d100, face) == [[("d100", tens), ("d10", units)]]
    dice = as_dice_so_nice(d100.roll(faces=[face]))["throws"][0]["dice"]
    assert [die["resultLabel"] for die in dice] == [f"{tens}0", str(units)]
    assert [die["d100Result"] for die in dice] == [face, face]


def test_a_die_has_the_same_model_whatever_it_shows():
    for fate, numbered in product((-1, 0, 1), (1, 2, 3)):
        assert thrown(parse("1dF+1d3"), fate, numbered) == [[("df", fate), ("d3", numbered)]]
        assert thrown(fudge, fate) == [[("df", fate)]]
    assert thrown(parse("1dc", dialect="foundry"), 1) == [[("dc", 1)]]
    assert thrown(parse("2dc", dialect="foundry"), 0, 1) == [[("dc", 0), ("dc", 1)]]
    assert thrown(parse("d00+dd66"), 70, 2, 5) == [[("d100", 7), ("d6", 2), ("d6", 5)]]
    assert [thrown(Die([0, 0, 1, 1, 2, 2]), face) for face in (0, 1, 2)] == [[]] * 3


def test_picks_shuffles_and_cards_are_not_dice():
    assert thrown(pick("abcd"), 2) == thrown(shuffled("abcd"), 2, 1, 1) == []
    assert thrown(Deck([1, 2, 3, 4]).draw(2).sum(), 4, 1) == []


def test_dice_that_were_set_aside_are_discarded():
    throws = as_dice_so_nice(parse("4d6ro1kh3").roll(faces=[6, 2, 1, 3, 5]))["throws"]
    dice = [die for throw in throws for die in throw["dice"]]
    assert [die["result"] for die in dice if die.get("discarded")] == [2, 1]


def test_coins_and_fudge_dice_have_models_and_odd_dice_have_none():
    assert thrown(pool(2, coin).sum(), True, False) == [[("dc", 1), ("dc", 0)]]
    assert thrown(pool(2, fudge).sum(), 1, 0) == [[("df", 1), ("df", 0)]]
    assert thrown(parse("dF"), 1) == [[("df", 1)]]
    assert thrown(d(3), 1) == [[("d3", 1)]]
    for die, face in [(d(9), 4), (Die("abcd"), "a"), (Die([0, 1, 2, 3]), 0), (Die([1, 3]), 3)]:
        assert thrown(die, face) == []
