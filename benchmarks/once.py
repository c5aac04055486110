"""One measurement of odds or best play, in a process of its own so that every cache is cold."""

from __future__ import annotations

import gc
import hashlib
import importlib
import json
import resource
import signal
import subprocess
import sys
import time
import tracemalloc
from fractions import Fraction
from typing import Any, NamedTuple

RUNS = 5


class Measured(NamedTuple):
    """`failure` says why there is no answer, if there is none.

    Odds have a `digest`, as does an exact number. A float is given as `value`.
    """

    seconds: float = float("inf")
    peak_bytes: int = 0
    digest: str = ""
    failure: str = ""
    value: float = 0
    resident_bytes: int = 0

    def agrees_with(self, other: Measured) -> bool:
        return self.digest == other.digest and abs(self.value - other.value) < 1e-9


def measure(
    library: str,
    function: str,
    arguments: Any,
    *,
    cap: float = 300,
    memory: bool = False,
    fast: bool = False,
) -> Measured:
    """Run `function` of the library's module, giving up after `cap` seconds of CPU time.

    A library is the end of a `with_*` module's name, or a name such as "questions.odds".
    The `fast` extra is hidden unless it is asked for.
    """
    request = json.dumps([library, function, arguments, cap, memory, fast])
    command = [sys.executable, "-m", "benchmarks.once", request]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == -signal.SIGPROF:
        return Measured(failure="too slow")
    if done.returncode:
        raise RuntimeError(f"{library}.{function}{arguments} failed:\n{done.stderr}")
    return Measured(*json.loads(done.stdout))


def best(library: str, function: str, arguments: object, cap: float = 300) -> Measured:
    """The quickest of several runs, or a single run where that takes over a second."""
    runs = [measure(library, function, arguments, cap=cap)]
    while len(runs) < RUNS and runs[0].seconds < 1:
        runs.append(measure(library, function, arguments, cap=cap))
    return min(runs)


def _measure_here(
    library: str, function: str, arguments: Any, cap: float, memory: bool, fast: bool
) -> Measured:
    if not fast:
        sys.modules["gmpy2"] = None  # type: ignore[assignment]
    module = importlib.import_module(
        f"benchmarks.{library}" if "." in library else f"benchmarks.with_{library}"
    )
    gc.collect()
    if memory:
        tracemalloc.start()
    signal.setitimer(signal.ITIMER_PROF, cap)
    began = time.thread_time()
    try:
        answer = getattr(module, function)(*arguments)
    except Exception as error:
        if type(error).__name__ != "LimitExceeded":
            raise
        return Measured(time.thread_time() - began, failure="refused")
    seconds = time.thread_time() - began
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    if isinstance(answer, float):
        unit = 1 if sys.platform == "darwin" else 1024
        resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
        return Measured(seconds, peak, value=answer, resident_bytes=resident)
    if isinstance(answer, int | Fraction):
        return Measured(seconds, peak, f"{answer.numerator:x}/{answer.denominator:x}")
    digest = hashlib.sha256()
    if library != "tabledice" or len(answer) <= 20_000:
        for outcome, chance in sorted(module.chances(answer)):
            parts = outcome if isinstance(outcome, tuple) else [outcome]
            digest.update(
                f"{[*map(int, parts)]} {chance.numerator:x} {chance.denominator:x}".encode()
            )
    return Measured(seconds, peak, digest.hexdigest())


if __name__ == "__main__":
    print(json.dumps(_measure_here(*json.loads(sys.argv[1]))))
