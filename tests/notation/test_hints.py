"""What an error suggests must parse, and must ask what the writer asked."""

import random
import re
from fractions import Fraction

import pytest

import tabledice as td
from tabledice.notation import DIALECTS
from tabledice.notation._source import Source

from .test_refusals import REFUSED

# Dice, a group or a call, where it is given as an example and is not quoted from the text.
EXAMPLE = re.compile(r"(?<!\S)(?!')(\S*(?:[0-9]d[0-9c]|[a-z]\([0-9])\S*?)[.,;]?(?!\S)")
MODIFIERS = [
    "k",
    "kh1",
    "kl2",
    "d1",
    "pl1",
    "p1",
    "!",
    "!!",
    "!p",
    "!3",
    "!>5",
    "!>=7",
    "!!>=7",
    "x",
    "x6",
    "x>4",
    "xo",
    "x2>4",
    "e6",
    "e>4",
    "ra6",
    "r",
    "r1",
    "r<3",
    "ro<3",
    "rr1",
    "rb1",
    "u",
    "s",
    ">4",
    ">=4",
    ">=20",
    "<=20",
    "=9",
    "cs>4",
    "cs>=20",
    "cs!=1",
    "cf1",
    "f1",
    "df<2",
    "ms>3",
    "even",
    "min2",
    "mi2",
    "mt",
    "cap2",
    ">(1d4)",
]
ENDINGS = ["", "", "", "+2", "[fire]", " # hit", " e", " adv", " 5", " d8", "str", " plus 2"]


@pytest.fixture
def hints(monkeypatch):
    """Gives the rewritings of a text that its error offers, and the error's other examples."""
    made, rewritten = [], Source.rewritten
    monkeypatch.setattr(Source, "rewritten", lambda *a: made.append(rewritten(*a)) or made[-1])

    def hints(text, dialect):
        made.clear()
        try:
            td.parse(text, dialect=dialect)
        except td.NotationError as error:
            message = str(error).splitlines()[0]
            offers = [
                o for o in dict.fromkeys(made) if re.search(rf" {re.escape(o)}[.,?]?( |$)", message)
            ]
            for offer in sorted(offers, key=len, reverse=True):
                message = message.replace(offer, "")
            return offers, EXAMPLE.findall(re.sub("'[^']*'", "", message))
        return [], []

    return hints


def slips(dialect):
    """Every refusal that is tested, and every modifier of every dialect in several places."""
    yield from (marked.replace("‸", "") for marked, _ in REFUSED[dialect])
    for modifier in MODIFIERS:
        for dice in ("1d20", "4d6", "1+4d6", "4dF", "4d6kh3", "(4d6)", "{1d6,1d8}"):
            yield dice + modifier
    for ending in ENDINGS:
        yield from (f"1d20{ending}", f"[[1d20+1{ending}]]", f"/gmr 4d6kh3{ending}")
    choose = random.Random(1).choice
    for _ in range(400):
        yield f"4d6{choose(MODIFIERS)}{choose(MODIFIERS)}{choose(ENDINGS)}"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_hint_parses(dialect, hints):
    suggested = {}
    for text in slips(dialect):
        offers, examples = hints(text, dialect)
        suggested |= dict.fromkeys(offers + examples, text)
    assert len(suggested) > 50
    refused = {}
    for hint, text in suggested.items():
        try:
            td.parse(hint, dialect=dialect)
        except td.NotationError:
            refused[text] = hint
    assert refused == {}


@pytest.mark.parametrize(
    ("dialect", "text", "means"),
    [
        ("default", "4d6!!>=7", [Fraction(2, 3)]),
        ("default", "3d6>=10", [Fraction(5, 8)]),
        ("default", "2d6r2", [Fraction(15, 2), Fraction(38, 5)]),
        ("default", "1d20+5 adv", [Fraction(753, 40)]),
        ("foundry", "1d6ro<3", [Fraction(17, 4)]),
        ("foundry", "3d6cs!=1", []),
        ("default", "(2d20)kh1", []),
        ("default", "1d2x2>2", [Fraction(1, 2)]),
        # Roll20 would explode first, and keep afterwards.
        ("roll20", "8d4kh4x", []),
    ],
)
def test_a_hint_asks_the_same_question(dialect, text, means, hints):
    offers, _ = hints(text, dialect)
    assert [td.parse(offer, dialect=dialect).odds().mean() for offer in offers] == means


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3d6x6kh2", "Times 6, or explode on 6? Write 3d6!6kh2 to explode."),
        (
            "4d6pl1 5",
            "'pl1' is a spelling of the avrae dialect. Putting that right leaves another fault. "
            "A stray number: expected an operator, a modifier or a # comment.",
        ),
    ],
)
def test_an_offer_that_would_be_refused_is_left_out(text, message):
    with pytest.raises(td.NotationError) as caught:
        td.parse(text)
    assert str(caught.value).splitlines()[0] == message
