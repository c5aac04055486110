import functools
from fractions import Fraction

import pytest

from tabledice import solve
from tabledice.design import simulate
from tabledice.errors import IllegalAction, InvalidValue
from tabledice.games import fourx
from tabledice.games.fourx import frag, supremacy
from tabledice.games.fourx.frag import Retreat, Sheet, Split
from tabledice.games.fourx.supremacy import BreakOff, Fight, Force
from tabledice.play import Session
from tests.games.fourx.brute import joint, net_hits


def until_it_changes(state, following, worth):
    """The mean worth of what follows, if the same round is fought until something does."""
    moved = {after: chance for after, chance in following.items() if after != state}
    return sum(chance * worth(*after) for after, chance in moved.items()) / sum(moved.values())


@functools.cache
def lead(space, leavers, ours, theirs):
    if not (ours and theirs):
        return ours - theirs + space * (bool(ours) - bool(theirs))
    following = joint(
        lambda dealt, taken: (max(ours - taken, 0), max(theirs - dealt, 0)),
        net_hits(3 * ours, 4 * theirs),
        net_hits(3 * theirs, 4 * ours),
    )
    worth = until_it_changes((ours, theirs), following, functools.partial(lead, space, leavers))
    if leavers != "attacker":
        worth = min(worth, ours - theirs + space)
    return worth if leavers == "defender" else max(worth, ours - theirs - space)


@pytest.mark.parametrize("units", [(1, 1), (3, 2), (3, 4), (0, 2)])
@pytest.mark.parametrize("space", [0, 3, 200])
@pytest.mark.parametrize("leavers", ["attacker", "defender", "either"])
def test_supremacy_best_play_is_that_of_brute_force(units, space, leavers):
    battle = fourx.supremacy_retreat(*units, space=space, break_off=leavers)
    assert solve(battle, player="attacker").value == lead(space, leavers, *units)


def battle(attacker, defender, **rules):
    setup = supremacy.Setup(attacker, defender, supremacy.HouseRules(**rules))
    return Session(fourx.Supremacy(), setup)


def test_the_outnumbered_side_is_advised_to_leave():
    session = battle(Force("Ada", 5), Force("Ben", 4))
    assert session.advice("Ada").action == Fight()
    session.act("Ada", Fight())
    advice = session.advice("Ben")
    assert advice.action == BreakOff()
    assert advice.text.endswith("If you break off now, you end 4 units behind.")
    assert "the space as 3 units" in advice.assumes
    assert "end level" in battle(Force("Ada", 2), Force("Ben", 2)).advice("Ada").text


def test_advice_counts_the_armies_that_would_be_stranded():
    session = battle(Force("Ada", 3, 1, arrives="sea"), Force("Ben", 4))
    session.act("Ada", Fight())
    # Ada's attacks all miss. Ben's make one hit more than she saves.
    session.act("Ben", Fight(), faces=[6] * 28 + [1] + [6] * 27)
    assert session.advice("Ada") is None
    session.act("Ada", supremacy.Lose(navies=1))
    advice = session.advice("Ada")
    assert advice.action == Fight()
    assert advice.text.endswith("you end 7 units behind.")


@pytest.mark.parametrize(("ours", "theirs", "action"), [(80, 80, Fight()), (5, 80, BreakOff())])
def test_a_battle_too_large_to_solve_gets_a_rule_of_thumb(ours, theirs, action):
    advice = battle(Force("Ada", ours), Force("Ben", theirs)).advice("Ada")
    assert (advice.action, "too large to solve" in advice.text) == (action, True)


def test_a_side_that_cannot_leave_gets_no_advice():
    assert battle(Force("Ada", 5), Force("Ben", 4), break_off="attacker").advice("Ben") is None


def test_the_default_bot_saves_more_units_than_the_prudent_one():
    wary, prudent = (
        simulate("supremacy", games=100, seed=1, bots=bots).measures for bots in (None, "prudent")
    )
    assert wary["defenders_left"].low > prudent["defenders_left"].high
    assert wary["rounds"].value >= 1


@functools.cache
def duel(escape, health, enemy):
    """Against an NPC. With an `escape` of 0, a retreat is as good as none."""
    if health <= 0 or enemy <= 0:
        return Fraction(health > 0)
    worths = [escape * sum(chance for hits, chance in net_hits(3, 7).items() if hits < health)]
    for attacks in range(8):
        following = joint(
            lambda dealt, taken: (health - taken, enemy - dealt),
            net_hits(attacks, 4),
            net_hits(3, 7 - attacks),
        )
        worths.append(until_it_changes((health, enemy), following, functools.partial(duel, escape)))
    return max(worths)


