import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice import Limits
from tabledice.games.fourx.supremacy import BreakOff, Force, Setup, Supremacy, events
from tabledice.play import Session
from tabledice.testing import check_game, legal_moves
from tests.games.fourx.supremacy.tables import SETUPS


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(Supremacy(), setup, games=2, max_actions=14)


class SupremacyMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.session = Session(Supremacy(), setup, seed=seed)

    @precondition(lambda self: self.session.result() is None)
    @rule(data=st.data())
    def act(self, data):
        player, action = data.draw(legal_moves(self.session))
        if action != BreakOff() or self.session.revision > 8:
            self.session.act(player, action)

    @rule()
    def save_and_load(self):
        self.session = Session.from_json(Supremacy(), self.session.to_json())

    def told(self, kind, side):
        every = (event for entry in self.session.log() for event in entry.events)
        return [e.units for e in every if isinstance(e, kind) and e.side == side.name]

    @invariant()
    def every_unit_is_accounted_for(self):
        for side in self.session.state.sides:
            lost = self.told((events.Removed, events.Stranded), side)
            for kind in ("armies", "navies", "air_forces"):
                gone = sum(getattr(units, kind) for units in lost)
                assert 0 <= getattr(side.units, kind) == getattr(side.force, kind) - gone

    @invariant()
    def every_hit_is_paid_for_or_owed(self):
        for side in self.session.state.sides:
            paid = sum(units.total for units in self.told(events.Removed, side))
            assert sum(self.told(events.Hit, side)) == paid + side.owes

    @invariant()
    def armies_aboard_always_have_a_carrier(self):
        state = self.session.state
        if state.rules.armies_stay_aboard:
            units = state.attacker.units
            assert units.armies <= 3 * units.navies + units.air_forces


TestSupremacyMachine = SupremacyMachine.TestCase
TestSupremacyMachine.settings = settings(max_examples=15, stateful_step_count=30)


@pytest.mark.parametrize("limits", [None, Limits.CHAT])
def test_twenty_a_side_is_previewed_and_played_to_its_end(limits):
    sides = [Force(name, armies=14, navies=3, air_forces=3) for name in "AB"]
    session = Session(Supremacy(), Setup(*sides), seed=5, limits=limits)
    previewed = set()
    while not session.result():
        player = session.to_act()[0]
        action, state = session.legal_actions(player)[0], session.state
        sizes = tuple(side.units.total for side in state.sides)
        if state.attacker.ready and sizes not in previewed:
            previewed.add(sizes)
            assert session.outlook(player, action).status == "chance"
            assert len(session.preview(player, action)) > 1
        session.act(player, action)
    assert (20, 20) in previewed
    assert Session.from_json(Supremacy(), session.to_json()).result() == session.result()
