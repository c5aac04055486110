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
DIST = HERE / "dist"
PACKAGE = HERE.parents[1] / "js"
POLICY = "default-src 'self'; img-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'"


def build() -> None:
    """Gather the page, its editor, Pyodide and the wheels in dist/, for any web server to send."""
    print(f"Building {DIST} ...", file=sys.stderr)
    installed = PACKAGE / "node_modules" / ".package-lock.json"
    wanted = PACKAGE / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < wanted.stat().st_mtime:
        npm("ci", "--no-audit", "--no-fund")
    npm("run", "--silent", "page")


def npm(*words: str) -> None:
    program = shutil.which("npm") or sys.exit("Install Node.js first: its npm fetches Pyodide.")
    environment = {"PYTHON": sys.executable, **os.environ}
    ran = subprocess.run([program, *words], cwd=PACKAGE, env=environment, stdout=sys.stderr)
    if ran.returncode:
        sys.exit(f"The build stopped at: npm {' '.join(words)}")


class Files(SimpleHTTPRequestHandler):
    # A system's own table may call these plain text, which browsers refuse to run.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        # The frame that runs visitors' Python states its own policy, which allows no request.
        is_frame = self.requestline.startswith("GET /editor/sandbox.html ")
        self.send_header("Content-Security-Policy", "sandbox allow-scripts" if is_frame else POLICY)
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self) -> None:
        with suppress(ConnectionError):  # The visitor stopped a download.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the page and serve it on localhost.")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument("--build-only", action="store_true", help="fill dist/ and stop")
    steps.add_argument("--no-build", action="store_true", help="serve dist/ as it is")
    args = parser.parse_args()
    if not args.no_build:
        build()
    elif not DIST.is_dir():
        sys.exit(f"There is no {DIST} yet. Run this once without --no-build.")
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
