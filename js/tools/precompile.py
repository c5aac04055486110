"""Turns wheels and the standard library into bytecode. tools/build.js runs this under Pyodide.

Compiling their source at every start would cost more than all the rest of the first roll.
"""

import json
import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WHEELS, OUT = Path("/wheels"), Path("/out")
STDLIB = Path(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip")
TAG = f"cp{sys.version_info.major}{sys.version_info.minor}-none-any"
# These serve a terminal, a network or a test suite.
UNUSED = ("tabledice/cli/", "tabledice/host/", "tabledice/testing/", "tabledice/__main__.py")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)


def compiled(archive: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    files = {}
    with ZipFile(archive) as source:
        for name in source.namelist():
            if name.startswith(UNUSED):
                continue
            if name.endswith(".py") and wanted(name):
                code = compile(source.read(name), name, "exec", dont_inherit=True)
                files[f"{name}c"] = MAGIC_NUMBER + UNCHECKED_HASH + marshal.dumps(code)
            elif not name.endswith(".pyi"):
                files[name] = source.read(name)
    return files


def write(path: Path, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def compile_wheel(wheel: Path) -> Path:
    files = compiled(wheel, lambda _: True)
    [record] = (name for name in files if name.endswith(".dist-info/RECORD"))
    files[record] = "".join(f"{name},,\n" for name in files).encode()
    about = record.replace("RECORD", "WHEEL")
    files[about] = files[about].replace(b"py3-none-any", TAG.encode())
    path = OUT / f"{wheel.name.rsplit('-', 3)[0]}-{TAG}.whl"
    write(path, files)
    return path


def exercise_the_server() -> None:
    from tabledice.vtt import Server

    server = Server()
    dice = {"expression": "4d6kh3", "render": ["html"]}
    for method, params in [("roll", dice), ("odds", dice), ("list", {})]:
        request = {"jsonrpc": "2.0", "id": 0, "method": method, "params": params}
        reply = json.loads(server.handle(json.dumps(request)) or "{}")
        if "result" not in reply:
            raise RuntimeError(f"{method} failed under Pyodide: {reply}")


def main() -> None:
    OUT.mkdir()
    sys.path += [str(compile_wheel(wheel)) for wheel in sorted(WHEELS.glob("*.whl"))]
    # The rest of the standard library stays as source, which is smaller.
    exercise_the_server()
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    write(OUT / "python_stdlib.zip", compiled(STDLIB, lambda name: f"{STDLIB}/{name}" in used))


if __name__ == "__main__":
    main()
