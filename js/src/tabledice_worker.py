"""The worker's side in Python: installs wheels and modules, and makes the server.

The build imports this module, calls `warm_up`, and saves Python's memory for every worker to start
from. So nothing random may be drawn before `start`, or every worker would roll the same dice.
"""

from __future__ import annotations

import json
import os
import random
import sys
import zipimport
from collections.abc import Callable
from importlib import import_module
from typing import Any

_MODULES = "/modules"


class _Mistake(Exception):
    """Something wrong in the client's options, which needs no traceback."""


def warm_up(wheels: str) -> str:
    """Imports what a roll and a count need, and gives all that is `imported` as JSON."""
    sys.path += json.loads(wheels)
    answer = server({}, [], {})
    try_out(answer, "roll", {"expression": "4d6kh3", "faces": [6, 2, 5, 3], "render": ["html"]})
    try_out(answer, "odds", {"expression": "4d6kh3"})
    # The archives that a worker gets are laid out differently from these.
    for finder in sys.path_importer_cache.values():
        if isinstance(finder, zipimport.zipimporter):
            finder.invalidate_caches()
    return json.dumps(sorted(imported()))


def imported() -> set[str]:
    """The source file of each module so far, by its name within its archive."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {
        spec.origin.removeprefix(f"{spec.loader.archive}/").removesuffix("c")
        for spec in specs
        if spec and isinstance(spec.loader, zipimport.zipimporter)
    }


def try_out(answer: Callable[[str], str | None], method: str, params: object) -> None:
    reply = answer(json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params}))
    if "result" not in json.loads(reply or "{}"):
        raise RuntimeError(f"{method} failed under Pyodide: {reply}")


def start(message: str) -> Callable[[str], str | None] | str:
    """The function that answers requests, or else the reason that there is none."""
    given = json.loads(message)
    random.seed()
    try:
        for wheel in given["wheels"]:
            _install(wheel)
        for name, source in given["modules"].items():
            _write(name, source)
        sys.path.append(_MODULES)
        answer: Callable[[str], str | None] = _find(given["entry"])(**given["settings"])
    except _Mistake as mistake:
        return str(mistake)
    except Exception as error:
        import traceback

        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if frame.filename.startswith(_MODULES)]
        return "Python did not start.\n" + "".join(told.format()).rstrip()
    return answer


def server(
    mechanics: dict[str, str], games: list[str], limits: dict[str, int]
) -> Callable[[str], str | None]:
    import attrs

    from tabledice import Limits
    from tabledice.vtt import Server

    return Server(
        mechanics={name: _find(target) for name, target in mechanics.items()},
        games=[game() if isinstance(game, type) else game for game in map(_find, games)],
        limits=attrs.evolve(Limits.CHAT, **limits),
    ).handle


def _install(wheel: str) -> None:
    # Importing straight from the archive spares unpacking what is never used.
    try:
        zipimport.zipimporter(wheel)
    except zipimport.ZipImportError:
        name = os.path.basename(wheel)
        raise _Mistake(f"Could not load {name}: what came is not a wheel.") from None
    if wheel not in sys.path:
        sys.path.append(wheel)


def _write(name: str, source: str) -> None:
    if not name.isidentifier():
        raise _Mistake(f'A module has a plain name such as "heist", not "{name}".')
    if name in sys.stdlib_module_names or name == "tabledice":
        raise _Mistake(f'There is already a module named "{name}". Give yours another name.')
    os.makedirs(_MODULES, exist_ok=True)
    with open(f"{_MODULES}/{name}.py", "w", encoding="utf-8") as file:
        file.write(source)


def _find(target: str) -> Any:
    module, colon, name = target.partition(":")
    if not colon:
        raise _Mistake(f'Name a mechanic or a game as "module:name", not "{target}".')
    return getattr(import_module(module), name)
