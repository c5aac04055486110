from contextlib import suppress

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice.errors import IllegalAction
from tabledice.games.memre import (
    CompleteMission,
    FailMission,
    HouseRules,
    MemRe,
    Recall,
    Setup,
    Sheet,
    events,
)
from tabledice.play import Session
from tabledice.testing import check_game, legal_moves

EXAMPLE = MemRe().example()
PAIR = [attrs.evolve(EXAMPLE.agents[0], recognition=6), Sheet("Bea", permanent={"Physique": 1})]
SETUPS = [
    EXAMPLE,
    Setup(PAIR, EXAMPLE.missions, house_rules=HouseRules(dots=4, permanent_price=1)),
    Setup(
        PAIR,
        EXAMPLE.missions,
        house_rules=HouseRules(
            dots=6,
            stat_max=2,
            heal_at_reformat=False,
            boosts="after",
            matches="extra die",
            failure_forfeits=True,
            lose_from="gained",
            last_memory_kills="flat-lined",
            flatlined_can_act=True,
        ),
    ),
    Setup(
        PAIR,
        EXAMPLE.missions,
        ["Guns", "Access", "Physique"],
        HouseRules(
            dots=3,
            unskilled_die=True,
            cap_target=True,
            boosts="stacked",
            convert_old_injuries=False,
            last_memory_kills="always",
            permanent_stops_flatline=True,
        ),
    ),
]


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(MemRe(), setup, games=2, max_actions=20)


class MemReMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.setup = setup
        self.session = Session(MemRe(), setup, seed=seed)
        self.before = self.session.state

    @precondition(lambda self: self.session.result() is None)
    @rule(data=st.data())
    def act(self, data):
        player, action = data.draw(legal_moves(self.session))
        if action not in (CompleteMission(), FailMission()) or self.session.revision > 12:
            self.before = self.session.state
            self.session.act(player, action)

    @rule(data=st.data())
    def try_to_move_dots_anywhere(self, data):
        agent = data.draw(st.sampled_from(self.session.state.agents))
        if dots := agent.dots:
            source, goal = data.draw(st.permutations(list(dots)))[:2]
            moved = data.draw(st.integers(0, dots[source]))
            self.before = self.session.state
            with suppress(IllegalAction):
                move = Recall({source: dots[source] - moved, goal: dots[goal] + moved})
                self.session.act(agent.name, move)

    @rule()
    def save_and_load(self):
        self.session = Session.from_json(MemRe(), self.session.to_json())

    def told(self, agent, kind, *, since=()):
        found = []
        for event in (event for entry in self.session.log() for event in entry.events):
            if getattr(event, "agent", None) == agent.name:
                found = [] if isinstance(event, since) else found
                found += [event] * isinstance(event, kind)
        return found

    def in_the_field(self):
        return [agent for agent in self.session.state.living if agent.status != "formatting"]

    @invariant()
    def dots_and_uses_are_accounted_for(self):
        for agent in self.in_the_field():
            lost = self.told(agent, events.DotLost, since=events.Formatted)
            assert sum(agent.dots.values()) + len(lost) == self.setup.house_rules.dots
            assert min(agent.dots.values()) >= 0
            rolls = self.told(agent, events.Recalled, since=events.Formatted)
            assert agent.uses == len(rolls)
            assert all(r.dots_lost <= min(use, r.gained) for use, r in enumerate(rolls, 1))

    @invariant()
    def memories_never_grow_within_a_mission_and_the_dead_never_change(self):
        for old, new in zip(self.before.agents, self.session.state.agents, strict=True):
            assert all(new.dots.get(name, 0) <= dots for name, dots in old.memories)
            assert old.status != "killed" or old == new

    @invariant()
    def recognition_is_accounted_for(self):
        for sheet, agent in zip(self.setup.agents, self.session.state.agents, strict=True):
            earned = sum(event.points for event in self.told(agent, events.Recognized))
            forfeited = sum(event.points for event in self.told(agent, events.Forfeited))
            bought = sum(dict(agent.permanent).values()) - sum(dict(sheet.permanent).values())
            spent = bought * self.setup.house_rules.permanent_price
            assert agent.recognition == sheet.recognition + earned - forfeited - spent >= 0

    @invariant()
    def physique_bounds_pain_and_decides_flatlining(self):
        rules = self.setup.house_rules
        for agent in self.in_the_field():
            assert agent.painful <= agent.rating("Physique") or not rules.convert_old_injuries
            if not rules.permanent_stops_flatline:
                assert (agent.status == "flat-lined") == (agent.dots["Physique"] == 0)

    @invariant()
    def at_most_one_agent_is_hurting(self):
        assert sum(bool(a.injured or a.owed) for a in self.session.state.agents) <= 1


TestMemReMachine = MemReMachine.TestCase
TestMemReMachine.settings = settings(max_examples=12, stateful_step_count=50)
