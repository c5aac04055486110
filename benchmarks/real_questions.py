"""The races over questions as designers write them: their odds, and their best play."""

from __future__ import annotations

import statistics

from benchmarks.counting import growth_row
from benchmarks.once import Measured, best, measure
from benchmarks.questions import GROWTH, ODDS, PLAY, Question
from benchmarks.report import duration, heading, ratio, row, size

PIG_GOAL = 100
PIG_LIMITS = {"work": 10**10, "outcomes": 10**7}


def odds(only: str) -> None:
    heading("Real questions of odds", "Question", "tabledice", "icepool", "Ratio")
    _race(ODDS, "questions.odds", "questions.odds_in_icepool", only)


def play(only: str) -> None:
    heading("Real questions of best play", "Question", "tabledice", "By hand", "Ratio")
    _race(PLAY, "questions.play", "questions.play_by_hand", only)


def pig(only: str) -> None:
    heading("Pig for two to 100, in floats", "Solved", "First player wins", "Time", "Memory")
    ours = measure("questions.play", "pig_for_two", (PIG_GOAL, PIG_LIMITS))
    theirs = measure("questions.play_by_hand", "pig_for_two", (PIG_GOAL,))
    _check("Pig", ours, theirs)
    for title, run in (("By tabledice", ours), ("By hand", theirs)):
        row(title, f"{run.value:.10f}", duration(run.seconds), size(run.resident_bytes))


def growth(only: str) -> None:
    columns = "Time", "Time at 10x", "Memory", "Memory at 10x"
    heading("Procedures, loops and best play at ten times the size", "Question", *columns)
    for title, module, question, *sizes in GROWTH:
        if only.lower() in title.lower():
            growth_row(title, f"questions.{module}", question, sizes)


def _race(questions: list[Question], library: str, peer: str, only: str) -> None:
    ratios = []
    for title, name, arguments, _ in questions:
        if only.lower() in title.lower():
            ours, theirs = best(library, name, arguments), best(peer, name, arguments)
            _check(title, ours, theirs)
            ratios.append(theirs.seconds / ours.seconds)
            row(title, duration(ours.seconds), duration(theirs.seconds), ratio(ratios[-1]))
    if len(ratios) == len(questions):
        row("**Geometric mean**", "", "", ratio(statistics.geometric_mean(ratios)))
        row("**Lowest**", "", "", ratio(min(ratios)))
        row("**Questions lost**", "", "", str(sum(lead < 1 for lead in ratios)))


def _check(title: str, ours: Measured, theirs: Measured) -> None:
    if ours.failure or theirs.failure:
        raise SystemExit(f"{title}: {ours.failure or theirs.failure}.")
    if not ours.agrees_with(theirs):
        raise SystemExit(f"{title}: the peer's answer differs from ours.")
