"""Reading operators, and gathering their operands by precedence."""

from __future__ import annotations

import re
from collections.abc import Callable

import attrs

from tabledice.errors import InvalidValue, LimitExceeded
from tabledice.notation import _arithmetic as arithmetic
from tabledice.notation._comparisons import check_chain, check_test
from tabledice.notation._dialects import Dialect
from tabledice.notation._source import Source
from tabledice.notation._tree import (
    COMPARISON,
    LEVELS,
    PRODUCT,
    SUM,
    Brackets,
    Chain,
    Exact,
    Link,
    Negative,
    Node,
    unbracketed,
)
from tabledice.notation._variables import Variables

_OPERATOR = re.compile(r"\*\*|//|[<>=!]=|[-+*/%<>=≥≤≠]|x(?= *(?:[0-9.(@{]|\[\[|d[0-9]|[a-z]+\())")
_SPELLED = {"≥": ">=", "≤": "<=", "≠": "!="}


@attrs.frozen
class ChainReader:
    source: Source
    dialect: Dialect
    variables: Variables

    def read(self, operand: Callable[[], Node]) -> Node:
        """Operands and operators are read flat, then gathered by precedence."""
        first = operand()
        links: list[Link] = []
        while (operator := self.operator()) is not None:
            links.append(Link(operator[0], operand(), operator[1]))
        return self.gathered(first, links, COMPARISON)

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
        source, variables = self.source, self.variables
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
            if tighter
            else link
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
                worked_out(self.source, link.start, self.dialect.operators[link.operator], 1, right)
            if value is None or right is None:
                value = None
            else:
                value = worked_out(
                    self.source, link.start, self.dialect.operators[link.operator], value, right
                )
        chain = Chain(first, tuple(links), start=first.start, value=value)
        check = check_test if chain.level == COMPARISON else check_chain
        check(chain, self.source, self.dialect)
        return chain


def worked_out(source: Source, place: int, function: Callable[..., Exact], *values: Exact) -> Exact:
    try:
        return arithmetic.tidy(function(*values))
    except (InvalidValue, LimitExceeded) as error:
        raise source.error(str(error), place) from None


def negated(node: Node, start: int) -> Node:
    if isinstance(twice := unbracketed(node), Negative):
        return Brackets(twice.inner, start=start, value=twice.inner.value)
    return Negative(node, start=start, value=None if node.value is None else -node.value)


def _with_one_sign(link: Link) -> Link:
    """`+ -2` as `- 2`."""
    operand = unbracketed(link.operand)
    if not isinstance(operand, Negative):
        return link
    return Link("+" if link.operator == "-" else "-", operand.inner, link.start)
