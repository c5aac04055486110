"""The terminal that the players share."""

from __future__ import annotations

import getpass
import io
import json
import re
import sys
from contextlib import suppress

from tabledice._text.console import Console
from tabledice._text.words import safe_text
from tabledice.play import as_data

# Home, clear the screen, clear the scrollback.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_UNDECODED = re.compile("[\0\ud800-\udfff]")

QUIT_WORDS = ("quit", "exit")


class Quit(Exception):
    """The players asked to stop."""


class Unreadable(Exception):
    """A piped line could not be decoded. Going on would make each later line a wrong answer."""


class Screen:
    """Prints only safe text. It is `live` at a real terminal, and otherwise follows a script."""

    def __init__(self) -> None:
        self._input = sys.stdin or io.StringIO()
        self._lines_read = 0
        self.live = self._input.isatty() and sys.stdout.isatty()
        if isinstance(self._input, io.TextIOWrapper):
            # A bad byte then spoils its own line, rather than a whole block of lines.
            with suppress(io.UnsupportedOperation):
                encoding = None if self._input.isatty() else "utf-8"
                self._input.reconfigure(encoding=encoding, errors="surrogateescape", newline=None)

    def say(self, text: str = "", *, hang: int = 2) -> None:
        """Print one line, wrapped to the terminal."""
        indent = " " * (len(text) - len(text.lstrip(" ")))
        lines = Console.current().wrap(
            safe_text(text.lstrip(" ")), indent=indent, hang=indent + " " * hang, prose=True
        )
        print("\n".join(lines))

    def ask(self, prompt: str, *, unseen: bool = False) -> str:
        """One line of input. Raises EOFError when there is no more."""
        prompt = safe_text(prompt)
        if self.live:
            *above, last = Console.current().wrap(prompt, indent="", hang="  ", prose=True)
            for line in above:
                print(line)
            return self._typed(f"{last.rstrip()} ", unseen=unseen)
        print(prompt, end="", flush=True)
        answer = self._piped()
        print("" if unseen else safe_text(answer))
        return answer

    def agrees(self, question: str) -> bool:
        """Ask for a yes or a no. Enter is a no."""
        while (answer := self.ask(f"{question} (yes/no) [no]: ").lower()) not in ("", "n", "no"):
            if answer in ("y", "yes"):
                return True
            if answer == "cancel":
                break
            if answer in QUIT_WORDS:
                raise Quit
        return False

    def look_away(self, player: str) -> str:
        """Ask the others to look away. Anything typed, other than a bare Enter, is a refusal."""
        return self.ask(f"Only {player} may look now. Press Enter when the others look away. ")

    def wipe(self) -> None:
        print(_WIPE, end="", flush=True)

    def print_data(self, value: object) -> None:
        print(json.dumps(as_data(value), indent=2))

    def _typed(self, prompt: str, *, unseen: bool) -> str:
        while True:
            with suppress(UnicodeDecodeError):
                line = getpass.getpass(prompt, sys.stdout) if unseen else input(prompt)
                if not _UNDECODED.search(line):
                    return line.strip()
            self.say(f"That is not {self._input.encoding} text. Type it again.")

    def _piped(self) -> str:
        self._lines_read += 1
        with suppress(UnicodeDecodeError):
            if not (line := self._input.readline()):
                raise EOFError
            if not _UNDECODED.search(line):
                return line.lstrip("\ufeff").strip()
        raise Unreadable(
            f"Line {self._lines_read} of the input is not UTF-8 text, so play stopped "
            "before it. Save the script as UTF-8."
        )
