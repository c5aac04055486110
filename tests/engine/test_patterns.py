"""The formulas for sets, straights and counts."""

from collections import Counter
from itertools import combinations, groupby, product

import pytest

from tabledice import Deck, Die, Distribution, above, d, d10, pool
from tabledice.readings import all_dice, any_die, count, largest_set, longest_straight


def largest(faces):
    return max(Counter(faces).values(), default=0)


def straight(faces):
    starts = [face - place for place, face in enumerate(sorted(set(faces)))]
    return max((len(list(run)) for _, run in groupby(starts)), default=0)


@pytest.mark.parametrize(
    ("reading", "plain"), [(largest_set, largest), (longest_straight, straight)]
)
@pytest.mark.parametrize(
    "faces", [[4], [1, 2], [-1, 0, 1], [1, 1, 2, 2], [1, 2, 2], [1, 2, 4, 5], [1, 2, 3, 4, 5]]
)
def test_against_every_throw(reading, plain, faces):
    for n in range(7):
        expected = Distribution(Counter(map(plain, product(faces, repeat=n))))
        assert pool(n, Die(faces)).read(reading()).odds() == expected


@pytest.mark.parametrize("reading", [largest_set, longest_straight])
@pytest.mark.parametrize(("n", "sides"), [(25, 4), (14, 9), (5, 20)])
def test_against_the_walk_over_faces(reading, n, sides):
    walked = pool(n, d(sides)).read(reading(), count(lambda _: False)).odds()
    assert pool(n, d(sides)).read(reading()).odds() == walked.map(lambda both: both[0])


def test_the_birthday_problem_and_a_large_pool():
    shared = pool(23, d(365)).read(largest_set()).odds().chance(lambda size: size > 1)
    assert round(float(shared), 6) == 0.507297
    assert pool(300, d10).read(largest_set()).odds()[300] * 10**300 == 10


def test_the_same_reading_twice():
    six = any_die(6)
    assert pool(2, d(6)).read(six, six).odds() == Distribution(
        {(True, True): 11, (False, False): 25}
    )


@pytest.mark.parametrize("n", range(5))
@pytest.mark.parametrize("sought", [1, 4, 9])
def test_one_die_sought_beside_counts(n, sought):
    def plain(faces):
        return faces.count(4), sought in faces, all(face > 1 for face in faces), faces.count(1)

    readings = count(4), any_die(lambda face: face == sought), all_dice(above(1)), count(1)
    faces = [1, 2, 2, 4]
    for dice, throws in [
        (pool(n, Die(faces)), product(faces, repeat=n)),
        (pool(n, Die(faces)) + pool(1, d(1)), product(*[faces] * n, [1])),
        (Deck(faces).draw(n), combinations(faces, n)),
    ]:
        assert dice.read(*readings).odds() == Distribution(Counter(map(plain, throws)))
