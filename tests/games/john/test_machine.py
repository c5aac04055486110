import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice.games.john import HouseRules, John, Perish, Setup, events
from tabledice.play import Session
from tabledice.testing import check_game, legal_moves

SHEETS = John().example().voices
ORIGINAL = Setup(
    [
        attrs.evolve(SHEETS[0], easy=None, medium=None),
        attrs.evolve(SHEETS[1], skills=SHEETS[1].skills[:2], medium=None, hard=None),
    ],
    HouseRules.original(),
)
SETUPS = [
    John().example(),
    ORIGINAL,
    Setup(SHEETS, HouseRules(willpower=2, tied_bids="rebid", repeat_medium=False)),
    Setup(SHEETS, HouseRules(willpower=1, tied_bids="incumbent", end_when_spent=True)),
]


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(John(), setup, games=2, max_actions=25)


class JohnMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.session = Session(John(), setup, seed=seed)
        self.starting = [voice.willpower for voice in self.session.state.voices]

    @precondition(lambda self: self.session.result() is None)
    @rule(data=st.data())
    def act(self, data):
        player, action = data.draw(legal_moves(self.session))
        if action != Perish() or self.session.revision > 20:
            self.session.act(player, action)

    @rule()
    def save_and_load(self):
        self.session = Session.from_json(John(), self.session.to_json())

    def told(self, kind):
        return [e for entry in self.session.log() for e in entry.events if isinstance(e, kind)]

    @invariant()
    def willpower_is_accounted_for(self):
        state = self.session.state
        regained = sum(gain for event in self.told(events.Replenished) for _, gain in event.gains)
        held = sum(voice.willpower for voice in state.voices)
        assert held + state.pot + state.spent == sum(self.starting) + regained
        assert state.pot == sum(event.paid for event in self.told(events.ControlTaken))
        for voice, start in zip(state.voices, self.starting, strict=True):
            assert voice.willpower >= 0
            assert voice.willpower <= start or not state.rules.cap_willpower

    @invariant()
    def scores_are_the_ambitions_told(self):
        worth = {"easy": 1, "medium": 2, "hard": 3}
        for voice in self.session.state.voices:
            mine = [event for event in self.told(events.Achieved) if event.voice == voice.name]
            assert voice.score == sum(worth[event.grade] for event in mine)

    @invariant()
    def the_last_winner_of_a_bid_is_in_control(self):
        winners = [None] + [event.voice for event in self.told(events.ControlTaken)]
        assert self.session.state.controller == winners[-1]

    @invariant()
    def the_game_waits_for_one_thing(self):
        state = self.session.state
        assert not (state.bidders and state.task)
        assert all(voice.bid is None or voice.name in state.bidders for voice in state.voices)


TestJohnMachine = JohnMachine.TestCase
TestJohnMachine.settings = settings(max_examples=20, stateful_step_count=40)
