"""`tabledice host`."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from tabledice._text.words import safe_text
from tabledice.cli._options import positive_count
from tabledice.cli._serving import HOSTED_GAMES, add_server_arguments, server_from
from tabledice.errors import missing_extra

_MEGABYTE = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add this command's options."""
    parser.add_argument(
        "--port", type=int, default=8020, metavar="N", help="0 takes a free one (default: 8020)"
    )
    parser.add_argument(
        "--lan", action="store_true", help="let in phones and computers on the same network"
    )
    add_server_arguments(parser, db=HOSTED_GAMES, max_games=1_000)
    parser.add_argument(
        "--max-rate",
        type=positive_count,
        default=100,
        metavar="N",
        help="allow each caller this many requests a second (default: 100)",
    )
    parser.add_argument(
        "--max-save",
        type=positive_count,
        default=50,
        metavar="MB",
        help="load saves of up to this many megabytes (default: 50)",
    )
    parser.add_argument(
        "--allow-origin",
        type=_origin,
        action="append",
        default=[],
        metavar="URL",
        help="let pages at this address call the host, as a plugin or a proxy needs",
    )


def run(args: argparse.Namespace) -> int:
    """Serve the page and JSON-RPC until interrupted."""
    try:
        from tabledice.host._app import Host, Options
        from tabledice.host._listening import WebServer, lan_addresses, listen, print_qr
    except ModuleNotFoundError as error:
        raise missing_extra(f"Hosting needs {error.name}", "host") from None

    addresses = lan_addresses() if args.lan else ["127.0.0.1"]
    with listen(args.port, lan=args.lan) as listener, server_from(args) as server:
        url, *others = (f"http://{address}:{listener.getsockname()[1]}/" for address in addresses)
        options = Options(
            rate=args.max_rate,
            longest_load=args.max_save * _MEGABYTE,
            lan_url=url if args.lan else None,
            origins=tuple(args.allow_origin),
        )
        web = WebServer(Host(server, options))
        print(f"Hosting games at {url}")
        print_qr(url)
        if others:
            print(f"If a phone cannot reach that, try {' or '.join(others)}")
        if args.lan:
            print("Anyone on this network can open it, and nothing is encrypted.")
        else:
            print("Only this machine can open it. To let phones in, add --lan.")
        print(safe_text(f"Games are kept in {Path(args.db).absolute()}."))
        print("Press Ctrl-C to stop.", flush=True)
        # A thread that counts odds then gives way to the other tables' threads five times as often.
        sys.setswitchinterval(0.001)
        web.run([listener])
    return 0


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", origin):
        raise argparse.ArgumentTypeError(
            f"expected a site such as https://example.org, not {text!r}"
        )
    return origin
