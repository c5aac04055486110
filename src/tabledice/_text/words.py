"""Values, numbers and chances as a person reads them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from enum import Enum
from fractions import Fraction
from typing import Any

from tabledice._values.piles import Pile
from tabledice._values.plain import fields, number_text, plain
from tabledice._values.symbols import Symbols

# Controls, line separators, bidirectional overrides and lone surrogates. Joiners stay:
# Persian and emoji need them.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_DEEPEST = 20
# A deck with more distinct cards than this is told by its size.
_MOST_KINDS_OF_CARD = 13
# Exact odds outgrow floats in both directions; Decimals do not.
_ROUNDED = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN)


def safe_text(text: str) -> str:
    """`text` on one line, with whatever could steer a terminal spelled out as an escape."""
    if type(text) is str and text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda match: match[0].encode("unicode_escape").decode(), text)


def value_text(value: object, *, most_items: int | None = None) -> str:
    """An outcome or a face as safe text: `7/2`, `sword`, `Heist(success=True, loot=2)`.

    Collections longer than `most_items` end in a count of what was left out.
    """
    return safe_text(_text(value, most_items, 0))


def _text(value: object, most: int | None, depth: int) -> str:
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else value.name or str(value.value)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return number_text(value)
    if isinstance(value, str):
        return value or '""'
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, Pile):
        return _deck_text(value, depth)
    record = fields(value)
    if hasattr(value, "_is_named"):
        return str(value)
    if record is not None:
        if isinstance(value, Symbols):
            record = {name: count for name, count in record.items() if count}
        parts = [f"{name}={_text(field, most, depth + 1)}" for name, field in record.items()]
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, tuple | list):
        return f"({_first_few((_text(item, most, depth + 1) for item in value), most)})"
    if isinstance(value, frozenset | set):
        items = sorted((_text(item, most, depth + 1) for item in value), key=lambda t: (len(t), t))
        return f"{{{_first_few(items, most)}}}"
    return str(value)


def _deck_text(deck: Pile, depth: int) -> str:
    counts = deck._tally()
    if len(counts) > _MOST_KINDS_OF_CARD:
        return f"Deck({counted(deck._size, 'card')})"
    cards = [f"{_text(card, None, depth + 1)}: {number_text(n)}" for card, n in counts.items()]
    return f"Deck({', '.join(cards)})"


def _first_few(texts: Iterable[str], most: int | None) -> str:
    items = list(texts)
    if most is not None and len(items) > most:
        items[most:] = [f"... {len(items) - most:,} more"]
    return ", ".join(items)


def player_text(player: object) -> str:
    """`Ada`, or `player 0`."""
    return f"player {player}" if type(player) is int else value_text(player)


def counted(count: int, one: str, many: str = "") -> str:
    """`1 die`, `5,000 dice`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(words: Sequence[str]) -> str:
    """`Ada`, `Ada and Ben`, `Ada, Ben and Cy`."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def approximate(number: Fraction | int) -> Decimal:
    """`number` to thirty significant digits, however large or small it is."""
    return _ROUNDED.divide(Decimal(number.numerator), Decimal(number.denominator))


def square_root(number: Fraction) -> Fraction:
    """The square root, to thirty significant digits."""
    return Fraction(_ROUNDED.sqrt(approximate(number)))


def decimal_text(number: Fraction | int) -> str:
    """`number` to two decimal places, or to three figures if it is very small or very large."""
    near = approximate(number)
    if near and not -4 <= near.adjusted() < 15:
        return f"{near:.2e}"
    places = max(2, 2 - near.adjusted()) if near.adjusted() < -1 else 2
    text = f"{near:.{places}f}"
    # "3.5" is exact; "3.50" has been rounded.
    return text.rstrip("0").rstrip(".") if Fraction(text) == number else text


def percent_text(weight: int, total: int, *, scientific: bool = False) -> str:
    """`weight / total` as a percentage that is 0% or 100% only if it is exactly so.

    A chance too small for two places is `<0.01%`, or `1.7e-6%` if `scientific`.
    """
    if 0 < weight * 10_000 < total:
        return f"{_ROUNDED.divide(100 * weight, total):.1e}%" if scientific else "<0.01%"
    if 0 < (total - weight) * 10_000 < total:
        return ">99.99%"
    whole, hundredths = divmod((weight * 20_000 + total) // (2 * total), 100)
    return f"{whole}.{hundredths:02}%"


def fraction_text(weight: int, total: int, *, digits: int = 7) -> str | None:
    """`weight / total` in lowest terms, or None if the denominator is longer than `digits`."""
    too_long = 10**digits
    if 0 < weight * too_long < total:
        return None
    chance = Fraction(weight, total)
    return str(chance) if chance.denominator < too_long else None


def plain_or_text(value: object) -> Any:
    """A value's JSON form. One met on the way to a result may have none, and is then text."""
    try:
        return plain(value)
    except TypeError:
        return value_text(value)
