"""Reading a file, and writing one without risk to the last."""

from __future__ import annotations

import binascii
import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tabledice._records.text import decoded
from tabledice._values.plain import shown
from tabledice.errors import InvalidType, InvalidValue

FilePath = str | os.PathLike[str]

# A writer that has held the lock for five seconds is taken to be stuck, and is not waited for.
_LOCK_TRIES, _LOCK_PAUSE = 500, 0.01


def _checked(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InvalidType(f"Give the name of a file, not {shown(path)}.")
    if "\0" in str(path):
        raise InvalidValue(f"{shown(path)} cannot be the name of a file.")
    return Path(path)


def read_text(path: FilePath) -> str:
    return decoded(_checked(path).read_bytes())


def write_atomically(
    path: FilePath, text: str, check: Callable[[Path], None] = lambda target: None
) -> bytes:
    """Replace the file in one step, so that a failed write leaves the old one whole.

    Only its owner may read the new file, because a save holds every secret. `check` may refuse
    the old file by raising OSError. Returns what was written.
    """
    target = Path(os.path.realpath(_checked(path)))
    # A lone surrogate has no UTF-8 form, and its backslash form is valid JSON.
    content = text.encode("utf-8", "backslashreplace")
    try:
        with _locked(target.parent), _drafted(target, content) as draft:
            if target.exists():
                _check_replaceable(target)
                check(target)
            os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
    return content


class SaveFile:
    """A file that is replaced only while it holds what this object last read or wrote."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._content: bytes | None = None

    def read(self) -> str:
        self._content = _checked(self.path).read_bytes()
        return decoded(self._content)

    def write(self, text: str) -> None:
        self._content = write_atomically(self.path, text, self._check_unchanged)

    def _check_unchanged(self, target: Path) -> None:
        if target.read_bytes() != self._content:
            raise OSError(errno.EBUSY, "Another program has changed it")


def _check_replaceable(target: Path) -> None:
    """Renaming asks leave of the folder alone, so it would replace a pipe or a read-only file."""
    if not target.is_file():
        raise OSError(errno.EINVAL, "Not an ordinary file")
    if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")


@contextmanager
def _drafted(target: Path, content: bytes) -> Iterator[str]:
    """A temporary file beside `target`. Any that a killed process left for it are removed."""
    import tempfile

    prefix = f".tabledice-{binascii.crc32(os.fsencode(target.name)):08x}-"
    for stale in target.parent.glob(f"{prefix}*.tmp"):
        with suppress(OSError):
            stale.unlink()
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=prefix, suffix=".tmp")
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Take turns with other writers in `folder`, where the system can lock one.

    The lock is on the folder because the file is replaced, and so that no lock file is left.
    """
    with ExitStack() as stack:
        with suppress(ImportError, OSError):  # Windows, a browser and some network drives cannot.
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            for _ in range(_LOCK_TRIES):
                with suppress(BlockingIOError):
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                time.sleep(_LOCK_PAUSE)
        yield
