import pytest

from tabledice.errors import InvalidType
from tabledice.games import fourx


@pytest.mark.parametrize(
    ("ap", "row"),
    [
        (10, (10, "a room", 50, 5)),
        (19, (10, "a room", 50, 5)),
        (20, (20, "a city block", None, None)),
        (30, (30, "an area a mile across", 5280, None)),
        (49, (30, "an area a mile across", 5280, None)),
        (50, (50, "an area a hundred miles across", 528_000, 52_800)),
        (500, (50, "an area a hundred miles across", 528_000, 52_800)),
    ],
)
def test_devastation_is_the_highest_row_reached(ap, row):
    assert fourx.devastation(ap) == fourx.Devastation(*row)


def test_under_ten_ap_devastate_nothing():
    assert fourx.devastation(9) is None
    with pytest.raises(InvalidType, match="ap must be a whole number"):
        fourx.devastation("10")


def test_an_episode_has_five_parts_and_eight_scenes_in_order():
    scenes = [scene for part in fourx.episode() for scene in part.scenes]
    words = ["message", "theme", "beams down", "secrets", "underdog", "blows", "solved", "credits"]
    assert len(fourx.episode()) == 5
    assert all(word in scene for word, scene in zip(words, scenes, strict=True))
