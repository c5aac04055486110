"""Ten-sided dice can be answered as they are marked."""

from itertools import product

import pytest

import tabledice as td
from tabledice.errors import InvalidValue


def test_tens_and_units_give_each_face_of_a_d100_once():
    throws = list(product(range(0, 100, 10), range(10)))
    for answers in (throws, map(list, throws), [f"{tens:02}+{units}" for tens, units in throws]):
        faces = [td.d100.roll(faces=[answer]).faces[0] for answer in answers]
        assert faces == [100, *range(1, 100)]


def test_a_0_is_10_only_on_a_die_numbered_1_to_10():
    assert td.parse("2d10kh1+d%").roll(faces=[0, 3, (60, 0)]).faces == (10, 3, 60)
    assert td.Die(range(10)).roll(faces=[0]).value == td.parse("d00").roll(faces=[0]).value == 0
    for mechanic in (td.d6, td.d20, td.d100, td.pick("abcdefghij")):
        with pytest.raises(InvalidValue, match="Face number 1"):
            mechanic.roll(faces=[0])


@pytest.mark.parametrize("answer", [(6, 0), (100, 0), (60, 10), (60,), (0, False), "60+", "6+0"])
def test_what_two_ten_sided_dice_cannot_show_is_refused(answer):
    with pytest.raises(InvalidValue, match=r"tens and units, such as 60\+3"):
        td.d100.roll(faces=[answer])
