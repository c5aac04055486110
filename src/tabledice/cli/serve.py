"""`tabledice serve`."""

from __future__ import annotations

import argparse
import json
import sys
from contextlib import redirect_stdout

from tabledice.cli._serving import add_server_arguments, server_from
from tabledice.vtt import schema
from tabledice.vtt._wire import lines_of

_WAITING = """\
Reading JSON-RPC 2.0 requests, one a line, until the input ends. Try:
{"jsonrpc": "2.0", "id": 1, "method": "roll", "params": {"expression": "2d6"}}"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument("--schema", action="store_true", help="print the JSON Schema and stop")
    add_server_arguments(parser, db=None, max_games=100)


def run(args: argparse.Namespace) -> int:
    """Answer each line of standard input with a line of standard output, until the input ends."""
    if args.schema:
        print(json.dumps(schema(), indent=2))
        return 0
    replies = sys.stdout
    # A stray print in the host's own rules would be taken for a reply.
    with redirect_stdout(sys.stderr), server_from(args) as server:
        if sys.stdin is None:  # It was closed, so the input has ended.
            return 0
        if sys.stdin.isatty():
            print(_WAITING)
        for line in lines_of(sys.stdin.buffer):
            if reply := server.handle(line):
                print(reply, file=replies, flush=True)
    return 0
