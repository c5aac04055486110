"""What the whole channel sees of a game. Everything here comes from an onlooker's view."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from tabledice.vtt import as_markdown

from .club import Json, Refused, Table
from .screens import MESSAGE_LENGTH, Link, Screen, Section, clip, length
from .visits import Visit

BOT_MOVES_AT_ONCE = 50
_SEATING_LENGTH = 1_400


async def carry_on(visit: Visit) -> None:
    """Let the bots move until a person must, and tell the channel."""
    revision = (await look(visit))["revision"]
    try:
        for _ in range(BOT_MOVES_AT_ONCE):
            before, revision = (
                revision,
                (await visit.ask("game.bot", revision=revision))["revision"],
            )
            if revision == before:
                break
    except Refused as refusal:
        visit.notice = f"That is done, but a bot could not move. {refusal}"
    await visit.tell(publish(visit))


async def look(visit: Visit, player: str | None = None) -> Json:
    """A view without its log."""
    return await visit.ask("game.view", player=player, until=-1)


async def publish(visit: Visit) -> None:
    """Post all that the channel has not been told, which may reach back past a failed post."""
    table = visit.table
    while True:
        view = await visit.ask("game.view", since=table.told, render=["markdown"])
        for text, revision in _messages(view["log"]):
            if text:
                await visit.post(Screen(text))
            table.told = revision
            visit.club.keep(table)
        if not view["more_log"]:
            break
    await visit.put_up(_screen(visit, view))


def _messages(log: Sequence[Json]) -> Iterator[tuple[str, int]]:
    """The entries in as few messages as hold them, each with its last revision."""
    text, revision = "", None
    for entry in log:
        more = entry["rendered"]["markdown"]
        if revision is not None and length(text) + 1 + length(more) > MESSAGE_LENGTH:
            yield text, revision
            text = ""
        text, revision = f"{text}\n{more}".strip("\n"), entry["revision"]
    if revision is not None:
        yield text, revision


def _screen(visit: Visit, view: Json) -> Screen:
    buttons = [Link("My view", visit.to("panel"), primary=True), Link("Rules", visit.to("rules"))]
    if view["result"]:
        heading = (
            f"**The game is over.**\n{as_markdown(view['result']['summary'], max_length=1900)}"
        )
    else:
        heading = f"**Who may act**\n{seating(visit.table, view['to_act'])}"
    table = Section("The table", view["description"])
    return Screen(heading, [table], buttons=[*buttons, *nudge(visit, view)])


def nudge(visit: Visit, view: Json) -> list[Link]:
    """Bots wait to be asked after an undo, a restart or a long run of their own moves."""
    if view["to_act"] and view["to_act"][0] not in visit.table.seats:
        return [Link("Let the bots move", visit.to("go_on"))]
    return []


def seating(table: Table, players: Sequence[str]) -> str:
    """A line for each player. It shows who they are, and notifies nobody."""
    nobody = "a bot" if table.session else "empty"
    text = ""
    for count, player in enumerate(players):
        who = f"<@{table.seats[player]}>" if player in table.seats else nobody
        line = f"{as_markdown(clip(player, 40))}: {who}\n"
        if length(text + line) > _SEATING_LENGTH:
            return f"{text}and {len(players) - count} more"
        text += line
    return text.rstrip("\n")


def digest(value: object) -> str:
    """Stands for a name or an action in an address, which has room for only 100 characters."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
