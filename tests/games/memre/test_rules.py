import json
from fractions import Fraction

import pytest

from tabledice.errors import BadSave, BadSetup, IllegalAction
from tabledice.games.memre import (
    GM,
    Attempt,
    Buy,
    CallTest,
    CompleteMission,
    Equip,
    Equipment,
    FailMission,
    Format,
    HouseRules,
    Injure,
    Lose,
    MemRe,
    Mission,
    Recall,
    Setup,
    Sheet,
    Suffer,
)
from tabledice.play import Session

USUAL = {"Physique": 2, "Ghost": 2, "Charm": 2, "Goal": 1, "Kill Clause": 1, "Bill": 1}
FRAIL = {"Physique": 1, "Ghost": 1, "Goal": 1}
KIT = [Equipment("picks", "Access", boosts=1), Equipment("suit", "Ghost", bonus_dice=1)]


def unformatted(budget=9, *, sheet=None, missions=2, **rules):
    agents = [Sheet("Adam", ["Bill"], **(sheet or {})), Sheet("Bea", ["Bill"])]
    plan = [Mission(f"Job {n + 1}", ["Goal", "Kill Clause"]) for n in range(missions)]
    return Session(MemRe(), Setup(agents, plan, house_rules=HouseRules(dots=budget, **rules)))


def table(dots=USUAL, **options):
    return format_all(unformatted(sum(dots.values()), **options), dots)


def format_all(session, dots=USUAL):
    for agent in session.state.living:
        session.act(agent.name, Format(dots))
    return session


def adam(session):
    return session.state.agent("Adam")


def held(session):
    return {name: dots for name, dots in adam(session).dots.items() if dots}


def do(session, action, faces=None):
    return str(session.act("Adam", action, faces=faces))


def gm(session, *actions):
    return [str(session.act(GM, action)) for action in actions][-1]


def roll(session, stat, faces, **options):
    gm(session, CallTest("Adam", stat, **options))
    return do(session, Attempt(), faces)


def damage(session, *names):
    for name in names:
        gm(session, Injure("Adam", "damaging"))
        told = do(session, Lose(name))
    return told


def refused(session, player, action, rule):
    before = session.state
    with pytest.raises(IllegalAction, match=rule):
        session.act(player, action)
    assert session.state == before


class TestFormatting:
    def test_places_dots_in_stats_and_memories(self):
        session = unformatted(3)
        assert str(session.log()[0]) == "Mission 1: Job 1. Each agent has 3 dots to place."
        assert do(session, Format(FRAIL)) == "Adam is Formatted: Physique 1, Ghost 1, Goal 1."
        assert adam(session).stats == (("Physique", 1), ("Ghost", 1), ("Access", 0), ("Charm", 0))
        assert adam(session).memories == (("Goal", 1), ("Kill Clause", 0), ("Bill", 0))

    @pytest.mark.parametrize(
        ("dots", "rule"),
        [
            ({"Physique": 3, "Goal": 7}, "9 dots in all, and that makes 10: take 1 from"),
            ({"Physique": 3, "Goal": 4}, "makes 7: place 2 more"),
            ({"Ghost": 3, "Goal": 6}, "keep a dot in Physique"),
            ({"Physique": 4, "Goal": 5}, "Physique holds 3 dots at most"),
            ({"Physique": 3, "Gost": 6}, "no Stat or memory 'Gost'. Did you mean 'Ghost'"),
            ({"Physique": 3, "zzz": 6}, "Choose from: Physique, Ghost"),
            ([("Physique", 3), ("Goal", 6), ("Goal", 6)], "once"),
            ({"Physique": 10, "Goal": -1}, "not an action"),
        ],
    )
    def test_refusals(self, dots, rule):
        refused(unformatted(stat_max=3), "Adam", Format(dots), rule)

    def test_happens_once_and_before_anything_else(self):
        session = unformatted()
        do(session, Format(USUAL))
        assert session.to_act() == ("Bea",)
        refused(session, "Adam", Format(USUAL), "Formatting is over for Adam")
        refused(session, GM, Format(USUAL), "Only an agent")
        refused(session, GM, Injure("Adam"), "once every agent is Formatted")
        refused(session, "Adam", Recall({"Ghost": 3, "Charm": 1}), "once every agent")
        session.act("Bea", Format(USUAL))
        assert session.to_act() == (GM, "Adam", "Bea")

    @pytest.mark.parametrize(
        ("budget", "most", "dots"),
        [(2, None, [1, 0, 0, 0, 1]), (9, None, [2, 2, 1, 1, 1, 1, 1]), (9, 1, [1] * 4 + [3, 1, 1])],
    )
    def test_the_suggestion(self, budget, most, dots):
        (suggested,) = unformatted(budget, stat_max=most).legal_actions("Adam")
        assert [number for _, number in suggested.dots] == dots

    def test_a_mission_may_have_its_own_budget_and_a_table_its_own_stats(self):
        setup = Setup([Sheet("Adam")], [Mission("Job", dots=2)], stats=["Guns", "Physique"])
        session = Session(MemRe(), setup)
        do(session, *session.legal_actions("Adam"))
        assert held(session) == {"Physique": 1, "Target": 1}


