"""Text as people save it, and the data in it."""

from __future__ import annotations

import codecs
import json
import re
import unicodedata
from typing import Any, NoReturn

from tabledice._records.faults import BadField

_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

_NO_BREAK_SPACES = str.maketrans("\xa0\u2007\u202f", "   ")
# Controls other than spacing, and the characters that Unicode says to draw as nothing.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def visible(text: str) -> str:
    """`text` without the characters that nobody would see."""
    return _INVISIBLE.sub("", text)


def decoded(raw: bytes) -> str:
    """The text of a file in UTF-8, or in UTF-16 with its byte-order mark, with plain line ends."""
    try:
        text = raw.decode("utf-16" if raw.startswith(_UTF16_MARKS) else "utf-8")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadField(f"line {line} is not Unicode text. Save the file as UTF-8.") from None
    if "\0" in text:
        raise BadField("this holds zero bytes, so it is not UTF-8 text. Save the file as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_typed(text: str, *, is_json: bool) -> Any:
    """JSON or TOML that a person typed or pasted, with each string as a player would type it.

    Accents are composed, no-break spaces become plain ones, and padding goes.
    """
    return _tidied((parse_json if is_json else parse_toml)(text.translate(_NO_BREAK_SPACES)))


def _tidied(data: Any) -> Any:
    if isinstance(data, str):
        return unicodedata.normalize("NFC", data).translate(_NO_BREAK_SPACES).strip()
    if isinstance(data, dict):
        return _table([(_tidied(key), _tidied(value)) for key, value in data.items()])
    return list(map(_tidied, data)) if isinstance(data, list) else data


def parse_json(text: str | bytes) -> Any:
    """JSON text as data, refusing repeated keys, NaN and Infinity."""
    text = text.lstrip("\ufeff") if isinstance(text, str) else text
    try:
        return json.loads(text, object_pairs_hook=_table, parse_constant=_refuse)
    except BadField:
        raise
    except json.JSONDecodeError as error:
        cause = error if text.strip() else "it is empty"
        slip = _slip(error.doc, error.lineno, error.colno)
        raise BadField(f"this is not valid JSON: {cause}.{slip}") from None
    except ValueError as error:
        raise BadField(f"this is not valid JSON: {error}.") from None


def parse_toml(text: str) -> Any:
    import tomllib

    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"line (\d+), column (\d+)\)$", str(error))
        slip = _slip(text, int(place[1]), int(place[2])) if place else ""
        raise BadField(f"this is not valid TOML: {error}.{slip}") from None


def _slip(text: str, line: int, column: int) -> str:
    """What to type instead, if a parser stopped at one of the usual slips."""
    lines = text.split("\n")
    stop = sum(len(earlier) + 1 for earlier in lines[: line - 1]) + column - 1
    # Some parsers stop at the comma, and some at the bracket after it.
    comma = len(text[: stop + 1].removesuffix("]").removesuffix("}").rstrip()) - 1
    if comma >= 0 and re.match(r",\s*[]}]", text[comma:]):
        line = text.count("\n", 0, comma) + 1
        return f" Remove the trailing comma after the last item, on line {line}."
    if text.startswith("```", stop):
        return f" Remove the ``` on line {line}, and any other such line."
    if text.startswith(("//", "/*", "#"), stop):
        return f" Remove the comment on line {line}."
    if curly := re.match("[“”„‘’]", text[stop:]) or re.search("[“”„]", lines[line - 1]):
        return f' Line {line} has a curly quote, {curly[0]}. Put straight ones, ", around text.'
    return ""


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise BadField("this is given twice. Keep one.", key[:80])
        table[key] = value
    return table


def _refuse(word: str) -> NoReturn:
    raise BadField(f"{word} is not a number that JSON allows.")
