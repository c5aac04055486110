from tabledice import Die, coin, constant, d, d6, d20, parse, pool, together
from tabledice._rolls.show import PLAIN, Pen, dice_lines
from tabledice._rolls.working import roll_text
from tabledice._text.console import Console
from tabledice.readings import count
from tabledice.vtt import as_markdown, as_text


def test_each_die_shows_what_became_of_it():
    stat = pool(3, d6).reroll(1).explode().keep_highest(2).sum()
    assert str(stat.roll(faces=[1, 6, 2, 4, 5])) == (
        "3d6 (1 rerolled, 6 exploded, 2 dropped, 4 dropped, 5) = 11"
    )
    assert str(pool(2, d6).read(count(6)).roll(faces=[6, 3])) == "2d6 (6 counted, 3) count(6) = 1"


def test_a_star_stands_for_counted_from_the_seventh():
    sixes = pool(8, d6).read(count(6))
    assert dice_lines(sixes.roll(faces=[6] * 6 + [1, 2]).dice) == [
        "d6: " + "6 (counted), " * 6 + "1, 2"
    ]
    roll = sixes.roll(faces=[6] * 6 + [1, 6])
    assert str(roll) == as_text(roll) == "8d6 (" + "6*, " * 6 + "1, 6*; * counted) count(6) = 7"
    assert as_markdown(roll) == "8d6 (" + "**6**, " * 6 + "1, **6**) count(6) = **7**"


def test_a_starred_die_keeps_its_other_fates():
    roll = parse("7d6!cs>=5").roll(faces=[6, 5, 5, 5, 5, 5, 5, 1])
    assert dice_lines(roll.dice) == ["d6: 6* (exploded), 5*, 5*, 5*, 5*, 5*, 5*, 1 (* counted)"]


def test_coins_show_heads_and_tails():
    tosses = together(pool(2, coin).read(count(True)).label("luck"), coin, d(2), Die([True] * 3))
    roll = tosses.roll(faces=[True, False, False, 1, True])
    assert dice_lines(roll.dice) == [
        "luck (coin): heads (counted), tails",
        "coin: tails",
        "d2: 1",
        "d3: True",
    ]


def test_dice_are_grouped_by_label_and_size():
    attack = together(d20.label("to hit"), (d6 + d6).label("fire"), d6, d20)
    assert dice_lines(attack.roll(faces=[17, 1, 2, 3, 4]).dice) == [
        "to hit (d20): 17",
        "fire (d6): 1, 2",
        "d6: 3",
        "d20: 4",
    ]


def test_notation_is_shown_as_understood_with_its_comment():
    roll = parse("2D6 + 3 # sneak attack").roll(faces=[2, 5])
    assert str(roll).splitlines() == ["# sneak attack", "2d6 (2, 5) + 3 = 10"]
    assert roll.expression.replace(" ", "") == "2d6+3"


def test_a_fraction_comes_with_its_decimal():
    assert str((constant(7) / 2).roll()) == "7 / 2 = 7/2 (3.5)"
    assert str((constant(8) / 2).roll()) == "8 / 2 = 4"


def test_labels_and_faces_cannot_steer_a_terminal():
    roll = Die(["\x1b[2J", "b"]).label("火\n").roll(faces=["\x1b[2J"])
    assert roll_text(roll, console=Console(80, "ascii")).splitlines() == [
        r"1d2 (\x1b[2J) [\u706b\n] = \x1b[2J"
    ]


def test_thousands_of_dice_are_tallied():
    roll = pool(5000, d6).drop_lowest(2).sum().roll(faces=[6, 1] * 2500)
    assert " ".join(str(roll).split()) == (
        "5000d6 (5,000 dice, 2,498 showing 1, 2 showing 1 dropped, 2,500 showing 6) = 17498"
    )
    assert roll_text(roll, every_die=True).count(",") == 4999


def test_symbols_are_tallied_too():
    roll = pool(61, Die(["hit", "miss"])).read(count("miss")).roll(faces=["hit"] * 61)
    assert dice_lines(roll.dice) == ["d2: 61 dice, 61 showing hit"]


def test_too_many_different_faces_are_cut_short():
    dice = pool(7, d(100)).drop_highest(2).sum().roll(faces=range(1, 8)).dice
    assert dice_lines(dice, PLAIN.showing(7)) == ["d100: 1, 2, 3, 4, 5, 6 (dropped), 7 (dropped)"]
    assert dice_lines(dice, PLAIN.showing(6)) == ["d100: 1, 2, 3, ... 4 more dice (2 dropped)"]


def test_a_shortened_line_shows_the_dice_that_were_kept():
    dice = pool(70, d(100)).keep_highest(2).sum().roll(faces=range(1, 71)).dice
    assert dice_lines(dice) == ["d100: 69, 70, ... 68 more dice (68 dropped)"]


def test_too_many_lines_are_cut_short():
    dice = (d6 + d20 + d6 + d20).roll(faces=[1, 2, 3, 4]).dice
    assert len(dice_lines(dice, most_lines=4)) == 4
    assert dice_lines(dice, most_lines=3) == ["d6: 1", "d20: 2", "... 2 more dice"]


def test_other_media_supply_their_own_markup():
    dice = pool(2, d6.label("a*b")).keep_highest(1).sum().roll(faces=[2, 5]).dice
    lines = dice_lines(dice, Pen(escape=lambda text: text.replace("*", r"\*"), struck="~~{}~~"))
    assert lines == [r"a\*b (d6): ~~2~~, 5"]
