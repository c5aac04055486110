"""A game's players choose by acting, so its dice may leave no choice open."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tabledice._graph.graph import ChoiceOpen
from tabledice.errors import ChoiceNeeded, InvalidValue


@contextmanager
def no_open_choice() -> Iterator[None]:
    """The message lists no options, since they may follow from a secret."""
    try:
        yield
    except (ChoiceNeeded, ChoiceOpen):
        raise InvalidValue(
            "The game's rules roll a mechanic with an open choice, and a game cannot stop in the "
            "middle of a roll to ask. Make each option an action of its own, or have the rules "
            "make the choice, with .played(policy) or solve()."
        ) from None
