import json
from fractions import Fraction as F
from itertools import permutations, product
from pathlib import Path

import pytest

from tabledice.errors import BadSetup, DiceNeeded, Hidden, IllegalAction
from tabledice.games import exterminate as ex
from tabledice.games.exterminate.actions.deal import deal
from tabledice.play import HIDDEN, Session, as_data

GAME = ex.Exterminate()


def setup(names="ABC", ratings=(1, 2, 3, 4), **rules):
    sheets = [ex.Sheet(n, ex.Ratings(*ratings), (f"slip {n}1", f"slip {n}2")) for n in names]
    return ex.Setup(sheets, ex.HouseRules(**rules))


def table(names="ABC", faces=None, **options):
    """The last player is the Doctor, and the others act in seat order."""
    return Session(GAME, setup(names, **options), seed=1, faces=faces or [6, 5, 4][: len(names)])


def check(s, action, difficulty, faces, spend=0, **ruling):
    player = s.state.turn
    s.act(player, action)
    s.act(s.state.doctor, ex.RollDifficulty(**ruling), faces=[difficulty])
    return str(s.act(player, ex.Attempt(spend), faces=faces))


def fail(s, *damage):
    check(s, ex.Declare("compute"), 6, [2, *damage])


def initiative(s, *faces):
    s.act(s.state.doctor, ex.RollInitiative(), faces=faces)


def hit(s, *faces):
    s.act(s.state.doctor, ex.Attack(dice=len(faces)))
    return str(s.act(s.state.turn, ex.HoldFire(), faces=faces))


def ambush(s, dice):
    s.act(s.state.doctor, ex.Attack(dice=dice, sneak=True), faces=[6])
    s.act(s.state.turn, ex.Attempt(), faces=[2])


def each(s, field):
    return [getattr(dalek, field) for dalek in s.state.daleks]


def refused(s, player, action, rule):
    with pytest.raises(IllegalAction, match=rule):
        s.act(player, action)


def test_there_are_24_builds():
    for ratings in product(range(1, 5), repeat=4):
        if ratings in permutations(range(1, 5)):
            assert ex.Ratings(*ratings)["dominate"] == ratings[2]
        else:
            with pytest.raises(BadSetup, match="already used"):
                ex.Ratings(*ratings)


@pytest.mark.parametrize("names", ["A", "Aa", ["A", "a tank"]])
def test_bad_tables(names):
    with pytest.raises(BadSetup, match="daleks"):
        setup(names)


@pytest.mark.parametrize(("names", "derangements"), [("AB", 1), ("ABC", 2), ("ABCD", 9)])
def test_every_fair_deal_is_as_likely(names, derangements):
    slips = tuple(sheet.objectives for sheet in setup(names).daleks)
    for hands, chance in deal(tuple(names), slips).odds().items():
        assert chance == F(1, derangements * 2 ** len(names))
        held = [o for hand in hands for o in (hand.own, hand.foreign)]
        assert len({o.text for o in held}) == 2 * len(names)
        assert all(o.text[-2] == o.author for o in held)
        for name, hand in zip(names, hands, strict=True):
            assert hand.own.author == name != hand.foreign.author
            assert {hand.own.text, hand.gave} == {f"slip {name}1", f"slip {name}2"}


def test_a_player_sees_only_the_slips_that_they_wrote_or_hold():
    s = table()
    hand = s.state.dalek("A").hand
    for viewer, known in (("A", {"slip A1", "slip A2", hand.foreign.text}), (None, set())):
        shown = json.dumps(as_data([s.view(viewer), s.log(viewer), str(s.log(viewer)[0])]))
        for text in (shown, GAME.describe(s.view(viewer))):
            assert {f"slip {n}{i}" for n in "ABC" for i in "12" if f"slip {n}{i}" in text} == known
    assert s.view("A").dalek("A").hand.foreign.author is HIDDEN
    assert [die.face for die in s.log("A")[0].dice] == [6, 5, 4]
    with pytest.raises(Hidden):
        s.preview("A", ex.Complete("foreign"))
    s.act("A", ex.Complete("foreign"))
    seen = s.view(None).dalek("A").hand
    assert (seen.foreign.text, seen.foreign.author) == (hand.foreign.text, hand.foreign.author)
    assert seen.own.text is HIDDEN
    with pytest.raises(IllegalAction, match="secret"):
        s.undo()


