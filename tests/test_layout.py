"""Rules of the layout that import-linter cannot see."""

import re
from pathlib import Path

import tabledice

SOURCE = Path(tabledice.__file__).parent


def files_with(pattern):
    return {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        if re.search(pattern, path.read_text(encoding="utf-8"))
    }


def test_only_distribution_knows_how_weights_are_stored():
    assert files_with(r"(?<!self)\._(weights|total|line|types)\b") == {"_odds/distribution.py"}


def test_there_is_one_reader_of_annotations():
    assert files_with(r"get_type_hints|get_origin|__origin__") == {"_records/shapes.py"}
