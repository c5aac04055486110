"""Ctrl-C, a closed terminal and SIGTERM, none of which may break into a save."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Stops:
    """Turns the first signal to stop into an exception, and holds off any more.

    Ctrl-C raises KeyboardInterrupt, and the others SystemExit.
    """

    def __init__(self) -> None:
        self.holding = False
        self._waiting: int | None = None

    @contextmanager
    def caught(self) -> Iterator[None]:
        # Windows has no SIGHUP, and a signal that is ignored, as under nohup, stays ignored.
        names = [name for name in ("SIGINT", "SIGHUP", "SIGTERM") if hasattr(signal, name)]
        before = {}
        with suppress(ValueError):  # Only the main thread may handle signals.
            for number in (getattr(signal, name) for name in names):
                if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    before[number] = signal.signal(number, self._stop)
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Put off any stop until the block has ended."""
        was_holding, self.holding = self.holding, True
        try:
            yield
        finally:
            self.holding = was_holding
        if self._waiting:
            self._stop(self._waiting)

    def play_on(self) -> None:
        """Forget the stops so far, and obey the next."""
        self._waiting, self.holding = None, False

    def _stop(self, number: int, _: object = None) -> None:
        if self.holding:
            self._waiting = number
            return
        self.holding = True
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
