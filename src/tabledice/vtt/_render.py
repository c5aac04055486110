"""Rolls, odds and events as chat messages. Whatever a user wrote in them stays text."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import attrs

from tabledice import Distribution, Roll, RolledDie
from tabledice._rolls.show import MOST_DICE, MOST_LINES, Pen, clipped, dice_lines, result_text
from tabledice._rolls.working import audience, by_form, heading, is_short, working
from tabledice._text.console import Console
from tabledice._text.words import safe_text
from tabledice._values.plain import shown, whole
from tabledice.errors import InvalidType
from tabledice.play import Entry, Event

Subject: TypeAlias = Roll[Any] | Distribution[Any] | Event | Entry | str

_DISCORD_LENGTH = 2_000
_LEAST_LENGTH = 200
_CHAT_WINDOW = Console(width=60)
# Ever shorter accounts of the dice: how many to a line, how many lines, and the longest label.
_BREVITIES = ((MOST_DICE, MOST_LINES, 500), (24, 12, 100), (8, 4, 40), (0, 0, 20))

_ZERO_WIDTH_SPACE = "\u200b"
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|:(?=[\w+-]+:)")
# Discord finds mentions, links and invitations even after a backslash, so they are split instead.
_LIVE = re.compile(r"(?i)(?<=@)|(?<=:)(?=//)|(?<=\.gg)(?=/)|(?<=/invite)(?=/)")
# Plain text goes to any chat: @name, and the <#channel>, <!here> and </command> of some.
_MENTION = re.compile(r"(?<=@)(?=everyone|here|[!&]?\d)|(?<=(?<!\w)@)(?=\w)|(?<=<)(?=[#!/])")
# Foundry acts on [[1d6]], @Actor[id], &Reference[rule] and links wherever they stand in a message.
_FOUNDRY_COMMAND = re.compile(r"(?<=\[)(?=\[)|(?<=@)(?=\w)|(?<=&)(?=\w+\[)|(?<=:)(?=//)")
_LIST_MARK = re.compile(r"^(\s*\d*)([-+]|(?<=\d)[.)])(?=\s|\\#)")


@attrs.frozen(kw_only=True, eq=False)
class _Style:
    """How one medium writes things."""

    pen: Pen
    message: Callable[[Sequence[str]], str]
    table: Callable[[str], str]
    # The pen for each of the brevities.
    pens: list[Pen] = attrs.field(init=False)

    @pens.default
    def _briefer(self) -> list[Pen]:
        return [self.pen.showing(most_dice, longest) for most_dice, _, longest in _BREVITIES]

    def __call__(self, roll: Roll[Any], pen: Pen, total: str) -> str:
        """The roll's message, with its working."""
        lines = working(roll.terms, total, pen)
        if above := heading(roll, with_expression=False):
            lines = [*map(pen.write, above), *lines]
        return self.message(lines)

    def total(self, value: object, longest: int) -> str:
        text = clipped(result_text(value), longest)
        text = text if type(value) is int else self.pen.escape(text)
        return self.pen.strong.format(text) if self.pen.strong else text


def _markdown_escape(text: str) -> str:
    return _LIVE.sub(_ZERO_WIDTH_SPACE, _MARKUP.sub(r"\\\g<0>", text))


def _markdown_table(text: str) -> str:
    inert = _LIVE.sub(_ZERO_WIDTH_SPACE, text).replace("`", f"`{_ZERO_WIDTH_SPACE}")
    return f"```\n{inert}\n```"


def _html_escape(text: str) -> str:
    return html.escape(_FOUNDRY_COMMAND.sub(_ZERO_WIDTH_SPACE, text))


def _text_escape(text: str) -> str:
    return _MENTION.sub(_ZERO_WIDTH_SPACE, text)


def _markdown_message(lines: Sequence[str]) -> str:
    return "\n".join(
        [_LIST_MARK.sub(r"\1\\\2", line) if _LIST_MARK.match(line) else line for line in lines]
    )


_TEXT = _Style(pen=Pen(escape=_text_escape), message="\n".join, table=_text_escape)
_MARKDOWN = _Style(
    pen=Pen(escape=_markdown_escape, strong="**{}**", struck="~~{}~~"),
    message=_markdown_message,
    table=_markdown_table,
)
_HTML = _Style(
    pen=Pen(escape=_html_escape, strong="<strong>{}</strong>", struck="<s>{}</s>", indent="&emsp;"),
    message=lambda lines: f'<p class="tabledice">{"<br>".join(lines)}</p>',
    table=lambda text: f'<pre class="tabledice">{_html_escape(text)}</pre>',
)


