import attrs
import pytest

from tabledice import SeededDice
from tabledice.games import exterminate as ex
from tabledice.play import Session, Turn, play_out

GAME = ex.Exterminate()
NOTHING = {a.name: a.low for a in GAME.assumptions}


def table(**rules):
    """Cy is the Doctor, and it is Ada's turn."""
    setup = attrs.evolve(GAME.example(), house_rules=ex.HouseRules(**rules))
    return Session(GAME, setup, seed=1, faces=[3, 2, 1])


def choice(bot, session, player, **assumed):
    view, actions = session.view(player), session.legal_actions(player)
    return GAME.bots[bot](Turn(player, view, actions, SeededDice(1), NOTHING | assumed, True))


@pytest.mark.parametrize("bot", GAME.bots)
def test_every_bot_finishes_its_games(bot):
    results = [play_out(GAME, seed=seed, bots=bot).result for seed in range(12)]
    assert all(results)
    if bot in ("steady", "hoarder", "spender"):
        assert all(result.measures["finisher_won"] for result in results)
    if bot != "cunning":  # It spends too seldom for a few games to show.
        assert any(result.measures["tokens_spent"] for result in results) == (bot != "hoarder")


@pytest.mark.parametrize(
    ("bot", "difficulty", "spend"),
    [("steady", 4, 0), ("steady", 5, 1), ("hoarder", 6, 0), ("spender", 4, 3), ("spender", 6, 5)],
)
def test_buying_dice_for_a_rating_of_one(bot, difficulty, spend):
    session = table(bonus_tokens=5)
    session.act("Cy", ex.CallCheck("dominate"), faces=[difficulty])
    assert choice(bot, session, "Ada") == ex.Attempt(spend)


@pytest.mark.parametrize(("difficulty", "who"), [(2, ["Cy"]), (3, []), (4, []), (5, ["Ada"])])
def test_who_rerolls(difficulty, who):
    session = table(story_tokens=1)
    session.act("Cy", ex.CallCheck("dominate"), faces=[difficulty])
    reroll = ex.RerollDifficulty()
    assert [p for p in session.players if choice("steady", session, p) == reroll] == who


def test_the_story_follows_the_assumptions():
    session = table()
    assert choice("steady", session, "Ada", best_ability=1) == ex.Declare("compute")
    session.act("Ada", ex.Declare("compute"))
    assert choice("steady", session, "Cy") == ex.RollDifficulty()
    assert choice("steady", session, "Cy", weak_spot=1) == ex.CallCheck("dominate")
    attack = choice("steady", session, "Cy", attack=1, sneak_attack=1, damage_dice=4)
    assert attack == ex.Attack(dice=4, sneak=True)
    session.act("Cy", ex.RollDifficulty(), faces=[1])
    session.act("Ada", ex.Attempt())
    assert choice("steady", session, "Ada", checks_per_objective=1) == ex.Complete("foreign")
    assert choice("steady", session, "Ada", checks_per_objective=2) is None
