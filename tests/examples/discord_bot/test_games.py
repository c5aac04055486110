import random

import pytest

from examples.discord_bot import board, panels
from examples.truffles import Truffles
from tabledice._catalog import builtin_games
from tabledice.play import Advice
from tests.examples.discord_bot.room import in_a_room, text_of

POSTS = ("POST", "/channels/*/messages")


@pytest.mark.parametrize("game", [*builtin_games(), "truffles"])
@in_a_room(games=[Truffles()])
async def test_a_person_plays_each_game_to_its_end_across_a_restart(room, game):
    ada, pick = room.person("ada"), random.Random(1)
    await ada.command("play", game=game)
    await ada.choose(room.board.components[0].children[0].options[0].label, on=room.board)
    await ada.press("Start", on=room.board)
    await ada.look()
    await room.restart()
    for _ in range(150):
        if "The game is over" in room.board.content:
            break
        if not ada.actions:
            await ada.press("Let the bots move")
        elif await ada.take(pick.choice(ada.actions)) is None:
            await ada.submit()
    [stored] = room.bot.club.store.games()
    assert stored.is_over
    view = await room.bot.club.call("game.view", session=stored.session, render=["markdown"])
    news = "\n".join(message.content for message in room.public if not message.components)
    assert news == "\n".join(filter(None, (entry["rendered"]["markdown"] for entry in view["log"])))
    assert "You are the host" in await ada.command("play", game=game)


@in_a_room()
async def test_a_bid_stays_private_until_all_have_bid(room):
    ada, ben = await room.game("john", "Ada", "Ben")
    await ada.look()
    await ben.look()
    assert "bid 7" in (await ada.take("Bid 7")).lower()
    await room.restart()
    assert "bid 7" not in (room.told + await ben.press("Refresh")).lower()
    assert "no seat" in await room.person("onlooker").look()
    await ben.take("Bid 9")
    assert "In control: Ben" in text_of(room.board)


@in_a_room()
async def test_a_move_stands_when_the_channel_cannot_be_told(room):
    ada, _ = await room.game("john", "Ada", "Ben")
    await ada.look()
    room.env.inject_error(*POSTS, status=403)
    reply = await ada.take("Bid 7")
    assert "That is done, but I could not post it" in reply
    assert "bid 7" in reply.lower()
    assert "Ada seals" not in room.told
    await ada.command("table")
    await ada.command("table")
    assert room.told.count("Ada seals") == 1


@in_a_room()
async def test_a_button_on_an_old_screen_does_nothing(room):
    ada, _ = await room.game("clobberin", "Heroes", "Villains")
    assert "won by Heroes 50.00%" in await ada.look()
    older = ada.screen
    await ada.look()
    assert "moved on" not in await ada.press("Roll for initiative")
    assert "moved on" in await ada.press("Roll for initiative", on=older)
    assert room.told.count("Initiative goes to") == 1


@in_a_room()
async def test_a_sealed_move_is_not_spoilt_by_another_players(room):
    ada, ben = await room.game("frag", "Ada", "Ben")
    await ada.look()
    await ben.look()
    await ada.take("Attack 0, Defend 7")
    assert "moved on" not in await ben.take("Attack 2 at Ada, Defend 5")
    assert "Round 1" in room.told


@in_a_room()
async def test_what_is_typed_stays_secret(room):
    ada, ben = await room.game("exterminate", "Ada", "Ben")
    for person, word in ((ada, "plunger"), (ben, "stairs")):
        await person.look()
        await person.take("Write your two Objectives…")
        boxes = [box["label"] for box in person.form.modal["components"]]
        await person.submit({box: f"{word} {n}" for n, box in enumerate(boxes)})
    assert "plunger" in await ada.look()
    assert "plunger" not in room.told


@in_a_room()
async def test_what_is_typed_stays_text(room):
    [ada] = await room.lobby("frag", "Ada")
    await ada.press("My sheet", on=room.board)
    await ada.choose("Fighter's name")
    await ada.submit({"Fighter": "@everyone **now** <@1>"})
    await ada.press("Start", on=room.board)
    await ada.look()
    await ada.take("Attack 0, Defend 7")
    assert r"\*\*now\*\*" in room.told
    assert "@everyone" not in room.told
    assert "<@1>" not in room.told


@in_a_room()
async def test_a_refused_form_keeps_what_was_typed(room):
    [adam] = await room.game("memre", "Adam")
    await adam.look()
    await adam.take("Be Formatted…")
    usual = adam.form.modal["components"][0]["component"]["value"]
    assert "Physique=99" in await adam.submit({"Dots": "Physique=99"})
    await room.restart()
    await adam.press("Change: Dots in each Stat and memory…")
    assert adam.form.modal["components"][0]["component"]["value"] == "Physique=99"
    await adam.submit({"Dots": usual})
    assert "dots to place" not in text_of(room.board)


@in_a_room()
async def test_an_action_with_more_blanks_than_a_form_holds(room, monkeypatch):
    monkeypatch.setattr(panels, "FORM_BOXES", 1)
    ada, _ = await room.game("exterminate", "Ada", "Ben")
    await ada.look()
    await ada.take("Write your two Objectives…")
    await ada.submit({"": "find a ramp"})
    await ada.press(ada.screen.components[0].children[2].label)
    review = await ada.submit({"": "hire a lift"})
    assert "find a ramp" in review
    assert "hire a lift" in review
    assert "Objectives: not yet written" in room.board.embeds[0].description.partition("Ben:")[0]
    await ada.press("Do it")
    assert "Objectives: sealed" in room.board.embeds[0].description.partition("Ben:")[0]


class AdvisedTruffles(Truffles):
    def advice(self, view, player, actions):
        return Advice(actions[0], "The pig is keen.")


@in_a_room(games=[AdvisedTruffles()])
async def test_advice_is_private_and_can_be_followed(room):
    ann, _ = await room.game("truffles", "Ann", "Bo")
    await ann.look()
    assert "The pig is keen." in await ann.press("Advice")
    await ann.press("Do it")
    assert "Ann digs up" in room.told
    assert "keen" not in room.told


@in_a_room()
async def test_only_the_host_takes_back_a_move_and_dice_need_force(room):
    ada, ben = await room.game("clobberin", "Heroes", "Villains")
    await ada.look()
    await ada.take("Roll for initiative")
    assert "Only the host" in await ben.command("undo", force=True)
    assert "force" in await ada.command("undo")
    assert await ada.command("undo", force=True) == "The move is taken back."
    assert "back" in room.public[-2].content
    await ada.look()
    assert "Roll for initiative" in ada.actions


@in_a_room()
async def test_bots_alone_wait_to_be_asked_for_more(room, monkeypatch):
    monkeypatch.setattr(board, "BOT_MOVES_AT_ONCE", 1)
    ada = room.person("ada")
    await ada.command("play", game="frag")
    await ada.press("Start", on=room.board)
    assert room.told.count("seals") == 1
    await ada.press("Let the bots move", on=room.board)
    assert room.told.count("seals") == 2
