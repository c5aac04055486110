"""Telling a mistyped word from another word."""

from __future__ import annotations


def is_slip_for(typed: str, word: str) -> bool:
    """Whether `typed` is `word` in another case, with stray spaces, or with one letter wrong.

    Short words and those that differ in a digit or a sign, such as "hit" and "hit+", are often
    different faces of one game, so they do not count.
    """
    typed, word = typed.strip().casefold(), word.strip().casefold()
    shortest = min(len(typed), len(word))
    if shortest < 3:
        return False
    if typed == word:
        return True
    while typed[:1] == word[:1]:
        typed, word = typed[1:], word[1:]
    while typed[-1:] == word[-1:]:
        typed, word = typed[:-1], word[:-1]
    if not (typed + word).isalpha():
        return False
    lengths = sorted([len(typed), len(word)])
    is_swap = lengths == [2, 2] and typed == word[::-1]
    return is_swap or lengths == [0, 1] or (lengths == [1, 1] and shortest >= 5)
