"""Tables of text laid out for a terminal, Markdown or HTML. In each, text stays text."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tabledice._text.console import Console, chopped, columns, padded
from tabledice._text.words import safe_text

_GAP = "  "
_EIGHTHS = "▏▎▍▌▋▊▉█"
_LONGEST_BAR = 24
_SHORTEST_BAR = 6
_BAR_PIXELS = 160
# Keys are wrapped to no less than the first width, and never crowd out figures past the second.
_NARROWEST_KEYS = 6
_ROOM_FOR_KEYS = 14
# An underscore inside a word is never emphasis.
_MARKDOWN = re.compile(r"[\\`*\[\]|$~#&<>]|(?<![^\W_])_|_(?![^\W_])")
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


class Block(NamedTuple):
    """One table. Its first `keys` columns say what each row is about, and the rest are figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    keys: int = 1
    # The places of the columns set against the left edge. By default, keys that are not numbers.
    left: Collection[int] | None = None
    # The size of each row's bar, on any scale. A table with bars wraps its keys to stay whole.
    bars: Sequence[int] = ()
    # The headings of figures to leave out where there is no room, the least needed first.
    dispensable: Sequence[str] = ()
    notes: Sequence[str] = ()

    def is_numeric(self, place: int) -> bool:
        if self.left is not None:
            return place not in self.left
        return place >= self.keys or all(_DECIMAL.fullmatch(row[place]) for row in self.rows)


class Page(NamedTuple):
    """A title, which may be empty, some tables, and notes on how to read them."""

    title: str
    blocks: Sequence[Block]
    notes: Sequence[str] = ()

    def text(self, console: Console | None = None) -> str:
        """The page as it fits `console`, which is standard output unless given."""
        console = console or Console.current()
        parts = [console.wrap(safe_text(self.title))] if self.title else []
        for block in self.blocks:
            parts += _text_tables(block, console)
            parts[-1] += [line for note in block.notes for line in console.wrap(safe_text(note))]
        hang = _GAP if self.title else ""
        notes = (console.wrap(safe_text(note), hang=hang, prose=True) for note in self.notes)
        parts.append([line for note in notes for line in note])
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def markdown(self) -> str:
        parts = [f"**{_markdown(self.title)}**"] if self.title else []
        for block in self.blocks:
            parts += ["\n".join(_markdown_table(block)), *map(_markdown, block.notes)]
        parts.append("\n".join(f"- {_markdown(note)}" for note in self.notes))
        return "\n\n".join(parts).rstrip() + "\n"

    def html(self) -> str:
        # The classes stop Jupyter from reading "$1 or $2" as mathematics.
        parts = ['<div class="tex2jax_ignore mathjax_ignore">']
        parts += [f"<p><b>{_html(self.title)}</b></p>"] if self.title else []
        for block in self.blocks:
            parts += [*_html_table(block), *(f"<p>{_html(note)}</p>" for note in block.notes)]
        parts += [f"<p>{_html(note)}</p>" for note in self.notes]
        return "\n".join([*parts, "</div>"])


class _Column(NamedTuple):
    """Printable cells, of which the first is the heading."""

    cells: list[str]
    right: bool
    width: int


def _column(cells: list[str], *, right: bool = False) -> _Column:
    return _Column(cells, right, max(map(columns, cells)))


def _span(table: Sequence[_Column]) -> int:
    """The width of some columns, with the gap after each."""
    return sum(column.width + len(_GAP) for column in table)


def _text_tables(block: Block, console: Console) -> Iterator[list[str]]:
    """The block's lines. Figures that do not fit go in further tables, with the keys repeated."""
    table = [_text_column(block, place, console) for place in range(len(block.headings))]
    keys, figures = table[: block.keys], table[block.keys :]
    for_keys = min(_span(keys), _ROOM_FOR_KEYS + len(_GAP)) if block.bars else _span(keys)
    room = console.width + len(_GAP) - for_keys
    for heading in block.dispensable:
        if _span(figures) > room:
            figures = [column for column in figures if column.cells[0] != heading]
    groups: list[list[_Column]] = [[]]
    for column in figures:
        if groups[-1] and _span([*groups[-1], column]) > room:
            groups.append([])
        groups[-1].append(column)
    for group in groups:
        yield list(_text_lines(keys, group, block.bars, console))


