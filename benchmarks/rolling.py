"""The races over rolling, sampling and importing."""

from __future__ import annotations

import gc
import itertools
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
from tabledice.readings import highest
from tabledice.vtt import as_markdown

SAMPLES = 1_000_000
# What is timed, and the code for each library.
USES = {
    "The value": ("{}.roll().value", "d20.roll(same)"),
    "With `.dice`": ("{}.roll().dice", "d20.roll(same)"),
    "As Markdown": ("as_markdown({}.roll())", "str(d20.roll(same))"),
}
# Each as tabledice writes it, and as d20 does. The last of each table has no shortcut.
ROLLED = {
    **{text: text for text in ("1d20+5", "4d6kh3", "10d6", "2d6[slashing]+1d6[fire]+3")},
    **{text: text for text in ("1d20+5>=15", "(1d8+2)*2", "2d6ro<3+4")},
    "3d6!": "3d6e6",
    "4d6!kh3": "4d6e6kh3",
    "{1d8,1d6}kh1": "(1d8,1d6)kh1",
}
BUILT = {
    "d20 + 5": "1d20+5",
    "pool(4, d6).keep_highest(3).sum()": "4d6kh3",
    "pool(2, d6.reroll(at_most(2))).sum() + 4": "2d6ro<3+4",
    "pool(2, d20).read(highest())": "2d20kh1",
    "(d20 + 5).map(lambda n: n // 2)": "(1d20+5)//2",
}


def rolls(only: str) -> None:
    heading("Rolling against d20", "Roll", "Time", *USES)
    for text, same in ROLLED.items():
        _uses(text, f"td.parse({text!r})", same)
    for code, same in BUILT.items():
        _uses(code, "built", same, built=eval(code, {**vars(td), "highest": highest}))

    heading("Starting and sampling", "Workload", "tabledice", "Peer", "Ratio")
    names = {"td": td, "d20": d20, "bonuses": itertools.count()}
    new = 'f"2d6+1d8+{next(bonuses)}"'
    ours, theirs = _each(200, f"td.parse({new}).roll()", f"d20.roll({new})", names=names)
    _row("The first roll of a new text", ours, "d20", theirs)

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


def _uses(title: str, mechanic: str, same: str, built: object = None) -> None:
    names = {"td": td, "d20": d20, "as_markdown": as_markdown, "built": built, "same": same}
    times = [
        _each(1000, ours.format(mechanic), theirs, names=names, rounds=15)
        for ours, theirs in USES.values()
    ]
    row(f"`{title}`", duration(times[0][0]), *[ratio(theirs / ours) for ours, theirs in times])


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