def as_text(subject: Subject, *, max_length: int = _DISCORD_LENGTH) -> str:
    """A roll, odds, an event, a log entry or a string as plain text.

    It is shortened to `max_length` characters, and a roll keeps its total.
    """
    return _render(subject, _TEXT, max_length)


def as_markdown(subject: Subject, *, max_length: int = _DISCORD_LENGTH) -> str:
    """Like `as_text`, in Discord's Markdown. Dropped dice are struck out, and counted ones bold."""
    return _render(subject, _MARKDOWN, max_length)


def as_html(subject: Subject, *, max_length: int = _DISCORD_LENGTH) -> str:
    """Like `as_markdown`, as one HTML element of the class `tabledice`."""
    return _render(subject, _HTML, max_length)


def _render(subject: Subject, style: _Style, max_length: int) -> str:
    is_usual = max_length is _DISCORD_LENGTH
    room = max_length if is_usual else whole(max_length, "max_length", _LEAST_LENGTH)
    if isinstance(subject, Roll):
        draft = by_form(subject, style, style.pens[0])
        if draft and _fits(draft, room):
            return draft
    return next(draft for draft in _drafts(subject, style, room) if _fits(draft, room))


def _fits(draft: str, room: int) -> bool:
    # Discord's length is JavaScript's, in which an emoji counts twice.
    return 2 * len(draft) <= room or len(draft.encode("utf-16-le")) // 2 <= room


def _drafts(subject: Subject, style: _Style, room: int) -> Iterator[str]:
    """Ways to write `subject`, fullest first. The last fits the least room that is allowed."""
    if isinstance(subject, Distribution):
        return _odds_drafts(subject, style)
    if isinstance(subject, Roll):
        return _roll_drafts(subject, style, room)
    if isinstance(subject, Entry):
        told = ["(Taken back.)"] * subject.undone + [str(event) for event in subject.events]
        return _story_drafts(subject.dice, told, style, room)
    if isinstance(subject, Event):
        return _story_drafts((), [str(subject)], style, room)
    if isinstance(subject, str):
        return _story_drafts((), subject.split("\n"), style, room)
    raise InvalidType(f"Give a Roll, Distribution, Event, Entry or string, not {shown(subject)}.")


def _roll_drafts(roll: Roll[Any], style: _Style, room: int) -> Iterator[str]:
    """The sum with fewer of its dice, then only the dice, and at last only the total."""
    if is_short(roll):
        for pen in style.pens[:-1]:
            yield style(roll, pen, style.total(roll.value, room))
    above = heading(roll, with_expression=True)
    for longest_total in _shrinking(min(len(result_text(roll.value)), room)):
        total = f"= {style.total(roll.value, longest_total)}"
        for pen, (_, most_lines, _) in zip(style.pens, _BREVITIES, strict=True):
            dice = dice_lines(roll.dice, pen, most_lines=most_lines)
            yield style.message([*map(pen.write, above), *dice, total])
        yield style.message([*audience(roll), total])


def _story_drafts(
    dice: Sequence[RolledDie], told: Sequence[str], style: _Style, room: int
) -> Iterator[str]:
    story = "\n".join(map(safe_text, told))

    def lines(longest: int) -> list[str]:
        return [style.pen.escape(line) for line in clipped(story, longest).split("\n")] * bool(
            story
        )

    for pen, (_, most_lines, _) in zip(style.pens, _BREVITIES, strict=True):
        yield style.message([*dice_lines(dice, pen, most_lines=most_lines), *lines(room)])
    for longest in _shrinking(min(len(story), room)):
        yield style.message(lines(longest))


def _odds_drafts(odds: Distribution[Any], style: _Style) -> Iterator[str]:
    way = "the full table"
    lines = odds._page(way_to_every_row=way).text(_CHAT_WINDOW).split("\n")
    yield style.table("\n".join(lines))
    # The middle goes, since the mean and the notes come last.
    for kept in _shrinking(len(lines) - 1):
        gap = f"... {len(lines) - kept:,} lines left out"
        yield style.table(
            "\n".join([*lines[: kept - kept // 2], gap, *lines[len(lines) - kept // 2 :]])
        )


def _shrinking(size: int) -> Iterator[int]:
    while size:
        yield size
        size = size * 9 // 10
    yield 0
