"""Where faces come from."""

from __future__ import annotations

import os
import struct
import sys
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Mapping, Sequence, Set

from tabledice._rolls.throwable import Throwable, as_marked, how_to_answer
from tabledice._text.words import value_text
from tabledice._values.plain import in_full, number_text, shown, whole
from tabledice._values.repeated import without_runs
from tabledice.errors import DiceNeeded, InvalidType, InvalidValue

_WORD = 1 << 32


class DiceSource(ABC):
    """Throws dice. Subclass it to use another generator, or a host's own dice."""

    __slots__ = ()

    _has_state = True

    @abstractmethod
    def throw(self, sides: int, count: int) -> list[int]:
        """`count` fair numbers from 1 to `sides`."""

    def _positions(self, die: Throwable, count: int, label: str | None) -> list[int]:
        positions = list(self.throw(die._sides, count))
        if len(positions) != count or not all(
            type(position) is int and 1 <= position <= die._sides for position in positions
        ):
            raise InvalidValue(
                f"{type(self).__name__}.throw({die._sides}, {count}) gave {shown(positions)}. "
                f"It must give {count} ints from 1 to {die._sides}."
            )
        return positions


class _Words(DiceSource):
    """Turns random 32-bit words into faces. A word that would favour some faces is passed over."""

    __slots__ = ()

    # Taken from the end. A list's pop() is atomic, so threads never share a word.
    _words: list[int]

    def throw(self, sides: int, count: int) -> list[int]:
        return self._draw(whole(sides, "The number of sides", 1), whole(count, "The count"))

    def _positions(self, die: Throwable, count: int, label: str | None) -> list[int]:
        sides = die._sides
        if count == 1 and sides <= _WORD:
            # One die, the commonest throw, seldom needs the loop.
            try:
                word = self._words.pop()
            except IndexError:
                pass
            else:
                if word < _WORD - sides or word < _WORD - _WORD % sides:
                    return [word % sides + 1]
        return self._draw(sides, count)

    def _draw(self, sides: int, count: int) -> list[int]:
        if sides > _WORD:
            return [self._draw_large(sides) for _ in range(count)]
        fair = _WORD - _WORD % sides
        words = self._words
        positions = []
        while count:
            try:
                word = words.pop()
            except IndexError:
                words.extend(self._more())
                continue
            if word < fair:
                positions.append(word % sides + 1)
                count -= 1
        return positions

    def _draw_large(self, sides: int) -> int:
        size = (sides.bit_length() + 31) // 32
        fair = _WORD**size - _WORD**size % sides
        while True:
            words = [position - 1 for position in self._draw(_WORD, size)]
            number = int.from_bytes(struct.pack(f"<{size}I", *words), "little")
            if number < fair:
                return number % sides + 1

    def _below(self, bound: int) -> int:
        return self._draw(bound, 1)[0] - 1

    def _short_words(self, count: int) -> Iterable[int]:
        words = array("H", self._bytes(2 * count))
        if sys.byteorder == "big":
            words.byteswap()
        return words

    @abstractmethod
    def _more(self) -> Sequence[int]: ...

    @abstractmethod
    def _bytes(self, size: int) -> bytes: ...


class SystemDice(_Words):
    """Unpredictable dice from the operating system. The default."""

    __slots__ = ()

    _words: list[int] = []  # noqa: RUF012 - one store of entropy serves every instance

    def _more(self) -> Sequence[int]:
        return struct.unpack("<1024I", os.urandom(4096))

    def _bytes(self, size: int) -> bytes:
        return os.urandom(size)

    def __repr__(self) -> str:
        return "SystemDice()"


SYSTEM = SystemDice()
if hasattr(os, "register_at_fork"):
    # A forked worker must not roll its parent's next dice.
    os.register_at_fork(after_in_child=SYSTEM._words.clear)


class SeededDice(_Words):
    """Dice that a seed repeats, on every platform and in every release.

    A seed is a whole number or text; 7 and "7" are the same seed.
    """

    __slots__ = ("_block", "_seed", "_words")

    def __init__(self, seed: int | str) -> None:
        if not isinstance(seed, str):
            if isinstance(seed, bool) or not hasattr(seed, "__index__"):
                raise InvalidType(f"A seed is a whole number or text, not {shown(seed)}.")
            seed = number_text(int(seed))
        self._seed = seed.encode("utf-8", "surrogatepass")
        self._block = 0
        self._words = []

    def _more(self) -> Sequence[int]:
        import hashlib

        block = hashlib.blake2b(self._seed + self._block.to_bytes(8, "little")).digest()
        self._block += 1
        return struct.unpack("<16I", block)[::-1]

    def _bytes(self, size: int) -> bytes:
        import hashlib

        return hashlib.shake_128(self._seed).digest(size)

    def __repr__(self) -> str:
        return f"SeededDice({self._seed.decode('utf-8', 'surrogatepass')!r})"


class WrongFace(InvalidValue):
    """The face in this place of the list, from 1, does not fit its die."""

    def __init__(self, number: int, problem: str) -> None:
        super().__init__(number, problem)
        self.number = number
        self.problem = problem

    def __str__(self) -> str:
        return f"Face number {self.number}{self.problem}. Check the faces and their order."


class CardNeeded(DiceNeeded):
    def __str__(self) -> str:
        cards = value_text(tuple(without_runs(self.faces)), most_items=20)
        purpose = f" for {self.label!r}" if self.label else ""
        return (
            f"A card is needed: draw one of the {self.sides} left {cards}{purpose} and add it to "
            "the faces."
        )


class TableDice(DiceSource):
    """The faces that people threw, each checked against the die that it answers."""

    __slots__ = ("_faces", "_used")

    def __init__(self, faces: Iterable[object]) -> None:
        if isinstance(faces, str | bytes | Set | Mapping) or not isinstance(faces, Iterable):
            raise InvalidType(
                f"faces is a list in the order thrown, such as faces=[6, 2], not {shown(faces)}."
            )
        self._faces = in_full(faces, "faces=")
        self._used = 0

    def throw(self, sides: int, count: int) -> list[int]:
        raise NotImplementedError

    def _positions(self, die: Throwable, count: int, label: str | None) -> list[int]:
        positions = []
        for answer in self._faces[self._used : self._used + count]:
            self._used += 1
            position = die._position(answer)
            if position is None and (face := as_marked(die, answer)):
                position = die._position(face)
            if position is None:
                purpose = f" for {label!r}" if label else ""
                problem = f"{purpose} is {shown(answer)}, but {how_to_answer(die)}"
                raise WrongFace(self._used, problem)
            positions.append(position)
        if len(positions) < count:
            needed = CardNeeded if die._kind == "card" else DiceNeeded
            raise needed(die._sides, count - len(positions), label, die._faces, die._items)
        return positions

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise InvalidValue(
                f"The roll took {self._used} of the {len(self._faces)} faces given, which leaves "
                f"{shown(self._faces[self._used :])} over. Give only the dice that it asks for."
            )


def source_from(
    source: object, seed: int | str | None, faces: Iterable[object] | None
) -> DiceSource:
    if (source is not None) + (seed is not None) + (faces is not None) > 1:
        raise InvalidValue("Give only one of a source, seed= and faces=.")
    if faces is not None:
        return TableDice(faces)
    if seed is not None:
        return SeededDice(seed)
    if not isinstance(source, DiceSource):
        raise InvalidType(
            f"{shown(source)} is not a source of dice, such as SeededDice(7). "
            "For a seed write roll(seed=7), and for table dice roll(faces=[6, 2])."
        )
    return source
