"""The races over rolling, sampling and importing."""

from __future__ import annotations

import gc
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable

import d20
import icepool

import tabledice as td
from benchmarks.report import duration, heading, ratio, row
from benchmarks.workloads import ROLLED
from tabledice.vtt import as_markdown

SAMPLES = 1_000_000
# What is timed, and the code for each library.
USES = [
    ("Roll", "td.parse(text).roll()", "d20.roll(same)"),
    ("Roll, and read `.dice`", "td.parse(text).roll().dice", "d20.roll(same)"),
    ("Roll, and write Markdown", "as_markdown(td.parse(text).roll())", "str(d20.roll(same))"),
]


def rolls(only: str) -> None:
    heading("Rolling", "Workload", "tabledice", "Peer", "Ratio")
    for title, our_use, their_use in USES:
        for text, same in ROLLED.items():
            names = {"td": td, "d20": d20, "as_markdown": as_markdown, "text": text, "same": same}
            ours, theirs = _each(1000, our_use, their_use, names=names, rounds=15)
            _row(f"{title}: `{text}`", ours, "d20", theirs)

    def sample_theirs() -> list[int]:
        die = icepool.d6.highest(4, 3)
        return [die.sample() for _ in range(SAMPLES)]

    ours, theirs = _each(
        1, lambda: td.pool(4, td.d6).keep_highest(3).sum().sample(SAMPLES), sample_theirs
    )
    _row("Sample a million `4d6kh3`", ours, "icepool", theirs)

    with tempfile.TemporaryDirectory() as bytecode:
        imports = [[_import_time(n, bytecode) for n in ("tabledice", "icepool")] for _ in range(9)]
    ours, theirs = map(min, zip(*imports, strict=True))
    _row("Import", ours, "icepool", theirs)


def _row(title: str, ours: float, peer: str, theirs: float) -> None:
    cells = duration(ours), f"{peer} {duration(theirs)}", ratio(theirs / ours)
    row(title, *cells)


def _each(
    calls: int,
    *codes: Callable[[], object] | str,
    names: dict[str, object] | None = None,
    rounds: int = 5,
) -> list[float]:
    """The CPU time of one call of each, at its best over rounds that take them in turn."""
    timers = [timeit.Timer(code, gc.enable, time.process_time, names) for code in codes]
    timed = [[timer.timeit(calls) / calls for timer in timers] for _ in range(rounds)]
    return [min(times) for times in zip(*timed, strict=True)]


def _import_time(name: str, bytecode: str) -> float:
    """Both libraries get cached bytecode, however they were installed."""
    code = f"import time; t = time.process_time(); import {name}; print(time.process_time() - t)"
    return float(
        subprocess.check_output(
            [sys.executable, "-E", "-X", f"pycache_prefix={bytecode}", "-c", code]
        )
    )