def _text_lines(
    keys: list[_Column], figures: list[_Column], bars: Sequence[int], console: Console
) -> Iterator[str]:
    room = console.width - _span(figures)
    if keys and _span(keys) - len(_GAP) > room >= _NARROWEST_KEYS:
        if len(keys) > 1:
            rows = zip(*(column.cells for column in keys), strict=True)
            keys = [_column([", ".join(map(str.strip, row)) for row in rows])]
        keys = [keys[0]._replace(width=min(keys[0].width, room))]
    table = [*keys, *figures]
    if bars and (length := min(room - _span(keys), _LONGEST_BAR)) >= _SHORTEST_BAR:
        table.append(_column(["", *_text_bars(bars, length, console)]))
    for first, *others in zip(*(column.cells for column in table), strict=True):
        first, *overflow = chopped(first, table[0].width)
        cells = zip([first, *others], table, strict=True)
        yield _GAP.join(padded(cell, c.width, right=c.right) for cell, c in cells).rstrip()
        yield from overflow


def _text_column(block: Block, place: int, console: Console) -> _Column:
    right = block.is_numeric(place)
    cells = [row[place] for row in block.rows]
    cells = [block.headings[place], *(_by_decimal_point(cells) if right else cells)]
    return _column([console.printable(safe_text(cell)) for cell in cells], right=right)


def _by_decimal_point(cells: list[str]) -> list[str]:
    tails = [len(match[1] or "") if (match := _DECIMAL.fullmatch(cell)) else 0 for cell in cells]
    longest = max(tails, default=0)
    return [cell + " " * (longest - tail) for cell, tail in zip(cells, tails, strict=True)]


def _text_bars(sizes: Sequence[int], length: int, console: Console) -> Iterator[str]:
    steps = _EIGHTHS if console.printable(_EIGHTHS) == _EIGHTHS else "#"
    for size in _scaled(sizes, length * len(steps)):
        whole, part = divmod(size, len(steps))
        yield steps[-1] * whole + (steps[part - 1] if part else "")


def _scaled(sizes: Sequence[int], longest: int) -> list[int]:
    most = max(sizes, default=0) or 1
    return [(2 * size * longest + most) // (2 * most) for size in sizes]


def _markdown(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return _html(match[0]) if match[0] in "&<>" else f"\\{match[0]}"

    return _MARKDOWN.sub(escaped, safe_text(text))


def _markdown_table(block: Block) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown, cells))} |"

    yield line(block.headings)
    yield line(["--:" if block.is_numeric(n) else "---" for n in range(len(block.headings))])
    yield from map(line, block.rows)


def _html(text: str) -> str:
    from html import escape  # It is slow to import, and most programs never need it.

    return escape(safe_text(text))


def _html_table(block: Block) -> Iterator[str]:
    sides = ["right" if block.is_numeric(n) else "left" for n in range(len(block.headings))]

    def line(tag: str, cells: Sequence[str], bar: str) -> str:
        inner = (
            f'<{tag} style="padding:0.2em 0.6em;text-align:{side}">{_html(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        last = f"<{tag}>{bar}</{tag}>" if block.bars else ""
        return f"<tr>{''.join(inner)}{last}</tr>"

    bars = [
        f'<div style="width:{size}px;height:0.9em;background:#0072b2"></div>'
        for size in _scaled(block.bars, _BAR_PIXELS)
    ]
    yield '<table style="margin-top:1em">'
    yield f"<thead>{line('th', block.headings, '')}</thead>\n<tbody>"
    yield from (line("td", row, bar) for row, bar in zip_longest(block.rows, bars, fillvalue=""))
    yield "</tbody>\n</table>"
