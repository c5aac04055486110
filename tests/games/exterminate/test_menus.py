"""What players are shown: menus, sentences, odds and the table."""

import pytest

from tabledice.errors import IllegalAction
from tabledice.games import exterminate as ex
from tabledice.play import Session

GAME = ex.Exterminate()
TASKS = [
    "Try a Compute check",
    "Try an Operate check",
    "Unblock a sink",
    "Try a Dominate check",
    "Be Nice",
    "Try an Exterminate check",
]
COMPLETIONS = ["Complete the Objective that you kept", "Complete the Objective that you drew"]
TROUBLE = [
    *(f"Call for {a} check" for a in ("a Compute", "an Operate", "a Dominate", "an Exterminate")),
    "Launch an attack",
    "Launch a sneak attack",
]
PLACE = "Give a target Lives"


def table(**rules):
    """C is the Doctor, and it is A's turn."""
    sheets = [ex.Sheet(n, ex.Ratings(1, 2, 3, 4), (f"slip {n}",) * 2) for n in "ABC"]
    return Session(GAME, ex.Setup(sheets, ex.HouseRules(**rules)), seed=1, faces=[6, 5, 4])


def menus(s):
    return [list(map(str, s.legal_actions(player))) for player in "ABC"]


def story_menu(s, player):
    listed = s.legal_actions(player)
    return [action for action in listed if str(action).startswith("Story Token: ")]


def test_the_menus_through_a_check():
    s = table(bonus_tokens=2)
    assert menus(s) == [
        [*TASKS, "Try an Exterminate check on B", *COMPLETIONS],
        COMPLETIONS,
        [*TROUBLE, PLACE, "Move on to B"],
    ]
    assert str(s.act("A", ex.BeNice())) == "A tries a Dominate check (Being Nice to a passer-by)."
    rulings = ["Roll the Difficulty", "Roll the Difficulty, for a target who is unwilling"]
    assert menus(s) == [[], [], [*rulings, "Rule the attempt out", *TROUBLE, PLACE]]
    told = str(s.act("C", ex.RollDifficulty(willing=False), faces=[1]))
    assert told == "A has 2 dice against Difficulty 1, but a passer-by is unwilling."
    rolls = ["Roll", "Spend 1 Bonus Token and roll", "Spend 2 Bonus Tokens and roll"]
    assert menus(s) == [rolls, [], []]
    assert str(s.act("A", ex.Attempt(1), faces=[1, 2, 3])) == (
        "A spends 1 Bonus Token and fails. A earns 1 Story Token. "
        "The Doctor regenerates as A. C is a dalek again, with 3 Lives."
    )
    assert menus(s) == [["Call for Initiative", "Story Token: create an event"], [], []]
    assert (s.state.turn, s.state.awaited) == ("A", "A")
    assert {gist for gist, _ in s.outlook("A", ex.RollInitiative()).chances} == {
        "B first",
        "C first",
    }
    told = str(s.act("A", ex.RollInitiative(), faces=[1, 2]))
    assert (told, s.to_act()) == ("The order of play is C, then B.", ("C", "A", "B"))


def test_the_menus_through_an_attack():
    s = table()
    assert str(s.act("C", ex.Attack(dice=1))) == "A is attacked by a soldier, with 1 Damage Die."
    assert menus(s) == [["Shoot first", "Hold fire and take the attack"], [], [PLACE]]
    assert str(s.outlook("A", ex.HoldFire())) == "A unharmed 83.33%; A loses 1 Life 16.67%"
    told = str(s.act("C", *s.legal_actions("C")))
    assert told == "The Doctor gives a soldier 2 Lives."
    s.act("A", ex.ShootFirst())
    assert s.legal_actions("C") == (ex.RollDifficulty(), ex.PlaceTarget("a soldier"))
    s.act("C", ex.RollDifficulty(), faces=[2])
    assert str(s.act("A", ex.Attempt(), faces=[2, 2, 2, 2, 6])) == (
        "A passes. A hits a soldier, leaving 1 Life. A loses 1 Life to a soldier, leaving 2. "
        "The Doctor turns to B."
    )
    s.act("C", ex.MoveOn("A"))
    aims = ["Try an Exterminate check on a soldier", "Try an Exterminate check on B"]
    assert menus(s)[0] == [*TASKS, *aims, "Recharge a Life", *COMPLETIONS]


@pytest.mark.parametrize(
    ("ability", "what", "suggested"),
    [("exterminate", "a bus", "a bus"), ("exterminate", "B", "a tank"), ("compute", "x", "a tank")],
)
def test_the_target_that_the_doctor_is_offered(ability, what, suggested):
    s = table()
    s.act("A", ex.Declare(ability, what))
    assert s.legal_actions("C")[-1] == ex.PlaceTarget(suggested, 2)


def test_an_attacker_takes_the_spelling_that_the_doctor_places():
    s = table()
    s.act("C", ex.Attack("The Tank"))
    s.act("C", ex.PlaceTarget("the tank"))
    assert s.state.threat.attacker == "the tank"


