"""The numbers of actions, and which of their blanks to ask for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from tabledice.play import Action, Blank

Menu = list[tuple[int, Action[Any]]]


def by_place(actions: Sequence[Action[Any]]) -> Menu:
    """Numbers for a script, which cannot see them and so needs them to follow from the state.

    Amounts that run 0, 1... are numbered from 0, so that typing 3 never bids 2.
    """
    amounts = [re.findall("[0-9]+", str(action))[:1] for action in actions[:2]]
    from_zero = amounts in ([["0"]], [["0"], ["1"]], [[], ["1"]])
    return list(enumerate(actions, 0 if from_zero else 1))


class Numbers:
    """Numbers for people: an action keeps its own, and one that falls out of use is not reused.

    An amount, such as a bid, is its own number. Only that can make another action move.
    """

    def __init__(self) -> None:
        self._given: dict[tuple[str, int], int] = {}
        self._last: int | None = None

    def menu(self, actions: Sequence[Action[Any]]) -> Menu:
        amounts = _amounts(actions)
        menu = {amount: actions[place] for amount, place in amounts.items()}
        placed = set(amounts.values())
        repeats: Counter[str] = Counter()
        for action in (action for place, action in enumerate(actions) if place not in placed):
            if self._last is None:
                self._last = by_place(actions)[0][0] - 1
            repeats[str(action)] += 1
            key = (str(action), repeats[str(action)])
            while key not in self._given or self._given[key] in menu:
                self._last += 1
                self._given[key] = self._last
            menu[self._given[key]] = action
        return sorted(menu.items())


def _amounts(actions: Sequence[Action[Any]]) -> dict[int, int]:
    """The place of each action that is nothing but an amount, by that amount."""
    places: dict[int, int] = {}
    for place, action in enumerate(actions):
        match attrs.astuple(action, recurse=False):  # type: ignore[arg-type]
            case (int(amount),) if type(amount) is int and amount >= 0 and not action.blanks():
                places.setdefault(amount, place)
    return places


def extras(action: Action[Any]) -> list[Blank]:
    """The blanks that are usually left empty: both default and suggestion are 0, no or none."""
    declared = attrs.fields_dict(type(action))  # type: ignore[arg-type]
    return [
        blank
        for blank in action.blanks()
        if blank.name in declared
        and declared[blank.name].default in (None, 0, ())
        and not getattr(action, blank.name)
    ]
