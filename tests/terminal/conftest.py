import getpass
import io
import sys

import pytest

from tabledice.cli import main


class Keyboard(io.StringIO):
    """Types each line in turn. A function among them is called, as if between two lines."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self, *_):
        while callable(line := next(self.lines, None)):
            line()
        if line == "^C":
            raise KeyboardInterrupt
        return "" if line is None else f"{line}\n"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(arguments, *lines, status=0, live=False):
        keyboard = Keyboard(lines)
        monkeypatch.setattr(sys, "stdin", keyboard)
        if live:
            monkeypatch.setattr(keyboard, "isatty", lambda: True)
            monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
            monkeypatch.setattr(getpass, "getpass", lambda prompt, _: input(f"[no echo]{prompt}"))
        assert main(["play", *arguments]) == status
        return "".join(capsys.readouterr())

    return run
