"""Term, and the walk that makes terms from the notes that a tray took.

Nothing is rolled or called again, so a term can only say what happened. `explain.py` says how each
kind of mechanic is told.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, singledispatch
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, TypeAlias

import attrs

from tabledice._rolls.rolled import RolledDie, worth
from tabledice._rolls.tray import Tray
from tabledice._text.words import counted
from tabledice._values.plain import is_number, number_text

TermKind = Literal[
    "constant",
    "operator",
    "group",
    "dice",
    "reading",
    "pick",
    "pool",
    "function",
    "together",
    "reroll",
    "procedure",
    "loop",
    "choice",
]
Terms: TypeAlias = "tuple[Term, ...]"

# How tightly each operator binds. A minus with nothing before it binds as SIGN.
COMPARISON, SUM, PRODUCT, SIGN, POWER = range(5)
LEVELS = {
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON),
    **dict.fromkeys(("+", "-"), SUM),
    **dict.fromkeys(("*", "/", "//", "%"), PRODUCT),
    "**": POWER,
}
ROUNDINGS = frozenset({"ceil", "floor", "round", "trunc"})
# Whatever is nested deeper is one term, so that printing and JSON need little recursion.
DEEPEST = 40


@attrs.frozen(kw_only=True)
class Term:
    """One part of a roll as it was written, with the value that it came to.

    `text` is its name or its notation, `terms` are its parts, and `dice` are those that it threw
    itself, not those of its parts. docs/rolls.md says how each kind gets its value.
    """

    kind: TermKind
    value: Any
    text: str = ""
    label: str | None = None
    terms: tuple[Term, ...] = ()
    dice: tuple[RolledDie, ...] = ()


class _Unfrozen(Term):
    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


def new_term(
    kind: TermKind,
    value: object,
    text: str = "",
    terms: Terms = (),
    dice: tuple[RolledDie, ...] = (),
    label: str | None = None,
) -> Term:
    """`Term(...)` in a third of the time, which a frozen class spends on getting past itself."""
    term: Any = object.__new__(_Unfrozen)
    term.kind, term.value, term.text = kind, value, text
    term.terms, term.dice, term.label = terms, dice, label
    term.__class__ = Term
    return term  # type: ignore[no-any-return]


OPERATORS = {symbol: new_term("operator", symbol, symbol) for symbol in LEVELS}


class Part(NamedTuple):
    """A tray's `RolledPart`, with names. Its dice run from `start` to `stop` in the record."""

    mechanic: Any
    value: Any
    label: str | None
    start: int
    first_part: int
    stop: int
    end_part: int


Teller: TypeAlias = "Callable[[Any, Part, Telling], Term]"


@singledispatch
def tell(mechanic: Any, part: Part, telling: Telling) -> Term:
    """The term for one roll of a mechanic. Unless its class says more, it is made of its parts."""
    terms, dice = telling.split(part, telling.parts(part))
    if terms or not dice:
        name = type(mechanic).__name__.strip("_").lower()
        return new_term("function", part.value, name, terms, dice)
    return new_term("reading", part.value, dice_name(dice), (), dice)


_teller_of: Callable[[type], Teller] = cache(tell.dispatch)
_NO_TELLERS: Mapping[Any, Teller] = {}


class Telling:
    """Reads one tray's notes. `tellers` are for single mechanics, and come before their class's."""

    __slots__ = ("_depth", "_dice", "_labels", "tellers", "tray")

    def __init__(self, tray: Tray, dice: tuple[RolledDie, ...]) -> None:
        self.tray = tray
        self.tellers = _NO_TELLERS
        self._dice = dice
        self._depth = 0
        self._labels: Sequence[str | None] = ()

    def term(self, part: Part, inner: object = None) -> Term:
        """The term of a part, or of the mechanic inside it whose value it only passed on."""
        mechanic = part.mechanic if inner is None else inner
        if self._depth == DEEPEST:
            return new_term("reading", part.value, "...", (), self.thrown(part))
        self._depth += 1
        term = (self.tellers.get(mechanic) or _teller_of(type(mechanic)))(mechanic, part, self)
        self._depth -= 1
        return labelled(term, part.label) if part.label and inner is None else term

    def terms(self, part: Part) -> Terms:
        return tuple([self.term(inside) for inside in self.parts(part)])

    def thrown(self, part: Part) -> tuple[RolledDie, ...]:
        return self._dice[part.start : part.stop]

    def parts(self, part: Part) -> list[Part]:
        """What was noted while this part was rolled, without what was noted within those."""
        noted, last = self.tray.parts, part.end_part - 1
        parts = []
        while last >= part.first_part:
            parts.append(inside := tuple.__new__(Part, noted[last]))
            last = inside.first_part - 1
        parts.reverse()
        return parts

    def split(self, whole: Part, parts: Sequence[Part]) -> tuple[Terms, tuple[RolledDie, ...]]:
        """The terms of these parts, and the dice of the whole that were thrown outside them."""
        if not parts:
            return (), self.thrown(whole)
        dice = [self._dice[place] for gap in _gaps(whole, parts) for place in gap]
        return tuple([self.term(part) for part in parts]), tuple(dice)

    def members(self, whole: Part, parts: Sequence[Part], but: Sequence[Part] = ()) -> Terms:
        """The terms of these parts, with a term for each die that was thrown outside them."""
        terms: list[Term] = []
        left_out = {part.end_part for part in but}
        for gap, part in zip_longest(_gaps(whole, parts), parts):
            for place in gap:
                die = self._dice[place]
                label = self._own_labels()[place] if die.label else None
                terms.append(new_term("dice", worth(die), dice_name([die]), (), (die,), label))
            if part is not None and part.end_part not in left_out:
                terms.append(self.term(part))
        return tuple(terms)

    def _own_labels(self) -> Sequence[str | None]:
        """Each die's label, without those of the mechanics around it."""
        if not self._labels:
            self._labels = [die._label for die, faces, _, _ in self.tray.throws for _ in faces]
        return self._labels


