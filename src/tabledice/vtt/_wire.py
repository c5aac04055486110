"""JSON as it arrives from strangers: read strictly, and within bounds."""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, BinaryIO, NoReturn

from tabledice.errors import InvalidValue, LimitExceeded

LONGEST_LINE = 2_000_000
MOST_VALUES = 60_000
DEEPEST = 40
OPENING = 1_000

# The closing quote is optional so that text which never closes is still passed over only once.
_NOT_PUNCTUATION = re.compile(r'(?s)"(?:[^"\\]++|\\.)*+"?|[^][{},"]++')


def read_save(save: str) -> Any:
    """The data in a save of any length. Raises `InvalidValue`, or `LimitExceeded` if too deep."""
    data = _parsed(save.removeprefix("\ufeff"), math.inf)
    check_text(data)
    return data


def opens_as_load(message: bytes) -> bool:
    """Whether a message names `game.load` in its opening, and so may be as long as its save."""
    return b'"game.load"' in message[:OPENING]


def check_text(data: object) -> None:
    """Refuse what JavaScript's `slice` leaves of an emoji, which no file or pipe can carry."""
    try:
        json.dumps(data, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InvalidValue(
            "A string holds half of a surrogate pair, as when an emoji is cut in two. "
            "In JavaScript, send text.toWellFormed()."
        ) from None


def read_requests(message: str | bytes) -> Any:
    """The data in one message. Raises `InvalidValue` if it is not JSON, or `LimitExceeded`.

    `check_text` is left to each request, whose id the refusal needs.
    """
    raw = message.encode("utf-8", "surrogatepass") if isinstance(message, str) else message
    is_long = len(raw.rstrip(b"\r\n")) > LONGEST_LINE
    if is_long and not opens_as_load(raw):
        raise too_long()
    try:
        text = raw.decode("utf-8-sig", "surrogatepass" if isinstance(message, str) else "strict")
    except UnicodeDecodeError as error:
        raise InvalidValue(f"This is not UTF-8 text: see byte {error.start}.") from None
    data = _parsed(text, MOST_VALUES)
    if is_long and not (isinstance(data, dict) and data.get("method") == "game.load"):
        raise too_long()
    return data


def too_long() -> LimitExceeded:
    return LimitExceeded(
        f"A message may have at most {LONGEST_LINE:,} bytes, unless it is a game.load "
        "that gives its method before its params.",
        "line",
    )


def _parsed(text: str, most_values: float) -> Any:
    punctuation = _NOT_PUNCTUATION.sub("", text)
    if _values(punctuation) > most_values:
        raise LimitExceeded(f"A message may hold at most {most_values:,} values.", "values")
    brackets = punctuation.replace(",", "")
    if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > DEEPEST:
        raise LimitExceeded(f"Lists and objects may nest at most {DEEPEST} deep.", "nesting")
    try:
        return json.loads(
            text, object_pairs_hook=_object, parse_float=_finite, parse_constant=_not_a_number
        )
    except json.JSONDecodeError as error:
        raise InvalidValue(f"This is not JSON: {error}.") from None
    except InvalidValue:
        raise
    except ValueError:  # Python reads no integer of more than 4,300 digits.
        raise InvalidValue("A number has too many digits.") from None


def _values(punctuation: str) -> int:
    """About how many values there are: each but the first follows a comma or an opening bracket."""
    return 1 + sum(map(punctuation.count, ",[{"))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidValue(f"The key {key[:80]!r} is given twice. Keep one.")
    return members


def _finite(text: str) -> float:
    number = float(text)
    return number if math.isfinite(number) else _not_a_number(text)


def _not_a_number(text: str) -> NoReturn:
    raise InvalidValue(f"{text[:40]} is not a finite number.")


def write_message(data: object) -> str:
    """One line of ASCII, which any pipe carries unchanged."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False)


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is too long, only enough is kept to refuse it."""
    enough = LONGEST_LINE + len(b"\r\n")
    while line := stream.readline(enough):
        is_cut = len(line) == enough and not line.endswith(b"\n")
        if is_cut and opens_as_load(line):
            yield line + stream.readline()
        elif is_cut:
            while (rest := stream.readline(enough)) and not rest.endswith(b"\n"):
                pass
            # The last byte stands for those thrown away, and is no line end to be stripped.
            yield line + b"."
        elif line.strip():
            yield line
