import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice.games.fourx.frag import Frag, events
from tabledice.play import HIDDEN, Session
from tabledice.testing import check_game, legal_moves
from tests.games.fourx.frag.tables import SETUPS


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(Frag(), setup, games=2, max_actions=10)


class FragMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.session = Session(Frag(), setup, seed=seed)

    @precondition(lambda self: self.session.result() is None)
    @rule(data=st.data())
    def act(self, data):
        self.session.act(*data.draw(legal_moves(self.session)))

    @rule()
    def save_and_load(self):
        self.session = Session.from_json(Frag(), self.session.to_json())

    def told(self, kind):
        return [e for entry in self.session.log() for e in entry.events if isinstance(e, kind)]

    @invariant()
    def health_is_accounted_for(self):
        state = self.session.state
        blows = self.told((events.Damaged, events.Removed))
        for unit in state.fighters:
            left = unit.sheet.health - sum(e.damage for e in blows if e.fighter == unit.name)
            removed = left <= 0 if state.rules.removal == "at zero" else left < 0
            assert unit.health == (None if removed else left)

    @invariant()
    def every_split_shown_was_whole_and_aimed_at_a_foe(self):
        state = self.session.state
        for event in self.told(events.SplitsRevealed):
            for name, orders in event.orders:
                sheet = state.fighter(name).sheet
                points = 7 if sheet.npc else state.rules.points
                assert orders.attacks + orders.defences == points
                assert not orders.attacks or sheet.is_foe(state.fighter(orders.target).sheet)

    @invariant()
    def an_onlooker_sees_no_sealed_split(self):
        assert all(unit.orders in (None, HIDDEN) for unit in self.session.view(None).fighters)


TestFragMachine = FragMachine.TestCase
TestFragMachine.settings = settings(max_examples=15, stateful_step_count=25)