def test_initiative_ties_are_rolled_again():
    state = table(faces=[2, 2, 5, 1, 3]).state
    assert (state.doctor, state.order) == ("A", ("C", "B"))


def test_a_pass_moves_play_on_and_the_doctor_may_too():
    s = table()
    refused(s, "B", ex.Declare("compute"), "A's turn")
    refused(s, "C", ex.Declare("compute"), "shut down")
    told = check(s, ex.Declare("dominate"), 1, [1, 1, 6])
    assert told == "A passes. A earns 1 Bonus Token and 2 Story Tokens. The Doctor turns to B."
    refused(s, "A", ex.MoveOn("A"), "Only the Doctor")
    refused(s, "C", ex.MoveOn("B"), "already")
    refused(s, "C", ex.MoveOn("Z"), "no dalek")
    refused(s, "C", ex.CallCheck("compute", dalek="C"), "shut down")
    s.act("C", ex.MoveOn("A"))
    assert s.state.order == ("A", "B")


def test_whoever_fails_is_the_doctor_and_only_the_others_roll_initiative():
    s = table()
    check(s, ex.Declare("operate"), 5, [1, 4])
    assert (s.state.doctor, each(s, "story_tokens"), each(s, "lives")) == ("A", [1, 0, 0], [3] * 3)
    initiative(s, 1, 6)
    assert (s.state.doctor, s.state.order) == ("A", ("C", "B"))


def test_round_the_table():
    s = table(faces=[6, 1, 3], turn_order="round the table")
    assert s.state.order == ("C", "A")
    fail(s)
    assert s.state.order == ("A", "B")


@pytest.mark.parametrize(
    ("action", "options", "ruling", "spend", "dice"),
    [
        (ex.Declare("exterminate"), {}, {}, 0, 4),
        (ex.Declare("operate"), {}, {}, 0, 2),
        (ex.UnblockSink(), {}, {}, 0, 3),
        (ex.BeNice(), {"ratings": (2, 3, 1, 4)}, {}, 0, 2),
        (ex.BeNice(), {"ratings": (1, 3, 2, 4)}, {}, 0, 3),
        (ex.BeNice(), {}, {}, 0, 2),
        (ex.BeNice(), {"ratings": (1, 2, 4, 3)}, {}, 0, 3),
        (ex.Declare("operate"), {}, {"bonus_dice": 2, "penalty_dice": 1}, 3, 6),
        (ex.Declare("compute"), {}, {"penalty_dice": 3}, 2, 1),
        (ex.Declare("compute"), {"penalties_cancel_bought_dice": False}, {"penalty_dice": 3}, 2, 3),
    ],
)
def test_how_many_dice_are_rolled(action, options, ruling, spend, dice):
    s = table(bonus_tokens=3, **options)
    check(s, action, 6, [6] * dice, spend, **ruling)
    assert each(s, "bonus_tokens") == [3 - spend + dice, 3, 3]


def test_being_nice_to_the_unwilling_fails_but_earns_tokens():
    s = table()
    check(s, ex.BeNice(), 1, [6, 6], willing=False)
    assert (s.state.doctor, each(s, "bonus_tokens")) == ("A", [2, 0, 0])


def test_the_doctors_ruling():
    s = table(bonus_tokens=1)
    s.act("A", ex.Declare("dominate", "a lamp post"))
    refused(s, "A", ex.Attempt(), "waiting for C to roll the Difficulty")
    refused(s, "C", ex.RollDifficulty(willing=False), "Only Being Nice")
    assert (
        str(s.act("C", ex.Refuse("it has no mind"))) == "The Doctor rules it out: it has no mind."
    )
    s.act("C", ex.CallCheck("operate", dalek="b", penalty_dice=1), faces=[4])
    refused(s, "B", ex.Attempt(2), "0 to 1")
    refused(s, "B", ex.Attempt(-1), "0 to 1")
    assert dict(s.outlook("B", ex.Attempt(1)).chances) == {"pass": F(3, 4), "fail": F(1, 4)}


