"""Choosing a command, reading its options, and turning errors into messages."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from tabledice._text.words import safe_text
from tabledice.cli import _files
from tabledice.cli._wording import reworded
from tabledice.errors import InvalidValue, TableDiceError, TableDiceWarning, did_you_mean

# Each is a module of this package with add_arguments(parser) and run(args).
COMMANDS = {
    "roll": "roll dice and show each one",
    "odds": "show the exact odds of every outcome",
    "solve": "find the best play of a mechanic with choices, and what it is worth",
    "list": "list the built-in mechanics and games",
    "sweep": "tabulate exact figures as a mechanic's parameters vary",
    "tune": "find the settings nearest a wanted chance or mean",
    "compare": "set mechanics side by side, with the chance that each beats each other",
    "chart": "draw the odds of one or more mechanics",
    "simulate": "let bots play a game many times, and report who wins",
    "play": "play a game at the terminal",
    "host": "host games for a browser, with a screen for each player",
    "serve": "answer JSON-RPC on standard input and output, for plugins and bots",
    "stored": "list or remove the games that a host has stored",
}

_EXAMPLES = """\
examples:
  tabledice roll 2d6+3
  tabledice odds 4d6kh3
  tabledice odds exterminate.code_check dice=3
  tabledice roll heist.py:heist dice=4 --seed 7
  tabledice solve pig.py:turn

`tabledice COMMAND --help` shows a command's options."""

_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    args = argparse.Namespace()
    with _files.loading() as user_files, _plain_warnings():
        try:
            status = _run(list(sys.argv[1:] if argv is None else argv), args)
            sys.stdout.flush()
        except KeyboardInterrupt:
            print(file=sys.stderr)
            return _INTERRUPTED
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        except Exception as error:
            if not (user_files or isinstance(error, TableDiceError | OSError)):
                raise
            message = _files.where(error) + _message(error)
            if isinstance(error, TableDiceError):
                message = reworded(message, error, args)
            print("tabledice: " + "\n".join(_safe_lines(message)), file=sys.stderr)
            return _BAD_INPUT
    return status


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Ours are shown as messages, without a line of the program that started us."""
    usual = warnings.formatwarning

    def written(message: Warning | str, category: type[Warning], *place: Any) -> str:
        if issubclass(category, TableDiceWarning):
            return f"tabledice: warning: {safe_text(str(message))}\n"
        return usual(message, category, *place)

    warnings.formatwarning = written  # type: ignore[assignment]
    try:
        yield
    finally:
        warnings.formatwarning = usual


def _run(words: list[str], args: argparse.Namespace) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0] in ("-h", "--help"):
        print(_overview())
        return 0
    name, *rest = words
    if name in ("-V", "--version"):
        from importlib.metadata import version

        print(f"tabledice {version('tabledice')}")
        return 0
    if name not in COMMANDS:
        raise InvalidValue(f"There is no command {name!r}.{_command_advice(words)}")
    command = import_module(f"tabledice.cli.{name}")
    parser = _Parser(name)
    command.add_arguments(parser)
    try:
        parser.read(rest, args)
    except SystemExit as stop:  # argparse has printed the help, or what was wrong
        return int(stop.code or 0)
    status: int = command.run(args)
    return status


def _overview() -> str:
    width = max(map(len, COMMANDS))
    commands = "\n".join(f"  {name:{width}}  {summary}" for name, summary in COMMANDS.items())
    return (
        "usage: tabledice COMMAND ...\n       tabledice --version\n\n"
        f"Roll tabletop dice mechanics and count their exact odds.\n\n"
        f"commands:\n{commands}\n\n{_EXAMPLES}"
    )


def _command_advice(words: list[str]) -> str:
    if nearest := did_you_mean(words[0], [*COMMANDS, "--help", "--version"]):
        return nearest
    if re.match(r"(?i)\d*d[\df%]|\w+\.\w", words[0]):
        return f" Try `tabledice roll {words[0]}` or `tabledice odds {words[0]}`."
    return f" The command comes first, and is one of: {', '.join(COMMANDS)}."


class _Parser(argparse.ArgumentParser):
    """Takes options and words in any order, and takes `-1d4` as a word."""

    def __init__(self, command: str) -> None:
        summary = COMMANDS[command]
        description = f"{summary[0].upper()}{summary[1:]}."
        super().__init__(prog=f"tabledice {command}", description=description, allow_abbrev=False)
        # argparse lets only negative numbers begin with a minus, and has no public way to say more.
        self._negative_number_matcher = re.compile(r"-(?!-[A-Za-z])")

    def read(self, words: list[str], args: argparse.Namespace) -> None:
        _, unknown = self.parse_known_intermixed_args(words, args)
        for word in unknown:
            if word.startswith("--"):
                option = word.partition("=")[0]
                advice = did_you_mean(option, self._option_string_actions)
                self.error(f"there is no option {option}.{advice}")
        if unknown:
            self.error(f"unexpected {' '.join(unknown)!r}")

    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: {safe_text(message)}\nSee `{self.prog} --help`.\n")


def _message(error: Exception) -> str:
    if isinstance(error, TableDiceError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _safe_lines(message: str) -> list[str]:
    return [safe_text(line) for line in message.split("\n")]
