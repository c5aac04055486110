"""Reading the modifiers after dice or a group, by a dialect's table."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

import attrs

from tabledice.errors import NotationError
from tabledice.notation._dialects import (
    AVRAE,
    DEFAULT,
    FOUNDRY,
    ROLL20,
    TABLES,
    Dialect,
    Order,
    Spelling,
    Takes,
)
from tabledice.notation._printer import spelled
from tabledice.notation._selectors import selector_of
from tabledice.notation._source import Source
from tabledice.notation._tree import (
    ENDLESS,
    EXPLOSIONS,
    REROLLS,
    SELECTIONS,
    Action,
    Modifier,
    Node,
    Selector,
    Test,
)

MOST_MODIFIERS = 20
_WORD = re.compile(r"[^\W\d_]+|!+p?")
_SIGN = re.compile(r"<>|!=|[<>=]=?|[≥≤≠]")
_NOT_EQUAL = ("<>", "!=", "≠")
_CAP = re.compile(r"cap(?![a-z])")
_REROLL = re.compile(r"r[ro](?![a-z])")
_MORE_WORDS = re.compile(r" +[^\W\d_]{2,}\b(?! *[0-9<>=(])")
_INTEGER = re.compile(r"[0-9]{1,30}(?![0-9.]| *[dwtкд] *[0-9(%])")
_OPERAND = re.compile(r"[0-9.(@{]|\[\[|d[0-9]|[a-z]+\(")
_ARGUMENT = re.compile(r" *[0-9<>=≥≤]")
_TOUCHING_ARGUMENT = re.compile(r"[0-9<>=≥≤]")
_JOINED_WORD = re.compile(r"[a-z]+['’&][a-z]|[a-z]-(?!df)[a-z]{2,}\b(?!\()")  # K'thar, x-ray
_MORE_DICE = re.compile(r"[dwtкд] *[0-9(%]|df")
_DICE_AFTER_NOT_EQUAL = re.compile(r"!= *[0-9]* *[dwtкд][0-9]")
_STRAY_CAP = "A cap goes straight after !, !!, !p or rr, as in 3d6!cap2."
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 100)


@cache
def _names(dialect: Dialect, after_space: bool) -> re.Pattern[str]:
    names = [name for name, s in dialect.modifiers.items() if s.after_space or not after_space]
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))


def _all_names(word: str, dialect: Dialect, after_space: bool) -> bool:
    """Whether `word` is a run of this dialect's names, and not one name from another's."""
    if word not in dialect.modifiers and any(word in other.modifiers for other in TABLES.values()):
        return False
    if dialect.caps_each_die and not after_space:
        word = word.removesuffix("cap")
    return "".join(_names(dialect, after_space).findall(word)) == word


@attrs.define
class ModifierReader:
    """Reads modifiers. `number` reads a fixed whole number, and `computed` a bracket or a
    function, which may hold dice. Each gives None and stays put if there is none."""

    source: Source
    dialect: Dialect
    number: Callable[[], int | None]
    computed: Callable[[], int | Node | None]
    faces: range | None = None
    earlier: list[Modifier] = attrs.Factory(list)

    def read(self, *, only_rerolls: bool = False) -> tuple[Modifier, ...]:
        modifiers = self.earlier
        while (not only_rerolls or self.source.peek(_REROLL)) and (modifier := self._next()):
            modifiers.append(self._capped(modifier))
            if len(modifiers) > MOST_MODIFIERS:
                message = (
                    f"At most {MOST_MODIFIERS} modifiers may follow dice (the modifier limit)."
                )
                raise self.source.error(message, modifier.start)
        return tuple(modifiers)

    def _capped(self, modifier: Modifier) -> Modifier:
        """`modifier` with the cap on each die that follows it, if one does."""
        source = self.source
        cap = source.peek(_CAP) if self.dialect.caps_each_die else None
        if cap is None or source.spaced:
            return modifier
        if modifier.action not in ENDLESS:
            raise source.error(_STRAY_CAP)
        source.place = cap.end()
        times = self.number()
        if times is None or times < 1:
            raise source.error("A cap is a whole number of 1 or more, as in 3d6!cap2.", cap.start())
        return attrs.evolve(modifier, times=times, end=source.place)

    def _next(self) -> Modifier | None:
        source, dialect = self.source, self.dialect
        before, start, spaced = source.place, source.ahead, source.spaced
        word = source.peek(_WORD)
        if word is None or word[0].isnumeric():
            return self._bare_count()
        if source.sees("!=") and self._not_equal(spaced):
            return None
        if word[0] == "x" and dialect.x_multiplies and self._multiplies(word.end()):
            return None
        # After a space, letters are as likely to begin a comment.
        loose = spaced and word[0][0] != "!"
        if loose and source.peek(_JOINED_WORD):
            return None
        name = source.peek(_names(dialect, loose))
        if name is None or not _all_names(word[0], dialect, loose):
            if loose and (word[0] in dialect.modifiers or not looks_like_modifier(source, word)):
                return None
            raise self._unknown(word)
        spelling = dialect.modifiers[name[0]]
        if loose and word[0] in ("even", "odd") and _MORE_WORDS.match(source.text, word.end()):
            return None
        source.place = name.end()
        modifier = self._arguments(spelling, start)
        if name[0] == word[0]:
            has_argument = _ARGUMENT.match(source.text, word.end())
            meant = has_argument or (modifier and (name[0] != "d" or modifier.end > word.end()))
        else:
            # Names in a row can spell a word, as in "rod 2", so their number must touch them.
            meant = modifier and _TOUCHING_ARGUMENT.match(source.text, word.end())
        if loose and not meant:
            source.place = before
            return None
        if modifier is None:
            raise self._incomplete(name[0], spelling)
        if spelling.only_on:
            self._check_call(modifier, spelling.only_on.faces)
        self._check_spelling(modifier, word, name[0], spaced)
        return modifier

    def _check_call(self, modifier: Modifier, sides: range) -> None:
        calls = [Selector(Test.EQUAL, side) for side in sides]
        if self.faces != sides or modifier.selector not in calls:
            message = "c calls a coin: 3dcc1 counts heads, and 3dcc0 counts tails."
            raise self.source.error(message, modifier.start)

    def _not_equal(self, spaced: bool) -> bool:
        """Whether the `!=` ahead compares totals, rather than exploding on a face."""
        if reason := self.dialect.refused.get("!="):
            raise self.source.error(reason)
        if "!=" not in self.dialect.operators:
            return False
        if "!" in self.dialect.modifiers and (spaced or self.source.peek(_DICE_AFTER_NOT_EQUAL)):
            raise self.source.error(
                "Explode, or not equal? Write 1d6!3 to explode on a 3, "
                "or (1d6)!=3 to test the total."
            )
        return "!" not in self.dialect.modifiers

    def _multiplies(self, after: int) -> bool:
        """Whether the `x` ahead is a times sign. Before a face of the die it might not be."""
        source = self.source
        before, start = source.place, source.ahead
        source.place = after
        operand = source.peek(_OPERAND)
        factor = self.number() if source.peek(_INTEGER) or source.sees("@") else None
        end, source.place = source.place, before
        if factor is not None and self.faces is not None and factor in self.faces:
            if _SIGN.match(source.text, end):
                raise source.error(
                    "Times, or Foundry's cap on a pool's explosions? "
                    f"Write {source.rewritten(start, end, f'*{factor}')} to multiply."
                )
            raise source.error(
                f"Times {factor}, or explode on {factor}? "
                f"Write {source.rewritten(start, end, f'*{factor}')} to multiply, "
                f"or {source.rewritten(before, end, f'!{factor}')} to explode."
            )
        return operand is not None

    def _bare_count(self) -> Modifier | None:
        source = self.source
        before, start = source.place, source.ahead
        if not self.dialect.bare_counts or source.sees(*_NOT_EQUAL):
            return None
        if (test := self._sign()) is None:
            return None
        # Where totals can be compared, 1d20>(1d20) compares them.
        selector = self._target(test, may_compute=">" not in self.dialect.operators)
        if selector is None or source.peek(_MORE_DICE):
            source.place = before
            return None
        return Modifier(Action.SUCCESSES, selector, start=start, end=source.place, bare=True)

    def _arguments(self, spelling: Spelling, start: int) -> Modifier | None:
        """The modifier whose name was just read, or None if what it needs is missing."""
        selector, number = None, None
        if spelling.takes is Takes.NOTHING:
            selector = Selector(spelling.test) if spelling.test else None
        elif spelling.takes is Takes.NUMBER:
            number = self.number()
            if spelling.test and (number is not None or spelling.optional):
                selector, number = Selector(spelling.test, 1 if number is None else number), None
        else:
            number = self.number()
            if number is None or spelling.takes is not Takes.CONDITION:
                selector = self._condition()
            if (
                number is not None
                and not selector
                and spelling.takes is not Takes.SIZE_AND_CONDITION
            ):
                selector, number = Selector(Test.EQUAL, number), None
        if selector is None and number is None and not spelling.optional:
            return None
        return Modifier(spelling.action, selector, number, start, self.source.place)

    def _condition(self) -> Selector | None:
        source = self.source
        # !!=3 compounds on a 3, and 1d6!≠3 tests the total.
        exploding = source.text.endswith(("!", "!p") if source.sees("≠") else "!", 0, source.place)
        if exploding and source.sees("!=", "≠"):
            return None
        if (test := self._sign()) is None:
            return None
        selector = self._target(test, may_compute=True)
        if selector and test is Test.NOT_EQUAL and _MORE_DICE.match(source.text, source.place):
            raise source.error("Put a rolled target in brackets, as in 3d6cs!=(1d6).")
        if selector is None:
            rolled = ", or dice in brackets" if self.dialect.computed_dice else ""
            raise source.expected(f"a whole number to compare each die with{rolled}")
        return selector

    def _sign(self) -> Test | None:
        source, conditions = self.source, self.dialect.conditions
        sign = source.peek(_SIGN)
        if sign is None:
            return None
        if sign[0] not in conditions:
            signs = ", ".join(sign for sign in conditions if sign.isascii())
            inclusive = conditions[">"] is Test.AT_LEAST
            raise source.error(
                f"The {self.dialect.name} dialect picks dice with {signs} or a number, "
                f"not with {source.quote(*sign.span())}. "
                f"There, >4 means {'4 or more' if inclusive else '5 or more'}."
            )
        source.place = sign.end()
        return conditions[sign[0]]

    def _target(self, test: Test, *, may_compute: bool) -> Selector | None:
        negative = self.dialect.negative_conditions and self.source.take("-")
        target: int | Node | None = self.number()
        if target is None and may_compute and not negative:
            target = self.computed()
        if isinstance(target, int):
            return Selector(test, -target if negative else target)
        return None if target is None else Selector(test, rolled=target)

    def _check_spelling(
        self, modifier: Modifier, word: re.Match[str], name: str, spaced: bool
    ) -> None:
        source, start, end = self.source, modifier.start, modifier.end
        numbered = _OPERAND.match(source.text, word.end()) or _SIGN.match(source.text, word.end())
        if name != word[0] and numbered and not self.dialect.joined_names:
            filled = modifier
            if self.faces:
                filled = attrs.evolve(modifier, selector=selector_of(modifier, self.faces))
            whole = spelled(filled, self.dialect) or name
            raise source.error(
                f"The {self.dialect.name} dialect loses the number after a run of names such as "
                f"{source.quote(*word.span())}. Write {source.rewritten(start, end, whole)}.",
                start,
            )
        amount = modifier.selector.number if modifier.selector else None
        if spaced and name == "d" and modifier.action in SELECTIONS and amount in _DIE_SIZES:
            raise source.error(
                f"Another die, or drop {amount}? "
                f"Write {source.rewritten(start, end, f'+ 1d{amount}')} to add a die, "
                f"or {source.rewritten(start, end, f'dl{amount}')} to drop dice.",
                start,
            )

    def _incomplete(self, name: str, spelling: Spelling) -> NotationError:
        examples = f"{name}1" if spelling.takes is Takes.NUMBER else f"{name}1 or {name}>4"
        return self.source.expected(f"a fixed whole number after {name!r}, as in {examples}")

    def _unknown(self, word: re.Match[str]) -> NotationError:
        """The error for a word that is no modifier here, with what this dialect would say."""
        source, dialect = self.source, self.dialect
        start = word.start()
        foreign = list(self._readings(word))
        if word[0] == "r" and foreign:
            meant = foreign[0][1]
            rest = source.as_typed(word.end(), meant.end)
            if not rest and not dialect.modifiers["ro"].optional:
                rest = "1"
            return source.error(
                "Reroll once, or until it stops? "
                f"Write {source.rewritten(start, meant.end, 'ro' + rest)} for once, "
                f"or {source.rewritten(start, meant.end, 'rr' + rest)} for until it stops.",
                start,
            )
        if foreign:
            return source.error(self._translation(*foreign[0]), start)
        if word[0] == "cap" and dialect.caps_each_die:
            return source.error(_STRAY_CAP, start)
        near = [name for name in dialect.modifiers if name[0] == word[0][0]]
        near.sort(key=lambda name: abs(len(name) - len(word[0])))
        advice = f"Did you mean {' or '.join(near[:2])}?" if near else ""
        advice = advice or f"The modifiers are {' '.join(dialect.modifiers)}."
        return source.error(
            f"Unknown modifier {source.quote(*word.span())}. {advice} A comment goes after a #.",
            start,
        )

    def _readings(self, word: re.Match[str]) -> Iterator[tuple[Dialect, Modifier]]:
        """What `word` and its arguments mean in each dialect that knows it."""
        for other in (ROLL20, FOUNDRY, AVRAE, DEFAULT):
            if word[0] in other.modifiers and not other.modifiers[word[0]].only_on:
                self.source.place = word.end()
                reader = attrs.evolve(self, dialect=other)
                try:
                    modifier = reader._arguments(other.modifiers[word[0]], word.start())
                except NotationError:
                    continue
                if modifier:
                    yield other, modifier

    def _translation(self, other: Dialect, modifier: Modifier) -> str:
        source, dialect = self.source, self.dialect
        start, end = modifier.start, modifier.end
        fault = f"{source.quote(start, end)} is a spelling of the {other.name} dialect."
        if modifier.action is Action.EXPLODE_ONCE and dialect.caps_each_die:
            modifier = attrs.evolve(modifier, action=Action.EXPLODE, times=1)
        ours = spelled(modifier, dialect)
        if ours is None and self.faces and modifier.selector is None:
            filled = attrs.evolve(modifier, selector=selector_of(modifier, self.faces))
            ours = spelled(filled, dialect)
        if ours is None:
            known = any(s.action is modifier.action for s in dialect.modifiers.values())
            lack = "way to say that" if known else modifier.action.value
            return f"{fault} The {dialect.name} dialect has no {lack}."
        if (
            dialect.order is Order.TWO_PHASES
            and modifier.action in EXPLOSIONS | REROLLS
            and any(m.action in SELECTIONS for m in self.earlier)
        ):
            return f"{fault} The {dialect.name} dialect cannot do that after keeping or dropping."
        times = ""
        if source.text[start] == "x" and source.text[start + 1 : end].strip().isdecimal():
            times = f" To multiply, write {source.rewritten(start, start + 1, '*')}."
        offer = source.rewritten(start, end, ours)
        return f"{fault} In the {dialect.name} dialect, write {offer}.{times}"


def looks_like_modifier(source: Source, word: re.Match[str]) -> bool:
    """Whether `word` is some dialect's modifier, used as one rather than as the start of prose."""
    numbered = _ARGUMENT.match(source.text, word.end())
    return not source.peek(_JOINED_WORD) and any(
        word[0] in dialect.modifiers
        and dialect.modifiers[word[0]].after_space
        and (numbered or (len(word[0]) <= 2 and dialect.modifiers[word[0]].optional))
        for dialect in TABLES.values()
    )
