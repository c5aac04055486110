"""Legal actions, found by asking each candidate's own rules."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from tabledice import Mechanic
from tabledice._records.shapes import Between, alternatives, choices, record_fields, unwrap
from tabledice.errors import (
    ChoiceNeeded,
    DiceNeeded,
    Hidden,
    IllegalAction,
    InvalidType,
    LimitExceeded,
)
from tabledice.play._blanks import Ask
from tabledice.play._moves import Action, StateT

_MOST_CANDIDATES = 10_000


def allowed(
    candidates: Iterable[Action[StateT]], state: StateT, player: str
) -> Iterator[Action[StateT]]:
    """The candidates that their rules do not refuse."""
    for kind, run in itertools.groupby(candidates, type):
        refusals = 0
        for action in run:
            if not _is_refused(action, state, player):
                yield action
            elif (refusals := refusals + 1) == 2 and _all_are_refused(kind, state, player):
                break


def _is_refused(action: Action[StateT], state: StateT, player: str) -> bool:
    try:
        effect = action.effect(state, player)
        if isinstance(effect, Mechanic):  # A procedure meets its rules only when it runs.
            effect.roll(faces=[])
    except IllegalAction:
        return True
    except (ChoiceNeeded, DiceNeeded, Hidden, LimitExceeded):
        pass
    return False


def _all_are_refused(kind: type[Action[StateT]], state: StateT, player: str) -> bool:
    """A refusal that comes before any field is read, such as "not your turn", holds for them all.

    So it is tried on an action whose fields are unset, where reading one raises AttributeError.
    """
    try:
        return _is_refused(object.__new__(kind), state, player)
    except AttributeError:
        return False


@functools.lru_cache(maxsize=256)
def every_action(kind: Any) -> tuple[Action[Any], ...]:
    """An action of this class for each way to fill in its fields, with blanks as suggested."""
    hints = record_fields(kind)
    values = {
        field.alias: found
        for field in attrs.fields(kind)
        if field.init and (found := _values(kind, field, hints[field.name]))
    }
    if math.prod(map(len, values.values())) > _MOST_CANDIDATES:
        raise InvalidType(
            f"There are over {_MOST_CANDIDATES:,} ways to fill in {kind.__name__}. "
            "Give the game a candidates(state, player) method that lists those worth trying."
        )
    rows = itertools.product(*values.values())
    return tuple(kind(**dict(zip(values, row, strict=True))) for row in rows)


def _values(kind: type, field: attrs.Attribute[Any], hint: Any) -> Sequence[object]:
    """The values to try in a field, or none for one that keeps its default."""
    bare, marks = unwrap(hint)
    is_blank = any(isinstance(mark, Ask) for mark in marks)
    if is_blank and field.default is not attrs.NOTHING:
        return ()
    arms = [_few_values(arm, marks) for arm in alternatives(bare)]
    if all(arms) and not is_blank:
        return arms[0] if len(arms) == 1 else list(itertools.chain(*arms))
    raise InvalidType(
        f"The values of {kind.__name__}.{field.name} cannot be listed. Make it a bool, a Literal, "
        "an enum, an int with Between(low, high), or a blank with a default; "
        "or give the game a candidates(state, player) method."
    )


def _few_values(hint: Any, outer: tuple[object, ...]) -> Sequence[object]:
    bare, marks = unwrap(hint)
    for mark in (*marks, *outer) if bare is int else ():
        if isinstance(mark, Between) and mark.high is not None:
            return range(math.ceil(mark.low), math.floor(mark.high) + 1)
    return {bool: (False, True), type(None): (None,)}.get(bare) or choices(bare)
