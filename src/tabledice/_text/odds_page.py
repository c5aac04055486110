"""Odds as a page of tables."""

from __future__ import annotations

import math

from tabledice._text.pages import Block, Page
from tabledice._text.summary import Section, Spread, sections
from tabledice._text.words import counted, fraction_text, percent_text
from tabledice._values.notes import Notes

_DISPENSABLE = ("exact", "at most", "at least")


def odds_page(
    odds: Spread, notes: Notes, every_row: bool, sampled: int | None, way_to_every_row: str
) -> Page:
    tables = sections(odds, every_row=every_row)
    said = notes.sentences()
    if any(section.shortened for section in tables):
        outcomes = counted(len(odds.weights), "outcome")
        said.insert(0, f"Summarised from {outcomes}; {way_to_every_row} gives every one.")
    if sampled is not None:
        said.append(
            f"Sampled from {counted(sampled, 'roll')}, not exact: 19 times in 20, a figure is "
            f"within {98 / math.sqrt(sampled):.2g} percentage points. Rare outcomes may be missing."
        )
    heading = "sampled" if sampled else "chance"
    exact = not sampled and not odds.approximate
    return Page("", [_block(section, heading, every_row, exact) for section in tables], said)


def _block(section: Section, heading: str, every_row: bool, exact: bool) -> Block:
    def percent(weight: int | None) -> str:
        return "" if weight is None else percent_text(weight, section.total, scientific=every_row)

    rows, keys = section.rows, len(section.headings)
    numeric = rows[0].at_least is not None
    figures = {heading: [percent(row.weight) for row in rows]}
    if exact and (fractions := _fractions(section)):
        figures["exact"] = fractions
    if numeric:
        figures["at least"] = [percent(row.at_least) for row in rows]
        figures["at most"] = [percent(row.at_most) for row in rows]
    return Block(
        [*section.headings, *figures],
        [[*row.labels, *cells] for row, *cells in zip(rows, *figures.values(), strict=True)],
        keys,
        left=() if numeric else range(keys),
        bars=[row.weight for row in rows],
        dispensable=_DISPENSABLE,
        notes=section.notes,
    )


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
