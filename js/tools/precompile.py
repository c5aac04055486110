"""Turns Python's source into bytecode. tools/python.js runs this under Pyodide.

It writes every archive twice. The snapshot is made from those in /warm, which are all bytecode, so
that no compiler's litter is left in its memory. Those in /out are shipped. They keep source,
which tabledice reads to count a procedure quickly, and have bytecode for what is imported later.
"""

import json
import marshal
import sys
from collections.abc import Callable, Container
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import tabledice_worker

WHEELS, WARM, OUT = Path("/wheels"), Path("/warm"), Path("/out")
STDLIB = Path(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip")
TAG = f"cp{sys.version_info.major}{sys.version_info.minor}-none-any"
# These serve a terminal, a network or a test suite.
UNUSED = ("tabledice/cli/", "tabledice/host/", "tabledice/testing/", "tabledice/__main__.py")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def copy(
    archive: Path, folder: Path, compiles: Callable[[str], bool], without: Container[str] = ()
) -> Path:
    """A copy of the archive, with bytecode beside the modules that `compiles` picks."""
    with ZipFile(archive) as source:
        names = [
            name
            for name in source.namelist()
            if not name.startswith(UNUSED) and name not in without
        ]
        files = {name: source.read(name) for name in names if not name.endswith(".pyi")}
    for name in [name for name in files if name.endswith(".py") and compiles(name)]:
        code = compile(files[name], name, "exec", dont_inherit=True)
        files[f"{name}c"] = MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
    path = folder / ("python_stdlib.zip" if archive == STDLIB else retagged(archive, files))
    with ZipFile(path, "w") as written:
        for name, content in files.items():
            written.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return path


def retagged(wheel: Path, files: dict[str, bytes]) -> str:
    """Marks a wheel as being for this Python alone, and gives its new name."""
    [record] = (name for name in files if name.endswith(".dist-info/RECORD"))
    files[record] = "".join(f"{name},,\n" for name in files).encode()
    about = record.replace("RECORD", "WHEEL")
    files[about] = files[about].replace(b"py3-none-any", TAG.encode())
    return f"{wheel.name.rsplit('-', 3)[0]}-{TAG}.whl"


def warm() -> None:
    WARM.mkdir()
    wheels = [str(copy(wheel, WARM, lambda _: True)) for wheel in sorted(WHEELS.glob("*.whl"))]
    tabledice_worker.warm_up(json.dumps(wheels))
    copy(STDLIB, WARM, tabledice_worker.imported().__contains__)


def ship(in_snapshot: str) -> None:
    """The standard library goes without the modules that the snapshot already holds."""
    OUT.mkdir()
    held = set(json.loads(in_snapshot))
    tabledice_worker.try_out(tabledice_worker.server({}, [], {}), "list", {})
    later = tabledice_worker.imported() - held
    copy(STDLIB, OUT, later.__contains__, without=held)
    for wheel in WHEELS.glob("*.whl"):
        copy(wheel, OUT, later.__contains__)
