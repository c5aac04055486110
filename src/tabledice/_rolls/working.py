"""A roll as a person would check it: `1d20 (12) - 1d4 (3) + 5 = 14`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, takewhile
from typing import Any

from tabledice._rolls.forms import Form
from tabledice._rolls.record import Record
from tabledice._rolls.rolled import RolledDie
from tabledice._rolls.show import (
    MOST_DICE,
    MOST_LINES,
    PLAIN,
    Pen,
    clipped,
    dice_lines,
    face_text,
    result_text,
)
from tabledice._rolls.terms import (
    COMPARISON,
    ROUNDINGS,
    SIGN,
    Term,
    Terms,
    dice_name,
    die_name,
    level_of,
    subtotals,
    walk,
)
from tabledice._text.console import NARROWEST, Console
from tabledice._text.words import safe_text

MOST_TERMS = 300
# Of a value that was met on the way, such as the rest of a deck.
_LONGEST_VALUE = 120

_UNNAMED = ("", "then", "map")
_EVIDENT_FUNCTIONS = ROUNDINGS | {"abs", "clamp", "max", "min", "sum"}
_PLAIN_READINGS = ("total()", "faces()")
_NUMBER = re.compile(r"-?[0-9.]+")
_AUDIENCES = {
    "gm": "(For the roller and the GM.)",
    "self": "(For the roller alone.)",
    "blind": "(For the GM alone.)",
}


def audience(roll: Record) -> list[str]:
    """A line that says who may see the roll, unless everyone may."""
    return [] if roll.visibility == "public" else [_AUDIENCES[roll.visibility]]


def heading(roll: Record, *, with_expression: bool) -> list[str]:
    """Who may see the roll, and its comment. The text is safe for a terminal, but not escaped."""
    lines = audience(roll)
    expression, comment = roll.expression if with_expression else None, roll.comment
    if expression or comment:
        lines.append(safe_text(" ".join(filter(None, [expression, comment and f"# {comment}"]))))
    return lines


def working(terms: Terms, total: str, pen: Pen) -> list[str]:
    """The lines that lead to the total, and then the subtotals if there are several labels."""
    if len(terms) > 1:
        lines = [f"{_formula(terms, pen)} = {total}"]
        if len(terms) > 2 and len(totals := subtotals(terms)) > 1:
            parts = [f"{pen.write(label)}: {pen.number(n)}" for label, n in totals.items()]
            lines.append(", ".join(parts))
        return lines
    (term,) = terms
    if _is_in_steps(term):
        return [*(_step(term, pen) if term.label else _steps(term, pen)), f"= {total}"]
    if term.kind == "constant" and not term.label and not _is_worked_out(term):
        return [f"= {total}"]
    return [f"{_with_label(_body(term, pen), term, pen)} = {total}"]


def _steps(whole: Term, pen: Pen) -> Iterator[str]:
    if whole.dice:
        yield pen.dice(whole.dice, inline=True)
    for term in _worth_a_line(whole):
        yield from _step(term, pen)


def _worth_a_line(whole: Term) -> list[Term]:
    """A step that only hands on a value says nothing that the next line does not."""
    return [t for t in whole.terms if t.kind != "constant" or t.label or whole.kind == "together"]


def _step(term: Term, pen: Pen) -> Iterator[str]:
    if not _is_in_steps(term):
        label = f"{pen.write(term.label)}: " if term.label else ""
        is_plain = term.kind in ("constant", "choice", "pick") or _is_one_face(term)
        yield label + _body(term, pen) + ("" if is_plain else f" = {_value(term, pen)}")
        return
    lines, value = list(_steps(term, pen)), _value(term, pen)
    name = pen.write(term.label or ("" if term.text in _UNNAMED else term.text))
    if len(lines) == 1:
        is_passed_on = any(_value(part, pen) == value for part in _worth_a_line(term))
        yield (name and f"{name}: ") + lines[0] + ("" if is_passed_on else f", giving {value}")
    elif name:
        yield f"{name}: {value}"
        yield from (pen.indent + line for line in lines)
    else:
        yield from lines


def _is_in_steps(term: Term) -> bool:
    """Whether it takes a line for each of its parts, unless it stands in a formula."""
    kind = term.kind
    return kind in ("procedure", "loop", "together") or (kind == "function" and term.text == "map")


def _is_one_face(term: Term) -> bool:
    return len(term.dice) == 1 and not term.terms and term.dice[0].face == term.value


def _formula(terms: Terms, pen: Pen) -> str:
    if terms[0].kind == "operator":
        return pen.write(terms[0].text) + _operand(terms[1], SIGN, pen)
    level = level_of(terms)
    return " ".join([_operand(term, level, pen) for term in terms])


def _operand(term: Term, level: int | None, pen: Pen) -> str:
    """A term among operators of this level, or with no level, in a list."""
    kind = term.kind
    if kind == "operator":
        return pen.write(term.text)
    text = _body(term, pen)
    if kind == "dice":
        pass
    elif kind == "group":
        own = level_of(term.terms)
        if term.label or (level is not None and own <= max(level, COMPARISON)):
            text = f"({text})"
    elif kind == "constant":
        if _is_worked_out(term):
            text = f"({text} = {_value(term, pen)})"
        elif level is not None and ("/" in text or (level >= SIGN and text[0] == "-")):
            text = f"({text})"
    elif not _is_evident(term):
        text = f"({text} = {_value(term, pen)})"
    return _with_label(text, term, pen) if term.label else text


def _is_evident(term: Term) -> bool:
    """Whether a reader can work out its value, so that it need not be shown."""
    if term.kind == "function":
        return term.text in _EVIDENT_FUNCTIONS
    return term.kind in ("pick", "choice", "together") or term.text == "faces()"


def _is_worked_out(constant: Term) -> bool:
    """Whether it is arithmetic with no dice in it, such as `2*3`."""
    text = constant.text
    return bool(text) and not _NUMBER.fullmatch(text) and text != face_text(constant.value)


def _with_label(text: str, term: Term, pen: Pen) -> str:
    return f"{text} {pen.write(f'[{term.label}]')}" if term.label else text


def _body(term: Term, pen: Pen) -> str:
    """A term without its label, or its value."""
    kind = term.kind
    if kind == "dice" or kind == "reading":
        inside = _faces(term.dice, pen) if term.dice else _value(term, pen)
        if term.terms:
            inside += f"; from {_in_a_row(term.terms, pen)}"
        return f"{pen.write(term.text)} ({inside})"
    if kind == "constant":
        return pen.write(term.text) if term.text else _value(term, pen)
    if kind == "group":
        return _formula(term.terms, pen)
    if kind == "pick":
        picked = _value(term, pen)
        return f"{pen.write(term.text)} {picked if term.text == 'shuffled' else f'({picked})'}"
    if kind == "choice":
        return f"{pen.write(term.text)} chose {_value(term, pen)}".lstrip()
    if kind == "pool":
        if term.terms:
            members = f"{{{_in_a_row(term.terms, pen)}}}"
        else:
            members = pen.write(dice_name(term.dice))
            members += f" ({_faces(term.dice, pen)})" if term.dice else ""
        return members if term.text in _PLAIN_READINGS else f"{members} {pen.write(term.text)}"
    parts = _in_a_row(term.terms, pen)
    if term.dice:
        parts = ", ".join(filter(None, [parts, pen.dice(term.dice, inline=True)]))
    if kind in ("procedure", "loop"):
        return parts if term.text in _UNNAMED else f"{pen.write(term.text)}: {parts}"
    return f"{pen.write(term.text or ('reroll' if kind == 'reroll' else ''))}({parts})"


def _faces(dice: Sequence[RolledDie], pen: Pen) -> str:
    """`6, 2`, or if the dice differ, `skill: 6, 2; gear: 3` or `d8: 6, 2; d6: 3`."""
    first = dice[0]
    for die in dice:
        if die.label != first.label or (die.sides != first.sides and die.kind != "card"):
            break
    else:
        return pen.dice(dice, inline=True)
    # The labels around the whole term are shown there.
    columns = zip(*{tuple((die.label or "").split(": ")) for die in dice}, strict=False)
    shared = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))

    def title(die: RolledDie) -> str:
        return ": ".join((die.label or "").split(": ")[shared:]) or die_name(die)

    runs = [(name, list(run)) for name, run in groupby(dice, title)]
    if len(runs) > MOST_LINES:
        return pen.dice(dice, inline=True)
    return "; ".join([f"{pen.write(name)}: {pen.dice(run, inline=True)}" for name, run in runs])


def _in_a_row(terms: Terms, pen: Pen) -> str:
    return ", ".join([_operand(term, None, pen) for term in terms])


def _value(term: Term, pen: Pen) -> str:
    return pen.write(clipped(face_text(term.value), _LONGEST_VALUE))


def is_short(roll: Record, most_terms: int = MOST_TERMS) -> bool:
    """Whether its working is short enough to read. A roll from an older release has none."""
    return 0 < len(walk(roll.terms)) <= most_terms


def by_form(roll: Any, write: Callable[[Any, Pen, str], str], pen: Pen) -> str | None:
    """`write(roll, pen, total)` by a shortcut, if every roll of this mechanic is laid out alike."""
    forms: dict[object, Form] | None = roll._forms()
    if forms is None:
        return None
    if write not in forms:
        if not is_short(roll):
            return None
        forms[write] = Form(pen, partial(write, roll))
    return forms[write].filled(roll)


def _unwrapped(roll: Record, pen: Pen, total: str) -> str:
    return "\n".join(heading(roll, with_expression=False) + working(roll.terms, total, pen))


def roll_text(roll: Record, *, every_die: bool = False, console: Console | None = None) -> str:
    """`roll` as text that fits `console`, which is standard output unless given."""
    text = None if every_die else by_form(roll, _unwrapped, PLAIN)
    if text and console is None and len(text) <= NARROWEST and text.isascii():
        return text
    console = console or Console.current()
    lines = text.split("\n") if text else _lines(roll, every_die)
    return "\n".join([part for line in lines for part in _wrapped(line, console)])


def _lines(roll: Record, every_die: bool) -> list[str]:
    total = result_text(roll.value, most_items=None if every_die else MOST_DICE)
    most = max(len(roll.dice), 1)
    pen = PLAIN.showing(most) if every_die else PLAIN
    lines = working(roll.terms, total, pen) if roll.terms and (every_die or is_short(roll)) else []
    if lines and (every_die or len(lines) <= 2 * MOST_LINES):
        return heading(roll, with_expression=False) + lines
    dice = dice_lines(roll.dice, pen, most_lines=most if every_die else MOST_LINES)
    return [*heading(roll, with_expression=True), *dice, f"= {total}"]


def _wrapped(line: str, console: Console) -> list[str]:
    if len(line) <= console.width and line.isascii():
        return [line]
    text = line.lstrip(" ")
    indent = line[: min(len(line) - len(text), console.width // 2)]
    return console.wrap(text, indent=indent, hang=indent + "  ")
