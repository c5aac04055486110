"""Answering the choices of `tabledice roll`: from `--choices`, and then by asking."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any

from tabledice import Plan
from tabledice._plans.pauses import Pause
from tabledice._plans.strategies import worth_text
from tabledice._rolls.choices import place_of
from tabledice._rolls.show import dice_lines
from tabledice._text.console import Console
from tabledice._text.pages import Block, Page
from tabledice._text.words import player_text, safe_text, value_text
from tabledice.errors import InvalidValue

_TRUTHS = {"yes": True, "y": True, "no": False, "n": False}
_MOST_ADVISED = 8


class Asker:
    """Talks on standard error, so that standard output holds only the roll."""

    def __init__(self, typed: Sequence[object], plan: Plan[Any, Any] | None) -> None:
        self.typed, self._plan = list(typed), plan
        self.made: list[Any] = []
        self._dice_shown = 0

    def answer(self, pause: Pause, seed: str | None) -> None:
        """Add the option for this choice to `made`."""
        if self._plan is not None or not self.typed:
            _say(*dice_lines(pause.dice[self._dice_shown :]))
            self._dice_shown = len(pause.dice)
        advised = self._advised(pause)
        if not self.typed:
            place = self._asked(pause, advised, seed)
        elif (found := _named(typed := self.typed.pop(0), pause.decision.options)) is None:
            raise InvalidValue(
                f"Choice number {len(self.made) + 1} is {value_text(typed)}, which does not "
                f'answer "{pause.question}"'
            )
        else:
            place = found
            if self._plan is not None:
                _say(f"{pause.question} {value_text(pause.decision.options[place])}")
        self.made.append(pause.decision.options[place])

    def _advised(self, pause: Pause) -> int | None:
        """Show what each option is worth, and give the place of the best."""
        if self._plan is None:
            return None
        advice = self._plan.advice(faces=[die.face for die in pause.dice], choices=self.made)
        is_chance, top = self._plan._solution.is_chance, advice.values[advice.best]
        ranked = sorted(
            advice.values, key=lambda o: (o is not advice.best, abs(advice.values[o] - top))
        )
        rows = [
            [value_text(option), worth_text(advice.values[option], is_chance), "best" * (not place)]
            for place, option in enumerate(ranked[:_MOST_ADVISED])
        ]
        player = self._plan._solution.question.player
        heading = "chance" if is_chance else "mean score"
        heading += "" if player is None else f" for {player_text(player)}"
        print(Page("", [Block(["option", heading, ""], rows, left=[0, 2])]).text(), file=sys.stderr)
        return place_of(advice.best, pause.decision.options)

    def _asked(self, pause: Pause, advised: int | None, seed: str | None) -> int:
        options = pause.decision.options
        default = "" if advised is None else f" [{value_text(options[advised])}]"
        while True:
            _say(pause.question + default, end=" ")
            line = sys.stdin.readline() if sys.stdin else ""
            if not (line and sys.stdin.isatty()):
                _say(line.strip())
            if not line:
                again = "" if seed is None else f", with --seed {seed} for the same dice"
                raise InvalidValue(f"The choice was not answered. Add it to --choices{again}.")
            place = _named(line.strip(), options) if line.strip() else advised
            if place is not None:
                return place
            _say("Type one of the options, or enough of its first letters.")


def _named(typed: object, options: Sequence[Any]) -> int | None:
    """The one option that was meant. Case, brackets and commas matter only if they must."""
    text, texts = value_text(typed), [value_text(option) for option in options]
    if not isinstance(typed, str) and (place := place_of(typed, options)) is not None:
        return place
    words, truth = _words(text), _TRUTHS.get(text.casefold())
    for fitting in (
        [n for n, own in enumerate(texts) if own == text],
        [n for n, own in enumerate(texts) if _words(own) == words],
        [n for n, own in enumerate(texts) if not text.isdigit() and own.replace(" ", "") == text],
        [n for n, option in enumerate(options) if truth is not None and option is truth],
        [n for n, own in enumerate(texts) if text.isalpha() and _words(own).startswith(words)],
    ):
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
    return None


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\s,()\[\]{}'\"]+", text.casefold()))


def _say(*lines: str, end: str = "\n") -> None:
    for line in lines:
        wrapped = Console.current().wrap(safe_text(line))
        print("\n".join(wrapped), end=end, file=sys.stderr, flush=True)
