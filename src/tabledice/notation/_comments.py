"""What is left after the expression: a comment, or a fault that must not pass for one."""

from __future__ import annotations

import re
import unicodedata

from tabledice.errors import NotationError
from tabledice.notation._dialects import TABLES, Dialect
from tabledice.notation._modifiers import looks_like_modifier
from tabledice.notation._printer import spelled
from tabledice.notation._source import Source
from tabledice.notation._tree import Action, Chain, Dice, Modifier, Node, Selector, Test

_NAMES = "|".join(
    dict.fromkeys(
        name
        for table in TABLES.values()
        for name, spelling in table.modifiers.items()
        if name.isalpha() and spelling.after_space
    )
)
_LETTERS = re.compile(r"[^\W\d_]+")
# Besides a letter, a quotation mark or an emoji, prose may open with "2nd" or "(stealth)".
_OPENS_PROSE = re.compile(
    r"[\"'¡¿…]|\.\.\.|[0-9]+(?:st|nd|rd|th)\b|\((?!adv\)|dis\))(?:[^\W\d]|[-' ]){3,}\)"
)
# AC15 and DC15 are what a roll is made against, in no roller a modifier.
_SHORT_AND_NUMBERED = re.compile(r"(?![ad]c[0-9])(?:[a-z]{1,3}[<>=≥≤]*|[a-z] +)[0-9]")
_SPELLED_OUT = (
    "plus|minus|add|subtract|times|divided[ ]by|keep|drop|reroll|explode|highest|lowest|best|worst"
)
_NOTATION = re.compile(
    rf"""
    (?<!\w) [0-9]* (?: [dwtкд][0-9%] | (?:{_NAMES}){{1,3}} [<>=≥≤]* [0-9] )  # Dice, or modifiers.
    | (?<!\w) [0-9]+ df
    | (?<!\S) (?: (?:[kd][hl])? (?:{_NAMES}) | {_SPELLED_OUT} ) \ * [0-9]
    | [-+*/<>=≥≤] \ * [(@0-9]  # Arithmetic.
    | (?<!\S) (?: \+ | [*/<>=≥≤]+ (?!\S) )
    """,
    re.VERBOSE,
)
_OPERATOR = re.compile(r"\*\*|//|[<>=!]=|[%^<>=≥≤≠]")
_IN_OTHER_WORDS = {
    "//": "To divide and round down, write floor(7/2); a comment goes after a #.",
    "^": "Multiply instead.",
    "**": "Multiply instead.",
}
# With no other word, such a letter is far likelier to be a modifier than a comment.
_LONE_LETTERS = {"e": Action.EXPLODE, "u": Action.UNIQUE, "uo": Action.UNIQUE_ONCE, "p": None}
_ADVANTAGE = re.compile(r"(?<!\S)(?:adv|dis)(?!\S)")


def read_comment(source: Source, dialect: Dialect, after: Node, end: int) -> str | None:
    """The comment between the cursor, which is `after` an expression, and `end`."""
    start = source.ahead
    if start >= end:
        return None
    if source.sees("#"):
        return source.as_typed(start + 1, end).strip() or None
    first = source.text[start]
    if not (
        first.isalpha() or unicodedata.category(first) in ("So", "Pi") or source.peek(_OPENS_PROSE)
    ):
        raise stray(source, dialect, "an operator, a modifier or a # comment")
    marked = source.rewritten(start, start, "# " if source.spaced else " # ")
    word = source.peek(_LETTERS)
    lone = source.text[start : _words_end(source, end)].strip()
    if source.spaced and lone in _LONE_LETTERS:
        raise source.error(
            f"{source.quote(start, start + len(lone))} looks like a modifier."
            f"{_as_modifier(lone, after, source, dialect)} If it is a comment, write {marked}."
        )
    if source.peek(_SHORT_AND_NUMBERED) or (word and looks_like_modifier(source, word)):
        # Nobody writes a comment that touches the roll and looks like a modifier.
        advice = f" If it is a comment, write {marked}." if source.spaced else ""
        raise source.error(
            f"{source.quote(start, _word_end(source, start))} looks like a modifier, but the "
            f"{dialect.name} dialect reads none such here: modifiers go straight after dice."
            f"{advice}"
        )
    if not source.spaced:
        raise source.error(
            f"Expected an operator, but found {source.quote(start, _word_end(source, start))}. "
            f"If it is a comment, write {marked}."
        )
    if found := _NOTATION.search(source.text, start, _words_end(source, end)):
        lost = source.quote(found.start(), _word_end(source, found.end()))
        raise source.error(
            f"{lost} would be lost in a comment. Write it as notation, before any words; "
            "to name part of a roll, use a label, as in 1d6[fire]+2. "
            f"If it is all a comment, write {marked}.",
            found.start(),
        )
    return source.as_typed(start, end).strip()


def _as_modifier(letters: str, after: Node, source: Source, dialect: Dialect) -> str:
    """A sentence that offers `letters` as this dialect's modifier, if they follow plain dice."""
    last = after.links[-1].operand if isinstance(after, Chain) else after
    action = _LONE_LETTERS[letters]
    if not action or not isinstance(last, Dice) or last.modifiers or not last.faces:
        return ""
    highest = Modifier(action, Selector(Test.EQUAL, last.faces[-1]))
    name = spelled(Modifier(action), dialect) or spelled(highest, dialect)
    offer = name and source.rewritten(source.place, source.ahead + len(letters), name)
    return f" For {action.value}, write {offer}." if offer else ""


def advantage_word(source: Source, end: int) -> re.Match[str] | None:
    """An `adv` or `dis` among the trailing words."""
    return _ADVANTAGE.search(source.text, source.ahead, _words_end(source, end))


def _words_end(source: Source, end: int) -> int:
    return min(end, f"{source.text}#".index("#", source.ahead))


def _word_end(source: Source, start: int) -> int:
    return f"{source.text} ".index(" ", start)


def stray(source: Source, dialect: Dialect, wanted: str) -> NotationError:
    """The error for whatever stands where `wanted` should."""
    start = source.ahead
    if operator := source.peek(_OPERATOR):
        advice = _IN_OTHER_WORDS.get(operator[0], "")
        if "**" in dialect.operators and operator[0] == "^":
            advice = "Write ** for a power."
        elif "pow" in dialect.functions and operator[0] in ("^", "**"):
            advice = "Write pow(2,3) for a power."
        elif operator[0][0] in "<>=!≥≤":
            advice = _comparison_advice(dialect)
        return source.error(
            f"The {dialect.name} dialect does not read {source.quote(*operator.span())} here. "
            f"{advice}".strip()
        )
    if source.sees(*"0123456789"):
        return source.error(
            f"A stray number: expected {wanted}. "
            f"To add it, write {source.rewritten(start, start, '+ ')}."
        )
    return source.expected(wanted)


def _comparison_advice(dialect: Dialect) -> str:
    if "==" in dialect.operators:
        return "Totals are compared with == != < <= > or >=."
    if dialect.bare_counts:
        return "Write 3d6>4 to count dice, or {3d6,0}>10 to test a total."
    return "Write 3d6cs>4 to count dice, or {3d6}cs>10 to test a total."
