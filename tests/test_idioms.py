"""Each row of the page for AnyDice and icepool users gives the same odds in both libraries."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

pytest.importorskip("icepool")

PAGE = (Path(__file__).parent.parent / "docs/anydice-and-icepool.md").read_text(encoding="utf-8")
IMPORTS = re.findall(r"^>>> ((?:from|import) .*)", PAGE, re.MULTILINE)
TABLES = PAGE[PAGE.index("## Dice") : PAGE.index("## Rules with steps")]
ROWS = [line.split("|")[1:-1] for line in TABLES.splitlines() if line.endswith("` |")]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0].strip())
def test_both_give_the_same_odds(row):
    names = {}
    exec("\n".join(IMPORTS), names)
    theirs, ours = (eval(cell.strip(" `"), names) for cell in row[2:])
    chances = {value: Fraction(n, theirs.denominator()) for value, n in theirs.items() if n}
    assert dict(ours.odds().items()) == chances