class TestRecall:
    def test_the_parkour_example_two_ones_on_a_first_use_lose_one_dot(self):
        session = table(USUAL | {"Physique": 1})
        assert do(session, Recall({"Physique": 3, "Charm": 0}), [1, 1]) == (
            "Adam activates mem:RE (use 1 this Mission): Physique 3, Charm 0. Adam rolls 2 dice "
            "for mem:RE, and must lose 1 dot. Adam earns 1 Recognition for doubles."
        )
        assert do(session, Lose("Ghost")) == "Adam loses a dot of Ghost, leaving 1."
        refused(session, "Adam", Lose("Ghost"), "owes no dots")

    def test_the_kill_clause_example_four_ones_on_a_fourth_use_lose_four(self):
        session = table()
        for ghost in (3, 2, 3):
            assert "loses nothing" in do(session, Recall({"Ghost": ghost, "Charm": 4 - ghost}), [2])
        told = do(session, Recall({"Access": 4, "Ghost": 0, "Charm": 0}), [1, 1, 1, 1])
        assert "use 4" in told
        assert "must lose 4 dots" in told
        assert do(session, Lose("Kill Clause")).endswith("Adam forgets Kill Clause.")
        for name in ("Bill", "Access", "Access"):
            refused(session, GM, FailMission(), "First Adam must choose a dot to lose")
            do(session, Lose(name))
        assert held(session) == {"Physique": 2, "Access": 2, "Goal": 1}
        refused(session, "Adam", Recall({"Bill": 1, "Access": 1}), "only at Formatting")

    def test_gains_are_summed_over_stats_and_include_dots_from_memories(self):
        session = table()
        told = do(session, Recall({"Ghost": 3, "Access": 2, "Charm": 0, "Bill": 0}), [2, 3, 4])
        assert "Adam forgets Bill. Adam rolls 3 dice" in told

    def test_a_memory_lasts_until_its_last_dot(self):
        session = table({"Physique": 1, "Bill": 3})
        assert "forgets" not in do(session, Recall({"Ghost": 1, "Bill": 2}), [2])
        assert "forgets" not in damage(session, "Bill")
        assert "forgets Bill" in damage(session, "Bill")

    @pytest.mark.parametrize(
        ("dots", "rule"),
        [
            ({"Ghost": 2}, "must raise some Stat"),
            ({"Ghost": 3}, "take 1 from"),
            ({"Ghost": 4, "Physique": 0}, "keep a dot in Physique"),
            ({"Ghost": 3, "Goal": 2, "Charm": 0}, "Goal is a Short Term Memory"),
        ],
    )
    def test_refusals(self, dots, rule):
        refused(table(), "Adam", Recall(dots), rule)

    def test_may_come_between_the_call_and_the_roll(self):
        session = table()
        gm(session, CallTest("Adam", "Access"))
        move = Recall((("Access", 1), ("Ghost", 1)))
        assert session.legal_actions("Adam") == (Attempt(), move)
        assert str(session.outlook("Adam", move)) == "no loss 83.33%; lose 1 dot 16.67%"
        refused(session, "Bea", move, "waits for Adam's roll")
        do(session, move, [6])
        assert do(session, Attempt(), [4]) == "Adam succeeds, and narrates."

    def test_uses_are_counted_for_each_agent(self):
        session = table()
        do(session, Recall({"Ghost": 3, "Charm": 1}), [2])
        session.act("Bea", Recall({"Ghost": 4, "Charm": 0}), faces=[1, 1])
        assert session.state.agent("Bea").owed == 1

    def test_losing_only_the_dots_gained(self):
        session = table(lose_from="gained")
        do(session, Recall({"Ghost": 3, "Charm": 1}), [2])
        do(session, Recall({"Physique": 3, "Access": 1, "Ghost": 1}), [1, 1])
        assert session.legal_actions("Adam") == (Lose("Physique"), Lose("Access"))
        refused(session, "Adam", Lose("Bill"), "just gained")
        do(session, Lose("Physique"))
        assert session.legal_actions("Adam") == (Lose("Access"),)

    def test_a_loss_is_cut_to_the_dots_that_are_left(self):
        session = table(lose_from="gained")
        gm(session, Injure("Adam", "painful"), Injure("Adam", "painful"))
        do(session, Recall({"Physique": 1, "Access": 1}), [1])
        assert (adam(session).damage, adam(session).slipping) == (1, 1)
        do(session, Lose("Access"))
        assert adam(session).owed == 0

    def test_can_flatline_and_so_cancel_the_roll(self):
        session = table(FRAIL)
        gm(session, CallTest("Adam", "Charm"))
        do(session, Recall({"Charm": 1, "Ghost": 0}), [1])
        told = do(session, Lose("Physique"))
        assert told.endswith("Adam is Flat-lined. Adam can no longer make the roll.")
        assert session.to_act() == (GM, "Bea")


