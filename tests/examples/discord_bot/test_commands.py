import asyncio
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import discord

from examples.discord_bot import club
from tabledice._catalog import builtin_games
from tests.examples.discord_bot.room import in_a_room

ROOT = Path(__file__).parents[3]


@in_a_room()
async def test_a_roll_is_public_and_mentions_nobody(room):
    ada = room.person("ada")
    reply = await ada.command("roll", dice="2d6 # @everyone")
    first, second, total = map(int, re.search(r"\((\d), (\d)\).* \*\*(\d+)\*\*$", reply).groups())
    assert first + second == total
    assert "@everyone" not in reply
    assert room.told == reply


@in_a_room()
async def test_a_hidden_roll_never_reaches_the_channel(room):
    ada = room.person("ada")
    assert "**7001**" in await ada.command("roll", dice="d1+7000", private=True)
    assert "set private" in await ada.command("roll", dice="/gmroll d1+7000")
    assert "set private" in await ada.command("roll", dice="/blindroll d1+7000", private=True)
    assert "7001" not in room.told


@in_a_room()
async def test_odds_and_large_and_bad_requests_get_one_message(room):
    ada = room.person("ada")
    assert re.search(r"7 +16\.67% +1/6", await ada.command("odds", dice="2d6"))
    assert (await ada.command("roll", dice="1000d1000")).endswith("**")
    assert "mean" in (await ada.command("odds", dice="200d6")).lower()
    assert "too many dice" in await ada.command("roll", dice="9999d6")
    assert "@here" not in await ada.command("odds", dice="(@here " * 800)


@in_a_room()
async def test_counting_leaves_the_event_loop_free(room):
    loop, handle = asyncio.get_running_loop(), room.bot.club.server.handle

    def slow(request):
        loop_ran = threading.Event()
        loop.call_soon_threadsafe(loop_ran.set)
        assert loop_ran.wait(5)
        return handle(request)

    room.bot.club.server.handle = slow
    assert "25.00%" in await room.person("ada").command("odds", dice="d4")


@in_a_room()
async def test_a_fault_of_ours_still_gets_a_reply(room, caplog):
    room.bot.club.server.handle = lambda request: 1 / 0
    assert "went wrong" in await room.person("ada").command("roll", dice="d6")
    assert "ZeroDivisionError" in caplog.text


@in_a_room()
async def test_games_are_offered_by_name(room):
    ada = room.person("ada")
    offered = await ada.member.autocomplete(room.channel, "play", "game", "DALEK")
    assert [choice["value"] for choice in offered] == ["exterminate"]
    assert "john, memre" in await ada.command("play", game="chess")
    assert "no game" in await ada.command("table")
    assert "You are the host" in await ada.command("play", game=" John")


@in_a_room()
async def test_only_the_host_or_a_moderator_ends_a_game(room):
    _, ben = await room.game("frag", "Ada", "Ben")
    await ben.look()
    assert "has a game" in await ben.command("play", game="john")
    assert "Only the host" in await ben.command("end")
    role = room.guild.create_role("mods", permissions=discord.Permissions(manage_messages=True))
    moderator = room.person("moderator", roles=[role])
    await moderator.command("end")
    assert len(room.bot.club.store.games()) == 1
    assert await moderator.press("End it") == "The game has ended."
    assert room.bot.club.store.games() == []
    assert not any(message.components for message in room.public)
    assert "no game" in await ben.press("Refresh")
    await ben.command("play", game="john")
    assert "earlier game" in await ben.press("Refresh")


@in_a_room(max_games=2)
async def test_finished_and_idle_games_make_room(room, monkeypatch):
    async def start(game, *seats):
        room.channel = room.guild.create_text_channel("more")
        host = room.person("host")
        await host.command("play", game=game)
        for seat in seats:
            await host.choose(seat, on=room.board)
        return await host.press("Start", on=room.board)

    def later(seconds):
        monkeypatch.setattr(
            club, "time", type("Clock", (), {"time": lambda: time.time() + seconds})
        )

    def stored():
        return sorted(game.game for game in room.bot.club.store.games())

    await start("john", "Ada")
    await start("frag")
    while "The game is over" not in room.told:
        await room.person("onlooker").press("Let the bots move", on=room.board)
    assert "/end" in await start("clobberin", "Heroes")
    later(2 * 3600)
    await start("exterminate", "Ada")
    assert stored() == ["exterminate", "john"]
    later(31 * 24 * 3600)
    await start("frag", "Ada")
    assert stored() == ["frag"]


def test_the_code_names_no_game():
    code = "".join(path.read_text() for path in (ROOT / "examples/discord_bot").glob("*.py"))
    assert not re.search("|".join(rf"\b{name}\b" for name in builtin_games()), code, re.IGNORECASE)


def test_without_a_token_it_says_so(monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    command = [sys.executable, "-m", "examples.discord_bot", str(tmp_path / "games")]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 2
    assert "put your bot's token in DISCORD_TOKEN" in ran.stderr
