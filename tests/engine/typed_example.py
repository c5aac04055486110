"""The types that users get. test_types.py runs a type checker over this file."""

from fractions import Fraction
from typing import assert_type

import attrs

import tabledice as td
from tabledice import Distribution, Loop, Mechanic, Pool, Roll, at_least, d6, d20, pool
from tabledice.primitives import ap_check, ap_roll
from tabledice.readings import any_die, count, fold, highest, lowest, matching_sets, total

attack = d20 + 5 >= 15
assert_type(attack, Mechanic[bool])
assert_type(attack.odds().chance(), Fraction)

stat = pool(4, d6).keep_highest(3).sum()
assert_type(pool(4, d6).keep_highest(3), Pool[int])
assert_type(stat.roll(seed=7), Roll[int])
assert_type(stat.roll(faces=[6, 2, 5, 3]).value, int)
assert_type(stat.odds(), Distribution[int])
assert_type(stat.odds().median(), int)
assert_type(stat.sample(3), list[int])


@attrs.frozen
class Heist:
    success: bool
    loot: int
    alarms: int


@td.mechanic
def heist(roll: td.Roller, dice: int) -> Heist:
    guard = roll(d6, "guard")
    assert_type(guard, int)
    crew = roll(pool(dice, d6).read(any_die(at_least(guard)), count(6), count(1)), "crew")
    assert_type(crew, tuple[bool, int, int])
    return Heist(*crew)


assert_type(heist(3).roll().value, Heist)
assert_type(heist(3).odds().given(lambda h: h.success).map(lambda h: h.loot), Distribution[int])
assert_type(Roll.from_json(heist(dice=3).roll().to_json(), Heist), Roll[Heist])

assert_type(2 * d6 - d6 // 2, Mechanic[int])
assert_type(d6 / 2, Mechanic[Fraction])
assert_type(d6.reroll(lambda face: face < 3).explode().clamp(1, 9), Mechanic[int])
assert_type(d6.map(str).label("name"), Mechanic[str])
assert_type(d6.then(lambda n: td.coin), Mechanic[bool])
assert_type(td.together(d6, td.coin, td.pick(["a"])), Mechanic[tuple[int, bool, str]])
assert_type(td.shuffled(["a", "b"]), Mechanic[tuple[str, ...]])
assert_type(pool(d6, td.Die(["a", "b"])).faces(), Mechanic[tuple[str, ...]])
assert_type(pool(2, td.Die(["a", "b"])).read(highest()), Mechanic[str])
assert_type(pool(2, d6).read(lowest(default=None)), Mechanic[int | None])
assert_type(pool(2, d6).read(highest(default=0), total()), Mechanic[tuple[int, int]])
assert_type(
    pool(2, d6).read(count(lambda face: face > 3), matching_sets()), Mechanic[tuple[int, int]]
)
assert_type(pool(2, d6).read(fold(0, lambda state, face, n: state + face)), Mechanic[int])
assert_type((pool(2, d6) + pool(1, d20)).versus(pool(2, d6)), Mechanic[tuple[int, int]])
assert_type(td.repeat(0, lambda n: n + d6, until=lambda n: n > 9), Loop[int])
assert_type(td.repeat(0, lambda n: n + d6, until=at_least(10)), Loop[int])
assert_type(ap_check(2, ap_roll(2)), Mechanic[bool])


class Net(td.Symbols):
    success: int = 0
    advantage: int = 0


boost = td.Die([Net(), Net(success=1) * 2 - Net(advantage=1)])
assert_type(boost + boost - Net(1, 0), Mechanic[Net])
assert_type((2 * -boost).roll().value.success, int)
assert_type(td.Die({"hit": 3, "miss": 1}), td.Die[str])
assert_type(td.Die(stat.odds()).odds().mode(), int)
assert_type(pool(2, boost).sum(), Mechanic[Net])

cards = td.playing_cards()
assert_type(cards.deal(2), Mechanic[tuple[tuple[td.Card, ...], td.Deck[td.Card]]])
assert_type(cards.draw(5).map(lambda card: card.rank).sum(), Mechanic[int])
assert_type(cards.draw(5).read(highest().by(lambda card: card.rank)), Mechanic[int])
assert_type(cards.draw(5).read(matching_sets().by(lambda card: card.suit)), Mechanic[int])
assert_type(td.Deck({"hit": 2}).draw_until("hit").faces(), Mechanic[tuple[str, ...]])
assert_type(pool([d20, d6]).keep_places(0).cancel(pool(1, d6)).distinct().sum(), Mechanic[int])
assert_type(pool(2, d6).explode(extra=lambda face: face - 1).sum(), Mechanic[int])
assert_type(td.fold_together([pool(2, d6)], 0, lambda n, face, ns: n + face * ns[0]), Mechanic[int])


def slips() -> None:
    """Each is an error, or the unused ignore would be."""
    Net(sucess=1)  # type: ignore[call-arg]
    Net().success = 1  # type: ignore[misc]
    boost + 1  # type: ignore[operator]
    heist("three")  # type: ignore[arg-type]
    pool(2, d6).roll()  # type: ignore[attr-defined]
    pool(2, td.Die(["a", "b"])).read(total())  # type: ignore[arg-type]