class TestActions:
    def test_the_control_room_example(self):
        session = table()
        told = gm(session, CallTest("Adam", "Ghost", "the guards"))
        assert told == "Adam must roll Ghost for the guards, needing 4+."
        assert do(session, Attempt(), [1, 3]) == "Adam fails, and the GM narrates."
        assert roll(session, "Charm", [5, 5]) == (
            "Adam succeeds, and narrates with 1 extra detail. Adam earns 1 Recognition for doubles."
        )
        assert roll(session, "Access", []) == "Adam fails, and the GM narrates."
        assert (session.state.successes, session.state.failures) == (1, 2)

    def test_the_odds_of_a_recall_leave_out_what_is_certain(self):
        session = table()
        outlook = session.outlook("Adam", Recall({"Ghost": 4, "Charm": 0}))
        assert str(outlook) == "no loss 69.44%; lose 1 dot 30.56%; doubles 16.67% (these overlap)"

    def test_the_gm_gets_the_details_of_a_failure(self):
        session = table({"Physique": 4})
        assert "the GM narrates with 2 extra details" in roll(session, "Physique", [1, 1, 3, 3])
        assert adam(session).recognition == 2

    def test_only_the_gm_calls_and_only_the_agent_called_rolls(self):
        session = table()
        refused(session, "Adam", Attempt(), "not called for a roll from Adam")
        refused(session, "Adam", CallTest("Adam", "Ghost"), "Only the GM")
        refused(session, GM, CallTest("Adan", "Ghost"), "no agent 'Adan'")
        refused(session, GM, CallTest("Adam", "Goal"), "no Stat 'Goal'")
        gm(session, CallTest("Adam", "Ghost"))
        refused(session, "Bea", Attempt(), "not called for a roll from Bea")
        refused(session, GM, CompleteMission(), "waits for Adam's roll")
        assert session.outlook("Adam", Attempt()).chances[0] == ("success", Fraction(3, 4))

    def test_equipment_helps_its_stat_unless_the_gm_judges_otherwise(self):
        session = table(sheet={"equipment": KIT})
        assert "succeeds" in roll(session, "Ghost", [1, 2, 4])
        assert "fails" in roll(session, "Ghost", [3, 2], equipment=[])
        told = gm(session, CallTest("Adam", "Charm", equipment=["picks", "suit"]))
        assert told.endswith("using picks (Access: +1 to 1 die) and suit (Ghost: 1 bonus die).")
        assert "succeeds" in do(session, Attempt(), [3, 2, 1])
        refused(session, GM, CallTest("Bea", "Ghost", equipment=["suit"]), "no item of Bea's")
        refused(session, GM, CallTest("Adam", "Ghost", equipment=["suit"] * 2), "once")

    def test_the_gm_hands_out_and_replaces_equipment(self):
        session = table(sheet={"equipment": KIT})
        better = Equipment("picks", boosts=2)
        assert gm(session, Equip("Adam", better)) == "Adam now has picks (+1 to 2 dice)."
        assert adam(session).equipment == (KIT[1], better)
        refused(session, GM, Equip("Adam", Equipment("gun", "Guns")), "no Stat 'Guns'")


