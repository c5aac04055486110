"""How parsed notation is told as terms: in its own spelling, without the compiler's own steps."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial

from tabledice._dice.modifiers import Wrapper
from tabledice._explain import after, formula, name_of, revalued
from tabledice._rolls.terms import (
    Part,
    Teller,
    Telling,
    Term,
    TermKind,
    Terms,
    adds_up,
    new_term,
    tell,
)
from tabledice._text.words import value_text
from tabledice.notation._dialects import Dialect
from tabledice.notation._groups import opens
from tabledice.notation._operations import Operation
from tabledice.notation._printer import modifiers_text, node_text
from tabledice.notation._tree import (
    COUNTS,
    Action,
    Call,
    Dice,
    Group,
    Labelled,
    Node,
    does,
    unbracketed,
    unwrapped,
)

_NOT_A_SUM = COUNTS | {Action.FAILURES, Action.MARGIN}


class Spelling:
    """The node that each mechanic was compiled from, and which give a count, sides or a target."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.nodes: dict[object, Node] = {}
        self.inputs: set[object] = set()

    @cached_property
    def tellers(self) -> dict[object, Teller]:
        found = {mechanic: self._teller(node) for mechanic, node in self.nodes.items()}
        return {mechanic: teller for mechanic, teller in found.items() if teller}

    def _teller(self, node: Node) -> Teller | None:
        if node.value is not None:
            number = self._number(node)
            return lambda *_: number
        if isinstance(node, Dice):
            return partial(self._dice, node_text(node, self.dialect), not does(node, _NOT_A_SUM))
        if isinstance(node, Group) and node.modifiers:
            return partial(self._group, node)
        if isinstance(node, Call) and node.hosted:
            return partial(_hosted, node.function)
        if isinstance(node, Call) and self.dialect.functions[node.function].apply in (min, max):
            return partial(self._extreme, node.function)
        return None

    def _number(self, node: Node) -> Term:
        labels, inner = [], unbracketed(node)
        while isinstance(inner, Labelled):
            labels.append(inner.label)
            inner = unbracketed(inner.inner)
        text = node_text(inner, self.dialect)
        return new_term("constant", node.value, text, label=": ".join(labels) or None)

    def _dice(self, text: str, is_sum: bool, _: object, part: Part, telling: Telling) -> Term:
        terms: Terms = ()
        if part.first_part == part.end_part:
            dice = telling.thrown(part)
        else:
            inputs = [found for found in self._found(part, telling) if self._is_input(found)]
            terms, dice = telling.split(part, inputs)
        kind: TermKind = "dice" if is_sum and adds_up(dice, part.value) else "reading"
        return new_term(kind, part.value, text, terms, dice)

    def _group(self, group: Group, _: object, part: Part, telling: Telling) -> Term:
        found = list(self._found(part, telling))
        inputs = [inside for inside in found if self._is_input(inside)]
        if len(inputs) == len(found):
            is_sum = not does(group, _NOT_A_SUM)
            return self._dice(node_text(group, self.dialect), is_sum, None, part, telling)
        members = telling.members(part, found, inputs)
        text = modifiers_text(group.modifiers, self.dialect)
        # Avrae's modifiers reach the members of a set within a set.
        while opens(group, self.dialect) and isinstance(
            inner := unwrapped(group.members[0]), Group
        ):
            group = inner
            text = ", ".join(filter(None, [modifiers_text(inner.modifiers, self.dialect), text]))
        return after(inputs, new_term("pool", part.value, text, members), telling)

    def _extreme(self, name: str, _: object, part: Part, telling: Telling) -> Term:
        arguments = telling.members(part, list(self._found(part, telling)))
        return new_term("function", part.value, name, arguments)

    def _is_input(self, part: Part) -> bool:
        return part.mechanic in self.inputs

    def _found(self, whole: Part, telling: Telling) -> Iterator[Part]:
        """The outermost parts that stand for something that was written."""
        for part in telling.parts(whole):
            mechanic = part.mechanic
            while isinstance(mechanic, Wrapper) and mechanic not in self.nodes:
                mechanic = mechanic._inner
            if mechanic in self.nodes or mechanic in self.inputs:
                yield part
            else:
                yield from self._found(part, telling)


def _hosted(name: str, _: object, part: Part, telling: Telling) -> Term:
    arguments, result = telling.terms(part)
    if result.kind == "constant":
        return new_term("function", part.value, name, arguments.terms)
    call = f"{name}({', '.join([value_text(argument.value) for argument in arguments.terms])})"
    rolled = [argument for argument in arguments.terms if argument.kind != "constant"]
    # The host's mechanic stands inside the check that it gives a number.
    return new_term("procedure", part.value, call, (*rolled, *result.terms))


@tell.register(Operation)
def _operation(operation: Operation, part: Part, telling: Telling) -> Term:
    if operation._symbol:
        return formula(operation, part, telling)
    terms = telling.terms(part)
    # A step that nobody wrote, such as a dialect's rounding, is told only if it changed something.
    if not operation._name and terms[0].value == part.value:
        return revalued(terms[0], part.value)
    name = operation._name or name_of(operation._function, "map")
    return new_term("function", part.value, name, terms)
