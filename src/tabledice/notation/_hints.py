"""Trying out what an error offers, so that it never suggests text that is refused in turn."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from tabledice.errors import NotationError

_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z'])")
_OR = ", or "
# Takes the place of a refused offer. Messages escape control characters, so none can hold it.
_REFUSED = "\0"


def with_sound_offers(message: str, offers: Iterable[str], read: Callable[[str], object]) -> str:
    """`message` without the offers that `read` refuses. If none is left, it says why."""
    line, _, picture = message.partition("\n")
    faults, some_sound = [], False
    for offer in sorted(dict.fromkeys(offers), key=len, reverse=True):
        offered = re.compile(rf"(?<= ){re.escape(offer)}(?=[.,?]?(?: |$))")
        if offered.search(line):
            try:
                read(offer)
                some_sound = True
            except NotationError as fault:
                faults.append(_SENTENCE_END.split(str(fault).partition("\n")[0])[0])
                line = offered.sub(_REFUSED, line)
    sentences = [_sound_part(sentence) for sentence in _SENTENCE_END.split(line)]
    if faults and not some_sound:
        sentences.append(f"Putting that right leaves another fault. {faults[0]}")
    return f"{' '.join(filter(None, sentences))}\n{picture}"


def _sound_part(sentence: str) -> str:
    """What is left of a sentence such as "Write this to add, or that to drop."."""
    if _REFUSED not in sentence:
        return sentence
    first, _, second = sentence.rpartition(_OR)
    if first and _REFUSED not in first:
        return f"{first}."
    if not first or _REFUSED in second:
        return ""
    return second.capitalize() if second.startswith("put ") else f"Write {second}"
