"""The parser: one grammar, which a dialect's table widens or narrows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

import attrs

from tabledice._text.words import safe_text
from tabledice.errors import NotationError
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._calls import FUNCTION, Scope, read_call
from tabledice.notation._chains import ChainReader, negated, worked_out
from tabledice.notation._checks import check_group, check_retried
from tabledice.notation._comments import stray
from tabledice.notation._comparisons import check_count
from tabledice.notation._dialects import Dialect, LoneMember
from tabledice.notation._dice_reader import NUMERAL, DiceReader
from tabledice.notation._prefixes import read_prefix
from tabledice.notation._source import DEEPEST, Source
from tabledice.notation._tree import (
    SUM,
    Brackets,
    Call,
    Chain,
    Dice,
    Exact,
    Group,
    Labelled,
    Link,
    Node,
    Number,
    Retried,
    Visibility,
)

_SIGN = re.compile(r"[-+]")
_SIDES_LEFT_OUT = re.compile(r"d(?= *(?:$|[-+*/)]))")
_K_FOR_D = re.compile(r"k[0-9]")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_SOMETHING = "a number, dice such as 2d6, or a bracket"


class Parser:
    """Reads one expression from `source` and leaves the cursor after it."""

    def __init__(
        self, source: Source, dialect: Dialect, scope: Scope, visibility: Visibility
    ) -> None:
        self.source = source
        self.dialect = dialect
        self.scope = scope
        self.visibility = visibility
        self.depth = 0
        self.expression_start = 0
        self.chains = ChainReader(source, dialect, scope.variables)
        self.dice_reader = DiceReader(
            source, dialect, scope, self.amount, lambda: self.once(self.call)
        )
        # A bracket or a call may be tried as a modifier's number first. It is read only once.
        self.already_read: dict[int, tuple[Node, int]] = {}

    def expression(self) -> Node:
        outer, self.expression_start = self.expression_start, self.source.ahead
        node = self.chains.read(self.signed)
        self.expression_start = outer
        return self.count_after_constants(node)

    def count_after_constants(self, node: Node) -> Node:
        """Roll20 reads `3d6+1>5` as `{3d6+1}>5`."""
        if self.dialect.lone_member is not LoneMember.EACH_DIE or not self.source.sees(*"<>=≥≤"):
            return node
        if not isinstance(node, Chain) or node.level != SUM:
            return node
        return self.group(Group((node,), start=node.start))

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > DEEPEST:
            message = f"Brackets and powers may nest at most {DEEPEST} deep (the nesting limit)."
            raise self.source.error(message)
        yield
        self.depth -= 1

    def signed(self) -> Node:
        source = self.source
        start, negative = source.ahead, False
        doubled = source.text.endswith(("+", "-"), 0, source.place)
        while sign := source.match(_SIGN):
            negative ^= sign[0] == "-"
        node = self.labelled(self.term())
        if "**" in self.dialect.operators and source.sees("**"):
            place = source.ahead
            source.take("**")
            with self.nested():
                node = self.chains.chain(node, [Link("**", self.signed(), place)])
        if negative and node.value is None and not (doubled or self.dialect.negative_dice):
            raise source.error(
                f"What a minus sign before dice does in the {self.dialect.name} dialect is "
                "unconfirmed. Subtract them instead, as in 0-1d4.",
                start,
            )
        return negated(node, start) if negative else node

    def labelled(self, node: Node) -> Node:
        source, labels = self.source, []
        while found := source.match(_LABEL):
            labels += source.as_typed(*found.span(1)).split()
        if source.sees("[") and not source.sees("[["):
            raise source.error("This label has no closing ], or has a [ inside it.")
        if not labels:
            return node
        return Labelled(node, safe_text(" ".join(labels)), start=node.start, value=node.value)

    def term(self) -> Node:
        source, reader, start = self.source, self.dice_reader, self.source.ahead
        if reader.sees_dice():
            return self.dice(None, start)
        if self.dialect.group_brackets[0] == "{" and source.sees("{"):
            return self.group(self.bracketed_list("{", "}"))
        if source.peek(FUNCTION):
            call = self.once(self.call)
            return self.dice(call, start) if reader.sees_die_after_call() else call
        node = self.amount()
        if lone := source.peek(_SIDES_LEFT_OUT):
            raise source.error("Expected the number of sides, as in 2d6.", lone.end())
        if node is None:
            raise self.no_term()
        if reader.sees_die_letter():
            return self.dice(node, start)
        if isinstance(node, Number) and not reader.die_letter and source.peek(_K_FOR_D):
            offer = source.rewritten(source.ahead, source.ahead + 1, "d")
            raise source.error(f"k keeps dice, and there are none before it. Did you mean {offer}?")
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, Brackets) and self.dialect.group_brackets[0] == "(":
            group = self.group(Group((node.inner,), start=start))
            return group if group.modifiers else node
        if isinstance(node, Brackets) and self.dialect.rerolls_totals:
            retried = Retried(
                node.inner, self.dice_reader.modifiers(None).read(only_rerolls=True), start=start
            )
            check_retried(retried, source)
            return retried if retried.modifiers else node
        return node

    def once(self, read: Callable[[], Node]) -> Node:
        source, start = self.source, self.source.ahead
        if start not in self.already_read:
            self.already_read[start] = (read(), source.place)
        node, source.place = self.already_read[start]
        return node

    def no_term(self) -> NotationError:
        source, dialect = self.source, self.dialect
        if source.sees("@", "?{"):
            how = "no variables" if dialect.variable is None else "no variable spelled like this"
            return source.error(f"The {dialect.name} dialect has {how}.")
        if source.sees("{"):
            return source.error(f"The {dialect.name} dialect writes a group as (1d8,1d6).")
        if source.sees("<", ">") and source.text.endswith(("=", "<"), 0, source.place):
            return source.error("Comparisons are spelled == != < <= > and >=.", source.place - 1)
        if source.at_end and source.text.rstrip().endswith(tuple("+-*/%<>=≥≤")):
            return source.error(f"The text ends after an operator: expected {_SOMETHING}.")
        return source.expected(_SOMETHING)

    def amount(self) -> Node | None:
        """A literal, a variable or something in brackets."""
        source, start = self.source, self.source.ahead
        if numeral := source.match(NUMERAL):
            if len(numeral[0].replace(".", "")) > arithmetic.MOST_DIGITS:
                raise source.error(arithmetic.TOO_LONG, start)
            if numeral[0].isdigit():
                return _number(int(numeral[0]), start)
            return _number(worked_out(source, start, arithmetic.tidy, Fraction(numeral[0])), start)
        if source.sees("(", "[["):
            return self.once(self.brackets)
        value = self.scope.variables.read(source, self.dialect)
        return None if value is None else _number(value, start)

    def brackets(self) -> Node:
        source, start = self.source, self.source.ahead
        if source.sees("(") and self.dialect.group_brackets[0] == "(":
            group = self.bracketed_list("(", ")")
            if group.is_list:
                return group
            inner = group.members[0]
        else:
            opening, closing = ("(", ")") if source.sees("(") else ("[[", "]]")
            with self.nested():
                source.take(opening)
                if opening == "[[":
                    self.visibility = read_prefix(source, self.visibility)
                inner = self.expression()
            self.close(closing, start)
        return Brackets(inner, start=start, value=inner.value)

    def bracketed_list(self, opening: str, closing: str) -> Group:
        source, start = self.source, self.source.ahead
        may_trail = self.dialect.group_brackets[0] == "("
        members: list[Node] = []
        with self.nested():
            source.take(opening)
            is_list = may_trail and source.sees(closing)
            while not (is_list and may_trail and source.sees(closing)):
                members.append(self.expression())
                if not source.take(","):
                    break
                is_list = True
        self.close(closing, start)
        return Group(tuple(members), is_list=is_list, start=start)

    def close(self, closing: str, opened_at: int) -> None:
        source = self.source
        if source.take(closing):
            return
        if source.at_end:
            raise source.error(f"This bracket is never closed: expected {closing}.", opened_at)
        if source.sees(",") and closing == ")":
            raise source.error(f"The {self.dialect.name} dialect writes a group as {{1d8,1d6}}.")
        raise stray(source, self.dialect, f"an operator or {closing}")

    def call(self) -> Call:
        return read_call(
            self.source, self.dialect, self.scope, lambda: self.bracketed_list("(", ")").members
        )

    def dice(self, how_many: Node | None, start: int) -> Dice:
        dice = self.dice_reader.dice(how_many, start)
        check_count(dice, self.source, self.dialect, self.expression_start)
        return dice

    def group(self, group: Group) -> Group:
        group = attrs.evolve(group, modifiers=self.dice_reader.modifiers(None).read())
        check_group(group, self.source, self.dialect)
        check_count(group, self.source, self.dialect, self.expression_start)
        return group


def _number(value: Exact, start: int) -> Node:
    if value < 0:
        return negated(_number(-value, start), start)
    return Number(value, start=start, value=value)
