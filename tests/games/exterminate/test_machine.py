import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabledice.games.exterminate import Complete, Exterminate, HouseRules, Setup, events
from tabledice.play import Session
from tabledice.testing import check_game, legal_moves

GAME = Exterminate()
SHEETS = GAME.example().daleks
OTHER_READINGS = HouseRules(
    story_tokens=2,
    turn_order="round the table",
    one_reroll=False,
    doctor_spends_story=False,
    penalties_cancel_bought_dice=False,
    missed_shot="resolve",
    any_hit_shuts_down=True,
    always_return_with_one_life=True,
    pay_last_objective=False,
    tied_lead="shared",
)
SETUPS = [
    GAME.example(),
    Setup(SHEETS, OTHER_READINGS),
    Setup(SHEETS[:2], HouseRules(lives=1, bonus_tokens=2, story_tokens=4, missed_shot="cancel")),
]


@pytest.mark.filterwarnings("ignore::tabledice.testing.Unreached")
@pytest.mark.parametrize("setup", SETUPS[1:])
def test_conformance(setup):
    check_game(GAME, setup, games=2, max_actions=25)


class ExterminateMachine(RuleBasedStateMachine):
    @initialize(setup=st.sampled_from(SETUPS), seed=st.integers(0, 99))
    def start(self, setup, seed):
        self.session = Session(GAME, setup, seed=seed)

    @precondition(lambda self: self.session.result() is None)
    @rule(data=st.data())
    def act(self, data):
        player, action = data.draw(legal_moves(self.session))
        if not isinstance(action, Complete) or self.session.revision > 12:
            self.session.act(player, action)

    @rule()
    def save_and_load(self):
        self.session = Session.from_json(GAME, self.session.to_json())

    def told(self, kind):
        return [e for entry in self.session.log() for e in entry.events if isinstance(e, kind)]

    @invariant()
    def tokens_are_accounted_for(self):
        state = self.session.state
        earned, checked, story = map(self.told, (events.Earned, events.Checked, events.StorySpent))
        assert state.spent == sum(event.spent for event in checked)
        for dalek in state.daleks:
            mine = [event for event in earned if event.dalek == dalek.name]
            bonus = sum(event.bonus_tokens for event in mine)
            bonus -= sum(event.spent for event in checked if event.dalek == dalek.name)
            told = sum(event.story_tokens for event in mine)
            told -= sum(event.player == dalek.name for event in story)
            assert dalek.bonus_tokens == state.rules.bonus_tokens + bonus >= 0
            assert dalek.story_tokens == state.rules.story_tokens + told >= 0

    @invariant()
    def there_is_exactly_one_doctor(self):
        state = self.session.state
        assert state.doctor == self.told(events.Regenerated)[-1].doctor
        assert not state.order or sorted([state.doctor, *state.order]) == sorted(state.names)

    @invariant()
    def only_the_doctor_can_be_out_of_lives_or_have_an_attack_waiting(self):
        state = self.session.state
        for dalek in state.daleks:
            assert 0 <= dalek.lives <= state.rules.lives
            assert dalek.name == state.doctor or (dalek.lives and not dalek.deferred)


TestExterminateMachine = ExterminateMachine.TestCase
TestExterminateMachine.settings = settings(max_examples=15, stateful_step_count=50)
