"""How much three friends type, and how often they look away, in a game of Exterminate!.

Bots choose the moves, and this types them into `tabledice play` as people would. It uses only what
every release has, so `PYTHONPATH=OLD/src python benchmarks/keystrokes.py` measures an older one.
"""

from __future__ import annotations

import contextlib
import io
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Generator
from typing import Any
from unittest import mock

from tabledice import SeededDice
from tabledice.cli import main
from tabledice.games.exterminate import Exterminate
from tabledice.play import Action, Session, Turn

GAMES = 20

Move = tuple[str, Action[Any]]


class Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


def moves_of(seed: int) -> list[Move]:
    """The moves of the usual bots, each asked in turn, in a session with this seed."""
    game, source = Exterminate(), SeededDice(f"{seed}/bots")
    session, bot = Session(game, seed=seed), game.bots["steady"]
    assumed = {assumption.name: assumption.default for assumption in game.assumptions}
    moves: list[Move] = []
    while not session.result():
        first, *others = session.to_act()
        for player in (*others, first):
            view, actions = session.view(player), session.legal_actions(player)
            if action := bot(Turn(player, view, actions, source, assumed, player != first)):
                session.act(player, action)
                moves.append((player, action))
                break
    return moves


def needs_plus(listed: Action[Any], action: Action[Any]) -> bool:
    """Whether the move fills an empty blank, which only `NUMBER+` asks for."""
    return any(
        getattr(action, blank.name) and not getattr(listed, blank.name) for blank in listed.blanks()
    )


def typist(seed: int, screen: Terminal, *, terse: bool) -> Generator[str, str, None]:
    """Is sent each prompt other than a bare wait for Enter, and yields the line to type."""
    session = Session(Exterminate(), seed=seed)
    prompt = yield ""
    if prompt.startswith("Players"):
        prompt = yield ""
    if unread := re.search(r"New secrets to read .*: (.*)\.", screen.getvalue()):
        for player in unread[1].split(", "):
            yield f"secret {player}"
            prompt = yield ""
    for player, action in moves_of(seed):
        if not prompt.startswith(player):
            yield f"as {player}"
        wanted = {blank.prompt: blank.text for blank in action.blanks()}
        listed = next(
            each
            for each in session.legal_actions(player)
            if type(each) is type(action)
            and each.fill({blank.name: blank.text for blank in action.blanks()}) == action
        )
        label = re.escape(str(listed))
        number, marks = re.findall(
            rf"(\d+)\. {label}((?:\.\.\.)?(?: \(\+\))?)(?:  |$)", screen.getvalue(), re.M
        )[-1]
        if "+" in marks and needs_plus(listed, action):
            number += "+"
        elif terse and "..." in marks:
            number += f" {action.blanks()[0].text}"
        prompt = yield number
        while not prompt.endswith("> "):
            answers = (text for question, text in wanted.items() if prompt.startswith(question))
            prompt = yield next(answers, "yes")
        session.act(player, action)


def count(seed: int, *, terse: bool = False) -> Counter[str]:
    """The moves, the lines typed and the look-aways of one whole game."""
    counts, screen = Counter(moves=len(moves_of(seed))), Terminal()
    lines = typist(seed, screen, terse=terse)
    next(lines)

    def answer(prompt: str, *_: object) -> str:
        print(prompt)
        counts["inputs"] += 1
        counts["look-aways"] += "look away" in prompt
        return "" if "Press Enter" in prompt else lines.send(prompt)

    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(screen),
        mock.patch.dict("os.environ", COLUMNS="1000"),
        mock.patch("sys.stdin", Terminal()),
        mock.patch("builtins.input", answer),
        mock.patch("getpass.getpass", answer),
    ):
        main(["play", "exterminate", "--seed", str(seed)])
    if "has completed both Objectives" not in screen.getvalue():
        raise RuntimeError(f"The game with seed {seed} did not end:\n{screen.getvalue()[-2000:]}")
    return counts


if __name__ == "__main__":
    totals = sum(
        (count(seed, terse="--terse" in sys.argv) for seed in range(GAMES)), Counter[str]()
    )
    print(", ".join(f"{total / GAMES:.1f} {name}" for name, total in totals.items()), "a game")