class TestInjuries:
    def test_painful_raises_the_target_and_the_choice_is_final(self):
        session = table()
        assert gm(session, Injure("Adam")) == "Adam is injured."
        refused(session, GM, Injure("Adam"), "First Adam must choose the kind of injury")
        refused(session, "Bea", Suffer("painful"), "no new injury")
        assert do(session, Suffer("painful")) == "The injury is Painful: Adam now needs 5+."
        refused(session, "Adam", Suffer("damaging"), "cannot be changed")
        assert held(session) == USUAL
        assert "fails" in roll(session, "Ghost", [4, 1])
        assert "succeeds" in roll(session, "Ghost", [5, 1])

    def test_damaging_takes_a_dot_of_choice_and_leaves_the_target(self):
        session = table()
        gm(session, Injure("Adam"))
        assert do(session, Suffer("damaging")) == "The injury to Adam is Damaging."
        assert session.legal_actions("Adam") == tuple(map(Lose, USUAL))
        refused(session, "Adam", Lose("Access"), "no dot of Access")
        do(session, Lose("Ghost"))
        assert "succeeds" in roll(session, "Ghost", [4])

    @pytest.mark.parametrize("kind", ["either", "painful"])
    @pytest.mark.parametrize("convert", [True, False])
    def test_pain_beyond_physique_is_damaging(self, kind, convert):
        session = table(convert_old_injuries=convert)
        told = gm(session, *[Injure("Adam", "painful")] * 2, Injure("Adam", kind))
        assert told.endswith("Adam's Physique can bear no more pain, so the injury is Damaging.")
        assert (adam(session).painful, adam(session).owed) == (2, 1)

    def test_paying_with_physique_cascades_to_death(self):
        session = table()
        gm(session, *[Injure("Adam", "painful")] * 2)
        assert damage(session, "Physique").endswith("than Physique, so 1 turns Damaging.")
        assert (adam(session).painful, adam(session).owed) == (1, 1)
        told = do(session, Lose("Physique"))
        assert "Flat-lined" in told
        assert told.endswith("Adam is Killed In Action.")

    def test_moving_physique_away_converts_injuries(self):
        session = table({"Physique": 3, "Goal": 1})
        gm(session, *[Injure("Adam", "painful")] * 3)
        assert "so 2 turn Damaging" in do(session, Recall({"Physique": 1, "Ghost": 2}), [2, 3])
        assert (adam(session).painful, adam(session).owed) == (1, 2)

    def test_old_injuries_may_be_left_alone(self):
        session = table(convert_old_injuries=False)
        gm(session, *[Injure("Adam", "painful")] * 2)
        damage(session, "Physique", "Physique")
        assert (adam(session).status, adam(session).painful) == ("flat-lined", 2)

    def test_the_flatlined_are_out_until_reformatted(self):
        session = table(FRAIL)
        assert damage(session, "Physique").endswith("Adam is Flat-lined.")
        refused(session, GM, CallTest("Adam", "Ghost"), "Flat-lined")
        refused(session, "Adam", Recall({"Physique": 1, "Ghost": 0}), "Flat-lined")
        gm(session, CompleteMission())
        format_all(session, FRAIL)
        assert (adam(session).status, adam(session).recognition) == ("active", 1)

    def test_the_flatlined_may_be_allowed_to_act_and_recover(self):
        session = table(FRAIL, flatlined_can_act=True)
        damage(session, "Physique")
        assert "succeeds" in roll(session, "Ghost", [4])
        assert do(session, *session.legal_actions("Adam"), [2]).endswith("no longer Flat-lined.")
        assert held(session) == {"Physique": 1, "Goal": 1}

    @pytest.mark.parametrize("kind", ["either", "painful", "damaging"])
    def test_any_injury_kills_the_flatlined_for_good(self, kind):
        session = table(FRAIL)
        damage(session, "Physique")
        assert gm(session, Injure("Adam", kind)).endswith("Adam is Killed In Action.")
        refused(session, GM, Injure("Adam"), "was Killed In Action")
        gm(session, CompleteMission())
        assert (session.to_act(), adam(session).recognition) == (("Bea",), 0)
        refused(session, "Adam", Format(FRAIL), "was Killed In Action")

    def test_losing_the_last_dot_of_all_kills(self):
        session = table(FRAIL)
        damage(session, "Goal", "Ghost")
        assert (adam(session).status, session.legal_actions("Adam")) == ("active", ())
        assert damage(session, "Physique").endswith("Killed In Action.")

    @pytest.mark.parametrize(
        ("reading", "order", "status"),
        [
            ("never", ["Physique", "Goal"], "flat-lined"),
            ("flat-lined", ["Physique", "Goal"], "killed"),
            ("flat-lined", ["Goal", "Physique"], "flat-lined"),
            ("always", ["Goal"], "killed"),
        ],
    )
    def test_readings_of_the_last_memory(self, reading, order, status):
        session = table(FRAIL | {"Ghost": 2}, last_memory_kills=reading)
        do(session, Recall({"Ghost": 0, "Charm": 2}), [2, 3])
        do(session, Recall({"Ghost": 2, "Charm": 0}), [1, 1])
        for name in order:
            do(session, Lose(name))
        assert adam(session).status == status

    def test_a_last_memory_that_kills_cannot_be_dodged(self):
        session = unformatted(2, last_memory_kills="always")
        refused(session, "Adam", Format({"Physique": 2}), "keep a dot in some memory")
        format_all(session, {"Physique": 1, "Goal": 1})
        refused(session, "Adam", Recall({"Ghost": 1, "Goal": 0}), "keep a dot in some memory")
        assert session.legal_actions("Adam") == ()


