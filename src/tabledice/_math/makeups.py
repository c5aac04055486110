"""What a pool is made of, as the algorithms see it."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from operator import call, floordiv
from typing import Any, NamedTuple

from tabledice._math.pool_sources import PoolSource

# So many dice of each source.
Bundle = tuple[tuple[PoolSource, int], ...]
# What may become of some dice, each with its weight.
Fates = Sequence[tuple[int, Bundle]]
Sizes = Mapping[tuple[int, ...], int]


class Window(NamedTuple):
    """Keep, or drop, the highest or lowest `size` dice."""

    keep: bool
    highest: bool
    size: int

    def of(self, rising: Sequence[Any]) -> Sequence[Any]:
        edge = max(len(rising) - self.size, 0) if self.highest else self.size
        return rising[edge:] if self.keep == self.highest else rising[:edge]

    def others(self, rising: Sequence[Any]) -> Sequence[Any]:
        edge = max(len(rising) - self.size, 0) if self.highest else self.size
        return rising[:edge] if self.keep == self.highest else rising[edge:]


class Places(NamedTuple):
    """Keep the dice at these indexes in rising order, where the pool has such a place."""

    indexes: tuple[int, ...]

    def of(self, rising: Sequence[Any]) -> Sequence[Any]:
        size = len(rising)
        return [rising[n] for n in sorted({n % size for n in self.indexes if -size <= n < size})]

    def others(self, rising: Sequence[Any]) -> Sequence[Any]:
        kept = set(self.of(range(len(rising))))
        return [item for place, item in enumerate(rising) if place not in kept]


def lowest_first(count: int, height: Callable[[int], Any]) -> list[int]:
    """The places of so many dice in rising order. Of equal dice, the earlier is the higher."""
    return sorted(range(count - 1, -1, -1), key=height)


class Makeup:
    __slots__ = ()

    # Whether its faces must be walked from the highest down, or the lowest up. None if either.
    descending: bool | None = None

    @property
    def is_cut(self) -> bool:
        """Whether the order of the faces decides which dice are in it."""
        raise NotImplementedError

    @property
    def adds_up(self) -> bool:
        """Whether the count of two faces taken as one is the sum of their own counts."""
        raise NotImplementedError

    def faces(self) -> Mapping[Any, int]:
        raise NotImplementedError

    def most(self) -> int:
        """No more dice than this are thrown."""
        raise NotImplementedError

    def prefers_descending(self) -> bool:
        return self.descending is not False


class Batch(Makeup):
    """A random number of dice from each source, before the `windows` cut them down.

    Rerolls, explosions and discards all keep this form. An exploding d6, for one, becomes a
    random number of dice that show 6 and of dice that show 1 to 5.
    """

    __slots__ = ("sizes", "sources", "windows")

    adds_up = True

    def __init__(
        self, sources: Sequence[PoolSource], sizes: Sizes, windows: tuple[Window | Places, ...] = ()
    ) -> None:
        self.sources = sources
        self.sizes = sizes
        self.windows = windows

    @property
    def is_cut(self) -> bool:
        return bool(self.windows)

    def cut(self, window: Window | Places) -> Batch:
        return Batch(self.sources, self.sizes, (*self.windows, window))

    def kept(self, dice: int) -> Sequence[int]:
        """The places, in rising order, of those kept among so many dice."""
        places: Sequence[int] = range(dice)
        for window in self.windows:
            places = window.of(places)
        return places

    def faces(self) -> Mapping[Any, int]:
        faces: dict[Any, int] = {}
        for source in self.sources:
            faces.update(source.weights)
        return faces

    def most(self) -> int:
        return max(map(sum, self.sizes))

    def tops(self) -> list[int]:
        """The most dice that each source gives."""
        if len(self.sizes) == 1:
            return list(*self.sizes)
        return list(map(max, zip(*self.sizes, strict=True)))

    def bits(self) -> int:
        """No weight of a throw has more bits than this."""
        bits = sum(self.sizes.values()).bit_length()
        for source, top in zip(self.sources, self.tops(), strict=True):
            bits += top * (source.total - 1).bit_length()
        return bits

    def padded(self) -> tuple[Sizes, int]:
        """The sizes, weighted so that all their throws share one total, and that total."""
        sizes = self.sizes
        fills = [type(source).fill for source in self.sources]
        totals = [source.total for source in self.sources]
        throws = [math.prod(map(call, fills, totals, size)) for size in sizes]
        if len(sizes) == 1:
            return dict.fromkeys(sizes, 1), throws[0]
        scale = math.lcm(*map(floordiv, throws, map(math.gcd, throws, sizes.values())))
        weights = [w * scale // ways for w, ways in zip(sizes.values(), throws, strict=True)]
        return dict(zip(sizes, weights, strict=True)), scale * sum(sizes.values())

    def prefers_descending(self) -> bool:
        """Whether the windows close sooner when the highest face comes first."""
        most = self.most()
        places = self.kept(most)
        return not places or most - places[0] <= places[-1] + 1


class Merged(Makeup):
    """Independent pools. On each face, `combine` makes one count of theirs; `sum` joins them."""

    __slots__ = ("combine", "descending", "parts")

    def __init__(
        self, parts: Sequence[Makeup], combine: Callable[[tuple[int, ...]], Hashable]
    ) -> None:
        self.parts = parts
        self.combine = combine
        self.descending = next((p.descending for p in parts if p.descending is not None), None)

    @property
    def is_cut(self) -> bool:
        return any(part.is_cut for part in self.parts)

    @property
    def adds_up(self) -> bool:
        return self.combine is sum and all(part.adds_up for part in self.parts)

    def faces(self) -> Mapping[Any, int]:
        return {face: 1 for part in self.parts for face in part.faces()}

    def most(self) -> int:
        return sum(part.most() for part in self.parts)


class Narrowed(Makeup):
    """A window on a pool whose size is not known until it is walked, from the window's end."""

    __slots__ = ("descending", "inner", "window")

    is_cut = True

    def __init__(self, inner: Makeup, window: Window) -> None:
        if window.keep and isinstance(inner, Merged) and inner.combine is sum:
            # The best k of several pools are among the best k of each.
            parts = [part.cut(window) if isinstance(part, Batch) else part for part in inner.parts]
            inner = Merged(parts, sum)
        self.inner = inner
        self.window = window
        self.descending = window.highest

    @property
    def adds_up(self) -> bool:
        return self.inner.adds_up

    def faces(self) -> Mapping[Any, int]:
        return self.inner.faces()

    def most(self) -> int:
        return self.inner.most()


