"""What printing, JSON and sorting need to know of a deck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any


class Pile:
    """The base of `Deck`. It is made from a list of its cards, and gives them in sorted order."""

    __slots__ = ()

    _size: int

    def _tally(self) -> dict[Any, int]:
        """How many there are of each card, in sorted order."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError
