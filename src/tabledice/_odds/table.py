"""Odds laid out as a table, for a terminal or a notebook."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

from tabledice._odds.summary import Section, sections
from tabledice._text.console import Console, chopped, columns, padded
from tabledice._text.words import counted, fraction_text, percent_text, safe_text

if TYPE_CHECKING:
    from tabledice._odds.distribution import Distribution

_GAP = "  "
_EIGHTHS = "▏▎▍▌▋▊▉█"
_LONGEST_BAR = 24
_SHORTEST_BAR = 6
_ROOM_FOR_LABELS = 14
_DISPENSABLE = ("exact", "at most", "at least")


@attrs.frozen
class _Column:
    heading: str
    cells: list[str]
    right: bool = True

    def width(self) -> int:
        return max(map(columns, [self.heading, *self.cells]))


def text_table(
    odds: Distribution[Any],
    *,
    every_row: bool = False,
    sampled: int | None = None,
    console: Console | None = None,
    way_to_every_row: str = "items()",
) -> str:
    """`odds` as text that fits `console`, which is standard output unless given.

    `sampled` is the number of rolls, if `odds` is a tally of rolls and not a count.
    """
    console = console or Console.current()
    tables = sections(odds, every_row=every_row)
    blocks = []
    for section in tables:
        lines = list(
            _lines(section, _figures(section, every_row, sampled, odds._notes.approximate), console)
        )
        blocks.append(lines + [line for note in section.notes for line in console.wrap(note)])
    if notes := list(_notes(odds, tables, sampled, way_to_every_row)):
        blocks.append([line for note in notes for line in console.wrap(note, hang="", prose=True)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _notes(
    odds: Distribution[Any], tables: list[Section], sampled: int | None, way_to_every_row: str
) -> Iterator[str]:
    if any(section.shortened for section in tables):
        outcomes = counted(len(odds._weights), "outcome")
        yield f"Summarised from {outcomes}; {way_to_every_row} gives every one."
    yield from odds._notes.sentences()
    if sampled is not None:
        margin = 98 / math.sqrt(sampled)
        yield (
            f"Sampled from {counted(sampled, 'roll')}, not exact: 19 times in 20, a figure is "
            f"within {margin:.2g} percentage points. Rare outcomes may be missing."
        )


def _labels(section: Section) -> list[_Column]:
    numeric = section.rows[0].at_least is not None
    return [
        _Column(safe_text(heading), [row.labels[place] for row in section.rows], right=numeric)
        for place, heading in enumerate(section.headings)
    ]


def _figures(
    section: Section, every_row: bool, sampled: int | None, approximate: bool
) -> list[_Column]:
    rows, total = section.rows, section.total

    def percent(weight: int | None) -> str:
        return "" if weight is None else percent_text(weight, total, scientific=every_row)

    figures = [_Column("sampled" if sampled else "chance", [percent(row.weight) for row in rows])]
    if not sampled and not approximate and (fractions := _fractions(section)):
        figures.append(_Column("exact", fractions))
    if rows[0].at_least is not None:
        figures.append(_Column("at least", [percent(row.at_least) for row in rows]))
        figures.append(_Column("at most", [percent(row.at_most) for row in rows]))
    return figures


def _fractions(section: Section) -> list[str]:
    """Every row's chance as a fraction, or nothing if any is too long to read."""
    digits = 7 if len(section.rows) > 3 else 12
    fractions = []
    for row in section.rows:
        text = fraction_text(row.weight, section.total, digits=digits)
        if text is None:
            return []
        fractions.append(text)
    return fractions


def _span(table: list[_Column]) -> int:
    return sum(column.width() + len(_GAP) for column in table) - len(_GAP)


def _lines(section: Section, figures: list[_Column], console: Console) -> Iterator[str]:
    labels = [
        _Column(console.printable(c.heading), [console.printable(t) for t in c.cells], c.right)
        for c in _labels(section)
    ]
    for heading in _DISPENSABLE:
        if min(_span(labels), _ROOM_FOR_LABELS) + len(_GAP) + _span(figures) > console.width:
            figures = [column for column in figures if column.heading != heading]
    room = console.width - _span(figures) - len(_GAP)
    if _span(labels) > room and len(labels) > 1:
        cells = [", ".join(row) for row in zip(*(c.cells for c in labels), strict=True)]
        labels = [_Column(", ".join(c.heading for c in labels), cells, right=False)]
    bar_room = min(room - _span(labels) - len(_GAP), _LONGEST_BAR)
    if bar_room >= _SHORTEST_BAR:
        figures = [*figures, _Column("", _bars(section, bar_room, console), right=False)]

    table = [*labels, *figures]
    widths = [column.width() for column in table]
    widths[0] = min(widths[0], room)
    for first, *others in zip(*([c.heading, *c.cells] for c in table), strict=True):
        first, *overflow = chopped(first, widths[0])
        laid_out = zip([first, *others], widths, table, strict=True)
        yield _GAP.join(padded(text, n, right=c.right) for text, n, c in laid_out).rstrip()
        yield from overflow


def _bars(section: Section, length: int, console: Console) -> list[str]:
    steps = _EIGHTHS if console.printable(_EIGHTHS) == _EIGHTHS else "#"
    bars = []
    for size in _scaled(section, length * len(steps)):
        whole, part = divmod(size, len(steps))
        bars.append(steps[-1] * whole + (steps[part - 1] if part else ""))
    return bars


def _scaled(section: Section, longest: int) -> list[int]:
    most = max(row.weight for row in section.rows)
    return [(2 * row.weight * longest + most) // (2 * most) for row in section.rows]


def html_table(odds: Distribution[Any]) -> str:
    """`odds` as HTML for a notebook. Outcomes and field names stay text."""
    tables = sections(odds)
    parts = [part for section in tables for part in _html_section(section, odds._notes.approximate)]
    parts += [_element("p", note) for note in _notes(odds, tables, None, "items()")]
    # The classes stop Jupyter from reading "$1 or $2" as mathematics.
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _html_section(section: Section, approximate: bool) -> Iterator[str]:
    table = [
        *_labels(section),
        *_figures(section, every_row=False, sampled=None, approximate=approximate),
    ]
    styles = [f"padding:0.2em 0.6em;text-align:{'right' if c.right else 'left'}" for c in table]
    styled = list(zip(table, styles, strict=True))
    headings = "".join(_element("th", column.heading, style) for column, style in styled)
    yield '<table style="margin-top:1em">'
    yield f"<thead><tr>{headings}<th></th></tr></thead>\n<tbody>"
    for index, size in enumerate(_scaled(section, 160)):
        cells = "".join(_element("td", column.cells[index], style) for column, style in styled)
        bar = _element("div", "", f"width:{size}px;height:0.9em;background:#0072b2")
        yield f"<tr>{cells}<td>{bar}</td></tr>"
    yield "</tbody>\n</table>"
    yield from (_element("p", note) for note in section.notes)


def _element(tag: str, text: str, style: str = "") -> str:
    from html import escape

    opening = f'{tag} style="{style}"' if style else tag
    return f"<{opening}>{escape(text)}</{tag}>"
