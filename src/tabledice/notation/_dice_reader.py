"""Reading dice, from their letter to their last modifier."""

from __future__ import annotations

import re
from collections.abc import Callable

import attrs

from tabledice.notation._calls import FUNCTION, Scope
from tabledice.notation._chains import worked_out
from tabledice.notation._checks import NO_SIDES, check_dice
from tabledice.notation._dialects import Dialect
from tabledice.notation._modifiers import ModifierReader
from tabledice.notation._source import Source
from tabledice.notation._tree import (
    Brackets,
    Call,
    Dice,
    Faces,
    Node,
    Number,
)

NUMERAL = re.compile(r"[0-9]*\.[0-9]+|[0-9]+")
_NAMED_DIE = re.compile(r"[dwtкд] *([a-z])")
_DIE_LETTER = re.compile(r"[dwtкд](?= *(?:[0-9(%@]|\[\[|\?\{)|[fc]| +[fc](?![a-z]))")
_DIGIT_DICE = re.compile(r"dd([2-9]{2,6})(?![0-9.])")
_DIE_NAME = re.compile(r"(?:f\.[0-9]|00)(?![0-9]|\.[0-9])")
_DIFFICULTY = re.compile(r"dc *[0-9]")


@attrs.define
class DiceReader:
    """`amount` reads a literal, a variable or a bracket if one is next, and `call` a function."""

    source: Source
    dialect: Dialect
    scope: Scope
    amount: Callable[[], Node | None]
    call: Callable[[], Node]
    die_letter: str = ""

    def sees_die_after_call(self) -> bool:
        return self.sees_die_letter() and not (self.source.spaced and self.source.peek(_NAMED_DIE))

    def sees_dice(self) -> bool:
        """Whether dice with no count come next, and not a host's function such as dc()."""
        called = self.source.peek(FUNCTION)
        if called and called[1] in self.scope.functions:
            return False
        return bool(self.source.peek(_DIE_LETTER) or self.digit_dice())

    def digit_dice(self) -> re.Match[str] | None:
        return self.source.peek(_DIGIT_DICE) if self.dialect.digit_dice else None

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

    def dice(self, how_many: Node | None, start: int) -> Dice:
        source, dialect = self.source, self.dialect
        count = 1 if how_many is None else self.dice_amount(how_many, "number of dice")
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
        dice = attrs.evolve(dice, modifiers=self.modifiers(dice.faces).read())
        check_dice(dice, source, dialect)
        return dice

    def dice_amount(self, node: Node, what: str) -> int | Node:
        dialect = self.dialect
        if not dialect.computed_dice and not isinstance(node, Number):
            message = f"In the {dialect.name} dialect, the {what} cannot be worked out or rolled."
            raise self.source.error(message, node.start)
        if node.value is None:
            return node
        if dialect.rounds_dice and isinstance(node, Brackets | Call):
            return int(
                worked_out(self.source, node.start, dialect.functions["round"].apply, node.value)
            )
        if not isinstance(node.value, int):
            message = f"The {what} must be a whole number, not {node.value}."
            raise self.source.error(message, node.start)
        return node.value

    def modifiers(self, faces: range | None) -> ModifierReader:
        return ModifierReader(self.source, self.dialect, self.fixed_number, self.target, faces)

    def target(self) -> int | Node | None:
        """A bracket or a call to compare dice with: its number, unless dice decide that."""
        source = self.source
        if not self.dialect.computed_dice or self.sees_dice():
            return None
        node = self.call() if source.peek(FUNCTION) else self.amount()
        return node if node is None or node.value is None else self.whole(node)

    def fixed_number(self) -> int | None:
        """A whole number that no dice decide. Anything else is left unread."""
        source, before = self.source, self.source.place
        computed = self.dialect.computed_dice
        node = self.amount() if computed or source.peek(NUMERAL) else None
        if node is None or node.value is None:
            source.place = before
            return None
        return self.whole(node)

    def whole(self, node: Node) -> int:
        if not isinstance(node.value, int):
            raise self.source.error(f"Expected a whole number, not {node.value}.", node.start)
        return node.value
