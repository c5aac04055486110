"""Sharing the host fairly: how much a caller may ask, and whose requests wait for whose."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from tabledice.errors import LimitExceeded

T = TypeVar("T")

BURST_SECONDS = 5
MOST_AT_ONCE = 64


class Allowances:
    """Lets each caller make `rate` calls a second, and save up a few seconds' worth."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        # When each caller's calls so far would be done, if they were spaced out at the rate.
        self._paid_until: dict[str, float] = {}
        self._unanswered: Counter[str] = Counter()

    def spend(self, caller: str, calls: int = 1) -> None:
        now = monotonic()
        paid_until = max(now, self._paid_until.get(caller, now))
        if paid_until - now > BURST_SECONDS - 1 / self._rate:
            raise LimitExceeded(
                f"Too many requests: the limit is {self._rate:,} a second. Wait a moment.", "rate"
            )
        self._paid_until[caller] = paid_until + calls / self._rate

    @contextmanager
    def serving(self, caller: str) -> Iterator[None]:
        if self._unanswered[caller] >= MOST_AT_ONCE:
            raise LimitExceeded(
                f"Too many requests: at most {MOST_AT_ONCE} may await their replies.", "rate"
            )
        self._unanswered[caller] += 1
        try:
            yield
        finally:
            self._unanswered[caller] -= 1

    def forget_idle(self) -> None:
        now = monotonic()
        self._paid_until = {who: until for who, until in self._paid_until.items() if until > now}
        self._unanswered = +self._unanswered


class Lanes:
    """Runs work on threads, one piece at a time in each lane, so no lane can take them all."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, lane: Hashable, work: Callable[[], T]) -> T:
        turn = self._turns.setdefault(lane, asyncio.Lock())
        async with turn:
            return await run_in_threadpool(work)


class News:
    """Wakes the requests that wait for a game to change. Nothing else wakes them early."""

    def __init__(self) -> None:
        self.has_ended = False
        self._next: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def next_of(self, session: str) -> asyncio.Event:
        return self._next.setdefault(session, asyncio.Event())

    def tell(self, session: str) -> None:
        if event := self._next.pop(session, None):
            event.set()

    def tell_all(self) -> None:
        for session in list(self._next):
            self.tell(session)

    def end(self) -> None:
        self.has_ended = True
        self.tell_all()