def test_a_pass_takes_one_life_from_a_target():
    s = table()
    s.act("A", ex.Declare("exterminate", "The Bus"))
    s.act("C", ex.PlaceTarget("the bus", 2))
    s.act("C", ex.RollDifficulty(), faces=[2])
    assert "A hits the bus, leaving 1 Life." in str(s.act("A", ex.Attempt(), faces=[5] * 4))
    assert "Target: the bus, with 1 Life." in GAME.describe(s.view(None))
    assert "B exterminates the bus." in check(s, ex.Declare("exterminate", "THE bus"), 2, [5] * 4)
    assert s.state.targets == ()


def test_dalek_against_dalek():
    s = table(lives=1)
    refused(s, "A", ex.Declare("exterminate", "A"), "itself")
    refused(s, "A", ex.Declare("exterminate", "c"), "shut down")
    refused(s, "C", ex.Attack("B"), "is a player")
    check(s, ex.Declare("exterminate", "B"), 2, [5] * 4)
    assert (s.state.doctor, each(s, "lives")) == ("B", [1, 0, 1])


@pytest.mark.parametrize("dice", range(6))
def test_each_six_costs_a_life_down_to_none(dice):
    s = table()
    hit(s, *[6] * dice)
    assert each(s, "lives") == [max(3 - dice, 0), 3, 3]
    assert (s.state.doctor, each(s, "bonus_tokens")) == ("A" if dice >= 3 else "C", [0] * 3)


@pytest.mark.parametrize("harm", ["fire", "drowning", "suffocation"])
def test_immunities(harm):
    s = table()
    assert "cannot harm" in str(s.act("C", ex.Attack(dice=5, harm=harm)))
    assert "A takes no harm" in str(s.act("A", ex.HoldFire(), faces=[]))


@pytest.mark.parametrize(("lives", "damage", "left"), [(1, [], 3), (2, [6, 5], 2)])
def test_a_noticed_attacker_is_shot_first_and_rolls_if_it_survives(lives, damage, left):
    s = table()
    s.act("C", ex.PlaceTarget("a soldier", lives))
    s.act("C", ex.Attack(sneak=True), faces=[3])
    s.act("A", ex.Attempt(), faces=[3])
    check(s, ex.ShootFirst(), 2, [2] * 4 + damage)
    assert (each(s, "lives")[0], s.state.turn, s.state.stage) == (left, "B", "story")


@pytest.mark.parametrize(
    ("rule", "now", "later", "left"),
    [("defer", [], [6, 6], 1), ("resolve", [6, 1], [], 2), ("cancel", [], [], 3)],
)
def test_a_missed_first_shot(rule, now, later, left):
    s = table("AB", missed_shot=rule)
    s.act("B", ex.Attack())
    check(s, ex.ShootFirst(), 6, [2] * 4 + now)
    assert s.state.doctor == "A"
    fail(s, *later)
    assert (s.state.doctor, each(s, "lives")) == ("B", [left, 3])


def test_one_deferred_attack_can_release_another():
    s = table("AB", missed_shot="cancel")
    ambush(s, 3)
    assert "attack waiting: a soldier, 3 Damage Dice" in GAME.describe(s.view(None))
    s.act("A", ex.Attack(dice=4, sneak=True), faces=[6])
    s.act("B", ex.Attempt(), faces=[2, *[6] * 7])
    assert (s.state.doctor, each(s, "lives"), s.state.regenerations) == ("B", [1, 0], 4)
    assert each(s, "deferred") == [None, None]


def test_return_and_recharge():
    s = table("AB", lives=2)
    hit(s, 6, 6)
    fail(s)
    assert each(s, "lives") == [1, 2]
    assert "back up to 2 Lives" in check(s, ex.Recharge(), 3, [6, 2])
    assert (each(s, "lives"), each(s, "bonus_tokens")) == ([2, 2], [1, 0])
    refused(s, "A", ex.Recharge(), "lost no Life")


