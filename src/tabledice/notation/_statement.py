"""A whole line as people send it: a chat command, the expression, and words after it."""

from __future__ import annotations

import re

import attrs

from tabledice.errors import NotationError
from tabledice.notation._calls import Scope
from tabledice.notation._comments import advantage_word, read_comment, stray
from tabledice.notation._dialects import Dialect
from tabledice.notation._expansion import expanded
from tabledice.notation._parser import Parser
from tabledice.notation._prefixes import read_prefix
from tabledice.notation._printer import canonical
from tabledice.notation._source import LONGEST, Source, pointing
from tabledice.notation._tree import (
    Action,
    Brackets,
    Chain,
    Dice,
    Labelled,
    Modifier,
    Node,
    Selector,
    Statement,
    Test,
    Visibility,
)

MOST_REPEATS = 100
_REPEAT = re.compile(r"!rr +([0-9]{1,9}) ")


def check_length(form: str, typed: str) -> None:
    """`form` is what was typed, or its canonical form, which must be short enough to read back."""
    if len(form) > LONGEST:
        raise pointing(
            f"Dice notation, as typed and as written out in full, may be at most {LONGEST:,} "
            "characters long (the length limit).",
            typed,
            min(len(typed), LONGEST),
        )


def read_statement(source: Source, dialect: Dialect, scope: Scope) -> Statement:
    try:
        return _statement(source, dialect, scope)
    except NotationError:
        # Most variables hold numbers, so the others are looked for only when they get in the way.
        in_full = expanded(source, dialect, scope.variables)
        if in_full is None:
            raise
    return _statement(in_full, dialect, scope)


def _statement(source: Source, dialect: Dialect, scope: Scope) -> Statement:
    repeats = _repeats(source, dialect)
    seen_by = read_prefix(source, "public")
    start, end = source.ahead, len(source.text.rstrip())
    try:
        statement = _commented(source, dialect, scope, seen_by)
    except NotationError as fault:
        if not (source.text.startswith("[[", start) and source.text.endswith("]]", 0, end)):
            raise
        # The comment of an inline roll stands inside its brackets.
        source.place = start + 2
        try:
            statement = _commented(source, dialect, scope, read_prefix(source, seen_by), "]]")
        except NotationError:
            raise fault from None
    return attrs.evolve(statement, repeats=repeats)


def _repeats(source: Source, dialect: Dialect) -> int | None:
    command = source.match(_REPEAT) if dialect.bot_commands else None
    if command is None:
        return None
    if not 1 <= int(command[1]) <= MOST_REPEATS:
        raise source.error(f"!rr rolls from 1 to {MOST_REPEATS} times.", command.start(1))
    return int(command[1])


def _commented(
    source: Source, dialect: Dialect, scope: Scope, seen_by: Visibility, closing: str = ""
) -> Statement:
    parser = Parser(source, dialect, scope, seen_by)
    expression = parser.expression()
    if source.variable_at(source.ahead):
        raise stray(source, dialect, "an operator or a modifier")
    source = source.with_rest_as_written()
    expression, comment = _with_words(
        expression, source, dialect, len(source.text.rstrip()) - len(closing)
    )
    return Statement(expression, comment, visibility=parser.visibility)


def _with_words(
    expression: Node, source: Source, dialect: Dialect, end: int
) -> tuple[Node, str | None]:
    """The expression as any `adv` or `dis` after it leaves it, and the comment."""
    word = advantage_word(source, end)
    comment = read_comment(source, dialect, expression, end)
    if word is None:
        return expression, comment
    test = Test.HIGHEST if word[0] == "adv" else Test.LOWEST
    doubled = _with_two_d20s(expression, Modifier(Action.KEEP, Selector(test, 1)), dialect)
    if doubled is None:
        if not dialect.bot_commands:
            return expression, comment
        raise source.error(
            f"{word[0]!r} needs a roll that starts with 1d20 and does not keep yet. "
            "Put a # before a comment.",
            word.start(),
        )
    if not dialect.bot_commands:
        offer = source.rewritten(expression.start, end, canonical(Statement(doubled), dialect))
        raise source.error(
            f"{word[0]!r} changes the roll only in the avrae dialect. "
            f"Write {offer}, or put a # before a comment.",
            word.start(),
        )
    before, after = source.as_typed(source.ahead, word.start()), source.as_typed(word.end(), end)
    source.place = word.end()
    if second := advantage_word(source, end):
        raise source.error("Give adv or dis only once.", second.start())
    return doubled, f"{before.rstrip()} {after.lstrip(' #')}".strip() or None


def _with_two_d20s(node: Node, keep: Modifier, dialect: Dialect) -> Node | None:
    """`node` with a second die for its leading 1d20, or None if it does not start with one."""
    if isinstance(node, Chain):
        first = _with_two_d20s(node.first, keep, dialect)
        return first and attrs.evolve(node, first=first)
    if isinstance(node, Brackets | Labelled):
        inner = _with_two_d20s(node.inner, keep, dialect)
        return inner and attrs.evolve(node, inner=inner)
    if not isinstance(node, Dice) or (node.count, node.sides) != (1, 20):
        return None
    # Two keeps side by side would act as one.
    if node.modifiers and (not dialect.bot_commands or node.modifiers[0].action is Action.KEEP):
        return None
    return attrs.evolve(node, count=2, modifiers=(keep, *node.modifiers))