def joined(batches: Sequence[Batch]) -> Batch:
    """All the dice of batches without windows."""
    sizes: Sizes = {(): 1}
    for batch in batches:
        others = batch.sizes.items()
        sizes = {size + more: ways * w for size, ways in sizes.items() for more, w in others}
    return Batch([source for batch in batches for source in batch.sources], sizes)


def split_sizes(sizes: Sizes, place: int, source: PoolSource, passing: int) -> Sizes:
    """The sizes with the count at `place` as two: the dice that show one of some faces, whose
    weight is `passing`, and those that do not."""
    most, fill = max(size[place] for size in sizes), type(source).fill
    halves = {
        n: [
            ((shown, n - shown), ways * others * source.padding(n, most))
            for shown, ways in enumerate(source.ways(passing, n, n))
            if ways and (others := fill(source.total - passing, n - shown))
        ]
        for n in {size[place] for size in sizes}
    }
    return {
        size[:place] + pair + size[place + 1 :]: weight * ways
        for size, weight in sizes.items()
        for pair, ways in halves[size[place]]
    }


def sizes_until(times: int, passing: int, failing: int) -> Sizes:
    """How many cards of each sort are drawn until `times` have passed, or the deck is empty."""
    if not times or times > passing:
        return {(passing, failing) if times else (0, 0): 1}
    return {
        (times, n): math.comb(n + times - 1, n)
        * math.comb(failing - n + passing - times, failing - n)
        for n in range(failing + 1)
    }
