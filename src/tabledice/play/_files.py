"""Reading a file, and writing one without risk to the last."""

from __future__ import annotations

import errno
import os
from pathlib import Path

from tabledice._records.text import decoded
from tabledice._values.plain import shown
from tabledice.errors import InvalidType, InvalidValue

FilePath = str | os.PathLike[str]


def _checked(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InvalidType(f"Give the name of a file, not {shown(path)}.")
    if "\0" in str(path):
        raise InvalidValue(f"{shown(path)} cannot be the name of a file.")
    return Path(path)


def read_text(path: FilePath) -> str:
    return decoded(_checked(path).read_bytes())


def write_atomically(path: FilePath, text: str) -> None:
    """Replace the file in one step, so that a failed write leaves the old one whole.

    Only its owner may read the new file, because a save holds every secret.
    """
    import tempfile

    target = Path(os.path.realpath(_checked(path)))
    draft = None
    try:
        if target.exists() and not target.is_file():  # A device or a pipe would be replaced.
            raise OSError(errno.EINVAL, "Not an ordinary file")
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".tabledice-", suffix=".tmp")
        with open(handle, "wb") as file:
            # A lone surrogate has no UTF-8 form, and its backslash form is valid JSON.
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    finally:
        if draft is not None:
            Path(draft).unlink(missing_ok=True)
