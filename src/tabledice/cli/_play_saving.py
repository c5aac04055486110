"""Keeping a game saved, somewhere, whatever happens to its file."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tabledice.cli._play_signals import Stops
from tabledice.errors import InvalidValue
from tabledice.play import Session
from tabledice.play._files import SaveFile


class Keeper:
    """Saves a session to its file, or to a new one here, or else among temporary files.

    It prints nothing, since the terminal may have gone. What players should hear is in `news`.
    """

    def __init__(
        self, session: Session[Any], resumed: SaveFile | None, *, typed_in: bool = False
    ) -> None:
        self.session, self.file = session, resumed
        self.stops = Stops()
        self.news: list[str] = []
        # A setup that was typed in exists nowhere else, so it is worth saving before any move.
        self._saved_revision = None if typed_in else session.revision
        self._failing = False

    def save_as(self, path: str | None) -> str:
        """Save to this file from now on, and return its name. Raises OSError."""
        file = self.file
        if path and not (file and os.path.realpath(path) == os.path.realpath(file.path)):
            if os.path.lexists(path):
                raise InvalidValue(f"{path} already exists. Save under another name.")
            file = SaveFile(path)
        file = file or self._new_file("")
        self._write(file)
        return file.path

    def keep(self) -> bool:
        """Save any moves not yet saved. Returns false if there was nowhere to put them."""
        if self._saved_revision == self.session.revision:
            return True
        faults: list[str] = []
        for file in self._places():
            try:
                self._write(file)
            except OSError as error:
                faults.append(cannot_save(error))
                continue
            if faults:
                self.news.append(f"{faults[0]} The game is now saved to {file.path} instead.")
            return True
        if not self._failing:
            self.news.append(
                f"{faults[0]} The latest moves are NOT saved, but you can play on. "
                "Make some room, or try another place with `save FILE`."
            )
        self._failing = True
        return False

    def _write(self, file: SaveFile) -> None:
        with self.stops.held():
            file.write(self.session.to_json() + "\n")
            self.file, self._saved_revision, self._failing = file, self.session.revision, False

    def _places(self) -> Iterator[SaveFile]:
        import tempfile

        if self.file:
            yield self.file
        yield self._new_file("")
        with suppress(FileNotFoundError):  # No temporary folder can be written to.
            yield self._new_file(tempfile.gettempdir())

    def _new_file(self, folder: str) -> SaveFile:
        stem = os.path.join(folder, "".join(filter(str.isalnum, self.session.game.name)))
        paths = (f"{stem}-save{f'-{n}' * (n > 1)}.json" for n in itertools.count(1))
        return SaveFile(next(path for path in paths if not os.path.lexists(path)))


def cannot_save(error: OSError) -> str:
    return f"Cannot save to {error.filename}: {error.strerror}."
