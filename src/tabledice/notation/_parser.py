"""The parser: one grammar, which a dialect's table widens or narrows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction

import attrs

from tabledice._text.words import safe_text
from tabledice.errors import InvalidValue, LimitExceeded, NotationError
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._calls import FUNCTION, Scope, read_call
from tabledice.notation._checks import NO_SIDES, check_dice, check_group, check_retried
from tabledice.notation._comments import stray
from tabledice.notation._comparisons import check_chain, check_count, check_test
from tabledice.notation._dialects import Dialect, LoneMember
from tabledice.notation._modifiers import ModifierReader
from tabledice.notation._prefixes import read_prefix
from tabledice.notation._source import DEEPEST, Source
from tabledice.notation._tree import (
    COMPARISON,
    LEVELS,
    PRODUCT,
    SUM,
    Brackets,
    Call,
    Chain,
    Dice,
    Exact,
    Faces,
    Group,
    Labelled,
    Link,
    Negative,
    Node,
    Number,
    Retried,
    Visibility,
    unbracketed,
)

_NUMERAL = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_OPERATOR = re.compile(r"\*\*|//|[<>=!]=|[-+*/%<>=≥≤≠]|x(?= *(?:[0-9.(@{]|\[\[|d[0-9]|[a-z]+\())")
_SPELLED = {"≥": ">=", "≤": "<=", "≠": "!="}
_SIGN = re.compile(r"[-+]")
_DIE_LETTER = re.compile(r"[dwtкд](?= *(?:[0-9(%@]|\[\[|\?\{)|[fc]| +[fc](?![a-z]))")
_DIGIT_DICE = re.compile(r"dd([2-9]{2,6})(?![0-9.])")
_DIE_NAME = re.compile(r"(?:f\.[0-9]|00)(?![0-9]|\.[0-9])")
_DIFFICULTY = re.compile(r"dc *[0-9]")
_NAMED_DIE = re.compile(r"[dwtкд] *([a-z])")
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
        self.die_letter = ""
        # A bracket or a call may be tried as a modifier's number first. It is read only once.
        self.already_read: dict[int, tuple[Node, int]] = {}

    def expression(self) -> Node:
        """Operands and operators are read flat, then gathered by precedence."""
        outer, self.expression_start = self.expression_start, self.source.ahead
        first = self.signed()
        links: list[Link] = []
        while (operator := self.operator()) is not None:
            links.append(Link(operator[0], self.signed(), operator[1]))
        self.expression_start = outer
        node = self.gathered(first, links, COMPARISON)
        return self.count_after_constants(node)

    def operator(self) -> tuple[str, int] | None:
        found, dialect = self.source.peek(_OPERATOR), self.dialect
        if found is None:
            return self.own_sign()
        name = _SPELLED.get(found[0], found[0])
        if name == "x" and dialect.x_multiplies:
            name = "*"
        elif name == "=" and "=" in dialect.conditions:
            name = "=="
        if name not in dialect.operators:
            return None
        self.source.place = found.end()
        return name, found.start()

    def own_sign(self) -> tuple[str, int] | None:
        """A variable such as "+3" or -1 needs no operator before it."""
        source, variables = self.source, self.scope.variables
        mention = variables.peek(source, self.dialect)
        if mention is None:
            return None
        if not mention.signed:
            variables.read(source, self.dialect)
            offer = source.rewritten(mention.start, mention.start, "+")
            message = f"This variable's value has no sign of its own. To add it, write {offer}."
            raise source.error(message, mention.start)
        return "+", mention.start

    def gathered(self, first: Node, links: list[Link], level: int) -> Node:
        if not links:
            return first
        runs: list[tuple[Link, list[Link]]] = [(Link("", first, first.start), [])]
        for link in links:
            if LEVELS[link.operator] == level:
                runs.append((link, []))
            else:
                runs[-1][1].append(link)
        head, *rest = [
            attrs.evolve(link, operand=self.gathered(link.operand, tighter, level + 1))
            for link, tighter in runs
        ]
        return self.chain(head.operand, rest) if rest else head.operand

    def chain(self, first: Node, links: list[Link]) -> Chain:
        if LEVELS[links[0].operator] == SUM:
            links = [_with_one_sign(link) for link in links]
        value = first.value
        for link in links:
            right = link.operand.value
            if right == 0 and LEVELS[link.operator] == PRODUCT:
                self.worked_out(link.start, self.dialect.operators[link.operator], 1, right)
            if value is None or right is None:
                value = None
            else:
                value = self.worked_out(
                    link.start, self.dialect.operators[link.operator], value, right
                )
        chain = Chain(first, tuple(links), start=first.start, value=value)
        check = check_test if chain.level == COMPARISON else check_chain
        check(chain, self.source, self.dialect)
        return chain

    def worked_out(self, place: int, function: Callable[..., Exact], *values: Exact) -> Exact:
        try:
            return arithmetic.tidy(function(*values))
        except (InvalidValue, LimitExceeded) as error:
            raise self.source.error(str(error), place) from None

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
                node = self.chain(node, [Link("**", self.signed(), place)])
        if negative and node.value is None and not (doubled or self.dialect.negative_dice):
            raise source.error(
                f"What a minus sign before dice does in the {self.dialect.name} dialect is "
                "unconfirmed. Subtract them instead, as in 0-1d4.",
                start,
            )
        return _negated(node, start) if negative else node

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
        source, start = self.source, self.source.ahead
        if self.sees_dice():
            return self.dice(1, start)
        if self.dialect.group_brackets[0] == "{" and source.sees("{"):
            return self.group(self.listed("{", "}"))
        if source.peek(FUNCTION):
            call = self.once(self.call)
            counts = self.sees_die_letter() and not (source.spaced and source.peek(_NAMED_DIE))
            return self.dice(self.dice_amount(call, "number of dice"), start) if counts else call
        node = self.amount()
        if lone := source.peek(_SIDES_LEFT_OUT):
            raise source.error("Expected the number of sides, as in 2d6.", lone.end())
        if node is None:
            raise self.no_term()
        if self.sees_die_letter():
            return self.dice(self.dice_amount(node, "number of dice"), start)
        if isinstance(node, Number) and not self.die_letter and source.peek(_K_FOR_D):
            offer = source.rewritten(source.ahead, source.ahead + 1, "d")
            raise source.error(f"k keeps dice, and there are none before it. Did you mean {offer}?")
        if isinstance(node, Group):
            return self.group(node)
        if isinstance(node, Brackets) and self.dialect.group_brackets[0] == "(":
            group = self.group(Group((node.inner,), start=start))
            return group if group.modifiers else node
        if isinstance(node, Brackets) and self.dialect.rerolls_totals:
            retried = Retried(node.inner, self.reader(None).read(only_rerolls=True), start=start)
            check_retried(retried, source)
            return retried if retried.modifiers else node
        return node

    def sees_dice(self) -> bool:
        """Whether dice with no count come next, and not a host's function such as dc()."""
        called = self.source.peek(FUNCTION)
        if called and called[1] in self.scope.functions:
            return False
        return bool(self.source.peek(_DIE_LETTER) or self.digit_dice())

    def digit_dice(self) -> re.Match[str] | None:
        return self.source.peek(_DIGIT_DICE) if self.dialect.digit_dice else None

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
        if numeral := source.match(_NUMERAL):
            if len(numeral[0].replace(".", "")) > arithmetic.MOST_DIGITS:
                raise source.error(arithmetic.TOO_LONG, start)
            return _number(self.worked_out(start, arithmetic.tidy, Fraction(numeral[0])), start)
        if source.sees("(", "[["):
            return self.once(self.brackets)
        value = self.scope.variables.read(source, self.dialect)
        return None if value is None else _number(value, start)

    def brackets(self) -> Node:
        source, start = self.source, self.source.ahead
        if source.sees("(") and self.dialect.group_brackets[0] == "(":
            group = self.listed("(", ")")
            if group.listed:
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

    def listed(self, opening: str, closing: str) -> Group:
        source, start = self.source, self.source.ahead
        may_trail = self.dialect.group_brackets[0] == "("
        members: list[Node] = []
        with self.nested():
            source.take(opening)
            listed = may_trail and source.sees(closing)
            while not (listed and may_trail and source.sees(closing)):
                members.append(self.expression())
                if not source.take(","):
                    break
                listed = True
        self.close(closing, start)
        return Group(tuple(members), listed=listed, start=start)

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
            self.source, self.dialect, self.scope, lambda: self.listed("(", ")").members
        )

    def sees_die_letter(self) -> bool:
        """Whether a die's letter follows the amount just read."""
        source = self.source
        letter = source.peek(_DIE_LETTER)
        if source.spaced and source.peek(_DIFFICULTY):
            return False
        if letter and source.spaced:
            # In `1d20+5 t6` and `1d20+5 DC 15`, nobody means five more dice.
            named = source.peek(_NAMED_DIE)
            return self.die_letter in ("", letter[0]) and (
                not named or named[1] in self.dialect.dice
            )
        return letter is not None or self.digit_dice() is not None

    def dice(self, count: int | Node, start: int) -> Dice:
        source, dialect = self.source, self.dialect
        letter = source.ahead
        self.die_letter = source.text[letter]
        digits = self.digit_dice()
        source.place = letter + 1
        named = source.peek(_DIE_NAME)
        kind = named[0] if named and named[0] in dialect.dice else source.text[source.ahead]
        sides: int | Faces | Node
        if digits:
            source.place = digits.end()
            faces = range(int("1" * len(digits[1])), int(digits[1]) + 1)
            sides = Faces(f"d{digits[1]}", faces, digits=tuple(map(int, digits[1])))
        elif kind in dialect.dice:
            source.take(kind)
            sides = dialect.dice[kind]
        elif (amount := self.amount()) is not None:
            sides = self.dice_amount(amount, "number of sides")
        else:
            unknown = (
                f"The {dialect.name} dialect has no die {source.quote(letter, source.ahead + 1)}."
            )
            raise source.error(dialect.refused.get("d" + kind, unknown), letter)
        if count == sides == 0:
            sides = NO_SIDES
        if isinstance(sides, int) and sides < 1:
            raise source.error(f"A die needs at least one side, not {sides}.", letter + 1)
        if isinstance(count, int) and count < 0:
            raise source.error(f"A negative number of dice ({count}) cannot be rolled.", start)
        dice = Dice(count, sides, start=start)
        dice = attrs.evolve(dice, modifiers=self.reader(dice.faces).read())
        check_dice(dice, source, dialect)
        check_count(dice, source, dialect, self.expression_start)
        return dice

    def dice_amount(self, node: Node, what: str) -> int | Node:
        dialect = self.dialect
        if not dialect.computed_dice and not isinstance(node, Number):
            message = f"In the {dialect.name} dialect, the {what} cannot be worked out or rolled."
            raise self.source.error(message, node.start)
        if node.value is None:
            return node
        if dialect.rounds_dice and isinstance(node, Brackets | Call):
            return int(self.worked_out(node.start, dialect.functions["round"].apply, node.value))
        if not isinstance(node.value, int):
            message = f"The {what} must be a whole number, not {node.value}."
            raise self.source.error(message, node.start)
        return node.value

    def group(self, group: Group) -> Group:
        group = attrs.evolve(group, modifiers=self.reader(None).read())
        check_group(group, self.source, self.dialect)
        check_count(group, self.source, self.dialect, self.expression_start)
        return group

    def reader(self, faces: range | None) -> ModifierReader:
        return ModifierReader(self.source, self.dialect, self.fixed_number, self.target, faces)

    def target(self) -> int | Node | None:
        """A bracket or a call to compare dice with: its number, unless dice decide that."""
        source = self.source
        if not self.dialect.computed_dice or self.sees_dice():
            return None
        node = self.once(self.call) if source.peek(FUNCTION) else self.amount()
        return node if node is None or node.value is None else self.whole(node)

    def fixed_number(self) -> int | None:
        """A whole number that no dice decide. Anything else is left unread."""
        source, before = self.source, self.source.place
        computed = self.dialect.computed_dice
        node = self.amount() if computed or source.peek(_NUMERAL) else None
        if node is None or node.value is None:
            source.place = before
            return None
        return self.whole(node)

    def whole(self, node: Node) -> int:
        if not isinstance(node.value, int):
            raise self.source.error(f"Expected a whole number, not {node.value}.", node.start)
        return node.value


def _number(value: Exact, start: int) -> Node:
    if value < 0:
        return _negated(_number(-value, start), start)
    return Number(value, start=start, value=value)


def _negated(node: Node, start: int) -> Node:
    if isinstance(twice := unbracketed(node), Negative):
        return Brackets(twice.inner, start=start, value=twice.inner.value)
    return Negative(node, start=start, value=None if node.value is None else -node.value)


def _with_one_sign(link: Link) -> Link:
    """`+ -2` as `- 2`."""
    operand = unbracketed(link.operand)
    if not isinstance(operand, Negative):
        return link
    return Link("+" if link.operator == "-" else "-", operand.inner, link.start)