def _gaps(whole: Part, parts: Sequence[Part]) -> Iterator[range]:
    starts = [whole.start, *(part.stop for part in parts)]
    return map(range, starts, [*(part.start for part in parts), whole.stop])


def terms_of(mechanic: object, value: object, tray: Tray, dice: tuple[RolledDie, ...]) -> Terms:
    note = (mechanic, value, None, 0, 0, tray.thrown, len(tray.parts))
    whole = Telling(tray, dice).term(tuple.__new__(Part, note))
    return whole.terms if whole.kind == "group" and whole.label is None else (whole,)


def labelled(term: Term, label: str) -> Term:
    label = f"{label}: {term.label}" if term.label else label
    return new_term(term.kind, term.value, term.text, term.terms, term.dice, label)


def adds_up(dice: Sequence[RolledDie], value: object) -> bool:
    """Whether the kept dice sum to `value`. Dice that were all set aside later still did."""
    kept = [worth(die) for die in dice if die.kept]
    return not kept or not all(map(is_number, kept)) or sum(kept) == value


def die_name(die: RolledDie) -> str:
    """`d6`, `dF`, `coin`, `card` or `pick`."""
    return _name(die.kind, die.sides)


@lru_cache(maxsize=64)
def _name(kind: str, sides: int) -> str:
    if kind in ("coin", "card", "pick"):
        return kind
    return "dF" if kind == "fate" else f"d{number_text(sides)}"


def dice_name(dice: Sequence[RolledDie]) -> str:
    """`4d6`, `2 cards` or `{2d6, 1d8}`, without the dice that rerolls and explosions brought."""
    counts: dict[str, int] = {}
    for die in dice:
        name = die_name(die)
        counts[name] = counts.get(name, 0) + (not (die.rerolled or die.exploded))
    names = [
        f"{max(count, 1)}{name}" if name[0] == "d" else counted(max(count, 1), name)
        for name, count in counts.items()
    ]
    return names[0] if len(names) == 1 else f"{{{', '.join(names)}}}" if names else "no dice"


def level_of(terms: Terms) -> int:
    """How tightly the operators among these terms bind. They all bind alike."""
    return SIGN if terms[0].kind == "operator" else LEVELS[terms[1].text]


def subtotals(terms: Terms) -> dict[str, Any]:
    """What each label adds to a sum. A label that also stands where it is not added has none."""
    totals: dict[str, Any] = {}
    if not _has_a_label(terms):
        return totals
    unclear: set[str | None] = set()
    for times, term in _addends(terms, 1):
        label = _scaled_label(term)
        if label is not None and is_number(term.value):
            totals[label] = totals.get(label, 0) + times * term.value
        else:
            unclear.update(part.label for part in walk((term,)))
    return {
        label: int(total) if type(total) is Fraction and total.denominator == 1 else total
        for label, total in totals.items()
        if label not in unclear
    }


def _has_a_label(terms: Terms) -> bool:
    return any(term.label or (term.terms and _has_a_label(term.terms)) for term in terms)


def _addends(terms: Terms, times: Any) -> Iterator[tuple[Any, Term]]:
    """The terms that are added up, each with the number that it is multiplied by."""
    for factor, term in _multiplied(terms):
        if term.kind == "group" and term.label is None and _multiplied(term.terms):
            yield from _addends(term.terms, times * factor)
        else:
            yield times * factor, term


def _multiplied(terms: Terms) -> list[tuple[Any, Term]]:
    """`a - b` as 1 times `a` and -1 times `b`, or `a / 2` as half of `a`. Otherwise nothing."""
    if len(terms) < 2:
        return [(1, term) for term in terms]
    level = level_of(terms)
    if level == SIGN:
        return [(-1, terms[1])]
    symbols = ["*" if level == PRODUCT else "+", *[term.text for term in terms[1::2]]]
    operands = list(zip(symbols, terms[::2], strict=True))
    if level == SUM:
        return [(1 if symbol == "+" else -1, term) for symbol, term in operands]
    factor: Any = 1
    rolled = []
    for symbol, term in operands:
        if symbol in ("*", "/") and _is_plain_number(term):
            factor *= term.value if symbol == "*" else Fraction(1) / term.value
        else:
            rolled.append((symbol, term))
    return [(factor, rolled[0][1])] if [symbol for symbol, _ in rolled] == ["*"] else []


def _is_plain_number(term: Term) -> bool:
    return term.kind == "constant" and not term.label and is_number(term.value)


def _scaled_label(term: Term) -> str | None:
    """Its label, or that of the one thing that it rounds, or scales by plain numbers."""
    is_product = term.kind == "group" and level_of(term.terms) == PRODUCT
    if term.label is None and (is_product or (term.kind == "function" and term.text in ROUNDINGS)):
        factors = [part for part in term.terms[::2] if not _is_plain_number(part)]
        return _scaled_label(factors[0]) if len(factors) == 1 else None
    return term.label


def walk(terms: Terms) -> list[Term]:
    """Every term, at any depth."""
    found = list(terms)
    for term in found:
        found += term.terms
    return found
