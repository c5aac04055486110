"""Build the page into dist/ and serve it on localhost: python examples/browser/serve.py

The first build needs npm and pip to fetch Pyodide and the wheels. The page fetches nothing.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
PAGE = HERE.parents[1] / "src" / "tabledice" / "host" / "page"
DIST = HERE / "dist"
PACKAGE = HERE.parents[1] / "js"
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"


def build() -> None:
    """Gather the page, the client, Pyodide and the wheels in dist/, for any web server to send."""
    npm_run(PACKAGE, "build")
    shutil.rmtree(DIST, ignore_errors=True)
    shutil.copytree(PAGE, DIST)
    shutil.copytree(PACKAGE / "dist", DIST, dirs_exist_ok=True)


def npm_run(folder: Path, script: str) -> None:
    npm = shutil.which("npm") or sys.exit("Install Node.js first: its npm fetches Pyodide.")
    installed = folder / "node_modules" / ".package-lock.json"
    wanted = folder / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        run(folder, npm, "ci", "--no-audit", "--no-fund")
    run(folder, npm, "run", "--silent", script)


def run(folder: Path, *command: str) -> None:
    environment = {"PYTHON": sys.executable, **os.environ}
    if subprocess.run(command, cwd=folder, env=environment, stdout=sys.stderr).returncode:
        sys.exit(f"The build stopped at: {' '.join(command)}")


class Files(SimpleHTTPRequestHandler):
    # A system's own table may call these plain text, which browsers refuse to run.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", POLICY)
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the page and serve it on localhost.")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    parser.add_argument("--build-only", action="store_true", help="fill dist/ and stop")
    args = parser.parse_args()
    print(f"Building {DIST} ...", file=sys.stderr)
    build()
    if args.build_only:
        return
    try:
        server = ThreadingHTTPServer(("127.0.0.1", args.port), partial(Files, directory=str(DIST)))
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot use port {args.port}: {error}. Choose another with --port.")
    print(f"Open http://127.0.0.1:{server.server_port}/ and press Ctrl-C to stop.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
