"""The terminal that the players share."""

from __future__ import annotations

import getpass
import io
import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tabledice._text.console import Console
from tabledice._text.words import safe_text
from tabledice.play import as_data

# Home, clear the screen, clear the scrollback.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"


@contextmanager
def before_being_stopped(rescue: Callable[[], None]) -> Iterator[None]:
    """If the terminal closes or the process is told to end, call `rescue` and then exit."""
    # Windows has no SIGHUP, and a signal that is ignored, as under nohup, stays ignored.
    known = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    stops = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def handle(handler: Callable[[int, object], None] | signal.Handlers) -> None:
        with suppress(ValueError):  # Only the main thread may.
            for number in stops:
                signal.signal(number, handler)

    def stop(number: int, _: object) -> None:
        handle(signal.SIG_IGN)  # A closing terminal may hang up twice.
        rescue()
        raise SystemExit(128 + number)

    handle(stop)
    try:
        yield
    finally:
        handle(signal.SIG_DFL)


class Screen:
    """Prints only safe text. Input from a pipe is never hidden, since nobody is typing it."""

    def __init__(self) -> None:
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            # Bytes in another encoding are then refused as an answer, and the game goes on.
            with suppress(io.UnsupportedOperation):
                sys.stdin.reconfigure(errors="surrogateescape")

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
            return (getpass.getpass(prompt, sys.stdout) if unseen else input(prompt)).strip()
        print(prompt, end="", flush=True)
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        answer = line.lstrip("\ufeff").strip()
        print("" if unseen else safe_text(answer))
        return answer

    def wipe(self) -> None:
        print(_WIPE, end="", flush=True)

    def print_data(self, value: object) -> None:
        print(json.dumps(as_data(value), indent=2))