class TestMissions:
    def test_reformatting_restores_dots_and_clears_injuries_and_uses(self):
        session = table()
        do(session, Recall({"Ghost": 3, "Charm": 1}), [2])
        damage(session, "Bill")
        assert gm(session, Injure("Adam", "painful"), CompleteMission(["Bea"])) == (
            "Job 1 ends in success. Adam earns 1 Recognition for the Mission. "
            "Mission 2: Job 2. Each agent has 9 dots to place."
        )
        format_all(session)
        assert (held(session), adam(session).painful, adam(session).uses) == (USUAL, 0, 0)
        assert [agent.recognition for agent in session.state.agents] == [1, 0]
        refused(session, GM, CompleteMission(["Bee"]), "no agent 'Bee'")

    def test_injuries_may_outlast_a_mission(self):
        session = table(heal_at_reformat=False)
        gm(session, *[Injure("Adam", "painful")] * 2, FailMission())
        assert "1 turns Damaging" in do(session, Format(USUAL | {"Physique": 1, "Ghost": 3}))
        refused(session, "Bea", Format(USUAL), "First Adam must")

    @pytest.mark.parametrize(
        ("rules", "ending", "kept"),
        [
            ({}, FailMission(), 5),
            ({"failure_forfeits": True}, FailMission(), 3),
            ({"failure_forfeits": True}, CompleteMission(["Bea"]), 6),
            ({"recognition_per": "roll"}, FailMission(), 4),
            ({"recognition_from": ["recall"]}, FailMission(), 3),
        ],
    )
    def test_recognition_from_doubles(self, rules, ending, kept):
        session = table({"Physique": 4}, sheet={"recognition": 3}, **rules)
        roll(session, "Physique", [1, 1, 6, 6])
        gm(session, ending)
        assert adam(session).recognition == kept
        assert session.state.tally.recognition_earned == kept - 3

    def test_recognition_buys_permanent_dots_before_formatting(self):
        session = unformatted(sheet={"recognition": 10})
        refused(session, "Adam", Buy("Goal"), "no Stat 'Goal'")
        do(session, Buy("Access"))
        assert Buy("Access") in session.legal_actions("Adam")
        told = do(session, Buy("Access"))
        assert told == "Adam spends 5 Recognition on a permanent dot of Access."
        refused(session, "Adam", Buy("Ghost"), "costs 5 Recognition, and Adam has 0")
        format_all(session)
        refused(session, "Adam", Buy("Ghost"), "only before Formatting")
        assert "succeeds" in roll(session, "Access", [1, 4])
        gm(session, Injure("Adam", "damaging"))
        refused(session, "Adam", Lose("Access"), "no dot of Access that can be lost")
        do(session, Lose("Bill"))
        gm(session, FailMission())
        assert adam(session).permanent == (("Access", 2),)

    @pytest.mark.parametrize(("stops", "status"), [(False, "flat-lined"), (True, "active")])
    def test_permanent_physique_bears_pain(self, stops, status):
        sheet = {"permanent": {"Physique": 1}}
        session = table(FRAIL, sheet=sheet, permanent_stops_flatline=stops)
        damage(session, "Physique")
        gm(session, Injure("Adam", "painful"))
        assert (adam(session).status, adam(session).painful) == (status, 1)

    @pytest.mark.parametrize(
        ("missions", "winners", "summary"),
        [
            (2, ("Adam", "Bea"), "1 of 2 Missions succeeded. Adam and Bea win."),
            (3, (), "1 of 3 Missions succeeded. The agents lose."),
        ],
    )
    def test_half_of_the_missions_win(self, missions, winners, summary):
        session = table(missions=missions)
        gm(session, CompleteMission())
        for _ in range(missions - 1):
            assert session.result() is None
            gm(format_all(session), FailMission())
        assert (session.result().winners, str(session.result())) == (winners, summary)

    def test_the_measures(self):
        session = table(missions=1)
        roll(session, "Ghost", [1, 1])
        roll(session, "Ghost", [1, 4])
        do(session, Recall({"Ghost": 4, "Charm": 0}), [3, 3])
        gm(session, Injure("Adam", "painful"))
        damage(session, "Physique", "Physique")
        gm(session, CompleteMission())
        assert str(session.result()) == "1 of 1 Mission succeeded. Bea wins."
        assert session.result().measures == {
            "missions_won": 1,
            "killed": 1,
            "tests": 2,
            "tests_passed": 1,
            "recalls": 1,
            "painful_injuries": 1,
            "damaging_injuries": 3,
            "dots_lost": 2,
            "flatlines": 1,
            "recognition_earned": 3,
        }

    def test_the_game_ends_with_the_last_agent(self):
        session = table(FRAIL)
        for name in ("Adam", "Bea"):
            gm(session, Injure(name, "painful"), Injure(name))
            session.act(name, Lose("Physique"))
        assert (
            str(session.result()) == "0 of 2 Missions succeeded. Every agent was Killed In Action."
        )


