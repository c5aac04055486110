"""Every Python example in the README and docs runs, and every link leads somewhere."""

import doctest
import linecache
import re
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYTHON = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def name(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PYTHON.search(page.read_text(encoding="utf-8"))], ids=name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    # A real module, so that the examples' records and functions can be found by name.
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    text = page.read_text(encoding="utf-8")
    for block in PYTHON.finditer(text):
        line = text.count("\n", 0, block.start(1))
        if ">>>" not in block[1]:
            exec(compile("\n" * line + block[1], page, "exec"), vars(module))
            continue
        title = f"{name(page)}:{line}"
        examples = doctest.DocTestParser().get_doctest(block[1], {}, title, str(page), line)
        # A procedure's source stays readable in later blocks, as it does in a file or a notebook.
        for number, example in enumerate(examples.examples):
            file, lines = f"<doctest {title}[{number}]>", example.source.splitlines(keepends=True)
            monkeypatch.setitem(linecache.cache, file, (len(example.source), None, lines, file))
        examples.globs = vars(module)
        report = []
        assert not runner.run(examples, out=report.append, clear_globs=False).failed, "".join(
            report
        )


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