def test_the_harsher_readings_of_lives():
    s = table(any_hit_shuts_down=True, always_return_with_one_life=True)
    hit(s, 5)
    hit(s, 6)
    assert (s.state.doctor, each(s, "lives")) == ("B", [3, 2, 1])


@pytest.mark.parametrize("once", [True, False])
def test_a_reroll_stands(once):
    s = table(story_tokens=1, one_reroll=once, doctor_spends_story=once)
    s.act("C", ex.CallCheck("compute"), faces=[3])
    s.act("C" if once else "B", ex.RerollDifficulty(), faces=[6])
    assert s.state.check.difficulty == 6
    if once:
        refused(s, "A", ex.RerollDifficulty(), "stands")
    else:
        refused(s, "C", ex.RerollDifficulty(), "spends no Story")
        s.act("A", ex.RerollDifficulty(), faces=[1])
        assert each(s, "story_tokens") == [0, 0, 1]


def test_a_celebrity_walks_by_and_a_rival_has_him_cycle():
    s = table(story_tokens=1)
    refused(s, "B", ex.CounterEvent(), "No other player")
    s.act("A", ex.CreateEvent("he walks by"))
    told = str(s.act("B", ex.CounterEvent("he cycles")))
    assert told == "B spends a Story Token to counter A's event: he cycles."
    assert each(s, "story_tokens") == [0, 0, 1]
    refused(s, "A", ex.CounterEvent(), "no Story Token")


@pytest.mark.parametrize(
    ("abilities", "rule", "still_open"),
    [
        (["compute"], True, True),
        (["compute"], False, False),
        (["operate"], True, False),
        (["compute", "compute"], True, False),
    ],
)
def test_an_event_outlasts_the_compute_check_that_recognises_it(abilities, rule, still_open):
    s = table(story_tokens=1, counter_after_compute=rule)
    s.act("A", ex.CreateEvent("he walks by"))
    for ability in abilities:
        check(s, ex.Declare(ability), 1, [3] * s.state.dalek("A").ratings[ability])
    assert (ex.CounterEvent() in s.legal_actions("B")) == still_open
    if still_open:
        assert str(s.act("B", ex.CounterEvent("he cycles"))).endswith("A's event: he cycles.")
    else:
        refused(s, "B", ex.CounterEvent(), "No other player")


@pytest.mark.parametrize("harm", ["fire", "drowning", "suffocation"])
def test_no_story_token_overrules_an_immunity(harm):
    s = table(story_tokens=1)
    s.act("C", ex.Attack("a disaster", dice=3, harm=harm))
    assert ex.CountermandAttack not in map(type, s.legal_actions("B"))
    refused(s, "B", ex.CountermandAttack(5), f"immune to {harm}")
    s = table(story_tokens=1, countermand_immunity=True)
    s.act("C", ex.Attack("a disaster", dice=3, harm=harm))
    s.act("B", ex.CountermandAttack(2))
    s.act("A", ex.HoldFire(), faces=[6, 6])
    assert each(s, "lives") == [1, 3, 3]


def asked(s, player, action, faces=()):
    with pytest.raises(DiceNeeded):
        s.act(player, action, faces=faces)
    return s.dice_needed.player


def test_the_doctor_throws_the_damage_dice_and_the_difficulty():
    s = table(story_tokens=1)
    s.act("C", ex.Attack(dice=2))
    assert asked(s, "A", ex.HoldFire()) == "C"
    s = Session.from_json(GAME, s.to_json())
    with pytest.raises(IllegalAction, match="A's action is waiting"):
        s.undo()
    entry = s.answer([6, 1])
    assert (entry.player, entry.action, each(s, "lives")) == ("A", None, [2, 3, 3])
    s.act("C", ex.CallCheck("compute"), faces=[6])
    assert asked(s, "A", ex.RerollDifficulty()) == "C"
    assert s.act("A", ex.RerollDifficulty(), faces=[1]).action == ex.RerollDifficulty()


