from fractions import Fraction as F

import pytest

from tabledice import Limits
from tabledice.cli import main
from tabledice.errors import LimitExceeded
from tabledice.games.fourx import Battle, Losses, supremacy_battle, supremacy_round
from tests.games.fourx.brute import joint, net_hits, survivors, table, to_the_end


def test_two_units_firing_on_two():
    assert table(supremacy_round(2, 2), lambda lost: lost.defenders) == {
        0: F(452633, 531441),
        1: F(456140, 4782969),
        2: F(253132, 4782969),
    }


def test_a_round_caps_losses_and_both_sides_fire_at_full_strength():
    roll = supremacy_round(2, 1).roll(faces=[1] * 6 + [6] * 4 + [1, 6, 6] + [6] * 8)
    assert roll.value == Losses(attackers=1, defenders=1)
    assert roll.dice[0].label == "volley at the defender: attacks"
    assert roll.dice[-1].label == "volley at the attacker: defences"


def test_one_against_one_can_kill_both():
    assert table(supremacy_battle(1, 1)) == {
        Battle("attacker", 1, 0): F(67, 148),
        Battle("defender", 0, 1): F(67, 148),
        Battle("mutual destruction", 0, 0): F(7, 74),
    }


@pytest.mark.parametrize(
    ("start", "faces", "attacks", "defences"),
    [((4, 3), 4, 3, 4), ((2, 3), 3, 3, 4), ((3, 3), 5, 2, 1), ((3, 1), 6, 3, 4)],
)
def test_a_battle_against_brute_force(start, faces, attacks, defences):
    def step(sides):
        a, b = sides
        if not (a and b):
            return None
        return joint(
            lambda on_a, on_b: (max(a - on_a, 0), max(b - on_b, 0)),
            net_hits(b * attacks, a * defences, faces),
            net_hits(a * attacks, b * defences, faces),
        )

    battle = supremacy_battle(*start, hit_faces=faces, attacks=attacks, defences=defences)
    assert table(battle, survivors) == to_the_end(start, step)


def test_twelve_against_twelve_is_even_and_takes_little_work():
    odds = supremacy_battle(12, 12).odds(limits=Limits(work=10_000_000)).map(lambda b: b.winner)
    assert odds["attacker"] == odds["defender"] > F(4999, 10000)


@pytest.mark.parametrize(
    ("battle", "end"),
    [
        (supremacy_battle(4, 3, hit_faces=6), Battle("stalemate", 4, 3)),
        (supremacy_battle(3, 5, hit_faces=6), Battle("defender", 0, 5)),
        (supremacy_battle(2, 2, attacks=0), Battle("stalemate", 2, 2)),
        (supremacy_battle(1, 1, attacks=1, defences=6, hit_faces="sum"), Battle("stalemate", 1, 1)),
        (supremacy_battle(2, 0), Battle("attacker", 2, 0)),
        (supremacy_battle(0, 0), Battle("mutual destruction", 0, 0)),
    ],
)
def test_battles_with_one_end(battle, end):
    assert table(battle) == {end: 1}
    assert battle.roll(seed=1).value == end


def test_one_pip_of_room_is_no_stalemate():
    battle = supremacy_battle(1, 1, attacks=1, defences=5, hit_faces="sum")
    assert "stalemate" not in table(battle, lambda end: end.winner)


def test_the_shell_tells_who_wins_and_with_how_many(capsys):
    assert main(["odds", "fourx.supremacy_battle", "attackers=4", "defenders=3"]) == 0
    rows = [line.split()[:4] for line in capsys.readouterr().out.splitlines()]
    assert ["attacker", "98.59%"] in [row[:2] for row in rows]
    assert ["attacker", "4", "0", "96.63%"] in rows


def test_a_long_battle_can_be_rolled_unless_the_dice_limit_is_lowered():
    battle, quiet = supremacy_battle(12, 12), [6] * 168
    rout = [1] * 36 + [6] * (168 - 36)
    faces = quiet * 60 + rout
    with pytest.raises(LimitExceeded, match=r"Limits\(dice="):
        battle.roll(faces=faces, limits=Limits(dice=9_999))
    assert battle.roll(faces=faces).value == Battle("attacker", 12, 0)
