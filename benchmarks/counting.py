"""The races over exact odds: time, memory, and how both grow."""

from __future__ import annotations

import importlib.util
import statistics
from collections.abc import Iterator, Sequence

from benchmarks.once import best, measure
from benchmarks.report import duration, heading, ratio, row, size
from benchmarks.workloads import EXTRAS, GROWTH, LONG, RACE, Workload

PEERS = ("icepool", "dyce")


def odds(only: str) -> None:
    heading("Exact odds", "Workload", "tabledice", *PEERS, "Ratio")
    ratios = [_race(workload) for workload in _chosen(RACE, only)]
    if len(ratios) == len(RACE):
        row("**Geometric mean**", "", "", "", ratio(statistics.geometric_mean(ratios)))
    for workload in _chosen(EXTRAS, only):
        _race(workload)


def memory(only: str) -> None:
    heading("Peak memory above import", "Workload", "tabledice", "icepool", "icepool's over ours")
    for workload in _chosen([workload for workload in RACE if workload.large], only):
        ours, theirs = (
            measure(library, workload.question, workload.arguments, memory=True, cap=900).peak_bytes
            for library in ("tabledice", "icepool")
        )
        row(workload.title, size(ours), size(theirs), ratio(theirs / ours))


def growth(only: str) -> None:
    heading("At ten times the size", "Workload", "Time", "Time at 10x", "Memory", "Memory at 10x")
    for title, question, *sizes in GROWTH:
        if only.lower() in title.lower():
            growth_row(title, "tabledice", question, sizes)


def growth_row(title: str, library: str, question: str, sizes: Sequence[object]) -> None:
    times, peaks = [], []
    for arguments in sizes:
        timed = best(library, question, arguments)
        if timed.failure:
            times.append(f"{timed.failure} after {duration(timed.seconds)}")
            peaks.append("")
        else:
            times.append(duration(timed.seconds))
            peaks.append(size(measure(library, question, arguments, memory=True).peak_bytes))
    row(title, *times, *peaks)


def fast(only: str) -> None:
    if importlib.util.find_spec("gmpy2") is None:
        print("\nInstall tabledice[fast] to measure the fast extra.")
        return
    heading("The fast extra, its import included", "Workload", "Without", "With", "Ratio")
    for title, question, arguments, *_ in _chosen(LONG, only):
        without, quick = (
            measure("tabledice", question, arguments, fast=on) for on in (False, True)
        )
        if without.digest != quick.digest:
            raise SystemExit(f"{title}: the fast extra changes the answer.")
        seconds = without.seconds, quick.seconds
        row(title, *map(duration, seconds), ratio(without.seconds / quick.seconds))


def _chosen(workloads: Sequence[Workload], only: str) -> list[Workload]:
    return [workload for workload in workloads if only.lower() in workload.title.lower()]


def _race(workload: Workload) -> float:
    ours = best("tabledice", workload.question, workload.arguments, 300)
    fastest, cells = 150.0, []
    for peer in PEERS:
        cap = max(2 * fastest, 2)
        seconds = []
        for idiom in _idioms(peer, workload.question):
            theirs = best(peer, idiom, workload.arguments, max(2 * fastest, 2))
            if not theirs.failure and theirs.digest != ours.digest:
                raise SystemExit(f"{workload.title}: {peer}'s answer differs from ours.")
            seconds.append(theirs.seconds)
            fastest = min(fastest, theirs.seconds)
        if not seconds:
            cells.append("none")
        else:
            cells.append(duration(min(seconds)) if min(seconds) < cap else f"over {duration(cap)}")
    lead = fastest / ours.seconds
    row(workload.title, duration(ours.seconds), *cells, ratio(lead))
    return lead


def _idioms(peer: str, question: str) -> Iterator[str]:
    module = importlib.import_module(f"benchmarks.with_{peer}")
    if hasattr(module, question):
        yield from (
            idiom.__name__ for idiom in module.IDIOMS.get(question, [getattr(module, question)])
        )
