"""Defaults and bounds of setups, and what players are shown."""

import attrs
import pytest

from tabledice.errors import BadSetup
from tabledice.games import memre
from tabledice.games.memre import GM, Equipment, HouseRules, MemRe, Mission, Setup, Sheet
from tabledice.play import Session

ADAM = Sheet("Adam")


def names(number):
    return [f"N{place}" for place in range(number)]


def test_the_default_rules_are_those_of_the_manual():
    assert attrs.astuple(HouseRules()) == (
        *(12, None, 5, True, False, True, False, False, "before", "set", "match"),
        *(("action", "recall"), False, "any", True, "never", False, False),
    )


def test_house_rules_are_given_by_name():
    with pytest.raises(TypeError):
        HouseRules(12)


@pytest.mark.parametrize(
    ("make", "low", "high"),
    [
        (lambda n: HouseRules(dots=n), 2, 100),
        (lambda n: HouseRules(stat_max=n), 1, 100),
        (lambda n: HouseRules(permanent_price=n), 1, 1000),
        (lambda n: Equipment("kit", boosts=n), 0, 20),
        (lambda n: Equipment("kit", bonus_dice=n), 0, 20),
        (lambda n: Sheet("Adam", permanent={"Ghost": n}), 0, 1000),
        (lambda n: Sheet("Adam", names(n)), 0, 20),
        (lambda n: Sheet("Adam", equipment=list(map(Equipment, names(n)))), 0, 20),
        (lambda n: Mission("Job", names(n)), 1, 20),
        (lambda n: Setup(list(map(Sheet, names(n)))), 1, 20),
        (lambda n: Setup([ADAM], list(map(Mission, names(n)))), 1, 100),
        (lambda n: Setup([ADAM], stats=["Physique", *names(n)][:n]), 1, 20),
    ],
)
def test_bounds(make, low, high):
    make(low)
    make(high)
    for number in (low - 1, high + 1) if low else (high + 1,):
        with pytest.raises(BadSetup):
            make(number)


def test_a_stat_has_one_count_of_permanent_dots():
    with pytest.raises(BadSetup, match="permanent"):
        Sheet("Adam", permanent=[("Ghost", 1), ("Ghost", 2)])


def test_the_ready_table_has_each_grade_of_equipment():
    assert [str(*sheet.equipment) for sheet in MemRe().example().agents] == [
        "lockpicks (Access: +1 to 1 die)",
        "stealth suit (Ghost: +1 to 2 dice)",
        "voice mask (Charm: 1 bonus die)",
    ]
    assert str(Equipment("hat")) == "hat (no bonus)"


def test_the_menus_through_a_mission():
    agents = [Sheet("Adam", ["Bill"], recognition=5), Sheet("Bea")]
    session = Session(MemRe(), Setup(agents, [Mission("Job", ["Goal"], 4)], ["Physique", "Ghost"]))

    def menu(player):
        return list(map(str, session.legal_actions(player)))

    assert MemRe().describe(session.state).splitlines()[:4] == [
        "Mission 1 of 1: Job.",
        "Adam: 4 dots to place, Recognition 5",
        "  Stats: Physique, Ghost",
        "  memories: Goal, Bill",
    ]
    purchases = ["Buy a permanent dot of Physique", "Buy a permanent dot of Ghost"]
    assert (menu("Adam"), menu("Bea")) == (["Be Formatted", *purchases], ["Be Formatted"])
    session.act("Adam", memre.Format({"Physique": 2, "Goal": 1, "Bill": 1}))
    session.act("Bea", memre.Format({"Physique": 2, "Ghost": 2}))
    assert menu(GM) == [
        *(f"Test {who}'s {stat}" for who in ("Adam", "Bea") for stat in ("Physique", "Ghost")),
        *("Injure Adam", "Injure Bea", "Hand out equipment"),
        *("The Mission succeeds", "The Mission fails"),
    ]
    assert str(session.act(GM, session.legal_actions(GM)[6])) == (
        "Adam now has gadget (+1 to 1 die)."
    )
    assert menu("Adam") == ["Use mem:RE: Physique 3, Bill 0"]
    session.act(GM, memre.CallTest("Adam", "Ghost"))
    assert (menu("Adam"), menu("Bea")) == (["Roll", "Use mem:RE: Ghost 1, Physique 1"], [])
    session.act("Adam", memre.Attempt())
    assert session.state.just_failed == "Adam"
    session.act(GM, memre.Injure("Bea"))
    assert session.state.just_failed is None
    assert menu("Bea") == [
        "Take it as Painful (raise the target by 1)",
        "Take it as Damaging (lose a dot)",
    ]
    session.act("Bea", memre.Suffer("damaging"))
    assert menu("Bea") == ["Lose a dot of Physique", "Lose a dot of Ghost"]
    session.act("Bea", memre.Lose("Ghost"))
    assert str(session.act(GM, memre.FailMission())) == (
        "Job ends in failure. Adam has 5 Recognition, and may spend it before the game ends."
    )
    assert MemRe().describe(session.state).startswith("Mission 1 of 1: Job.")
    assert (session.state.successes, session.state.failures) == (0, 0)


@pytest.mark.parametrize(
    ("dots", "rules", "move"),
    [
        ({"Physique": 3, "Ghost": 1}, {}, {"Charm": 1, "Ghost": 0}),
        ({"Physique": 1, "Ghost": 1, "Access": 2}, {}, {"Charm": 1, "Access": 1}),
        ({"Physique": 2, "Goal": 1}, {}, {"Charm": 1, "Physique": 1}),
        ({"Physique": 1, "Target": 1, "Goal": 1}, {}, {"Charm": 1, "Goal": 0}),
        ({"Physique": 1, "Goal": 1}, {}, {"Charm": 1, "Goal": 0}),
        ({"Physique": 1, "Goal": 2}, {"last_memory_kills": "always"}, {"Charm": 1, "Goal": 1}),
        ({"Physique": 1, "Charm": 2}, {"stat_max": 2}, {"Physique": 2, "Charm": 1}),
    ],
)
def test_the_suggested_recall_takes_the_dot_that_is_easiest_to_spare(dots, rules, move):
    setup = Setup([ADAM], house_rules=HouseRules(dots=sum(dots.values()), **rules))
    session = Session(MemRe(), setup)
    session.act("Adam", memre.Format(dots))
    session.act(GM, memre.CallTest("Adam", "Charm"))
    assert dict(session.legal_actions("Adam")[1].dots) == move
