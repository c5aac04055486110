import asyncio
import importlib.util
import re
import threading
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

ADA, BEN, CY, STORYTELLER, STRANGER = (SimpleNamespace(id=number) for number in range(5))


class Channel(discord.abc.Messageable):
    """Keeps what everyone in it would see, and uses the bot's commands as Discord would."""

    def __init__(self, module):
        self.module = module
        self.public = []

    async def send(self, content, *, allowed_mentions, ephemeral=False):
        assert allowed_mentions.to_dict() == {"parse": []}
        assert 0 < len(content) <= 2000
        if not ephemeral:
            self.public.append(content)

    async def command(self, user, name, *options):
        deferred, replies = [], []

        async def defer(*, ephemeral):
            deferred.append(ephemeral)

        async def follow_up(content, **how):
            assert deferred == [how["ephemeral"]]
            replies.append(content)
            await self.send(content, **how)

        interaction = SimpleNamespace(
            user=user,
            channel=self,
            channel_id=id(self),
            response=SimpleNamespace(defer=defer),
            followup=SimpleNamespace(send=follow_up),
        )
        await self.module.commands.get_command(name).callback(interaction, *options)
        [reply] = replies
        return reply

    def use(self, *command):
        return asyncio.run(self.command(*command))


@pytest.fixture
def channel():
    path = Path(__file__).parents[2] / "examples" / "discord_bot.py"
    spec = importlib.util.spec_from_file_location("discord_bot", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return Channel(module)


@pytest.fixture
def game(channel):
    assert "seal your bids" in channel.use(STORYTELLER, "john", ADA, BEN, CY)
    channel.public.clear()
    return channel


def test_a_roll_is_public_and_mentions_nobody(channel):
    reply = channel.use(ADA, "roll", "2d6 # @everyone")
    first, second, total = map(int, re.search(r"\((\d), (\d)\).* \*\*(\d+)\*\*$", reply).groups())
    assert first + second == total
    assert "@everyone" not in reply
    assert channel.public == [reply]


def test_odds_are_a_table(channel):
    assert re.search(r"7 +16\.67% +1/6", channel.use(ADA, "odds", "2d6"))


def test_large_and_bad_requests_get_one_message(channel):
    assert channel.use(ADA, "roll", "1000d1000").endswith("**")
    assert "mean" in channel.use(ADA, "odds", "200d6").lower()
    assert "too many dice" in channel.use(ADA, "roll", "9999d6")
    assert "@here" not in channel.use(ADA, "odds", "(@here " * 800)


def test_counting_leaves_the_event_loop_free(channel, monkeypatch):
    loop_ran, handle = threading.Event(), channel.module.server.handle

    def slow(request):
        assert loop_ran.wait(5)
        return handle(request)

    async def both():
        asyncio.get_running_loop().call_soon(loop_ran.set)
        return await channel.command(ADA, "odds", "d4")

    monkeypatch.setattr(channel.module.server, "handle", slow)
    assert "25.00%" in asyncio.run(both())


def test_bids_stay_sealed_until_the_last(game):
    assert game.use(ADA, "bid", 7) == "Ada seals a bid of 7."
    assert "already sealed" in game.use(ADA, "bid", 9)
    assert "Ben has 10" in game.use(BEN, "bid", 11)
    assert game.use(BEN, "bid", 2) == "Ben seals a bid of 2."
    assert game.public == ["Ada seals a bid.", "Ben seals a bid."]
    game.use(CY, "bid", 0)
    assert "Ada 7, Ben 2, Cy 0" in game.public[2]
    assert "Only the storyteller" in game.use(ADA, "rebid")
    game.use(STORYTELLER, "rebid")
    assert "Ada has 3" in game.use(ADA, "bid", 4)


def test_bids_made_at_once_all_count_and_are_each_told_once(game):
    async def together():
        voices = enumerate([ADA, BEN, CY])
        await asyncio.gather(*(game.command(user, "bid", amount) for amount, user in voices))

    asyncio.run(together())
    assert sorted(message.split()[0] for message in game.public) == ["Ada", "Ben", "Cy"]
    assert sum("Cy controls John" in message for message in game.public) == 1


def test_only_those_seated_may_bid_or_start_again(game):
    assert "no seat" in game.use(STRANGER, "bid", 1)
    assert "no seat" in Channel(game.module).use(ADA, "bid", 1)
    assert "Only someone in" in game.use(STRANGER, "john", ADA, BEN, CY)
    assert "four different people" in game.use(ADA, "john", ADA, BEN, CY)
    game.use(ADA, "john", STRANGER, BEN, CY)
    assert game.use(STRANGER, "bid", 1) == "Ada seals a bid of 1."