def test_the_doctor_throws_after_a_first_shot_that_leaves_the_attacker_alive():
    s = table()
    s.act("C", ex.Attack("a tank", dice=2))
    s.act("C", ex.PlaceTarget("a tank", 2))
    s.act("A", ex.ShootFirst())
    s.act("C", ex.RollDifficulty(), faces=[2])
    assert asked(s, "A", ex.Attempt()) == "A"
    assert asked(s, "A", ex.Attempt(), [3, 3, 3, 3]) == "C"


def test_a_deferred_attack_is_thrown_by_the_new_doctor():
    s = table("AB")
    ambush(s, 1)
    s.act("B", ex.Declare("compute"))
    s.act("A", ex.RollDifficulty(), faces=[6])
    assert asked(s, "B", ex.Attempt(), [2]) == "B"


def test_players_write_their_own_objectives_in_secret():
    given = setup(story_tokens=1)
    sheets = [given.daleks[0], *(ex.Sheet(sheet.name, sheet.ratings) for sheet in given.daleks[1:])]
    s = Session(GAME, ex.Setup(sheets, given.house_rules), seed=1)
    assert s.to_act() == ("B", "C")
    assert s.legal_actions("B") == (ex.WriteObjectives(),)
    refused(s, "A", ex.WriteObjectives(), "already written")
    refused(s, "A", ex.CreateEvent(), "waiting for B to write two Objectives")
    s.act("C", ex.WriteObjectives("slip C1", "slip C2"), revision=0)
    s = Session.from_json(GAME, s.to_json())
    for viewer in ("A", "B", "C", None):
        shown = json.dumps(as_data([s.view(viewer), s.log(viewer), GAME.describe(s.view(viewer))]))
        assert [name for name in "ABC" if f"slip {name}" in shown] == [*(viewer or "").strip("B")]
    s.act("B", ex.WriteObjectives("slip B1", "slip B2"), faces=[6, 5, 4], revision=0)
    assert s.state == table(story_tokens=1).state
    refused(s, "B", ex.WriteObjectives(), "already been dealt")


def released(name):
    return Session.load(GAME, Path(__file__).parents[2] / "compatibility" / "saves" / name)


def test_a_released_save_gains_the_immunity():
    s = released("exterminate-1-fire.json")
    refused(s, "Cy", ex.CountermandAttack(5), "immune to fire")
    s.undo()
    assert s.state.threat is None


def test_a_released_save_that_overruled_an_immunity_goes_on():
    s = released("exterminate-1-countermanded.json")
    assert s.state.rules.countermand_immunity
    assert s.answer([6, 1, 1, 1, 1]).player == "Cy"
    assert each(s, "lives") == [3, 3, 2]


def test_countermands():
    s = table(story_tokens=5)
    refused(s, "C", ex.Countermand(), "cannot countermand")
    s.act("C", ex.CallCheck("compute", "the door", penalty_dice=2), faces=[4])
    refused(s, "B", ex.CountermandCheck(), "nothing")
    refused(s, "B", ex.CountermandCheck(willing=False), "Only Being Nice")
    told = str(s.act("B", ex.CountermandCheck("exterminate", penalty_dice=1)))
    assert told.endswith("an Exterminate check (the door). A has 3 dice against Difficulty 4.")
    s.act("B", ex.Countermand(call_off=True))
    s.act("C", ex.Attack())
    s.act("B", ex.CountermandAttack(5))
    assert s.state.threat.dice == 5
    s.act("A", ex.Countermand(call_off=True))
    s.act("A", ex.BeNice())
    s.act("C", ex.RollDifficulty(willing=False), faces=[1])
    refused(s, "B", ex.CountermandCheck("compute"), "did not choose")
    refused(s, "B", ex.Countermand(call_off=True), "No check or attack")
    s.act("A", ex.CountermandCheck(willing=True))
    assert "passes" in str(s.act("A", ex.Attempt(), faces=[2, 2]))
    assert each(s, "story_tokens") == [3, 2, 5]


