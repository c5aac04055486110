"""Run every benchmark, or some, and print the results as Markdown."""

from __future__ import annotations

import argparse
import platform
from importlib.metadata import version

from benchmarks import counting, games, hosting, real_questions, rolling

SECTIONS = {
    "questions": real_questions.odds,
    "play": real_questions.play,
    "pig": real_questions.pig,
    "odds": counting.odds,
    "rolling": rolling.rolls,
    "memory": counting.memory,
    "growth": counting.growth,
    "steps": real_questions.growth,
    "fast": counting.fast,
    "games": games.actions,
    "hosting": hosting.load,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--only", default="", help="only the rows whose title has this text")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section {name!r}; choose from {', '.join(SECTIONS)}")
    peers = ", ".join(f"{name} {version(name)}" for name in ("icepool", "dyce", "d20"))
    print(f"Python {platform.python_version()} on {platform.machine()}; {peers}.")
    for name in arguments.sections or SECTIONS:
        SECTIONS[name](arguments.only)


main()
