"""Messages and forms that keep to Discord's limits, and in which players' text stays text.

Every button, menu option and form carries an address, such as `act:KEY:12:9f3c01aa`, and nothing
else. No view waits in memory for a click, so all of them still work after a restart.
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ui

from tabledice.vtt import as_markdown

from .club import Refused

MESSAGE_LENGTH = 2_000
MENU_OPTIONS = 25
FORM_BOXES = 5
_EMBEDS_LENGTH = 5_700  # Of Discord's 6,000, which the titles share.
_EMBED_LENGTH = 4_000
_BOX_LENGTH = 4_000


class Link(NamedTuple):
    """A button, or an option of a menu."""

    label: str
    address: str
    detail: str = ""
    primary: bool = False


class Menu(NamedTuple):
    prompt: str
    options: Sequence[Link]


class Section(NamedTuple):
    """Raw text under a heading of our own."""

    heading: str
    text: str


@dataclass
class Screen:
    """A message. Only `markdown` is sent as it stands: all else is escaped or cannot be marked."""

    markdown: str = ""
    sections: Sequence[Section] = ()
    menus: Sequence[Menu] = ()
    buttons: Sequence[Link] = ()

    def parts(self) -> tuple[dict[str, Any], list[discord.File]]:
        """The arguments to send or edit a message with, and a file for each text that was cut."""
        embeds, files, room = [], [], _EMBEDS_LENGTH
        sections = [section for section in self.sections if section.text]
        for place, (heading, text) in enumerate(sections):
            share = min(room // (len(sections) - place), _EMBED_LENGTH)
            shown = as_markdown(text, max_length=share)
            if shown != as_markdown(text, max_length=4 * len(text) + share):
                files.append(discord.File(io.BytesIO(text.encode()), f"in-full-{place + 1}.txt"))
            room -= length(shown)
            # Discord drops the ordinary spaces that begin a line.
            indented = re.sub(r"(?m)^ +", lambda spaces: "\u2002" * len(spaces[0]), shown)
            embeds.append(discord.Embed(title=clip(heading, 60), description=indented))
        return {"content": self.markdown or None, "embeds": embeds, "view": self._view()}, files

    def _view(self) -> ui.View:
        view = ui.View(timeout=None)
        for number, (prompt, links) in enumerate(menu for menu in self.menus if menu.options):
            options = [
                discord.SelectOption(
                    label=clip(link.label, 100),
                    value=link.address,
                    description=clip(link.detail, 100) or None,
                )
                for link in links
            ]
            view.add_item(ui.Select(custom_id=f"menu{number}", placeholder=prompt, options=options))
        for link in self.buttons:
            style = discord.ButtonStyle.primary if link.primary else discord.ButtonStyle.secondary
            view.add_item(
                ui.Button(label=clip(link.label, 80), custom_id=link.address, style=style)
            )
        view.stop()
        return view


class Box(NamedTuple):
    """One question of a form, and its answer so far."""

    prompt: str
    text: str
    hint: str = ""
    choices: Sequence[str] = ()
    is_long: bool = False


@dataclass
class Form:
    title: str
    address: str
    boxes: Sequence[Box]

    def __post_init__(self) -> None:
        if any(length(box.text) > _BOX_LENGTH for box in self.boxes):
            raise Refused("That holds more text than one of Discord's forms can.")

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=clip(self.title, 45), custom_id=self.address)
        for number, box in enumerate(self.boxes):
            label, hint = clip(box.prompt, 45), box.hint
            if label != box.prompt:
                hint = f"{box.prompt}. {hint}"
            modal.add_item(
                ui.Label(
                    text=label, description=clip(hint, 100) or None, component=_input(box, number)
                )
            )
        modal.stop()
        return modal


def _input(box: Box, number: int) -> ui.Item[Any]:
    if 0 < len(box.choices) <= MENU_OPTIONS and all(0 < length(c) <= 100 for c in box.choices):
        options = [discord.SelectOption(label=c, default=c == box.text) for c in box.choices]
        return ui.Select(custom_id=str(number), options=options, required=False, min_values=0)
    style = discord.TextStyle.paragraph if box.is_long else discord.TextStyle.short
    return ui.TextInput(
        custom_id=str(number), default=box.text or None, required=False, style=style
    )


def answers_in(submitted: Any) -> list[str]:
    """What a form came back with, box by box."""
    boxes = [label["component"] for label in submitted.get("components", ())]
    return [box.get("value") or "".join(box.get("values", ())) for box in boxes]


def page_of(things: Sequence[Any], page: int, address: str) -> tuple[range, list[Link]]:
    """The places of as many things as a menu holds, and the buttons to the pages on each side."""
    last = max(len(things) - 1, 0) // MENU_OPTIONS
    page = min(page, last)
    turns = [Link("Earlier", f"{address}:{page - 1}")] * (page > 0)
    turns += [Link("More", f"{address}:{page + 1}")] * (page < last)
    return range(len(things))[page * MENU_OPTIONS :][:MENU_OPTIONS], turns


def say(text: str) -> Screen:
    return Screen(as_markdown(text))


def length(text: str) -> int:
    """As Discord counts it: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    text = " ".join(text.split())
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