def test_a_refusal_can_be_countermanded_until_play_moves_on():
    s = table(story_tokens=1)
    go_ahead = ex.CountermandRefusal()
    for player, moving_on in (("A", ex.UnblockSink()), ("C", ex.MoveOn("B"))):
        if s.state.check is None:
            s.act("A", ex.Declare("compute"))
        s.act("C", ex.Refuse())
        assert go_ahead in s.legal_actions("B")
        s.act(player, moving_on)
        refused(s, "B", go_ahead, "not just ruled")
    s.act("B", ex.Declare("exterminate", "The Bus"))
    s.act("C", ex.Refuse())
    s.act("C", ex.PlaceTarget("the bus"))
    refused(s, "C", go_ahead, "cannot countermand")
    assert str(s.act("A", go_ahead, faces=[2])) == (
        "A spends a Story Token to let the attempt go ahead. B has 4 dice against Difficulty 2."
    )
    assert go_ahead not in s.legal_actions("B")
    assert "B hits the bus, leaving 1 Life." in str(s.act("B", ex.Attempt(), faces=[5] * 4))


def test_a_targets_lives_can_be_countermanded():
    s = table(story_tokens=2)
    s.act("C", ex.PlaceTarget("a wall", 3))
    s.act("C", ex.PlaceTarget("the bus", 2))
    refused(s, "A", ex.CountermandTarget("the buss", 1), "Did you mean 'the bus'")
    refused(s, "A", ex.CountermandTarget("The Bus", 2), "nothing")
    for lives, words in ((1, "1 Life"), (2, "2 Lives")):
        move = s.legal_actions("A")[-1]
        assert str(s.act("A", move)) == f"A spends a Story Token to give the bus {words}."
        assert s.state.lives_of("the bus") == lives


@pytest.mark.parametrize(("paid", "tokens"), [(True, [6, 2]), (False, [4, 0])])
def test_objectives_pay_and_end_the_game(paid, tokens):
    s = table("AB", pay_last_objective=paid)
    refused(s, "B", ex.Complete("own"), "shut down")
    s.act("A", ex.Complete("own"))
    refused(s, "A", ex.Complete("own"), "already")
    assert s.result() is None
    s.act("A", ex.Complete("foreign"))
    assert (each(s, "bonus_tokens"), s.result().winners) == (tokens, ("A",))


@pytest.mark.parametrize(
    ("rule", "sixes", "winners", "verdict", "edge"),
    [
        ("no winner", 5, ("B",), "B wins with 8 Bonus Tokens.", F(1, 2)),
        ("no winner", 4, (), "A and B are tied on 7 Bonus Tokens, so nobody wins.", 0),
        ("shared", 4, ("A", "B"), "so they share the win.", 0),
        ("finisher", 4, ("A",), "so A wins for finishing.", F(-1, 2)),
    ],
)
def test_who_wins(rule, sixes, winners, verdict, edge):
    s = table("AB", tied_lead=rule, bonus_tokens=1)
    fail(s)
    check(s, ex.Declare("dominate"), 1, [6] * sixes, bonus_dice=sixes - 3)
    fail(s)
    s.act("A", ex.Complete("foreign"))
    s.act("A", ex.Complete("own"))
    result = s.result()
    assert (result.winners, result.summary.endswith(verdict)) == (winners, True)
    share = F(1, 2) if winners else 0
    assert result.measures == {
        "first_doctor_won": share + edge,
        "fair_share": share,
        "first_doctor_edge": edge,
        "finisher_won": "A" in winners,
        "tied_lead": sixes == 4,
        "most_tokens": sixes + 3,
        "tokens_spent": 0,
        "checks": 3,
        "regenerations": 2,
    }


def test_the_doctor_cannot_aim_a_dalek_at_itself_though_other_checks_may_name_it():
    s = table()
    refused(s, "C", ex.CallCheck("exterminate", "A"), "cannot exterminate itself")
    s.act("C", ex.CallCheck("compute", "A"), faces=[3])
    assert s.state.check.what == "A"
