"""A roll as a person reads it: each die, and what became of it.

`dice_lines` groups and shortens the dice for any medium; `roll_text` is the terminal's.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Any

import attrs

from tabledice._text.console import Console
from tabledice._text.words import counted, decimal_text, safe_text, value_text

if TYPE_CHECKING:
    from tabledice._dice.rolls import Roll, RolledDie

MOST_DICE = 60
MOST_LINES = 30
_MOST_SPELLED_OUT = 6
_FATES = ("rerolled", "exploded", "dropped", "counted")


@attrs.frozen
class DiceGroup:
    """Dice of one kind that were thrown one after another for one purpose."""

    label: str | None
    sides: int
    dice: tuple[RolledDie, ...]

    @property
    def title(self) -> str:
        """`d6`, `coin`, or `crew (d6)`."""
        die = "coin" if _is_coin(self.dice[0]) else f"d{value_text(self.sides)}"
        return f"{safe_text(self.label)} ({die})" if self.label else die


def dice_groups(dice: Iterable[RolledDie]) -> list[DiceGroup]:
    """The dice in the order thrown, split wherever the label or the kind of die changes."""
    runs = groupby(dice, lambda die: (die.label, die.sides, _is_coin(die)))
    return [DiceGroup(label, sides, tuple(run)) for (label, sides, _), run in runs]


def _is_coin(die: RolledDie) -> bool:
    return die.sides == 2 and isinstance(die.face, bool)


def fates(die: RolledDie) -> list[str]:
    """What became of a die, in words. A die that was simply kept has none."""
    return [fate for fate in _FATES if getattr(die, fate)]


def die_text(die: RolledDie) -> str:
    """`5`, or `2 (dropped)`."""
    face = value_text(die.face, most_items=MOST_DICE)
    return f"{face} ({', '.join(fates(die))})" if fates(die) else face


def result_text(value: object, *, most_items: int | None = MOST_DICE) -> str:
    """The value of a roll. A fraction is followed by its decimal."""
    text = value_text(value, most_items=most_items)
    if isinstance(value, Fraction) and value.denominator != 1:
        return f"{text} ({decimal_text(value)})"
    return text


def dice_lines(
    dice: Sequence[RolledDie],
    *,
    most_dice: int = MOST_DICE,
    most_lines: int = MOST_LINES,
    escape: Callable[[str], str] = str,
    show_die: Callable[[RolledDie], str] = die_text,
) -> list[str]:
    """A line for each group of dice, shortened to `most_dice` a line and `most_lines` in all.

    For markup, `escape` is applied to titles, and `show_die` writes a die and escapes its face.
    """
    groups = dice_groups(dice)
    shown = groups if len(groups) <= most_lines else groups[: max(most_lines - 1, 0)]
    lines = [
        f"{escape(group.title)}: {_group_text(group.dice, most_dice, show_die)}" for group in shown
    ]
    if len(shown) < len(groups):
        lines.append(_left_out([die for group in groups[len(shown) :] for die in group.dice]))
    return lines


def _group_text(dice: Sequence[RolledDie], most: int, show_die: Callable[[RolledDie], str]) -> str:
    """Coins are called by their sides, and a star stands for an oft-repeated "(counted)"."""
    if _is_coin(dice[0]):
        dice = [attrs.evolve(die, face="heads" if die.face else "tails") for die in dice]
    marked = [die for die in dice if die.counted] if len(dice) <= most else []
    # A medium that has bold type never spells it out.
    if len(marked) <= _MOST_SPELLED_OUT or not show_die(marked[0]).endswith("counted)"):
        return _dice_text(dice, most, show_die)
    starred = [_starred(die) if die.counted else die for die in dice]
    return f"{_dice_text(starred, most, show_die)} (* counted)"


def _starred(die: RolledDie) -> RolledDie:
    return attrs.evolve(die, face=f"{value_text(die.face, most_items=MOST_DICE)}*", counted=False)


def _dice_text(dice: Sequence[RolledDie], most: int, show_die: Callable[[RolledDie], str]) -> str:
    if len(dice) <= most:
        return ", ".join(map(show_die, dice))
    if all(isinstance(die.face, int) for die in dice):
        tally = Counter(map(show_die, sorted(dice, key=lambda die: (die.face, not die.kept))))
    else:
        tally = Counter(map(show_die, dice))
    if len(tally) <= most // 2:
        counts = ", ".join(f"{count:,} showing {text}" for text, count in tally.items())
        return f"{counted(len(dice), 'die', 'dice')}, {counts}"
    # The dice that made the result matter more than those that were set aside.
    kept_first = sorted(dice, key=lambda die: not die.kept)
    shown = min(most // 2, sum(die.kept for die in dice) or len(dice))
    return ", ".join([*map(show_die, kept_first[:shown]), _left_out(kept_first[shown:])])


def _left_out(dice: Sequence[RolledDie]) -> str:
    tally = Counter(fate for die in dice for fate in fates(die))
    details = ", ".join(f"{tally[fate]:,} {fate}" for fate in _FATES if tally[fate])
    text = f"... {counted(len(dice), 'more die', 'more dice')}"
    return f"{text} ({details})" if details else text


def roll_text(roll: Roll[Any], *, every_die: bool = False, console: Console | None = None) -> str:
    """`roll` as text that fits `console`, which is standard output unless given."""
    console = console or Console.current()
    dice = roll.dice
    heading = [roll.expression or "", f"# {roll.comment}" if roll.comment else ""]
    lines = [safe_text(" ".join(filter(None, heading)))] if any(heading) else []
    if every_die:
        lines += dice_lines(dice, most_dice=len(dice), most_lines=len(dice))
    else:
        lines += dice_lines(dice)
    wrapped = [part for line in lines for part in console.wrap(line)]
    result = result_text(roll.value, most_items=None if every_die else MOST_DICE)
    return "\n".join([*wrapped, *console.wrap(f"= {result}")])
