"""Answers the editor's requests, in the shapes that the JSON-RPC server gives for notation."""

from __future__ import annotations

import io
import json
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from enum import Enum
from functools import lru_cache
from typing import Any

from designer_script import FILE, Script, Subject

from tabledice import (
    ChoiceNeeded,
    DiceNeeded,
    LimitExceeded,
    Limits,
    Mechanic,
    Plan,
    TableDiceError,
)
from tabledice._graph.graph import ChoiceOpen
from tabledice._plans.pauses import pause_of
from tabledice._values.plain import fields, plain
from tabledice.design._scores import value_json
from tabledice.vtt._faults import INVALID_PARAMS
from tabledice.vtt._mechanics import _check_writable
from tabledice.vtt._results import (
    MOST_ROWS,
    Data,
    best_option_of,
    choice_needed,
    dice_needed,
    rendered,
)
from tabledice.vtt._wire import write_message

_LONGEST_PRINTED = 10_000


class _Printed(io.StringIO):
    """Keeps only the start, so that an endless loop of prints cannot fill the memory."""

    def write(self, text: str) -> int:
        room = _LONGEST_PRINTED - self.tell()
        if room > 0:
            super().write(text if len(text) < room else f"{text[:room]}\n(The rest is left out.)")
        return len(text)


def start() -> Callable[[str], str]:
    return answer


def answer(request: str) -> str:
    message = json.loads(request)
    method, given = message["method"], message["params"]
    printed, line = _Printed(), None
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            if method == "render":
                return '{"result": {}}'
            if method == "read":
                _script.cache_clear()  # Only running it again gives what it prints.
                result = _described(_script(given["code"])) | {"printed": printed.getvalue()}
            else:
                subject = _script(given.pop("code")).subject(given.pop("place"))
                line = subject.line
                result = _METHODS[method](subject, **given)
        return write_message({"result": result})
    except BaseException as error:  # The code may even call exit().
        return json.dumps({"error": _fault(error, line, printed.getvalue())})


_script = lru_cache(maxsize=1)(Script)


def _described(script: Script) -> Data:
    subjects = [
        {"title": subject.title, "rolls": isinstance(subject.value, Mechanic)}
        for subject in script.subjects
    ]
    return {"subjects": subjects, "knobs": [knob._asdict() for knob in script.knobs.found]}


def _roll(subject: Subject, seed: str | None = None, faces: Any = None, choices: Any = ()) -> Data:
    """A plan makes its own choices, but with real dice the reader makes them."""
    mechanic: Any = subject.value
    if isinstance(mechanic, Plan) and faces is not None:
        mechanic = mechanic._solution.question.mechanic
    try:
        roll = mechanic.roll(seed=seed, faces=faces, choices=choices)
    except DiceNeeded as needed:
        return dice_needed(needed)
    except ChoiceNeeded:
        pause = pause_of(mechanic, seed, faces, choices, Limits())
        asked = choice_needed(pause, None)
        with suppress(TableDiceError):  # What cannot be solved can still be played.
            advice = subject.plan.advice(faces=[die.face for die in pause.dice], choices=choices)
            asked["solved"] = value_json(subject.plan) | {"advice": best_option_of(advice)}
        return asked
    told = {"seed": seed, "value": _named(roll.value)}
    result: Data = roll._plain() | told | rendered(roll, ["text"])
    return result


def _odds(subject: Subject, with_plan: bool = True) -> Data:
    shown = subject.value
    try:
        odds = shown.odds() if isinstance(shown, Mechanic) else shown
    except ChoiceOpen:
        shown = subject.plan
        odds = shown.odds()
    _check_writable(odds, Limits())
    counted = odds._json()
    for outcome, (value, _) in zip(counted["outcomes"], odds.items(), strict=True):
        outcome["value"] = _named(value)
    if with_plan and isinstance(shown, Plan):
        counted["plan"] = _strategy(shown)
    return counted


def _strategy(plan: Plan[Any, Any]) -> Data:
    question = plan._solution.question
    solved = value_json(plan) | {"minimize": question.minimize, "player": _named(question.player)}
    with suppress(LimitExceeded):  # The odds are worth showing without the rules.
        solved["tables"] = plan.table()._tables(MOST_ROWS, "Print plan.table() to see them.")
    return solved


def _named(value: object) -> Any:
    """A value's JSON form, but with its enums by name, as the code has them."""
    if isinstance(value, Enum):
        return value.name
    if (parts := fields(value)) is not None:
        return {name: _named(part) for name, part in parts.items()}
    return [_named(part) for part in value] if isinstance(value, tuple) else plain(value)


_METHODS: dict[str, Callable[..., Data]] = {"roll": _roll, "odds": _odds}


def _fault(error: BaseException, line: int | None, printed: str) -> Data:
    """The error, at the last line of the visitor's that was running, or else at `line`."""
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILE:
            line = number
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, text = error.lineno, f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, TableDiceError):
        text = str(error)
    else:
        told = traceback.TracebackException.from_exception(error)
        text = "".join(told.format_exception_only()).strip()
    text = text[:_LONGEST_PRINTED]
    return {
        "code": INVALID_PARAMS,
        "message": f"Line {line}: {text}" if line else text,
        "data": {"line": line, "printed": printed},
    }
