"""A message with its numbers left blank, so that it is laid out and escaped only once."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import attrs

from tabledice._rolls.show import Pen

# No one's text holds this, once it has been made safe.
_BLANK = "\0"


@attrs.frozen
class _BlankPen(Pen):
    lists: list[object] = attrs.Factory(list)

    def dice(self, dice: object, **_: object) -> str:
        self.lists.append(dice)
        return _BLANK

    def number(self, value: object) -> str:
        return _BLANK


class Form:
    """For a mechanic whose terms differ from roll to roll only in their dice and their values.

    Each medium keeps its own in the dict that `Roll._forms()` gives.
    """

    def __init__(self, pen: Pen, write: Callable[[Pen, str], str]) -> None:
        blank = _BlankPen(escape=pen.escape, longest=pen.longest)
        message = write(blank, (pen.strong or "{}").format(_BLANK))
        self.pen = pen
        self.text = message.replace("%", "%%").replace(_BLANK, "%s")
        self.lists = len(blank.lists)
        self.has_subtotals = message.count(_BLANK) > self.lists + 1

    def filled(self, roll: Any) -> str | None:
        """The message, unless the roll's dice do not fall into the form's lists."""
        pen, dice = self.pen, roll.dice
        if self.lists == 1:
            texts = [pen.dice(dice, inline=True)]
        else:
            edges = [*roll._term_starts(), len(dice)]
            texts = [pen.dice(dice[start:stop], inline=True) for start, stop in pairwise(edges)]
            if len(texts) != self.lists:
                return None
        texts.append(pen.number(roll._value))
        if self.has_subtotals:
            texts += map(pen.number, roll.subtotals.values())
        return self.text % tuple(texts)
