"""The slash commands, and the way from any interaction to its reply."""

import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

from tabledice.play import Game
from tabledice.vtt import as_markdown

from . import board, editor, lobby, panels  # noqa: F401 (each adds its routes)
from .club import Club, Refused, Table
from .screens import MENU_OPTIONS, MESSAGE_LENGTH, Form, Link, Screen, answers_in, clip, length, say
from .visits import ROUTES, Visit, route

Interaction = discord.Interaction["Bot"]

_log = logging.getLogger(__name__)


class Bot(discord.Client):
    """Plays the built-in games and your own `games`, and keeps them in `folder`."""

    def __init__(
        self, folder: Path, games: Sequence[Game[Any, Any]] = (), max_games: int = 10_000
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.club = Club(folder, games, max_games)
        self.tree = app_commands.CommandTree(self)
        commands: list[app_commands.Command[Any, ..., None]] = [roll, odds, play, table, undo, end]
        for command in commands:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def close(self) -> None:
        await super().close()
        self.club.close()

    async def on_interaction(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        if "custom_id" in data:
            verb, key, *parts = data.get("values", [data["custom_id"]])[0].split(":")
            await follow(interaction, verb, parts, key)


@app_commands.command(description="Roll dice, such as 4d6kh3")
async def roll(interaction: Interaction, dice: str, private: bool = False) -> None:
    async def rolled() -> Screen:
        result = await interaction.client.club.call("roll", expression=dice, render=["markdown"])
        if result["visibility"] == "public" or (private and result["visibility"] == "self"):
            return Screen(result["rendered"]["markdown"])
        raise Refused("I cannot hide a roll by its prefix. Leave that out, and set private.")

    await interaction.response.defer(ephemeral=private)  # Discord waits only three seconds.
    await _show(interaction, await _or_why_not(rolled()))


@app_commands.command(description="Show the exact odds of dice, such as 2d20kh1+5")
async def odds(interaction: Interaction, dice: str, private: bool = False) -> None:
    async def counted() -> Screen:
        result = await interaction.client.club.call("odds", expression=dice, render=["markdown"])
        return Screen(result["rendered"]["markdown"])

    await interaction.response.defer(ephemeral=private)
    await _show(interaction, await _or_why_not(counted()))


@app_commands.command(description="Host a game in this channel")
@app_commands.guild_only()
async def play(interaction: Interaction, game: str) -> None:
    await interaction.response.defer(ephemeral=True)
    async with interaction.client.club.lock(interaction.channel_id or 0):
        await _show(interaction, await _or_why_not(_open_lobby(interaction, game.strip().lower())))


@play.autocomplete("game")
async def _games_like(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=clip(game["summary"] or name, 100), value=name)
        for name, game in interaction.client.club.games.items()
        if typed.casefold() in f"{name} {game['summary']}".casefold()
    ][:MENU_OPTIONS]


@app_commands.command(description="Post this channel's game again, with any news that it missed")
@app_commands.guild_only()
async def table(interaction: Interaction) -> None:
    await follow(interaction, "repost")


@app_commands.command(description="As the host, take back the last move")
@app_commands.describe(force="Even if it rolled dice or revealed a secret")
@app_commands.guild_only()
async def undo(interaction: Interaction, force: bool = False) -> None:
    await follow(interaction, "take_back", ["force"] * force)


@app_commands.command(description="As the host or a moderator, end this channel's game")
@app_commands.guild_only()
async def end(interaction: Interaction) -> None:
    await follow(interaction, "finish")


async def _open_lobby(interaction: Interaction, typed: str) -> Screen:
    club, channel = interaction.client.club, interaction.channel_id or 0
    if (game := next((name for name in club.games if name.lower() == typed), None)) is None:
        raise Refused(f"I know these games: {', '.join(club.games)}.")
    club.tidy()
    if old := club.table(channel):
        if not (old.session and (await board.look(_visit(interaction, old)))["result"]):
            raise Refused("This channel has a game. See it with /table, or close it with /end.")
        club.end(old)
    visit = _visit(interaction, await lobby.new_table(club, game, channel, interaction.user.id))
    await lobby.changed(visit)
    return say(visit.notice or "You are the host. Press Start when everyone has a seat.")


@route(started=None)
async def repost(visit: Visit) -> Screen:
    await visit.tell(
        board.publish(visit) if visit.table.session else visit.put_up(lobby.screen(visit))
    )
    return say("" if visit.notice else "The game is at the foot of the channel.")


@route(started=True)
async def take_back(visit: Visit, force: str = "") -> Screen:
    visit.must_host("take back a move")
    revision = (await board.look(visit))["revision"]
    try:
        await visit.ask("game.undo", revision=revision, force=bool(force))
    except Refused as refusal:
        needs_force = str(refusal).endswith("only the host can undo it.")
        raise Refused(f"{refusal} Use /undo with force.") if needs_force else refusal from None

    async def announce() -> None:
        if not (await visit.ask("game.view", since=revision))["log"]:
            await visit.post(say("The host takes back the last move."))
        await board.publish(visit)

    await visit.tell(announce())
    return say("The move is taken back.")


@route(started=None)
async def finish(visit: Visit, sure: str = "") -> Screen:
    if not visit.moderates:
        visit.must_host("end the game, unless they may manage messages here")
    if not sure:
        question = "End this game? It cannot be brought back."
        return Screen(question, buttons=[Link("End it", visit.to("finish", "sure"))])
    await visit.tell(visit.put_up(Screen(f"<@{visit.user}> ended the game.")))
    visit.club.end(visit.table)
    return say("The game has ended.")


async def follow(
    interaction: Interaction, verb: str, parts: Sequence[str] = (), key: str | None = None
) -> None:
    """Answer in private, whatever goes wrong. A private screen is replaced by the next."""
    club, channel = interaction.client.club, interaction.channel_id or 0
    is_on_screen = bool(interaction.message and interaction.message.flags.ephemeral)
    visit = None

    async def work() -> Any:
        nonlocal visit
        if (found := club.table(channel)) is None:
            raise Refused("This channel has no game. Start one with /play.")
        if key not in (None, found.key):
            raise Refused("That belongs to an earlier game. See this one with /table.")
        if ROUTES[verb].started not in (None, bool(found.session)):
            raise Refused(f"The game has {'already' if found.session else 'not yet'} started.")
        visit = _visit(interaction, found)
        reply = await ROUTES[verb].handler(visit, *parts)
        return _headed(reply, visit.notice) if visit.notice else reply

    if ROUTES[verb].opens_form:
        # A form cannot follow a deferral, so it waits for no lock, and must change nothing.
        if isinstance(reply := await _or_why_not(work()), Form):
            await interaction.response.send_modal(reply.modal())
        else:
            await interaction.response.send_message(reply.markdown, ephemeral=True)
        return
    await interaction.response.defer(ephemeral=True, thinking=not is_on_screen)
    async with club.lock(channel):
        reply = await _or_why_not(work())
    if is_on_screen and (isinstance(reply, _Refusal) or (visit and visit.has_posted)):
        content, files = reply.parts()
        await interaction.followup.send(**content, files=files, ephemeral=True)
        if not isinstance(reply, _Refusal):  # The news has pushed the old screen out of sight.
            with suppress(discord.HTTPException):
                await interaction.delete_original_response()
    else:
        await _show(interaction, reply)


class _Refusal(Screen):
    """It leaves the screen that the user had in place."""


async def _or_why_not(work: Awaitable[Any]) -> Any:
    try:
        return await work
    except Refused as refusal:
        return _Refusal(as_markdown(str(refusal)))
    except Exception:
        _log.exception("An interaction failed.")
        return _Refusal("Something went wrong, and my log says what. /table shows where we are.")


async def _show(interaction: Interaction, screen: Screen) -> None:
    content, files = screen.parts()
    await interaction.edit_original_response(**content, attachments=files)


def _headed(screen: Screen, notice: str) -> Screen:
    room = MESSAGE_LENGTH - 1 - length(screen.markdown)
    if room < 200:
        screen.markdown, room = "", MESSAGE_LENGTH
    screen.markdown = f"{as_markdown(notice, max_length=room)}\n{screen.markdown}".rstrip("\n")
    return screen


def _visit(interaction: Interaction, at: Table) -> Visit:
    return Visit(
        interaction.client.club,
        at,
        interaction.user.id,
        interaction.client.get_partial_messageable(at.channel, guild_id=interaction.guild_id),
        answers_in(interaction.data),
        interaction.permissions.manage_messages,
    )