def test_the_menus_of_story_tokens():
    s = table(story_tokens=9)
    always = [ex.CreateEvent(), ex.Countermand()]
    call_off = ex.Countermand(call_off=True)
    assert (story_menu(s, "B"), story_menu(s, "C")) == (always, [ex.CreateEvent()])
    s.act("C", ex.Attack())
    assert story_menu(s, "B") == [*always, call_off, ex.CountermandAttack(0)]
    s.act("B", ex.CountermandAttack(0))
    assert story_menu(s, "B")[-1] == ex.CountermandAttack(1)
    assert str(s.act("B", call_off)).startswith("B spends a Story Token to call it off: ")
    s.act("C", ex.CallCheck("compute"), faces=[3])
    on_a_check = [*always, call_off, ex.CountermandCheck(bonus_dice=1)]
    assert story_menu(s, "B") == [ex.RerollDifficulty(), *on_a_check]
    s.act("B", ex.RerollDifficulty(), faces=[3])
    assert story_menu(s, "B") == on_a_check
    assert str(call_off) == "Story Token: call off the Doctor's check or attack"
    s.act("B", ex.CountermandCheck(bonus_dice=1))
    s.act("B", ex.CreateEvent())
    assert story_menu(s, "B") == [*always, call_off, ex.CountermandCheck(bonus_dice=0)]
    assert story_menu(s, "C") == [ex.CreateEvent(), ex.CounterEvent()]
    assert story_menu(table(story_tokens=1, doctor_spends_story=False), "C") == []


def test_the_table_in_words():
    s = table(story_tokens=1)
    drawn = s.state.dalek("A").hand.foreign
    assert str(s.log("A")[0]) == (
        f'A keeps "slip A" and draws "{drawn.text}". B holds two secret Objectives. '
        "C holds two secret Objectives. C has the lowest Initiative, and is the first Doctor. "
        "The order of play is A, then B."
    )
    told = str(s.act("B", ex.Complete("own")))
    assert told == "B completes their own Objective: slip B. B earns 4 Bonus Tokens."
    s.act("B", ex.CreateEvent("fog"))
    assert str(s.act("C", ex.Attack(sneak=True), faces=[5])) == (
        "A is ambushed by a soldier, with 2 Damage Dice. "
        "A must make a Compute check (noticing a soldier). A has 1 die against Difficulty 5."
    )
    ratings = "  Compute 1, Operate 2, Dominate 3, Exterminate 4"
    assert GAME.describe(s.view("A")).splitlines() == [
        "Setting: present-day London. Doctor: C. Order: A, B.",
        "A: 3 Lives, 0 Bonus Tokens, 1 Story Token",
        ratings,
        "  kept: slip A",
        f"  drew: {drawn.text}",
        "  gave away: slip A",
        "B: 3 Lives, 4 Bonus Tokens, 0 Story Tokens",
        ratings,
        "  kept: slip B (completed)",
        "C (shut down): 3 Lives, 0 Bonus Tokens, 1 Story Token",
        ratings,
        "B's event: fog.",
        "Attack on A: a soldier, 2 Damage Dice.",
        "A is making a Compute check (noticing a soldier), with 1 die against Difficulty 5.",
    ]


@pytest.mark.parametrize("stage", ["story", "attack", "ruling", "roll", "initiative"])
def test_an_action_that_is_on_no_menu_of_a_players_is_refused(stage):
    s = table(story_tokens=1)
    steps = [
        ("C", ex.Attack(), []),
        ("A", ex.ShootFirst(), []),
        ("C", ex.RollDifficulty(), [6]),
        ("A", ex.Attempt(), [2] * 4),
    ]
    for player, action, faces in steps:
        if s.state.stage != stage:
            s.act(player, action, faces=faces)
    assert s.state.stage == stage
    actions = [
        *(ex.Declare("compute"), ex.UnblockSink(), ex.BeNice(), ex.Recharge(), ex.Attempt()),
        *(ex.ShootFirst(), ex.HoldFire(), ex.Complete("own"), ex.RollInitiative(), ex.Refuse()),
        *(ex.RollDifficulty(), ex.CallCheck("compute"), ex.Attack(), ex.PlaceTarget()),
        *(ex.MoveOn("B"), ex.RerollDifficulty(), ex.CountermandAttack(5), ex.CountermandRefusal()),
        ex.CountermandCheck(bonus_dice=1),
    ]
    for player in "ABC":
        offered = set(map(type, s.legal_actions(player)))
        for action in actions:
            if type(action) not in offered:
                with pytest.raises(IllegalAction):
                    s.act(player, action)


def test_the_odds_do_not_say_who_goes_first_when_one_dalek_is_left_to_go():
    sheets = [ex.Sheet(n, ex.Ratings(1, 2, 3, 4), ("one", "two")) for n in "AB"]
    session = Session(GAME, ex.Setup(sheets), seed=1, faces=[6, 1])
    session.act("A", ex.Declare("dominate"))
    session.act("B", ex.RollDifficulty(), faces=[4])
    assert str(session.outlook("A", ex.Attempt())) == "pass 87.50%; fail 12.50%"
