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

# The closing quote is optional so that text which never closes is still passed over only once.
_NOT_PUNCTUATION = re.compile(r'(?s)"(?:[^"\\]++|\\.)*+"?|[^][{},"]++')


def read_message(message: str | bytes) -> Any:
    """The data in one message. Raises `InvalidValue` if it is not JSON, or `LimitExceeded`."""
    data = read_requests(message)
    check_text(data)
    return data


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
    """Like `read_message`, but leaves `check_text` to each request, whose id the refusal needs."""
    raw = message.encode("utf-8", "surrogatepass") if isinstance(message, str) else message
    if len(raw.rstrip(b"\r\n")) > LONGEST_LINE:
        raise LimitExceeded(f"A message may have at most {LONGEST_LINE:,} bytes.", "line")
    try:
        text = raw.decode("utf-8-sig", "surrogatepass" if isinstance(message, str) else "strict")
    except UnicodeDecodeError as error:
        raise InvalidValue(f"This is not UTF-8 text: see byte {error.start}.") from None
    punctuation = _NOT_PUNCTUATION.sub("", text)
    if _values(punctuation) > MOST_VALUES:
        raise LimitExceeded(
            f"A message or a save may hold at most {MOST_VALUES:,} values.", "values"
        )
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


def fullness(save: str) -> float:
    """How near a save is to being too large to send back and read: 1 is the limit."""
    values = _values(_NOT_PUNCTUATION.sub("", save))
    return max(len(write_message(save)) / LONGEST_LINE, values / MOST_VALUES)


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
        if len(line) == enough and not line.endswith(b"\n"):
            while (rest := stream.readline(enough)) and not rest.endswith(b"\n"):
                pass
            # The last byte stands for those thrown away, and is no line end to be stripped.
            yield line + b"."
        elif line.strip():
            yield line
