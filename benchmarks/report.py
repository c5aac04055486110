"""Markdown tables, printed a row at a time."""

from __future__ import annotations


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def rounded(number: float) -> str:
    """Three significant digits, without an exponent."""
    short = float(f"{number:.3g}")
    return f"{short:,.0f}" if short >= 100 else f"{short:g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{rounded(seconds / size)} {unit}"
    return f"{rounded(seconds * 1e6)} µs"


def size(count: int) -> str:
    return f"{rounded(count / 1e6)} MB"


def ratio(measured: float) -> str:
    return f"{rounded(measured)}x"
