"""What accepted notation means: its odds, its value for given faces, and its canonical form."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import tabledice as td

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['dialect']} {case['text']}")
def test_known_results(case):
    odds = td.parse(case["text"], dialect=case["dialect"], variables=case.get("variables")).odds()
    assert odds.min() == Fraction(case["min"])
    if "mean" in case:
        assert (odds.max(), odds.mean()) == (Fraction(case["max"]), Fraction(case["mean"]))
    else:
        assert float(odds.mean()) == pytest.approx(case["mean_about"], abs=1e-4)


@pytest.mark.parametrize(
    ("dialect", "text", "mean"),
    [
        ("roll20", "1d20>10", 0.55),
        ("avrae", "1d20>10", 0.5),
        ("avrae", "1d20+5>10", 0.75),
        ("roll20", "1d6r<3", 5),
        ("foundry", "1d6r<3", 25 / 6),
        ("avrae", "2d6ro<3", 25 / 3),
        ("avrae", "1d6!=3", 5 / 6),
        ("default", "1d6!=3", 4.2),
        ("avrae", "1d6//2", 1.5),
        ("avrae", "1d1/2+1d1/2", 1),
        ("roll20", "8d4kh4!", 14),
        ("foundry", "8d4kh4x", 19.95),
        ("avrae", "8d4kh4e4", 19.95),
        ("roll20", "{3d6+1}>5", 1.5),
        ("foundry", "2d6x10", 7),
        ("default", "1d6!p", 4),
        ("default", "20d6>=5!", 20 * (1 / 3) / (1 - 1 / 6)),
        ("default", "1d6!!", 4.2),
        ("default", "1d20>=1d20", 0.525),
        ("default", "3d6cs≠1", 2.5),
        ("default", "1d6rr!=3", 3),
        ("default", "1d6!!=3", 4.2),
        ("default", "2d6cs>=5f!=1", 2 / 3 - 5 / 3),
        ("default", "4d6!!cs>=7", 2 / 3),
        ("default", "(1d6)ro<3", 25 / 6),
        ("default", "d00+d10", 50.5),
        ("default", "1d66", 33.5),
        ("default", "dd66", 38.5),
        ("roll20", "3d6>[[1d4]]", 2.25),
        ("foundry", "3dcc0", 1.5),
        ("avrae", "1d20+5 ADV", 18.825),
        ("avrae", "1d20+5 # attack adv", 15.5),
    ],
)
def test_means(dialect, text, mean):
    assert float(td.parse(text, dialect=dialect).odds().mean()) == pytest.approx(mean, abs=0.003)


FACES = {
    "default": [
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("2d6!!", [6, 6, 6, 1, 2], 21),
        ("3d6kl2!!1", [1, 5, 6, 1, 4], 11),
        ("1d6!p", [6, 6, 1], 11),
        ("2d6min3!3", [1, 4, 1], 8),
        ("1d6ro1!", [1, 6, 1], 7),
        ("1d6!ro1", [1, 6], 6),
        ("2d6rr", [1, 2, 1, 5], 7),
        ("3d6max4", [6, 4, 1], 9),
        ("3d6cs", [6, 5, 6], 2),
        ("{2d6+1,3}>=13", [6, 6], 1),
        ("{1d6!,1d6}>=7", [6, 1, 6], 1),
        ("{1d6min7,1d6}>=7", [1, 1], 1),
        ("{1d6*2,1d6}>=12", [6, 1], 1),
        ("{1d6-(1d2-3),1}>=8", [6, 1], 1),
        ("{2d6+1d8}k2>=8", [1, 6, 8], 1),
        ("1d(2d4)>=8", [4, 4, 8], 1),
        ("2d6[fire]>=7", [3, 4], True),
        ("1d20[hit]>=15", [14], False),
        ("2d6>=4[fire]", [4, 5], 2),
        ("2d20 k-d4", [3, 9, 2], 7),
        ("2d10>=8!", [10, 3, 8], 2),
        ("2d10cs>=8f1!", [10, 9, 1], 1),
        ("2d6>=8!!", [6, 5, 2], 1),
        ("2d6>=4ro1", [1, 4, 5], 2),
        ("3d6>=4kl2", [1, 4, 5], 1),
        ("4d10>8f", [8, 9, 1, 1], -1),
        ("2d6>=4+3d8>=5", [4, 3, 5, 8, 4], 3),
        ("2+3d6>=5+1", [5, 6, 1], 5),
        ("4dF>=0", [-1, 0, 1, 1], 3),
        ("2dFro=-1", [-1, 0, 1], 1),
        ("{2d6+1d8}kh2", [1, 5, 7], 12),
        ("{2d6,1d8}kh1", [3, 5, 7], 8),
        ("{2d6,1d8}", [3, 5, 7], 15),
        ("{2d6}>=8", [3, 5], 1),
        ("{1d6/2,1d6/2}kh2", [3, 5], 4),
        ("(1d4)d(1d6)", [2, 3, 3, 1], 4),
        ("1d6/4", [6], Fraction(3, 2)),
        ("1d6/4*2", [6], 3),
        ("ceil(1d6/4)+abs(-1d4)", [5, 3], 5),
        ("round(1d6/2)", [5], 3),
        ("round(-1d6/2)", [5], -3),
        ("round(1d6/3)", [4], 1),
        ("max(1d6,3,1d4)-min(1d6,2)", [1, 2, 6], 1),
        ("1d20+5>=15", [10], True),
        ("1d20+5>15", [10], False),
        ("1d20+5=15", [10], True),
        ("(1d6)≠3", [3], False),
        ("(1d20+5>=15)*2d6", [10, 3, 4], 7),
        ("(1d20+5>=15)+0", [10], 1),
        ("3>2", [], True),
        ("2+3*4-6/3", [], 12),
        ("dd66", [3, 5], 35),
        ("2dd468kh1", [1, 6, 8, 4, 1, 1], 411),
        ("2d00+1d006", [0, 90, 6], 96),
        ("2dF.1+dF.2", [1, -1, 1], 1),
        ("1d6!<>1", [2, 3, 1], 6),
        ("1d6cs! =-1", [6], 1),
        ("3d6cs>(1d4)", [2, 1, 2, 3], 1),
        ("2d6ro=(1d4)cs<max(1d4,2)", [3, 4, 3, 5, 1], 1),
        ("1d(1d4+2)!>(1d2+1)", [1, 2, 3, 1], 4),
        ("max(1d2,1)d4", [2, 3, 4], 7),
        ("(2d6)rr<10+1", [1, 2, 4, 5, 6, 4], 11),
        ("(2d6)ro<10>=5", [1, 2, 3, 1], False),
        ("(2d6)rr<(1d4)", [4, 1, 2, 2, 2], 4),
        ("3d6sdkh1", [1, 5, 2], 5),
        ("1d4+0d0!", [3], 3),
    ],
    "roll20": [
        ("2d6kh1!", [6, 2, 3], 6),
        ("1d6!r1", [1, 6, 1, 2], 8),
        ("1d6r=1r=2", [1, 2, 1, 3], 3),
        ("1d6ro<2", [2, 1], 1),
        ("3d6>5!", [6, 5, 1, 6, 2], 3),
        ("3d6>4f<2", [4, 2, 1], -1),
        ("3d6kl2>3", [6, 3, 1], 1),
        ("1d20+5>10", [5], 1),
        ("3d6-1>4", [4, 5, 6], 2),
        ("{3d6,0}>10", [3, 3, 4], 1),
        ("{2d6+1d8}k2", [1, 5, 7], 12),
        ("6d6mt", [1, 1, 2, 2, 2, 3], 2),
        ("6d6mt3", [1, 1, 2, 2, 2, 3], 1),
        ("6d6mt2>2", [1, 1, 2, 2, 2, 3], 1),
        ("3d6m sd cf1 cs>5", [1, 1, 5], 7),
        ("(5/2)d6", [1, 2, 3], 6),
        ("(1d6/2)d6", [3, 1, 2], 3),
        ("[[1d4]]d5", [2, 5, 5], 10),
        ("-7%3", [], -1),
        ("7%-3", [], 1),
        ("2**3**2", [], 512),
        ("-2**2", [], -4),
        ("(-1)**1d6", [5], -1),
        ("(-1)**1d6", [4], 1),
        ("2**(1d6-3)", [1], Fraction(1, 4)),
        ("round(-2.6)", [], -3),
        ("floor(5/2)d6", [1, 2], 3),
        ("2d6>floor(7/2)", [3, 2], 1),
        ("[[1d20+3 &{tracker:+}]]", [4], 7),
        ("&{tracker} 1d20 &{tracker}+3", [4], 7),
    ],
    "foundry": [
        ("1d6r=1r=2", [1, 2, 1], 1),
        ("2d6xo", [6, 6, 6, 1], 19),
        ("3d6x2>4", [5, 6, 5, 6, 6], 28),
        ("1d6x2>4", [5, 6, 6], 17),
        ("3d6xo1>4", [5, 6, 1, 6], 18),
        ("3d6r1<3", [2, 1, 6, 1], 8),
        ("2d6rr3<3", [2, 1, 1, 2, 6], 8),
        ("1d6min6x", [1], 6),
        ("1d6min3x", [6, 1], 7),
        ("2d6min3r1", [1, 2, 2], 5),
        ("2d6max3x", [6, 5, 4], 10),
        ("2d6min4cs>=4", [1, 4], 1),
        ("2d6min4r1cs>=4", [1, 2, 4], 1),
        ("2d6min3max2", [1, 3], 5),
        ("3d6cs>3kl2", [1, 4, 5], 1),
        ("3d6even", [2, 4, 5], 2),
        ("3d6odd", [2, 4, 5], 1),
        ("3d6cf", [1, 1, 2], 2),
        ("3d6df<3", [1, 2, 5], 3),
        ("3d6sf<3", [1, 2, 5], 2),
        ("3d6cs>4df", [1, 2, 5], -1),
        ("3d6cs>4df1", [1, 2, 5], 0),
        ("3d6cf<3sf", [1, 2, 5], -3),
        ("3d6ms>10", [4, 4, 5], 3),
        ("3d6ms<=10", [4, 4, 5], -3),
        ("{3d6}cs>=13", [4, 4, 5], 1),
        ("3dcc0", [0, 1, 1], 1),
        ("0d0+1", [], 1),
        ("3dc", [0, 1, 1], 2),
        ("pow(1d6,2)+trunc(-7/2)+sign(-4)+sqrt(16)", [3], 9),
        ("-7/2", [], Fraction(-7, 2)),
    ],
    "avrae": [
        ("4d6kh3kh2", [1, 2, 3, 4], 9),
        ("4d6kh1kl1", [1, 2, 3, 4], 5),
        ("3d6ra6", [6, 6, 1, 6], 19),
        ("2d6mi3e3", [1, 4, 1], 8),
        ("(4d6)kh3", [1, 2, 3, 4], 9),
        ("(2d6+1d8)kh1", [1, 2, 3], 6),
        ("(2d6,)kh1", [1, 2], 3),
        ("()kh1+()", [], 0),
        ("3d6>=5+1", [1, 2, 3], 1),
        ("3>2>1", [], 0),
        ("-7%3", [], 2),
        ("1d20+5 adv", [3, 17], 22),
        ("1d20ro1 dis", [1, 17, 19], 19),
        ("0d0+1", [], 1),
        ("(1d20[hit]) dis", [3, 17], 3),
        ("!rr 3 1d6+1", [1, 2, 3], (2, 3, 4)),
    ],
}


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "value"),
    [(dialect, *row) for dialect, rows in FACES.items() for row in rows],
)
def test_values_for_given_faces(dialect, text, faces, value):
    mechanic = td.parse(text, dialect=dialect)
    for form in (mechanic, td.parse(str(mechanic), dialect=dialect)):
        rolled = form.roll(faces=faces).value
        assert (rolled, type(rolled)) == (value, type(value))


@pytest.mark.parametrize("dialect", ["default", "roll20", "foundry", "avrae"])
@pytest.mark.parametrize(
    "text",
    [
        "2D6 - 1",
        "2\u00a0d\u20096\t−\n1",
        "\ufeff2W6–1\u200b",
        "2t6+-1",
        "2 Д6 -+1",
        "２к６－１",
        "2d6---1",
        "/roll 2d6-1",
        "/GMROLL 2d6-1",
        "!r 2d6-1",
        "[[2d6]]-1",
        "/r [[ ((2d6)) - (1) ]]",
        "[[/r 2d6-1 # hit]]",
        "+002d06-1.0",
    ],
)
def test_as_people_type_it(text, dialect):
    assert str(td.parse(text, dialect=dialect)) == "2d6-1"


@pytest.mark.parametrize(
    ("dialect", "text", "canonical"),
    [
        ("default", "d20 × 2 ÷ 3 ≥ 4", "1d20*2/3>=4"),
        ("default", "5d6 &lt;= 2", "5d6cs<=2"),
        ("default", "5d6&amp;gt;4", "5d6cs>4"),
        ("default", "4d6 k 3", "4d6kh3"),
        ("default", "4d6 d1", "4d6dl1"),
        ("default", "2d20 khmin10", "2d20kh1min10"),
        ("default", "2d6 x 7 x(1d4)", "2d6*7*1d4"),
        ("default", "1d6x1d4", "1d6*1d4"),
        ("default", "1d6! !", "1d6! !"),
        ("default", "4d6!p k3", "4d6!pkh3"),
        ("default", "4df min(-1)", "4dFmin(-1)"),
        ("default", "(1+1)d(2*3)", "2d6"),
        ("default", "1-(2-3)-(4*5)", "1-(2-3)-4*5"),
        ("default", "-(-1d4)*.50", "1d4*0.5"),
        ("default", "(1+1d6)>3", "(1+1d6)>3"),
        ("default", "[[1d6[ holy   fire ]]][]", "1d6[holy fire]"),
        ("default", "(1d6[a])[b]", "(1d6[a])[b]"),
        ("roll20", "3d6≥4", "3d6>4"),
        ("roll20", "1+3d6>4", "1+(3d6>4)"),
        ("roll20", "3d6+1>5", "{3d6+1}>5"),
        ("foundry", "4d6xkh", "4d6x kh1"),
        ("avrae", "d20 adv", "2d20kh1"),
    ],
)
def test_canonical_form(dialect, text, canonical):
    mechanic = td.parse(text, dialect=dialect)
    assert str(mechanic) == mechanic.roll().expression == canonical


@pytest.mark.parametrize(
    ("dialect", "text", "comment"),
    [
        ("default", "1d20", None),
        ("default", "1d20 #", None),
        ("default", "1d20+5#Vs AC 15, +1d6 × 2", "Vs AC 15, +1d6 × 2"),
        ("default", "1d20 Max damage", "Max damage"),
        ("default", "1d20+3 death save", "death save"),
        ("default", "1d20 two-handed, 2nd go!", "two-handed, 2nd go!"),
        ("default", "1d20 Атака 🎲", "Атака 🎲"),
        ("default", '1d20 "here goes"', '"here goes"'),
        ("default", "2d20kh1 adv", "adv"),
        ("default", "[[1d20 to hit]]", "to hit"),
        ("default", "1d20+5 attack goblin 2", "attack goblin 2"),
        ("default", "1d20 rod 2", "rod 2"),
        ("default", "1d20 K'thar attacks", "K'thar attacks"),
        ("default", "1d20 x-ray vision", "x-ray vision"),
        ("default", "1d20+3 D&D", "D&D"),
        ("default", "1d20 ¡vamos!", "¡vamos!"),
        ("default", "1d20 vs 15", "vs 15"),
        ("default", "8d6 level 3 fireball", "level 3 fireball"),
        ("default", "1d20+5 DC15", "DC15"),
        ("default", "1d20+5 2nd attack", "2nd attack"),
        ("default", "1d20+5 (sleight of hand)", "(sleight of hand)"),
        ("default", "1d20 u there", "u there"),
        ("default", "1d20 sa attack", "sa attack"),
        ("default", "1d20 cap the well", "cap the well"),
        ("foundry", "1d20+5 fire damage", "fire damage"),
        ("foundry", "1d20+5 DC 15", "DC 15"),
        ("foundry", "1d20 even worse", "even worse"),
        ("roll20", "1d20 &{tracker} initiative", "initiative"),
        ("roll20", "1d20+5 DC 15", "DC 15"),
        ("roll20", "1d20 from 30 feet", "from 30 feet"),
        ("avrae", "1d20 keep the dragon held", "keep the dragon held"),
        ("avrae", "1d20 sneak adv attack", "sneak attack"),
        ("avrae", "1d20 # adv", "adv"),
    ],
)
def test_comments_reach_the_roll(dialect, text, comment):
    assert td.parse(text, dialect=dialect).roll().comment == comment


@pytest.mark.parametrize(
    ("dialect", "text", "labels"),
    [
        ("default", "2d6[Fire]+1d4+3[str]", ["Fire", "Fire", None]),
        ("default", "(1d6[a]+1d4)[b]", ["b: a", "b"]),
        ("default", "{1d6[a]+1d4[b]}kh1", ["a", "b"]),
        ("avrae", "((1d6[a],1d4)[b])kh1", ["b: a", "b"]),
        ("default", "1d6[\x1b\u202e]", ["\\x1b\\u202e"]),
    ],
)
def test_labels_reach_the_dice(dialect, text, labels):
    assert [die.label for die in td.parse(text, dialect=dialect).roll().dice] == labels


@pytest.mark.parametrize(
    ("dialect", "text", "faces", "fate", "places"),
    [
        ("default", "1d4+3d6kh1", [1, 2, 5, 5], "dropped", [1, 3]),
        ("default", "2d6!!", [1, 6, 6, 2], "exploded", [1, 2]),
        ("default", "3d6>=5f1", [1, 5, 3], "counted", [1]),
        ("foundry", "3d6r1<3", [5, 2, 1, 4], "rerolled", [1]),
        ("foundry", "2d6x1>4", [5, 6, 6], "exploded", [0]),
        ("avrae", "3d6kh1kl1", [5, 2, 3], "dropped", [2]),
        ("avrae", "2d6rol1", [5, 2, 3], "rerolled", [1]),
        ("avrae", "2d6eh1", [2, 4, 5, 5], "exploded", [1, 2]),
    ],
)
def test_each_die_shows_what_became_of_it(dialect, text, faces, fate, places):
    dice = td.parse(text, dialect=dialect).roll(faces=faces).dice
    assert [n for n, die in enumerate(dice) if getattr(die, fate)] == places


@pytest.mark.parametrize("dialect", ["default", "roll20", "foundry", "avrae"])
@pytest.mark.parametrize(
    ("visibility", "commands"),
    [
        ("public", ["", "/r", "/roll", "!r", "/pr", "/publicroll"]),
        ("gm", ["/gr", "/gmr", "/GMroll"]),
        ("blind", ["/br", "/broll", "/blindroll"]),
        ("self", ["/sr", "/selfroll"]),
    ],
)
def test_a_roll_says_who_may_see_it(dialect, visibility, commands):
    for command in commands:
        for form in ("{} 1d20", "/r 1+[[{} 1d20]]", "[[{} 1d20 to hit]]", "{} [[/r 1d20]]"):
            assert td.parse(form.format(command), dialect=dialect).roll().visibility == visibility


def test_digit_dice_show_only_their_digits():
    odds = td.parse("dd66").odds()
    assert dict(odds.items()) == {
        10 * a + b: Fraction(1, 36) for a in range(1, 7) for b in range(1, 7)
    }


def test_only_endless_explosions_are_reported_as_cut():
    assert td.parse("2d6xo", dialect="foundry").odds()._notes.depths == ()
    assert td.parse("1d6!!").odds() == td.d6.explode().odds()
    assert td.parse("1d6!!").odds()._notes.depths == td.d6.explode().odds()._notes.depths


def test_a_compounding_die_stops_at_the_depth_that_is_counted():
    mechanic = td.parse("1d6!!")
    most = mechanic.odds().max()
    assert mechanic.roll(faces=[6] * (most // 6)).value == most
