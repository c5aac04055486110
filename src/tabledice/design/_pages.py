"""Tables of text laid out for a terminal, Markdown or HTML. In each, text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape

import attrs

from tabledice._text.console import Console, columns, padded
from tabledice._text.words import safe_text

_GAP = "  "
# An underscore inside a word is never emphasis.
_MARKDOWN = re.compile(r"[\\`*\[\]|$~#&<>]|(?<![^\W_])_|_(?![^\W_])")
_DECIMAL = re.compile(r"-?\d+(\.\d+)?")


@attrs.frozen
class Block:
    """One table. Its first `keys` columns say what each row is about, and the rest are figures."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    keys: int = 1

    def is_numeric(self, place: int) -> bool:
        return place >= self.keys or all(_DECIMAL.fullmatch(row[place]) for row in self.rows)


@attrs.frozen
class Page:
    """A title, some tables, and notes on how to read them."""

    title: str
    blocks: Sequence[Block]
    notes: Sequence[str]

    def text(self) -> str:
        console = Console.current()
        parts = [console.wrap(safe_text(self.title))]
        parts += [lines for block in self.blocks for lines in _text_tables(block, console)]
        notes = (console.wrap(safe_text(note), prose=True) for note in self.notes)
        parts.append([line for note in notes for line in note])
        return "\n\n".join("\n".join(lines) for lines in parts if lines)

    def markdown(self) -> str:
        tables = ["\n".join(_markdown_table(block)) for block in self.blocks]
        notes = "\n".join(f"- {_markdown(note)}" for note in self.notes)
        return "\n\n".join([f"**{_markdown(self.title)}**", *tables, notes]).rstrip() + "\n"

    def html(self) -> str:
        # The classes stop Jupyter from reading "$1 or $2" as mathematics.
        parts = ['<div class="tex2jax_ignore mathjax_ignore">']
        parts.append(f"<p><b>{_html(self.title)}</b></p>")
        parts += [line for block in self.blocks for line in _html_table(block)]
        parts += [f"<p>{_html(note)}</p>" for note in self.notes]
        return "\n".join([*parts, "</div>"])


def _text_tables(block: Block, console: Console) -> Iterator[list[str]]:
    """The block's lines. Figures that do not fit go in further tables, with the keys repeated."""
    table = [_text_column(block, place, console) for place in range(len(block.headings))]
    keys, figures = table[: block.keys], table[block.keys :]
    while figures:
        shown = [*keys, figures.pop(0)]
        while figures and _width([*shown, figures[0]]) <= console.width:
            shown.append(figures.pop(0))
        yield [_GAP.join(cells).rstrip() for cells in zip(*shown, strict=True)]


def _width(table: list[list[str]]) -> int:
    return columns(_GAP.join(column[0] for column in table))


def _text_column(block: Block, place: int, console: Console) -> list[str]:
    right = block.is_numeric(place)
    cells = [row[place] for row in block.rows]
    cells = [block.headings[place], *(_by_decimal_point(cells) if right else cells)]
    cells = [console.printable(safe_text(cell)) for cell in cells]
    width = max(map(columns, cells))
    return [padded(cell, width, right=right) for cell in cells]


def _by_decimal_point(cells: list[str]) -> list[str]:
    tails = [len(match[1] or "") if (match := _DECIMAL.fullmatch(cell)) else 0 for cell in cells]
    longest = max(tails)
    return [cell + " " * (longest - tail) for cell, tail in zip(cells, tails, strict=True)]


def _markdown(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        return escape(match[0]) if match[0] in "&<>" else f"\\{match[0]}"

    return _MARKDOWN.sub(escaped, safe_text(text))


def _markdown_table(block: Block) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_markdown, cells))} |"

    yield line(block.headings)
    yield line(["--:" if block.is_numeric(n) else "---" for n in range(len(block.headings))])
    yield from map(line, block.rows)


def _html(text: str) -> str:
    return escape(safe_text(text))


def _html_table(block: Block) -> Iterator[str]:
    sides = ["right" if block.is_numeric(n) else "left" for n in range(len(block.headings))]

    def line(tag: str, cells: Sequence[str]) -> str:
        inner = (
            f'<{tag} style="text-align:{side}">{_html(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    yield f"<table>\n<thead>{line('th', block.headings)}</thead>\n<tbody>"
    yield from (line("td", row) for row in block.rows)
    yield "</tbody>\n</table>"
