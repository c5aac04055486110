"""Carries a running total outside the states of a procedure that adds to its own result."""

from __future__ import annotations

from functools import partial
from typing import Any

from tabledice._graph.graph import After
from tabledice._steps.syntax import Unsure
from tabledice._values.plain import EXACT_TYPES


def plus(addend: Any, mechanic: Any, after: After) -> int:
    """`return addend + roll(mechanic)`. Calls that differ only in what they add share states."""
    graph = after.graph
    if after.offset is not None and after.parent is not None:
        addend, after = addend + after.offset, after.parent
    gain, offset = (addend, 0) if after.is_sum else (0, addend)
    key: Any = (plus, offset, type(offset))
    if key not in after.seen:
        facts = {"so far": offset} if not after.is_sum else None
        inner = after.seen[key] = after.within(partial(_added, offset, after), facts)
        inner.offset, inner.is_sum = offset, after.is_sum
    state = graph.enter(mechanic, after.seen[key])
    return graph.gaining(gain, state) if gain else state


def _added(offset: Any, after: After, value: Any) -> int:
    # Floats would round differently if they were added in another order.
    if type(value) not in EXACT_TYPES:
        raise Unsure
    return after[offset + value]