@pytest.mark.parametrize("health", [(1, 1), (1, 3), (3, 2)])
@pytest.mark.parametrize("escape", [Fraction(0), Fraction(1, 2), Fraction(1)])
def test_frag_best_play_is_that_of_brute_force(health, escape):
    assert solve(fourx.frag_retreat(*health, escape=escape)).value == duel(escape, *health)


def test_bad_arguments():
    with pytest.raises(InvalidValue, match="from 0 to 1"):
        fourx.frag_retreat(1, 1, escape=2)
    with pytest.raises(InvalidValue, match="break_off must be one of"):
        fourx.supremacy_retreat(1, 1, break_off="both")


def fight(*fighters, **rules):
    return Session(fourx.Frag(), frag.Setup(fighters, frag.HouseRules(**rules)), seed=1)


def test_frag_advice_against_an_npc():
    fighters = Sheet("Ada", 1), Sheet("Ogre", 3, npc=True)
    assert f"wins {float(duel(0, 1, 3)):.2%}" in fight(*fighters).advice("Ada").text
    advice = fight(*fighters, retreat=True).advice("Ada")
    assert advice.action == Retreat()
    assert "Ogre alone, who keeps to Attack 3 and Defend 4" in advice.assumes


def test_frag_advice_is_the_same_whatever_the_foe_has_sealed():
    sessions = [fight(Sheet("Ada", 2), Sheet("Ben", 2)) for _ in range(2)]
    sessions[0].act("Ben", Split(7, 0, "Ada"))
    assert sessions[0].advice("Ada") == sessions[1].advice("Ada")


@pytest.mark.parametrize("health", [2, 1000])
def test_frag_advice_keeps_a_split_that_must_be_kept(health):
    session = fight(Sheet("Ada", health), Sheet("Ben", health), split_once=True)
    session.act("Ada", Split(1, 6, "Ben"))
    session.act("Ben", Split(1, 6, "Ada"), faces=[6] * 14)
    assert session.advice("Ada").action == Split(1, 6, "Ben")


def test_a_duel_too_long_to_solve_gets_a_rule_of_thumb():
    advice = fight(Sheet("Ada", 20), Sheet("Ben", 20), points=20).advice("Ada")
    assert (advice.action, "too long to solve" in advice.text) == (Split(11, 9, "Ben"), True)


@pytest.mark.parametrize(("attack", "fled"), [(6, True), (1, False)])
def test_a_unit_that_retreats_must_live_through_the_round(attack, fled):
    session = fight(Sheet("Ada", 1), Sheet("Ben", 1), retreat=True)
    session.act("Ada", Retreat())
    assert str(session.log("Ben")[-1]) == "Ada seals a split."
    session = Session.from_json(fourx.Frag(), session.to_json())
    session.act("Ben", Split(1, 6, "Ada"), faces=[attack] + [6] * 7)
    assert (session.result().winners, session.result().measures["fled"]) == (("Ben",), fled)
    assert f"Ada: {'fled' if fled else 'removed'}" in session.game.describe(session.state)


def test_retreats_are_no_stalemate_and_no_mutual_destruction():
    session = fight(Sheet("Ada", 1), Sheet("Ben", 1), Sheet("Cy", 1), retreat=True)
    for name, action in (("Ada", Retreat()), ("Ben", Split(0, 7)), ("Cy", Split(0, 7))):
        session.act(name, action)
    with pytest.raises(IllegalAction, match="Ada has left the fight"):
        session.act("Ada", Retreat())
    for name in ("Ben", "Cy"):
        session.act(name, Retreat())
    assert session.result().summary == "Nobody wins: no unit is left in the fight."
    assert not session.result().measures["mutual_destruction"]


def test_nobody_retreats_without_the_house_rule():
    with pytest.raises(IllegalAction, match="nobody retreats"):
        Session(fourx.Frag()).act("Ada", Retreat())


@pytest.mark.parametrize("rival", ["balanced", "random"])
def test_the_default_frag_bot_beats_simple_play(rival):
    bots = [next(iter(fourx.Frag.bots)), rival]
    ours, theirs = simulate("frag", games=60, seed=1, bots=bots).strategies.values()
    assert ours.low > theirs.high
