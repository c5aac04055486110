"""Dice as a person reads them, in any medium: each face, and what became of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

import attrs

from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.terms import die_name
from tabledice._text.words import counted, decimal_text, safe_text, value_text

MOST_DICE = 60
MOST_LINES = 30
_MOST_SPELLED_OUT = 6
_FATES = ("rerolled", "exploded", "dropped", "counted")
_CRITICALS = {"success": "critical", "failure": "fumble"}
_SMALL = 10**18


@attrs.frozen(kw_only=True)
class Pen:
    """How a medium writes. One that has no `strong` or `struck` type spells those fates out."""

    escape: Callable[[str], str] = str
    strong: str | None = None
    struck: str | None = None
    indent: str = "  "
    most_dice: int = MOST_DICE
    # No label, name or face is longer than this.
    longest: int | None = None
    _written: Callable[[str], str] = attrs.field(init=False, eq=False)

    @_written.default
    def _remembering(self) -> Callable[[str], str]:
        # A chat writes the same few names again and again, and escaping is slow.
        return lru_cache(maxsize=1024)(self._write)

    def write(self, text: str) -> str:
        """Anyone's text, made safe."""
        return self._written(text) if len(text) < 100 else self._write(text)

    def _write(self, text: str) -> str:
        return self.escape(clipped(safe_text(text), self.longest))

    def showing(self, most_dice: int, longest: int | None = None) -> Pen:
        return attrs.evolve(self, most_dice=most_dice, longest=longest)

    def number(self, value: object) -> str:
        if type(value) is int and -_SMALL < value < _SMALL:
            return str(value)
        text = result_text(value)
        return text if type(value) is int else self.write(text)

    def dice(self, dice: Sequence[RolledDie], *, inline: bool = False) -> str:
        """`6, 2 (dropped)`, or `inline`, where brackets are taken, `6, 2 dropped`."""
        if len(dice) > self.most_dice:
            return self._shortened(dice, inline)
        # A star stands for an oft-repeated "counted".
        if (
            self.strong is None
            and len(dice) > _MOST_SPELLED_OUT
            and sum([die.counted for die in dice]) > _MOST_SPELLED_OUT
        ):
            starred = ", ".join([self._die(die, inline, star="*") for die in dice])
            return f"{starred}; * counted" if inline else f"{starred} (* counted)"
        if len(dice) == 1:
            return self._die(dice[0], inline)
        return ", ".join([self._die(die, inline) for die in dice])

    def _die(self, die: RolledDie, inline: bool, star: str = "") -> str:
        face = die.face
        if type(face) is int and -_SMALL < face < _SMALL:
            text = str(face)
        elif die.kind == "coin":
            text = ("heads" if face else "tails") if isinstance(face, bool) else str(face)
        else:
            text = self.write(face_text(face))
        if die.counts_as is not None:
            text += f" as {self.write(face_text(die.counts_as))}"
        if not (die.dropped or die.counted or die.rerolled or die.exploded or die.critical):
            return text
        words = ["rerolled"] * die.rerolled + ["exploded"] * die.exploded
        if die.dropped and self.struck is None:
            words.append("dropped")
        if self.strong and (die.counted or die.critical):
            text = self.strong.format(text)
        elif die.counted:
            text += star
            words += [] if star else ["counted"]
        if die.critical:
            words.append(_CRITICALS[die.critical])
        if self.struck and (die.dropped or die.rerolled):
            text = self.struck.format(text)
        if not words:
            return text
        return f"{text} {' and '.join(words)}" if inline else f"{text} ({', '.join(words)})"

    def _shortened(self, dice: Sequence[RolledDie], inline: bool) -> str:
        if all(isinstance(die.face, int) for die in dice):
            in_order: Sequence[RolledDie] = sorted(dice, key=lambda die: (die.face, not die.kept))
        else:
            in_order = dice
        tally = Counter([self._die(die, inline) for die in in_order])
        if len(tally) <= self.most_dice // 2:
            counts = ", ".join(f"{count:,} showing {text}" for text, count in tally.items())
            return f"{counted(len(dice), 'die', 'dice')}, {counts}"
        # The dice that made the result matter more than those that were set aside.
        kept_first = sorted(dice, key=lambda die: not die.kept)
        shown = min(self.most_dice // 2, sum(die.kept for die in dice) or len(dice))
        texts = [self._die(die, inline) for die in kept_first[:shown]]
        return ", ".join([*texts, _left_out(kept_first[shown:])])


def clipped(text: str, longest: int | None) -> str:
    return text if longest is None or len(text) <= longest else f"{text[:longest]}…"


PLAIN = Pen()


def face_text(face: object) -> str:
    if type(face) is int and -_SMALL < face < _SMALL:
        return str(face)
    return value_text(face, most_items=MOST_DICE)


def result_text(value: object, *, most_items: int | None = MOST_DICE) -> str:
    """The value of a roll. A fraction is followed by its decimal."""
    if type(value) is bool or (type(value) is int and -_SMALL < value < _SMALL):
        return str(value)
    text = value_text(value, most_items=most_items)
    if isinstance(value, Fraction) and value.denominator != 1:
        return f"{text} ({decimal_text(value)})"
    return text


def dice_lines(
    dice: Sequence[RolledDie], pen: Pen = PLAIN, *, most_lines: int = MOST_LINES
) -> list[str]:
    """A line for each run of dice of one kind and label, shortened to `most_lines` in all."""
    groups = [(title, tuple(run)) for title, run in groupby(dice, _title)]
    shown = groups if len(groups) <= most_lines else groups[: max(most_lines - 1, 0)]
    lines = [f"{pen.write(title)}: {pen.dice(run)}" for title, run in shown]
    if len(shown) < len(groups):
        lines.append(_left_out([die for _, run in groups[len(shown) :] for die in run]))
    return lines


def _title(die: RolledDie) -> str:
    """`d6`, `coin`, or `crew (d6)`."""
    return f"{die.label} ({die_name(die)})" if die.label else die_name(die)


def _left_out(dice: Sequence[RolledDie]) -> str:
    tally = {fate: sum([getattr(die, fate) for die in dice]) for fate in _FATES}
    details = ", ".join(f"{count:,} {fate}" for fate, count in tally.items() if count)
    text = f"... {counted(len(dice), 'more die', 'more dice')}"
    return f"{text} ({details})" if details else text
