from collections import Counter
from contextlib import suppress

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice.errors import DiceNeeded
from tabledice.games.clobberin import (
    ArchEnemy,
    Attack,
    Clobberin,
    DarkSecret,
    Defeat,
    GreatResponsibility,
    HouseRules,
    RollInitiative,
    Setup,
    Side,
    events,
)
from tabledice.play import Session
from tabledice.testing import check_game, legal_moves
from tests.games.clobberin.tables import GANG, TEAM

SIDES = (Side("A", TEAM), Side("B", GANG))
OTHERWISE = HouseRules(
    nobody_ready="opponent acts",
    doubles_can_ready=False,
    only_ready_side_wins=False,
    compare_sub_plots="number",
    readying_draws_sub_plots=False,
    sub_plot_before_winner=True,
    lone_responsibility="self",
    repeated_loss="add",
)
SETUPS = [
    Clobberin().example(),
    Setup(SIDES),
    Setup(SIDES, OTHERWISE),
    attrs.evolve(
        Clobberin().example(), house_rules=HouseRules(lone_responsibility="reroll", turn_limit=4)
    ),
]


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(Clobberin(), setup, games=2, max_actions=25)


def playing(machine):
    return machine.session.result() is None


class ClobberinMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.session = Session(Clobberin(), setup, seed=seed)

    @precondition(playing)
    @rule(data=st.data(), fatal=st.booleans())
    def act(self, data, fatal):
        player, action = data.draw(legal_moves(self.session))
        late = self.session.revision > 15
        if isinstance(action, Attack) and fatal and late:
            action = attrs.evolve(action, outcome="defeated")
        self.session.act(
            player, RollInitiative() if isinstance(action, Defeat) and not late else action
        )

    @precondition(playing)
    @rule(data=st.data(), face=st.integers(1, 6))
    def roll_a_double(self, data, face):
        """Fair dice would seldom pile Sub-Plots up."""
        session = self.session
        if RollInitiative() not in session.legal_actions(session.state.side):
            return self.act(data, False)
        try:
            session.act(session.state.side, RollInitiative(), faces=[])
        except DiceNeeded:
            loaded = [face, face] if session.state.winner else [1, 2]
            while session.dice_needed:
                request = session.dice_needed
                faces = [
                    loaded.pop() if loaded else data.draw(st.integers(1, request.sides))
                    for _ in range(request.count)
                ]
                with suppress(DiceNeeded):
                    session.answer(faces)

    @rule()
    def save_and_load(self):
        state = self.session.state
        self.session = Session.from_json(Clobberin(), self.session.to_json())
        assert self.session.state == state

    def told(self):
        return [event for entry in self.session.log() for event in entry.events]

    @invariant()
    def statuses_and_tallies_are_as_told(self):
        state = self.session.state
        status, activations = dict.fromkeys(state.names, "Ready"), Counter()
        for event in self.told():
            match event:
                case events.TurnBegan():
                    status = {n: s if s == "Defeated" else "Ready" for n, s in status.items()}
                case events.Activated(name):
                    assert status[name] == "Ready"
                    status[name] = "Activated"
                    activations[state.character(name).side] += 1
                case events.Readied(name):
                    assert status[name] == "Activated"
                    status[name] = "Ready"
                case events.Defeated(name):
                    status[name] = "Defeated"
        assert status == {who.name: who.status for who in state.characters}
        assert all(tally.activations == activations[tally.side] for tally in state.tallies)

    @invariant()
    def hinder_markers_are_accounted_for(self):
        markers = Counter()
        for event in self.told():
            match event:
                case events.Hindered(name, more):
                    markers[name] += more
                case events.HinderRemoved(name):
                    markers[name] -= 1
                case events.Defeated(name):
                    markers[name] = 0
        assert all(who.hinder == markers[who.name] >= 0 for who in self.session.state.characters)

    @precondition(playing)
    @invariant()
    def sub_plots_are_about_characters_in_play(self):
        state = self.session.state
        for who in state.characters:
            match who.sub_plot:
                case ArchEnemy(_, name) | GreatResponsibility(_, name):
                    other = state.character(name)
                    assert "Defeated" not in (who.status, other.status)
                    assert (other.side != who.side) == isinstance(who.sub_plot, ArchEnemy)
                case DarkSecret(level):
                    assert level >= who.level
            assert who.sub_plot is None or who.sub_plot.level >= 1
            assert all(name in who.sheet.abilities and left >= 1 for name, left in who.lost)

    @invariant()
    def one_side_acts_at_a_time(self):
        assert len(self.session.to_act()) == playing(self)


TestClobberinMachine = ClobberinMachine.TestCase
TestClobberinMachine.settings = settings(max_examples=20, stateful_step_count=60)
