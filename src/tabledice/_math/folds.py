"""What the algorithms need to know of a reading: a fold over (face, count)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from operator import add
from typing import Any, Literal

# Puts faces in rising order.
Sorter = Callable[[Iterable[Any]], Sequence[Any]]


class Fold:
    """Each method takes many states at once, and gives what each of them becomes."""

    start: Any = None
    # Whether the faces must come highest first, or lowest first. None if either will do.
    descending: bool | None = None
    # Whether they may come in any order at all.
    commutes = False
    # Whether every distinct throw has a state of its own.
    lists = False
    # Whether it defines `row`.
    has_rows = False
    # How slow one step is, beside adding two numbers.
    work = 1
    # What it reads, if there is a formula for that among fair dice.
    pattern: Literal["largest set", "longest straight"] | None = None

    def stepped(self, states: Collection[Any], face: Any, count: Any) -> Iterable[Any]:
        raise NotImplementedError

    def row(self, state: Any, face: Any, most: int) -> Iterable[Any]:
        """What one state becomes if 0, 1, ... `most` dice show the face."""
        raise NotImplementedError

    def skipped(self, states: Collection[Any], face: Any) -> Iterable[Any]:
        """No die shows this face. A fold may forget here what can no longer matter."""
        return states

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        return states

    def likeness(self, face: Any) -> Hashable:
        """Equal for faces that may be read as one, wherever they stand in the order."""
        same: Hashable = face
        return same

    def of(self, faces: Sequence[Any], sorter: Sorter) -> Any:
        """The value for dice that have been thrown."""
        return self.of_counts(Counter(faces), sorter)

    def of_counts(self, counts: Mapping[Any, Any], sorter: Sorter) -> Any:
        state, rising = self.start, sorter(counts)
        for face in reversed(rising) if self.descending else rising:
            (state,) = self.stepped((state,), face, counts[face])
        (value,) = self.finished((state,))
        return value


class Tally(Fold):
    """Adds up a score for each die, so the algorithms for sums apply."""

    commutes = True

    def __init__(self, score: Callable[[Any], Any], zero: Any = 0) -> None:
        self.score = score
        self.start = zero

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return map(add, states, repeat(self.score(face) * count))

    def likeness(self, face: Any) -> Hashable:
        score: Hashable = self.score(face)
        return score

    def of(self, faces: Sequence[Any], sorter: Sorter) -> Any:
        (value,) = self.finished((sum(map(self.score, faces), self.start),))
        return value


class Count(Tally):
    """Counts the dice whose test comes out as wanted."""

    start = 0

    def __init__(self, test: Callable[[Any], object], wanted: bool = True) -> None:
        self.test = test
        self.wanted = wanted

    def score(self, face: Any) -> int:
        return 1 if bool(self.test(face)) is self.wanted else 0


class Found(Count):
    """Looks for one die that passes, or one that fails. After that the number does not matter."""

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return repeat(1, len(states)) if self.score(face) else states

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        return [(state > 0) is self.wanted for state in states]


class Listing(Fold):
    """The faces themselves, lowest first."""

    start = ()
    lists = True
    work = 4

    def __init__(self, key: Callable[[Any], Any]) -> None:
        self.key = key

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return map(add, states, repeat((face,) * count))

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        # They all rise or all fall, as the walk did.
        mixed = next((state for state in states if state and state[0] != state[-1]), None)
        falling = mixed and self.key(mixed[0]) > self.key(mixed[-1])
        return [state[::-1] for state in states] if falling else states


class Keyed(Fold):
    """Another fold, over `key(face)`. Keys come in no order, so their counts wait for the end."""

    start = ()
    commutes = True
    work = 15

    def __init__(self, inner: Fold, key: Callable[[Any], Any], sorter: Sorter) -> None:
        self.inner, self.key, self.sorter = inner, key, sorter

    def likeness(self, face: Any) -> Hashable:
        key: Hashable = self.key(face)
        return key

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        key = self.key(face)
        for counts in map(dict, states):
            counts[key] = counts.get(key, 0) + count
            yield frozenset(counts.items())

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        return [self.inner.of_counts(dict(state), self.sorter) for state in states]


class Joint(Fold):
    """Several folds over the same dice. Those that must go one way agree on which."""

    def __init__(self, folds: Sequence[Fold]) -> None:
        self.folds = folds
        self.start = tuple([fold.start for fold in folds])
        self.descending = next((f.descending for f in folds if f.descending is not None), None)
        self.commutes = all(fold.commutes for fold in folds)
        self.work = sum([fold.work for fold in folds])

    def _columns(self, states: Collection[Any]) -> Iterable[tuple[Fold, tuple[Any, ...]]]:
        return zip(self.folds, zip(*states, strict=True), strict=False)

    def stepped(self, states: Collection[Any], face: Any, count: int) -> Iterable[Any]:
        return zip(*[f.stepped(own, face, count) for f, own in self._columns(states)], strict=True)

    def skipped(self, states: Collection[Any], face: Any) -> Iterable[Any]:
        return zip(*[f.skipped(own, face) for f, own in self._columns(states)], strict=True)

    def finished(self, states: Collection[Any]) -> Iterable[Any]:
        return zip(*[fold.finished(own) for fold, own in self._columns(states)], strict=True)

    def likeness(self, face: Any) -> Hashable:
        return tuple([fold.likeness(face) for fold in self.folds])
