"""Running many jobs, here or on an executor, with a bounded number in flight."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, closing, contextmanager
from typing import TypeVar

from tabledice._values.plain import shown, whole
from tabledice.errors import InvalidType, InvalidValue, TableDiceError

T = TypeVar("T")
Job = Callable[[], T]

MOST_IN_FLIGHT = 256
_MOST_WORKERS = 61  # Windows allows no more
_GRACE_SECONDS = 0.5
_PORTABLE = (
    "Define each function and class at the top level of a file that the workers can import, "
    "not as a lambda or inside a function; or run without workers."
)


@contextmanager
def running(
    jobs: Iterable[Job[T]], *, workers: int, executor: Executor | None
) -> Iterator[Iterator[T]]:
    """The results of `jobs`, in order. Leaving the block cancels those not yet begun."""
    if whole(workers, "workers", 1) > _MOST_WORKERS:
        raise InvalidValue(f"workers must be {_MOST_WORKERS} or fewer. For more, give an executor.")
    if executor is not None and workers > 1:
        raise InvalidValue("Give workers or an executor, not both.")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise InvalidType(
            f"executor must be an Executor such as ProcessPoolExecutor(), not {shown(executor)}."
        )
    with ExitStack() as stack:
        if workers > 1:
            executor = stack.enter_context(_process_pool(workers))
        if executor is None:
            yield (job() for job in jobs)
        else:
            yield stack.enter_context(closing(_submitted(jobs, executor)))


def _submitted(jobs: Iterable[Job[T]], executor: Executor) -> Generator[T, None, None]:
    in_flight: deque[tuple[Job[T], Future[T]]] = deque()
    try:
        for job in jobs:
            in_flight.append((job, _submit(job, executor)))
            if len(in_flight) == MOST_IN_FLIGHT:
                yield _result(*in_flight.popleft())
        while in_flight:
            yield _result(*in_flight.popleft())
    except BrokenExecutor as error:
        raise InvalidValue(
            f"A worker stopped: it was killed, or could not load its work. {_PORTABLE} "
            'A script that starts workers needs an `if __name__ == "__main__":` guard.'
        ) from error
    finally:
        for _, future in in_flight:
            future.cancel()


def _submit(job: Job[T], executor: Executor) -> Future[T]:
    try:
        if not isinstance(executor, futures.ProcessPoolExecutor):
            return executor.submit(job)
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidType(
            f"The work cannot be sent to other processes, as it does not pickle ({error}). "
            + _PORTABLE
        ) from error
    with _interrupts_held():
        return executor.submit(job)


def _result(job: Job[T], future: Future[T]) -> T:
    try:
        return future.result()
    except (BrokenExecutor, futures.CancelledError):
        raise
    except Exception as error:
        failure = error
    # Jobs are repeatable, so this raises the same error, with a traceback into the user's code.
    job()
    raise InvalidValue(
        f"Work that runs here failed on a worker ({type(failure).__name__}: {failure}). {_PORTABLE}"
    ) from failure


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    """Workers that leave Ctrl-C to this process, and that never outlast the block."""
    from multiprocessing import active_children

    def stop_stragglers() -> None:
        for child in set(active_children()) - others:
            child.terminate()

    others = set(active_children())
    pool = futures.ProcessPoolExecutor(workers, initializer=_serve_parent)
    try:
        yield pool
    except BaseException:
        timer = threading.Timer(_GRACE_SECONDS, stop_stragglers)
        with _interrupts_held():
            timer.start()
            pool.shutdown(cancel_futures=True)
            timer.cancel()
        raise
    pool.shutdown()


def _serve_parent() -> None:  # pragma: no cover - it runs in the workers
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C, which would otherwise catch a worker half started or half stopped."""
    if sys.platform == "win32":  # pragma: no cover
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A function to call with each amount done. On a terminal, long work then shows a bar."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # no thread, since workers may be forked

    with Bar(total=total, unit=f" {unit}", delay=0.5, leave=False) as bar:
        yield bar.update


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin the message of any error with `place`. Our own errors keep their class."""
    try:
        yield
    except Exception as error:
        if isinstance(error, TableDiceError) and error.args == (str(error),):
            error.args = (f"{place}: {error}",)
            raise
        blamed = InvalidValue(f"{place}: {type(error).__name__}: {error}")
        raise blamed.with_traceback(error.__traceback__) from error