def test_the_description():
    session = table(FRAIL, sheet={"equipment": KIT[:1], "permanent": {"Ghost": 1}})
    gm(session, Injure("Bea", "damaging"))
    session.act("Bea", Lose("Physique"))
    gm(session, Injure("Adam", "painful"), CallTest("Adam", "Ghost", "the yard"))
    do(session, Recall({"Ghost": 2, "Goal": 0}), [1])
    assert MemRe().describe(session.state).splitlines() == [
        "Mission 1 of 2: Job 1.",
        "Adam: needs 5+, Recognition 0, mem:RE uses 1, Painful injuries 1",
        "  Stats: Physique 1, Ghost 2, Access 0, Charm 0",
        "  permanent: Ghost 1",
        "  memories: none",
        "  equipment: picks (Access: +1 to 1 die)",
        "Bea: Flat-lined, Recognition 0, mem:RE uses 0",
        "  Stats: Physique 0, Ghost 1, Access 0, Charm 0",
        "  memories: Goal 1",
        "Test: Adam's Ghost (3 dots), for the yard.",
        "Adam must lose 1 dot.",
    ]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"agents": []}, "agents"),
        ({"agents": [{"name": "gm"}]}, "agents"),
        ({"stats": ["Ghost"]}, "stats.*Physique"),
        ({"stats": ["Physique", "physique"]}, "stats"),
        ({"missions": [{"name": "Job", "parameters": ["Ghost"]}]}, r"missions\[0\].parameters"),
        ({"agents": [{"name": "A", "memories": ["Goal"]}]}, r"agents\[0\].memories"),
        ({"agents": [{"name": "A", "permanent": {"Gost": 1}}]}, "permanent.*Did you mean"),
        ({"agents": [{"name": "A", "equipment": [{"name": "x", "stat": "y"}]}]}, r"\[0\].stat"),
        ({"agents": [{"name": "A", "equipment": [{"name": "x"}] * 2}]}, "equipment"),
        ({"house_rules": {"dots": 1}}, "house_rules.dots"),
    ],
)
def test_a_bad_setup_names_its_field(changes, field):
    with pytest.raises(BadSetup, match=field):
        MemRe().read_setup({"agents": [{"name": "A"}]} | changes)


@pytest.mark.parametrize(
    ("whole", "agent", "field"),
    [
        ({"results": [True] * 3}, {}, "results"),
        ({"just_failed": "Zed"}, {}, "just_failed"),
        ({"task": {"agent": "Zed", "stat": "Ghost", "what": "x", "equipment": []}}, {}, "agent"),
        ({"task": {"agent": "Bea", "stat": "Guns", "what": "x", "equipment": []}}, {}, "stat"),
        ({}, {"stats": [["Ghost", 1]]}, r"agents\[0\].stats"),
        ({}, {"memories": [["Goal", 9], ["Kill Clause", 0], ["Bill", 0]]}, "that many dots"),
        ({}, {"status": "killed", "damage": 1}, "status"),
        ({}, {"doubles": 1}, "doubles"),
        ({}, {"slipping": 1}, "no dot to lose"),
    ],
)
def test_a_damaged_save_names_its_field(whole, agent, field):
    save = json.loads(table(lose_from="gained").to_json())
    save["state"].update(whole)
    save["state"]["agents"][0].update(agent)
    with pytest.raises(BadSave, match=field):
        Session.from_json(MemRe(), json.dumps(save))
