"""How each kind of mechanic is told as a term. Importing this module registers them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import attrs

from tabledice._dice.combined import Combined
from tabledice._dice.constants import Constant
from tabledice._dice.dice import Die, Pick, Shuffled
from tabledice._dice.links import Mapped, Then
from tabledice._dice.modifiers import Exploded, Labelled, Rerolled, Wrapper
from tabledice._dice.operators import Clamp
from tabledice._dice.together import Together
from tabledice._plans.plans import Plan
from tabledice._pools.members import MappedDie
from tabledice._pools.pool_reads import FoldTogether, Read, Sum, Versus
from tabledice._pools.poolable import Poolable
from tabledice._procedures.loops import Loop, Rounds
from tabledice._procedures.procedures import Procedure
from tabledice._rolls.terms import (
    LEVELS,
    OPERATORS,
    PRODUCT,
    SUM,
    Part,
    Telling,
    Term,
    TermKind,
    Terms,
    adds_up,
    dice_name,
    labelled,
    new_term,
    tell,
)
from tabledice._rolls.tray import Chosen
from tabledice._text.words import player_text
from tabledice._values.conditions import OneOf


@tell.register(Constant)
def _constant(_: Constant[Any], part: Part, telling: Telling) -> Term:
    return new_term("constant", part.value)


@tell.register(Die)
def _die(die: Die[Any], part: Part, telling: Telling) -> Term:
    dice = telling.thrown(part)
    return new_term("dice", part.value, dice_name(dice) if dice else "1d1", (), dice, die._label)


@tell.register(Pick)
@tell.register(Shuffled)
def _pick(pick: object, part: Part, telling: Telling) -> Term:
    text = "pick" if isinstance(pick, Pick) else "shuffled"
    return new_term("pick", part.value, text, (), telling.thrown(part))


@tell.register(Wrapper)
def _wrapper(wrapper: Wrapper[Any], part: Part, telling: Telling) -> Term:
    return telling.term(part, wrapper._inner)


@tell.register(Labelled)
def _labelled(wrapper: Labelled[Any], part: Part, telling: Telling) -> Term:
    return labelled(telling.term(part, wrapper._inner), wrapper._label)


@tell.register(Rerolled)
def _rerolled(_: object, part: Part, telling: Telling) -> Term:
    """Each attempt is a part, and the last one stands."""
    attempts = telling.terms(part)
    return _as_one(attempts, part, telling) or new_term("reroll", part.value, "", attempts)


@tell.register(Exploded)
def _exploded(_: object, part: Part, telling: Telling) -> Term:
    rolls = telling.terms(part)
    added = tuple(term for roll in rolls for term in (OPERATORS["+"], roll))[1:]
    return _as_one(rolls, part, telling) or new_term("group", part.value, "", added)


def _as_one(rolls: Terms, part: Part, telling: Telling) -> Term | None:
    """Several rolls of the same plain dice read best as one list of faces."""
    first = rolls[0]
    if len(rolls) == 1:
        return first
    if all(map(_is_plain_dice, rolls)) and len({(r.text, r.label) for r in rolls}) == 1:
        return new_term("dice", part.value, first.text, (), telling.thrown(part), first.label)
    return None


def _is_plain_dice(term: Term) -> bool:
    return term.kind == "dice" and not term.terms and bool(term.dice)


@tell.register(Combined)
def formula(link: Any, part: Part, telling: Telling) -> Term:
    """A run of operators that bind alike, as one group. It may be thousands long."""
    symbol: str = link._symbol
    level = LEVELS[symbol]
    left, right = _operands(link, part, telling)
    backwards = [telling.term(right), OPERATORS[symbol]]
    if _is_sign(left, symbol):
        return new_term("group", part.value, "", (backwards[1], backwards[0]))
    while level in (SUM, PRODUCT) and left.mechanic not in telling.tellers:
        symbol = getattr(left.mechanic, "_symbol", "")
        if LEVELS.get(symbol) != level:
            break
        operands = _operands(left.mechanic, left, telling)
        if _is_sign(operands[0], symbol):
            break
        left, right = operands
        backwards += (telling.term(right), OPERATORS[symbol])
    return new_term("group", part.value, "", (telling.term(left), *reversed(backwards)))


def _operands(link: Any, part: Part, telling: Telling) -> list[Part]:
    parts = telling.parts(part)
    if len(parts) == 1:
        parts.append(Part(link._other, link._other._value, None, 0, 0, 0, 0))
    return parts


def _is_sign(left: Part, symbol: str) -> bool:
    """`-x` is made as `0 - x`."""
    is_zero = type(left.value) is int and left.value == 0
    return is_zero and symbol == "-" and isinstance(left.mechanic, Constant)


def revalued(term: Term, value: object) -> Term:
    """For a step that changes only the type of a value, as from True to 1."""
    return new_term(term.kind, value, term.text, term.terms, term.dice, term.label)


def after(inputs: Sequence[Part], term: Term, telling: Telling) -> Term:
    """A term that had to wait for other rolls, such as for the size of its pool."""
    if not inputs:
        return term
    return new_term("procedure", term.value, "then", (*map(telling.term, inputs), term))


@tell.register(Mapped)
def _mapped(link: Mapped, part: Part, telling: Telling) -> Term:
    function, (source,) = link._function, telling.terms(part)
    if (function is int or function is bool) and source.value == part.value:
        return revalued(source, part.value)
    if isinstance(function, OneOf) and len(function._faces) == 1:
        other = new_term("constant", *function._faces)
        return new_term("group", part.value, "", (source, OPERATORS["=="], other))
    if isinstance(function, Clamp):
        if isinstance(link._source, Die) and source.dice:
            return revalued(source, part.value)
        bounds = [new_term("constant", n) for n in (function.low, function.high) if n is not None]
        name = "clamp" if len(bounds) == 2 else "max" if function.high is None else "min"
        return new_term("function", part.value, name, (source, *bounds)) if bounds else source
    is_spread = source.kind == "together" and source.label is None and len(source.terms) > 1
    arguments = source.terms if is_spread else (source,)
    return new_term("function", part.value, name_of(function, "map"), arguments)


def name_of(function: object, otherwise: str) -> str:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__name__", "")
    return name.strip("_") if isinstance(name, str) and name.isidentifier() else otherwise


def _steps(kind: TermKind, text: str, part: Part, telling: Telling) -> Term:
    return new_term(kind, part.value, text, *telling.split(part, telling.parts(part)))


@tell.register(Then)
def _then(link: Then, part: Part, telling: Telling) -> Term:
    return _steps("procedure", name_of(link._function, "then"), part, telling)


@tell.register(Together)
def _together(_: Together, part: Part, telling: Telling) -> Term:
    return _steps("together", "", part, telling)


@tell.register(Procedure)
def _procedure(procedure: Procedure[Any], part: Part, telling: Telling) -> Term:
    return _steps("procedure", name_of(procedure._function, "procedure"), part, telling)


@tell.register(Loop)
def _loop(_: Loop[Any], part: Part, telling: Telling) -> Term:
    return _steps("loop", "repeat", part, telling)


@tell.register(Rounds)
def _rounds(_: Rounds, part: Part, telling: Telling) -> Term:
    return _steps("loop", "rounds", part, telling)


@tell.register(Chosen)
def _choice(chosen: Chosen, part: Part, telling: Telling) -> Term:
    return new_term("choice", part.value, text="" if chosen.by is None else player_text(chosen.by))


@tell.register(Plan)
def _plan(plan: Plan[Any, Any], part: Part, telling: Telling) -> Term:
    return telling.term(part, plan._solution.question.mechanic)


@tell.register(Versus)
@tell.register(FoldTogether)
def _several_pools(mechanic: object, part: Part, telling: Telling) -> Term:
    name = "versus" if isinstance(mechanic, Versus) else "fold_together"
    return new_term("function", part.value, name, telling.terms(part))


@tell.register(Poolable)
def _unread(pool: Poolable, part: Part, telling: Telling) -> Term:
    return _pool(pool, "faces()", part, telling)


@tell.register(Read)
def _read(read: Read, part: Part, telling: Telling) -> Term:
    reading = "" if isinstance(read, Sum) else ", ".join(map(repr, read._readings))
    return _pool(read._pool, "" if reading == "total()" else reading, part, telling)


def _pool(pool: Poolable, reading: str, part: Part, telling: Telling) -> Term:
    """Plain dice are one term with one list of faces. Other members each need their own."""
    origins = set(pool._thrown())
    labels = {origin._label for origin in origins if isinstance(origin, Die)}
    parts = telling.parts(part)
    # A plain die is thrown with its fellows and leaves no note, so one that did gave the size.
    inputs = [p for p in parts if p.mechanic not in origins or getattr(p.mechanic, "_sides", 1) > 1]
    if len(parts) > len(inputs):
        members = telling.members(part, parts, inputs)
        labels = {member.label for member in members}
        # Only a single die can show what it was mapped to.
        is_mapped = any(isinstance(origin, MappedDie) for origin in pool._origins)
        if not all(_is_one_die(m) and not (is_mapped and len(m.dice) > 1) for m in members):
            text = "map() " * is_mapped + (reading or "total()")
            return after(inputs, new_term("pool", part.value, text, members), telling)
    terms, dice = telling.split(part, inputs)
    label = labels.pop() if len(labels) == 1 else None
    is_cancelled = any(isinstance(p.mechanic, Poolable) for p in inputs)
    if reading or not dice or not adds_up(dice, part.value):
        whole = new_term("pool", part.value, reading or "total()", (), dice, label)
    else:
        whole = new_term("dice", part.value, dice_name(dice), (), dice, label)
        if not is_cancelled:
            return attrs.evolve(whole, terms=terms) if terms else whole
    return after(inputs, whole, telling)


def _is_one_die(term: Term) -> bool:
    return _is_plain_dice(term) and sum(not (d.rerolled or d.exploded) for d in term.dice) <= 1
